#include "core/markov/sequence_text.hpp"
#include "core/report/places.hpp"
#include "core/report/render.hpp"
#include "core/report/reports.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

Workbook markov_book(const std::string& keys, const std::string& variables = "") {
  return book(R"({"kind": "markov", "name": "M", )" + keys + "}", variables);
}

MarkovSolution markov_solution(const Workbook& workbook) {
  return std::get<SolvedMarkov>(sound_result(workbook).solved).solution;
}

double cost_of(const std::string& keys) { return markov_solution(markov_book(keys)).courses.at(0).cost; }

Notice first_notice(const Workbook& workbook) {
  return notice_of(workbook, result_of(workbook).problems.at(0), {});
}

TEST_CASE("A cycle correction leaves a one-off cost whole") {
  // 100, 80 and 64 are alive.
  for (const auto& [correction, years] : {std::pair("start", 180), {"end", 144}, {"trapezoid", 162}}) {
    const MarkovSolution solution = markov_solution(markov_book(
        std::string(R"("cycles": 2, "cohort": 100, "willingness_to_pay": 1, "correction": ")") + correction +
        R"(", "states": [{"entry_cost": 10, "effect": 1, "transitions": [null, 0.2]}, {}])"));
    CHECK(solution.courses[0].effect == near(years));
    CHECK(solution.courses[0].cost == near(1000));
    CHECK(solution.courses[0].trace[2][0] == near(64));
  }
}

TEST_CASE("A model's long run may have no limit") {
  const Workbook workbook =
      markov_book(R"("cycles": 5, "states": [{"name": "S", "transitions": [0, 0.25, 0, 0.75]},
      {"name": "A", "transitions": [0, 0, 1]}, {"name": "B", "transitions": [0, 1]}, {"name": "Z"}])");
  const LongRun run = markov_solution(workbook).courses[0].long_run.value_or(LongRun());
  CHECK(!run.has_limit);
  CHECK(run.average == std::vector{0.0, 0.125, 0.125, 0.75});
  CHECK(to_text(report_on(workbook, sound_result(workbook), Part::answer, {}, on_paper))
            .contains("never settle"));
}

TEST_CASE("Simpson's weights add up the counts of a cubic exactly, over any number of cycles") {
  for (const int cycles : {2, 3, 4, 5, 9, 10}) {
    // The share alive after t cycles is 1 - t^3 / 2000.
    const double total = cost_of(R"x("correction": "simpson", "states": [{"cost": 1, "transitions":
        [null, "1 - (2000 - cycle^3) / (2000 - (cycle - 1)^3)"]}, {}], "cycles": )x" +
                                 std::to_string(cycles));
    CHECK(total == near(cycles - (std::pow(cycles, 4) / 8000)));
  }
}

TEST_CASE("Discounting follows the cycle's length") {
  // A monthly 1 in arrears, at 12% a year.
  const double month = std::pow(1.12, -1.0 / 12);
  CHECK(
      cost_of(
          R"("cycles": 24, "cycle_length": "1 / 12", "discount_rate": "12%", "correction": "end", "states": [{"cost": 1}])") ==
      near(month * (1 - std::pow(month, 24)) / (1 - month)));
}

TEST_CASE("Look-up tables step or interpolate, and rates become probabilities without losing small ones") {
  const auto value = [](const std::string& formula) {
    return markov_book(
        R"("cycles": 1, "table_keys": [70, 50, 60, 65], "tables": [{"name": "t", "values": [7, 1, "300%"]}],
        "states": [{"cost": ")" +
        formula + R"("}])");
  };
  for (const auto& [formula, expected] : {std::pair("lookup(t, 59.9)", 1.0),
                                          {"lookup(t, 66)", 3},
                                          {"lookup(t, 200)", 7},
                                          {"lookup(t, 600 * 0.1 * (0.7 / 0.1) / 7)", 3},
                                          {"interpolate(t, 65)", 5},
                                          {"interpolate(t, 70)", 7},
                                          {"prob_from_rate(ln(2))", 0.5},
                                          {"prob_from_rate(ln(2), 2)", 0.75},
                                          {"rate_from_prob(0.75, 2) / ln(2)", 1},
                                          {"prob_from_rate(1e-20) * 1e20", 1}})
    CHECK(markov_solution(value(formula)).courses[0].cost == near(expected));
  CHECK(fault_of(value("lookup(t, 49)")) == Msg::key_outside_table);
  CHECK(fault_of(value("interpolate(t, 71)")) == Msg::key_outside_table);
  CHECK(fault_of(value("lookup(u, 1)")) == Msg::unknown_table);
  CHECK(fault_of(value("t")) == Msg::table_needs_lookup);
  CHECK(fault_of(value("rate_from_prob(1)")) == Msg::rate_of_certainty);
}

