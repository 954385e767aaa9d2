// From a Markov model to its Cohort, and to the slots that feed it.
#include <numeric>

#include "core/limits.hpp"
#include "core/markov/plan.hpp"
#include "core/markov/sequence_text.hpp"

namespace forkwise {
namespace {

constexpr std::array stay_cells{StateCell::cost, StateCell::effect};
constexpr std::array entry_cells{StateCell::entry_cost, StateCell::entry_effect};
constexpr std::array move_tables{MoveTable::cost, MoveTable::effect};

/// A count that shapes the model, and so cannot follow a variable. `none` if it is not sound.
Index count_in(const Cell& cell, const Ref& at, SheetBuilder& builder) {
  const double count = plain_number_in(cell).value_or(0);
  if (count >= 1 && count <= limits::cycles && count == std::floor(count)) return static_cast<Index>(count);
  builder.report({at,
                  {Msg::cycles_not_whole, {{"limit", format_count(limits::cycles)}}},
                  cell.is_blank() ? Problem::Kind::missing : Problem::Kind::fault});
  return none;
}

/// Of the count after `row` cycles. An odd number of cycles ends with the rule of three eighths.
double simpson_weight(Index row, Index cycles) {
  if (cycles == 1) return 0.5;
  const Index paired = cycles % 2 == 0 ? cycles : cycles - 3;
  double weight = 0;
  if (paired > 0 && row <= paired) weight += (row == 0 || row == paired ? 1 : 2 + (2 * (row % 2))) / 3.0;
  if (paired < cycles && row >= paired) weight += (row == paired || row == cycles ? 3 : 9) / 8.0;
  return weight;
}

class MarkovCompiler {
 public:
  MarkovCompiler(MarkovPlan& plan, Id model, SheetBuilder& builder, Index typed_cycles)
      : plan_(plan),
        markov_(*plan.markov),
        model_(model),
        builder_(builder),
        cohort_(std::make_shared<Cohort>()),
        cells_(markov_, model, builder, typed_cycles) {
    cohort_->cycles = plan.cycles;
    cohort_->states = static_cast<Index>(markov_.states.size());
    cohort_->gives_shares = !plan.has_rewards;
  }

  void run(std::array<Slot, measures> discounts) {
    cohort_->discounts = {input(discounts[0]), input(discounts[1])};
    weigh_counts();
    for (const auto& state : markov_.states) {
      const auto row = static_cast<Index>(tunnels_.size());
      const Cell& longest = (*state)[StateCell::tunnel];
      tunnels_.push_back(longest.is_blank() ? none : count_in(longest, at(row, StateCell::tunnel), builder_));
    }
    for (strategy_ = 0; strategy_ < markov_.strategies.size() && fits(); ++strategy_) add_strategy();
    if (!fits()) return builder_.report({{Field::markov_cycles, model_}, {Msg::markov_too_large}});
    strategy_ = 0;
    if (!markov_.symbols.empty()) add_observations();
    add_outcomes();
    plan_.cohort = cohort_;
  }

 private:
  /// A move, with what is paid on it, before the moves are put in order.
  struct Crossing {
    Stages::Move move;
    std::array<std::optional<ByCycle>, measures> amounts;
  };

  [[nodiscard]] Ref at(Index state, StateCell cell) const {
    return {Field::markov_cell, model_, 0, state, std::to_underlying(cell)};
  }
  [[nodiscard]] Ref at(MoveTable table, Index from, Index to) const {
    return {Field::markov_move, model_, std::to_underlying(table), from, to};
  }
  [[nodiscard]] bool fits() const {
    return !cells_.is_full() && plan_.inputs.size() <= limits::markov_slots &&
           stages_ * (plan_.cycles + 1.0) <= limits::trace_entries &&
           moves_ * plan_.cycles <= limits::cohort_work;
  }

  Index input(Slot slot) {
    plan_.inputs.push_back(slot);
    return static_cast<Index>(plan_.inputs.size() - 1);
  }

  template <class SlotAt>
  ByCycle by_cycle(bool changes, const SlotAt& slot_at) {
    const ByCycle made{static_cast<Index>(plan_.inputs.size()), changes ? 1U : 0U};
    const Index count = changes && fits() ? plan_.cycles : 1;
    for (Index cycle = 1; cycle <= count; ++cycle) input(slot_at(cycle));
    return {made.first, count > 1 ? made.step : 0};
  }

  void note(const Ref& place, const Cell& cell, Index time, ByCycle where) {
    if (time == 1 && cell.number() == nullptr) plan_.worked_out.emplace(std::pair(place, strategy_), where);
  }

