// The Platform of the desktop program. GLFW has the window; SDL lends dialogs, the theme and PNG.
#pragma once

#include <functional>
#include <mutex>

#include "desktop/kept_store.hpp"
#include "desktop/text_box.hpp"
#include "host/records_thread.hpp"
#include "host/workers.hpp"
#include "ui/workbench.hpp"

namespace forkwise::desktop {

class DesktopPlatform final : public ui::Platform {
 public:
  DesktopPlatform();
  ~DesktopPlatform() override;

  [[nodiscard]] double milliseconds() const override;
  [[nodiscard]] Locale locale() const override;
  [[nodiscard]] Theme theme() const override;
  void choose_theme(Theme theme) override;
  void add_fallback_font(bool bold) override;
  void edit_text(ui::TextInput& input) override { text_box_.edit(input); }

  [[nodiscard]] bool saves_in_place() const override { return true; }
  void choose_file() override;
  void save_file(const std::string& name, const std::string& bytes, ui::Saving saving) override;
  void save_image(const std::string& name, const ui::Image& image) override;

  void copy_text(const std::string& text) override;
  void copy_image(const ui::Image& image) override;
  void request_paste() override { wants_paste_ = true; }

  void run_task(std::shared_ptr<const std::string> job, std::string task, TaskDone done) override;
  [[nodiscard]] std::size_t worker_count() const override { return workers_.count(); }

  void hold_records(std::string_view bytes) override { records_.hold(bytes); }
  void run_on_records(std::string task, TaskDone done) override;
  void stop_records_task() override;
  [[nodiscard]] double records_progress() const override { return records_.progress(); }
  void open_example(const std::string& name) override;

  void start_workbook(const ui::Origin& origin) override;
  void keep(const std::string& title, const std::string& bytes) override;
  [[nodiscard]] std::span<const ui::KeptWorkbook> kept() const override { return store_.list(); }
  void reopen(const std::string& kept_id) override;
  void discard(const std::string& kept_id) override { store_.remove(kept_id); }

  void open_path(const std::string& path);

  /// Gives the workbench the answers that have come in. Returns whether there were any.
  bool deliver(ui::Workbench& workbench);
  [[nodiscard]] bool take_paste_request() { return std::exchange(wants_paste_, false); }

  /// SDL hears from a dialog, and serves an image that was copied, only while it is polled.
  [[nodiscard]] bool needs_polling() const { return dialog_chosen_ || !copied_png_.empty(); }

 private:
  using Answer = std::function<void(ui::Workbench&)>;

  /// From any thread.
  void answer(Answer what);
  void show_dialog(const std::string& save_name, std::function<void(const std::string& path)> chosen);
  void write_to(const std::string& path, const std::string& bytes, bool is_workbook);

  std::filesystem::path home_;
  KeptStore store_;
  TextBox text_box_;
  std::string theme_;  // the user's choice, if any
  std::string fallback_font_;
  std::string file_;  // of the open workbook
  std::string folder_;
  std::string copied_png_;
  bool wants_paste_ = false;
  std::function<void(const std::string&)> dialog_chosen_;
  std::mutex answers_mutex_;
  std::vector<Answer> answers_;
  std::size_t records_tasks_ = 0;  // that have been stopped
  // These are last, so that they stop before what they answer to is gone.
  Workers workers_;
  RecordsThread records_{[this] { answer([](ui::Workbench& /*workbench*/) {}); }};
};

}  // namespace forkwise::desktop
