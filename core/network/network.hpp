// A Bayesian network, or, with decision and utility nodes, an influence diagram.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/parts.hpp"
#include "core/network/cell_table.hpp"

namespace forkwise {

enum class NodeKind : std::uint8_t {
  chance,         // a row of probabilities for each combination of the parents' states
  deterministic,  // for each combination, the place of its one state
  noisy,          // noisy-MAX, which with two states is noisy-OR
  decision,       // no table; its parents are what is known when it is made
  utility,        // for each combination, a payoff; no states, and no children
};

/// In a table the node's own state varies fastest, then the last parent's.
///
/// A noisy node instead has a row for each state of each parent, and then one for the leak. Each is the
/// distribution that this cause would bring about alone. The earliest state that any cause brings about wins,
/// so the last state means "absent".
struct NetworkNode {
  std::string name;   // by which files and requests refer to it
  std::string label;  // shown in its place, unless empty
  std::string note;
  NodeKind kind = NodeKind::chance;
  std::vector<std::string> states;
  std::vector<Index> parents;  // places among the network's nodes
  Shared<CellTable> table;

  [[nodiscard]] bool is_random() const { return kind < NodeKind::decision; }
  [[nodiscard]] const std::string& title() const { return label.empty() ? name : label; }

  bool operator==(const NetworkNode&) const = default;
};

using Nodes = std::vector<Shared<NetworkNode>>;

/// Of a node's middle, in pixels, with y running down.
struct Position {
  float x = 0;
  float y = 0;

  bool operator==(const Position&) const = default;
};

/// A state that was seen, or else how likely what was seen is under each state.
struct Finding {
  Index node = 0;
  Index state = none;
  std::vector<Cell> likelihoods;

  bool operator==(const Finding&) const = default;
};

enum class Method : std::uint8_t { exact, sampling, message_passing };

/// Its arcs never form a cycle, and each table has the size that `shape_of` gives. Names are never blank, and
/// differ among the nodes and among one node's states.
struct Network {
  static constexpr Index usual_draws = 100'000;

  Shared<Nodes> nodes;
  std::vector<Position> positions;  // by node; or none, and then they are laid out automatically
  std::vector<Finding> findings;    // by rising node
  Index target = none;              // the node that the answer is about
  Index target_state = 0;
  Method method = Method::exact;
  Index draws = usual_draws;  // for sampling
  Objective objective;

  [[nodiscard]] Index size() const { return static_cast<Index>(nodes->size()); }
  [[nodiscard]] const NetworkNode& operator[](Index node) const { return *(*nodes)[node]; }
  [[nodiscard]] const Finding* finding(Index node) const;
  [[nodiscard]] Index observed(Index node) const;
  [[nodiscard]] Index find(std::string_view name) const;
  /// The target, or else the first random node that is not observed, or else `none`.
  [[nodiscard]] Index asked() const;
  [[nodiscard]] Index asked_state() const { return target != none ? target_state : 0; }
  /// Whether it is an influence diagram.
  [[nodiscard]] bool decides() const;

  bool operator==(const Network&) const = default;
};

struct TableShape {
  std::size_t rows = 0;  // held just past limits::network_entries, so that nothing overflows
  std::size_t columns = 0;

  [[nodiscard]] std::size_t size() const { return rows * columns; }
};

/// Needs only the kind, the states and the parents, and the parents' states.
[[nodiscard]] TableShape shape_of(const Nodes& nodes, const NetworkNode& node);

/// The parents' states in one row of a table that has a row for each combination.
[[nodiscard]] std::vector<Index> combination(const Nodes& nodes, std::span<const Index> parents,
                                             std::size_t row);
/// The other way round, from the states of all the nodes.
[[nodiscard]] std::size_t row_of(const Nodes& nodes, std::span<const Index> parents,
                                 std::span<const Index> states);

/// Where a row of a noisy node's table comes from: a parent's place and its state. Past the last is the leak.
[[nodiscard]] std::pair<Index, Index> cause_of(const Nodes& nodes, const NetworkNode& node, std::size_t row);

/// A random node's table in the form of a chance node's, from `numbers` in its own. None if it would be over
/// limits::network_entries.
[[nodiscard]] std::optional<std::vector<double>> expanded(const Nodes& nodes, const NetworkNode& node,
                                                          std::span<const double> numbers);

/// Of all the tables together.
[[nodiscard]] std::size_t entries_of(const Nodes& nodes);

/// Each node after its parents. It is short of those that lie on or below a cycle.
[[nodiscard]] std::vector<Index> parents_first(const Nodes& nodes);

/// Whether a path of arcs runs from one to the other.
[[nodiscard]] bool leads_to(const Nodes& nodes, Index from, Index to);

/// "A → B → A", if the arcs form a cycle.
[[nodiscard]] std::optional<std::string> cycle_in(const Nodes& nodes);

[[nodiscard]] std::vector<std::vector<Index>> children_of(const Nodes& nodes);

}  // namespace forkwise
