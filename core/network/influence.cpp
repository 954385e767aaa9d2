#include "core/network/influence.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace forkwise {
namespace {

/// The tables that have not been taken in yet, found by their variables.
class Pool {
 public:
  explicit Pool(std::size_t variables) : holding_(variables) {}

  void add(Index table, const Scope& scope) {
    scopes_.resize(std::max<std::size_t>(scopes_.size(), table + 1));
    scopes_[table] = scope;
    for (const Index variable : scope) holding_[variable].push_back(table);
    all_.push_back(table);
  }

  /// Those that hold the variable, or all for `none`. Their other variables join `scope`.
  std::vector<Index> take(Index variable, Scope& scope) {
    std::vector<Index> taken;
    for (const Index table : std::exchange(variable == none ? all_ : holding_[variable], {})) {
      if (const std::optional<Scope> own = std::exchange(scopes_[table], std::nullopt)) {
        taken.push_back(table);
        scope.insert(scope.end(), own->begin(), own->end());
      }
    }
    std::ranges::sort(scope);
    scope.erase(std::ranges::unique(scope).begin(), scope.end());
    return taken;
  }

 private:
  std::vector<std::optional<Scope>> scopes_;
  std::vector<std::vector<Index>> holding_;
  std::vector<Index> all_;
};

}  // namespace

std::vector<Sum> Course::option_values() const {
  if (!starts_with_choice()) return {rounded_worth(value)};
  const NodePolicy& first = policies.front();
  std::vector<Sum> values;
  for (const double worth : first.worth)
    values.push_back(rounded_worth(value) +
                     (rounded_worth(worth) - rounded_worth(first.worth[first.choices[0]])));
  return values;
}

Timeline::Timeline(const Nodes& nodes, const Structure& structure, const Evidence& evidence)
    : follows(structure.size()) {
  for (const Index node : parents_first(nodes)) {
    if (nodes[node]->kind == NodeKind::decision) {
      decisions.push_back(node);
      if (evidence.states[node] == none) follows[node] = static_cast<Index>(decisions.size());
      continue;
    }
    for (const Index parent : nodes[node]->parents) follows[node] = std::max(follows[node], follows[parent]);
  }
  known_at.assign(structure.size(), static_cast<Index>(decisions.size()));
  for (auto turn = static_cast<Index>(decisions.size()); turn-- > 0;) {
    for (const Index parent : nodes[decisions[turn]]->parents) known_at[parent] = turn;
  }
}

