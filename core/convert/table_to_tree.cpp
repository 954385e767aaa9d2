#include "core/convert/table_to_tree.hpp"

#include "core/limits.hpp"
#include "core/model/bayes_formulas.hpp"

namespace forkwise {
namespace {

bool is_filled(std::span<const Cell> cells) { return std::ranges::none_of(cells, &Cell::is_blank); }

/// A blank would count as 0 in a tree, which would be a guess.
bool is_complete(const Table& table, std::span<const Cell> prior) {
  return is_filled(prior) &&
         std::ranges::all_of(table.actions,
                             [](const auto& a) { return is_filled(a->payoffs) && is_filled(a->effects); }) &&
         std::ranges::all_of(table.experiments, [](const auto& e) {
           return std::ranges::all_of(e->likelihood, is_filled) &&
                  (e->form != ExperimentForm::trials || e->trial_count() > 0);
         });
}

/// Each posterior holds a term for every state, so the text grows with the square of their number.
bool is_too_large(const Table& table) {
  constexpr double bytes_per_term = 64;
  const auto states = static_cast<double>(table.states.size());
  const auto actions = static_cast<double>(table.actions.size());
  double outcomes = 0;
  for (const auto& experiment : table.experiments)
    outcomes += static_cast<double>(experiment->outcome_count());
  if (table.sequences) outcomes *= outcomes * states;
  return (outcomes + 1) * (actions + 1) * (states + 1) > limits::tree_nodes ||
         outcomes * actions * states * states * bytes_per_term > limits::converted_bytes;
}

void add_actions(TreeBuilder& tree, Id decision, const Table& table, std::span<const Cell> belief,
                 const Words& words) {
  for (std::size_t a = 0; const auto& action : table.actions) {
    const Id chance = tree.add(decision, {.name = words.name(action->name, Msg::action_number, a++),
                                          .type = NodeType::chance,
                                          .event = words(Msg::state)});
    for (std::size_t s = 0; s < belief.size(); ++s) {
      tree.add(chance, {.name = words.name(table.states[s].name, Msg::state_number, s),
                        .probability = belief[s],
                        .payoff = action->payoffs[s],
                        .effect = table.objective.has_effects ? action->effects[s] : Cell()});
    }
  }
}

Cell payoff_for(const Experiment& experiment, Goal goal) {
  Cell cost = experiment.cost;
  if (!experiment.cost_each.is_blank()) {
    cost = Cell::typed((cost.is_blank() ? "" : cost.as_operand() + " + ") + experiment.trials.text() + " * " +
                       experiment.cost_each.as_operand());
  }
  if (cost.is_blank() || goal == Goal::minimize) return cost;
  return cost.number() != nullptr ? Cell(0 - *cost.number()) : Cell::typed("-" + cost.as_operand());
}

std::vector<std::string> likelihood_operands(const Experiment& experiment, std::span<const Cell> row) {
  if (experiment.form == ExperimentForm::likelihoods) return probability_operands(row);
  if (experiment.form == ExperimentForm::counts) return count_operands(row);
  const std::string rate = row.front().as_operand();
  std::vector<std::string> operands;
  for (const double ways : binomial_coefficients(experiment.trial_count())) {
    const std::size_t k = operands.size();
    operands.push_back(format_exact(ways) + " * " + rate + "^" + std::to_string(k) + " * (1 - " + rate +
                       ")^" + std::to_string(experiment.trial_count() - k));
  }
  return operands;
}

/// `belief` holds an operand for each state. Where `may_go_on`, each other experiment may follow.
void add_experiment(TreeBuilder& tree, Id parent, const Table& table, std::size_t e,
                    std::span<const std::string> belief, bool may_go_on, const Words& words) {
  const Experiment& experiment = *table.experiments[e];
  const Id chance = tree.add(parent, {.name = experiment.name,
                                      .type = NodeType::chance,
                                      .payoff = payoff_for(experiment, table.objective.goal),
                                      .event = experiment.name});
  std::vector<std::vector<std::string>> by_outcome(experiment.outcome_count());
  for (const auto& row : experiment.likelihood) {
    for (std::size_t o = 0; std::string& operand : likelihood_operands(experiment, row))
      by_outcome[o++].push_back(std::move(operand));
  }
  for (std::size_t o = 0; o < by_outcome.size(); ++o) {
    const RevisionFormulas revision = revise(belief, by_outcome[o]);
    const Id decision = tree.add(chance, {.name = outcome_name(words, table, e, o),
                                          .type = NodeType::decision,
                                          .probability = revision.outcome});
    add_actions(tree, decision, table, revision.posterior, words);
    for (std::size_t next = 0; may_go_on && next < table.experiments.size(); ++next) {
      if (next != e)
        add_experiment(tree, decision, table, next, probability_operands(revision.posterior), false, words);
    }
  }
}

}  // namespace

TreeOrRefusal to_tree(const Table& table, const Words& words) {
  std::vector<Cell> prior;
  for (const State& state : table.states) prior.push_back(state.probability);
  if (!is_complete(table, prior)) return std::unexpected(Message{Msg::convert_incomplete});
  if (is_too_large(table)) return std::unexpected(Message{Msg::convert_too_large});

  TreeBuilder tree;
  const bool can_buy = !table.experiments.empty();
  const Id root = tree.add(
      none, {.name = words(can_buy ? Msg::find_out_first : Msg::action), .type = NodeType::decision});
  const std::vector<std::string> prior_operands = probability_operands(prior);
  for (std::size_t e = 0; e < table.experiments.size(); ++e)
    add_experiment(tree, root, table, e, prior_operands, table.sequences, words);
  // First among equals would be a purchase that gains nothing, so going without is put first.
  const Id without =
      can_buy ? tree.add(root, {.name = words(Msg::no_information), .type = NodeType::decision}) : root;
  if (can_buy) std::ranges::rotate(tree[root].children, tree[root].children.end() - 1);
  add_actions(tree, without, table, prior, words);
  Tree result = std::move(tree).finish();
  result.objective = table.objective;
  return result;
}

}  // namespace forkwise
