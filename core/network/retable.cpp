#include "core/network/retable.hpp"

#include <cmath>
#include <ranges>

#include "core/math/compare.hpp"

namespace forkwise {
namespace {

Cell fresh_cell(const Nodes& nodes, const NetworkNode& node, std::size_t row, std::size_t column) {
  if (node.kind == NodeKind::chance) return Cell::rest();
  if (node.kind != NodeKind::noisy) return {};
  if (column + 1 == node.states.size()) return Cell::rest();
  const auto [place, state] = cause_of(nodes, node, row);
  const bool is_absent =
      place == node.parents.size() || state + 1 == nodes[node.parents[place]]->states.size();
  return is_absent ? Cell(0.0) : Cell::rest();
}

/// The row of the old table that stands for a row of the new. A parent that is gone is at its first state.
std::size_t old_row(const Nodes& before, const Nodes& after, Index index, std::size_t row,
                    const Restating& restating) {
  const NetworkNode& old = *before[index];
  const NetworkNode& now = *after[index];
  std::size_t found = 0;
  if (now.kind == NodeKind::noisy) {
    const auto [place, state] = cause_of(after, now, row);
    const Index cause = place < now.parents.size() ? now.parents[place] : none;
    for (const Index parent : old.parents) {
      if (parent == cause)
        return restating.old(cause, state) == none ? none : found + restating.old(cause, state);
      found += before[parent]->states.size();
    }
    return cause == none ? found : none;
  }
  const std::vector<Index> states = combination(after, now.parents, row);
  for (const Index parent : old.parents) {
    const auto place = std::ranges::find(now.parents, parent);
    const Index state =
        place == now.parents.end() ? 0 : restating.old(parent, states[place - now.parents.begin()]);
    if (state == none) return none;
    found = (found * before[parent]->states.size()) + state;
  }
  return found;
}

/// The leak is the row in which every parent is at its last state, and a cause is what one other state adds.
/// Exact for a table that is a noisy-MAX.
std::vector<double> noisy_fit(const Nodes& nodes, const NetworkNode& node, std::span<const double> chances) {
  const std::size_t columns = node.states.size();
  const std::span<const double> leak = chances.last(columns);
  std::vector<double> rows;
  std::size_t stride = chances.size();
  for (const Index parent : node.parents) {
    const std::size_t states = nodes[parent]->states.size();
    stride /= states;
    for (std::size_t state = 0; state < states; ++state) {
      const std::span<const double> with =
          chances.subspan(chances.size() - columns - ((states - 1 - state) * stride), columns);
      rows.resize(rows.size() + columns);
      // By the chance of each state or a later one, which multiplies.
      double tail = 0;
      double with_tail = 0;
      double leak_tail = 0;
      for (std::size_t column = columns; column-- > 0;) {
        with_tail += with[column];
        leak_tail += leak[column];
        const double own = column == 0 || leak_tail == 0 ? 1 : std::clamp(with_tail / leak_tail, tail, 1.0);
        rows[rows.size() - columns + column] = round_to_digits(without_noise(own - tail, 1e-14), 14);
        tail = own;
      }
    }
  }
  rows.insert(rows.end(), leak.begin(), leak.end());
  return rows;
}

}  // namespace

CellTable fresh_table(const Nodes& nodes, const NetworkNode& node) {
  const auto [rows, columns] = shape_of(nodes, node);
  CellTable table;
  for (std::size_t place = 0; place < rows * columns; ++place)
    table.push_back(fresh_cell(nodes, node, place / columns, place % columns));
  return table;
}

void carry(const Nodes& before, Nodes& after, Index index, const Restating& restating) {
  const NetworkNode& now = *after[index];
  const CellTable& old = *before[index]->table;
  const auto [rows, columns] = shape_of(after, now);
  const std::size_t old_columns = shape_of(before, *before[index]).columns;
  CellTable table;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t source = old_row(before, after, index, row, restating);
    const auto old_cell = [&](std::size_t column) { return old.at((source * old_columns) + column); };
    for (Index column = 0; column < columns; ++column) {
      if (source == none) {
        table.push_back(fresh_cell(after, now, row, column));
      } else if (now.kind == NodeKind::deterministic && restating.node == index) {
        const Index state = std::isnan(old.numbers[source]) ? none : static_cast<Index>(old.numbers[source]);
        const Index moved = state == none ? none : restating.now(state);
        table.push_back(moved == none ? Cell() : Cell(moved));
      } else if (const Index from = restating.old(index, column); from != none) {
        table.push_back(old_cell(from));
      } else {
        const auto is_rest = [&](std::size_t each) { return old_cell(each).is_rest(); };
        table.push_back(std::ranges::all_of(std::views::iota(std::size_t{0}, old_columns), is_rest)
                            ? Cell::rest()
                            : Cell(0.0));
      }
    }
  }
  change(after[index], [&](NetworkNode& node) { node.table = std::move(table); });
}

CellTable converted(const Nodes& nodes, const NetworkNode& old, const NetworkNode& now) {
  const bool is_plain =
      std::ranges::none_of(old.table->numbers, [](double each) { return std::isnan(each); });
  std::optional<std::vector<double>> chances;
  if (old.is_random() && is_plain) chances = expanded(nodes, old, old.table->numbers);
  if (chances && now.kind == NodeKind::chance) return {std::move(*chances)};
  if (chances && now.kind == NodeKind::noisy) return {noisy_fit(nodes, now, *chances)};
  CellTable table = fresh_table(nodes, now);
  for (std::size_t i = 0; chances && now.kind == NodeKind::deterministic && i < chances->size(); ++i) {
    const std::size_t state = i % now.states.size();
    if ((*chances)[i] == 1) table.numbers[i / now.states.size()] = static_cast<double>(state);
  }
  return table;
}

}  // namespace forkwise
