// Work for other threads. A job is a text that each worker loads once, and tasks that any of them can do.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/api/reply.hpp"
#include "core/simulation/summary.hpp"

namespace forkwise {

enum class TaskKind : std::uint8_t {
  import,
  simulate,
  solve_network,
  export_network,
  records,
  sheet_text,
  spreadsheet
};

/// For a job whose text is another program's file. The result is the text of a workbook.
[[nodiscard]] std::string import_task(std::string_view name);

/// For a job whose text is a workbook of one network. The result is the file that has this name.
[[nodiscard]] std::string export_task(std::string_view name);

/// For a job whose text is an .xlsx file. The result is its table, as CSV.
[[nodiscard]] std::string sheet_text_task();

/// For any job. The result is an .xlsx file of the report's tables.
[[nodiscard]] std::string spreadsheet_task(const Report& report);

class SimulationJob {
 public:
  /// The design must be of one of the workbook's models.
  SimulationJob(Workbook workbook, Design design);

  [[nodiscard]] const Workbook& workbook() const { return workbook_; }
  [[nodiscard]] const std::shared_ptr<const std::string>& text() const { return text_; }
  [[nodiscard]] std::optional<std::string> next_task() {
    return simulation.next_task().transform([&](const std::string& task) { return heading_ + task; });
  }

  /// Of the draws so far, if there are any.
  [[nodiscard]] std::optional<Summary> summary() const;

  /// Once it is done. Refuses a simulation in which no draw was valid.
  [[nodiscard]] Reply<Summary> conclusion() const;

  Simulation simulation;

 private:
  Workbook workbook_;
  std::shared_ptr<const std::string> text_;
  std::string heading_;
};

}  // namespace forkwise
