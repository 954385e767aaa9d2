#include "core/report/forecast.hpp"

#include <algorithm>
#include <numeric>

namespace forkwise {
namespace {

constexpr std::array chain_methods{ChainMethod::fixed, ChainMethod::adaptive};

Msg for_method(ChainMethod method, Msg fixed, Msg adaptive) {
  return method == ChainMethod::fixed ? fixed : adaptive;
}

double units_in(std::span<const double> counts) { return std::accumulate(counts.begin(), counts.end(), 0.0); }

/// Time runs across an Outlook. It shows counts, unless the number of units that are seen changes.
class OutlookChart {
 public:
  OutlookChart(const Words& words, const Outlook& outlook, const Timescale& timescale) : outlook_(outlook) {
    // Enough of the past to judge the forecast by, and not so much as to crowd it out.
    past_ = std::min<std::size_t>(outlook.past.rows(),
                                  std::max<std::size_t>(40, std::size_t{4} * outlook.ahead.back()));
    const double units = units_in(outlook.counts());
    for (std::size_t time = 0; time < past_; ++time)
      add_time(static_cast<double>(time), units_in(past_row(time)), units);
    for (std::size_t time = 0; time < outlook.ahead.size(); ++time)
      add_time(static_cast<double>(past_ - 1 + outlook.ahead[time]), units_in(outlook.unchanged[time]),
               units);
    const auto first = static_cast<double>(outlook.origin + 1 - past_);
    frame_.across = {.high = xs_.back(), .is_whole = true};
    for (Index step = 0; step <= xs_.back(); ++step)
      frame_.across.names.push_back(timescale.label(first + step));
    frame_.across.title = words(Msg::panel_time);
    frame_.up.title = words(frame_.up.is_percent ? Msg::forecast_share_axis : Msg::forecast_count_axis);
    frame_.marks = {{static_cast<double>(past_ - 1),
                     words(Msg::forecast_origin, {{"time", timescale.label(outlook.origin)}}), Ink::muted}};
  }

  /// From the origin on.
  [[nodiscard]] Series ahead(const Matrix<double>& counts, std::size_t state, Series series) const {
    add_point(series, past_ - 1, outlook_.counts()[state]);
    for (std::size_t time = 0; time < counts.rows(); ++time)
      add_point(series, past_ + time, counts[time][state]);
    return series;
  }

  [[nodiscard]] Series band(const Projection& projection, std::size_t state, Series series) const {
    series = ahead(projection.high, state, std::move(series));
    series.lows = ahead(projection.low, state, {}).ys;
    series.look = Series::Look::band;
    return series;
  }

  /// The past, and then these counts.
  [[nodiscard]] Series whole(const Matrix<double>& counts, std::size_t state, Series series) const {
    for (std::size_t time = 0; time + 1 < past_; ++time) add_point(series, time, past_row(time)[state]);
    return ahead(counts, state, std::move(series));
  }

  [[nodiscard]] XyChart of(std::vector<Series> series, float height) const {
    XyChart made = frame_;
    made.series = std::move(series);
    made.height = height;
    made.fit(&XyChart::up, 0);
    return made;
  }

 private:
  [[nodiscard]] std::span<const double> past_row(std::size_t time) const {
    return outlook_.past[outlook_.past.rows() - past_ + time];
  }

  void add_time(double x, double seen, double units) {
    xs_.push_back(x);
    seen_.push_back(seen);
    if (seen != units && seen > 0) frame_.up.is_percent = true;
  }

  void add_point(Series& series, std::size_t time, double count) const {
    if (seen_[time] == 0) return;
    series.xs.push_back(xs_[time]);
    series.ys.push_back(frame_.up.is_percent ? count / seen_[time] : count);
  }

  const Outlook& outlook_;
  std::size_t past_ = 0;
  std::vector<double> xs_;
  std::vector<double> seen_;
  XyChart frame_;
};

class ForecastWriter {
 public:
  ForecastWriter(ReportWriter& out, const StateForecast& forecast, const Panel& panel)
      : out_(out), words_(out.words), forecast_(forecast), panel_(panel), charted_(panel.states.size()) {
    std::ranges::generate(charted_, [next = std::size_t{0}]() mutable { return next++; });
    std::ranges::stable_sort(charted_, std::greater(),
                             [&](std::size_t state) { return forecast.future.counts()[state]; });
    charted_.resize(std::min(charted_.size(), series_inks));
    std::ranges::sort(charted_);
  }

