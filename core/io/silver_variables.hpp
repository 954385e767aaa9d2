// The workbook's variables as they are gathered from a SilverDecisions file, and what they come to.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/formula/tape.hpp"
#include "core/math/distribution.hpp"
#include "core/model/parts.hpp"
#include "core/text/words.hpp"

namespace forkwise::silver {

/// A variable uses only those that were added before it.
class Variables {
 public:
  /// Reserves a valid name that nothing else has: `wanted`, or else that with the qualifier or a number.
  [[nodiscard]] std::string claim(std::string wanted, std::string_view qualifier = "");

  /// The name must have been claimed. Throws Excess where there are too many.
  void add(const std::string& name, Cell value, bool is_uncertain = false);

  /// A variable named after `subject`, whose value is open until settle() reaches it. Gives its name.
  [[nodiscard]] std::string add_draw(const std::string& subject, std::string distribution,
                                     bool has_fixed_arguments = false);

  /// Whether the formula is just the newest variable, and that is an open draw.
  [[nodiscard]] bool is_last_draw(const std::string& formula) const;
  void rename_last(const std::string& name);

  /// Moves the newest variable's distribution to another, and removes it.
  void give_last_to(const std::string& name);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const Variable& last() const { return entries_.back().variable; }
  void truncate(std::size_t size);

  /// Whether a simulation would vary what the formula comes to.
  [[nodiscard]] bool is_uncertain(std::string_view formula) const;
  void set_uncertain(const std::string& name, bool is_uncertain) {
    entries_[places_.at(name)].is_uncertain = is_uncertain;
  }

  /// What the formula comes to, or NaN. The open draws behind it take values that give `saved` if they can,
  /// and else their means.
  double settle(const std::string& formula, std::optional<double> saved = {});

  [[nodiscard]] Variable& operator[](const std::string& name) { return entries_[places_.at(name)].variable; }

  /// Adds to `remarks` how the draws got their values.
  [[nodiscard]] std::vector<Variable> finish(const Words& words, std::vector<std::string>& remarks) &&;

 private:
  enum class State : std::uint8_t { open, settled, recovered, averaged };

  struct Entry {
    Variable variable;
    double value = 0;
    State state = State::open;
    bool is_uncertain = false;
    bool is_draw = false;
    bool has_fixed_arguments = false;
    std::optional<Distribution> distribution;  // of a draw, if it is sound
  };

  using Slots = std::unordered_map<std::size_t, Slot>;  // by place among the entries

  [[nodiscard]] std::optional<Distribution> evaluate_distribution(const std::string& text);
  [[nodiscard]] std::vector<std::size_t> open_behind(const Formula& formula) const;
  [[nodiscard]] Slot compile(const Formula& formula, const Slots& open, Tape& tape) const;

  std::vector<Entry> entries_;
  std::unordered_map<std::string, std::size_t> places_;
  std::unordered_map<std::string, std::size_t> claimed_;  // each with the last number put after it
};

}  // namespace forkwise::silver
