#include "core/forecast/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

constexpr Index past_steps = 500;

bool is_known(const Sighting& sighting) { return sighting.state != none; }

/// The last step of the training part at which any unit is seen.
Index origin_of_trial(const Panel& panel, double train) {
  const double times = panel.last - panel.first + 1.0;
  const Index latest =
      panel.first + static_cast<Index>(std::clamp(std::floor((train * times) + 1e-9), 2.0, times)) - 1;
  Index origin = panel.first;
  for (const Sighting& each : panel.sightings) {
    if (is_known(each) && each.step() <= latest) origin = std::max(origin, each.step());
  }
  return origin;
}

/// Counts the units that are seen at the origin, before it and after.
Outlook follow_units(const Panel& panel, Index origin) {
  const std::size_t states = panel.states.size();
  const Index earliest = origin - std::min(origin - panel.first, past_steps);
  const Index reach = std::min<Index>(panel.last - origin, limits::forecast_steps);
  Outlook outlook{.origin = origin, .past = {origin - earliest + 1, states}};
  Matrix<double> unchanged(reach, states);
  Matrix<double> actual(reach, states);
  for (std::size_t unit = 0; unit < panel.units(); ++unit) {
    const std::span<const Sighting> own = panel.of_unit(unit);
    const auto at_origin = std::ranges::equal_range(own, origin, {}, &Sighting::step);
    const auto start = std::ranges::find_if(at_origin, is_known);
    if (start == at_origin.end()) continue;
    for (const Sighting& each : own) {
      const Index step = each.step();
      if (!is_known(each) || step < earliest || step > origin + reach) continue;
      ++(step <= origin ? outlook.past[step - earliest] : actual[step - origin - 1])[each.state];
      if (step > origin) ++unchanged[step - origin - 1][start->state];
    }
  }
  for (Index step = 0; step < reach; ++step) {
    if (std::ranges::max(actual[step]) > 0) outlook.ahead.push_back(step + 1);
  }
  outlook.unchanged = outlook.actual = {outlook.ahead.size(), states};
  for (std::size_t time = 0; const Index step : outlook.ahead) {
    std::ranges::copy(unchanged[step - 1], outlook.unchanged[time].begin());
    std::ranges::copy(actual[step - 1], outlook.actual[time++].begin());
  }
  return outlook;
}

void fit_methods(Outlook& outlook, const PanelMoves& all, Progress progress) {
  const std::span<const StepMoves> moves = all.up_to(outlook.origin);
  const std::size_t states = outlook.past.columns();
  const std::array half_lives{never_fades, best_half_life(moves, states, progress.part(0, 0.5))};
  for (std::size_t place = 0; MethodForecast& method : outlook.methods) {
    method.fit = fit_chain(moves, states, half_lives.at(place));
    const double from = 0.5 + (0.25 * static_cast<double>(place++));
    method.projection =
        project(method.fit, outlook.ahead, outlook.unchanged, progress.part(from, from + 0.25));
  }
}

void judge_trial(Outlook& trial) {
  const std::span<const double> actual = trial.actual.all();
  if (actual.empty()) return;
  const auto mean_of = [&](const auto& figure) {
    double sum = 0;
    for (std::size_t cell = 0; cell < actual.size(); ++cell) sum += figure(cell);
    return sum / static_cast<double>(actual.size());
  };
  const auto error_of = [&](const Matrix<double>& counts) {
    return mean_of([&](std::size_t cell) { return std::abs(counts.all()[cell] - actual[cell]); });
  };
  trial.unchanged_error = error_of(trial.unchanged);
  for (MethodForecast& method : trial.methods) {
    const Projection& projection = method.projection;
    method.error = error_of(projection.mean);
    method.coverage = mean_of([&](std::size_t cell) {
      return projection.low.all()[cell] <= actual[cell] && actual[cell] <= projection.high.all()[cell] ? 1
                                                                                                       : 0;
    });
  }
}

