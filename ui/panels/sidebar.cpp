#include "ui/panels/sidebar.hpp"

#include "ui/editors/editor.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

Commands model_commands(Session& session, const Model& model, Index place) {
  const Ref at{Field::model_name, model.id};
  return {{Msg::rename_model, Icon::pencil, {}, [&session, at] { session.visit(at, true); }},
          {Msg::duplicate_model,
           Icon::copy,
           {},
           [&session, model] { session.add_model(model.name, model.body); }},
          {Msg::move_model_up, Icon::none, {}, session.editing(Move{at, place - 1}), place > 0},
          {Msg::move_model_down,
           Icon::none,
           {},
           session.editing(Move{at, place + 1}),
           place + 1 < session.book().models.size()},
          {.id = Msg::delete_model,
           .icon = Icon::trash_2,
           .run = session.editing(Remove{at}),
           .starts_group = true}};
}

bool draw_model(Session& session, Index place, const Box& box) {
  Ui& ui = session.ui;
  const Model& model = session.book().models[place];
  const bool is_current = session.result()->model.id == model.id;
  const Ref at{Field::model_name, model.id};
  const ImGuiID id = id_of(model.id);
  const std::string name = ui.words.name(model.name);
  const Response response = ui.control({.id = id, .name = name, .box = box, .on = is_current});
  if (is_current || response.hovered) ui.canvas.fill(box, is_current ? Ink::accent_soft : Ink::hover, 6);
  if (response.clicked) session.select_model(model.id);

  const bool is_visited = session.wanted() && session.wanted()->at == at && session.wanted()->edits;
  if (is_visited || response.double_clicked || (response.focused && ui.input.take(ImGuiKey_F2))) {
    session.grant_visit();
    ui.focus = id;
    ui.entry.begin(session.entry_for(id, at, ui.words(Msg::rename_model), model.name, false));
  }
  Box rest = box;
  ui.canvas.icon(kinds()[model.body.index()].icon, cut_left(rest, 32).center(),
                 is_current ? Ink::accent : Ink::muted);
  if (ui.entry.is_open(id)) {
    ui.entry.show(ui, rest.inset(0, 2), fonts::body);
    if (ui.input.take(ImGuiKey_Enter)) ui.entry.commit();
    if (ui.input.take(ImGuiKey_Escape)) ui.entry.cancel();
    return false;
  }
  const auto commands = [&] { return model_commands(session, model, place); };
  if (is_current) {
    menu_button(ui, {Msg::model_menu, Icon::ellipsis}, cut_right(rest, 28).inset(1, 3), Look::icon, commands);
    append(session.commands, commands());
  }
  ui.canvas.label(rest, name, is_current ? fonts::strong : fonts::body, is_current ? Ink::accent : Ink::text);
  if (response.hovered && ui.canvas.width_of(name, fonts::strong) > rest.width) ui.tooltip(box, name);
  if (response.wants_menu) ui.context_menu(response, box, commands());
  return response.clicked;
}

}  // namespace

Commands adding_commands(Session& session) {
  Commands commands;
  for (const Kind& kind : kinds())
    commands.push_back({kind.create, kind.icon, {}, [&session, &kind] { add_blank_model(session, kind); }});
  commands.push_back({Msg::add_variable, Icon::plus, {}, [&session] {
                        const Ref at{Field::variable_name, session.book().next_id};
                        session.edit(Insert{at, session.unused_variable_name("x")});
                        session.visit(at, true);
                      }});
  return commands;
}

bool draw_sidebar(Session& session, VariablesView& variables, const Box& area) {
  Ui& ui = session.ui;
  ui.canvas.fill(area, Ink::panel);
  const Group region(ui, {.id = id_of(Msg::workbook),
                          .role = Role::region,
                          .name = ui.words(Msg::models_and_variables),
                          .box = area});
  ScrollArea scroll(ui, id_of(Msg::workbook), area, 12, 16);
  Commands adding = adding_commands(session);
  const Command add_variable = adding.back();
  adding.pop_back();
  const auto section = [&](Msg title) {
    Box row = cut_top(scroll.rest, 34);
    const Box plus = cut_right(row, 28).inset(0, 3);
    heading(ui, row.inset(4, 0), ui.words(title), fonts::small_strong, Ink::muted);
    return plus;
  };

  menu_button(ui, {Msg::add_model, Icon::plus}, section(Msg::models), Look::icon, [&] { return adding; });
  bool picked = false;
  for (Index place = 0; place < session.book().models.size(); ++place)
    picked = draw_model(session, place, cut_top(scroll.rest, 34).inset(0, 1)) || picked;
  cut_top(scroll.rest, 12);
  button(ui, add_variable, section(Msg::variables), Look::icon);
  variables.draw(session, scroll.rest);
  return picked;
}

}  // namespace forkwise::ui
