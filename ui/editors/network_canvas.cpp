#include <ranges>

#include "core/report/network_words.hpp"
#include "ui/editors/network_state.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

float distance(Point point, Point from, Point to) {
  const Point along{to.x - from.x, to.y - from.y};
  const float share = std::clamp((((point.x - from.x) * along.x) + ((point.y - from.y) * along.y)) /
                                     ((along.x * along.x) + (along.y * along.y) + 1e-6F),
                                 0.0F, 1.0F);
  return std::hypot(point.x - from.x - (share * along.x), point.y - from.y - (share * along.y));
}

std::vector<Point> points_of(const Arc& arc, const Viewport& view) {
  std::vector<Point> points;
  for (const Point point : arc.points) points.push_back({view.x(point.x), view.y(point.y)});
  return points;
}

}  // namespace

/// What an arc is drawn from. Empty where none can be.
Box NetworkCanvas::handle_of(Index node) const {
  if (node >= state_.network().size() || state_.network()[node].kind == NodeKind::utility ||
      state_.view.zoom < 0.3)
    return {};
  const Box card = state_.card(node);
  const float reach = Ui::is_touch() ? 16 : 10;
  return {card.center().x - reach, card.bottom() + 3 - reach, 2 * reach, 2 * reach};
}

Index NetworkCanvas::node_at(Point point) const {
  for (const Index node : {hovered_, state_.selected}) {
    if (handle_of(node).contains(point)) return node;
  }
  for (const Index node : std::views::reverse(shown_)) {
    if (node < state_.network().size() && state_.card(node).contains(point)) return node;
  }
  return none;
}

Index NetworkCanvas::state_at(Index node, Point point) const {
  if (!state_.is_legible() || handle_of(node).contains(point)) return none;
  const std::vector<Index> states = shown_states(state_.solved(), node);
  for (std::size_t row = 0; row < states.size(); ++row) {
    if (in_view(row_of_card(state_.layout().cards[node], row), state_.view).contains(point))
      return states[row];
  }
  return none;
}

const Arc* NetworkCanvas::arc_at(Point point) const {
  const Arc* nearest = nullptr;
  float least = Ui::is_touch() ? 14 : 6;
  for (const Arc& arc : state_.layout().arcs) {
    const std::vector<Point> points = points_of(arc, state_.view);
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (distance(point, points[i - 1], points[i]) >= least) continue;
      least = distance(point, points[i - 1], points[i]);
      nearest = &arc;
    }
  }
  return nearest;
}

/// A finger moves only the node that is selected already, so that it can pan from anywhere else.
void NetworkCanvas::press(Index node) {
  has_moved_ = false;
  last_pointer_ = pointer();
  drag_ = Drag::window;
  if (node == none || (Ui::is_touch() && node != state_.selected)) return;
  drag_ = handle_of(node).contains(pointer()) ? Drag::arc : Drag::node;
  state_.select(node, false);
  hovered_ = node;
}

void NetworkCanvas::click(Index node, bool twice) {
  if (node != none) {
    const Index state = state_at(node, pointer());
    state_.select(node, Ui::is_touch());
    if (state != none) return state_.observe(node, state);
    if (handle_of(node).contains(pointer()))
      return ui_.later([this, node] { state_.add_node(NodeKind::chance, node); });
    state_.wants_name = twice;
  } else if (const Arc* arc = arc_at(pointer())) {
    state_.select(arc->to, false);
    state_.arc_from = arc->from;
  } else if (twice) {
    state_.add_node(NodeKind::chance, none, pointer());
  } else {
    state_.select(none);
  }
}

void NetworkCanvas::end_arc() {
  const Index from = state_.selected;
  const Index to = node_at(pointer());
  if (to == from || !room_.contains(Ui::pointer())) return;
  if (to == none) return state_.add_node(NodeKind::chance, from, pointer());
  if (state_.try_edit(Insert{state_.ref(Field::net_arc, to, from)})) state_.select(to, false);
}

void NetworkCanvas::follow_pointer(const Response& response) {
  state_.follow_wheel(ui_, response, room_);
  const Index under = response.hovered ? node_at(pointer()) : none;
  if (response.pressed) {
    press(under);
    is_second_press_ = response.double_clicked;
  }
  const bool dragging = response.held && (has_moved_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left));
  if (dragging) {
    has_moved_ = true;
    const Point by{pointer().x - last_pointer_.x, pointer().y - last_pointer_.y};
    last_pointer_ = pointer();
    if (drag_ == Drag::window) state_.pan(by.x, by.y);
    if (drag_ == Drag::node && by != Point{}) state_.drag(by);
    if (drag_ == Drag::arc && ui_.input.take(ImGuiKey_Escape)) drag_ = Drag::window;
    if (drag_ != Drag::arc) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  }
  if (response.held) return;
  if (std::exchange(has_moved_, false)) {
    drag_ == Drag::arc ? end_arc() : state_.drop();
  } else if (response.hovered && response.clicked && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
    click(under, is_second_press_);
  }
  drag_ = Drag::window;
  hovered_ = under;
  if (response.hovered && response.wants_menu)
    under != none ? state_.select(under, false) : click(none, false);
}

