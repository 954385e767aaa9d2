// The other end of job.hpp.
#pragma once

#include <memory>
#include <string>

#include "core/api/records_desk.hpp"
#include "core/api/reply.hpp"
#include "core/simulation/simulator.hpp"

namespace forkwise {

class Worker {
 public:
  /// The text of the job that the next tasks belong to.
  void load(std::string text);

  /// The same, in parts, for a file that is too large to hold twice.
  void begin_loading(std::size_t size);
  void load_more(const std::string& part) { text_ += part; }

  /// Frees the text of a file whose records have been read, which makes room for learning.
  void shed_text();
  /// Whether the last task needed that text, and must be done again once it is loaded.
  [[nodiscard]] bool misses_text() const { return desk_ && desk_->misses_bytes(); }

  [[nodiscard]] Reply<std::string> work(std::string_view task, Progress progress = {});

 private:
  [[nodiscard]] Reply<std::string> simulate(const Workbook& workbook, Unpacker& task);

  std::string text_;
  std::optional<Reply<Workbook>> workbook_;  // once the text has been read as one
  std::optional<RecordsDesk> desk_;
  Solver solver_;
  Samplers samplers_;
  std::unique_ptr<Simulator> simulator_;
};

}  // namespace forkwise