Influence::Influence(const Nodes& nodes, const Structure& structure, const Evidence& evidence,
                     const Timeline& timeline, const Preference& preference)
    : nodes_(nodes), structure_(structure), sizes_(structure.sizes) {
  const auto count = static_cast<Index>(timeline.decisions.size());
  const auto is_utility = [&](Index variable) {
    return variable < nodes.size() && nodes[variable]->kind == NodeKind::utility;
  };
  std::vector<Index> bearing = evidence.variables();
  std::vector<Index> stages;
  for (Index variable = 0; variable < structure.size(); ++variable) {
    if (evidence.states[variable] != none) sizes_[variable] = 1;
    if (is_utility(variable) || timeline.known_at[variable] < count) bearing.push_back(variable);
    stages.push_back(2 * (count - timeline.known_at[variable]));
  }
  for (Index turn = 0; turn < count; ++turn)
    stages[bearing.emplace_back(timeline.decisions[turn])] = (2 * (count - turn)) - 1;
  const std::vector<bool> is_needed = structure.ancestry(std::move(bearing));

  Pool chances(structure.size());
  Pool payoffs(structure.size());
  std::vector<Scope> scopes{{}};
  payoffs.add(0, {});
  const auto add = [&](Pool& pool, Scope scope) {
    std::erase_if(scope, [&](Index variable) { return sizes_[variable] == 1; });
    pool.add(static_cast<Index>(scopes.size()), scope);
    scopes.push_back(std::move(scope));
  };
  for (Index variable = 0; variable < structure.size(); ++variable) {
    if (is_needed[variable])
      add(is_utility(variable) ? payoffs : chances, structure.families[sources_.emplace_back(variable)]);
  }
  for (const auto& [variable, table] : evidence.likelihoods) add(chances, {variable});

  cost_.variables = static_cast<Index>(sources_.size());
  const auto order = elimination_order(scopes, sizes_, stages);
  if (!order) {
    cost_.work = std::numeric_limits<double>::infinity();
    return;
  }
  for (const Index variable : *order) {
    Turn& turn = turns_.emplace_back(variable);
    turn.chances = chances.take(variable, turn.chance_scope);
    if (variable >= nodes.size() || nodes[variable]->is_random()) turn.payoff_scope = turn.chance_scope;
    turn.payoffs = payoffs.take(variable, turn.payoff_scope);
    // Only under a formula does what a gamble is worth depend on what else has been won.
    if (preference.attitude == Attitude::formula && !turn.payoffs.empty())
      std::ranges::copy(payoffs.take(none, turn.payoff_scope), std::back_inserter(turn.payoffs));
    if (turn.payoffs.empty()) turn.payoff_scope.clear();
    for (auto [pool, scope] :
         {std::pair(&chances, &turn.chance_scope), std::pair(&payoffs, &turn.payoff_scope)}) {
      std::erase(*scope, variable);
      const double clique = entries_in(*scope, sizes_) * sizes_[variable];
      cost_.work += (clique + 60) * static_cast<double>(turn.chances.size() + turn.payoffs.size() + 12);
      cost_.bytes += sizeof(double) * clique;
      cost_.largest_clique = std::max(cost_.largest_clique, clique);
      if (cost_.work > limits::inference_work) return;
      add(*pool, *scope);
    }
  }
  cost_.bytes += 3 * sizeof(double) * cost_.largest_clique;
  Scope unused;
  last_chances_ = chances.take(none, unused);
  last_payoffs_ = payoffs.take(none, unused);
}

/// Probabilities are held as logarithms, so that multiplying them and adding payoffs are one operation.
class Influence::Run {
 public:
  Run(const Influence& plan, const Tables& tables, const Evidence& evidence, Utility& utility, double fee)
      : plan_(plan), utility_(utility) {
    tables_.reserve(1 + plan.sources_.size() + evidence.likelihoods.size() + (2 * plan.turns_.size()));
    tables_.push_back({{-utility.preference().sign() * fee}});
    const auto add = [&](std::span<const Index> scope, const Conditional& source, bool is_payoff) {
      Table& table = tables_.emplace_back(std::vector(source.values.begin(), source.values.end()),
                                          dimensions_of(scope, plan.structure_.sizes));
      table.start = fix(table.dimensions, evidence.states);
      for (double& value : table.values) value = is_payoff ? value : std::log(value);
    };
    for (const Index variable : plan.sources_)
      add(plan.structure_.families[variable], tables[variable], is(variable, NodeKind::utility));
    for (const auto& [variable, table] : evidence.likelihoods) add({&variable, 1}, table, false);
  }

  Course finish(const Course* held) && {
    Course course;
    for (const Turn& turn : plan_.turns_) {
      const std::size_t size = plan_.sizes_[turn.variable];
      const bool decides = is(turn.variable, NodeKind::decision);
      Table chance = sum(turn.chances, turn.chance_scope, turn.variable);
      Table payoff = sum(turn.payoffs, turn.payoff_scope, turn.variable);
      std::vector<double> left(payoff.values.size() / size);
      if (decides) {
        const std::size_t place = held != nullptr ? held->policies.size() - 1 - course.policies.size() : 0;
        const bool is_held = held != nullptr && (place > 0 || !held->starts_with_choice());
        course.policies.push_back(
            decide(turn, std::move(payoff.values), is_held ? &held->policies[place] : nullptr, left));
      } else if (!turn.payoffs.empty()) {
        average(chance, payoff, size, left);
      }
      // What is known by a decision does not depend on it.
      std::vector<double> chances_left(chance.values.size() / size, zero_in(Arithmetic::logarithms));
      for (std::size_t i = 0; i < chance.values.size(); ++i) {
        double& total = chances_left[i / size];
        total = decides ? std::max(total, chance.values[i]) : add_logarithms(total, chance.values[i]);
      }
      tables_.push_back({std::move(chances_left), dimensions_of(turn.chance_scope, plan_.sizes_)});
      tables_.push_back({std::move(left), dimensions_of(turn.payoff_scope, plan_.sizes_)});
    }
    std::ranges::reverse(course.policies);
    const bool is_possible = !std::isinf(sum(plan_.last_chances_, {}, none).values[0]);
    course.value = is_possible ? sum(plan_.last_payoffs_, {}, none).values[0] : withheld;
    return course;
  }

