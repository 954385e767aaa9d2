#include "desktop/desktop_platform.hpp"

#include <GLFW/glfw3.h>
#include <SDL3/SDL.h>
#include <langinfo.h>

#include <clocale>

#include "desktop/examples.hpp"
#include "host/files.hpp"

namespace forkwise::desktop {
namespace {

std::filesystem::path settings_folder() {
  const std::unique_ptr<char, decltype(&SDL_free)> path(SDL_GetPrefPath(nullptr, "forkwise"), SDL_free);
  return path ? std::filesystem::path(path.get()) : std::filesystem::path("/nonexistent");
}

std::string png_of(const ui::Image& image) {
  SDL_Surface* surface =
      SDL_CreateSurfaceFrom(image.width, image.height, SDL_PIXELFORMAT_RGBA32,
                            const_cast<unsigned char*>(image.rgba.data()), 4 * image.width);
  SDL_IOStream* stream = SDL_IOFromDynamicMem();
  SDL_SavePNG_IO(surface, stream, false);
  std::string png(static_cast<std::size_t>(SDL_TellIO(stream)), '\0');
  SDL_SeekIO(stream, 0, SDL_IO_SEEK_SET);
  SDL_ReadIO(stream, png.data(), png.size());
  SDL_CloseIO(stream);
  SDL_DestroySurface(surface);
  return png;
}

}  // namespace

DesktopPlatform::DesktopPlatform()
    : home_(settings_folder()), store_(home_ / "kept"), theme_(read_file(home_ / "theme").value_or("")) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_Init(SDL_INIT_VIDEO);
}

DesktopPlatform::~DesktopPlatform() { SDL_Quit(); }

double DesktopPlatform::milliseconds() const { return 1000 * glfwGetTime(); }

Locale DesktopPlatform::locale() const {
  const locale_t users = newlocale(LC_NUMERIC_MASK | LC_TIME_MASK, "", nullptr);
  if (users == nullptr) return {};
  const std::string_view date = nl_langinfo_l(D_FMT, users);
  const Locale result{*nl_langinfo_l(RADIXCHAR, users) == ',' ? DecimalMark::comma : DecimalMark::point,
                      date.find('d') < date.find('m')};
  freelocale(users);
  return result;
}

Theme DesktopPlatform::theme() const {
  return (theme_.empty() ? SDL_GetSystemTheme() == SDL_SYSTEM_THEME_DARK : theme_ == "dark") ? Theme::dark
                                                                                             : Theme::light;
}

/// Choosing the system's own theme goes back to following it.
void DesktopPlatform::choose_theme(Theme wanted) {
  theme_.clear();
  if (theme() != wanted) theme_ = wanted == Theme::dark ? "dark" : "light";
  std::ignore = write_file(home_ / "theme", theme_);  // it still holds for this run
}

void DesktopPlatform::add_fallback_font(bool /*bold*/) {
  constexpr float noto_line_per_em = 1.448F;
  // Where Debian, Arch and Fedora put Noto's Chinese, Japanese and Korean.
  for (const char* folder : {"opentype/noto", "noto-cjk", "google-noto-sans-cjk-fonts"}) {
    if (fallback_font_.empty())
      fallback_font_ =
          read_file(std::filesystem::path("/usr/share/fonts") / folder / "NotoSansCJK-Regular.ttc")
              .value_or("");
  }
  if (fallback_font_.empty()) return;
  ImFontConfig config;
  config.MergeMode = true;
  config.FontDataOwnedByAtlas = false;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(fallback_font_.data(), static_cast<int>(fallback_font_.size()),
                                             noto_line_per_em * fonts::body.size, &config);
}

void DesktopPlatform::answer(Answer what) {
  const std::scoped_lock lock(answers_mutex_);
  answers_.push_back(std::move(what));
  glfwPostEmptyEvent();
}

void DesktopPlatform::run_task(std::shared_ptr<const std::string> job, std::string task, TaskDone done) {
  workers_.run(std::move(job), std::move(task), [this, done = std::move(done)](Reply<std::string> result) {
    answer([done, result = std::move(result)](ui::Workbench& /*workbench*/) mutable {
      done(std::move(result));
    });
  });
}

void DesktopPlatform::run_on_records(std::string task, TaskDone done) {
  stop_records_task();
  records_.run(
      std::move(task), [this, number = records_tasks_, done = std::move(done)](Reply<std::string> result) {
        answer([this, number, done, result = std::move(result)](ui::Workbench& /*workbench*/) mutable {
          if (number == records_tasks_) done(std::move(result));
        });
      });
}

void DesktopPlatform::stop_records_task() {
  ++records_tasks_;
  records_.stop();
}

void DesktopPlatform::open_example(const std::string& name) {
  answer([name](ui::Workbench& workbench) { workbench.open(example_file(name), name, {}); });
}

