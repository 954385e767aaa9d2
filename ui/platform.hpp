// All that the workbench needs from its host. Whatever takes time is answered later, through Workbench.
#pragma once

#include <imgui.h>

#include <expected>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/data/order.hpp"
#include "core/scene/scene.hpp"

namespace forkwise::ui {

/// One line of text that is being typed. The host owns the caret, the selection and the input method.
struct TextInput {
  std::string text;
  std::size_t caret = 0;       // in bytes
  std::uint32_t revision = 0;  // changes whenever the workbench sets the text or the caret
  bool select_all = false;
  std::string label;
  Box box;
  Font font;
  Align align = Align::left;
};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<unsigned char> rgba;  // from the top row down
};

struct KeptWorkbook {
  std::string id;
  std::string title;
  std::string when;
};

/// Where an open workbook came from. Both are empty for a new one or an example.
struct Origin {
  std::string file;
  std::string kept_id;
};

enum class Saving : std::uint8_t {
  workbook,     // to the file that it came from, where the host can
  workbook_as,  // always to a file of the user's choice
  export_file,
};

class Platform {
 public:
  Platform() = default;
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;
  virtual ~Platform() = default;

  [[nodiscard]] virtual double milliseconds() const = 0;
  [[nodiscard]] virtual Locale locale() const = 0;

  /// The user's choice, or else the system's.
  [[nodiscard]] virtual Theme theme() const = 0;
  virtual void choose_theme(Theme theme) = 0;

  /// Merges a font for other scripts into the one that was added last.
  virtual void add_fallback_font(bool bold) = 0;

  /// Shows the input for this frame, and brings its text and caret up to date.
  virtual void edit_text(TextInput& input) = 0;

  /// Whether a workbook can be saved back to its file, so that Save and Save As differ.
  [[nodiscard]] virtual bool saves_in_place() const = 0;
  virtual void choose_file() = 0;
  virtual void save_file(const std::string& name, const std::string& bytes, Saving saving) = 0;
  virtual void save_image(const std::string& name, const Image& image) = 0;

  virtual void copy_text(const std::string& text) = 0;
  virtual void copy_image(const Image& image) = 0;
  virtual void request_paste() = 0;

  using TaskDone = std::function<void(std::expected<std::string, std::string>)>;

  /// Has a worker do one task of a job, as core/api/job.hpp has them. `done` is called between frames.
  virtual void run_task(std::shared_ptr<const std::string> job, std::string task, TaskDone done) = 0;
  [[nodiscard]] virtual std::size_t worker_count() const = 0;

  /// Gives a file of records to a worker that is kept for it, in place of any earlier one.
  virtual void hold_records(std::string_view bytes) = 0;
  /// Stops the task that is under way, if there is one; its `done` is then never called.
  virtual void run_on_records(std::string task, TaskDone done) = 0;
  virtual void stop_records_task() = 0;
  /// From 0 to 1. A change brings a frame.
  [[nodiscard]] virtual double records_progress() const = 0;

  /// By the name of its file.
  virtual void open_example(const std::string& name) = 0;

  /// Another workbook is now open. It is kept apart from all others, even from the same one in another
  /// window. If it was itself kept, its first change replaces that record, unless that has changed too.
  virtual void start_workbook(const Origin& origin) = 0;
  virtual void keep(const std::string& title, const std::string& bytes) = 0;

  /// The latest first.
  [[nodiscard]] virtual std::span<const KeptWorkbook> kept() const = 0;
  virtual void reopen(const std::string& kept_id) = 0;
  virtual void discard(const std::string& kept_id) = 0;
};

}  // namespace forkwise::ui
