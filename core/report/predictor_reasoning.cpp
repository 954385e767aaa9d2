// The working for one case.
#include <algorithm>

#include "core/math/pairs.hpp"
#include "core/report/predictor_parts.hpp"

namespace forkwise {
namespace {

/// A table of working with a column for each of the likeliest classes, which ends in their probabilities.
class CaseWorking {
 public:
  CaseWorking(ReportWriter& writer, const Predictor& model, Case given)
      : out_(writer), words_(writer.words), predictor_(model), values_(given), shares_(model.classes.size()) {
    predictor_.posterior(values_, shares_);
  }

  void write(const ClassTree& tree) {
    std::vector<std::string> path;
    Index place = 0;
    while (place != none && tree.nodes[place].children > 0) {
      const SplitTest& question = tree.nodes[place].question;
      const Index next = tree.branch(tree.nodes[place], values_);
      const Argument fact{"fact", fact_of(question.attribute)};
      place = next;
      if (next == none) {
        path.push_back(words_(Msg::case_shared, {fact}));
        break;
      }
      const Argument rows{"rows", words_.number(tree.nodes[next].rows())};
      const bool is_compared = !question.cuts.empty() && tree.nodes[next].state < question.states;
      path.push_back(words_(
          is_compared ? Msg::case_compared : Msg::case_followed,
          {fact, rows, {"answer", answer_text(words_, predictor_, question, tree.nodes[next].state)}}));
    }
    out_.steps(path.size(), [&](std::size_t i) { return path[i]; });
    if (place == none) return write_blend(tree);
    const ClassNode& leaf = tree.nodes[place];
    if (!leaf.factors.empty()) return write_bayes(tree, leaf);
    start(Msg::case_counts_key);
    std::vector<double> counts(shares_.size());
    for (const ClassWeight& weight : leaf.weights) counts[weight.of] = weight.rows;
    add(words_(Msg::rule_rows), [&](Index k) { return counts[k]; });
    finish();
  }

  void write(const Discriminant& model) {
    std::vector<double> scores(shares_.size());
    std::vector<double> standard;
    model.score(values_, scores, standard);
    start(model.is_linear() ? Msg::case_linear_key : Msg::case_quadratic_key);
    if (model.is_linear()) {
      add(words_(Msg::constant_line), [&](Index k) { return raw_constant(model, k); });
      const auto value = [&](std::size_t t) {
        return model.terms[t].center + (model.terms[t].scale * standard[t]);
      };
      const auto label = [&](std::size_t t) {
        const DiscriminantTerm& term = model.terms[t];
        if (term.label == none) return fact_of(term.attribute);
        return words_(Msg::case_label_term, {{"term", term_text(words_, predictor_, term)},
                                             {"value", words_.number(tidy(value(t)))}});
      };
      add_parts(
          model.terms.size(), label,
          [&](std::size_t t, Index k) { return raw_slope(model, k, t) * tidy(value(t)); }, std::identity{});
    } else {
      const auto log_prior = [&](Index k) { return std::log(model.counts[k] / sum_of(model.counts)); };
      add(words_(Msg::log_prior_line), log_prior);
      add(words_(Msg::narrowness_line), [&](Index k) { return model.constants[k] - log_prior(k); });
      add(words_(Msg::distance_line), [&](Index k) { return scores[k] - model.constants[k]; });
    }
    add(words_(Msg::class_score_line), [&](Index k) { return scores[k]; });
    finish();
  }

  void write(const Cascade& cascade) {
    std::vector<double> signals(cascade.hidden.columns());
    std::vector<double> units(cascade.output.columns());
    std::vector<double> first(shares_.size());
    std::vector<double> standard;
    start(Msg::case_cascade_key);
    for (std::size_t stage = 0; stage < cascade.stages.size(); ++stage) {
      cascade.stages[stage].score(values_, first, standard);
      soften(first);
      add_shares(words_(Msg::stage_says_line, {{"number", words_.count(stage + 1)}}), first);
    }
    cascade.signal(values_, signals, first, standard);
    std::vector<double> scores = first;
    cascade.combine(signals, units, scores);
    add(words_(Msg::first_score_line), [&](Index k) { return first[k]; });
    add(words_(Msg::correction_line), [&](Index k) { return scores[k] - first[k]; });
    add(words_(Msg::class_score_line), [&](Index k) { return scores[k]; });
    finish();
  }

 private:
  /// Without what rounding leaves of a 0.
  static double tidy(double value) { return std::abs(value) < 1e-12 ? 0 : value; }

  [[nodiscard]] std::string fact_of(Index attribute) const {
    const Attribute& asked = predictor_.attributes[attribute];
    return words_(Msg::condition_is,
                  {{"name", asked.name}, {"value", value_text(words_, asked, values_[attribute])}});
  }

  void write_blend(const ClassTree& tree) {
    PosteriorRoom room;
    reach_leaves(tree, values_, room);
    std::vector<double> parts;
    for (const auto& [leaf, share] : room.pending) parts.push_back(share);
    start(Msg::case_blend_key);
    std::vector<double> own(shares_.size());
    const std::vector<Index> listed = heaviest_first(parts, out_.detail.rows / 4);
    for (const Index i : listed) {
      const Index leaf = room.pending[i].first;
      leaf_posterior(tree, tree.nodes[leaf], values_, own, room);
      add_shares(
          words_(Msg::case_leaf_share, {{"share", words_.percent(parts[i])},
                                        {"conditions", conditions_text(words_, predictor_, tree, leaf)}}),
          own);
    }
    finish();
    if (listed.size() < parts.size())
      out_.aside(Msg::rows_left_out, {{"count", words_.count(parts.size() - listed.size())}});
  }

