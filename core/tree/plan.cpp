#include "core/tree/plan.hpp"

#include "core/model/step_choices.hpp"

namespace forkwise {

namespace {

class TreeChoices final : public StepChoices {
 public:
  explicit TreeChoices(const TreePlan& plan) : StepChoices(plan.preference), plan_(plan) {
    std::vector<Index> first;
    for (const Index each : plan.branches(0)) first.push_back(each);
    if (plan.steps[0].type != NodeType::decision) first = {0};
    if (plan.steps[0].forced != none) first = {plan.steps[0].forced};
    adopt(plan.steps, std::move(first));
  }

 private:
  [[nodiscard]] std::string label(Index step, const Words& words) const override {
    const std::string& name = plan_.node(step).name;
    if (name.empty() && step == 0) return words(yardstick.name);
    return name.empty()
               ? words.name(name, Msg::option_number, plan_.tree->place_among_siblings(steps[step].id))
               : name;
  }

  [[nodiscard]] std::string place(Index step, const Words& words) const override {
    return step == 0 ? words.name(plan_.node(0).name) : path_to(*plan_.tree, steps[step].id);
  }

  const TreePlan& plan_;
};

}  // namespace

TreePlan::TreePlan(Shared<Tree> source, Id model, const FormulaScope& scope)
    : tree(std::move(source)), step_of(tree->nodes.size(), none) {
  SheetBuilder builder(scope);
  preference = builder.preference(tree->objective, model);
  const Slot one = builder.one();
  const bool has_rate = !tree->discount_rate.is_blank();
  discount_rate = builder.cell_or(0, tree->discount_rate, {Field::discount_rate, model}, Rule::rate);
  const Slot growth = builder.derive(Op::add, one, discount_rate);

  struct Waiting {
    Id id;
    Index parent;
    Slot probability;
    Slot compounded;  // what 1 at the root has grown to by the start of this branch
  };
  std::vector<Waiting> waiting{{tree->root, none, one, one}};
  std::vector<SheetBuilder::Entry> entries;
  steps.reserve(tree->nodes.size());
  while (!waiting.empty()) {
    Waiting next = waiting.back();
    waiting.pop_back();
    const Node& source_node = (*tree)[next.id];
    const auto index = static_cast<Index>(steps.size());
    const Ref at{.field = Field::node_payoff, .owner = model, .row = next.id};
    const Slot payoff = builder.cell_or(0, source_node.payoff, at, Rule::amount);
    Step step{.id = next.id,
              .parent = next.parent,

              .typed_payoff = payoff,
              .money = payoff,
              .effect = builder.zero(),
              .probability = next.probability,
              .total = one,
              .type = source_node.type,
              .has_event = source_node.type == NodeType::chance && !source_node.event.empty()};
    if (!source_node.duration.is_blank()) {
      const Ref duration_at = at.with(Field::node_duration);
      const Slot duration = builder.cell(source_node.duration, duration_at, Rule::not_negative);
      if (has_rate) next.compounded = builder.compound(next.compounded, growth, duration, duration_at);
      is_discounted = has_rate;
    }
    const auto discounted = [&](Slot amount, const Ref& place) {
      return next.compounded == one
                 ? amount
                 : builder.checked(builder.derive(Op::divide, amount, next.compounded), place, Rule::amount);
    };
    if (!source_node.payoff.is_blank()) step.money = discounted(payoff, at);
    if (!source_node.effect.is_blank()) {
      const Ref effect_at = at.with(Field::node_effect);
      step.effect = discounted(builder.cell(source_node.effect, effect_at, Rule::amount), effect_at);
    }
    step.payoff = builder.net_benefit(preference, step.money, step.effect, at);
    if (source_node.forced && next.parent != none && steps[next.parent].type == NodeType::decision) {
      steps[next.parent].forced = index;
      has_forced = true;
    }

    Shares shares;
    if (step.type == NodeType::chance) {
      entries.clear();
      for (const Id child : source_node.children) {
        entries.push_back({&(*tree)[child].probability, {Field::node_probability, model, 0, child}});
      }
      shares = builder.probabilities(entries, at.with(Field::node_branches));
      step.total = shares.total;
    }
    for (auto i = static_cast<Index>(source_node.children.size()); i-- > 0;) {
      waiting.push_back({source_node.children[i], index,
                         step.type == NodeType::chance ? shares.first + i : one, next.compounded});
    }
    has_events = has_events || step.has_event;
    step_of[next.id] = index;
    steps.push_back(step);
  }
  find_ends(steps);
  sheet = std::move(builder).finish();
}

std::vector<double> TreePlan::totals(std::span<const double> slots) const {
  std::vector<double> paid(steps.size());
  std::vector<double> ends;
  for (Index i = 0; i < steps.size(); ++i) {
    paid[i] = (i > 0 ? paid[steps[i].parent] : 0) + slots[steps[i].payoff];
    if (steps[i].type == NodeType::end) ends.push_back(paid[i]);
  }
  return ends;
}

Plan::ChoicesOrWhyNot TreePlan::choices(std::span<const double> /*slots*/) const {
  return std::make_shared<TreeChoices>(*this);
}

}  // namespace forkwise
