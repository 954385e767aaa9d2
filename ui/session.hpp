// The open workbook, as views see it: they read it, and ask for edits that are applied after the frame.
#pragma once

#include "core/data/delimited.hpp"
#include "core/workbook/history.hpp"
#include "core/workbook/solver.hpp"
#include "core/workbook/uncertainty.hpp"
#include "ui/errands.hpp"
#include "ui/widgets/ui.hpp"

namespace forkwise::ui {

/// A wish to go to a place, which the view that shows it grants.
struct Visit {
  Ref at;
  bool edits = false;
  int frames_left = 4;  // for the view to come up
};

/// Draws a dialog, and is called until it asks to be closed.
using Dialog = std::function<void(const std::function<void()>& close)>;

/// What the user wants a file of records for.
enum class Wish : std::uint8_t { learn, learn_again, score };

class Session {
 public:
  Session(Ui& widgets, Workbook workbook);

  /// With the cell that is being typed already in it, if that text is sound, so that the answer keeps up.
  [[nodiscard]] const Workbook& book() const { return shown_; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const VariableValues& variables() const { return variable_values_; }

  [[nodiscard]] const Uncertainty& uncertainty() const { return uncertainty_; }
  /// The model that is being edited. Null if there is none.
  [[nodiscard]] const std::shared_ptr<const Result>& result() const { return result_; }
  /// Whole, however long that takes.
  [[nodiscard]] std::shared_ptr<const Result> solve(const Model& model);

  [[nodiscard]] double value_of(const Cell& cell) { return solver_.value_of(shown_, cell); }

  /// Counts the changes, undoing included.
  [[nodiscard]] std::size_t revision() const { return revision_; }

  /// The edits of one frame are one step of undo, and so are all those that share a gesture.
  void edit(Edit edit, std::uint32_t gesture = 0);

  /// An action that makes this edit, for a command.
  [[nodiscard]] std::function<void()> editing(const Edit& what);
  [[nodiscard]] std::uint32_t new_gesture() { return ++last_gesture_; }

  void begin_frame();

  /// Applies the edits, and brings everything above up to date.
  void settle();
  void undo();
  void redo();

  void select_model(Id id) { model_ = id; }
  void add_model(const std::string& name, ModelBody body);

  void visit(const Ref& at, bool edits = false);
  [[nodiscard]] const std::optional<Visit>& wanted() const { return wanted_; }
  void grant_visit() { wanted_.reset(); }

  /// Edits the cell with the caret after this text, as if it had just been typed.
  void resume_typing(const Ref& at, std::string text);

  /// What a formula in this place can refer to.
  [[nodiscard]] std::vector<std::string> names_for(const Ref& at) const;

  /// A request to edit a name, or a cell. It starts with whatever was typed in this frame.
  [[nodiscard]] EntryRequest entry_for(ImGuiID owner, const Ref& at, std::string label, std::string text,
                                       bool is_cell, std::uint32_t gesture = 0);

  /// Moves the cell's number or formula into a new variable, and offers its name for editing.
  [[nodiscard]] Command make_variable(const Ref& at, const Cell* cell, std::string_view name_hint);
  /// Adds a variable that holds `value`, and puts its name in the cell. `added` counts those of this frame so
  /// far.
  Ref move_to_variable(const Ref& at, const std::string& name, const std::string& value, Id added = 0);
  [[nodiscard]] std::string unused_variable_name(std::string_view name_hint) const;

  /// Replaces the current model's body, or says why it cannot be done. True if it was.
  template <class Kind>
  bool replace(std::expected<Kind, Message> body) {
    body ? edit(ReplaceModel{model_, Shared<Kind>(std::move(*body))}) : complain(ui.words(body.error()));
    return body.has_value();
  }

  [[nodiscard]] std::string typed_text(const Cell& cell) const { return cell.text(locale.mark); }

  Ui& ui;
  const Locale locale;
  std::function<void(std::string)> complain;
  std::function<void(std::string)> inform;
  std::function<void(Dialog)> show_dialog;
  std::function<void(Sheetful)> import_register;  // asks the user what its columns hold
  std::function<void(Wish)> ask_for_records;      // all but `learn` are about the current model
  Commands commands;  // of the views that are showing, gathered afresh in each frame
  std::string hint;   // for the status bar, likewise
  bool hint_is_problem = false;
  Id last_linked = 0;  // the model

 private:
  void show_changed_model(const Workbook& before);
  [[nodiscard]] std::optional<SetText> typing() const;

  History history_;
  Workbook shown_;
  std::optional<std::pair<Ref, std::string>> previewed_;
  std::size_t shown_revision_ = 0;
  std::size_t revision_ = 0;
  Solver solver_;
  std::shared_ptr<Errands> errands_ = std::make_shared<Errands>(ui.platform, solver_);
  std::shared_ptr<const Result> result_;
  Shared<std::vector<Variable>> evaluated_;
  VariableValues variable_values_;
  std::vector<Correlation> correlated_;
  Uncertainty uncertainty_;
  Id model_ = 0;
  std::vector<Edit> edits_;
  std::uint32_t gesture_ = 0;
  std::uint32_t last_gesture_ = 0;
  std::optional<Visit> wanted_;
  std::optional<std::pair<Ref, std::string>> resumed_;
};

}  // namespace forkwise::ui
