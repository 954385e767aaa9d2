// Threads that do the tasks of jobs.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "core/api/job.hpp"

namespace forkwise {

class Workers {
 public:
  /// Called on the worker's thread.
  using Done = std::function<void(Reply<std::string>)>;

  /// With 0, one for each core.
  explicit Workers(std::size_t count = 0);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  /// Drops the tasks that have not begun.
  ~Workers();

  [[nodiscard]] std::size_t count() const { return threads_.size(); }

  void run(std::shared_ptr<const std::string> job, std::string task, Done done);

  /// Returns when the job is done.
  [[nodiscard]] Reply<void> finish(SimulationJob& job);

 private:
  struct Task {
    std::shared_ptr<const std::string> job;
    std::string bytes;
    Done done;
  };

  void serve();

  std::mutex mutex_;
  std::condition_variable has_task_;
  std::deque<Task> tasks_;
  bool is_closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace forkwise