  void write_bayes(const ClassTree& tree, const ClassNode& leaf) {
    std::vector<double> priors(shares_.size());
    tree.priors(leaf, priors);
    std::vector<Index> groups(shares_.size(), none);
    for (Index group = 0; group < leaf.weights.size(); ++group) groups[leaf.weights[group].of] = group;
    const auto log_likelihood = [&](const BayesFactor& factor, Index k) {
      const double value = values_[factor.question.attribute];
      if (groups[k] == none) return std::nan("");
      if (factor.curves.empty()) return std::log(chances_for(leaf, factor, values_)[groups[k]]);
      return std::isnan(value) ? 0 : factor.curves[groups[k]].log_density(value);
    };
    std::vector<const BayesFactor*> used;
    std::vector<std::string> skipped;
    for (const BayesFactor& factor : leaf.factors) {
      if (log_likelihood(factor, leaf.weights[0].of) != 0) {
        used.push_back(&factor);
      } else {
        skipped.push_back(predictor_.attributes[factor.question.attribute].name);
      }
    }
    start(Msg::case_bayes_key);
    add_shares(words_(Msg::class_prior_line), priors);
    const auto label = [&](std::size_t i) {
      const SplitTest& question = used[i]->question;
      std::string fact = fact_of(question.attribute);
      if (!used[i]->curves.empty()) return words_(Msg::case_density, {{"fact", fact}});
      if (!question.cuts.empty()) {
        const Index state = question.answer(values_[question.attribute]);
        fact = words_(Msg::case_in_range,
                      {{"fact", fact}, {"answer", answer_text(words_, predictor_, question, state)}});
      }
      if (used[i]->parent == none) return fact;
      return words_(Msg::case_given,
                    {{"fact", fact}, {"given", fact_of(leaf.factors[used[i]->parent].question.attribute)}});
    };
    add_parts(
        used.size(), label, [&](std::size_t i, Index k) { return log_likelihood(*used[i], k); },
        [](double sum) { return std::exp(sum); });
    add(words_(Msg::class_product_line), [&](Index k) {
      double sum = groups[k] == none ? std::nan("") : std::log(priors[k]);
      for (const BayesFactor* factor : used) sum += log_likelihood(*factor, k);
      return std::exp(sum);
    });
    finish();
    if (!skipped.empty()) out_.aside(Msg::case_skipped, {{"names", words_.list(skipped)}});
    if (std::ranges::any_of(shown_, [&](Index k) { return groups[k] == none; }))
      out_.aside(Msg::case_absent_classes);
  }

  void start(Msg key) {
    out_.say(key);
    shown_ = classes_shown(out_, shares_);
    table_.header = {""};
    for (const Index k : shown_) table_.header.push_back(predictor_.classes[k]);
  }

  void add(std::string label, const std::function<double(Index)>& number) {
    table_.rows.push_back({{std::move(label)}});
    for (const Index k : shown_)
      table_.rows.back().push_back(out_.number(std::isinf(number(k)) ? std::nan("") : number(k)));
  }

  void add_shares(std::string label, std::span<const double> shares) {
    table_.rows.push_back({{std::move(label)}});
    for (const Index k : shown_) table_.rows.back().push_back(out_.probability(shares[k]));
  }

  /// Parts of a sum, each shown through `show`. Of too many, those that matter least share the last line.
  void add_parts(std::size_t count, const std::function<std::string(std::size_t)>& label,
                 const std::function<double(std::size_t, Index)>& part,
                 const std::function<double(double)>& show) {
    const std::vector<Index> rivals = heaviest_first(shares_, 2);
    std::vector<double> swings(count);
    const std::size_t most = count < out_.detail.rows ? count : out_.detail.rows / 2;
    for (std::size_t i = 0; i < count && most < count; ++i)
      swings[i] = std::abs(part(i, rivals[0]) - part(i, rivals[1]));
    const std::vector<Index> order = heaviest_first(swings, count);
    for (const Index i : std::span(order).first(most))
      add(label(i), [&](Index k) { return show(part(i, k)); });
    if (most == count) return;
    add(words_(Msg::case_other_parts, {{"count", words_.count(count - most)}}), [&](Index k) {
      double sum = 0;
      for (const Index i : std::span(order).subspan(most)) sum += part(i, k);
      return show(sum);
    });
  }

  void finish() {
    add_shares(words_(Msg::class_probability_line), shares_);
    out_.report.add(std::move(table_));
  }

  ReportWriter& out_;
  const Words& words_;
  const Predictor& predictor_;
  Case values_;
  std::vector<double> shares_;
  std::vector<Index> shown_;
  Listing table_;
};

}  // namespace

void write_reasoning(ReportWriter& out, const Predictor& predictor, Case values) {
  CaseWorking working(out, predictor, values);
  std::visit([&](const auto& shape) { working.write(shape); }, predictor.body->shape);
}

}  // namespace forkwise
