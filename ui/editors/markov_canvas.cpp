#include "ui/editors/markov_canvas.hpp"

#include "core/scene/network_diagram.hpp"
#include "ui/editors/field.hpp"
#include "ui/editors/link_picker.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {

std::string MarkovCanvas::name_of(DiagramPart part) const {
  const std::string from = state_name(ui_.words, markov(), part.from);
  return part.to == none
             ? from
             : ui_.words(Msg::from_to, {{"from", from}, {"to", state_name(ui_.words, markov(), part.to)}});
}

Ref MarkovCanvas::ref_of(DiagramPart part) const {
  return part.to == none ? Ref{Field::markov_state, result().model.id, 0, part.from}
                         : chance_ref(result(), part);
}

/// On the screen: a state, or an arrow's label. Empty if it is not drawn.
Box MarkovCanvas::box_of(DiagramPart part) const {
  for (std::size_t i = 0; i < layout_.states.size(); ++i) {
    if (part == DiagramPart{chart_.states[i]}) return layout_.states[i].moved({room_.x, room_.y});
  }
  for (std::size_t i = 0; i < layout_.routes.size(); ++i) {
    if (part == chart_.part(chart_.graph.arrows[i])) return layout_.routes[i].label.moved({room_.x, room_.y});
  }
  return {};
}

/// Only a sign that an arrow can be drawn: a drag may start anywhere on the state.
Box MarkovCanvas::handle_of(Index state) const {
  const Box box = box_of({state});
  return {box.center().x + (0.4F * box.width) - 6, box.center().y + (0.3F * box.height) - 6, 12, 12};
}

/// Each state, followed by the arrows from it.
std::vector<DiagramPart> MarkovCanvas::parts() const {
  std::vector<DiagramPart> all;
  for (Index i = 0; i < chart_.states.size(); ++i) {
    all.push_back({chart_.states[i]});
    for (const StateArrow& arrow : chart_.graph.arrows) {
      if (arrow.from == i && has_label(chart_, arrow, selected_)) all.push_back(chart_.part(arrow));
    }
  }
  return all;
}

DiagramPart MarkovCanvas::part_at(Point point) const {
  for (const DiagramPart part : parts()) {
    const Box box = box_of(part);
    if (part.to == none ? radii_from(box.inset(-6, -6), point) < 1
                        : box.inset(2, Ui::is_touch() ? -8 : -2).contains(point))
      return part;
  }
  for (std::size_t i = 0; i < layout_.routes.size(); ++i) {
    const auto is_near = [&](Point at) {
      return std::hypot(room_.x + at.x - point.x, room_.y + at.y - point.y) < 8;
    };
    if (has_label(chart_, chart_.graph.arrows[i], selected_) &&
        std::ranges::any_of(layout_.routes[i].points, is_near))
      return chart_.part(chart_.graph.arrows[i]);
  }
  return {};
}

void MarkovCanvas::select(DiagramPart part, bool edits) {
  selected_ = part;
  ui_.focus = id_;
  wants_edit_ = edits;
  reveals_ = true;
  const auto is_shown = [&](Index state) {
    return state == none || std::ranges::contains(chart_.states, state);
  };
  if (part.to == none || !is_shown(part.from) || !is_shown(part.to)) center_ = part.from;
}

void MarkovCanvas::grant_visit() {
  const std::optional<Visit> visit = session_.wanted();
  if (!visit || visit->at.row >= markov().states.size()) return;
  if (visit->at == ref_of({visit->at.row})) {
    select({visit->at.row}, visit->edits || markov().states[visit->at.row]->name.empty());
  } else if (visit->at == chance_ref(result(), {visit->at.row, visit->at.column})) {
    select({visit->at.row, visit->at.column}, visit->edits && visit->at.column != none);
  } else {
    return;
  }
  session_.grant_visit();
}

