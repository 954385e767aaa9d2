// A discriminant: its plot, its functions and its distances. And a cascade's stages.
#include <algorithm>
#include <numbers>

#include "core/classify/predictor_geometry.hpp"
#include "core/math/pairs.hpp"
#include "core/report/predictor_parts.hpp"

namespace forkwise {
namespace {

/// Two deviations out, which takes in 86% of a class.
Series class_ellipse(const ClassOutline& outline, Ink ink) {
  constexpr int steps = 72;
  const double across = std::sqrt(outline.variance[0]);
  const double slant = outline.covariance / across;
  const double up = std::sqrt(std::max(outline.variance[1] - (slant * slant), 0.0));
  Series ring{.ink = ink, .width = 1.6F};
  for (int step = 0; step <= steps; ++step) {
    const double angle = 2 * std::numbers::pi * step / steps;
    ring.xs.push_back(outline.mean[0] + (2 * across * std::cos(angle)));
    ring.ys.push_back(outline.mean[1] + (2 * ((slant * std::cos(angle)) + (up * std::sin(angle)))));
  }
  return ring;
}

void write_canonical_plot(ReportWriter& out, const Predictor& predictor, const Discriminant& model,
                          const CanonicalView& view) {
  constexpr std::size_t most_drawn = 12;
  const Words& words = out.words;
  const bool is_flat = view.shares.size() == 1;
  std::vector<Index> drawn = heaviest_first(model.counts, most_drawn);
  std::erase_if(drawn, [&](Index k) {
    const ClassOutline& each = view.classes[k];
    return model.counts[k] == 0 || !(each.variance[0] > 0) ||
           !(std::abs(each.mean[0]) + each.variance[0] + std::abs(each.variance[1]) < 1e30);
  });
  if (view.shares.empty() || drawn.empty()) return;
  std::ranges::sort(drawn);
  const auto axis = [&](std::size_t place) {
    return Axis{words(Msg::canonical_axis,
                      {{"number", words.count(place + 1)}, {"share", words.percent(view.shares[place])}})};
  };
  XyChart chart{.across = axis(0),
                .up = is_flat ? Axis{.is_hidden = true} : axis(1),
                .height = is_flat ? 170.0F : 300.0F};
  Listing data{{predictor.target, chart.across.title}};
  if (!is_flat) data.header.push_back(chart.up.title);
  double low = 0;
  double high = 0;
  for (const Index k : drawn) {
    const ClassOutline& each = view.classes[k];
    low = std::min(low, each.mean[0] - (3.2 * std::sqrt(each.variance[0])));
    high = std::max(high, each.mean[0] + (3.2 * std::sqrt(each.variance[0])));
    data.rows.push_back({{predictor.classes[k]}, out.number(each.mean[0])});
    if (!is_flat) data.rows.back().push_back(out.number(each.mean[1]));
  }
  for (Index color = 0; const Index k : drawn) {
    const ClassOutline& each = view.classes[k];
    if (is_flat) {
      chart.series.push_back(bell_series(predictor.classes[k], color,
                                         {each.mean[0], std::sqrt(each.variance[0])},
                                         model.counts[k] / sum_of(model.counts), low, high));
    } else {
      chart.series.push_back(class_ellipse(each, series_ink(color % series_inks)));
      chart.series.push_back(
          {predictor.classes[k], {each.mean[0]}, {each.mean[1]}, chart.series.back().ink, Series::Look::dot});
    }
    ++color;
  }
  chart.fit(&XyChart::across);
  chart.fit(&XyChart::up, 0);
  out.chart(words(Msg::learned_plot), std::move(chart), std::move(data));
  out.aside(is_flat ? Msg::learned_plot_curves : Msg::learned_plot_rings);
  if (predictor.classes.size() > most_drawn)
    out.aside(Msg::classes_left_out,
              {{"shown", words.count(drawn.size())}, {"count", words.count(predictor.classes.size())}});
}

void write_discriminant_terms(ReportWriter& out, const Predictor& predictor, const Discriminant& model) {
  const Words& words = out.words;
  const bool is_linear = model.is_linear();
  std::vector<bool> is_used(predictor.attributes.size());
  for (const DiscriminantTerm& term : model.terms) is_used[term.attribute] = true;
  std::vector<std::string> unused;
  for (std::size_t i = 0; i < is_used.size(); ++i) {
    if (!is_used[i]) unused.push_back(predictor.attributes[i].name);
  }
  out.heading(is_linear ? Msg::learned_functions : Msg::learned_means);
  out.say(is_linear ? Msg::learned_functions_key : Msg::learned_means_key);
  const std::vector<Index> shown = classes_shown(out, model.counts);
  std::vector<std::string> header{words(Msg::attribute_header)};
  for (const Index k : shown) header.push_back(predictor.classes[k]);
  const std::size_t constants = is_linear ? 1 : 0;
  out.listing(std::move(header), model.terms.size() + constants, [&](std::size_t line) {
    if (line < constants) {
      std::vector<Entry> row{{words(Msg::constant_line)}};
      for (const Index k : shown) row.push_back(out.number(raw_constant(model, k)));
      return row;
    }
    const std::size_t t = line - constants;
    const DiscriminantTerm& term = model.terms[t];
    std::vector<Entry> row{{term_text(words, predictor, term)}};
    for (const Index k : shown) {
      if (is_linear) {
        row.push_back(out.number(raw_slope(model, k, t)));
        continue;
      }
      const double deviation = term.scale * std::sqrt(model.covariances[k][t][t]);
      double mean = term.center + (term.scale * model.means[k][t]);
      mean = std::abs(mean) < 1e-9 * term.scale ? 0 : mean;
      row.push_back({words(Msg::mean_and_deviation,
                           {{"mean", words.number(mean, 3)}, {"deviation", words.number(deviation, 2)}}),
                     mean});
    }
    return row;
  });
  if (!unused.empty()) out.aside(Msg::learned_unused, {{"names", words.list(unused)}});
}

void write_class_distances(ReportWriter& out, const Predictor& predictor, const Discriminant& model,
                           const ClassGeometry& geometry) {
  const Words& words = out.words;
  std::vector<std::pair<Index, Index>> pairs;
  std::vector<double> closeness;
  for (Index a = 0; a < model.counts.size(); ++a) {
    for (Index b = a + 1; b < model.counts.size(); ++b) {
      if (model.counts[a] == 0 || model.counts[b] == 0) continue;
      pairs.emplace_back(a, b);
      closeness.push_back(-geometry.squared_distance(a, b));
    }
  }
  const std::vector<Index> order = heaviest_first(closeness, out.detail.rows);
  out.heading(Msg::learned_distances);
  out.listing(
      {words(Msg::classes_header), "D²", "F", "p"}, pairs.size(), [&](std::size_t i) -> std::vector<Entry> {
        constexpr double least_shown = 1e-4;
        const auto [a, b] = pairs[order[i]];
        const HotellingTest test = geometry.test(a, b);
        return {
            {words.list(std::array{predictor.classes[a], predictor.classes[b]})},
            out.number(-closeness[order[i]]),
            out.number(test.f),
            {test.p_value < least_shown ? "< " + words.number(least_shown) : words.number(test.p_value, 2),
             test.p_value}};
      });
  out.aside(Msg::learned_distances_key);
}

}  // namespace

void write_discriminant(ReportWriter& out, const Predictor& predictor, const Discriminant& model) {
  if (model.terms.empty()) return out.say(Msg::learned_nothing);
  const ClassGeometry geometry(model);
  write_canonical_plot(out, predictor, model, geometry.view());
  write_discriminant_terms(out, predictor, model);
  write_class_distances(out, predictor, model, geometry);
}

void write_cascade(ReportWriter& out, const Predictor& predictor, const Cascade& cascade) {
  const Words& words = out.words;
  out.heading(Msg::learned_cascade);
  out.listing({words(Msg::stage_header), words(Msg::rule_rows), words(Msg::chosen_terms_header)},
              cascade.stages.size(), [&](std::size_t place) -> std::vector<Entry> {
                const Discriminant& stage = cascade.stages[place];
                std::vector<std::string> names;
                for (const DiscriminantTerm& term : stage.terms)
                  names.push_back(term_text(words, predictor, term));
                return {{words.count(place + 1)},
                        out.number(sum_of(stage.counts)),
                        {names.empty() ? "" : words.list(names)}};
              });
  const bool is_idle = std::ranges::all_of(cascade.output.all(), [](double weight) { return weight == 0; });
  out.say(is_idle ? Msg::learned_cascade_idle : Msg::learned_cascade_key,
          {{"count", words.count(cascade.hidden.rows())}});
  write_discriminant(out, predictor, cascade.stages.front());
}

}  // namespace forkwise
