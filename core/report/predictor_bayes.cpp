// Naive Bayes and TAN: the network, and the tables or curves of the attributes that tell most.
#include <algorithm>
#include <numbers>

#include "core/math/pairs.hpp"
#include "core/math/special.hpp"
#include "core/report/predictor_parts.hpp"
#include "core/scene/predictor_diagrams.hpp"

namespace forkwise {
namespace {

/// P(state | class), by state and then by the leaf's classes.
std::span<const double> plain_chances(const ClassNode& leaf, const BayesFactor& factor) {
  const std::size_t classes = leaf.weights.size();
  return std::span(factor.chances)
      .last((factor.question.states + 1) * classes)
      .first(factor.question.states * classes);
}

/// The mutual information of an attribute and the class, in bits. A curve is judged at evenly likely values.
double bits_told(const ClassNode& leaf, const BayesFactor& factor, std::span<const double> priors,
                 std::span<const double> quantiles) {
  const std::size_t classes = priors.size();
  double told = 0;
  if (factor.curves.empty()) {
    for (auto rest = plain_chances(leaf, factor); !rest.empty(); rest = rest.subspan(classes)) {
      const double evidence = dot(priors, rest);
      for (std::size_t k = 0; k < classes; ++k) told += priors[k] * rest[k] * std::log(rest[k] / evidence);
    }
    return std::max(told / std::numbers::ln2, 0.0);
  }
  const std::vector<Index> common = heaviest_first(priors, 8);
  std::vector<double> shares(common.size());
  std::vector<double> weights;
  for (const Index k : common) weights.push_back(priors[k]);
  for (std::size_t own = 0; own < common.size(); ++own) {
    const NormalCurve& curve = factor.curves[common[own]];
    for (const double z : quantiles) {
      for (std::size_t k = 0; k < common.size(); ++k)
        shares[k] = factor.curves[common[k]].log_density(curve.mean + (z * curve.deviation));
      soften(shares);
      told += weights[own] * std::log(shares[own] * sum_of(weights) / dot(shares, weights));
    }
  }
  return std::max(told / static_cast<double>(quantiles.size()) / std::numbers::ln2, 0.0);
}

void write_class_network(ReportWriter& out, const Predictor& predictor, const ClassNode& leaf,
                         std::span<const Index> shown) {
  const auto name_of = [&](Index place) {
    return predictor.attributes[leaf.factors[place].question.attribute].name;
  };
  // Each attribute is followed by those that depend on it, which keeps the links short.
  std::vector<Index> order;
  std::vector<Index> pending;
  const auto follow = [&](const auto& is_next) {
    for (std::size_t i = shown.size(); i-- > 0;) {
      if (is_next(leaf.factors[shown[i]].parent)) pending.push_back(shown[i]);
    }
  };
  follow([&](Index parent) { return !std::ranges::contains(shown, parent); });
  while (!pending.empty()) {
    order.push_back(pending.back());
    pending.pop_back();
    follow([&](Index parent) { return parent == order.back(); });
  }
  std::vector<LinkedAttribute> attributes;
  Listing data{{out.words(Msg::attribute_header), out.words(Msg::depends_on_header)}};
  for (const Index place : order) {
    const Index parent = leaf.factors[place].parent;
    const auto found = std::ranges::find(order, parent);
    attributes.push_back(
        {name_of(place), found == order.end() ? none : static_cast<Index>(found - order.begin())});
    std::vector<std::string> parents{predictor.target};
    if (parent != none) parents.push_back(name_of(parent));
    data.rows.push_back({{name_of(place)}, {out.words.list(parents)}});
  }
  out.figure(out.words(Msg::learned_network), std::move(data),
             [target = predictor.target, attributes](float width, const Measure& measure) {
               return class_network_diagram(target, attributes, width, measure);
             });
}

void write_factor_curves(ReportWriter& out, const Predictor& predictor, const ClassNode& leaf,
                         const BayesFactor& factor, std::span<const Index> shown) {
  const Attribute& attribute = predictor.attributes[factor.question.attribute];
  XyChart chart{.across = {attribute.name}, .up = {.is_hidden = true}, .height = 150};
  Listing data{{predictor.target, out.words(Msg::mean_header), out.words(Msg::deviation_header)}};
  for (const Index k : shown) {
    const NormalCurve& curve = factor.curves[k];
    const Index of = leaf.weights[k].of;
    chart.series.push_back(bell_series(predictor.classes[of], static_cast<Index>(chart.series.size()), curve,
                                       1, attribute.low, attribute.high));
    data.rows.push_back({{predictor.classes[of]}, out.number(curve.mean), out.number(curve.deviation)});
  }
  chart.fit(&XyChart::across);
  chart.fit(&XyChart::up, 0);
  out.chart(out.words(Msg::learned_factor, {{"name", attribute.name}, {"target", predictor.target}}),
            std::move(chart), std::move(data));
}

void write_factor_table(ReportWriter& out, const Predictor& predictor, const ClassNode& leaf,
                        const BayesFactor& factor, std::span<const Index> shown) {
  const std::string& name = predictor.attributes[factor.question.attribute].name;
  const std::size_t classes = leaf.weights.size();
  const std::span<const double> chances = plain_chances(leaf, factor);
  std::vector<Index> seen;
  for (Index state = 0; state < factor.question.states; ++state) {
    if (chances[state * classes] < 1) seen.push_back(state);
  }
  out.heading(Msg::learned_factor, {{"name", name}, {"target", predictor.target}});
  std::vector<std::string> header{name};
  for (const Index k : shown) header.push_back(predictor.classes[leaf.weights[k].of]);
  out.listing(std::move(header), seen.size(), [&](std::size_t i) {
    std::vector<Entry> row{{answer_text(out.words, predictor, factor.question, seen[i])}};
    for (const Index k : shown) row.push_back(out.probability(chances[(seen[i] * classes) + k]));
    return row;
  });
  if (factor.parent != none)
    out.aside(Msg::learned_factor_given,
              {{"name", predictor.attributes[leaf.factors[factor.parent].question.attribute].name}});
}

}  // namespace

void write_bayes_leaf(ReportWriter& out, const Predictor& predictor, const ClassNode& leaf) {
  constexpr std::size_t most_drawn = 16;
  const Words& words = out.words;
  const double rows = leaf.rows();
  std::vector<double> priors;
  for (const ClassWeight& weight : leaf.weights) priors.push_back(weight.rows / rows);
  std::array<double, 16> quantiles{};
  for (std::size_t i = 0; i < quantiles.size(); ++i)
    quantiles[i] = normal_quantile((static_cast<double>(i) + 0.5) / quantiles.size());
  std::vector<double> bits;
  for (const BayesFactor& factor : leaf.factors) bits.push_back(bits_told(leaf, factor, priors, quantiles));
  const std::vector<Index> order = heaviest_first(bits, bits.size());

  write_class_network(out, predictor, leaf, std::span(order).first(std::min(order.size(), most_drawn)));
  if (order.size() > most_drawn)
    out.aside(Msg::learned_network_part,
              {{"shown", words.count(most_drawn)}, {"count", words.count(order.size())}});
  out.bars(Msg::learned_bits, {words(Msg::attribute_header), words(Msg::bits_header)}, order.size(),
           [&](std::size_t i) {
             return Bar{predictor.attributes[leaf.factors[order[i]].question.attribute].name, bits[order[i]],
                        words.number(std::round(1e3 * bits[order[i]]) / 1e3)};
           });
  const std::vector<Index> shown = classes_shown(out, priors);
  for (const Index place :
       std::span(order).first(std::min({order.size(), 1 + (out.detail.rows / 12), most_drawn}))) {
    const BayesFactor& factor = leaf.factors[place];
    (factor.curves.empty() ? write_factor_table : write_factor_curves)(out, predictor, leaf, factor, shown);
  }
}

}  // namespace forkwise
