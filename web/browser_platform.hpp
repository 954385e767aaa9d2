// The Platform of the page. The work is done by the Shell of shell.ts.
#pragma once

#include <emscripten/val.h>

#include <map>

#include "ui/platform.hpp"

namespace forkwise::web {

class BrowserPlatform final : public ui::Platform {
 public:
  explicit BrowserPlatform(emscripten::val shell) : shell_(std::move(shell)) {}

  [[nodiscard]] double milliseconds() const override;
  [[nodiscard]] Locale locale() const override;
  [[nodiscard]] Theme theme() const override {
    return shell_.call<bool>("isDark") ? Theme::dark : Theme::light;
  }
  void choose_theme(Theme theme) override { shell_.call<void>("chooseTheme", theme == Theme::dark); }
  void add_fallback_font(bool bold) override;
  void edit_text(ui::TextInput& input) override;

  [[nodiscard]] bool saves_in_place() const override { return false; }
  void choose_file() override { shell_.call<void>("chooseFile"); }
  void save_file(const std::string& name, const std::string& bytes, ui::Saving saving) override;
  void save_image(const std::string& name, const ui::Image& image) override;

  void copy_text(const std::string& text) override { shell_.call<void>("copyText", text); }
  void copy_image(const ui::Image& image) override;
  void request_paste() override { shell_.call<void>("requestPaste"); }

  void run_task(std::shared_ptr<const std::string> job, std::string task, TaskDone done) override;
  [[nodiscard]] std::size_t worker_count() const override { return shell_["workerCount"].as<std::size_t>(); }
  void finish_task(std::uint32_t id, std::expected<std::string, std::string> result);

  void hold_records(std::string_view bytes) override;
  void run_on_records(std::string task, TaskDone done) override;
  void stop_records_task() override;
  [[nodiscard]] double records_progress() const override { return shell_["recordsProgress"].as<double>(); }
  void open_example(const std::string& name) override { shell_.call<void>("openExample", name); }

  void start_workbook(const ui::Origin& origin) override {
    shell_.call<void>("startWorkbook", origin.kept_id);
  }
  void keep(const std::string& title, const std::string& bytes) override {
    shell_.call<void>("keep", title, bytes);
  }
  [[nodiscard]] std::span<const ui::KeptWorkbook> kept() const override { return kept_; }
  void reopen(const std::string& kept_id) override { shell_.call<void>("reopen", kept_id); }
  void discard(const std::string& kept_id) override { shell_.call<void>("discard", kept_id); }

  void set_kept(const emscripten::val& list);

  /// What the page's input now holds, having last been set at `revision`.
  void set_typed(std::uint32_t revision, const std::string& before_caret, const std::string& after_caret);

  [[nodiscard]] const emscripten::val& shell() const { return shell_; }

 private:
  emscripten::val shell_;
  std::vector<ui::KeptWorkbook> kept_;
  ui::TextInput typed_;
  std::weak_ptr<const std::string> job_;  // the one that the shell has
  std::map<std::uint32_t, TaskDone> awaited_;
  std::uint32_t last_task_ = 0;
  std::uint32_t records_task_ = 0;
};

}  // namespace forkwise::web
