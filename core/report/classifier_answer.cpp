#include <ranges>

#include "core/report/classifier.hpp"
#include "core/report/predictor.hpp"

namespace forkwise {
namespace {

const Learned& learned_of(const SolvedClassifier& solved) { return *solved.plan->classifier->learned; }

bool has_case(const SolvedClassifier& solved) {
  return !std::ranges::all_of(solved.plan->classifier->values, &std::string::empty);
}

std::string case_text(const Words& words, const SolvedClassifier& solved, Index attribute) {
  const Attribute& known = learned_of(solved).predictor.attributes[attribute];
  return known.name + " = " +
         (known.is_number() ? words.number(solved.plan->values[attribute], 6)
                            : solved.plan->classifier->values[attribute]);
}

/// Within two standard errors of acting blindly, a classifier has shown no skill.
Verdict verdict_on_skill(const Words& words, const SolvedClassifier& solved) {
  const Learned& learned = learned_of(solved);
  const std::string method = method_title(words, learned.predictor.method);
  if (learned.records.empty()) return {method, words(Msg::enter_a_case), false};
  const Judgement& judged = solved.solution.judgements.front();
  if (judged.loss + (2 * judged.standard_error) >= solved.solution.blind_loss) {
    return {words(Msg::no_skill_title),
            words(Msg::no_skill,
                  {{"action", action_names(words, *solved.plan->classifier)[solved.solution.blind_action]}}),
            false};
  }
  return {words(Msg::skill_title, {{"accuracy", words.percent(learned.records.front().accuracy())}}),
          words(Msg::skill_text,
                {{"method", method}, {"rows", words.count(static_cast<std::size_t>(learned.rows()))}}),
          false};
}

void write_reasons(ReportWriter& out, const SolvedClassifier& solved, const Argument& likeliest) {
  constexpr std::size_t most_reasons = 8;
  std::vector<Bar> bars;
  Listing data{.header = {out.words(Msg::value), out.words(Msg::odds_ratio_heading)}};
  for (const auto& [attribute, ratio] : solved.solution.reasons | std::views::take(most_reasons)) {
    const Bar& bar =
        bars.emplace_back(case_text(out.words, solved, attribute), std::log(ratio),
                          (ratio < 0.995 ? "÷ " : "× ") + out.words.number(std::max(ratio, 1 / ratio), 3),
                          ratio < 1 ? Ink::chance : Ink::accent);
    data.rows.push_back({{bar.label}, {bar.value_text, ratio}});
  }
  out.figure(out.words(Msg::why_class, {likeliest}), std::move(data),
             [bars = std::move(bars)](float width, const Measure& measure) {
               return bar_chart(bars, width, measure);
             });
  out.aside(Msg::how_reasons, {likeliest});
}

void write_case(ReportWriter& out, const SolvedClassifier& solved) {
  const ClassifierSolution& solution = solved.solution;
  const Predictor& predictor = learned_of(solved).predictor;
  const Words& words = out.words;
  const std::vector<std::string> names = action_names(words, *solved.plan->classifier);
  Verdict verdict = verdict_on(words, solved.plan->preference, names, solution.risks, solution.best);
  const Argument likeliest{"class", predictor.classes[solution.likeliest]};
  verdict.text += " " + words(Msg::likeliest_class,
                              {likeliest, {"chance", words.percent(solution.posterior[solution.likeliest])}});
  out.report.add(std::move(verdict));
  for (Index attribute = 0; attribute < predictor.attributes.size(); ++attribute) {
    const Attribute& known = predictor.attributes[attribute];
    const std::string& text = solved.plan->classifier->values[attribute];
    const double value = solved.plan->values[attribute];
    if (!known.is_number() && !text.empty() && std::isnan(value))
      out.aside(Msg::value_never_seen, {{"value", case_text(words, solved, attribute)}});
    if (known.is_number() && (value < known.low || value > known.high))
      out.aside(Msg::value_beyond_data, {{"value", case_text(words, solved, attribute)},
                                         {"low", words.number(known.low)},
                                         {"high", words.number(known.high)}});
  }
  std::vector<std::pair<double, std::size_t>> order;
  for (std::size_t k = 0; k < predictor.classes.size(); ++k)
    order.emplace_back(predictor.classes.size() > 6 ? -solution.posterior[k] : 0, k);
  std::ranges::sort(order);
  out.bars(Msg::case_posterior, {words(Msg::class_heading), words(Msg::probability)}, order.size(),
           [&](std::size_t place) {
             const std::size_t k = order[place].second;
             return Bar{predictor.classes[k], solution.posterior[k], words.percent(solution.posterior[k]),
                        Ink::accent, 1};
           });
  write_options(out, Msg::risk_of_each_action, solved.plan->preference, names, solution.risks, solution.best);
  if (solution.reasons.size() > 1) write_reasons(out, solved, likeliest);
}

void write_unseen_rows(ReportWriter& out, const SolvedClassifier& solved) {
  const ClassifierSolution& solution = solved.solution;
  const Judgement& judged = solution.judgements.front();
  out.heading(Msg::on_unseen_rows);
  out.say(Msg::loss_on_unseen,
          {{"loss", out.words.amount(judged.loss)},
           {"error", out.words.number(judged.standard_error, 2)},
           {"blind", out.words.amount(solution.blind_loss)},
           {"action", action_names(out.words, *solved.plan->classifier)[solution.blind_action]}});
  write_confusion(out, solved, 0);
}

}  // namespace

std::vector<std::string> action_names(const Words& words, const Classifier& classifier) {
  std::vector<std::string> names;
  for (const auto& action : classifier.actions)
    names.push_back(words.name(action->name, Msg::action_number, names.size()));
  return names;
}

void write_answer(ReportWriter& out, const SolvedClassifier& solved) {
  const Learned& learned = learned_of(solved);
  if (has_case(solved)) {
    write_case(out, solved);
  } else {
    out.report.add(learned.cutoff ? cutoff_verdict(out.words, solved) : verdict_on_skill(out.words, solved));
  }
  if (learned.cutoff) write_cutoff_outcomes(out, solved);
  if (!learned.records.empty()) write_unseen_rows(out, solved);
}

void write_inputs(ReportWriter& out, const Result& result, const SolvedClassifier& solved) {
  const Learned& learned = learned_of(solved);
  const ClassifierSolution& solution = solved.solution;
  const std::vector<std::string> names = action_names(out.words, *solved.plan->classifier);
  std::vector<std::string> header{out.words(Msg::action)};
  header.insert(header.end(), learned.predictor.classes.begin(), learned.predictor.classes.end());
  out.heading(Msg::losses);
  out.listing(std::move(header), names.size() + 1, [&](std::size_t row) {
    std::vector<Entry> entries{{row == 0 ? out.words(Msg::prior_row) : names[row - 1]}};
    for (std::size_t k = 0; k < learned.classes(); ++k)
      entries.push_back(row == 0 ? out.probability(solution.priors[k])
                                 : out.amount(solution.stakes.losses[row - 1][k]));
    return entries;
  });
  if (!result.problems.empty()) return;
  if (learned.cutoff) return write_cutoff_charts(out, solved);
  if (!learned.records.empty()) {
    write_comparison(out, solved);
    write_track(out, solved, 0, class_of_interest(learned));
  }
  write_learned(out, learned.predictor);
}

void write_working(ReportWriter& out, const SolvedClassifier& solved) {
  const Learned& learned = learned_of(solved);
  const ClassifierSolution& solution = solved.solution;
  const Words& words = out.words;
  const std::vector<std::string>& classes = learned.predictor.classes;
  if (learned.cutoff) write_cutoff_working(out, solved);
  if (!has_case(solved)) {
    if (learned.cutoff) return;
    out.aside(Msg::working_without_case);
  } else if (!learned.cutoff) {
    write_reasoning(out, learned.predictor, solved.plan->values);
  }
  if (learned.cutoff || !std::ranges::all_of(solved.plan->classifier->priors, &Cell::is_blank)) {
    out.heading(Msg::under_the_priors);
    out.aside(learned.cutoff ? Msg::how_cutoff_posterior : Msg::how_priors);
    double total = 0;
    for (std::size_t k = 0; k < classes.size(); ++k)
      total += solution.priors[k] * solved.plan->likelihoods[k];
    out.steps(classes.size(), [&](std::size_t k) {
      return classes[k] + ": " + out.times(solution.priors[k], solved.plan->likelihoods[k]) + " / " +
             words.number(total) + " = " + words.probability(solution.posterior[k]);
    });
  }
  const std::vector<std::string> names = action_names(words, *solved.plan->classifier);
  out.heading(Msg::risk_of_each_action);
  out.aside(Msg::how_action_risk);
  out.steps(names.size(), [&](std::size_t action) {
    return names[action] + ": " +
           mixture(out, solved.plan->preference, solution.posterior, solution.stakes.losses[action],
                   solution.risks[action].value());
  });
}

}  // namespace forkwise
