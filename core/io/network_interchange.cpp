#include "core/io/network_interchange.hpp"

#include <algorithm>
#include <array>

#include "core/io/network_export.hpp"
#include "core/io/network_lexer.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::netfile {
namespace {

std::string_view without_quotes(std::string_view text) {
  text = trimmed(text);
  const bool is_quoted = text.size() > 1 && text.front() == '"' && text.find('"', 1) == text.size() - 1;
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

bool Properties::read(std::string_view property) {
  property = without_quotes(property);
  const std::string_view key = property.substr(0, property.find_first_of(" \t="));
  std::string_view value = trimmed(property.substr(key.size()));
  if (value.starts_with('=')) value.remove_prefix(1);
  value = without_quotes(value);
  if (is_word(key, "position")) {
    static constexpr Syntax pair("", "(,)", 0);
    std::array<double, 2> xy{};
    if (Lexer(value, pair).numbers(xy) == xy.size()) position = position_of(xy[0], xy[1]);
  } else if (key == "label") {
    label = as_utf8(value);
  } else if (key == "description") {
    note = as_utf8(value);
  } else if (key == "observed") {
    is_observed = true;
  } else {
    return false;
  }
  return true;
}

Index Properties::add_to(Draft& draft, NetworkNode node, std::size_t at) && {
  if (is_observed) draft.remark(Msg::netfile_findings_left, node.name);
  node.label = std::move(label);
  node.note = std::move(note);
  return draft.add(std::move(node), at, position);
}

std::vector<std::string> properties_of(const Network& network, Index node,
                                       std::string (*spelled)(std::string_view)) {
  std::vector<std::string> properties;
  if (!network[node].note.empty()) properties.push_back("description = " + spelled(network[node].note));
  if (!network[node].label.empty()) properties.push_back("label = " + spelled(network[node].label));
  if (!network.positions.empty())
    properties.push_back("position = (" + listed(network.positions[node], ", ") + ")");
  return properties;
}

TableParts::TableParts(Draft& draft, Index node, std::vector<Index> parents, std::size_t at)
    : draft_(draft),
      node_(node),
      at_(at),
      shape_(draft.connect(node, std::move(parents), at)),
      numbers_(shape_.size()),
      row_places_(shape_.rows) {}

std::span<double> TableParts::whole(bool own_state_is_slowest, std::size_t at) {
  if (!whole_.empty()) refuse(at, Msg::netfile_table_twice);
  whole_.resize(shape_.size());
  whole_at_ = at;
  own_state_is_slowest_ = own_state_is_slowest;
  return whole_;
}

std::span<double> TableParts::row(std::size_t row, std::size_t at) {
  if (std::exchange(row_places_[row], at) != 0) {
    refuse(at, shape_.rows == 1 ? Msg::netfile_table_twice : Msg::netfile_row_twice,
           {{"row", draft_.row_name(node_, row)}});
  }
  return std::span(numbers_).subspan(row * shape_.columns, shape_.columns);
}

std::span<double> TableParts::default_row(std::size_t at) {
  default_.resize(shape_.columns);
  default_at_ = at;
  return default_;
}

void TableParts::finish() && {
  for (std::size_t row = 0; row < shape_.rows; ++row) {
    if (row_places_[row] != 0) continue;
    if (whole_.empty() && default_.empty()) {
      refuse(at_, shape_.rows == 1 ? Msg::netfile_no_table : Msg::netfile_row_missing,
             {{"row", draft_.row_name(node_, row)}});
    }
    row_places_[row] = whole_.empty() ? default_at_ : whole_at_;
    for (std::size_t state = 0; state < shape_.columns; ++state) {
      const std::size_t place = (row * shape_.columns) + state;
      numbers_[place] = whole_.empty() ? default_[state]
                                       : whole_[own_state_is_slowest_ ? (state * shape_.rows) + row : place];
    }
  }
  draft_.fill(node_, std::move(numbers_), at_, RowsHold::probabilities, row_places_);
}

}  // namespace forkwise::netfile
