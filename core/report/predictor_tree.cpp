// A learned tree, as a diagram and as rules.
#include <algorithm>

#include "core/report/predictor_parts.hpp"
#include "core/scene/predictor_diagrams.hpp"

namespace forkwise {
namespace {

bool has_linked_factors(const ClassNode& leaf) {
  return std::ranges::any_of(leaf.factors, [](const BayesFactor& factor) { return factor.parent != none; });
}

std::string leaf_verdict(const Words& words, const Predictor& predictor, const ClassNode& leaf) {
  if (leaf.factors.empty()) return predictor.classes[leaf.commonest().of];
  return method_title(words, has_linked_factors(leaf) ? ClassMethod::tan : ClassMethod::naive_bayes);
}

ClassCard class_card(const Words& words, const Predictor& predictor, const ClassTree& tree,
                     const ClassNode& node) {
  ClassCard card{.rows = node.rows(), .is_fork = node.children > 0};
  card.answer = node.parent == none
                    ? words(Msg::all_rows_card)
                    : answer_text(words, predictor, tree.nodes[node.parent].question, node.state);
  card.title = card.is_fork
                   ? words(Msg::question_card, {{"name", predictor.attributes[node.question.attribute].name}})
                   : leaf_verdict(words, predictor, node);
  for (const ClassWeight& weight : node.weights) {
    if (card.mix.empty() || card.mix.back().first != series_ink(weight.of))
      card.mix.emplace_back(series_ink(weight.of), 0);
    card.mix.back().second += weight.rows / card.rows;
  }
  return card;
}

/// Of the top levels. The smaller branches of a wide fork share one card.
std::vector<ClassCard> class_cards(const Words& words, const Predictor& predictor, const ClassTree& tree) {
  constexpr std::size_t enough = 300;
  constexpr std::size_t widest = 9;
  std::vector<ClassCard> cards{class_card(words, predictor, tree, tree.nodes[0])};
  std::vector<Index> places{0};
  for (std::size_t next = 0; next < cards.size() && cards.size() < enough; ++next) {
    if (!cards[next].is_fork) continue;
    const ClassNode& node = tree.nodes[places[next]];
    std::vector<double> sizes;
    for (Index i = 0; i < node.children; ++i) sizes.push_back(tree.nodes[node.first_child + i].rows());
    std::vector<Index> shown = heaviest_first(sizes, sizes.size() > widest ? widest - 3 : widest);
    std::ranges::sort(shown);
    cards[next].first_child = static_cast<Index>(cards.size());
    double rest = node.rows();
    for (const Index i : shown) {
      places.push_back(node.first_child + i);
      rest -= cards.emplace_back(class_card(words, predictor, tree, tree.nodes[places.back()])).rows;
    }
    if (shown.size() < sizes.size()) {
      places.push_back(none);
      cards.push_back({words(Msg::more_branches_card, {{"count", words.count(sizes.size() - shown.size())}}),
                       "…",
                       {},
                       rest});
    }
    cards[next].children = static_cast<Index>(cards.size()) - cards[next].first_child;
  }
  return cards;
}

void write_class_diagram(ReportWriter& out, const Predictor& predictor, const ClassTree& tree) {
  const Words& words = out.words;
  std::vector<ClassCard> cards = class_cards(words, predictor, tree);
  std::vector<LegendKey> keys;
  for (std::size_t k = 0; k < std::min(predictor.classes.size(), series_inks + 1); ++k) {
    const bool is_rest = k == series_inks && k + 1 < predictor.classes.size();
    keys.push_back({is_rest ? words(Msg::other_classes_key) : predictor.classes[k], series_ink(k)});
  }
  Listing data{{cards[0].title, words(Msg::rule_then), words(Msg::rule_rows)}};
  for (const ClassCard& card : std::span(cards).subspan(1, cards[0].children))
    data.rows.push_back({{card.answer}, {card.title}, out.number(card.rows)});
  out.figure(words(Msg::learned_tree), std::move(data),
             [cards = std::move(cards), keys, words](float width, const Measure& measure) {
               return class_tree_diagram(cards, keys, words, width, measure);
             });
}

}  // namespace

void write_class_tree(ReportWriter& out, const Predictor& predictor, const ClassTree& tree) {
  if (tree.nodes.size() == 1) {
    const bool was_meant =
        predictor.method == ClassMethod::naive_bayes || predictor.method == ClassMethod::tan;
    if (tree.nodes[0].factors.empty()) return out.say(Msg::learned_nothing);
    if (!was_meant) out.say(Msg::learned_no_split);
    return write_bayes_leaf(out, predictor, tree.nodes[0]);
  }
  const Words& words = out.words;
  std::vector<Index> leaves;
  std::vector<double> sizes;
  for (Index place = 0; place < tree.nodes.size(); ++place) {
    if (tree.nodes[place].children > 0) continue;
    leaves.push_back(place);
    sizes.push_back(tree.nodes[place].rows());
  }
  write_class_diagram(out, predictor, tree);
  out.aside(Msg::learned_tree_key, {{"count", words.count(leaves.size())}});

  out.heading(Msg::learned_rules);
  const std::vector<Index> order = heaviest_first(sizes, sizes.size());
  out.listing({words(Msg::rule_if), words(Msg::rule_then), words(Msg::rule_rows), words(Msg::rule_right)},
              leaves.size(), [&](std::size_t i) -> std::vector<Entry> {
                const ClassNode& leaf = tree.nodes[leaves[order[i]]];
                return {{conditions_text(words, predictor, tree, leaves[order[i]])},
                        {leaf_verdict(words, predictor, leaf)},
                        out.number(leaf.rows()),
                        leaf.factors.empty() ? out.percent(leaf.commonest().rows / leaf.rows()) : Entry{}};
              });

  const auto largest =
      std::ranges::find_if(order, [&](Index i) { return !tree.nodes[leaves[i]].factors.empty(); });
  if (largest == order.end()) return;
  out.heading(Msg::learned_largest_leaf);
  out.say(Msg::learned_leaf_where,
          {{"conditions", conditions_text(words, predictor, tree, leaves[*largest])}});
  write_bayes_leaf(out, predictor, tree.nodes[leaves[*largest]]);
}

}  // namespace forkwise
