#include "core/report/simulation.hpp"

#include <algorithm>
#include <ranges>

#include "core/math/steps.hpp"
#include "core/report/kinds.hpp"
#include "core/report/places.hpp"
#include "core/report/what_if.hpp"

namespace forkwise {
namespace {

/// Round edges that take in nearly all of the draws.
std::vector<double> bin_edges(double low, double high, double bins) {
  const Axis range = high > low ? Axis{"", low, high} : Axis{"", low, high}.rounded();
  const double step = round_step(std::max((range.high - range.low) / bins, 1e-11 * std::abs(low)));
  std::vector<double> edges;
  for (int i = 0; edges.empty() || edges.back() <= range.high; ++i)
    edges.push_back(round_to_digits((std::floor(range.low / step) + i) * step, 14));
  return edges;
}

class SimulationReport {
 public:
  SimulationReport(ReportWriter& out, const Workbook& workbook, const Summary& summary)
      : out_(out),
        words_(out.words),
        workbook_(workbook),
        summary_(summary),
        choices_(*summary.subject.choices),
        count_(static_cast<Index>(summary.outputs.size())),
        has_contest_(choices_.outputs_are_options && count_ > 1),
        is_contingency_(!choices_.outputs_are_options && choices_.belief.empty()) {}

  void write(Index shown) {
    if (summary_.kept == 0) {
      out_.report.add(Verdict{words_(Msg::no_valid_draw), words_(Msg::no_valid_draw_text), false});
      return write_invalid();
    }
    out_.report.add(qualified(verdict()));
    write_invalid();
    write_strays();
    write_figures();
    write_histogram(shown < count_ ? shown : (summary_.best == none ? 0 : summary_.best));
    write_contributions();
    write_cumulative();
    write_worth();
    if (choices_.preference.willingness) write_cost_and_effect();
    write_policy();
  }

 private:
  [[nodiscard]] std::string name(Index output) const { return choices_.output_name(output, words_); }
  [[nodiscard]] const Histogram& histogram(Index output) const { return summary_.outputs[output].histogram; }
  [[nodiscard]] Entry figure(Index output, double value) const {
    return out_.figure(choices_.outputs[output], value);
  }
  [[nodiscard]] std::string draws(double count) const {
    return words_.count(static_cast<std::size_t>(count));
  }

  /// Only the digits that the draws can vouch for.
  [[nodiscard]] Entry rough(Index output, double value, int digits) const {
    return {choices_.outputs[output].text(words_, round_to_digits(value, digits)), value};
  }

  [[nodiscard]] Verdict verdict() const {
    const Index first = summary_.best == none ? 0 : summary_.best;
    const SimulatedOutput& output = summary_.outputs[first];
    const auto percentile = [&](Index of, double share) {
      return rough(of, histogram(of).percentile(share), 4).text;
    };
    if (is_contingency_) {
      std::string text = words_(Msg::contingency_text);
      if (count_ > 1 && choices_.outputs[1].is_amount == choices_.outputs[0].is_amount)
        text += " " + words_(Msg::mitigated_contingency, {{"p80", percentile(1, 0.8)}});
      return {words_(Msg::contingency_title, {{"name", name(0)}, {"p80", percentile(0, 0.8)}}),
              std::move(text), false};
    }
    const Argument measure{"measure", words_(choices_.yardstick.name)};
    const Argument value{"value", figure(first, output.mean).text};
    const Argument from{"from", percentile(first, 0.05)};
    const Argument to{"to", percentile(first, 0.95)};
    const std::string range = words_(Msg::likely_range, {from, to});
    if (!choices_.belief.empty())
      return {words_(Msg::belief_estimated, {{"belief", choices_.belief}, value}), range, false};
    if (!has_contest_) return {words_(Msg::value_title, {measure, value}), range, false};
    return {name(first), words_(Msg::best_on_average,
                                {measure, value, {"chance", words_.percent(output.probability_best)}}) +
                             (from.value == to.value ? " " : " " + range + " ") +
                             words_(Msg::uncertainty_costs, {{"evpi", rough(first, summary_.evpi, 3).text}})};
  }

