// Has the workers finish what a frame had no time for.
#pragma once

#include "core/workbook/solver.hpp"
#include "ui/platform.hpp"

namespace forkwise::ui {

/// Results that arrive after it is gone are dropped.
class Errands : public std::enable_shared_from_this<Errands> {
 public:
  Errands(Platform& platform, Solver& solver) : platform_(platform), solver_(solver) {}

  /// Sends for the rest of an unfinished result, as soon as a worker is free.
  void send_for(const Result& result);

  std::optional<std::string> failure;  // for the user to be told of

 private:
  Platform& platform_;
  Solver& solver_;
  std::shared_ptr<const NetworkSolution> last_sent_;
  std::size_t awaited_ = 0;
  Workbook described_;
  std::shared_ptr<const std::string> text_;
};

}  // namespace forkwise::ui
