#include "ui/analysis/distribution_dialog.hpp"

#include <algorithm>

#include "core/math/fit.hpp"
#include "core/model/distribution_text.hpp"
#include "core/report/places.hpp"
#include "core/report/simulation.hpp"
#include "ui/editors/field.hpp"
#include "ui/editors/grid.hpp"
#include "ui/editors/report_view.hpp"
#include "ui/widgets/buttons.hpp"
#include "ui/widgets/dialog.hpp"

namespace forkwise::ui {
namespace {

enum class Form : std::uint8_t { parameters, moments, percentiles };

constexpr auto discrete_family = static_cast<std::size_t>(Family::discrete);
/// A new Dirichlet group is as sure as this many observations.
constexpr double usual_count = 40;

std::string short_text(double value, double spread) {
  const int more = spread > 0 && value != 0 ? static_cast<int>(std::log10(std::abs(value) / spread)) : 0;
  return format_exact(round_to_digits(value, 4 + std::clamp(more, 0, 8)));
}

std::string share_text(const std::string& group, double share) {
  return DistributionCall{dirichlet_family,
                          {{"", group}, {"", short_text(std::max(1e-3, usual_count * share), 0)}}}
      .text();
}

Form form_of(const DistributionCall& call) {
  const auto has_key = [&](auto is_it) {
    return std::ranges::any_of(call.parts, is_it, &DistributionCall::Part::key);
  };
  if (has_key([](const std::string& key) { return key.starts_with('p') || key == "median"; }))
    return Form::percentiles;
  return has_key([](const std::string& key) { return key == "sd"; }) && call.family != 0 ? Form::moments
                                                                                         : Form::parameters;
}

/// A member of a family that is about where `like` is, and about as wide.
std::string text_like(const Distribution& like, std::size_t family, Form form) {
  const double spread = like.deviation();
  const auto text = [&](double value) { return short_text(value, spread); };
  DistributionCall call{family};
  if (family == dirichlet_family) {
    call.parts = {{"", "shares"}, {"", text(usual_count * std::clamp(like.mean(), 0.01, 1.0))}};
  } else if (family == discrete_family) {
    call.parts = {{text(like.quantile(0.1)), "0.3"},
                  {text(like.quantile(0.5)), "0.4"},
                  {text(like.quantile(0.9)), "0.3"}};
  } else if (form == Form::percentiles) {
    call.parts = {{"p10", text(like.quantile(0.1))}, {"p90", text(like.quantile(0.9))}};
    if (parameter_names(family).size() == 3)
      call.parts.insert(call.parts.begin() + 1, {"mode", text(like.quantile(0.5))});
  } else if (const auto fitted = fit_moments(static_cast<Family>(family), like.mean(), spread);
             fitted && form == Form::parameters) {
    for (const double parameter : fitted->parameters)
      call.parts.push_back(
          {"", short_text(parameter, fitted->family == Family::normal ? spread : std::abs(parameter))});
  } else {
    call.parts = {{"mean", text(like.mean())}, {"sd", text(spread)}};
  }
  return call.text();
}

Distribution likely_distribution(double value) {
  const bool is_probability = value > 0 && value < 1;
  const double spread = 0.2 * (is_probability ? std::min(value, 1 - value) : std::abs(value));
  return fit_moments(is_probability ? Family::beta : Family::normal, value, spread)
      .value_or(Distribution{Family::normal, {0, 1}});
}

std::string first_text(const VariableValue& given) {
  if (given.low < given.high && given.low <= given.value && given.value <= given.high)
    return DistributionCall{
        static_cast<std::size_t>(Family::pert),
        {{"", format_exact(given.low)}, {"", format_exact(given.value)}, {"", format_exact(given.high)}}}
        .text();
  const Distribution likely = likely_distribution(given.value);
  return text_like(likely, static_cast<std::size_t>(likely.family),
                   likely.family == Family::normal ? Form::parameters : Form::moments);
}

class DistributionDialog {
 public:
  /// The edits that open it must not have been applied yet, so that Cancel takes them back too.
  DistributionDialog(Session& session, Id variable, std::string place)
      : session_(session),
        ui_(session.ui),
        at_{Field::variable_distribution, variable},
        place_(std::move(place)),
        before_(session.history().now()) {}

