#include "core/network/propagation.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <ranges>

namespace forkwise {
namespace {

/// Two potentials within this many binary digits of 1 can be multiplied and summed without loss.
constexpr int safe_digits = 480;
constexpr int all_digits = 1020;

}  // namespace

Propagation::Propagation(const Inference& plan, const Tables& tables, const Evidence& evidence)
    : plan_(plan) {
  sources_.reserve(plan.leaves_.size());
  for (const Index variable : plan.needed_) sources_.push_back(&tables[variable]);
  for (const auto& [variable, table] : evidence.likelihoods) sources_.push_back(&table);
}

void Propagation::use(Arithmetic arithmetic) {
  arithmetic_ = arithmetic;
  is_too_wide_ = false;
  for (const Conditional* source : sources_ | std::views::drop(logarithms_.size())) {
    std::vector<double>& table = logarithms_.emplace_back(source->values.size());
    std::ranges::transform(source->values, table.begin(), [](double value) { return std::log(value); });
  }
}

Propagation::Potential Propagation::leaf(Index join) const {
  if (join >= sources_.size()) return one();
  const Conditional& source = *sources_[join];
  const double* values = arithmetic_ == Arithmetic::plain ? source.values.data() : logarithms_[join].data();
  const Inference::Slice& slice = plan_.leaves_[join];
  return {
      .view = {values + slice.start(states_), slice.free}, .floor = source.floor, .ceiling = source.ceiling};
}

/// Whether the leaf's own variable is in no other table.
bool Propagation::is_barren(Index join) const {
  return plan_.leaves_[join].free.size() > plan_.messages_[join].size();
}

void Propagation::check_range(const Potential& a, const Potential& b) {
  if (arithmetic_ == Arithmetic::plain &&
      (a.floor + b.floor < -all_digits || a.ceiling + b.ceiling > 2 * safe_digits))
    is_too_wide_ = true;
}

/// Bounds are carried along, so that a table is looked through only when they come near the limits.
Propagation::Potential Propagation::product(const Dimensions& kept, const Potential& a, const Potential& b) {
  check_range(a, b);
  if (is_too_wide_) return one();
  Potential out{.storage = std::vector(entries_of(kept), zero_in(arithmetic_))};
  out.view = {out.storage.data(), kept};
  const std::uint64_t terms = contractor_.add_product(arithmetic_, out.storage.data(), kept, a.view, b.view);
  if (arithmetic_ != Arithmetic::plain) return out;
  out.floor = a.floor + b.floor;
  out.ceiling = a.ceiling + b.ceiling + std::bit_width(terms);
  out.exponent = a.exponent + b.exponent;
  if (out.floor < -safe_digits || out.ceiling > safe_digits) rescale(out);
  return out;
}

/// By a power of 2, which changes no digit.
void Propagation::rescale(Potential& potential) {
  const Conditional bounds(potential.storage);
  const int shift = -(bounds.floor + bounds.ceiling) / 2;
  const double factor = std::ldexp(1.0, shift);
  for (double& value : potential.storage) value *= factor;
  potential.floor = bounds.floor + shift;
  potential.ceiling = bounds.ceiling + shift;
  potential.exponent -= shift;
}

double Propagation::collect() {
  const JoinTree& tree = plan_.tree_;
  inward_.resize(tree.joins.size());
  for (Index join = 0; join < plan_.leaves_.size(); ++join) {
    if (!is_barren(join)) {
      inward_[join] = leaf(join);
    } else {
      inward_[join] =
          arithmetic_ == Arithmetic::largest ? product(plan_.messages_[join], leaf(join), one()) : one();
    }
  }
  for (const Index join : tree.order)
    inward_[join] =
        product(plan_.messages_[join], inward_[tree.joins[join].left], inward_[tree.joins[join].right]);
  const Potential& root = inward_[tree.order.back()];
  if (arithmetic_ != Arithmetic::plain) return *root.view.values;
  return std::log(*root.view.values) + (root.exponent * std::numbers::ln2);
}

std::vector<double>& Propagation::shares_for(const Inference::Reading& reading, Beliefs& beliefs) const {
  std::vector<double>& shares = beliefs.shares[reading.place];
  shares.assign(entries_of(reading.slice.free) * entries_of(reading.slice.known),
                reading.join == none ? 0 : zero_in(arithmetic_));
  return shares;
}

void Propagation::read(Index join, const Potential& outside, Beliefs& beliefs) {
  const Potential table = join < plan_.leaves_.size() ? leaf(join) : Potential();
  const Potential& inside = join < plan_.leaves_.size() ? table : inward_[join];
  for (const Inference::Reading& reading :
       std::ranges::equal_range(plan_.readings_, join, {}, &Inference::Reading::join)) {
    check_range(inside, outside);
    std::vector<double>& shares = shares_for(reading, beliefs);
    contractor_.add_product(arithmetic_, &shares[reading.slice.start(states_)], reading.slice.free,
                            inside.view, outside.view);
    if (arithmetic_ != Arithmetic::plain) {
      const double most = std::ranges::max(shares);
      for (double& share : shares) share = std::exp(share - most);
    }
    double total = 0;
    for (const double share : shares) total += share;
    for (double& share : shares) share /= total;
  }
}

/// What comes in to a join is dropped as soon as what goes out from it is known.
void Propagation::distribute(Beliefs& beliefs) {
  const JoinTree& tree = plan_.tree_;
  std::vector<Potential> outward(tree.joins.size());
  outward[tree.order.back()] = one();
  for (const Index join : std::views::reverse(tree.order)) {
    const Index left = tree.joins[join].left;
    const Index right = tree.joins[join].right;
    for (const auto& [near, far] : {std::pair(left, right), std::pair(right, left)}) {
      if (!plan_.is_read_[near]) continue;
      Potential outside = product(plan_.messages_[near], outward[join], inward_[far]);
      read(near, outside, beliefs);
      if (near >= plan_.leaves_.size()) outward[near] = std::move(outside);
    }
    outward[join] = {};
    inward_[left] = {};
    inward_[right] = {};
  }
}

Beliefs Propagation::beliefs(std::span<const Index> states) {
  states_ = states;
  Beliefs beliefs{.shares = std::vector<std::vector<double>>(plan_.wanted_.size())};
  for (;; use(Arithmetic::logarithms)) {
    beliefs.log_evidence = collect();
    if (!is_too_wide_ && beliefs.is_possible()) distribute(beliefs);
    if (!is_too_wide_) break;
  }
  for (const Inference::Reading& reading : plan_.readings_) {
    if (reading.join == none) shares_for(reading, beliefs)[reading.slice.start(states)] = 1;
  }
  return beliefs;
}

/// Settles the two tables' open variables where their product is largest.
void Propagation::choose(Operand a, Operand b, std::vector<Index>& states) {
  Dimensions first(a.dimensions.begin(), a.dimensions.end());
  Dimensions second(b.dimensions.begin(), b.dimensions.end());
  a = {a.values + fix(first, states), first};
  b = {b.values + fix(second, states), second};
  // What a join sums out is in both of its tables.
  Scope open;
  for (const Dimension& dimension : first) open.push_back(dimension.variable);
  const Dimensions kept = dimensions_of(open, plan_.sizes_);
  const Potential both = product(kept, {.view = a}, {.view = b});
  const auto place = static_cast<std::size_t>(std::ranges::max_element(both.storage) - both.storage.begin());
  for (const Dimension& dimension : kept)
    states[dimension.variable] = static_cast<Index>(place / dimension.stride % dimension.size);
}

Configuration Propagation::most_probable(std::span<const Index> states) {
  states_ = states;
  use(Arithmetic::largest);
  Configuration best{collect(), {states.begin(), states.end()}};
  const JoinTree& tree = plan_.tree_;
  for (const Index join : std::views::reverse(tree.order))
    choose(inward_[tree.joins[join].left].view, inward_[tree.joins[join].right].view, best.states);
  for (Index join = 0; join < plan_.leaves_.size(); ++join) {
    if (is_barren(join)) choose(leaf(join).view, one().view, best.states);
  }
  return best;
}

}  // namespace forkwise
