#include "ui/errands.hpp"

#include "core/api/network_job.hpp"
#include "core/io/workbook_file.hpp"

namespace forkwise::ui {

void Errands::send_for(const Result& result) {
  const std::shared_ptr<const NetworkSolution> unfinished = result.unfinished();
  // An explanation can take long, so it leaves a worker free for the next answer.
  const bool explains = unfinished->is_solved();
  if (unfinished == last_sent_ || awaited_ >= (explains ? 1 : platform_.worker_count())) return;
  if (Workbook now = without_question(result); !text_ || now != described_) {
    text_ = std::make_shared<const std::string>(write_workbook(now));
    described_ = std::move(now);
  }
  last_sent_ = unfinished;
  ++awaited_;
  platform_.run_task(text_, network_task(std::get<SolvedNetwork>(result.solved), explains),
                     [weak = weak_from_this(), model = result.model.id, unfinished](const auto& bytes) {
                       const std::shared_ptr<Errands> self = weak.lock();
                       if (!self) return;
                       --self->awaited_;
                       if (!bytes) self->failure = bytes.error();
                       if (bytes) self->solver_.finish(model, unfinished, unpack_solution(*bytes));
                     });
}

}  // namespace forkwise::ui