  void draw(const std::function<void()>& close) {
    const Variable* variable = session_.book().variable(at_.owner);
    if (variable == nullptr) return ui_.later(close);
    const auto remove = [this, close] {
      set("");
      close();
    };
    const auto cancel = [this, close] {
      ui_.entry.cancel();
      while (session_.history().can_undo() && session_.history().now() != before_) session_.undo();
      close();
    };
    dialog(
        ui_, Msg::distribution, 520, 430,
        {{.id = Msg::make_certain, .run = remove},
         {.id = Msg::cancel, .run = cancel},
         {.id = Msg::done, .run = close}},
        [&](Box& rest) { draw_content(*variable, rest); }, cancel);
  }

 private:
  void set(const std::string& text) { session_.edit(SetText{at_, text}); }

  void draw_content(const Variable& variable, Box& rest) {
    const auto place = static_cast<Index>(&variable - session_.book().variables->data());
    const double value = session_.variables().values[place].value;
    const Uncertain* uncertain = session_.uncertainty().find(place);
    const Problem* problem = find_problem(session_.uncertainty().problems, at_);
    if (uncertain != nullptr && uncertain->distribution.deviation() > 0)
      last_sound_ = uncertain->distribution;

    if (!place_.empty()) note(ui_, rest, ui_.words(Msg::stands_for, {{"place", place_}}));
    Box row = cut_top(rest, 36).inset(0, 3);
    field(session_,
          {.at = at_.with(Field::variable_name),
           .label = ui_.words(Msg::name),
           .text = variable.name,
           .font = fonts::strong,
           .boxed = true},
          cut_left(row, std::min(0.4F * row.width, ui_.canvas.width_of(variable.name, fonts::strong) + 30)));
    ui_.canvas.label(cut_left(row, 22), "~", fonts::strong, Ink::text, Align::center);
    field(session_,
          {.at = at_,
           .label = ui_.words(Msg::distribution),
           .text = variable.distribution,
           .problem = problem,
           .boxed = true},
          row);
    const auto call = parse_distribution(variable.distribution);
    draw_pickers(call.value_or(DistributionCall()), last_sound_.value_or(likely_distribution(value)), rest);
    if (call) draw_parts(*call, rest);
    cut_top(rest, 8);
    if (problem != nullptr) return note(ui_, rest, ui_.words(problem->cause), fonts::label, Ink::danger);
    if (uncertain == nullptr) return;

    if (const std::pair shown(uncertain->distribution, value); std::exchange(previewed_, shown) != shown) {
      ReportWriter out(ui_.words, on_screen);
      write_distribution(out, uncertain->distribution, value);
      preview_.hold(std::move(out.report));
    }
    preview_.draw_held(session_, rest);
    const std::string mean = short_text(uncertain->distribution.mean(), uncertain->distribution.deviation());
    cut_top(rest, 6);
    if (variable.value.is_constant() && uncertain->group.empty() &&
        std::abs(uncertain->distribution.mean() - value) > 0.01 * uncertain->distribution.deviation())
      button_rows(ui_,
                  Commands{{.id = Msg::use_mean,
                            .icon = Icon::check,
                            .run = session_.editing(SetText{at_.with(Field::variable_value), mean})}},
                  rest);
  }

  [[nodiscard]] Commands member_commands(const std::string& group) {
    Commands items;
    for (Index place = 0; const Variable& other : *session_.book().variables) {
      const double value = session_.variables().values[place++].value;
      const auto call = parse_distribution(other.distribution);
      const bool is_in = call && call->family == dirichlet_family && call->parts[0].text == group;
      if (other.id == at_.owner) continue;
      items.push_back(
          {.run = session_.editing(SetText{{at_.field, other.id}, is_in ? "" : share_text(group, value)}),
           .enabled = is_in || (value > 0 && value < 1),
           .checked = is_in,
           .label = other.name});
    }
    return items;
  }

  void draw_pickers(const DistributionCall& call, const Distribution& like, Box& rest) {
    constexpr std::array families{Msg::family_normal, Msg::family_lognormal, Msg::family_beta,
                                  Msg::family_gamma,  Msg::family_uniform,   Msg::family_triangular,
                                  Msg::family_pert,   Msg::family_discrete,  Msg::family_dirichlet};
    std::vector<std::string> names;
    for (const Msg family : families) names.push_back(ui_.words(family));
    Box row = cut_top(rest, 42);
    const Form form = form_of(call);
    dropdown(ui_, Msg::family, cut_left(row, std::round(0.56F * row.width)), names, call.family,
             [this, like, form](std::size_t family) { set(text_like(like, family, form)); });
    cut_left(row, 8);
    if (call.family == dirichlet_family && !call.parts.empty())
      menu_button(ui_, {.id = Msg::group_members}, row.inset(0, 5), Look::dropdown,
                  [&] { return member_commands(call.parts[0].text); });
    if (call.family >= discrete_family) return;
    dropdown(
        ui_, Msg::given_as, row,
        std::array{ui_.words(Msg::as_parameters), ui_.words(Msg::as_moments), ui_.words(Msg::as_percentiles)},
        static_cast<std::size_t>(form), [this, like, family = call.family](std::size_t chosen) {
          set(text_like(like, family, static_cast<Form>(chosen)));
        });
  }

