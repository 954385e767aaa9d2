#include "core/report/kinds.hpp"
#include "core/report/markov.hpp"

namespace forkwise {
namespace {

/// Each state after the first cycle, from the states that feed it.
void write_first_cycle(ReportWriter& out, const SolvedMarkov& solved, std::size_t strategy) {
  const MarkovPlan& plan = *solved.plan;
  const Stages& stages = plan.cohort->strategies[strategy];
  const Matrix<double>& trace = solved.solution.courses[strategy].trace;
  out.report.add(Heading{under_strategy(out.words, Msg::first_cycle, *plan.markov, strategy)});
  out.aside(Msg::how_first_cycle);
  out.steps(trace.columns(), [&](std::size_t state) {
    std::vector<std::string> terms;
    for (const Stages::Move& move : stages.moves) {
      const double before = trace[0][stages.states[move.from]];
      const bool is_first_stage = move.from == 0 || stages.states[move.from - 1] != stages.states[move.from];
      if (stages.states[move.to] == state && is_first_stage && before > 0)
        terms.push_back(out.words.number(before) + "\u00a0×\u00a0" +
                        out.words.probability(solved.slots[plan.inputs[move.chance.first]]));
    }
    const std::string sum = out.series(terms.size(), [&](std::size_t i) { return terms[i]; });
    return state_name(out.words, *plan.markov, state) + ": " + (sum.empty() ? "" : sum + " = ") +
           out.words.number(trace[1][state]);
  });
}

/// What each state and each move adds in the first cycle. A tunnel's members would need a line for each
/// stage.
void write_first_amounts(ReportWriter& out, const SolvedMarkov& solved, std::size_t strategy, Index measure) {
  const MarkovPlan& plan = *solved.plan;
  const Stages& stages = plan.cohort->strategies[strategy];
  const Matrix<double>& trace = solved.solution.courses[strategy].trace;
  if (stages.states.size() != trace.columns()) return;
  const auto value = [&](ByCycle number) { return solved.slots[plan.inputs[number.first]]; };
  const double discount = value({plan.cohort->discounts.at(measure)});
  const auto product = [&](std::initializer_list<double> factors) {
    std::vector<std::string> shown;
    for (const double factor : factors) {
      if (factor != 1 || (shown.empty() && &factor == factors.end() - 1)) shown.push_back(out.term(factor));
    }
    return std::pair(join(shown, "\u00a0×\u00a0"), std::ranges::fold_left(factors, 1.0, std::multiplies()));
  };
  const auto name = [&](Index state) { return state_name(out.words, *plan.markov, state); };
  std::vector<std::string> lines;
  for (const auto& [state, amount, of_measure] : stages.for_staying) {
    const auto [before, at_start] = product({value(plan.cohort->opening), trace[0][state]});
    const auto [after, at_end] = product({value(plan.cohort->closing), trace[1][state], discount});
    if (of_measure != measure || at_start + at_end == 0) continue;
    const std::string counted =
        at_start == 0 || at_end == 0 ? (at_end == 0 ? before : after) : "(" + before + " + " + after + ")";
    lines.push_back(name(state) + ": " + counted + "\u00a0×\u00a0" + out.term(value(amount)) + " = " +
                    out.words.number((at_start + at_end) * value(amount)));
  }
  for (const auto& [place, amount, of_measure] : stages.for_moving) {
    const Stages::Move& move = stages.moves[place];
    const auto [text, paid] = product({trace[0][move.from], value(move.chance), discount, value(amount)});
    if (of_measure == measure && paid != 0)
      lines.push_back(name(move.from) + " → " + name(move.to) + ": " + text + " = " + out.words.number(paid));
  }
  if (!lines.empty()) out.say(measure == 0 ? Msg::first_cycle_costs : Msg::first_cycle_effects);
  out.steps(lines.size(), [&](std::size_t i) { return lines[i]; });
}

void write_cycles(ReportWriter& out, const SolvedMarkov& solved, std::size_t strategy) {
  const MarkovPlan& plan = *solved.plan;
  const StrategyCourse& course = solved.solution.courses[strategy];
  const bool has_effects = plan.preference.willingness.has_value();
  std::vector<std::string> header = state_names(out.words, *plan.markov);
  header.insert(header.begin(), out.words(Msg::cycle_heading));
  if (plan.has_rewards)
    header.push_back(out.words(plan.preference.payoffs_are_costs ? Msg::cost : Msg::payoff));
  if (has_effects) header.push_back(out.words(Msg::effect));
  out.report.add(Heading{under_strategy(out.words, Msg::cycle_by_cycle, *plan.markov, strategy)});
  out.listing(std::move(header), course.trace.rows(), [&](std::size_t cycle) {
    std::vector<Entry> entries{{out.words.count(cycle), static_cast<double>(cycle)}};
    for (const double number : course.trace[cycle]) entries.push_back(out.number(number));
    if (plan.has_rewards) entries.push_back(out.amount(course.costs[cycle]));
    if (has_effects) entries.push_back(out.number(course.effects[cycle]));
    return entries;
  });
  if (!plan.has_rewards) return;
  const auto total = [&](Msg name, const std::vector<double>& amounts, double result) {
    return out.words(name) + ": " +
           out.series(amounts.size(), [&](std::size_t i) { return out.term(amounts[i]); }) + " = " +
           out.words.number(result);
  };
  Steps totals{
      {total(plan.preference.payoffs_are_costs ? Msg::cost : Msg::payoff, course.costs, course.cost)}};
  if (const std::optional<Slot>& price = plan.preference.willingness) {
    totals.lines.push_back(total(Msg::effect, course.effects, course.effect));
    totals.lines.push_back(out.words(Msg::net_benefit) + ": " +
                           net_benefit_step(out, plan.preference, solved.slots[*price], course.effect,
                                            course.cost, solved.solution.values[strategy].value()));
  }
  out.report.add(std::move(totals));
}

void write_counting(ReportWriter& out, const SolvedMarkov& solved) {
  const MarkovPlan& plan = *solved.plan;
  const auto discount = [&](std::size_t measure) {
    return solved.slots[plan.inputs[plan.cohort->discounts.at(measure)]];
  };
  out.heading(Msg::how_counted);
  out.say(correction_notes.at(std::to_underlying(plan.markov->correction)),
          {{"weight", plan.markov->weight.text()}});
  out.aside(Msg::how_one_off);
  if (discount(0) == 1 && discount(1) == 1) return;
  out.say(plan.preference.willingness && discount(0) != discount(1) ? Msg::how_discounted_apart
                                                                    : Msg::how_discounted_alike,
          {{"cost", out.words.number(discount(0), 6)}, {"effect", out.words.number(discount(1), 6)}});
}

}  // namespace

void write_working(ReportWriter& out, const SolvedMarkov& solved) {
  write_forward_steps(out, solved);
  write_first_cycle(out, solved, solved.solution.best.front());
  for (Index measure = 0; measure < measures; ++measure)
    write_first_amounts(out, solved, solved.solution.best.front(), measure);
  if (solved.plan->has_rewards) write_counting(out, solved);
  for (std::size_t strategy = 0; strategy < std::min(solved.solution.courses.size(), out.detail.columns);
       ++strategy)
    write_cycles(out, solved, strategy);
}

}  // namespace forkwise
