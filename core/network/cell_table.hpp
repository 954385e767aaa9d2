#pragma once

#include <utility>
#include <vector>

#include "core/model/cell.hpp"
#include "core/model/ref.hpp"

namespace forkwise {

/// Many numbers, with a few formulas laid over them.
struct CellTable {
  std::vector<double> numbers;                // NaN where a cell is blank or in `typed`
  std::vector<std::pair<Index, Cell>> typed;  // formulas and "#", by rising place

  [[nodiscard]] std::size_t size() const { return numbers.size(); }
  [[nodiscard]] Cell at(std::size_t place) const;
  [[nodiscard]] bool follows_variables() const;
  void set(std::size_t place, const Cell& cell);
  void push_back(const Cell& cell);

  bool operator==(const CellTable& other) const;
};

}  // namespace forkwise
