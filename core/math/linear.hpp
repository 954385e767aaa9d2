// Small dense linear systems.
#pragma once

#include <span>
#include <vector>

#include "core/math/matrix.hpp"

namespace forkwise {

/// Replaces a symmetric matrix, of which only the lower half is read, by L with L x transpose(L) equal to it.
/// A column that depends on earlier ones becomes 0. False if the matrix is not positive semidefinite.
bool factorize(Matrix<double>& matrix);

/// The x with matrix * x = `right`, from the matrix's factor. It is 0 for each dependent column.
[[nodiscard]] std::vector<double> solve_factored(const Matrix<double>& factor, std::span<const double> right);

}  // namespace forkwise
