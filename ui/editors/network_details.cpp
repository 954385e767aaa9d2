#include "core/io/node_sheet.hpp"
#include "core/model/cell_label.hpp"
#include "core/network/edit.hpp"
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
  Index labels;     // the columns that name the rows
  Index first_row;  // of the table, after the header and any soft evidence

  [[nodiscard]] const SolvedNetwork& solved() const { return std::get<SolvedNetwork>(result->solved); }
  [[nodiscard]] const Network& network() const { return *solved().plan->network; }
  [[nodiscard]] Ref ref(Field field, Index row, Index column) const {
    return {field, result->model.id, index, row, column};
  }

  [[nodiscard]] GridCell header(Index column) const {
    const NetworkNode& node = network()[index];
    if (column < labels)
      return {.text = labels > 1 ? network()[node.parents[column]].title()
                                 : rows_heading(words, network(), index),
              .ink = Ink::muted};
    if (node.states.empty())
      return {.text = words(solved().plan->preference.total_name()), .align = Align::right};
    return {.text = node.states[column - labels],
            .at = ref(Field::net_state, 0, column - labels),
            .align = Align::right};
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

  [[nodiscard]] std::string row_name(Index row) const {
    return row < first_row ? words(Msg::soft_row) : row_label(words, network(), index, row - first_row);
  }

  [[nodiscard]] GridCell soft(Index column) const {
    if (column < labels)
      return {.text = column == 0 ? row_name(1) : "", .ink = Ink::accent, .ground = Ink::accent_soft};
    const Cell& typed = network().finding(index)->likelihoods[column - labels];
    return {.text = typed.number() != nullptr ? words.number(*typed.number()) : typed.text(),
            .at = ref(Field::net_likelihood, 0, column - labels),
            .cell = &typed,
            .align = Align::right,
            .ground = Ink::accent_soft,
            .remark = words(Msg::soft_explained)};
  }

  [[nodiscard]] GridCell operator()(Index row, Index column) const {
    if (row < first_row) return row == 0 ? header(column) : soft(column);
    if (column >= labels) return entry(row - first_row, column - labels);
    if (labels == 1) return {row_name(row)};
    const std::vector<Index>& parents = network()[index].parents;
    return {
        network()[parents[column]].states[combination(*network().nodes, parents, row - first_row)[column]]};
  }
};

void replace_table(Session& session, const NodeView& view, CellTable table) {
  Network network = view.network();
  change(network.nodes, [&](Nodes& nodes) {
    change(nodes[view.index], [&](NetworkNode& node) { node.table = std::move(table); });
  });
  session.replace(std::expected<Network, Message>(std::move(network)));
}

/// A whole table, wherever in it it is pasted. Only names pasted into the header may add states.
bool take_block(Session& session, const NodeView& view, GridPlace at, const std::string& text) {
  const auto fields = split_fields(text, '\t');
  if (!fields || fields->empty() || (fields->size() == 1 && at.row < view.first_row)) return false;
  if (std::optional<CellTable> table =
          read_node_sheet(view.network(), view.index, *fields, session.locale.mark)) {
    replace_table(session, view, std::move(*table));
    return true;
  }
  const NetworkNode& node = view.network()[view.index];
  const std::size_t columns = std::max<std::size_t>(node.states.size(), 1);
  if (at.row == 0 || at.column + fields->front().size() <= view.labels + columns) return false;
  session.complain(
      view.words(Msg::table_misfit, {{"rows", view.words.count(shape_of(*view.network().nodes, node).rows)},
                                     {"columns", view.words.count(columns)}}));
  return true;
}

NodeView view_of(NetworkState& state) {
  const Network& network = state.network();
  const NetworkNode& node = network[state.selected];
  const bool has_columns =
      node.kind != NodeKind::noisy && node.kind != NodeKind::decision && !node.parents.empty();
  const bool is_soft = network.finding(state.selected) != nullptr && network.observed(state.selected) == none;
  return {state.session.result(), state.session.ui.words, state.selected,
          has_columns ? static_cast<Index>(node.parents.size()) : 1, is_soft ? 2U : 1U};
}

Command normalizer(Session& session, const NodeView& view) {
  const NetworkNode& node = view.network()[view.index];
  return {.id = Msg::normalize,
          .run = [&session, view,
                  &node] { replace_table(session, view, normalized(*node.table, node.states.size())); },
          .enabled = node.kind == NodeKind::chance || node.kind == NodeKind::noisy};
}

GridModel table_of(Session& session, const NodeView& view, const GridState& grid_state) {
  const NetworkNode& node = view.network()[view.index];
  const auto states = static_cast<Index>(node.states.size());
  GridModel model{
      .name = view.words(Msg::table_of, {{"name", node.title()}}),
      .rows = view.first_row + static_cast<Index>(shape_of(*view.network().nodes, node).rows),
      .columns = view.labels + std::max<Index>(states, 1),
      .cell = view,
      .row_name = [view](Index row) { return view.row_name(row); },
      .takes_block = [&session, view, &grid_state](
                         const std::string& text,
                         bool /*at_corner*/) { return take_block(session, view, grid_state.first(), text); },
      .commands = [&session, view](Index /*row*/,
                                   Index /*column*/) { return Commands{normalizer(session, view)}; }};
  if (states > 0)
    model.across = {.first = view.labels, .count = states, .name_at = [view](Index column) {
                      return view.ref(Field::net_state, 0, column);
                    }};
  return model;
}

/// What the table means, or else what is wrong with it and a way to mend it.
void draw_footer(Session& session, const NodeView& view, Box& rest) {
  constexpr std::array explanations{Msg::chance_explained, Msg::deterministic_explained, Msg::noisy_explained,
                                    Msg::decision_explained, Msg::utility_node_explained};
  const NetworkNode& node = view.network()[view.index];
  const auto is_wrong_sum = [&](const Problem& problem) {
    return problem.at.field == Field::net_entry && problem.at.part == view.index &&
           problem.kind == Problem::Kind::fault;
  };
  const Command normalize = normalizer(session, view);
  if (normalize.enabled && std::ranges::any_of(view.result->problems, is_wrong_sum) &&
      normalized(*node.table, node.states.size()) != *node.table)
    button_rows(session.ui, {&normalize, 1}, rest, Look::outlined);
  note(session.ui, rest, view.words(explanations.at(static_cast<std::size_t>(node.kind))));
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
  if (state.selected >= state.network().size()) {
    cut_top(top, 12);
    return note(ui, top, ui.words(Msg::select_a_node), fonts::label);
  }
  draw_heading(state, top);
  ScrollArea page(ui, id_of(state.selected), {panel.x, top.y, panel.width, top.height}, margin, 4);
  const NodeView view = view_of(state);
  grid(state.session, id_of(Msg::table_of), table_of(state.session, view, grid_state), grid_state, page.rest,
       false);
  cut_top(page.rest, 6);
  draw_footer(state.session, view, page.rest);
}

}  // namespace forkwise::ui
