// Linear and quadratic discriminant analysis, and the stepwise choice of their terms.
#include "core/classify/learners.hpp"
#include "core/classify/moments.hpp"
#include "core/math/pairs.hpp"
#include "core/math/special.hpp"

namespace forkwise {
namespace {

constexpr double level_to_enter = 0.15;
constexpr double level_to_leave = 0.2;

/// Takes a term into a regression, or out again (Goodnight 1979). The diagonal then holds what is left of the
/// scatter of each term outside, and the reciprocal of that for each term inside.
void sweep_term(Matrix<double>& matrix, Index term) {
  const std::span<double> pivots = matrix[term];
  const double inverse = 1 / pivots[term];
  pivots[term] = 1;
  for (double& each : pivots) each *= inverse;
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    if (i == term) continue;
    const std::span<double> row = matrix[i];
    const double weight = std::exchange(row[term], 0);
    for (std::size_t j = 0; j < row.size(); ++j) row[j] -= weight * pivots[j];
  }
}

class TermChooser {
 public:
  TermChooser(Training& training, LessonRows rows, ScatterForm form)
      : meter_(training.meter),
        rows_(static_cast<double>(rows.size())),
        moments_(class_moments(training, rows, most_candidates(training, form), form)),
        groups_(static_cast<double>(
            std::ranges::count_if(moments_.counts, [](double count) { return count > 0; }))),
        degrees_(std::max(rows_ - groups_, 1.0)),
        most_(static_cast<std::size_t>(std::max(degrees_ / 3, 2.0))) {
    // A term that is constant within each class would otherwise leave nothing to divide by.
    for (std::size_t i = 0; i < moments_.total.all().size(); ++i)
      moments_.within.all()[i] += 1e-7 * moments_.total.all()[i];
    Matrix<double> left = moments_.total;
    for (Index term = 0; term < moments_.terms.size(); ++term) {
      if (moments_.terms[term].label == none) {
        if (!is_new(left, term)) continue;
        sweep(left, term);
      }
      usable_.push_back(term);
    }
  }

  /// By Wilks' lambda: the term with the highest F enters while that is significant, and any whose F has
  /// ceased to be leaves.
  std::vector<Index> by_means() {
    Matrix<double> total = moments_.total;
    Matrix<double> within = moments_.within;
    std::vector<Index> chosen;
    const auto p_value = [&](double lambda, std::size_t others) {
      const double degrees = degrees_ - static_cast<double>(others);
      return degrees < 1
                 ? 1
                 : beta_tail(degrees / 2, (groups_ - 1) / 2, std::clamp(lambda, 0.0, 1.0), Tail::lower);
    };
    const auto ratio = [&](Index term) { return within[term][term] / total[term][term]; };
    for (std::size_t step = 0; step < 2 * usable_.size() && groups_ > 1 && !meter_.is_stopped(); ++step) {
      Index next = none;
      for (const Index term : usable_) {
        if (std::ranges::contains(chosen, term) || !is_new(total, term) || !(ratio(term) > 0)) continue;
        if (next == none || ratio(term) < ratio(next) * (1 - 1e-9)) next = term;
      }
      if (next == none || chosen.size() == most_) break;
      if (!chosen.empty() && p_value(ratio(next), chosen.size()) > level_to_enter) break;
      sweep(total, next);
      sweep(within, next);
      chosen.push_back(next);
      const Index weakest = std::ranges::min(chosen, {}, ratio);
      if (weakest == next || p_value(1 / ratio(weakest), chosen.size() - 1) <= level_to_leave) continue;
      sweep(total, weakest);
      sweep(within, weakest);
      std::erase(chosen, weakest);
    }
    return chosen;
  }

