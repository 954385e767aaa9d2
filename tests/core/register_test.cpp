#include "core/risks/solve.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

using Ratings = std::vector<std::string>;  // in the order of Rating

Register register_of(const std::vector<Ratings>& rows) {
  Register risks;
  for (const Ratings& row : rows) {
    Cause cause;
    for (std::size_t r = 0; r < row.size(); ++r) cause.ratings.at(r) = Cell::typed(row[r]);
    risks.causes.emplace_back(cause);
  }
  return risks;
}

RegisterSolution ranked(const Register& risks, const Settings& variables = {}) {
  return std::get<SolvedRegister>(sound_result(book_of(risks, variables)).solved).solution;
}

TEST_CASE("Causes are ranked by probability x likelihood x severity") {
  const RegisterSolution solution = ranked(register_of({{"0.5", "0.2", "5", "2"}, {"0.4", "0.75", "3"}}));
  CHECK(solution.ranking == std::vector<Index>{1, 0});
  const RankedCause& first = solution.causes[0];
  CHECK(first.overall == near(0.5));
  CHECK(first.share == near(0.1 / 0.4));
  CHECK(first.score == near(1.25));
  CHECK(first.exposure == near(0.5 * 5 * 2));
  CHECK(first.exposure_rank == 1);
}

TEST_CASE("Noisy-OR posteriors agree with listing every combination of causes") {
  Random random(8);
  for (int trial = 0; trial < 100; ++trial) {
    CAPTURE(trial);
    std::vector<std::pair<double, double>> causes(1 + random.below(5));
    Register risks = register_of({{"0.9", "", "1"}});  // in another group, so it must not count
    for (auto& [probability, likelihood] : causes) {
      probability = random.whole(1, 10) / 10;
      likelihood = random.whole(1, 10) / 10;
      risks.causes.emplace_back(Cause{.group = "Delay", .ratings = {probability, likelihood, 3.0}});
    }
    double total = 0;
    std::vector<double> with_cause(causes.size());
    for (Index present = 0; present < 1U << causes.size(); ++present) {
      const auto has = [&](Index i) { return ((present >> i) & 1U) != 0; };
      double weight = 1;
      double spared = 1;
      for (Index i = 0; i < causes.size(); ++i) {
        weight *= has(i) ? causes[i].first : 1 - causes[i].first;
        spared *= has(i) ? 1 - causes[i].second : 1;
      }
      total += weight * (1 - spared);
      for (Index i = 0; i < causes.size(); ++i) with_cause[i] += has(i) ? weight * (1 - spared) : 0;
    }
    const RegisterSolution solution = ranked(risks);
    CHECK(solution.groups.at(1).probability == near(total));
    for (Index i = 0; i < causes.size(); ++i)
      CHECK(solution.causes[i + 1].posterior == near(with_cause[i] / total));
  }
}

TEST_CASE("Tiny chances still share the blame") {
  CHECK(ranked(register_of({{"1e-20", "", "1"}, {"3e-20", "", "1"}})).causes[0].posterior == near(0.25));
}

TEST_CASE("Causes that tie but for rounding share a rank, in the register's order") {
  const RegisterSolution solution =
      ranked(register_of({{"0.1", "", "1"}, {"0.3", "", "1"}, {"0.1", "", "3"}}));
  CHECK(solution.ranking == std::vector<Index>{1, 2, 0});
  CHECK(solution.causes[1].rank == 1);
  CHECK(solution.causes[2].rank == 1);
  CHECK(solution.causes[0].rank == 3);
}

TEST_CASE("A tier starts at its bound") {
  Register risks = register_of({{"0.49", "", "1"}, {"0.25", "", "2"}, {"0.7", "", "3"}});
  risks.tiers[2].from = 2.1;  // 0.7 x 3 falls just short of it in binary
  const RegisterSolution solution = ranked(risks);
  for (Index tier = 0; tier < 3; ++tier) CHECK(solution.causes[tier].tier == tier);
}

TEST_CASE("Ratings may be words, initials, grades or variables") {
  const RegisterSolution solution =
      ranked(register_of({{"high", "", "VH"}, {"p", "", "Low"}}), {{"p", "0.25"}});
  CHECK(solution.causes[0].overall == near(0.7 * 5));
  CHECK(solution.causes[1].overall == near(0.25 * 2));

  Register graded = register_of({{"1", "", "4"}});
  graded.scales[0] = graded_probability_scale();
  CHECK(ranked(graded).causes[0].overall == near(0.1 * 4));
  apply(graded, SetText{{Field::level_value}, "5%"});
  CHECK(ranked(graded).causes[0].overall == near(0.05 * 4));
}

TEST_CASE("A faulty rating leaves only its own cause unranked") {
  const Result result =
      result_of(book_of(register_of({{"Likely", "", "2"}, {"0.5", "", "6"}, {"0.5", "", "2"}})));
  REQUIRE(result.problems.size() == 2);
  CHECK(result.problems[0].cause.id == Msg::unknown_level);
  CHECK(result.problems[1].cause.id == Msg::not_a_severity);
  CHECK(std::get<SolvedRegister>(result.solved).solution.ranking == std::vector<Index>{2});
}

TEST_CASE("A rating left blank after the response is unchanged") {
  const RegisterSolution solution =
      ranked(register_of({{"0.8", "0.5", "4", "", "0.1"}, {"0.8", "", "4", "", "", "Low"}}));
  CHECK(solution.causes[0].overall_after == near(0.1 * 0.5 * 4));
  CHECK(solution.causes[0].tier == 2);
  CHECK(solution.causes[0].tier_after == 0);
  CHECK(solution.causes[1].overall_after == near(0.8 * 2));
}

}  // namespace
}  // namespace forkwise
