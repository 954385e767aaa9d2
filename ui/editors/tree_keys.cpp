#include "core/report/places.hpp"
#include "ui/editors/tree_state.hpp"

namespace forkwise::ui {
namespace {

/// The nearest node above or below that is in the same column, or is an end or a fold short of it.
void move_vertically(TreeState& state, bool down) {
  const std::vector<PlacedNode>& nodes = state.layout().nodes;
  const Index level = nodes[state.step()].level;
  const int by = down ? 1 : -1;
  for (Index i = state.step() + by; i < nodes.size(); i += by) {
    const bool is_last = nodes[i].folded || state.plan().steps[i].type == NodeType::end;
    if (nodes[i].level == level || (nodes[i].level < level && is_last))
      return state.select(state.plan().steps[i].id);
  }
}

void move_right(TreeState& state) {
  if (state.node().children.empty()) return;
  const Index chosen = state.solved().solution.steps[state.step()].chosen;
  state.select(chosen != none ? state.plan().steps[chosen].id : state.node().children.front());
}

/// True if the selection was a new node that is still blank. Its parent or elder sibling is then selected.
bool drop_if_blank(TreeState& state) {
  const Node& node = state.node();
  if (state.fresh != state.selected || !node.name.empty() || !node.payoff.is_blank() ||
      !node.children.empty())
    return false;
  if (!node.probability.is_blank() && !node.probability.is_rest()) return false;
  const Index place = state.tree().place_among_siblings(state.selected);
  state.session.edit(Remove{state.ref(Field::node_name, state.selected)}, state.gesture);
  state.select(place > 0 ? state.tree()[node.parent].children[place - 1] : node.parent);
  return true;
}

/// Goes on with a sibling of the parent, as an outliner does.
void outdent(TreeState& state) {
  const Id parent = state.node().parent;
  drop_if_blank(state);
  if (parent == none || parent == state.tree().root) return;
  state.session.settle();
  state.select(parent);
  state.add_sibling();
}

void go_on(TreeState& state) {
  const bool is_blank =
      state.fresh == state.selected && state.node().name.empty() && state.node().payoff.is_blank();
  is_blank ? outdent(state) : state.add_sibling();
}

Field neighbor_field(const TreeState& state, bool down) {
  const bool has_probability = state.is_under(NodeType::chance);
  if (state.edited == Field::node_probability) return down ? Field::node_payoff : Field::node_name;
  if (down == (state.edited == Field::node_name) && has_probability) return Field::node_probability;
  return down ? Field::node_payoff : Field::node_name;
}

void begin_edit(TreeState& state, Field field) {
  Session& session = state.session;
  const Node& node = state.node();
  const Ref at = state.ref(field, state.selected);
  const bool is_name = field == Field::node_name;
  const std::string text =
      is_name ? node.name : session.typed_text(field == Field::node_payoff ? node.payoff : node.probability);
  const bool joins_insert = is_name && state.fresh == state.selected && node.name.empty();
  if (!state.view.shows_text()) state.zoom_by(1 / state.view.zoom, state.spots(state.step()).name.center());
  state.select(state.selected);
  state.edited = field;
  session.ui.focus = state.canvas_id;
  session.ui.entry.begin(session.entry_for(state.canvas_id, at,
                                           describe(session.book(), at, session.ui.words), text, !is_name,
                                           joins_insert ? state.gesture : 0));
}

void follow_keys_while_editing(TreeState& state) {
  Ui& ui = state.session.ui;
  const auto then = [&](std::function<void()> next) {
    ui.entry.commit();
    ui.later(std::move(next));
  };
  if (ui.input.take(ImGuiKey_Tab)) then([&state] { state.add_branch(); });
  if (ui.input.take(shift(ImGuiKey_Tab))) then([&state] { outdent(state); });
  if (ui.input.take(ImGuiKey_Enter)) {
    const bool goes_on = state.is_outlining || state.plan().steps.size() == 1;
    goes_on ? then([&state] { go_on(state); }) : ui.entry.commit();
  }
  // While an outline is being typed, Escape ends it and keeps the last line.
  if (ui.input.take(ImGuiKey_Escape))
    state.is_outlining ? then([&state] { drop_if_blank(state); }) : ui.entry.cancel();
  for (const bool down : {false, true}) {
    if (ui.input.take(down ? ImGuiKey_DownArrow : ImGuiKey_UpArrow)) {
      then([&state, field = neighbor_field(state, down)] { state.wanted_edit = field; });
    }
  }
}

}  // namespace

void follow_keys(TreeState& state) {
  Input& input = state.session.ui.input;
  if (const auto pasted = std::exchange(input.pasted, {})) paste_outline(state, *pasted);
  if (input.typed == "=" || (input.typed == "%" && state.is_under(NodeType::chance))) {
    state.wanted_edit = std::exchange(input.typed, {}) == "=" ? Field::node_payoff : Field::node_probability;
  } else if (!input.typed.empty()) {
    state.wanted_edit = Field::node_name;
  }
  if (input.take(ImGuiKey_Backspace)) input.key = Key{ImGuiKey_Delete};
  if (input.take(ImGuiKey_Escape)) state.session.ui.move_focus(1);
  if (input.take(ImGuiKey_LeftArrow) && state.node().parent != none) state.select(state.node().parent);
  if (input.take(ImGuiKey_RightArrow)) move_right(state);
  if (input.take(ImGuiKey_UpArrow)) move_vertically(state, false);
  if (input.take(ImGuiKey_DownArrow)) move_vertically(state, true);
  if (input.take(ImGuiKey_Home)) state.select(state.tree().root);
}

void edit_in_place(TreeState& state, Point origin) {
  Ui& ui = state.session.ui;
  if (const auto field = std::exchange(state.wanted_edit, {})) begin_edit(state, *field);
  if (!ui.entry.is_open(state.canvas_id)) {
    state.is_outlining = false;
    state.fresh = none;
    return;
  }
  const NodeSpots spots = state.spots(state.step());
  const bool is_payoff = state.edited == Field::node_payoff;
  const Box spot = state.edited == Field::node_probability ? spots.probability : spots.name;
  Box box{spot.x - 7, spot.center().y - 13, std::clamp(spot.width + 4, 56.0F, 160.0F), 26};
  if (is_payoff) box = {std::max(spots.payoff.right() - 84, spots.name.x + 40), box.y, 90, 26};
  ui.entry.show(ui, box.moved(origin), fonts::label);
  if (state.edited == Field::node_name) {
    state.session.hint = ui.words(state.is_outlining ? Msg::hint_tree_outlining : Msg::hint_tree_name);
  } else {
    state.session.hint = ui.words(is_payoff ? Msg::hint_tree_payoff : Msg::hint_tree_probability);
  }
  follow_keys_while_editing(state);
}

}  // namespace forkwise::ui
