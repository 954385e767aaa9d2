#include "core/classify/leaf_trial.hpp"

#include "core/math/pairs.hpp"

namespace forkwise {

LeafTrial::LeafTrial(Training& training, LessonRows rows, LeafKind kind)
    : training_(training),
      kind_(kind),
      tables_(tabulate(training, rows, NumberForm::ranges)),
      sheet_(training, rows, tables_.leaf),
      all_(first_places(rows.size())),
      groups_(tables_.leaf.weights.size()),
      cells_(rows.size(), tables_.gains.size()) {}

std::size_t LeafTrial::errors() {
  if (kind_ == LeafKind::naive) {
    link(all_);
    return errors_among(all_, all_.size());
  }
  if (const std::optional<std::size_t> plain = plain_errors(all_)) return *plain;
  std::size_t sum = 0;
  for (std::size_t fold = 0; fold < leaf_folds; ++fold) {
    std::vector<Index> others = all_;
    std::erase_if(others, [&](Index place) { return place % leaf_folds == fold; });
    link(others);
    count(all_);
    sum += fold_errors(all_, fold);
  }
  return sum;
}

std::size_t LeafTrial::errors_among(std::span<const Index> places, std::size_t enough) {
  if (const std::optional<std::size_t> plain = plain_errors(places)) return *plain;
  count(places);
  std::size_t sum = 0;
  for (std::size_t fold = 0; fold < leaf_folds && sum < enough; ++fold) sum += fold_errors(places, fold);
  return sum;
}

std::optional<std::size_t> LeafTrial::plain_errors(std::span<const Index> places) const {
  if (places.size() < leaf_folds) return places.size();
  if (sheet_.groups[places.front()] == sheet_.groups[places.back()]) return 0;
  return {};
}

void LeafTrial::link(std::span<const Index> places) {
  const std::vector<BayesFactor>& factors = tables_.leaf.factors;
  const std::vector<Index> parents = kind_ == LeafKind::naive
                                         ? std::vector(factors.size(), none)
                                         : link_factors(training_, tables_, sheet_, places);
  starts_ = {groups_};
  for (std::size_t f = 0; f < factors.size(); ++f) {
    const Index parent = parents[f];
    const std::size_t block = factors[f].counts.size();
    for (const Index place : all_) {
      const std::span<const std::uint16_t> states = sheet_.states[place];
      cells_[place][f] = static_cast<Index>(starts_[f] + (states[f] * groups_) +
                                            (parent == none ? 0 : states[parent] * block));
    }
    starts_.push_back(starts_[f] + (block * (parent == none ? 1 : factors[parent].question.states + 1)));
  }
  counts_ = Matrix<float>(leaf_folds + 2, starts_.back());
  chances_.resize(starts_.back() + 1);  // classes are read in pairs
  training_.meter.spend(cells_.all().size() + counts_.all().size(), 1.5);
}

void LeafTrial::count(std::span<const Index> places) {
  std::ranges::fill(counts_.all(), 0);
  for (std::size_t i = 0; i < places.size(); ++i) {
    float* const counts = &counts_[i % leaf_folds][sheet_.groups[places[i]]];
    ++*counts;
#pragma clang loop unroll_count(4)
    for (const Index cell : cells_[places[i]]) ++counts[cell];
  }
  const std::span<float> total = counts_[leaf_folds];
  for (std::size_t fold = 0; fold < leaf_folds; ++fold)
    std::ranges::transform(total, counts_[fold], total.begin(), std::plus{});
  training_.meter.spend((places.size() * cells_.columns()) + (2 * total.size()), 0.8);
}

std::size_t LeafTrial::fold_errors(std::span<const Index> places, std::size_t fold) {
  const std::span<float> rest = counts_[leaf_folds + 1];
  std::ranges::transform(counts_[leaf_folds], counts_[fold], rest.begin(), std::minus{});
  for (std::size_t f = 0; f + 1 < starts_.size(); ++f) {
    const std::size_t size = starts_[f + 1] - starts_[f];
    estimate_chances(rest.subspan(starts_[f], size), tables_.leaf.factors[f].question.states, groups_,
                     std::span(chances_).subspan(starts_[f], size));
  }
  for (std::size_t group = 0; group < groups_; ++group)
    chances_[group] = rest[group] > 0 ? rest[group] + 0.5 : 0;
  scores_.resize(groups_ + 1);
  std::size_t wrong = 0;
  for (std::size_t i = fold; i < places.size(); i += leaf_folds)
    wrong += likeliest(cells_[places[i]]) != sheet_.groups[places[i]] ? 1 : 0;
  training_.meter.spend((places.size() / leaf_folds * (cells_.columns() + 6) * (groups_ + 1) / 3) +
                            (2 * rest.size()) + (30 * starts_.size()),
                        1);
  return wrong;
}

std::size_t LeafTrial::likeliest(std::span<const Index> cells) {
  const double* from = chances_.data();
  double* const scores = scores_.data();
  for (double scale = 1;; from = scores) {
    const std::span<const Index> now = cells.first(std::min(cells.size(), chances_at_once));
    for (std::size_t group = 0; group < groups_; group += 2) {
      const double* const chances = chances_.data() + group;
      Pair product = pair_at(from + group) * scale;
#pragma clang loop unroll_count(4)
      for (const Index cell : now) product *= pair_at(chances + cell);
      std::memcpy(scores + group, &product, sizeof product);
    }
    const double* const top = std::max_element(scores, scores + groups_);
    cells = cells.subspan(now.size());
    if (cells.empty()) return static_cast<std::size_t>(top - scores);
    scale = 1 / *top;
  }
}

std::vector<Index> leaf_sample(const Training& training, LessonRows rows) {
  return training.stratified(rows, std::max<std::size_t>(1'000'000 / (training.values.size() + 20), 200),
                             Stream(0, "leaf"));
}

}  // namespace forkwise
