// One model's result in another's formula.
#pragma once

#include <expected>
#include <map>
#include <memory>

#include "core/model/choices.hpp"
#include "core/model/parts.hpp"

namespace forkwise {

class Plan;

/// Which number is taken from a model.
struct LinkReading {
  enum class Kind : std::uint8_t { value, option, cost, effect, slot };

  Kind kind = Kind::value;
  Index index = 0;  // an option of its Choices, or a slot of its sheet

  auto operator<=>(const LinkReading&) const = default;
};

/// A model as links see it: a function of the variables that its own cells name.
class Source {
 public:
  /// The model at one setting of the variables.
  struct Base {
    std::vector<double> inputs;
    std::vector<double> slots;
    std::expected<std::shared_ptr<const Choices>, Message> choices;  // or why there is no answer
    std::map<LinkReading, double> known;
  };

  /// The plan is compiled for `plain`, in which every variable is a number.
  Source(Id id, std::string model_name, std::shared_ptr<const Plan> compiled,
         Shared<std::vector<Variable>> plain);

  /// The same object as last time, if the inputs are the same. So only what changed is worked out again.
  [[nodiscard]] std::shared_ptr<Base> at(std::span<const double> inputs) const;

  Id model;
  std::string name;
  std::shared_ptr<const Plan> plan;
  std::vector<Slot> variables;  // its inputs, which have the same slots on every sheet
  std::size_t depth = 1;        // of links within links
  std::size_t runs = 1;         // of models, each time that it is worked out

 private:
  Shared<std::vector<Variable>> plain_;
  mutable std::shared_ptr<Base> last_;
};

struct Link {
  std::shared_ptr<const Source> source;
  LinkReading reading;

  bool operator==(const Link&) const = default;
};

using LinkOrWhyNot = std::expected<Link, Message>;

class Linker {
 public:
  virtual ~Linker() = default;

  /// From the name of a link's Term.
  [[nodiscard]] virtual LinkOrWhyNot find(const std::string& words) = 0;

 protected:
  Linker() = default;
  Linker(const Linker&) = default;
  Linker& operator=(const Linker&) = default;
};

/// What a formula can refer to.
struct FormulaScope {
  std::span<const Variable> variables;
  Linker* linker = nullptr;
};

/// All that one sheet reads from one source, an output each.
class LinkRoutine final : public Routine {
 public:
  explicit LinkRoutine(std::shared_ptr<const Source> from) : source(std::move(from)) {}

  [[nodiscard]] std::unique_ptr<Pass> start(Wiring wiring) const override;
  [[nodiscard]] std::size_t size(std::span<const double> inputs) const override;
  [[nodiscard]] Message complaint(std::span<const double> inputs) const override;

  std::shared_ptr<const Source> source;
  std::vector<LinkReading> readings;
};

/// The variable's cells and distribution, of those that may hold a link.
[[nodiscard]] std::vector<std::string> texts_with_links(const Variable& variable);
[[nodiscard]] inline bool has_links(std::span<const Variable> variables) {
  return std::ranges::any_of(variables, [](const Variable& each) { return !texts_with_links(each).empty(); });
}

}  // namespace forkwise
