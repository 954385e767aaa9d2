// How far apart a discriminant's classes lie, and the view that shows it best.
#pragma once

#include "core/classify/predictor_body.hpp"

namespace forkwise {

/// Of whether two classes have the same means.
struct HotellingTest {
  double f = 0;  // NaN, like the next, with too few rows
  double p_value = 0;
};

/// One class as the first two canonical axes see it.
struct ClassOutline {
  std::array<double, 2> mean{};
  std::array<double, 2> variance{};
  double covariance = 0;
};

struct CanonicalView {
  std::vector<double> shares;         // by axis, of the variance between classes. There are at most two
  std::vector<ClassOutline> classes;  // in units of the deviation within classes
};

class ClassGeometry {
 public:
  /// The discriminant must outlive it.
  explicit ClassGeometry(const Discriminant& discriminant);

  /// Mahalanobis' D², under the pooled covariance.
  [[nodiscard]] double squared_distance(Index a, Index b) const;
  [[nodiscard]] HotellingTest test(Index a, Index b) const;
  [[nodiscard]] CanonicalView view() const;

 private:
  const Discriminant& model_;
  Matrix<double> whitener_;  // of the pooled covariance
  Matrix<double> means_;     // whitened, about their weighted mean
};

}  // namespace forkwise