/// To the nearest node that lies that way.
void NetworkCanvas::move_selection(float dx, float dy) {
  const std::vector<Position>& positions = state_.layout().positions;
  if (state_.selected == none) return state_.select(positions.empty() ? none : 0);
  const Position from = positions[state_.selected];
  float least = std::numeric_limits<float>::max();
  for (Index node = 0; node < positions.size(); ++node) {
    const float ahead = (dx * (positions[node].x - from.x)) + (dy * (positions[node].y - from.y));
    const float aside = std::abs((dy * (positions[node].x - from.x)) + (dx * (positions[node].y - from.y)));
    if (ahead < 20 || ahead + (2 * aside) >= least) continue;
    least = ahead + (2 * aside);
    state_.select(node);
  }
}

void NetworkCanvas::follow_keys() {
  Input& input = ui_.input;
  if (input.take(ImGuiKey_Backspace)) input.key = Key{ImGuiKey_Delete};
  if (input.take(ImGuiKey_Escape)) ui_.move_focus(1);
  if (input.take(ImGuiKey_LeftArrow)) move_selection(-1, 0);
  if (input.take(ImGuiKey_RightArrow)) move_selection(1, 0);
  if (input.take(ImGuiKey_UpArrow)) move_selection(0, -1);
  if (input.take(ImGuiKey_DownArrow)) move_selection(0, 1);
  if (input.typed.empty() || state_.selected == none) return;
  if (input.typed.size() > 1 || input.typed[0] < '0' || input.typed[0] > '9')
    return void(state_.wants_name = true);
  const auto row = static_cast<std::size_t>(std::exchange(input.typed, {})[0] - '0');
  const std::vector<Index> states = shown_states(state_.solved(), state_.selected);
  if (row <= states.size()) state_.observe(state_.selected, row == 0 ? none : states[row - 1]);
}

void NetworkCanvas::explain_node(Index node) {
  const NetworkNode& own = state_.network()[node];
  const Index state = state_at(node, pointer());
  std::string text = own.title() + (own.note.empty() ? "" : "\n" + own.note);
  if (state != none) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const std::vector<Index> states = shown_states(state_.solved(), node);
    const Box row =
        row_of_card(state_.layout().cards[node], std::ranges::find(states, state) - states.begin());
    ui_.canvas.outline(in_view(row.inset(7, 1), state_.view).moved(origin()), Ink::accent, 3);
    if (ui_.canvas.width_of(own.states[state], fonts::small) < card::width - 70) return;
    text = own.states[state];
  } else if (own.note.empty() && state_.view.shows_text() &&
             ui_.canvas.width_of(text, fonts::strong) < card::width - 50) {
    return;
  }
  ui_.tooltip(state_.card(node).moved(origin()), text);
}

void NetworkCanvas::paint_marks(const Response& response) {
  const Index selected = state_.selected;
  const Ink ring = response.focused ? Ink::accent : Ink::bar;
  const auto head = static_cast<float>(11 * std::max(state_.view.zoom, 0.5));
  Scene marks;
  for (const Arc& arc : state_.layout().arcs) {
    if (arc.to == selected && arc.from == state_.arc_from)
      add_arrow(marks, points_of(arc, state_.view), Ink::accent, 3, head + 2);
    // In a tangle, a node's own arcs stand out.
    if (state_.network().size() > 15 && state_.arc_from == none &&
        (arc.to == selected || arc.from == selected))
      add_arrow(marks, points_of(arc, state_.view), Ink::accent, 1.5F, head);
  }
  if (selected != none && state_.arc_from == none)
    marks.add(Rect{state_.card(selected).inset(-4, -4), Ink::none, 11, ring, 2});
  if (drag_ == Drag::arc && has_moved_) {
    add_arrow(marks, {handle_of(selected).center(), pointer()}, Ink::accent, 2, 11);
    if (const Index to = node_at(pointer()); to != none && to != selected)
      marks.add(Rect{state_.card(to).inset(-4, -4), Ink::none, 11, Ink::accent, 2});
    state_.session.hint = ui_.words(Msg::hint_arc_drag);
  }
  for (const Index node : {state_.arc_from == none ? selected : none, hovered_}) {
    if (handle_of(node).width == 0) continue;
    const Point middle = handle_of(node).center();
    const bool is_hot = response.hovered && handle_of(node).contains(pointer());
    marks.add(
        Rect{{middle.x - 6, middle.y - 6, 12, 12}, is_hot ? Ink::accent : Ink::surface, 6, Ink::accent, 2});
    if (is_hot && !response.held) ui_.tooltip(handle_of(node).moved(origin()), ui_.words(Msg::draw_arc));
  }
  ui_.canvas.paint(marks, origin());
  if (hovered_ < state_.network().size() && !response.held && !handle_of(hovered_).contains(pointer()))
    explain_node(hovered_);
}

