#include "core/tree/joint.hpp"

#include <bit>

#include "core/limits.hpp"

namespace forkwise {
namespace {

constexpr std::uint32_t bit(Index member) { return member == none ? 0 : 1U << member; }

}  // namespace

bool Joint::fits(const Events& events, std::span<const Index> group) {
  double worlds = 1;
  for (const Index event : group) worlds *= static_cast<double>(events.all[event].outcomes.size());
  return group.size() < 32 && (group.size() == 1 || worlds <= limits::joint_outcomes);
}

Joint::Joint(const TreePlan& plan, std::span<const double> slots, const Events& events,
             std::span<const Index> group)
    : plan_(plan), slots_(slots), events_(events) {
  for (const Index event : group) {
    stride_.push_back(worlds_);
    worlds_ *= sizes_.emplace_back(events.all[event].outcomes.size());
  }
  find_spine(group);
  table_.assign(worlds_, 1);
  const Members everyone = bit(static_cast<Index>(group.size())) - 1;
  for (Members settled = 0, observed = 0; settled != everyone; settled |= observed) {
    const std::vector<Index> taken = choose_branch(everyone & ~settled, observed);
    extend(table_of_branch(taken, observed), observed, settled);
  }
  marginals_[everyone] = std::move(table_);
}

void Joint::find_spine(std::span<const Index> group) {
  std::unordered_map<Index, Index> place_of;
  std::vector<Index> steps;
  for (const Index event : group) {
    for (Index step : events_.all[event].nodes) {
      for (; step != none && place_of.emplace(step, 0).second; step = plan_.steps[step].parent)
        steps.push_back(step);
    }
  }
  std::ranges::sort(steps);
  for (const Index step : steps) {
    place_of[step] = static_cast<Index>(spine_.size());
    SpineStep next{.step = step};
    if (const auto found = std::ranges::find(group, events_.event_of[step]); found != group.end()) {
      next.member = static_cast<Index>(found - group.begin());
    }
    if (step != 0) {
      const SpineStep& parent = spine_[next.parent = place_of[plan_.steps[step].parent]];
      next.above =
          parent.member == none ? parent.above : with(parent.above, parent.member, events_.outcome_of[step]);
    }
    spine_.push_back(next);
  }
}

Findings Joint::with(Findings findings, Index member, Index outcome) const {
  if ((findings.known & bit(member)) != 0) {
    findings.contradictory = findings.contradictory || outcome_in(findings.world, member) != outcome;
  } else {
    findings.known |= bit(member);
    findings.world += static_cast<std::uint32_t>(outcome * stride_[member]);
  }
  return findings;
}

/// For each spine step that observes nothing, the branch to follow: the one that sees most of the wanted
/// events, then most in all, and then the one whose paths least often end early, since that leaves least to
/// assume.
std::vector<Index> Joint::choose_branch(Members wanted, Members& observed) const {
  std::vector<Members> seen(spine_.size());
  std::vector<double> per_path(spine_.size());  // how many events a path from here observes, on average
  const auto merit = [&](Index i) {
    return std::tuple(std::popcount(seen[i] & wanted), std::popcount(seen[i]), per_path[i]);
  };
  std::vector<Index> taken(spine_.size(), none);
  for (auto i = static_cast<Index>(spine_.size()); i-- > 0;) {
    const Members fresh = bit(spine_[i].member) & ~spine_[i].above.known;
    seen[i] |= fresh;
    per_path[i] += std::popcount(fresh);
    const Index parent = spine_[i].parent;
    if (parent == none) continue;
    if (spine_[parent].member != none) {
      seen[parent] |= seen[i];
      per_path[parent] += slots_[plan_.steps[spine_[i].step].probability] * per_path[i];
    } else if (merit(i) >= merit(parent)) {
      seen[parent] = seen[i];
      per_path[parent] = per_path[i];
      taken[parent] = i;
    }
  }
  observed = seen.front();
  return taken;
}

/// P(the observed events), at the worlds whose other members are 0. Where a path ends before it observes an
/// event, that event has the probabilities that it has on average where it is observed.
std::vector<double> Joint::table_of_branch(std::span<const Index> taken, Members observed) const {
  struct Path {
    Findings findings;
    double weight;
  };
  std::vector<double> weight(spine_.size(), -1);  // negative off the branch
  std::vector<std::vector<double>> usual(sizes_.size());
  for (Index m = 0; m < sizes_.size(); ++m) usual[m].resize(sizes_[m]);
  std::vector<Path> ends;
  weight[0] = 1;
  for (Index i = 0; i < spine_.size(); ++i) {
    const SpineStep& here = spine_[i];
    if (weight[i] < 0) continue;
    if (here.member == none) {
      weight[taken[i]] = weight[i];
      continue;
    }
    for (const Index branch : plan_.branches(here.step)) {
      const double share = slots_[plan_.steps[branch].probability];
      const Index outcome = events_.outcome_of[branch];
      // The floor lets nodes that cannot be reached speak for an event that has no others.
      usual[here.member][outcome] += std::max(weight[i], 1e-200) * share;
      const auto next = std::ranges::lower_bound(spine_, branch, {}, &SpineStep::step);
      if (next != spine_.end() && next->step == branch) {
        weight[static_cast<std::size_t>(next - spine_.begin())] = weight[i] * share;
      } else {
        ends.push_back({with(here.above, here.member, outcome), weight[i] * share});
      }
    }
  }
  for (auto& shares : usual) {
    double total = 0;
    for (const double share : shares) total += share;
    for (double& share : shares) share /= total;
  }
  std::vector<double> table(worlds_);
  while (!ends.empty()) {
    const Path path = ends.back();
    ends.pop_back();
    const Members missing = observed & ~path.findings.known;
    if (missing == 0) table[path.findings.world] += path.weight;
    if (missing == 0 || path.weight == 0) continue;
    const auto member = static_cast<Index>(std::countr_zero(missing));
    for (Index o = 0; o < sizes_[member]; ++o) {
      ends.push_back({with(path.findings, member, o), path.weight * usual[member][o]});
    }
  }
  return table;
}

/// Multiplies in P(the newly observed events | the settled ones that the branch also observes).
void Joint::extend(std::vector<double> branch, Members observed, Members settled) {
  const auto only = [&](std::size_t world, Members members) {
    std::size_t kept = 0;
    for (Index m = 0; m < sizes_.size(); ++m) {
      if ((members & bit(m)) != 0) kept += outcome_in(world, m) * stride_[m];
    }
    return kept;
  };
  const Members shared = observed & settled;
  std::vector<double> given(worlds_);
  std::vector<double> alone(worlds_);
  for (std::size_t world = 0; world < worlds_; ++world) {
    if (branch[world] == 0) continue;
    given[only(world, shared)] += branch[world];
    alone[only(world, ~settled)] += branch[world];
  }
  for (std::size_t world = 0; world < worlds_; ++world) {
    const double total = given[only(world, shared)];
    table_[world] *=
        total > 0 ? branch[only(world, observed)] / total : alone[only(world, observed & ~settled)];
  }
}

/// The place of a world in a table over just these members.
std::size_t Joint::packed(std::size_t world, Members members) const {
  std::size_t index = 0;
  for (auto m = static_cast<Index>(sizes_.size()); m-- > 0;) {
    if ((members & bit(m)) != 0) index = (index * sizes_[m]) + outcome_in(world, m);
  }
  return index;
}

/// Sums one member out of a larger marginal, so that the many that a tree asks for share their work.
const std::vector<double>& Joint::marginal(Members members) {
  if (const auto found = marginals_.find(members); found != marginals_.end()) return found->second;
  const auto dropped = static_cast<Index>(std::countr_one(members));
  const std::vector<double>& larger = marginal(members | bit(dropped));
  const std::size_t inner = stride_[dropped];
  std::vector<double> sums(larger.size() / sizes_[dropped]);
  for (std::size_t i = 0; i < larger.size(); ++i)
    sums[(i / (inner * sizes_[dropped]) * inner) + (i % inner)] += larger[i];
  return marginals_[members] = std::move(sums);
}

double Joint::probability(Findings findings) {
  return findings.contradictory ? 0 : marginal(findings.known)[packed(findings.world, findings.known)];
}

}  // namespace forkwise
