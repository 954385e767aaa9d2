#include "core/api/sensitivity.hpp"

#include <algorithm>
#include <ranges>

#include "core/io/json_text.hpp"
#include "core/report/places.hpp"
#include "core/report/what_if.hpp"
#include "core/text/nearest.hpp"

namespace forkwise {
namespace {

using Layout = JsonText::Layout;

void write_swept(JsonText& out, const Workbook& workbook, const Choices& choices, const Swept& swept) {
  constexpr std::array kinds{
      "action", "action_without_information", "information", "later_choice", "top_risk", "likeliest_state"};
  const Words words;
  out.key("name").text(input_name(workbook, swept.input, words));
  out.key("value").number(swept.input.value);
  out.key("low").number(swept.input.low);
  out.key("high").number(swept.input.high);
  out.key("range").text(
      std::array{"typed", "percentiles", "assumed"}.at(static_cast<std::size_t>(swept.input.range)));
  out.key("value_at_low").number(swept.values.front());
  out.key("value_at_high").number(swept.values.back());
  out.key("swing").number(swept.swing());
  out.objects("thresholds", swept.thresholds, [&](const Threshold& threshold) {
    out.key("at").number(threshold.at);
    out.key("decision").text(choices.decision_name(threshold.decision, words));
    out.key("kind").text(kinds.at(static_cast<std::size_t>(choices.decisions[threshold.decision].kind)));
    out.key("below").text(choices.choice_name(threshold.decision, threshold.below, words));
    out.key("above").text(choices.choice_name(threshold.decision, threshold.above, words));
  });
}

void write_standing(JsonText& out, const Choices& choices, const Standing& standing) {
  out.key("value").number(standing.value);
  standing.best.empty()
      ? out.key("best").null()
      : out.key("best").text(choices.option_name(static_cast<Index>(standing.best.front()), {}));
  out.objects("options", std::views::iota(Index{0}, choices.options), [&](Index option) {
    out.key("name").text(choices.option_name(option, {}));
    out.key("value").number(standing.options[option]);
  });
}

void write_map(JsonText& out, const Workbook& workbook, const OptionMap& map) {
  out.key("map").open_object(Layout::line_each);
  out.key("across").text(input_name(workbook, map.across, {}));
  out.key("up").text(input_name(workbook, map.up, {}));
  out.key("best").open_list(Layout::line_each);
  for (std::size_t square = 0; square < map.best.size(); ++square) {
    if (square % OptionMap::side == 0) out.open_list(Layout::one_line);
    map.best[square] == none ? out.null() : out.number(map.best[square]);
    if ((square + 1) % OptionMap::side == 0) out.close();
  }
  out.close();
  out.close();
}

void write_study(JsonText& out, const Workbook& workbook, const StudyResult& study) {
  out.key("name").text((*workbook.variables)[study.place].name);
  if (study.why_not) return out.key("reason").text(Words{}(*study.why_not));
  out.key("evpi").number(study.evpi);
  out.key("best_size").number(study.is_settled || study.best_size == 0 ? study.best_size : withheld);
  out.key("evsi").number(study.is_settled ? study.evsi : withheld);
  out.key("net_gain").number(study.is_settled ? study.net_gain : withheld);
  out.key("sizes").numbers(study.sizes);
  out.key("net_gains").numbers(study.net_gains);
}

}  // namespace

Reply<std::unique_ptr<Sensitivity>> Sensitivity::of(const Workbook& workbook, const Subject& subject,
                                                    const SensitivityOptions& options) {
  const Words words;
  const Uncertainty uncertainty = uncertainty_of(workbook);
  std::vector<VariedInput> inputs = variable_inputs(*subject.result, uncertainty, options.spread);
  const std::size_t variables = inputs.size();
  std::ranges::move(number_inputs(*subject.result, options.spread), std::back_inserter(inputs));
  for (const VariedInput& input : std::span(inputs).first(variables)) {
    const Problem* problem = find_problem(uncertainty.problems, input.at.with(Field::variable_distribution));
    if (problem != nullptr && input.range != VariedInput::Range::typed)
      return std::unexpected(describe(workbook, problem->at, words) + ": " + words(problem->cause));
  }

  std::vector<VariedInput> mapped;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < inputs.size() && !options.map.empty(); ++i)
    names.push_back(input_name(workbook, inputs[i], words));
  for (const std::string& name : options.map) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      const auto near = nearest(name, std::vector<std::string_view>(names.begin(), names.end()));
      return std::unexpected(words(near ? Msg::unknown_name_near : Msg::unknown_input,
                                   {{"name", name}, {"near", near.value_or("")}}));
    }
    mapped.push_back(inputs[found - names.begin()]);
  }
  if (!mapped.empty() && (mapped.size() != 2 || mapped[0].slot == mapped[1].slot))
    return std::unexpected(words(Msg::map_needs_two));

  if (!options.numbers && variables > 0) inputs.resize(variables);
  auto made = std::make_unique<Sensitivity>(workbook, subject, std::move(inputs), uncertainty);
  if (!mapped.empty()) made->two_way_.emplace(subject, mapped[0], mapped[1]);
  return made;
}

