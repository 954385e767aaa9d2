#include "core/markov/hidden.hpp"

#include <cmath>
#include <numeric>

#include "core/markov/baum_welch.hpp"
#include "core/markov/wide.hpp"
#include "tests/core/chain_support.hpp"

namespace forkwise {
namespace {

HiddenChain hidden_chain(std::vector<double> start, const ChanceRows& transitions,
                         const ChanceRows& emissions) {
  return {std::move(start), chance_table(transitions), chance_table(emissions)};
}

HiddenChain any_hidden_chain(Random& random, std::size_t states, std::size_t kinds) {
  ChanceRows transitions;
  ChanceRows emissions;
  for (std::size_t state = 0; state < states; ++state) {
    transitions.push_back(random.shares(states));
    emissions.push_back(random.shares(kinds));
  }
  return hidden_chain(random.shares(states), transitions, emissions);
}

std::vector<Index> symbols_drawn(Random& random, const HiddenChain& chain, std::size_t steps) {
  const auto draw = [&](std::span<const double> chances) {
    double left = (random.below(1'000'000) + 0.5) / 1e6;
    Index place = 0;
    while ((left -= chances[place]) > 0) ++place;
    return place;
  };
  std::vector<Index> symbols;
  for (std::span<const double> next = chain.start; symbols.size() < steps;) {
    const Index state = draw(next);
    symbols.push_back(random.one_in(10) ? none : draw(chain.emissions[state]));
    next = chain.transitions[state];
  }
  return symbols;
}

Sequences sequences_from(const std::vector<std::vector<Index>>& each, std::size_t kinds) {
  Sequences sequences{.kinds = static_cast<Index>(kinds)};
  for (const auto& symbols : each) {
    sequences.symbols.insert(sequences.symbols.end(), symbols.begin(), symbols.end());
    sequences.ends.push_back(sequences.symbols.size());
  }
  return sequences;
}

double chance_seen(const HiddenChain& chain, std::size_t state, Index symbol) {
  return symbol == none ? 1 : chain.emissions[state][symbol];
}

double log_chance_of_path(const HiddenChain& chain, Symbols symbols, std::span<const Index> path) {
  double sum = 0;
  for (std::size_t step = 0; step < symbols.size(); ++step) {
    const double move = step == 0 ? chain.start[path[0]] : chain.transitions[path[step - 1]][path[step]];
    sum += std::log(move * chance_seen(chain, path[step], symbols[step]));
  }
  return sum;
}

/// Sums over every path.
struct EveryPath {
  double total = 0;
  double best = 0;
  Matrix<double> shares;  // step, state
  Matrix<double> moves;

