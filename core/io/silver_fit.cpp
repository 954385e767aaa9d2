#include "core/io/silver_fit.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace forkwise::silver {
namespace {

constexpr double far_tail = 1e-12;

/// A probability at which `miss` is 0 or changes its sign, as near the middle as can be.
template <class Miss>
std::optional<double> crossing(const Miss& miss, double saved) {
  constexpr int steps = 32;
  constexpr int halvings = 60;
  if (miss(0.5) == 0) return 0.5;
  const auto point = [](int step) { return std::clamp(0.5 + (0.5 * step / steps), far_tail, 1 - far_tail); };
  for (int step = 0; step < 2 * steps; ++step) {
    const int side = step % 2 == 0 ? 1 : -1;
    double inner = point(side * (step / 2));
    double outer = point(side * ((step / 2) + 1));
    const double inner_miss = miss(inner);
    double outer_miss = miss(outer);
    for (int i = 0; i < halvings && inner_miss * outer_miss < 0; ++i) {
      const double middle = (inner + outer) / 2;
      const double middle_miss = miss(middle);
      if (middle_miss * inner_miss > 0) {
        inner = middle;
      } else {
        outer = middle;
        outer_miss = middle_miss;
      }
    }
    // A change of sign may be only a jump.
    if (agrees(saved + outer_miss, saved) &&
        (inner_miss * outer_miss <= 0 || agrees(saved + inner_miss, saved)))
      return outer;
  }
  return std::nullopt;
}

}  // namespace

bool agrees(double value, double saved) {
  return std::abs(value - saved) <= 1e-6 * std::max(1.0, std::abs(saved));
}

bool fit_draws(Tape& tape, std::span<const FreeDraw> draws, Slot result, double saved) {
  std::vector<double> values = tape.start;
  const auto place = [&](std::span<const FreeDraw> some, double probability) {
    for (const FreeDraw& draw : some) values[draw.slot] = draw.distribution->quantile(probability);
  };
  const auto fit = [&](std::span<const FreeDraw> moved) {
    const auto found = crossing(
        [&](double probability) {
          place(moved, probability);
          tape.run(values);
          return values[result] - saved;
        },
        saved);
    if (!found) return false;
    place(moved, *found);
    for (const FreeDraw& draw : draws) tape.start[draw.slot] = values[draw.slot];
    return true;
  };
  if (fit(draws)) return true;

  // Moving together, two draws never change their difference, and two dice never make an odd sum.
  constexpr std::size_t most_tried = 4;
  for (const double others : {0.5, 0.1, 0.9, 0.001, 0.999}) {
    for (std::size_t i = 0; draws.size() > 1 && i < std::min(draws.size(), most_tried); ++i) {
      place(draws, others);
      if (fit(draws.subspan(i, 1))) return true;
    }
  }
  return false;
}

}  // namespace forkwise::silver
