#include "core/io/outline.hpp"
#include "core/tree/flip.hpp"
#include "ui/editors/editor.hpp"
#include "ui/editors/link_picker.hpp"
#include "ui/editors/tree_state.hpp"

namespace forkwise::ui {
namespace {

/// Asking again before the last new branch has a name means one more beside it.
void add_option(TreeState& state) {
  const Node& node = state.node();
  const bool is_untouched =
      node.parent != none && node.name.empty() && node.children.empty() && node.payoff.is_blank();
  is_untouched ? state.add_node(node.parent, none) : state.add_branch();
}

void say_removed(const TreeState& state, std::size_t count) {
  if (count > 1)
    state.session.inform(
        state.session.ui.words(Msg::nodes_removed, {{"count", state.session.ui.words.count(count)}}));
}

void set_type(TreeState& state, NodeType type) {
  const bool gains_branches = state.node().children.empty() && type != NodeType::end;
  state.session.edit(SetOption{state.ref(Field::node_type, state.selected), static_cast<int>(type)});
  if (type == NodeType::end) say_removed(state, state.plan().steps[state.step()].end - state.step() - 1);
  if (!gains_branches) return;
  state.select(static_cast<Id>(state.tree().nodes.size()));
  state.wanted_edit = Field::node_name;
  state.is_outlining = true;
}

void remove(TreeState& state) {
  const Id gone = state.selected;
  const Id parent = state.node().parent;
  const std::vector<Id>& siblings = state.tree()[parent].children;
  const Index place = state.tree().place_among_siblings(gone);
  state.session.edit(Remove{state.ref(Field::node_name, gone)});
  state.select(siblings.size() == 1 ? parent : siblings[place + 1 < siblings.size() ? place + 1 : place - 1]);
}

void insert_before(TreeState& state) {
  const NodeType type = state.is_under(NodeType::decision) ? NodeType::chance : NodeType::decision;
  // The new node takes over the branch's name, so it is the old one that now needs a name.
  if (state.session.replace(with_node_before(state.tree(), state.selected, type)))
    state.wanted_edit = Field::node_name;
}

Folds all_folds(const TreePlan& plan) {
  Folds folds;
  for (const Step& step : plan.steps) {
    if (step.type != NodeType::end && step.parent != none) folds.insert(step.id);
  }
  return folds;
}

Folds rejected_folds(const SolvedTree& tree) {
  Folds folds;
  for (Index i = 1; i < tree.plan->steps.size(); ++i) {
    if (!tree.solution.steps[i].on_policy && tree.solution.steps[tree.plan->steps[i].parent].on_policy)
      folds.insert(tree.plan->steps[i].id);
  }
  return folds;
}

}  // namespace

void paste_outline(TreeState& state, const std::string& text) {
  const TreeOrRefusal outline = read_outline(text, state.session.locale.mark);
  state.fold(state.selected, false);
  state.session.replace(outline.and_then([&](const Tree& pasted) {
    const Tree& tree = state.tree();
    const bool is_blank = state.plan().steps.size() == 1 && tree[tree.root].name.empty();
    TreeOrRefusal result = with_branches_of(tree, state.selected, pasted);
    // In a blank tree, an outline with one top line takes the root's place.
    if (result && is_blank && pasted[pasted.root].children.size() == 1) {
      result->root = (*result)[tree.root].children.front();
      result->change_node(result->root, [](Node& node) {
        node.parent = none;
        node.probability = {};
      });
    }
    return result;
  }));
}

Commands node_commands(TreeState& state) {
  Session& session = state.session;
  const Node& node = state.node();
  const bool is_root = node.parent == none;
  const Index place = state.tree().place_among_siblings(state.selected);
  const std::size_t siblings = is_root ? 1 : state.tree()[node.parent].children.size();
  const auto ref = [&](Field field) { return state.ref(field, state.selected); };
  const auto become = [&](Msg label, Icon icon, Key key, NodeType type) {
    return Command{label, icon,
                   key,   [&state, type] { set_type(state, type); },
                   true,  node.type == type && !state.plan().is_blank()};
  };
  const auto copy = [&state] {
    state.session.ui.platform.copy_text(write_outline(state.tree(), state.selected));
  };
  const auto cut = [&state, copy] {
    copy();
    remove(state);
  };
  const bool is_folded = state.folds().contains(state.selected) && !node.children.empty();
  const bool has_own_probability = state.is_under(NodeType::chance) && node.payoff.is_blank();

  Commands commands{
      {Msg::add_branch, Icon::plus, {ImGuiKey_Tab}, [&state] { add_option(state); }},
      {Msg::add_sibling, Icon::list_plus, {ImGuiKey_Enter}, [&state] { state.add_sibling(); }},
      {Msg::insert_node_before, Icon::between_horizontal_start, {}, [&state] { insert_before(state); }},
      {Msg::rename, Icon::pencil, {ImGuiKey_F2}, [&state] { state.wanted_edit = Field::node_name; }},
      has_own_probability
          ? session.make_variable(ref(Field::node_probability), &node.probability, "p " + node.name)
          : session.make_variable(ref(Field::node_payoff), &node.payoff, node.name)};
  append(commands, {link_command(session, ref(Field::node_payoff)),
                    strategy_link_command(session, ref(Field::node_name), node.children.empty())});
  append(commands, {become(Msg::decision_node, Icon::square, alt(ImGuiKey_O), NodeType::decision),
                    become(Msg::chance_node, Icon::circle, alt(ImGuiKey_C), NodeType::chance),
                    become(Msg::end_node, Icon::triangle, {}, NodeType::end)});
  append(commands, {{Msg::force_choice,
                     Icon::lock,
                     {},
                     session.editing(SetOption{ref(Field::node_forced), node.forced ? 0 : 1}),
                     state.is_under(NodeType::decision),
                     node.forced},
                    {Msg::flip,
                     Icon::arrow_down_up,
                     {},
                     [&state] { state.session.replace(flipped(state.tree(), state.selected)); },
                     node.type == NodeType::chance},
                    {is_folded ? Msg::unfold : Msg::fold,
                     Icon::none,
                     {ImGuiKey_Space},
                     [&state, is_folded] { state.fold(state.selected, !is_folded); },
                     !node.children.empty()},
                    {Msg::move_up, Icon::none, alt(ImGuiKey_UpArrow),
                     session.editing(Move{ref(Field::node_name), place - 1}), place > 0},
                    {Msg::move_down, Icon::none, alt(ImGuiKey_DownArrow),
                     session.editing(Move{ref(Field::node_name), place + 1}), place + 1 < siblings}});
  append(commands, {{Msg::cut, Icon::scissors, ctrl(ImGuiKey_X), cut, !is_root},
                    {Msg::copy, Icon::copy, ctrl(ImGuiKey_C), copy},
                    {Msg::paste, Icon::clipboard, ctrl(ImGuiKey_V),
                     [&session] { session.ui.platform.request_paste(); }},
                    {Msg::delete_node,
                     Icon::trash_2,
                     {ImGuiKey_Delete},
                     [&state] {
                       say_removed(state, state.plan().steps[state.step()].end - state.step());
                       remove(state);
                     },
                     !is_root}});
  for (Command& command : commands) {
    command.key_is_live = session.ui.focus == state.canvas_id;
    command.run = [&state, run = std::move(command.run)] {
      state.session.ui.focus = state.canvas_id;
      run();
    };
  }
  return commands;
}

Commands tree_commands(TreeState& state) {
  Session& session = state.session;
  const Ref values = state.ref(Field::tree_values, 0);
  const auto show = [&](Msg label, TreeValues which) {
    return Command{
        .id = label,
        .run = [&session, values, which] { session.edit(SetOption{values, static_cast<int>(which)}); },
        .checked = state.tree().values == which};
  };
  Commands commands = goal_commands(session, state.tree().objective);
  append(commands, {show(Msg::values_whole_path, TreeValues::whole_path),
                    show(Msg::values_from_here, TreeValues::from_here)});
  append(commands,
         {{.id = Msg::set_discount_rate,
           .run = [&session, at = state.ref(Field::discount_rate, 0)] { session.visit(at, true); }}});
  append(commands,
         {{.id = Msg::unfold_all, .run = [&state] { state.set_folds({}); }},
          {.id = Msg::fold_rejected, .run = [&state] { state.set_folds(rejected_folds(state.solved())); }},
          {.id = Msg::fold_all, .run = [&state] { state.set_folds(all_folds(state.plan())); }}});
  return commands;
}

}  // namespace forkwise::ui
