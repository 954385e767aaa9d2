#include <bitset>

#include "ui/editors/editor.hpp"
#include "ui/editors/field.hpp"
#include "ui/editors/markov_canvas.hpp"
#include "ui/editors/markov_grids.hpp"
#include "ui/widgets/buttons.hpp"
#include "ui/widgets/slider.hpp"

namespace forkwise::ui {
namespace {

/// What is shown only once it is asked for or in use.
enum class Extra : std::uint8_t { costs, entry_amounts, move_amounts, tunnels, strategies, settings };
constexpr std::size_t extra_count = 6;

/// The parts of the page, from the top. Each has a grid, but for the settings.
enum class Portion : std::uint8_t {
  chances,
  states,
  strategies,
  move_amounts,
  observed,
  sequences,
  settings,
  lookups
};
constexpr std::size_t portion_count = 8;

std::optional<Portion> portion_of(const Ref& at) {
  switch (at.field) {
    case Field::markov_cycles:
    case Field::markov_state: return Portion::chances;
    case Field::markov_move:
      return at.part == std::to_underlying(MoveTable::chance) ? Portion::chances : Portion::move_amounts;
    case Field::markov_cell: return Portion::states;
    case Field::markov_sequence:
    case Field::symbol_name:
    case Field::emission: return Portion::observed;
    case Field::discount_rate: return Portion::settings;
    default: break;
  }
  if (at.field >= Field::markov_cycle_length && at.field <= Field::markov_watched) return Portion::settings;
  if (at.field >= Field::strategy_name && at.field <= Field::parameter_value) return Portion::strategies;
  if (at.field >= Field::lookup_name && at.field <= Field::lookup_value) return Portion::lookups;
  return std::nullopt;
}

std::bitset<extra_count> extras_in_use(const Markov& markov) {
  const auto has = [&](StateCell which) {
    return std::ranges::any_of(markov.states,
                               [&](const MarkovState& state) { return !state[which].is_blank(); });
  };
  const auto has_moves = [&](MoveTable table) {
    return std::ranges::any_of(markov.states, [&](const MarkovState& state) {
      return !std::ranges::all_of(state[table], &Cell::is_blank);
    });
  };
  std::bitset<extra_count> used;
  const auto set = [&](Extra extra, bool is_used) { used[std::to_underlying(extra)] = is_used; };
  set(Extra::costs, markov.has_rewards() || markov.objective.has_effects);
  set(Extra::entry_amounts, has(StateCell::entry_cost) || has(StateCell::entry_effect));
  set(Extra::move_amounts, has_moves(MoveTable::cost) || has_moves(MoveTable::effect));
  set(Extra::tunnels, has(StateCell::tunnel));
  const MarkovStrategy& first = markov.strategies.front();
  set(Extra::strategies, markov.strategies.size() > 1 || !markov.parameters.empty() ||
                             !first.cost.is_blank() || !first.effect.is_blank());
  return used;
}

class MarkovEditor final : public Editor {
 public:
  explicit MarkovEditor(Session& session)
      : session_(session),
        ui_(session.ui),
        canvas_(session),
        shows_matrix_(markov().states.size() > most_drawn_states) {}

  void draw(const Box& area) override {
    ScrollArea page(ui_, id_of(session_.result()->model.id), area, page_margin(area),
                    area.width < 560 ? 6 : 14);
    session_.hint = ui_.words(shows_matrix_ ? Msg::hint_grid : Msg::hint_states);
    catch_up();
    prepare_visit();
    draw_heading(page.rest);
    draw_moment(page.rest);
    draw_chances(page.rest);
    draw_states_grid(page.rest);
    if (shows(Extra::strategies)) draw_strategies(page.rest);
    if (shows(Extra::move_amounts)) draw_move_amounts(page.rest);
    if (!markov().symbols.empty()) draw_observed(page.rest);
    draw_settings(page.rest);
    if (has_lookups()) draw_lookups(page.rest);
    draw_offers(page.rest);
    append(session_.commands, face_commands());
    append(session_.commands, own_commands());
  }

