// The workbench in a page: the Host of host.ts.
#include <emscripten/bind.h>
#include <emscripten/html5.h>
#include <imgui_impl_opengl3.h>

#include "core/limits.hpp"
#include "ui/frames.hpp"
#include "web/browser_platform.hpp"
#include "web/mirror.hpp"

namespace forkwise::web {
namespace {

using emscripten::val;

/// The DOM's name for a key.
ImGuiKey key_named(const std::string& name) {
  constexpr auto named =
      std::to_array<std::pair<std::string_view, ImGuiKey>>({{"Tab", ImGuiKey_Tab},
                                                            {"Enter", ImGuiKey_Enter},
                                                            {"Escape", ImGuiKey_Escape},
                                                            {" ", ImGuiKey_Space},
                                                            {"Backspace", ImGuiKey_Backspace},
                                                            {"Delete", ImGuiKey_Delete},
                                                            {"ArrowLeft", ImGuiKey_LeftArrow},
                                                            {"ArrowRight", ImGuiKey_RightArrow},
                                                            {"ArrowUp", ImGuiKey_UpArrow},
                                                            {"ArrowDown", ImGuiKey_DownArrow},
                                                            {"Home", ImGuiKey_Home},
                                                            {"End", ImGuiKey_End},
                                                            {"PageUp", ImGuiKey_PageUp},
                                                            {"PageDown", ImGuiKey_PageDown},
                                                            {"F2", ImGuiKey_F2},
                                                            {"F10", ImGuiKey_F10},
                                                            {"ContextMenu", ImGuiKey_Menu}});
  if (name.size() == 1 && name[0] >= 'a' && name[0] <= 'z')
    return static_cast<ImGuiKey>(ImGuiKey_A + (name[0] - 'a'));
  const auto found = std::ranges::find(named, name, &decltype(named)::value_type::first);
  return found == named.end() ? ImGuiKey_None : found->second;
}

/// Emscripten's GLFW would take every key of the window, so the context is made directly.
bool start_graphics() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = attributes.depth = attributes.antialias = false;
  const auto context = emscripten_webgl_create_context("#canvas", &attributes);
  if (context == 0) return false;
  emscripten_webgl_make_context_current(context);
  ImGui::CreateContext();
  return ImGui_ImplOpenGL3_Init("#version 300 es");
}

class Host {
 public:
  explicit Host(const val& shell)
      : platform_(shell), workbench_(platform_), frames_(workbench_, [this] { prepare_frame(); }) {
    ImGui::GetIO().ConfigMacOSXBehaviors = shell["isMac"].as<bool>();
  }

  static void resize(float width, float height, float density) {
    ImGui::GetIO().DisplaySize = {width, height};
    ImGui::GetIO().DisplayFramebufferScale = {density, density};
  }

  void move(float x, float y, bool touch, bool ctrl, bool shift) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(io.ConfigMacOSXBehaviors ? ImGuiMod_Super : ImGuiMod_Ctrl,
                   ctrl);  // ImGui swaps the two on a Mac
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddMouseSourceEvent(touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
    io.AddMousePosEvent(std::isnan(x) ? -FLT_MAX : x, std::isnan(y) ? -FLT_MAX : y);
    frames_.note_input();
  }

  void wheel(float x, float y) {
    ImGui::GetIO().AddMouseWheelEvent(-x / ui::pixels_per_notch, -y / ui::pixels_per_notch);
    frames_.note_input();
  }

  void press(int button, bool down) {
    frames_.press(button, down);
    publish();
  }

  bool key(const std::string& name, bool ctrl, bool shift, bool alt) {
    const ImGuiKey code = key_named(name);
    return code != ImGuiKey_None && send({.key = ui::Key{code, ctrl, shift, alt}});
  }

  void type(const std::string& text) { send({.typed = text}); }
  void paste(const std::string& text) { send({.pasted = text}); }
  void activate(ImGuiID id) { send({.activated = id}); }
  void focus(ImGuiID id) { send({.focused = id}); }
  void pinch(float factor) { send({.pinch = factor}); }

  void set_typed(std::uint32_t revision, const std::string& before_caret, const std::string& after_caret) {
    platform_.set_typed(revision, before_caret, after_caret);
    frames_.note_input();
  }

  /// Returns the milliseconds until the next frame is wanted, or -1 for none.
  double draw() {
    const std::optional<double> wake_in = frames_.draw();
    publish();
    return wake_in.value_or(-1);
  }

  /// The lost context took the shaders and the glyphs' textures with it.
  static void restore_graphics() {
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGui_ImplOpenGL3_CreateDeviceObjects();
  }

