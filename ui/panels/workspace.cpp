#include "ui/panels/workspace.hpp"

#include "ui/editors/link_picker.hpp"
#include "ui/exports.hpp"
#include "ui/panels/gallery.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {

void Workspace::draw(Box area) {
  Ui& ui = session.ui;
  if (const std::optional<Visit> visit = session.wanted()) {
    const bool is_in_sidebar =
        visit->at.is_variable() || (visit->at.field == Field::model_name && visit->edits);
    pane_ = is_in_sidebar ? Pane::sidebar : Pane::editor;
    if (results_.follow_visit(session)) pane_ = Pane::results;
  }
  if (area.width < narrow_screen) {
    draw_narrow(area);
  } else {
    const Box status = cut_bottom(area, 28);
    const Box left = cut_left(area, area.width < 1200 ? 208 : 232);
    const float screen = Ui::screen().width;
    const float wanted = results_.has_charts() ? std::clamp(0.38F * screen, 370.0F, 680.0F)
                                               : std::clamp(0.255F * screen, 310.0F, 460.0F);
    const Box right = session.result() ? cut_right(area, std::round(wanted)) : Box{};
    draw_sidebar(session, variables, left);
    draw_editor(area);
    ui.canvas.fill({left.right() - 1, left.y, 1, left.height}, Ink::border);
    if (session.result()) {
      results_.draw(session, right);
      ui.canvas.fill({right.x, right.y, 1, right.height}, Ink::border);
    }
    draw_status(status);
  }
  results_.end_frame();
  keep_one_link_command(session);
  append(session.commands, adding_commands(session));
  if (!session.result()) return;
  append(session.commands, results_.commands([this] { pane_ = Pane::results; }));
  append(session.commands, export_commands(session));
}

/// The answer stays in sight above whatever is being edited.
void Workspace::draw_narrow(Box area) {
  Ui& ui = session.ui;
  if (!session.result() && pane_ == Pane::results) pane_ = Pane::editor;
  const Box bar = ui.entry.is_open() && area.height < 480 ? Box{} : cut_bottom(area, 46);
  if (pane_ != Pane::results && session.result() && results_.draw_strip(session, cut_top(area, 68)))
    pane_ = Pane::results;
  if (pane_ == Pane::sidebar) {
    if (draw_sidebar(session, variables, area)) pane_ = Pane::editor;
  } else if (pane_ == Pane::editor) {
    draw_editor(area);
  } else {
    results_.draw(session, area);
  }
  if (bar.height == 0) return;
  ui.canvas.fill({bar.x, bar.y, bar.width, 1}, Ink::border);
  pane_ = static_cast<Pane>(tabs(ui, Msg::panels, std::array{Msg::workbook, Msg::model, Msg::results},
                                 static_cast<std::size_t>(pane_), bar, true));
}

void Workspace::draw_editor(const Box& area) {
  Ui& ui = session.ui;
  const Group main(ui, {.id = id_of(Msg::model), .role = Role::main, .box = area});
  if (!session.result()) {
    ScrollArea page(ui, id_of(Msg::add_model), area, page_margin(area), 24);
    heading(ui, cut_top(page.rest, 44), ui.words(Msg::no_models), fonts::heading);
    return draw_kinds(ui, page.rest, [this](const Kind& kind) { add_blank_model(session, kind); });
  }
  // An undone model's id can come back as another kind's.
  const Model& model = session.result()->model;
  std::unique_ptr<Editor>& editor =
      editors_[static_cast<Id>((model.id * kinds().size()) + model.body.index())];
  if (!editor) editor = kinds()[model.body.index()].editor(session);
  editor->draw(area);
}

void Workspace::draw_status(const Box& bar) {
  Ui& ui = session.ui;
  const Group footer(ui, {.id = id_of(Msg::kept), .role = Role::contentinfo, .box = bar});
  ui.canvas.fill({bar.x, bar.y, bar.width, 1}, Ink::border);
  Box rest = bar.inset(12, 0);
  const Autosave::State state = autosave.state(session);
  if (state != Autosave::State::untouched) {
    const bool failed = state == Autosave::State::failed;
    const Msg usual = state == Autosave::State::kept ? Msg::kept : Msg::keeping;
    const std::string text = ui.words(failed ? Msg::not_kept : usual);
    const Box box = cut_right(rest, ui.canvas.width_of(text, fonts::small_strong) + 16);
    ui.canvas.label(box, text, failed ? fonts::small_strong : fonts::small, failed ? Ink::danger : Ink::muted,
                    Align::right);
    ui.describe({.id = id_of(Msg::kept), .role = Role::paragraph, .name = text, .box = box});
  }
  ui.canvas.label(rest, session.hint, fonts::small, session.hint_is_problem ? Ink::danger : Ink::muted);
  ui.describe({.id = id_of(Msg::hint_grid), .role = Role::paragraph, .name = session.hint, .box = rest});
}

}  // namespace forkwise::ui
