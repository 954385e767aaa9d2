#include "core/network/inference.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/network/propagation.hpp"

namespace forkwise {
namespace {

/// What setting up one table costs, in multiplications' worth of time.
constexpr double overhead = 400;

}  // namespace

Inference::Inference(const Structure& structure, const Evidence& evidence, std::vector<Index> wanted,
                     Budget budget, Wanting wanting)
    : structure_(structure), wanted_(std::move(wanted)), wanting_(wanting), sizes_(structure.sizes) {
  // What is no ancestor of the question or of the evidence sums to 1.
  std::vector<Index> asked = evidence.variables();
  asked.insert(asked.end(), wanted_.begin(), wanted_.end());
  const std::vector<bool> is_needed = structure.ancestry(std::move(asked));
  for (Index variable = 0; variable < structure.size(); ++variable) {
    if (evidence.states[variable] != none) sizes_[variable] = 1;
    if (is_needed[variable]) needed_.push_back(variable);
  }
  std::vector<Scope> scopes;
  const auto add_scope = [&](Scope scope) {
    std::erase_if(scope, [&](Index variable) { return sizes_[variable] == 1; });
    std::ranges::sort(scopes.emplace_back(std::move(scope)));
  };
  for (const Index variable : needed_) add_scope(structure.families[variable]);
  for (const auto& [variable, table] : evidence.likelihoods) add_scope({variable});
  scopes.resize(std::max<std::size_t>(scopes.size(), 2));

  tree_ = join_tree(scopes, sizes_, std::min(budget.work / 2, budget.search));
  condition(budget);
  if (is_feasible_) lay_out(evidence);
}

/// Takes into the cutset whichever variable is in most of what must be held, until the rest fits.
void Inference::condition(Budget budget) {
  cost_.variables = static_cast<Index>(needed_.size());
  for (double runs = 1;;) {
    const double passes = wanted_.empty() ? 1 : 3;
    cost_.work = runs * passes * (tree_.work + (overhead * static_cast<double>(tree_.joins.size())));
    // Coming back down, each message is replaced by one of its own size.
    cost_.bytes = 2 * sizeof(double) * tree_.entries;
    cost_.largest_clique = tree_.largest_clique;
    if (!(cost_.work <= budget.work)) return;
    std::vector<double> held(cost_.bytes > budget.bytes ? sizes_.size() : 0);
    for (std::size_t i = 0; i < tree_.order.size() && !held.empty(); ++i) {
      const Scope& scope = tree_.joins[tree_.order[i]].scope;
      const double entries = entries_in(scope, sizes_);
      for (const Index variable : scope) held[variable] += entries;
    }
    const auto most = std::ranges::max_element(held);
    if (most == held.end() || *most == 0) break;
    const Index cut = cost_.cutset.emplace_back(static_cast<Index>(most - held.begin()));
    runs *= std::exchange(sizes_[cut], 1);
    for (Join& join : tree_.joins) std::erase(join.scope, cut);
    tree_.measure(sizes_);
  }
  is_feasible_ = true;
}

Inference::Slice Inference::slice_of(std::span<const Index> scope) const {
  Slice slice{dimensions_of(scope, structure_.sizes)};
  std::erase_if(slice.free, [&](const Dimension& dimension) {
    if (sizes_[dimension.variable] == 1) slice.known.push_back(dimension);
    return sizes_[dimension.variable] == 1;
  });
  return slice;
}

std::size_t Inference::Slice::start(std::span<const Index> states) const {
  std::size_t place = 0;
  for (const Dimension& dimension : known) place += states[dimension.variable] * dimension.stride;
  return place;
}

void Inference::lay_out(const Evidence& evidence) {
  std::vector<Index> cheapest(sizes_.size(), none);
  std::vector<std::size_t> least(sizes_.size());
  leaves_.reserve(tree_.joins.size() - tree_.order.size());
  for (const Index variable : needed_) {
    cheapest[variable] = static_cast<Index>(leaves_.size());
    least[variable] = entries_of(leaves_.emplace_back(slice_of(structure_.families[variable])).free);
  }
  for (const auto& [variable, table] : evidence.likelihoods) leaves_.push_back(slice_of({&variable, 1}));
  leaves_.resize(tree_.joins.size() - tree_.order.size());

  messages_.reserve(tree_.joins.size());
  for (Index join = 0; join < tree_.joins.size(); ++join) {
    const std::size_t entries =
        entries_of(messages_.emplace_back(dimensions_of(tree_.joins[join].scope, sizes_)));
    for (const Index variable : tree_.joins[join].scope) {
      if (wanting_ == Wanting::families || join < leaves_.size() || entries >= least[variable]) continue;
      least[variable] = entries;
      cheapest[variable] = join;
    }
  }
  is_read_.resize(tree_.joins.size());
  readings_.reserve(wanted_.size());
  for (Index place = 0; place < wanted_.size(); ++place) {
    const Index variable = wanted_[place];
    Slice slice = wanting_ == Wanting::families ? leaves_[cheapest[variable]] : slice_of({&variable, 1});
    const Index join = slice.free.empty() ? none : cheapest[variable];
    if (join != none) is_read_[join] = true;
    readings_.push_back({join, place, std::move(slice)});
  }
  std::ranges::sort(readings_, {}, &Reading::join);
  for (const Index join : tree_.order)
    is_read_[join] = is_read_[join] || is_read_[tree_.joins[join].left] || is_read_[tree_.joins[join].right];
}

std::vector<Index> Inference::first_states(const Evidence& evidence) const {
  std::vector<Index> states = evidence.states;
  for (Index variable = 0; variable < states.size(); ++variable) {
    if (sizes_[variable] == 1 && states[variable] == none) states[variable] = 0;
  }
  return states;
}

bool Inference::advance(std::vector<Index>& states) const {
  for (const Index variable : cost_.cutset) {
    if (++states[variable] < structure_.sizes[variable]) return true;
    states[variable] = 0;
  }
  return false;
}

Beliefs Inference::beliefs(const Tables& tables, const Evidence& evidence) const {
  Propagation propagation(*this, tables, evidence);
  Beliefs total{.log_evidence = zero_in(Arithmetic::logarithms)};
  std::vector<Index> states = first_states(evidence);
  for (bool has_more = true; has_more; has_more = advance(states)) {
    Beliefs part = propagation.beliefs(states);
    if (!part.is_possible()) continue;
    if (!total.is_possible()) {
      total = std::move(part);
      continue;
    }
    const double sum = add_logarithms(total.log_evidence, part.log_evidence);
    const double kept = std::exp(std::exchange(total.log_evidence, sum) - sum);
    const double added = std::exp(part.log_evidence - sum);
    for (const auto& [shares, more] : std::views::zip(total.shares, part.shares)) {
      for (std::size_t i = 0; i < shares.size(); ++i) shares[i] = (kept * shares[i]) + (added * more[i]);
    }
  }
  if (evidence.variables().empty()) total.log_evidence = 0;
  return total;
}

Configuration Inference::most_probable(const Tables& tables, const Evidence& evidence) const {
  Propagation propagation(*this, tables, evidence);
  Configuration best{.log_probability = zero_in(Arithmetic::largest)};
  std::vector<Index> states = first_states(evidence);
  for (bool has_more = true; has_more; has_more = advance(states)) {
    Configuration found = propagation.most_probable(states);
    if (found.log_probability > best.log_probability) best = std::move(found);
  }
  return best;
}

}  // namespace forkwise
