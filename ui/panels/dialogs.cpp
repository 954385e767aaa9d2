#include "ui/panels/dialogs.hpp"

#include "core/io/register_sheet.hpp"
#include "core/io/workbook_file.hpp"
#include "core/report/kinds.hpp"
#include "ui/editors/field.hpp"
#include "ui/widgets/dialog.hpp"

namespace forkwise::ui {
namespace {

constexpr float dialog_width = 460;

void show_text(Ui& ui, Msg title, const std::string& text, const Commands& buttons) {
  const float height =
      ui.canvas.height_of(text, std::min(dialog_width, Ui::screen().width - 16) - 44, fonts::body);
  dialog(ui, title, dialog_width, height, buttons,
         [&](Box& rest) { note(ui, rest, text, fonts::body, Ink::text); });
}

Command closing(Command command, const std::function<void()>& close) {
  command.run = [close, run = std::move(command.run)] {
    close();
    if (run) run();
  };
  return command;
}

void draw_settings(Session& session, Box& rest) {
  Ui& ui = session.ui;
  const Workbook& book = session.book();
  const auto row = [&](Msg label) {
    Box line = cut_top(rest, 42).inset(0, 5);
    ui.canvas.label(cut_left(line, 104), ui.words(label), fonts::body, Ink::muted);
    return line;
  };
  const auto text = [&](Field which, Msg label, const std::string& value, Msg placeholder) {
    field(session,
          {.at = {which},
           .label = ui.words(label),
           .text = value,
           .placeholder = ui.words(placeholder),
           .boxed = true},
          row(label));
  };
  text(Field::title, Msg::title, book.title, Msg::untitled);
  text(Field::description, Msg::description, book.description, Msg::none_given);
  text(Field::unit, Msg::unit, book.style.unit, Msg::unit_examples);
  std::vector<std::string> labels{ui.words(Msg::as_needed)};
  for (int decimals = 0; decimals <= NumberStyle::most_decimals; ++decimals)
    labels.push_back(std::to_string(decimals));
  dropdown(ui, Msg::decimals, row(Msg::decimals), labels, book.style.decimals + 1, [&session](std::size_t i) {
    session.edit(SetOption{{Field::decimals}, static_cast<int>(i) - 1});
  });
  labels.assign(spelling::separators.begin(), spelling::separators.end());
  dropdown(ui, Msg::separators, row(Msg::separators), labels, static_cast<std::size_t>(book.style.separators),
           [&session](std::size_t i) { session.edit(SetOption{{Field::separators}, static_cast<int>(i)}); });
  cut_top(rest, 4);
  note(ui, rest, ui.words(Msg::format_example, {{"amount", ui.words.amount(-12345.678)}}), fonts::label);
}

struct Import {
  Sheetful sheet;
  RegisterMapping mapping;
};

void draw_mapping(Ui& ui, const std::shared_ptr<Import>& import, Box& rest) {
  constexpr std::size_t samples = 3;
  const Rows& rows = import->sheet.rows;
  std::vector<std::string> uses;
  for (const Msg name : rating_names) uses.push_back(ui.words(name));
  for (const Msg name : {Msg::use_name, Msg::group, Msg::use_kept, Msg::use_left_out})
    uses.push_back(ui.words(name));

  note(ui, rest,
       ui.words(import->mapping.is_complete() ? Msg::mapping_explained : Msg::mapping_incomplete,
                {{"count", ui.words.count(rows.size() - 1)}}),
       fonts::label, import->mapping.is_complete() ? Ink::muted : Ink::chance);
  cut_top(rest, 8);
  for (std::size_t c = 0; c < rows.front().size(); ++c) {
    const Group group(ui, {.id = id_of(c), .role = Role::group, .name = rows.front()[c]});
    Box row = cut_top(rest, 46);
    ui.canvas.fill({row.x, row.y, row.width, 1}, Ink::border);
    dropdown(ui, Msg::column, cut_right(row, 176), uses, static_cast<std::size_t>(import->mapping.uses[c]),
             [import, c](std::size_t use) {
               import->mapping.assign(c, static_cast<ColumnUse>(use));
               import->mapping.graded = looks_graded(import->sheet, import->mapping);
             });
    std::vector<std::string> values;
    for (std::size_t r = 1; r < rows.size() && values.size() < samples; ++r) {
      if (!rows[r][c].empty()) values.push_back(rows[r][c]);
    }
    row = {row.x, row.y + 4, row.width - 12, row.height - 8};
    ui.canvas.label(cut_top(row, 20), rows.front()[c], fonts::strong, Ink::text);
    ui.canvas.label(row, join(values, " · "), fonts::small, Ink::muted);
  }
  cut_top(rest, 6);
  const std::vector<std::string> kinds{ui.words(Msg::probabilities_plain),
                                       ui.words(Msg::graded_probabilities)};
  dropdown(ui, Msg::probability_scale, cut_top(rest, 40), kinds, import->mapping.graded ? 1 : 0,
           [import](std::size_t kind) { import->mapping.graded = kind == 1; });
}

}  // namespace

Dialog message_dialog(Ui& ui, Msg title, std::string text) {
  return [&ui, title, text = std::move(text)](const std::function<void()>& close) {
    show_text(ui, title, text, {{.id = Msg::close, .run = close}});
  };
}

Dialog question_dialog(Ui& ui, Msg title, Msg text, Command other, Command action) {
  return [&ui, title, text, other = std::move(other),
          action = std::move(action)](const std::function<void()>& close) {
    show_text(ui, title, ui.words(text),
              {{.id = Msg::cancel, .run = close}, closing(other, close), closing(action, close)});
  };
}

Dialog settings_dialog(Session& session) {
  return [&session](const std::function<void()>& close) {
    dialog(session.ui, Msg::settings, 480, 236, {{.id = Msg::done, .run = close}},
           [&](Box& rest) { draw_settings(session, rest); });
  };
}

Dialog register_dialog(Ui& ui, Sheetful sheet, std::function<void(Register)> imported) {
  const RegisterMapping guess = guess_mapping(sheet);
  return [&ui, import = std::make_shared<Import>(std::move(sheet), guess),
          imported = std::move(imported)](const std::function<void()>& close) {
    const Command finish{
        .id = Msg::import_risks,
        .run =
            [&ui, import, imported] {
              imported(read_register_sheet(import->sheet, import->mapping, ui.platform.locale().mark));
            },
        .enabled = import->mapping.is_complete()};
    dialog(ui, Msg::mapping_title, 580, 94 + (46 * static_cast<float>(import->mapping.uses.size())),
           {{.id = Msg::cancel, .run = close}, closing(finish, close)},
           [&](Box& rest) { draw_mapping(ui, import, rest); });
  };
}

}  // namespace forkwise::ui
