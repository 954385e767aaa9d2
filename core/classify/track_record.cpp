#include "core/classify/track_record.hpp"

#include <algorithm>
#include <ranges>
#include "core/limits.hpp"

namespace forkwise {
namespace {

double area_below(std::span<const RatePair> curve) {
  double area = 0;
  for (std::size_t i = 1; i < curve.size(); ++i)
    area += (curve[i].x - curve[i - 1].x) * (curve[i].y + curve[i - 1].y) / 2;
  return area;
}

/// The order of the rows is not kept, so that a forecast cannot be traced to its row.
Forecasts evenly_thinned(const Forecasts& all, std::size_t most) {
  std::vector order(std::from_range, std::views::iota(Index{0}, static_cast<Index>(all.truth.size())));
  std::ranges::sort(order, [&](Index a, Index b) {
    const Index k = all.truth[a];
    return std::tuple(k, all.shares[a][k], a) < std::tuple(all.truth[b], all.shares[b][all.truth[b]], b);
  });
  const std::size_t rows = std::min(order.size(), most);
  Forecasts kept{.shares = Matrix<float>(rows, all.shares.columns())};
  for (std::uint64_t i = 0; i < rows; ++i) {
    const Index row = order[((2 * i) + 1) * order.size() / (2 * rows)];
    kept.truth.push_back(all.truth[row]);
    std::ranges::copy(all.shares[row], kept.shares[i].begin());
  }
  return kept;
}

}  // namespace

double TrackRecord::rows() const { return std::ranges::fold_left(confusion.all(), 0.0, std::plus()); }

double TrackRecord::accuracy() const {
  double right = 0;
  for (std::size_t k = 0; k < confusion.rows(); ++k) right += confusion[k][k];
  return right / rows();
}

TrackRecord track_record(ClassMethod method, const Forecasts& forecasts) {
  constexpr std::size_t ranked_shares = 400'000;
  const std::size_t classes = forecasts.shares.columns();
  TrackRecord record{method, Matrix<double>(classes, classes)};
  for (std::size_t row = 0; row < forecasts.truth.size(); ++row) {
    const std::span<const float> shares = forecasts.shares[row];
    ++record.confusion[forecasts.truth[row]][std::ranges::max_element(shares) - shares.begin()];
  }
  const Forecasts ranked = evenly_thinned(forecasts, ranked_shares / classes);
  for (Index k = 0; k < classes; ++k) {
    record.area += area_below(roc_curve(ranked, k)) *
                   static_cast<double>(std::ranges::count(ranked.truth, k)) /
                   static_cast<double>(ranked.truth.size());
  }
  record.forecasts = evenly_thinned(ranked, limits::kept_shares / classes);
  return record;
}

std::vector<RatePair> roc_curve(const Forecasts& forecasts, Index of_class) {
  std::vector<std::pair<float, bool>> ranked;
  for (std::size_t row = 0; row < forecasts.truth.size(); ++row)
    ranked.emplace_back(-forecasts.shares[row][of_class], forecasts.truth[row] == of_class);
  std::ranges::sort(ranked);
  std::vector<RatePair> curve(1);
  RatePair passed;
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    ++(ranked[i].second ? passed.y : passed.x);
    if (i + 1 == ranked.size() || ranked[i + 1].first != ranked[i].first) curve.push_back(passed);
  }
  for (RatePair& point : curve)
    point = {point.x / std::max(passed.x, 1.0), point.y / std::max(passed.y, 1.0)};
  return curve;
}

std::vector<RatePair> calibration(const Forecasts& forecasts, Index of_class) {
  constexpr std::size_t tenths = 10;
  std::vector<RatePair> bins(tenths);
  for (std::size_t row = 0; row < forecasts.truth.size(); ++row) {
    const double share = forecasts.shares[row][of_class];
    RatePair& bin = bins[std::min(tenths - 1, static_cast<std::size_t>(share * tenths))];
    bin = {bin.x + share, bin.y + (forecasts.truth[row] == of_class ? 1 : 0), bin.rows + 1};
  }
  std::erase_if(bins, [](const RatePair& bin) { return bin.rows == 0; });
  for (RatePair& bin : bins) bin = {bin.x / bin.rows, bin.y / bin.rows, bin.rows};
  return bins;
}

}  // namespace forkwise
