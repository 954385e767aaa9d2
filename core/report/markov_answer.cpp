#include <ranges>

#include "core/limits.hpp"
#include "core/math/pairs.hpp"
#include "core/report/kinds.hpp"
#include "core/report/markov.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// As a percentage of a cohort of one, and otherwise as a number of members.
Entry members(const ReportWriter& out, const SolvedMarkov& solved, double number) {
  return solved.slots[solved.plan->cohort_size] == 1 ? out.percent(number) : out.number(number);
}

std::vector<std::size_t> fullest_first(std::span<const double> numbers) {
  std::vector states(std::from_range, std::views::iota(std::size_t{0}, numbers.size()));
  std::ranges::stable_sort(states, std::greater(), [&](std::size_t state) { return numbers[state]; });
  return states;
}

Verdict verdict_on_course(const ReportWriter& out, const SolvedMarkov& solved,
                          std::span<const std::string> strategies) {
  const Words& words = out.words;
  const MarkovPlan& plan = *solved.plan;
  const MarkovSolution& solution = solved.solution;
  const StrategyCourse& course = solution.courses[solution.best.front()];
  const Argument cycles{"cycles", words.count(plan.cycles)};
  if (!plan.has_rewards) {
    const std::span<const double> last = course.trace[plan.cycles];
    std::vector<std::string> others;
    for (const std::size_t state : fullest_first(last)) {
      if (state != plan.markov->watched)
        others.push_back(words(Msg::members_in, {{"number", members(out, solved, last[state]).text},
                                                 {"state", state_name(words, *plan.markov, state)}}));
    }
    return {words(Msg::members_title, {{"number", members(out, solved, last[plan.markov->watched]).text},
                                       {"state", state_name(words, *plan.markov, plan.markov->watched)},
                                       cycles}),
            (strategies.size() > 1
                 ? words(Msg::members_under, {{"strategy", strategies[solution.best.front()]}}) + " "
                 : "") +
                (others.empty() ? "" : words(Msg::members_elsewhere, {{"list", words.list(others)}})),
            false};
  }
  const bool has_effects = plan.preference.willingness.has_value();
  const std::string totals = words(
      !has_effects                        ? Msg::course_total
      : plan.preference.payoffs_are_costs ? Msg::course_totals
                                          : Msg::course_payoffs,
      {cycles,
       {"cost", words.amount(course.cost)},
       {"effect", std::string(trimmed(words.number(course.effect) + " " + plan.preference.effect_unit))}});
  if (strategies.size() == 1)
    return {words(Msg::value_title, {measure_of(words, plan.preference),
                                     {"value", words.amount(solution.values.front().value())}}),
            totals, false};
  Verdict verdict = verdict_on(words, plan.preference, strategies, solution.values, solution.best);
  if (has_effects && solution.best.size() == 1) verdict.text += " " + totals;
  return verdict;
}

std::string class_name(const Words& words, const ClosedClass& closed, std::span<const std::string> states) {
  std::vector<std::string> names;
  for (const Index state : closed.states) names.push_back(states[state]);
  return words.list(names);
}

void write_absorption(ReportWriter& out, const LongRun& run, std::span<const std::string> states) {
  std::vector<Index> passing;
  for (Index state = 0; state < states.size(); ++state) {
    if (run.steps[state] > 0) passing.push_back(state);
  }
  if (passing.empty()) return;
  const Words& words = out.words;
  std::vector header{words(Msg::from), words(Msg::cycles_until_then)};
  for (const ClosedClass& closed : run.classes) {
    if (run.classes.size() > 1)
      header.push_back(words(Msg::ends_in, {{"states", class_name(words, closed, states)}}));
  }
  out.heading(Msg::time_to_absorption);
  out.listing(std::move(header), passing.size(), [&](std::size_t row) {
    std::vector<Entry> entries{{states[passing[row]]}, out.number(run.steps[passing[row]])};
    for (const double chance : run.ends_in[passing[row]]) {
      if (run.classes.size() > 1) entries.push_back(out.probability(chance));
    }
    return entries;
  });
  out.aside(Msg::how_absorption, {{"cycles", words.number(sum_of(run.visits))}});
}

