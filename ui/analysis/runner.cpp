#include "ui/analysis/runner.hpp"

namespace forkwise::ui {

void Runner::set_running(bool runs) {
  runs_ = runs;
  give_out_tasks();
}

/// Each worker has tasks in hand to last it through one of the page's frames.
void Runner::give_out_tasks() {
  constexpr std::size_t tasks_each = 6;
  while (runs_ && !failure && awaited_ < tasks_each * platform_.worker_count()) {
    std::optional<std::string> task = job.next_task();
    if (!task) return;
    ++awaited_;
    platform_.run_task(job.text(), std::move(*task), [weak = weak_from_this()](Reply<std::string> result) {
      const std::shared_ptr<Runner> self = weak.lock();
      if (!self) return;
      --self->awaited_;
      ++self->revision_;
      if (!result) self->failure = std::move(result.error());
      if (!self->failure) self->job.simulation.accept(std::move(*result));
      self->give_out_tasks();
    });
  }
}

}  // namespace forkwise::ui
