#include "web/browser_platform.hpp"

#include <emscripten/emscripten.h>
#include <imgui_internal.h>

#include "ui/widgets/canvas.hpp"

namespace forkwise::web {
namespace {

using emscripten::val;

/// Valid only until the module's memory next grows, so the shell copies it at once.
val view_of(std::span<const unsigned char> bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), bytes.data()));
}

val view_of(std::string_view bytes) {
  return view_of({reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()});
}

/// Has the browser draw a glyph with its own fonts. This uses ImGui's internal FontLoader interface.
bool load_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/,
                ImWchar codepoint, ImFontGlyph* glyph, float* advance) {
  const val& shell = static_cast<const BrowserPlatform*>(atlas->UserData)->shell();
  const float density = baked->RasterizerDensity;
  const bool bold = source->FontNo == 1;
  const val drawn = shell.call<val>("drawGlyph", codepoint, baked->Size / ui::line_per_em, density, bold);
  const auto measure = [&](const char* name) { return drawn[name].as<float>(); };
  *(advance != nullptr ? advance : &glyph->AdvanceX) = measure("advance");
  if (advance != nullptr) return true;

  glyph->Codepoint = codepoint;
  const int width = static_cast<int>(measure("width"));
  const int height = static_cast<int>(measure("height"));
  const ImFontAtlasRectId place = ImFontAtlasPackAddRect(atlas, width, height);
  if (place == ImFontAtlasRectId_Invalid) return false;
  glyph->X0 = -measure("left") / density;
  glyph->Y0 = baked->Ascent - (measure("top") / density);
  glyph->X1 = glyph->X0 + (static_cast<float>(width) / density);
  glyph->Y1 = glyph->Y0 + (static_cast<float>(height) / density);
  glyph->Visible = true;
  glyph->PackId = place;
  const auto alpha = drawn["alpha"].as<std::string>();
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, place),
                                     reinterpret_cast<const unsigned char*>(alpha.data()),
                                     ImTextureFormat_Alpha8, width);
  return true;
}

const ImFontLoader* browser_font_loader() {
  static const ImFontLoader loader = [] {
    ImFontLoader made;
    made.Name = "browser";
    made.FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar) { return true; };
    made.FontBakedLoadGlyph = load_glyph;
    return made;
  }();
  return &loader;
}

}  // namespace

double BrowserPlatform::milliseconds() const { return emscripten_get_now(); }

Locale BrowserPlatform::locale() const {
  return {shell_["decimalComma"].as<bool>() ? DecimalMark::comma : DecimalMark::point,
          shell_["dayFirst"].as<bool>()};
}

void BrowserPlatform::add_fallback_font(bool bold) {
  ImFontConfig config;
  config.MergeMode = true;
  config.FontLoader = browser_font_loader();
  config.FontNo = bold ? 1 : 0;
  ImGui::GetIO().Fonts->UserData = this;
  ImGui::GetIO().Fonts->AddFont(&config);
  shell_.call<void>("addFont", view_of(ui::font_file(bold ? ui::Typeface::bold : ui::Typeface::regular)),
                    bold);
}

void BrowserPlatform::set_typed(std::uint32_t revision, const std::string& before_caret,
                                const std::string& after_caret) {
  typed_ = {.text = before_caret + after_caret, .caret = before_caret.size(), .revision = revision};
}

void BrowserPlatform::edit_text(ui::TextInput& input) {
  if (typed_.revision != input.revision) return;
  input.text = typed_.text;
  input.caret = typed_.caret;
}

void BrowserPlatform::save_file(const std::string& name, const std::string& bytes, ui::Saving saving) {
  shell_.call<void>("saveFile", name, view_of(bytes), saving != ui::Saving::export_file);
}

void BrowserPlatform::save_image(const std::string& name, const ui::Image& image) {
  shell_.call<void>("saveImage", name, view_of(image.rgba), image.width);
}

void BrowserPlatform::copy_image(const ui::Image& image) {
  shell_.call<void>("copyImage", view_of(image.rgba), image.width);
}

void BrowserPlatform::run_task(std::shared_ptr<const std::string> job, std::string task, TaskDone done) {
  if (std::exchange(job_, job).lock() != job) shell_.call<void>("setJob", view_of(*job));
  awaited_[++last_task_] = std::move(done);
  shell_.call<void>("runTask", last_task_, view_of(task));
}

void BrowserPlatform::hold_records(std::string_view bytes) {
  shell_.call<void>("holdRecords", view_of(bytes));
}

void BrowserPlatform::run_on_records(std::string task, TaskDone done) {
  stop_records_task();
  awaited_[records_task_ = ++last_task_] = std::move(done);
  shell_.call<void>("runOnRecords", records_task_, view_of(task));
}

void BrowserPlatform::stop_records_task() {
  if (awaited_.erase(records_task_) > 0) shell_.call<void>("stopRecordsTask");
}

void BrowserPlatform::finish_task(std::uint32_t id, std::expected<std::string, std::string> result) {
  if (auto entry = awaited_.extract(id)) entry.mapped()(std::move(result));
}

void BrowserPlatform::set_kept(const val& list) {
  kept_.clear();
  for (int i = 0; i < list["length"].as<int>(); ++i) {
    kept_.push_back({list[i]["id"].as<std::string>(), list[i]["title"].as<std::string>(),
                     list[i]["when"].as<std::string>()});
  }
}

}  // namespace forkwise::web