 private:
  [[nodiscard]] const Markov& markov() const { return *session_.result()->model.as<Markov>(); }
  [[nodiscard]] MarkovView view() const { return {session_.result(), ui_.words, moment_}; }
  [[nodiscard]] Ref ref(Field field, std::size_t row = 0, std::size_t column = 0) const {
    return view().ref(field, row, column);
  }
  [[nodiscard]] bool shows(Extra extra) const { return (asked_ | used_)[std::to_underlying(extra)]; }
  [[nodiscard]] bool has_lookups() const { return *markov().tables != LookupTables(); }
  void ask_for(Extra extra) { asked_.set(std::to_underlying(extra)); }

  /// A part does not vanish when its last cell is cleared.
  void catch_up() {
    if (seen_.lock() == session_.result()) return;
    seen_ = session_.result();
    asked_ |= used_ = extras_in_use(markov());
    if (moment_.strategy >= markov().strategies.size()) moment_.strategy = 0;
    if (!markov().objective.has_effects) move_amounts_ = MoveTable::cost;
    const std::vector<StrategyCourse>& courses =
        std::get<SolvedMarkov>(session_.result()->solved).solution.courses;
    const double cycles = courses.empty() ? value_at(*session_.result(), ref(Field::markov_cycles), {})
                                          : static_cast<double>(courses.front().trace.rows() - 1);
    if (cycles >= 0 && cycles < 1e6) cycles_ = static_cast<Index>(cycles);
    moment_.cycle = std::min(moment_.cycle, cycles_);
  }

  /// Brings the place into the page, where its grid or field grants the visit.
  void prepare_visit() {
    const std::optional<Visit> visit = session_.wanted();
    const std::optional<Portion> portion = visit ? portion_of(visit->at) : std::nullopt;
    if (!portion) return;
    Ref at = visit->at;
    folded_.reset(std::to_underlying(*portion));
    if (portion == Portion::settings) ask_for(Extra::settings);
    if (portion == Portion::strategies) ask_for(Extra::strategies);
    if (portion == Portion::move_amounts) move_amounts_ = static_cast<MoveTable>(at.part);
    // The starting shares together, and a whole column, begin at their first cell.
    if (at.row == none) at.row = 0;
    if (at != visit->at) session_.visit(at, visit->edits);
  }

  [[nodiscard]] Command toggle(Msg label, Extra extra) {
    return {.id = label,
            .run =
                [this, extra] {
                  asked_.flip(std::to_underlying(extra));
                  if (extra == Extra::entry_amounts || extra == Extra::move_amounts) ask_for(Extra::costs);
                },
            .enabled = !used_[std::to_underlying(extra)],
            .checked = shows(extra)};
  }

  [[nodiscard]] Command effects_command() {
    return command_in(goal_commands(session_, markov().objective), Msg::weigh_effects);
  }

  [[nodiscard]] Commands column_commands() {
    return {toggle(Msg::show_state_costs, Extra::costs), effects_command(),
            toggle(Msg::show_entry_amounts, Extra::entry_amounts),
            toggle(Msg::show_move_amounts, Extra::move_amounts), toggle(Msg::show_tunnels, Extra::tunnels)};
  }

  [[nodiscard]] Command state_adder() {
    return adder(session_, Msg::add_state, ref(Field::markov_state, markov().states.size()));
  }

  [[nodiscard]] Command strategy_adder() {
    const Ref at = ref(Field::strategy_name, 0, markov().strategies.size());
    const bool names_first = at.column == 1 && markov().strategies.front().name.empty();
    return {Msg::add_strategy, Icon::plus, {}, [this, at, first = ref(Field::strategy_name), names_first] {
              session_.edit(Insert{at});
              session_.visit(names_first ? first : at, true);
            }};
  }

  [[nodiscard]] Command parameter_adder() {
    return adder(session_, Msg::add_parameter, ref(Field::parameter_name, markov().parameters.size()));
  }

