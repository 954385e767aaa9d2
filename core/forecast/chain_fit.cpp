#include "core/forecast/chain_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace forkwise {
namespace {

/// Old moves fade as new ones are given ever more weight, so that a move costs the same however many states
/// there are.
class FadingCounts {
 public:
  FadingCounts(std::size_t states, double half_life)
      : weights_(states, states), rows_(states), half_life_(half_life) {
    for (double steps = 0; double& growth : growths_) growth = growth_over(steps++);
  }

  /// The sum of the squared errors in foretelling moves that share a step and a start, less one for each.
  [[nodiscard]] double score(std::span<const StepMoves> moves) const {
    const Row& row = rows_[moves.front().from];
    if (row.total == 0) return 0;
    double sum = 0;
    for (const StepMoves& each : moves)
      sum += each.count * (row.squares - (2 * row.total * weights_[each.from][each.to]));
    return sum / (row.total * row.total);
  }

  void add(const StepMoves& moves) {
    Row& row = rows_[moves.from];
    const Index steps = moves.step - std::exchange(row.step, moves.step);
    if (row.total > 0) row.newest *= steps < growths_.size() ? growths_.at(steps) : growth_over(steps);
    if (row.newest > 1e60) {
      for (double& weight : weights_[moves.from]) weight /= row.newest;
      row = {1, row.total / row.newest, row.squares / row.newest / row.newest, row.step};
    }
    double& weight = weights_[moves.from][moves.to];
    const double more = moves.count * row.newest;
    row.squares += more * (more + (2 * weight));
    row.total += more;
    weight += more;
  }

  [[nodiscard]] ChainFit fit_at(Index step) const {
    ChainFit fit{half_life_, weights_, weights_};
    for (std::size_t from = 0; const Row& row : rows_) {
      for (double& share : fit.matrix[from]) share /= row.total > 0 ? row.total : 1;
      for (double& weight : fit.weights[from]) weight /= row.newest * growth_over(step - row.step);
      if (row.total == 0) fit.matrix[from][from] = 1;
      ++from;
    }
    return fit;
  }

 private:
  struct Row {
    double newest = 1;  // the weight of a move at `step`
    double total = 0;
    double squares = 0;
    Index step = 0;
  };

  /// Capped where the older moves no longer count, so that nothing overflows.
  [[nodiscard]] double growth_over(double steps) const {
    return std::exp2(std::min(steps / half_life_, 100.0));
  }

  Matrix<double> weights_;
  std::vector<Row> rows_;
  double half_life_;
  std::array<double, 64> growths_{};
};

double one_step_score(std::span<const StepMoves> moves, std::size_t states, double half_life) {
  FadingCounts counts(states, half_life);
  double score = 0;
  while (!moves.empty()) {
    std::size_t size = 1;
    while (size < moves.size() && moves[size].step == moves[0].step && moves[size].from == moves[0].from)
      ++size;
    score += counts.score(moves.first(size));
    for (const StepMoves& each : moves.first(size)) counts.add(each);
    moves = moves.subspan(size);
  }
  return score;
}

}  // namespace

std::span<const StepMoves> PanelMoves::up_to(Index step) const {
  return {moves.begin(), std::ranges::upper_bound(moves, step, {}, &StepMoves::step)};
}

PanelMoves count_moves(const Panel& panel) {
  const std::uint64_t states = panel.states.size();
  const std::uint64_t cells = (std::uint64_t{panel.last} + 1) * states * states;
  // A table of every step and pair of states, where that is no larger than a list of the moves.
  std::vector<Index> table(cells <= 2 * std::uint64_t{panel.sightings.size()} ? cells : 0);
  std::vector<std::uint64_t> listed;
  PanelMoves found;
  for (std::size_t unit = 0; unit < panel.units(); ++unit) {
    const Sighting* before = nullptr;
    for (const Sighting& each : panel.of_unit(unit)) {
      if (each.state == none) continue;
      if (before != nullptr && each.time > before->time + 1) {
        ++found.gaps;
      } else if (before != nullptr) {
        const std::uint64_t cell = (((each.step() * states) + before->state) * states) + each.state;
        table.empty() ? listed.push_back(cell) : void(++table[cell]);
        ++found.total;
      }
      before = &each;
    }
  }
  const auto add = [&](std::uint64_t cell, Index count) {
    found.moves.push_back({static_cast<Index>(cell / states / states),
                           static_cast<std::uint16_t>(cell / states % states),
                           static_cast<std::uint16_t>(cell % states), count});
  };
  for (std::size_t cell = 0; cell < table.size(); ++cell) {
    if (table[cell] > 0) add(cell, table[cell]);
  }
  if (!std::ranges::is_sorted(listed)) std::ranges::sort(listed);
  for (std::size_t at = 0; at < listed.size(); ++at)
    at > 0 && listed[at] == listed[at - 1] ? void(++found.moves.back().count) : add(listed[at], 1);
  return found;
}

ChainFit fit_chain(std::span<const StepMoves> moves, std::size_t states, double half_life) {
  FadingCounts counts(states, half_life);
  for (const StepMoves& each : moves) counts.add(each);
  return counts.fit_at(moves.empty() ? 0 : moves.back().step);
}

double best_half_life(std::span<const StepMoves> moves, std::size_t states, Progress progress) {
  std::vector<double> tried;
  const double span = moves.empty() ? 0 : moves.back().step - moves.front().step;
  for (int halves = -2; std::exp2(halves / 2.0) <= 2 * span; halves += halves < 12 ? 1 : 4)
    tried.push_back(std::exp2(halves / 2.0));
  double best = never_fades;
  double least = one_step_score(moves, states, best);
  for (std::size_t left = tried.size(); left > 0; --left) {
    if (!progress.reach(1 - (static_cast<double>(left) / static_cast<double>(tried.size())))) break;
    // Where rounding is all that differs, the longer memory wins.
    const double score = one_step_score(moves, states, tried[left - 1]);
    if (score < least - (1e-10 * (1 + std::abs(least))))
      std::tie(least, best) = std::pair(score, tried[left - 1]);
  }
  return best;
}

}  // namespace forkwise
