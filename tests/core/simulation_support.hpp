#pragma once

#include "core/api/job.hpp"
#include "core/api/worker.hpp"
#include "tests/core/support.hpp"

namespace forkwise {

/// Each round's tasks are done last first, by turns on each worker.
inline Summary simulated(const Workbook& workbook, SimulationSettings settings = {},
                         std::size_t workers = 1) {
  SimulationJob job(workbook,
                    must(Design::of(workbook, subject_of(workbook), std::move(settings))
                             .transform_error([](const Problem& problem) { return problem.cause; })));
  std::vector<Worker> all(workers);
  for (Worker& worker : all) worker.load(*job.text());
  while (!job.simulation.is_done()) {
    std::vector<std::string> tasks;
    for (std::optional<std::string> task; tasks.size() < workers && (task = job.next_task());)
      tasks.push_back(*task);
    for (std::size_t i = tasks.size(); i-- > 0;) job.simulation.accept(must(all[i].work(tasks[i])));
  }
  return must(job.conclusion());
}

inline doctest::Approx about(double value, double error) {
  return doctest::Approx(value).epsilon(error * 1e-9).scale(1e9);
}

}  // namespace forkwise
