#include "core/text/numbers.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

void drop_trailing_zeros(std::string& digits) {
  if (!digits.contains('.')) return;
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
}

std::string grouped(std::string digits) {
  for (std::size_t at = std::min(digits.find('.'), digits.size()); at > 3; at -= 3)
    digits.insert(at - 3, ",");
  return digits;
}

int exponent_of(double size) { return static_cast<int>(std::floor(std::log10(size))); }

/// The digits needed to tell a probability from 1.
int digits_for(double probability, int usual) {
  return probability < 1 ? std::clamp(-exponent_of(1 - probability), usual, 12) : usual;
}

/// The digits of a whole number, if any marks in it stand between groups of three (or, as in India, two).
std::optional<std::string> ungrouped(std::string_view whole) {
  std::string digits;
  std::size_t group = 0;
  char separator = 0;
  for (const char c : whole) {
    if (is_digit(c)) {
      digits += c;
      ++group;
      continue;
    }
    const bool fits = separator == 0 ? group >= 1 && group <= 3 && digits.front() != '0'
                                     : c == separator && (group == 3 || (group == 2 && c == ','));
    if (!fits) return std::nullopt;
    separator = c;
    group = 0;
  }
  if (separator != 0 && group != 3) return std::nullopt;
  return digits;
}

std::expected<std::string, NotANumber> in_stored_form(std::string_view body, DecimalMark mark) {
  const std::size_t last = body.find_last_of(".,");
  const auto as_whole = ungrouped(body);
  std::optional<std::string> as_fraction;
  if (last != std::string_view::npos && body.find(body[last]) == last &&
      std::ranges::all_of(body.substr(last + 1), is_digit)) {
    as_fraction = ungrouped(body.substr(0, last));
    if (as_fraction) *as_fraction += "." + std::string(body.substr(last + 1));
  }
  if (as_whole && as_fraction) {
    if (body[last] == ',' && mark == DecimalMark::unknown) return std::unexpected(NotANumber::ambiguous);
    return (body[last] == ',') == (mark == DecimalMark::comma) ? *as_fraction : *as_whole;
  }
  if (as_fraction) return *as_fraction;
  if (as_whole) return *as_whole;
  return std::unexpected(NotANumber::malformed);
}

/// 2.5e-9, also as format_number() shows it. Such digits are never grouped.
std::optional<double> scientific(std::u32string text, DecimalMark mark) {
  std::ranges::replace(text, U'−', U'-');
  if (mark == DecimalMark::comma) std::ranges::replace(text, U',', U'.');
  return is_digit(text.front()) ? read_exact(encode(text)) : std::nullopt;
}

int exponent_of_suffix(char32_t c) {
  switch (c) {
    case '%': return -2;
    case 'k':
    case 'K': return 3;
    case 'M': return 6;
    default: return 0;
  }
}

}  // namespace

std::string format_number(double value, int digits) {
  if (!std::isfinite(value)) return "–";
  if (value == 0) return "0";
  const double size = std::abs(value);
  const std::string sign = value < 0 ? "−" : "";
  if (size < 1e-6 || size >= 1e15) {
    std::string text = fmt::format("{:.{}e}", size, digits - 1);
    const std::size_t e = text.find('e');
    const int exponent = std::stoi(text.substr(e + 1));
    text.erase(e);
    drop_trailing_zeros(text);
    return fmt::format("{}{}e{}{}", sign, text, exponent < 0 ? "−" : "", std::abs(exponent));
  }
  const int cents = size < 1e6 && digits >= 4 ? 2 : 0;
  std::string text = fmt::format("{:.{}f}", size, std::max(cents, digits - 1 - exponent_of(size)));
  drop_trailing_zeros(text);
  return sign + grouped(std::move(text));
}

std::string format_fixed(double value, int decimals) {
  if (!(std::abs(value) < 1e15)) return format_number(value);
  const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
  return (value < 0 && digits.find_first_not_of("0.") != std::string::npos ? "−" : "") + grouped(digits);
}

std::string format_probability(double value) { return format_number(value, digits_for(value, 4)); }

std::string format_percent(double fraction) {
  return format_number(100 * fraction, digits_for(fraction, 3)) + (std::isnan(fraction) ? "" : "%");
}

std::string format_count(std::size_t count) { return grouped(std::to_string(count)); }

std::string format_exact(double value) { return fmt::format("{}", value + 0.0); }

std::string format_float(float value) { return fmt::format("{:.6g}", static_cast<double>(value)); }

double round_to_digits(double value, int digits) {
  return read_exact(fmt::format("{:.{}e}", value, digits - 1)).value_or(value);
}

std::optional<double> read_exact(std::string_view text) {
  double value = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = fast_float::from_chars(std::to_address(text.begin()), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::expected<double, NotANumber> read_number(std::string_view text, DecimalMark mark) {
  std::u32string characters = decode(text);
  // East Asian input methods type full-width digits and signs.
  for (char32_t& c : characters) c -= c >= U'！' && c <= U'～' ? U'！' - U'!' : 0;
  std::u32string_view rest = characters;
  const auto is_ornament = [](char32_t c) { return is_space(c) || is_currency_sign(c); };
  const auto strip = [&] {
    while (!rest.empty() && is_ornament(rest.front())) rest.remove_prefix(1);
    while (!rest.empty() && is_ornament(rest.back())) rest.remove_suffix(1);
  };
  strip();
  const bool negative = rest.starts_with('-') || rest.starts_with(U'−') || rest.starts_with(U'–');
  if (negative || rest.starts_with('+')) rest.remove_prefix(1);
  strip();
  const int exponent = rest.empty() ? 0 : exponent_of_suffix(rest.back());
  if (exponent != 0) rest.remove_suffix(1);
  strip();

  if (rest.find_first_of(U"eE") != std::u32string_view::npos) {
    const auto value = exponent == 0 ? scientific(std::u32string(rest), mark) : std::nullopt;
    if (!value) return std::unexpected(NotANumber::malformed);
    return negative ? -*value : *value;
  }

  std::string body;
  for (const char32_t c : rest) {
    if (is_space(c) || c == '\'' || c == U'’') {
      body += ' ';
    } else if (is_digit(c) || c == '.' || c == ',') {
      body += static_cast<char>(c);
    } else {
      return std::unexpected(NotANumber::malformed);
    }
  }
  const auto stored = in_stored_form(body, mark);
  if (!stored) return std::unexpected(stored.error());
  // Scaling in the text keeps 1.1k exact.
  const auto value = read_exact(fmt::format("{}{}e{}", negative ? "-" : "", *stored, exponent));
  if (!value) return std::unexpected(NotANumber::malformed);
  return *value;
}

std::string without_accountants_brackets(const std::string& text) {
  const std::size_t open = text.find('(');
  if (open == std::string::npos || !text.ends_with(')')) return text;
  std::string negative = text.substr(0, text.size() - 1);
  negative[open] = '-';
  return read_number(negative, DecimalMark::point) ? negative : text;
}

}  // namespace forkwise