void remark_on_states(StateForecast& forecast, const Panel& panel) {
  std::vector<Index> first_seen(panel.states.size(), none);
  for (const Sighting& each : panel.sightings) {
    if (is_known(each)) first_seen[each.state] = std::min(first_seen[each.state], each.step());
  }
  const auto remark = [&](Msg id, const auto& applies) {
    std::vector<std::string> names;
    for (std::size_t state = 0; state < panel.states.size(); ++state) {
      if (first_seen[state] != none && applies(state)) names.push_back(panel.states[state]);
    }
    if (!names.empty()) forecast.remarks.push_back({id, {{"states", Words{}.list(names)}}});
  };
  const auto is_unleft = [](const Outlook& outlook, std::size_t state) {
    return std::ranges::max(outlook[ChainMethod::fixed].fit.weights[state]) == 0;
  };
  const auto is_late = [&](std::size_t state) { return first_seen[state] > forecast.trial.origin; };
  remark(Msg::forecast_late_states, is_late);
  remark(Msg::forecast_unleft_states, [&](std::size_t state) { return is_unleft(forecast.future, state); });
  remark(Msg::forecast_unleft_in_trial, [&](std::size_t state) {
    return !is_late(state) && is_unleft(forecast.trial, state) && !is_unleft(forecast.future, state);
  });
}

void remark_on_units(StateForecast& forecast, const Panel& panel) {
  const auto remark_on_absent = [&](Msg id, const Outlook& outlook) {
    std::size_t absent = panel.units();
    for (const double count : outlook.counts()) absent -= static_cast<std::size_t>(count);
    if (absent > 0)
      forecast.remarks.push_back(
          {id, {{"count", format_count(absent)}, {"time", panel.timescale.label(outlook.origin)}}});
  };
  if (forecast.gaps > 0)
    forecast.remarks.push_back({Msg::forecast_gaps, {{"count", format_count(forecast.gaps)}}});
  if (forecast.is_tried()) remark_on_absent(Msg::forecast_absent_from_trial, forecast.trial);
  remark_on_absent(Msg::forecast_absent_at_end, forecast.future);
  if (panel.last - forecast.trial.origin > limits::forecast_steps)
    forecast.remarks.push_back({Msg::forecast_trial_cut, {{"limit", format_count(limits::forecast_steps)}}});
}

}  // namespace

ChainMethod StateForecast::better() const {
  return trial[ChainMethod::adaptive].error < trial[ChainMethod::fixed].error - 1e-9 ? ChainMethod::adaptive
                                                                                     : ChainMethod::fixed;
}

bool StateForecast::beats_no_change() const { return trial[better()].error < trial.unchanged_error - 1e-9; }

std::expected<StateForecast, Message> forecast_states(const Panel& panel, const ForecastOptions& options,
                                                      Progress progress) {
  const PanelMoves moves = count_moves(panel);
  if (moves.total == 0) {
    return std::unexpected(
        Message{moves.gaps > 0 ? Msg::forecast_only_gaps : Msg::forecast_no_moves,
                {{"first", panel.timescale.label(0)}, {"second", panel.timescale.label(1)}}});
  }
  const Index origin = origin_of_trial(panel, options.train);
  if (moves.up_to(origin).empty())
    return std::unexpected(
        Message{Msg::forecast_no_early_moves, {{"time", panel.timescale.label(moves.moves.front().step)}}});
  StateForecast forecast{moves.total, moves.gaps, follow_units(panel, origin),
                         follow_units(panel, panel.last)};
  fit_methods(forecast.trial, moves, progress.part(0.3, 0.65));
  judge_trial(forecast.trial);
  Outlook& future = forecast.future;
  future.unchanged = {options.ahead, panel.states.size()};
  for (Index step = 0; step < options.ahead; ++step) {
    future.ahead.push_back(step + 1);
    std::ranges::copy(future.counts(), future.unchanged[step].begin());
  }
  fit_methods(future, moves, progress.part(0.65, 1));
  forecast.method = options.method.value_or(forecast.better());
  remark_on_units(forecast, panel);
  remark_on_states(forecast, panel);
  return forecast;
}

}  // namespace forkwise
