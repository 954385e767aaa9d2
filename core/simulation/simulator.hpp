// The tasks of a simulation, as a worker does them.
#pragma once

#include <vector>

#include "core/simulation/draws.hpp"
#include "core/simulation/tally.hpp"

namespace forkwise {

class Simulator {
 public:
  Simulator(Design design, Samplers& samplers);
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;
  ~Simulator() = default;

  [[nodiscard]] const Design& design() const { return design_; }

  /// Does a task that a Simulation gave out, and returns what it expects back.
  [[nodiscard]] std::string work(Unpacker& task);

 private:
  /// Calls `use` for each batch, with its number of valid draws.
  void run(const Policy& policy, std::uint64_t first, std::uint64_t end, const Draws::Fault& fault,
           const std::function<void(std::size_t)>& use);
  /// The first draws' outputs, and then their variables, a row for each.
  [[nodiscard]] std::vector<std::vector<double>> sample(const Policy& policy, std::uint64_t count);

  [[nodiscard]] Policy pilot_policy();
  [[nodiscard]] Pilot pilot(Policy policy);
  [[nodiscard]] Tally block(const Pilot& pilot, std::uint64_t number);
  /// For each group: the mean score of the best option without knowing it, and with.
  [[nodiscard]] std::vector<double> group_scores(const Pilot& pilot);

  Design design_;
  Draws draws_;
  Policy policy_;
  std::unique_ptr<HeldRun> held_;
};

}  // namespace forkwise
