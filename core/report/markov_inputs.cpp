#include "core/report/kinds.hpp"
#include "core/report/markov.hpp"
#include "core/scene/markov_diagram.hpp"

namespace forkwise {
namespace {

Entry as_typed(const Cell& cell) {
  return {cell.text(), cell.number() != nullptr ? std::optional(*cell.number()) : std::nullopt};
}

/// A row for each name, unless all the cells are blank.
void write_cells(ReportWriter& out, Msg title, Msg corner, std::span<const std::string> rows,
                 std::vector<std::string> columns,
                 const std::function<Cell(std::size_t, std::size_t)>& cell) {
  const std::size_t width = columns.size();
  bool has_any = false;
  for (std::size_t i = 0; i < rows.size() * width && !has_any; ++i)
    has_any = !cell(i / width, i % width).is_blank();
  if (!has_any) return;
  columns.insert(columns.begin(), out.words(corner));
  out.heading(title);
  out.listing(std::move(columns), rows.size(), [&](std::size_t row) {
    std::vector<Entry> entries{{rows[row]}};
    for (std::size_t column = 0; column < width; ++column) entries.push_back(as_typed(cell(row, column)));
    return entries;
  });
}

void write_state_cells(ReportWriter& out, const Markov& markov, std::span<const std::string> states) {
  std::vector<std::size_t> used;
  std::vector<std::string> titles;
  for (std::size_t i = 0; i < state_cells; ++i) {
    if (std::ranges::all_of(markov.states,
                            [&](const MarkovState& state) { return state.cells.at(i).is_blank(); }))
      continue;
    used.push_back(i);
    titles.push_back(out.words(state_cell_titles.at(i)));
  }
  write_cells(out, Msg::states_heading, Msg::state, states, titles, [&](std::size_t row, std::size_t column) {
    return markov.states[row]->cells.at(used[column]);
  });
}

void write_strategy_cells(ReportWriter& out, const Markov& markov) {
  std::vector<std::string> strategies;
  for (std::size_t i = 0; i < markov.strategies.size(); ++i)
    strategies.push_back(strategy_name(out.words, markov, i));
  std::vector<std::string> names;
  for (const MarkovParameter& parameter : markov.parameters) names.push_back(parameter.name);
  write_cells(out, Msg::parameters_heading, Msg::name, names, strategies,
              [&](std::size_t row, std::size_t column) {
                const std::vector<Cell>& values = markov.parameters[row].values;
                return values[column].is_blank() ? values.front() : values[column];
              });
  write_cells(out, Msg::paid_at_start, Msg::strategy_heading, strategies,
              {out.words(Msg::cost), out.words(Msg::effect)}, [&](std::size_t row, std::size_t column) {
                return column == 0 ? markov.strategies[row].cost : markov.strategies[row].effect;
              });
}

void write_state_diagram(ReportWriter& out, const Result& result, std::span<const std::string> states) {
  Listing data{.header = {out.words(Msg::state), out.words(Msg::share_of_cohort)}};
  for (Index state = 0; state < std::min(states.size(), out.detail.rows); ++state) {
    const double share = share_in(result, state, {});
    data.rows.push_back({{states[state]}, {out.words.percent(share), share}});
  }
  out.figure(out.words(Msg::states_and_arrows), std::move(data),
             [result, words = out.words](float width, const Measure& measure) {
               return whole_markov(result, width, words, measure);
             });
}

}  // namespace

void write_inputs(ReportWriter& out, const Result& result, const SolvedMarkov& solved) {
  const Markov& markov = *solved.plan->markov;
  const std::vector<std::string> states = state_names(out.words, markov);
  write_state_diagram(out, result, states);
  constexpr std::array titles{Msg::transitions_heading, Msg::transition_costs_heading,
                              Msg::transition_effects_heading};
  for (std::size_t table = 0; table < titles.size(); ++table) {
    write_cells(out, titles.at(table), Msg::from, states, states, [&](std::size_t from, std::size_t to) {
      const std::vector<Cell>& row = markov.states[from]->moves.at(table);
      return table == 0 && from == to && row[to].is_blank() && !std::ranges::any_of(row, &Cell::is_rest)
                 ? Cell::rest()
                 : row[to];
    });
  }
  write_state_cells(out, markov, states);
  write_strategy_cells(out, markov);
  write_cells(out, Msg::emissions_heading, Msg::state, states, markov.symbols,
              [&](std::size_t row, std::size_t column) { return markov.states[row]->emissions[column]; });
  std::vector<std::string> keys;
  for (const Cell& key : markov.tables->keys) keys.push_back(key.text());
  std::vector<std::string> tables;
  for (const LookupTables::Column& column : markov.tables->columns) tables.push_back(column.name);
  write_cells(out, Msg::lookups_heading, Msg::from, keys, tables, [&](std::size_t row, std::size_t column) {
    return markov.tables->columns[column].values[row];
  });
  if (!result.problems.empty()) return;
  // The Answer has the best one's.
  for (std::size_t strategy = 0; strategy < std::min(markov.strategies.size(), out.detail.columns);
       ++strategy) {
    if (strategy != solved.solution.best.front()) write_trace(out, solved, strategy);
  }
}

}  // namespace forkwise
