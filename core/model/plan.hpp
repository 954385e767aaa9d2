#pragma once

#include <expected>
#include <memory>

#include "core/model/choices.hpp"
#include "core/model/sheet.hpp"

namespace forkwise {

/// A compiled model: flat arrays over a sheet.
class Plan {
 public:
  Plan() = default;
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  virtual ~Plan() = default;

  /// The sheet's values and problems, and any problem that the utility has with the totals.
  [[nodiscard]] virtual SheetValues evaluate(std::span<const Variable> variables, Id model) const;

  using ChoicesOrWhyNot = std::expected<std::shared_ptr<const Choices>, Message>;

  /// For values without problems. The plan must outlive the result.
  [[nodiscard]] virtual ChoicesOrWhyNot choices(std::span<const double> slots) const = 0;

  /// Every total that the model can end in.
  [[nodiscard]] virtual std::vector<double> totals(std::span<const double> /*slots*/) const { return {}; }

  Sheet sheet;
  Preference preference;
};

}  // namespace forkwise