  EveryPath(const HiddenChain& chain, Symbols symbols)
      : shares(symbols.size(), chain.start.size()), moves(chain.start.size(), chain.start.size()) {
    std::vector<Index> path(symbols.size());
    for (bool has_more = true; has_more;) {
      const double chance = std::exp(log_chance_of_path(chain, symbols, path));
      total += chance;
      best = std::max(best, chance);
      for (std::size_t step = 0; step < path.size(); ++step) {
        shares[step][path[step]] += chance;
        if (step > 0) moves[path[step - 1]][path[step]] += chance;
      }
      has_more =
          std::ranges::any_of(path, [&](Index& state) { return (state = (state + 1) % moves.rows()) > 0; });
    }
    for (double& share : shares.all()) share /= total;
    for (double& share : moves.all()) share /= total;
  }
};

std::vector<double> listed_chances(std::span<const double> values) { return {values.begin(), values.end()}; }

void check_reestimated(std::span<const double> found, std::span<const double> counts,
                       std::span<const double> before) {
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  for (std::size_t i = 0; i < found.size(); ++i)
    CHECK(found[i] == near(total > 0 ? counts[i] / total : before[i]));
}

/// Checks one iteration against the shares and moves that `expect` gives for each sequence.
template <class Expect>
double check_iteration(const HiddenChain& chain, const std::vector<std::vector<Index>>& each,
                       const Expect& expect) {
  const std::size_t states = chain.start.size();
  HiddenChain counts{std::vector<double>(states), {states, states}, {states, chain.emissions.columns()}};
  for (const auto& symbols : each) {
    const auto& expected = expect(symbols);
    for (std::size_t state = 0; state < states; ++state) {
      for (std::size_t to = 0; to < states; ++to) counts.transitions[state][to] += expected.moves[state][to];
      for (std::size_t step = 0; step < symbols.size(); ++step) {
        if (step == 0) counts.start[state] += expected.shares[0][state];
        if (symbols[step] != none) counts.emissions[state][symbols[step]] += expected.shares[step][state];
      }
    }
  }
  const Reestimate better = reestimate(chain, sequences_from(each, chain.emissions.columns()));
  check_reestimated(better.chain.start, counts.start, chain.start);
  for (std::size_t state = 0; state < states; ++state) {
    check_reestimated(better.chain.transitions[state], counts.transitions[state], chain.transitions[state]);
    check_reestimated(better.chain.emissions[state], counts.emissions[state], chain.emissions[state]);
  }
  return better.log_likelihood;
}

/// The recursions as Rabiner (1989) gives them, for sequences too long to enumerate.
struct PlainPasses {
  double log_likelihood = 0;
  double log_best = 0;
  Matrix<double> shares;
  Matrix<double> moves;

