// A learned classifier, whatever its method: all that is needed to give a case its class probabilities.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/ref.hpp"

namespace forkwise {

enum class ClassMethod : std::uint8_t {
  naive_bayes,
  tan,
  c45,
  bayes_tree,
  hybrid,
  nbtree,
  ttree,
  lda,
  qda,
  boosted_lda,
  automatic,
};

inline constexpr std::array<std::string_view, 11> class_method_names{
    "naive-bayes", "tan", "c45", "bayes-tree",  "hybrid", "nbtree",
    "ttree",       "lda", "qda", "boosted-lda", "auto"};

struct Attribute {
  std::string name;
  std::vector<std::string> labels;  // none for a number
  double low = 0;                   // of a number, in the data
  double high = 0;
  double typical = 0;  // the median, or the place of the commonest label

  [[nodiscard]] bool is_number() const { return labels.empty(); }
};

/// By attribute: a number, or a label's place. NaN where the value is missing or was never seen.
using Case = std::span<const double>;

struct PredictorBody;

struct Predictor {
  std::string target;
  std::vector<std::string> classes;  // at least two, each of which occurs
  std::vector<double> class_counts;
  std::vector<Attribute> attributes;
  ClassMethod method = ClassMethod::naive_bayes;  // never `automatic`
  std::shared_ptr<const PredictorBody> body;

  /// By class, under the data's own priors. They are finite and add up to 1, for any case.
  void posterior(Case values, std::span<double> shares) const;
};

}  // namespace forkwise
