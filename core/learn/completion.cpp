#include "core/learn/completion.hpp"

#include <algorithm>

#include "core/learn/dice.hpp"
#include "core/learn/gap_solvers.hpp"

namespace forkwise::network_learner {
namespace {

constexpr double wanted_rows = 30'000;
constexpr double most_copies = 10;
constexpr Index gibbs_sweeps = 3;

/// Fills in several copies of one row.
class Completer {
 public:
  Completer(const Cases& cases, const PositiveNetwork& network, Stream stream)
      : cases_(cases),
        network_(network),
        finder_(network.parents),
        listed_(network),
        dice_(stream),
        states_(cases.nodes()) {}

  /// Each copy has a state for every node. They last until the next call.
  std::span<const std::vector<Code>> complete(Index row, std::size_t count) {
    for (Index node = 0; node < cases_.nodes(); ++node) states_[node] = cases_.columns[node][row];
    copies_.assign(count, states_);
    if (!std::ranges::contains(states_, unseen)) return copies_;
    for (const Gap& gap : finder_.split(states_)) {
      if (ListedGap::suits(gap, cases_)) {
        draw_listed(gap);
      } else {
        draw_inferred(gap);
      }
    }
    for (std::vector<Code>& copy : copies_) {
      for (const Index node : finder_.order()) {
        if (copy[node] == unseen) draw_from(network_.tables[node], node, copy);
      }
    }
    return copies_;
  }

 private:
  void draw_from(std::span<const double> table, Index node, std::span<Code> copy) {
    copy[node] = static_cast<Code>(
        dice_.weighted(table.subspan(network_.row_start(node, copy), network_.sizes[node])));
  }

  void draw_listed(const Gap& gap) {
    listed_.plan(gap);
    listed_.solve(copies_.front());
    for (std::vector<Code>& copy : copies_) listed_.set_combination(dice_.weighted(listed_.shares()), copy);
  }

  /// Drawing each member given its parents misses how two causes explain each other away. Gibbs sampling
  /// from there brings that in.
  void draw_inferred(const Gap& gap) {
    InferredGap inferred(network_, gap);
    inferred.solve(states_);
    for (std::size_t family = 0; family < gap.families.size(); ++family) {
      if (states_[gap.families[family]] != unseen) continue;
      for (std::vector<Code>& copy : copies_) draw_from(inferred.shares(family), gap.families[family], copy);
    }
    std::vector<Gap> singles;
    for (const Index member : gap.members) {
      std::ranges::copy_if(gap.families,
                           std::back_inserter(singles.emplace_back(std::vector{member}).families),
                           [&](Index node) {
                             return node == member || std::ranges::contains(network_.parents[node], member);
                           });
    }
    for (Index sweep = 0; sweep < gibbs_sweeps; ++sweep) {
      for (const Gap& single : singles) {
        listed_.plan(single);
        for (std::vector<Code>& copy : copies_) {
          listed_.solve(copy);
          listed_.set_combination(dice_.weighted(listed_.shares()), copy);
        }
      }
    }
  }

  const Cases& cases_;
  const PositiveNetwork& network_;
  GapFinder finder_;
  ListedGap listed_;
  Dice dice_;
  std::vector<Code> states_;
  std::vector<std::vector<Code>> copies_;
};

}  // namespace

Cases completed(const Cases& cases, const Parents& parents, const FamilyTables& tables, Stream stream,
                Progress progress) {
  const auto copies = static_cast<Index>(std::clamp(wanted_rows / cases.records(), 1.0, most_copies));
  const std::size_t rows = static_cast<std::size_t>(cases.records()) * copies;
  Cases whole{cases.sizes, std::vector(cases.nodes(), std::vector<Code>(rows)),
              std::vector<std::uint8_t>(rows, 1), copies};
  const PositiveNetwork network(cases.sizes, parents, tables);
  Completer completer(cases, network, stream);
  std::size_t filled = 0;
  for (Index row = 0; row < cases.rows(); ++row) {
    if (row % 256 == 0 && !progress.reach(row / static_cast<double>(cases.rows()))) break;
    for (const std::vector<Code>& copy : completer.complete(row, std::size_t{copies} * cases.weights[row])) {
      for (Index node = 0; node < cases.nodes(); ++node) whole.columns[node][filled] = copy[node];
      ++filled;
    }
  }
  return grouped(whole);
}

}  // namespace forkwise::network_learner
