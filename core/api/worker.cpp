#include "core/api/worker.hpp"

#include "core/api/job.hpp"
#include "core/api/network_job.hpp"
#include "core/api/report_packet.hpp"
#include "core/io/export.hpp"
#include "core/io/import.hpp"
#include "core/io/workbook_file.hpp"
#include "core/io/xlsx.hpp"

namespace forkwise {

namespace {

Reply<Design> design_for(const Workbook& workbook, const SimulationSettings& settings) {
  const Words words;
  // A simulation needs the plan alone, so no time is spent on a network's own answer.
  const auto result = Solver().solve(workbook, workbook.models.at(0), {.patience = 0});
  if (!result->problems.empty()) return std::unexpected(words(result->problems.front().cause));
  const auto subject = Subject::of(result);
  if (!subject) return std::unexpected(words(subject.error()));
  return Design::of(workbook, *subject, settings).transform_error([&](const Problem& problem) {
    return words(problem.cause);
  });
}

}  // namespace

void Worker::load(std::string text) {
  if (text == text_) return;
  begin_loading(0);
  text_ = std::move(text);
}

void Worker::begin_loading(std::size_t size) {
  workbook_.reset();
  desk_.reset();
  std::string().swap(text_);
  text_.reserve(size);
}

void Worker::shed_text() {
  if (desk_ && desk_->let_go_of_bytes()) std::string().swap(text_);
}

Reply<std::string> Worker::simulate(const Workbook& workbook, Unpacker& task) {
  const SimulationSettings settings = SimulationSettings::unpack(task);
  if (!simulator_ || !simulator_->design().subject.result->model.shares_body(workbook.models.at(0)) ||
      simulator_->design().settings != settings) {
    auto design = design_for(workbook, settings);
    if (!design) return std::unexpected(design.error());
    simulator_ = std::make_unique<Simulator>(std::move(*design), samplers_);
    samplers_.prune();
  }
  return simulator_->work(task);
}

Reply<std::string> Worker::work(std::string_view task, Progress progress) {
  Unpacker in(task);
  const auto kind = static_cast<TaskKind>(in.number<int>());
  const std::string_view name = task.substr(sizeof(double));
  if (kind == TaskKind::import) return import_file(text_, name, {}).transform(write_workbook);
  if (kind == TaskKind::sheet_text) return xlsx_as_csv(text_).transform_error(Words{});
  if (kind == TaskKind::spreadsheet) return to_xlsx(unpack_report(in));
  if (kind == TaskKind::records) {
    RecordsDesk& desk = desk_ ? *desk_ : desk_.emplace(text_);
    return read_request(name)
        .and_then([&](const RecordsRequest& request) { return desk.answer(request, progress); })
        .transform(packed);
  }
  if (!workbook_) workbook_ = read_workbook(text_, {});
  return workbook_->and_then([&](const Workbook& workbook) -> Reply<std::string> {
    if (kind == TaskKind::simulate) return simulate(workbook, in);
    if (kind == TaskKind::solve_network) return solve_task(solver_, workbook, in);
    return export_network(workbook, workbook.models.at(0),
                          network_format_named(name).value_or(NetworkFormat::xdsl))
        .transform_error(Words{});
  });
}

}  // namespace forkwise