void NetworkCanvas::describe_node(Index node) {
  const Words& words = ui_.words;
  const Network& network = state_.network();
  const NetworkNode& own = network[node];
  const ImGuiID id = id_within(state_.canvas_id, {3, node});
  std::vector<std::string> parents;
  for (const Index parent : own.parents) parents.push_back(network[parent].title());
  std::vector<std::string> facts{words(kind_name(own))};
  if (!parents.empty()) facts.push_back(words(Msg::with_parents, {{"names", words.list(parents)}}));
  if (own.kind == NodeKind::utility)
    facts.push_back(words(Msg::expected) + " " + words.amount(belief_in(state_.solved(), node, 0)));
  if (ui_.input.activated == id) state_.select(node);
  Box head = state_.card(node).moved(origin());
  head.height = static_cast<float>(card::head * state_.view.zoom);
  ui_.describe({.id = id,
                .role = Role::treeitem,
                .name = own.title(),
                .box = head,
                .description = join(facts, ", "),
                .on = node == state_.selected,
                .level = 1});
  for (std::size_t row = 0; const Index state : shown_states(state_.solved(), node)) {
    const ImGuiID state_id = id_within(state_.canvas_id, {4, node, state});
    if (ui_.input.activated == state_id) state_.observe(node, state);
    ui_.describe(
        {.id = state_id,
         .role = Role::treeitem,
         .name = own.title() + " = " + own.states[state],
         .box = in_view(row_of_card(state_.layout().cards[node], row++), state_.view).moved(origin()),
         .description = network.observed(node) == state
                            ? words(Msg::observed)
                            : words.percent(belief_in(state_.solved(), node, state)),
         .level = 2});
  }
}

void NetworkCanvas::edit_name() {
  const Index node = state_.selected;
  if (std::exchange(state_.wants_name, false) && node != none) {
    const NetworkNode& own = state_.network()[node];
    state_.select(node);
    ui_.focus = state_.canvas_id;
    ui_.entry.begin(state_.session.entry_for(
        state_.canvas_id, state_.ref(own.label.empty() ? Field::net_node : Field::net_label, node),
        ui_.words(Msg::name), own.title(), false, std::exchange(state_.gesture, 0)));
  }
  if (!ui_.entry.is_open(state_.canvas_id) || node == none) return;
  const Box card = state_.card(node).moved(origin());
  ui_.entry.show(ui_, {card.x + 2, card.y + 2, std::max(card.width - 4, 120.0F), 26}, fonts::label);
  state_.session.hint = ui_.words(Msg::hint_network_name);
  if (ui_.input.take(ImGuiKey_Enter)) ui_.entry.commit();
  if (ui_.input.take(ImGuiKey_Escape)) ui_.entry.cancel();
  if (state_.network()[node].kind != NodeKind::utility && ui_.input.take(ImGuiKey_Tab)) {
    ui_.entry.commit();
    ui_.later([this, node] { state_.add_node(NodeKind::chance, node); });
  }
}

void NetworkCanvas::draw(const Box& room) {
  constexpr std::size_t most_described = 60;
  room_ = room;
  const Clip clip(room);
  const Response response = ui_.control({.id = state_.canvas_id,
                                         .role = Role::tree,
                                         .name = ui_.words.name(state_.session.result()->model.name),
                                         .box = room,
                                         .takes_typing = true});
  state_.session.hint = ui_.words(state_.arc_from != none ? Msg::hint_arc : Msg::hint_network);
  follow_pointer(response);
  if (response.focused && !ui_.entry.is_open()) follow_keys();
  state_.update(room);
  NetworkDiagram diagram =
      draw_network(*state_.session.result(), state_.layout(), state_.view, ui_.words, ui_.canvas.measure);
  ui_.canvas.paint(diagram.scene, origin());
  shown_ = std::move(diagram.shown);
  paint_marks(response);
  if (state_.network().size() < 2) {
    Box foot{room.x + 20, room.bottom() - 40, room.width - 220, 0};
    note(ui_, foot, ui_.words(Msg::network_start), fonts::label);
  }
  {
    const Group items(ui_, state_.canvas_id);
    const auto listed =
        std::span(shown_).first(state_.view.shows_text() ? std::min(shown_.size(), most_described) : 0);
    for (const Index node : listed) describe_node(node);
    if (state_.selected != none && !std::ranges::contains(listed, state_.selected))
      describe_node(state_.selected);
    if (state_.selected != none)
      ui_.set_active_child(state_.canvas_id, id_within(state_.canvas_id, {3, state_.selected}));
  }
  edit_name();
  if (!response.wants_menu) return;
  const bool is_on_nothing =
      state_.selected == none || (response.hovered && hovered_ == none && state_.arc_from == none);
  const Box anchor = response.hovered || is_on_nothing ? Box{Ui::pointer().x, Ui::pointer().y}
                                                       : state_.card(state_.selected).moved(origin());
  Commands items = is_on_nothing ? adding_commands(state_) : selection_commands(state_, anchor);
  if (is_on_nothing) append(items, network_commands(state_));
  ui_.context_menu(response, anchor, std::move(items));
}

}  // namespace forkwise::ui
