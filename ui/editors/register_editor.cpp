#include "core/convert/register_to_network.hpp"
#include "core/model/cell_label.hpp"
#include "core/report/kinds.hpp"
#include "ui/editors/editor.hpp"
#include "ui/editors/field.hpp"
#include "ui/editors/register_grids.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

class RegisterEditor final : public Editor {
 public:
  explicit RegisterEditor(Session& session) : session_(session), ui_(session.ui) {}

  void draw(const Box& area) override {
    ScrollArea page(ui_, id_of(session_.result()->model.id), area, page_margin(area),
                    area.width < 560 ? 6 : 20);
    session_.hint = ui_.words(Msg::hint_grid);
    if (const auto& visit = session_.wanted(); visit && visit->at.field >= Field::cause_name) {
      if (visit->at.field == Field::cause_rating) options_.ratings.set(visit->at.column);
      options_.filter.clear();
      shows_scales_ = shows_scales_ || visit->at.field >= Field::level_label;
    }
    draw_causes(page.rest);
    if (!shows_scales_) return;
    draw_grid(page.rest, 1, scale_grid(session_, ScaleKind::probability), Msg::scale_explained);
    draw_grid(page.rest, 2, scale_grid(session_, ScaleKind::severity), Msg::scale_explained);
    draw_grid(page.rest, 3, tier_grid(session_), Msg::tiers_explained);
  }

 private:
  [[nodiscard]] const Register& risks() const { return *session_.result()->model.as<Register>(); }

  /// A column that holds something cannot be hidden, since it counts in the answer.
  void make_network() {
    auto network = to_network(risks(), *session_.book().variables, ui_.words);
    if (!network) return session_.complain(ui_.words(network.error()));
    session_.add_model(ui_.words(Msg::as_a_network, {{"name", session_.result()->model.name}}),
                       Shared<Network>(std::move(*network)));
  }

  [[nodiscard]] Commands column_commands() {
    const auto toggle = [&](Msg label, Rating rating, bool is_used) {
      const auto bit = static_cast<std::size_t>(rating);
      const auto flip = [this, bit] {
        if (options_.ratings.flip(bit).test(bit))
          session_.visit({Field::cause_rating, session_.result()->model.id, 0, 0, static_cast<Index>(bit)});
      };
      return Command{
          .id = label, .run = flip, .enabled = !is_used, .checked = is_used || options_.ratings.test(bit)};
    };
    const bool graded = risks().scale(ScaleKind::probability) == graded_probability_scale();
    const auto regrade = [this, graded] {
      Register changed = risks();
      changed.scales[0] = graded ? usual_scale(ScaleKind::probability) : graded_probability_scale();
      session_.edit(ReplaceModel{session_.result()->model.id, Shared<Register>(std::move(changed))});
    };
    return {{.id = Msg::show_groups,
             .run = [this] { options_.groups = !options_.groups; },
             .enabled = !risks().has_groups(),
             .checked = options_.groups || risks().has_groups()},
            toggle(Msg::show_likelihood, Rating::likelihood, risks().uses(Rating::likelihood)),
            toggle(Msg::show_controllability, Rating::controllability, risks().uses(Rating::controllability)),
            toggle(Msg::show_after, Rating::probability_after, risks().has_after()),
            toggle(Msg::show_costs, Rating::cost, risks().has_costs()),
            toggle(Msg::show_delays, Rating::delay, risks().has_delays()),
            toggle(Msg::show_prices, Rating::price,
                   risks().uses(Rating::price) || risks().uses(Rating::impact_after)),
            {.id = Msg::graded_probabilities, .run = regrade, .checked = graded, .starts_group = true}};
  }

  /// Keeps the cursor on its risk when the filter changes.
  void follow_cause(const std::vector<Index>& rows_before) {
    const GridPlace cursor = grids_[0].cursor;
    if (cursor.row == 0 || cursor.row > rows_before.size()) return;
    const auto place =
        std::ranges::lower_bound(*options_.rows, rows_before[cursor.row - 1]) - options_.rows->begin();
    grids_[0].cursor = grids_[0].anchor = {static_cast<Index>(place) + 1, cursor.column};
  }