  void draw_parts(const DistributionCall& call, Box& rest) {
    constexpr std::size_t most_parts = 3;
    const std::vector<std::string> names = parameter_names(call.family);
    if (call.family >= discrete_family)
      note(ui_, rest,
           ui_.words(call.family == discrete_family ? Msg::discrete_explained : Msg::dirichlet_explained));
    if (call.family == discrete_family || call.parts.size() > most_parts) return;
    Box row = cut_top(rest, 52);
    const float width = (row.width + 8) / static_cast<float>(call.parts.size());
    for (Index i = 0; i < call.parts.size(); ++i) {
      Box box = cut_left(row, width);
      box.width -= 8;
      const std::string label = call.parts[i].key.empty() && i < names.size() ? names[i] : call.parts[i].key;
      const auto commit = [this, call, i](const std::string& typed) {
        DistributionCall changed = call;
        changed.parts[i].text = Cell::typed(typed, session_.locale.mark).text();
        set(changed.text());
      };
      ui_.canvas.label(cut_top(box, 22), label, fonts::small, Ink::muted);
      field(session_,
            {.at = {at_.field, at_.owner, 1 + i},
             .label = label,
             .text = Cell::typed(call.parts[i].text).text(session_.locale.mark),
             .boxed = true,
             .commit = commit},
            box);
    }
  }

