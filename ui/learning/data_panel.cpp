// The options of records over time.
#include <ranges>

#include "ui/learning/data_screen.hpp"

namespace forkwise::ui {
namespace {

struct TextChoice {
  std::string value;
  std::string label;
};

void text_row(Ui& ui, Box& rest, Msg name, const std::vector<TextChoice>& choices, std::string& chosen) {
  std::vector<std::string> labels;
  for (const TextChoice& choice : choices) labels.push_back(choice.label);
  choice_row(ui, rest, name, labels,
             (std::ranges::find(choices, chosen, &TextChoice::value) - choices.begin()) % choices.size(),
             [&chosen, choices](std::size_t i) { chosen = choices[i].value; });
}

void draw_panel_columns(Ui& ui, Box& rest, const Preview& preview, RecordsRequest& request,
                        bool are_symbols) {
  constexpr std::size_t most_listed = 200;
  const Words& words = ui.words;
  const auto columns = [&](std::optional<Msg> without) {
    std::vector<TextChoice> choices;
    if (without) choices.push_back({std::string(no_column), words(*without)});
    for (const ColumnProfile& column : preview.columns | std::views::take(most_listed))
      choices.push_back({column.name, column.name});
    return choices;
  };
  if (preview.columns.size() > 1)
    text_row(ui, rest, Msg::panel_layout,
             {{"long", words(Msg::panel_long)}, {"wide", words(Msg::panel_wide)}}, request.layout);
  const bool is_wide = request.layout == "wide";
  text_row(ui, rest, Msg::panel_unit, columns(is_wide ? Msg::panel_each_row : Msg::panel_one_unit),
           request.unit);
  if (is_wide) return;
  text_row(ui, rest, Msg::panel_time, columns(Msg::panel_row_order), request.time);
  text_row(ui, rest, are_symbols ? Msg::panel_symbol : Msg::panel_state, columns({}), request.state);
}

void draw_calendar_options(Ui& ui, Box& rest, const Preview& preview, RecordsRequest& request) {
  const Words& words = ui.words;
  const auto time = std::ranges::find(preview.columns, request.time, &ColumnProfile::name);
  const bool may_be_dates =
      request.layout == "wide" || (time != preview.columns.end() && time->type != ColumnType::number);
  if (!may_be_dates) return request.step.clear();
  text_row(ui, rest, Msg::panel_step,
           {{"", words(Msg::as_it_seems)},
            {"hour", words(Msg::step_hour)},
            {"day", words(Msg::step_day)},
            {"weekday", words(Msg::step_weekday)},
            {"week", words(Msg::step_week)},
            {"month", words(Msg::step_month)},
            {"quarter", words(Msg::step_quarter)},
            {"year", words(Msg::step_year)}},
           request.step);
  text_row(ui, rest, Msg::panel_dates,
           {{"", words(Msg::as_it_seems)},
            {"day-first", words(Msg::dates_day_first)},
            {"month-first", words(Msg::dates_month_first)}},
           request.dates);
}

void draw_hiding(Ui& ui, Box& rest, DataChoices& choices, const std::optional<std::string>& model) {
  std::vector<TextChoice> kinds{{"", ui.words(Msg::panel_not_hidden)}};
  for (const std::size_t count : {2, 3, 4, 5, 6, 8})
    kinds.push_back(
        {std::to_string(count), ui.words(Msg::panel_hidden_count, {{"count", ui.words.count(count)}})});
  if (model) kinds.push_back({"given", ui.words(Msg::panel_hidden_from, {{"name", ui.words.name(*model)}})});
  if (!model && choices.hiding == "given") choices.hiding.clear();
  text_row(ui, rest, Msg::panel_hidden, kinds, choices.hiding);
}

void draw_forecast_options(Ui& ui, Box& rest, DataChoices& choices) {
  const Words& words = ui.words;
  const auto row = [&](Msg name, std::vector<double> values, double& chosen, const auto& label) {
    std::vector<std::string> labels;
    for (const double value : values) labels.push_back(label(value));
    choice_row(ui, rest, name, labels, std::ranges::find(values, chosen) - values.begin(),
               [&chosen, values](std::size_t i) { chosen = values[i]; });
  };
  row(Msg::forecast_held_out, {0.9, 0.8, 0.7, 0.5}, choices.request.train,
      [&](double train) { return words(Msg::forecast_last_share, {{"percent", words.percent(1 - train)}}); });
  row(Msg::forecast_ahead, {1, 3, 6, 10, 12, 24, 52, 100}, choices.request.ahead, [&](double steps) {
    return words(steps == 1 ? Msg::forecast_next_step : Msg::forecast_next_steps,
                 {{"count", words.number(steps)}});
  });
  text_row(ui, rest, Msg::method,
           {{"", words(Msg::forecast_better_method)},
            {"fixed", words(Msg::forecast_fixed)},
            {"adaptive", words(Msg::forecast_adaptive)}},
           choices.chain_method);
}

}  // namespace

void fit_panel_choices(DataChoices& choices, const Preview& preview) {
  RecordsRequest& request = choices.request;
  const auto is_there = [&](const std::string& name) {
    return name == no_column || std::ranges::contains(preview.columns, name, &ColumnProfile::name);
  };
  if (preview.columns.empty() ||
      (is_there(request.unit) && is_there(request.time) && is_there(request.state)))
    return;
  const PanelColumns& guess = preview.panel;
  const auto name_at = [&](Index place) {
    return place == none ? std::string(no_column) : preview.columns[place].name;
  };
  request.layout = guess.is_wide() ? "wide" : "long";
  request.unit = name_at(guess.unit);
  request.time = name_at(guess.time);
  request.state = guess.state == none ? preview.columns.back().name : name_at(guess.state);
  if (guess.is_evident) {
    choices.goal = DataChoices::Goal::forecast;
  } else if (choices.goal == DataChoices::Goal::forecast && guess.time == none &&
             preview.columns.size() > 2 && !guess.is_wide()) {
    choices.goal = DataChoices::Goal::classifier;
  }
}

bool is_in_panel(const Preview& preview, const RecordsRequest& request, Index column) {
  const std::string& name = preview.columns[column].name;
  if (column == preview.panel.year) return request.time == preview.columns[preview.panel.time].name;
  if (request.layout != "wide") return name == request.unit || name == request.time || name == request.state;
  return name == request.unit || !preview.panel.is_wide() ||
         std::ranges::binary_search(preview.panel.times, column);
}

void draw_panel_options(Ui& ui, Box& rest, const Preview& preview, DataChoices& choices,
                        const std::optional<std::string>& hidden_model, bool only_reads) {
  // Side by side where there is room, so that the columns stay in sight.
  constexpr float least_width = 370;
  const bool is_split = rest.width >= 2 * least_width;
  Box left = rest;
  Box right = is_split ? cut_right(left, rest.width / 2) : Box();
  Box& second = is_split ? right : left;
  draw_panel_columns(ui, left, preview, choices.request, only_reads || !choices.hiding.empty());
  draw_calendar_options(ui, only_reads ? second : left, preview, choices.request);
  if (!only_reads) draw_hiding(ui, second, choices, hidden_model);
  if (!only_reads && choices.hiding.empty()) draw_forecast_options(ui, second, choices);
  cut_top(rest, std::max(left.y, second.y) - rest.y);
}

}  // namespace forkwise::ui
