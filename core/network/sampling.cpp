#include "core/network/sampling.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/random.hpp"
#include "core/network/message_passing.hpp"

namespace forkwise {
namespace {

class Drawer {
 public:
  Drawer(const Structure& structure, const Tables& tables, const Evidence& evidence,
         std::span<const Index> nodes)
      : states(structure.size()), structure_(structure), tables_(tables), likelihoods_(structure.size()) {
    for (const Index node : nodes) {
      const Index first = structure.first_hidden[node];
      for (Index hidden = first; first != none && hidden <= structure.families[node].front(); ++hidden)
        order_.push_back(hidden);
      order_.push_back(node);
    }
    for (const auto& [variable, table] : evidence.likelihoods) likelihoods_[variable] = table.values;
    // A state that is wrongly thought rare would come with a huge weight.
    constexpr double least_support = 0.01;
    steering_ = pass_messages(structure, tables, evidence, 8).support;
    for (std::vector<double>& support : steering_) {
      for (double& share : support) share = share > 0 ? std::max(share, least_support) : 0;
    }
  }

  /// The logarithm of its weight.
  double draw() {
    double logarithm = 0;
    double weight = 1;
    for (const Index variable : order_) {
      std::size_t row = 0;
      for (const Index parent : structure_.parents(variable))
        row = (row * structure_.sizes[parent]) + states[parent];
      const std::vector<double>& steering = steering_[variable];
      const double* chances = &tables_[variable].values[row * steering.size()];
      double total = 0;
      for (std::size_t state = 0; state < steering.size(); ++state) total += chances[state] * steering[state];
      if (total == 0) return -std::numeric_limits<double>::infinity();
      double left = total * luck_.uniform(position_++);
      for (Index state = 0; left >= 0 && state < steering.size(); ++state) {
        const double share = chances[state] * steering[state];
        if (share > 0) states[variable] = state;
        left -= share;
      }
      const double factor = total / steering[states[variable]] *
                            (likelihoods_[variable].empty() ? 1 : likelihoods_[variable][states[variable]]);
      if (const double product = weight * factor; product > 1e-100 && product < 1e100) {
        weight = product;
      } else {
        logarithm += std::log(std::exchange(weight, 1)) + std::log(factor);
      }
    }
    return logarithm + std::log(weight);
  }

  std::vector<Index> states;

 private:
  const Structure& structure_;
  const Tables& tables_;
  std::vector<Index> order_;
  std::vector<std::span<const double>> likelihoods_;
  std::vector<std::vector<double>> steering_;
  Stream luck_{1, "network"};
  std::uint64_t position_ = 0;
};

/// Of weights and of their squares.
struct Weights {
  double sum = 0;
  double squares = 0;

  void add(double weight) { *this = {sum + weight, squares + (weight * weight)}; }
  void scale(double factor) { *this = {sum * factor, squares * factor * factor}; }
};

}  // namespace

Sampled sample(const Structure& structure, const Tables& tables, const Evidence& evidence,
               std::span<const Index> order, Index draws) {
  Drawer drawer(structure, tables, evidence, order);
  std::vector<std::vector<Weights>> seen;
  for (Index node = 0; node < order.size(); ++node) seen.emplace_back(structure.sizes[node]);
  Weights all;
  double unit = std::numeric_limits<double>::lowest();  // the logarithm of a weight of 1
  for (Index i = 0; i < draws; ++i) {
    const double logarithm = drawer.draw();
    if (std::isinf(logarithm)) continue;
    if (logarithm > unit + 50) {
      const double factor = std::exp(std::exchange(unit, logarithm) - logarithm);
      all.scale(factor);
      for (std::vector<Weights>& states : seen) {
        for (Weights& each : states) each.scale(factor);
      }
    }
    const double weight = std::exp(logarithm - unit);
    all.add(weight);
    for (Index node = 0; node < seen.size(); ++node) seen[node][drawer.states[node]].add(weight);
  }

  Sampled result{.beliefs = {unit + std::log(all.sum / draws)},
                 .effective_draws = all.sum * all.sum / all.squares};
  for (const std::vector<Weights>& states : seen) {
    std::vector<double>& shares = result.beliefs.shares.emplace_back();
    std::vector<double>& errors = result.errors.emplace_back();
    for (const Weights& each : states) {
      const double share = shares.emplace_back(each.sum / all.sum);
      const double spread =
          (each.squares * (1 - share) * (1 - share)) + ((all.squares - each.squares) * share * share);
      errors.push_back(std::sqrt(std::max(spread, 0.0)) / all.sum);
    }
  }
  return result;
}

}  // namespace forkwise
