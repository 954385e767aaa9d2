// The whole interface, as a host drives it.
#pragma once

#include <memory>

#include "ui/panels/dialogs.hpp"
#include "ui/panels/gallery.hpp"
#include "ui/panels/workspace.hpp"

namespace forkwise::ui {

class DataScreen;

/// What a frame leaves for its host to do.
struct FrameResult {
  bool took_key = false;
  bool is_unsettled = false;      // it changed something that only another frame will show
  std::optional<double> wake_in;  // milliseconds until a frame is wanted even if the user does nothing
};

class Workbench {
 public:
  /// ImGui's context must exist.
  explicit Workbench(Platform& platform) : ui_(platform) {}

  /// Call between ImGui's NewFrame and Render. Only frames that will be seen do work that can wait.
  FrameResult frame(Input input, bool will_be_seen);

  /// Never loses the workbook that is open.
  void open(std::string_view bytes, const std::string& name, const Origin& origin);
  /// A host may give a large file of records straight to its worker, and then call the second of these.
  [[nodiscard]] bool takes_as_records(std::string_view start, const std::string& name,
                                      std::size_t size) const;
  void open_held_records(const std::string& name);
  void fail_to_open(const std::string& name, const std::string& cause);

  // The platform's answers to its requests.
  void confirm_kept(bool succeeded, const std::string& cause);
  void confirm_saved();
  void tell(Msg message, std::initializer_list<Argument> arguments = {}, bool is_complaint = false);

  /// Keeps everything now, even text that is being typed, since the program may be about to end.
  void flush();
  [[nodiscard]] bool would_lose_work() const {
    return workspace_ && workspace_->autosave.is_at_risk(workspace_->session);
  }

  /// Asks first if work would be lost.
  void leave(std::function<void()> then);

  [[nodiscard]] const Ui& ui() const { return ui_; }
  [[nodiscard]] std::string title() const;

 private:
  struct Toast {
    std::string text;
    bool is_complaint = false;
    bool is_about_edit = false;  // and then the next one ends it
    double until = 0;
    std::size_t frames = 0;
    std::size_t revision = 0;
  };

  void start(Workbook workbook, const Origin& origin, const std::function<void(Workspace&)>& prepare = {});
  void import(std::string_view bytes, const std::string& name);
  void import_register(Sheetful sheet, const std::string& name);
  void open_sheet(std::string_view text, const std::string& name, bool may_be_records);
  void open_spreadsheet(std::string_view bytes, const std::string& name);
  void open_records(std::string_view bytes, const std::string& name);
  /// Unless it `finds_file`, one is about to be opened in it.
  void show_data_screen(Wish wish, bool finds_file = true);
  void adopt_learned(Workbook learned, Report report, bool replaces);
  void save(Saving saving);
  [[nodiscard]] Commands own_commands();
  void draw();
  void draw_toast();
  void run_shortcut();
  void go_on_leaving();

  Ui ui_;
  Gallery gallery_;
  std::unique_ptr<Workspace> workspace_;
  bool shows_gallery_ = true;
  Commands commands_;  // all of this frame's
  Dialog dialog_;
  std::shared_ptr<DataScreen> data_screen_;
  bool shows_data_screen_ = false;
  ImGuiID focus_before_dialog_ = 0;
  std::optional<Toast> toast_;
  std::function<void()> leaving_;
  std::size_t revision_being_saved_ = 0;
};

}  // namespace forkwise::ui
