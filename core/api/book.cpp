#include "core/api/book.hpp"

#include <ranges>

#include "core/api/result_json.hpp"
#include "core/io/as_sheet.hpp"
#include "core/io/export.hpp"
#include "core/io/import.hpp"
#include "core/io/workbook_file.hpp"
#include "core/model/distribution_text.hpp"
#include "core/report/places.hpp"
#include "core/report/render.hpp"
#include "core/report/reports.hpp"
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
  return import_file(bytes, name, Words{}).transform([](Workbook workbook) {
    return Book(std::move(workbook));
  });
}

Reply<Book::Requested> Book::requested(const Request& request) {
  const Words words;
  Workbook workbook = workbook_;
  const auto hold = [&](const Variable& variable) {
    const bool follows_value = with_name_replaced_in_distribution(variable.distribution, variable.name,
                                                                  "0") != variable.distribution;
    if (!follows_value)
      workbook = apply(std::move(workbook), SetText{{Field::variable_distribution, variable.id}, ""});
  };
  if (!request.scenario.empty()) {
    const auto scenario = std::ranges::find(*workbook_.scenarios, request.scenario, &Scenario::name);
    if (scenario == workbook_.scenarios->end())
      return std::unexpected(not_found(words, Msg::unknown_scenario, Msg::unknown_scenario_near,
                                       request.scenario, *workbook_.scenarios));
    workbook = with_scenario(std::move(workbook), *scenario);
  }
  for (const Setting& setting : request.set) {
    const auto variable = std::ranges::find(*workbook_.variables, setting.name, &Variable::name);
    if (variable == workbook_.variables->end())
      return std::unexpected(
          not_found(words, Msg::unknown_name, Msg::unknown_name_near, setting.name, *workbook_.variables));
    workbook = apply(std::move(workbook), SetText{{Field::variable_value, variable->id}, setting.value});
    if (!variable->distribution.empty()) hold(*variable);
  }
  std::vector<Model> others;
  if (!request.model.empty()) {
    std::ranges::remove_copy(workbook.models, std::back_inserter(others), request.model, &Model::name);
    std::erase_if(workbook.models, [&](const Model& model) { return model.name != request.model; });
    if (workbook.models.empty())
      return std::unexpected(
          not_found(words, Msg::unknown_model, Msg::unknown_model_near, request.model, workbook_.models));
  }
  return asker_.asked(std::move(workbook), request.question)
      .transform_error(words)
      .transform([&](Workbook asked) {
        const std::size_t chosen = asked.models.size();
        asked.models.insert(asked.models.end(), others.begin(), others.end());
        return Requested{std::move(asked), chosen};
      });
}

Reply<Book::Solutions> Book::solve_all(const Request& request, Effort::Explaining explaining,
                                       std::size_t most_models) {
  if (request.question.explains) explaining = Effort::Explaining::always;
  return requested(request).and_then([&](Requested asked) -> Reply<Solutions> {
    const Words words;
    Solutions solved{std::move(asked.workbook)};
    ProblemList problems(solved.workbook, words);
    problems.add(evaluate(solver_.scope(solved.workbook)).problems, nullptr);
    for (const Model& model :
         solved.workbook.models | std::views::take(std::min(asked.chosen, most_models))) {
      // What is worth observing is part of a decision's answer.
      const Effort effort{model.objective() != nullptr ? std::max(explaining, Effort::Explaining::if_quick)
                                                       : explaining};
      problems.add(solved.results.emplace_back(solver_.solve(solved.workbook, model, effort))->problems,
                   &model);
    }
    if (!problems.empty()) return std::unexpected(problems.text());
    if (solved.results.empty()) return std::unexpected(words(Msg::workbook_empty));
    return solved;
  });
}

Reply<std::pair<Workbook, Subject>> Book::subject_of(const Request& request) {
  return solve_all(request, Effort::Explaining::never, 1).and_then([](const Solutions& solved) {
    const Result& result = *solved.results.front();
    return Subject::of(solved.results.front())
        .transform([&](Subject subject) { return std::pair(solved.workbook, std::move(subject)); })
        .transform_error([&](const Message& why) {
          return to_text(notice_of(solved.workbook, {{Field::model_name, result.model.id}, why}, {}));
        });
  });
}