  void open(const std::string& bytes, const std::string& name, const std::string& kept_id) {
    workbench_.open(bytes, name, {.kept_id = kept_id});
  }
  [[nodiscard]] bool wants_records(const std::string& start, const std::string& name, double size) const {
    return workbench_.takes_as_records(start, name, static_cast<std::size_t>(size));
  }
  void open_records(const std::string& name) { workbench_.open_held_records(name); }
  void fail_to_read(const std::string& name, const std::string& cause) {
    workbench_.fail_to_open(name, workbench_.ui().words(Msg::cannot_fetch, {{"cause", cause}}));
  }
  void refuse_size(const std::string& name, std::size_t limit) {
    workbench_.fail_to_open(
        name, workbench_.ui().words(Msg::file_too_large, {{"limit", format_count(limit >> 20U)}}));
  }
  void finish_task(std::uint32_t id, std::string result) { platform_.finish_task(id, std::move(result)); }
  void fail_task(std::uint32_t id, const std::string& cause) {
    platform_.finish_task(id, std::unexpected(cause));
  }
  void set_kept(const val& list) { platform_.set_kept(list); }
  void confirm_kept(bool succeeded, const std::string& cause) { workbench_.confirm_kept(succeeded, cause); }
  void confirm_saved() { workbench_.confirm_saved(); }
  void confirm_image_copied(bool succeeded) {
    workbench_.tell(succeeded ? Msg::image_copied : Msg::cannot_copy_image, {}, !succeeded);
  }
  void fail_to_use_clipboard(bool pasting) {
    workbench_.tell(pasting ? Msg::cannot_paste : Msg::cannot_copy, {}, true);
  }

  /// Returns whether work would be lost if the page closed now.
  bool flush() {
    frames_.send({});
    workbench_.flush();
    return workbench_.would_lose_work();
  }

 private:
  void prepare_frame() {
    const double now = platform_.milliseconds();
    ImGui::GetIO().DeltaTime =
        std::max(1e-5F, static_cast<float>(now - std::exchange(last_frame_, now)) / 1000);
  }

  bool send(ui::Input input) {
    const bool took_key = frames_.send(std::move(input));
    publish();
    return took_key;
  }

  void publish() {
    const ui::Ui& ui = workbench_.ui();
    JsonText out;
    out.open_object(JsonText::Layout::one_line);
    mirror_.write_changes(out, ui.controls());
    out.key("focus").number(ui.focus);
    out.key("cursor").number(ImGui::GetMouseCursor());
    out.key("title").text(workbench_.title());
    if (ui.entry.is_open()) {
      const ui::TextInput& input = ui.entry.input();
      out.key("entry").open_object(JsonText::Layout::one_line);
      out.key("revision").number(input.revision);
      out.key("beforeCaret").text(input.text.substr(0, input.caret));
      out.key("afterCaret").text(input.text.substr(input.caret));
      out.key("selectAll").flag(input.select_all);
      out.key("label").text(input.label);
      out.key("size").number(input.font.size);
      out.key("bold").flag(input.font.bold);
      out.key("right").flag(input.align == Align::right);
      write_box(out, input.box);
      out.close();
    }
    out.close();
    platform_.shell().call<void>("update", std::move(out).finish());
  }

  BrowserPlatform platform_;
  ui::Workbench workbench_;
  ui::Frames frames_;
  Mirror mirror_;
  double last_frame_ = 0;
};

}  // namespace

EMSCRIPTEN_BINDINGS(workbench) {
  emscripten::function("startGraphics", &start_graphics);
  emscripten::function("restoreGraphics", &Host::restore_graphics);
  emscripten::function("resize", &Host::resize);
  emscripten::constant("largestFile", static_cast<double>(limits::file_bytes));
  emscripten::constant("largestRecords", static_cast<double>(limits::records_bytes));
  emscripten::class_<Host>("Host")
      .constructor<const val&>()
      .function("move", &Host::move)
      .function("wheel", &Host::wheel)
      .function("press", &Host::press)
      .function("key", &Host::key)
      .function("type", &Host::type)
      .function("paste", &Host::paste)
      .function("activate", &Host::activate)
      .function("focus", &Host::focus)
      .function("pinch", &Host::pinch)
      .function("setTyped", &Host::set_typed)
      .function("draw", &Host::draw)
      .function("open", &Host::open)
      .function("wantsRecords", &Host::wants_records)
      .function("openRecords", &Host::open_records)
      .function("failToRead", &Host::fail_to_read)
      .function("refuseSize", &Host::refuse_size)
      .function("finishTask", &Host::finish_task)
      .function("failTask", &Host::fail_task)
      .function("setKept", &Host::set_kept)
      .function("confirmKept", &Host::confirm_kept)
      .function("confirmSaved", &Host::confirm_saved)
      .function("confirmImageCopied", &Host::confirm_image_copied)
      .function("failToUseClipboard", &Host::fail_to_use_clipboard)
      .function("flush", &Host::flush);
}

}  // namespace forkwise::web
