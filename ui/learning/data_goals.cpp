// What is to be learned, and its options.
#include "core/report/predictor.hpp"
#include "ui/learning/data_screen.hpp"

namespace forkwise::ui {
namespace {

using Names = std::vector<std::string>;

template <class Suits>
Names columns_that(const Preview& preview, const Suits& suits) {
  Names names;
  for (const ColumnProfile& column : preview.columns) {
    if (suits(column)) names.push_back(column.name);
  }
  return names;
}

Names used_columns(const Preview& preview) {
  return columns_that(preview,
                      [](const ColumnProfile& column) { return column.type != ColumnType::left_out; });
}

Names class_columns(const Preview& preview) {
  return columns_that(preview, [](const ColumnProfile& column) {
    return column.distinct > 1 &&
           (column.type == ColumnType::category ||
            (column.type == ColumnType::number && column.distinct <= most_numbered_classes));
  });
}

Names number_columns(const Preview& preview) {
  Names names =
      columns_that(preview, [](const ColumnProfile& column) { return column.type == ColumnType::number; });
  names.append_range(columns_that(preview, [](const ColumnProfile& column) {
    return column.type != ColumnType::number && column.could_be_number;
  }));
  return names;
}

Names two_valued_columns(const Preview& preview) {
  return columns_that(preview, [](const ColumnProfile& column) { return column.distinct == 2; });
}

std::size_t place_in(std::span<const std::string> names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? 0 : found - names.begin();
}

/// `chosen` must outlive the menu. With `blank`, the first choice is to have none.
void column_row(Ui& ui, Box& rest, Msg name, Names names, std::string& chosen,
                std::optional<Msg> blank = {}) {
  if (blank) names.insert(names.begin(), "");
  if (names.empty())
    return note(ui, rest, ui.words(name == Msg::cut_column ? Msg::cutoff_no_column : Msg::no_class_column),
                fonts::body, Ink::chance);
  Names labels = names;
  if (blank) labels.front() = ui.words(*blank);
  choice_row(ui, rest, name, labels, place_in(names, chosen),
             [&chosen, names](std::size_t i) { chosen = names[i]; });
}

void number_row(Ui& ui, Box& rest, Msg name, Msg unit, std::vector<double> values, double& chosen) {
  Names labels;
  for (const double value : values)
    labels.push_back(value == 0 || value == none ? ui.words(value == 0 ? Msg::not_wanted : Msg::any_number)
                                                 : ui.words(unit, {{"count", ui.words.number(value)}}));
  choice_row(ui, rest, name, labels, std::ranges::find(values, chosen) - values.begin(),
             [&chosen, values](std::size_t i) { chosen = values[i]; });
}

Command toggle(Msg label, bool& flag) {
  return {.id = label,
          .icon = flag ? Icon::square_check : Icon::square,
          .run = [&flag] { flag = !flag; },
          .checked = flag};
}

void draw_classifier_options(Ui& ui, Box& rest, const Preview& preview, RecordsRequest& request) {
  column_row(ui, rest, Msg::predict_column, class_columns(preview), request.target);
  Names names{"auto"};
  names.insert(names.end(), class_method_names.begin(), class_method_names.end() - 1);
  const auto method_at = [](std::size_t i) {
    return i == 0 ? ClassMethod::automatic : static_cast<ClassMethod>(i - 1);
  };
  Names labels;
  for (std::size_t i = 0; i < names.size(); ++i) labels.push_back(method_title(ui.words, method_at(i)));
  const std::size_t chosen = place_in(names, request.method);
  const Box beside = choice_row(ui, rest, Msg::method, labels, chosen,
                                [&request, names](std::size_t i) { request.method = names[i]; });
  if (beside.width > 200)
    ui.canvas.label(beside, method_purpose(ui.words, method_at(chosen)), fonts::small, Ink::muted);
}

void draw_arc_rule(Ui& ui, Box& rest, const Names& names, std::vector<DataChoices::ArcRule>& rules,
                   std::size_t place) {
  const Group group(ui, {.id = id_of(place), .role = Role::group});
  const DataChoices::ArcRule& rule = rules[place];
  Box row = cut_top(rest, 38);
  const bool is_narrow = row.width < 560;
  const float width = is_narrow ? row.width - 176 : std::min(220.0F, (row.width - 220) / 2);
  dropdown(ui, Msg::arc_from, cut_left(row, width), names, place_in(names, rule.from),
           [&rules, place, names](std::size_t i) { rules[place].from = names[i]; });
  cut_left(row, 6);
  dropdown(ui, Msg::rule, cut_left(row, 170),
           Names{ui.words(Msg::must_point_to), ui.words(Msg::must_not_point_to)}, rule.is_required ? 0 : 1,
           [&rules, place](std::size_t i) { rules[place].is_required = i == 0; });
  cut_left(row, 6);
  if (is_narrow) row = cut_top(rest, 38);
  dropdown(ui, Msg::arc_to, cut_left(row, is_narrow ? row.width - 38 : width), names,
           place_in(names, rule.to), [&rules, place, names](std::size_t i) { rules[place].to = names[i]; });
  cut_left(row, 6);
  button_from_left(
      ui,
      {.id = Msg::remove_arc_rule,
       .icon = Icon::x,
       .run = [&rules, place] { rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(place)); }},
      row, Look::icon);
}

void draw_network_options(Ui& ui, Box& rest, const Preview& preview, DataChoices& choices,
                          const std::optional<std::string>& network) {
  RecordsRequest& request = choices.request;
  Names searches{"auto", "hill-climb", "mi-mdl"};
  Names labels{ui.words(Msg::search_thorough), ui.words(Msg::search_climbing),
               ui.words(Msg::search_by_information)};
  if (network) {
    searches.emplace_back("given");
    labels.push_back(ui.words(Msg::keep_arcs_of, {{"name", ui.words.name(*network)}}));
  }
  const std::size_t search = place_in(searches, choices.search);
  choices.search = searches[search];
  choice_row(ui, rest, Msg::arcs_label, labels, search,
             [&choices, searches](std::size_t i) { choices.search = searches[i]; });
  const bool is_given = choices.search == "given";
  if (is_given) note(ui, rest, ui.words(Msg::given_explained));
  if (!is_given)
    choice_row(ui, rest, Msg::score, Names{"BIC", "BDeu"}, request.score == "bdeu" ? 1 : 0,
               [&request](std::size_t i) { request.score = i == 1 ? "bdeu" : "bic"; });
  if (is_given || request.score == "bdeu")
    number_row(ui, rest, Msg::prior_row, Msg::worth_rows, {1, 10, 100, 1000}, request.prior_rows);
  if (std::ranges::contains(preview.columns, ColumnType::number, &ColumnProfile::type))
    number_row(ui, rest, Msg::numbers_label, Msg::up_to_ranges, {2, 3, 4, 5, 6, 8, 10}, request.bins);
  if (!is_given) {
    number_row(ui, rest, Msg::parents, Msg::up_to_parents, {none, 1, 2, 3, 4}, request.most_parents);
    number_row(ui, rest, Msg::hidden_label, Msg::hidden_with_states, {0, 2, 3, 4, 6}, choices.hidden_states);
    number_row(ui, rest, Msg::confidence_label, Msg::by_resamples, {0, 50, 200}, request.resamples);
  }
  const Names names = used_columns(preview);
  for (std::size_t place = 0; place < choices.rules.size(); ++place)
    draw_arc_rule(ui, rest, names, choices.rules, place);
}

}  // namespace

