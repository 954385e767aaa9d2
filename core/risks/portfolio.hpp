// The best things to buy within a budget: the knapsack problem.
#pragma once

#include <vector>

#include "core/model/ref.hpp"

namespace forkwise {

struct Offer {
  Index item = 0;
  double price = 0;  // not negative
  double gain = 0;   // after the price
};

struct Portfolio {
  std::vector<Index> items;  // in rising order
  double price = 0;
  double gain = 0;
  bool is_proven = true;  // false if the search met its limit, and this is the best that it had found
};

[[nodiscard]] Portfolio best_portfolio(std::vector<Offer> offers, double budget);

}  // namespace forkwise