  [[nodiscard]] Command lookup_adder() {
    const Ref at = ref(Field::lookup_name, 0, markov().tables->columns.size());
    return {Msg::add_lookup,
            Icon::plus,
            {},
            [this, at, key = ref(Field::lookup_key), has_keys = !markov().tables->keys.empty()] {
              session_.edit(Insert{at});
              if (!has_keys) session_.edit(Insert{key});
              session_.visit(at, true);
            }};
  }

  [[nodiscard]] Command symbol_adder() {
    const Ref at = ref(Field::symbol_name, 0, markov().symbols.size());
    return {at.column == 0 ? Msg::add_observations : Msg::add_symbol, Icon::plus, {}, [this, at] {
              session_.edit(Insert{at});
              if (at.column == 0) session_.edit(Insert{at});
              session_.visit(at, true);
            }};
  }

  [[nodiscard]] Commands face_commands() {
    return {{.id = Msg::diagram_face, .run = [this] { shows_matrix_ = false; }, .checked = !shows_matrix_},
            {.id = Msg::matrix_face, .run = [this] { shows_matrix_ = true; }, .checked = shows_matrix_}};
  }

  [[nodiscard]] Commands own_commands() {
    Commands commands{state_adder(), strategy_adder(), parameter_adder(), lookup_adder(), symbol_adder()};
    commands.front().key = alt(ImGuiKey_N);
    append(commands, column_commands());
    Commands goals = goal_commands(session_, markov().objective);
    std::erase_if(goals, [](const Command& command) {
      return command.id == Msg::weigh_effects || command.id == Msg::set_attitude;
    });
    goals.push_back({.id = Msg::all_settings, .icon = Icon::settings_2, .run = [this] {
                       session_.visit(ref(Field::markov_cycle_length));
                     }});
    append(commands, std::move(goals));
    return commands;
  }

  void draw_heading(Box& rest) {
    Box row = cut_top(rest, 44);
    const Box more = cut_right(row, button_height);
    const Commands faces = face_commands();
    Box switches = cut_right(
        row, button_width(ui_, faces[0], Look::quiet) + button_width(ui_, faces[1], Look::quiet) + 8);
    heading(ui_, row, ui_.words.name(session_.result()->model.name), fonts::heading);
    for (const Command& face : faces) button_from_left(ui_, face, switches);
    menu_button(ui_, {Msg::markov_menu, Icon::ellipsis}, more, Look::icon, [&] { return own_commands(); });
  }

  /// The strategy and the cycle whose numbers the page shows.
  void draw_moment(Box& rest) {
    const bool is_narrow = rest.width < 520;
    Box row = cut_top(rest, 40);
    if (markov().strategies.size() > 1) {
      std::vector<std::string> names;
      for (std::size_t i = 0; i < markov().strategies.size(); ++i)
        names.push_back(strategy_name(ui_.words, markov(), i));
      const float wanted = button_width(ui_, {.label = names[moment_.strategy]}, Look::dropdown);
      Box room = cut_left(row, std::min(wanted, (is_narrow ? 1 : 0.4F) * row.width));
      cut_left(row, 14);
      if (is_narrow) row = cut_top(rest, 40);
      dropdown_from_left(ui_, Msg::strategy_shown, room, names, moment_.strategy,
                         [this](std::size_t i) { moment_.strategy = static_cast<Index>(i); });
    }
    const std::string now = moment_.cycle == 0
                                ? ui_.words(Msg::at_the_start)
                                : ui_.words(Msg::cycle_shown, {{"number", ui_.words.count(moment_.cycle)}});
    const GridCell cycles = view().input(ref(Field::markov_cycles));
    Box end =
        cut_right(row, std::min(row.width / 2, labelled_width(ui_, Msg::markov_cycles_place, cycles.text)));
    ui_.canvas.label(cut_left(row, 78), now, fonts::label, Ink::text);
    const SliderResponse response = slider(ui_,
                                           {.id = id_of(Msg::cycle_slider),
                                            .name = ui_.words(Msg::cycle_slider),
                                            .text = now,
                                            .now = static_cast<double>(moment_.cycle),
                                            .high = static_cast<double>(cycles_)},
                                           cut_left(row, row.width - 16).inset(0, 6), grab_offset_);
    if (response.moved_to)
      ui_.later([this, to = static_cast<Index>(*response.moved_to)] { moment_.cycle = to; });
    labelled_cell(session_, end, Msg::markov_cycles_place, ref(Field::markov_cycles), markov().cycles,
                  cycles.text);
    cut_top(rest, 6);
  }