  /// Invalid draws are not a fair sample of the rest, so with many of them nothing is recommended.
  [[nodiscard]] Verdict qualified(Verdict verdict) const {
    constexpr double negligible = 0.01;
    const double invalid = 1 - (summary_.kept / summary_.tried);
    const Argument share{"share", words_.percent(invalid)};
    if (invalid >= negligible)
      return {
          words_(Msg::many_invalid, {share}),
          has_contest_ ? words_(Msg::leads_the_valid, {{"name", verdict.title}}) : words_(Msg::mend_invalid),
          false};
    if (invalid > 0) verdict.text += " " + words_(Msg::few_invalid, {share});
    return verdict;
  }

  /// Variables whose value is over half a standard deviation from their mean.
  void write_strays() {
    int room = 5;
    const std::vector<bool> used = summary_.subject.plan().sheet.used_slots();
    const Uncertainty uncertainty = uncertainty_of(workbook_);
    for (const Uncertain& each : uncertainty.variables) {
      const double value = summary_.subject.slots()[each.place];
      const double mean = each.distribution.mean();
      if (used[each.place] &&
          std::abs(value - mean) > (each.distribution.deviation() / 2) + (1e-9 * std::abs(mean)) &&
          room-- > 0)
        out_.say(Msg::far_from_mean, {{"name", (*workbook_.variables)[each.place].name},
                                      {"value", words_.number(value)},
                                      {"mean", words_.number(mean)}});
    }
  }

  void write_invalid() {
    constexpr std::size_t most_causes = 5;
    if (summary_.invalid.empty()) return;
    out_.say(Msg::invalid_draws, {{"invalid", draws(summary_.tried - summary_.kept)},
                                  {"count", draws(summary_.tried)},
                                  {"share", words_.percent(1 - (summary_.kept / summary_.tried))}});
    for (const InvalidDraws& each : summary_.invalid | std::views::take(most_causes)) {
      Notice notice = notice_of(workbook_, each.problem, words_);
      notice.cause = words_(Msg::invalid_cause, {{"count", draws(each.count)}, {"cause", notice.cause}});
      out_.report.add(std::move(notice));
    }
    if (summary_.invalid.size() > most_causes)
      out_.aside(Msg::rows_left_out, {{"count", words_.count(summary_.invalid.size() - most_causes)}});
  }

  void write_figures() {
    const std::array shares = !is_contingency_ ? std::array{0.05, 0.5, 0.95} : std::array{0.5, 0.8, 0.95};
    std::vector<std::string> header{
        "", words_(choices_.preference.has_utility() ? Msg::certainty_equivalent : Msg::mean),
        words_(Msg::standard_error)};
    for (const double share : shares) header.push_back("P" + words_.number(100 * share));
    if (has_contest_) header.push_back(words_(Msg::chance_best));
    out_.heading(is_contingency_ ? Msg::contingency
                                 : (choices_.belief.empty() ? Msg::options : Msg::probabilities));
    out_.listing(std::move(header), count_, [&](std::size_t i) {
      const auto index = static_cast<Index>(i);
      const SimulatedOutput& output = summary_.outputs[i];
      std::vector row{out_.name(name(index), has_contest_ && index == summary_.best),
                      figure(index, output.mean), rough(index, output.standard_error, 2)};
      for (const double share : shares) row.push_back(rough(index, output.histogram.percentile(share), 4));
      if (has_contest_) row.push_back(out_.percent(output.probability_best));
      return row;
    });
    out_.aside(is_contingency_ ? Msg::how_contingency : Msg::how_simulated,
               {{"count", draws(summary_.kept)}, {"seed", std::to_string(summary_.settings.seed)}});
  }