  /// A stay cannot be longer than the time so far, so such occasions are not worked out, and cannot be at
  /// fault.
  ByCycle amount(const Cell& cell, const Ref& place, Index time, Index first_cycle) {
    const ByCycle made = by_cycle(cells_.dependence(cell, strategy_).cycle, [&](Index cycle) {
      const bool can_occur = cycle >= first_cycle || !cells_.dependence(cell, strategy_).cycle;
      return can_occur ? cells_.slot(cell, place, Rule::amount, {strategy_, cycle, time}) : builder_.zero();
    });
    note(place, cell, time, made);
    return made;
  }

  /// A count between two cycles belongs half to each.
  void weigh_counts() {
    const Correction correction = plan_.has_rewards || markov_.correction != Correction::custom
                                      ? markov_.correction
                                      : Correction::trapezoid;
    if (correction < Correction::simpson) {
      const double opening = std::array{0.5, 1.0, 0.0}.at(std::to_underlying(correction));
      cohort_->opening = {input(builder_.constant(opening))};
      cohort_->closing = {input(builder_.constant(1 - opening))};
      return;
    }
    const Ref place{Field::markov_weight, model_};
    if (const Dependence depends = cells_.dependence(markov_.weight, 0);
        correction == Correction::custom &&
        (markov_.weight.is_blank() || depends.strategy || depends.state_time))
      builder_.report({place,
                       {Msg::weight_needed},
                       markov_.weight.is_blank() ? Problem::Kind::missing : Problem::Kind::fault});
    std::vector<Slot> weights;
    for (Index row = 0; row <= plan_.cycles; ++row) {
      const Slot whole = correction == Correction::simpson
                             ? builder_.constant(simpson_weight(row, plan_.cycles))
                             : cells_.slot(markov_.weight, place, Rule::not_negative, {0, row, 1});
      weights.push_back(row == 0 || row == plan_.cycles
                            ? whole
                            : builder_.derive(Op::multiply, whole, builder_.constant(0.5)));
    }
    cohort_->opening = by_cycle(true, [&](Index cycle) { return weights[cycle - 1]; });
    cohort_->closing = by_cycle(true, [&](Index cycle) { return weights[cycle]; });
  }

  [[nodiscard]] Dependence dependence(std::span<const Cell> row) {
    Dependence all;
    for (const Cell& cell : row) all |= cells_.dependence(cell, strategy_);
    return all;
  }

  [[nodiscard]] Index stages_of(Index place) {
    const MarkovState& state = *markov_.states[place];
    Dependence all = dependence(state[MoveTable::chance]);
    for (std::size_t measure = 0; plan_.has_rewards && measure < measures; ++measure) {
      all |= dependence(state[move_tables.at(measure)]);
      all |= cells_.dependence(state[stay_cells.at(measure)], strategy_);
    }
    return all.state_time ? std::min(tunnels_[place], plan_.cycles + 1) : 1;
  }

  void add_strategy() {
    Stages& stages = cohort_->strategies.emplace_back();
    plan_.outcomes.emplace_back();
    for (Index place = 0; place < markov_.parameters.size(); ++place) {
      plan_.worked_out[{{Field::parameter_value, model_, 0, place, strategy_}, strategy_}] =
          by_cycle(cells_.parameter_dependence(place, strategy_).cycle,
                   [&](Index cycle) { return cells_.parameter(place, {strategy_, cycle, 1}); });
    }
    first_stages_.clear();
    for (Index state = 0; state < cohort_->states && fits(); ++state) {
      first_stages_.push_back(static_cast<Index>(stages.states.size()));
      stages.states.insert(stages.states.end(), stages_of(state), state);
      stages_ += static_cast<double>(stages.states.size() - first_stages_.back());
    }
    first_stages_.push_back(static_cast<Index>(stages.states.size()));
    std::vector<Crossing> crossings;
    for (Index stage = 0; stage < stages.states.size() && fits(); ++stage) {
      const Index state = stages.states[stage];
      const Index time = stage - first_stages_[state] + 1;
      if (time <= plan_.cycles) add_moves(stage, state, time, crossings);
      for (Index measure = 0; plan_.has_rewards && measure < measures; ++measure) {
        const Cell& cell = (*markov_.states[state])[stay_cells.at(measure)];
        if (!cell.is_blank())
          stages.for_staying.push_back(
              {stage, amount(cell, at(state, stay_cells.at(measure)), time, time - 1), measure});
      }
    }
    if (!fits()) return;
    add_crossings(stages, std::move(crossings));
    add_start(stages);
  }

