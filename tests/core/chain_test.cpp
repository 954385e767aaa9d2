#include "core/markov/chain.hpp"

#include <cmath>

#include "tests/core/chain_support.hpp"

namespace forkwise {
namespace {

LongRun long_run_of(const ChanceRows& rows, const std::vector<double>& start) {
  return long_run(chance_table(rows), start);
}

/// Goes up with the chance `up`, and otherwise down. It stays where it would leave the ends.
Matrix<double> ladder_of(std::size_t states, double up) {
  Matrix<double> moves(states, states);
  for (std::size_t state = 0; state < states; ++state) {
    moves[state][std::min(state + 1, states - 1)] += up;
    moves[state][std::max<std::size_t>(state, 1) - 1] += 1 - up;
  }
  return moves;
}

std::vector<double> all_in(std::size_t state, std::size_t states) {
  std::vector<double> start(states);
  start[state] = 1;
  return start;
}

Matrix<double> product_of_chains(const Matrix<double>& a, const Matrix<double>& b) {
  Matrix<double> product(a.rows(), b.columns());
  for (std::size_t row = 0; row < a.rows(); ++row) {
    for (std::size_t via = 0; via < b.rows(); ++via) {
      for (std::size_t to = 0; to < b.columns(); ++to) product[row][to] += a[row][via] * b[via][to];
    }
  }
  return product;
}

TEST_CASE("a chain need not have a limit, though it has an average") {
  // S goes to A or Z. A and B swap, and Z absorbs.
  const LongRun run =
      long_run_of({{0, 0.25, 0, 0.75}, {0, 0, 1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}, {1, 0, 0, 0});
  CHECK_FALSE(run.has_limit);
  check_chances(run.average, {0, 0.125, 0.125, 0.75});
  REQUIRE(run.classes.size() == 2);
  CHECK(run.classes[0].states == std::vector<Index>{1, 2});
  CHECK(run.classes[0].period == 2);
  CHECK(run.classes[1].period == 1);
  check_chances(run.ends_in.all(), {0.25, 0.75, 1, 0, 1, 0, 0, 1});
  check_chances(run.steps, {1, 0, 0, 0});
  check_chances(run.visits, {1, 0, 0, 0});
}

TEST_CASE("a periodic class has a limit if it is filled evenly, or not at all") {
  const ChanceRows swap{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
  CHECK(long_run_of(swap, {0.2, 0.2, 0.6}).has_limit);
  CHECK(long_run_of(swap, {0, 0, 1}).has_limit);
  CHECK_FALSE(long_run_of(swap, {1e-200, 0, 1}).has_limit);
  CHECK_FALSE(long_run_of(swap, {0.5 + 1e-12, 0.5 - 1e-12, 0}).has_limit);

  // Half enter a step late: by the same door they fill the other phase, and by the other door the same one.
  CHECK(long_run_of({{0, 0.5, 0.5, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {0, 0, 1, 0}}, {1, 0, 0, 0}).has_limit);
  CHECK_FALSE(
      long_run_of({{0, 0.5, 0.5, 0}, {0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 1, 0}}, {1, 0, 0, 0}).has_limit);

  // Of 0.7 that trickle in, 0.4, 0.2 and 0.1 arrive at the times 1, 2 and 0 by 3: as if they had started in
  // the cycle's third, second and first states. A start of 0.3, 0.2 and 0 there makes each 0.4.
  const ChanceRows trickle{{0.5, 0.5, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {0, 1, 0, 0}};
  CHECK(long_run_of(trickle, {7.0 / 12, 3.0 / 12, 2.0 / 12, 0}).has_limit);
  CHECK_FALSE(long_run_of(trickle, {7.0 / 12, 3.0 / 12, 0, 2.0 / 12}).has_limit);

  // A loop of two that leaks very slowly keeps its beat.
  const ChanceRows leak{{0, 1, 0, 0}, {1 - 1e-12, 0, 1e-12, 0}, {0, 0, 0, 1}, {0, 0, 1, 0}};
  CHECK(long_run_of(leak, {0.5, 0.5, 0, 0}).has_limit);
  CHECK_FALSE(long_run_of(leak, {0.500001, 0.499999, 0, 0}).has_limit);
}

TEST_CASE("a class's period divides the length of each of its loops") {
  // A ring of 6, with a way back from one state to the first.
  for (const auto& [from, period] : {std::pair{3, 2U}, {2, 3U}, {4, 1U}, {5, 6U}}) {
    Matrix<double> moves(6, 6);
    for (int state = 0; state < 6; ++state) moves[state][(state + 1) % 6] = state == from ? 0.5 : 1;
    moves[from][0] += 0.5;
    CHECK(long_run(moves, all_in(0, 6)).classes.at(0).period == period);
  }
}

TEST_CASE("a fair gambler with i of n wins with the chance i / n, after i (n - i) bets") {
  constexpr std::size_t goal = 299;
  Matrix<double> moves = ladder_of(goal + 1, 0.5);
  for (const std::size_t end : {std::size_t{0}, goal})
    std::ranges::copy(all_in(end, goal + 1), moves[end].begin());
  const LongRun run = long_run(moves, all_in(100, goal + 1));
  for (std::size_t i = 1; i < goal; ++i) {
    CHECK(run.ends_in[i][1] == to_digits(1.0 * i / goal));
    CHECK(run.steps[i] == to_digits(1.0 * i * (goal - i)));
    CHECK(run.visits[i] ==
          to_digits(2.0 * std::min<std::size_t>(i, 100) * (goal - std::max<std::size_t>(i, 100)) / goal));
  }
  CHECK(run.has_limit);
}

TEST_CASE("tiny chances keep their digits in the long run") {
  check_chances(long_run_of({{1 - 1e-12, 1e-12}, {3e-12, 1 - 3e-12}}, {1, 0}).average, {0.75, 0.25});

  const LongRun rare = long_run_of({{1, 1e-20, 3e-20}, {0, 1, 0}, {0, 0, 1}}, {1, 0, 0});
  check_chances(rare.ends_in[0], {0.25, 0.75});
  CHECK(rare.steps[0] == to_digits(2.5e19));

  // Each rung has up / down times the share of the one below, far past a double's range.
  for (const double up : {0x1p-40, 1 - 0x1p-40}) {
    const auto shares = long_run(ladder_of(60, up), all_in(0, 60)).average;
    const double ratio = 0x1p-40 / (1 - 0x1p-40);
    for (int rung = 0; rung < 60; ++rung) {
      CHECK(shares[up < 0.5 ? rung : 59 - rung] == to_digits((1 - ratio) * std::pow(ratio, rung)));
    }
  }

  // The top is reached for certain, though after more steps than a double can count.
  Matrix<double> climb = ladder_of(60, 1e-12);
  std::ranges::copy(all_in(59, 60), climb[59].begin());
  const LongRun slow = long_run(climb, all_in(0, 60));
  check_chances(slow.average, all_in(59, 60));
  CHECK(std::isinf(slow.steps[0]));
}

TEST_CASE("the long run is what running a chain for long gives") {
  Random random(7);
  int without_limit = 0;
  int evenly_filled = 0;
  for (int trial = 0; trial < 400; ++trial) {
    CAPTURE(trial);
    const std::size_t states = 1 + random.below(6);
    Matrix<double> moves(states, states);
    Matrix<double> shares(1, states);
    for (std::size_t state = 0; state < states; ++state) {
      const int ways = random.one_in(3) ? 2 : 1;
      for (int way = 0; way < ways; ++way) moves[state][random.below(states)] += 1.0 / ways;
    }
    for (int half = 0; half < 2; ++half) shares[0][random.below(states)] += 0.5;
    const LongRun run = long_run(moves, shares[0]);

    std::vector<double> visits(states);
    for (int step = 0; step < 100'000; ++step) {
      double moving = 0;
      for (std::size_t state = 0; state < states; ++state) {
        if (run.steps[state] == 0) continue;
        visits[state] += shares[0][state];
        moving += shares[0][state];
      }
      if (moving < 1e-14) break;
      shares = product_of_chains(shares, moves);
    }
    Matrix<double> leap = moves;
    for (int squaring = 0; squaring < 12; ++squaring) leap = product_of_chains(leap, leap);
    shares = product_of_chains(shares, leap);

    constexpr int every_period = 60;
    std::vector<double> average(states);
    bool stays = true;
    for (int step = 0; step < every_period; ++step) {
      const Matrix<double> next = product_of_chains(shares, moves);
      for (std::size_t state = 0; state < states; ++state) {
        average[state] += shares[0][state] / every_period;
        stays = stays && std::abs(next[0][state] - shares[0][state]) < 1e-10;
      }
      shares = next;
    }
    for (std::size_t state = 0; state < states; ++state) {
      CHECK(run.average[state] == near(average[state]));
      CHECK(run.visits[state] == near(visits[state]));
    }
    CHECK(run.has_limit == stays);
    without_limit += stays ? 0 : 1;
    for (const ClosedClass& closed : run.classes) {
      evenly_filled += stays && closed.period > 1 && run.average[closed.states[0]] > 0 ? 1 : 0;
    }
  }
  CHECK(without_limit > 20);
  CHECK(evenly_filled > 10);
}

}  // namespace
}  // namespace forkwise
