#include "core/text/unicode.hpp"
#include "core/tree/edit.hpp"
#include "ui/editors/editor.hpp"
#include "ui/editors/tree_state.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

class TreeEditor final : public Editor {
 public:
  explicit TreeEditor(Session& session) : session_(session), ui_(session.ui), state_(session) {}

  void draw(const Box& area) override {
    state_.canvas_id = id_of(Msg::decision_tree);
    grant_visit();
    // On a phone the keyboard leaves no room for both the tree and the details.
    const bool shows_details = area.height > 380 || !ui_.entry.is_open(state_.canvas_id);
    room_ = area;
    if (shows_details) cut_bottom(room_, details_height(area));
    state_.update(room_);
    session_.hint = ui_.words(Msg::hint_tree);
    const Commands of_view = state_.view_commands();
    {
      const Clip clip(room_);
      draw_canvas();
    }
    if (shows_details)
      draw_details(state_, {area.x, room_.bottom(), area.width, area.bottom() - room_.bottom()});
    const Commands of_node = node_commands(state_);
    draw_toolbars(of_node, of_view);
    append(session_.commands, of_node);
    append(session_.commands, tree_commands(state_));
    append(session_.commands, of_view);
  }

 private:
  /// Where a dragged node would go.
  struct Drop {
    Id parent;
    Index place;
    Box mark;
  };

  [[nodiscard]] Point origin() const { return {room_.x, room_.y}; }
  [[nodiscard]] Point pointer() const { return {Ui::pointer().x - room_.x, Ui::pointer().y - room_.y}; }

  void grant_visit() {
    const std::optional<Visit> visit = session_.wanted();
    if (!visit || visit->at.field < Field::discount_rate || visit->at.field > Field::node_branches) return;
    const Field field = visit->at.field;
    state_.select(field == Field::discount_rate ? state_.tree().root : visit->at.row);
    if (field == Field::discount_rate || field == Field::node_duration || field == Field::node_effect)
      return;  // the details grant these
    session_.grant_visit();
    ui_.focus = state_.canvas_id;
    if (field == Field::node_probability || field == Field::node_payoff) state_.wanted_edit = field;
    if (field == Field::node_branches) state_.fold(state_.selected, false);
  }

  [[nodiscard]] Index step_at(Point point) const {
    for (const Index step : shown_) {
      if (step >= state_.layout().nodes.size() || state_.layout().nodes[step].level == none) continue;
      const NodeSpots spots = state_.spots(step);
      if (spots.branch.contains(point) || spots.shape.inset(-6, -6).contains(point) ||
          spots.unfold.contains(point))
        return step;
    }
    return none;
  }

  [[nodiscard]] std::optional<Drop> drop_at(Point point) const {
    const Index step = step_at(point);
    if (step == none) return std::nullopt;
    const Id target = state_.plan().steps[step].id;
    const Tree& tree = state_.tree();
    if (tree.is_within(target, state_.selected)) return std::nullopt;
    const NodeSpots spots = state_.spots(step);
    if (step == 0 || spots.shape.inset(-8, -8).contains(point))
      return Drop{target, none, spots.shape.inset(-6, -6)};
    const bool after = point.y > spots.branch.center().y;
    return Drop{
        tree[target].parent,
        tree.place_among_siblings(target) + (after ? 1 : 0),
        {spots.branch.x, after ? spots.branch.bottom() + 3 : spots.branch.y - 6, spots.branch.width, 3}};
  }

  void click(Index step, bool twice) {
    const NodeSpots spots = state_.spots(step);
    const Point at = pointer();
    if (spots.unfold.contains(at)) return state_.fold(state_.selected, false);
    if (spots.shape.inset(-6, -6).contains(at)) {
      if (twice && step != 0) state_.fold(state_.selected, !state_.folds().contains(state_.selected));
    } else if (twice) {
      state_.wanted_edit = Field::node_name;
      if (spots.payoff.contains(at) && !state_.node().payoff.is_blank())
        state_.wanted_edit = Field::node_payoff;
      if (at.y > spots.branch.center().y)
        state_.wanted_edit = state_.is_under(NodeType::chance) ? Field::node_probability : Field::node_payoff;
    }
  }

