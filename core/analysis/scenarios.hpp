// One model under each of the workbook's scenarios.
#pragma once

#include <vector>

#include "core/analysis/subject.hpp"

namespace forkwise {

struct Standing {
  double value = withheld;
  std::vector<double> options;
  std::vector<std::size_t> best;
};

/// The model as it stands, with every choice free.
[[nodiscard]] Standing standing_of(const Subject& subject);

class Comparison final : public Work {
 public:
  Comparison(Workbook workbook, Id model) : workbook_(std::move(workbook)), model_(model) {}

  [[nodiscard]] bool is_done() const override { return standings.size() == workbook_.scenarios->size(); }
  void step() override;

  std::vector<std::expected<Standing, Problem>> standings;

 private:
  Workbook workbook_;
  Id model_;
  Solver solver_;
};

}  // namespace forkwise