  void add_moves(Index stage, Index from, Index time, std::vector<Crossing>& crossings) {
    const MarkovState& state = *markov_.states[from];
    const std::vector<Cell>& row = state[MoveTable::chance];
    const bool has_rest = std::ranges::any_of(row, &Cell::is_rest);
    std::vector<SheetBuilder::Entry> entries;
    for (Index to = 0; to < row.size(); ++to) {
      if (!row[to].is_blank() || (to == from && !has_rest))
        entries.push_back({row[to].is_blank() ? &rest_ : &row[to], at(MoveTable::chance, from, to)});
    }
    const Dependence depends = dependence(row);
    plan_.outcomes.back().changes_with_time |= depends.cycle || depends.state_time;
    std::vector<Slot> firsts;  // by cycle
    for (Index cycle = 1; cycle <= (depends.cycle ? plan_.cycles : 1) && fits(); ++cycle) {
      firsts.push_back(
          depends.cycle && cycle < time
              ? none
              : cells_.shares(entries, at(MoveTable::chance, from, none), {strategy_, cycle, time}).first);
    }
    for (Index i = 0; i < entries.size() && fits(); ++i) {
      const Index to = entries[i].at.column;
      if (row[to] == Cell(0.0)) continue;
      const ByCycle chance = by_cycle(depends.cycle, [&](Index cycle) {
        return firsts[cycle - 1] == none ? builder_.zero() : firsts[cycle - 1] + i;
      });
      note(entries[i].at, row[to], time, chance);
      ++moves_;
      Crossing& added = crossings.emplace_back(Stages::Move{
          stage, to == from ? std::min(stage + 1, first_stages_[from + 1] - 1) : first_stages_[to], chance});
      for (std::size_t measure = 0; plan_.has_rewards && measure < measures; ++measure) {
        const MoveTable table = move_tables.at(measure);
        if (!state[table][to].is_blank())
          added.amounts.at(measure) = amount(state[table][to], at(table, from, to), time, time);
      }
    }
  }

  void add_crossings(Stages& stages, std::vector<Crossing> crossings) {
    std::ranges::stable_sort(crossings, {}, [](const Crossing& each) { return each.move.to; });
    entering_.assign(cohort_->states, {});
    for (Index state = 0; plan_.has_rewards && state < cohort_->states; ++state) {
      for (std::size_t measure = 0; measure < measures; ++measure) {
        const Cell& cell = (*markov_.states[state])[entry_cells.at(measure)];
        if (!cell.is_blank())
          entering_[state].at(measure) = amount(cell, at(state, entry_cells.at(measure)), 1, 1);
      }
    }
    for (const auto& [move, amounts] : crossings) {
      const auto place = static_cast<Index>(stages.moves.size());
      stages.moves.push_back(move);
      const bool arrives = stages.states[move.from] != stages.states[move.to];
      for (Index measure = 0; measure < measures; ++measure) {
        for (const auto& paid :
             {amounts.at(measure), arrives ? entering_[stages.states[move.to]].at(measure) : std::nullopt}) {
          if (paid) stages.for_moving.push_back({place, *paid, measure});
        }
      }
    }
  }

  void add_start(Stages& stages) {
    std::vector<SheetBuilder::Entry> entries;
    for (Index state = 0; state < cohort_->states; ++state) {
      const Cell& share = (*markov_.states[state])[StateCell::start];
      if (!share.is_blank()) entries.push_back({&share, at(state, StateCell::start)});
    }
    if (entries.empty()) entries.push_back({&rest_, at(0, StateCell::start)});
    const Shares shares = cells_.shares(entries, at(none, StateCell::start), {strategy_});
    for (Slot slot = shares.first; const SheetBuilder::Entry& entry : entries) {
      stages.starts.emplace_back(first_stages_[entry.at.row], input(slot++));
      note(entry.at, *entry.cell, 1, {stages.starts.back().second});
    }
    const MarkovStrategy& strategy = markov_.strategies[strategy_];
    for (std::size_t measure = 0; measure < measures; ++measure) {
      Slot& total = plan_.outcomes.back().at_start.at(measure) = builder_.zero();
      if (!plan_.has_rewards) continue;
      const Ref place{measure == 0 ? Field::strategy_cost : Field::strategy_effect, model_, 0, 0, strategy_};
      const Cell& own = measure == 0 ? strategy.cost : strategy.effect;
      total = cells_.slot(own, place, Rule::amount, {strategy_});
      note(place, own, 1, {input(total)});
      for (const auto [stage, share] : stages.starts) {
        if (const std::optional<ByCycle>& paid = entering_[stages.states[stage]].at(measure))
          total = builder_.derive(
              Op::add, total, builder_.derive(Op::multiply, plan_.inputs[share], plan_.inputs[paid->first]));
      }
    }
  }

