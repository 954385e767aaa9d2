// The one operation that exact inference is made of: multiply two tables, and sum out what is no longer
// needed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/model/ref.hpp"

namespace forkwise {

struct Dimension {
  Index variable = 0;
  Index size = 0;
  std::size_t stride = 0;
};

/// The slowest first. Variables with one state have none, so there are never more than 64.
using Dimensions = std::vector<Dimension>;

/// Of a table that is stored densely, with the last variable fastest.
[[nodiscard]] Dimensions dimensions_of(std::span<const Index> scope, std::span<const Index> sizes);
[[nodiscard]] std::size_t entries_of(const Dimensions& dimensions);

/// Removes the variables whose state is not `none`, and returns where the slice at those states starts.
std::size_t fix(Dimensions& dimensions, std::span<const Index> states);

/// A table, or a slice of one.
struct Operand {
  const double* values = nullptr;
  std::span<const Dimension> dimensions;
};

enum class Arithmetic : std::uint8_t {
  plain,
  logarithms,  // the same sums and products, where plain numbers would underflow
  largest,     // on logarithms, with the largest term in place of the sum
};

[[nodiscard]] double zero_in(Arithmetic arithmetic);
[[nodiscard]] Operand one_in(Arithmetic arithmetic);

/// The logarithm of a sum, from those of its terms.
[[nodiscard]] double add_logarithms(double a, double b);

class Contractor {
 public:
  /// Adds to each entry of `out` the product of `a` and `b`, summed over the variables that `out` lacks.
  /// Returns the number of terms in each sum.
  std::uint64_t add_product(Arithmetic arithmetic, double* out, std::span<const Dimension> kept, Operand a,
                            Operand b);

 private:
  /// A place in each of the three tables, or a step between places.
  struct Offsets {
    std::size_t out = 0;
    std::size_t a = 0;
    std::size_t b = 0;
  };
  struct Loop {
    std::size_t count = 0;
    Offsets step;
    std::size_t at = 0;
  };

  void unroll(std::vector<Offsets>& block, const Loop& loop, std::size_t most);
  template <class Ring>
  void run(double* out, const double* a, const double* b);

  // The fastest loops are unrolled into lists, so that short ones cost no more than long ones.
  std::vector<Offsets> kept_;
  std::vector<Offsets> summed_;
  std::vector<Loop> outer_;
};

}  // namespace forkwise