  void write_histogram(Index output) {
    const Histogram& source = histogram(output);
    if (!(source.least <= source.most)) return;
    const double low = source.percentile(0.002);
    Series bars{words_(Msg::share_of_draws),
                bin_edges(low, source.percentile(0.998), 45),
                {},
                Ink::area_1,
                Series::Look::bars};
    // A draw that lies on an edge belongs to the bar that starts there.
    const double nudge = 1e-7 * (bars.xs[1] - bars.xs[0]);
    Listing data{.header = {words_(Msg::from), words_(Msg::share_of_draws)}};
    for (std::size_t i = 0; i + 1 < bars.xs.size(); ++i) {
      bars.ys.push_back(source.below(bars.xs[i + 1] - nudge) - source.below(bars.xs[i] - nudge));
      data.rows.push_back({figure(output, bars.xs[i]), out_.percent(bars.ys.back())});
    }
    XyChart chart{axis_of(words_, choices_.outputs[output]),
                  {.title = words_(Msg::share_of_draws), .is_percent = true},
                  {std::move(bars)}};
    std::tie(chart.across.low, chart.across.high) =
        std::pair(chart.series[0].xs.front(), chart.series[0].xs.back());
    for (const double share : !is_contingency_ ? std::array{0.5, 0.05, 0.95} : std::array{0.8, 0.5, 0.95})
      chart.marks.push_back({source.percentile(share), "P" + words_.number(100 * share), Ink::muted});
    chart.height = 150;
    chart.fit(&XyChart::up, 0);
    out_.chart(words_(Msg::spread_of, {{"name", name(output)}}), std::move(chart), std::move(data));
  }

  /// Of the outputs that are measured as the first is.
  void write_cumulative() {
    constexpr int points = 200;
    std::vector<Index> alike;
    XyChart chart{axis_of(words_, choices_.outputs[0]),
                  {.title = words_(Msg::chance_at_most), .is_percent = true}};
    chart.across.low = chart.across.high = withheld;
    for (Index output = 0; output < std::min<std::size_t>(count_, out_.detail.rows); ++output) {
      if (choices_.outputs[output].is_amount != chart.across.is_amount ||
          std::isnan(summary_.outputs[output].mean))
        continue;
      alike.push_back(output);
      chart.across.low = std::fmin(chart.across.low, histogram(output).percentile(0.005));
      chart.across.high = std::fmax(chart.across.high, histogram(output).percentile(0.995));
    }
    if (alike.size() < 2) return;
    chart.across = chart.across.rounded();
    std::vector<bool> stands_out;
    for (const Index output : alike) {
      Series& series = chart.series.emplace_back(name(output), std::vector{chart.across.low},
                                                 std::vector{histogram(output).below(chart.across.low)});
      for (int i = 0; i <= points; ++i) {
        const double share = std::clamp(static_cast<double>(i) / points, 0.001, 0.999);
        const double value = histogram(output).percentile(share);
        if (value < chart.across.low || value > chart.across.high) continue;
        series.xs.push_back(value);
        series.ys.push_back(share);
      }
      series.ys.front() = series.ys.size() > 1 ? std::min(series.ys[0], series.ys[1]) : series.ys[0];
      series.xs.push_back(chart.across.high);
      series.ys.push_back(histogram(output).below(chart.across.high));
      stands_out.push_back(output == summary_.best || summary_.outputs[output].probability_best > 0.1);
    }
    chart.series = option_series(std::move(chart.series), stands_out);
    out_.chart(words_(Msg::cumulative_draws), std::move(chart), Listing());
  }

  void write_contributions() {
    for (Index output = 0; output < count_; ++output) {
      std::vector<std::pair<double, Index>> parts;
      for (const Contribution& each : summary_.contributions) {
        if (each.component.output == output && each.tail_share != 0)
          parts.emplace_back(-each.tail_share, each.component.item);
      }
      if (parts.empty()) continue;
      std::ranges::sort(parts);
      const double contingency = histogram(output).percentile(0.8);
      out_.bars(words_(Msg::parts_of, {{"name", name(output)}}), {words_(Msg::risk), words_(Msg::part)},
                parts.size(), [&](std::size_t i) {
                  const double share = -parts[i].first;
                  return Bar{choices_.option_name(parts[i].second, words_), share,
                             rough(output, share * contingency, 3).text + " (" + words_.percent(share) + ")",
                             Ink::area_1};
                });
      if (output == 0) out_.aside(Msg::how_parts);
    }
  }

