// Which inputs matter, and where each changes a choice.
#include <algorithm>
#include <ranges>

#include "core/limits.hpp"
#include "core/report/places.hpp"
#include "core/report/what_if.hpp"
#include "core/scene/what_if_charts.hpp"

namespace forkwise {
namespace {

std::string range_text(const Words& words, const VariedInput& input) {
  return words(Msg::from_to, {{"from", words.number(input.low)}, {"to", words.number(input.high)}});
}

/// By falling swing, without those that change nothing.
std::vector<const Swept*> by_swing(std::span<const Swept> swept) {
  std::vector<std::pair<double, const Swept*>> order;
  for (const Swept& each : swept) {
    if (each.swing() > 0 || !each.thresholds.empty()) order.emplace_back(-each.swing(), &each);
  }
  std::ranges::sort(order);
  std::vector<const Swept*> sorted;
  for (const auto& [swing, each] : order) sorted.push_back(each);
  return sorted;
}

double value_near(const Swept& swept, double at) {
  const double position = (at - swept.input.low) / (swept.input.high - swept.input.low) * Swept::intervals;
  const std::size_t before = std::min(static_cast<std::size_t>(position), Swept::intervals - 1);
  return std::lerp(swept.values[before], swept.values[before + 1], position - static_cast<double>(before));
}

TornadoBar bar_of(const Words& words, const Workbook& workbook, const Choices& choices, const Swept& swept,
                  double now) {
  constexpr std::size_t most_sentences = 4;
  const VariedInput& input = swept.input;
  TornadoBar bar{input_name(workbook, input, words), range_text(words, input), {now, now}, {now, now}};
  for (std::size_t i = 0; i <= Swept::intervals; ++i) {
    auto& [least, most] = swept.point(i) < input.value ? bar.when_lower : bar.when_higher;
    least = std::fmin(least, swept.values[i]);
    most = std::fmax(most, swept.values[i]);
  }
  const auto [first, last] = swept.valid_points();
  bar.reading = {bar.name};
  for (const std::size_t end : {first, last}) {
    bar.reading.push_back(
        words(Msg::value_at, {{"at", words.number(swept.point(end))},
                              {"value", choices.yardstick.text(words, swept.values[end])}}));
  }
  for (const Threshold& threshold : swept.thresholds) {
    if (const double value = value_near(swept, threshold.at); !std::isnan(value))
      bar.changes.push_back(value);
    if (bar.changes.size() <= most_sentences)
      bar.reading.push_back(in_words(words, choices, threshold, input.value));
  }
  return bar;
}

std::string decision_text(const Words& words, const Choices& choices, Index decision) {
  return choices.decisions[decision].kind == Decision::Kind::uninformed_action
             ? words(Msg::action_uninformed)
             : choices.decision_name(decision, words);
}

void write_thresholds(ReportWriter& out, const Workbook& workbook, const Choices& choices,
                      std::span<const Swept* const> swept) {
  const Words& words = out.words;
  std::vector<std::pair<const Swept*, const Threshold*>> rows;
  for (const Swept* each : swept) {
    for (const Threshold& threshold : each->thresholds) rows.emplace_back(each, &threshold);
  }
  if (rows.empty()) return;
  out.heading(choices.belief.empty() ? Msg::thresholds : Msg::likeliest_changes);
  out.listing(
      {words(Msg::input), words(Msg::at_value), words(choices.belief.empty() ? Msg::decision : Msg::node),
       words(Msg::below), words(Msg::above)},
      rows.size(), [&](std::size_t i) {
        const Threshold& threshold = *rows[i].second;
        return std::vector<Entry>{{input_name(workbook, rows[i].first->input, words)},
                                  out.number(threshold.at),
                                  {decision_text(words, choices, threshold.decision)},
                                  {choices.choice_name(threshold.decision, threshold.below, words)},
                                  {choices.choice_name(threshold.decision, threshold.above, words)}};
      });
}

void note_invalid(ReportWriter& out, const Workbook& workbook, std::span<const Swept> swept) {
  std::vector<std::string> names;
  for (const Swept& each : swept) {
    if (std::ranges::any_of(each.values, [](double value) { return std::isnan(value); }))
      names.push_back(input_name(workbook, each.input, out.words));
  }
  if (!names.empty()) out.aside(Msg::partly_invalid, {{"names", out.words.list(names)}});
}

/// Narrows an axis to the best two options at each point, if others would squash them. Says whether it did.
bool close_in(Axis& axis, std::span<const std::vector<double>> curves, double sign) {
  if (curves.size() < 3) return false;
  double top = withheld;
  double bottom = withheld;
  for (std::size_t i = 0; i <= Swept::intervals; ++i) {
    double best = withheld;
    double next = withheld;
    for (const std::vector<double>& curve : curves) {
      if (!std::isnan(best)) next = std::fmax(next, std::min(best, sign * curve[i]));
      best = std::fmax(best, sign * curve[i]);
    }
    top = std::fmax(top, best);
    bottom = std::fmin(bottom, next);
  }
  if (const bool is_dwarfed = top > bottom && axis.high - axis.low > 3 * (top - bottom); !is_dwarfed)
    return false;
  bottom -= (top - bottom) / 2;
  axis.low = std::min(sign * top, sign * bottom);
  axis.high = std::max(sign * top, sign * bottom);
  axis = axis.rounded();
  return true;
}

}  // namespace

std::string input_name(const Workbook& workbook, const VariedInput& input, const Words& words) {
  return input.at.is_variable() ? workbook.variable(input.at.owner)->name
                                : describe(workbook, input.at, words);
}

Verdict what_matters(const Words& words, const Workbook& workbook, const Choices& choices,
                     std::span<const Swept> swept) {
  const std::vector<const Swept*> order = by_swing(swept);
  if (order.empty()) return {words(Msg::nothing_matters), words(Msg::nothing_matters_text), false};
  std::vector<std::string> deciding;
  for (const Swept* each : order) {
    if (!each->thresholds.empty()) deciding.push_back(input_name(workbook, each->input, words));
  }
  const bool ranks = !choices.outputs_are_options;
  const Argument widest{"name", input_name(workbook, order.front()->input, words)};
  const Argument swing{"swing", choices.yardstick.text(words, order.front()->swing())};
  if (choices.decisions.empty() || !choices.belief.empty())
    return {words(Msg::matters_most, {widest}), words(Msg::moves_most, {widest, swing}), false};
  if (deciding.empty())
    return {words(ranks ? Msg::top_risk_holds : Msg::choice_holds), words(Msg::none_decides, {widest, swing}),
            !ranks};
  return {words(ranks ? Msg::top_risk_can_change : Msg::choice_can_change),
          words(Msg::these_decide, {{"names", words.list(deciding)}, widest, swing}), false};
}

void write_tornado(ReportWriter& out, const Workbook& workbook, const Subject& subject,
                   std::span<const Swept> swept) {
  const Words& words = out.words;
  const Choices& choices = *subject.choices;
  out.report.add(what_matters(words, workbook, choices, swept));
  if (!choices.belief.empty()) out.aside(Msg::value_is_belief, {{"belief", choices.belief}});
  const std::vector<const Swept*> order = by_swing(swept);
  if (order.empty()) return note_invalid(out, workbook, swept);

  const double now = standing_of(subject).value;
  std::vector<TornadoBar> bars;
  Listing data{.header = {words(Msg::input), words(Msg::low), words(Msg::high), words(Msg::value_at_low),
                          words(Msg::value_at_high)}};
  for (const Swept* each : order | std::views::take(std::min<std::size_t>(out.detail.columns, 30))) {
    bars.push_back(bar_of(words, workbook, choices, *each, now));
    data.rows.push_back({{bars.back().name},
                         out.number(each->input.low),
                         out.number(each->input.high),
                         out.figure(choices.yardstick, each->values.front()),
                         out.figure(choices.yardstick, each->values.back())});
  }
  const std::size_t shown = bars.size();
  out.figure(words(Msg::tornado), std::move(data),
             [bars = std::move(bars), axis = axis_of(words, choices.yardstick), now, words](
                 float width, const Measure& measure) {
               return tornado_chart(bars, axis, now, words, width, measure);
             });
  out.aside(choices.decisions.empty() || !choices.outputs_are_options ? Msg::how_tornado_plain
                                                                      : Msg::how_tornado);
  if (order.size() > shown) out.aside(Msg::smaller_swings, {{"count", words.count(order.size() - shown)}});
  const bool has_numbers =
      std::ranges::any_of(swept, [](const Swept& each) { return !each.input.at.is_variable(); });
  if (has_numbers && subject.plan().sheet.numbers.size() > limits::varied_numbers)
    out.aside(Msg::numbers_left_out, {{"limit", words.count(limits::varied_numbers)}});
  note_invalid(out, workbook, swept);
  write_thresholds(out, workbook, choices, order);
}

void write_one_way(ReportWriter& out, const Workbook& workbook, const Subject& subject, const Swept& swept) {
  constexpr std::size_t listed_every = Swept::intervals / 8;
  const Words& words = out.words;
  const Choices& choices = *subject.choices;
  const VariedInput& input = swept.input;
  const std::string name = input_name(workbook, input, words);
  std::vector<double> points;
  for (std::size_t i = 0; i <= Swept::intervals; ++i) points.push_back(swept.point(i));

  XyChart chart{{name, input.low, input.high},
                axis_of(words, swept.curves.empty() ? choices.yardstick : choices.option_yardstick)};
  std::vector<Series> curves;
  std::vector<bool> is_ever_best(swept.curves.size());
  for (Index option = 0; option < swept.curves.size(); ++option)
    curves.push_back({choices.option_name(option, words), points, swept.curves[option]});
  for (std::size_t i = 0; i < points.size() && !curves.empty(); ++i) {
    is_ever_best[std::ranges::max_element(
                     curves, {}, [&](const Series& each) { return choices.preference.sign() * each.ys[i]; }) -
                 curves.begin()] = true;
  }
  if (curves.empty()) chart.series.push_back({chart.up.title, points, swept.values});
  if (!curves.empty()) chart.series = option_series(std::move(curves), is_ever_best);
  for (const Threshold& threshold : swept.thresholds)
    chart.marks.push_back({threshold.at, words.number(threshold.at), Ink::chance});
  chart.marks.insert(chart.marks.begin(), {input.value, words(Msg::now)});
  chart.fit(&XyChart::up);
  const bool is_cut = close_in(chart.up, swept.curves, choices.preference.sign());
  out.chart(words(Msg::value_by, {{"name", name}}), std::move(chart), listed_every);
  if (is_cut) out.aside(Msg::lines_cut);
  note_invalid(out, workbook, {&swept, 1});
  if (swept.thresholds.empty() && !choices.decisions.empty())
    out.say(choices.belief.empty() ? Msg::no_threshold : Msg::likeliest_holds,
            {{"name", name}, {"range", range_text(words, input)}});
  write_thresholds(out, workbook, choices, std::array{&swept});
}

void write_two_way(ReportWriter& out, const Workbook& workbook, const Subject& subject,
                   const OptionMap& map) {
  const Words& words = out.words;
  std::vector<double> squares(subject.choices->options);
  for (const Index best : map.best) {
    if (best != none) ++squares[best];
  }
  std::map<Index, std::string> names;
  Listing data{.header = {words(Msg::option), words(Msg::share_of_map)}};
  for (Index option = 0; option < squares.size(); ++option) {
    if (squares[option] == 0) continue;
    names[option] = subject.choices->option_name(option, words);
    data.rows.push_back(
        {{names[option]}, out.percent(squares[option] / static_cast<double>(map.best.size()))});
  }
  const auto axis = [&](const VariedInput& input) {
    return Axis{input_name(workbook, input, words), input.low, input.high};
  };
  const std::array axes{axis(map.across), axis(map.up), axis_of(words, subject.choices->yardstick)};
  const Msg leader = subject.choices->belief.empty() ? Msg::top_risk_by : Msg::likeliest_by;
  out.figure(words(subject.choices->outputs_are_options ? Msg::best_option_by : leader,
                   {{"across", axes[0].title}, {"up", axes[1].title}}),
             std::move(data),
             [shared = std::make_shared<const OptionMap>(map), names, axes, words](float width,
                                                                                   const Measure& measure) {
               return option_map(shared, names, axes, words, width, measure);
             });
}

}  // namespace forkwise
