#include "core/data/row_reader.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/limits.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {

bool looks_like_formula(std::string_view field) {
  const std::size_t first = field.find_first_not_of("' ");
  return first != std::string_view::npos && std::string_view("=+-@\t\r").contains(field[first]);
}

std::string line_at(std::string_view text, std::size_t place) {
  return std::to_string(std::ranges::count(text.substr(0, place), text.contains('\n') ? '\n' : '\r') + 1);
}

Message unclosed_quote(std::string_view text, std::size_t place) {
  return {Msg::quote_unclosed, {{"line", line_at(text, place)}}};
}

/// Looks at eight bytes at once, so that fields of uneven length cost no mispredicted branches.
inline std::size_t RowReader::stop_after(std::size_t at) const {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
  for (std::uint64_t word = 0; at + sizeof word <= text_.size(); at += sizeof word) {
    std::memcpy(&word, text_.data() + at, sizeof word);
    const auto places_of = [word](unsigned char byte) {
      const std::uint64_t others = word ^ (ones * byte);
      return (others - ones) & ~others & (ones << 7U);
    };
    const std::uint64_t stops = places_of(separator_) | places_of('\n') | places_of('\r');
    if (stops != 0) return at + (std::countr_zero(stops) / 8);
  }
  while (at < text_.size() && text_[at] != separator_ && text_[at] != '\n' && text_[at] != '\r') ++at;
  return at;
}

std::string_view RowReader::careful_field() {
  const std::size_t first = std::min(text_.find_first_not_of(' ', at_), text_.size());
  const bool is_quoted = text_.substr(first).starts_with('"');
  const std::size_t start = is_quoted || separator_ == ' ' ? first : at_;
  std::size_t rest = start;
  int stretches = 0;
  for (; text_.substr(rest).starts_with('"'); ++stretches) {
    rest = text_.find('"', rest + 1) + 1;
    if (rest != 0) continue;
    fault_ = unclosed_quote(text_, first);
    return {};
  }
  at_ = stop_after(rest);
  const std::string_view tail = text_.substr(rest, at_ - rest);
  std::string_view field = is_quoted ? text_.substr(start + 1, rest - start - 2) : tail;
  if (stretches > 1 || (is_quoted && !tail.empty())) {
    if (tail.find_first_not_of(" \t") != std::string_view::npos)
      ran_on_ = ran_on_ || field.find_first_of("\r\n") != std::string_view::npos;
    std::string& plain = rewritten_.emplace_front();
    for (std::size_t i = 0; i < field.size(); i += field[i] == '"' ? 2 : 1) plain += field[i];
    field = plain += tail;
  }
  if (field.starts_with('\'') && looks_like_formula(field)) field.remove_prefix(1);
  return field;
}

bool RowReader::next() {
  fields_.clear();
  rewritten_.clear();
  ran_on_ = false;
  row_start_ = at_;
  if (at_ >= text_.size()) return false;
  for (std::size_t at = at_, count = 0; count < limits::table_cells; ++at, ++count) {
    const char first = at < text_.size() ? text_[at] : '\n';
    if (first == '"' || first == ' ' || first == '\'') {
      at_ = at;
      fields_.push_back(careful_field());
      if (fault_) return false;
      at = at_;
    } else {
      const std::size_t stop = stop_after(at);
      fields_.emplace_back(text_.data() + at, stop - at);
      at = stop;
    }
    if (at == text_.size() || text_[at] != separator_) {
      at_ = at + (text_.substr(at).starts_with("\r\n") ? 2 : 1);
      return true;
    }
  }
  fault_ = Message{Msg::table_too_large, {{"limit", format_count(limits::table_cells)}}};
  return false;
}

}  // namespace forkwise
