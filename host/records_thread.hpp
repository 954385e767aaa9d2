// A thread for the tasks on one file of records, which can be long, and can be stopped.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>
#include "core/api/worker.hpp"

namespace forkwise {

class RecordsThread {
 public:
  /// `on_progress` is called on the thread, a few times a second.
  explicit RecordsThread(std::function<void()> on_progress) : on_progress_(std::move(on_progress)) {}

  void hold(std::string_view bytes);
  /// Stops any earlier task. `done` is called on the thread, unless this one is stopped.
  void run(std::string task, std::function<void(Reply<std::string>)> done);
  /// Does not wait.
  void stop() { thread_.request_stop(); }

  [[nodiscard]] double progress() const { return progress_; }

 private:
  std::function<void()> on_progress_;
  std::shared_ptr<Worker> worker_;
  std::atomic<double> progress_ = 0;
  std::jthread thread_;  // each waits for the one before it
};

}  // namespace forkwise
