#include "core/model/cell_label.hpp"

#include <cmath>

#include "core/text/unicode.hpp"

namespace forkwise {

std::string cell_label(const Cell& cell, double value, std::string value_text, const Words& words,
                       std::size_t longest_formula) {
  if (cell.is_blank()) return "";
  if (cell.is_rest())
    return std::isnan(value) ? words(Msg::the_rest) : words(Msg::the_rest) + " = " + value_text;
  if (std::isnan(value)) return cell.text();
  const Formula* formula = cell.formula();
  if (formula == nullptr) return value_text;
  if (formula->text.ends_with('%') && formula->terms.size() == 3) return formula->text;
  return decode(formula->text).size() > longest_formula ? value_text : formula->text + " = " + value_text;
}

}  // namespace forkwise
