#include "core/model/cell.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"

namespace forkwise {

Cell Cell::rest() {
  Cell cell;
  cell.content_ = Rest{};
  return cell;
}

Cell Cell::typed(std::string_view text, DecimalMark mark) {
  text = trimmed(text);
  if (text.empty()) return {};
  if (text == "#") return rest();
  const auto number = read_number(text, mark);
  if (number && !text.ends_with('%')) return *number;

  // A percentage stays one, in the form that formulas read.
  Formula formula =
      parse_formula(number ? format_exact(round_to_digits(*number * 100, 15)) + "%" : std::string(text));
  if (!number && number.error() == NotANumber::ambiguous) {
    std::string whole(text);
    std::string fraction(text);
    std::erase(whole, ',');
    std::ranges::replace(fraction, ',', '.');
    formula.error = {
        .cause = {Msg::number_ambiguous, {{"text", formula.text}, {"whole", whole}, {"fraction", fraction}}},
        .character = formula.error ? formula.error->character : 0};
  }
  Cell cell;
  cell.content_ = std::make_shared<const Formula>(std::move(formula));
  return cell;
}

std::string Cell::text(DecimalMark mark) const {
  if (is_rest()) return "#";
  if (is_blank()) return "";
  std::string text = number() != nullptr ? format_exact(*number()) : formula()->text;
  // Where the comma is the decimal mark, 1.234 would be read back as 1234.
  if (mark == DecimalMark::comma && read_number(text, mark) && !text.contains('e')) {
    std::ranges::replace(text, '.', ',');
  }
  return text;
}

bool Cell::is_constant() const {
  return number() != nullptr || (formula() != nullptr && !formula()->error &&
                                 std::ranges::all_of(formula()->terms, &std::string::empty, &Term::name));
}

std::string Cell::as_operand() const {
  if (is_blank()) return "0";
  std::string operand = text();
  if (operand.starts_with('=')) operand = trimmed(operand.substr(1));
  const bool simple = number() != nullptr ? *number() >= 0 : is_valid_name(operand);
  return simple ? operand : "(" + operand + ")";
}

bool Cell::operator==(const Cell& other) const {
  if (formula() != nullptr && other.formula() != nullptr) return formula()->text == other.formula()->text;
  return content_ == other.content_;
}

}  // namespace forkwise
