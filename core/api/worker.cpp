#include "core/api/worker.hpp"

#include "core/api/job.hpp"
#include "core/io/import.hpp"
#include "core/io/workbook_file.hpp"

namespace forkwise {

void Worker::load(std::string text) {
  is_current_ = is_current_ && text == text_;
  text_ = std::move(text);
}

Reply<Design> Worker::design_for(const SimulationSettings& settings) const {
  const Words words;
  return read_workbook(text_, words).and_then([&](const Workbook& workbook) -> Reply<Design> {
    const auto result = Solver().solve(workbook, workbook.models.at(0));
    if (!result->problems.empty()) return std::unexpected(words(result->problems.front().cause));
    const auto subject = Subject::of(result);
    if (!subject) return std::unexpected(words(subject.error()));
    return Design::of(workbook, *subject, settings).transform_error([&](const Problem& problem) {
      return words(problem.cause);
    });
  });
}

Reply<std::string> Worker::work(std::string_view task) {
  Unpacker in(task);
  if (in.number<int>() == static_cast<int>(TaskKind::import))
    return import_file(text_, task.substr(sizeof(double)), {}).transform(write_workbook);

  const SimulationSettings settings = SimulationSettings::unpack(in);
  if (!is_current_ || simulator_->design().settings != settings) {
    auto design = design_for(settings);
    if (!design) return std::unexpected(design.error());
    simulator_ = std::make_unique<Simulator>(std::move(*design), samplers_);
    samplers_.prune();
    is_current_ = true;
  }
  return simulator_->work(in);
}

}  // namespace forkwise
