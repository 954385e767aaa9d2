#include <ranges>

#include "core/report/classifier.hpp"
#include "core/report/predictor.hpp"
#include "ui/editors/classifier_grids.hpp"
#include "ui/editors/editor.hpp"
#include "ui/editors/report_view.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {
namespace {

class ClassifierEditor final : public Editor {
 public:
  explicit ClassifierEditor(Session& session) : session_(session), ui_(session.ui) {}

  void draw(const Box& area) override {
    ScrollArea page(ui_, id_of(session_.result()->model.id), area, page_margin(area),
                    area.width < 560 ? 6 : 20);
    session_.hint = ui_.words(Msg::hint_grid);
    if (std::exchange(shown_, classifier().learned) != classifier().learned) {
      record_ = 0;
      of_class_ = class_of_interest(learned());
    }
    if (const std::optional<Visit>& visit = session_.wanted();
        visit && visit->at.field >= Field::state_name &&
        (visit->at.field == Field::case_value || learned().classes() > most_beside))
      tab_ = visit->at.field == Field::case_value ? Msg::the_case : Msg::losses;
    draw_heading(page.rest);
    if (learned().cutoff)
      draw_report(page.rest, charts_, 0, [&](ReportWriter& out) { write_cutoff_charts(out, solved()); });
    const bool has_many = learned().classes() > most_beside;
    if (!has_many) {
      heading(ui_, cut_top(page.rest, 34), ui_.words(Msg::what_mistakes_lose), fonts::strong);
      draw_losses(page.rest);
    }
    std::vector labels{Msg::the_case};
    if (has_many) labels.push_back(Msg::losses);
    if (!learned().records.empty()) labels.push_back(Msg::compare_tab);
    if (!learned().cutoff) labels.push_back(Msg::what_was_learned);
    cut_top(page.rest, 6);
    const Box row = cut_top(page.rest, 42);
    ui_.canvas.fill({row.x, row.bottom() - 1, row.width, 1}, Ink::border);
    tab_ = labels[tabs(ui_, Msg::classifier, labels,
                       (std::ranges::find(labels, tab_) - labels.begin()) % labels.size(), row)];
    cut_top(page.rest, 10);
    if (tab_ == Msg::the_case) draw_case(page.rest);
    if (tab_ == Msg::losses) draw_losses(page.rest);
    if (tab_ == Msg::compare_tab) draw_comparison(page.rest);
    if (tab_ == Msg::what_was_learned) draw_learned(page.rest);
  }

 private:
  /// The losses of more classes would push all else out of sight, so they get a tab.
  static constexpr std::size_t most_beside = 6;

  [[nodiscard]] const SolvedClassifier& solved() const {
    return std::get<SolvedClassifier>(session_.result()->solved);
  }
  [[nodiscard]] const Classifier& classifier() const { return *solved().plan->classifier; }
  [[nodiscard]] const Learned& learned() const { return *classifier().learned; }
  [[nodiscard]] Ref ref(Field field, std::size_t row, std::size_t column = 0) const {
    return {field, session_.result()->model.id, 0, static_cast<Index>(row), static_cast<Index>(column)};
  }

  /// One that needs the losses waits until they are sound.
  void draw_report(Box& rest, ReportView& view, std::size_t variant,
                   const std::function<void(ReportWriter&)>& write) {
    const Group group(ui_, {.role = Role::group});
    if (std::ranges::any_of(session_.result()->problems,
                            [](const Problem& each) { return each.at.field != Field::case_value; }))
      return view.draw_held(session_, rest, true);
    view.draw(session_, rest, variant, [&] {
      ReportWriter out(ui_.words, on_screen);
      write(out);
      return std::move(out.report);
    });
  }

  void draw_heading(Box& rest) {
    const bool is_of_image = learned().is_of_image();
    const Commands commands{{.id = Msg::learn_again,
                             .icon = Icon::refresh_cw,
                             .run = [this] { session_.ask_for_records(Wish::learn_again); }},
                            {.id = is_of_image ? Msg::mask_an_image : Msg::score_a_file,
                             .icon = Icon::list_checks,
                             .run = [this] { session_.ask_for_records(Wish::score); },
                             .enabled = session_.result()->problems.empty()}};
    Box row = cut_top(rest, 40);
    for (const Command& command : commands | std::views::reverse)
      button_from_right(ui_, command, row, rest.width < 520 ? Look::icon : Look::quiet);
    heading(ui_, row, ui_.words.name(session_.result()->model.name), fonts::heading);
    const Argument source{"source", learned().source};
    note(ui_, rest,
         learned().cutoff ? ui_.words(Msg::fitted_to, {source})
                          : ui_.words(Msg::learned_from,
                                      {{"method", method_title(ui_.words, learned().predictor.method)},
                                       {"target", learned().predictor.target},
                                       {"rows", ui_.words.count(static_cast<std::size_t>(learned().rows()))},
                                       source}));
    cut_top(rest, 8);
    append(session_.commands, commands);
  }

