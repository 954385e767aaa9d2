// The dialog in which a file of records is looked over, and then learned from or scored.
#pragma once

#include "core/api/records_request.hpp"
#include "ui/editors/report_view.hpp"
#include "ui/session.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {

/// What the user has chosen so far. The file's worker has the records themselves.
struct DataChoices {
  enum class Goal : std::uint8_t { classifier, network, cutoff, forecast };

  struct ArcRule {
    std::string from;
    std::string to;
    bool is_required = true;
  };

  Goal goal = Goal::classifier;
  RecordsRequest request{.compares = true};
  std::string cut_groups;
  std::string search;
  double hidden_states = 0;
  std::vector<ArcRule> rules;
  std::string chain_method;
  std::string hiding;  // of records over time: the number of hidden states, "given", or nothing
};

/// The options of the chosen goal. `current` is the model that learning could start from, if there is one.
void draw_goal(Ui& ui, Box& rest, const Preview& preview, DataChoices& choices, const Model* current);

/// Without the options of fitting, if it `only_reads`.
void draw_panel_options(Ui& ui, Box& rest, const Preview& preview, DataChoices& choices,
                        const std::optional<std::string>& hidden_model, bool only_reads);
/// Takes the preview's guess, unless the columns that are chosen are still there.
void fit_panel_choices(DataChoices& choices, const Preview& preview);
[[nodiscard]] bool is_in_panel(const Preview& preview, const RecordsRequest& request, Index column);

/// Makes the choices fit the columns that there now are.
void fit_choices(DataChoices& choices, const Preview& preview);

/// Each with its values and its type. `retype` is empty where types cannot be changed. `is_used` overrules
/// their types.
void draw_columns(Ui& ui, Box& rest, const Preview& preview,
                  const std::function<void(const ColumnProfile&, ColumnType)>& retype,
                  const std::function<bool(Index)>& is_used = {});

/// A label, and then a dropdown of at most the width that it needs. Returns the rest of the row.
Box choice_row(Ui& ui, Box& rest, Msg name, std::span<const std::string> labels, std::size_t chosen,
               const std::function<void(std::size_t)>& choose);

class DataScreen {
 public:
  /// Takes a workbook of the model that was learned, and what there is to say of it.
  using Adopt = std::function<void(Workbook learned, Report report, bool replaces)>;

  /// For a file that turns out to hold a payoff table or a risk register.
  using OpenSheet = std::function<void(std::string_view text, const std::string& name)>;

  DataScreen(Ui& ui, Adopt adopt, OpenSheet open_sheet)
      : ui_(ui), adopt_(std::move(adopt)), open_sheet_(std::move(open_sheet)) {}
  DataScreen(const DataScreen&) = delete;
  DataScreen& operator=(const DataScreen&) = delete;
  ~DataScreen() = default;

  /// `session` is null in the gallery.
  void begin(Wish wish, const Session* session);
  /// Shows the workbook's own rows, or the file that is still held, if either suits.
  void find_file(const KeptRecords& kept);
  /// Of the file that the platform now holds.
  void open(const std::string& name);
  void draw(const std::function<void()>& close);

 private:
  /// A file that is new takes its types from the model that is learned again.
  void read(bool is_new = false);
  void run(Msg doing, const RecordsRequest& request, std::function<void(RecordsReply)> then);
  void stop();
  void learn();
  /// Shows the report, or saves it in a format.
  void fit_chain(const std::string& format);
  void draw_fitted(Box& rest);
  [[nodiscard]] bool reads_panel() const;
  [[nodiscard]] RecordsRequest request_to(const char* aim) const;
  void open_as_model();
  void score(const std::string& format);
  void follow_model(const Classifier& classifier);
  /// Gives the columns the types that the model had. Returns whether any changed.
  bool follow_types(const Preview& preview);
  [[nodiscard]] Commands buttons();
  [[nodiscard]] Commands file_commands();
  void draw_content(Box& rest);
  void draw_invitation(Box& rest);
  void draw_file(Box& rest);
  void draw_reading(Box& rest);

  Ui& ui_;
  Adopt adopt_;
  OpenSheet open_sheet_;
  std::function<void()> close_;
  Wish wish_ = Wish::learn;
  Workbook current_;  // with just the model that was showing, if any
  DataChoices choices_;
  std::optional<Preview> preview_;
  /// A chain that was fitted, and its report, which is looked over before the chain is opened.
  struct Fitted {
    std::string workbook;
    ReportView view;
  };
  std::optional<Fitted> fitted_;
  std::string failure_;
  std::optional<Msg> doing_;
  bool is_retyping_ = false;  // and then the old preview stays in sight
  bool shows_reading_ = false;
  bool shows_failure_ = false;
  float height_ = 200;  // of the content, as last drawn
};

}  // namespace forkwise::ui
