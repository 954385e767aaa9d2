#include "core/model/cell_label.hpp"
#include "core/report/network_words.hpp"
#include "ui/editors/editor.hpp"
#include "ui/editors/field.hpp"
#include "ui/editors/network_state.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

/// One node's table. It owns what it reads, as a GridModel must.
struct NodeView {
  std::shared_ptr<const Result> result;
  const Words& words;
  Index index;
  Index rows;  // of the table; soft evidence follows

  [[nodiscard]] const SolvedNetwork& solved() const { return std::get<SolvedNetwork>(result->solved); }
  [[nodiscard]] const Network& network() const { return *solved().plan->network; }
  [[nodiscard]] Ref ref(Field field, Index row, Index column) const {
    return {field, result->model.id, index, row, column};
  }

  [[nodiscard]] GridCell header(Index column) const {
    const NetworkNode& node = network()[index];
    if (column == 0) return {.text = rows_heading(words, network(), index), .ink = Ink::muted};
    if (node.states.empty())
      return {.text = words(solved().plan->preference.total_name()), .align = Align::right};
    return {
        .text = node.states[column - 1], .at = ref(Field::net_state, 0, column - 1), .align = Align::right};
  }

  [[nodiscard]] GridCell entry(Index row, Index column) const {
    constexpr std::size_t longest_formula = 18;
    const NetworkNode& node = network()[index];
    const double value = solved().plan->entry(index, row, column, solved().slots);
    GridCell cell{.at = ref(Field::net_entry, row, column), .align = Align::right};
    if (node.kind == NodeKind::deterministic) {
      cell.text = std::isnan(value) ? "" : words.number(value);
      cell.ink = value == 1 ? Ink::text : Ink::line;
      cell.bold = value == 1;
      return cell;
    }
    cell.hold(node.table->at((std::size_t{row} * std::max<std::size_t>(node.states.size(), 1)) + column));
    cell.text =
        cell_label(*cell.cell, value, node.is_random() ? words.probability(value) : words.amount(value),
                   words, longest_formula);
    return cell;
  }

  [[nodiscard]] GridCell operator()(Index row, Index column) const {
    if (row == 0) return header(column);
    if (row <= rows)
      return column == 0 ? GridCell{row_label(words, network(), index, row - 1)} : entry(row - 1, column - 1);
    if (column == 0) return {.text = words(Msg::soft_row), .ink = Ink::accent, .ground = Ink::accent_soft};
    const Cell& typed = network().finding(index)->likelihoods[column - 1];
    return {.text = typed.number() != nullptr ? words.number(*typed.number()) : typed.text(),
            .at = ref(Field::net_likelihood, 0, column - 1),
            .cell = &typed,
            .align = Align::right,
            .ground = Ink::accent_soft};
  }
};

GridModel table_of(NetworkState& state) {
  const Network& network = state.network();
  const NetworkNode& node = network[state.selected];
  const NodeView view{state.session.result(), state.session.ui.words, state.selected,
                      static_cast<Index>(shape_of(*network.nodes, node).rows)};
  const bool is_soft = network.finding(state.selected) != nullptr && network.observed(state.selected) == none;
  const auto states = static_cast<Index>(node.states.size());
  GridModel model{.name = view.words(Msg::table_of, {{"name", node.title()}}),
                  .rows = 1 + view.rows + (is_soft ? 1 : 0),
                  .columns = 1 + std::max<Index>(states, 1),
                  .cell = view};
  if (states > 0)
    model.across = {.first = 1, .count = states, .name_at = [view](Index column) {
                      return view.ref(Field::net_state, 0, column);
                    }};
  return model;
}

void draw_heading(NetworkState& state, Box& rest) {
  Session& session = state.session;
  Ui& ui = session.ui;
  const Index index = state.selected;
  const NetworkNode& node = state.network()[index];
  Box row = cut_top(rest, 44).inset(0, 6);
  const Box more = cut_right(row, button_height);
  const Command kind{.id = Msg::node_kind, .label = ui.words(kind_name(node))};
  const Command add = adder(session, node.is_random() ? Msg::add_state : Msg::add_option,
                            state.ref(Field::net_state, index, 0, static_cast<Index>(node.states.size())));
  const Box kind_box = cut_right(row, button_width(ui, kind, Look::dropdown));
  cut_right(row, 6);
  if (!node.states.empty()) button_from_right(ui, add, row, rest.width < 520 ? Look::icon : Look::quiet);
  const auto text_field = [&](Field which, Msg label, const std::string& text, Font font, float width) {
    field(session,
          {.at = state.ref(which, index),
           .label = ui.words(label),
           .text = text,
           .placeholder = ui.words(label),
           .font = font},
          cut_left(row, std::min(width, row.width)).moved({-7, 0}));
  };
  const float title =
      std::min(ui.canvas.width_of(node.title(), fonts::heading) + 24, std::max(row.width * 0.6F, 160.0F));
  text_field(node.label.empty() ? Field::net_node : Field::net_label,
             node.label.empty() ? Msg::name : Msg::label, node.title(), fonts::heading, title);
  if (!node.label.empty() && row.width > 80)
    text_field(Field::net_node, Msg::name, node.name, fonts::label,
               std::min(ui.canvas.width_of(node.name, fonts::label) + 24, row.width / 2));
  if (row.width > 80) text_field(Field::net_note, Msg::note, node.note, fonts::label, row.width);
  menu_button(ui, kind, kind_box, Look::dropdown, [&] { return kind_commands(state); });
  menu_button(ui, {Msg::node_menu, Icon::ellipsis}, more, Look::icon, [&] {
    state.arc_from = none;
    return selection_commands(state, more);
  });
  if (!node.states.empty()) session.commands.push_back(add);
}

}  // namespace

void draw_node_details(NetworkState& state, GridState& grid_state, const Box& panel) {
  Ui& ui = state.session.ui;
  const Group group(ui, {.id = id_of(Msg::selected_node),
                         .role = Role::group,
                         .name = ui.words(Msg::selected_node),
                         .box = panel});
  const float margin = panel.width < 560 ? 12 : 18;
  Box top = panel.inset(margin, 0);
  if (state.selected == none) {
    cut_top(top, 12);
    return note(ui, top, ui.words(Msg::select_a_node), fonts::label);
  }
  draw_heading(state, top);
  ScrollArea page(ui, id_of(state.selected), {panel.x, top.y, panel.width, top.height}, margin, 4);
  const ImGuiID id = id_of(Msg::table_of);
  grid(state.session, id, table_of(state), grid_state, page.rest, false);
  cut_top(page.rest, 6);
  constexpr std::array explanations{Msg::chance_explained, Msg::deterministic_explained, Msg::noisy_explained,
                                    Msg::decision_explained, Msg::utility_node_explained};
  note(ui, page.rest,
       ui.words(explanations.at(static_cast<std::size_t>(state.network()[state.selected].kind))));
}

}  // namespace forkwise::ui
