#include "core/model/problem.hpp"

#include <algorithm>
#include "core/text/words.hpp"

namespace forkwise {

Argument circle_of(std::vector<std::string> names) {
  if (names.size() > longest_circle) {
    names.resize(longest_circle);
    names.emplace_back("…");
  }
  names.push_back(names.front());
  return {"circle", join(names, " → ")};
}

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
