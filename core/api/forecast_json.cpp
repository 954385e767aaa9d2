#include "core/api/forecast_json.hpp"

#include "core/io/json_text.hpp"

namespace forkwise {
namespace {

void write_panel_keys(JsonText& out, const Panel& panel, const Records& records) {
  const PanelColumns& columns = panel.columns;
  out.key("layout").text(columns.is_wide() ? "wide" : "long");
  out.key("columns").open_object(JsonText::Layout::one_line);
  for (const auto& [part, column] :
       {std::pair("unit", columns.unit), {"time", columns.time}, {"state", columns.state}})
    column == none ? out.key(part).null() : out.key(part).text(records.columns[column].name);
  out.close();
  out.key("units").number(static_cast<double>(panel.units()));
  out.key("times").number(panel.last - panel.first + 1.0);
  out.key("first").text(panel.timescale.label(panel.first));
  out.key("last").text(panel.timescale.label(panel.last));
  const StepLength step = panel.timescale.step_length();
  out.key("step").open_object(JsonText::Layout::one_line);
  out.key("count").number(step.count);
  out.key("unit").text(grain_names.at(std::to_underlying(step.grain)));
  out.close();
}

void write_named_row(JsonText& out, std::span<const std::string> names, std::span<const double> values) {
  out.open_object(JsonText::Layout::one_line);
  for (std::size_t place = 0; place < names.size(); ++place) out.key(names[place]).number(values[place]);
  out.close();
}

void write_named_matrix(JsonText& out, std::span<const std::string> rows,
                        std::span<const std::string> columns, const Matrix<double>& matrix) {
  out.open_object(JsonText::Layout::line_each);
  for (std::size_t row = 0; row < rows.size(); ++row)
    write_named_row(out.key(rows[row]), columns, matrix[row]);
  out.close();
}

void write_count_rows(JsonText& out, const Matrix<double>& counts) {
  out.open_list(JsonText::Layout::line_each);
  for (std::size_t row = 0; row < counts.rows(); ++row) out.numbers(counts[row]);
  out.close();
}

void write_outlook(JsonText& out, const Outlook& outlook, const Panel& panel, bool is_trial) {
  out.key("origin").text(panel.timescale.label(outlook.origin));
  out.key("counts").numbers(outlook.counts());
  std::vector<std::string> times;
  for (const Index steps : outlook.ahead) times.push_back(panel.timescale.label(outlook.origin + steps));
  out.key("forecast_times").texts(times);
  const auto write_method = [&](const MethodForecast& method) {
    out.key("name").text(chain_method_names.at(&method - outlook.methods.data()));
    if (is_trial) {
      out.key("error").number(method.error);
      out.key("coverage").number(method.coverage);
    }
    out.key("half_life").number(method.fit.half_life == never_fades ? withheld : method.fit.half_life);
    write_named_matrix(out.key("matrix"), panel.states, panel.states, method.fit.matrix);
    write_named_matrix(out.key("moves"), panel.states, panel.states, method.fit.weights);
    write_count_rows(out.key("forecast"), method.projection.mean);
    write_count_rows(out.key("low"), method.projection.low);
    write_count_rows(out.key("high"), method.projection.high);
  };
  out.objects("methods", outlook.methods, write_method, JsonText::Layout::line_each);
}

}  // namespace

std::string to_json(const StateForecast& forecast, const Panel& panel, const Records& records) {
  JsonText out;
  out.open_object(JsonText::Layout::line_each);
  out.key("states").texts(panel.states);
  write_panel_keys(out, panel, records);
  out.key("gaps").number(static_cast<double>(forecast.gaps));
  out.key("level").number(interval_level);
  write_outlook(out, forecast.trial, panel, true);
  out.key("no_change").open_object(JsonText::Layout::line_each);
  out.key("error").number(forecast.trial.unchanged_error);
  write_count_rows(out.key("forecast"), forecast.trial.unchanged);
  out.close();
  write_count_rows(out.key("actual"), forecast.trial.actual);
  const auto name_of = [](ChainMethod method) { return chain_method_names.at(std::to_underlying(method)); };
  forecast.is_tried()
      ? out.key("best").text(forecast.beats_no_change() ? name_of(forecast.better()) : "no_change")
      : out.key("best").null();
  out.key("future").open_object(JsonText::Layout::line_each);
  out.key("method").text(name_of(forecast.method));
  write_outlook(out, forecast.future, panel, false);
  out.close();
  out.key("remarks").open_list(JsonText::Layout::line_each);
  for (const Message& remark : forecast.remarks) out.text(Words{}(remark));
  out.close();
  out.close();
  return std::move(out).finish() + "\n";
}

std::string to_json(const HiddenFit& fit, std::span<const std::string> states,
                    std::span<const std::string> symbols, const Panel& panel, const Records& records) {
  JsonText out;
  out.open_object(JsonText::Layout::line_each);
  out.key("states").texts(states);
  out.key("symbols").texts(symbols);
  write_panel_keys(out, panel, records);
  out.key("log_likelihood").number(fit.log_likelihood);
  out.key("bic").number(fit.bic);
  out.key("iterations").number(fit.iterations);
  out.key("converged").flag(fit.has_converged);
  out.key("restarts").numbers(fit.restarts);
  write_named_row(out.key("start"), states, fit.chain.start);
  write_named_matrix(out.key("transitions"), states, states, fit.chain.transitions);
  write_named_matrix(out.key("emissions"), states, symbols, fit.chain.emissions);
  out.close();
  return std::move(out).finish() + "\n";
}

}  // namespace forkwise
