#include "core/simulation/design.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// Beyond this the square of an exponential utility would overflow.
constexpr double largest_exponent = 200;

std::vector<bool> needed_variables(const Workbook& workbook, const Subject& subject,
                                   const Uncertainty& uncertainty) {
  std::vector<bool> needed = subject.plan().sheet.used_slots();
  needed.resize(workbook.variables->size());
  std::set<std::string_view> groups;
  for (const Uncertain& each : uncertainty.variables) {
    if (needed[each.place] && !each.group.empty()) groups.insert(each.group);
  }
  for (const Uncertain& each : uncertainty.variables)
    needed[each.place] = needed[each.place] || groups.contains(each.group);
  for (const Index each : uncertainty.correlated) needed[uncertainty.variables[each].place] = true;
  return needed;
}

}  // namespace

void SimulationSettings::pack(Packer& out) const {
  out.put(static_cast<double>(draws)).put(static_cast<double>(seed)).put(static_cast<double>(groups.size()));
  for (const auto& group : groups) out.put_wholes(group);
}

SimulationSettings SimulationSettings::unpack(Unpacker& in) {
  SimulationSettings settings{in.number<std::uint64_t>(), in.number<std::uint64_t>()};
  for (auto count = in.number<std::size_t>(); count > 0; --count) settings.groups.push_back(in.list<Index>());
  return settings;
}

void Pilot::pack(Packer& out) const {
  out.put_wholes(policy)
      .put(lead)
      .put(reference)
      .put(tie)
      .put(price_step)
      .put(centers)
      .put(scales)
      .put(cutoffs)
      .put(levels);
}

Pilot Pilot::unpack(Unpacker& in) {
  return {in.list<Index>(), in.number<Index>(), in.number(), in.number(), in.number(),
          in.list(),        in.list(),          in.list(),   in.list()};
}

std::expected<Design, Problem> Design::of(const Workbook& workbook, Subject subject,
                                          SimulationSettings settings) {
  Design design{std::move(subject), std::move(settings), uncertainty_of(workbook)};
  const std::vector<Variable>& variables = *workbook.variables;
  const auto refuse = [&](Message why) {
    return std::unexpected(Problem{{Field::model_name, design.subject.result->model.id}, std::move(why)});
  };
  const std::vector<bool> needed = needed_variables(workbook, design.subject, design.uncertainty);
  for (const Problem& problem : design.uncertainty.problems) {
    const Variable* owner = workbook.variable(problem.at.owner);
    // A faulty member changes the rest of its Dirichlet group.
    if (problem.at.field == Field::correlation || needed[owner - variables.data()] ||
        folded(owner->distribution).contains("dirichlet"))
      return std::unexpected(problem);
  }

  std::vector<Slot> uncertain;
  std::map<Index, Index> drawn_at;
  std::map<std::string, std::vector<Index>> dirichlet;
  for (Index i = 0; i < design.uncertainty.variables.size(); ++i) {
    const Uncertain& each = design.uncertainty.variables[i];
    uncertain.push_back(each.place);
    if (!needed[each.place]) continue;
    drawn_at[each.place] = static_cast<Index>(design.drawn.size());
    if (!each.group.empty()) dirichlet[each.group].push_back(drawn_at[each.place]);
    design.drawn.push_back(i);
  }
  if (design.outputs() == 0) return refuse({Msg::simulation_needs_ranges});
  if (design.drawn.empty() && !design.choices().has_luck)
    return refuse({Msg::simulation_needs_distributions});
  const Plan& plan = design.subject.plan();
  if (plan.preference.varies(Batch(plan.sheet.tape, design.subject.slots(), uncertain, 1)))
    return refuse({Msg::attitude_uncertain});
  if ((design.drawn.size() + 10) * design.outputs() > limits::simulated_tables)
    return refuse({Msg::simulation_too_large, {{"limit", format_count(limits::simulated_tables)}}});

  for (auto& [name, members] : dirichlet) {
    if (members.size() <= limits::group_size) design.groups.push_back(std::move(members));
  }
  for (const std::vector<Index>& places : design.settings.groups) {
    std::vector<Index>& members = design.groups.emplace_back();
    for (const Index place : places) {
      if (!drawn_at.contains(place)) return refuse({Msg::group_not_drawn, {{"name", variables[place].name}}});
      members.push_back(drawn_at[place]);
    }
    if (members.size() > limits::group_size)
      return refuse({Msg::group_too_large, {{"limit", format_count(limits::group_size)}}});
  }
  if (!design.has_contest()) design.groups.clear();

  // A block takes a few milliseconds, whatever the model.
  const std::size_t effort = (plan.preference.attitude == Attitude::formula ? 30 : 1) * design.subject.size();
  // A model that overflows the cache in any case at least shares the work of each step among more draws.
  design.lanes =
      std::bit_floor(design.subject.lanes(std::clamp<std::size_t>(4'000'000 / (effort + 1), 8, 32), 256));
  design.block_size = std::bit_floor(std::clamp<std::size_t>(10'000'000 / effort, 256, 32'768));
  return design;
}

Scorer::Scorer(const Design& design, double reference)
    : utility(design.choices().preference, Batch(design.subject.slots())),
      sign_(utility.preference().sign()),
      reference_(reference) {
  if (utility.preference().attitude == Attitude::formula) offset_ = utility.of(reference);
}

double Scorer::score(double value) {
  switch (utility.preference().attitude) {
    case Attitude::exponential:
      return -utility.tolerance() * std::expm1(std::min(exponent(value), largest_exponent));
    case Attitude::formula: return utility.of(value) - offset_;
    default: return sign_ * (value - reference_);
  }
}

void Scorer::score(std::span<const double> values, std::span<double> scores) {
  if (utility.preference().has_utility())
    return void(std::ranges::transform(values, scores.begin(), [&](double each) { return score(each); }));
  std::ranges::transform(values, scores.begin(), [sign = sign_, reference = reference_](double each) {
    return sign * (each - reference);
  });
}

double Scorer::value(double score, double worst, double best) {
  switch (utility.preference().attitude) {
    case Attitude::exponential:
      return reference_ - (sign_ * utility.tolerance() * std::log1p(-score / utility.tolerance()));
    case Attitude::formula: return utility.inverse(score + offset_, worst, best);
    default: return reference_ + (sign_ * score);
  }
}

bool Scorer::is_faithful(double value) const {
  return utility.preference().attitude != Attitude::exponential || exponent(value) < largest_exponent;
}

}  // namespace forkwise
