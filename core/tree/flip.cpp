#include "core/tree/flip.hpp"

#include "core/math/matrix.hpp"
#include "core/model/bayes_formulas.hpp"

namespace forkwise {
namespace {

std::vector<std::string> operands_of(const Tree& tree, std::span<const Id> branches) {
  std::vector<Cell> shares;
  for (const Id id : branches) shares.push_back(tree[id].probability);
  return probability_operands(shares);
}

Cell sum_of(const Cell& a, const Cell& b) {
  if (a.is_blank() || b.is_blank()) return a.is_blank() ? b : a;
  return Cell::typed(a.as_operand() + " + " + b.as_operand());
}

/// [first branch][second branch], the second in the order that the first node has them.
std::expected<Matrix<Id>, Message> second_branches(const Tree& tree, const Node& top) {
  const auto refuse = [](Msg why) { return std::unexpected(Message{why}); };
  if (top.type != NodeType::chance) return refuse(Msg::flip_needs_chance);
  const std::vector<Id>& pattern = tree[top.children.front()].children;
  Matrix<Id> grid(top.children.size(), pattern.size());
  for (std::size_t s = 0; s < grid.rows(); ++s) {
    const Node& first = tree[top.children[s]];
    if (first.type != NodeType::chance) return refuse(Msg::flip_needs_chance);
    if (!first.duration.is_blank()) return refuse(Msg::flip_has_durations);
    std::vector<Id> left = first.children;
    if (left.size() != pattern.size()) return refuse(Msg::flip_names_differ);
    for (std::size_t o = 0; o < grid.columns(); ++o) {
      const auto match =
          std::ranges::find_if(left, [&](Id id) { return tree[id].name == tree[pattern[o]].name; });
      if (match == left.end()) return refuse(Msg::flip_names_differ);
      if (!tree[*match].duration.is_blank() && !(first.payoff.is_blank() && first.effect.is_blank()))
        return refuse(Msg::flip_has_durations);
      if (tree[*match].probability.is_blank() || first.probability.is_blank())
        return refuse(Msg::flip_needs_numbers);
      grid[s][o] = *match;
      left.erase(match);
    }
  }
  return grid;
}

}  // namespace

TreeOrRefusal flipped(Tree tree, Id id) {
  const Tree old = tree;
  const Node& top = old[id];
  const auto grid = second_branches(old, top);
  if (!grid) return std::unexpected(grid.error());

  const std::vector<std::string> prior = operands_of(old, top.children);
  std::vector<std::vector<std::string>> likelihood(grid->columns());
  for (std::size_t s = 0; s < grid->rows(); ++s) {
    const std::vector<std::string> row = operands_of(old, (*grid)[s]);
    for (std::size_t o = 0; o < row.size(); ++o) likelihood[o].push_back(row[o]);
  }

  tree.change_node(id, [&](Node& node) {
    node.children.clear();
    node.event = old[top.children.front()].event;
  });
  for (const Id first : top.children) tree.change_node(first, [](Node& node) { node.parent = none; });
  for (std::size_t o = 0; o < grid->columns(); ++o) {
    const RevisionFormulas revision = revise(prior, likelihood[o]);
    // Each flip writes the last one's formulas out many times over.
    for (const Cell& posterior : revision.posterior) {
      const auto& error = posterior.formula()->error;
      if (error && (error->cause.id == Msg::formula_too_long || error->cause.id == Msg::formula_too_deep))
        return std::unexpected(error->cause);
    }
    const Id outcome = tree.add(id, {.name = old[(*grid)[0][o]].name,
                                     .type = NodeType::chance,
                                     .probability = revision.outcome,
                                     .event = top.event});
    for (std::size_t s = 0; s < grid->rows(); ++s) {
      const Node& first = old[top.children[s]];
      const Id second = (*grid)[s][o];
      tree.change_node(second, [&](Node& node) {
        node.name = first.name;
        node.probability = revision.posterior[s];
        node.payoff = sum_of(first.payoff, node.payoff);
        node.effect = sum_of(first.effect, node.effect);
        if (o == 0 && !first.note.empty())
          node.note = first.note + (node.note.empty() ? "" : " ") + node.note;
        node.parent = outcome;
      });
      tree.change_node(outcome, [&](Node& node) { node.children.push_back(second); });
    }
  }
  return tree;
}

}  // namespace forkwise
