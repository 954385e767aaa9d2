#include "core/markov/cohort.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

/// Enough lanes to keep the processor busy between two steps that depend on each other.
struct Eight {
  static constexpr std::size_t lanes = 8;
  Pair a{}, b{}, c{}, d{};

  friend Eight operator+(const Eight& x, const Eight& y) {
    return {x.a + y.a, x.b + y.b, x.c + y.c, x.d + y.d};
  }
  friend Eight operator*(const Eight& x, const Eight& y) {
    return {x.a * y.a, x.b * y.b, x.c * y.c, x.d * y.d};
  }
};

/// The same arithmetic, in the same order, for one lane or for Eight.
template <class T>
class CohortPass final : public Pass {
 public:
  CohortPass(const Cohort& cohort, Wiring wiring)
      : cohort_(cohort), wiring_(std::move(wiring)), places_(wiring_.inputs.size()) {
    share_inputs();
    for (const Stages& stages : cohort.strategies) {
      const auto twin = std::ranges::find_if(cohort.strategies, [&](const Stages& other) {
        return &other == &stages || moves_alike(other, stages);
      });
      order_.emplace_back(twin - cohort.strategies.begin(), order_.size());
    }
    std::ranges::sort(order_);
    for (std::size_t strategy = 0; strategy < order_.size(); ++strategy)
      routes_.push_back(route_of(strategy));
    const auto varies = [&](ByCycle number) {
      for (Index cycle = 1; cycle <= cohort.cycles; ++cycle) {
        if (wiring_.inputs[number.at(cycle)].stride != 0) return true;
      }
      return false;
    };
    weights_vary_ = varies(cohort.opening) || varies(cohort.closing) || varies({cohort.discounts[0]}) ||
                    varies({cohort.discounts[1]});
    if (!weights_vary_) weigh();
  }

  void run() override {
    for (std::size_t first = 0; first < wiring_.width; first += lanes) {
      const std::size_t count = std::min(lanes, wiring_.width - first);
      for (const auto& [place, source] : varying_)
        std::memcpy(static_cast<void*>(&values_[place]), source + first, count * sizeof(double));
      if (weights_vary_) weigh();
      for (const auto [twin, strategy] : order_) {
        const Stages& stages = cohort_.strategies[strategy];
        if (twin == strategy) follow(stages, routes_[strategy]);
        total(stages);
        for (std::size_t i = 0; i < outputs_.size(); ++i)
          std::memcpy(wiring_.outputs[(strategy * outputs_.size()) + i] + first, &outputs_[i],
                      count * sizeof(double));
      }
    }
  }

  [[nodiscard]] CohortRecord record(const Stages& stages)
    requires std::same_as<T, double>
  {
    follow(stages, route_through(stages, std::vector(stages.states.size(), true)));
    CohortRecord found{.shares = {cohort_.cycles + 1, cohort_.states},
                       .time_in_state = std::vector<double>(cohort_.states)};
    found.by_cycle.fill(std::vector<double>(cohort_.cycles + 1));
    for (Index cycle = 0; cycle <= cohort_.cycles; ++cycle) {
      for (Index stage = 0; stage < stages.states.size(); ++stage) {
        found.shares[cycle][stages.states[stage]] += trace_[cycle][stage];
        if (cycle > 0)
          found.time_in_state[stages.states[stage]] +=
              (number(cohort_.opening, cycle) * trace_[cycle - 1][stage]) +
              (number(cohort_.closing, cycle) * trace_[cycle][stage]);
      }
    }
    for (Index cycle = 1; cycle <= cohort_.cycles; ++cycle) {
      for (const Stages::Reward& each : stages.for_staying)
        found.by_cycle.at(each.measure)[cycle] += for_staying(each, cycle);
      for (const Stages::Reward& each : stages.for_moving)
        found.by_cycle.at(each.measure)[cycle] += for_moving(stages, each, cycle);
    }
    return found;
  }

 private:
  static constexpr std::size_t lanes = std::same_as<T, double> ? 1 : Eight::lanes;

  struct Weights {
    T opening{};  // discounted, like the rest
    T closing{};
    T discount{};
    T row{};  // of the count after this cycle, as its closing and as the next one's opening
  };

  /// The moves that a trace needs, by the stage that they lead to.
  struct Route {
    struct Flow {
      Index from;
      const T* fixed;  // its chance, unless that changes with the cycle
      ByCycle chance;
    };

    std::vector<Flow> flows;
    std::vector<std::pair<Index, Index>> ends;  // a stage, and one past its last flow
  };

