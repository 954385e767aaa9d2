#include <deque>

#include "core/convert/table_to_tree.hpp"
#include "core/model/cell_label.hpp"
#include "core/report/kinds.hpp"
#include "ui/editors/editor.hpp"
#include "ui/editors/field.hpp"
#include "ui/editors/report_view.hpp"
#include "ui/editors/table_grids.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

class TableEditor final : public Editor {
 public:
  explicit TableEditor(Session& session) : session_(session), ui_(session.ui) {}

  void draw(const Box& area) override {
    ScrollArea page(ui_, id_of(session_.result()->model.id), area, page_margin(area),
                    area.width < 560 ? 6 : 20);
    session_.hint = ui_.words(Msg::hint_grid);
    if (session_.wanted() && session_.wanted()->at.field == Field::effect) face_ = TableFace::effects;
    if ((session_.wanted() && session_.wanted()->at.field == Field::payoff) ||
        (face_ == TableFace::effects && !table().objective.has_effects))
      face_ = TableFace::payoffs;
    if (sections_.size() < table().experiments.size()) sections_.resize(table().experiments.size());
    if (current_ >= table().experiments.size()) current_ = none;
    draw_payoffs(page.rest);
    for (Index e = 0; e < table().experiments.size(); ++e) draw_experiment(page.rest, e);
  }

 private:
  struct Section {
    GridState grid{.cursor = {0, 1}, .anchor = {0, 1}};
    ReportView after;
  };

  [[nodiscard]] const SolvedTable& solved() const { return std::get<SolvedTable>(session_.result()->solved); }
  [[nodiscard]] const Table& table() const { return *solved().plan->table; }
  [[nodiscard]] Ref ref(Field field, std::size_t part = 0, std::size_t row = 0,
                        std::size_t column = 0) const {
    return {field, session_.result()->model.id, static_cast<Index>(part), static_cast<Index>(row),
            static_cast<Index>(column)};
  }

  [[nodiscard]] Commands own_commands() {
    Commands own = goal_commands(session_, table().objective);
    append(own, {{.id = Msg::make_tree,
                  .icon = Icon::git_fork,
                  .run = [this] { add_tree(session_, to_tree(table(), ui_.words)); }},
                 {.id = Msg::set_optimism, .run = [this] {
                    wants_optimism_ = true;
                    session_.visit(ref(Field::optimism), true);
                  }}});
    return own;
  }

  void draw_payoffs(Box& rest) {
    const GridModel model = payoff_grid(session_, face_);
    const Commands own = own_commands();
    Box row = cut_top(rest, 44);
    const Box more = cut_right(row, button_height);
    Commands faces;
    float faces_width = 4;
    for (const auto& [label, face] :
         {std::pair(table().objective.goal == Goal::maximize ? Msg::payoffs : Msg::losses,
                    TableFace::payoffs),
          {Msg::effects, TableFace::effects},
          {Msg::regret, TableFace::regret}}) {
      if (face == TableFace::effects && !table().objective.has_effects) continue;
      faces.push_back(
          {.id = label, .run = [this, chosen = face] { face_ = chosen; }, .checked = face_ == face});
      faces_width += button_width(ui_, faces.back(), Look::quiet) + 2;
    }
    Box switches = cut_right(row, faces_width);
    heading(ui_, row, ui_.words.name(session_.result()->model.name), fonts::heading);
    for (const Command& face : faces) button_from_left(ui_, face, switches);
    menu_button(ui_, {Msg::table_menu, Icon::ellipsis}, more, Look::icon, [&] {
      Commands items = own;
      append(items, grid_commands(session_, model, payoffs_));
      return items;
    });

    if (grid(session_, id_of(Msg::payoff_table), model, payoffs_, rest, current_ == none)) current_ = none;
    cut_top(rest, 6);
    if (!table().experiments.empty()) {
      // Its room is kept, so that the page does not jump while a number is typed.
      solved().solution.uninformed.best.empty()
          ? static_cast<void>(cut_top(
                rest, ui_.canvas.height_of(ui_.words(Msg::tick_is_uninformed), rest.width, fonts::small)))
          : note(ui_, rest, ui_.words(Msg::tick_is_uninformed));
    }
    const Ref next = ref(Field::experiment_name, table().experiments.size());
    const auto add_trials = [this, next] {
      session_.edit(Insert{next, ui_.words(Msg::new_trials)});
      session_.edit(SetOption{next.with(Field::experiment_form), static_cast<int>(ExperimentForm::trials)});
      session_.visit(next, true);
    };
    Commands adders{adder(session_, Msg::add_action, ref(Field::action_name, 0, table().actions.size())),
                    adder(session_, Msg::add_state, ref(Field::state_name, 0, 0, table().states.size())),
                    adder(session_, Msg::add_experiment, next, ui_.words(Msg::new_experiment)),
                    {.id = Msg::add_trials, .icon = Icon::plus, .run = add_trials}};
    if (table().experiments.size() > 1) {
      adders.push_back({.id = Msg::allow_sequences,
                        .icon = Icon::list_ordered,
                        .run = session_.editing(SetOption{ref(Field::sequences), table().sequences ? 0 : 1}),
                        .checked = table().sequences});
    }
    button_rows(ui_, adders, rest);
    const bool decides_without_prior = !table().has_probabilities() && session_.result()->problems.empty();
    if (decides_without_prior || !table().optimism.is_blank() || wants_optimism_) {
      const double optimism = solved().solution.numbers.optimism;
      row = cut_top(rest, 40);
      labelled_cell(session_, row, Msg::optimism, ref(Field::optimism), table().optimism,
                    cell_label(table().optimism, optimism, ui_.words.number(optimism), ui_.words),
                    ui_.words.number(0.5));
    }
    append(session_.commands, adders);
    append(session_.commands, own);
  }

