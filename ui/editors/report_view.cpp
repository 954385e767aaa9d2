#include "ui/editors/report_view.hpp"

#include "ui/exports.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

struct Describer {
  Ui& ui;
  Session* session;
  Box box;
  std::size_t index;

  void operator()(const Verdict& verdict) const { describe_verdict(ui, verdict, box); }
  void operator()(const Heading& heading) const {
    ui.describe({.role = Role::heading, .name = heading.text, .box = box, .level = heading.level});
  }
  void operator()(const Paragraph& paragraph) const {
    ui.describe({.role = Role::paragraph, .name = paragraph.text, .box = box});
  }

  void operator()(const Steps& steps) const {
    const Group group(ui, {.role = Role::group, .box = box});
    for (const std::string& line : steps.lines) ui.describe({.role = Role::paragraph, .name = line});
  }

  void operator()(const Listing& listing) const {
    const Group table(ui, {.role = Role::table, .box = box});
    if (!listing.header.empty()) {
      const Group row(ui, {.role = Role::row});
      for (const std::string& name : listing.header) ui.describe({.role = Role::columnheader, .name = name});
    }
    for (const auto& entries : listing.rows) {
      const Group row(ui, {.role = Role::row});
      for (const Entry& entry : entries) ui.describe({.role = Role::cell, .name = entry.text});
    }
  }

  void operator()(const Figure& figure) const {
    constexpr float export_width = 520;
    const Response response =
        ui.pointer_control({.id = id_of(index), .role = Role::figure, .name = figure.title, .box = box});
    const Group group(ui, id_of(index));
    (*this)(figure.data);
    const auto exports = [&] {
      return picture_commands(ui, figure.title, [figure, &canvas = ui.canvas] {
        return lay_out(Report{{Heading{figure.title}, figure}}, export_width, canvas.measure).scene;
      });
    };
    if (response.wants_menu) ui.context_menu(response, box, exports());
    if (figure.has_heading)
      menu_button(ui, {Msg::export_chart, Icon::ellipsis}, {box.right() - 26, box.y - 28, 26, 26}, Look::icon,
                  exports);
  }

  void operator()(const Notice& notice) const {
    const Response response =
        ui.control({.id = id_of(index), .name = notice.place + ": " + notice.cause, .box = box});
    if (response.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (response.clicked && session != nullptr) session->visit(notice.problem.at);
  }
};

void show_reading(Ui& ui, const Scene& scene, Point origin) {
  const Point pointer = Ui::pointer();
  for (const Probe& probe : scene.probes) {
    const Box box = probe.box.moved(origin);
    if (!box.contains(pointer)) continue;
    if (probe.reads_across) ui.canvas.fill({pointer.x, box.y, 1, box.height}, Ink::line);
    const std::string reading = join(probe.lines({pointer.x - box.x, pointer.y - box.y}), "\n");
    ui.tooltip({pointer.x + 12, pointer.y - 10, 0, 22}, reading);
    ui.describe({.role = Role::paragraph, .name = reading, .box = box});
  }
}

}  // namespace

void describe_verdict(Ui& ui, const Verdict& verdict, const Box& box) {
  ui.describe({.id = id_of(Msg::answer),
               .role = Role::status,
               .name = ui.words(Msg::answer),
               .box = box,
               .value = verdict.title + ". " + verdict.text});
}

const Report& ReportView::report(const Session& session, std::size_t variant,
                                 const std::function<Report()>& write) {
  if (result_.lock() != session.result() || style_ != session.book().style || variant_ != variant) {
    result_ = session.result();
    style_ = session.book().style;
    variant_ = variant;
    hold(write());
  }
  return report_;
}

void ReportView::draw(Session& session, Box& rest, std::size_t variant,
                      const std::function<Report()>& write) {
  report(session, variant, write);
  draw_held(session, rest);
}

void ReportView::hold(Report report) {
  report_ = std::move(report);
  width_ = 0;
}

Box ReportView::box_of_figure(const std::string& title) const {
  for (std::size_t i = 0; i < report_.blocks.size(); ++i) {
    const auto* figure = std::get_if<Figure>(&report_.blocks[i]);
    if (figure != nullptr && figure->title == title) return page_.blocks[i].moved(origin_);
  }
  return {};
}

void ReportView::draw_held(Session& session, Box& rest, bool is_pending) {
  draw_page(session.ui, &session, rest, is_pending);
}

void ReportView::draw_page(Ui& ui, Session* session, Box& rest, bool is_pending) {
  if (std::exchange(width_, rest.width) != rest.width)
    page_ = lay_out(report_, rest.width, ui.canvas.measure);
  const Box box = cut_top(rest, page_.scene.height);
  origin_ = {box.x, box.y};
  ui.canvas.paint(page_.scene, origin_);
  if (is_pending) return ui.canvas.fill(box.inset(-2, -2), Ink::surface, 0, 0.7F);
  for (std::size_t i = 0; i < report_.blocks.size(); ++i)
    std::visit(Describer{ui, session, page_.blocks[i].moved({box.x, box.y}), i}, report_.blocks[i]);
  if (ImGui::IsWindowHovered() && !Ui::is_touch()) show_reading(ui, page_.scene, {box.x, box.y});
}

}  // namespace forkwise::ui
