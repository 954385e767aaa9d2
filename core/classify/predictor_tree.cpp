// Following a tree, and Bayes' rule in its leaves.
#include <algorithm>
#include <numbers>
#include <utility>

#include "core/classify/predictor_body.hpp"

namespace forkwise {
namespace {

/// The block of chances for a missing parent, or for none.
void estimate_marginal(std::span<const float> counts, Index states, std::size_t classes, double* marginal) {
  const std::size_t known = states * classes;
  std::copy_n(counts.begin(), known, marginal);
  for (std::size_t block = known + classes; block < counts.size(); block += known + classes) {
    for (std::size_t i = 0; i < known; ++i) marginal[i] += counts[block + i];
  }
  double* const totals = marginal + known;
  std::fill_n(totals, classes, 0);
  for (double* row = marginal; row < totals; row += classes) {
    if (std::all_of(row, row + classes, [](double count) { return count == 0; })) continue;
    for (std::size_t k = 0; k < classes; ++k) totals[k] += ++row[k];
  }
  for (double* row = marginal; row < totals; row += classes) {
    for (std::size_t k = 0; k < classes; ++k) row[k] = row[k] == 0 ? 1 : row[k] / totals[k];
  }
  std::fill_n(totals, classes, 1);
}

}  // namespace

double NormalCurve::log_density(double value) const {
  const double z = std::min(std::abs(value - mean) / deviation, 1e8);
  return -(z * z / 2) - std::log(deviation * std::numbers::sqrt2 / std::numbers::inv_sqrtpi);
}

double ClassNode::rows() const {
  double sum = 0;
  for (const ClassWeight& weight : weights) sum += weight.rows;
  return sum;
}

const ClassWeight& ClassNode::commonest() const {
  return *std::ranges::max_element(weights, {}, &ClassWeight::rows);
}

std::size_t ClassNode::entries() const {
  constexpr std::size_t framing = 8;
  std::size_t sum = framing + (2 * weights.size()) + question.cuts.size();
  for (const BayesFactor& factor : factors)
    sum += framing + factor.counts.size() + (2 * factor.curves.size()) + factor.question.cuts.size();
  return sum;
}

Index ClassTree::branch(const ClassNode& node, Case values) const {
  const Index state = node.question.answer(values[node.question.attribute]);
  const auto children = std::span(nodes).subspan(node.first_child, node.children);
  if (state < children.size() && children[state].state == state) return node.first_child + state;
  const auto found = std::ranges::lower_bound(children, state, {}, &ClassNode::state);
  if (found == children.end() || found->state != state) return none;
  return node.first_child + static_cast<Index>(found - children.begin());
}

void ClassTree::priors(const ClassNode& node, std::span<double> shares) const {
  const double each = 1 / (node.rows() + 2);
  std::ranges::fill(shares, (node.parent == none ? 2 : 1) * each / static_cast<double>(shares.size()));
  for (const ClassWeight& weight : node.weights) shares[weight.of] += weight.rows * each;
  if (node.parent == none) return;
  const ClassNode& parent = nodes[node.parent];
  const double lent = each / parent.rows();
  for (const ClassWeight& weight : parent.weights) shares[weight.of] += weight.rows * lent;
}

void estimate_chances(std::span<const float> counts, Index states, std::size_t classes,
                      std::span<double> chances) {
  constexpr double borrowed_rows = 5;  // as Friedman, Geiger and Goldszmidt (1997) have it
  const std::size_t known = states * classes;
  const std::size_t last = counts.size() - known - classes;
  double* const marginal = &chances[last];
  estimate_marginal(counts, states, classes, marginal);
  for (std::size_t block = 0; block < last; block += known + classes) {
    const float* const from = &counts[block];
    double* const to = &chances[block];
    double* const totals = to + known;
    std::fill_n(totals, classes, borrowed_rows);
    for (std::size_t row = 0; row < known; row += classes) {
      for (std::size_t k = 0; k < classes; ++k) totals[k] += from[row + k];
    }
    for (std::size_t row = 0; row < known; row += classes) {
      if (marginal[row] == 1) {
        std::fill_n(to + row, classes, 1);
        continue;
      }
      for (std::size_t k = 0; k < classes; ++k)
        to[row + k] = (from[row + k] + (borrowed_rows * marginal[row + k])) / totals[k];
    }
    std::fill_n(totals, classes, 1);
  }
}

void estimate_chances(ClassNode& leaf) {
  for (BayesFactor& factor : leaf.factors) {
    factor.chances.resize(factor.counts.size());
    if (factor.curves.empty())
      estimate_chances(factor.counts, factor.question.states, leaf.weights.size(), factor.chances);
  }
}

std::span<const double> chances_for(const ClassNode& leaf, const BayesFactor& factor, Case values) {
  std::size_t row = factor.question.answer(values[factor.question.attribute]);
  if (factor.parent != none) {
    const SplitTest& given = leaf.factors[factor.parent].question;
    row += std::size_t{given.answer(values[given.attribute])} * (factor.question.states + 1);
  }
  return std::span(factor.chances).subspan(row * leaf.weights.size(), leaf.weights.size());
}

void leaf_posterior(const ClassTree& tree, const ClassNode& leaf, Case values, std::span<double> shares,
                    PosteriorRoom& room) {
  tree.priors(leaf, shares);
  if (leaf.factors.empty()) return;
  const std::size_t classes = leaf.weights.size();
  room.scores.resize(classes);
  room.products.resize(classes);
  double* const scores = room.scores.data();
  double* const products = room.products.data();
  double stake = 0;
  for (std::size_t k = 0; k < classes; ++k) {
    scores[k] = 0;
    stake += products[k] = shares[leaf.weights[k].of];
  }
  std::size_t multiplied = 0;
  for (const BayesFactor& factor : leaf.factors) {
    if (!factor.curves.empty()) {
      const double value = values[factor.question.attribute];
      if (std::isnan(value)) continue;
      for (std::size_t k = 0; k < classes; ++k) scores[k] += factor.curves[k].log_density(value);
      continue;
    }
    const double* const chances = chances_for(leaf, factor, values).data();
    for (std::size_t k = 0; k < classes; ++k) products[k] *= chances[k];
    if (++multiplied < chances_at_once) continue;
    for (std::size_t k = 0; k < classes; ++k) scores[k] += std::log(std::exchange(products[k], 1));
    multiplied = 0;
  }
  for (std::size_t k = 0; k < classes; ++k) scores[k] += std::log(products[k]);
  soften(room.scores);
  for (std::size_t k = 0; k < classes; ++k) shares[leaf.weights[k].of] = stake * scores[k];
}

void reach_leaves(const ClassTree& tree, Case values, PosteriorRoom& room) {
  room.pending.assign(1, {0, 1});
  for (std::size_t i = 0; i < room.pending.size();) {
    const auto [place, share] = room.pending[i];
    const ClassNode& node = tree.nodes[place];
    if (node.children == 0) {
      ++i;
    } else if (const Index next = tree.branch(node, values); next != none) {
      room.pending[i].first = next;
    } else {
      const Index end = node.first_child + node.children;
      double rows = 0;
      for (Index child = node.first_child; child < end; ++child) rows += tree.nodes[child].rows();
      room.pending[i] = {node.first_child, share * tree.nodes[node.first_child].rows() / rows};
      for (Index child = node.first_child + 1; child < end; ++child)
        room.pending.emplace_back(child, share * tree.nodes[child].rows() / rows);
    }
  }
}

}  // namespace forkwise
