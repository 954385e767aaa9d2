#include "ui/widgets/ui.hpp"

#include <imgui_internal.h>

#include <ranges>

#include "core/scene/typeset.hpp"

namespace forkwise::ui {
namespace {

constexpr float scrollbar = 10;

void set_style(const Canvas& canvas) {
  ImGuiStyle& style = ImGui::GetStyle();
  const auto set = [&](ImGuiCol what, Ink ink, float opacity = 1) {
    style.Colors[what] = ImColor(canvas.color(ink, opacity));
  };
  style.WindowPadding = style.ItemSpacing = {0, 0};
  style.WindowMinSize = {1, 1};
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.ScrollbarSize = scrollbar;
  style.CircleTessellationMaxError = 0.1F;
  style.AntiAliasedLinesUseTex = false;
  set(ImGuiCol_Text, Ink::text);
  set(ImGuiCol_InputTextCursor, Ink::text);
  set(ImGuiCol_TextSelectedBg, Ink::accent, 0.3F);
  set(ImGuiCol_FrameBg, Ink::surface);
  set(ImGuiCol_Border, Ink::accent);
  set(ImGuiCol_NavCursor, Ink::none);
  set(ImGuiCol_ScrollbarBg, Ink::none);
  set(ImGuiCol_ScrollbarGrab, Ink::bar);
  set(ImGuiCol_ScrollbarGrabHovered, Ink::line);
  set(ImGuiCol_ScrollbarGrabActive, Ink::muted);
}

}  // namespace

ImGuiID id_within(ImGuiID whole, std::initializer_list<std::uint32_t> parts) {
  std::uint64_t hash = whole;
  for (const std::uint32_t part : parts) {
    hash = ((hash << 32U) + (hash >> 32U) + part + 1) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 29U;
  }
  return static_cast<ImGuiID>((hash * 0xBF58476D1CE4E5B9U) >> 32U) | 1U;  // 0 is no id
}

ImGuiID id_of(std::size_t number) {
  return id_within(ImGui::GetCurrentWindowRead()->IDStack.back(), {0, static_cast<std::uint32_t>(number)});
}
ImGuiID id_of(Msg name) {
  return id_within(ImGui::GetCurrentWindowRead()->IDStack.back(), {1, static_cast<std::uint32_t>(name)});
}

Ui::Ui(Platform& host) : platform(host), canvas(host) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTrickleEventQueue = false;  // hosts already give each event a frame of its own
  io.ConfigDebugHighlightIdConflicts = false;
  GImGui->ConfigNavWindowingKeyNext = GImGui->ConfigNavWindowingKeyPrev = 0;
}

void Ui::begin_frame() {
  canvas.theme = platform.theme();
  set_style(canvas);
  controls_.clear();
  groups_ = {{0, 0}};
  first_reachable_ = 0;
  tooltip_.clear();
  has_more_work = false;
  if (input.key) focus_ring_ = true;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) focus_ring_ = false;
  pointer_rests_ = input.key || (pointer_rests_ && ImGui::GetIO().MouseDelta == ImVec2());
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) drag_claimed_ = false;
  if (input.focused != 0 && input.focused != focus) {
    entry.commit();
    focus = input.focused;
    focus_ring_ = true;
  }
  entry.begin_frame();
}

void Ui::end_frame() {
  entry.end_frame(*this);
  draw_tooltip();
  std::vector<ImGuiID> order;
  for (const Control& each : std::span(controls_).subspan(first_reachable_)) {
    if (each.focusable) order.push_back(each.id);
  }
  const bool tabbed = input.key && input.key->code == ImGuiKey_Tab && !input.key->ctrl && !input.key->alt;
  const int direction = tabbed ? 1 - (2 * static_cast<int>(input.key->shift)) : focus_move_;
  focus_move_ = 0;
  if (direction == 0 || order.empty()) return;
  entry.commit();
  const auto count = std::ssize(order);
  const auto place = std::ranges::find(order, focus) - order.begin();
  const auto next = (place == count && direction > 0 ? -1 : place) + direction;
  // Past either end the key is left to the browser, which takes the focus out of the page.
  const bool leaves = first_reachable_ == 0 && (next < 0 || next >= count);
  focus = leaves ? 0 : order[static_cast<std::size_t>((next + count) % count)];
  if (tabbed && !leaves) input.key.reset();
}