  void write_worth() {
    std::vector<const Worth*> rows;
    const auto merit = [](const Worth* worth) {
      return std::pair(std::fmax(worth->evppi, 0), std::fmax(worth->variance_share, 0));
    };
    for (const auto* list : {&summary_.groups, &summary_.variables}) {
      for (const Worth& each : *list)
        rows.insert(std::ranges::upper_bound(rows, merit(&each), std::greater(), merit), &each);
    }
    if (rows.empty()) return;
    const auto label = [&](const Worth& worth) {
      std::vector<std::string> names;
      for (const Index place : worth.places)
        names.push_back((*summary_.subject.result->variables)[place].name);
      return words_.list(names);
    };
    if (!has_contest_) {
      return out_.bars(words_(Msg::variance_from, {{"name", name(summary_.lead)}}),
                       {words_(Msg::variable), words_(Msg::share_of_variance)}, rows.size(),
                       [&](std::size_t i) {
                         return Bar{label(*rows[i]), rows[i]->variance_share,
                                    words_.percent(rows[i]->variance_share), Ink::area_1};
                       });
    }
    out_.bars(Msg::worth_knowing, {words_(Msg::variable), words_(Msg::pay_at_most)}, rows.size() + 1,
              [&](std::size_t i) {
                // Digits far below the EVPI are noise.
                const double unit =
                    summary_.evpi > 0 ? std::pow(10.0, std::floor(std::log10(summary_.evpi)) - 2) : 1;
                const double value = i == 0 ? summary_.evpi : rows[i - 1]->evppi;
                return Bar{i == 0 ? words_(Msg::everything_evpi) : label(*rows[i - 1]), value,
                           rough(0, std::round(value / unit) * unit, 3).text,
                           i == 0 ? Ink::bar : Ink::area_1};
              });
    out_.aside(summary_.has_later_choices ? Msg::how_evppi_bound : Msg::how_evppi);
  }

  void write_cost_and_effect() {
    XyChart curves{axis_of(words_, {Msg::willingness_to_pay}),
                   {.title = words_(Msg::chance_best), .is_percent = true}};
    XyChart plane{effect_axis(words_, choices_.preference), axis_of(words_, {Msg::cost})};
    Listing means{.header = {words_(Msg::option), words_(Msg::cost), plane.across.title}};
    std::vector<bool> stands_out;
    for (Index output = 0; output < count_; ++output) {
      Series& curve = curves.series.emplace_back(name(output));
      for (std::size_t step = 0; step < Design::prices; ++step) {
        curve.xs.push_back(curves.across.high = summary_.price_step * static_cast<double>(step));
        curve.ys.push_back(summary_.acceptability[step][output]);
      }
      stands_out.push_back(std::ranges::max(curve.ys) > 0.1);
      Series& cloud = plane.series.emplace_back(Series{.name = name(output), .look = Series::Look::cloud});
      for (std::size_t i = std::size_t{2} * output; i < summary_.plotted.size();
           i += std::size_t{2} * count_) {
        cloud.ys.push_back(summary_.plotted[i]);
        cloud.xs.push_back(summary_.plotted[i + 1]);
      }
      if (output < out_.detail.rows)
        means.rows.push_back({{name(output)},
                              out_.amount(summary_.outputs[output].cost),
                              out_.number(summary_.outputs[output].effect)});
    }
    curves.series = option_series(std::move(curves.series), stands_out);
    curves.marks.push_back(
        {summary_.subject.slots()[choices_.preference.willingness.value_or(0)], words_(Msg::now)});
    if (has_contest_) out_.chart(words_(Msg::acceptability), std::move(curves), 4);

    plane.series = option_series(std::move(plane.series), stands_out);
    std::erase_if(plane.series, [](const Series& cloud) { return cloud.name.empty(); });
    for (std::size_t i = 0, clouds = plane.series.size(); i < clouds; ++i) {
      Index output = 0;
      while (name(output) != plane.series[i].name) ++output;
      plane.series[i].ink = series_ink(i, Ink::area_1);
      plane.series.push_back({std::exchange(plane.series[i].name, {}),
                              {summary_.outputs[output].effect},
                              {summary_.outputs[output].cost},
                              series_ink(i),
                              Series::Look::dot});
    }
    plane.fit(&XyChart::across);
    plane.fit(&XyChart::up);
    out_.chart(words_(Msg::cost_effect_plane), std::move(plane), std::move(means));
  }