Reply<std::unique_ptr<Sensitivity>> Book::sensitivity(const Request& request,
                                                      const SensitivityOptions& options) {
  return subject_of(request).and_then(
      [&](const auto& found) { return Sensitivity::of(found.first, found.second, options); });
}

Reply<SimulationJob> Book::simulate(const Request& request, const SimulateOptions& options) {
  return subject_of(request).and_then([&](const auto& found) -> Reply<SimulationJob> {
    const auto& [workbook, subject] = found;
    SimulationSettings settings{options.draws, options.seed};
    for (const std::vector<std::string>& names : options.groups) {
      std::vector<Index>& group = settings.groups.emplace_back();
      for (const std::string& name : names) {
        const auto variable = std::ranges::find(*workbook.variables, name, &Variable::name);
        if (variable == workbook.variables->end())
          return std::unexpected(
              not_found({}, Msg::unknown_name, Msg::unknown_name_near, name, *workbook.variables));
        group.push_back(static_cast<Index>(variable - workbook.variables->begin()));
      }
    }
    auto design = Design::of(workbook, subject, std::move(settings));
    if (!design) return std::unexpected(to_text(notice_of(workbook, design.error(), {})));
    return SimulationJob(workbook, std::move(*design));
  });
}

Reply<std::string> Book::as_workbook(const Request& request) {
  return requested(request).transform([&](const Requested& asked) {
    const auto& [all, chosen] = asked;
    Workbook kept = all;
    kept.models.erase(kept.models.begin() + static_cast<std::ptrdiff_t>(chosen), kept.models.end());
    for (std::size_t i = 0; i < chosen && chosen < all.models.size(); ++i) {
      const auto result = solver_.solve(all, all.models[i], {.patience = 0});
      for (const Model& linked : result->linked) {
        if (kept.model(linked.id) == nullptr) kept.models.push_back(linked);
      }
    }
    return write_workbook(kept);
  });
}

Reply<std::string> Book::as_csv(const Request& request) {
  return requested(request).and_then([&](const Requested& asked) -> Reply<std::string> {
    const Workbook& workbook = asked.workbook;
    if (asked.chosen != 1)
      return std::unexpected(
          Words{}(workbook.models.empty() ? Msg::workbook_empty : Msg::sheet_needs_one_model));
    const std::optional<Rows> rows = as_sheet(*solver_.solve(workbook, workbook.models.front()));
    if (!rows) return std::unexpected(Words{}(Msg::model_is_no_sheet));
    return as_csv_file(*rows);
  });
}

Reply<std::string> Book::as_network(const Request& request, NetworkFormat format) {
  return requested(request).and_then([&](const Requested& asked) -> Reply<std::string> {
    std::vector<Model> models(std::from_range, asked.workbook.models | std::views::take(asked.chosen));
    if (models.size() > 1)
      std::erase_if(models, [](const Model& model) { return model.as<Network>() == nullptr; });
    if (models.size() != 1)
      return std::unexpected(Words{}(models.empty() ? Msg::no_network : Msg::file_needs_one_network));
    return export_network(asked.workbook, models.front(), format).transform_error(Words{});
  });
}

Reply<std::string> Book::solve(const Request& request) {
  return solve_all(request, Effort::Explaining::never).transform([](const Solutions& solved) {
    return to_json(solved.results);
  });
}

Reply<std::string> Book::report(const Request& request, Format format, ReportScope scope) {
  return solve_all(request, Effort::Explaining::if_quick).transform([&](const Solutions& solved) {
    std::vector parts{scope == ReportScope::summary ? Part::summary : Part::answer};
    if (scope == ReportScope::everything) parts.push_back(Part::inputs);
    // A picture is for a slide or a page, where the working would be out of place.
    if (scope == ReportScope::everything && format != Format::svg) parts.push_back(Part::working);
    const Report report =
        report_on(solved.workbook, solved.results, parts, Words{.style = solved.workbook.style});
    return rendered(report, format, solved.workbook.title);
  });
}

}  // namespace forkwise
