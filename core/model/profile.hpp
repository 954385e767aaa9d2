// What a choice can lead to, and how likely each total is.
#pragma once

#include <span>
#include <vector>

#include "core/math/compare.hpp"
#include "core/model/ref.hpp"

namespace forkwise {

struct PayoffChance {
  double payoff = 0;
  double probability = 0;
};

/// By rising payoff.
using Profile = std::vector<PayoffChance>;

/// From totals with their probabilities. Those that tie become one.
[[nodiscard]] Profile profile_of(std::vector<std::pair<Sum, double>> ends);

[[nodiscard]] double mean_of(const Profile& profile);

enum class Dominance : std::uint8_t {
  neither,
  first_order,   // better for anyone who prefers more
  second_order,  // better for anyone who also dislikes risk
};

/// How `a` dominates `b`. `sign` is -1 where the payoffs are costs. Equal profiles do not dominate each
/// other.
[[nodiscard]] Dominance dominance(const Profile& a, const Profile& b, double sign);

struct Dominated {
  Index option = 0;
  Index by = 0;
  Dominance how = Dominance::neither;
};

/// For each profile that another dominates, one that does so in the stronger sense. Of very many, only those
/// with the best means are tried as the other.
[[nodiscard]] std::vector<Dominated> dominated_options(std::span<const Profile> profiles, double sign);

}  // namespace forkwise
