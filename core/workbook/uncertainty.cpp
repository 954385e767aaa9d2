#include "core/workbook/uncertainty.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "core/limits.hpp"
#include "core/math/linear.hpp"
#include "core/model/distribution_text.hpp"
#include "core/model/sheet.hpp"

namespace forkwise {
namespace {

struct Compiled {
  Index place;
  DistributionCall call;
  std::vector<Slot> slots;  // of the arguments; in a discrete distribution, value and probability by turns
  std::vector<std::string> names;
};

Compiled compile(Index place, DistributionCall call, const Ref& at, SheetBuilder& builder) {
  Compiled compiled{place};
  const auto typed = [&](const std::string& text) {
    std::ranges::move(names_in(text), std::back_inserter(compiled.names));
    return Cell::typed(
        text, call.has_decimal_commas && text.contains(',') ? DecimalMark::comma : DecimalMark::unknown);
  };
  std::vector<Cell> cells;
  for (const DistributionCall::Part& part :
       std::span(call.parts).subspan(call.family == dirichlet_family ? 1 : 0))
    cells.push_back(typed(part.text));
  if (call.family == static_cast<std::size_t>(Family::discrete)) {
    std::vector<SheetBuilder::Entry> entries;
    for (const Cell& cell : cells) entries.push_back({&cell, at});
    const Shares shares = builder.probabilities(entries, at);
    for (Index i = 0; i < cells.size(); ++i)
      compiled.slots.insert(compiled.slots.end(),
                            {builder.cell(typed(call.parts[i].key), at, Rule::amount), shares.first + i});
  } else {
    for (const Cell& cell : cells) compiled.slots.push_back(builder.cell(cell, at, Rule::amount));
  }
  compiled.call = std::move(call);
  return compiled;
}

std::expected<Distribution, Message> worked_out(const Compiled& compiled, std::span<const double> slots) {
  std::vector<double> values;
  for (const Slot slot : compiled.slots) values.push_back(slots[slot]);
  if (compiled.call.family == dirichlet_family) {
    if (const bool is_count = values[0] >= 1e-3 && values[0] <= 1e9; !is_count)
      return std::unexpected(Message{Msg::dirichlet_count});
    return Distribution{Family::beta, {values[0], 0}};
  }
  if (compiled.call.family != static_cast<std::size_t>(Family::discrete))
    return distribution_of(compiled.call, values);
  std::map<double, double> chances;
  for (std::size_t i = 0; i < values.size(); i += 2) chances[values[i]] += values[i + 1];
  Distribution discrete{Family::discrete};
  for (const auto& [value, chance] : chances)
    discrete.parameters.insert(discrete.parameters.end(), {value, chance});
  return discrete;
}

/// Each member's second shape is the sum of the others' counts.
void complete_groups(Uncertainty& result, std::span<const Variable> variables) {
  std::map<std::string, std::vector<Uncertain*>> groups;
  for (Uncertain& each : result.variables) {
    if (!each.group.empty()) groups[each.group].push_back(&each);
  }
  for (const auto& [name, members] : groups) {
    double total = 0;
    for (const Uncertain* member : members) total += member->distribution.parameters[0];
    for (Uncertain* member : members)
      member->distribution.parameters[1] = total - member->distribution.parameters[0];
    if (members.size() == 1)
      result.problems.push_back({{Field::variable_distribution, variables[members[0]->place].id},
                                 {Msg::dirichlet_alone, {{"name", name}}}});
  }
  std::erase_if(result.variables, [](const Uncertain& each) {
    return !each.group.empty() && each.distribution.parameters[1] == 0;
  });
}

Ref place_of(const Correlation& correlation) {
  return {Field::correlation, correlation.first, 0, correlation.second};
}

/// A normal copula, with the correlations that give the typed rank correlations. Those of a variable that is
/// not uncertain lie idle.
void correlate(Uncertainty& result, std::span<const Variable> variables,
               std::span<const Correlation> correlations, std::span<const double> ranks) {
  std::map<Id, Index> uncertain;
  for (Index i = 0; i < result.variables.size(); ++i) uncertain[variables[result.variables[i].place].id] = i;
  std::map<std::pair<Index, Index>, double> pairs;
  std::map<std::string_view, Index> by_name;
  Ref last;
  for (std::size_t c = 0; c < correlations.size(); ++c) {
    if (!uncertain.contains(correlations[c].first) || !uncertain.contains(correlations[c].second) ||
        std::isnan(ranks[c]) || ranks[c] == 0)
      continue;
    const Index a = uncertain[correlations[c].first];
    const Index b = uncertain[correlations[c].second];
    last = place_of(correlations[c]);
    if (std::abs(ranks[c]) > 1) return result.problems.push_back({last, {Msg::not_a_correlation}});
    if (!result.variables[a].group.empty() || !result.variables[b].group.empty())
      return result.problems.push_back({last, {Msg::dirichlet_correlated}});
    pairs[std::minmax(a, b)] = 2 * std::sin(std::numbers::pi * ranks[c] / 6);
    for (const Index each : {a, b}) by_name[variables[result.variables[each].place].name] = each;
  }
  if (by_name.size() > limits::correlated_variables)
    return result.problems.push_back(
        {last, {Msg::correlations_too_many, {{"limit", format_count(limits::correlated_variables)}}}});

  for (const auto& [name, each] : by_name) result.correlated.push_back(each);
  result.mixing = {by_name.size(), by_name.size()};
  for (std::size_t i = 0; i < by_name.size(); ++i) {
    result.mixing[i][i] = 1;
    for (std::size_t j = 0; j < i; ++j) {
      if (const auto found = pairs.find(std::minmax(result.correlated[i], result.correlated[j]));
          found != pairs.end())
        result.mixing[i][j] = found->second;
    }
  }
  if (!factorize(result.mixing)) result.problems.push_back({last, {Msg::correlations_clash}});
}

}  // namespace

const Uncertain* Uncertainty::find(Index place) const {
  const auto found = std::ranges::lower_bound(variables, place, {}, &Uncertain::place);
  return found != variables.end() && found->place == place ? &*found : nullptr;
}

Uncertainty uncertainty_of(const FormulaScope& scope, std::span<const Correlation> correlations) {
  const std::span<const Variable> variables = scope.variables;
  if (std::ranges::all_of(variables, &std::string::empty, &Variable::distribution)) return {};
  const auto at = [&](Index place) { return Ref{Field::variable_distribution, variables[place].id}; };
  SheetBuilder builder(scope);
  std::vector<Compiled> compiled;
  std::vector<Slot> uncertain;
  std::map<std::string_view, Slot> slot_named;
  for (Index place = 0; place < variables.size(); ++place) {
    slot_named[variables[place].name] = place;
    if (variables[place].distribution.empty()) continue;
    uncertain.push_back(place);
    auto call = parse_distribution(variables[place].distribution);
    call ? compiled.push_back(compile(place, std::move(*call), at(place), builder))
         : builder.report({at(place), call.error()});
  }
  std::vector<Slot> rank_slots;
  for (const Correlation& each : correlations)
    rank_slots.push_back(builder.cell_or(0, each.rank, place_of(each), Rule::amount));

  const Sheet sheet = std::move(builder).finish();
  SheetValues values = sheet.evaluate(variables);
  Uncertainty result{.problems = std::move(values.problems)};
  std::erase_if(result.problems, [](const Problem& problem) {
    return problem.at.field != Field::variable_distribution && problem.at.field != Field::correlation;
  });
  sort_by_place(result.problems);

  const Batch reach(sheet.tape, values.slots, uncertain, 1);
  std::vector<Problem> more;
  for (const Compiled& each : compiled) {
    if (find_problem(result.problems, at(each.place)) != nullptr) continue;
    const auto drawn = std::ranges::find_if(each.names, [&](const std::string& name) {
      const auto found = slot_named.find(name);
      return found != slot_named.end() && found->second != each.place && reach.varies(found->second);
    });
    // Not by a name, and so by a link.
    const bool links_to_drawn =
        drawn == each.names.end() && variables[each.place].distribution.contains('"') &&
        std::ranges::any_of(each.slots, [&](Slot slot) { return reach.varies(slot); });
    if (links_to_drawn) {
      more.push_back({at(each.place), {Msg::distribution_links_uncertain}});
      continue;
    }
    auto distribution = drawn == each.names.end()
                            ? worked_out(each, values.slots)
                            : std::unexpected(Message{Msg::distribution_uses_uncertain, {{"name", *drawn}}});
    const std::string group = each.call.family == dirichlet_family ? each.call.parts[0].text : "";
    distribution ? result.variables.push_back({each.place, std::move(*distribution), group})
                 : more.push_back({at(each.place), distribution.error()});
  }
  std::ranges::move(more, std::back_inserter(result.problems));
  complete_groups(result, variables);
  std::vector<double> ranks;
  for (const Slot slot : rank_slots) ranks.push_back(values.slots[slot]);
  correlate(result, variables, correlations, ranks);
  sort_by_place(result.problems);
  return result;
}

}  // namespace forkwise