void MarkovCanvas::update(float width) {
  const auto last = static_cast<Index>(markov().states.size() - 1);
  if (selected_.from > last || (selected_.to != none && selected_.to > last))
    selected_ = {std::min(selected_.from, last)};
  // An arrow that is being typed is drawn even while it is blank.
  const bool is_typed = selected_.to != none && (wants_edit_ || ui_.entry.is_open(id_));
  StateChart chart = chart_of(result(), std::min(center_, last), is_typed ? selected_ : DiagramPart{}, width,
                              ui_.words, ui_.canvas.measure);
  if (chart.graph != chart_.graph) layout_ = lay_out(chart.graph);
  chart_ = std::move(chart);
  if (box_of(selected_).width == 0)
    selected_ = {box_of({selected_.from}).width > 0 ? selected_.from : std::min(center_, last)};
}

/// A finger draws only from the state that is selected already, so that it can scroll from anywhere else.
void MarkovCanvas::follow_pointer(const Response& response) {
  const bool was_dragging = has_moved_ && dragged_from_ != none;
  hovered_ = response.hovered || was_dragging ? part_at(Ui::pointer()) : DiagramPart{};
  if (response.pressed) {
    has_moved_ = false;
    dragged_from_ = hovered_.to == none && (!Ui::is_touch() || hovered_ == selected_) ? hovered_.from : none;
  }
  if (response.held) {
    has_moved_ = has_moved_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (dragged_from_ != none) ui_.claim_drag();
    if (dragged_from_ != none && ui_.input.take(ImGuiKey_Escape)) dragged_from_ = none;
    return;
  }
  const Index from = std::exchange(dragged_from_, none);
  if (std::exchange(has_moved_, false)) {
    if (from != none && hovered_.to == none && hovered_.from != none && hovered_.from != from)
      select({from, hovered_.from}, true);
  } else if (hovered_.from != none && response.wants_menu) {
    selected_ = hovered_;
  } else if (hovered_.from != none && response.clicked && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
    const bool again = Ui::is_touch() ? hovered_ == selected_ : ImGui::GetIO().MouseClickedLastCount[0] > 1;
    // The first of two clicks may have brought other states into view.
    select(again && selected_.to == none ? selected_ : hovered_, again || hovered_.to != none);
  }
}

void MarkovCanvas::follow_keys() {
  Input& input = ui_.input;
  if (input.take(ImGuiKey_Backspace)) input.key = Key{ImGuiKey_Delete};
  if (input.take(ImGuiKey_Escape)) ui_.move_focus(1);
  if (input.take(ImGuiKey_Enter) || !input.typed.empty()) wants_edit_ = true;
  const auto last = static_cast<Index>(markov().states.size() - 1);
  if (input.take(ImGuiKey_Home)) select({0});
  if (input.take(ImGuiKey_End)) select({last});
  if (input.take(ImGuiKey_LeftArrow))
    select({selected_.from - (selected_.from > 0 && selected_.to == none ? 1 : 0)});
  if (input.take(ImGuiKey_RightArrow)) select({std::min(selected_.from + 1, last)});
  const std::vector<DiagramPart> all = parts();
  const auto own = std::ranges::find(all, selected_);
  if (input.take(ImGuiKey_UpArrow) && own != all.begin()) select(*(own - 1));
  if (input.take(ImGuiKey_DownArrow) && all.end() - own > 1) select(*(own + 1));
}

void MarkovCanvas::choose_target() {
  Commands targets;
  for (Index to = 0; to < markov().states.size(); ++to) {
    const DiagramPart arrow{selected_.from, to};
    if (to != arrow.from)
      targets.push_back({.run = [this, arrow] { select(arrow, true); }, .label = name_of(arrow)});
  }
  targets.size() > 15 ? ui_.menu.open_palette(std::move(targets))
                      : ui_.menu.open(std::move(targets), box_of({selected_.from}));
}

