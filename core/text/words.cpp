#include "core/text/words.hpp"

#include <algorithm>
#include <cmath>

#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

// NOLINTNEXTLINE(modernize-avoid-c-arrays): sized by the catalog
constexpr std::string_view english_texts[] = {
#define MESSAGE(id, english) english,
#include "core/text/messages.def"
#undef MESSAGE
};

/// One pass, so that braces in a user's own text are never taken for an argument.
std::string fill(std::string_view pattern, std::span<const Argument> arguments) {
  std::string text;
  for (std::size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    const std::size_t close = pattern.find('}', open);
    if (close == std::string_view::npos) break;
    const auto found =
        std::ranges::find(arguments, pattern.substr(open + 1, close - open - 1), &Argument::name);
    text += pattern.substr(0, open);
    text +=
        found == arguments.end() ? pattern.substr(open, close - open + 1) : std::string_view(found->value);
    pattern.remove_prefix(close + 1);
  }
  return text += pattern;
}

std::string restyled(std::string number, const NumberStyle& style) {
  if (style.separators == Separators::comma_point) return number;
  std::string text;
  for (const char c : number) {
    if (c == ',') {
      text += style.separators == Separators::point_comma ? "." : "\u00a0";
    } else {
      text += c == '.' ? ',' : c;
    }
  }
  return text;
}

}  // namespace

std::span<const std::string_view> english() { return english_texts; }

std::string Words::operator()(Msg id, std::initializer_list<Argument> arguments) const {
  return fill(catalog[static_cast<std::size_t>(id)], {arguments.begin(), arguments.size()});
}

std::string Words::operator()(const Message& message) const {
  return fill(catalog[static_cast<std::size_t>(message.id)], message.arguments);
}

std::string Words::number(double value, int digits) const {
  return restyled(format_number(value, digits), style);
}
std::string Words::probability(double value) const { return restyled(format_probability(value), style); }
std::string Words::percent(double fraction) const { return restyled(format_percent(fraction), style); }
std::string Words::count(std::size_t count) const { return restyled(format_count(count), style); }

std::string Words::amount(double value) const {
  std::string text = style.decimals == NumberStyle::automatic
                         ? number(value)
                         : restyled(format_fixed(value, style.decimals), style);
  if (style.unit.empty() || std::isnan(value)) return text;
  if (!is_currency_sign(decode(style.unit).back())) return text + "\u00a0" + style.unit;
  if (style.decimals == NumberStyle::automatic && std::abs(value) >= 0.1 && std::abs(value) < 10)
    text = number(value, std::abs(value) < 1 ? 2 : 3);  // whole cents
  const char mark = style.separators == Separators::comma_point ? '.' : ',';
  const bool has_tenths_only = text.size() > 1 && text[text.size() - 2] == mark;
  if (style.decimals == NumberStyle::automatic && has_tenths_only) text += '0';  // $10.50
  constexpr std::string_view minus = "−";
  return text.insert(text.starts_with(minus) ? minus.size() : 0, style.unit);
}

std::string Words::list(std::span<const std::string> items) const {
  constexpr std::size_t longest = 6;
  if (items.size() < 2) return items.empty() ? "" : items.front();
  const std::string separator = (*this)(Msg::list_separator);
  if (items.size() > longest) {
    return (*this)(Msg::list_and_more, {{"items", join(items.first(longest - 1), separator)},
                                        {"count", count(items.size() - longest + 1)}});
  }
  return (*this)(Msg::list_and,
                 {{"items", join(items.first(items.size() - 1), separator)}, {"last", items.back()}});
}

std::string Words::name(std::string_view given) const {
  return given.empty() ? (*this)(Msg::unnamed) : std::string(given);
}

std::string Words::name(std::string_view given, Msg numbered, std::size_t index) const {
  return given.empty() ? (*this)(numbered, {{"number", count(index + 1)}}) : std::string(given);
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

}  // namespace forkwise
