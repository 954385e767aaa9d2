#include "core/api/result_json.hpp"

#include <ranges>
#include <set>

#include "core/analysis/frontier.hpp"
#include "core/analysis/premium.hpp"
#include "core/api/classifier_json.hpp"
#include "core/api/markov_json.hpp"
#include "core/api/network_json.hpp"
#include "core/io/json_text.hpp"
#include "core/io/workbook_file.hpp"

namespace forkwise {
namespace {

using Layout = JsonText::Layout;
using Names = std::vector<std::string>;

constexpr std::array<std::string_view, criterion_count> criterion_keys{"maximin", "maximax", "minimax_regret",
                                                                       "laplace", "hurwicz"};

auto up_to(std::size_t count) { return std::views::iota(std::size_t{0}, count); }

Names action_names(const Table& table, std::span<const std::size_t> actions) {
  Names names;
  for (const std::size_t a : actions) names.push_back(table.actions[a]->name);
  return names;
}

void write_by_state(JsonText& out, const Table& table, std::span<const double> values) {
  out.open_object(Layout::one_line);
  for (std::size_t s = 0; s < values.size(); ++s) {
    out.key(table.states[s].name.empty() ? "(" + std::to_string(s + 1) + ")" : table.states[s].name)
        .number(values[s]);
  }
  out.close();
}

void write_experiment(JsonText& out, const Table& table, const TableSolution& solution, std::size_t e) {
  const ExperimentSolution& experiment = solution.experiments[e];
  out.key("name").text(table.experiments[e]->name);
  out.key("cost").number(solution.numbers.experiments[e].cost);
  out.key("bayes_risk").number(experiment.bayes_risk.value());
  out.key("evsi").number(experiment.evsi.value());
  out.key("net_gain").number(experiment.net_gain.value());
  out.key("efficiency").number(experiment.efficiency);
  out.key("value").number(experiment.value);
  out.key("buy").flag(experiment.advantage.value() > 0);
  out.objects("outcomes", up_to(experiment.outcomes.size()), [&](std::size_t o) {
    const Revision& revision = experiment.outcomes[o];
    const Experiment& source = *table.experiments[e];
    out.key("name").text(source.form == ExperimentForm::trials ? std::to_string(o) : source.outcomes[o]);
    out.key("probability").number(revision.probability);
    revision.probability > 0 ? write_by_state(out.key("posterior"), table, revision.posterior)
                             : out.key("posterior").null();
    write_best(out, action_names(table, revision.choice.best));
    out.key("value").number(revision.choice.value());
  });
  if (table.experiments[e]->form == ExperimentForm::trials) {
    out.key("trials").number(static_cast<double>(experiment.outcomes.size() - 1));
    out.key("best_trials").number(static_cast<double>(experiment.sizes.best));
    out.key("net_gain_by_trials").numbers(experiment.sizes.net_gains);
  }
  out.objects("rules", experiment.rules, [&](const DecisionRule& rule) {
    out.key("actions").texts(action_names(table, rule.actions));
    write_by_state(out.key("risk"), table, rule.risk);
    out.key("bayes_risk").number(rule.bayes_risk.value());
  });
}

void write_sequences(JsonText& out, const Table& table, const TableSolution& solution) {
  const auto write_sequence = [&](std::size_t e) {
    const Sequence& sequence = solution.sequences[e];
    out.key("first").text(table.experiments[e]->name);
    out.key("value").number(sequence.value);
    out.key("net_gain").number(sequence.advantage.value());
    out.key("best").flag(solution.buys_in_sequence() && solution.best_experiment() == e);
    out.objects("outcomes", up_to(sequence.after.size()), [&](std::size_t o) {
      const auto [next, gain] = sequence.after[o];
      out.key("name").text(table.experiments[e]->form == ExperimentForm::trials
                               ? std::to_string(o)
                               : table.experiments[e]->outcomes[o]);
      next == none ? out.key("then").null() : out.key("then").text(table.experiments[next]->name);
      out.key("gain").number(gain);
    });
  };
  if (!solution.sequences.empty())
    out.objects("sequences", up_to(solution.sequences.size()), write_sequence, Layout::line_each);
}

/// What a utility, and effects, add to any model's result.
void write_preference(JsonText& out, const Result& result) {
  const Preference& preference = result.plan().preference;
  if ((!preference.has_utility() && !preference.willingness) || result.model.as<Network>() != nullptr) return;
  const auto made = result.plan().choices(result.slots());
  if (!made) return;
  const Choices& choices = **made;
  const auto write_name = [&](std::string_view key, std::size_t option) {
    option == none ? out.key(key).null()
                   : out.key(key).text(choices.option_name(static_cast<Index>(option), {}));
  };
  if (preference.has_utility()) {
    const std::vector<Premium> premiums = premiums_of(choices, result.slots());
    out.objects("risk_premiums", up_to(premiums.size()), [&](std::size_t option) {
      write_name("name", option);
      out.key("expected_value").number(premiums[option].expected);
      out.key("certainty_equivalent").number(premiums[option].equivalent);
      out.key("risk_premium").number(premiums[option].premium);
    });
  }
  if (!preference.willingness) return;
  const Frontier frontier = frontier_of(choices, result.slots());
  out.objects("cost_effectiveness", frontier.order, [&](Index option) {
    const Strategy& strategy = frontier.strategies[option];
    write_name("name", option);
    out.key("cost").number(strategy.cost);
    out.key("effect").number(strategy.effect);
    out.key("status").text(std::array{"frontier", "dominated", "extended_dominated"}.at(
        static_cast<std::size_t>(strategy.status)));
    write_name("against", strategy.against);
    out.key("icer").number(strategy.icer);
  });
}

void write_result(JsonText& out, const SolvedTable& solved) {
  const Table& table = *solved.plan->table;
  const TableSolution& solution = solved.solution;
  out.key("criteria").open_object(Layout::one_line);
  for (const std::size_t c : up_to(criterion_count))
    out.key(criterion_keys.at(c)).text(table.actions[solution.criteria.at(c).best.front()]->name);
  out.close();
  out.key("criteria_ties").open_object(Layout::one_line);
  for (const std::size_t c : up_to(criterion_count)) {
    if (const Best& best = solution.criteria.at(c).best; best.size() > 1)
      out.key(criterion_keys.at(c)).texts(action_names(table, best));
  }
  out.close();
  if (!table.has_probabilities()) return;

  out.key("value").number(solution.uninformed.value());
  write_best(out, action_names(table, solution.uninformed.best));
  out.key("bayes_risk").number(solution.uninformed.least_risk().value());
  out.key("evpi").number(solution.evpi);
  out.objects("options", up_to(table.actions.size()), [&](std::size_t a) {
    out.key("name").text(table.actions[a]->name);
    out.key("value").number(solution.uninformed.expected[a].value());
    out.key("bayes_risk").number(solution.uninformed.risk[a].value());
    write_by_state(out.key("regret"), table, solution.regret[a]);
  });
  out.objects(
      "experiments", up_to(table.experiments.size()),
      [&](std::size_t e) { write_experiment(out, table, solution, e); }, Layout::line_each);
  const Index bought = solution.best_experiment();
  bought == none ? out.key("best_experiment").null()
                 : out.key("best_experiment").text(table.experiments[bought]->name);
  out.key("experiment_ties").open_list(Layout::one_line);
  std::set<std::size_t> tied;
  for (const std::size_t option : solution.purchase)
    tied.insert(option == 0 ? 0 : ((option - 1) % table.experiments.size()) + 1);
  for (const std::size_t option : tied) {
    if (tied.size() > 1) option == 0 ? out.null() : out.text(table.experiments[option - 1]->name);
  }
  out.close();
  write_sequences(out, table, solution);
}

void write_result(JsonText& out, const SolvedTree& solved) {
  const TreePlan& plan = *solved.plan;
  const TreeSolution& solution = solved.solution;
  const auto choices = [&](Index decision) {
    Names names;
    for (const Index branch : choices_at(plan, solution, decision)) names.push_back(plan.node(branch).name);
    return names;
  };
  const bool decides_first = plan.steps.front().type == NodeType::decision;
  out.key("value").number(solution.value());
  if (plan.has_forced) out.key("free_value").number(solution.free_value);
  write_best(out, decides_first ? choices(0) : Names());
  std::vector<Index> options;
  for (const Index branch : plan.branches(0)) {
    if (decides_first) options.push_back(branch);
  }
  out.objects("options", options, [&](Index branch) {
    out.key("name").text(plan.node(branch).name);
    out.key("value").number(solution.steps[branch].whole_path());
  });
  out.objects("policy", policy_decisions(plan, solution), [&](Index decision) {
    out.key("decision").text(path_to(*plan.tree, plan.steps[decision].id));
    write_best(out, choices(decision));
    out.key("probability").number(solution.steps[decision].reach);
    out.key("value").number(shown_value(plan, solution, solved.slots, decision));
  });
  out.objects("risk_profile", solution.risk_profile, [&](const PayoffChance& end) {
    out.key("payoff").number(end.payoff);
    out.key("probability").number(end.probability);
  });
  out.objects("information", solution.information, [&](const EventValue& event) {
    out.key("name").text(event.name);
    out.key("evpi").number(event.evpi);
    if (event.why_not) out.key("reason").text(Words{}(*event.why_not));
  });
}

void write_result(JsonText& out, const SolvedRegister& solved) {
  const Register& risks = *solved.plan->risks;
  const bool after = risks.has_after();
  const bool has_losses = risks.has_losses();
  const bool has_delays = risks.has_delays();
  out.objects("ranking", solved.solution.ranking, [&](Index row) {
    const RankedCause& cause = solved.solution.causes[row];
    out.key("rank").number(cause.rank);
    out.key("name").text(risks.causes[row]->name);
    out.key("group").text(risks.causes[row]->group);
    out.key("overall").number(cause.overall);
    out.key("tier").text(spelling::tiers.at(cause.tier));
    out.key("share").number(cause.share);
    out.key("score").number(cause.score);
    out.key("posterior").number(cause.posterior);
    out.key("exposure").number(cause.exposure);
    out.key("exposure_rank").number(cause.exposure_rank);
    if (has_losses) out.key("expected_cost").number(cause.loss.cost);
    if (has_delays) out.key("expected_delay").number(cause.loss.delay);
    if (!after) return;
    out.key("overall_after").number(cause.overall_after);
    out.key("tier_after").text(spelling::tiers.at(cause.tier_after));
  });
  if (has_losses) out.key("expected_cost").number(solved.solution.loss.cost);
  if (has_delays) out.key("expected_delay").number(solved.solution.loss.delay);
  if (risks.uses(Rating::price)) {
    const Portfolio& best = solved.solution.mitigations;
    Names names;
    for (const Index row : best.items) names.push_back(risks.causes[row]->name);
    out.key("mitigations").open_object(Layout::one_line);
    out.key("buy").texts(names);
    out.key("price").number(best.price);
    out.key("net_gain").number(best.gain);
    out.key("proven").flag(best.is_proven);
    out.close();
  }
  out.objects("groups", solved.solution.groups, [&](const RiskGroup& group) {
    out.key("name").text(group.name);
    out.key("probability").number(group.probability);
  });
}

}  // namespace

void write_best(JsonText& out, std::span<const std::string> best) {
  best.empty() ? out.key("best").null() : out.key("best").text(best.front());
  out.key("ties").texts(best.first(best.size() > 1 ? best.size() : 0));
}

std::string to_json(std::span<const std::shared_ptr<const Result>> results) {
  JsonText out;
  const auto write_model = [&](const std::shared_ptr<const Result>& result) {
    out.key("name").text(result->model.name);
    out.key("kind").text(spelling::kinds.at(result->model.body.index()));
    std::visit([&](const auto& solved) { write_result(out, solved); }, result->solved);
    write_preference(out, *result);
  };
  out.open_object(Layout::line_each);
  out.objects("models", results, write_model, Layout::line_each);
  out.close();
  return std::move(out).finish() + "\n";
}

}  // namespace forkwise
