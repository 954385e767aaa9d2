// The decisions of linked models, as later decisions of the model that uses them.
#include <ranges>

#include "core/math/matrix.hpp"
#include "core/model/link_pass.hpp"
#include "core/model/link_reach.hpp"

namespace forkwise {
namespace {

/// A linked model that has something to decide.
struct Branch {
  std::size_t call = 0;
  const LinkRoutine* routine = nullptr;
  std::shared_ptr<const Source::Base> base;
  std::size_t parts = 0;  // of its own held run

  [[nodiscard]] const Choices& choices() const { return **base->choices; }
};

/// One of its later decisions; or, as `none`, the choice among its options.
struct Borrowed {
  std::size_t branch = 0;
  Index decision = none;
};

class LinkedChoices final : public Choices {
 public:
  LinkedChoices(const Plan& source, std::span<const double> values,
                std::shared_ptr<const Choices> own_choices)
      : Choices(own_choices->preference),
        tape(source.sheet.tape),
        slots(values),
        own(std::move(own_choices)) {
    static_cast<ChoicesOutline&>(*this) = *own;
    for (std::size_t call = 0; call < tape.calls.size(); ++call) {
      const auto* routine = dynamic_cast<const LinkRoutine*>(tape.calls[call].routine.get());
      // Where nothing can vary, the base case's choices stand.
      if (routine != nullptr && tape.calls[call].is_needed && !routine->source->variables.empty())
        borrow({call, routine, routine->source->at(tape.calls[call].input_values(slots))});
    }
  }

  [[nodiscard]] std::string option_name(Index option, const Words& words) const override {
    return own->option_name(option, words);
  }
  [[nodiscard]] std::string output_name(Index output, const Words& words) const override {
    return own->output_name(output, words);
  }
  [[nodiscard]] std::string decision_name(Index decision, const Words& words) const override {
    if (is_own(decision)) return own->decision_name(decision, words);
    const auto [branch, inner] = borrowed_at(decision);
    return branches[branch].routine->source->name + " › " +
           branches[branch].choices().decision_name(inner == none ? 0 : inner, words);
  }
  [[nodiscard]] std::string choice_name(Index decision, Index option, const Words& words) const override {
    if (is_own(decision)) return own->choice_name(decision, option, words);
    const auto [branch, inner] = borrowed_at(decision);
    const Choices& choices = branches[branch].choices();
    return inner == none ? choices.option_name(option, words) : choices.choice_name(inner, option, words);
  }

  [[nodiscard]] std::unique_ptr<FreeRun> free_run(const Batch& batch) const override;
  [[nodiscard]] std::unique_ptr<HeldRun> held_run(const Batch& batch, const Policy& policy) const override;

  /// The parts are each branch's own and then its options, and last this model's.
  [[nodiscard]] Policy best_policy(std::span<const double> weights, std::span<const double> parts,
                                   Utility& utility) const override {
    std::vector<LinkPass::Habit> habits;
    for (const Branch& branch : branches) {
      const Choices& choices = branch.choices();
      Utility inner(choices.preference, Batch(branch.base->slots));
      const std::vector values(std::from_range,
                               parts.subspan(branch.parts, choices.options) | std::views::transform(Sum::of));
      const std::vector<std::size_t> best = best_of(values, choices.preference.sign());
      habits.push_back({best.empty() ? 0 : static_cast<Index>(best.front()),
                        choices.best_policy(weights.first(branch.parts), parts.first(branch.parts), inner)});
      weights = weights.subspan(branch.parts + choices.options);
      parts = parts.subspan(branch.parts + choices.options);
    }
    Policy policy = own->best_policy(weights, parts, utility);
    for (const auto [branch, inner] : borrowed)
      policy.push_back(inner == none ? habits[branch].option : habits[branch].policy[inner]);
    return policy;
  }

  [[nodiscard]] std::vector<Index> reached(const Policy& policy, Index option) const override {
    return own->reached(own_part(policy), option);
  }
  [[nodiscard]] std::vector<Profile> profiles(std::span<const double> values) const override {
    return own->profiles(values);
  }

  [[nodiscard]] bool is_own(Index decision) const { return decision < own->decisions.size(); }
  [[nodiscard]] Borrowed borrowed_at(Index decision) const {
    return borrowed[decision - own->decisions.size()];
  }
  [[nodiscard]] Policy own_part(const Policy& policy) const {
    return Policy(std::from_range, policy | std::views::take(own->decisions.size()));
  }