 private:
  struct Table {
    std::vector<double> values;
    Dimensions dimensions;
    std::size_t start = 0;

    [[nodiscard]] Operand view() const { return {&values[start], dimensions}; }
  };

  [[nodiscard]] bool is(Index variable, NodeKind kind) const {
    return variable < plan_.nodes_.size() && plan_.nodes_[variable]->kind == kind;
  }

  std::vector<double> added(const Dimensions& dimensions, Operand a, Operand b) {
    std::vector<double> values(entries_of(dimensions), zero_in(Arithmetic::largest));
    contractor_.add_product(Arithmetic::largest, values.data(), dimensions, a, b);
    return values;
  }

  /// With `last` varying fastest. The tables are used up.
  Table sum(std::span<const Index> tables, Scope scope, Index last) {
    if (last != none) scope.push_back(last);
    Table total{.dimensions = dimensions_of(scope, plan_.sizes_)};
    total.values.resize(entries_of(total.dimensions));
    for (const Index table : tables) {
      total.values = added(total.dimensions, total.view(), tables_[table].view());
      tables_[table] = {};
    }
    return total;
  }

  void average(const Table& chance, const Table& payoff, std::size_t size, std::vector<double>& left) {
    const std::vector<double> logarithms =
        added(payoff.dimensions, chance.view(), one_in(Arithmetic::largest));
    for (std::size_t row = 0; row < left.size(); ++row) {
      const std::span<const double> odds = std::span(logarithms).subspan(row * size, size);
      const double most = std::ranges::max(odds);
      weights_.clear();
      totals_.clear();
      for (std::size_t state = 0; state < size; ++state) {
        if (std::isinf(odds[state])) continue;
        weights_.push_back(std::exp(odds[state] - most));
        totals_.push_back(payoff.values[(row * size) + state]);
      }
      left[row] = totals_.empty() ? 0 : utility_.equivalent(weights_, totals_);
    }
  }

  NodePolicy decide(const Turn& turn, std::vector<double> worth, const NodePolicy* held,
                    std::vector<double>& left) const {
    const std::size_t size = plan_.sizes_[turn.variable];
    const double sign = utility_.preference().sign();
    NodePolicy policy{turn.variable, turn.payoff_scope, std::move(worth)};
    for (std::size_t row = 0; row < left.size(); ++row) {
      const double* options = &policy.worth[row * size];
      Index best = held != nullptr ? held->choices[row] : 0;
      for (Index option = 1; held == nullptr && option < size; ++option) {
        if (sign * (rounded_worth(options[option]) - rounded_worth(options[best])).value() > 0) best = option;
      }
      left[row] = options[policy.choices.emplace_back(best)];
    }
    return policy;
  }

  const Influence& plan_;
  Utility& utility_;
  std::vector<Table> tables_;
  std::vector<double> weights_;
  std::vector<double> totals_;
  Contractor contractor_;
};

Course Influence::solve(const Tables& tables, const Evidence& evidence, Utility& utility, double fee,
                        const Course* held) const {
  return Run(*this, tables, evidence, utility, fee).finish(held);
}

}  // namespace forkwise