  void add_observations() {
    Dependence all{.cycle = plan_.outcomes.front().changes_with_time};
    for (Index state = 0; state < cohort_->states; ++state) {
      const std::vector<Cell>& row = markov_.states[state]->emissions;
      const Ref whole{Field::emission, model_, 0, state, none};
      std::vector<SheetBuilder::Entry> entries;
      for (Index symbol = 0; symbol < row.size(); ++symbol) {
        if (!row[symbol].is_blank())
          entries.push_back({&row[symbol], {Field::emission, model_, 0, state, symbol}});
      }
      if (entries.empty()) {
        builder_.report({whole, {Msg::emissions_missing}, Problem::Kind::missing});
        continue;
      }
      all |= dependence(row);
      for (Slot slot = cells_.shares(entries, whole, {}).first; const SheetBuilder::Entry& entry : entries) {
        if (entry.cell->number() == nullptr) note(entry.at, *entry.cell, 1, {input(slot)});
        ++slot;
      }
    }
    if (all.cycle || all.state_time)
      builder_.report({{Field::symbol_name, model_}, {Msg::hidden_changes_with_time}});
    std::size_t steps = 0;
    for (Index row = 0; const std::string& text : *markov_.sequences) {
      const Ref place{Field::markov_sequence, model_, 0, row++};
      auto symbols = read_sequence(text, markov_.symbols);
      if (!symbols) builder_.report({place, symbols.error()});
      steps += plan_.sequences.emplace_back(std::move(symbols).value_or(std::vector<Index>())).size();
      if (steps > limits::sequence_entries / cohort_->states)
        return builder_.report({place,
                                {Msg::sequences_too_long,
                                 {{"limit", format_count(limits::sequence_entries / cohort_->states)}}}});
    }
  }

  void add_outcomes() {
    const std::vector<Slot> outputs =
        builder_.call(cohort_, plan_.inputs, plan_.outcomes.size() * cohort_->outputs_each());
    for (Index strategy = 0; strategy < plan_.outcomes.size(); ++strategy) {
      MarkovPlan::Outcome& outcome = plan_.outcomes[strategy];
      const auto own =
          std::span(outputs).subspan(strategy * cohort_->outputs_each(), cohort_->outputs_each());
      const Ref place{Field::strategy_name, model_, 0, 0, strategy};
      const auto for_cohort = [&](Slot each) {
        return builder_.checked(builder_.derive(Op::multiply, plan_.cohort_size, each), place, Rule::amount);
      };
      for (std::size_t measure = 0; measure < measures; ++measure)
        outcome.totals.at(measure) =
            for_cohort(builder_.derive(Op::add, outcome.at_start.at(measure), own[measure]));
      outcome.shares.assign(own.begin() + measures, own.end());
      outcome.payoff = plan_.has_rewards ? builder_.net_benefit(plan_.preference, outcome.totals[0],
                                                                outcome.totals[1], place)
                                         : for_cohort(outcome.shares[markov_.watched]);
    }
  }

  MarkovPlan& plan_;
  const Markov& markov_;
  Id model_;
  SheetBuilder& builder_;
  std::shared_ptr<Cohort> cohort_;
  MarkovCells cells_;
  const Cell rest_ = Cell::rest();
  std::vector<Index> tunnels_;  // by state: the most stages that it may have
  double stages_ = 0;           // so far, over all strategies
  double moves_ = 0;

  Index strategy_ = 0;
  std::vector<Index> first_stages_;  // by state, and one past the last
  std::vector<std::array<std::optional<ByCycle>, measures>> entering_;
};

}  // namespace

void compile_markov(MarkovPlan& plan, Id model, SheetBuilder& builder, Index until) {
  const Markov& markov = *plan.markov;
  const auto setting = [&](const Cell& cell, Field field, Rule rule, Slot if_blank) {
    const Slot slot = cell.is_blank() ? if_blank : builder.cell(cell, {field, model}, rule);
    plan.inputs.push_back(slot);
    for (Index strategy = 0; strategy < markov.strategies.size(); ++strategy)
      plan.worked_out[{{field, model}, strategy}] = {static_cast<Index>(plan.inputs.size() - 1)};
    return slot;
  };
  plan.cohort_size = setting(markov.cohort, Field::markov_cohort, Rule::not_negative, builder.one());
  std::array<Slot, measures> discounts{builder.one(), builder.one()};
  if (plan.has_rewards) {
    const Slot length =
        setting(markov.cycle_length, Field::markov_cycle_length, Rule::not_negative, builder.one());
    const auto discount = [&](Slot rate) {
      return builder.derive(Op::power, builder.derive(Op::add, builder.one(), rate),
                            builder.derive(Op::negate, length, length));
    };
    const Slot rate = setting(markov.discount_rate, Field::discount_rate, Rule::rate, builder.zero());
    discounts = {discount(rate), discount(setting(markov.effect_discount_rate, Field::effect_discount_rate,
                                                  Rule::rate, rate))};
  }
  const Index cycles = count_in(markov.cycles, {Field::markov_cycles, model}, builder);
  // One cycle stands in for an unsound number, so that the other cells still show their values and problems.
  const Index typed = cycles == none ? 1 : cycles;
  plan.cycles = until != none ? until : typed;
  MarkovCompiler(plan, model, builder, typed).run(discounts);
}

}  // namespace forkwise
