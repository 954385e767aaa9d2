#include "ui/editors/table_grids.hpp"

#include "core/io/table_sheet.hpp"
#include "core/model/cell_label.hpp"

namespace forkwise::ui {
namespace {

constexpr Index first_action = 2;
constexpr std::size_t longest_formula = 18;

struct TableView {
  std::shared_ptr<const Result> result;
  const Words& words;

  [[nodiscard]] const SolvedTable& solved() const { return std::get<SolvedTable>(result->solved); }
  [[nodiscard]] const Table& table() const { return *solved().plan->table; }
  [[nodiscard]] Index states() const { return static_cast<Index>(table().states.size()); }
  [[nodiscard]] Ref ref(Field field, Index part, Index row, Index column) const {
    return {field, result->model.id, part, row, column};
  }
  [[nodiscard]] std::string numbered(Msg noun, Index index) const { return words.name("", noun, index); }

  [[nodiscard]] GridCell figure(double value) const {
    return {.text = words.amount(value), .number = value, .align = Align::right, .ink = Ink::muted};
  }

  [[nodiscard]] GridCell input(const Ref& at, const Cell& cell, double value, std::string value_text) const {
    return {.text = cell_label(cell, value, std::move(value_text), words, longest_formula),
            .at = at,
            .cell = &cell,
            .align = Align::right};
  }

  [[nodiscard]] GridCell header(Index column) const {
    if (column == 0) return {.text = words(Msg::action)};
    const Preference& preference = solved().plan->preference;
    const Msg expected = preference.willingness ? Msg::net_benefit : Msg::expected;
    const Msg value = preference.has_utility() ? Msg::equivalent : expected;
    if (column > states())
      return {.text = words(column == states() + 1 ? value : Msg::bayes_risk),
              .align = Align::right,
              .remark = column == states() + 1 ? "" : words(Msg::bayes_risk_explained)};
    return {.text = table().states[column - 1].name,
            .at = ref(Field::state_name, 0, 0, column - 1),
            .placeholder = numbered(Msg::state_number, column - 1),
            .align = Align::right};
  }

  [[nodiscard]] GridCell prior(Index column) const {
    if (column == 0) return {.text = words(Msg::probability), .ink = Ink::muted};
    if (column > states()) return {};
    const std::optional<Shares>& slots = solved().plan->prior;
    const double value = slots ? solved().slots[slots->first + column - 1] : withheld;
    GridCell cell = input(ref(Field::state_probability, 0, 0, column - 1),
                          table().states[column - 1].probability, value, words.probability(value));
    if (!slots) cell.placeholder = words(Msg::unknown);
    return cell;
  }

  [[nodiscard]] GridCell action(Index a, Index column, TableFace face) const {
    const TableSolution& solution = solved().solution;
    const Action& source = *table().actions[a];
    GridCell cell;
    if (column == 0) {
      cell = {.text = source.name,
              .at = ref(Field::action_name, 0, a, 0),
              .placeholder = numbered(Msg::action_number, a)};
    } else if (column > states()) {
      cell = figure(
          (column == states() + 1 ? solution.uninformed.expected : solution.uninformed.risk)[a].value());
    } else if (face == TableFace::effects) {
      const double effect = solved().slots[solved().plan->effects[a][column - 1]];
      cell = input(ref(Field::effect, 0, a, column - 1), source.effects[column - 1], effect,
                   words.number(effect));
    } else if (face == TableFace::regret) {
      cell = figure(solution.regret[a][column - 1]);
    } else {
      const double payoff = solved().slots[solved().plan->typed_payoff(a, column - 1)];
      cell = input(ref(Field::payoff, 0, a, column - 1), source.payoffs[column - 1], payoff,
                   words.amount(payoff));
    }
    if (!std::ranges::binary_search(solution.uninformed.best, a)) return cell;
    cell.ink = Ink::best;
    cell.ground = Ink::best_soft;
    cell.bold = true;
    if (column == 0) {
      cell.icon = Icon::check;
      cell.remark = words(table().experiments.empty() ? Msg::best_action : Msg::best_without_information);
    }
    return cell;
  }

