// A project's risk register.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/model/edit.hpp"

namespace forkwise {

/// The numbers that rate a cause. Those "after" are after the response; blank means unchanged.
enum class Rating : std::uint8_t {
  probability,
  likelihood,
  severity,
  controllability,
  probability_after,
  severity_after,
  cost_low,  // of the cause, if it strikes: the least, the likeliest and the most
  cost,
  cost_high,
  delay_low,
  delay,
  delay_high,
  price,         // of the response
  impact_after,  // the share of the cost and the delay that it leaves
};
inline constexpr std::size_t rating_count = 14;

struct Cause {
  std::string name;
  std::string group;  // the risk that it can bring about; empty in a flat register
  std::array<Cell, rating_count> ratings;
  std::vector<std::string> extras;  // one for each of Register::extra_columns

  [[nodiscard]] const Cell& operator[](Rating rating) const {
    return ratings.at(static_cast<std::size_t>(rating));
  }
  [[nodiscard]] Cell& operator[](Rating rating) { return ratings.at(static_cast<std::size_t>(rating)); }

  bool operator==(const Cause&) const = default;
};

/// A word or grade that may stand for a number in a rating.
struct Level {
  std::string label;
  Cell value;
  std::string meaning;

  bool operator==(const Level&) const = default;
};

using Scale = std::vector<Level>;
enum class ScaleKind : std::uint8_t { probability, severity };

/// From "Very low" to "Very high".
[[nodiscard]] Scale usual_scale(ScaleKind kind);

/// Probabilities graded from 1 to 5.
[[nodiscard]] Scale graded_probability_scale();

/// The level that a cell names, in any letter case, or by initials or first letters that only one label has.
/// Otherwise `none`.
[[nodiscard]] Index level_named(const Scale& scale, const Cell& cell);

struct Tier {
  Cell from;  // the least overall figure that belongs to it; unused for the low tier
  std::string response;

  bool operator==(const Tier&) const = default;
};

/// Low, medium and high.
using Tiers = std::array<Tier, 3>;
[[nodiscard]] Tiers usual_tiers();

struct Register {
  std::vector<Shared<Cause>> causes;
  std::vector<std::string> extra_columns;  // the user's own: ID, owner, due date ...
  std::array<Scale, 2> scales{usual_scale(ScaleKind::probability), usual_scale(ScaleKind::severity)};
  Tiers tiers = usual_tiers();
  Cell budget;      // for the responses; blank for no limit
  Cell delay_cost;  // of one unit of delay

  [[nodiscard]] const Scale& scale(ScaleKind kind) const { return scales.at(static_cast<std::size_t>(kind)); }

  /// The scale whose labels a rating may use, if any.
  [[nodiscard]] const Scale* scale_for(Rating rating) const;

  [[nodiscard]] bool uses(Rating rating) const;
  [[nodiscard]] bool has_groups() const;
  [[nodiscard]] bool has_after() const {
    return uses(Rating::probability_after) || uses(Rating::severity_after);
  }

  [[nodiscard]] bool has_costs() const {
    return uses(Rating::cost_low) || uses(Rating::cost) || uses(Rating::cost_high);
  }
  [[nodiscard]] bool has_delays() const {
    return uses(Rating::delay_low) || uses(Rating::delay) || uses(Rating::delay_high);
  }
  /// Whether a risk that strikes has a price in money.
  [[nodiscard]] bool has_losses() const { return has_costs() || (has_delays() && !delay_cost.is_blank()); }

  bool operator==(const Register&) const = default;
};

void apply(Register& risks, const ModelEdit& edit);
void change_cells(Register& risks, const CellChange& changed);

}  // namespace forkwise
