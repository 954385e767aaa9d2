#include "core/scene/tree_layout.hpp"

#include <deque>

#include "core/model/cell_label.hpp"

namespace forkwise {
namespace {

constexpr double wide_figure = -0.8888;  // stands in for a value that the layout does not know

using namespace tree_metrics;  // NOLINT(google-build-using-namespace): this file's own constants

/// Large trees repeat a few labels many times, and formatting them costs more than all the rest.
class LabelWidths {
 public:
  LabelWidths(const Words& words, const Measure& measure)
      : words_(words),
        measure_(measure),
        plain_(measure("0.0000", fonts::small)),
        rest_(of_label(Cell::rest())) {}

  [[nodiscard]] float probability(const Cell& cell) const {
    if (cell.is_rest()) return rest_;
    if (cell.formula() != nullptr) return of_label(cell);
    const bool is_usual = cell.is_blank() || (*cell.number() >= 0.1 && *cell.number() <= 0.999);
    return is_usual ? plain_ : measure_(words_.probability(*cell.number()), fonts::small);
  }

 private:
  [[nodiscard]] float of_label(const Cell& cell) const {
    return measure_(cell_label(cell, 0, "0.0000", words_), fonts::small);
  }

  const Words& words_;
  const Measure& measure_;
  float plain_;
  float rest_;
};

}  // namespace

std::string branch_remark(const Node& node, double effect, const Words& words) {
  constexpr std::size_t longest_formula = 18;
  const bool is_long =
      node.effect.formula() != nullptr && node.effect.text().size() > longest_formula && !std::isnan(effect);
  std::vector<std::string> parts;
  if (node.forced) parts.push_back(words(Msg::forced));
  if (!node.effect.is_blank())
    parts.push_back(
        words(Msg::with_effect, {{"effect", is_long ? words.number(effect) : node.effect.text()}}));
  if (!node.duration.is_blank()) parts.push_back(words(Msg::takes, {{"duration", node.duration.text()}}));
  return join(parts, " · ");
}

float room_for_values(const TreePlan& plan, const TreeSolution& solution, std::span<const double> slots,
                      const Words& words, const Measure& measure) {
  constexpr std::size_t most_measured = 300;
  if (plan.steps.size() <= most_measured) {
    float widest = 32;
    for (Index i = 0; i < plan.steps.size(); ++i) {
      for (const double value : {shown_value(plan, solution, slots, i), solution.steps[i].whole_path(),
                                 slots[plan.steps[i].typed_payoff]}) {
        widest = std::max(widest, measure(words.amount(value), fonts::small_strong));
      }
    }
    return 4 * std::ceil(widest / 4);
  }
  double largest = 1;
  double smallest = 1;
  for (const StepResult& step : solution.steps) {
    largest = std::max({largest, step.worth.size, step.before.size});
    for (const double value : {step.worth.value(), step.whole_path()}) {
      if (value != 0) smallest = std::min(smallest, std::abs(value));
    }
  }
  const auto digits_of = [](double size) { return std::clamp(std::floor(std::log10(size)) + 1, -5.0, 15.0); };
  const auto width_of = [&](double size) {
    return measure(words.amount(-std::pow(10.0, digits_of(size)) * 0.888888888), fonts::small_strong);
  };
  // Leading zeros make a small figure as wide as a large one.
  return std::max(width_of(largest) + (digits_of(largest) < 2 ? 10.0F : 0.0F), width_of(smallest));
}

TreeLayout lay_out(const TreePlan& plan, const Folds& folds, float value_width, const Words& words,
                   const Measure& measure) {
  TreeLayout layout{.nodes = std::vector<PlacedNode>(plan.steps.size()), .value_width = value_width};
  const LabelWidths widths(words, measure);
  std::vector<float> label_width;
  double next_row = top;
  for (Index i = 0; i < plan.steps.size();) {
    const Step& step = plan.steps[i];
    const Node& node = plan.node(i);
    PlacedNode& placed = layout.nodes[i];
    placed.level = i == 0 ? 0 : layout.nodes[step.parent].level + 1;
    placed.folded = step.type != NodeType::end && folds.contains(step.id);
    placed.y = placed.top = placed.bottom = next_row;
    if (placed.folded || step.type == NodeType::end) next_row += row;

    float above = std::clamp(measure(node.name, {fonts::label.size, i == 0}), 56.0F, widest_name);
    if (!node.note.empty()) above += 12;
    if (!node.payoff.is_blank()) above += gap + value_width;
    float below =
        i > 0 && plan.steps[step.parent].type == NodeType::chance ? widths.probability(node.probability) : 0;
    if (has_remark(node)) {
      below += gap + std::min(measure(branch_remark(node, wide_figure, words), fonts::small), widest_name);
    }
    if (step.type != NodeType::end) below = std::max(below, value_width);
    if (placed.level == label_width.size()) label_width.push_back(0);
    label_width[placed.level] = std::max({label_width[placed.level], above, below});
    i = placed.folded ? step.end : i + 1;
  }
  for (auto i = static_cast<Index>(plan.steps.size()); i-- > 0;) {
    PlacedNode& placed = layout.nodes[i];
    if (placed.level == none || placed.folded || plan.steps[i].type == NodeType::end) continue;
    Index last = i + 1;
    for (const Index branch : plan.branches(i)) last = branch;
    placed.y = (layout.nodes[i + 1].y + layout.nodes[last].y) / 2;
    placed.bottom = layout.nodes[last].bottom;
  }
  for (Index level = 0; level < label_width.size(); ++level) {
    layout.level_x.push_back(layout.branch_x(level) + std::ceil(label_width[level]) + gap + 4 + radius);
  }
  layout.total_width =
      std::max({1.1F * value_width, 40.0F, measure(words(plan.preference.total_name()), fonts::small)});
  layout.width = layout.level_x.back() + radius + gap + layout.total_width + gap + 6 +
                 measure(words(Msg::probability), fonts::small);
  layout.height = next_row - row + 42;
  return layout;
}

Folds folds_to_fit(const TreePlan& plan, const TreeSolution& solution, std::size_t rows) {
  if (std::cmp_less_equal(std::ranges::count(plan.steps, NodeType::end, &Step::type), rows)) return {};
  Folds folds;
  std::size_t used = 1;
  const bool is_solved = solution.steps.front().on_policy;
  std::array<std::deque<Index>, 2> waiting{{{0}, {}}};  // on the policy, then off it
  for (std::deque<Index>& queue : waiting) {
    for (; !queue.empty(); queue.pop_front()) {
      const Index step = queue.front();
      const std::size_t branches = plan.node(step).children.size();
      if (branches == 0) continue;
      const bool is_rejected_at_once =
          is_solved && !solution.steps[step].on_policy && plan.steps[step].parent == 0;
      if (step != 0 && (used + branches - 1 > rows || is_rejected_at_once)) {
        folds.insert(plan.steps[step].id);
        continue;
      }
      used += branches - 1;
      for (const Index branch : plan.branches(step))
        waiting.at(is_solved && !solution.steps[branch].on_policy ? 1 : 0).push_back(branch);
    }
  }
  return folds;
}

}  // namespace forkwise