  void follow_pointer(const Response& response) {
    const ImGuiIO& io = ImGui::GetIO();
    state_.follow_wheel(ui_, response, room_);
    const Index under = response.hovered ? step_at(pointer()) : none;
    const bool tapped = response.hovered && response.clicked && ImGui::GetMouseDragDelta() == ImVec2();
    const bool chosen = Ui::is_touch() ? tapped : response.pressed;
    if (under != none && (chosen || ImGui::IsMouseClicked(ImGuiMouseButton_Right))) {
      const bool again = Ui::is_touch() ? state_.step() == under : response.double_clicked;
      state_.select(state_.plan().steps[under].id, false);
      if (chosen) click(under, again);
    }
    if (response.pressed) drags_node_ = under != none && under != 0 && !Ui::is_touch();
    const bool dragging = response.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (dragging && !drags_node_) state_.pan(io.MouseDelta.x, io.MouseDelta.y);
    if (dragging) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    if (ui_.input.key == Key{ImGuiKey_Escape} && dragging) drags_node_ = false;
    if (!response.held && drop_ && drags_node_)
      session_.replace(with_node_moved(state_.tree(), state_.selected, drop_->parent, drop_->place));
    drop_ = dragging && drags_node_ ? drop_at(pointer()) : std::nullopt;
    if (under != none && !dragging)
      ui_.tooltip(state_.spots(under).branch.moved(origin()), state_.plan().node(under).note);
  }

  [[nodiscard]] ImGuiID id_of_node(Id id) const { return id_within(state_.canvas_id, {3, id}); }

  void describe_node(Index step) {
    const SolvedTree& solved = state_.solved();
    const Step& planned = state_.plan().steps[step];
    const Node& node = state_.plan().node(step);
    const Words& words = ui_.words;
    const double value = node.children.empty()
                             ? solved.solution.steps[step].whole_path()
                             : shown_value(state_.plan(), solved.solution, solved.slots, step);
    std::vector<std::string> facts{words(std::array{Msg::decision_node, Msg::chance_node, Msg::end_node}.at(
        static_cast<std::size_t>(node.type)))};
    const auto add = [&](Msg name, const std::string& text) { facts.push_back(words(name) + " " + text); };
    if (step > 0 && state_.plan().steps[planned.parent].type == NodeType::chance)
      add(Msg::probability, words.probability(solved.slots[planned.probability]));
    if (!node.payoff.is_blank()) add(Msg::payoff, words.amount(solved.slots[planned.typed_payoff]));
    if (!node.effect.is_blank()) add(Msg::effect, words.number(solved.slots[planned.effect]));
    add(Msg::value, words.amount(value));
    if (solved.solution.steps[step].on_policy) facts.push_back(words(Msg::on_best_path));
    const bool is_faulty = std::ranges::any_of(
        std::array{Field::node_probability, Field::node_payoff, Field::node_effect, Field::node_duration,
                   Field::node_branches},
        [&](Field field) { return session_.result()->problem_at(state_.ref(field, planned.id)) != nullptr; });
    if (ui_.input.activated == id_of_node(planned.id)) state_.select(planned.id);
    ui_.describe({.id = id_of_node(planned.id),
                  .role = Role::treeitem,
                  .name = words.name(node.name),
                  .box = state_.spots(step).branch.moved(origin()),
                  .description = join(facts, ", "),
                  .on = planned.id == state_.selected,
                  .expanded = node.children.empty() ? std::nullopt
                                                    : std::optional(!state_.layout().nodes[step].folded),
                  .invalid = is_faulty,
                  .level = static_cast<int>(state_.layout().nodes[step].level) + 1});
  }

  /// The nodes whose labels can be read, and the way to the selected one.
  void describe_nodes() {
    constexpr std::size_t longest_path = 50;
    const Group items(ui_, state_.canvas_id);
    std::set<Index> steps;
    for (Index step = state_.step(); step != none && steps.size() < longest_path;
         step = state_.plan().steps[step].parent)
      steps.insert(step);
    if (state_.view.shows_text()) steps.insert(shown_.begin(), shown_.end());
    for (const Index step : steps) describe_node(step);
    ui_.set_active_child(state_.canvas_id, id_of_node(state_.selected));
  }

