// How a method did on rows that it had not seen, in a form that is small enough to keep.
#pragma once

#include "core/classify/predictor.hpp"
#include "core/classify/stakes.hpp"

namespace forkwise {

struct TrackRecord {
  ClassMethod method = ClassMethod::naive_bayes;
  Matrix<double> confusion;  // of the likeliest class, as a Judgement has it
  double area = 0;           // under the ROC curve: the classes' average, by their shares
  Forecasts forecasts;       // in order of class, and thinned evenly if they are many

  [[nodiscard]] double rows() const;
  [[nodiscard]] double accuracy() const;
  [[nodiscard]] bool is_thinned() const { return static_cast<double>(forecasts.truth.size()) < rows(); }
};

[[nodiscard]] TrackRecord track_record(ClassMethod method, const Forecasts& forecasts);

/// A point of a chart about one class.
struct RatePair {
  double x = 0;
  double y = 0;
  double rows = 0;
};

/// The share of the other rows against the share of this class's rows that pass a falling threshold.
[[nodiscard]] std::vector<RatePair> roc_curve(const Forecasts& forecasts, Index of_class);

/// The mean forecast against the class's real share, in each tenth of the scale that holds any rows.
[[nodiscard]] std::vector<RatePair> calibration(const Forecasts& forecasts, Index of_class);

}  // namespace forkwise
