#include "ui/editors/grid.hpp"

namespace forkwise::ui {
namespace {

/// To the next cell that can be edited, in reading order. False at the end.
bool tab(const GridModel& model, GridState& state, bool back) {
  const std::size_t count = std::size_t{model.rows} * model.columns;
  if (state.return_column == none) state.return_column = state.cursor.column;
  const std::ptrdiff_t by = back ? -1 : 1;
  for (std::size_t i = (std::size_t{state.cursor.row} * model.columns) + state.cursor.column + by; i < count;
       i += by) {
    const GridPlace place{static_cast<Index>(i / model.columns), static_cast<Index>(i % model.columns)};
    if (!model.cell(place.row, place.column).at) continue;
    if (place.row != state.cursor.row) state.return_column = place.column;
    state.go_to(place);
    return true;
  }
  return false;
}

void step(const GridModel& model, GridState& state, int rows, int columns, bool extends) {
  const auto moved = [](Index line, int by, Index count) {
    return static_cast<Index>(std::clamp<std::int64_t>(std::int64_t{line} + by, 0, count - 1));
  };
  state.cursor = {moved(state.cursor.row, rows, model.rows),
                  moved(state.cursor.column, columns, model.columns)};
  if (!extends) state.anchor = state.cursor;
  state.reveals_cursor = true;
  state.return_column = none;
}

}  // namespace

void follow_keys(Session& session, const GridModel& model, GridState& state) {
  constexpr int far = 1'000'000'000;
  constexpr int page = 15;
  Input& input = session.ui.input;
  if (const auto pasted = std::exchange(input.pasted, {})) begin_paste(session, model, state, *pasted);
  if (!input.typed.empty() || input.take(ImGuiKey_F2) || input.take(ImGuiKey_Enter)) state.begins_edit = true;
  if (input.take(ImGuiKey_Backspace)) input.key = Key{ImGuiKey_Delete};
  if (input.take(ImGuiKey_Escape)) session.ui.move_focus(1);
  if (input.take(ctrl(ImGuiKey_A))) {
    state.cursor = {};
    state.anchor = {model.rows - 1, model.columns - 1};
  }
  if (!input.key || input.key->alt) return;
  const Key key = *input.key;
  if (key.code == ImGuiKey_Tab && !key.ctrl && tab(model, state, key.shift)) input.key.reset();
  const int one = key.ctrl ? far : 1;
  const int corner = key.ctrl ? far : 0;
  for (const auto& [code, rows, columns] : {std::tuple(ImGuiKey_UpArrow, -one, 0),
                                            {ImGuiKey_DownArrow, one, 0},
                                            {ImGuiKey_LeftArrow, 0, -one},
                                            {ImGuiKey_RightArrow, 0, one},
                                            {ImGuiKey_Home, -corner, -far},
                                            {ImGuiKey_End, corner, far},
                                            {ImGuiKey_PageUp, -page, 0},
                                            {ImGuiKey_PageDown, page, 0}}) {
    if (key.code == code && input.take(key)) step(model, state, rows, columns, key.shift);
  }
}

void follow_keys_while_editing(Session& session, const GridModel& model, GridState& state) {
  TextEntry& entry = session.ui.entry;
  Input& input = session.ui.input;
  if (input.take(ImGuiKey_Escape)) return entry.cancel();
  if (!input.key || input.key->alt) return;
  const Key key = *input.key;
  if (key.ctrl) {
    if (key.code == ImGuiKey_Enter) entry.commit();  // and the command that adds a line takes the key
    return;
  }
  // As in a spreadsheet, the side arrows leave a cell that was typed over, but not one opened for editing.
  const bool typed_over = !entry.request().typed.empty() && !key.shift;
  const bool leaves_sideways =
      typed_over && ((key.code == ImGuiKey_LeftArrow && entry.input().caret == 0) ||
                     (key.code == ImGuiKey_RightArrow && entry.input().caret == entry.text().size()));
  if (key.code == ImGuiKey_Enter) {
    entry.commit();
    const bool is_last_row = state.cursor.row + 1 == model.rows;
    if (state.return_column != none && !is_last_row) state.cursor.column = state.return_column;
    step(model, state, key.shift ? -1 : 1, 0, false);
    input.key.reset();
  } else if (key.code == ImGuiKey_Tab || key.code == ImGuiKey_UpArrow || key.code == ImGuiKey_DownArrow ||
             leaves_sideways) {
    entry.commit();
    follow_keys(session, model, state);
  }
}

}  // namespace forkwise::ui
