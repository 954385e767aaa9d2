#include "ui/exports.hpp"

#include "core/api/job.hpp"
#include "core/io/as_sheet.hpp"
#include "core/io/workbook_file.hpp"
#include "core/report/layout.hpp"
#include "core/report/render.hpp"
#include "core/report/reports.hpp"
#include "core/text/unicode.hpp"
#include "ui/gl/renderer.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

Report whole_report(Session& session) {
  std::vector<std::shared_ptr<const Result>> results;
  for (const Model& model : session.book().models) results.push_back(session.solve(model));
  return report_on(session.book(), results, std::array{Part::answer, Part::inputs, Part::working},
                   session.ui.words);
}

Command spreadsheet_export(Ui& ui, const std::string& title, std::function<Report()> write,
                           std::function<void(std::string)> complain) {
  return {.id = Msg::export_spreadsheet,
          .run = [&ui, title, write = std::move(write), complain = std::move(complain)] {
            ui.platform.run_task(std::make_shared<const std::string>(), spreadsheet_task(write()),
                                 [&ui, title, complain](const Reply<std::string>& bytes) {
                                   bytes ? ui.platform.save_file(file_name(title, ".xlsx"), *bytes,
                                                                 Saving::export_file)
                                         : complain(bytes.error());
                                 });
          }};
}

Commands network_exports(Session& session) {
  Commands commands;
  for (const auto& [format, extension] :
       {std::pair("GeNIe XDSL", ".xdsl"), {"Hugin NET", ".net"}, {"XMLBIF", ".bifxml"}, {"BIF", ".bif"}}) {
    const auto write = [&session, ending = extension] {
      const Workbook& book = session.book();
      const std::string name = file_name(session.result()->model.name, ending);
      Workbook one = session.result()->workbook();
      one.description = book.description;
      session.ui.platform.run_task(
          std::make_shared<const std::string>(write_workbook(one)), export_task(name),
          [&platform = session.ui.platform, complain = session.complain,
           name](const Reply<std::string>& bytes) {
            bytes ? platform.save_file(name, *bytes, Saving::export_file) : complain(bytes.error());
          });
    };
    commands.push_back({.id = Msg::export_as,
                        .run = write,
                        .label = session.ui.words(Msg::export_as, {{"format", format}})});
  }
  return commands;
}

}  // namespace

std::string file_name(std::string_view title, std::string_view extension) {
  constexpr std::size_t longest = 60;
  const std::string name = slug(title, '-', longest);
  return std::string(name.empty() ? "workbook" : name).append(extension);
}

Commands picture_commands(Ui& ui, const std::string& title, const std::function<Scene()>& draw) {
  const auto image = [&ui, draw] { return rasterize(ui.canvas, framed(draw())); };
  return {
      {.id = Msg::save_svg,
       .icon = Icon::image,
       .run =
           [&ui, title, draw] {
             ui.platform.save_file(file_name(title, ".svg"), to_svg(framed(draw()), title),
                                   Saving::export_file);
           }},
      {.id = Msg::save_png,
       .run = [&ui, title, image] { ui.platform.save_image(file_name(title, ".png"), image()); }},
      {.id = Msg::copy_image, .icon = Icon::copy, .run = [&ui, image] { ui.platform.copy_image(image()); }},
  };
}

void draw_report_export(Session& session, const std::string& title, const Report& report, Box& rest) {
  Ui& ui = session.ui;
  const auto has_figures = [](const Block& block) {
    return std::holds_alternative<Figure>(block) || std::holds_alternative<Listing>(block);
  };
  if (std::ranges::none_of(report.blocks, has_figures)) return;
  cut_top(rest, 12);
  const Command face{Msg::export_these, Icon::download};
  Box row = cut_top(rest, button_height);
  menu_button(ui, face, cut_left(row, button_width(ui, face, Look::outlined)), Look::outlined, [&] {
    Report titled{{Heading{title, 1}}};
    titled.add(report);
    const auto save = [&ui, title](std::string_view extension, const std::string& bytes) {
      ui.platform.save_file(file_name(title, extension), bytes, Saving::export_file);
    };
    return Commands{{.id = Msg::export_html,
                     .icon = Icon::file_text,
                     .run = [&ui, save, titled] { save(".html", to_html(titled, ui.canvas.measure)); }},
                    {.id = Msg::export_results,
                     .icon = Icon::sheet,
                     .run = [save, titled] { save(".csv", to_csv(titled)); }},
                    spreadsheet_export(ui, title, [titled] { return titled; }, session.complain)};
  });
}

Commands export_commands(Session& session) {
  constexpr float picture_width = 720;
  Ui& ui = session.ui;
  const auto save = [&ui](std::string_view title, std::string_view extension, const std::string& bytes) {
    ui.platform.save_file(file_name(title, extension), bytes, Saving::export_file);
  };
  const auto save_summary = [&session, &ui, save] {
    const Report summary =
        report_on(session.book(), std::span(&session.result(), 1), std::array{Part::summary}, ui.words);
    save(session.result()->model.name, "-summary.html", to_html(summary, ui.canvas.measure));
  };
  Commands commands{
      {.id = Msg::export_html,
       .icon = Icon::file_text,
       .run =
           [&session, &ui, save] {
             save(session.book().title, ".html", to_html(whole_report(session), ui.canvas.measure));
           }},
      {.id = Msg::export_summary, .run = save_summary},
      {.id = Msg::export_results,
       .icon = Icon::sheet,
       .run = [&session, save] { save(session.book().title, "-results.csv", to_csv(whole_report(session))); },
       .starts_group = true},
      spreadsheet_export(
          ui, session.book().title, [&session] { return whole_report(session); }, session.complain),
  };
  if (session.result()->model.as<Network>() != nullptr) {
    append(commands, network_exports(session));
  } else if (session.result()->model.as<Table>() != nullptr ||
             session.result()->model.as<Register>() != nullptr) {
    commands.push_back({.id = Msg::export_sheet, .run = [&session, save] {
                          save(session.result()->model.name, ".csv",
                               as_csv_file(as_sheet(*session.result()).value_or(Rows())));
                        }});
  }
  append(commands, picture_commands(ui, session.result()->model.name, [&session, &ui] {
           return lay_out(report_on(session.book(), *session.result(), Part::inputs, ui.words, on_paper),
                          picture_width, ui.canvas.measure)
               .scene;
         }));
  return commands;
}

}  // namespace forkwise::ui
