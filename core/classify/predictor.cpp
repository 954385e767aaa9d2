#include "core/classify/predictor.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/classify/predictor_body.hpp"

namespace forkwise {

void soften(std::span<double> scores) {
  constexpr double lowest = -60;  // its probability still fits a float
  double top = -std::numeric_limits<double>::infinity();
  for (const double score : scores) top = score > top ? score : top;
  double sum = 0;
  for (double& score : scores) {
    const double gap = score - top;
    score = score == top ? 1 : std::exp(gap > lowest ? gap : lowest);
    sum += score;
  }
  const double scale = 1 / sum;
  for (double& score : scores) score *= scale;
}

void PredictorBody::posterior(Case values, std::span<double> shares, PosteriorRoom& room) const {
  if (const auto* tree = std::get_if<ClassTree>(&shape)) {
    reach_leaves(*tree, values, room);
    if (room.pending.size() == 1)
      return leaf_posterior(*tree, tree->nodes[room.pending[0].first], values, shares, room);
    std::ranges::fill(shares, 0);
    room.priors.resize(shares.size());
    for (const auto& [leaf, share] : room.pending) {
      leaf_posterior(*tree, tree->nodes[leaf], values, room.priors, room);
      for (std::size_t k = 0; k < shares.size(); ++k) shares[k] += share * room.priors[k];
    }
    return;
  }
  if (const auto* cascade = std::get_if<Cascade>(&shape)) {
    room.scores.resize(cascade->hidden.columns());
    room.products.resize(cascade->output.columns());
    cascade->signal(values, room.scores, shares, room.standard);
    cascade->combine(room.scores, room.products, shares);
  } else {
    std::get<Discriminant>(shape).score(values, shares, room.standard);
  }
  soften(shares);
}

void Predictor::posterior(Case values, std::span<double> shares) const {
  PosteriorRoom room;
  body->posterior(values, shares, room);
}

std::shared_ptr<const PredictorBody> two_curves(std::array<double, 2> counts, std::array<double, 2> means,
                                                std::array<double, 2> deviations) {
  const double widest = std::max(deviations[0], deviations[1]);
  const DiscriminantTerm term{.center = std::midpoint(means[0], means[1]), .scale = widest > 0 ? widest : 1};
  Discriminant curves{.terms = {term}, .counts = {counts[0], counts[1]}, .means = Matrix<double>(2, 1)};
  for (std::size_t k = 0; k < 2; ++k) {
    curves.means[k][0] = term.standard(means[k]);
    curves.covariances.emplace_back(1, 1)[0][0] = std::max(std::pow(deviations[k] / term.scale, 2), 1e-9);
  }
  curves.prepare();
  return std::make_shared<const PredictorBody>(std::move(curves));
}

}  // namespace forkwise