void write_fate(ReportWriter& out, const SolvedMarkov& solved, std::size_t strategy) {
  const Words& words = out.words;
  const Markov& markov = *solved.plan->markov;
  const StrategyCourse& course = solved.solution.courses[strategy];
  const std::optional<LongRun>& run = course.long_run;
  const std::vector<std::string> states = state_names(words, markov);
  std::vector header{words(Msg::state), words(Msg::cycles_in_state), words(Msg::at_the_end)};
  if (run) header.push_back(words(Msg::in_the_long_run));
  out.report.add(Heading{under_strategy(words, Msg::where_time_goes, markov, strategy)});
  out.listing(std::move(header), states.size(), [&](std::size_t state) {
    std::vector<Entry> entries{{states[state]},
                               out.number(course.time_in_state[state]),
                               members(out, solved, course.trace[solved.plan->cycles][state])};
    if (run)
      entries.push_back(members(out, solved, run->average[state] * solved.slots[solved.plan->cohort_size]));
    return entries;
  });
  if (!run)
    return out.aside(
        solved.plan->outcomes[strategy].changes_with_time ? Msg::no_long_run : Msg::long_run_too_large,
        {{"limit", words.count(limits::long_run_states)}});
  if (!run->has_limit) {
    const auto going_round = std::ranges::find_if(run->classes, [&](const ClosedClass& each) {
      return each.period > 1 && run->average[each.states.front()] > 0;
    });
    out.say(Msg::never_settles, {{"states", class_name(words, *going_round, states)},
                                 {"period", words.count(going_round->period)}});
  }
  if (run->classes.size() > 1) out.aside(Msg::depends_on_start);
  write_absorption(out, *run, states);
}

}  // namespace

void write_trace(ReportWriter& out, const SolvedMarkov& solved, std::size_t strategy) {
  constexpr std::size_t most_points = 400;
  const Markov& markov = *solved.plan->markov;
  const Matrix<double>& trace = solved.solution.courses[strategy].trace;
  const bool is_share = solved.slots[solved.plan->cohort_size] == 1;
  XyChart chart{
      {.title = out.words(Msg::cycle_heading),
       .high = static_cast<double>(solved.plan->cycles),
       .is_whole = true},
      {.title = out.words(is_share ? Msg::share_of_cohort : Msg::members_heading), .is_percent = is_share}};
  // Of many states, those in which the cohort spends most time.
  std::vector<std::size_t> shown = fullest_first(solved.solution.courses[strategy].time_in_state);
  shown.resize(std::min(shown.size(), series_inks));
  std::ranges::sort(shown);
  // An odd stride, since an even one would hide a swing between two states.
  const std::size_t stride = (trace.rows() / most_points) | 1U;
  for (const std::size_t state : shown) {
    Series& series = chart.series.emplace_back(state_name(out.words, markov, state));
    series.ink = series_ink(chart.series.size() - 1);
    for (std::size_t row = 0; row < trace.rows(); row += stride) {
      series.xs.push_back(static_cast<double>(row));
      series.ys.push_back(trace[row][state]);
    }
  }
  chart.fit(&XyChart::up, 0);
  const std::size_t listed_every = 1 + (chart.series.front().xs.size() / out.detail.rows);
  out.chart(under_strategy(out.words, Msg::cohort_trace, markov, strategy), std::move(chart), listed_every);
  if (shown.size() < trace.columns())
    out.aside(Msg::fullest_states_shown, {{"count", out.words.count(shown.size())}});
}

void write_answer(ReportWriter& out, const SolvedMarkov& solved) {
  const MarkovPlan& plan = *solved.plan;
  const MarkovSolution& solution = solved.solution;
  std::vector<std::string> strategies;
  for (std::size_t i = 0; i < solution.values.size(); ++i)
    strategies.push_back(strategy_name(out.words, *plan.markov, i));
  const bool is_about_sequences =
      !plan.has_rewards && !solution.readings.empty() && !solution.readings.front().symbols.empty();
  out.report.add(is_about_sequences ? verdict_on_sequence(out.words, solved)
                                    : verdict_on_course(out, solved, strategies));
  if (plan.has_rewards && strategies.size() > 1) {
    write_frontier(out, plan, solved.slots);
    write_options(out, Msg::strategies_heading, plan.preference, strategies, solution.values, solution.best);
  } else if (strategies.size() > 1) {
    out.bars(Msg::strategies_heading, {out.words(Msg::strategy_heading), out.words(Msg::number_at_end)},
             strategies.size(), [&](std::size_t i) {
               return Bar{strategies[i], solution.values[i].value(),
                          members(out, solved, solution.values[i].value()).text};
             });
  }
  write_readings(out, solved);
  write_trace(out, solved, solution.best.front());
  write_fate(out, solved, solution.best.front());
}

}  // namespace forkwise