  /// Those terms, and any that tell by their spread. Starting from all, the term leaves whose distribution
  /// given the others differs least between classes, until the likelihood ratio of each is significant.
  std::vector<Index> by_spread() {
    std::vector<Index> chosen = by_means();
    const std::size_t kept = chosen.size();
    Matrix<double> total = moments_.total;
    for (const Index term : chosen) sweep(total, term);
    for (const Index term : usable_) {
      if (chosen.size() == most_ || std::ranges::contains(chosen, term) || !is_new(total, term)) continue;
      sweep(total, term);
      chosen.push_back(term);
    }
    if (chosen.size() == kept || groups_ < 2)
      return {chosen.begin(), chosen.begin() + static_cast<std::ptrdiff_t>(kept)};
    std::vector<Matrix<double>> inverses = fitted(chosen).covariances;
    for (Matrix<double>& inverse : inverses) {
      for (Index place = 0; place < chosen.size() && !meter_.is_stopped(); ++place) sweep(inverse, place);
    }
    const auto evidence = [&](Index place) {
      const double common = total[chosen[place]][chosen[place]] * (rows_ - 1);
      double sum = 0;
      for (std::size_t k = 0; k < inverses.size(); ++k)
        sum += moments_.counts[k] * std::log(inverses[k][place][place] / common);
      return sum > 0 ? sum : 0;
    };
    std::vector<Index> places = first_places(chosen.size());
    while (places.size() > kept && !meter_.is_stopped()) {
      const Index weakest = std::ranges::min(std::span(places).subspan(kept), {}, evidence);
      const double degrees = (groups_ - 1) * static_cast<double>(places.size() + 1);
      if (gamma_tail(degrees / 2, evidence(weakest) / 2, Tail::upper) <= level_to_enter) break;
      sweep(total, chosen[weakest]);
      for (Matrix<double>& inverse : inverses) sweep(inverse, weakest);
      std::erase(places, weakest);
    }
    return rows_at(chosen, places);
  }

  /// A class's own covariance leans on the pooled one, and the more so the fewer rows it has for its terms.
  [[nodiscard]] Discriminant fitted(std::span<const Index> chosen) const {
    const std::size_t size = chosen.size();
    Discriminant model{.counts = moments_.counts, .means = Matrix<double>(moments_.counts.size(), size)};
    for (std::size_t i = 0; i < size; ++i) {
      model.terms.push_back(moments_.terms[chosen[i]]);
      for (std::size_t k = 0; k < model.counts.size(); ++k) model.means[k][i] = moments_.means[k][chosen[i]];
    }
    const auto add_covariance = [&](const auto& entry) {
      Matrix<double>& covariance = model.covariances.emplace_back(size, size);
      for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = 0; j < size; ++j) covariance[i][j] = entry(chosen[i], chosen[j]);
      }
    };
    const auto pooled = [&](Index i, Index j) { return moments_.within[i][j] / degrees_; };
    if (moments_.by_class.empty()) add_covariance(pooled);
    for (std::size_t k = 0; k < moments_.by_class.size(); ++k) {
      const double own = std::max(model.counts[k] - 1, 0.0);
      const double borrowed = 1 + (static_cast<double>(size * size) / (own + 1));
      add_covariance([&](Index i, Index j) {
        return (moments_.by_class[k][i][j] + (borrowed * pooled(i, j))) / (own + borrowed);
      });
    }
    return model;
  }

 private:
  /// The scatter takes rows times their square, and each class's inverse their cube.
  [[nodiscard]] std::size_t most_candidates(const Training& training, ScatterForm form) const {
    const auto classes = static_cast<double>(training.class_count());
    double most =
        std::min({double{limits::discriminant_terms}, std::sqrt(1e10 / rows_), std::max(rows_ - 1, 8.0)});
    if (form == ScatterForm::by_class)
      most = std::min({most, std::sqrt(1e6 / classes), std::cbrt(4e7 / classes)});
    return static_cast<std::size_t>(most);
  }

  /// Whether a term varies in a way that those swept do not.
  [[nodiscard]] bool is_new(const Matrix<double>& total, Index term) const {
    return total[term][term] > 1e-7 * rows_;
  }

  void sweep(Matrix<double>& matrix, Index term) {
    sweep_term(matrix, term);
    meter_.spend(matrix.all().size(), 0.5);
  }

  Meter& meter_;
  double rows_;
  ClassMoments moments_;
  double groups_;
  double degrees_;
  std::size_t most_;
  std::vector<Index> usable_;  // all but the numbers that are constant, or follow from earlier numbers
};

}  // namespace

Discriminant fit_lda(Training& training, LessonRows rows) {
  TermChooser chooser(training, rows, ScatterForm::pooled);
  Discriminant model = chooser.fitted(chooser.by_means());
  model.prepare();
  return model;
}

Discriminant fit_qda(Training& training, LessonRows rows) {
  TermChooser chooser(training, rows, ScatterForm::by_class);
  Discriminant model = chooser.fitted(chooser.by_spread());
  model.prepare();
  return model;
}

}  // namespace forkwise
