#include "core/network/cell_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/compare.hpp"

namespace forkwise {
namespace {

constexpr auto place_of = &std::pair<Index, Cell>::first;

}  // namespace

Cell CellTable::at(std::size_t place) const {
  if (!std::isnan(numbers[place])) return numbers[place];
  const auto found = std::ranges::lower_bound(typed, place, {}, place_of);
  return found != typed.end() && found->first == place ? found->second : Cell();
}

bool CellTable::follows_variables() const {
  return std::ranges::any_of(
      typed, [](const auto& each) { return !each.second.is_rest() && !each.second.is_constant(); });
}

void CellTable::set(std::size_t place, const Cell& cell) {
  auto found = std::ranges::lower_bound(typed, place, {}, place_of);
  if (found != typed.end() && found->first == place) found = typed.erase(found);
  numbers[place] = cell.number() != nullptr ? *cell.number() : withheld;
  if (cell.number() == nullptr && !cell.is_blank()) typed.emplace(found, static_cast<Index>(place), cell);
}

void CellTable::push_back(const Cell& cell) {
  numbers.push_back(0);
  set(numbers.size() - 1, cell);
}

bool CellTable::operator==(const CellTable& other) const {
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  return typed == other.typed && std::ranges::equal(numbers, other.numbers, same);
}

}  // namespace forkwise
