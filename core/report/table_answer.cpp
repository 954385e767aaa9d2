#include <algorithm>
#include <ranges>

#include "core/report/kinds.hpp"
#include "core/report/what_if.hpp"

namespace forkwise {
namespace {

std::vector<std::string> all_action_names(const Words& words, const Table& table) {
  std::vector<std::string> names;
  for (std::size_t a = 0; a < table.actions.size(); ++a) names.push_back(action_name(words, table, a));
  return names;
}

/// "After “Says favorable”, choose “Add 100”. After ..."
std::string rule_in_words(const Words& words, const SolvedTable& solved, std::size_t e) {
  constexpr std::size_t most_outcomes = 4;
  const Table& table = *solved.plan->table;
  const auto& outcomes = solved.solution.experiments[e].outcomes;
  if (outcomes.size() > most_outcomes) return "";
  std::string text;
  for (std::size_t o = 0; o < outcomes.size(); ++o) {
    const Best& best = outcomes[o].choice.best;
    if (best.empty()) continue;
    if (const Index next =
            solved.solution.buys_in_sequence() ? solved.solution.sequences[e].after[o].experiment : none;
        next != none) {
      text += " " + words(Msg::after_outcome_buy, {{"outcome", outcome_name(words, table, e, o)},
                                                   {"name", words.name(table.experiments[next]->name)}});
      continue;
    }
    text += " " + words(best.size() > 1 ? Msg::after_outcome_tie : Msg::after_outcome_choose,
                        {{"outcome", outcome_name(words, table, e, o)},
                         {"action", action_names(words, table, best)}});
  }
  return text;
}

Verdict verdict(const Words& words, const SolvedTable& solved) {
  const Table& table = *solved.plan->table;
  const TableSolution& solution = solved.solution;
  Verdict plain = verdict_on(words, solved.plan->preference, all_action_names(words, table),
                             solution.uninformed.expected, solution.uninformed.best);
  if (table.experiments.empty()) return plain;

  const auto terms = [&](Msg id, std::size_t e) {
    return words(id, {{"name", words.name(table.experiments[e]->name)},
                      {"worth", words.amount(solution.experiments[e].evsi.value())},
                      {"cost", words.amount(solution.numbers.experiments[e].cost)}});
  };
  const Index bought = solution.best_experiment();
  if (bought == none) {
    const std::vector<Sum> gains = solution.advantages();
    const std::size_t closest = best_of(std::span(gains).subspan(1, table.experiments.size()), 1).front();
    plain.text +=
        " " + terms(solution.purchase.size() > 1 ? Msg::experiment_breaks_even : Msg::experiment_not_worth,
                    closest);
    return plain;
  }
  // A sequence that never goes on ties with its first experiment, and is the same thing.
  std::vector<std::string> tied;
  for (const std::size_t option : solution.purchase) {
    const std::string name = words.name(table.experiments[(option - 1) % table.experiments.size()]->name);
    if (!std::ranges::contains(tied, name)) tied.push_back(name);
  }
  const bool goes_on = solution.buys_in_sequence();
  std::string text =
      (goes_on ? words(Msg::sequence_pays, {{"name", tied.front()}}) : terms(Msg::experiment_worth, bought)) +
      rule_in_words(words, solved, bought) + " " +
      words(Msg::with_and_without, {measure_of(words, solved.plan->preference),
                                    {"with", words.amount(goes_on ? solution.sequences[bought].value
                                                                  : solution.experiments[bought].value)},
                                    {"without", words.amount(solution.uninformed.value())}});
  if (tied.size() > 1) text += " " + words(Msg::experiments_tie, {{"names", words.list(tied)}});
  return {words(Msg::find_out_title, {{"name", tied.front()}}), std::move(text)};
}

void write_purchase(ReportWriter& out, const SolvedTable& solved) {
  const Table& table = *solved.plan->table;
  const TableSolution& solution = solved.solution;
  const Words& words = out.words;
  const Preference& preference = solved.plan->preference;
  const std::vector<Sum> gains = solution.advantages();
  const auto label = [&](std::size_t i) {
    if (i == 0) return words(Msg::no_information);
    const std::string name = words.name(table.experiments[(i - 1) % table.experiments.size()]->name);
    return i > table.experiments.size() ? words(Msg::then_more, {{"name", name}}) : name;
  };
  out.bars(words(Msg::value_with_costs, {measure_of(words, preference)}),
           {words(Msg::information), words(preference.yardstick().name)}, gains.size(), [&](std::size_t i) {
             const double figure =
                 (Sum::of(solution.uninformed.value()) + preference.sign() * gains[i]).value();
             return Bar{label(i), figure, words.amount(figure),
                        std::ranges::contains(solution.purchase, i) ? Ink::best : Ink::bar};
           });
}

void write_sequence(ReportWriter& out, const SolvedTable& solved) {
  if (!solved.solution.buys_in_sequence()) return;
  const Table& table = *solved.plan->table;
  const Words& words = out.words;
  const Index first = solved.solution.best_experiment();
  const std::vector<Revision>& outcomes = solved.solution.experiments[first].outcomes;
  out.heading(Msg::after_experiment_first, {{"name", words.name(table.experiments[first]->name)}});
  out.listing({words(Msg::outcome), words(Msg::probability), words(Msg::next_step), words(Msg::net_gain)},
              outcomes.size(), [&](std::size_t o) {
                const auto [next, gain] = solved.solution.sequences[first].after[o];
                const std::string step =
                    next == none
                        ? action_names(words, table, outcomes[o].choice.best)
                        : words(Msg::find_out_more, {{"name", words.name(table.experiments[next]->name)}});
                return std::vector<Entry>{{outcome_name(words, table, first, o)},
                                          out.probability(outcomes[o].probability),
                                          {.text = step, .ink = Ink::best},
                                          out.amount(next == none ? withheld : gain)};
              });
  out.aside(Msg::how_sequences);
}

void write_information(ReportWriter& out, const SolvedTable& solved) {
  const Table& table = *solved.plan->table;
  const TableSolution& solution = solved.solution;
  const Words& words = out.words;
  out.heading(Msg::value_of_information);
  std::vector<std::vector<Entry>> rows{{{words(Msg::perfect_evpi)}, out.amount(solution.evpi)}};
  for (std::size_t e = 0; e < table.experiments.size(); ++e) {
    const ExperimentSolution& experiment = solution.experiments[e];
    const Argument name{"name", words.name(table.experiments[e]->name)};
    rows.push_back({{words(Msg::sample_evsi, {name})}, out.amount(experiment.evsi.value())});
    const bool is_bought = e == solution.best_experiment();
    const bool goes_on = is_bought && solution.buys_in_sequence();
    rows.push_back(
        {{words(Msg::net_of_cost, {name})}, out.amount(experiment.net_gain.value(), is_bought && !goes_on)});
    if (goes_on)
      rows.push_back(
          {{words(Msg::sequence_net, {name})}, out.amount(solution.sequences[e].advantage.value(), true)});
    rows.push_back({{words(Msg::efficiency_of, {name})}, out.percent(experiment.efficiency)});
  }
  out.listing({}, rows.size(), [&](std::size_t i) { return rows[i]; });
  if (table.experiments.empty()) out.aside(Msg::evpi_meaning);
  if (solved.plan->preference.has_utility()) out.aside(Msg::how_buying_price);
}

void write_best_action_chart(ReportWriter& out, const SolvedTable& solved) {
  const Table& table = *solved.plan->table;
  const TableNumbers& numbers = solved.solution.numbers;
  if (!solved.plan->preference.is_neutral() || table.states.size() != 2 || table.actions.size() < 2 ||
      table.actions.size() > on_screen.rows)
    return;
  std::vector<ActionLine> lines;
  const std::string state = state_name(out.words, table, 0);
  Listing data{.header = {out.words(Msg::action), "P(" + state + ") = 0", "P(" + state + ") = 1"}};
  for (std::size_t a = 0; a < table.actions.size(); ++a) {
    const ActionLine& line =
        lines.emplace_back(action_name(out.words, table, a), numbers.payoff[a][1], numbers.payoff[a][0]);
    data.rows.push_back({{line.name}, out.amount(line.at_zero), out.amount(line.at_one)});
  }
  const std::string title = out.words(Msg::best_action_by, {{"state", state}});
  out.figure(title, std::move(data),
             [lines, goal = numbers.goal, prior = numbers.prior[0], words = out.words](
                 float width, const Measure& measure) {
               return best_action_chart(lines, goal, prior, words, width, measure);
             });
}

void write_criteria(ReportWriter& out, const SolvedTable& solved) {
  out.heading(Msg::without_probabilities);
  out.listing({out.words(Msg::criterion), out.words(Msg::choose), out.words(Msg::score)}, criterion_count,
              [&](std::size_t c) {
                const CriterionScores& criterion = solved.solution.criteria.at(c);
                return std::vector<Entry>{
                    {criterion_name(out.words, solved.solution.numbers, static_cast<Criterion>(c))},
                    {action_names(out.words, *solved.plan->table, criterion.best)},
                    out.amount(criterion.scores[criterion.best.front()].value())};
              });
}

Verdict verdict_without_probabilities(const Words& words, const SolvedTable& solved) {
  const auto names = [&](Criterion criterion) {
    return action_names(words, *solved.plan->table,
                        solved.solution.criteria.at(static_cast<std::size_t>(criterion)).best);
  };
  const auto& criteria = solved.solution.criteria;
  if (std::ranges::all_of(criteria,
                          [&](const CriterionScores& each) { return each.best == criteria[0].best; })) {
    return {names(Criterion::maximin), words(Msg::criteria_agree)};
  }
  return {words(Msg::criteria_differ_title),
          words(Msg::criteria_differ, {{"cautious", names(Criterion::maximin)},
                                       {"bold", names(Criterion::maximax)},
                                       {"regret", names(Criterion::minimax_regret)}}),
          false};
}

}  // namespace

std::string action_names(const Words& words, const Table& table, const Best& actions) {
  std::vector<std::string> names;
  for (const std::size_t a : actions) names.push_back(action_name(words, table, a));
  return words.list(names);
}

std::string criterion_name(const Words& words, const TableNumbers& numbers, Criterion criterion) {
  const bool gains = numbers.goal == Goal::maximize;
  const std::array names{gains ? Msg::maximin : Msg::minimax, gains ? Msg::maximax : Msg::minimin,
                         Msg::minimax_regret, Msg::laplace, Msg::hurwicz};
  return words(names.at(static_cast<std::size_t>(criterion)), {{"optimism", words.number(numbers.optimism)}});
}

void write_trials(ReportWriter& out, const SolvedTable& solved) {
  for (std::size_t e = 0; e < solved.solution.experiments.size(); ++e) {
    const SampleSizes& sizes = solved.solution.experiments[e].sizes;
    if (sizes.net_gains.size() < 2) continue;
    std::vector<double> counts(std::from_range, std::views::iota(std::size_t{0}, sizes.net_gains.size()));
    const Argument most{"most", out.words.count(counts.size() - 1)};
    write_sample_sizes(out, out.words.name(solved.plan->table->experiments[e]->name), std::move(counts),
                       sizes.net_gains, static_cast<double>(sizes.best));
    out.say(
        sizes.best == 0 ? Msg::no_size_pays : Msg::best_size,
        {{"count", out.words.count(sizes.best)}, {"gain", out.words.amount(sizes.net_gains[sizes.best])}});
    if (!sizes.is_settled) out.aside(Msg::sizes_tried, {most});
  }
}

void write_after_outcomes(ReportWriter& out, const SolvedTable& table, std::size_t experiment) {
  const Table& source = *table.plan->table;
  const auto& outcomes = table.solution.experiments[experiment].outcomes;
  std::vector<std::string> header{out.words(Msg::outcome), out.words(Msg::probability)};
  for (std::size_t s = 0; s < source.states.size(); ++s)
    header.push_back("P(" + state_name(out.words, source, s) + ")");
  header.push_back(out.words(Msg::choose));
  header.push_back(out.words(table.plan->preference.has_utility() ? Msg::equivalent : Msg::expected));
  out.heading(table.plan->has_sequences ? Msg::after_experiment_alone : Msg::after_experiment,
              {{"name", out.words.name(source.experiments[experiment]->name)}});
  out.listing(std::move(header), outcomes.size(), [&](std::size_t o) {
    const Revision& revision = outcomes[o];
    std::vector<Entry> row{out.name(outcome_name(out.words, source, experiment, o)),
                           out.probability(revision.probability)};
    for (const double share : revision.posterior) row.push_back(out.probability(share));
    const Best& best = revision.choice.best;
    row.push_back(best.empty() ? Entry{"–"} : out.name(action_names(out.words, source, best), true));
    row.push_back(out.amount(revision.choice.value()));
    return row;
  });
}

void write_inputs(ReportWriter& out, const Result& /*result*/, const SolvedTable& table) {
  const Table& source = *table.plan->table;
  const TableNumbers& numbers = table.solution.numbers;
  std::vector<std::string> header{out.words(Msg::action)};
  for (std::size_t s = 0; s < source.states.size(); ++s) header.push_back(state_name(out.words, source, s));
  const std::size_t first_action = source.has_probabilities() ? 1 : 0;
  out.heading(source.objective.goal == Goal::maximize ? Msg::payoffs : Msg::losses);
  out.listing(header, first_action + source.actions.size(), [&](std::size_t i) {
    std::vector<Entry> row{i < first_action ? Entry{out.words(Msg::probability)}
                                            : out.name(action_name(out.words, source, i - first_action))};
    for (std::size_t s = 0; s < source.states.size(); ++s) {
      row.push_back(i < first_action
                        ? out.probability(numbers.prior[s])
                        : out.amount(table.slots[table.plan->typed_payoff(i - first_action, s)]));
    }
    return row;
  });
  if (source.objective.has_effects) {
    out.heading(Msg::effects);
    out.listing(header, source.actions.size(), [&](std::size_t a) {
      std::vector<Entry> row{out.name(action_name(out.words, source, a))};
      for (const Slot slot : table.plan->effects[a]) row.push_back(out.number(table.slots[slot]));
      return row;
    });
  }
  for (std::size_t e = 0; e < source.experiments.size(); ++e) {
    header = {out.words(Msg::if_the_state_is)};
    for (std::size_t o = 0; o < numbers.experiments[e].likelihood.columns(); ++o)
      header.push_back(outcome_name(out.words, source, e, o));
    out.heading(Msg::experiment_at_cost, {{"name", out.words.name(source.experiments[e]->name)},
                                          {"cost", out.words.amount(numbers.experiments[e].cost)}});
    out.listing(std::move(header), source.states.size(), [&](std::size_t s) {
      std::vector<Entry> row{out.name(state_name(out.words, source, s))};
      for (const double likelihood : numbers.experiments[e].likelihood[s])
        row.push_back(out.probability(likelihood));
      return row;
    });
    write_after_outcomes(out, table, e);
  }
}

void write_sound_part(ReportWriter& out, const SolvedTable& table) {
  const Table& source = *table.plan->table;
  const Choice& choice = table.solution.uninformed;
  if (choice.best.empty()) return;
  write_options(out, Msg::actions_uninformed, table.plan->preference, all_action_names(out.words, source),
                choice.expected, choice.best);
}

void write_answer(ReportWriter& out, const SolvedTable& table) {
  const Table& source = *table.plan->table;
  if (source.has_probabilities()) {
    bool lacks_effects = source.objective.has_effects;
    for (std::size_t a = 0; lacks_effects && a < source.actions.size(); ++a)
      lacks_effects =
          std::ranges::all_of(table.plan->effects[a], [&](Slot slot) { return table.slots[slot] == 0; });
    out.report.add(lacks_effects
                       ? Verdict{out.words(Msg::no_effects_title), out.words(Msg::no_effects_table), false}
                       : verdict(out.words, table));
    const bool can_buy = !source.experiments.empty();
    if (can_buy) {
      write_purchase(out, table);
      write_sequence(out, table);
      write_information(out, table);
      write_trials(out, table);
    }
    write_options(out, can_buy ? Msg::actions_uninformed : Msg::options, table.plan->preference,
                  all_action_names(out.words, source), table.solution.uninformed.expected,
                  table.solution.uninformed.best);
    write_attitude(out, *table.plan, table.slots);
    if (!lacks_effects) write_frontier(out, *table.plan, table.slots);
    if (!can_buy) write_information(out, table);
    write_best_action_chart(out, table);
  } else {
    out.report.add(verdict_without_probabilities(out.words, table));
  }
  write_criteria(out, table);
}

}  // namespace forkwise
