// Short ways to make records and learn classifiers from them.
#pragma once

#include "core/classify/learn.hpp"
#include "core/classify/predictor_body.hpp"
#include "tests/core/support.hpp"

namespace forkwise {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

[[nodiscard]] Column numbers_column(std::string name, std::vector<double> numbers);
/// A letter a row, and '?' for a missing value. The labels are the letters from 'a' to the last that occurs.
[[nodiscard]] Column letters_column(std::string name, std::string_view letters);
[[nodiscard]] Records records_from(std::vector<Column> columns);

/// Quinlan's (1993) fourteen days. Outlook: sunny, overcast, rain. Windy and play: no, yes.
[[nodiscard]] Records golf_days();
/// Two numbers and two categories, with values missing. The class, of three, follows from them as far as
/// `signal` says, from 0 to 1.
[[nodiscard]] Records mixed_records(Random& random, std::size_t rows, double signal);
/// Between -1 and 1, and roughly normal.
[[nodiscard]] double bell_draw(Random& random);

/// The last column is the target.
[[nodiscard]] Tournament tournament_of(const Records& records, const Contest& contest,
                                       Progress progress = {});
[[nodiscard]] Predictor fitted_by(ClassMethod method, const Records& records);
[[nodiscard]] std::vector<double> posterior_of(const Predictor& predictor, Case values);
[[nodiscard]] inline std::vector<double> posterior_of(const Predictor& predictor,
                                                      std::initializer_list<double> values) {
  return posterior_of(predictor, Case(values));
}
[[nodiscard]] double accuracy_of(const Forecasts& forecasts);
/// All but `automatic`.
[[nodiscard]] std::vector<ClassMethod> fitted_class_methods();

}  // namespace forkwise
