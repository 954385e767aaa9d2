#include "core/markov/chain.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/markov/wide.hpp"
#include "core/math/compare.hpp"

namespace forkwise {
namespace {

/// By state: the fewest steps to it from `from`, or `none`.
std::vector<Index> distances_from(std::span<const std::vector<Index>> onward, Index from) {
  std::vector<Index> distances(onward.size(), none);
  distances[from] = 0;
  std::vector<Index> found{from};
  for (std::size_t next = 0; next < found.size() && found.size() < distances.size(); ++next) {
    for (const Index to : onward[found[next]]) {
      if (distances[to] != none) continue;
      distances[to] = distances[found[next]] + 1;
      found.push_back(to);
    }
  }
  return distances;
}

void add_times(std::span<Wide> to, Wide factor, std::span<const Wide> row) {
  if (factor.is_zero()) return;
  for (std::size_t i = 0; i < row.size(); ++i) to[i] += factor * row[i];
}

std::vector<Wide> moved_by(std::span<const Wide> shares, const Matrix<Wide>& moves) {
  std::vector<Wide> after(moves.columns());
  for (std::size_t from = 0; from < shares.size(); ++from) add_times(after, shares[from], moves[from]);
  return after;
}

/// States that are all left in the end.
struct Passage {
  Matrix<Wide> moves;       // among them
  std::vector<Wide> exits;  // by state: the chance of a move to none of them

  Passage(const Matrix<double>& transitions, std::span<const Index> states)
      : moves(states.size(), states.size()), exits(states.size()) {
    std::vector<Index> places(transitions.rows(), none);
    for (Index place = 0; place < states.size(); ++place) places[states[place]] = place;
    for (std::size_t from = 0; from < states.size(); ++from) {
      for (std::size_t to = 0; to < places.size(); ++to) {
        (places[to] == none ? exits[from] : moves[from][places[to]]) += Wide(transitions[states[from]][to]);
      }
    }
  }

  /// A step of this, and then one of `next`.
  [[nodiscard]] Passage then(const Passage& next) const {
    Passage both = *this;
    for (std::size_t from = 0; from < exits.size(); ++from) {
      std::ranges::copy(moved_by(moves[from], next.moves), both.moves[from].begin());
      for (std::size_t to = 0; to < exits.size(); ++to) both.exits[from] += moves[from][to] * next.exits[to];
    }
    return both;
  }

  [[nodiscard]] Passage repeated(Index times) const {
    if (times == 1) return *this;
    const Passage half = repeated(times / 2);
    return times % 2 == 0 ? half.then(half) : half.then(half).then(*this);
  }
};

/// Takes a Passage's states out from the last to the first, giving each one's moves to those that led to it.
/// The chance of leaving a state is a sum, never 1 less that of staying, so small chances keep their digits
/// (Grassmann, Taksar and Heyman 1985).
class StateReduction {
 public:
  explicit StateReduction(Passage passage) : moves_(std::move(passage.moves)), stays_(moves_.rows()) {
    for (std::size_t last = stays_.size(); last-- > 0;) {
      const auto onward = moves_[last].first(last);
      stays_[last] = Wide(1) / (sum_of(onward) + passage.exits[last]);
      // In a chain that only moves on, nothing leads back, and the rows need no change.
      const bool leads_back = !std::ranges::all_of(onward, &Wide::is_zero);
      for (std::size_t from = 0; from < last; ++from) {
        const Wide through = moves_[from][last] * stays_[last];
        if (leads_back) add_times(moves_[from], through, onward);
        passage.exits[from] += through * passage.exits[last];
      }
    }
  }

  /// By state: the expected steps spent there.
  [[nodiscard]] std::vector<Wide> visits(std::vector<Wide> start) const {
    for (std::size_t last = start.size(); last-- > 0;) {
      add_times(start, start[last] * stays_[last], moves_[last].first(last));
    }
    for (std::size_t state = 0; state < start.size(); ++state) {
      start[state] *= stays_[state];
      add_times(std::span(start).subspan(state + 1), start[state], moves_[state].subspan(state + 1));
    }
    return start;
  }