Sensitivity::Sensitivity(Workbook workbook, const Subject& subject, std::vector<VariedInput> inputs,
                         const Uncertainty& uncertainty)
    : workbook_(std::move(workbook)),
      subject_(subject),
      tornado_(subject, std::move(inputs)),
      comparison_(workbook_, subject.result->model.id),
      studies_(subject, uncertainty) {}

void Sensitivity::step() {
  for (Work* part : std::initializer_list<Work*>{&tornado_, &comparison_, &studies_}) {
    if (!part->is_done()) return part->step();
  }
  if (two_way_) two_way_->step();
}

std::string Sensitivity::json() const {
  const Words words;
  const Choices& choices = *subject_.choices;
  JsonText out;
  out.open_object(Layout::line_each);
  out.key("model").text(subject_.result->model.name);
  write_standing(out, choices, standing_of(subject_));
  out.key("summary").text(what_matters(words, workbook_, choices, tornado_.swept).text);
  for (const bool of_variables : {true, false}) {
    auto chosen = tornado_.swept | std::views::filter([&](const Swept& each) {
                    return each.input.at.is_variable() == of_variables;
                  });
    std::vector<const Swept*> listed;
    for (const Swept& each : chosen) listed.push_back(&each);
    out.objects(
        of_variables ? "variables" : "numbers", listed,
        [&](const Swept* each) { write_swept(out, workbook_, choices, *each); }, Layout::line_each);
  }
  const auto write_scenario = [&](std::size_t s) {
    out.key("name").text((*workbook_.scenarios)[s].name);
    if (comparison_.standings[s]) return write_standing(out, choices, *comparison_.standings[s]);
    const Notice notice = notice_of(workbook_, comparison_.standings[s].error(), words);
    out.key("reason").text(notice.place + ": " + notice.cause);
  };
  out.objects("scenarios", std::views::iota(std::size_t{0}, comparison_.standings.size()), write_scenario,
              Layout::line_each);
  out.objects("dominance", dominated_options(choices.profiles(subject_.slots()), choices.preference.sign()),
              [&](const Dominated& each) {
                out.key("name").text(choices.option_name(each.option, words));
                out.key("dominated_by").text(choices.option_name(each.by, words));
                out.key("order").number(each.how == Dominance::first_order ? 1 : 2);
              });
  out.objects(
      "studies", studies_.results, [&](const StudyResult& study) { write_study(out, workbook_, study); },
      Layout::line_each);
  if (two_way_) write_map(out, workbook_, two_way_->map);
  out.close();
  return std::move(out).finish() + "\n";
}

std::string Sensitivity::report(Format format) const {
  const Words words{.style = workbook_.style};
  ReportWriter out(words, on_paper);
  out.report.add(Heading{words(Msg::what_if_of, {{"name", words.name(subject_.result->model.name)}}), 1});
  write_tornado(out, workbook_, subject_, tornado_.swept);
  if (two_way_) write_two_way(out, workbook_, subject_, two_way_->map);
  if (!comparison_.standings.empty()) write_scenarios(out, workbook_, subject_, comparison_);
  if (const std::vector<Profile> profiles = subject_.choices->profiles(subject_.slots()); !profiles.empty())
    write_profiles(out, *subject_.choices, profiles);
  for (const StudyResult& study : studies_.results) forkwise::write_study(out, subject_, study);
  return rendered(out.report, format, workbook_.title);
}

}  // namespace forkwise
