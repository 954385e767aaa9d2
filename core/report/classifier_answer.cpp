#include <ranges>

#include "core/report/classifier.hpp"
#include "core/report/predictor.hpp"

namespace forkwise {
namespace {

const Learned& learned_of(const SolvedClassifier& solved) { return *solved.plan->classifier->learned; }

bool has_case(const SolvedClassifier& solved) {
  return !std::ranges::all_of(solved.plan->classifier->values, &std::string::empty);
}

std::string case_value_text(const Words& words, const SolvedClassifier& solved, Index attribute) {
  return learned_of(solved).predictor.attributes[attribute].is_number()
             ? words.number(solved.plan->values[attribute], 6)
             : solved.plan->classifier->values[attribute];
}

std::string case_text(const Words& words, const SolvedClassifier& solved, Index attribute) {
  return learned_of(solved).predictor.attributes[attribute].name + " = " +
         case_value_text(words, solved, attribute);
}

/// Within two standard errors of acting blindly, a classifier has shown no skill.
std::optional<Verdict> doubt_of(const Words& words, const SolvedClassifier& solved) {
  const Learned& learned = learned_of(solved);
  if (learned.cutoff)
    return learned.cutoff->separates ? std::nullopt : std::optional(cutoff_verdict(words, solved));
  if (learned.records.empty()) return std::nullopt;
  const Judgement& judged = solved.solution.judgements.front();
  if (judged.loss + (2 * judged.standard_error) < solved.solution.blind_loss) return std::nullopt;
  return Verdict{
      words(Msg::no_skill_title),
      words(Msg::no_skill,
            {{"action", action_names(words, *solved.plan->classifier)[solved.solution.blind_action]}}),
      false};
}

Verdict verdict_on_skill(const Words& words, const SolvedClassifier& solved) {
  const Learned& learned = learned_of(solved);
  const std::string method = method_title(words, learned.predictor.method);
  if (learned.records.empty()) return {method, words(Msg::enter_a_case), false};
  return doubt_of(words, solved)
      .value_or(Verdict{
          words(Msg::skill_title, {{"accuracy", words.percent(learned.records.front().accuracy())}}),
          words(Msg::skill_text,
                {{"method", method}, {"rows", words.count(static_cast<std::size_t>(learned.rows()))}}),
          false});
}

/// No data could support a probability that is any nearer to 0 or 1.
std::string bounded_percent(const Words& words, double share) {
  constexpr double least = 1e-6;
  if (share < least) return "< " + words.percent(least);
  return share > 1 - least ? "> " + words.percent(1 - least) : words.percent(share);
}

/// It is not shown as a recommendation where the classifier, or the case, cannot be trusted.
Verdict verdict_on_case(const Words& words, const SolvedClassifier& solved,
                        std::span<const std::string> names) {
  const ClassifierSolution& solution = solved.solution;
  const Predictor& predictor = learned_of(solved).predictor;
  Verdict verdict = verdict_on(words, solved.plan->preference, names, solution.risks, solution.best);
  if (!predictor.target.empty() && std::ranges::contains(predictor.classes, verdict.title))
    verdict.title = words(Msg::class_of_target, {{"target", predictor.target}, {"class", verdict.title}});
  verdict.text += " " + words(Msg::likeliest_class,
                              {{"class", predictor.classes[solution.likeliest]},
                               {"chance", bounded_percent(words, solution.posterior[solution.likeliest])}});
  const auto warn = [&](const std::string& text) {
    verdict.text += " " + text;
    verdict.recommends = false;
  };
  if (const auto doubt = doubt_of(words, solved)) warn(words(Msg::do_not_rely, {{"reason", doubt->text}}));
  for (Index place = 0; place < predictor.attributes.size(); ++place) {
    const Attribute& known = predictor.attributes[place];
    if (known.is_number() && is_far_outside(known, solved.plan->values[place]))
      warn(words(Msg::value_beyond_data, {{"value", case_text(words, solved, place)},
                                          {"low", words.number(known.low)},
                                          {"high", words.number(known.high)}}));
  }
  return verdict;
}

void write_reasons(ReportWriter& out, const SolvedClassifier& solved, const Argument& likeliest) {
  constexpr std::size_t most_reasons = 8;
  std::vector<Bar> bars;
  Listing data{.header = {out.words(Msg::value), out.words(Msg::odds_ratio_heading)}};
  for (const auto& [attribute, ratio] : solved.solution.reasons | std::views::take(most_reasons)) {
    // The value comes first, since a long label is cut short.
    const Bar& bar = bars.emplace_back(
        case_value_text(out.words, solved, attribute) + " (" +
            learned_of(solved).predictor.attributes[attribute].name + ")",
        std::log(ratio), (ratio < 0.995 ? "÷ " : "× ") + out.words.number(std::max(ratio, 1 / ratio), 3),
        ratio < 1 ? Ink::chance : Ink::accent);
    data.rows.push_back({{case_text(out.words, solved, attribute)}, {bar.value_text, ratio}});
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
  out.report.add(verdict_on_case(words, solved, names));
  for (Index attribute = 0; attribute < predictor.attributes.size(); ++attribute) {
    const Attribute& known = predictor.attributes[attribute];
    const std::string& text = solved.plan->classifier->values[attribute];
    const double value = solved.plan->values[attribute];
    if (!known.is_number() && !text.empty() && std::isnan(value))
      out.aside(Msg::value_never_seen, {{"value", case_text(words, solved, attribute)}});
  }
  std::vector<std::pair<double, std::size_t>> order;
  for (std::size_t k = 0; k < predictor.classes.size(); ++k)
    order.emplace_back(predictor.classes.size() > 6 ? -solution.posterior[k] : 0, k);
  std::ranges::sort(order);
  out.bars(Msg::case_posterior, {words(Msg::class_heading), words(Msg::probability)}, order.size(),
           [&](std::size_t place) {
             const std::size_t k = order[place].second;
             return Bar{predictor.classes[k], solution.posterior[k],
                        bounded_percent(words, solution.posterior[k]), Ink::accent, 1};
           });
  write_options(out, Msg::risk_of_each_action, solved.plan->preference, names, solution.risks, solution.best);
  if (solution.reasons.size() > 1)
    write_reasons(out, solved, {"class", predictor.classes[solution.likeliest]});
}

void write_unseen_rows(ReportWriter& out, const SolvedClassifier& solved) {
  const ClassifierSolution& solution = solved.solution;
  const Judgement& judged = solution.judgements.front();
  out.heading(Msg::on_unseen_rows);
  out.say(Msg::loss_on_unseen,
          {{"loss", out.words.amount(judged.loss)},
           {"error", out.words.amount(round_to_digits(judged.standard_error, 2))},
           {"blind", out.words.amount(solution.blind_loss)},
           {"action", action_names(out.words, *solved.plan->classifier)[solution.blind_action]}});
  if (learned_of(solved).classes() <= 5) write_confusion(out, solved, 0);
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