  [[nodiscard]] LinkPass::Habit habit(std::size_t of_branch, const Policy& policy) const {
    LinkPass::Habit found{0, Policy(branches[of_branch].choices().decisions.size())};
    for (std::size_t place = own->decisions.size(); const auto [branch, inner] : borrowed) {
      if (branch == of_branch) (inner == none ? found.option : found.policy[inner]) = policy[place];
      ++place;
    }
    return found;
  }

  const Tape& tape;
  std::span<const double> slots;
  std::shared_ptr<const Choices> own;
  std::vector<Branch> branches;
  std::vector<Borrowed> borrowed;

 private:
  void borrow(Branch branch) {
    const auto reads = [&](LinkReading::Kind kind) {
      return std::ranges::contains(branch.routine->readings, kind, &LinkReading::kind);
    };
    if (!branch.base->choices || !branch.choices().outputs_are_options) return;
    const Choices& choices = branch.choices();
    const std::size_t before = borrowed.size();
    const auto add = [&](Index inner, Index count) {
      borrowed.push_back({branches.size(), inner});
      decisions.push_back({Decision::Kind::later, count});
    };
    if (reads(LinkReading::Kind::value) && choices.options > 1) add(none, choices.options);
    for (Index inner = 0; inner < choices.decisions.size(); ++inner) {
      if (choices.decisions[inner].kind == Decision::Kind::later)
        add(inner, choices.decisions[inner].options);
    }
    if (borrowed.size() == before) return;
    const Batch batch(branch.base->slots);
    branch.parts = choices.held_run(batch, Policy(choices.decisions.size()))->parts.size();
    holds_base_case = holds_base_case || choices.holds_base_case;
    // Its later choices settle first, then its option, and only then this model's.
    rounds = std::max(rounds, choices.rounds + 2);
    branches.push_back(std::move(branch));
  }
};

class FreeLinks final : public FreeRun {
 public:
  FreeLinks(const LinkedChoices& choices, const Batch& batch)
      : choices_(choices), batch_(batch), own_(choices.own->free_run(batch)) {
    for (const Decision& decision : choices.decisions | std::views::drop(choices.own->decisions.size()))
      worth_.emplace_back(decision.options, batch.width());
  }

  void run() override {
    own_->run();
    for (std::size_t i = 0; i < worth_.size(); ++i) {
      const auto [branch, inner] = choices_.borrowed[i];
      const FreeRun* run = inner_run(branch);
      // The two models need not have the same goal.
      const double sign = choices_.preference.sign() * choices_.branches[branch].choices().preference.sign();
      for (Index option = 0; option < worth_[i].rows() && run != nullptr; ++option) {
        for (std::size_t lane = 0; lane < batch_.width(); ++lane)
          worth_[i][option][lane] =
              sign * (inner == none ? run->option_value(option, lane) : run->worth(inner, option)[lane]);
      }
    }
  }

  [[nodiscard]] double value(std::size_t lane) const override { return own_->value(lane); }
  [[nodiscard]] Sum option_value(Index option, std::size_t lane) const override {
    return own_->option_value(option, lane);
  }
  [[nodiscard]] std::span<const Sum> worth(Index decision, Index option) const override {
    return choices_.is_own(decision) ? own_->worth(decision, option)
                                     : worth_[decision - choices_.own->decisions.size()][option];
  }
  [[nodiscard]] bool varies(Index decision) const override {
    return choices_.is_own(decision) ? own_->varies(decision)
                                     : inner_run(choices_.borrowed_at(decision).branch) != nullptr;
  }
  [[nodiscard]] bool is_reached(Index decision, std::size_t lane) const override {
    if (choices_.is_own(decision)) return own_->is_reached(decision, lane);
    const auto [branch, inner] = choices_.borrowed_at(decision);
    return (inner == none || inner_run(branch)->is_reached(inner, lane)) &&
           matters(choices_.tape.calls[choices_.branches[branch].call], lane);
  }

 private:
  [[nodiscard]] const FreeRun* inner_run(std::size_t branch) const {
    const auto* pass = dynamic_cast<const LinkPass*>(batch_.pass(choices_.branches[branch].call));
    return pass != nullptr ? pass->free() : nullptr;
  }

