#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "core/formula/formula.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {

/// Blank, a number, "#" (the probability that is left over) or a formula kept as typed, right or wrong.
class Cell {
 public:
  Cell() = default;
  Cell(double number) : content_(number) {}  // NOLINT(google-explicit-constructor): a number is a cell

  [[nodiscard]] static Cell rest();
  [[nodiscard]] static Cell typed(std::string_view text, DecimalMark mark = DecimalMark::unknown);

  [[nodiscard]] bool is_blank() const { return std::holds_alternative<Blank>(content_); }
  [[nodiscard]] bool is_rest() const { return std::holds_alternative<Rest>(content_); }
  [[nodiscard]] const double* number() const { return std::get_if<double>(&content_); }
  [[nodiscard]] const Formula* formula() const {
    const auto* shared = std::get_if<std::shared_ptr<const Formula>>(&content_);
    return shared != nullptr ? shared->get() : nullptr;
  }

  /// A number, or a sound formula that uses no name and no link, as 5% is.
  [[nodiscard]] bool is_constant() const;

  [[nodiscard]] bool has_link() const {
    return formula() != nullptr && std::ranges::contains(formula()->terms, Op::link, &Term::op);
  }

  /// The text as one operand of a larger formula: in brackets, unless it is a name or a plain number.
  [[nodiscard]] std::string as_operand() const;

  /// What typed() would turn back into this cell.
  [[nodiscard]] std::string text(DecimalMark mark = DecimalMark::unknown) const;

  bool operator==(const Cell& other) const;

 private:
  struct Blank {
    bool operator==(const Blank&) const = default;
  };
  struct Rest {
    bool operator==(const Rest&) const = default;
  };

  std::variant<Blank, Rest, double, std::shared_ptr<const Formula>> content_;
};

/// Applied to every cell of a model, as when a variable is renamed.
using CellChange = std::function<Cell(const Cell&)>;

}  // namespace forkwise
