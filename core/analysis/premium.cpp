#include "core/analysis/premium.hpp"

#include <numeric>

#include "core/math/special.hpp"

namespace forkwise {

std::vector<Premium> premiums_of(const Choices& choices, std::span<const double> slots) {
  const Batch batch(slots);
  const auto run = choices.free_run(batch);
  run->run();
  std::vector<Premium> premiums;
  for (const Profile& profile : choices.profiles(slots)) {
    const Sum equivalent = run->option_value(static_cast<Index>(premiums.size()), 0);
    const double expected = mean_of(profile);
    premiums.push_back({expected, equivalent.value(),
                        0 + (choices.preference.sign() * (Sum::of(expected) - equivalent).value())});
  }
  return premiums;
}

double tolerance_for(double low, double high, double sure) {
  const double lean = (std::midpoint(low, high) - sure) / (high - low);
  if (std::abs(lean) < 1e-9) return withheld;
  // With a = (high - low) / tolerance, the premium is ln cosh(a / 2) / a of the range.
  const auto miss = [&](double a) { return 0.5 + (std::log1p(std::expm1(-a) / 2) / a) - std::abs(lean); };
  return std::copysign((high - low) / find_root(miss, 1e-9, 1e6), lean);
}

}  // namespace forkwise