  Session& session_;
  Ui& ui_;
  Ref at_;
  std::string place_;  // of the number that the variable was made from
  Workbook before_;
  std::optional<Distribution> last_sound_;
  std::pair<Distribution, double> previewed_;
  ReportView preview_;
};

void show_distribution(Session& session, Id variable, const std::string& place = "") {
  session.show_dialog([shown = std::make_shared<DistributionDialog>(session, variable, place)](
                          const std::function<void()>& close) { shown->draw(close); });
}

/// Only the half below the diagonal is typed into.
GridModel correlation_grid(const Session& session) {
  const auto book = std::make_shared<const Workbook>(
      Workbook{.variables = session.book().variables, .correlations = session.book().correlations});
  std::vector<const Variable*> uncertain;
  for (const Uncertain& each : session.uncertainty().variables) {
    if (each.group.empty()) uncertain.push_back(&(*book->variables)[each.place]);
  }
  const auto count = static_cast<Index>(uncertain.size());
  const auto cell = [book, uncertain, &session](Index row, Index column) -> GridCell {
    if (row == 0) return {.text = column == 0 ? "" : uncertain[column - 1]->name, .align = Align::right};
    if (column == 0) return {.text = uncertain[row]->name};
    if (column > row) return {.ground = Ink::panel};
    const Id first = uncertain[column - 1]->id;
    const Id second = uncertain[row]->id;
    const auto found = std::ranges::find_if(book->correlations, [&](const Correlation& each) {
      return std::minmax(each.first, each.second) == std::minmax(first, second);
    });
    static const Cell blank;
    const Cell* rank = found == book->correlations.end() ? &blank : &found->rank;
    return {.text = session.typed_text(*rank),
            .at = Ref{Field::correlation, first, 0, second},
            .cell = rank,
            .placeholder = "0",
            .align = Align::right};
  };
  return {.name = session.ui.words(Msg::correlations), .rows = count, .columns = count, .cell = cell};
}

/// The probabilities that add up to 1 with the one in this slot, itself included, but for any # and any 0.
std::vector<const Check*> shares_with(const Result& result, Slot slot) {
  const auto& checks = result.plan().sheet.checks;
  const auto is_among = [](Slot each, const Check& total) {
    return each < total.slot && each + total.members >= total.slot;
  };
  const auto total = std::ranges::find_if(
      checks, [&](const Check& each) { return each.rule == Rule::adds_to_one && is_among(slot, each); });
  std::vector<const Check*> shares;
  for (const Check& each : checks) {
    if (total != checks.end() && each.rule == Rule::probability && is_among(each.slot, *total) &&
        result.slots()[each.slot] > 0)
      shares.push_back(&each);
  }
  return shares;
}

std::string name_for(const Session& session, const Ref& at) {
  const std::string place = describe(session.book(), at, session.ui.words);
  const std::size_t own = std::max(place.rfind("“") + 1, place.rfind("›") + 1);
  return session.unused_variable_name(
      (at.field == Field::node_probability || at.field == Field::state_probability ? "p " : "") +
      place.substr(std::max<std::size_t>(own, 1) - 1));
}

/// One Dirichlet group, with a member for what any # takes. Returns the variable in `slot`.
Id share_out(Session& session, std::span<const Check* const> shares, Slot slot) {
  const Id first = session.book().next_id;
  const std::span<const double> slots = session.result()->slots();
  double rest = 1;
  for (const Check* share : shares) rest -= slots[share->slot];
  const std::size_t count = shares.size() + (rest > 1e-6 ? 1 : 0);
  std::vector<std::string> names;
  Id picked = first;
  for (Id i = 0; i < count; ++i) {
    const bool is_rest = i == shares.size();
    const double value = is_rest ? rest : slots[shares[i]->slot];
    std::string name = is_rest ? session.unused_variable_name("p_rest") : name_for(session, shares[i]->at);
    if (std::ranges::contains(names, name)) name += "_" + std::to_string(first + i);
    const Ref variable{Field::variable_name, first + i};
    session.edit(Insert{variable, name});
    // The last takes what the others leave, so that their sliders keep the total.
    session.edit(SetText{variable.with(Field::variable_value),
                         i + 1 == count ? "1 - " + join(names, " - ") : format_exact(value)});
    session.edit(SetText{variable.with(Field::variable_distribution),
                         share_text("shares_" + std::to_string(first), value)});
    if (!is_rest) session.edit(SetText{shares[i]->at, name});
    if (!is_rest && shares[i]->slot == slot) picked = variable.owner;
    names.push_back(name);
  }
  return picked;
}

}  // namespace

void edit_distribution(Session& session, Id variable) {
  const Variable* found = session.book().variable(variable);
  if (found == nullptr) return;
  if (found->distribution.empty())
    session.edit(SetText{{Field::variable_distribution, variable},
                         first_text(session.variables().values[found - session.book().variables->data()])});
  show_distribution(session, variable);
}

void make_uncertain(Session& session, const VariedInput& number) {
  const Result& result = *session.result();
  const std::string place = describe(session.book(), number.at, session.ui.words);
  const std::vector<const Check*> shares = shares_with(result, number.slot);
  const auto cell_of = [&](const Check* share) {
    for (const auto& formula : result.plan().sheet.formulas) {
      if (formula.at == share->at) return formula.cell;
    }
    return Cell(result.slots()[share->slot]);
  };
  if (shares.size() > 1 && std::ranges::all_of(shares, &Cell::is_constant, cell_of))
    return show_distribution(session, share_out(session, shares, number.slot), place);

  const std::string name = name_for(session, number.at);
  const Ref variable = session.move_to_variable(number.at, name, format_exact(number.value));
  // A probability of 1 can only be lower.
  const bool is_sure = number.value == 1 && number.high == 1;
  session.edit(SetText{variable.with(Field::variable_distribution),
                       first_text({number.value, is_sure ? number.low : withheld, number.high})});
  // Formulas cannot join a group, so the others make room in proportion.
  for (const Check* share : shares) {
    if (share->slot != number.slot)
      session.edit(SetText{share->at, cell_of(share).as_operand() + " * (1 - " + name + ") / " +
                                          format_exact(round_to_digits(1 - number.value, 15))});
  }
  show_distribution(session, variable.owner, place);
}

void edit_correlations(Session& session) {
  session.show_dialog([&session, state = std::make_shared<GridState>()](const std::function<void()>& close) {
    Ui& ui = session.ui;
    const GridModel model = correlation_grid(session);
    const float width = std::clamp(150 + (90 * static_cast<float>(model.columns)), 480.0F, 900.0F);
    dialog(
        ui, Msg::correlations, width, 130 + (34 * static_cast<float>(model.rows)),
        {{.id = Msg::done, .run = close}}, [&](Box& rest) {
          note(ui, rest, ui.words(model.rows < 2 ? Msg::correlations_need_two : Msg::correlations_explained),
               fonts::label);
          cut_top(rest, 10);
          if (model.rows >= 2) grid(session, id_of(Msg::correlations), model, *state, rest, false);
          cut_top(rest, 8);
          for (const Problem& problem : session.uncertainty().problems) {
            if (problem.at.field == Field::correlation)
              note(ui, rest, describe(session.book(), problem.at, ui.words) + ": " + ui.words(problem.cause),
                   fonts::label, Ink::danger);
          }
        });
  });
}

}  // namespace forkwise::ui
