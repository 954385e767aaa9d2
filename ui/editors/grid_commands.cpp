#include "core/text/unicode.hpp"
#include "ui/editors/grid.hpp"
#include "ui/editors/link_picker.hpp"

namespace forkwise::ui {
namespace {

std::string source_of(const Session& session, const GridCell& cell) {
  if (cell.cell != nullptr) return session.typed_text(*cell.cell);
  if (!cell.number) return cell.text;
  return std::isnan(*cell.number) ? "" : session.typed_text(round_to_digits(*cell.number, 15));
}

void set_cell(Session& session, const GridCell& cell, std::string text) {
  if (cell.at) session.edit(SetText{*cell.at, std::move(text), session.locale.mark});
}

void each_place(GridPlace first, GridPlace last, const std::function<void(GridPlace)>& act) {
  for (Index row = first.row; row <= last.row; ++row) {
    for (Index column = first.column; column <= last.column; ++column) act({row, column});
  }
}

/// Repeats the cells from `first` to `last` over all of the selection.
void repeat(Session& session, const GridModel& model, const GridState& state, GridPlace first,
            GridPlace last) {
  const auto within = [](Index line, Index from, Index to) {
    const Index length = to - from + 1;
    return from + (((line % length) + length - (from % length)) % length);
  };
  each_place(state.first(), state.last(), [&](GridPlace place) {
    const GridPlace source{within(place.row, first.row, last.row),
                           within(place.column, first.column, last.column)};
    if (source != place)
      set_cell(session, model.cell(place.row, place.column),
               source_of(session, model.cell(source.row, source.column)));
  });
}

struct RunLabels {
  Msg insert_before, insert_after, remove, move_back, move_on;
};

Commands run_commands(Session& session, const GridRun& run, GridState& state, Index GridPlace::* line,
                      const RunLabels& labels) {
  if (!run.name_at) return {};
  const bool is_rows = line == &GridPlace::row;
  const Index end = run.first + run.count;
  const Index from = std::clamp(state.first().*line, run.first, end);
  const Index to = std::clamp(state.last().*line + 1, run.first, end);
  const auto insert_at = [&](Index place) {
    return [&session, &state, at = run.name_at(place - run.first), line, is_rows, place] {
      session.edit(Insert{at});
      GridPlace name;
      name.*line = place;
      state.go_to(name);
      state.begins_edit = true;
      state.return_column = is_rows ? 0 : none;
    };
  };
  const auto move = [&](bool back) {
    return [&session, &state, run, line, from, to, back] {
      // Moving the neighbor over the selection moves all of the selection by one.
      session.edit(Move{run.name_at((back ? from - 1 : to) - run.first), (back ? to - 1 : from) - run.first});
      for (GridPlace* place : {&state.cursor, &state.anchor})
        place->*line = std::clamp(place->*line, from, to - 1) + (back ? -1 : 1);
      state.reveals_cursor = true;
    };
  };
  const auto remove = [&session, &state, run, from, to] {
    for (Index i = to; i-- > from;) session.edit(Remove{run.name_at(i - run.first)});
    state.go_to(state.first());
  };
  const bool can_move = from < to && run.can_add;
  return {{labels.insert_before, Icon::plus, {}, insert_at(from), run.can_add},
          {labels.insert_after, Icon::none, {ImGuiKey_Enter, true, !is_rows}, insert_at(to), run.can_add},
          {labels.move_back,
           Icon::none,
           {is_rows ? ImGuiKey_UpArrow : ImGuiKey_LeftArrow, false, !is_rows, true},
           move(true),
           can_move && from > run.first},
          {labels.move_on,
           Icon::none,
           {is_rows ? ImGuiKey_DownArrow : ImGuiKey_RightArrow, false, !is_rows, true},
           move(false),
           can_move && to < end},
          {labels.remove, Icon::trash_2, is_rows ? ctrl(ImGuiKey_Delete) : Key{}, remove,
           from < to && run.count - (to - from) >= run.fewest}};
}

/// Adds lines at the end of a run, for a paste that starts in it or before it and reaches past it.
void grow(Session& session, const GridRun& run, Index start, std::size_t length, std::uint32_t gesture) {
  if (!run.name_at || !run.can_add || start >= run.first + run.count) return;
  for (Index i = run.count; run.first + i < start + length; ++i)
    session.edit(Insert{run.name_at(i)}, gesture);
}

}  // namespace

std::string name_of_cell(const GridModel& model, GridPlace place) {
  const auto name = [&](Index row, Index column) {
    const GridCell cell = model.cell(row, column);
    return cell.text.empty() ? cell.placeholder : cell.text;
  };
  if (place.row == 0 || place.column == 0) return name(place.row, place.column);
  return (model.row_name ? model.row_name(place.row) : name(place.row, 0)) + ", " + name(0, place.column);
}

void fill_to(Session& session, const GridModel& model, GridState& state, GridPlace end) {
  const GridPlace first = state.first();
  const GridPlace last = state.last();
  state.anchor = {std::min(first.row, end.row), std::min(first.column, end.column)};
  state.cursor = {std::max(last.row, end.row), std::max(last.column, end.column)};
  repeat(session, model, state, first, last);
}

void begin_paste(Session& session, const GridModel& model, GridState& state, const std::string& text) {
  const GridPlace at = state.first();
  if (model.takes_block && model.takes_block(text, at == GridPlace{})) return;
  auto fields = split_fields(text, '\t');
  if (!fields || fields->empty())
    return session.complain(session.ui.words(fields ? Message{Msg::clipboard_empty} : fields.error()));
  if (fields->size() == 1 && fields->front().size() == 1) {
    return each_place(at, state.last(), [&](GridPlace place) {
      set_cell(session, model.cell(place.row, place.column), on_one_line(trimmed(fields->front().front())));
    });
  }
  std::size_t width = 0;
  for (const Row& row : *fields) width = std::max(width, row.size());
  const std::uint32_t gesture = session.new_gesture();
  grow(session, model.down, at.row, fields->size(), gesture);
  grow(session, model.across, at.column, width, gesture);
  state.paste = {std::move(*fields), at, gesture};
}

void finish_paste(Session& session, const GridModel& model, GridState& state) {
  if (!state.paste) return;
  const GridState::Paste paste = std::move(*state.paste);
  state.paste.reset();
  const DecimalMark evident = evident_mark(paste.fields);
  std::size_t left_out = 0;
  state.go_to(paste.at);
  for (Index row = paste.at.row; const Row& fields : paste.fields) {
    for (Index column = paste.at.column; const std::string& field : fields) {
      const bool fits = row < model.rows && column < model.columns;
      if (const std::optional<Ref> at = fits ? model.cell(row, column).at : std::nullopt) {
        session.edit(SetText{*at, on_one_line(trimmed(field)),
                             evident == DecimalMark::unknown ? session.locale.mark : evident},
                     paste.gesture);
      } else if (!trimmed(field).empty() && (!fits || source_of(session, model.cell(row, column)) != field)) {
        ++left_out;
      }
      if (fits) state.anchor = {row, std::max(column, state.anchor.column)};
      ++column;
    }
    ++row;
  }
  if (left_out > 0)
    session.complain(session.ui.words(Msg::paste_left_out, {{"count", session.ui.words.count(left_out)}}));
}

Commands grid_commands(Session& session, const GridModel& model, GridState& state) {
  const GridPlace first = state.first();
  const GridPlace last = state.last();
  const std::function<void()> copy = [&session, model, first, last] {
    Rows rows(last.row - first.row + 1);
    each_place(first, last, [&](GridPlace at) {
      rows[at.row - first.row].push_back(source_of(session, model.cell(at.row, at.column)));
    });
    const std::string text = join_fields(rows, '\t');
    session.ui.platform.copy_text(text.substr(0, text.size() - 2));
  };
  const std::function<void()> clear = [&session, model, first, last] {
    each_place(first, last, [&](GridPlace at) { set_cell(session, model.cell(at.row, at.column), ""); });
  };
  const auto cut = [copy, clear] {
    copy();
    clear();
  };
  const auto fill_from = [&](GridPlace end) {
    return [&session, &state, model, first, end] { repeat(session, model, state, first, end); };
  };
  const GridCell current = model.cell(state.cursor.row, state.cursor.column);
  Commands commands{
      {Msg::cut, Icon::scissors, ctrl(ImGuiKey_X), cut},
      {Msg::copy, Icon::copy, ctrl(ImGuiKey_C), copy},
      {Msg::paste, Icon::clipboard, ctrl(ImGuiKey_V), [&session] { session.ui.platform.request_paste(); }},
      {Msg::clear, Icon::none, {ImGuiKey_Delete}, clear},
      {Msg::fill_down, Icon::none, ctrl(ImGuiKey_D), fill_from({first.row, last.column}),
       last.row > first.row},
      {Msg::fill_right,
       Icon::none,
       {ImGuiKey_D, true, true},
       fill_from({last.row, first.column}),
       last.column > first.column},
      session.make_variable(current.at.value_or(Ref{}), current.cell, name_of_cell(model, state.cursor)),
  };
  if (current.at && current.cell != nullptr) commands.push_back(link_command(session, *current.at));
  if (model.commands) append(commands, model.commands(state.cursor.row, state.cursor.column));
  append(commands, run_commands(session, model.down, state, &GridPlace::row,
                                {Msg::insert_row_above, Msg::insert_row_below, Msg::delete_rows,
                                 Msg::move_rows_up, Msg::move_rows_down}));
  append(commands, run_commands(session, model.across, state, &GridPlace::column,
                                {Msg::insert_column_left, Msg::insert_column_right, Msg::delete_columns,
                                 Msg::move_columns_left, Msg::move_columns_right}));
  return commands;
}

}  // namespace forkwise::ui
