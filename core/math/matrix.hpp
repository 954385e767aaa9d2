#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace forkwise {

/// Row by row in one allocation. `matrix[row][column]`.
template <class T>
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns), items_(rows * columns) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }

  [[nodiscard]] std::span<T> operator[](std::size_t row) {
    return std::span(items_).subspan(row * columns_, columns_);
  }
  [[nodiscard]] std::span<const T> operator[](std::size_t row) const {
    return std::span(items_).subspan(row * columns_, columns_);
  }

  [[nodiscard]] std::span<T> all() { return items_; }
  [[nodiscard]] std::span<const T> all() const { return items_; }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<T> items_;
};

}  // namespace forkwise
