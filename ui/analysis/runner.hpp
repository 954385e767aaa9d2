// A simulation on the platform's workers.
#pragma once

#include <memory>

#include "core/api/job.hpp"
#include "ui/platform.hpp"

namespace forkwise::ui {

/// Results that arrive after it is gone are dropped.
class Runner : public std::enable_shared_from_this<Runner> {
 public:
  Runner(Platform& platform, SimulationJob work) : job(std::move(work)), platform_(platform) {}

  /// While it is not running, tasks that are under way still come in.
  void set_running(bool runs);

  [[nodiscard]] bool is_idle() const { return awaited_ == 0; }
  /// Counts the results that have come in.
  [[nodiscard]] std::size_t revision() const { return revision_; }

  SimulationJob job;
  std::optional<std::string> failure;

 private:
  void give_out_tasks();

  Platform& platform_;
  bool runs_ = false;
  std::size_t awaited_ = 0;
  std::size_t revision_ = 0;
};

}  // namespace forkwise::ui
