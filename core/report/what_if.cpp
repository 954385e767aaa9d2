#include "core/report/what_if.hpp"

#include <algorithm>
#include <ranges>

#include "core/report/places.hpp"

namespace forkwise {
namespace {

bool coincide(const Series& a, const Series& b) {
  const auto is_near = [](double x, double y) { return !(std::abs(x - y) > 1e-9 * std::abs(x)); };
  return std::ranges::equal(a.xs, b.xs, is_near) && std::ranges::equal(a.ys, b.ys, is_near);
}

}  // namespace

std::vector<Series> option_series(std::vector<Series> all, const std::vector<bool>& stands_out) {
  constexpr std::size_t most_gray = 30;
  std::size_t spare = series_inks - std::min<std::size_t>(series_inks, std::ranges::count(stands_out, true));
  std::vector<Series> gray;
  std::vector<Series> named;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (named.size() < series_inks && (stands_out[i] || spare > 0)) {
      spare -= stands_out[i] ? 0 : 1;
      all[i].ink = series_ink(named.size());
      // A dash's length follows its width, so each of several lines in one place shows.
      const auto below =
          std::ranges::count_if(named, [&](const Series& each) { return coincide(each, all[i]); });
      all[i].is_dashed = below > 0;
      if (below > 1) all[i].width /= static_cast<float>(below);
      named.push_back(std::move(all[i]));
    } else if (gray.size() < most_gray) {
      gray.push_back({"", std::move(all[i].xs), std::move(all[i].ys), Ink::bar, all[i].look, 1});
    }
  }
  std::ranges::move(named, std::back_inserter(gray));
  return gray;
}

void write_scenarios(ReportWriter& out, const Workbook& workbook, const Subject& subject,
                     const Comparison& comparison) {
  const Words& words = out.words;
  const Choices& choices = *subject.choices;
  std::vector<std::string> header{"", words(Msg::now)};
  std::vector standings{standing_of(subject)};
  for (std::size_t s = 0; s < comparison.standings.size(); ++s) {
    header.push_back(words.name((*workbook.scenarios)[s].name, Msg::scenario_number, s));
    standings.push_back(
        comparison.standings[s].value_or(Standing{.options = std::vector(choices.options, withheld)}));
  }
  out.heading(Msg::side_by_side);
  const std::size_t first_option = choices.options > 1 ? 2 : 1;
  out.listing(header, choices.options > 1 ? first_option + choices.options : 1, [&](std::size_t row) {
    const auto option = static_cast<Index>(row - first_option);
    const Msg leader = choices.belief.empty() ? Msg::top_risk : Msg::likeliest;
    const Msg choice = choices.outputs_are_options ? Msg::choose : leader;
    std::vector<Entry> entries{{row < first_option ? words(row == 0 ? choices.yardstick.name : choice)
                                                   : choices.option_name(option, words)}};
    for (const Standing& standing : standings) {
      std::vector<std::string> best;
      for (const std::size_t each : standing.best)
        best.push_back(choices.option_name(static_cast<Index>(each), words));
      if (row == 0) entries.push_back(out.figure(choices.yardstick, standing.value));
      if (row == 1)
        entries.push_back(
            {.text = words.list(best), .ink = choices.outputs_are_options ? Ink::best : Ink::text});
      if (row > 1)
        entries.push_back(
            out.figure(choices.option_yardstick, standing.options[option],
                       choices.outputs_are_options && std::ranges::contains(standing.best, option)));
    }
    return entries;
  });
  for (std::size_t s = 0; s < comparison.standings.size(); ++s) {
    if (comparison.standings[s]) continue;
    const Notice notice = notice_of(workbook, comparison.standings[s].error(), words);
    out.aside(Msg::scenario_invalid,
              {{"name", header[s + 2]}, {"place", notice.place}, {"cause", notice.cause}});
  }
}

