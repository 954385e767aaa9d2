// The other end of job.hpp.
#pragma once

#include <memory>
#include <string>

#include "core/api/reply.hpp"
#include "core/simulation/simulator.hpp"

namespace forkwise {

class Worker {
 public:
  /// The text of the job that the next tasks belong to.
  void load(std::string text);

  [[nodiscard]] Reply<std::string> work(std::string_view task);

 private:
  [[nodiscard]] Reply<std::string> simulate(const Workbook& workbook, Unpacker& task);

  std::string text_;
  std::optional<Reply<Workbook>> workbook_;  // once the text has been read as one
  Solver solver_;
  Samplers samplers_;
  std::unique_ptr<Simulator> simulator_;
};

}  // namespace forkwise
