#include "core/report/places.hpp"

#include <ranges>

#include "core/report/kinds.hpp"
#include "core/report/markov.hpp"
#include "core/report/network_words.hpp"

namespace forkwise {
namespace {

/// A thing that has no name yet goes by its number.
Argument named(std::string_view argument, const std::string& name, Index index) {
  return {argument, name.empty() ? "(" + std::to_string(index + 1) + ")" : name};
}

Message describe(const Table& table, const Ref& at, const Words& words) {
  const auto state = [&](Index s) { return Argument{"state", state_name(words, table, s)}; };
  if (at.field == Field::optimism) return {Msg::optimism};
  if (at.field == Field::sequences) return {Msg::allow_sequences};
  if (at.field == Field::state_name) return {Msg::place_state, {named("state", "", at.column)}};
  if (at.field == Field::state_probability) {
    return at.column == none ? Message{Msg::place_prior}
                             : Message{Msg::place_state_probability, {state(at.column)}};
  }
  if (at.field == Field::action_name) return {Msg::place_action, {named("action", "", at.row)}};
  if (at.field == Field::payoff || at.field == Field::effect) {
    return {at.field == Field::effect ? Msg::place_effect : Msg::place_payoff,
            {{"action", action_name(words, table, at.row)}, state(at.column)}};
  }
  const Experiment& experiment = *table.experiments[at.part];
  const Argument name = named("experiment", experiment.name, at.part);
  if (at.field == Field::experiment_name) return {Msg::place_experiment, {named("experiment", "", at.part)}};
  if (at.field == Field::outcome_name) return {Msg::place_outcome, {name, named("outcome", "", at.column)}};
  if (at.field == Field::experiment_trials) return {Msg::place_trials, {name}};
  if (at.field == Field::experiment_cost_each) return {Msg::place_cost_each, {name}};
  if (at.field != Field::likelihood) return {Msg::place_cost, {name}};
  if (experiment.form == ExperimentForm::trials) return {Msg::place_success, {name, state(at.row)}};
  if (at.column == none) return {Msg::place_likelihood_row, {name, state(at.row)}};
  return {Msg::place_likelihood,
          {name, state(at.row), {"outcome", outcome_name(words, table, at.part, at.column)}}};
}

Message describe(const Tree& tree, const Ref& at, const Words& /*words*/) {
  if (at.field == Field::discount_rate) return {Msg::discount_rate};
  const std::vector<Argument> path{{"path", path_to(tree, at.row)}};
  switch (at.field) {
    case Field::node_probability: return {Msg::place_node_probability, path};
    case Field::node_payoff: return {Msg::place_node_payoff, path};
    case Field::node_effect: return {Msg::place_node_effect, path};
    case Field::node_duration: return {Msg::place_node_duration, path};
    case Field::node_branches: return {Msg::place_node_branches, path};
    default: return {Msg::place_node, path};
  }
}

Message describe(const Register& risks, const Ref& at, const Words& words) {
  if (at.field == Field::budget || at.field == Field::delay_cost)
    return {at.field == Field::budget ? Msg::budget : Msg::delay_cost};
  if (at.field == Field::tier_from || at.field == Field::tier_response) {
    return {Msg::place_tier, {{"tier", words(tier_names.at(at.row))}}};
  }
  if (at.field >= Field::level_label) {
    const bool severity = static_cast<ScaleKind>(at.part) == ScaleKind::severity;
    return {severity ? Msg::place_severity_level : Msg::place_probability_level,
            {named("level", risks.scales.at(at.part)[at.row].label, at.row)}};
  }
  if (at.field == Field::extra_name) return {Msg::place_column, {named("column", "", at.column)}};
  std::string column = words(at.field == Field::cause_group ? Msg::group : Msg::name);
  if (at.field == Field::cause_rating) column = words(rating_names.at(at.column));
  if (at.field == Field::cause_extra) column = risks.extra_columns[at.column];
  return {Msg::place_rating,
          {{"rating", column}, {"risk", words.name(risks.causes[at.row]->name, Msg::risk_number, at.row)}}};
}

Message describe(const Network& network, const Ref& at, const Words& words) {
  if (at.part >= network.size()) return {Msg::network};
  const NetworkNode& node = network[at.part];
  const Argument name{"node", node.title()};
  if (at.field == Field::net_finding || (at.field == Field::net_likelihood && at.column == none))
    return {Msg::place_finding, {name}};
  if (at.field == Field::net_likelihood)
    return {Msg::place_soft_finding, {name, {"state", node.states[at.column]}}};
  if (at.field != Field::net_entry) return {Msg::place_net_node, {name}};
  std::vector<std::string> given;
  if (node.kind == NodeKind::noisy) {
    given.push_back(row_label(words, network, at.part, at.row));
  } else {
    for (const auto& [parent, state] :
         std::views::zip(node.parents, combination(*network.nodes, node.parents, at.row)))
      given.push_back(network[parent].title() + " = " + network[parent].states[state]);
  }
  const std::string own =
      node.title() + (at.column < node.states.size() ? " = " + node.states[at.column] : "");
  return {node.is_random() ? Msg::place_conditional : Msg::place_utility,
          {{"entry", own + (given.empty() ? "" : " | " + join(given, ", "))}}};
}

Message describe(const Classifier& classifier, const Ref& at, const Words& words) {
  const Predictor& predictor = classifier.learned->predictor;
  if (at.field == Field::case_value)
    return {Msg::place_case_value, {{"name", predictor.attributes[at.row].name}}};
  if (at.field == Field::action_name) return {Msg::place_action, {named("action", "", at.row)}};
  if (at.column == none) return {Msg::priors};
  const Argument actual{"class", predictor.classes[at.column]};
  if (at.field == Field::state_probability) return {Msg::place_class_prior, {actual}};
  return {Msg::place_loss,
          {{"action", words.name(classifier.actions[at.row]->name, Msg::action_number, at.row)}, actual}};
}

}  // namespace

std::string describe(const Workbook& workbook, const Ref& at, const Words& words) {
  if (at.is_variable()) {
    const Argument name{"name", workbook.variable(at.owner)->name};
    if (at.field == Field::variable_distribution) return words(Msg::place_distribution, {name});
    if (at.field == Field::variable_low) return words(Msg::place_variable_low, {name});
    return words(at.field == Field::variable_high ? Msg::place_variable_high : Msg::place_variable, {name});
  }
  if (at.field == Field::correlation)
    return words(Msg::place_correlation,
                 {{"first", workbook.variable(at.owner)->name}, {"second", workbook.variable(at.row)->name}});
  if (at.field < Field::model_name) return words(Msg::workbook);
  const Model& model = *workbook.model(at.owner);
  if (at.field == Field::model_name) return words.name(model.name);
  if (at.field == Field::goal || at.field == Field::risk_attitude) return words(Msg::risk_attitude);
  if (at.field == Field::risk_tolerance) return words(Msg::risk_tolerance);
  if (at.field == Field::utility) return words(Msg::utility);
  if (at.field == Field::willingness_to_pay) return words(Msg::willingness_to_pay);
  return words(std::visit([&](const auto& body) { return describe(*body, at, words); }, model.body));
}

Notice notice_of(const Workbook& workbook, const Problem& problem, const Words& words) {
  Ref at = problem.at;
  if (problem.occasion != 0) at.part = problem.occasion;
  return {describe(workbook, at, words), words(problem.cause), problem};
}

}  // namespace forkwise
