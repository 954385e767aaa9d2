#include "core/classify/cutoff.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include "core/math/special.hpp"

namespace forkwise {
namespace {

constexpr double farthest_deviations = 40;

/// The action of least risk just past `chance` of the second class, and the chance at which it takes over.
std::pair<double, Index> next_action(const Matrix<double>& losses, Index now) {
  const auto slope = [&](Index action) { return losses[action][1] - losses[action][0]; };
  std::pair<double, Index> next{1, none};
  for (Index action = 0; action < losses.rows(); ++action) {
    if (slope(action) >= slope(now)) continue;
    const double chance = (losses[action][0] - losses[now][0]) / (slope(now) - slope(action));
    if (chance < next.first ||
        (chance == next.first && next.second != none && slope(action) < slope(next.second)))
      next = {chance, action};
  }
  return next;
}

}  // namespace

double Curve::density(double x) const { return normal_density((x - mean) / deviation) / deviation; }

double Cutoff::log_ratio(double x) const {
  const double apart = (curves[1].mean - curves[0].mean) / curves[0].deviation;
  const double wider = curves[1].deviation / curves[0].deviation;
  double z = std::clamp((x - curves[0].mean) / curves[0].deviation, -1e100, 1e100);
  if (wider > 1) z = std::max(z, apart / (1 - (wider * wider)));
  if (wider < 1) z = std::min(z, apart / (1 - (wider * wider)));
  const double other = (z - apart) / wider;
  return (((z * (1 - (1 / wider))) + (apart / wider)) * (z + other) / 2) - std::log(wider);
}

std::vector<Zone> Cutoff::zones(const Matrix<double>& losses, std::span<const double> priors) const {
  const double reach = farthest_deviations * std::max(curves[0].deviation, curves[1].deviation);
  const double lowest = curves[0].mean - reach;
  const double highest = curves[1].mean + reach;
  Index first = 0;
  for (Index action = 1; action < losses.rows(); ++action) {
    if (std::ranges::lexicographical_compare(losses[action], losses[first])) first = action;
  }
  std::vector<Zone> found{{-std::numeric_limits<double>::infinity(), first}};
  while (true) {
    const auto [chance, action] = next_action(losses, found.back().action);
    const double needed = std::log(chance * priors[0]) - std::log((1 - chance) * priors[1]);
    if (action == none || !(needed < log_ratio(highest))) return found;
    if (needed <= log_ratio(lowest)) {
      found.back().action = action;
    } else {
      found.push_back({find_root([&](double x) { return log_ratio(x) - needed; }, lowest, highest), action});
    }
  }
}

Matrix<double> Cutoff::outcomes(std::span<const Zone> zones, std::size_t actions) const {
  Matrix<double> chances(2, actions);
  for (std::size_t k = 0; k < 2; ++k) {
    const auto deviations = [&](std::size_t zone) {
      const double z =
          zone < zones.size() ? (zones[zone].from - curves.at(k).mean) / curves.at(k).deviation : 1e9;
      return std::clamp(z, -farthest_deviations, farthest_deviations);
    };
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
      const double from = deviations(zone);
      const double to = deviations(zone + 1);
      chances[k][zones[zone].action] +=
          from > 0 ? normal_below(-from) - normal_below(-to) : normal_below(to) - normal_below(from);
    }
  }
  return chances;
}

}  // namespace forkwise