Box choice_row(Ui& ui, Box& rest, Msg name, std::span<const std::string> labels, std::size_t chosen,
               const std::function<void(std::size_t)>& choose) {
  Box row = cut_top(rest, 38);
  ui.canvas.label(cut_left(row, 96), ui.words(name), fonts::body, Ink::muted);
  const float wanted = std::max(220.0F, button_width(ui, {.label = labels[chosen]}, Look::dropdown));
  dropdown(ui, name, cut_left(row, std::min(row.width, wanted)), labels, chosen, choose);
  cut_left(row, 12);
  return row;
}

void fit_choices(DataChoices& choices, const Preview& preview) {
  RecordsRequest& request = choices.request;
  if (preview.is_image) choices.goal = DataChoices::Goal::cutoff;
  const Names classes = class_columns(preview);
  if (classes.empty() && request.column.empty()) choices.goal = DataChoices::Goal::cutoff;
  fit_panel_choices(choices, preview);
  if (!std::ranges::contains(classes, request.target)) request.target = classes.empty() ? "" : classes.back();
  if (const Names numbers = number_columns(preview); !std::ranges::contains(numbers, request.column)) {
    const CutoffColumns guess = preview.guess_cutoff();
    const auto name_at = [&](Index place) { return place == none ? "" : preview.columns[place].name; };
    request.column = guess.value == none && !numbers.empty() ? numbers.front() : name_at(guess.value);
    request.counts = name_at(guess.counts);
    choices.cut_groups = guess.label != none || guess.counts != none ? name_at(guess.label) : request.target;
  }
  if (!std::ranges::contains(two_valued_columns(preview), choices.cut_groups)) choices.cut_groups.clear();
  const Names used = used_columns(preview);
  std::erase_if(choices.rules, [&](const auto& rule) {
    return !std::ranges::contains(used, rule.from) || !std::ranges::contains(used, rule.to);
  });
}

