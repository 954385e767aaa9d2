#include "desktop/text_box.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "ui/widgets/ui.hpp"

namespace forkwise::desktop {
namespace {

struct Caret {
  ui::TextInput& input;
  bool is_set_by_workbench;
};

int follow_caret(ImGuiInputTextCallbackData* data) {
  const Caret& caret = *static_cast<Caret*>(data->UserData);
  if (caret.is_set_by_workbench) {
    data->CursorPos = data->SelectionEnd = static_cast<int>(caret.input.caret);
    data->SelectionStart = caret.input.select_all ? 0 : data->CursorPos;
  }
  caret.input.caret = static_cast<std::size_t>(data->CursorPos);
  return 0;
}

}  // namespace

void TextBox::edit(ui::TextInput& input) {
  const ui::Layer layer("text", input.box);
  const float size = ui::imgui_size(input.font);
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[input.font.bold ? 1 : 0], size);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8, (input.box.height - size) / 2});
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 2.0F);
  ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, 4.0F);
  // A new id makes ImGui drop its own copy of the text.
  ImGui::PushID(static_cast<int>(input.revision));
  const ImGuiID id = ImGui::GetID("##text");
  Caret caret{input, std::exchange(revision_, input.revision) != input.revision};
  if (ImGui::GetActiveID() != id &&
      (caret.is_set_by_workbench || !ImGui::IsMouseDown(ImGuiMouseButton_Left))) {
    GImGui->NavActivateId = id;
    GImGui->NavActivateFlags = ImGuiActivateFlags_PreferInput | ImGuiActivateFlags_TryToPreserveState;
  }
  ImGui::SetNextItemWidth(input.box.width);
  ImGui::InputText("##text", &input.text, ImGuiInputTextFlags_CallbackAlways, follow_caret, &caret);
  ImGui::PopID();
  ImGui::PopStyleVar(3);
  ImGui::PopFont();
}

}  // namespace forkwise::desktop
