#include "ui/editors/classifier_grids.hpp"

#include <ranges>

#include "core/model/cell_label.hpp"

namespace forkwise::ui {
namespace {

constexpr Index first_class_action = 2;
constexpr std::size_t most_in_menu = 200;

struct ClassifierView {
  std::shared_ptr<const Result> result;
  const Words& words;

  [[nodiscard]] const SolvedClassifier& solved() const { return std::get<SolvedClassifier>(result->solved); }
  [[nodiscard]] const Classifier& classifier() const { return *solved().plan->classifier; }
  [[nodiscard]] const Predictor& predictor() const { return classifier().learned->predictor; }
  [[nodiscard]] Ref ref(Field field, Index row, Index column = 0) const {
    return {field, result->model.id, 0, row, column};
  }
  [[nodiscard]] bool has_case() const {
    return !std::ranges::all_of(classifier().values, &std::string::empty);
  }

  [[nodiscard]] GridCell prior(Index k) const {
    const Cell& cell = classifier().priors[k];
    const double value = solved().solution.priors[k];
    return {.text = cell.is_blank() ? "" : cell_label(cell, value, words.probability(value), words),
            .at = ref(Field::state_probability, 0, k),
            .cell = &cell,
            .placeholder = words.probability(value),
            .align = Align::right,
            .remark = words(Msg::prior_explained)};
  }

  [[nodiscard]] GridCell action(Index a, Index column) const {
    const ClassifierSolution& solution = solved().solution;
    const ClassAction& source = *classifier().actions[a];
    GridCell cell{.text = source.name,
                  .at = ref(Field::action_name, a),
                  .placeholder = words.name("", Msg::action_number, a)};
    if (column > source.losses.size()) {
      const double risk = solution.risks[a].value();
      cell = {.text = words.amount(risk), .number = risk, .align = Align::right, .ink = Ink::muted};
    } else if (column > 0) {
      const Cell& loss = source.losses[column - 1];
      const double value = solution.stakes.losses[a][column - 1];
      cell = {.text = cell_label(loss, value, words.amount(value), words),
              .at = ref(Field::payoff, a, column - 1),
              .cell = &loss,
              .align = Align::right};
    }
    if (!has_case() || !std::ranges::binary_search(solution.best, a)) return cell;
    cell.ink = Ink::best;
    cell.ground = Ink::best_soft;
    cell.bold = true;
    if (column == 0) {
      cell.icon = Icon::check;
      cell.remark = words(Msg::best_action);
    }
    return cell;
  }

  [[nodiscard]] GridCell loss_cell(Index row, Index column) const {
    if (row >= first_class_action) return action(row - first_class_action, column);
    if (column == 0)
      return {.text = words(row == 0 ? Msg::action : Msg::prior_row),
              .ink = row == 0 ? Ink::text : Ink::muted};
    if (column > predictor().classes.size())
      return {.text = row == 0 ? words(Msg::risk_heading) : "",
              .align = Align::right,
              .remark = words(Msg::risk_explained)};
    if (row == 1) return prior(column - 1);
    return {.text = words(Msg::if_class, {{"class", predictor().classes[column - 1]}}),
            .align = Align::right};
  }

  [[nodiscard]] GridCell case_cell(Index row, Index column, DecimalMark mark) const {
    constexpr std::size_t listed = 5;
    if (row == 0)
      return {.text = words(std::array{Msg::attribute_heading, Msg::value, Msg::in_the_data}.at(column))};
    const Attribute& attribute = predictor().attributes[row - 1];
    if (column == 0) return {.text = attribute.name};
    if (column == 1) {
      const double value = solved().plan->values[row - 1];
      return {.text = attribute.is_number() && !std::isnan(value) ? Cell(value).text(mark)
                                                                  : classifier().values[row - 1],
              .at = ref(Field::case_value, row - 1),
              .placeholder = words(Msg::unknown)};
    }
    if (attribute.is_number())
      return {.text = words(Msg::range_of_values,
                            {{"low", words.number(attribute.low)}, {"high", words.number(attribute.high)}}),
              .ink = Ink::muted};
    const std::span<const std::string> labels = attribute.labels;
    return {.text = join(labels.first(std::min(listed, labels.size())), " · ") +
                    (labels.size() > listed ? " …" : ""),
            .ink = Ink::muted,
            .icon = Icon::chevron_down};
  }
};

}  // namespace

GridModel loss_grid(Session& session) {
  const ClassifierView view{session.result(), session.ui.words};
  const auto actions = static_cast<Index>(view.classifier().actions.size());
  return {.name = view.words(Msg::losses),
          .rows = first_class_action + actions,
          .columns = static_cast<Index>(view.predictor().classes.size()) + 2,
          .cell = [view](Index row, Index column) { return view.loss_cell(row, column); },
          .down = {.first = first_class_action, .count = actions, .name_at = [view](Index a) {
                     return view.ref(Field::action_name, a);
                   }}};
}

GridModel case_grid(Session& session) {
  const ClassifierView view{session.result(), session.ui.words};
  return {
      .name = view.words(Msg::the_case),
      .rows = static_cast<Index>(view.predictor().attributes.size()) + 1,
      .columns = 3,
      .cell = [view, mark = session.locale.mark](Index row,
                                                 Index column) { return view.case_cell(row, column, mark); },
      .choices = [view](Index row, Index /*column*/) { return view.predictor().attributes[row - 1].labels; },
      .picks =
          [view, &session](Index row, Index column) {
            Commands labels;
            if (row == 0 || column == 0) return labels;
            for (const std::string& label :
                 view.predictor().attributes[row - 1].labels | std::views::take(most_in_menu))
              labels.push_back({.id = Msg::value,
                                .run = session.editing(SetText{view.ref(Field::case_value, row - 1), label}),
                                .checked = label == view.classifier().values[row - 1],
                                .label = label});
            return labels;
          }};
}

}  // namespace forkwise::ui