  void draw_canvas() {
    const Response response = ui_.control({.id = state_.canvas_id,
                                           .role = Role::tree,
                                           .name = ui_.words.name(session_.result()->model.name),
                                           .box = room_,
                                           .takes_typing = true});
    follow_pointer(response);
    if (response.focused && !ui_.entry.is_open()) follow_keys(state_);
    state_.update(room_);
    TreeDiagram diagram =
        draw_tree(*session_.result(), state_.layout(), state_.view, ui_.words, ui_.canvas.measure);
    ui_.canvas.paint(diagram.scene, origin());
    shown_ = std::move(diagram.shown);

    const NodeSpots selected = state_.spots(state_.step());
    const Box ring = selected.shape.inset(-5, -5).moved(origin());
    if (ring.overlaps(room_)) ui_.canvas.outline(ring, response.focused ? Ink::accent : Ink::bar, 8, 2);
    if (drop_) ui_.canvas.outline(drop_->mark.moved(origin()), Ink::accent, drop_->mark.height / 2, 2);
    if (state_.plan().steps.size() == 1) {
      Box below{room_.x + 24, selected.branch.bottom() + room_.y + 28, std::min(room_.width - 48, 430.0F), 0};
      below.x = std::max(below.x, std::min(selected.branch.x + room_.x, room_.right() - 24 - below.width));
      note(ui_, below, ui_.words(Ui::is_touch() ? Msg::tree_start_touch : Msg::tree_start), fonts::body);
    }
    describe_nodes();
    edit_in_place(state_, origin());
    if (response.wants_menu)
      ui_.context_menu(response, selected.shape.moved(origin()), node_commands(state_));
  }

  bool find(const std::string& sought, bool after) {
    const std::size_t count = state_.plan().steps.size();
    for (std::size_t i = 0; i < count; ++i) {
      const auto step = static_cast<Index>((state_.step() + i + (after ? 1 : 0)) % count);
      const Node& node = state_.plan().node(step);
      if (!folded(node.name).contains(sought) && (node.note.empty() || !folded(node.note).contains(sought)))
        continue;
      state_.select(state_.plan().steps[step].id);
      return true;
    }
    return false;
  }

  void draw_toolbars(const Commands& of_node, const Commands& of_view) {
    const Group group(
        ui_, {.id = id_of(Msg::tree_tools), .role = Role::toolbar, .name = ui_.words(Msg::tree_tools)});
    const Look look = room_.width < 680 ? Look::icon : Look::quiet;
    const Look adding = room_.width < 500 ? Look::icon : Look::quiet;
    const std::array<std::pair<Msg, Look>, 6> tools{{{Msg::decision_node, look},
                                                     {Msg::chance_node, look},
                                                     {Msg::end_node, look},
                                                     {Msg::add_branch, adding},
                                                     {Msg::add_sibling, adding},
                                                     {Msg::delete_node, Look::icon}}};
    Box row{room_.x + 10, room_.y + 10, (2 * button_height) + 8, button_height + 6};
    for (const auto& [id, its_look] : tools)
      row.width += button_width(ui_, command_in(of_node, id), its_look) + 2;
    if (!state_.search_covers(row.width, room_)) {
      ui_.canvas.card(row, 8, false);
      row = row.inset(3, 0);
      for (const auto& [id, its_look] : tools) button_from_left(ui_, command_in(of_node, id), row, its_look);
      button_from_left(ui_, command_in(of_view, Msg::find_node), row, Look::icon);
      menu_button(ui_, {Msg::tree_menu, Icon::ellipsis}, cut_left(row, button_height), Look::icon, [&] {
        Commands items = tree_commands(state_);
        append(items,
               {{.id = Msg::node_menu, .run = [this, row] { ui_.menu.open(node_commands(state_), row); }}});
        return items;
      });
    }
    state_.draw_search(session_, room_,
                       [this](const std::string& sought, bool after) { return find(sought, after); });
    state_.draw_zoom_bar(ui_, room_);
  }

  Session& session_;
  Ui& ui_;
  TreeState state_;
  Box room_;
  std::vector<Index> shown_;  // in the last frame
  bool drags_node_ = false;
  std::optional<Drop> drop_;
};

}  // namespace

std::unique_ptr<Editor> make_tree_editor(Session& session) { return std::make_unique<TreeEditor>(session); }

}  // namespace forkwise::ui