Commands MarkovCanvas::commands() {
  const bool is_state = selected_.to == none;
  const Ref at = ref_of(selected_);
  const Cell* cell = is_state ? nullptr : cell_at(markov(), at);
  const bool has_others = markov().states.size() > 1;
  Commands commands{{Msg::add_arrow, Icon::spline, alt(ImGuiKey_A), [this] { choose_target(); }, has_others},
                    {is_state ? Msg::rename : Msg::edit_chance, Icon::pencil, {ImGuiKey_F2}, [this] {
                       select(selected_, true);
                     }}};
  if (!is_state)
    append(commands,
           {session_.make_variable(at, cell, "p " + name_of(selected_)), link_command(session_, at)});
  append(commands, {{is_state ? Msg::delete_state : Msg::delete_arrow,
                     Icon::trash_2,
                     {ImGuiKey_Delete},
                     session_.editing(is_state ? Edit(Remove{at}) : Edit(SetText{at, ""})),
                     is_state ? has_others : !cell->is_blank()}});
  for (Command& command : commands) command.key_is_live = ui_.focus == id_;
  return commands;
}

/// Behind the selected state, or the one that an arrow is being drawn to.
void MarkovCanvas::paint_halo(bool is_focused) const {
  const DiagramPart part = has_moved_ && dragged_from_ != none ? hovered_ : selected_;
  if (part.to != none || box_of(part).width == 0) return;
  Scene halo;
  halo.add(ellipse_in(box_of(part).inset(-5, -5), is_focused ? Ink::area_1 : Ink::hover));
  ui_.canvas.paint(halo, {});
}

void MarkovCanvas::paint_marks(const Response& response) {
  const bool is_drawing = has_moved_ && dragged_from_ != none;
  Scene marks;
  const Index pointed_at = hovered_.to == none ? hovered_.from : none;
  if (is_drawing) add_arrow(marks, {handle_of(dragged_from_).center(), Ui::pointer()}, Ink::accent, 2, 11);
  for (const Index state :
       {is_drawing ? dragged_from_ : pointed_at,
        response.focused && !is_drawing && selected_.to == none ? selected_.from : none}) {
    if (box_of({state}).width > 0) marks.add(Rect{handle_of(state), Ink::surface, 6, Ink::accent, 2});
  }
  ui_.canvas.paint(marks, {});
  if (box_of(hovered_).width == 0 || response.held || ui_.entry.is_open()) return;
  ImGui::SetMouseCursor(pointed_at == none ? ImGuiMouseCursor_TextInput : ImGuiMouseCursor_Hand);
  const Problem* problem = result().problem_at(chance_ref(result(), hovered_));
  const Cell* cell = pointed_at == none ? cell_at(markov(), ref_of(hovered_)) : nullptr;
  std::string text = name_of(hovered_);
  if (cell != nullptr)
    text += "\n" + (cell->is_blank() || cell->is_rest() ? ui_.words(Msg::the_rest) : cell->text());
  if (problem != nullptr) text += "\n" + ui_.words(problem->cause);
  if (cell == nullptr && handle_of(pointed_at).inset(-4, -4).contains(Ui::pointer()))
    text = ui_.words(Msg::drag_for_arrow);
  const bool says_more = text != name_of({hovered_.from}) ||
                         ui_.canvas.width_of(text, fonts::small_strong) > box_of(hovered_).width - 22;
  if (says_more) ui_.tooltip(box_of(hovered_), text);
}

void MarkovCanvas::describe_parts(MarkovMoment moment) {
  const Group items(ui_, id_);
  for (const DiagramPart part : parts()) {
    const bool is_state = part.to == none;
    const double value =
        is_state ? share_in(result(), part.from, moment) : value_at(result(), ref_of(part), moment);
    const Problem* problem = result().problem_at(chance_ref(result(), part));
    std::vector<std::string> facts;
    if (!std::isnan(value))
      facts.push_back(is_state ? ui_.words.percent(value) : ui_.words.probability(value));
    if (is_state && is_absorbing(markov(), part.from)) facts.push_back(ui_.words(Msg::never_left));
    if (problem != nullptr) facts.push_back(ui_.words(problem->cause));
    if (ui_.input.activated == id_of_part(part)) select(part, !is_state);
    ui_.describe({.id = id_of_part(part),
                  .role = Role::treeitem,
                  .name = name_of(part),
                  .box = box_of(part),
                  .description = join(facts, ", "),
                  .on = part == selected_,
                  .invalid = problem != nullptr,
                  .level = is_state ? 1 : 2});
  }
  ui_.set_active_child(id_, id_of_part(selected_));
}

