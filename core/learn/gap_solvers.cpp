#include "core/learn/gap_solvers.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace forkwise::network_learner {
namespace {

constexpr double least_entry = 1e-30;

constexpr auto all_ones = [] {
  std::array<double, unseen> ones{};
  ones.fill(1);
  return ones;
}();

}  // namespace

PositiveNetwork::PositiveNetwork(std::span<const Index> node_sizes, const Parents& node_parents,
                                 FamilyTables numbers)
    : sizes(node_sizes), parents(node_parents), tables(std::move(numbers)) {
  for (std::vector<double>& table : tables) {
    for (double& entry : table) entry = std::max(entry, least_entry);
    conditionals.emplace_back(table);
  }
}

void ListedGap::plan(const Gap& gap) {
  gap_ = &gap;
  std::size_t combinations = 1;
  for (const Index member : gap.members) combinations *= network_.sizes[member];
  shares_.resize(combinations);
  starts_.resize(gap.families.size());
  offsets_.resize(gap.families.size() * combinations);
  for (Index* offsets = offsets_.data(); const Index node : gap.families) {
    std::size_t filled = 1;
    offsets[0] = 0;
    for (const Index member : gap.members) {
      Index stride = member == node ? 1 : 0;
      for (Index step = network_.sizes[node];
           const Index parent : std::views::reverse(network_.parents[node])) {
        if (parent == member) stride = step;
        step *= network_.sizes[parent];
      }
      const std::size_t end = filled * network_.sizes[member];
      for (std::size_t i = filled; i < end; ++i) offsets[i] = offsets[i - filled] + stride;
      filled = end;
    }
    offsets += combinations;
  }
}

double ListedGap::solve(std::span<Code> states) {
  for (const Index member : gap_->members) states[member] = 0;
  std::ranges::fill(shares_, 1.0);
  const auto normalize = [&] {
    const double total = std::accumulate(shares_.begin(), shares_.end(), 0.0);
    for (const double scale = 1 / total; double& share : shares_) share *= scale;
    return std::log(total);
  };
  double logarithm = 0;
  for (std::size_t family = 0; family < starts_.size(); ++family) {
    const Index node = gap_->families[family];
    starts_[family] = network_.row_start(node, states) + states[node];
    const double* table = &network_.tables[node][starts_[family]];
    const Index* offsets = &offsets_[family * shares_.size()];
    for (double& share : shares_) share *= table[*offsets++];
    // Nine of the least entries cannot underflow.
    if (family % 9 == 8) logarithm += normalize();
  }
  return logarithm + normalize();
}

void ListedGap::add_counts(double weight, FamilyTables& counts) const {
  const Index* offsets = offsets_.data();
  for (std::size_t family = 0; family < starts_.size(); ++family) {
    double* table = &counts[gap_->families[family]][starts_[family]];
    for (const double share : shares_) table[*offsets++] += weight * share;
  }
}

void ListedGap::set_combination(Index combination, std::span<Code> states) const {
  for (const Index member : gap_->members) {
    states[member] = static_cast<Code>(combination % network_.sizes[member]);
    combination /= network_.sizes[member];
  }
}

InferredGap::InferredGap(const PositiveNetwork& network, const Gap& gap)
    : gap_(gap), nodes_(gap.families), inference_(planned(network)) {}

Inference InferredGap::planned(const PositiveNetwork& network) {
  std::vector<Index> variables(network.sizes.size(), none);
  std::vector<Index> wanted;
  for (const Index node : gap_.families)
    variables[node] = wanted.emplace_back(static_cast<Index>(wanted.size()));
  for (Index variable = 0; variable < nodes_.size(); ++variable) {
    const Index node = nodes_[variable];
    const bool has_table = variable < wanted.size();
    std::vector<Index>& family = structure_.families.emplace_back();
    for (const Index parent : has_table ? network.parents[node] : std::span<const Index>()) {
      if (variables[parent] == none) {
        variables[parent] = static_cast<Index>(nodes_.size());
        nodes_.push_back(parent);
      }
      family.push_back(variables[parent]);
    }
    family.push_back(variable);
    structure_.sizes.push_back(network.sizes[node]);
    tables_.push_back(has_table ? network.conditionals[node]
                                : Conditional(std::span(all_ones).first(network.sizes[node])));
  }
  evidence_.states.assign(nodes_.size(), 0);
  for (const Index member : gap_.members) evidence_.states[variables[member]] = none;
  const Budget budget{.work = limits::row_inference_work, .bytes = 1e8, .search = 1e6};
  return {structure_, evidence_, std::move(wanted), budget, Inference::Wanting::families};
}

double InferredGap::solve(std::span<const Code> states) {
  for (Index variable = 0; variable < nodes_.size(); ++variable) {
    if (evidence_.states[variable] != none) evidence_.states[variable] = states[nodes_[variable]];
  }
  beliefs_ = inference_.beliefs(tables_, evidence_);
  return beliefs_.log_evidence;
}

void InferredGap::add_counts(double weight, FamilyTables& counts) const {
  for (std::size_t family = 0; family < gap_.families.size(); ++family) {
    std::vector<double>& table = counts[gap_.families[family]];
    std::ranges::transform(table, shares(family), table.begin(),
                           [weight](double count, double share) { return count + (weight * share); });
  }
}

}  // namespace forkwise::network_learner
