// The verbs that read a workbook.
#include <iostream>
#include <map>

#include "cli/run.hpp"
#include "core/api/simulation_json.hpp"
#include "core/io/xlsx.hpp"
#include "core/text/unicode.hpp"
#include "host/files.hpp"
#include "host/workers.hpp"

namespace forkwise {
namespace {

/// A verb's answer in the two forms that it can be asked for.
struct Answer {
  std::function<Reply<std::string>(Format)> report;
  std::function<Reply<std::string>()> json;
};

/// For convert, `text` stands for a workbook or a network.
std::optional<Format> format_of(const Options& options) {
  std::map<std::string, Format> known{{"txt", Format::text}, {"text", Format::text}, {"html", Format::html},
                                      {"htm", Format::html}, {"svg", Format::svg},   {"csv", Format::csv},
                                      {"xlsx", Format::xlsx}};
  if (options.verb == Verb::convert)
    known = {{"json", Format::text}, {"csv", Format::csv}, {"xlsx", Format::xlsx}};
  if (options.verb == Verb::convert && network_format_named(options.output)) return Format::text;
  const std::string by_name =
      options.output.empty() ? "text" : options.output.substr(options.output.rfind('.') + 1);
  const auto found = known.find(folded(options.format.empty() ? by_name : options.format));
  return found == known.end() ? std::nullopt : std::optional(found->second);
}

Reply<Answer> simulated(Book& book, const Options& options) {
  auto job = book.simulate(options.request, options.simulation);
  if (!job) return std::unexpected(job.error());
  return Workers(options.workers)
      .finish(*job)
      .and_then([&] { return job->conclusion(); })
      .transform([&](const Summary& summary) {
        return Answer{[workbook = job->workbook(), summary](Format format) {
                        return report_on(workbook, summary, format);
                      },
                      [workbook = job->workbook(), summary] { return to_json(workbook, summary); }};
      });
}

Reply<Answer> answer_to(Book& book, const Options& options) {
  const Request& request = options.request;
  if (options.verb == Verb::simulate) return simulated(book, options);
  if (options.verb == Verb::sensitivity) {
    return book.sensitivity(request, options.sensitivity)
        .transform([](const std::shared_ptr<Sensitivity>& work) {
          work->finish();
          return Answer{[work](Format format) { return work->report(format); },
                        [work] { return work->json(); }};
        });
  }
  if (options.verb == Verb::convert) {
    return Answer{[&](Format format) {
                    if (const auto network = network_format_named(options.output))
                      return book.as_network(request, *network);
                    if (format == Format::xlsx)
                      return book.as_csv(request).and_then(
                          [](const std::string& text) { return csv_as_xlsx(text).transform_error(Words{}); });
                    return format == Format::csv ? book.as_csv(request) : book.as_workbook(request);
                  },
                  [&] { return book.as_workbook(request); }};
  }
  const ReportScope whole = options.summary ? ReportScope::summary : ReportScope::everything;
  const ReportScope scope = options.verb == Verb::report ? whole : ReportScope::answer;
  return Answer{[&, scope](Format format) { return book.report(request, format, scope); },
                [&] { return book.solve(request); }};
}

}  // namespace

int run_on_workbook(const Options& options) {
  const Words words;
  if (options.json && options.output.empty() && !options.format.empty())
    return fail("forkwise", words(Msg::cli_json_and_format), bad_usage);
  const std::optional<Format> format = format_of(options);
  if (!format)
    return fail(options.output,
                words(options.verb == Verb::convert ? Msg::cli_unknown_target : Msg::cli_unknown_format),
                bad_usage);
  if (std::error_code ignored; std::filesystem::equivalent(options.file, options.output, ignored))
    return fail(options.output, words(Msg::cli_overwrites_input), bad_usage);

  auto book = read_file(options.file).and_then([&](const std::string& bytes) {
    return Book::open(bytes, options.file);
  });
  const auto answer = book.and_then([&](Book& opened) { return answer_to(opened, options); });
  if (!answer) return fail(options.file, answer.error());
  if (!options.json || !options.output.empty()) {
    const auto report = answer->report(*format);
    if (!report) return fail(options.file, report.error());
    if (options.output.empty()) {
      std::cout << *report;
    } else if (const auto written = write_file(options.output, *report); !written) {
      return fail(options.output, written.error());
    }
  }
  if (options.json) {
    const auto json = answer->json();
    if (!json) return fail(options.file, json.error());
    std::cout << *json;
  }
  return std::cout.flush() ? 0 : bad_input;
}

}  // namespace forkwise
