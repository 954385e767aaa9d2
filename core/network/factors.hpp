// A network as inference sees it: variables, each with one conditional table.
#pragma once

#include <memory>

#include "core/network/network.hpp"

namespace forkwise {

/// The first variables are the nodes. A noisy node adds hidden ones, which take in one cause at a time
/// (Heckerman 1993), so that its table is never expanded. A decision has no parents here, and a table of
/// ones.
struct Structure {
  std::vector<Index> sizes;                  // 1 for a utility
  std::vector<std::vector<Index>> families;  // the parents, and then the variable itself
  std::vector<Index> first_hidden;           // by node; `none` unless it has any

  Structure() = default;
  /// Without `has_chains`, noisy nodes are expanded.
  explicit Structure(const Nodes& nodes, bool has_chains = true);

  [[nodiscard]] Index size() const { return static_cast<Index>(sizes.size()); }
  [[nodiscard]] std::span<const Index> parents(Index variable) const {
    return std::span(families[variable]).first(families[variable].size() - 1);
  }
  [[nodiscard]] double entries(Index variable) const;
  /// Whether the tables are few enough to be written out.
  [[nodiscard]] bool fits() const;

  /// By variable: whether it is one of these, or an ancestor of one.
  [[nodiscard]] std::vector<bool> ancestry(std::vector<Index> variables) const;
};

struct Conditional {
  std::span<const double> values;  // a utility's are its payoffs
  int floor = 0;                   // no entry lies between 0 and 2 to this power
  int ceiling = 0;                 // and none above 2 to this
  std::shared_ptr<const std::vector<double>> owned;

  Conditional() = default;
  /// The numbers must outlive it.
  explicit Conditional(std::span<const double> numbers);
  [[nodiscard]] static Conditional owning(std::vector<double> numbers);
};

/// By variable.
using Tables = std::vector<Conditional>;

/// Sets the tables of a node and of its hidden variables, from the numbers in its own form.
void set_tables(Tables& tables, const Structure& structure, const Nodes& nodes, Index node,
                Conditional numbers);

struct Evidence {
  std::vector<Index> states;                               // by variable; `none` where it was not seen
  std::vector<std::pair<Index, Conditional>> likelihoods;  // of variables that were not

  /// The variables that it bears on.
  [[nodiscard]] std::vector<Index> variables() const;
  void retract(Index variable);
};

struct Beliefs {
  double log_evidence = 0;                  // minus infinity if it is impossible, and then the rest is void
  std::vector<std::vector<double>> shares;  // for each variable that was wanted

  [[nodiscard]] bool is_possible() const { return log_evidence > -std::numeric_limits<double>::max(); }
};

}  // namespace forkwise
