#include "core/api/job.hpp"

#include <ranges>

#include "core/api/report_packet.hpp"
#include "core/io/workbook_file.hpp"
#include "core/report/places.hpp"
#include "core/report/render.hpp"

namespace forkwise {

std::string import_task(std::string_view name) {
  return Packer().put(static_cast<int>(TaskKind::import)).bytes.append(name);
}

std::string export_task(std::string_view name) {
  return Packer().put(static_cast<int>(TaskKind::export_network)).bytes.append(name);
}

std::string sheet_text_task() { return Packer().put(static_cast<int>(TaskKind::sheet_text)).bytes; }

std::string spreadsheet_task(const Report& report) {
  Packer out;
  pack(out.put(static_cast<int>(TaskKind::spreadsheet)), report);
  return std::move(out.bytes);
}

SimulationJob::SimulationJob(Workbook workbook, Design design)
    : simulation(std::move(design)), workbook_(std::move(workbook)) {
  Workbook needed = simulation.design().subject.result->workbook();
  needed.correlations = workbook_.correlations;
  text_ = std::make_shared<const std::string>(write_workbook(needed));
  Packer heading;
  simulation.design().settings.pack(heading.put(static_cast<int>(TaskKind::simulate)));
  heading_ = std::move(heading.bytes);
}

std::optional<Summary> SimulationJob::summary() const {
  if (simulation.tried() == 0) return std::nullopt;
  return simulation.tally().transform([&](const Tally& tally) { return summary_of(simulation, tally); });
}

Reply<Summary> SimulationJob::conclusion() const {
  const Words words;
  Summary found = summary().value_or(Summary());
  if (found.kept > 0) return found;
  std::string text = words(Msg::no_valid_draw) + ".";
  for (const InvalidDraws& each : found.invalid | std::views::take(5))
    text += "\n" + to_text(notice_of(workbook_, each.problem, words));
  return std::unexpected(text);
}

}  // namespace forkwise
