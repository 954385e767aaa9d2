#include "core/api/book.hpp"

#include "core/api/result_json.hpp"
#include "core/io/open.hpp"
#include "core/report/layout.hpp"
#include "core/report/places.hpp"
#include "core/report/render.hpp"
#include "core/report/reports.hpp"
#include "core/scene/typeset.hpp"
#include "core/text/nearest.hpp"

namespace forkwise {
namespace {

template <class Named>
std::string not_found(const Words& words, Msg plain, Msg with_hint, const std::string& name,
                      const std::vector<Named>& list) {
  std::vector<std::string_view> names;
  for (const Named& each : list) names.emplace_back(each.name);
  const auto near = nearest(name, names);
  return words(near ? with_hint : plain, {{"name", name}, {"near", near.value_or("")}});
}

class ProblemList {
 public:
  ProblemList(const Workbook& workbook, const Words& words) : workbook_(workbook), words_(words) {}

  void add(std::span<const Problem> problems, const Model* model) {
    constexpr std::size_t most = 20;
    for (const Problem& problem : problems) {
      if (problem.kind == Problem::Kind::inherited || ++count_ > most) continue;
      Notice notice = notice_of(workbook_, problem, words_);
      if (model != nullptr && problem.at.field != Field::model_name) {
        notice.place = words_(Msg::in_model, {{"name", words_.name(model->name)}}) + ": " + notice.place;
      }
      lines_.push_back(to_text(notice));
    }
  }

  [[nodiscard]] bool empty() const { return count_ == 0; }

  [[nodiscard]] std::string text() const {
    const std::size_t more = count_ - lines_.size();
    return join(lines_, "\n") +
           (more > 0 ? "\n" + words_(Msg::rows_left_out, {{"count", words_.count(more)}}) : "");
  }

 private:
  const Workbook& workbook_;
  const Words& words_;
  std::vector<std::string> lines_;
  std::size_t count_ = 0;
};

}  // namespace

std::string_view version() { return FORKWISE_VERSION; }

Reply<Book> Book::open(std::string_view bytes, std::string_view name) {
  return open_file(bytes, name, Words{}).transform([](Workbook workbook) {
    return Book(std::move(workbook));
  });
}

Reply<Book::Solutions> Book::solve_all(const Request& request) {
  const Words words;
  Solutions solved{workbook_};
  const std::vector<Variable>& variables = *workbook_.variables;
  for (const Setting& setting : request.set) {
    const auto variable = std::ranges::find(variables, setting.name, &Variable::name);
    if (variable == variables.end())
      return std::unexpected(
          not_found(words, Msg::unknown_name, Msg::unknown_name_near, setting.name, variables));
    solved.workbook =
        apply(std::move(solved.workbook), SetText{{Field::variable_value, variable->id}, setting.value});
  }
  ProblemList problems(solved.workbook, words);
  problems.add(evaluate(*solved.workbook.variables).problems, nullptr);
  for (const Model& model : solved.workbook.models) {
    if (!request.model.empty() && model.name != request.model) continue;
    problems.add(solved.results.emplace_back(solver_.solve(solved.workbook, model))->problems, &model);
  }
  if (!problems.empty()) return std::unexpected(problems.text());
  if (!solved.results.empty()) return solved;
  if (request.model.empty()) return std::unexpected(words(Msg::workbook_empty));
  return std::unexpected(
      not_found(words, Msg::unknown_model, Msg::unknown_model_near, request.model, workbook_.models));
}

Reply<std::string> Book::solve(const Request& request) {
  return solve_all(request).transform([](const Solutions& solved) { return to_json(solved.results); });
}

Reply<std::string> Book::report(const Request& request, Format format, Scope scope) {
  return solve_all(request).transform([&](const Solutions& solved) {
    constexpr float svg_width = 640;
    std::vector parts{scope == Scope::summary ? Part::summary : Part::answer};
    if (scope == Scope::everything) parts.push_back(Part::inputs);
    // A picture is for a slide or a page, where the working would be out of place.
    if (scope == Scope::everything && format != Format::svg) parts.push_back(Part::working);
    const Report report =
        report_on(solved.workbook, solved.results, parts, Words{.style = solved.workbook.style});
    switch (format) {
      case Format::html: return to_html(report, estimate_width);
      case Format::svg:
        return to_svg(framed(lay_out(report, svg_width, estimate_width).scene), solved.workbook.title);
      case Format::csv: return to_csv(report);
      default: return to_text(report);
    }
  });
}

}  // namespace forkwise
