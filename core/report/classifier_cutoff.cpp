#include "core/report/classifier.hpp"

namespace forkwise {
namespace {

const Cutoff& cutoff_of(const SolvedClassifier& solved) {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): callers have checked
  return *solved.plan->classifier->learned->cutoff;
}

std::string threshold_text(const Words& words, const Cutoff& cutoff, double at) {
  // Enough digits to place it within a thousandth of the histogram.
  const double digits =
      std::ceil(std::log10(std::max(std::abs(at), 1e-300) / (cutoff.high - cutoff.low))) + 3;
  return words.number(at, static_cast<int>(std::clamp(digits, 4.0, 15.0)));
}

void write_histogram_and_curves(ReportWriter& out, const SolvedClassifier& solved) {
  constexpr int points = 240;
  const Cutoff& cutoff = cutoff_of(solved);
  const Predictor& outline = solved.plan->classifier->learned->predictor;
  const std::size_t bars = cutoff.counts.front().size();
  const double width = (cutoff.high - cutoff.low) / static_cast<double>(bars);
  XyChart chart{.across = {outline.attributes.front().name, cutoff.low, cutoff.high},
                .up = {out.words(cutoff.channels.empty() ? Msg::rows_heading : Msg::pixels_heading)},
                .series = {{.ys = std::vector<double>(bars), .ink = Ink::border, .look = Series::Look::bars}},
                .height = 240};
  Listing data{.header = {out.words(Msg::from), chart.up.title}};
  Series& histogram = chart.series.front();
  for (std::size_t bar = 0; bar <= bars; ++bar)
    histogram.xs.push_back(cutoff.low + (width * static_cast<double>(bar)));
  for (std::size_t bar = 0; bar < bars; ++bar) {
    for (const std::vector<double>& counts : cutoff.counts) histogram.ys[bar] += counts[bar];
    data.rows.push_back({out.number(histogram.xs[bar]), out.number(histogram.ys[bar])});
  }
  const double tallest = std::ranges::max(histogram.ys);
  if (cutoff.counts.size() == 2) {
    histogram.ink = Ink::area_2;
    chart.series.push_back(
        {.xs = histogram.xs, .ys = cutoff.counts.front(), .ink = Ink::area_1, .look = Series::Look::bars});
  }
  for (std::size_t k = 0; k < 2; ++k) {
    Series& curve = chart.series.emplace_back(Series{.name = outline.classes[k], .ink = series_ink(k)});
    for (int i = 0; i <= points; ++i) {
      curve.xs.push_back(std::lerp(cutoff.low, cutoff.high, i / static_cast<double>(points)));
      curve.ys.push_back(std::min(
          1.25 * tallest, outline.class_counts[k] * width * cutoff.curves.at(k).density(curve.xs.back())));
    }
  }
  for (const Zone& zone : solved.solution.zones) {
    if (zone.from >= cutoff.low && zone.from <= cutoff.high)
      chart.marks.push_back({zone.from, threshold_text(out.words, cutoff, zone.from), Ink::best});
  }
  chart.fit(&XyChart::up, 0);
  out.chart(out.words(Msg::histogram_and_curves), std::move(chart), std::move(data));
}

/// Each run of black pixels in a row is one shape.
Scene mask_scene(const Thumbnail& picture, const std::array<bool, 256>& is_black, float room) {
  const std::size_t height = picture.levels.size() / picture.width;
  const float fit = std::min(room / static_cast<float>(picture.width), 420 / static_cast<float>(height));
  const float scale = fit < 1 ? fit : std::floor(fit);
  Scene scene{room, scale * static_cast<float>(height)};
  scene.add(Rect{.box = {0, 0, scale * static_cast<float>(picture.width), scene.height},
                 .fill = Ink::surface,
                 .edge = Ink::border});
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0, run = 0; x <= picture.width; ++x) {
      if (x < picture.width &&
          is_black.at(static_cast<unsigned char>(picture.levels[(y * picture.width) + x]))) {
        ++run;
      } else if (run > 0) {
        scene.add(Rect{{scale * static_cast<float>(x - run), scale * static_cast<float>(y),
                        scale * static_cast<float>(run), scale},
                       Ink::text});
        run = 0;
      }
    }
  }
  return scene;
}

}  // namespace

std::array<bool, 256> masked_levels(const SolvedClassifier& solved) {
  const Index print = class_of_interest(*solved.plan->classifier->learned);
  std::array<float, 2> certain{};
  certain.at(print) = 1;
  const Index action = solved.solution.stakes.least_risk(certain);
  std::array<bool, 256> is_black{};
  for (std::size_t level = 0; level < is_black.size(); ++level) {
    for (const Zone& zone : solved.solution.zones) {
      if (static_cast<double>(level) >= zone.from) is_black.at(level) = zone.action == action;
    }
  }
  return is_black;
}

