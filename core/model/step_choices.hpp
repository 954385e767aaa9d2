// The Choices of any model that can be laid out as Steps.
#pragma once

#include "core/model/choices.hpp"
#include "core/model/step.hpp"

namespace forkwise {

class StepChoices : public Choices {
 public:
  using Choices::Choices;

  [[nodiscard]] std::string option_name(Index option, const Words& words) const override {
    return label(option_steps[option], words);
  }
  [[nodiscard]] std::string decision_name(Index decision, const Words& words) const override {
    return place(decision_steps[decision], words);
  }
  [[nodiscard]] std::string choice_name(Index decision, Index option, const Words& words) const override {
    return label(branch(decision, option), words);
  }

  [[nodiscard]] std::unique_ptr<FreeRun> free_run(const Batch& batch) const override;
  [[nodiscard]] std::unique_ptr<HeldRun> held_run(const Batch& batch, const Policy& policy) const override;
  [[nodiscard]] Policy best_policy(std::span<const double> weights, std::span<const double> parts,
                                   Utility& utility) const override;
  [[nodiscard]] std::vector<Index> reached(const Policy& policy, Index option) const override;
  [[nodiscard]] std::vector<Profile> profiles(std::span<const double> slots) const override;

  [[nodiscard]] Index branch(Index decision, Index option) const {
    return branches_[first_branch_[decision] + option];
  }

  std::span<const Step> steps;
  std::vector<Index> option_steps;    // in rising order; only decisions stand above them
  std::vector<Index> decision_steps;  // likewise in order; not those that are forced or have one branch
  std::vector<Index> spine;  // the steps that are, or lead to, a later decision, each before its branches
  std::vector<Index> part_steps;  // the branches of those that are not on the spine themselves

 protected:
  /// Decisions above the options are of the kind `action`. The steps must outlive this.
  void adopt(std::span<const Step> all, std::vector<Index> first_options);

  [[nodiscard]] virtual std::string label(Index step, const Words& words) const = 0;
  [[nodiscard]] virtual std::string place(Index step, const Words& words) const = 0;

 private:
  std::vector<Index> branches_;
  std::vector<Index> first_branch_;  // by decision
};

}  // namespace forkwise
