// All of What if for one model, as the command line and JavaScript ask for it.
#pragma once

#include "core/analysis/scenarios.hpp"
#include "core/analysis/study.hpp"
#include "core/analysis/two_way.hpp"
#include "core/api/reply.hpp"

namespace forkwise {

struct SensitivityOptions {
  bool numbers = false;  // vary the model's typed numbers too, as it does anyway where there are no variables
  double spread = usual_spread;
  std::vector<std::string> map;  // the names of two inputs, or none
};

class Sensitivity final : public Work {
 public:
  [[nodiscard]] static Reply<std::unique_ptr<Sensitivity>> of(const Workbook& workbook,
                                                              const Subject& subject,
                                                              const SensitivityOptions& options);

  Sensitivity(Workbook workbook, const Subject& subject, std::vector<VariedInput> inputs,
              const Uncertainty& uncertainty);

  [[nodiscard]] bool is_done() const override {
    return tornado_.is_done() && comparison_.is_done() && studies_.is_done() &&
           (!two_way_ || two_way_->is_done());
  }
  void step() override;

  // Once it is done.
  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string report(Format format) const;

 private:
  Workbook workbook_;
  Subject subject_;
  Tornado tornado_;
  Comparison comparison_;
  Studies studies_;
  std::optional<TwoWay> two_way_;
};

}  // namespace forkwise
