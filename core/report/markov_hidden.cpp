// What a hidden Markov model makes of its sequences.
#include "core/math/pairs.hpp"
#include "core/report/markov.hpp"

namespace forkwise {
namespace {

std::size_t likeliest_of(std::span<const double> shares) {
  return static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin());
}

std::string seen_at(const Words& words, const Markov& markov, const SequenceReading& reading,
                    std::size_t step) {
  return reading.symbols[step] == none ? "?" : symbol_name(words, markov, reading.symbols[step]);
}

std::string impossible_step(const Words& words, const Markov& markov, const SequenceReading& reading) {
  const Index step = reading.filtered.impossible_at;
  return words(Msg::sequence_impossible,
               {{"step", words.count(step + 1)}, {"symbol", seen_at(words, markov, reading, step)}});
}

void write_smoothing(ReportWriter& out, const Markov& markov, const SequenceReading& reading) {
  constexpr std::size_t most_points = 500;
  const std::size_t steps = reading.symbols.size();
  XyChart chart{
      {.title = out.words(Msg::step_heading), .low = 1, .high = static_cast<double>(steps), .is_whole = true},
      {.title = out.words(Msg::probability), .is_percent = true}};
  for (std::size_t state = 0; state < std::min(markov.states.size(), series_inks); ++state) {
    Series& series = chart.series.emplace_back(state_name(out.words, markov, state));
    series.ink = series_ink(state);
    for (std::size_t step = 0; step < steps; step += 1 + (steps / most_points)) {
      series.xs.push_back(static_cast<double>(step + 1));
      series.ys.push_back(reading.smoothing[step][state]);
    }
  }
  const std::size_t listed_every = 1 + (chart.series.front().xs.size() / out.detail.rows);
  out.chart(out.words(Msg::smoothed_title), std::move(chart), listed_every);
}

void write_sequence(ReportWriter& out, const Markov& markov, const SequenceReading& reading) {
  const Words& words = out.words;
  out.listing({words(Msg::step_heading), words(Msg::seen_heading), words(Msg::likeliest_path),
               words(Msg::filtered_heading), words(Msg::smoothed_heading)},
              reading.symbols.size(), [&](std::size_t step) {
                const Index state = reading.path.states[step];
                return std::vector<Entry>{{words.count(step + 1)},
                                          {seen_at(words, markov, reading, step)},
                                          {state_name(words, markov, state)},
                                          out.probability(reading.filtering[step][state]),
                                          out.probability(reading.smoothing[step][state])};
              });
  out.aside(Msg::how_path, {{"likelihood", words.number(reading.filtered.log_likelihood)}});
  if (reading.symbols.size() > 1) write_smoothing(out, markov, reading);
  std::vector header{words(Msg::steps_ahead)};
  for (std::size_t symbol = 0; symbol < markov.symbols.size(); ++symbol)
    header.push_back(symbol_name(words, markov, symbol));
  out.heading(Msg::seen_next);
  out.listing(std::move(header), reading.ahead.symbols.rows(), [&](std::size_t step) {
    std::vector<Entry> entries{{words.count(step + 1)}};
    for (const double chance : reading.ahead.symbols[step]) entries.push_back(out.probability(chance));
    return entries;
  });
}

}  // namespace

Verdict verdict_on_sequence(const Words& words, const SolvedMarkov& solved) {
  const Markov& markov = *solved.plan->markov;
  const SequenceReading& reading = solved.solution.readings.front();
  if (reading.filtered.impossible_at != none)
    return {words(Msg::sequence_impossible_title), impossible_step(words, markov, reading), false};
  const std::size_t state = likeliest_of(reading.filtered.last);
  const std::size_t symbol = likeliest_of(reading.ahead.symbols[0]);
  return {words(Msg::hidden_title, {{"state", state_name(words, markov, state)}}),
          words(Msg::hidden_sentence, {{"probability", words.probability(reading.filtered.last[state])},
                                       {"symbol", symbol_name(words, markov, symbol)},
                                       {"next", words.probability(reading.ahead.symbols[0][symbol])}}),
          false};
}

void write_readings(ReportWriter& out, const SolvedMarkov& solved) {
  const Markov& markov = *solved.plan->markov;
  const std::vector<SequenceReading>& readings = solved.solution.readings;
  const std::size_t shown = std::min(readings.size(), out.detail.columns);
  for (std::size_t i = 0; i < shown; ++i) {
    if (readings[i].symbols.empty()) continue;
    out.heading(Msg::numbered_sequence, {{"number", out.words.count(i + 1)}});
    readings[i].filtered.impossible_at == none
        ? write_sequence(out, markov, readings[i])
        : out.report.add(Paragraph{impossible_step(out.words, markov, readings[i])});
  }
  if (shown < readings.size())
    out.aside(Msg::rows_left_out, {{"count", out.words.count(readings.size() - shown)}});
}

void write_forward_steps(ReportWriter& out, const SolvedMarkov& solved) {
  constexpr std::size_t steps_shown = 3;
  const Markov& markov = *solved.plan->markov;
  const std::optional<HiddenChain> chain = solved.plan->hidden_chain(solved.slots);
  if (!chain || solved.solution.readings.empty()) return;
  const SequenceReading& reading = solved.solution.readings.front();
  for (std::size_t step = 0;
       step < std::min({reading.symbols.size(), steps_shown, std::size_t{reading.filtered.impossible_at}});
       ++step) {
    std::vector<double> before = chain->start;
    if (step > 0)
      std::ranges::copy(forecast(*chain, reading.filtering[step - 1], 1).states[0], before.begin());
    std::vector<double> fits(before.size(), 1);
    for (std::size_t state = 0; state < fits.size() && reading.symbols[step] != none; ++state)
      fits[state] = chain->emissions[state][reading.symbols[step]];
    out.heading(Msg::forward_step,
                {{"step", out.words.count(step + 1)}, {"symbol", seen_at(out.words, markov, reading, step)}});
    if (step == 0) out.aside(Msg::how_forward);
    out.steps(before.size(), [&](std::size_t state) {
      return state_name(out.words, markov, state) + ": " + out.times(before[state], fits[state]) + " / " +
             out.words.probability(dot(before, fits)) + " = " +
             out.words.probability(reading.filtering[step][state]);
    });
  }
}

}  // namespace forkwise