  PlainPasses(const HiddenChain& chain, Symbols symbols)
      : shares(symbols.size(), chain.start.size()), moves(chain.start.size(), chain.start.size()) {
    const std::size_t states = moves.rows();
    std::vector<double> totals(symbols.size());
    std::vector<double> best(states);
    for (std::size_t step = 0; step < symbols.size(); ++step) {
      std::vector<double> next = step == 0 ? chain.start : std::vector<double>(states);
      for (std::size_t to = 0; to < states; ++to) {
        double sum = next[to];
        for (std::size_t from = 0; from < states && step > 0; ++from) {
          sum += shares[step - 1][from] * chain.transitions[from][to];
          next[to] = std::max(next[to], best[from] * chain.transitions[from][to]);
        }
        totals[step] += shares[step][to] = sum * chance_seen(chain, to, symbols[step]);
        next[to] *= chance_seen(chain, to, symbols[step]);
      }
      const double top = std::ranges::max(next);
      for (std::size_t state = 0; state < states; ++state) {
        shares[step][state] /= totals[step];
        best[state] = next[state] / top;
      }
      log_likelihood += std::log(totals[step]);
      log_best += std::log(top);
    }
    std::vector<double> after(states, 1);
    for (std::size_t step = symbols.size() - 1; step > 0; --step) {
      std::vector<double> before(states);
      for (std::size_t from = 0; from < states; ++from) {
        for (std::size_t to = 0; to < states; ++to) {
          const double way =
              chain.transitions[from][to] * chance_seen(chain, to, symbols[step]) * after[to] / totals[step];
          before[from] += way;
          moves[from][to] += shares[step - 1][from] * way;
        }
        shares[step - 1][from] *= before[from];
      }
      after = before;
    }
  }
};

TEST_CASE("wide numbers keep their digits far outside a double's range") {
  for (const double value : {5e-324, 1e-300, 1e-100, 0.3, 1 - 1e-12, 1.0, 1.5, 1e100, 1e308}) {
    CHECK(Wide(value).narrow() == value);
    CHECK(Wide(value).log() == doctest::Approx(std::log(value)).epsilon(1e-15).scale(1e-290));
    const Wide cube = Wide(value) * Wide(value) * Wide(value);
    CHECK(((cube + cube + Wide()) / cube).narrow() == 2);
    CHECK(cube.log() == near(3 * std::log(value)));
  }
  CHECK((Wide(0x1p-256) + Wide(0x1p-257)).narrow() == 0x1.8p-256);
  CHECK(Wide(0).log() == -INFINITY);
}

TEST_CASE("a hidden chain's answers are sums over every path") {
  Random random(11);
  int impossible = 0;
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    const HiddenChain chain = any_hidden_chain(random, 1 + random.below(3), 1 + random.below(3));
    std::vector<Index> symbols(1 + random.below(5));
    for (Index& symbol : symbols) symbol = random.one_in(5) ? none : random.below(chain.emissions.columns());
    Matrix<double> each;
    const Filtered filtered = filter(chain, symbols, &each);
    Index stop = none;
    for (Index step = 0; step < symbols.size() && stop == none; ++step) {
      const EveryPath so_far(chain, Symbols(symbols).first(step + 1));
      if (so_far.total == 0) stop = step;
      if (so_far.total > 0) check_chances(each[step], listed_chances(so_far.shares[step]));
    }
    REQUIRE(filtered.impossible_at == stop);
    if (stop != none) {
      ++impossible;
      const Reestimate same = reestimate(chain, sequences_from({symbols}, chain.emissions.columns()));
      CHECK(same.log_likelihood == -INFINITY);
      CHECK(std::ranges::equal(same.chain.emissions.all(), chain.emissions.all()));
      continue;
    }
    const EveryPath paths(chain, symbols);
    CHECK(filtered.log_likelihood == near(std::log(paths.total)));
    check_chances(filtered.last, listed_chances(paths.shares[symbols.size() - 1]));
    check_chances(smooth(chain, symbols).all(), listed_chances(paths.shares.all()));
    const LikeliestPath path = viterbi(chain, symbols);
    CHECK(path.log_probability == near(std::log(paths.best)));
    CHECK(log_chance_of_path(chain, symbols, path.states) == near(std::log(paths.best)));

    const std::vector<Index> other = symbols_drawn(random, chain, 3);
    const auto expect = [&](Symbols one) { return EveryPath(chain, one); };
    CHECK(check_iteration(chain, {symbols, {}, other}, expect) ==
          near(std::log(paths.total * expect(other).total)));

    const HiddenForecast ahead = forecast(chain, filtered.last, 2);
    symbols.insert(symbols.end(), 2, none);
    check_chances(ahead.states[1], listed_chances(expect(symbols).shares[symbols.size() - 1]));
    symbols.back() = 0;
    CHECK(ahead.symbols[1][0] == near(expect(symbols).total / paths.total));
  }
  CHECK(impossible > 5);
}

TEST_CASE("long sequences and many hidden states give what the plain recursions do") {
  Random random(12);
  const std::vector<std::pair<int, int>> sizes{{2, 8193}, {3, 4097}, {4, 4098}, {5, 1024},
                                               {7, 513},  {10, 512}, {11, 90},  {14, 90},
                                               {16, 90},  {17, 600}, {40, 30}};
  for (const auto& size : sizes) {
    CAPTURE(size.first);
    const HiddenChain chain = any_hidden_chain(random, size.first, 5);
    const std::vector<Index> symbols = symbols_drawn(random, chain, size.second);
    const PlainPasses plain(chain, symbols);
    CHECK(filter(chain, symbols).log_likelihood == near(plain.log_likelihood));
    CHECK(std::ranges::equal(smooth(chain, symbols).all(), plain.shares.all(),
                             [](double a, double b) { return a == near(b); }));
    const LikeliestPath path = viterbi(chain, symbols);
    CHECK(path.log_probability == near(plain.log_best));
    CHECK(log_chance_of_path(chain, symbols, path.states) == near(plain.log_best));
    CHECK(check_iteration(chain, {symbols, symbols}, [&](Symbols) -> const PlainPasses& { return plain; }) ==
          near(2 * plain.log_likelihood));
  }
}

TEST_CASE("no symbols leave a hidden chain at its start") {
  const HiddenChain chain = hidden_chain({0.25, 0.75}, {{0.5, 0.5}, {0, 1}}, {{1, 0}, {0.5, 0.5}});
  CHECK(filter(chain, {}).last == chain.start);
  CHECK(filter(chain, {}).log_likelihood == 0);
  CHECK(smooth(chain, {}).rows() == 0);
  CHECK(viterbi(chain, {}).states.empty());
  CHECK(reestimate(chain, {.kinds = 2}).chain.start == chain.start);
  for (const Sequences& nothing : {Sequences{}, sequences_from({{}, {none, none}}, 2)}) {
    const HiddenFit fit = fit_hidden(nothing, {});
    CHECK(fit.log_likelihood == near(0));
    CHECK(fit.bic == near(0));
    CHECK(fit.has_converged);
  }
}

TEST_CASE("a hidden state whose share underflows is still there when it is needed") {
  // The state never changes. The second falls to 2^-steps of the first, and then only it can give the last
  // symbol.
  const HiddenChain chain = hidden_chain({0.5, 0.5}, {{1, 0}, {0, 1}}, {{1, 0}, {0.5, 0.5}});
  for (const std::size_t steps : {200, 1060, 10'000}) {
    CAPTURE(steps);
    std::vector<Index> symbols(steps, 0);
    symbols.back() = 1;
    const double log_chance = (steps + 1.0) * std::log(0.5);
    const Filtered filtered = filter(chain, symbols);
    CHECK(filtered.impossible_at == none);
    CHECK(filtered.log_likelihood == near(log_chance));
    check_chances(filtered.last, {0, 1});
    check_chances(smooth(chain, symbols)[steps / 2], {0, 1});
    const LikeliestPath path = viterbi(chain, symbols);
    CHECK(path.states == std::vector<Index>(steps, 1));
    CHECK(path.log_probability == near(log_chance));

    const Reestimate better = reestimate(chain, sequences_from({symbols}, 2));
    CHECK(better.log_likelihood == near(log_chance));
    check_chances(better.chain.start, {0, 1});
    // The first state is never visited, and keeps its rows.
    check_chances(better.chain.transitions.all(), {1, 0, 0, 1});
    check_chances(better.chain.emissions.all(), {1, 0, 1 - (1.0 / steps), 1.0 / steps});
  }
}

TEST_CASE("a hidden state whose share underflows can win it back little by little") {
  // 9^-1000 is lost to a double. After as many of the other symbol and one more, the odds are 9 to 1.
  const HiddenChain chain = hidden_chain({0.5, 0.5}, {{1, 0}, {0, 1}}, {{0.9, 0.1}, {0.1, 0.9}});
  std::vector<Index> symbols(1000, 0);
  symbols.resize(2001, 1);
  check_chances(filter(chain, symbols).last, {0.1, 0.9});
  check_chances(smooth(chain, symbols)[999], {0.1, 0.9});
  const Reestimate better = reestimate(chain, sequences_from({symbols}, 2));
  check_chances(better.chain.start, {0.1, 0.9});
  CHECK(better.log_likelihood == near(std::log(0.5) + (1000 * std::log(0.09))));
}

TEST_CASE("one step may be less likely than any double") {
  const HiddenChain chain = hidden_chain({1, 0}, {{1, 1e-300}, {0, 1}}, {{1, 0}, {1, 1e-300}});
  const std::vector<Index> symbols{0, 1};
  CHECK(filter(chain, symbols).log_likelihood == near(2 * std::log(1e-300)));
  CHECK(viterbi(chain, symbols).log_probability == near(2 * std::log(1e-300)));
  check_chances(reestimate(chain, sequences_from({symbols}, 2)).chain.transitions.all(), {0, 1, 0, 1});
}

TEST_CASE("Baum-Welch finds the chain that made the symbols, with its states in order") {
  const HiddenChain truth =
      hidden_chain({0.5, 0.5}, {{0.9, 0.1}, {0.2, 0.8}}, {{0.8, 0.15, 0.05}, {0.05, 0.25, 0.7}});
  Random random(13);
  std::vector<std::vector<Index>> each(40);
  for (auto& symbols : each) symbols = symbols_drawn(random, truth, 100);
  const Sequences sequences = sequences_from(each, 3);
  const HiddenFit fit = fit_hidden(sequences, {.restarts = 3});
  CHECK(fit.has_converged);
  // The standard errors are about 0.015.
  const auto is_close = [](double a, double b) { return std::abs(a - b) < 0.05; };
  CHECK(std::ranges::equal(fit.chain.transitions.all(), truth.transitions.all(), is_close));
  CHECK(std::ranges::equal(fit.chain.emissions.all(), truth.emissions.all(), is_close));

  double log_likelihood = 0;
  for (const auto& symbols : each) log_likelihood += PlainPasses(fit.chain, symbols).log_likelihood;
  CHECK(fit.log_likelihood == near(log_likelihood));
  CHECK(fit.log_likelihood > reestimate(truth, sequences).log_likelihood);
  REQUIRE(fit.restarts.size() == 3);
  CHECK(std::ranges::max(fit.restarts) == fit.log_likelihood);
  // One chance of the start is free, two of the moves and four of the symbols.
  const double seen = 4000.0 - std::ranges::count(sequences.symbols, none);
  CHECK(fit.bic == near(log_likelihood - (3.5 * std::log(seen))));
  CHECK(fit.bic > fit_hidden(sequences, {.states = 1, .restarts = 1}).bic);
}

TEST_CASE("a fit from a given chain keeps its order and its zeros, and never gets worse") {
  const HiddenChain from = hidden_chain({1, 0}, {{0.5, 0.5}, {0, 1}}, {{0.4, 0.6}, {0.6, 0.4}});
  const Sequences sequences = sequences_from({{1, 1, 1, 0, 0, 0}, {1, 0, 0}}, 2);
  double before = -INFINITY;
  for (Index most = 0; most < 4; ++most) {
    const HiddenFit fit = fit_hidden(sequences, {.most_iterations = most, .from = from});
    CHECK(fit.iterations == most);
    CHECK_FALSE(fit.has_converged);
    CHECK(fit.log_likelihood > std::exchange(before, fit.log_likelihood));
  }
  // At best each state has its own symbol, and the first stays twice and leaves twice.
  const HiddenFit fit = fit_hidden(sequences, {.from = from});
  CHECK(fit.chain.transitions[1][0] == 0);
  CHECK(fit.chain.emissions[0][1] == doctest::Approx(1).epsilon(1e-4));
  CHECK(fit.bic == doctest::Approx((4 * std::log(0.5)) - (1.5 * std::log(9))).epsilon(1e-5));

  const HiddenChain mute = hidden_chain({1}, {{1}}, {{1, 0}});
  CHECK(fit_hidden(sequences, {.from = mute}).log_likelihood == -INFINITY);
}

TEST_CASE("a hidden fit has one answer for a seed, tells its progress, and can be stopped") {
  Random random(14);
  const Sequences sequences = sequences_from({symbols_drawn(random, any_hidden_chain(random, 3, 4), 60)}, 4);
  std::vector<double> heard;
  const Progress::Listener listen = [&](double fraction) {
    heard.push_back(fraction);
    return true;
  };
  const HiddenFit fit = fit_hidden(sequences, {.states = 3, .restarts = 5}, Progress(listen));
  CHECK(fit.restarts == fit_hidden(sequences, {.states = 3, .restarts = 5}).restarts);
  CHECK(fit.restarts != fit_hidden(sequences, {.states = 3, .restarts = 5, .seed = 2}).restarts);
  CHECK(std::ranges::is_sorted(heard, [](double later, double earlier) { return later < earlier - 1e-12; }));
  CHECK(heard.back() == near(1));

  int calls = 0;
  const Progress::Listener stop = [&](double /*fraction*/) { return ++calls < 8; };
  std::ignore = fit_hidden(sequences, {.states = 3, .restarts = 5}, Progress(stop));
  CHECK(calls == 8);
}

}  // namespace
}  // namespace forkwise
