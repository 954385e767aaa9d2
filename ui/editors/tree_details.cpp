#include "core/report/kinds.hpp"
#include "ui/editors/field.hpp"
#include "ui/editors/link_picker.hpp"
#include "ui/editors/tree_state.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

constexpr float line = 48;

std::size_t lines_for(const Box& strip) { return strip.width < 600 ? 2 : 1; }

struct NodeField {
  FieldSpec spec;
  float weight = 1;
};

std::vector<NodeField> details_of(const TreeState& state) {
  const Words& words = state.session.ui.words;
  const Node& node = state.node();
  std::vector<NodeField> details;
  const auto add = [&](const Ref& at, Msg label, const Cell* cell, const std::string& text, float weight,
                       Msg placeholder) {
    const std::string link = cell != nullptr ? link_label(*cell) : "";
    details.push_back(
        {{.at = at,
          .label = words(label),
          .text = cell == nullptr ? text : (link.empty() ? state.session.typed_text(*cell) : link),
          .cell = cell,
          .placeholder = words(placeholder),
          .problem = state.session.result()->problem_at(at),
          .font = fonts::label,
          .boxed = true},
         weight});
  };
  const auto own = [&](Field field) { return state.ref(field, state.selected); };
  add(own(Field::node_name), Msg::name, nullptr, node.name, 1.3F, Msg::unnamed);
  if (state.is_under(NodeType::chance))
    add(own(Field::node_probability), Msg::probability, &node.probability, "", 1, Msg::unknown);
  add(own(Field::node_payoff), state.plan().preference.payoffs_are_costs ? Msg::cost : Msg::payoff,
      &node.payoff, "", 1.3F, Msg::none_given);
  if (state.tree().objective.has_effects)
    add(own(Field::node_effect), Msg::effect, &node.effect, "", 1.1F, Msg::none_given);
  add(own(Field::node_duration), Msg::duration, &node.duration, "", 0.75F, Msg::none_given);
  if (node.parent == none || !node.duration.is_blank()) {
    add(state.ref(Field::discount_rate, 0), Msg::discount_rate, &state.tree().discount_rate, "", 0.9F,
        Msg::none_given);
  }
  if (node.type == NodeType::chance)
    add(own(Field::node_event), Msg::event, nullptr, node.event, 1, Msg::unnamed);
  add(own(Field::node_note), Msg::note, nullptr, node.note, 1.5F, Msg::none_given);
  return details;
}

/// What is wrong with the node, or else how its value comes about.
void draw_remark(const TreeState& state, const std::vector<NodeField>& details, Box box) {
  Ui& ui = state.session.ui;
  const Result& result = *state.session.result();
  const Problem* problem = result.problem_at(state.ref(Field::node_branches, state.selected));
  if (problem == nullptr && state.is_under(NodeType::chance))
    problem = result.problem_at(state.ref(Field::node_branches, state.node().parent));
  for (const NodeField& detail : details)
    problem = detail.spec.problem != nullptr ? detail.spec.problem : problem;
  std::string text;
  if (problem != nullptr) {
    text = ui.words(problem->cause);
  } else if (!state.node().duration.is_blank() && state.tree().discount_rate.is_blank()) {
    text = ui.words(Msg::duration_needs_rate);
  } else {
    const bool is_whole = state.tree().values == TreeValues::whole_path || state.node().children.empty();
    text =
        ui.words(is_whole ? Msg::value_whole_path : Msg::value_from_here,
                 {{"step", rollback_step(ReportWriter(ui.words, on_screen), state.solved(), state.step())}});
  }
  ui.canvas.label(box, text, fonts::small, problem != nullptr ? ink_of(*problem) : Ink::muted);
  ui.describe({.role = Role::paragraph, .name = text, .box = box});
}

}  // namespace

float details_height(const Box& area) { return (line * static_cast<float>(lines_for(area))) + 32; }

void draw_details(TreeState& state, const Box& strip) {
  Ui& ui = state.session.ui;
  const std::vector<NodeField> details = details_of(state);
  const std::size_t lines = lines_for(strip);
  const Group group(ui, {.id = id_of(Msg::selected_node),
                         .role = Role::group,
                         .name = ui.words(Msg::selected_node),
                         .box = strip});
  ui.canvas.fill(strip, Ink::panel);
  ui.canvas.fill({strip.x, strip.y, strip.width, 1}, Ink::border);
  Box rest = strip.inset(8, 5);
  const std::size_t per_line = (details.size() + lines - 1) / lines;
  for (std::size_t first = 0; first < details.size(); first += per_line) {
    const auto part = std::span(details).subspan(first, std::min(per_line, details.size() - first));
    Box row = cut_top(rest, line);
    float weight = 0;
    for (const NodeField& detail : part) weight += detail.weight;
    for (const NodeField& detail : part) {
      Box box = cut_left(row, std::round(rest.width * detail.weight / weight)).inset(4, 0);
      ui.canvas.label(cut_top(box, 20), detail.spec.label, fonts::small, Ink::muted);
      field(state.session, detail.spec, box);
    }
  }
  draw_remark(state, details, rest.inset(4, 0).moved({0, 2}));
}

}  // namespace forkwise::ui
