#include "ui/editors/editor.hpp"

#include "core/network/edit.hpp"

namespace forkwise::ui {
namespace {

ModelBody blank_table() {
  const Shared<Action> action(Action{.payoffs = std::vector<Cell>(2)});
  return Shared<Table>(Table{.states = {{}, {}}, .actions = {action, action}});
}

ModelBody blank_tree() {
  Tree tree;
  tree.add(none, {});
  return Shared<Tree>(std::move(tree));
}

ModelBody blank_register() { return Shared<Register>(Register{.causes = {Shared<Cause>()}}); }

ModelBody blank_network() {
  Network network;
  apply(network, Insert{{Field::net_node}});
  return Shared<Network>(std::move(network));
}

ModelBody blank_markov() { return Shared<Markov>(markov_of(std::array<std::string, 2>())); }

constexpr std::array<Kind, std::variant_size_v<ModelBody>> all_kinds{{
    {Msg::payoff_table, Msg::payoff_table_purpose, Msg::new_table, Icon::table_2, blank_table,
     Field::state_name, make_table_editor},
    {Msg::decision_tree, Msg::decision_tree_purpose, Msg::new_tree, Icon::git_fork, blank_tree,
     Field::node_name, make_tree_editor},
    {Msg::risk_register, Msg::risk_register_purpose, Msg::new_register, Icon::list_ordered, blank_register,
     Field::cause_name, make_register_editor},
    {Msg::network, Msg::network_purpose, Msg::new_network, Icon::network, blank_network, Field::net_node,
     make_network_editor},
    {Msg::classifier, Msg::classifier_purpose, Msg::learn_from_data, Icon::database, nullptr,
     Field::case_value, make_classifier_editor},
    {Msg::markov_model, Msg::markov_purpose, Msg::new_markov, Icon::repeat, blank_markov, Field::markov_state,
     make_markov_editor},
}};

}  // namespace

std::span<const Kind> kinds() { return all_kinds; }

void add_blank_model(Session& session, const Kind& kind) {
  if (kind.blank == nullptr) return session.ask_for_records(Wish::learn);
  const Ref first{kind.first_edit, session.book().next_id};
  session.add_model(session.ui.words(kind.name), kind.blank());
  session.visit(first);
}

Command adder(Session& session, Msg label, const Ref& at, const std::string& name) {
  return {.id = label, .icon = Icon::plus, .run = [&session, at, name] {
            session.edit(Insert{at, name});
            session.visit(at, true);
          }};
}

void add_tree(Session& session, TreeOrRefusal tree) {
  if (!tree) return session.complain(session.ui.words(tree.error()));
  const Ref root{Field::node_name, session.book().next_id, 0, tree->root};
  session.add_model(session.ui.words(Msg::as_a_tree, {{"name", session.result()->model.name}}),
                    Shared<Tree>(std::move(*tree)));
  session.visit(root);
}

Commands goal_commands(Session& session, const Objective& objective) {
  const Id model = session.result()->model.id;
  const auto choose = [&](Msg label, Goal goal) {
    return Command{.id = label,
                   .run = [&session, model,
                           goal] { session.edit(SetOption{{Field::goal, model}, static_cast<int>(goal)}); },
                   .checked = objective.goal == goal};
  };
  Commands commands{choose(Msg::maximize_payoff, Goal::maximize), choose(Msg::minimize_cost, Goal::minimize)};
  const auto weigh_effects = [&session, model, was = objective.has_effects] {
    session.edit(SetOption{{Field::has_effects, model}, was ? 0 : 1});
    was ? session.inform(session.ui.words(Msg::effects_removed))
        : session.visit({Field::willingness_to_pay, model}, true);
  };
  append(commands, {{.id = Msg::weigh_effects, .run = weigh_effects, .checked = objective.has_effects},
                    {.id = Msg::set_attitude,
                     .run = [&session, model] { session.visit({Field::risk_attitude, model}); }}});
  return commands;
}

}  // namespace forkwise::ui
