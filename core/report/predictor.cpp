#include <algorithm>
#include <limits>

#include "core/report/predictor_parts.hpp"

namespace forkwise {
namespace {

constexpr std::array<std::pair<Msg, Msg>, class_method_names.size()> class_method_texts{{
    {Msg::title_naive_bayes, Msg::purpose_naive_bayes},
    {Msg::title_tan, Msg::purpose_tan},
    {Msg::title_c45, Msg::purpose_c45},
    {Msg::title_bayes_tree, Msg::purpose_bayes_tree},
    {Msg::title_hybrid, Msg::purpose_hybrid},
    {Msg::title_nbtree, Msg::purpose_nbtree},
    {Msg::title_ttree, Msg::purpose_ttree},
    {Msg::title_lda, Msg::purpose_lda},
    {Msg::title_qda, Msg::purpose_qda},
    {Msg::title_boosted_lda, Msg::purpose_boosted_lda},
    {Msg::title_auto_method, Msg::purpose_auto_method},
}};

/// Above one number, and up to another. Either may be infinite.
struct CutRange {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  void narrow(const SplitTest& question, Index state) {
    if (state > 0) low = std::max(low, question.cuts[state - 1]);
    if (state < question.cuts.size()) high = std::min(high, question.cuts[state]);
  }

  [[nodiscard]] std::string text(const Words& words, std::array<Msg, 3> forms,
                                 const std::string& name) const {
    return words(forms[std::isinf(low) ? 0 : (std::isinf(high) ? 1 : 2)],
                 {{"name", name},
                  {"low", std::isinf(low) ? "" : words.number(low, 6)},
                  {"high", std::isinf(high) ? "" : words.number(high, 6)}});
  }
};

}  // namespace

std::string method_title(const Words& words, ClassMethod method) {
  return words(class_method_texts[static_cast<std::size_t>(method)].first);
}

std::string method_purpose(const Words& words, ClassMethod method) {
  return words(class_method_texts[static_cast<std::size_t>(method)].second);
}

std::string answer_text(const Words& words, const Predictor& predictor, const SplitTest& question,
                        Index state) {
  if (state == question.states) return words(Msg::answer_missing);
  if (question.cuts.empty()) return predictor.attributes[question.attribute].labels[state];
  CutRange range;
  range.narrow(question, state);
  return range.text(words, {Msg::answer_up_to, Msg::answer_above, Msg::answer_between}, "");
}

std::string value_text(const Words& words, const Attribute& attribute, double value) {
  if (attribute.is_number()) return std::isnan(value) ? words(Msg::answer_missing) : words.number(value, 6);
  const SplitTest labels{.states = static_cast<Index>(attribute.labels.size())};
  const Index state = labels.answer(value);
  return state == labels.states ? words(Msg::answer_missing) : attribute.labels[state];
}

std::string conditions_text(const Words& words, const Predictor& predictor, const ClassTree& tree,
                            Index node) {
  constexpr std::size_t most = 40;
  std::vector<Index> path;
  for (; node != 0; node = tree.nodes[node].parent) path.push_back(node);
  std::vector<std::string> texts;
  std::vector<std::pair<Index, CutRange>> ranges;  // for each text
  for (; !path.empty() && texts.size() < most; path.pop_back()) {
    const ClassNode& step = tree.nodes[path.back()];
    const SplitTest& question = tree.nodes[step.parent].question;
    const std::string& name = predictor.attributes[question.attribute].name;
    if (question.cuts.empty() || step.state == question.states) {
      texts.push_back(
          words(Msg::condition_is,
                {{"name", name}, {"value", answer_text(words, predictor, question, step.state)}}));
      ranges.emplace_back(none, CutRange{});
      continue;
    }
    const auto place = static_cast<std::size_t>(
        std::ranges::find(ranges, question.attribute, &std::pair<Index, CutRange>::first) - ranges.begin());
    if (place == ranges.size()) {
      ranges.emplace_back(question.attribute, CutRange{});
      texts.emplace_back();
    }
    ranges[place].second.narrow(question, step.state);
    texts[place] = ranges[place].second.text(
        words, {Msg::condition_up_to, Msg::condition_above, Msg::condition_between}, name);
  }
  if (!path.empty()) texts.emplace_back("…");
  std::string all = texts.empty() ? words(Msg::all_rows_card) : texts.front();
  for (std::size_t i = 1; i < texts.size(); ++i)
    all = words(Msg::condition_and, {{"first", all}, {"second", texts[i]}});
  return all;
}

std::string term_text(const Words& words, const Predictor& predictor, const DiscriminantTerm& term) {
  const Attribute& attribute = predictor.attributes[term.attribute];
  if (term.label == none) return attribute.name;
  return words(Msg::condition_is, {{"name", attribute.name}, {"value", attribute.labels[term.label]}});
}

std::vector<Index> heaviest_first(std::span<const double> weights, std::size_t most) {
  std::vector<std::pair<double, Index>> order;
  for (Index place = 0; place < weights.size(); ++place)
    order.emplace_back(std::isnan(weights[place]) ? 0 : -weights[place], place);
  std::ranges::sort(order);
  std::vector<Index> places;
  for (std::size_t i = 0; i < std::min(most, order.size()); ++i) places.push_back(order[i].second);
  return places;
}

std::vector<Index> classes_shown(ReportWriter& out, std::span<const double> weights) {
  std::vector<Index> shown = heaviest_first(weights, std::max<std::size_t>(out.detail.columns / 2, 2));
  std::ranges::sort(shown);
  if (shown.size() < weights.size())
    out.aside(Msg::classes_left_out,
              {{"shown", out.words.count(shown.size())}, {"count", out.words.count(weights.size())}});
  return shown;
}

double raw_slope(const Discriminant& model, Index of, std::size_t term) {
  return model.slopes[of][term] / model.terms[term].scale;
}

double raw_constant(const Discriminant& model, Index of) {
  double constant = model.constants[of];
  for (std::size_t term = 0; term < model.terms.size(); ++term)
    constant -= raw_slope(model, of, term) * model.terms[term].center;
  return constant;
}

Series bell_series(std::string name, Index of, NormalCurve curve, double weight, double low, double high) {
  constexpr int steps = 200;
  Series series{.name = std::move(name), .ink = series_ink(of)};
  for (int step = 0; step <= steps; ++step) {
    series.xs.push_back(std::lerp(low, high, static_cast<double>(step) / steps));
    series.ys.push_back(weight * std::exp(curve.log_density(series.xs.back())));
  }
  return series;
}

void write_learned(ReportWriter& out, const Predictor& predictor) {
  const auto& shape = predictor.body->shape;
  if (const auto* tree = std::get_if<ClassTree>(&shape)) return write_class_tree(out, predictor, *tree);
  if (const auto* cascade = std::get_if<Cascade>(&shape)) return write_cascade(out, predictor, *cascade);
  write_discriminant(out, predictor, std::get<Discriminant>(shape));
}

}  // namespace forkwise
