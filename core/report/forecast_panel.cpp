// How records over time were read, and the hidden Markov model that was fitted to them.
#include <cmath>

#include "core/report/forecast.hpp"

namespace forkwise {

void write_panel_reading(ReportWriter& out, const Panel& panel, const Records& records) {
  static constexpr std::array grains{Msg::steps_of_number, Msg::steps_of_seconds, Msg::steps_of_minutes,
                                     Msg::steps_of_hours,  Msg::steps_of_days,    Msg::steps_of_weekdays,
                                     Msg::steps_of_weeks,  Msg::steps_of_months,  Msg::steps_of_quarters,
                                     Msg::steps_of_years};
  const Words& words = out.words;
  const PanelColumns& columns = panel.columns;
  const auto name_of = [&](Index column, Msg without) {
    return column == none ? words(without) : records.columns[column].name;
  };
  const StepLength step = panel.timescale.step_length();
  Listing listing{{"", words(Msg::column), words(Msg::column_holds)}};
  listing.rows = {
      {{words(Msg::panel_unit)},
       {name_of(columns.unit, columns.is_wide() ? Msg::panel_each_row : Msg::panel_one_unit)},
       {words(Msg::panel_units_held, {{"count", words.count(panel.units())}})}},
      {{words(Msg::panel_time)},
       {name_of(columns.time, columns.is_wide() ? Msg::panel_each_column : Msg::panel_row_order)},
       {words(grains.at(std::to_underlying(step.grain)), {{"first", panel.timescale.label(panel.first)},
                                                          {"last", panel.timescale.label(panel.last)},
                                                          {"count", words.number(step.count, 12)}})}},
      {{words(Msg::panel_state)},
       {name_of(columns.state, Msg::panel_each_cell)},
       {words.list(panel.states)}}};
  out.heading(Msg::panel_reading);
  out.report.add(std::move(listing));
  std::vector<std::string> unused;
  for (Index column = 0; column < records.columns.size(); ++column) {
    if (!columns.uses(column)) unused.push_back(records.columns[column].name);
  }
  if (!unused.empty()) out.aside(Msg::panel_unused, {{"names", words.list(unused)}});
}

void write_chances(ReportWriter& out, Msg corner, std::span<const std::string> rows,
                   std::span<const std::string> columns, const Matrix<double>& chances) {
  std::vector<std::string> header{out.words(corner)};
  header.append_range(columns);
  out.listing(std::move(header), rows.size(), [&](std::size_t row) {
    std::vector entries{out.name(rows[row])};
    for (const double chance : chances[row]) entries.push_back({format_fixed(chance, 3), chance});
    return entries;
  });
}

void write_hidden_fit(ReportWriter& out, const HiddenFit& fit, const Markov& markov, const Panel& panel,
                      const Records& records) {
  const Words& words = out.words;
  std::vector<std::string> states;
  for (std::size_t state = 0; state < markov.states.size(); ++state)
    states.push_back(state_name(words, markov, state));
  const auto tenths = [&](double score) { return words.number(std::round(score * 10) / 10, 15); };
  out.report.add(Verdict{
      words(Msg::hidden_fit_title,
            {{"states", words.count(states.size())}, {"symbols", words.count(markov.symbols.size())}}),
      words(Msg::hidden_fit_text, {{"likelihood", tenths(fit.log_likelihood)}, {"bic", tenths(fit.bic)}}),
      false});
  out.heading(Msg::hidden_fit_emissions);
  write_chances(out, Msg::panel_state, states, markov.symbols, fit.chain.emissions);
  out.heading(Msg::hidden_fit_transitions);
  write_chances(out, Msg::forecast_from_to, states, states, fit.chain.transitions);
  out.aside(fit.has_converged ? Msg::hidden_fit_settled : Msg::hidden_fit_unsettled,
            {{"count", words.count(fit.iterations)}});
  if (fit.restarts.size() > 1)
    out.aside(Msg::hidden_fit_restarts, {{"count", words.count(fit.restarts.size())}});
  write_panel_reading(out, panel, records);
}

}  // namespace forkwise
