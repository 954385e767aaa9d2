// The likeliest path, found a block of steps at a time so that its scores stay in the cache.
#include <algorithm>
#include <limits>

#include "core/markov/hidden.hpp"
#include "core/markov/tiles.hpp"
#include "core/markov/wide.hpp"

namespace forkwise {
namespace {

/// Scores are logarithms of the best path into each state.
class PathScores {
 public:
  PathScores(const HiddenChain& chain, std::size_t most_steps)
      : tiling_{chain.start.size()},
        moves_(logs(tiling_.states, [&](auto from, auto to) { return chain.transitions[from][to]; })),
        symbols_(logs(chain.emissions.columns() + 1,
                      [&](auto symbol, auto state) { return chance_of_symbol(chain, symbol, state); })),
        scores_(most_steps + 1, tiling_.width) {}

  [[nodiscard]] std::span<const double> after(std::size_t steps) const {
    return scores_[steps].first(tiling_.states);
  }

  [[nodiscard]] Index best_after(std::size_t steps) const {
    return static_cast<Index>(std::ranges::max_element(after(steps)) - after(steps).begin());
  }

  void run(std::span<const double> before, Symbols symbols) {
    std::ranges::copy(before, scores_[0].begin());
    tiling_.with_pairs([&]<std::size_t Pairs> { run_tiles<Pairs>(symbols); });
  }

  /// Follows the last run back from `state`, which is that at its last symbol. Gives the state before its
  /// first.
  Index trace(Symbols symbols, Index state, Index* path) const {
    const std::size_t width = tiling_.width;
    const std::size_t unseen = symbols_.rows() - 1;
    const double* moves = moves_.all().data();
    const double* seen = symbols_.all().data();
    const double* before = scores_[symbols.size()].data();
    for (std::size_t step = symbols.size(); step-- > 0;) {
      path[step] = state;
      const double score = before[state];
      before -= width;
      // Staying is the usual way in, and wins a tie.
      const double symbol = seen[(std::min<std::size_t>(symbols[step], unseen) * width) + state];
      if (before[state] + moves[(state * width) + state] + symbol == score) continue;
      const double* into = moves + state;
      double best = before[0] + *into;
      state = 0;
      for (Index from = 1; from < tiling_.states; ++from) {
        const double way = before[from] + into[from * width];
        state = way > best ? from : state;
        best = std::max(best, way);
      }
    }
    return state;
  }

 private:
  template <class Chance>
  [[nodiscard]] Matrix<double> logs(std::size_t rows, const Chance& chance) const {
    return tiling_.table(rows, 0, [&](auto row, auto state) { return Wide(chance(row, state)).log(); });
  }

  template <std::size_t Pairs>
  [[gnu::noinline]] void run_tiles(Symbols symbols) {
    const std::size_t width = tiling_.width_for<Pairs>();
    const std::size_t states = tiling_.states;
    const std::size_t unseen = symbols_.rows() - 1;
    const double* moves = moves_.all().data();
    const double* table = symbols_.all().data();
    double* scores = scores_.all().data();
    for (const Index symbol : symbols) {
      const double* seen = table + (std::min<std::size_t>(symbol, unseen) * width);
      combine_rows<Pairs, LargestSum>(scores, 1, states, moves, width, [&](std::size_t to, Pair best) {
        put_pair(scores + width + to, best + pair_at(seen + to));
      });
      scores += width;
    }
  }

  StateTiling tiling_;
  Matrix<double> moves_;
  Matrix<double> symbols_;  // symbol, state
  Matrix<double> scores_;   // before the run's first step, and after each
};

}  // namespace

// Each block is traced back at once from a guess at its last state, which is made by looking a little way
// past it. Afterwards, a block whose guess the next one does not bear out is run again.
LikeliestPath viterbi(const HiddenChain& chain, Symbols symbols) {
  constexpr std::size_t block_steps = 4096;
  constexpr std::size_t look_ahead = 128;
  if (symbols.empty()) return {};
  const Symbols later = symbols.subspan(1);
  const auto steps_from = [&](std::size_t block, std::size_t most) {
    return later.subspan(block * block_steps, std::min(most, later.size() - (block * block_steps)));
  };
  const std::size_t blocks = (later.size() + block_steps - 1) / block_steps;
  LikeliestPath path{.states = std::vector<Index>(symbols.size())};
  PathScores scores(chain, std::min(later.size(), block_steps + look_ahead));

  // The scores before each block, less their largest so that they keep their digits.
  Matrix<double> openings(blocks + 1, chain.start.size());
  const auto open = [&](std::size_t block) {
    const double top = std::ranges::max(openings[block]);
    path.log_probability += top;
    for (double& score : openings[block]) score -= std::max(top, std::numeric_limits<double>::lowest());
  };
  for (std::size_t state = 0; state < chain.start.size(); ++state) {
    openings[0][state] = (Wide(chain.start[state]) * Wide(chance_of_symbol(chain, symbols[0], state))).log();
  }
  open(0);

  std::vector<Index> entered_from(blocks);
  const auto trace = [&](std::size_t block, Symbols steps, Index last) {
    entered_from[block] = scores.trace(steps, last, &path.states[(block * block_steps) + 1]);
  };
  for (std::size_t block = 0; block < blocks; ++block) {
    const Symbols steps = steps_from(block, block_steps + look_ahead);
    scores.run(openings[block], steps);
    trace(block, steps, scores.best_after(steps.size()));
    std::ranges::copy(scores.after(std::min(steps.size(), block_steps)), openings[block + 1].begin());
    open(block + 1);
  }

  auto state = static_cast<Index>(std::ranges::max_element(openings[blocks]) - openings[blocks].begin());
  for (std::size_t block = blocks; block-- > 0; state = entered_from[block]) {
    const Symbols steps = steps_from(block, block_steps);
    if (path.states[(block * block_steps) + steps.size()] == state) continue;
    scores.run(openings[block], steps);
    trace(block, steps, state);
  }
  path.states[0] = state;
  return path;
}

}  // namespace forkwise