  [[nodiscard]] Commands experiment_commands(Index e) const {
    const Experiment& experiment = *table().experiments[e];
    if (experiment.form == ExperimentForm::trials) {
      const std::size_t best = solved().solution.experiments[e].sizes.best;
      return {{.id = Msg::use_best_size,
               .icon = Icon::check,
               .run = session_.editing(SetText{ref(Field::experiment_trials, e), std::to_string(best)}),
               .enabled = best > 0 && best != experiment.trial_count()}};
    }
    const bool counts = experiment.form == ExperimentForm::counts;
    return {adder(session_, Msg::add_outcome, ref(Field::outcome_name, e, 0, experiment.outcomes.size())),
            {.id = counts ? Msg::use_probabilities : Msg::use_counts,
             .icon = Icon::arrow_down_up,
             .run = session_.editing(SetOption{
                 ref(Field::experiment_form, e),
                 static_cast<int>(counts ? ExperimentForm::likelihoods : ExperimentForm::counts)})}};
  }

  void draw_experiment(Box& rest, Index e) {
    const Experiment& experiment = *table().experiments[e];
    const std::string name = ui_.words.name(experiment.name);
    cut_top(rest, 16);
    const Group group(ui_, {.id = id_of(e), .role = Role::group, .name = name});

    const bool is_visited = session_.wanted() && session_.wanted()->at == ref(Field::experiment_name, e);
    Box row = cut_top(rest, 44);
    const Box remove = cut_right(row, button_height);
    const Box title =
        cut_left(row, std::min(row.width * 0.5F, ui_.canvas.width_of(name, fonts::heading) + 30))
            .inset(0, 6)
            .moved({-7, 0});
    field(session_,
          {.at = ref(Field::experiment_name, e),
           .label = ui_.words(Msg::experiment_name),
           .text = experiment.name,
           .placeholder = name,
           .font = fonts::heading},
          title);
    const TablePlan::ExperimentSlots& slots = solved().plan->experiments[e];
    const auto amount = [&](Box& line, Msg label, Field which, const Cell& cell, Slot slot) {
      const double value = solved().slots[slot];
      labelled_cell(session_, line, label, ref(which, e), cell,
                    cell_label(cell, value, ui_.words.amount(value), ui_.words, 24), "0");
    };
    amount(row, Msg::cost, Field::experiment_cost, experiment.cost, slots.typed_cost);
    if (experiment.form == ExperimentForm::trials) {
      row = cut_top(rest, 38);
      labelled_cell(session_, row, Msg::trials, ref(Field::experiment_trials, e), experiment.trials,
                    experiment.trials.text());
      amount(row, Msg::cost_each, Field::experiment_cost_each, experiment.cost_each, slots.cost_each);
    }
    note(ui_, rest,
         ui_.words(std::array{Msg::likelihoods_explained, Msg::counts_explained, Msg::trials_explained}.at(
             static_cast<std::size_t>(experiment.form))));
    cut_top(rest, 6);
    if (grid(session_, id_of(Msg::likelihood), likelihood_grid(session_, e), sections_[e].grid, rest,
             current_ == e))
      current_ = e;
    cut_top(rest, 6);
    button_rows(ui_, experiment_commands(e), rest);
    if (is_visited) Ui::reveal({rest.x, remove.y, rest.width, rest.y - remove.y});
    button(ui_,
           {.id = Msg::delete_experiment,
            .icon = Icon::trash_2,
            .run = [this, at = ref(Field::experiment_name, e)] { session_.edit(Remove{at}); }},
           remove.inset(0, 6), Look::icon);

    if (std::isnan(solved().solution.experiments[e].bayes_risk.total)) return;
    cut_top(rest, 8);
    const Group after(ui_, {.role = Role::group});
    sections_[e].after.draw(session_, rest, e, [&] {
      ReportWriter out(ui_.words, on_screen);
      write_after_outcomes(out, solved(), e);
      return std::move(out.report);
    });
  }

  Session& session_;
  Ui& ui_;
  GridState payoffs_{.cursor = {2, 1}, .anchor = {2, 1}};
  std::deque<Section> sections_;  // commands hold on to their grids' states, so these must not move
  Index current_ = none;          // the experiment whose grid last had the focus
  TableFace face_ = TableFace::payoffs;
  bool wants_optimism_ = false;
};

}  // namespace

std::unique_ptr<Editor> make_table_editor(Session& session) { return std::make_unique<TableEditor>(session); }

}  // namespace forkwise::ui
