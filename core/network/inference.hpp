// Exact inference: planned for one set of observed variables, and run for any states and numbers.
#pragma once

#include "core/limits.hpp"
#include "core/network/factors.hpp"
#include "core/network/join_tree.hpp"
#include "core/network/tensor.hpp"

namespace forkwise {

struct Budget {
  double work = limits::inference_work;
  double bytes = limits::inference_bytes;
  double search = 1e9;  // for a better tree
};

/// Known before anything large is allocated.
struct InferenceCost {
  double work = 0;  // about how many multiplications' worth of time a run takes
  double bytes = 0;
  double largest_clique = 0;
  Index variables = 0;        // those that the question needs
  std::vector<Index> cutset;  // each combination of their states is solved in turn, to save memory

  [[nodiscard]] double planning() const { return 2'000.0 * variables; }
};

struct Configuration {
  double log_probability = 0;  // together with the evidence
  std::vector<Index> states;
};

class Inference {
 public:
  enum class Wanting : std::uint8_t { variables, families };

  /// The structure must outlive it.
  Inference(const Structure& structure, const Evidence& evidence, std::vector<Index> wanted,
            Budget budget = {}, Wanting wanting = Wanting::variables);

  [[nodiscard]] const InferenceCost& cost() const { return cost_; }
  [[nodiscard]] std::span<const Index> wanted() const { return wanted_; }
  /// Whether it keeps to the budget. If not, it must not be run.
  [[nodiscard]] bool is_feasible() const { return is_feasible_; }

  [[nodiscard]] Beliefs beliefs(const Tables& tables, const Evidence& evidence) const;
  /// Of all the variables that the question needs.
  [[nodiscard]] Configuration most_probable(const Tables& tables, const Evidence& evidence) const;

 private:
  friend class Propagation;

  /// A table's dimensions, split by whether a run knows their states.
  struct Slice {
    Dimensions free;
    Dimensions known;

    [[nodiscard]] std::size_t start(std::span<const Index> states) const;
  };

  void condition(Budget budget);
  void lay_out(const Evidence& evidence);
  [[nodiscard]] Slice slice_of(std::span<const Index> scope) const;
  /// Steps the cutset on to its next combination, if there is one.
  bool advance(std::vector<Index>& states) const;
  [[nodiscard]] std::vector<Index> first_states(const Evidence& evidence) const;

  const Structure& structure_;
  std::vector<Index> wanted_;
  Wanting wanting_;
  std::vector<Index> sizes_;   // 1 for each variable whose state a run knows
  std::vector<Index> needed_;  // the first leaves are their tables, and the next are the likelihoods
  JoinTree tree_;
  InferenceCost cost_;
  bool is_feasible_ = false;

  std::vector<Slice> leaves_;
  std::vector<Dimensions> messages_;  // by join
  struct Reading {
    Index join;   // where it is cheapest; `none` for a variable whose state is known
    Index place;  // among the wanted
    Slice slice;
  };
  std::vector<Reading> readings_;  // by rising join
  std::vector<bool> is_read_;      // by join: whether anything is read at it or below
};

}  // namespace forkwise
