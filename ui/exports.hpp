// Getting models, reports and pictures out of the workbench.
#pragma once

#include "core/report/report.hpp"
#include "ui/session.hpp"

namespace forkwise::ui {

/// A name that any file system takes, from the user's title.
[[nodiscard]] std::string file_name(std::string_view title, std::string_view extension);

/// Save as SVG, save as PNG, and copy.
[[nodiscard]] Commands picture_commands(Ui& ui, const std::string& title, const std::function<Scene()>& draw);

/// A button that saves a report as HTML, CSV or .xlsx, if it has figures.
void draw_report_export(Session& session, const std::string& title, const Report& report, Box& rest);

/// For the workbook and its current model, of which there must be one.
[[nodiscard]] Commands export_commands(Session& session);

}  // namespace forkwise::ui