  [[nodiscard]] GridCell likelihood(Index e, Index row, Index column) const {
    const Experiment& experiment = *table().experiments[e];
    if (row == 0 && column == 0) return {.text = words(Msg::if_the_state_is)};
    if (column == 0)
      return {.text = table().states[row - 1].name, .placeholder = numbered(Msg::state_number, row - 1)};
    if (row == 0 && experiment.form == ExperimentForm::trials)
      return {.text = words(Msg::chance_of_success), .align = Align::right};
    if (row == 0) {
      return {.text = experiment.outcomes[column - 1],
              .at = ref(Field::outcome_name, e, 0, column - 1),
              .placeholder = numbered(Msg::outcome_number, column - 1),
              .align = Align::right};
    }
    const double value = solved().slots[solved().plan->experiments[e].rows[row - 1].first + column - 1];
    return input(ref(Field::likelihood, e, row - 1, column - 1), experiment.likelihood[row - 1][column - 1],
                 value, words.probability(value));
  }
};

bool is_untouched(const Table& table) {
  return std::ranges::all_of(table.actions, [](const Action& action) {
    return std::ranges::all_of(action.payoffs, &Cell::is_blank);
  });
}

/// A block with headings becomes the table. One whose states do not line up with the experiments' rows
/// becomes a table of its own.
bool take_block(Session& session, const Table& table, const std::string& text, bool at_corner) {
  if (!at_corner && !is_untouched(table)) return false;
  const auto sheet = read_sheetful(text);
  if (!sheet || !has_headings(*sheet)) return false;
  auto pasted = read_table_sheet(*sheet, session.locale.mark);
  if (pasted && table.objective.has_effects) {
    session.add_model(session.ui.words(Msg::payoff_table), Shared<Table>(std::move(*pasted)));
    return true;
  }
  if (pasted) {
    const bool minimizes = pasted->objective.goal == Goal::minimize;
    pasted->objective = table.objective;
    if (minimizes) pasted->objective.goal = Goal::minimize;
    pasted->sequences = table.sequences;
  }
  if (pasted && !table.experiments.empty()) {
    if (!std::ranges::equal(pasted->states, table.states, {}, &State::name, &State::name)) {
      session.add_model(session.ui.words(Msg::payoff_table), Shared<Table>(std::move(*pasted)));
      return true;
    }
    pasted->experiments = table.experiments;
  }
  session.replace(std::move(pasted));
  return true;
}

}  // namespace

GridModel payoff_grid(Session& session, TableFace face) {
  const TableView view{session.result(), session.ui.words};
  const Table& table = view.table();
  const auto actions = static_cast<Index>(table.actions.size());
  const Msg payoffs = table.objective.goal == Goal::maximize ? Msg::payoffs : Msg::losses;
  return {.name = view.words(face == TableFace::effects ? Msg::effects : payoffs),
          .rows = first_action + actions,
          .columns = 1 + view.states() + (table.has_probabilities() ? 2 : 0),
          .cell =
              [view, face](Index row, Index column) {
                if (row >= first_action) return view.action(row - first_action, column, face);
                return row == 0 ? view.header(column) : view.prior(column);
              },
          .down = {.first = first_action,
                   .count = actions,
                   .name_at = [view](Index a) { return view.ref(Field::action_name, 0, a, 0); }},
          .across = {.first = 1,
                     .count = view.states(),
                     .name_at = [view](Index s) { return view.ref(Field::state_name, 0, 0, s); }},
          .takes_block =
              [&session, view, face](const std::string& text, bool at_corner) {
                return face != TableFace::effects && take_block(session, view.table(), text, at_corner);
              }};
}

GridModel likelihood_grid(Session& session, Index experiment) {
  const TableView view{session.result(), session.ui.words};
  const Experiment& source = *view.table().experiments[experiment];
  const auto outcomes = static_cast<Index>(source.outcomes.size());
  return {.name = view.words.name(source.name),
          .rows = 1 + view.states(),
          .columns = 1 + outcomes,
          .cell = [view, experiment](Index row,
                                     Index column) { return view.likelihood(experiment, row, column); },
          .across = {.first = 1,
                     .count = source.form == ExperimentForm::trials ? 0 : outcomes,
                     .name_at = [view, experiment](
                                    Index o) { return view.ref(Field::outcome_name, experiment, 0, o); },
                     .can_add = source.form != ExperimentForm::trials}};
}

}  // namespace forkwise::ui
