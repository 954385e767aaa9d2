#include "core/io/json_text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace forkwise {

void JsonText::new_line() {
  // Capped, or a very deep tree's file would grow with the square of its depth.
  constexpr std::size_t deepest = 40;
  text_ += '\n';
  text_.append(2 * std::min(indent_, deepest), ' ');
}

void JsonText::raw(std::string_view value) {
  if (!std::exchange(after_key_, false) && !open_.empty()) {
    const bool is_first = std::exchange(open_.back().is_empty, false);
    if (!is_first) text_ += open_.back().layout == Layout::line_each ? "," : ", ";
    if (open_.back().layout == Layout::line_each) new_line();
  }
  text_ += value;
}

JsonText& JsonText::key(std::string_view name) {
  text(name);
  text_ += ": ";
  after_key_ = true;
  return *this;
}

void JsonText::open(char opening, char closing, Layout layout) {
  raw({&opening, 1});
  open_.push_back({closing, layout});
  if (layout == Layout::line_each) ++indent_;
}

void JsonText::close() {
  const Open last = open_.back();
  open_.pop_back();
  if (last.layout == Layout::line_each) {
    --indent_;
    if (!last.is_empty) new_line();
  }
  text_ += last.closing;
}

void JsonText::text(std::string_view value) {
  // Nearly all text needs no escaping, and the library's writer is slow to set up.
  if (std::ranges::all_of(value, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    raw("\"");
    text_.append(value) += '"';
  } else {
    raw(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
}

void JsonText::number(double value) { raw(std::isfinite(value) ? format_exact(value) : "null"); }

void JsonText::short_number(float value) { raw(format_float(value)); }

void JsonText::cell(const Cell& value) {
  if (value.is_blank()) return null();
  if (value.number() != nullptr) return number(*value.number());
  text(value.text());
}

void JsonText::texts(std::span<const std::string> values) {
  open_list(Layout::one_line);
  for (const std::string& value : values) text(value);
  close();
}

void JsonText::numbers(std::span<const double> values) {
  open_list(Layout::one_line);
  for (const double value : values) number(value);
  close();
}

void JsonText::cells(std::span<const Cell> values) {
  open_list(Layout::one_line);
  for (const Cell& value : values) cell(value);
  close();
}

void JsonText::optional(std::string_view name, const Cell& value) {
  if (!value.is_blank()) key(name).cell(value);
}

void JsonText::optional(std::string_view name, const std::string& value) {
  if (!value.empty()) key(name).text(value);
}

}  // namespace forkwise
