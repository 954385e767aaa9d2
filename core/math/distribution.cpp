#include "core/math/distribution.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/math/compare.hpp"

namespace forkwise {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

/// A beta distribution, stretched over a range.
struct Beta {
  double a;
  double b;
  double low = 0;
  double high = 1;

  [[nodiscard]] double width() const { return high - low; }
};

Beta as_beta(const Distribution& distribution) {
  const std::vector<double>& p = distribution.parameters;
  if (distribution.family == Family::beta) return {p[0], p[1]};
  const double mode = (p[1] - p[0]) / (p[2] - p[0]);
  return {1 + (4 * mode), 5 - (4 * mode), p[0], p[2]};
}

/// Solves for ln x, since small shapes put much of their weight many powers of ten below 1.
double invert(const std::function<double(double)>& tail_at, double probability, Tail tail, double guess,
              double spread, double most) {
  constexpr double least = -745;
  const auto rising = [&](double logarithm) {
    const double gap = std::log(std::max(tail_at(std::exp(logarithm)), 1e-300) / probability);
    return tail == Tail::lower ? gap : -gap;
  };
  double low = std::clamp(guess, least, most);
  double high = low;
  for (double step = spread; low > least && rising(low) > 0; step *= 4)
    low = std::max((high = low) - step, least);
  for (double step = spread; high < most && rising(high) < 0; step *= 4)
    high = std::min((low = high) + step, most);
  return std::exp(find_root(rising, low, high));
}

Tail opposite(Tail tail) { return tail == Tail::lower ? Tail::upper : Tail::lower; }

/// Works from whichever end the answer is nearer, where doubles are dense.
double beta_quantile(const Beta& beta, double probability, Tail tail) {
  const bool is_high = (probability > beta_tail(beta.a, beta.b, 0.5, tail)) == (tail == Tail::lower);
  const double a = is_high ? beta.b : beta.a;
  const double b = is_high ? beta.a : beta.b;
  const Tail side = is_high ? opposite(tail) : tail;
  const double near = invert([&](double x) { return beta_tail(a, b, x, side); }, probability, side,
                             std::log(a / (a + b)), 1 / std::sqrt(a), std::log(0.5));
  return is_high ? beta.high - (near * beta.width()) : beta.low + (near * beta.width());
}

double gamma_quantile(double shape, double probability, Tail tail) {
  return invert([&](double x) { return gamma_tail(shape, x, tail); }, probability, tail, std::log(shape),
                1 / std::sqrt(shape), 700);
}

double discrete_quantile(const std::vector<double>& pairs, double probability, Tail tail) {
  const std::size_t count = pairs.size() / 2;
  std::size_t place = 0;
  for (std::size_t i = 0; i < count; ++i) {
    place = 2 * (tail == Tail::lower ? i : count - 1 - i);
    probability -= pairs[place + 1];
    if (probability <= 0 && pairs[place + 1] > 0) break;
  }
  return pairs[place];
}

double discrete_moment(const std::vector<double>& pairs, double center, int power) {
  double sum = 0;
  for (std::size_t i = 0; i < pairs.size(); i += 2) sum += pairs[i + 1] * std::pow(pairs[i] - center, power);
  return sum;
}

}  // namespace

double Distribution::quantile(double probability, Tail tail) const {
  const std::vector<double>& p = parameters;
  const bool lower = tail == Tail::lower;
  const auto normal = [&] { return p[0] + ((lower ? p[1] : -p[1]) * normal_quantile(probability)); };
  switch (family) {
    case Family::normal: return normal();
    case Family::lognormal: return std::exp(normal());
    case Family::gamma: return p[1] * gamma_quantile(p[0], probability, tail);
    case Family::uniform:
      return lower ? std::lerp(p[0], p[1], probability) : std::lerp(p[1], p[0], probability);
    case Family::triangular:
      return lower ? triangular_quantile(p[0], p[1], p[2], probability)
                   : -triangular_quantile(-p[2], -p[1], -p[0], probability);
    case Family::discrete: return discrete_quantile(p, probability, tail);
    default: return beta_quantile(as_beta(*this), probability, tail);
  }
}

double Distribution::density(double x) const {
  const std::vector<double>& p = parameters;
  switch (family) {
    case Family::normal: return normal_density((x - p[0]) / p[1]) / p[1];
    case Family::lognormal: return x > 0 ? normal_density((std::log(x) - p[0]) / p[1]) / (p[1] * x) : 0;
    case Family::gamma:
      return x > 0 ? std::exp(((p[0] - 1) * std::log(x / p[1])) - (x / p[1]) - std::lgamma(p[0])) / p[1] : 0;
    case Family::uniform: return x >= p[0] && x <= p[1] ? 1 / (p[1] - p[0]) : 0;
    case Family::triangular:
      if (x <= p[0] || x >= p[2]) return 0;
      return 2 * (x < p[1] ? (x - p[0]) / (p[1] - p[0]) : (p[2] - x) / (p[2] - p[1])) / (p[2] - p[0]);
    case Family::discrete: return infinite;
    default: break;
  }
  const Beta beta = as_beta(*this);
  if (x <= beta.low || x >= beta.high) return 0;
  return std::exp(((beta.a - 1) * std::log((x - beta.low) / beta.width())) +
                  ((beta.b - 1) * std::log((beta.high - x) / beta.width())) + std::lgamma(beta.a + beta.b) -
                  std::lgamma(beta.a) - std::lgamma(beta.b)) /
         beta.width();
}

double Distribution::mean() const {
  const std::vector<double>& p = parameters;
  switch (family) {
    case Family::normal: return p[0];
    case Family::lognormal: return std::exp(p[0] + (p[1] * p[1] / 2));
    case Family::beta: return p[0] / (p[0] + p[1]);
    case Family::gamma: return p[0] * p[1];
    case Family::uniform: return (p[0] + p[1]) / 2;
    case Family::triangular: return (p[0] + p[1] + p[2]) / 3;
    case Family::pert: return (p[0] + (4 * p[1]) + p[2]) / 6;
    case Family::discrete: return discrete_moment(p, 0, 1);
  }
  return withheld;
}

double Distribution::deviation() const {
  const std::vector<double>& p = parameters;
  switch (family) {
    case Family::normal: return p[1];
    case Family::lognormal: return mean() * std::sqrt(std::expm1(p[1] * p[1]));
    case Family::gamma: return std::sqrt(p[0]) * p[1];
    case Family::uniform: return (p[1] - p[0]) / std::sqrt(12.0);
    case Family::triangular:
      return std::sqrt((std::pow(p[2] - p[0], 2) - ((p[1] - p[0]) * (p[2] - p[1]))) / 18);
    case Family::discrete: return std::sqrt(discrete_moment(p, mean(), 2));
    default: break;
  }
  const Beta beta = as_beta(*this);
  return beta.width() * std::sqrt(beta.a * beta.b / (beta.a + beta.b + 1)) / (beta.a + beta.b);
}

}  // namespace forkwise
