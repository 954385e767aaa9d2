#include "core/data/column_reader.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/data/delimited.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// A number with no ornament, as nearly all are. NaN for anything else.
double bare_number(std::string_view field, DecimalMark mark) {
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::no_infnan,
      mark == DecimalMark::comma ? ',' : '.');
  double value = 0;
  const char* const end = std::to_address(field.end());
  const auto [stop, error] =
      fast_float::from_chars_advanced(std::to_address(field.begin()), end, value, options);
  return error == std::errc() && stop == end ? value : NAN;
}

}  // namespace

std::string_view without_padding(std::string_view field) {
  constexpr std::string_view no_break = "\u00A0";
  const auto is_plain = [](char c) { return static_cast<signed char>(c) > ' '; };
  if (field.empty() || (is_plain(field.front()) && is_plain(field.back()))) return field;
  while ((field = trimmed(field)).starts_with(no_break)) field.remove_prefix(no_break.size());
  while ((field = trimmed(field)).ends_with(no_break)) field.remove_suffix(no_break.size());
  return field;
}

bool is_no_value(std::string_view field) {
  static constexpr std::array<std::string_view, 7> errors{"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                                          "#NUM!", "#NAME?",  "#NULL!"};
  return field.empty() || field == "?" || (field.front() == '#' && std::ranges::contains(errors, field));
}

bool is_no_number(std::string_view field) {
  static constexpr std::array<std::string_view, 13> words{
      "na", "n/a", "n.a.", "nan", "-nan", "null", "#n/a", "<na>", "\\n", "-", "–", "—", "."};
  if (is_no_value(field)) return true;
  if (field.size() > 4) return false;
  std::string lower(field);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return std::ranges::contains(words, lower);
}

std::optional<double> number_in(std::string_view field, DecimalMark mark) {
  constexpr std::size_t longest = 64;
  if (const double value = bare_number(field, mark); !std::isnan(value)) return value;
  // Most text shows at a glance that it is no number.
  const auto is_latin = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  if (field.size() > longest || std::ranges::count_if(field, is_latin) > 1) return std::nullopt;
  const auto value = field.ends_with(')')
                         ? read_number(without_accountants_brackets(std::string(field)), mark)
                         : read_number(field, mark);
  return value ? std::optional(*value) : std::nullopt;
}

std::uint32_t LabelSet::hash_of(std::string_view label) {
  // FNV-1a, whose high bits are the better mixed.
  std::uint32_t hash = 2'166'136'261;
  for (const char c : label) hash = (hash ^ static_cast<unsigned char>(c)) * 16'777'619U;
  return hash ^ (hash >> 15U);
}

std::size_t LabelSet::slot_of(std::string_view label, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  while (slots_[slot].label != none && (slots_[slot].hash != hash || labels_[slots_[slot].label] != label))
    slot = (slot + 1) & mask;
  return slot;
}

Index LabelSet::add(std::string_view label) {
  const std::uint32_t hash = hash_of(label);
  Entry& entry = slots_[slot_of(label, hash)];
  if (entry.label != none) return entry.label;
  const auto added = static_cast<Index>(labels_.size());
  labels_.emplace_back(label);
  entry = {added, hash};
  if (2 * labels_.size() > slots_.size()) {
    for (const Entry each : std::exchange(slots_, std::vector<Entry>(2 * slots_.size()))) {
      if (each.label != none) slots_[slot_of(labels_[each.label], each.hash)] = each;
    }
  }
  return added;
}

void NumberReader::learn_from(std::string_view field) {
  const auto last =
      std::ranges::find_if(field.rbegin(), field.rend(), [](char c) { return c == '.' || c == ','; });
  if (last == field.rend()) return;
  // Once in doubt, a column of such numbers need not have each of them examined.
  const bool is_like_doubt = last - field.rbegin() == 3 && is_digit(field.back()) && field.size() <= 7 &&
                             field.front() != '0' && !field.starts_with("-0") && doubt_.contains(*last);
  if (is_like_doubt) return;
  const std::string text = without_accountants_brackets(std::string(field));
  mark_ = evident_mark(text);
  if (mark_ == DecimalMark::unknown && (doubt_.empty() || *last == ',') && !doubt_.contains(',') &&
      number_in(text))
    doubt_ = field;
}

double NumberReader::read(std::string_view field) {
  if (mark_ == DecimalMark::unknown) {
    // So far the column may be all counts, which are quicker to read.
    std::uint32_t count = 0;
    const char* const end = std::to_address(field.end());
    const auto [stop, error] = std::from_chars(std::to_address(field.begin()), end, count);
    if (error == std::errc() && stop == end) return count;
    learn_from(field);
  }
  const double value = bare_number(field, mark_);
  if (!std::isnan(value)) return value;
  return number_in(field, mark_ == DecimalMark::unknown ? DecimalMark::point : mark_).value_or(NAN);
}

}  // namespace forkwise