  [[nodiscard]] Route route_through(const Stages& stages, const std::vector<bool>& is_needed) const {
    Route route;
    auto move = stages.moves.begin();
    for (Index stage = 0; stage < stages.states.size(); ++stage) {
      for (; move != stages.moves.end() && move->to == stage; ++move) {
        if (is_needed[stage])
          route.flows.push_back(
              {move->from, move->chance.step == 0 ? &number(move->chance, 1) : nullptr, move->chance});
      }
      if (is_needed[stage]) route.ends.emplace_back(stage, static_cast<Index>(route.flows.size()));
    }
    return route;
  }

  /// Without the absorbing stages that earn nothing under any strategy that moves alike, as death does.
  [[nodiscard]] Route route_of(std::size_t strategy) const {
    const Stages& stages = cohort_.strategies[strategy];
    std::vector<bool> is_needed(stages.states.size());
    for (const auto [twin, other] : order_) {
      if (twin != strategy) continue;
      const Stages& alike = cohort_.strategies[other];
      if (cohort_.gives_shares) is_needed.assign(is_needed.size(), true);
      for (const Stages::Move& move : alike.moves)
        is_needed[move.from] = is_needed[move.from] || move.from != move.to;
      for (const Stages::Reward& each : alike.for_staying) is_needed[each.place] = true;
      for (const Stages::Reward& each : alike.for_moving) is_needed[alike.moves[each.place].from] = true;
    }
    return route_through(stages, is_needed);
  }

  static T spread(double value) {
    std::array<double, lanes> all{};
    all.fill(value);
    return std::bit_cast<T>(all);
  }