void Ui::describe(Control control) {
  const std::uint32_t place = groups_.back().children++;
  if (control.id == 0)
    control.id = id_within(groups_.back().id, {2, place, static_cast<std::uint32_t>(control.role)});
  control.parent = groups_.back().id;
  control.box = clipped(control.box, Canvas::visible());
  controls_.push_back(std::move(control));
}

void Ui::set_active_child(ImGuiID list, ImGuiID child) {
  std::ranges::find(controls_, list, &Control::id)->active_child = child;
}

Response Ui::interact(const Control& control) {
  Response response;
  const ImRect area(top_left(control.box), bottom_right(control.box));
  // The text that is being typed covers whatever is under it.
  const bool covered =
      entry.is_open() && entry.input().box.contains(pointer()) && ImGui::GetActiveID() != control.id;
  if (!control.disabled && !covered &&
      ImGui::ItemAdd(area, control.id, nullptr, ImGuiItemFlags_AllowOverlap)) {
    response.clicked = ImGui::ButtonBehavior(area, control.id, &response.hovered, &response.held,
                                             ImGuiButtonFlags_NoNavFocus);
    response.pressed = response.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    response.double_clicked = response.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    response.wants_menu = response.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  }
  if (input.activated == control.id && !control.disabled) response.clicked = true;
  return response;
}

Response Ui::pointer_control(Control control) {
  const Response response = interact(control);
  describe(std::move(control));
  return response;
}

Response Ui::control(Control control) {
  Response response = interact(control);
  if (response.pressed || response.wants_menu || input.activated == control.id) {
    if (focus != control.id) entry.commit();
    revealed_ = focus = control.id;
  }
  response.focused = focus == control.id;
  const bool is_composite = control.role == Role::grid || control.role == Role::tree;
  if (response.focused && !entry.is_open()) {
    const bool is_button = control.role == Role::button || control.role == Role::tab;
    if (is_button && !control.disabled && (input.take(ImGuiKey_Enter) || input.take(ImGuiKey_Space)))
      response.clicked = true;
    if (input.take(ImGuiKey_Menu) || input.take(shift(ImGuiKey_F10))) response.wants_menu = true;
    if (std::exchange(revealed_, focus) != focus && !is_composite) reveal(control.box);
    if (focus_ring_ && !is_composite)
      canvas.outline(control.role == Role::tabpanel ? control.box : control.box.inset(-2, -2), Ink::accent, 7,
                     2);
  }
  control.focusable = !control.disabled || response.focused;
  describe(std::move(control));
  return response;
}

void Ui::reveal(const Box& box) {
  constexpr float margin = 8;
  const Box view{0, ImGui::GetWindowPos().y, 0, ImGui::GetWindowHeight()};
  if (box.height > view.height - (2 * margin)) return;
  const float below = box.bottom() + margin - view.bottom();
  const float above = box.y - margin - view.y;
  if (below > 0 || above < 0)
    ImGui::SetScrollY(std::max(0.0F, ImGui::GetScrollY() + (below > 0 ? below : above)));
}

Box Ui::beside(const Box& anchor, float width, float height) {
  const Box room = screen().inset(6, 6);
  width = std::min(width, room.width);
  height = std::min(height, room.height);
  float y = anchor.bottom() + 4;
  if (y + height > room.bottom())
    y = anchor.y - 4 - height >= room.y ? anchor.y - 4 - height : room.bottom() - height;
  return {std::round(std::max(room.x, std::min(anchor.x, room.right() - width))), std::round(y), width,
          height};
}

void Ui::tooltip(const Box& beside, std::string text) {
  tooltip_anchor_ = beside;
  tooltip_ = std::move(text);
}