bool DesktopPlatform::deliver(ui::Workbench& workbench) {
  SDL_PumpEvents();
  SDL_FlushEvents(SDL_EVENT_FIRST, SDL_EVENT_LAST);
  std::vector<Answer> ready;
  {
    const std::scoped_lock lock(answers_mutex_);
    ready.swap(answers_);
  }
  for (const Answer& each : ready) each(workbench);
  return !ready.empty();
}

void DesktopPlatform::show_dialog(const std::string& save_name,
                                  std::function<void(const std::string&)> chosen) {
  if (dialog_chosen_) return;
  dialog_chosen_ = std::move(chosen);
  const auto closed = [](void* platform, const char* const* paths, int /*filter*/) {
    auto* self = static_cast<DesktopPlatform*>(platform);
    const std::string path = paths != nullptr && paths[0] != nullptr ? paths[0] : "";
    self->answer(
        [self, path, error = std::string(paths == nullptr ? SDL_GetError() : "")](ui::Workbench& workbench) {
          const auto then = std::exchange(self->dialog_chosen_, {});
          if (!error.empty()) workbench.tell(Msg::no_file_dialog, {{"cause", error}}, true);
          if (!path.empty()) then(path);
        });
  };
  const std::string location =
      (folder_.empty() ? std::filesystem::current_path() : std::filesystem::path(folder_)) / save_name;
  if (save_name.empty()) {
    SDL_ShowOpenFileDialog(closed, this, nullptr, nullptr, 0, location.c_str(), false);
  } else {
    SDL_ShowSaveFileDialog(closed, this, nullptr, nullptr, 0, location.c_str());
  }
}

void DesktopPlatform::choose_file() {
  show_dialog("", [this](const std::string& path) { open_path(path); });
}

void DesktopPlatform::open_path(const std::string& path) {
  answer([this, path = std::filesystem::absolute(path)](ui::Workbench& workbench) {
    folder_ = path.parent_path();
    const auto bytes = read_file(path);
    bytes ? workbench.open(*bytes, path.filename(), {.file = path})
          : workbench.fail_to_open(path, bytes.error());
  });
}

void DesktopPlatform::write_to(const std::string& path, const std::string& bytes, bool is_workbook) {
  const auto written = write_file(path, bytes);
  if (written && is_workbook) file_ = path;
  folder_ = std::filesystem::path(path).parent_path();
  answer([written, is_workbook,
          name = std::filesystem::path(path).filename().string()](ui::Workbench& workbench) {
    if (!written) return workbench.tell(Msg::cannot_save, {{"name", name}, {"cause", written.error()}}, true);
    if (is_workbook) workbench.confirm_saved();
    workbench.tell(Msg::saved_as, {{"name", name}});
  });
}

void DesktopPlatform::save_file(const std::string& name, const std::string& bytes, ui::Saving saving) {
  const bool is_workbook = saving != ui::Saving::export_file;
  if (saving == ui::Saving::workbook && !file_.empty()) return write_to(file_, bytes, true);
  show_dialog(name,
              [this, bytes, is_workbook](const std::string& path) { write_to(path, bytes, is_workbook); });
}

void DesktopPlatform::save_image(const std::string& name, const ui::Image& image) {
  save_file(name, png_of(image), ui::Saving::export_file);
}

void DesktopPlatform::copy_text(const std::string& text) {
  copied_png_.clear();
  glfwSetClipboardString(nullptr, text.c_str());
}

void DesktopPlatform::copy_image(const ui::Image& image) {
  copied_png_ = png_of(image);
  const auto provide = [](void* png, const char* /*type*/, std::size_t* size) -> const void* {
    *size = static_cast<std::string*>(png)->size();
    return static_cast<std::string*>(png)->data();
  };
  const char* type = "image/png";
  const bool copied = SDL_SetClipboardData(provide, nullptr, &copied_png_, &type, 1);
  answer([copied](ui::Workbench& workbench) {
    workbench.tell(copied ? Msg::image_copied : Msg::cannot_copy_image, {}, !copied);
  });
}

void DesktopPlatform::start_workbook(const ui::Origin& origin) {
  file_ = origin.file;
  store_.start(origin.kept_id);
}

void DesktopPlatform::keep(const std::string& title, const std::string& bytes) {
  answer([written = store_.write(title, bytes)](ui::Workbench& workbench) {
    workbench.confirm_kept(written.has_value(), written.error_or(""));
  });
}

void DesktopPlatform::reopen(const std::string& kept_id) {
  answer([this, kept_id](ui::Workbench& workbench) {
    const auto bytes = store_.read(kept_id);
    const std::string name = kept_id + ".fw.json";
    bytes ? workbench.open(*bytes, name, {.kept_id = kept_id}) : workbench.fail_to_open(name, bytes.error());
    store_.refresh();
  });
}

}  // namespace forkwise::desktop
