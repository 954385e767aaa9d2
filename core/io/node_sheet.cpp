#include "core/io/node_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/math/compare.hpp"
#include "core/network/names.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// The state that each of a header's last fields names, if they name them all.
std::optional<std::vector<Index>> states_named(const NetworkNode& node, std::span<const std::string> fields) {
  std::vector<Index> states;
  for (const std::string& field : fields) {
    const auto state = state_named(node, field);
    if (!state || std::ranges::contains(states, *state)) return std::nullopt;
    states.push_back(*state);
  }
  return states;
}

/// Whether each label names a state of its parent. A blank one repeats the one above, as a merged cell does.
bool read_labels(const Network& network, std::span<const Index> parents, const Row& labels,
                 std::vector<Index>& states) {
  for (const auto& [parent, label] : std::views::zip(parents, labels)) {
    if (!label.empty()) states[parent] = state_named(network[parent], label).value_or(none);
    if (states[parent] == none) return false;
  }
  return true;
}

/// The parents in the order of a header's first fields, or else in their own.
std::vector<Index> parents_named(const Network& network, const NetworkNode& node, const Row& header) {
  std::vector<Index> parents;
  for (const std::string& field : header | std::views::take(node.parents.size())) {
    const auto found = std::ranges::find_if(node.parents, [&](Index parent) {
      return folded(network[parent].name) == folded(field) ||
             folded(network[parent].title()) == folded(field);
    });
    if (found == node.parents.end() || std::ranges::contains(parents, *found)) return node.parents;
    parents.push_back(*found);
  }
  return parents;
}

std::optional<CellTable> read_as_it_lies(const Network& network, const NetworkNode& node, const Rows& fields,
                                         DecimalMark mark) {
  const auto [rows, columns] = shape_of(*network.nodes, node);
  const bool has_header = fields.size() == rows + 1;
  if (fields.front().size() < columns || (fields.size() != rows && !has_header)) return std::nullopt;
  const std::size_t labels = fields.front().size() - columns;
  const bool names_rows = labels == node.parents.size() && node.kind != NodeKind::noisy && labels > 0;
  if (!names_rows && labels > (node.parents.empty() || node.kind == NodeKind::noisy ? 1U : 0U))
    return std::nullopt;
  std::optional places =
      std::views::iota(Index{0}, static_cast<Index>(columns)) | std::ranges::to<std::vector>();
  if (has_header && node.is_random()) places = states_named(node, std::span(fields.front()).last(columns));
  if (!places || (has_header && !node.is_random() && read_number(fields.front().back(), mark)))
    return std::nullopt;

  const std::vector<Index> parents = has_header ? parents_named(network, node, fields.front()) : node.parents;
  std::vector<Index> states(network.size(), none);
  std::vector<Cell> cells(rows * columns);
  std::vector<bool> is_filled(rows);
  for (std::size_t next = 0; const Row& line : fields | std::views::drop(has_header ? 1 : 0)) {
    if (names_rows ? !read_labels(network, parents, line, states)
                   : labels > 0 && read_number(line.front(), mark))
      return std::nullopt;
    const std::size_t row = names_rows ? row_of(*network.nodes, node.parents, states) : next++;
    if (is_filled[row]) return std::nullopt;
    is_filled[row] = true;
    for (std::size_t i = 0; i < columns; ++i)
      cells[(row * columns) + (*places)[i]] = Cell::typed(line[labels + i], mark);
  }
  CellTable table;
  for (const Cell& cell : cells) table.push_back(cell);
  return table;
}

bool rows_add_up_to(const CellTable& table, std::size_t columns, double total) {
  double sum = 0;
  for (std::size_t i = 0; i < table.size(); ++i) {
    sum += table.numbers[i];
    if ((i + 1) % columns == 0 && !(std::abs((std::exchange(sum, 0) / total) - 1) <= probability_tolerance))
      return false;
  }
  return true;
}

}  // namespace

std::optional<CellTable> read_node_sheet(const Network& network, Index node, Rows fields, DecimalMark mark) {
  const NetworkNode& own = network[node];
  std::size_t width = 0;
  for (Row& row : fields) {
    for (std::string& field : row) field = std::string(trimmed(field));
    width = std::max(width, row.size());
  }
  std::erase_if(fields, [](const Row& row) { return std::ranges::all_of(row, &std::string::empty); });
  if (fields.empty() || own.kind == NodeKind::decision || own.kind == NodeKind::deterministic)
    return std::nullopt;
  for (Row& row : fields) row.resize(width);
  if (const DecimalMark evident = evident_mark(fields); evident != DecimalMark::unknown) mark = evident;

  std::array ways{read_as_it_lies(network, own, fields, mark),
                  read_as_it_lies(network, own, transposed(fields), mark)};
  for (std::optional<CellTable>& table : ways) {
    if (!table || !own.is_random()) continue;
    CellTable& cells = *table;
    if (rows_add_up_to(cells, own.states.size(), 100)) {
      for (double& number : cells.numbers) number = round_to_digits(number / 100, 15);
    }
    if (rows_add_up_to(cells, own.states.size(), 1)) return table;
  }
  return ways[0] ? ways[0] : ways[1];
}

}  // namespace forkwise
