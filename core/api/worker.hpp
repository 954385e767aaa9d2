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
  [[nodiscard]] Reply<Design> design_for(const SimulationSettings& settings) const;

  std::string text_;
  Samplers samplers_;
  std::unique_ptr<Simulator> simulator_;
  bool is_current_ = false;
};

}  // namespace forkwise
