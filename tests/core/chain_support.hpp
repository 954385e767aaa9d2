// Short ways to write and compare tables of chances.
#pragma once

#include "core/math/matrix.hpp"
#include "tests/core/support.hpp"

namespace forkwise {

using ChanceRows = std::vector<std::vector<double>>;

[[nodiscard]] inline Matrix<double> chance_table(const ChanceRows& rows) {
  Matrix<double> table(rows.size(), rows.front().size());
  for (std::size_t row = 0; row < rows.size(); ++row) std::ranges::copy(rows[row], table[row].begin());
  return table;
}

/// Unlike near(), it holds a tiny value to as many digits as a large one.
[[nodiscard]] inline doctest::Approx to_digits(double value) {
  return doctest::Approx(value).epsilon(1e-11).scale(1e-290);
}

inline void check_chances(std::span<const double> found, const std::vector<double>& expected) {
  REQUIRE(found.size() == expected.size());
  for (std::size_t place = 0; place < found.size(); ++place) {
    CAPTURE(place);
    CHECK(found[place] == to_digits(expected[place]));
  }
}

}  // namespace forkwise
