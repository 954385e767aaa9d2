// Reading records over time as a request says, and forecasting from them.
#include "core/api/records_panel.hpp"

#include "core/api/forecast_json.hpp"
#include "core/forecast/fitted_markov.hpp"
#include "core/io/open.hpp"
#include "core/limits.hpp"
#include "core/report/forecast.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

Reply<std::optional<StepLength>> step_named(const std::string& text) {
  if (text.empty()) return std::nullopt;
  if (const double size = read_number(text, DecimalMark::point).value_or(0); size > 0)
    return StepLength{size};
  const auto grains = std::span(grain_names).subspan(std::to_underlying(Grain::second));
  return option_among(text, grains, 0).transform([](std::size_t place) {
    return std::optional(StepLength{1, static_cast<Grain>(place + std::to_underlying(Grain::second))});
  });
}

Reply<PanelColumns> panel_columns_in(const Records& records, const RecordsRequest& request,
                                     PanelHints hints) {
  const auto layout = option_among(request.layout, layout_names, 0);
  if (!layout) return std::unexpected(layout.error());
  if (*layout != 0) hints.is_wide = layout_names.at(*layout) == "wide";
  std::vector<Index> taken;
  for (const auto& [name, hint] : {std::pair(&request.unit, &hints.unit),
                                   {&request.time, &hints.time},
                                   {&request.state, &hints.state}}) {
    if (name->empty()) continue;
    const auto place =
        *name == no_column && records.find(*name) == none ? none : column_named(records, *name);
    if (!place) return std::unexpected(place.error());
    if (*place != none && std::ranges::contains(taken, *place))
      return std::unexpected(Words{}(Msg::panel_columns_differ));
    *hint = taken.emplace_back(*place);
  }
  if (hints.is_wide.value_or(false) && (hints.time || hints.state))
    return std::unexpected(Words{}(Msg::panel_wide_has_no_state));
  return guess_panel_columns(records, hints);
}

/// Past this, a double takes two long identifiers for one.
bool loses_digits(const Column& column) {
  return std::ranges::any_of(column.numbers, [](double value) { return std::abs(value) > 9e15; });
}

}  // namespace

Reply<DeskPanel> panel_from(RecordsDesk& desk, const RecordsRequest& request, PanelHints hints,
                            Progress progress) {
  const auto dates = option_among(request.dates, date_order_names, 0);
  const auto step = step_named(request.step);
  if (!dates || !step) return std::unexpected(dates ? step.error() : dates.error());
  auto records = desk.records(request, progress.part(0, 0.7));
  if (!records) return std::unexpected(records.error());
  const auto columns = panel_columns_in(**records, request, hints);
  if (!columns) return std::unexpected(columns.error());
  PanelReading reading{*columns, static_cast<DateOrder>(*dates), *step};
  // A stray word among numbers is a state, or a time that must not be passed over.
  std::vector<std::pair<std::string, ColumnType>> needed;
  for (Index place = 0; place < (*records)->columns.size(); ++place) {
    const Column& column = (*records)->columns[place];
    if (columns->uses(place) && (column.unread > 0 || (place == columns->unit && loses_digits(column))))
      needed.emplace_back(column.name, ColumnType::category);
  }
  for (const auto& [name, type] : request.types)
    reading.keeps_na =
        reading.keeps_na || (folded(type) == "category" && (*records)->find(name) == columns->state);
  if (!needed.empty()) records = desk.records(request, progress.part(0.7, 0.7), needed);
  if (!records) return std::unexpected(records.error());
  auto panel = read_panel(**records, reading, progress.part(0.7, 1));
  if (!progress.reach(1)) return std::unexpected(std::string());
  if (!panel) return std::unexpected(Words{}(panel.error()));
  if (columns->time == none && !columns->is_wide() && request.time.empty() && (*records)->columns.size() > 1)
    panel->notes.push_back({Msg::panel_no_time});
  desk.set_notes(panel_notes(**records, panel->notes));
  return DeskPanel{*records, std::move(*panel)};
}

Reply<RecordsReply> with_fitted_model(RecordsReply reply, Workbook workbook, Markov markov,
                                      const Records& records, const RecordsRequest& request) {
  const std::string title = stem_of(request.name);
  if (const auto format = std::ranges::find(report_format_names, request.format);
      format != report_format_names.end())
    reply.file = rendered(reply.report, static_cast<Format>(format - report_format_names.begin()), title);
  const ModelBody body = Shared<Markov>(std::move(markov));
  const Edit edit =
      workbook.models.empty() ? Edit(AddModel{title, body}) : ReplaceModel{workbook.models.front().id, body};
  if (workbook.title.empty()) workbook.title = title;
  workbook = apply(std::move(workbook), edit);
  return with_rows(std::move(workbook), records, request).transform([&](std::string text) {
    reply.workbook = std::move(text);
    return std::move(reply);
  });
}

Reply<RecordsReply> forecast_from(RecordsDesk& desk, const RecordsRequest& request, Progress progress) {
  const Words words;
  const auto method = option_among(request.method, chain_method_names, chain_method_names.size() - 1);
  if (!method) return std::unexpected(method.error());
  ForecastOptions options{request.train,
                          static_cast<Index>(std::clamp<double>(request.ahead, 1, limits::forecast_steps))};
  if (*method + 1 < chain_method_names.size()) options.method = static_cast<ChainMethod>(*method);
  const auto read = panel_from(desk, request, {}, progress.part(0, 0.8));
  if (!read) return std::unexpected(read.error());
  const auto& [records, panel] = *read;
  const auto forecast = forecast_states(panel, options, progress.part(0.8, 1));
  if (!progress.reach(1)) return std::unexpected(std::string());
  if (!forecast) return std::unexpected(words(forecast.error()));
  ReportWriter out(words, on_paper);
  write_forecast(out, *forecast, panel, *records);
  for (const Message& note : panel.notes) out.report.add(Paragraph{words(note)});
  return with_fitted_model({.json = to_json(*forecast, panel, *records), .report = std::move(out.report)},
                           {.description = forecast_summary(words, *forecast, panel)},
                           fitted_markov(*forecast, panel.states), *records, request);
}

}  // namespace forkwise