void draw_goal(Ui& ui, Box& rest, const Preview& preview, DataChoices& choices, const Model* current) {
  using Goal = DataChoices::Goal;
  const auto name_if = [&](bool suits) { return suits ? std::optional(current->name) : std::nullopt; };
  if (preview.is_image) return note(ui, rest, ui.words(Msg::image_explained), fonts::label);
  const Box row = cut_top(rest, 42);
  ui.canvas.fill({row.x, row.bottom() - 1, row.width, 1}, Ink::border);
  const std::size_t goal =
      tabs(ui, Msg::what_to_learn,
           std::array{Msg::classifier, Msg::network, Msg::cutoff_title, Msg::forecast_title},
           static_cast<std::size_t>(choices.goal), row);
  choices.goal = static_cast<Goal>(goal);
  cut_top(rest, 10);
  note(ui, rest,
       ui.words(std::array{Msg::classifier_explained, Msg::network_explained, Msg::cutoff_explained,
                           choices.hiding.empty() ? Msg::forecast_explained : Msg::hidden_fit_explained}
                    .at(goal)),
       fonts::label);
  cut_top(rest, 8);
  RecordsRequest& request = choices.request;
  Commands toggles;
  if (choices.goal == Goal::classifier) {
    draw_classifier_options(ui, rest, preview, request);
    toggles.push_back(toggle(Msg::compare_methods, request.compares));
  } else if (choices.goal == Goal::network) {
    draw_network_options(ui, rest, preview, choices,
                         name_if(current != nullptr && current->as<Network>() != nullptr));
    if (const Names names = used_columns(preview); names.size() > 1)
      toggles.push_back({.id = Msg::add_arc_rule, .icon = Icon::plus, .run = [&choices, names] {
                           choices.rules.push_back({names[0], names[1]});
                         }});
  } else if (choices.goal == Goal::forecast) {
    draw_panel_options(ui, rest, preview, choices, name_if(current != nullptr && is_hidden_markov(*current)),
                       false);
  } else {
    column_row(ui, rest, Msg::cut_column, number_columns(preview), request.column);
    column_row(ui, rest, Msg::groups_label, two_valued_columns(preview), choices.cut_groups,
               Msg::find_two_groups);
    column_row(ui, rest, Msg::counts_label, number_columns(preview), request.counts, Msg::one_for_each_row);
  }
  toggles.push_back(toggle(Msg::keep_rows, request.keeps_rows));
  cut_top(rest, 4);
  button_rows(ui, toggles, rest);
}

}  // namespace forkwise::ui
