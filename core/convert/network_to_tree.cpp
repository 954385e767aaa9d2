#include "core/convert/network_to_tree.hpp"

#include <algorithm>
#include <ranges>

#include "core/network/explanation.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

/// The nodes that the tree branches on, from the root down.
std::vector<Index> levels_of(const Situation& situation) {
  const Network& network = situation.network;
  const Timeline timeline(*network.nodes, situation.plan.structure(), situation.evidence);
  std::vector<bool> is_paid_on(network.size());
  for (const auto& node : *network.nodes) {
    for (const Index parent : node->parents)
      is_paid_on[parent] = is_paid_on[parent] || node->kind == NodeKind::utility;
  }
  const std::vector<Index> order = parents_first(*network.nodes);
  std::vector<Index> levels;
  for (Index turn = 0; turn <= timeline.decisions.size(); ++turn) {
    const bool is_last = turn == timeline.decisions.size();
    for (const Index node : order) {
      if (network[node].is_random() && timeline.known_at[node] == turn && (!is_last || is_paid_on[node]))
        levels.push_back(node);
    }
    if (!is_last) levels.push_back(timeline.decisions[turn]);
  }
  std::erase_if(levels, [&](Index node) { return situation.evidence.states[node] != none; });
  return levels;
}

class Unfolder {
 public:
  explicit Unfolder(const Situation& situation)
      : situation_(situation), network_(situation.network), seen_(situation.evidence) {}

  TreeOrRefusal run() && {
    std::vector<Path> paths{{builder_.add(none, {}), seen_.states}};
    pay(paths.front(), none);
    for (const Index node : levels_of(situation_)) {
      const bool decides = network_[node].kind == NodeKind::decision;
      seen_.states = paths.front().states;
      const Inference inference(situation_.plan.structure(), seen_, {node}, {.work = limits::analyzed_work});
      const bool is_typed = needs_no_revising(node);
      if (!decides && !inference.is_feasible()) return too_large();
      std::vector<Path> longer;
      for (const Path& path : paths) {
        seen_.states = path.states;
        builder_[path.id].type = decides ? NodeType::decision : NodeType::chance;
        if (!decides) builder_[path.id].event = network_[node].title();
        const std::vector<double> shares = decides ? std::vector(network_[node].states.size(), 1.0)
                                                   : inference.beliefs(situation_.tables, seen_).shares.at(0);
        for (Index state = 0; state < shares.size(); ++state) {
          const Cell chance = is_typed ? entry(node, path.states, state) : shares[state];
          if (shares[state] == 0) continue;
          Path& next = longer.emplace_back(
              builder_.add(path.id, {.name = label(node, state), .probability = decides ? Cell() : chance}),
              path.states);
          next.states[node] = state;
          pay(next, node);
        }
        if (builder_.size() > limits::unfolded_nodes) return too_large();
      }
      paths = std::move(longer);
    }
    Tree tree = std::move(builder_).finish();
    tree.objective = network_.objective;
    return tree;
  }

 private:
  struct Path {
    Id id;
    std::vector<Index> states;
  };

  static TreeOrRefusal too_large() {
    return std::unexpected(Message{Msg::tree_too_large, {{"limit", format_count(limits::unfolded_nodes)}}});
  }

  /// "Yes" alone would not say what it answers.
  [[nodiscard]] std::string label(Index node, Index state) const {
    const std::string& name = network_[node].states[state];
    const auto has_it = [&](const auto& other) { return std::ranges::contains(other->states, name); };
    const bool is_vague = name.size() < 4 || std::ranges::count_if(*network_.nodes, has_it) > 1;
    return is_vague ? network_[node].title() + ": " + name : name;
  }

  [[nodiscard]] bool knows_parents(Index node, std::span<const Index> states) const {
    return std::ranges::none_of(network_[node].parents, [&](Index parent) { return states[parent] == none; });
  }

  [[nodiscard]] bool needs_no_revising(Index node) const {
    return network_[node].kind == NodeKind::chance && knows_parents(node, seen_.states) &&
           !situation_.plan.structure().ancestry(seen_.variables())[node];
  }

  [[nodiscard]] Cell entry(Index node, std::span<const Index> states, Index state) const {
    const std::size_t columns = std::max<std::size_t>(network_[node].states.size(), 1);
    return network_[node].table->at((row_of(*network_.nodes, network_[node].parents, states) * columns) +
                                    state);
  }

  /// Each utility is paid on the branch that settles the last of its parents.
  void pay(const Path& path, Index settled) {
    std::vector<Cell> terms;
    for (Index node = 0; node < network_.size(); ++node) {
      if (network_[node].kind != NodeKind::utility || !knows_parents(node, path.states) ||
          (settled != none && !std::ranges::contains(network_[node].parents, settled)))
        continue;
      if (const Cell cell = entry(node, path.states, 0); cell != Cell(0.0)) terms.push_back(cell);
    }
    std::vector<std::string> operands;
    for (const Cell& term : terms) operands.push_back(term.as_operand());
    builder_[path.id].payoff = terms.size() == 1 ? terms.front() : Cell::typed(join(operands, " + "));
  }

  const Situation& situation_;
  const Network& network_;
  Evidence seen_;
  TreeBuilder builder_;
};

}  // namespace

TreeOrRefusal to_tree(const NetworkPlan& plan, std::span<const double> slots) {
  const Batch batch(slots);
  const Situation situation(plan, batch);
  return Unfolder(situation).run();
}

}  // namespace forkwise
