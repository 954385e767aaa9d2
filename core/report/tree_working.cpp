#include "core/report/kinds.hpp"

namespace forkwise {
namespace {

std::string place_of(const Words& words, const TreePlan& plan, Index step) {
  return step == 0 ? words.name(plan.node(0).name) : path_to(*plan.tree, plan.steps[step].id);
}

/// Branching nodes, each after those below it. In a tree too large to go through, those nearest the root.
std::vector<Index> rollback_order(const TreePlan& plan, std::size_t most) {
  std::vector<Index> order{0};
  for (std::size_t i = 0; i < order.size() && order.size() < most; ++i) {
    for (const Index branch : plan.branches(order[i])) {
      if (plan.steps[branch].type != NodeType::end && order.size() < most) order.push_back(branch);
    }
  }
  std::ranges::sort(order, [&](Index a, Index b) {
    return std::pair(plan.steps[a].end, b) < std::pair(plan.steps[b].end, a);
  });
  return order;
}

void write_discounting(ReportWriter& out, const SolvedTree& tree) {
  const TreePlan& plan = *tree.plan;
  std::vector<Index> discounted;
  for (Index i = 0; i < plan.steps.size(); ++i) {
    if (tree.slots[plan.steps[i].money] != tree.slots[plan.steps[i].typed_payoff]) discounted.push_back(i);
  }
  if (discounted.empty()) return;
  out.heading(Msg::discounting);
  out.aside(Msg::how_discounting, {{"rate", out.words.percent(tree.slots[plan.discount_rate])}});
  out.steps(discounted.size(), [&](std::size_t i) {
    const double typed = tree.slots[plan.steps[discounted[i]].typed_payoff];
    const double present = tree.slots[plan.steps[discounted[i]].money];
    return place_of(out.words, plan, discounted[i]) + ": " + out.times(present / typed, typed) + " = " +
           out.words.number(present);
  });
}

void write_net_benefits(ReportWriter& out, const SolvedTree& tree) {
  const TreePlan& plan = *tree.plan;
  if (!plan.preference.willingness) return;
  const double price = tree.slots[*plan.preference.willingness];
  std::vector<Index> paying;
  for (Index i = 0; i < plan.steps.size(); ++i) {
    if (tree.slots[plan.steps[i].effect] != 0 || tree.slots[plan.steps[i].money] != 0) paying.push_back(i);
  }
  out.heading(Msg::net_benefit);
  out.aside(Msg::how_net_benefit);
  out.steps(paying.size(), [&](std::size_t i) {
    const Step& step = plan.steps[paying[i]];
    return place_of(out.words, plan, paying[i]) + ": " +
           net_benefit_step(out, plan.preference, price, tree.slots[step.effect], tree.slots[step.money],
                            tree.slots[step.payoff]);
  });
}

void write_ends(ReportWriter& out, const SolvedTree& tree) {
  const TreePlan& plan = *tree.plan;
  std::vector<Index> ends;
  for (Index i = 1; i < plan.steps.size(); ++i) {
    if (plan.steps[i].type == NodeType::end && tree.solution.steps[i].reach > 0) ends.push_back(i);
  }
  out.heading(Msg::what_can_happen);
  out.aside(Msg::how_risk_profile);
  out.steps(ends.size(), [&](std::size_t i) {
    std::vector<double> chances;
    for (Index step = ends[i]; step != 0; step = plan.steps[step].parent) {
      if (plan.steps[plan.steps[step].parent].type == NodeType::chance)
        chances.push_back(tree.slots[plan.steps[step].probability]);
    }
    const StepResult& end = tree.solution.steps[ends[i]];
    std::string product = out.series(
        chances.size(), [&](std::size_t c) { return out.words.probability(chances[chances.size() - 1 - c]); },
        " × ");
    if (chances.size() != 1) product += (chances.empty() ? "" : " = ") + out.words.probability(end.reach);
    return out.words(Msg::step_end, {{"path", place_of(out.words, plan, ends[i])},
                                     {"payoff", out.words.amount(end.whole_path())},
                                     {"probability", product}});
  });
}

void write_event(ReportWriter& out, const SolvedTree& tree, const EventValue& event) {
  const Words& words = out.words;
  out.heading(Msg::knowing, {{"name", event.name}});
  if (event.why_not) return out.report.add(Paragraph{words(*event.why_not)});
  out.aside(Msg::how_knowing);
  out.listing({words(Msg::outcome), words(Msg::probability), words(Msg::choose), words(Msg::value)},
              event.outcomes.size(), [&](std::size_t i) {
                const KnownOutcome& known = event.outcomes[i];
                return std::vector<Entry>{
                    out.name(known.name), out.probability(known.probability),
                    known.choice == none ? Entry{"–"} : out.name(tree.plan->node(known.choice).name),
                    out.amount(known.value)};
              });
  std::vector<double> chances;
  std::vector<double> values;
  for (const KnownOutcome& known : event.outcomes) {
    chances.push_back(known.probability);
    values.push_back(known.value);
  }
  const double uninformed = tree.solution.value();
  const Argument evpi{"evpi", words.number(event.evpi)};
  out.report.add(Steps{
      {words(Msg::step_informed,
             {{"sum", mixture(out, tree.plan->preference, chances, values, event.informed_value)}}),
       tree.plan->preference.attitude == Attitude::formula
           ? words(Msg::step_buying_price, {{"price", evpi.value}, {"value", words.number(uninformed)}})
           : words(Msg::step_evpi, {{"larger", words.number(std::max(event.informed_value, uninformed))},
                                    {"smaller", out.term(std::min(event.informed_value, uninformed))},
                                    evpi})}});
}

}  // namespace

std::string rollback_step(const ReportWriter& out, const SolvedTree& tree, Index step) {
  const TreePlan& plan = *tree.plan;
  std::vector<Index> branches;
  for (const Index branch : plan.branches(step)) branches.push_back(branch);
  const auto value = [&](std::size_t i) {
    const StepResult& result = tree.solution.steps[branches[i]];
    return plan.tree->values == TreeValues::whole_path ? result.whole_path() : result.worth.value();
  };
  std::string total = out.words.number(shown_value(plan, tree.solution, tree.slots, step));
  if (branches.empty()) return out.words.number(tree.solution.steps[step].whole_path());
  if (plan.steps[step].forced != none) return out.words(Msg::forced_title, {{"name", total}});
  if (plan.steps[step].type == NodeType::decision) {
    return (plan.sign() > 0 ? "max(" : "min(") +
           out.series(
               branches.size(), [&](std::size_t i) { return out.words.number(value(i)); }, "; ") +
           ") = " + total;
  }
  // A utility formula is of the whole path, however the tree shows its values.
  const bool is_whole = plan.preference.attitude == Attitude::formula;
  std::vector<double> chances;
  std::vector<double> values;
  for (std::size_t i = 0; i < branches.size(); ++i) {
    chances.push_back(tree.slots[plan.steps[branches[i]].probability]);
    values.push_back(is_whole ? tree.solution.steps[branches[i]].whole_path() : value(i));
  }
  return mixture(
      out, plan.preference, chances, values,
      is_whole ? tree.solution.steps[step].whole_path() : shown_value(plan, tree.solution, tree.slots, step));
}

void write_working(ReportWriter& out, const SolvedTree& tree) {
  const TreePlan& plan = *tree.plan;
  if (plan.steps.size() == 1) return out.aside(Msg::tree_empty);
  write_discounting(out, tree);
  write_net_benefits(out, tree);
  write_utility(out, plan.preference, plan.tree->objective, tree.slots);
  out.heading(Msg::rolling_back);
  const Msg usual =
      plan.tree->values == TreeValues::whole_path ? Msg::how_rollback_whole : Msg::how_rollback_ahead;
  out.aside(plan.preference.is_neutral() ? usual : Msg::how_rollback_attitude);
  const std::vector<Index> order = rollback_order(plan, out.detail.rows);
  const auto branching = plan.steps.size() -
                         static_cast<std::size_t>(std::ranges::count(plan.steps, NodeType::end, &Step::type));
  out.steps(branching, [&](std::size_t i) {
    return place_of(out.words, plan, order[i]) + ": " + rollback_step(out, tree, order[i]);
  });
  write_ends(out, tree);
  const std::span<const EventValue> events = tree.solution.information;
  for (const EventValue& event : events.first(std::min(events.size(), out.detail.columns)))
    write_event(out, tree, event);
}

}  // namespace forkwise
