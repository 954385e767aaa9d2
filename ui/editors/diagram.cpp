#include "ui/editors/diagram.hpp"

#include "core/text/unicode.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

float search_width(const Box& room) { return std::min(260.0F, room.width - 20); }

}  // namespace

void DiagramWindow::follow_wheel(const Ui& ui, const Response& response, const Box& room) {
  const ImGuiIO& io = ImGui::GetIO();
  const Point pointer{Ui::pointer().x - room.x, Ui::pointer().y - room.y};
  if (response.hovered && io.KeyCtrl && io.MouseWheel != 0) {
    zoom_by(std::exp(std::clamp(io.MouseWheel, -0.4F, 0.4F) * 0.6F), pointer);
  } else if (response.hovered) {
    pan((io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)) * pixels_per_notch,
        io.KeyShift ? 0 : io.MouseWheel * pixels_per_notch);
  }
  if (ui.input.pinch != 1 && room.contains(Ui::pointer())) {
    zoom_by(ui.input.pinch, pointer);
    if (!response.held) pan(io.MouseDelta.x, io.MouseDelta.y);
  }
}

Commands DiagramWindow::view_commands() {
  const auto zoom = [this](double factor) {
    return [this, factor] { zoom_by(factor, {view.width / 2, view.height / 2}); };
  };
  return {{Msg::find_node, Icon::search, {ImGuiKey_F, true, true}, [this] { finds_ = wants_find_ = true; }},
          {Msg::zoom_out, Icon::minus, {}, zoom(0.8)},
          {Msg::zoom_in, Icon::plus, {}, zoom(1.25)},
          {Msg::zoom_actual, Icon::none, {}, zoom(1 / view.zoom)},
          {Msg::zoom_to_fit, Icon::maximize, {}, [this] { fit(); }}};
}

void DiagramWindow::draw_zoom_bar(Ui& ui, const Box& room) {
  if (room.height < 200) return;
  const Commands commands = view_commands();
  Command percent = command_in(commands, Msg::zoom_actual);
  percent.label = ui.words.number(100 * view.zoom, view.zoom < 0.1 ? 1 : 2) + "%";
  Box row{room.right() - 180, room.bottom() - 46, 170, button_height + 4};
  ui.canvas.card(row, 8, false);
  row = row.inset(2, 0);
  button_from_left(ui, command_in(commands, Msg::zoom_out), row, Look::icon);
  button(ui, percent, cut_left(row, 66).inset(0, 2));
  button_from_left(ui, command_in(commands, Msg::zoom_in), row, Look::icon);
  button_from_left(ui, command_in(commands, Msg::zoom_to_fit), row, Look::icon);
}

bool DiagramWindow::search_covers(float toolbar, const Box& room) const {
  return finds_ && toolbar + search_width(room) + 30 > room.width;
}

void DiagramWindow::draw_search(Session& session, const Box& room,
                                const std::function<bool(const std::string&, bool)>& find) {
  if (!finds_) return;
  Ui& ui = session.ui;
  const std::string before = query_;
  const Box box{room.right() - 10 - search_width(room), room.y + 13, search_width(room), button_height};
  const bool entered = search_box(ui, Msg::find_node, query_, box, std::exchange(wants_find_, false));
  if (entered || query_ != before) found_ = query_.empty() || find(folded(query_), entered);
  session.hint = ui.words(found_ ? Msg::hint_find : Msg::nothing_found);
  session.hint_is_problem = !found_;
  finds_ = ui.entry.is_open(id_of(Msg::find_node));
  if (!finds_ && ui.focus == id_of(Msg::find_node)) ui.focus = canvas_id;
}

}  // namespace forkwise::ui