  void draw_losses(Box& rest) {
    if (grid(session_, id_of(Msg::losses), loss_grid(session_), losses_, rest, !is_on_case_))
      is_on_case_ = false;
    cut_top(rest, 6);
    const Ref next = ref(Field::action_name, classifier().actions.size());
    const auto add_doubt = [this, next] {
      const std::string loss = format_exact(loss_of_doubt(learned(), solved().solution.stakes));
      session_.edit(Insert{next, ui_.words(Msg::undecided)});
      for (std::size_t k = 0; k < learned().classes(); ++k)
        session_.edit(SetText{ref(Field::payoff, next.row, k), loss});
    };
    const Commands adders{adder(session_, Msg::add_action, next),
                          {.id = Msg::add_undecided,
                           .icon = Icon::plus,
                           .run = add_doubt,
                           .enabled = session_.result()->problems.empty() &&
                                      !std::ranges::contains(action_names(ui_.words, classifier()),
                                                             ui_.words(Msg::undecided))}};
    button_rows(ui_, adders, rest);
    append(session_.commands, adders);
  }

  void fill_case(bool is_typical) {
    Classifier filled = classifier();
    for (std::size_t i = 0; i < filled.values.size(); ++i) {
      const Attribute& attribute = learned().predictor.attributes[i];
      filled.values[i].clear();
      if (is_typical)
        filled.values[i] = attribute.is_number()
                               ? format_exact(round_to_digits(attribute.typical, 6))
                               : attribute.labels[static_cast<std::size_t>(attribute.typical)];
    }
    session_.replace<Classifier>(std::move(filled));
  }

  void draw_case(Box& rest) {
    const Commands commands{
        {.id = Msg::typical_case, .icon = Icon::list_plus, .run = [this] { fill_case(true); }},
        {.id = Msg::clear_case,
         .icon = Icon::x,
         .run = [this] { fill_case(false); },
         .enabled = !std::ranges::all_of(classifier().values, &std::string::empty)}};
    if (grid(session_, id_of(Msg::the_case), case_grid(session_), case_, rest, is_on_case_))
      is_on_case_ = true;
    cut_top(rest, 6);
    button_rows(ui_, commands, rest);
    append(session_.commands, commands);
  }

  void draw_comparison(Box& rest) {
    draw_report(rest, comparison_, 0, [&](ReportWriter& out) { write_comparison(out, solved()); });
    std::vector<std::string> methods;
    for (std::size_t i = 0; i < learned().records.size(); ++i)
      methods.push_back(record_title(ui_.words, learned(), i));
    cut_top(rest, 8);
    Box row = cut_top(rest, 40);
    label_from_left(ui_, Msg::look_at, row);
    dropdown_from_left(ui_, Msg::method, row, methods, record_, [this](std::size_t i) { record_ = i; });
    if (row.width < 190) row = cut_top(rest, 40);
    label_from_left(ui_, Msg::class_heading, row);
    dropdown_from_left(ui_, Msg::class_heading, row, learned().predictor.classes, of_class_,
                       [this](std::size_t k) { of_class_ = static_cast<Index>(k); });
    cut_top(rest, 6);
    draw_report(rest, track_, (record_ * learned().classes()) + of_class_,
                [&](ReportWriter& out) { write_track(out, solved(), record_, of_class_); });
  }

  /// It depends on nothing that can be edited, so it is written once.
  void draw_learned(Box& rest) {
    if (std::exchange(written_, shown_) != shown_ ||
        std::exchange(style_, ui_.words.style) != ui_.words.style) {
      ReportWriter out(ui_.words, on_screen);
      write_learned(out, learned().predictor);
      structure_.hold(std::move(out.report));
    }
    structure_.draw_held(session_, rest);
  }

  Session& session_;
  Ui& ui_;
  std::shared_ptr<const Learned> shown_;
  std::shared_ptr<const Learned> written_;
  NumberStyle style_;
  GridState losses_{.cursor = {2, 1}, .anchor = {2, 1}};
  GridState case_;
  bool is_on_case_ = false;
  Msg tab_ = Msg::the_case;
  std::size_t record_ = 0;
  Index of_class_ = 0;
  ReportView charts_;
  ReportView comparison_;
  ReportView track_;
  ReportView structure_;
};

}  // namespace

std::unique_ptr<Editor> make_classifier_editor(Session& session) {
  return std::make_unique<ClassifierEditor>(session);
}

}  // namespace forkwise::ui