  void draw_causes(Box& rest) {
    Box row = cut_top(rest, 44);
    const Box more = cut_right(row, button_height);
    const Box columns = cut_right(row, button_height + 8).inset(4, 0);
    const Box filter = cut_right(row, std::min(190.0F, row.width / 2)).inset(0, 6);
    heading(ui_, row, ui_.words.name(session_.result()->model.name), fonts::heading);
    const std::string before = options_.filter;
    search_box(ui_, Msg::filter, options_.filter, filter);
    if (options_.filter != before) options_.filter_column = none;

    const auto rows_before = options_.rows;
    const auto filter_before = options_.filtered_for;
    const GridModel model = cause_grid(session_, options_);
    if (rows_before && options_.filtered_for != filter_before) follow_cause(*rows_before);
    const Commands of_columns = column_commands();
    menu_button(ui_, {Msg::columns, Icon::columns_3}, columns, Look::icon,
                [&] { return Commands(of_columns); });
    const Command convert{.id = Msg::make_network, .icon = Icon::network, .run = [this] { make_network(); }};
    menu_button(ui_, {Msg::register_menu, Icon::ellipsis}, more, Look::icon, [&] {
      Commands items{convert};
      append(items, grid_commands(session_, model, grids_[0]));
      return items;
    });
    session_.commands.push_back(convert);
    if (grid(session_, id_of(Msg::risks), model, grids_[0], rest, current_ == 0)) current_ = 0;
    cut_top(rest, 6);

    const Id owner = session_.result()->model.id;
    Commands buttons{
        adder(session_, Msg::add_risk,
              {Field::cause_name, owner, 0, static_cast<Index>(risks().causes.size())}),
        adder(session_, Msg::add_column,
              {Field::extra_name, owner, 0, 0, static_cast<Index>(risks().extra_columns.size())}),
        {.id = Msg::scales_and_tiers,
         .icon = Icon::settings_2,
         .run = [this] { shows_scales_ = !shows_scales_; },
         .checked = shows_scales_}};
    if (!options_.filter.empty()) {
      note(ui_, rest,
           ui_.words(Msg::filtered, {{"shown", ui_.words.count(model.rows - 1)},
                                     {"count", ui_.words.count(risks().causes.size())}}));
      buttons.push_back(
          {.id = Msg::clear_filter, .icon = Icon::x, .run = [this] { options_.filter.clear(); }});
    }
    button_rows(ui_, buttons, rest);
    draw_terms(rest);
    if (risks().causes.size() < 2) note(ui_, rest, ui_.words(Msg::register_start), fonts::label);
    append(session_.commands, buttons);
    append(session_.commands, of_columns);
  }

  void draw_terms(Box& rest) {
    const auto& solved = std::get<SolvedRegister>(session_.result()->solved);
    const auto term = [&](Rating shown_with, bool is_used, Msg label, Field which, const Cell& cell,
                          Slot slot, Msg blank) {
      if (!is_used && cell.is_blank() && !options_.ratings.test(static_cast<std::size_t>(shown_with))) return;
      Box row = cut_top(rest, 38);
      labelled_cell(session_, row, label, {which, session_.result()->model.id}, cell,
                    cell_label(cell, solved.slots[slot], ui_.words.amount(solved.slots[slot]), ui_.words, 24),
                    ui_.words(blank));
    };
    term(Rating::price, risks().uses(Rating::price), Msg::budget, Field::budget, risks().budget,
         solved.plan->budget.value_or(0), Msg::no_limit);
    term(Rating::delay, risks().has_delays(), Msg::delay_cost, Field::delay_cost, risks().delay_cost,
         solved.plan->delay_cost, Msg::none_given);
  }

  void draw_grid(Box& rest, std::size_t index, const GridModel& model, Msg explanation) {
    cut_top(rest, 14);
    heading(ui_, cut_top(rest, 28), model.name, fonts::strong);
    note(ui_, rest, ui_.words(explanation));
    cut_top(rest, 6);
    if (grid(session_, id_of(index), model, grids_.at(index), rest, current_ == index)) current_ = index;
  }

  Session& session_;
  Ui& ui_;
  RegisterOptions options_;
  std::array<GridState, 4> grids_;  // the causes, the two scales and the tiers
  std::size_t current_ = 0;
  bool shows_scales_ = false;
};

}  // namespace

std::unique_ptr<Editor> make_register_editor(Session& session) {
  return std::make_unique<RegisterEditor>(session);
}

}  // namespace forkwise::ui
