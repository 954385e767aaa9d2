#include "ui/editors/grid.hpp"

#include <imgui_internal.h>

#include <set>

#include "ui/editors/field.hpp"

namespace forkwise::ui {
namespace {

constexpr float row_height = 32;
constexpr float padding = 10;
constexpr float icon_room = 20;
constexpr float bar_height = 10;

/// One frame of a grid.
class GridView {
 public:
  GridView(Session& session, ImGuiID id, const GridModel& model, GridState& state)
      : session_(session), ui_(session.ui), id_(id), model_(model), state_(state) {}

  bool draw(Box& rest, bool is_current) {
    for (GridPlace* place : {&state_.cursor, &state_.anchor}) {
      *place = {std::min(place->row, model_.rows - 1), std::min(place->column, model_.columns - 1)};
    }
    finish_paste(session_, model_, state_);
    lay_out(rest);
    grant_visit();
    const Response response =
        ui_.control({.id = id_, .role = Role::grid, .name = model_.name, .box = box_, .takes_typing = true});
    follow_pointer(response);
    const bool focused = ui_.focus == id_;
    if (model_.picks && response.hovered && response.clicked && state_.cursor == state_.anchor &&
        !current().at)
      state_.begins_edit = true;
    if (focused && !ui_.entry.is_open()) follow_keys(session_, model_, state_);
    if (std::exchange(state_.begins_edit, false)) begin_edit();
    paint(focused);
    if (ui_.entry.is_open(id_)) {
      ui_.entry.show(ui_, box_of(state_.cursor, state_.cursor), fonts::body, current().align);
      follow_keys_while_editing(session_, model_, state_);
    }
    if (std::exchange(state_.reveals_cursor, false)) reveal_cursor();
    ui_.set_active_child(id_, id_of_cell(state_.cursor));
    if (response.hovered) explain_cell_under_pointer();
    if (focused) {
      session_.hint = ui_.words(Msg::hint_grid);
      explain(session_, problem_of(current()));
    }
    if (focused || is_current) offer_commands(response, focused);
    return focused;
  }

 private:
  [[nodiscard]] ImGuiID id_of_cell(GridPlace place) const {
    return id_within(id_, {3, place.row, place.column});
  }
  [[nodiscard]] const Problem* problem_of(const GridCell& cell) const {
    return cell.at ? session_.result()->problem_at(*cell.at) : nullptr;
  }
  [[nodiscard]] GridCell current() const { return model_.cell(state_.cursor.row, state_.cursor.column); }
  [[nodiscard]] static Font font_of(const GridCell& cell) { return cell.bold ? fonts::strong : fonts::body; }
  [[nodiscard]] static bool is_linked(const GridCell& cell) {
    return cell.cell != nullptr && cell.cell->has_link();
  }
  [[nodiscard]] static Icon icon_of(const GridCell& cell) { return is_linked(cell) ? Icon::link : cell.icon; }
  [[nodiscard]] static std::string remark_on(const GridCell& cell) {
    return is_linked(cell) ? cell.cell->text() : cell.remark;
  }

  /// Widths come from the first rows, and hold still while the pointer or the keys are busy.
  void measure_columns(float room) {
    constexpr Index measured_rows = 50;
    constexpr Index measured_columns = 60;
    const bool is_busy = ui_.entry.is_open(id_) || ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
                         ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    const bool is_known = (is_busy || state_.measured_for.first.lock() == session_.result()) &&
                          state_.measured_for.second == room;
    if (is_known && state_.widths.size() == model_.columns) return;
    state_.measured_for = {session_.result(), room};
    state_.widths.assign(model_.columns, 104);
    float total = 0;
    for (Index column = 0; column < model_.columns; ++column) {
      float& width = state_.widths[column];
      if (column < measured_columns) width = column == 0 ? 96 : 56;
      for (Index row = 0; row < std::min(model_.rows, measured_rows) && column < measured_columns; ++row) {
        const GridCell cell = model_.cell(row, column);
        const float text =
            ui_.canvas.width_of(cell.text.empty() ? cell.placeholder : cell.text, font_of(cell));
        width =
            std::max(width, text + (2 * padding) + 4 +
                                (icon_of(cell) != Icon::none || problem_of(cell) != nullptr ? icon_room : 0));
      }
      total += width = std::min(width, column == 0 ? std::min(340.0F, 0.42F * room) : 260);
    }
    // A grid that is a little too wide gives up padding rather than scroll.
    const float share = (room - 1.5F - total) / static_cast<float>(model_.columns);
    const float bonus = share < -padding ? 0 : std::min(share, 200.0F);
    state_.padding = padding + std::min(0.0F, bonus / 2);
    for (float& width : state_.widths) width += bonus;
  }

