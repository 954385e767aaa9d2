#include "core/tree/edit.hpp"

#include "core/limits.hpp"

namespace forkwise {
namespace {

/// What an end becomes when it is given a branch: what its nearest elder at the same level is, or else the
/// opposite of its parent.
NodeType likely_type(const Tree& tree, Id id) {
  std::size_t climbed = 0;
  for (Id above = id; tree[above].parent != none; above = tree[above].parent, ++climbed) {
    const Index place = tree.place_among_siblings(above);
    if (place == 0) continue;
    Id elder = tree[tree[above].parent].children[place - 1];
    for (std::size_t i = 0; i < climbed && !tree[elder].children.empty(); ++i)
      elder = tree[elder].children.front();
    if (tree[elder].type != NodeType::end) return tree[elder].type;
    break;
  }
  const Id parent = tree[id].parent;
  return parent != none && tree[parent].type == NodeType::decision ? NodeType::chance : NodeType::decision;
}

/// Keeps a branch's marks in step with the type of the node that it leaves. Typed probabilities are kept.
void fit_to_parent(Tree& tree, Id id) {
  const bool by_chance = tree[tree[id].parent].type == NodeType::chance;
  tree.change_node(id, [&](Node& node) {
    if (by_chance) node.forced = false;
    if (by_chance && node.probability.is_blank()) node.probability = Cell::rest();
    if (!by_chance && node.probability.is_rest()) node.probability = {};
  });
}

void detach(Tree& tree, Id id) {
  tree.change_node(tree[id].parent, [&](Node& parent) {
    std::erase(parent.children, id);
    if (parent.children.empty()) parent.type = NodeType::end;
  });
  tree.change_node(id, [](Node& node) {
    node.parent = none;
    node.forced = false;
  });
}

void attach(Tree& tree, Id id, Id parent, Index place) {
  const NodeType type = tree[parent].type == NodeType::end ? likely_type(tree, parent) : tree[parent].type;
  tree.change_node(parent, [&](Node& above) {
    above.type = type;
    rearrange(above.children, Insert{}, place, id);
  });
  tree.change_node(id, [&](Node& node) { node.parent = parent; });
  fit_to_parent(tree, id);
}

Id add_loose(Tree& tree, Node node) {
  node.parent = none;
  tree.nodes = std::move(tree.nodes).push_back(std::move(node));
  return static_cast<Id>(tree.nodes.size() - 1);
}

bool can_grow(const Tree& tree, Id id) { return tree.level_of(id) < limits::tree_depth; }

void set_type(Tree& tree, Id id, NodeType type) {
  const std::vector<Id> children = tree[id].children;
  if (type == NodeType::end) {
    for (const Id child : children) tree.change_node(child, [](Node& node) { node.parent = none; });
  } else if (!can_grow(tree, id)) {
    return;
  }
  tree.change_node(id, [&](Node& node) {
    node.type = type;
    if (type == NodeType::end) node.children.clear();
  });
  if (type == NodeType::end) return;
  for (const Id child : children) fit_to_parent(tree, child);
  for (int i = 0; i < 2 && children.empty(); ++i) attach(tree, add_loose(tree, {}), id, none);
}

void set_forced(Tree& tree, Id id, bool forced) {
  const Id parent = tree[id].parent;
  if (parent == none || tree[parent].type != NodeType::decision) return;
  for (const Id sibling : std::vector(tree[parent].children)) {
    const bool wanted = forced && sibling == id;
    if (tree[sibling].forced != wanted) tree.change_node(sibling, [&](Node& node) { node.forced = wanted; });
  }
}

void set_text(Node& node, const SetText& edit) {
  switch (edit.at.field) {
    case Field::node_name: node.name = edit.text; break;
    case Field::node_event: node.event = edit.text; break;
    case Field::node_note: node.note = edit.text; break;
    case Field::node_probability: node.probability = edit.cell(); break;
    case Field::node_payoff: node.payoff = edit.cell(); break;
    case Field::node_effect: node.effect = edit.cell(); break;
    case Field::node_duration: node.duration = edit.cell(); break;
    default: break;
  }
}

void apply_to_node(Tree& tree, const ModelEdit& edit, Id id) {
  const Ref& at = target_of(edit);
  if (const auto* text = std::get_if<SetText>(&edit)) {
    tree.change_node(id, [&](Node& node) { set_text(node, *text); });
  } else if (const auto* option = std::get_if<SetOption>(&edit)) {
    if (at.field == Field::node_type) set_type(tree, id, static_cast<NodeType>(option->value));
    if (at.field == Field::node_forced) set_forced(tree, id, option->value != 0);
  } else if (std::holds_alternative<Insert>(edit)) {
    if (can_grow(tree, id)) attach(tree, add_loose(tree, {.name = inserted_name(edit)}), id, at.column);
  } else if (tree[id].parent == none) {
    return;
  } else if (std::holds_alternative<Remove>(edit)) {
    detach(tree, id);
  } else {
    const Index place = tree.place_among_siblings(id);
    tree.change_node(tree[id].parent, [&](Node& parent) { rearrange(parent.children, edit, place, id); });
  }
}

}  // namespace

void apply(Tree& tree, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  if (at.field == Field::node_effect && !tree.objective.has_effects) return;
  if (at.field >= Field::node_name && at.field <= Field::node_branches) {
    if (at.row < tree.nodes.size() && tree.is_within(at.row, tree.root)) apply_to_node(tree, edit, at.row);
  } else if (apply(tree.objective, edit)) {
    for (Id id = 0; !tree.objective.has_effects && id < tree.nodes.size(); ++id) {
      if (!tree[id].effect.is_blank()) tree.change_node(id, [](Node& node) { node.effect = {}; });
    }
  } else if (const auto* option = std::get_if<SetOption>(&edit)) {
    if (at.field == Field::tree_values) tree.values = static_cast<TreeValues>(option->value);
  } else if (const auto* text = std::get_if<SetText>(&edit);
             text != nullptr && at.field == Field::discount_rate) {
    tree.discount_rate = text->cell();
  }
}

void change_cells(Tree& tree, const CellChange& changed) {
  change_cells(tree.objective, changed);
  tree.discount_rate = changed(tree.discount_rate);
  for (const Id id : tree.subtree(tree.root)) {
    for (Cell Node::* const member : {&Node::probability, &Node::payoff, &Node::effect, &Node::duration}) {
      const Cell cell = changed(tree[id].*member);
      if (cell != tree[id].*member) tree.change_node(id, [&](Node& node) { node.*member = cell; });
    }
  }
}

TreeOrRefusal within_limits(Tree tree) {
  const std::vector<Id> order = tree.subtree(tree.root);
  if (order.size() > limits::tree_nodes) {
    return std::unexpected(Message{Msg::tree_too_large, {{"limit", format_count(limits::tree_nodes)}}});
  }
  std::vector<std::size_t> level(tree.nodes.size());
  for (const Id id : std::span(order).subspan(1)) {
    level[id] = level[tree[id].parent] + 1;
    if (level[id] > limits::tree_depth) {
      return std::unexpected(Message{Msg::tree_too_deep, {{"limit", format_count(limits::tree_depth)}}});
    }
  }
  return tree;
}

TreeOrRefusal with_node_before(Tree tree, Id id, NodeType type) {
  const Node old = tree[id];
  const Id added = add_loose(tree, old);
  tree.change_node(added, [&](Node& node) {
    node.type = type;
    node.event.clear();
    node.parent = old.parent;
    node.children = {id};
  });
  tree.change_node(id, [&](Node& node) {
    node = {.type = old.type, .event = old.event, .parent = added, .children = old.children};
  });
  fit_to_parent(tree, id);
  if (old.parent == none) {
    tree.root = added;
  } else {
    tree.change_node(old.parent, [&](Node& parent) { std::ranges::replace(parent.children, id, added); });
  }
  return within_limits(std::move(tree));
}

TreeOrRefusal with_node_moved(Tree tree, Id id, Id parent, Index place) {
  if (tree.is_within(parent, id)) return std::unexpected(Message{Msg::move_into_itself});
  if (tree[id].parent == parent) {
    const bool later = place > tree.place_among_siblings(id);
    apply(tree, Move{{.field = Field::node_name, .row = id}, later ? place - 1 : place});
    return tree;
  }
  detach(tree, id);
  attach(tree, id, parent, place);
  return within_limits(std::move(tree));
}

TreeOrRefusal with_branches_of(Tree tree, Id parent, const Tree& source) {
  const std::vector<Id> order = source.subtree(source.root);
  std::vector<Id> copy_of(source.nodes.size());
  for (Index i = 1; i < order.size(); ++i) copy_of[order[i]] = static_cast<Id>(tree.nodes.size()) + i - 1;
  for (const Id id : std::span(order).subspan(1)) {
    Node node = source[id];
    for (Id& child : node.children) child = copy_of[child];
    if (node.parent == source.root) node.forced = false;
    tree.objective.has_effects = tree.objective.has_effects || !node.effect.is_blank();
    node.parent = copy_of[node.parent];
    tree.nodes = std::move(tree.nodes).push_back(std::move(node));
  }
  const Node& top = source[source.root];
  if (tree[parent].type == NodeType::end && top.type == NodeType::chance) {
    tree.change_node(parent, [](Node& node) { node.type = NodeType::chance; });
  }
  for (const Id branch : top.children) attach(tree, copy_of[branch], parent, none);
  return within_limits(std::move(tree));
}

}  // namespace forkwise
