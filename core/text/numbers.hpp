// Numbers to text and back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace forkwise {

/// How numbers are grouped and where their decimals start: 1,234.5, 1.234,5 or 1 234,5.
enum class Separators : std::uint8_t { comma_point, point_comma, space_comma };

/// How one workbook shows its numbers.
struct NumberStyle {
  static constexpr int automatic = -1;
  static constexpr int most_decimals = 6;

  std::string unit;          // of payoffs: a currency sign stands before the number, anything else after it
  int decimals = automatic;  // of payoffs
  Separators separators = Separators::comma_point;

  bool operator==(const NumberStyle&) const = default;
};

/// For reading: thousands grouped, a true minus sign, and at least `digits` significant digits, less
/// trailing zeros. NaN, which stands for a withheld value, is a dash.
[[nodiscard]] std::string format_number(double value, int digits = 4);

[[nodiscard]] std::string format_fixed(double value, int decimals);

/// Never rounds to 0 or 1 what is not 0 or 1.
[[nodiscard]] std::string format_probability(double value);
[[nodiscard]] std::string format_percent(double fraction);
[[nodiscard]] std::string format_count(std::size_t count);

/// For storing: the shortest locale-free text that reads back as the same number.
[[nodiscard]] std::string format_exact(double value);
/// To the six digits that a float is sure to hold.
[[nodiscard]] std::string format_float(float value);

/// The nearest number that has only `digits` significant digits.
[[nodiscard]] double round_to_digits(double value, int digits);

/// The whole text as a finite number in the stored form, such as -1.5e3.
[[nodiscard]] std::optional<double> read_exact(std::string_view text);

enum class DecimalMark : std::uint8_t { unknown, point, comma };
enum class NotANumber : std::uint8_t { malformed, ambiguous };

/// A lone number as people write it: $1,200, 12 500, 0,5, 10k, −4. `mark` settles 1,200 and 1.200;
/// while it is unknown the first is ambiguous and the second is the stored form.
[[nodiscard]] std::expected<double, NotANumber> read_number(std::string_view text, DecimalMark mark);

/// (200) and $(200), which are an accountant's way to write -200, with a minus sign. Other text is unchanged.
[[nodiscard]] std::string without_accountants_brackets(const std::string& text);

}  // namespace forkwise
