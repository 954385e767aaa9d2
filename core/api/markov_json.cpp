#include "core/api/markov_json.hpp"

#include <ranges>

#include "core/api/result_json.hpp"
#include "core/report/markov.hpp"

namespace forkwise {
namespace {

void write_rows(JsonText& out, std::string_view key, const Matrix<double>& rows) {
  out.key(key).open_list(JsonText::Layout::line_each);
  for (std::size_t row = 0; row < rows.rows(); ++row) out.numbers(rows[row]);
  out.close();
}

void write_states(JsonText& out, std::string_view key, std::span<const Index> places,
                  std::span<const std::string> names) {
  out.key(key).open_list(JsonText::Layout::one_line);
  for (const Index place : places) out.text(names[place]);
  out.close();
}

void write_long_run(JsonText& out, const LongRun& run, std::span<const std::string> states) {
  out.open_object(JsonText::Layout::line_each);
  out.key("has_limit").flag(run.has_limit);
  out.key("average").numbers(run.average);
  out.objects("classes", run.classes, [&](const ClosedClass& each) {
    write_states(out, "states", each.states, states);
    out.key("period").number(each.period);
    out.key("stationary").numbers(each.stationary);
  });
  write_rows(out, "ends_in", run.ends_in);
  out.key("cycles_to_absorption").numbers(run.steps);
  out.key("visits").numbers(run.visits);
  out.close();
}

void write_reading(JsonText& out, const SequenceReading& reading, std::span<const std::string> states) {
  if (reading.filtered.impossible_at != none)
    return out.key("impossible_at").number(reading.filtered.impossible_at + 1.0);
  out.key("log_likelihood").number(reading.filtered.log_likelihood);
  write_states(out, "path", reading.path.states, states);
  out.key("path_log_probability").number(reading.path.log_probability);
  write_rows(out, "filtered", reading.filtering);
  write_rows(out, "smoothed", reading.smoothing);
  write_rows(out, "next_states", reading.ahead.states);
  write_rows(out, "next_symbols", reading.ahead.symbols);
}

}  // namespace

void write_result(JsonText& out, const SolvedMarkov& solved) {
  const Markov& markov = *solved.plan->markov;
  const MarkovSolution& solution = solved.solution;
  const Words words;
  const std::vector<std::string> states = state_names(words, markov);
  std::vector<std::string> best;
  for (const std::size_t strategy : solution.best) best.push_back(strategy_name(words, markov, strategy));
  out.key("value").number(solution.values[solution.best.front()].value());
  write_best(out, best);
  out.key("states").texts(states);
  const auto write_strategy = [&](std::size_t strategy) {
    const StrategyCourse& course = solution.courses[strategy];
    out.key("name").text(strategy_name(words, markov, strategy));
    out.key("value").number(solution.values[strategy].value());
    out.key("cost").number(course.cost);
    out.key("effect").number(course.effect);
    out.key("time_in_state").numbers(course.time_in_state);
    write_rows(out, "trace", course.trace);
    out.key("costs").numbers(course.costs);
    out.key("effects").numbers(course.effects);
    course.long_run ? write_long_run(out.key("long_run"), *course.long_run, states)
                    : out.key("long_run").null();
  };
  out.objects("options", std::views::iota(std::size_t{0}, solution.courses.size()), write_strategy,
              JsonText::Layout::line_each);
  if (markov.symbols.empty()) return;
  out.key("symbols").texts(markov.symbols);
  out.objects(
      "sequences", solution.readings, [&](const SequenceReading& each) { write_reading(out, each, states); },
      JsonText::Layout::line_each);
}

}  // namespace forkwise