  void write_policy() {
    if (!summary_.has_later_choices) return;
    out_.heading(Msg::later_choices);
    out_.aside(choices_.holds_base_case ? Msg::how_base_case_held : Msg::how_later_choices);
    if (summary_.later_choices.empty()) return;
    out_.listing({words_(Msg::at_decision), words_(Msg::choose)}, summary_.later_choices.size(),
                 [&](std::size_t i) {
                   const auto [decision, option] = summary_.later_choices[i];
                   return std::vector<Entry>{{choices_.decision_name(decision, words_)},
                                             out_.name(choices_.choice_name(decision, option, words_), true)};
                 });
  }

  ReportWriter& out_;
  const Words& words_;
  const Workbook& workbook_;
  const Summary& summary_;
  const Choices& choices_;
  Index count_;
  bool has_contest_;
  bool is_contingency_;
};

}  // namespace

void write_simulation(ReportWriter& out, const Workbook& workbook, const Summary& summary, Index shown) {
  SimulationReport(out, workbook, summary).write(shown);
}

void write_distribution(ReportWriter& out, const Distribution& distribution, double value) {
  constexpr int slices = 90;
  const Words& words = out.words;
  const bool is_discrete = distribution.family == Family::discrete;
  const std::vector<double>& pairs = distribution.parameters;
  const double low = is_discrete ? pairs.front() : distribution.quantile(0.001);
  const double high = is_discrete ? pairs[pairs.size() - 2] : distribution.quantile(0.002, Tail::upper);
  const double margin = (high - low) / 20;
  XyChart chart{Axis{"", low - margin, high + margin}, {.is_percent = true, .is_hidden = !is_discrete}};
  if (!(high > low)) chart.across = chart.across.rounded();
  const double slice = (chart.across.high - chart.across.low) / slices;
  Series bars{.xs = {chart.across.low}, .ink = Ink::area_1, .look = Series::Look::bars};
  for (int i = 1; i <= slices; ++i) {
    bars.xs.push_back(chart.across.low + (i * slice));
    bars.ys.push_back(is_discrete ? 0 : slice * distribution.density(bars.xs.back() - (slice / 2)));
  }
  for (std::size_t i = 0; is_discrete && i < pairs.size(); i += 2)
    bars.ys[static_cast<std::size_t>((pairs[i] - chart.across.low) / slice)] += pairs[i + 1];
  chart.series.push_back(std::move(bars));
  chart.marks.push_back({value, words(Msg::value)});
  chart.height = 90;
  chart.fit(&XyChart::up, 0);
  out.report.add(Figure{words(Msg::distribution), {}, [chart, words](float width, const Measure& measure) {
                          return xy_chart(chart, words, width, measure);
                        }});
  out.listing({words(Msg::mean), words(Msg::deviation), "P5", "P50", "P95"}, 1, [&](std::size_t /*row*/) {
    return std::vector{out.number(distribution.mean()), out.number(distribution.deviation()),
                       out.number(distribution.quantile(0.05)), out.number(distribution.quantile(0.5)),
                       out.number(distribution.quantile(0.05, Tail::upper))};
  });
}

}  // namespace forkwise
