#include "core/simulation/regression.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/compare.hpp"
#include "core/math/linear.hpp"
#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

/// Least squares on tent functions, with knots at every `stride`-th level. Returns the number of terms.
std::size_t fit_broken_line(const Gathered& draws, std::size_t stride, std::vector<double>& fitted) {
  std::vector<double> knots;
  for (std::size_t i = 0; i < draws.levels.size(); i += stride) knots.push_back(draws.levels[i]);
  knots.push_back(draws.levels.back());
  knots.erase(std::ranges::unique(knots, [](double a, double b) { return !(a < b); }).begin(), knots.end());
  if (knots.size() < 2) return 0;

  std::vector<std::pair<std::size_t, double>> places;  // the piece, and how far along it
  Matrix<double> normal(knots.size(), knots.size());
  std::vector<double> right(knots.size());
  for (std::size_t i = 0, piece = 0; i < draws.levels.size(); ++i) {
    while (piece + 2 < knots.size() && draws.levels[i] >= knots[piece + 1]) ++piece;
    const double along =
        places.emplace_back(piece, (draws.levels[i] - knots[piece]) / (knots[piece + 1] - knots[piece]))
            .second;
    normal[piece][piece] += draws.counts[i] * (1 - along) * (1 - along);
    normal[piece + 1][piece] += draws.counts[i] * along * (1 - along);
    normal[piece + 1][piece + 1] += draws.counts[i] * along * along;
    right[piece] += draws.sums[i] * (1 - along);
    right[piece + 1] += draws.sums[i] * along;
  }
  factorize(normal);
  const std::vector<double> heights = solve_factored(normal, right);
  fitted.clear();
  for (const auto& [piece, along] : places)
    fitted.push_back(std::lerp(heights[piece], heights[piece + 1], along));
  return knots.size();
}

/// A row for each term, and a column for each draw.
std::vector<std::vector<double>> terms_of(std::span<const std::span<const double>> inputs,
                                          std::size_t count) {
  constexpr std::size_t most_in_threes = 6;
  std::vector<std::vector<double>> terms{std::vector(count, 1.0)};
  for (const std::span<const double> input : inputs) {
    const double mean = sum_of(input.first(count)) / static_cast<double>(count);
    for (double& value :
         terms.emplace_back(input.begin(), input.begin() + static_cast<std::ptrdiff_t>(count)))
      value -= mean;
  }
  const auto add = [&](std::size_t a, std::size_t b, const auto& combine) {
    std::vector<double> term(count);
    std::ranges::transform(terms[a], terms[b], term.begin(), combine);
    terms.push_back(std::move(term));
    return terms.size() - 1;
  };
  for (std::size_t a = 1; a <= inputs.size(); ++a) {
    std::vector<double> sorted = terms[a];
    std::ranges::sort(sorted);
    for (const std::size_t eighths : {1, 3, 5, 7})
      add(a, a, [knot = sorted[eighths * count / 8]](double x, double /*same*/) {
        return std::max(x - knot, 0.0);
      });
    for (std::size_t b = 1; b < a; ++b) {
      const std::size_t product = add(a, b, std::multiplies());
      for (std::size_t c = 1; c < b && inputs.size() <= most_in_threes; ++c)
        add(product, c, std::multiplies());
    }
  }
  return terms;
}

}  // namespace

std::vector<double> fitted_means(const Gathered& draws) {
  const double count = sum_of(draws.counts);
  std::vector<double> own(draws.sums.size());
  std::ranges::transform(draws.sums, draws.counts, own.begin(),
                         [](double sum, double size) { return size > 0 ? sum / size : 0; });
  const auto filled =
      static_cast<double>(std::ranges::count_if(draws.counts, [](double size) { return size > 0; }));

  // Each term must explain three times the variance that is left, which noise seldom does.
  std::vector best(own.size(), sum_of(draws.sums) / count);
  const auto cost_of = [&](const std::vector<double>& fitted, double terms) {
    if (count <= terms + 1) return std::numeric_limits<double>::infinity();
    const double left = std::max(draws.squares - dot(fitted, draws.sums), 1e-14 * draws.squares);
    return (count * std::log(left)) + (3 * terms * count / (count - terms - 1));
  };
  double least = cost_of(best, 1);
  const auto consider = [&](const std::vector<double>& fitted, double terms) {
    if (!(cost_of(fitted, terms) < least)) return;
    least = cost_of(fitted, terms);
    best = fitted;
  };
  std::vector<double> fitted;
  for (std::size_t stride = own.size(); stride >= own.size() / 32; stride /= 2) {
    if (const std::size_t terms = fit_broken_line(draws, stride, fitted); terms > 0)
      consider(fitted, static_cast<double>(terms));
  }
  consider(own, filled);
  return best;
}

std::pair<double, double> best_means(std::span<const std::span<const double>> inputs,
                                     std::span<const std::vector<double>> outputs) {
  constexpr std::size_t draws_for_a_term = 10;
  // A large group has fewer draws, so that its fit takes about as long.
  const std::size_t count =
      std::min(outputs.front().size(), 400'000 / std::max<std::size_t>(inputs.size(), 1));
  if (count == 0) return {withheld, withheld};
  const std::vector<std::vector<double>> terms = terms_of(inputs, count);
  if (count < draws_for_a_term * terms.size()) return {withheld, withheld};
  Matrix<double> normal(terms.size(), terms.size());
  for (std::size_t a = 0; a < terms.size(); ++a) {
    for (std::size_t b = 0; b <= a; ++b) normal[a][b] = dot(terms[a], terms[b]);
  }
  factorize(normal);

  double best_mean = -std::numeric_limits<double>::infinity();
  std::vector greatest(count, best_mean);
  for (const std::vector<double>& output : outputs) {
    std::vector<double> right;
    for (const std::vector<double>& term : terms) right.push_back(dot(term, output));
    best_mean = std::max(best_mean, right.front() / static_cast<double>(count));
    std::vector<double> fitted(count);
    for (std::size_t t = 0; const double weight : solve_factored(normal, right)) {
      std::ranges::transform(fitted, terms[t++], fitted.begin(),
                             [&](double sum, double term) { return sum + (weight * term); });
    }
    std::ranges::transform(greatest, fitted, greatest.begin(),
                           [](double a, double b) { return std::max(a, b); });
  }
  return {best_mean, sum_of(greatest) / static_cast<double>(count)};
}

}  // namespace forkwise
