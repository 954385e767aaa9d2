// Cost against effect: which options are worth having at some price, and at what price.
#pragma once

#include <span>
#include <vector>

#include "core/analysis/subject.hpp"

namespace forkwise {

struct Strategy {
  enum class Status : std::uint8_t {
    frontier,
    dominated,  // another costs no more and does no less
    extended,   // a mix of two others does
  };

  double cost = 0;
  double effect = 0;
  Status status = Status::frontier;
  Index against = none;  // the one before it on the frontier, or the one that dominates it
  double icer =
      withheld;  // the added cost for each unit of added effect, over the one before it on the frontier
};

/// Fills in all but the costs and effects. Returns the order by rising cost.
std::vector<Index> find_frontier(std::span<Strategy> strategies);

struct Frontier {
  std::vector<Strategy> strategies;  // by option, with later choices made at the model's willingness to pay
  std::vector<Index> order;
};

/// The model must have effects.
[[nodiscard]] Frontier frontier_of(const Choices& choices, std::span<const double> slots);

}  // namespace forkwise
