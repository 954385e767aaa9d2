// What the reports on classifiers share.
#pragma once

#include "core/classify/predictor_body.hpp"
#include "core/report/predictor.hpp"

namespace forkwise {

/// "sunny", "≤ 2.45", "2 to 5" or "missing".
[[nodiscard]] std::string answer_text(const Words& words, const Predictor& predictor,
                                      const SplitTest& question, Index state);
/// A value of a case.
[[nodiscard]] std::string value_text(const Words& words, const Attribute& attribute, double value);
/// "outlook is sunny and humidity ≤ 75", with each number's bounds merged.
[[nodiscard]] std::string conditions_text(const Words& words, const Predictor& predictor,
                                          const ClassTree& tree, Index node);
[[nodiscard]] std::string term_text(const Words& words, const Predictor& predictor,
                                    const DiscriminantTerm& term);

/// The places of the greatest weights, the greatest first.
[[nodiscard]] std::vector<Index> heaviest_first(std::span<const double> weights, std::size_t most);
/// The places of the classes that a table has room for: those with the greatest weights, in their own order.
[[nodiscard]] std::vector<Index> classes_shown(ReportWriter& out, std::span<const double> weights);

/// A slope and the constant in the attributes' own units.
[[nodiscard]] double raw_slope(const Discriminant& model, Index of, std::size_t term);
[[nodiscard]] double raw_constant(const Discriminant& model, Index of);

/// A normal curve, times `weight`, between two values.
[[nodiscard]] Series bell_series(std::string name, Index of, NormalCurve curve, double weight, double low,
                                 double high);

void write_class_tree(ReportWriter& out, const Predictor& predictor, const ClassTree& tree);
void write_bayes_leaf(ReportWriter& out, const Predictor& predictor, const ClassNode& leaf);
void write_discriminant(ReportWriter& out, const Predictor& predictor, const Discriminant& model);
void write_cascade(ReportWriter& out, const Predictor& predictor, const Cascade& cascade);

}  // namespace forkwise