  /// Equal inputs get one place, which is how strategies are seen to share their transitions.
  void share_inputs() {
    std::unordered_map<std::uint64_t, Index> fixed;
    std::unordered_map<const double*, Index> changing;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const Lanes input = wiring_.inputs[i];
      const auto next = static_cast<Index>(values_.size());
      places_[i] = input.stride == 0
                       ? fixed.try_emplace(std::bit_cast<std::uint64_t>(input[0]), next).first->second
                       : changing.try_emplace(input.values, next).first->second;
      if (places_[i] != next) continue;
      values_.push_back(spread(input[0]));
      if (input.stride != 0) varying_.emplace_back(next, input.values);
    }
  }

  [[nodiscard]] bool moves_alike(const Stages& a, const Stages& b) const {
    const auto same_start = [&](auto x, auto y) {
      return x.first == y.first && places_[x.second] == places_[y.second];
    };
    const auto same_move = [&](const Stages::Move& x, const Stages::Move& y) {
      for (Index cycle = 1; cycle <= (x.chance.step + y.chance.step > 0 ? cohort_.cycles : 1); ++cycle) {
        if (places_[x.chance.at(cycle)] != places_[y.chance.at(cycle)]) return false;
      }
      return x.from == y.from && x.to == y.to;
    };
    return a.states == b.states && std::ranges::equal(a.starts, b.starts, same_start) &&
           std::ranges::equal(a.moves, b.moves, same_move);
  }

  [[nodiscard]] const T& number(ByCycle which, Index cycle) const {
    return values_[places_[which.at(cycle)]];
  }

  void weigh() {
    for (std::size_t measure = 0; measure < measures; ++measure) {
      std::vector<Weights>& all = weights_.at(measure);
      all.assign(cohort_.cycles + 1, {.discount = spread(1)});
      for (Index cycle = 1; cycle <= cohort_.cycles; ++cycle) {
        Weights& now = all[cycle];
        now.discount = all[cycle - 1].discount * number({cohort_.discounts.at(measure)}, 1);
        now.opening = number(cohort_.opening, cycle) * all[cycle - 1].discount;
        now.row = now.closing = number(cohort_.closing, cycle) * now.discount;
        all[cycle - 1].row = all[cycle - 1].row + now.opening;
      }
    }
  }

  void follow(const Stages& stages, const Route& route) {
    const auto* flows = route.flows.data();
    const std::span ends(route.ends);
    const std::size_t count = stages.states.size();
    if (trace_.columns() != count) trace_ = {cohort_.cycles + 1, count};
    std::ranges::fill(trace_[0], T{});
    for (const auto [stage, input] : stages.starts) trace_[0][stage] = number({input}, 1);
    const T* before = trace_[0].data();
    for (Index cycle = 1; cycle <= cohort_.cycles; ++cycle, before += count) {
      T* after = trace_[cycle].data();
      const auto* flow = flows;
      for (const auto [stage, end] : ends) {
        T arrived{};
        for (; flow != flows + end; ++flow)
          arrived = arrived + (before[flow->from] *
                               (flow->fixed != nullptr ? *flow->fixed : number(flow->chance, cycle)));
        after[stage] = arrived;
      }
    }
    occupancies_.assign(measures * count, std::nullopt);
  }

  [[nodiscard]] T for_staying(const Stages::Reward& reward, Index cycle) const {
    const Weights& weights = weights_.at(reward.measure)[cycle];
    return number(reward.amount, cycle) * ((weights.opening * trace_[cycle - 1][reward.place]) +
                                           (weights.closing * trace_[cycle][reward.place]));
  }

  [[nodiscard]] T for_moving(const Stages& stages, const Stages::Reward& reward, Index cycle) const {
    const Stages::Move& move = stages.moves[reward.place];
    return trace_[cycle - 1][move.from] * number(move.chance, cycle) * number(reward.amount, cycle) *
           weights_.at(reward.measure)[cycle].discount;
  }

  /// The discounted cycles spent in a stage, by which any reward that stays the same is multiplied.
  const T& occupancy(Index stage, Index measure) {
    if (places_[cohort_.discounts[0]] == places_[cohort_.discounts[1]]) measure = 0;
    std::optional<T>& known = occupancies_[(measures * stage) + measure];
    if (known) return *known;
    const Weights* weights = weights_.at(measure).data();
    T sum{};
    for (Index cycle = 0; cycle <= cohort_.cycles; ++cycle)
      sum = sum + (weights[cycle].row * trace_[cycle][stage]);
    return known.emplace(sum);
  }

  void total(const Stages& stages) {
    outputs_.assign(cohort_.outputs_each(), T{});
    for (const Stages::Reward& each : stages.for_staying) {
      T sum = outputs_[each.measure];
      if (each.amount.step == 0) sum = sum + (number(each.amount, 1) * occupancy(each.place, each.measure));
      for (Index cycle = 1; each.amount.step != 0 && cycle <= cohort_.cycles; ++cycle)
        sum = sum + for_staying(each, cycle);
      outputs_[each.measure] = sum;
    }
    for (const Stages::Reward& each : stages.for_moving) {
      T sum = outputs_[each.measure];
      for (Index cycle = 1; cycle <= cohort_.cycles; ++cycle) sum = sum + for_moving(stages, each, cycle);
      outputs_[each.measure] = sum;
    }
    for (Index stage = 0; cohort_.gives_shares && stage < stages.states.size(); ++stage) {
      T& share = outputs_[measures + stages.states[stage]];
      share = share + trace_[cohort_.cycles][stage];
    }
  }

  const Cohort& cohort_;
  Wiring wiring_;
  std::vector<Index> places_;  // by input: among the values
  std::vector<T> values_;
  std::vector<std::pair<Index, const double*>> varying_;
  std::vector<std::pair<std::size_t, std::size_t>>
      order_;                  // the first strategy that moves alike, and each strategy
  std::vector<Route> routes_;  // by strategy; empty where an earlier one moves alike
  bool weights_vary_ = false;
  std::array<std::vector<Weights>, measures> weights_;  // by cycle, from 0
  Matrix<T> trace_;
  std::vector<std::optional<T>> occupancies_;
  std::vector<T> outputs_;
};

}  // namespace

std::unique_ptr<Pass> Cohort::start(Wiring wiring) const {
  // A larger trace would not fit any cache eight times over.
  constexpr std::size_t most_entries = 200'000;
  const auto is_small = [&](const Stages& stages) { return stages.states.size() * cycles <= most_entries; };
  if (wiring.width > 2 && std::ranges::all_of(strategies, is_small))
    return std::make_unique<CohortPass<Eight>>(*this, std::move(wiring));
  return std::make_unique<CohortPass<double>>(*this, std::move(wiring));
}

std::size_t Cohort::size(std::span<const double> /*inputs*/) const {
  // Its steps stay in registers and the nearest cache, as instructions do not.
  constexpr std::size_t steps_per_instruction = 16;
  std::size_t steps = 0;
  for (const Stages& each : strategies)
    steps += each.moves.size() + each.for_staying.size() + each.for_moving.size();
  return steps * cycles / steps_per_instruction;
}

std::vector<CohortRecord> Cohort::records(std::span<const double> inputs) const {
  Wiring wiring;
  for (const double& input : inputs) wiring.inputs.push_back({&input, 0});
  CohortPass<double> pass(*this, std::move(wiring));
  std::vector<CohortRecord> all;
  for (const Stages& stages : strategies) all.push_back(pass.record(stages));
  return all;
}

}  // namespace forkwise