  /// A link lies on the best path exactly where a nudge to it moves the model's value.
  [[nodiscard]] bool matters(const Call& call, std::size_t lane) const {
    std::vector<Slot> inputs(std::from_range, batch_.inputs());
    inputs.insert(inputs.end(), call.outputs.begin(), call.outputs.end());
    Batch nudged(choices_.tape, choices_.slots, inputs, 2);
    for (const Slot slot : inputs) std::ranges::fill(nudged.input(slot), batch_[slot][lane]);
    for (const Slot slot : call.outputs)
      nudged.input(slot)[1] +=
          (1e-9 * std::abs(batch_[slot][lane])) + (1e-11 * std::abs(value(lane))) + 1e-100;
    nudged.run();
    const auto run = choices_.own->free_run(nudged);
    run->run();
    return run->value(0) != run->value(1);
  }

  const LinkedChoices& choices_;
  const Batch& batch_;
  std::unique_ptr<FreeRun> own_;
  std::vector<Matrix<Sum>> worth_;  // by borrowed decision
};

/// The given batch has the links free, which is what is best. A second one has them held.
class HeldLinks final : public HeldRun {
 public:
  HeldLinks(const LinkedChoices& choices, const Batch& batch, const Policy& policy)
      : free_batch_(batch),
        passes_(choices.branches.size()),
        held_batch_(
            choices.tape, choices.slots, batch.inputs(), batch.width(),
            [&](std::size_t call, const Wiring& wiring) { return start(choices, policy, call, wiring); }),
        free_(choices.own->held_run(batch, choices.own_part(policy))),
        held_(choices.own->held_run(held_batch_, choices.own_part(policy))),
        ones_(batch.width(), 1) {
    outputs = held_->outputs;
    best = free_->best;
    free_outputs = free_->free_outputs;
    costs = held_->costs;
    effects = held_->effects;
    components = held_->components;
    for (std::size_t i = 0; i < passes_.size(); ++i) {
      const std::size_t call = choices.branches[i].call;
      if (passes_[i] == nullptr)
        fixed_.emplace_back(start(choices, policy, call, batch.wiring(choices.tape.calls[call])))->run();
      LinkReach& reach = reaches_.emplace_back(
          *choices.own, Batch(choices.tape, choices.slots, choices.tape.calls[call].outputs, 1), held_batch_);
      const HeldRun& inner = passes_[i]->held();
      parts.insert(parts.end(), inner.parts.begin(), inner.parts.end());
      parts.insert(parts.end(), inner.outputs.begin(), inner.outputs.end());
      for (const std::span<const double> row : inner.weights) weights.push_back(reach.weighed(row));
      weights.resize(parts.size(), reach.weighed(ones_));
    }
    parts.insert(parts.end(), held_->parts.begin(), held_->parts.end());
    weights.insert(weights.end(), held_->weights.begin(), held_->weights.end());
  }

  void run(const Stream& luck, std::uint64_t first) override {
    for (const Slot slot : held_batch_.inputs())
      std::copy_n(free_batch_[slot].values, held_batch_.width(), held_batch_.input(slot).begin());
    held_batch_.run();
    for (LinkReach& reach : reaches_) reach.run();
    free_->run(luck, first);
    held_->run(luck, first);
  }

 private:
  std::unique_ptr<Pass> start(const LinkedChoices& choices, const Policy& policy, std::size_t call,
                              const Wiring& wiring) {
    const auto branch = std::ranges::find(choices.branches, call, &Branch::call);
    if (branch == choices.branches.end()) return nullptr;
    const auto place = static_cast<std::size_t>(branch - choices.branches.begin());
    auto pass = std::make_unique<LinkPass>(*branch->routine, wiring, choices.habit(place, policy));
    passes_[place] = pass.get();
    return pass;
  }

  const Batch& free_batch_;
  std::vector<const LinkPass*> passes_;  // by branch
  Batch held_batch_;
  std::unique_ptr<HeldRun> free_;
  std::unique_ptr<HeldRun> held_;
  std::vector<double> ones_;
  std::deque<LinkReach> reaches_;             // by branch
  std::vector<std::unique_ptr<Pass>> fixed_;  // of the branches that do not depend on the batch's inputs
};

std::unique_ptr<FreeRun> LinkedChoices::free_run(const Batch& batch) const {
  return std::make_unique<FreeLinks>(*this, batch);
}

std::unique_ptr<HeldRun> LinkedChoices::held_run(const Batch& batch, const Policy& policy) const {
  return std::make_unique<HeldLinks>(*this, batch, policy);
}

}  // namespace

Plan::ChoicesOrWhyNot with_linked_decisions(const Plan& plan, std::span<const double> slots,
                                            std::shared_ptr<const Choices> own) {
  auto linked = std::make_shared<LinkedChoices>(plan, slots, own);
  if (linked->branches.empty()) return own;
  return linked;
}

}  // namespace forkwise
