#include "core/model/problem.hpp"

#include <algorithm>

namespace forkwise {

void sort_by_place(std::vector<Problem>& problems) {
  std::vector<Index> order(problems.size());
  for (Index i = 0; i < order.size(); ++i) order[i] = i;
  std::ranges::sort(
      order, [&](Index a, Index b) { return std::tie(problems[a].at, a) < std::tie(problems[b].at, b); });
  std::vector<Problem> sorted;
  sorted.reserve(order.size());
  for (const Index i : order) sorted.push_back(std::move(problems[i]));
  problems = std::move(sorted);
}

const Problem* find_problem(std::span<const Problem> problems, const Ref& at) {
  for (const Ref& sought : {at, at.whole_row()}) {
    const auto found = std::ranges::lower_bound(problems, sought, {}, &Problem::at);
    if (found != problems.end() && found->at == sought) return &*found;
  }
  return nullptr;
}

}  // namespace forkwise
