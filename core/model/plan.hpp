#pragma once

#include <string>
#include <vector>

#include "core/math/compare.hpp"
#include "core/model/sheet.hpp"

namespace forkwise {

/// A choice that the user faces now, before any uncertainty is resolved.
struct Decision {
  enum class Kind : std::uint8_t {
    action,
    uninformed_action,  // the action to take if no information is bought
    purchase,           // which information to buy; the first option is none
  };

  Kind kind = Kind::action;
  std::vector<std::string> options;
};

/// What each option of one Decision is worth across a batch, with later choices made freely: lane by
/// lane, one per option. More is better under either goal.
using OptionGains = std::vector<Sum>;

/// A compiled model: flat arrays over a sheet. Analyses are written against this, once for every kind.
class Plan {
 public:
  Plan() = default;
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  virtual ~Plan() = default;

  [[nodiscard]] virtual std::vector<Decision> decisions() const = 0;

  /// One entry for each of decisions(). Lanes that Sheet::valid_lanes rejects hold no meaning.
  [[nodiscard]] virtual std::vector<OptionGains> evaluate(const Batch& batch) const = 0;

  Sheet sheet;
};

}  // namespace forkwise
