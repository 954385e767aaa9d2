// What an analysis may ask of a model. Sensitivity and simulation are written against this, once for every
// kind.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/math/random.hpp"
#include "core/model/preference.hpp"
#include "core/model/profile.hpp"

namespace forkwise {

struct Decision {
  enum class Kind : std::uint8_t {
    action,
    uninformed_action,  // the action to take if no information is bought
    purchase,           // which information to buy; the first option is none
    later,              // it counts only while the best policy leads to it
    top_risk,
    likeliest_state,
  };

  Kind kind = Kind::action;
  Index options = 0;
};

/// A batch evaluated with every choice free. Lanes that LaneChecks rejects hold no meaning.
class FreeRun {
 public:
  FreeRun() = default;
  FreeRun(const FreeRun&) = delete;
  FreeRun& operator=(const FreeRun&) = delete;
  virtual ~FreeRun() = default;

  /// After Batch::run.
  virtual void run() = 0;

  /// Of the whole model.
  [[nodiscard]] virtual double value(std::size_t lane) const = 0;
  [[nodiscard]] virtual Sum option_value(Index option, std::size_t lane) const = 0;

  /// Lanes by which a decision's options compare with each other.
  [[nodiscard]] virtual std::span<const Sum> worth(Index decision, Index option) const = 0;
  /// Whether the batch's inputs bear on the decision at all.
  [[nodiscard]] virtual bool varies(Index decision) const = 0;
  [[nodiscard]] virtual bool is_reached(Index decision, std::size_t lane) const = 0;
};

/// An option for each of Choices::decisions. Only the later ones count.
using Policy = std::vector<Index>;

/// A batch evaluated with later choices held at a Policy. Its lanes stay where they are between runs.
class HeldRun {
 public:
  using Rows = std::vector<std::span<const double>>;

  HeldRun() = default;
  HeldRun(const HeldRun&) = delete;
  HeldRun& operator=(const HeldRun&) = delete;
  virtual ~HeldRun() = default;

  /// After Batch::run. A model that leaves something to chance reads `luck` from `first` on, a position a
  /// lane.
  virtual void run(const Stream& luck, std::uint64_t first) = 0;

  Rows outputs;
  std::span<const double> best;  // with every choice free; empty unless the outputs are options
  Rows free_outputs;             // likewise; only where a lane that obeys every rule may still have no value
  Rows costs;                    // by output, if there are effects
  Rows effects;
  Rows parts;       // what best_policy needs: the values of the stretches that hold no decision
  Rows weights;     // and the chance of getting to each
  Rows components;  // as Choices::components lists them
};

/// What there is to choose and to report.
struct ChoicesOutline {
  /// One of the things that add up to an output.
  struct Component {
    Index output = 0;
    Index item = 0;  // among the options
  };

  Yardstick yardstick;  // of the model's value
  Yardstick option_yardstick;
  std::vector<Decision> decisions;
  Index options = 0;               // what can be done now; one, where the model starts with chance
  std::vector<Yardstick> outputs;  // what a simulation reports
  bool outputs_are_options = true;
  std::string belief;  // if the model's value is the probability of this, and its options are states
  bool holds_base_case = false;  // in place of the later choices that are best on average
  bool has_luck = false;         // whether draws differ even with every variable fixed
  std::vector<Component> components;
  std::size_t size = 0;  // about how many numbers a run works out for each lane
  Index rounds = 1;  // of best_policy, each with the last one's answer held, until it is sure to be the best
};

class Choices : public ChoicesOutline {
 public:
  explicit Choices(const Preference& wanted)
      : ChoicesOutline{wanted.yardstick(), wanted.yardstick()}, preference(wanted) {}
  Choices(const Choices&) = delete;
  Choices& operator=(const Choices&) = delete;
  virtual ~Choices() = default;

  [[nodiscard]] virtual std::string option_name(Index option, const Words& words) const = 0;
  [[nodiscard]] virtual std::string output_name(Index output, const Words& words) const {
    return option_name(output, words);
  }
  /// Where the decision is faced.
  [[nodiscard]] virtual std::string decision_name(Index decision, const Words& words) const = 0;
  [[nodiscard]] virtual std::string choice_name(Index decision, Index option, const Words& words) const = 0;

  /// The batch must outlive the run.
  [[nodiscard]] virtual std::unique_ptr<FreeRun> free_run(const Batch& batch) const = 0;
  [[nodiscard]] virtual std::unique_ptr<HeldRun> held_run(const Batch& batch, const Policy& policy) const = 0;

  /// The one that is best on average, from each part's total weight and its Utility::average over the draws.
  [[nodiscard]] virtual Policy best_policy(std::span<const double> weights, std::span<const double> parts,
                                           Utility& utility) const = 0;

  /// The one that is best in the base case.
  [[nodiscard]] Policy base_policy(std::span<const double> slots) const;

  /// The later decisions that taking an option and following a policy can lead to.
  [[nodiscard]] virtual std::vector<Index> reached(const Policy& /*policy*/, Index /*option*/) const {
    return {};
  }

  /// For each option, with later choices made as well as they can be. None where options are not gambles.
  [[nodiscard]] virtual std::vector<Profile> profiles(std::span<const double> slots) const = 0;

  const Preference& preference;
};

}  // namespace forkwise
