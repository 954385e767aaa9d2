#include "host/workers.hpp"

#include <future>

#include "core/api/worker.hpp"

namespace forkwise {

Workers::Workers(std::size_t count) {
  if (count == 0) count = std::max(1U, std::thread::hardware_concurrency());
  while (threads_.size() < count) threads_.emplace_back(&Workers::serve, this);
}

Workers::~Workers() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  has_task_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::run(std::shared_ptr<const std::string> job, std::string task, Done done) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back({std::move(job), std::move(task), std::move(done)});
  has_task_.notify_one();
}

void Workers::serve() {
  Worker worker;
  std::shared_ptr<const std::string> loaded;
  while (true) {
    std::unique_lock lock(mutex_);
    has_task_.wait(lock, [&] { return is_closing_ || !tasks_.empty(); });
    if (is_closing_) return;
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    try {
      if (std::exchange(loaded, task.job) != task.job) worker.load(*task.job);
      task.done(worker.work(task.bytes));
    } catch (const std::exception& error) {
      task.done(std::unexpected(error.what()));
    }
  }
}

Reply<void> Workers::finish(SimulationJob& job) {
  std::deque<std::future<Reply<std::string>>> awaited;
  while (!job.simulation.is_done()) {
    while (awaited.size() < 4 * count()) {
      auto task = job.next_task();
      if (!task) break;
      const auto promise = std::make_shared<std::promise<Reply<std::string>>>();
      awaited.push_back(promise->get_future());
      run(job.text(), std::move(*task),
          [promise](Reply<std::string> reply) { promise->set_value(std::move(reply)); });
    }
    Reply<std::string> reply = awaited.front().get();
    awaited.pop_front();
    if (!reply) return std::unexpected(reply.error());
    job.simulation.accept(std::move(*reply));
  }
  return {};
}

}  // namespace forkwise