  void lay_out(Box& rest) {
    measure_columns(rest.width);
    starts_ = {0};
    for (const float width : state_.widths) starts_.push_back(starts_.back() + width);
    for (float& start : starts_) start = std::floor(start);
    box_ = cut_top(rest, (row_height * static_cast<float>(model_.rows)) + 1);
    box_.width = std::min(box_.width, starts_.back() + 1);
    const Box view = Canvas::visible();
    header_y_ = std::clamp(view.y, box_.y, box_.bottom() - row_height - 1);
    const float hidden = starts_.back() + 1 - box_.width;
    if (hidden > 0) {
      cut_top(rest, bar_height + 2);
      bar_ = {box_.x, std::max(box_.y + row_height, std::min(box_.bottom() + 1, view.bottom() - bar_height)),
              box_.width, bar_height};
    }
    state_.scroll = std::clamp(state_.scroll, 0.0F, hidden);
  }

  [[nodiscard]] Box box_of(GridPlace place) const {
    return {box_.x + starts_[place.column] - (place.column > 0 ? std::round(state_.scroll) : 0),
            place.row == 0 ? header_y_ : box_.y + (row_height * static_cast<float>(place.row)),
            starts_[place.column + 1] - starts_[place.column], row_height};
  }

  [[nodiscard]] Box box_of(GridPlace first, GridPlace last) const {
    const Box a = box_of(first);
    const Box b = box_of(last);
    return {a.x, a.y, b.right() - a.x + 1, b.bottom() - a.y + 1};
  }

  /// What is not covered by the header or the first column, for a cell that is in neither.
  [[nodiscard]] Box room_of(GridPlace place) const {
    Box room = box_;
    if (place.column > 0) cut_left(room, starts_[1]);
    if (place.row > 0) cut_top(room, header_y_ + row_height - box_.y);
    return room;
  }

  [[nodiscard]] Index row_at(float y) const {
    return static_cast<Index>(
        std::clamp((y - box_.y) / row_height, 0.0F, static_cast<float>(model_.rows - 1)));
  }

  [[nodiscard]] Index column_at(float scrolled_x) const {
    const auto after = std::upper_bound(starts_.begin() + 1, starts_.end() - 1, scrolled_x);
    return static_cast<Index>(after - starts_.begin() - 1);
  }

  [[nodiscard]] GridPlace place_at(Point point) const {
    const float x = point.x - box_.x;
    return {point.y < header_y_ + row_height ? 0 : row_at(point.y),
            column_at(x < starts_[1] ? x : x + state_.scroll)};
  }

  [[nodiscard]] Box fill_handle() const {
    const Box selection = box_of(state_.first(), state_.last());
    return {selection.right() - 6, selection.bottom() - 6, 6, 6};
  }

  [[nodiscard]] std::optional<GridPlace> place_of(const Ref& sought) const {
    if (model_.place_of) return model_.place_of(sought);
    const bool names_column = model_.across.name_at && model_.across.name_at(0).field == sought.field;
    if (sought.field < Field::state_name && !names_column) return std::nullopt;
    for (Index row = 0; row < model_.rows; ++row) {
      for (Index column = 0; column < model_.columns; ++column) {
        const std::optional<Ref> at = model_.cell(row, column).at;
        if (at && (*at == sought || at->whole_row() == sought)) return GridPlace{row, column};
      }
    }
    return std::nullopt;
  }