Verdict cutoff_verdict(const Words& words, const SolvedClassifier& solved) {
  const Cutoff& cutoff = cutoff_of(solved);
  const std::vector<Zone>& zones = solved.solution.zones;
  const Argument name{"name", solved.plan->classifier->learned->predictor.attributes.front().name};
  if (!cutoff.separates && !cutoff.channels.empty())
    return {words(Msg::no_channel_title), words(Msg::no_channel), false};
  if (!cutoff.separates)
    return {words(Msg::no_groups_title),
            words(cutoff.counts.size() == 2 ? Msg::groups_alike : Msg::no_groups, {name}), false};
  const std::vector<std::string> actions = action_names(words, *solved.plan->classifier);
  if (zones.size() == 1) return {actions[zones.front().action], words(Msg::one_action_throughout, {name})};
  std::vector<std::string> cuts;
  for (std::size_t i = 1; i < zones.size(); ++i) cuts.push_back(threshold_text(words, cutoff, zones[i].from));
  std::string text =
      words(Msg::zone_below, {{"at", cuts.front()}, {"action", actions[zones.front().action]}});
  for (std::size_t i = 1; i < zones.size(); ++i)
    text += " " + words(Msg::zone_from, {{"at", cuts[i - 1]}, {"action", actions[zones[i].action]}});
  return {words(Msg::cut_title, {name, {"at", words.list(cuts)}}), std::move(text)};
}

void write_cutoff_charts(ReportWriter& out, const SolvedClassifier& solved) {
  const Cutoff& cutoff = cutoff_of(solved);
  write_histogram_and_curves(out, solved);
  if (cutoff.thumbnail.width == 0 || !cutoff.separates) return;
  out.figure(out.words(Msg::mask_title), {},
             [picture = cutoff.thumbnail, is_black = masked_levels(solved)](float width, const Measure&) {
               return mask_scene(picture, is_black, width);
             });
}

void write_cutoff_outcomes(ReportWriter& out, const SolvedClassifier& solved) {
  const Cutoff& cutoff = cutoff_of(solved);
  const ClassifierSolution& solution = solved.solution;
  const Predictor& outline = solved.plan->classifier->learned->predictor;
  const Words& words = out.words;
  out.heading(Msg::the_two_curves);
  out.listing({words(Msg::class_heading), words(Msg::prior_row), words(Msg::mean), words(Msg::deviation)}, 2,
              [&](std::size_t k) {
                return std::vector<Entry>{{outline.classes[k]},
                                          out.probability(solution.priors[k]),
                                          out.number(cutoff.curves.at(k).mean),
                                          out.number(cutoff.curves.at(k).deviation)};
              });
  const Argument loss{"loss", words.amount(solution.fitted.loss)};
  std::isnan(solution.error())
      ? out.say(Msg::fitted_loss, {loss})
      : out.say(Msg::fitted_error, {{"error", words.percent(solution.error())}, loss});
  if (cutoff.channels.empty()) return;
  out.listing({words(Msg::channel_heading), words(Msg::error_heading), ""}, cutoff.channels.size(),
              [&](std::size_t i) {
                const ChannelFit& channel = cutoff.channels[i];
                return std::vector<Entry>{
                    out.name(channel_names.at(i),
                             cutoff.separates && channel_names.at(i) == outline.attributes.front().name),
                    out.percent(channel.error),
                    {channel.separates ? "" : words(Msg::does_not_separate)}};
              });
}

void write_cutoff_working(ReportWriter& out, const SolvedClassifier& solved) {
  const Cutoff& cutoff = cutoff_of(solved);
  const ClassifierSolution& solution = solved.solution;
  const Matrix<double>& losses = solution.stakes.losses;
  out.heading(Msg::the_two_curves);
  out.aside(cutoff.counts.size() == 2 ? Msg::how_groups_fitted : Msg::how_mixture_fitted);
  out.heading(Msg::where_they_cross);
  out.aside(Msg::how_crossing);
  out.steps(solution.zones.size() - 1, [&](std::size_t i) {
    const auto [at, above] = solution.zones[i + 1];
    const Index below = solution.zones[i].action;
    const auto side = [&](std::size_t k) {
      const double regret = std::abs(losses[above][k] - losses[below][k]);
      return out.times(solution.priors[k], regret) + " × " +
             out.words.number(cutoff.curves.at(k).density(at));
    };
    return threshold_text(out.words, cutoff, at) + ": " + side(0) + " = " + side(1);
  });
}

}  // namespace forkwise
