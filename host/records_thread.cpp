#include "host/records_thread.hpp"

#include <chrono>

namespace forkwise {

void RecordsThread::hold(std::string_view bytes) {
  stop();
  worker_ = std::make_shared<Worker>();
  worker_->load(std::string(bytes));
}

void RecordsThread::run(std::string task, std::function<void(Reply<std::string>)> done) {
  using Clock = std::chrono::steady_clock;
  stop();
  progress_ = 0;
  thread_ = std::jthread([this, before = std::move(thread_), worker = worker_, task = std::move(task),
                          done = std::move(done)](const std::stop_token& stopping) mutable {
    if (before.joinable()) before.join();
    Clock::time_point next;
    const Progress::Listener listener = [&](double fraction) {
      if (Clock::now() > next && !stopping.stop_requested()) {
        next = Clock::now() + std::chrono::milliseconds(150);
        progress_ = fraction;
        on_progress_();
      }
      return !stopping.stop_requested();
    };
    Reply<std::string> reply;
    try {
      reply = worker->work(task, Progress(listener));
    } catch (const std::exception& error) {
      reply = std::unexpected(error.what());
    }
    if (!stopping.stop_requested()) done(std::move(reply));
  });
}

}  // namespace forkwise
