// The three shapes that a learned classifier takes, and how each gives a case its probabilities.
#pragma once

#include <cmath>
#include <variant>

#include "core/classify/predictor.hpp"
#include "core/math/matrix.hpp"

namespace forkwise {

/// Sorts a case into states by one attribute: its labels, or ranges of a number.
struct SplitTest {
  Index attribute = none;
  Index states = 0;
  std::vector<double> cuts;  // of a number, rising. A value on a cut belongs below it

  /// `states` itself stands for a missing value.
  [[nodiscard]] Index answer(double value) const {
    if (cuts.empty()) return value >= 0 && value < states ? static_cast<Index>(value) : states;
    if (std::isnan(value)) return states;
    // A binary search without branches, which could not be foreseen.
    Index below = 0;
    for (auto length = static_cast<Index>(cuts.size()); length > 1; length -= length / 2)
      below += (length / 2) & -static_cast<Index>(value > cuts[below + (length / 2) - 1]);
    return below + (value > cuts[below] ? 1 : 0);
  }
};

struct NormalCurve {
  double mean = 0;
  double deviation = 1;

  [[nodiscard]] double log_density(double value) const;
};

/// What one attribute says of the classes that reach a leaf, in the order of the leaf's weights.
struct BayesFactor {
  SplitTest question;
  Index parent = none;  // the place of the factor on whose state it also depends
  /// By the parent's state, its own state and class. After the states of each comes one for a missing value.
  std::vector<float> counts;
  std::vector<NormalCurve> curves;  // by class, in place of counts
  std::vector<double> chances;      // from the counts, in their layout
};

struct ClassWeight {
  Index of = 0;
  double rows = 0;  // a row with a missing value may be shared among branches
};

struct ClassNode {
  std::vector<ClassWeight> weights;  // of the classes that reach it, in order
  Index parent = none;
  Index state = 0;  // the answer to the parent's question that leads here
  SplitTest question;
  Index first_child = 0;  // children stand together after their parent, in the order of their states
  Index children = 0;
  std::vector<BayesFactor> factors;  // of a leaf

  [[nodiscard]] double rows() const;
  [[nodiscard]] const ClassWeight& commonest() const;
  /// How many numbers it takes to save.
  [[nodiscard]] std::size_t entries() const;
};

/// The root comes first. Naive Bayes and TAN are a root and nothing more.
struct ClassTree {
  std::vector<ClassNode> nodes;

  /// `none` if no branch takes the case, which is then shared among them all.
  [[nodiscard]] Index branch(const ClassNode& node, Case values) const;
  /// By class, from the node's weights, with one more row like its parent's and one spread evenly.
  void priors(const ClassNode& node, std::span<double> shares) const;
};

/// A number, or whether a category has one label, in standard units. A missing value counts as the center.
struct DiscriminantTerm {
  Index attribute = 0;
  Index label = none;
  double center = 0;
  double scale = 1;

  [[nodiscard]] double raw(double value) const { return label == none ? value : (value == label ? 1 : 0); }
  [[nodiscard]] double standard(double value) const;
};

/// A normal distribution for each class.
struct Discriminant {
  std::vector<DiscriminantTerm> terms;  // in the order in which they were chosen
  std::vector<double> counts;           // by class; some may be 0
  Matrix<double> means;                 // by class and term
  std::vector<Matrix<double>>
      covariances;  // one for all classes, or one for each. Only the lower half is read

  // What `prepare` derives.
  std::vector<double> constants;          // by class
  Matrix<double> slopes;                  // by class and term, if it is linear
  std::vector<Matrix<double>> whiteners;  // by class, if it is not

  [[nodiscard]] bool is_linear() const { return covariances.size() == 1; }
  void prepare();
  /// By class, the logarithm of its probability, but for a constant. `standard` is room to work in.
  void score(Case values, std::span<double> scores, std::vector<double>& standard) const;
};

/// Discriminants, and a network with one hidden layer whose outputs are added to the first one's scores.
struct Cascade {
  std::vector<Discriminant> stages;
  Matrix<double> hidden;  // a row for each unit: a weight for each signal, and a bias
  Matrix<double> output;  // a row for each class: a weight for each unit, and a bias

  /// For each stage its scores, bounded and centered; then a 1. `scores` are left as the first stage's.
  void signal(Case values, std::span<double> signals, std::span<double> scores,
              std::vector<double>& standard) const;
  /// Fills `units`, which end in a 1, and adds the outputs to `scores`.
  void combine(std::span<const double> signals, std::span<double> units, std::span<double> scores) const;
};

/// Kept from one case to the next, so that a case allocates nothing.
struct PosteriorRoom {
  std::vector<std::pair<Index, double>> pending;
  std::vector<double> priors;
  std::vector<double> scores;
  std::vector<double> products;
  std::vector<double> standard;
};

struct PredictorBody {
  std::variant<ClassTree, Discriminant, Cascade> shape;

  void posterior(Case values, std::span<double> shares, PosteriorRoom& room) const;
};

/// So many chances can be multiplied without falling below the least double.
inline constexpr std::size_t chances_at_once = 20;

/// Fills a factor's `chances`. Laplace's rule gives P(state | class), which stands where the parent is
/// missing; P(state | parent, class) leans on it as on five more rows. A state that is missing or was never
/// seen has 1.
void estimate_chances(std::span<const float> counts, Index states, std::size_t classes,
                      std::span<double> chances);
/// The same for each of a leaf's factors.
void estimate_chances(ClassNode& leaf);

/// A table's chances for a case, by the leaf's classes.
[[nodiscard]] std::span<const double> chances_for(const ClassNode& leaf, const BayesFactor& factor,
                                                  Case values);

/// By class. The classes that never reached the leaf keep their priors.
void leaf_posterior(const ClassTree& tree, const ClassNode& leaf, Case values, std::span<double> shares,
                    PosteriorRoom& room);
/// Leaves in `room.pending` each leaf that the case reaches, with its share of the case.
void reach_leaves(const ClassTree& tree, Case values, PosteriorRoom& room);

/// The inverse of a covariance's lower Cholesky factor, with a row of zeros for each dependent term.
[[nodiscard]] Matrix<double> whitener_of(Matrix<double> covariance);

/// Turns scores into probabilities, none of which is 0.
void soften(std::span<double> scores);

}  // namespace forkwise