TEST_CASE("A problem names its strategy and its first cycle, and stands once at its cell") {
  const Workbook workbook = markov_book(R"("cycles": 30, "strategies": [{"name": "A"}, {"name": "B"}],
      "parameters": [{"name": "slope", "values": [0.01, 0.08]}],
      "states": [{"name": "Up", "transitions": [null, "slope * cycle"]}, {"name": "Down"}])");
  const Result result = result_of(workbook);
  CHECK(result.problems.size() == 1);
  CHECK(result.problem_at({Field::markov_move, result.model.id, 0, 0, 1}) != nullptr);
  CHECK(first_notice(workbook).place == "Chance of “Up” → “Down” under “B”, in cycle 13");
}

TEST_CASE("Unsound Markov models are refused with their cause") {
  const auto fault = [](const std::string& keys) {
    return fault_of(markov_book(keys, R"({"name": "v", "value": 3})"));
  };
  const std::string two = R"("states": [{"cost": 1}, {}])";
  CHECK(fault(R"("cycles": 2.5, )" + two) == Msg::cycles_not_whole);
  CHECK(fault(R"("cycles": "v", )" + two) == Msg::cycles_not_whole);
  CHECK(fault(R"("cycles": 3000, "discount_rate": -0.9, )" + two) == Msg::result_too_large);
  CHECK(fault(R"("cycles": 2, "correction": "custom", )" + two) == Msg::weight_needed);
  CHECK(fault(R"("cycles": 2, "parameters": [{"name": "v", "values": [1]}], )" + two) ==
        Msg::markov_name_taken);
  CHECK(
      fault(
          R"("cycles": 2, "parameters": [{"name": "a", "values": ["b"]}, {"name": "b", "values": ["a"]}], )" +
          two) == Msg::parameter_circle);
  CHECK(fault(R"("cycles": 2, "states": [{"start": 0.6}, {"start": 0.3}])") == Msg::sum_under_one);
  CHECK(fault(R"("cycles": 2, "states": [{"transitions": [0.5, 0.4]}, {}])") == Msg::sum_under_one);
  CHECK(fault(R"("cycles": 100000, "states": [{"cost": "state_time * cycle"}])") == Msg::markov_too_large);
  CHECK(fault(R"("cycles": 2, "symbols": ["a"], "sequences": ["a b"], "states": [{"emissions": [1]}])") ==
        Msg::unknown_symbol);
}

/// A number that depends on the strategy, the cycle and the stay as its weights say, and on the variable `v`.
struct Drift {
  double base = 0;
  double by_strategy = 0;
  double by_cycle = 0;
  double by_stay = 0;

  [[nodiscard]] double at(Index strategy, Index cycle, Index stay, double v) const {
    return v * (base + (by_strategy * strategy) + (by_cycle / cycle) + (by_stay / stay));
  }
  [[nodiscard]] std::string text() const {
    std::string sum = format_exact(base);
    if (by_strategy != 0) sum += " + " + format_exact(by_strategy) + " * which";
    if (by_cycle != 0) sum += " + " + format_exact(by_cycle) + " / cycle";
    if (by_stay != 0) sum += " + " + format_exact(by_stay) + " / state_time";
    return "v * (" + sum + ")";
  }
};

/// Follows every path of one member through three states.
struct PathModel {
  static constexpr Index states = 3;
  Index cycles = 1;
  Correction correction = Correction::trapezoid;
  std::array<Index, states> tunnels{};
  std::array<Drift, states> costs;
  std::array<Drift, states> entries;
  std::array<std::array<Drift, states>, states> chances;
  std::array<std::array<Drift, states>, states> tolls;