void MarkovCanvas::edit_in_place() {
  const bool is_state = selected_.to == none;
  if (std::exchange(wants_edit_, false)) {
    const Ref at = ref_of(selected_);
    ui_.entry.begin(session_.entry_for(
        id_, at, is_state ? ui_.words(Msg::name) : name_of(selected_),
        is_state ? markov().states[selected_.from]->name : session_.typed_text(*cell_at(markov(), at)),
        !is_state));
  }
  if (!ui_.entry.is_open(id_)) return;
  const Point middle = box_of(selected_).center();
  const float width = is_state ? 120 : 84;
  const float height = is_state ? 34 : 26;
  ui_.entry.show(ui_, {middle.x - (width / 2), middle.y - (height / 2), width, height}, fonts::label);
  session_.hint = ui_.words(is_state ? Msg::hint_state_name : Msg::hint_chance);
  if (ui_.input.take(ImGuiKey_Enter)) ui_.entry.commit();
  if (ui_.input.take(ImGuiKey_Escape)) ui_.entry.cancel();
  if (!is_state || !ui_.input.take(ImGuiKey_Tab)) return;
  ui_.entry.commit();
  const DiagramPart next{selected_.from + 1};
  if (next.from == markov().states.size()) session_.edit(Insert{ref_of(next)});
  ui_.later([this, next] { select(next, true); });
}

bool MarkovCanvas::draw(Box& rest, MarkovMoment moment) {
  id_ = id_of(Msg::states_and_arrows);
  grant_visit();
  update(rest.width);
  room_ = {rest.x, rest.y, rest.width, layout_.height};
  const Response response = ui_.control({.id = id_,
                                         .role = Role::tree,
                                         .name = ui_.words(Msg::states_and_arrows),
                                         .box = room_,
                                         .takes_typing = true});
  follow_pointer(response);
  if (response.focused && !ui_.entry.is_open()) follow_keys();
  describe_parts(moment);
  if (reveals_) update(rest.width);
  room_ = cut_top(rest, layout_.height);
  if (std::exchange(reveals_, false)) Ui::reveal(box_of(selected_).inset(0, -20));
  const bool is_focused = ui_.focus == id_;
  const DiagramPart marked = is_focused || chart_.graph.is_crowded() ? selected_ : DiagramPart{};
  paint_halo(is_focused);
  ui_.canvas.paint(draw_states(result(), chart_, layout_, moment, marked, ui_.words, ui_.canvas.measure),
                   {room_.x, room_.y});
  paint_marks(response);
  if (is_focused) {
    session_.hint = ui_.words(Msg::hint_states);
    explain(session_, result().problem_at(chance_ref(result(), selected_)));
  }
  edit_in_place();
  if (response.wants_menu) ui_.context_menu(response, box_of(selected_), commands());
  cut_top(rest, 6);
  if (chart_.states.size() < markov().states.size()) {
    note(ui_, rest,
         ui_.words(Msg::diagram_is_partial,
                   {{"shown", ui_.words.count(chart_.states.size())},
                    {"count", ui_.words.count(markov().states.size())},
                    {"name", name_of({std::min<Index>(center_, markov().states.size() - 1)})}}));
  }
  if (chart_.graph.is_crowded()) note(ui_, rest, ui_.words(Msg::diagram_is_crowded));
  return is_focused;
}

}  // namespace forkwise::ui