  /// By the state begun in: the expected total of `gains`, whose row is had for each step in a state.
  [[nodiscard]] Matrix<Wide> totals(Matrix<Wide> gains) const {
    for (std::size_t last = stays_.size(); last-- > 0;) {
      for (std::size_t from = 0; from < last; ++from) {
        add_times(gains[from], moves_[from][last] * stays_[last], gains[last]);
      }
    }
    for (std::size_t state = 0; state < stays_.size(); ++state) {
      for (std::size_t to = 0; to < state; ++to) add_times(gains[state], moves_[state][to], gains[to]);
      for (Wide& total : gains[state]) total *= stays_[state];
    }
    return gains;
  }

 private:
  Matrix<Wide> moves_;       // between each state and the earlier ones, as they were when it was taken out
  std::vector<Wide> stays_;  // the expected visits to each, before an exit or an earlier state
};

std::vector<Wide> widened_at(std::span<const double> values, std::span<const Index> states) {
  std::vector<Wide> picked;
  for (const Index state : states) picked.emplace_back(values[state]);
  return picked;
}

/// In proportion to the visits between one visit to the first state and the next.
std::vector<double> stationary_of(const Matrix<double>& transitions, std::span<const Index> states) {
  const auto others = states.subspan(1);
  auto visits = StateReduction({transitions, others}).visits(widened_at(transitions[states[0]], others));
  visits.insert(visits.begin(), Wide(1));
  const Wide total = sum_of(visits);
  std::vector<double> shares;
  for (const Wide each : visits) shares.push_back((each / total).narrow());
  return shares;
}

/// Which states lead to which.
class ChainShape {
 public:
  explicit ChainShape(const Matrix<double>& transitions) {
    std::vector<std::vector<Index>> onward(transitions.rows());
    for (Index from = 0; from < onward.size(); ++from) {
      for (Index to = 0; to < onward.size(); ++to) {
        if (transitions[from][to] > 0) onward[from].push_back(to);
      }
    }
    for (Index state = 0; state < onward.size(); ++state) distances_.push_back(distances_from(onward, state));
  }

  [[nodiscard]] Index distance(Index from, Index to) const { return distances_[from][to]; }
  [[nodiscard]] bool leads(Index from, Index to) const { return distance(from, to) != none; }

  /// The states of its closed class. None if it is in no such class.
  [[nodiscard]] std::vector<Index> class_of(Index state) const {
    std::vector<Index> states;
    for (Index to = 0; to < distances_.size(); ++to) {
      if (!leads(state, to)) continue;
      if (!leads(to, state)) return {};
      states.push_back(to);
    }
    return states;
  }