  explicit PathModel(Random& random)
      : cycles(1 + random.below(5)), correction(static_cast<Correction>(random.below(3))) {
    const auto drift = [&](double unit) {
      const auto part = [&] { return random.one_in(3) ? random.whole(1, 4) * unit : 0; };
      return Drift{random.whole(0, 4) * unit, part(), part(), part()};
    };
    for (Index from = 0; from < states; ++from) {
      tunnels.at(from) = random.one_in(2) ? 1 + random.below(3) : 99;
      costs.at(from) = drift(10);
      entries.at(from) = drift(7);
      for (Drift& each : chances.at(from)) each = drift(1.0 / 32);
      for (Drift& each : tolls.at(from)) each = drift(3);
    }
  }

  [[nodiscard]] Markov markov() const {
    Markov made = markov_of(std::vector<std::string>(states));
    made.cycles = cycles;
    made.correction = correction;
    made.discount_rate = 0.25;
    made.strategies.resize(2);
    made.parameters = {{"which", {0.0, 1.0}}};
    const auto set = [&](Field field, Index part, Index row, Index column, const std::string& text) {
      apply(made, SetText{{field, 0, part, row, column}, text});
    };
    for (Index from = 0; from < states; ++from) {
      set(Field::markov_cell, 0, from, std::to_underlying(StateCell::cost), costs.at(from).text());
      set(Field::markov_cell, 0, from, std::to_underlying(StateCell::entry_cost), entries.at(from).text());
      set(Field::markov_cell, 0, from, std::to_underlying(StateCell::tunnel),
          std::to_string(tunnels.at(from)));
      for (Index to = 0; to < states; ++to) {
        if (to != from) set(Field::markov_move, 0, from, to, chances.at(from).at(to).text());
        set(Field::markov_move, 1, from, to, tolls.at(from).at(to).text());
      }
    }
    return made;
  }

  [[nodiscard]] double to_come(Index strategy, double v, Index cycle, Index from, Index stay) const {
    if (cycle > cycles) return 0;
    const double opening = std::array{0.5, 1.0, 0.0}.at(std::to_underlying(correction));
    const auto chance_of = [&](Index to) { return chances.at(from).at(to).at(strategy, cycle, stay, v); };
    double total = opening * costs.at(from).at(strategy, cycle, stay, v);
    for (Index to = 0; to < states; ++to) {
      const double chance =
          to != from ? chance_of(to) : 1 - chance_of((to + 1) % states) - chance_of((to + 2) % states);
      const Index next = to == from ? std::min(stay + 1, tunnels.at(from)) : 1;
      total += chance / 1.25 *
               (tolls.at(from).at(to).at(strategy, cycle, stay, v) +
                (to != from ? entries.at(to).at(strategy, cycle, 1, v) : 0) +
                ((1 - opening) * costs.at(to).at(strategy, cycle, next, v)) +
                to_come(strategy, v, cycle + 1, to, next));
    }
    return total;
  }

  [[nodiscard]] double cost(Index strategy, double v) const {
    return entries[0].at(strategy, 1, 1, v) + to_come(strategy, v, 1, 0, 1);
  }
};

TEST_CASE("A cohort's cost is that of all its members' paths, alone and in a batch") {
  Random random(7);
  for (int round = 0; round < 60; ++round) {
    const PathModel paths(random);
    const Workbook workbook = book_of(paths.markov(), {{"v", "0.9"}});
    const Subject subject = subject_of(workbook);
    const MarkovSolution& solution = std::get<SolvedMarkov>(subject.result->solved).solution;
    Batch batch(subject.plan().sheet.tape, subject.slots(), std::array<Slot, 1>{0}, 11);
    for (std::size_t lane = 0; lane < batch.width(); ++lane)
      batch.input(0)[lane] = static_cast<double>(lane) / 10;
    batch.run();
    const auto run = subject.choices->free_run(batch);
    run->run();
    for (Index strategy = 0; strategy < 2; ++strategy) {
      CHECK(solution.courses[strategy].cost == near(paths.cost(strategy, 0.9)));
      CHECK(std::ranges::fold_left(solution.courses[strategy].costs, 0.0, std::plus()) ==
            near(paths.cost(strategy, 0.9)));
      for (const std::size_t lane : {3, 10})
        CHECK(run->option_value(strategy, lane).total ==
              near(paths.cost(strategy, static_cast<double>(lane) / 10)));
    }
    CHECK(same_but_for_ids(must(read_workbook(write_workbook(workbook), {})), workbook));
  }
}

