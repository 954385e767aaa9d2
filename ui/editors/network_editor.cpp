#include <ranges>

#include "core/text/unicode.hpp"
#include "ui/editors/editor.hpp"
#include "ui/editors/network_state.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

class NetworkEditor final : public Editor {
 public:
  explicit NetworkEditor(Session& session)
      : session_(session), ui_(session.ui), state_(session), canvas_(state_) {
    if (state_.network().size() > 0)
      state_.select(state_.network().decides() ? 0 : state_.network().asked(), false);
  }

  void draw(const Box& area) override {
    state_.canvas_id = id_of(Msg::network);
    grant_visit();
    // On a phone the keyboard leaves room for only the part that is being typed in.
    const bool is_cramped = area.height < 380 && ui_.entry.is_open();
    const float wanted =
        is_cramped ? (ui_.entry.is_open(state_.canvas_id) ? 0 : area.height) : panel_height(area);
    Box room = area;
    const Box panel = cut_bottom(room, std::round(wanted));
    if (room.height > 0) {
      state_.update(room);
      canvas_.draw(room);
      draw_toolbar(room);
    }
    if (std::exchange(shown_node_, state_.selected) != state_.selected) grid_ = {};
    if (panel.height > 0) {
      ui_.canvas.fill(panel, Ink::surface);
      draw_node_details(state_, grid_, panel);
      draw_divider(panel, area);
    }
    const Box anchor{room.x + 10, room.y + 10, 0, button_height};
    append(session_.commands, selection_commands(state_, anchor));
    append(session_.commands, adding_commands(state_));
    append(session_.commands, network_commands(state_));
    append(session_.commands, state_.view_commands());
  }

 private:
  [[nodiscard]] float panel_height(const Box& area) const {
    return std::clamp(panel_height_.value_or(std::min(0.33F * area.height, 250.0F)), 46.0F,
                      std::max(area.height - 120, 46.0F));
  }

  /// The table grants those to its own cells.
  void grant_visit() {
    const std::optional<Visit> visit = session_.wanted();
    if (!visit || visit->at.field < Field::net_node || visit->at.field > Field::net_likelihood) return;
    if (visit->at.part < state_.network().size() && visit->at.part != state_.selected)
      state_.select(visit->at.part);
    if (visit->at.field != Field::net_node && visit->at.field != Field::net_finding) {
      if (panel_height_ < 140.0F) panel_height_.reset();
      return;
    }
    session_.grant_visit();
    ui_.focus = state_.canvas_id;
    state_.wants_name = visit->at.field == Field::net_node;
  }

  bool find(const std::string& sought, bool after) {
    const Network& network = state_.network();
    for (Index i = 0; i < network.size(); ++i) {
      const Index node =
          ((state_.selected == none ? 0 : state_.selected) + i + (after ? 1 : 0)) % network.size();
      if (!folded(network[node].name).contains(sought) && !folded(network[node].label).contains(sought))
        continue;
      state_.select(node);
      return true;
    }
    return false;
  }

  void draw_toolbar(const Box& room) {
    const Group group(
        ui_, {.id = id_of(Msg::network_tools), .role = Role::toolbar, .name = ui_.words(Msg::network_tools)});
    const Look look = room.width < 620 ? Look::icon : Look::quiet;
    const Commands of_network = network_commands(state_);
    Commands tools = adding_commands(state_);
    for (const auto& [tool, label] :
         std::views::zip(tools, std::array{Msg::chance_node, Msg::decision_node, Msg::utility_node})) {
      if (look == Look::quiet) tool.label = ui_.words(label);
    }
    tools.push_back(command_in(of_network, Msg::clear_findings));
    Box row{room.x + 10, room.y + 10, (3 * button_height) + 10, button_height + 6};
    for (const Command& tool : tools) row.width += button_width(ui_, tool, look) + 2;
    if (!state_.search_covers(row.width, room)) {
      ui_.canvas.card(row, 8, false);
      row = row.inset(3, 0);
      for (const Command& tool : tools) button_from_left(ui_, tool, row, look);
      button_from_left(ui_, command_in(of_network, Msg::tidy_up), row, Look::icon);
      button_from_left(ui_, command_in(state_.view_commands(), Msg::find_node), row, Look::icon);
      menu_button(ui_, {Msg::network_menu, Icon::ellipsis}, cut_left(row, button_height), Look::icon,
                  [&] { return Commands(of_network); });
    }
    state_.draw_search(session_, room,
                       [this](const std::string& sought, bool after) { return find(sought, after); });
    state_.draw_zoom_bar(ui_, room);
  }

  void draw_divider(const Box& panel, const Box& area) {
    const Response response = ui_.pointer_control({.id = id_of(Msg::table_height),
                                                   .name = ui_.words(Msg::table_height),
                                                   .box = {panel.x, panel.y - 5, panel.width, 10}});
    const Ink ink = response.hovered || response.held ? Ink::accent : Ink::bar;
    ui_.canvas.fill({panel.x, panel.y, panel.width, 1}, Ink::border);
    ui_.canvas.fill({panel.center().x - 18, panel.y - 1.5F, 36, 4}, ink, 2);
    if (ink == Ink::accent) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (response.pressed) was_dragged_ = false;
    if (response.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
      was_dragged_ = true;
      panel_height_ = area.bottom() - Ui::pointer().y;
    } else if (response.clicked && !std::exchange(was_dragged_, false)) {
      panel_height_ = panel.height > 60 ? std::optional(0.0F) : std::nullopt;
    }
  }

  Session& session_;
  Ui& ui_;
  NetworkState state_;
  NetworkCanvas canvas_;
  GridState grid_;
  Index shown_node_ = none;
  std::optional<float> panel_height_;  // once the user has chosen one
  bool was_dragged_ = false;
};

}  // namespace

std::unique_ptr<Editor> make_network_editor(Session& session) {
  return std::make_unique<NetworkEditor>(session);
}

}  // namespace forkwise::ui
