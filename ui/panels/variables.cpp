#include "core/math/steps.hpp"
#include "core/model/cell_label.hpp"
#include "core/report/places.hpp"
#include "core/report/what_if.hpp"
#include "ui/analysis/distribution_dialog.hpp"
#include "ui/editors/field.hpp"
#include "ui/editors/link_picker.hpp"
#include "ui/panels/sidebar.hpp"
#include "ui/widgets/buttons.hpp"
#include "ui/widgets/slider.hpp"

namespace forkwise::ui {
namespace {

bool is_percentage(const Cell& cell) {
  return cell.text().ends_with('%') && read_number(cell.text(), DecimalMark::point);
}

/// The given ends, or else natural ones: 0 to 1 for what may be a probability, and otherwise up to twice the
/// value.
VariableValue with_range(VariableValue range) {
  const double size = std::abs(range.value);
  const double reach = range.value >= 0 && size < 1 ? 1 : round_step(2 * size);
  if (std::isnan(range.low))
    range.low = smaller(range.value < 0 ? -reach : 0, std::isnan(range.high) ? 0 : range.high - reach);
  if (std::isnan(range.high)) range.high = larger(range.value < 0 ? 0 : reach, range.low + reach);
  return range;
}

void delete_variable(Session& session, const Ref& at) {
  const Workbook& before = session.book();
  const Variable* variable = before.variable(at.owner);
  if (variable == nullptr) return;
  const Workbook after = apply(before, Remove{at});
  const auto is_changed = [&](const Variable& each) { return each != *before.variable(each.id); };
  if (after.models != before.models || std::ranges::any_of(*after.variables, is_changed))
    session.inform(session.ui.words(Msg::variable_replaced, {{"name", variable->name}}));
  session.edit(Remove{at});
}

Commands variable_commands(Session& session, Index place) {
  const Ref at{Field::variable_name, (*session.book().variables)[place].id};
  return {{Msg::rename, Icon::pencil, {}, [&session, at] { session.visit(at, true); }},
          {Msg::edit_distribution,
           Icon::chart_column,
           {},
           [&session, at] { edit_distribution(session, at.owner); }},
          link_command(session, at.with(Field::variable_value)),
          {Msg::move_up, Icon::none, {}, session.editing(Move{at, place - 1}), place > 0},
          {Msg::move_down,
           Icon::none,
           {},
           session.editing(Move{at, place + 1}),
           place + 1 < session.book().variables->size()},
          {.id = Msg::delete_variable,
           .icon = Icon::trash_2,
           .run = [&session, at] { delete_variable(session, at); },
           .starts_group = true}};
}

/// The nearest on each side of the value, for each kind of decision.
std::vector<const Threshold*> nearest_thresholds(const Marks::Found& found, double value) {
  std::vector<const Threshold*> nearest;
  for (const Threshold& each : found.thresholds) {
    const auto is_nearer = [&](const Threshold& other) {
      const std::vector<Decision>& decisions = found.subject.choices->decisions;
      return decisions[other.decision].kind == decisions[each.decision].kind &&
             (other.at <= value) == (each.at <= value) &&
             std::pair(std::abs(other.at - value), &other) < std::pair(std::abs(each.at - value), &each);
    };
    if (std::ranges::none_of(found.thresholds, is_nearer)) nearest.push_back(&each);
  }
  return nearest;
}

void draw_distribution(Session& session, const Variable& variable, Box box) {
  Ui& ui = session.ui;
  const Ref at{Field::variable_distribution, variable.id};
  const Problem* problem = find_problem(session.uncertainty().problems, at);
  const Response response = ui.control({.id = id_of(Msg::distribution),
                                        .name = variable.distribution,
                                        .box = box,
                                        .description = ui.words(Msg::distribution),
                                        .invalid = problem != nullptr});
  const Ink ink = problem != nullptr ? Ink::danger : Ink::accent;
  if (response.hovered) {
    ui.canvas.fill(box, Ink::hover, 5);
    ui.tooltip(box, problem != nullptr ? ui.words(problem->cause) : variable.distribution);
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  ui.canvas.icon(Icon::chart_column, cut_left(box, 21).center(), ink, 13);
  ui.canvas.label(box, variable.distribution, fonts::small, ink);
  if (response.clicked) ui.later([&session, at] { edit_distribution(session, at.owner); });
}

/// Says where the value comes from, and goes there.
void draw_link(Session& session, const Cell& cell, Box& rest) {
  constexpr float icon_room = 17;
  Ui& ui = session.ui;
  const std::string label = link_label(cell);
  const float line = fonts::small.line_height();
  Box box =
      cut_top(rest, std::min(2 * line, ui.canvas.height_of(label, rest.width - icon_room, fonts::small)));
  const Response response = ui.control({.id = id_of(Msg::go_to_linked),
                                        .name = label,
                                        .box = box,
                                        .description = ui.words(Msg::go_to_linked)});
  if (response.hovered) {
    ui.canvas.fill(box.inset(-4, -1), Ink::hover, 5);
    ui.tooltip(box, cell.text());
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  ui.canvas.icon(Icon::link, {box.x + 6, box.y + (line / 2)}, Ink::accent, 13);
  cut_left(box, icon_room);
  ui.canvas.paragraph(box, label, fonts::small, Ink::accent, 2);
  if (!response.clicked) return;
  const std::vector<Model>& models = session.book().models;
  const auto model =
      std::ranges::find(models, link_words(cell.formula()->terms.front().name).front(), &Model::name);
  if (model != models.end()) session.visit({Field::model_name, model->id});
}

}  // namespace

void VariablesView::draw(Session& session, Box& rest) {
  const std::size_t count = session.book().variables->size();
  if (count == 0) {
    Box inside = rest.inset(4, 0);
    note(session.ui, inside, session.ui.words(Msg::variables_start));
    rest.y = inside.y;
  }
  for (Index place = 0; place < count; ++place) draw_variable(session, place, rest);
}

void VariablesView::draw_variable(Session& session, Index place, Box& rest) {
  constexpr float usual_height = 78;
  Ui& ui = session.ui;
  const Variable& variable = (*session.book().variables)[place];
  // A long list is drawn only near the window, and wherever the user is at work.
  const bool is_far = !Box{rest.x, rest.y - 2000, rest.width, 4000}.overlaps(Canvas::visible());
  if (is_far && !session.wanted() && !ui.entry.is_open())
    return static_cast<void>(cut_top(rest, usual_height));

  const VariableValue& given = session.variables().values[place];
  const Group group(ui, {.id = id_of(variable.id), .role = Role::group, .name = variable.name});
  const auto spec = [&](Field which, const Cell* cell, std::string text) {
    const Ref at{which, variable.id};
    return FieldSpec{
        .at = at,
        .label = which == Field::variable_name ? ui.words(Msg::name) : describe(session.book(), at, ui.words),
        .text = std::move(text),
        .cell = cell,
        .problem = find_problem(session.variables().problems, at),
        .menu = [&session, place] { return variable_commands(session, place); }};
  };
  const bool slides =
      !std::isnan(given.value) && (variable.value.number() != nullptr || is_percentage(variable.value));
  FieldSpec value =
      spec(Field::variable_value, &variable.value,
           cell_label(variable.value, given.value, ui.words.number(given.value, 6), ui.words, 0));
  value.font = fonts::strong;
  value.align = Align::right;
  const bool is_pointed_at =
      Ui::is_touch() || Box{rest.x, rest.y, rest.width, usual_height}.contains(Ui::pointer());
  Box row = cut_top(rest, 26).inset(-3, 0);
  const Box value_box =
      cut_right(row, std::clamp(ui.canvas.width_of(value.text, value.font) + 16, 56.0F, row.width * 0.55F));
  FieldSpec name = spec(Field::variable_name, nullptr, variable.name);
  if (variable.value == Cell(0.0) && variable.low.is_blank()) name.next = value.at;
  field(session, name, row);
  field(session, value, value_box);

  Box inside = rest.inset(4, 0);
  if (slides) {
    const VariableValue range = with_range(given);
    const Marks::Found& found = marks.of(session, place, range.low, range.high);
    draw_slider(session, place, range, found, cut_top(inside, Ui::is_touch() ? 30 : 18));
    row = cut_top(inside, 20).inset(-7, 0);
    const auto end = [&](Field which, const Cell& cell, double shown, double typed, Align align,
                         const Box& box) {
      const std::string text =
          is_percentage(variable.value) ? ui.words.percent(shown) : ui.words.number(shown);
      FieldSpec each = spec(which, &cell, cell_label(cell, typed, text, ui.words, 0));
      each.placeholder = text;
      each.font = {11};
      each.ink = Ink::muted;
      each.align = align;
      field(session, each, box);
    };
    end(Field::variable_low, variable.low, range.low, given.low, Align::left,
        cut_left(row, 0.4F * row.width));
    if (is_pointed_at)
      menu_button(ui, {Msg::variable_menu, Icon::ellipsis}, {inside.center().x - 13, row.y, 26, row.height},
                  Look::icon, value.menu);
    end(Field::variable_high, variable.high, range.high, given.high, Align::right,
        cut_right(row, row.width / 1.5F));
    for (const Field which : {Field::variable_name, Field::variable_low, Field::variable_high}) {
      const Problem* problem = find_problem(session.variables().problems, {which, variable.id});
      if (problem != nullptr) note(ui, inside, ui.words(problem->cause), fonts::small, ink_of(*problem));
    }
    for (const Threshold* threshold : nearest_thresholds(found, given.value)) {
      note(ui, inside, in_words(ui.words, *found.subject.choices, *threshold, given.value), fonts::small,
           found.is_current ? Ink::muted : Ink::bar);
    }
  } else {
    const Box more = {inside.right() - 22, inside.y, 26, 20};
    inside.width -= 26;
    if (value.problem != nullptr) {
      note(ui, inside, ui.words(value.problem->cause), fonts::small, ink_of(*value.problem));
    } else if (link_label(variable.value).empty()) {
      note(ui, inside, "= " + variable.value.text());
    } else {
      draw_link(session, variable.value, inside);
    }
    if (is_pointed_at) menu_button(ui, {Msg::variable_menu, Icon::ellipsis}, more, Look::icon, value.menu);
  }
  if (!variable.distribution.empty()) draw_distribution(session, variable, cut_top(inside, 22).inset(-4, 1));
  rest.y = inside.y + 14;
}

void VariablesView::draw_slider(Session& session, Index place, const VariableValue& range,
                                const Marks::Found& found, const Box& box) {
  Ui& ui = session.ui;
  const Variable& variable = (*session.book().variables)[place];
  const double span = range.high - range.low;
  SliderSpec spec{.id = id_of(Msg::value),
                  .name = variable.name,
                  .text = ui.words.number(range.value, 6),
                  .low = range.low,
                  .now = range.value,
                  .high = range.high,
                  .step = span > 0 ? round_step(span / 200) : 1,
                  .marks_are_stale = !found.is_current};
  for (const Threshold& threshold : found.thresholds) spec.marks.push_back(threshold.at);
  const SliderResponse response = slider(ui, spec, box, grab_offset_);
  if (response.wants_menu) ui.context_menu(response, box, variable_commands(session, place));
  if (response.focused)
    session.commands.push_back(link_command(session, {Field::variable_value, variable.id}));
  if (response.pressed) gesture_ = session.new_gesture();
  if (!response.moved_to) return;
  const double value = *response.moved_to;
  const auto set = [&](Field which, const std::string& text) {
    session.edit(SetText{{which, variable.id}, text}, response.held ? gesture_ : 0);
  };
  set(Field::variable_value, is_percentage(variable.value)
                                 ? format_exact(round_to_digits(100 * value, 14)) + "%"
                                 : format_exact(value));
  // Ends that follow the value would run away from the pointer.
  if (variable.low.is_blank()) set(Field::variable_low, format_exact(range.low));
  if (variable.high.is_blank()) set(Field::variable_high, format_exact(range.high));
}

}  // namespace forkwise::ui