TEST_CASE("A typed number is one input, however many cycles and strategies use it") {
  const Result result = sound_result(
      markov_book(R"("cycles": 9, "strategies": [{}, {}], "parameters": [{"name": "k", "values": [0.01]}],
      "states": [{"cost": 5, "transitions": [null, 0.1, "k * cycle"]}, {}, {}])"));
  CHECK(result.plan().sheet.numbers.size() == 3);
}

TEST_CASE("Edits keep a Markov model's meaning") {
  Workbook workbook = markov_book(
      R"x("cycles": 2, "correction": "start", "strategies": [{"name": "A"}, {"name": "B"}, {"name": "C"}],
      "parameters": [{"name": "fee", "values": [1, 2]}], "table_keys": [0], "tables": [{"name": "t", "values": [0.5]}],
      "states": [{"name": "Up", "start": 1, "cost": "fee", "transitions": [null, "lookup(t, cycle)"]}, {"name": "Down"}])x");
  const Id model = workbook.models[0].id;
  for (const Edit& edit : std::vector<Edit>{
           SetText{{Field::parameter_name, model}, "price"}, SetText{{Field::lookup_name, model}, "risk"},
           Move{{Field::strategy_name, model, 0, 0, 1}, 0}, Move{{Field::markov_state, model}, 1},
           Insert{{Field::markov_state, model, 0, 1}, "Aside"}})
    workbook = forkwise::apply(workbook, edit);
  const MarkovSolution solution = markov_solution(workbook);
  CHECK(solution.courses[0].cost == near(3));
  CHECK(solution.courses[1].cost == near(1.5));
  CHECK(solution.courses[2].cost == near(1.5));
  CHECK(workbook.models[0].as<Markov>()->watched == 2);
}

TEST_CASE("A rename never mixes a variable up with one of a Markov model's own names") {
  // 1 + 2 for the cycles, and twice 10 + 100.
  const Workbook workbook = markov_book(R"("cycles": 2, "parameters": [{"name": "fee", "values": [10]}],
      "states": [{"cost": "cycle + fee + v"}])",
                                        R"({"name": "v", "value": 100}, {"name": "cycle", "value": 7})");
  const Ref parameter{Field::parameter_name, workbook.models[0].id};
  for (const std::vector<SetText>& edits :
       std::vector<std::vector<SetText>>{{{{Field::variable_name, 1}, "cycles"}},
                                         {{{Field::variable_name, 1}, "fee"}},
                                         {{{Field::variable_name, 2}, "other"}},
                                         {{parameter, "v"}, {parameter, "fee"}}}) {
    Workbook edited = workbook;
    for (const SetText& edit : edits) edited = forkwise::apply(edited, edit);
    CHECK(markov_solution(edited).courses[0].cost == near(223));
  }
}

TEST_CASE("Sequences are read as people type them") {
  const std::vector<std::string> words{"light rain", "Sun"};
  const std::vector<Index> expected{0, 1, none, 1};
  for (const char* text : {"light rain, Sun, ?, sun", "Light Rain;SUN;;Sun", "light rain\tSun\t\tSun"})
    CHECK(must(read_sequence(text, words)) == expected);
  for (const char* text : {"HT?T", "h t ? t", "H,T,?,T", "HT ?T"})
    CHECK(must(read_sequence(text, std::vector<std::string>{"H", "T"})) == expected);
}

TEST_CASE("The umbrella world is filtered and smoothed as in the book") {
  // Russell and Norvig, Artificial Intelligence, on two days with an umbrella: 0.818, then 0.883 for both.
  const SequenceReading reading = markov_solution(markov_book(R"("cycles": 1, "symbols": ["umbrella", "none"],
      "sequences": ["umbrella umbrella"], "states": [{"start": 0.5, "transitions": [0.7, 0.3], "emissions": [0.9, "#"]},
      {"start": "#", "transitions": [0.3], "emissions": [0.2, "#"]}])"))
                                      .readings.at(0);
  CHECK(reading.filtering[0][0] == near(9.0 / 11));
  CHECK(reading.filtering[1][0] == near(621.0 / 703));
  CHECK(reading.smoothing[0][0] == near(621.0 / 703));
}

}  // namespace
}  // namespace forkwise
