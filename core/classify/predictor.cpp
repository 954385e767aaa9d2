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

}  // namespace forkwise
