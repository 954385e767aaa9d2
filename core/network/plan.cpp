#include "core/network/plan.hpp"

#include <algorithm>
#include <ranges>

#include "core/limits.hpp"

namespace forkwise {
namespace {

/// Past this many, rows of plain numbers that are wrong wait their turn to be reported.
constexpr std::size_t most_faults = 1'000;

auto soft_findings(const Network& network) {
  return network.findings | std::views::filter([](const Finding& each) { return each.state == none; });
}

bool is_sound(NodeKind kind, std::span<const double> row) {
  if (kind == NodeKind::utility) return std::abs(row[0]) <= limits::amount;
  double total = 0;
  for (const double value : row) total += value >= 0 ? value : withheld;
  return std::abs(total - 1) <= probability_tolerance;
}

}  // namespace

NetworkPlan::NetworkPlan(Shared<Network> source, Id model, const FormulaScope& scope, const NetworkPlan* last)
    : network(std::move(source)) {
  if (last != nullptr && &*last->network->nodes == &*network->nodes &&
      last->network->objective == network->objective &&
      std::ranges::equal(soft_findings(*last->network), soft_findings(*network))) {
    sheet = last->sheet;
    preference = last->preference;
    compiled_ = last->compiled_;
    return;
  }
  const Nodes& nodes = *network->nodes;
  Compiled compiled{network->nodes, Structure(nodes)};
  SheetBuilder builder(scope);
  const Ref whole{Field::model_name, model};
  preference = builder.preference(network->decides() ? network->objective : Objective(), model);
  if (nodes.empty()) builder.report({whole, {Msg::network_empty}, Problem::Kind::missing});
  const auto is_utility = [](const auto& node) { return node->kind == NodeKind::utility; };
  if (network->decides() && std::ranges::none_of(nodes, is_utility))
    builder.report({whole, {Msg::network_needs_utility}, Problem::Kind::missing});
  const bool fits = compiled.structure.fits();
  if (!fits)
    builder.report({whole, {Msg::network_too_large, {{"limit", format_count(limits::network_entries)}}}});

  compiled.tables.resize(compiled.structure.size());
  const bool takes_all = entries_of(nodes) <= limits::varied_entries;
  std::size_t faults = 0;
  for (Index node = 0; node < nodes.size(); ++node) {
    const std::size_t rows = compiled.rows.size();
    compile_table(builder, compiled, {Field::net_entry, model, node}, takes_all, faults);
    if (fits && compiled.rows.size() == rows)
      set_tables(compiled.tables, compiled.structure, nodes, node, Conditional(nodes[node]->table->numbers));
  }
  for (const Finding& finding : soft_findings(*network)) {
    std::vector<SheetBuilder::Entry> entries;
    for (Index state = 0; const Cell& cell : finding.likelihoods)
      entries.push_back({&cell, {Field::net_likelihood, model, finding.node, 0, state++}});
    compiled.likelihoods.push_back(builder.counts(entries, entries.front().at.whole_row()).first);
  }
  sheet = std::move(builder).finish();
  compiled_ = std::make_shared<const Compiled>(std::move(compiled));
}

void NetworkPlan::compile_table(SheetBuilder& builder, Compiled& compiled, const Ref& at, bool takes_all,
                                std::size_t& faults) const {
  const NetworkNode& node = (*network)[at.part];
  const CellTable& table = *node.table;
  const auto [rows, columns] = shape_of(*network->nodes, node);
  std::vector<Cell> cells;
  std::vector<SheetBuilder::Entry> entries;
  auto typed = table.typed.begin();
  for (Index row = 0; row < rows; ++row) {
    const auto first = static_cast<Index>(row * columns);
    const auto place = [&](Index column) { return Ref{at.field, at.owner, at.part, row, column}; };
    if (node.kind == NodeKind::deterministic) {
      if (std::isnan(table.numbers[row]) && ++faults <= most_faults)
        builder.report({place(none), {Msg::state_missing}, Problem::Kind::missing});
      continue;
    }
    while (typed != table.typed.end() && typed->first < first) ++typed;
    const bool has_formula = typed != table.typed.end() && typed->first < first + columns;
    if (!takes_all && !has_formula &&
        (is_sound(node.kind, std::span(table.numbers).subspan(first, columns)) || ++faults > most_faults))
      continue;
    cells.clear();
    entries.clear();
    for (Index column = 0; column < columns; ++column) cells.push_back(table.at(first + column));
    for (Index column = 0; column < columns; ++column) entries.push_back({&cells[column], place(column)});
    compiled.rows.push_back({at.part, first, static_cast<Index>(columns),
                             node.kind == NodeKind::utility
                                 ? builder.cell(cells[0], place(0), Rule::amount)
                                 : builder.probabilities(entries, place(none)).first});
  }
}

std::span<const NetworkPlan::SheetRow> NetworkPlan::rows_of(Index node) const {
  return std::ranges::equal_range(compiled_->rows, node, {}, &SheetRow::node);
}

double NetworkPlan::entry(Index node, std::size_t row, std::size_t column,
                          std::span<const double> slots) const {
  const NetworkNode& own = (*network)[node];
  if (own.kind == NodeKind::deterministic) {
    const double state = own.table->numbers[row];
    return std::isnan(state) ? state : (state == static_cast<double>(column) ? 1 : 0);
  }
  const std::size_t first = row * std::max<std::size_t>(own.states.size(), 1);
  const double number = own.table->numbers[first + column];
  const std::span<const SheetRow> rows = rows_of(node);
  const auto found = std::ranges::lower_bound(rows, first, {}, &SheetRow::first_place);
  return std::isnan(number) && found != rows.end() && found->first_place == first
             ? slots[found->first_slot + column]
             : number;
}

std::vector<double> NetworkPlan::numbers(Index node, const Batch& batch, std::size_t lane) const {
  std::vector<double> values = (*network)[node].table->numbers;
  // A probability may be a hair below 0 by rounding.
  const double least = (*network)[node].is_random() ? 0 : std::numeric_limits<double>::lowest();
  for (const SheetRow& row : rows_of(node)) {
    for (Index i = 0; i < row.count; ++i)
      values[row.first_place + i] = larger(batch[row.first_slot + i][lane], least);
  }
  return values;
}

bool NetworkPlan::has_sound_table(Index node, std::span<const double> slots) const {
  const NetworkNode& own = (*network)[node];
  if (own.kind == NodeKind::deterministic)
    return std::ranges::none_of(own.table->numbers, [](double each) { return std::isnan(each); });
  // A row's total follows its last entry.
  return std::ranges::none_of(
      rows_of(node), [&](const SheetRow& row) { return std::isnan(slots[row.first_slot + row.count]); });
}

Network NetworkPlan::worked_out(std::span<const double> slots) const {
  Network plain = *network;
  change(plain.nodes, [&](Nodes& nodes) {
    for (Index node = 0; node < nodes.size(); ++node) {
      if (nodes[node]->table->typed.empty()) continue;
      change(nodes[node], [&](NetworkNode& each) { each.table = CellTable{numbers(node, Batch(slots))}; });
    }
  });
  return plain;
}

void NetworkPlan::load(Tables& tables, const Batch& batch, std::size_t lane, bool only_varying) const {
  Index loaded = none;
  for (const SheetRow& row : compiled_->rows) {
    const auto varies = [&](Index i) { return batch.varies(row.first_slot + i); };
    if (row.node == loaded ||
        (only_varying && std::ranges::none_of(std::views::iota(Index{0}, row.count), varies)))
      continue;
    loaded = row.node;
    set_tables(tables, structure(), *network->nodes, loaded,
               Conditional::owning(numbers(loaded, batch, lane)));
  }
}

Tables NetworkPlan::tables(const Batch& batch) const {
  Tables all = compiled_->tables;
  load(all, batch, 0, false);
  return all;
}

void NetworkPlan::refresh(Tables& tables, const Batch& batch, std::size_t lane) const {
  load(tables, batch, lane, true);
}

Evidence NetworkPlan::evidence(const Batch& batch, std::size_t lane) const {
  Evidence evidence{std::vector(structure().size(), none)};
  for (const Finding& finding : network->findings) {
    evidence.states[finding.node] = finding.state;
    if (finding.state != none) continue;
    const Slot first = compiled_->likelihoods[evidence.likelihoods.size()];
    std::vector<double> values;
    for (Index state = 0; state < finding.likelihoods.size(); ++state)
      values.push_back(batch[first + state][lane]);
    evidence.likelihoods.emplace_back(finding.node, Conditional::owning(std::move(values)));
  }
  return evidence;
}

/// Only the least and the greatest, as if each utility node could take any of its payoffs.
std::vector<double> NetworkPlan::totals(std::span<const double> slots) const {
  std::vector<double> ends(2);
  for (Index node = 0; node < network->size(); ++node) {
    if ((*network)[node].kind != NodeKind::utility) continue;
    const auto [least, most] = std::ranges::minmax(numbers(node, Batch(slots)));
    ends = {ends[0] + least, ends[1] + most};
  }
  return ends;
}

}  // namespace forkwise
