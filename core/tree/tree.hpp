// A decision tree. A node also holds the branch that leads to it.
#pragma once

#include <string>
#include <vector>

#include "core/model/edit.hpp"
#include "core/model/step.hpp"

namespace forkwise {

struct Node {
  std::string name;
  NodeType type = NodeType::end;  // `end` exactly when it has no children
  bool forced = false;            // taken whatever it is worth; only one branch of a decision can be
  Cell probability;               // counts under a chance node
  Cell payoff;                    // paid when the branch's duration has passed
  Cell effect;                    // likewise; blank unless the tree has effects
  Cell duration;
  std::string event;  // chance nodes with one event name are one uncertainty
  std::string note;
  Id parent = none;
  std::vector<Id> children;

  bool operator==(const Node&) const = default;
};

/// What the figure beside a node counts.
enum class TreeValues : std::uint8_t { whole_path, from_here };

struct Tree {
  Objective objective;
  TreeValues values = TreeValues::whole_path;
  Cell discount_rate;
  Id root = 0;

  /// By Id, flat so that no depth of tree needs recursion. A removed node stays, out of the root's reach.
  immer::vector<Node> nodes;

  [[nodiscard]] const Node& operator[](Id id) const { return nodes[id]; }

  /// Appends the node, less its own children, as the last branch of `parent`; or, given `none`, as the root.
  Id add(Id parent, Node node);

  template <class Change>
  void change_node(Id id, const Change& apply) {
    Node copy = nodes[id];
    apply(copy);
    nodes = std::move(nodes).set(id, std::move(copy));
  }

  /// The node and all below it, each before its children.
  [[nodiscard]] std::vector<Id> subtree(Id top) const;

  /// The root is at level 0.
  [[nodiscard]] std::size_t level_of(Id id) const;
  [[nodiscard]] Index place_among_siblings(Id id) const;
  [[nodiscard]] bool is_within(Id id, Id top) const;

  bool operator==(const Tree&) const = default;
};

/// Builds a large tree in linear time, which Tree::add does not where a node has very many branches.
class TreeBuilder {
 public:
  /// The first node is the root, and has the parent `none`.
  Id add(Id parent, Node node);
  [[nodiscard]] Node& operator[](Id id) { return nodes_[id]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  /// Nodes that were given no branches become ends.
  [[nodiscard]] Tree finish() &&;

 private:
  std::vector<Node> nodes_;
};

/// "Offer 400k › Only bidder", from the branches that lead to the node. A long path keeps its last steps.
[[nodiscard]] std::string path_to(const Tree& tree, Id id);

}  // namespace forkwise
