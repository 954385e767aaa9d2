#include "core/tree/tree.hpp"

#include "core/text/words.hpp"

namespace forkwise {

Id Tree::add(Id parent, Node node) {
  const auto id = static_cast<Id>(nodes.size());
  node.parent = parent;
  node.children.clear();
  nodes = std::move(nodes).push_back(std::move(node));
  if (parent == none) {
    root = id;
  } else {
    change_node(parent, [&](Node& above) { above.children.push_back(id); });
  }
  return id;
}

std::vector<Id> Tree::subtree(Id top) const {
  std::vector<Id> order;
  for (std::vector<Id> waiting{top}; !waiting.empty();) {
    const std::vector<Id>& children = nodes[order.emplace_back(waiting.back())].children;
    waiting.pop_back();
    waiting.insert(waiting.end(), children.rbegin(), children.rend());
  }
  return order;
}

std::size_t Tree::level_of(Id id) const {
  std::size_t level = 0;
  for (; nodes[id].parent != none; id = nodes[id].parent) ++level;
  return level;
}

Index Tree::place_among_siblings(Id id) const {
  if (nodes[id].parent == none) return 0;
  const std::vector<Id>& siblings = nodes[nodes[id].parent].children;
  return static_cast<Index>(std::ranges::find(siblings, id) - siblings.begin());
}

bool Tree::is_within(Id id, Id top) const {
  while (id != top && id != none) id = nodes[id].parent;
  return id == top;
}

Id TreeBuilder::add(Id parent, Node node) {
  const auto id = static_cast<Id>(nodes_.size());
  node.parent = parent;
  node.children.clear();
  nodes_.push_back(std::move(node));
  if (parent != none) nodes_[parent].children.push_back(id);
  return id;
}

Tree TreeBuilder::finish() && {
  Tree tree;
  for (Node& node : nodes_) {
    if (node.children.empty()) node.type = NodeType::end;
    tree.nodes = std::move(tree.nodes).push_back(std::move(node));
  }
  return tree;
}

std::string path_to(const Tree& tree, Id id) {
  constexpr std::size_t longest = 5;
  const auto step = [&](Id node) {
    return tree[node].name.empty() ? "(" + std::to_string(tree.place_among_siblings(node) + 1) + ")"
                                   : tree[node].name;
  };
  std::vector<std::string> steps{step(id)};
  for (id = tree[id].parent; id != none && id != tree.root; id = tree[id].parent) {
    if (steps.size() == longest) {
      steps.emplace_back("…");
      break;
    }
    steps.push_back(step(id));
  }
  std::ranges::reverse(steps);
  return join(steps, " › ");
}

}  // namespace forkwise