  void draw_grid(Box& rest, Portion portion, const GridModel& model) {
    const auto place = std::to_underlying(portion);
    if (grid(session_, id_of(place), model, grids_.at(place), rest, current_ == portion)) current_ = portion;
    cut_top(rest, 6);
  }

  /// Returns whether it is unfolded.
  bool draw_title(Box& rest, Portion portion, Msg title) {
    cut_top(rest, 10);
    ui_.canvas.fill(cut_top(rest, 1), Ink::border);
    const std::string text = ui_.words(title);
    Box row = cut_top(rest, 42).inset(0, 6);
    row.width = std::min(row.width, ui_.canvas.width_of(text, fonts::strong) + 36);
    const bool is_open = !folded_[std::to_underlying(portion)];
    const Response response =
        ui_.control({.id = id_of(title), .name = text, .box = row, .expanded = is_open});
    if (response.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (response.clicked) ui_.later([this, portion] { folded_.flip(std::to_underlying(portion)); });
    ui_.canvas.icon(is_open ? Icon::chevron_down : Icon::chevron_right,
                    cut_left(row, 22).moved({-4, 0}).center(), response.hovered ? Ink::accent : Ink::muted);
    ui_.canvas.label(row, text, fonts::strong, Ink::text);
    if (!is_open) cut_top(rest, -10);
    return is_open;
  }

  void draw_note(Box& rest, Msg text) {
    note(ui_, rest, ui_.words(text));
    cut_top(rest, 8);
  }

  void draw_chances(Box& rest) {
    Commands buttons{state_adder()};
    if (shows_matrix_) {
      draw_grid(rest, Portion::chances, moves_grid(session_, view(), MoveTable::chance));
    } else {
      if (canvas_.draw(rest, moment_)) current_ = Portion::chances;
      const Commands commands = canvas_.commands();
      buttons.push_back(command_in(commands, Msg::add_arrow));
      buttons.push_back(commands.back());
      if (current_ == Portion::chances) append(session_.commands, commands);
    }
    button_rows(ui_, buttons, rest);
    bool has_arrows = false;
    for (Index state = 0; state < markov().states.size() && !has_arrows; ++state)
      has_arrows = !is_absorbing(markov(), state);
    if (!has_arrows) note(ui_, rest, ui_.words(shows_matrix_ ? Msg::matrix_start : Msg::diagram_start));
    // A hidden model's chances cannot change with the cycle.
    if (has_arrows && markov().symbols.empty()) note(ui_, rest, ui_.words(Msg::cycle_explained));
  }

  void draw_states_grid(Box& rest) {
    if (!draw_title(rest, Portion::states, Msg::states_heading)) return;
    const bool has_effects = markov().objective.has_effects;
    std::vector<StateCell> columns;
    for (const auto& [column, is_shown] :
         {std::pair(StateCell::start, true),
          {StateCell::cost, shows(Extra::costs)},
          {StateCell::effect, has_effects},
          {StateCell::entry_cost, shows(Extra::entry_amounts)},
          {StateCell::entry_effect, shows(Extra::entry_amounts) && has_effects},
          {StateCell::tunnel, shows(Extra::tunnels)}}) {
      if (is_shown) columns.push_back(column);
    }
    const Command face{Msg::columns, Icon::columns_3};
    Box row{rest.x, rest.y - 42, rest.width, 42};
    menu_button(ui_, face, cut_right(row, button_width(ui_, face, Look::quiet)), Look::quiet,
                [&] { return column_commands(); });
    draw_grid(rest, Portion::states, states_grid(view(), std::move(columns)));
    if (shows(Extra::tunnels)) note(ui_, rest, ui_.words(Msg::tunnels_explained));
  }

  void draw_strategies(Box& rest) {
    if (!draw_title(rest, Portion::strategies, Msg::strategies_heading)) return;
    draw_note(rest, Msg::strategies_explained);
    draw_grid(rest, Portion::strategies, strategies_grid(view(), shows(Extra::costs)));
    button_rows(ui_, Commands{parameter_adder(), strategy_adder()}, rest);
  }

  void draw_move_amounts(Box& rest) {
    if (!draw_title(rest, Portion::move_amounts, Msg::show_move_amounts)) return;
    if (markov().objective.has_effects) {
      Box row{rest.x, rest.y - 42, rest.width, 42};
      for (const auto& [label, table] :
           {std::pair(Msg::effect, MoveTable::effect), {Msg::cost, MoveTable::cost}})
        button_from_right(ui_,
                          {.id = label,
                           .run = [this, chosen = table] { move_amounts_ = chosen; },
                           .checked = move_amounts_ == table},
                          row);
    }
    draw_note(rest, Msg::move_amounts_explained);
    draw_grid(rest, Portion::move_amounts, moves_grid(session_, view(), move_amounts_));
  }

  void draw_observed(Box& rest) {
    if (!draw_title(rest, Portion::observed, Msg::emissions_heading)) return;
    draw_note(rest, Msg::observed_explained);
    draw_grid(rest, Portion::observed, emissions_grid(view()));
    if (!markov().sequences->empty()) {
      cut_top(rest, 8);
      draw_grid(rest, Portion::sequences, sequences_grid(session_, view()));
    }
    button_rows(
        ui_,
        Commands{symbol_adder(),
                 adder(session_, Msg::add_sequence, ref(Field::markov_sequence, markov().sequences->size())),
                 {.id = Msg::score_a_file,
                  .icon = Icon::list_checks,
                  .run = [this] { session_.ask_for_records(Wish::score); }}},
        rest);
  }

  void draw_lookups(Box& rest) {
    if (!draw_title(rest, Portion::lookups, Msg::lookups_heading)) return;
    draw_note(rest, Msg::lookups_explained);
    draw_grid(rest, Portion::lookups, lookups_grid(session_, view()));
    button_rows(ui_,
                Commands{adder(session_, Msg::add_key, ref(Field::lookup_key, markov().tables->keys.size())),
                         lookup_adder()},
                rest);
  }

  /// Settings stand in columns, each under its label.
  [[nodiscard]] Box next_setting(Box& rest, Box& row, Msg label) const {
    const float width = std::floor((rest.width + 12) / std::max(2.0F, std::floor(rest.width / 180)));
    if (row.width < width - 12) row = cut_top(rest, 60);
    Box box = cut_left(row, width);
    box.width -= 12;
    ui_.canvas.label(cut_top(box, 22), ui_.words(label), fonts::small, Ink::muted);
    return cut_top(box, button_height);
  }

  void draw_settings(Box& rest) {
    if (!draw_title(rest, Portion::settings, Msg::markov_settings_place)) return;
    const bool shows_all = shows(Extra::settings);
    const bool has_costs = shows(Extra::costs);
    const Objective& objective = markov().objective;
    Box row{rest.x, rest.y - 42, rest.width, 42};
    button_from_right(ui_, toggle(Msg::show_all, Extra::settings), row);
    row = {};
    const auto cell = [&](Msg label, Field which, bool is_wanted, const std::string& placeholder) {
      const Ref at = ref(which);
      const GridCell input = view().input(at);
      if (!is_wanted && input.cell->is_blank()) return;
      field(session_,
            {.at = at,
             .label = ui_.words(label),
             .text = input.text,
             .cell = input.cell,
             .placeholder = placeholder,
             .problem = session_.result()->problem_at(at),
             .boxed = true},
            next_setting(rest, row, label));
    };
    const auto choice = [&](Msg label, Field which, const std::vector<std::string>& names,
                            std::size_t chosen) {
      if (session_.wanted() && session_.wanted()->at == ref(which)) {
        session_.grant_visit();
        ui_.focus = id_of(label);
      }
      dropdown(ui_, label, next_setting(rest, row, label), names, std::min(chosen, names.size() - 1),
               [this, at = ref(which)](std::size_t i) { session_.edit(SetOption{at, static_cast<int>(i)}); });
    };
    const Words& words = ui_.words;
    cell(Msg::markov_cohort_place, Field::markov_cohort, shows_all || !has_costs, "1");
    cell(Msg::markov_cycle_length_place, Field::markov_cycle_length, shows_all, "1");
    cell(Msg::discount_rate, Field::discount_rate, shows_all || has_costs, words(Msg::none_given));
    cell(Msg::effect_discount_place, Field::effect_discount_rate, shows_all && objective.has_effects,
         words(Msg::unchanged));
    if (shows_all || has_costs || markov().correction != Correction::trapezoid) {
      choice(Msg::correction_label, Field::markov_correction,
             {words(Msg::count_trapezoid), words(Msg::count_at_start), words(Msg::count_at_end),
              words(Msg::count_simpson), words(Msg::count_custom)},
             std::to_underlying(markov().correction));
    }
    if (markov().correction == Correction::custom)
      cell(Msg::markov_weight_place, Field::markov_weight, true, words(Msg::needed));
    if (shows_all || has_costs || markov().strategies.size() > 1)
      choice(Msg::goal_label, Field::goal, {words(Msg::goal_most), words(Msg::goal_least)},
             std::to_underlying(objective.goal));
    if (shows_all && objective.has_effects) {
      const Ref at = ref(Field::willingness_to_pay);
      field(session_,
            {.at = at,
             .label = words(Msg::willingness_to_pay),
             .text = session_.typed_text(objective.willingness_to_pay),
             .cell = &objective.willingness_to_pay,
             .placeholder = words(Msg::needed),
             .problem = session_.result()->problem_at(at),
             .boxed = true},
            next_setting(rest, row, Msg::willingness_to_pay));
    }
    if (!has_costs || (shows_all && !markov().has_rewards())) {
      std::vector<std::string> names;
      for (std::size_t i = 0; i < markov().states.size(); ++i)
        names.push_back(state_name(words, markov(), i));
      choice(Msg::watched_label, Field::markov_watched, names, markov().watched);
    }
    if (markov().correction == Correction::custom) note(ui_, rest, words(Msg::weight_explained));
    if (shows_all) note(ui_, rest, words(Msg::cycle_length_explained));
  }

  /// What the model does not have yet.
  void draw_offers(Box& rest) {
    Commands offers;
    if (!shows(Extra::costs)) {
      offers.push_back({Msg::add_state_costs, Icon::plus, {}, [this] {
                          ask_for(Extra::costs);
                          session_.visit(ref(Field::markov_cell, 0, std::to_underlying(StateCell::cost)));
                        }});
    } else if (!markov().objective.has_effects) {
      offers.push_back({Msg::add_state_effects, Icon::plus, {}, effects_command().run});
    }
    if (!shows(Extra::strategies)) offers.push_back(strategy_adder());
    if (!has_lookups()) offers.push_back(lookup_adder());
    if (markov().symbols.empty()) offers.push_back(symbol_adder());
    if (offers.empty()) return;
    cut_top(rest, 10);
    ui_.canvas.fill(cut_top(rest, 1), Ink::border);
    cut_top(rest, 8);
    button_rows(ui_, offers, rest);
  }

  Session& session_;
  Ui& ui_;
  MarkovCanvas canvas_;
  bool shows_matrix_;
  MarkovMoment moment_;
  Index cycles_ = 1;  // as last known
  float grab_offset_ = 0;
  std::weak_ptr<const Result> seen_;
  std::bitset<extra_count> used_;
  std::bitset<extra_count> asked_;
  std::bitset<portion_count> folded_;
  std::array<GridState, portion_count> grids_;
  Portion current_ = Portion::chances;  // which last had the focus
  MoveTable move_amounts_ = MoveTable::cost;
};

}  // namespace

std::unique_ptr<Editor> make_markov_editor(Session& session) {
  return std::make_unique<MarkovEditor>(session);
}

}  // namespace forkwise::ui
