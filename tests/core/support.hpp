// Short ways to make workbooks and solve them.
#pragma once

#include <doctest/doctest.h>
#undef MESSAGE  // the message catalog has a macro of this name

#include <ostream>
#include <random>

#include "core/analysis/subject.hpp"
#include "core/io/workbook_file.hpp"
#include "core/tree/edit.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

/// The standard's distributions differ between libraries; these draws are the same on every target.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  Index below(std::size_t count) { return static_cast<Index>(engine_() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  double whole(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  template <class List>
  auto pick(const List& list) {
    return list[below(list.size())];
  }
  /// Probabilities that add up to 1. Some of them are 0.
  std::vector<double> shares(std::size_t count);

 private:
  std::mt19937 engine_;
};

[[nodiscard]] inline doctest::Approx near(double value) { return doctest::Approx(value).epsilon(1e-10); }

template <class T, class Error>
T must(std::expected<T, Error> outcome) {
  if (!outcome) {
    if constexpr (std::is_same_v<Error, Message>) FAIL(Words{}(outcome.error()));
    if constexpr (std::is_same_v<Error, std::string>) FAIL(outcome.error());
    FAIL("refused");
  }
  return std::move(*outcome);
}

/// Why a change was refused, which it must have been.
[[nodiscard]] Msg refusal(const TreeOrRefusal& outcome);

/// One model, and the variables, as a file spells them.
[[nodiscard]] std::string file_with(const std::string& model, const std::string& variables = "");
[[nodiscard]] Workbook book(const std::string& model, const std::string& variables = "");

using Settings = std::vector<std::pair<std::string, std::string>>;
[[nodiscard]] Workbook with_variables(const Settings& variables);
[[nodiscard]] Workbook book_of(const ModelBody& body, const Settings& variables = {});

/// The workbook's first model.
[[nodiscard]] Result result_of(const Workbook& workbook);
/// The same, when it must have no problems.
[[nodiscard]] Result sound_result(const Workbook& workbook);
[[nodiscard]] Subject subject_of(const Workbook& workbook);
/// The cause of its first problem, which it must have.
[[nodiscard]] Msg fault_of(const Workbook& workbook);
[[nodiscard]] TableSolution table_solution(const Workbook& workbook);
[[nodiscard]] TreeSolution tree_solution(const Workbook& workbook);

/// From an outline with one outermost line, indented by spaces.
[[nodiscard]] Tree tree_of(std::string_view outline);
/// The first node of this name.
[[nodiscard]] Id id_of(const Tree& tree, std::string_view name);
/// Sound, with payoffs that are whole multiples of `unit`.
[[nodiscard]] Tree random_tree(Random& random, int depth, double unit = 1);

/// A total and its probability, for each end that can be reached.
using Lottery = std::vector<std::pair<double, double>>;
/// The lottery of every policy, by brute force. `value_of` reads a cell.
[[nodiscard]] std::vector<Lottery> every_policy(const Tree& tree, Id top,
                                                const std::function<double(const Cell&)>& value_of);
[[nodiscard]] double plain_number(const Cell& cell);

/// The nodes in order and without their Ids, which files do not keep.
[[nodiscard]] std::vector<Node> shape_of(const Tree& tree, Id top);
[[nodiscard]] bool same_but_for_ids(const Workbook& a, const Workbook& b);

}  // namespace forkwise
