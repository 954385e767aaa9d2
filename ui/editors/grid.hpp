// The one widget for tables, likelihoods and registers. It behaves like a spreadsheet.
#pragma once

#include "core/data/delimited.hpp"
#include "ui/session.hpp"

namespace forkwise::ui {

/// One cell, as its editor describes it.
struct GridCell {
  std::string text;
  std::optional<Ref> at;         // none if it is worked out, and cannot be edited
  const Cell* cell = nullptr;    // if it is a number or a formula, and not a name
  std::optional<double> number;  // of a cell that is worked out, for copying
  std::string placeholder;
  Align align = Align::left;
  Ink ink = Ink::text;
  Ink ground = Ink::none;
  bool bold = false;
  Icon icon = Icon::none;
  std::string remark;  // what its color or icon means
  std::shared_ptr<const Cell> held;

  /// For a cell that the model does not keep as one.
  void hold(Cell source) { cell = (held = std::make_shared<const Cell>(std::move(source))).get(); }
};

struct GridPlace {
  Index row = 0;
  Index column = 0;

  bool operator==(const GridPlace&) const = default;
};

/// The rows or the columns that can be added, removed and moved.
struct GridRun {
  Index first = 0;
  Index count = 0;
  Index fewest = 1;
  std::function<Ref(Index)> name_at;  // counted from `first`; also past the last
  bool can_add = true;                // or move
};

/// Row 0 is the header, and column 0 names the rows. Both stay in sight when the rest scrolls. Its
/// functions outlive the frame while a menu is open, so they must own what they read.
struct GridModel {
  std::string name;
  Index rows = 0;
  Index columns = 0;
  std::function<GridCell(Index row, Index column)> cell;
  GridRun down;
  GridRun across;
  std::function<std::vector<std::string>(Index row, Index column)> choices;
  std::function<std::string(Index row)> row_name;  // where column 0 alone does not give it

  /// For a grid that is too large to search: where a place is, if it is here.
  std::function<std::optional<GridPlace>(const Ref&)> place_of;

  /// May take a pasted block as a whole, and then returns true.
  std::function<bool(const std::string& text, bool at_corner)> takes_block;

  std::function<void(Index column, bool descending)> sort;

  /// For a cell that cannot be edited: a menu that a click or Enter opens, unless it is empty.
  std::function<Commands(Index row, Index column)> picks;

  /// The editor's own commands on the selected cell.
  std::function<Commands(Index row, Index column)> commands;
};

/// The selection and the scroll position, which outlast a frame.
struct GridState {
  GridPlace cursor{1, 1};
  GridPlace anchor{1, 1};
  Index return_column = none;  // where Enter goes after a run of Tabs
  Index sorted_up = none;
  float scroll = 0;
  float padding = 0;
  bool reveals_cursor = false;
  bool begins_edit = false;
  bool is_filling = false;
  bool tapped_cursor = false;
  GridPlace fill_end;
  std::vector<float> widths;
  std::pair<std::weak_ptr<const Result>, float> measured_for;  // and at what width

  /// Waits a frame for the rows and columns that were added for it.
  struct Paste {
    Rows fields;
    GridPlace at;
    std::uint32_t gesture;
  };
  std::optional<Paste> paste;

  [[nodiscard]] GridPlace first() const {
    return {std::min(cursor.row, anchor.row), std::min(cursor.column, anchor.column)};
  }
  [[nodiscard]] GridPlace last() const {
    return {std::max(cursor.row, anchor.row), std::max(cursor.column, anchor.column)};
  }

  void go_to(GridPlace place) {
    cursor = anchor = place;
    reveals_cursor = true;
  }
};

/// Cuts its room from the top of `rest`. While `is_current`, its commands are the session's. Returns whether
/// it has the focus.
bool grid(Session& session, ImGuiID id, const GridModel& model, GridState& state, Box& rest, bool is_current);

[[nodiscard]] Commands grid_commands(Session& session, const GridModel& model, GridState& state);

// For the grid's own files.

/// Arrows, Tab and the like, and whatever starts an edit or a paste.
void follow_keys(Session& session, const GridModel& model, GridState& state);

/// The keys that end an edit.
void follow_keys_while_editing(Session& session, const GridModel& model, GridState& state);

void begin_paste(Session& session, const GridModel& model, GridState& state, const std::string& text);
void finish_paste(Session& session, const GridModel& model, GridState& state);

/// Repeats the selection out to `end`, and selects it all.
void fill_to(Session& session, const GridModel& model, GridState& state, GridPlace end);

/// "Keep, Unfavorable": the names of a cell's row and column.
[[nodiscard]] std::string name_of_cell(const GridModel& model, GridPlace place);

}  // namespace forkwise::ui
