#include "core/learn/expectation.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <unordered_map>

#include "core/learn/gap_solvers.hpp"

namespace forkwise::network_learner {

Expectation::Expectation(const Cases& cases, const Parents& parents, Progress progress)
    : cases_(cases), parents_(parents), seen_(seen_counts(cases, parents)) {
  if (cases.is_complete()) return;
  GapFinder finder(parents);
  std::map<Gap, std::vector<Index>> rows;
  std::vector<Code> states(cases.nodes());
  for (Index row = 0; row < cases.rows(); ++row) {
    if (row % 4096 == 0 && !progress.reach(row / static_cast<double>(cases.rows()))) return;
    for (Index node = 0; node < cases.nodes(); ++node) states[node] = cases.columns[node][row];
    if (!std::ranges::contains(states, unseen)) continue;
    for (const Gap& gap : finder.split(states)) rows[gap].push_back(row);
  }
  while (!rows.empty() && (patterns_.size() % 64 != 0 || progress.reach(1))) {
    auto next = rows.extract(rows.begin());
    add_pattern(std::move(next.key()), next.mapped());
  }
}

void Expectation::add_pattern(Gap gap, std::span<const Index> rows) {
  Pattern& pattern = patterns_.emplace_back(std::move(gap));
  pattern.blanket = blanket_of(pattern.gap, parents_);
  const std::size_t width = pattern.blanket.size();
  std::string all(rows.size() * width, '\0');
  for (std::size_t place = 0; place < width; ++place) {
    const std::vector<Code>& column = cases_.columns[pattern.blanket[place]];
    for (std::size_t i = 0; i < rows.size(); ++i)
      all[(i * width) + place] = static_cast<char>(column[rows[i]]);
  }
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string_view states(&all[i * width], width);
    const auto [found, is_new] = places.try_emplace(states, pattern.weights.size());
    if (is_new) {
      pattern.states.insert(pattern.states.end(), states.begin(), states.end());
      pattern.weights.push_back(0);
    }
    pattern.weights[found->second] += cases_.weights[rows[i]];
  }
  solutions_ += pattern.weights.size();
}

std::expected<Expected, Message> Expectation::under(const FamilyTables& tables, Progress progress) const {
  const PositiveNetwork network(cases_.sizes, parents_, tables);
  Expected sum{.counts = seen_};
  for (Index node = 0; node < cases_.nodes(); ++node) {
    for (std::size_t i = 0; i < seen_[node].size(); ++i) {
      if (seen_[node][i] > 0) sum.log_likelihood += seen_[node][i] * std::log(network.tables[node][i]);
    }
    sum.work += 30 * static_cast<double>(seen_[node].size());
  }
  std::vector<Code> states(cases_.nodes());
  double solved = 0;
  double reported_work = 0;
  const auto add = [&](const Pattern& pattern, auto& solver) {
    for (const Code* next = pattern.states.data(); const Index weight : pattern.weights) {
      for (const Index node : pattern.blanket) states[node] = *next++;
      sum.log_likelihood += weight * solver.solve(states);
      solver.add_counts(weight, sum.counts);
      sum.work += solver.work();
      ++solved;
      if (sum.work < reported_work + 1e7) continue;
      reported_work = sum.work;
      if (!progress.reach(solved / static_cast<double>(solutions_))) return false;
    }
    return true;
  };
  ListedGap listed(network);
  for (const Pattern& pattern : patterns_) {
    bool goes_on = true;
    if (ListedGap::suits(pattern.gap, cases_)) {
      listed.plan(pattern.gap);
      goes_on = add(pattern, listed);
    } else {
      InferredGap inferred(network, pattern.gap);
      if (!inferred.is_feasible()) return std::unexpected(Message{Msg::arcs_too_dense_for_em});
      goes_on = add(pattern, inferred);
    }
    if (!goes_on) return std::unexpected(Message{Msg::network_learning_stopped});
  }
  return sum;
}

}  // namespace forkwise::network_learner