  void write() {
    out_.report.add(verdict());
    if (forecast_.is_tried()) write_errors();
    write_future();
    if (charted_.size() < panel_.states.size())
      out_.aside(Msg::forecast_charts_cut, {{"count", words_.count(charted_.size())}});
    if (forecast_.is_tried()) write_trial();
    write_matrix(Msg::forecast_model_matrix, forecast_.future, forecast_.method);
    if (!forecast_.is_tried()) return;
    for (const ChainMethod method : chain_methods)
      write_matrix(for_method(method, Msg::forecast_fixed_matrix, Msg::forecast_adaptive_matrix),
                   forecast_.trial, method);
  }

 private:
  [[nodiscard]] std::string title_of(ChainMethod method) const {
    return words_(for_method(method, Msg::forecast_fixed, Msg::forecast_adaptive));
  }
  [[nodiscard]] std::string time_of(const Outlook& outlook, std::size_t time) const {
    return panel_.timescale.label(outlook.origin + outlook.ahead[time]);
  }

  [[nodiscard]] Entry count_of(double count) const {
    return {units_in(forecast_.future.counts()) < 10 ? format_fixed(count, 3) : format_fixed(count, 1),
            count};
  }

  [[nodiscard]] Entry with_interval(const Projection& projection, std::size_t time, std::size_t state) const {
    Entry entry = count_of(projection.mean[time][state]);
    entry.text =
        words_(Msg::forecast_with_interval, {{"count", entry.text},
                                             {"low", words_.number(projection.low[time][state], 12)},
                                             {"high", words_.number(projection.high[time][state], 12)}});
    return entry;
  }

  [[nodiscard]] Verdict verdict() const {
    if (!forecast_.is_tried())
      return {words_(Msg::forecast_untried), words_(Msg::forecast_untried_text), false};
    const Outlook& trial = forecast_.trial;
    const bool are_alike = trial[ChainMethod::adaptive].fit.half_life == never_fades;
    const Msg winner =
        are_alike ? Msg::forecast_chain_wins
                  : for_method(forecast_.better(), Msg::forecast_fixed_wins, Msg::forecast_adaptive_wins);
    return {words_(forecast_.beats_no_change() ? winner : Msg::forecast_no_change_wins),
            words_(Msg::forecast_errors, {{"origin", panel_.timescale.label(trial.origin)},
                                          {"last", time_of(trial, trial.ahead.size() - 1)},
                                          {"fixed", words_.number(trial[ChainMethod::fixed].error)},
                                          {"adaptive", words_.number(trial[ChainMethod::adaptive].error)},
                                          {"unchanged", words_.number(trial.unchanged_error)}}),
            forecast_.beats_no_change()};
  }

  void write_errors() {
    const Outlook& trial = forecast_.trial;
    Listing listing{{words_(Msg::method), words_(Msg::forecast_error), words_(Msg::forecast_coverage)}};
    for (const ChainMethod method : chain_methods) {
      listing.rows.push_back(
          {out_.name(title_of(method), forecast_.beats_no_change() && method == forecast_.better()),
           out_.number(trial[method].error), out_.percent(trial[method].coverage)});
    }
    listing.rows.push_back({{words_(Msg::forecast_no_change)}, out_.number(trial.unchanged_error), {}});
    out_.report.add(std::move(listing));
    if (constexpr double poor = 0.7; trial[forecast_.method].coverage < poor)
      out_.aside(Msg::forecast_intervals_missed);
  }

  void write_future() {
    const Outlook& future = forecast_.future;
    const Projection& projection = future[forecast_.method].projection;
    const OutlookChart frame(words_, future, panel_.timescale);
    std::vector<Series> series;
    for (std::size_t ink = 0; const std::size_t state : charted_)
      series.push_back(frame.band(projection, state, {.ink = series_ink(ink++, Ink::area_1)}));
    for (std::size_t ink = 0; const std::size_t state : charted_)
      series.push_back(
          frame.whole(projection.mean, state, {.name = panel_.states[state], .ink = series_ink(ink++)}));
    out_.chart(
        words_(for_method(forecast_.method, Msg::forecast_future_fixed, Msg::forecast_future_adaptive)),
        frame.of(std::move(series), 200), Listing());
    std::vector<std::string> header{words_(Msg::panel_time)};
    header.append_range(panel_.states);
    out_.listing(std::move(header), future.ahead.size(), [&](std::size_t time) {
      std::vector<Entry> row{{time_of(future, time)}};
      for (std::size_t state = 0; state < panel_.states.size(); ++state)
        row.push_back(with_interval(projection, time, state));
      return row;
    });
    out_.aside(Msg::forecast_future_explained, {{"count", words_.number(units_in(future.counts()), 12)},
                                                {"time", panel_.timescale.label(future.origin)}});
  }