  void grant_visit() {
    const std::optional<Visit> visit = session_.wanted();
    const std::optional<GridPlace> place = visit ? place_of(visit->at) : std::nullopt;
    if (!visit || !place || place->row >= model_.rows || place->column >= model_.columns) return;
    session_.grant_visit();
    ui_.focus = id_;
    state_.go_to(*place);
    // One that is off to the right comes into sight with its neighbors.
    if (place->column > 1 && box_of(state_.cursor).right() > box_.right())
      state_.scroll = std::min(starts_[place->column - 1] - starts_[1], starts_.back() + 1 - box_.width);
    state_.begins_edit = visit->edits;
    state_.return_column = none;
  }

  void follow_pointer(const Response& response) {
    const ImGuiIO& io = ImGui::GetIO();
    const GridPlace place = place_at(Ui::pointer());
    if (Ui::is_touch()) return follow_finger(response, place);
    const bool on_handle = fill_handle().inset(-2, -2).contains(Ui::pointer());
    if (response.hovered)
      state_.scroll -= (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)) * pixels_per_notch;
    if (response.hovered && on_handle) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNWSE);
    if (response.pressed) {
      state_.is_filling = on_handle;
      state_.return_column = none;
      if (!io.KeyShift && !on_handle) state_.anchor = place;
    }
    if (response.held && state_.is_filling) {
      const bool is_down = place.row < state_.first().row || place.row > state_.last().row;
      state_.fill_end =
          is_down ? GridPlace{place.row, state_.last().column} : GridPlace{state_.last().row, place.column};
    } else if (response.held && !ui_.entry.is_open()) {
      state_.reveals_cursor = std::exchange(state_.cursor, place) != place && !response.pressed;
    } else if (std::exchange(state_.is_filling, false)) {
      fill_to(session_, model_, state_, state_.fill_end);
    }
    if (response.double_clicked && !on_handle) state_.begins_edit = true;
    const bool in_selection = box_of(state_.first(), state_.last()).contains(Ui::pointer());
    if (response.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right) && !in_selection)
      state_.go_to(place);
  }

  /// A finger scrolls. A tap selects, and a second tap edits.
  void follow_finger(const Response& response, GridPlace place) {
    const ImVec2 dragged = ImGui::GetMouseDragDelta();
    if (response.pressed) state_.tapped_cursor = place == state_.cursor;
    if (response.held && (std::abs(dragged.x) > std::abs(dragged.y) || ui_.is_drag_claimed())) {
      ui_.claim_drag();
      state_.scroll -= ImGui::GetIO().MouseDelta.x;
    }
    if (response.hovered && ((response.clicked && dragged == ImVec2()) || response.wants_menu)) {
      state_.go_to(place);
      state_.begins_edit = response.clicked && state_.tapped_cursor;
    }
  }

  void begin_edit() {
    const GridCell cell = current();
    if (!cell.at && model_.picks)
      ui_.menu.open(model_.picks(state_.cursor.row, state_.cursor.column), box_of(state_.cursor));
    if (!cell.at) return;
    ui_.focus = id_;
    state_.go_to(state_.cursor);
    EntryRequest request = session_.entry_for(
        id_, *cell.at, name_of_cell(model_, state_.cursor),
        cell.cell != nullptr ? session_.typed_text(*cell.cell) : cell.text, cell.cell != nullptr);
    if (model_.choices && state_.cursor.row > 0)
      request.choices = model_.choices(state_.cursor.row, state_.cursor.column);
    ui_.entry.begin(std::move(request));
  }

  void reveal_cursor() {
    Box cell = box_of(state_.cursor);
    if (state_.cursor.column > 0) {
      state_.scroll +=
          std::max(0.0F, cell.right() + 1 - box_.right()) + std::min(0.0F, cell.x - box_.x - starts_[1]);
    }
    // With room for the header above it.
    cell.y = box_.y + (row_height * (static_cast<float>(state_.cursor.row) - 1));
    cell.height = (2 * row_height) + bar_.height;
    Ui::reveal(cell);
  }

  void paint_cell(GridPlace place, bool focused) {
    const GridCell cell = model_.cell(place.row, place.column);
    const Problem* problem = problem_of(cell);
    const Box box = box_of(place);
    const Clip clip(room_of(place));
    const bool selected = place.row >= state_.first().row && place.row <= state_.last().row &&
                          place.column >= state_.first().column && place.column <= state_.last().column;
    Ink ground = place.row == 0 || !cell.at ? Ink::panel : Ink::surface;
    if (cell.ground != Ink::none) ground = cell.ground;
    ui_.canvas.fill(box, ground);
    const bool is_fault = problem != nullptr && problem->kind != Problem::Kind::missing;
    if (problem != nullptr) ui_.canvas.fill(box, ground_of(*problem), 0, is_fault ? 1 : 0.5F);
    if (selected && focused && state_.cursor != state_.anchor) ui_.canvas.fill(box, Ink::accent, 0, 0.1F);
    ui_.canvas.fill({box.x, box.bottom(), box.width + 1, 1}, Ink::border);
    ui_.canvas.fill({box.x, box.y, box.width + 1, 1}, Ink::border);
    ui_.canvas.fill({box.x, box.y, 1, box.height}, Ink::border);
    Box inside = box.inset(state_.padding, 0).moved({0.5F, 1});
    const Ink ink = is_fault ? Ink::danger : cell.ink;
    if (is_fault || icon_of(cell) != Icon::none) {
      ui_.canvas.icon(is_fault ? Icon::circle_alert : icon_of(cell),
                      cut_left(inside, icon_room).moved({-3, 0}).center(), ink, 14);
    }
    ui_.canvas.label(inside, cell.text.empty() ? cell.placeholder : cell.text, font_of(cell),
                     cell.text.empty() ? Ink::line : ink, cell.align);
    const ImGuiID id = id_of_cell(place);
    if (ui_.input.activated == id) {
      state_.go_to(place);
      state_.begins_edit = true;
    }
    ui_.describe({.id = id,
                  .role = place.row == 0 ? Role::columnheader : Role::gridcell,
                  .name = name_of_cell(model_, place),
                  .box = box,
                  .value = cell.text,
                  .description = problem != nullptr ? ui_.words(problem->cause) : remark_on(cell),
                  .on = selected,
                  .invalid = problem != nullptr,
                  .takes_typing = cell.at.has_value(),
                  .level = static_cast<int>(place.column) + 1});
  }

  /// A button on the heading under the pointer. A second click turns the order round.
  void draw_sorter() {
    const GridPlace place = place_at(Ui::pointer());
    if (!model_.sort || place.row != 0 || !box_.contains(Ui::pointer()) || ui_.entry.is_open() ||
        ui_.menu.is_open())
      return;
    Box cell = clipped(box_of(place), room_of(place)).inset(3, 4);
    const Box box =
        model_.cell(0, place.column).align == Align::right ? cut_left(cell, 22) : cut_right(cell, 22);
    const bool descending = state_.sorted_up == place.column;
    const Response response =
        ui_.pointer_control({.id = id_of(Msg::sort_ascending),
                             .name = ui_.words(descending ? Msg::sort_descending : Msg::sort_ascending),
                             .box = box});
    ui_.canvas.fill(box, response.hovered ? Ink::accent_soft : Ink::hover, 4);
    ui_.canvas.icon(Icon::arrow_down_up, box.center(), Ink::accent, 14);
    if (!response.clicked) return;
    state_.sorted_up = descending ? none : place.column;
    ui_.later([sort = model_.sort, place, descending] { sort(place.column, descending); });
  }

  /// The first line, those in sight, and the cursor's.
  [[nodiscard]] static std::set<Index> lines(Index first, Index last, Index cursor) {
    std::set<Index> shown{0, cursor};
    for (Index line = first; line <= last; ++line) shown.insert(line);
    return shown;
  }

  void paint(bool focused) {
    const Box view = Canvas::visible();
    const Group rows(ui_, id_);
    const std::set<Index> columns = lines(column_at(state_.scroll + starts_[1]),
                                          column_at(state_.scroll + box_.width), state_.cursor.column);
    for (const Index row : lines(row_at(view.y), row_at(view.bottom()), state_.cursor.row)) {
      const Group cells(ui_, {.id = id_of(row), .role = Role::row, .level = static_cast<int>(row) + 1});
      for (const Index column : columns) paint_cell({row, column}, focused);
    }
    ui_.canvas.fill({box_.right() - 1, box_.y, 1, box_.height}, Ink::border);
    if (state_.scroll > 0) ui_.canvas.fill({box_.x + starts_[1], box_.y, 1, box_.height}, Ink::bar);
    draw_sorter();
    if (focused) {
      const Clip clip(room_of(state_.first()));
      ui_.canvas.outline(box_of(state_.first(), state_.last()), Ink::accent, 0, 2);
      if (!Ui::is_touch()) ui_.canvas.fill(fill_handle(), Ink::accent);
    }
    if (state_.is_filling) {
      const GridPlace end = state_.fill_end;
      ui_.canvas.outline(
          box_of({std::min(state_.first().row, end.row), std::min(state_.first().column, end.column)},
                 {std::max(state_.last().row, end.row), std::max(state_.last().column, end.column)}),
          Ink::accent);
    }
    if (bar_.height == 0) return;
    ui_.canvas.fill(bar_, Ink::surface);
    auto scroll = static_cast<ImS64>(state_.scroll);
    ImGui::ScrollbarEx({top_left(bar_), bottom_right(bar_)}, id_of(Msg::more), ImGuiAxis_X, &scroll,
                       static_cast<ImS64>(box_.width), static_cast<ImS64>(starts_.back() + 1),
                       ImDrawFlags_RoundCornersAll);
    if (ImGui::GetActiveID() != id_of(Msg::more)) return;
    ui_.claim_drag();
    state_.scroll = static_cast<float>(scroll);
  }

  void explain_cell_under_pointer() {
    const GridPlace place = place_at(Ui::pointer());
    const GridCell cell = model_.cell(place.row, place.column);
    const Problem* problem = problem_of(cell);
    const bool is_cut_short =
        ui_.canvas.width_of(cell.text, font_of(cell)) > box_of(place).width - (2 * state_.padding);
    if (problem != nullptr && problem->kind != Problem::Kind::missing) {
      ui_.tooltip(box_of(place), ui_.words(problem->cause));
    } else {
      ui_.tooltip(box_of(place), is_cut_short ? cell.text : remark_on(cell));
    }
  }

  void offer_commands(const Response& response, bool focused) {
    Commands commands = grid_commands(session_, model_, state_);
    if (response.wants_menu) ui_.context_menu(response, box_of(state_.cursor), commands);
    for (Command& command : commands) {
      command.key_is_live = focused;
      command.run = [run = std::move(command.run), &ui = ui_, id = id_] {
        ui.focus = id;
        run();
      };
      session_.commands.push_back(std::move(command));
    }
  }

  Session& session_;
  Ui& ui_;
  ImGuiID id_;
  const GridModel& model_;
  GridState& state_;
  Box box_;
  Box bar_;
  float header_y_ = 0;
  std::vector<float> starts_;  // of each column, and the end of the last
};

}  // namespace

bool grid(Session& session, ImGuiID id, const GridModel& model, GridState& state, Box& rest,
          bool is_current) {
  return GridView(session, id, model, state).draw(rest, is_current);
}

}  // namespace forkwise::ui
