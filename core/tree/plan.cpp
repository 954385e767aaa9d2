#include "core/tree/plan.hpp"

namespace forkwise {

TreePlan::TreePlan(Shared<Tree> source, Id model, std::span<const Variable> variables)
    : tree(std::move(source)), step_of(tree->nodes.size(), none) {
  SheetBuilder builder(variables);
  builder.objective(tree->objective, model);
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
              .end = index + 1,
              .typed_payoff = payoff,
              .payoff = payoff,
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
    if (next.compounded != one && !source_node.payoff.is_blank()) {
      step.payoff = builder.checked(builder.derive(Op::divide, payoff, next.compounded), at, Rule::amount);
    }
    if (source_node.forced && next.parent != none && steps[next.parent].type == NodeType::decision) {
      steps[next.parent].forced = index;
      has_forced = true;
    }

    Distribution shares;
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
  for (std::size_t i = steps.size() - 1; i > 0; --i) {
    Index& end = steps[steps[i].parent].end;
    end = std::max(end, steps[i].end);
  }
  sheet = std::move(builder).finish();
}

void TreePlan::roll_step(Index index, const Batch& batch, std::span<Sum> worth, Forcing forcing) const {
  const Step& step = steps[index];
  const std::size_t width = batch.width();
  const auto lanes_of = [&](Index other) { return worth.subspan(other * width, width); };
  const std::span<Sum> own = lanes_of(index);
  if (step.type == NodeType::decision) {
    const bool forced = step.forced != none && forcing == Forcing::obeyed;
    std::ranges::copy(lanes_of(forced ? step.forced : index + 1), own.begin());
    const double direction = sign();
    for (Index branch = steps[index + 1].end; !forced && branch < step.end; branch = steps[branch].end) {
      const std::span<const Sum> rival = lanes_of(branch);
      for (std::size_t i = 0; i < width; ++i) {
        if (direction * rival[i].total > direction * own[i].total || std::isnan(rival[i].total))
          own[i] = rival[i];
      }
    }
  } else {
    // Zero, unless the probabilities are unsound.
    const Lanes total = batch[step.total];
    for (std::size_t i = 0; i < width; ++i) own[i] = Sum::of(0 * total[i]);
    for (const Index branch : branches(index)) {
      const Lanes probability = batch[steps[branch].probability];
      const std::span<const Sum> after = lanes_of(branch);
      for (std::size_t i = 0; i < width; ++i) own[i] += probability[i] * after[i];
    }
  }
  const Lanes payoff = batch[step.payoff];
  for (std::size_t i = 0; i < width; ++i) own[i] += Sum::of(payoff[i]);
}

std::vector<Sum> TreePlan::roll_back(const Batch& batch, Forcing forcing) const {
  const bool can_solve = tree->objective.is_risk_neutral();
  std::vector<Sum> worth(steps.size() * batch.width(), Sum::of(withheld));
  for (auto i = static_cast<Index>(steps.size()); can_solve && i-- > 0;) roll_step(i, batch, worth, forcing);
  return worth;
}

std::vector<Decision> TreePlan::decisions() const {
  if (steps.front().type != NodeType::decision || steps.front().forced != none) return {};
  Decision first;
  for (const Index branch : branches(0)) first.options.push_back(node(branch).name);
  return {first};
}

std::vector<OptionGains> TreePlan::evaluate(const Batch& batch) const {
  if (decisions().empty()) return {};
  const std::vector<Sum> worth = roll_back(batch);
  OptionGains gains;
  for (std::size_t lane = 0; lane < batch.width(); ++lane) {
    for (const Index branch : branches(0)) gains.push_back(sign() * worth[(branch * batch.width()) + lane]);
  }
  return {gains};
}

}  // namespace forkwise