void Ui::context_menu(const Response& response, const Box& control, Commands items) {
  menu.open(std::move(items), ImGui::IsMouseClicked(ImGuiMouseButton_Right) && response.hovered
                                  ? Box{pointer().x, pointer().y}
                                  : control);
}

void Ui::draw_tooltip() {
  if (tooltip_.empty() || is_touch() || menu.is_open() || pointer_rests_ ||
      ImGui::IsMouseDown(ImGuiMouseButton_Left))
    return;
  float width = 0;
  float height = 0;
  Scene text;
  for (const auto part : std::views::split(tooltip_, '\n')) {
    const std::string_view line(part);
    width = std::max(width, std::min(canvas.width_of(line, fonts::small) + 1, 300.0F));
    height += add_wrapped(text, line, {8, 5 + height, 300}, fonts::small, Ink::surface, canvas.measure);
  }
  const Box box = beside(tooltip_anchor_, width + 16, height + 10);
  ImDrawList& front = *ImGui::GetForegroundDrawList();
  front.AddRectFilled(top_left(box), bottom_right(box), canvas.color(Ink::text), 6);
  canvas.paint(front, text, {box.x, box.y}, 1);
}

void Ui::later(std::function<void()> action) { deferred_.push_back(std::move(action)); }

Group::Group(Ui& ui, Control control) : ui_(ui) {
  ui.describe(std::move(control));
  open(ui.controls_.back().id);
}

Group::Group(Ui& ui, ImGuiID id) : ui_(ui) { open(id); }

void Group::open(ImGuiID id) {
  ui_.groups_.push_back({id, 0});
  ImGui::PushOverrideID(id);
}

Group::~Group() {
  ui_.groups_.pop_back();
  ImGui::PopID();
}

Layer::Layer(const char* name, const Box& box) {
  ImGui::SetNextWindowPos(top_left(box));
  ImGui::SetNextWindowSize({box.width, box.height});
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);  // for shadows
}

Layer::~Layer() {
  ImGui::PopClipRect();
  ImGui::End();
}

ScrollArea::ScrollArea(Ui& ui, ImGuiID id, const Box& box, float side_margin, float end_margin)
    : ui_(ui), end_margin_(end_margin) {
  ImGui::SetCursorScreenPos(top_left(box));
  ImGui::BeginChild(id, {box.width, box.height}, ImGuiChildFlags_None,
                    ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav);
  ImGui::PushOverrideID(id);
  top_ = ImGui::GetCursorScreenPos().y;
  rest = {box.x + side_margin, top_ + end_margin, box.width - side_margin - std::max(side_margin, scrollbar),
          0};
}

void ScrollArea::scroll_by_keys() const {
  const float page = 0.9F * ImGui::GetWindowHeight();
  for (const auto& [code, distance] : {std::pair(ImGuiKey_DownArrow, 48.0F),
                                       {ImGuiKey_UpArrow, -48.0F},
                                       {ImGuiKey_PageDown, page},
                                       {ImGuiKey_PageUp, -page},
                                       {ImGuiKey_End, 1e9F},
                                       {ImGuiKey_Home, -1e9F}}) {
    if (ui_.input.take(code)) ImGui::SetScrollY(std::max(0.0F, ImGui::GetScrollY() + distance));
  }
}

ScrollArea::~ScrollArea() {
  const ImGuiIO& io = ImGui::GetIO();
  const ImGuiWindow* window = ImGui::GetCurrentWindow();
  const bool began_here = window->InnerRect.Contains(io.MouseClickedPos[0]) &&
                          GImGui->HoveredWindow != nullptr &&
                          GImGui->HoveredWindow->RootWindow == window->RootWindow;
  if (Ui::is_touch() && began_here && !ui_.is_drag_claimed() &&
      ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    ImGui::ClearActiveID();
    ImGui::SetScrollY(std::max(0.0F, ImGui::GetScrollY() - io.MouseDelta.y));
  }
  ImGui::SetCursorScreenPos({rest.x, top_});
  ImGui::Dummy({1, rest.y + end_margin_ - top_});
  ImGui::PopID();
  ImGui::EndChild();
}

}  // namespace forkwise::ui
