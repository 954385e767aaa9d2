#include "core/report/reports.hpp"

#include "core/report/kinds.hpp"
#include "core/report/places.hpp"

namespace forkwise {
namespace {

/// Faults first, then blanks. A cell that only inherits a variable's fault is shown as that variable.
void write_problems(ReportWriter& out, const Workbook& workbook, const Result& result) {
  std::vector<const Problem*> shown;
  VariableValues variables;
  if (std::ranges::contains(result.problems, Problem::Kind::inherited, &Problem::kind))
    variables = evaluate(workbook);
  for (const Problem::Kind kind : {Problem::Kind::fault, Problem::Kind::missing}) {
    for (const auto* problems : {&std::as_const(variables).problems, &result.problems}) {
      for (const Problem& problem : *problems) {
        if (problem.kind == kind) shown.push_back(&problem);
      }
    }
  }
  const bool only_blanks = !shown.empty() && shown.front()->kind == Problem::Kind::missing;
  const std::size_t most = only_blanks ? 1 : 6;
  out.report.add(Verdict{out.words(Msg::no_answer_title),
                         out.words(only_blanks ? Msg::no_answer_blanks : Msg::no_answer_faults), false});
  for (std::size_t i = 0; i < std::min(shown.size(), most); ++i)
    out.report.add(notice_of(workbook, *shown[i], out.words));
  if (shown.size() > most) out.aside(Msg::rows_left_out, {{"count", out.words.count(shown.size() - most)}});
}

void write_variables(ReportWriter& out, const Workbook& workbook) {
  const std::vector<Variable>& variables = *workbook.variables;
  if (variables.empty()) return;
  const VariableValues values = evaluate(workbook);
  out.heading(Msg::variables);
  out.listing({out.words(Msg::name), out.words(Msg::value)}, variables.size(), [&](std::size_t i) {
    const Formula* formula = variables[i].value.formula();
    return std::vector<Entry>{{variables[i].name + (formula != nullptr ? " = " + formula->text : "") +
                               (variables[i].distribution.empty() ? "" : " ~ " + variables[i].distribution)},
                              out.number(values.values[i].value)};
  });
}

}  // namespace

Report report_on(const Workbook& workbook, const Result& result, Part part, const Words& words,
                 Detail detail) {
  ReportWriter out(words, detail);
  const auto* risks = std::get_if<SolvedRegister>(&result.solved);
  if (part == Part::inputs) {
    std::visit([&](const auto& solved) { write_inputs(out, result, solved); }, result.solved);
  } else if (!result.problems.empty()) {
    write_problems(out, workbook, result);
    if (const auto* table = std::get_if<SolvedTable>(&result.solved);
        table != nullptr && part != Part::working)
      write_sound_part(out, *table);
    if (risks != nullptr && part != Part::working) write_sound_part(out, *risks);
  } else if (part == Part::working) {
    if (const Sheet& sheet = result.plan().sheet; !sheet.links.empty())
      write_links(out, sheet, result.slots());
    std::visit([&](const auto& solved) { write_working(out, solved); }, result.solved);
  } else if (part == Part::summary && risks != nullptr) {
    write_summary(out, *risks);
  } else {
    std::visit([&](const auto& solved) { write_answer(out, solved); }, result.solved);
  }
  return std::move(out.report);
}

Report report_on(const Workbook& workbook, std::span<const std::shared_ptr<const Result>> results,
                 std::span<const Part> parts, const Words& words) {
  ReportWriter out(words, on_paper);
  if (!workbook.title.empty()) out.report.add(Heading{workbook.title, 1});
  if (std::ranges::contains(parts, Part::inputs)) {
    if (!workbook.description.empty()) out.report.add(Paragraph{workbook.description});
    write_variables(out, workbook);
  }
  for (const auto& result : results) {
    const Argument name{"name", words.name(result->model.name)};
    for (const Part part : parts) {
      if (part == Part::working && !result->problems.empty()) continue;
      if (part == Part::working) {
        out.report.add(Heading{words(Msg::working_of, {name}), 2});
      } else if (part == parts.front() && result->model.name != workbook.title) {
        out.report.add(Heading{name.value, 2});
      }
      out.report.add(report_on(workbook, *result, part, words, on_paper));
    }
  }
  return std::move(out.report);
}

}  // namespace forkwise
