#include "core/api/simulation_json.hpp"

#include <ranges>

#include "core/io/json_text.hpp"
#include "core/report/places.hpp"
#include "core/report/simulation.hpp"

namespace forkwise {
namespace {

using Layout = JsonText::Layout;

void write_output(JsonText& out, const Summary& summary, Index index) {
  const Choices& choices = *summary.subject.choices;
  const SimulatedOutput& output = summary.outputs[index];
  out.key("name").text(choices.output_name(index, {}));
  out.key("mean").number(output.mean);
  out.key("standard_error").number(output.standard_error);
  out.key("standard_deviation").number(output.deviation);
  out.key("probability_best").number(output.probability_best);
  out.key("min").number(output.histogram.least);
  out.key("max").number(output.histogram.most);
  out.key("percentiles").open_object(Layout::one_line);
  for (const int percent : {1, 5, 10, 25, 50, 75, 80, 90, 95, 99})
    out.key("p" + std::to_string(percent)).number(output.histogram.percentile(percent / 100.0));
  out.close();
  if (choices.preference.willingness) {
    out.key("cost").number(output.cost);
    out.key("effect").number(output.effect);
  }
  std::vector<Contribution> parts;
  std::ranges::copy_if(summary.contributions, std::back_inserter(parts),
                       [&](const Contribution& each) { return each.component.output == index; });
  if (parts.empty()) return;
  const double contingency = output.histogram.percentile(0.8);
  out.objects("parts", parts, [&](const Contribution& part) {
    out.key("name").text(choices.option_name(part.component.item, {}));
    out.key("mean").number(part.mean);
    out.key("share").number(part.tail_share);
    out.key("of_p80").number(part.tail_share * contingency);
  });
}

void write_worth(JsonText& out, const Summary& summary) {
  const auto name = [&](Index place) { return (*summary.subject.result->variables)[place].name; };
  out.key("evpi").number(summary.evpi);
  for (const auto& [key, figure] :
       {std::pair("evppi", &Worth::evppi), std::pair("variance_share", &Worth::variance_share)}) {
    out.key(key).open_object(Layout::line_each);
    for (const Worth& each : summary.variables) out.key(name(each.places.front())).number(each.*figure);
    out.close();
  }
  out.objects("groups", summary.groups, [&](const Worth& group) {
    std::vector<std::string> names;
    for (const Index place : group.places) names.push_back(name(place));
    out.key("variables").texts(names);
    out.key("evppi").number(group.evppi);
  });
  out.key("evppi_is_lower_bound").flag(summary.has_later_choices);
}

}  // namespace

std::string to_json(const Workbook& workbook, const Summary& summary) {
  const Words words;
  const Choices& choices = *summary.subject.choices;
  JsonText out;
  out.open_object(Layout::line_each);
  out.key("model").text(summary.subject.result->model.name);
  out.key("seed").number(static_cast<double>(summary.settings.seed));
  out.key("draws").number(summary.tried);
  out.key("invalid_draws").number(summary.tried - summary.kept);
  out.objects("invalid", summary.invalid, [&](const InvalidDraws& each) {
    out.key("count").number(each.count);
    out.key("place").text(describe(workbook, each.problem.at, words));
    out.key("cause").text(words(each.problem.cause));
  });
  summary.best == none ? out.key("best").null()
                       : out.key("best").text(choices.output_name(summary.best, words));
  out.objects(
      "options", std::views::iota(Index{0}, static_cast<Index>(summary.outputs.size())),
      [&](Index output) { write_output(out, summary, output); }, Layout::line_each);
  write_worth(out, summary);
  out.objects("policy", summary.later_choices, [&](const auto& choice) {
    out.key("decision").text(choices.decision_name(choice.first, words));
    out.key("best").text(choices.choice_name(choice.first, choice.second, words));
  });
  out.objects("acceptability", std::views::iota(std::size_t{0}, summary.acceptability.rows()),
              [&](std::size_t step) {
                out.key("willingness_to_pay")
                    .number(round_to_digits(summary.price_step * static_cast<double>(step), 14));
                out.key("probability_best").numbers(summary.acceptability[step]);
              });
  out.close();
  return std::move(out).finish() + "\n";
}

std::string report_on(const Workbook& workbook, const Summary& summary, Format format) {
  const Words words{.style = workbook.style};
  ReportWriter out(words, on_paper);
  out.report.add(
      Heading{words(Msg::simulation_of, {{"name", words.name(summary.subject.result->model.name)}}), 1});
  write_simulation(out, workbook, summary);
  return rendered(out.report, format, workbook.title);
}

}  // namespace forkwise