  void write_trial() {
    const Outlook& trial = forecast_.trial;
    const OutlookChart frame(words_, trial, panel_.timescale);
    const Projection& fixed = trial[ChainMethod::fixed].projection;
    const Projection& adaptive = trial[ChainMethod::adaptive].projection;
    const Series band{.name = words_(for_method(forecast_.method, Msg::forecast_fixed_interval,
                                                Msg::forecast_adaptive_interval)),
                      .ink = series_ink(std::to_underlying(forecast_.method), Ink::area_1)};
    for (const std::size_t state : charted_) {
      Listing data{{words_(Msg::panel_time), words_(Msg::forecast_actual), words_(Msg::forecast_fixed),
                    words_(Msg::forecast_adaptive), words_(Msg::forecast_no_change)}};
      for (std::size_t time = 0; time < trial.ahead.size(); ++time) {
        data.rows.push_back({{time_of(trial, time)},
                             out_.number(trial.actual[time][state]),
                             with_interval(fixed, time, state),
                             with_interval(adaptive, time, state),
                             out_.number(trial.unchanged[time][state])});
      }
      XyChart chart = frame.of(
          {frame.band(trial[forecast_.method].projection, state, band),
           frame.ahead(trial.unchanged, state, {.name = data.header[4], .ink = Ink::line, .is_dashed = true}),
           frame.ahead(fixed.mean, state, {.name = data.header[2], .ink = Ink::series_1}),
           frame.ahead(adaptive.mean, state, {.name = data.header[3], .ink = Ink::series_2}),
           frame.whole(trial.actual, state, {.name = data.header[1], .ink = Ink::text, .width = 1.5F})},
          130);
      out_.chart(words_(Msg::forecast_against_actual, {{"name", panel_.states[state]}}), std::move(chart),
                 std::move(data));
    }
  }

  void write_matrix(Msg title, const Outlook& outlook, ChainMethod method) {
    const ChainFit& fit = outlook[method].fit;
    out_.heading(title, {{"time", panel_.timescale.label(outlook.origin)}});
    const bool fades = fit.half_life != never_fades;
    if (method == ChainMethod::adaptive && !fades && &outlook == &forecast_.trial)
      return out_.say(Msg::forecast_no_fading);
    write_chances(out_, Msg::forecast_from_to, panel_.states, panel_.states, fit.matrix);
    out_.aside(fades ? Msg::forecast_faded : Msg::forecast_counted,
               {{"steps", words_.number(fit.half_life, 2)},
                {"count", words_.number(units_in(fit.weights.all()), 12)}});
  }

  ReportWriter& out_;
  const Words& words_;
  const StateForecast& forecast_;
  const Panel& panel_;
  std::vector<std::size_t> charted_;  // the largest states
};

}  // namespace

void write_forecast(ReportWriter& out, const StateForecast& forecast, const Panel& panel,
                    const Records& records) {
  ForecastWriter(out, forecast, panel).write();
  write_panel_reading(out, panel, records);
  for (const Message& remark : forecast.remarks) out.report.add(Paragraph{out.words(remark)});
}

std::string forecast_summary(const Words& words, const StateForecast& forecast, const Panel& panel) {
  const double half_life = forecast.future[forecast.method].fit.half_life;
  return words(half_life == never_fades ? Msg::forecast_summary_counted : Msg::forecast_summary_faded,
               {{"moves", words.count(forecast.moves)},
                {"first", panel.timescale.label(panel.first)},
                {"last", panel.timescale.label(panel.last)},
                {"next", panel.timescale.label(panel.last + 1)},
                {"steps", words.number(half_life, 2)}});
}

}  // namespace forkwise
