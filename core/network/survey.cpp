#include "core/network/survey.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace forkwise {
namespace {

/// Halves a list of nodes for as long as that makes the work less.
class Divider {
 public:
  Divider(const Structure& structure, const Evidence& evidence, Budget budget)
      : structure_(structure),
        evidence_(evidence),
        hopeless_(1e3 * budget.work),
        left_(std::min(budget.work / 2, 2e9)) {
    common_ = roughly({}).work;
  }

  /// Returns the work of the groups that it added.
  double divide(std::span<const Index> nodes) {
    const InferenceCost whole = roughly(nodes);
    const double planning = planning_for(whole);
    if (nodes.size() == 1 && whole.work > hopeless_) left_ = 0;
    if (nodes.size() > 1 && left_ > 0 && whole.work > 10 * (planning + common_)) {
      const std::size_t before = groups.size();
      double halves = divide(nodes.first(nodes.size() / 2));
      halves += divide(nodes.subspan(nodes.size() / 2));
      if (halves < whole.work) return halves;
      groups.resize(before);
    }
    groups.emplace_back(nodes.begin(), nodes.end());
    return whole.work + planning;
  }

  std::vector<std::vector<Index>> groups;

 private:
  [[nodiscard]] double planning_for(const InferenceCost& cost) const {
    return cost.planning() + (10.0 * structure_.size());
  }

  InferenceCost roughly(std::span<const Index> nodes) {
    InferenceCost cost = Inference(structure_, evidence_, {nodes.begin(), nodes.end()}, {.work = 0}).cost();
    left_ -= (std::isinf(cost.work) ? 5 : 1) * planning_for(cost);
    return cost;
  }

  const Structure& structure_;
  const Evidence& evidence_;
  double hopeless_;
  double left_;        // to spend on trying
  double common_ = 0;  // what the evidence alone takes, which each group must repeat
};

std::vector<Index> unobserved_sinks(const Structure& structure, const Evidence& evidence, Index nodes) {
  std::vector<bool> is_other(structure.size());
  for (const Index variable : evidence.variables()) is_other[variable] = true;
  for (Index variable = 0; variable < structure.size(); ++variable) {
    for (const Index parent : structure.parents(variable)) is_other[parent] = true;
  }
  std::vector<Index> sinks;
  for (Index node = 0; node < nodes; ++node) {
    if (!is_other[node]) sinks.push_back(node);
  }
  return sinks;
}

}  // namespace

Survey::Survey(const Structure& structure, const Evidence& evidence, Index nodes, Budget budget,
               Inference::Wanting wanting)
    : nodes_(nodes) {
  constexpr double light = 6e7;
  auto uncovered = std::views::iota(Index{0}, nodes) | std::ranges::to<std::vector>();
  cost_ =
      parts_
          .emplace_back(structure, evidence, uncovered, Budget{budget.work, budget.bytes, light / 6}, wanting)
          .cost();
  if (cost_.work <= light) return;

  Divider divider(structure, evidence, budget);
  if (!(divider.divide(unobserved_sinks(structure, evidence, nodes)) < cost_.work))
    divider.groups = {uncovered};
  if (divider.groups.size() == 1 && std::isinf(cost_.work)) return;
  parts_.clear();
  cost_.work = cost_.bytes = cost_.largest_clique = 0;
  for (std::vector<Index>& group : divider.groups) {
    std::ranges::copy(evidence.variables(), std::back_inserter(group));
    const std::vector<bool> is_covered = structure.ancestry(std::move(group));
    std::vector<Index> wanted;
    std::ranges::copy_if(uncovered, std::back_inserter(wanted), [&](Index node) { return is_covered[node]; });
    std::erase_if(uncovered, [&](Index node) { return is_covered[node]; });
    const InferenceCost& part = parts_
                                    .emplace_back(structure, evidence, std::move(wanted),
                                                  Budget{budget.work - cost_.work, budget.bytes}, wanting)
                                    .cost();
    cost_.work += part.work;
    cost_.largest_clique = std::max(cost_.largest_clique, part.largest_clique);
    if (part.bytes >= cost_.bytes) std::tie(cost_.bytes, cost_.cutset) = std::pair(part.bytes, part.cutset);
    if (!is_feasible()) return;
  }
}

Beliefs Survey::beliefs(const Tables& tables, const Evidence& evidence) const {
  Beliefs all{.shares = std::vector<std::vector<double>>(nodes_)};
  for (const Inference& part : parts_) {
    Beliefs some = part.beliefs(tables, evidence);
    all.log_evidence = some.log_evidence;
    if (!all.is_possible()) break;
    for (const auto& [node, shares] : std::views::zip(part.wanted(), some.shares))
      all.shares[node] = std::move(shares);
  }
  return all;
}

}  // namespace forkwise
