#include "core/markov/solve.hpp"

#include "core/limits.hpp"

namespace forkwise {
namespace {

/// How far past a sequence's end its forecast goes.
constexpr std::size_t steps_ahead = 5;

SequenceReading reading_of(const HiddenChain& chain, const std::vector<Index>& symbols) {
  SequenceReading reading{symbols};
  reading.filtered = filter(chain, symbols, &reading.filtering);
  if (symbols.empty() || reading.filtered.impossible_at != none) return reading;
  reading.smoothing = smooth(chain, symbols);
  reading.path = viterbi(chain, symbols);
  reading.ahead = forecast(chain, reading.filtered.last, steps_ahead);
  return reading;
}

}  // namespace

MarkovSolution solve(const MarkovPlan& plan, std::span<const double> slots) {
  MarkovSolution solution;
  std::vector<double> inputs;
  for (const Slot slot : plan.inputs) inputs.push_back(slots[slot]);
  std::vector<CohortRecord> records = plan.cohort->records(inputs);
  const double size = slots[plan.cohort_size];
  for (Index strategy = 0; strategy < records.size(); ++strategy) {
    CohortRecord& record = records[strategy];
    const MarkovPlan::Outcome& outcome = plan.outcomes[strategy];
    for (double& share : record.shares.all()) share *= size;
    for (std::size_t measure = 0; measure < measures; ++measure) {
      record.by_cycle.at(measure)[0] = slots[outcome.at_start.at(measure)];
      for (double& amount : record.by_cycle.at(measure)) amount *= size;
    }
    StrategyCourse& course = solution.courses.emplace_back(
        std::move(record.shares), std::move(record.by_cycle[0]), std::move(record.by_cycle[1]),
        std::move(record.time_in_state), slots[outcome.totals[0]], slots[outcome.totals[1]]);
    if (plan.cohort->states <= limits::long_run_states) {
      course.long_run = plan.transitions(slots, strategy).transform([&](const Matrix<double>& chances) {
        return long_run(chances, plan.start(slots, strategy));
      });
    }
    solution.values.push_back(Sum::of(slots[outcome.payoff]));
  }
  solution.best = best_of(solution.values, plan.preference.sign());
  if (const std::optional<HiddenChain> chain = plan.hidden_chain(slots)) {
    for (const std::vector<Index>& symbols : plan.sequences)
      solution.readings.push_back(reading_of(*chain, symbols));
  }
  return solution;
}

}  // namespace forkwise