 private:
  std::vector<std::vector<Index>> distances_;
};

Index period_of(const Matrix<double>& transitions, const ChainShape& shape, std::span<const Index> states) {
  Index period = 0;
  for (const Index from : states) {
    for (const Index to : states) {
      if (period == 1 || !(transitions[from][to] > 0)) continue;
      period = std::gcd(period, shape.distance(states[0], from) + 1 - shape.distance(states[0], to));
    }
  }
  return std::max<Index>(period, 1);
}

/// A periodic class's states fall into phases, which it goes through in turn. Its shares settle only if what
/// starts there and all that ever arrives is spread evenly over them. `classes` all have one period.
/// It takes a power of the feeders' moves, which is what keeps a slow leak's beat without a subtraction.
bool fills_evenly(const Matrix<double>& transitions, std::span<const double> start, const ChainShape& shape,
                  std::span<const Index> passed, std::span<const ClosedClass* const> classes) {
  const Index period = classes.front()->period;
  std::vector<Index> feeders;
  for (const Index state : passed) {
    const auto is_fed = [&](const ClosedClass* each) { return shape.leads(state, each->states[0]); };
    if (std::ranges::any_of(classes, is_fed)) feeders.push_back(state);
  }
  // The visits to the feeders at the times that leave each remainder by the period.
  const Passage passage(transitions, feeders);
  std::vector<std::vector<Wide>> visits;
  visits.push_back(StateReduction(passage.repeated(period)).visits(widened_at(start, feeders)));
  while (visits.size() < period) visits.push_back(moved_by(visits.back(), passage.moves));

  return std::ranges::all_of(classes, [&](const ClosedClass* closed) {
    std::vector<Wide> phases(period);  // as if all had been there from the start
    for (const Index state : closed->states) {
      const Index phase = shape.distance(closed->states[0], state) % period;
      phases[phase] += Wide(start[state]);
      for (std::size_t feeder = 0; feeder < feeders.size(); ++feeder) {
        const Wide chance(transitions[feeders[feeder]][state]);
        for (Index time = 0; time < period && !chance.is_zero(); ++time) {
          phases[(phase + period - 1 - time) % period] += visits[time][feeder] * chance;
        }
      }
    }
    const Wide total = sum_of(phases);
    return total.is_zero() || std::ranges::all_of(phases, [&](Wide phase) {
             return std::abs(((phase / total).narrow() * period) - 1) <= slack_for(1);
           });
  });
}

bool shares_settle(const Matrix<double>& transitions, std::span<const double> start, const ChainShape& shape,
                   std::span<const Index> transients, std::span<const ClosedClass> classes) {
  std::vector<Index> passed;
  for (const Index state : transients) {
    Index from = 0;
    while (from < start.size() && (start[from] <= 0 || !shape.leads(from, state))) ++from;
    if (from < start.size()) passed.push_back(state);
  }
  std::map<Index, std::vector<const ClosedClass*>> by_period;
  for (const ClosedClass& closed : classes) {
    if (closed.period > 1) by_period[closed.period].push_back(&closed);
  }
  return std::ranges::all_of(by_period, [&](const auto& alike) {
    return fills_evenly(transitions, start, shape, passed, alike.second);
  });
}

/// Fills in `ends_in`, `steps` and `visits` for the states that are in no closed class.
void follow_transients(LongRun& run, const Matrix<double>& transitions, std::span<const double> start,
                       std::span<const Index> transients) {
  const std::size_t classes = run.classes.size();
  Matrix<Wide> gains(transients.size(), classes + 1);  // the chance of entering each class, and then a step
  for (std::size_t place = 0; place < transients.size(); ++place) {
    for (std::size_t each = 0; each < classes; ++each) {
      gains[place][each] = sum_of(widened_at(transitions[transients[place]], run.classes[each].states));
    }
    gains[place][classes] = Wide(1);
  }
  const StateReduction reduction({transitions, transients});
  const Matrix<Wide> totals = reduction.totals(std::move(gains));
  const std::vector<Wide> visits = reduction.visits(widened_at(start, transients));
  for (std::size_t place = 0; place < transients.size(); ++place) {
    const Index state = transients[place];
    const Wide whole = sum_of(totals[place].first(classes));  // 1, but for rounding
    for (std::size_t each = 0; each < classes; ++each) {
      run.ends_in[state][each] = (totals[place][each] / whole).narrow();
    }
    run.steps[state] = totals[place][classes].narrow();
    run.visits[state] = visits[place].narrow();
  }
}

}  // namespace

LongRun long_run(const Matrix<double>& transitions, std::span<const double> start) {
  const std::size_t count = transitions.rows();
  const ChainShape shape(transitions);
  LongRun run;
  std::vector<Index> transients;
  for (Index state = 0; state < count; ++state) {
    const std::vector<Index> states = shape.class_of(state);
    if (states.empty()) {
      transients.push_back(state);
    } else if (states.front() == state) {
      run.classes.push_back(
          {states, stationary_of(transitions, states), period_of(transitions, shape, states)});
    }
  }

  run.ends_in = {count, run.classes.size()};
  run.steps = run.visits = run.average = std::vector<double>(count);
  follow_transients(run, transitions, start, transients);
  for (std::size_t each = 0; each < run.classes.size(); ++each) {
    const ClosedClass& closed = run.classes[each];
    for (const Index state : closed.states) run.ends_in[state][each] = 1;
    double share = 0;
    for (std::size_t state = 0; state < count; ++state) share += start[state] * run.ends_in[state][each];
    for (std::size_t place = 0; place < closed.states.size(); ++place) {
      run.average[closed.states[place]] = share * closed.stationary[place];
    }
  }
  run.has_limit = shares_settle(transitions, start, shape, transients, run.classes);
  return run;
}

}  // namespace forkwise