void write_profiles(ReportWriter& out, const Choices& choices, std::span<const Profile> profiles) {
  const Words& words = out.words;
  const Preference& preference = choices.preference;
  XyChart chart{axis_of(words, {preference.total_name()}),
                {.title = words(Msg::chance_at_most), .is_percent = true}};
  const std::vector<Dominated> dominated = dominated_options(profiles, preference.sign());
  std::vector<bool> stands_out(profiles.size(), true);
  for (const Dominated& each : dominated) stands_out[each.option] = false;
  for (Index option = 0; option < profiles.size(); ++option) {
    Series& series = chart.series.emplace_back(
        Series{.name = choices.option_name(option, words), .look = Series::Look::steps});
    for (const PayoffChance& end : profiles[option]) {
      series.xs.push_back(end.payoff);
      series.ys.push_back(std::min(1.0, end.probability + (series.ys.empty() ? 0 : series.ys.back())));
    }
  }
  chart.fit(&XyChart::across);
  const double margin = (chart.across.high - chart.across.low) / 40;
  chart.across.low -= margin;
  chart.across.high += margin;
  for (Series& series : chart.series) {
    series.xs.insert(series.xs.begin(), chart.across.low);
    series.ys.insert(series.ys.begin(), 0);
    series.xs.push_back(chart.across.high);
    series.ys.push_back(1);
  }
  chart.series = option_series(std::move(chart.series), stands_out);

  Listing data{.header = {words(Msg::option), words(Msg::least), words(Msg::mean), words(Msg::most)}};
  for (Index option = 0; option < std::min(profiles.size(), out.detail.rows); ++option) {
    const Profile& profile = profiles[option];
    data.rows.push_back({{choices.option_name(option, words)},
                         out.amount(profile.front().payoff),
                         out.amount(mean_of(profile)),
                         out.amount(profile.back().payoff)});
  }
  out.chart(words(Msg::cumulative_profiles), std::move(chart), std::move(data));
  out.aside(preference.goal == Goal::maximize ? Msg::how_profiles_gain : Msg::how_profiles_cost);
  if (profiles.size() < 2) return;
  out.heading(Msg::dominance);
  if (dominated.empty()) out.say(Msg::no_dominance);
  for (const Dominated& each : dominated | std::views::take(out.detail.rows)) {
    // The loser's profile is that of one policy, and another attitude may pick a better one.
    const auto [first, second] = choices.reached(Policy(choices.decisions.size()), each.option).empty()
                                     ? std::pair(Msg::dominates_first, Msg::dominates_second)
                                     : std::pair(Msg::dominates_first_held, Msg::dominates_second_held);
    out.say(each.how == Dominance::first_order ? first : second,
            {{"better", choices.option_name(each.by, words)},
             {"worse", choices.option_name(each.option, words)}});
  }
}

void write_sample_sizes(ReportWriter& out, const std::string& name, std::vector<double> sizes,
                        std::vector<double> net_gains, double best) {
  const Words& words = out.words;
  XyChart chart{{words(Msg::sample_size), 0, sizes.back()}, axis_of(words, {Msg::net_gain})};
  const std::size_t listed_every = (sizes.size() + 19) / 20;
  chart.series.push_back({words(Msg::net_gain), std::move(sizes), std::move(net_gains)});
  if (best > 0) chart.marks.push_back({best, words.number(best), Ink::best});
  chart.across.is_whole = true;
  chart.height = 150;
  chart.fit(&XyChart::up);
  out.chart(words(Msg::gain_by_size, {{"name", name}}), std::move(chart), listed_every);
}

void write_study(ReportWriter& out, const Subject& subject, const StudyResult& study) {
  const Words& words = out.words;
  const Argument name{"name", (*subject.result->variables)[study.place].name};
  if (study.why_not)
    return out.report.add(Verdict{words(Msg::study_no_value, {name}), words(*study.why_not), false});
  const Argument evpi{"evpi", words.amount(study.evpi)};
  if (study.best_size == 0) {
    out.report.add(Verdict{words(Msg::study_skip, {name}), words(Msg::study_skip_text, {evpi})});
  } else if (!study.is_settled) {
    out.report.add(Verdict{words(Msg::study_free, {name}), words(Msg::study_free_text, {evpi}), false});
  } else {
    out.report.add(
        Verdict{words(Msg::study_take, {name, {"count", words.number(study.best_size)}}),
                words(Msg::study_take_text,
                      {{"worth", words.amount(study.evsi)}, {"gain", words.amount(study.net_gain)}, evpi})});
  }
  write_sample_sizes(out, name.value, study.sizes, study.net_gains, study.is_settled ? study.best_size : 0);
}

}  // namespace forkwise
