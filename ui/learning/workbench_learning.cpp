// How the workbench shows the data screen, and takes what was learned in it.
#include "ui/editors/report_view.hpp"
#include "ui/learning/data_screen.hpp"
#include "ui/widgets/dialog.hpp"
#include "ui/workbench.hpp"

namespace forkwise::ui {
namespace {

Dialog findings_dialog(Session& session, Report report) {
  struct Shown {
    ReportView view;
    float height = 400;
  };
  const auto shown = std::make_shared<Shown>();
  shown->view.hold(std::move(report));
  return [&session, shown](const std::function<void()>& close) {
    dialog(session.ui, Msg::what_was_learned, 640, shown->height, {{.id = Msg::done, .run = close}},
           [&](Box& rest) {
             const float top = rest.y;
             shown->view.draw_held(session, rest);
             shown->height = std::round(rest.y - top);
           });
  };
}

}  // namespace

void Workbench::show_data_screen(Wish wish, bool finds_file) {
  if (!data_screen_)
    data_screen_ = std::make_shared<DataScreen>(
        ui_, std::bind_front(&Workbench::adopt_learned, this),
        [this](std::string_view text, const std::string& name) { open_sheet(text, name, false); });
  const Session* session = shows_gallery_ ? nullptr : &workspace_->session;
  data_screen_->begin(wish, session);
  if (finds_file) data_screen_->find_file(session != nullptr ? *session->book().records : KeptRecords());
  shows_data_screen_ = true;
  dialog_ = [this](const std::function<void()>& close) {
    shows_data_screen_ = true;
    data_screen_->draw(close);
  };
}

void Workbench::open_held_records(const std::string& name) {
  if (!shows_data_screen_) show_data_screen(Wish::learn, false);
  data_screen_->open(name);
}

void Workbench::adopt_learned(Workbook learned, Report report, bool replaces) {
  const auto show_report = [this, report = std::move(report)](Workspace& workspace) {
    if (!report.blocks.empty()) dialog_ = findings_dialog(workspace.session, report);
  };
  if (shows_gallery_) {
    return start(std::move(learned), {}, [show_report](Workspace& fresh) {
      fresh.autosave.keep_unchanged();
      show_report(fresh);
    });
  }
  Session& session = workspace_->session;
  const Model& model = learned.models.front();
  replaces ? session.edit(ReplaceModel{session.result()->model.id, model.body})
           : session.add_model(model.name, model.body);
  if (!learned.records->text.empty()) session.edit(learned.records);
  show_report(*workspace_);
}

}  // namespace forkwise::ui
