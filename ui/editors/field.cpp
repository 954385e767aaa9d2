#include "ui/editors/field.hpp"

#include "ui/editors/link_picker.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

void paint(const Ui& ui, const FieldSpec& spec, const Box& box, bool hovered) {
  if (spec.problem != nullptr || spec.boxed)
    ui.canvas.fill(box, spec.problem != nullptr ? ground_of(*spec.problem) : Ink::surface, 5);
  if (spec.problem != nullptr || spec.boxed || hovered) {
    const Ink edge = hovered ? Ink::bar : Ink::border;
    ui.canvas.outline(box, spec.problem != nullptr ? ink_of(*spec.problem) : edge, 5);
  }
  const Ink ink = spec.problem != nullptr ? ink_of(*spec.problem) : spec.ink;
  ui.canvas.label(box.inset(7, 0), spec.text.empty() ? spec.placeholder : spec.text, spec.font,
                  spec.text.empty() ? Ink::line : ink, spec.align);
}

float cell_width(const Ui& ui, const std::string& text) {
  return std::max(72.0F, ui.canvas.width_of(text, fonts::body) + 18);
}

}  // namespace

void explain(Session& session, const Problem* problem) {
  if (problem == nullptr) return;
  session.hint = session.ui.words(problem->cause);
  session.hint_is_problem = problem->kind != Problem::Kind::missing;
}

void field(Session& session, const FieldSpec& spec, const Box& box) {
  Ui& ui = session.ui;
  const Ref& at = spec.at;
  const ImGuiID id =
      id_within(id_of(0), {static_cast<Index>(at.field), at.owner, at.part, at.row, at.column});
  const std::string cause = spec.problem != nullptr ? ui.words(spec.problem->cause) : "";
  const Response response = ui.control({.id = id,
                                        .role = Role::textbox,
                                        .name = spec.label,
                                        .box = box,
                                        .value = spec.text,
                                        .description = cause,
                                        .invalid = spec.problem != nullptr,
                                        .takes_typing = true});
  bool begins = response.clicked;
  if (session.wanted() && session.wanted()->at == spec.at) {
    session.grant_visit();
    ui.focus = id;
    Ui::reveal(box);
    begins = true;
  }
  if (response.focused && !ui.entry.is_open()) {
    explain(session, spec.problem);
    if (spec.cell != nullptr) session.commands.push_back(link_command(session, spec.at));
    if (ui.input.pasted) ui.input.typed = std::exchange(ui.input.pasted, {}).value_or("");
    begins = begins || ui.input.take(ImGuiKey_Enter) || ui.input.take(ImGuiKey_F2) || !ui.input.typed.empty();
  }
  if (begins && !ui.entry.is_open(id)) {
    EntryRequest request = session.entry_for(
        id, spec.at, spec.label, spec.cell != nullptr ? session.typed_text(*spec.cell) : spec.text,
        spec.cell != nullptr);
    if (spec.commit) request.commit = spec.commit;
    ui.entry.begin(std::move(request));
  }
  if (ui.entry.is_open(id)) {
    ui.entry.show(ui, box, spec.font, spec.align);
    if (ui.input.take(ImGuiKey_Enter)) {
      ui.entry.commit();
      if (spec.next) session.visit(*spec.next, true);
    }
    if (ui.input.take(ImGuiKey_Escape)) ui.entry.cancel();
    return;
  }
  paint(ui, spec, box, response.hovered);
  if (response.hovered) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    ui.tooltip(
        box, cause.empty() && ui.canvas.width_of(spec.text, spec.font) > box.width - 13 ? spec.text : cause);
  }
  if (response.wants_menu && spec.menu) {
    ui.context_menu(response, box, spec.menu());
  } else if (response.wants_menu && spec.cell != nullptr) {
    ui.context_menu(response, box,
                    {session.make_variable(spec.at, spec.cell, spec.label), link_command(session, spec.at)});
  }
}

float labelled_width(const Ui& ui, Msg label, const std::string& text) {
  return ui.canvas.width_of(ui.words(label), fonts::label) + 8 + cell_width(ui, text);
}

void labelled_cell(Session& session, Box& row, Msg label, const Ref& at, const Cell& cell,
                   const std::string& text, const std::string& placeholder) {
  Ui& ui = session.ui;
  label_from_left(ui, label, row);
  const float width = std::min(row.width, cell_width(ui, text));
  field(session,
        {.at = at,
         .label = ui.words(label),
         .text = text,
         .cell = &cell,
         .placeholder = placeholder,
         .problem = session.result()->problem_at(at),
         .boxed = true},
        cut_left(row, width).inset(0, (row.height - 28) / 2));
  cut_left(row, 14);
}

}  // namespace forkwise::ui
