#include <CLI/CLI.hpp>
#include <iostream>
#include <map>

#include "core/api/book.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"
#include "host/files.hpp"

namespace forkwise {
namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

struct Options {
  std::string file;
  std::string output;
  std::string format;
  std::string model;
  std::vector<std::string> settings;
  bool json = false;
  bool summary = false;

  [[nodiscard]] Request request() const {
    Request result{.model = model};
    for (const std::string_view setting : settings) {
      const std::size_t equals = setting.find('=');
      result.set.push_back(
          {std::string(trimmed(setting.substr(0, equals))), std::string(setting.substr(equals + 1))});
    }
    return result;
  }
};

const std::map<std::string, Format>& formats() {
  static const std::map<std::string, Format> by_name{{"txt", Format::text},  {"text", Format::text},
                                                     {"html", Format::html}, {"htm", Format::html},
                                                     {"svg", Format::svg},   {"csv", Format::csv}};
  return by_name;
}

/// Each problem starts with the file's name. Indented lines quote the formula above them.
int fail(const std::string& file, std::string_view message, int status = bad_input) {
  while (!message.empty()) {
    const std::string_view line = message.substr(0, message.find('\n'));
    std::cerr << (line.starts_with("    ") ? "" : file + ": ") << on_one_line(line) << '\n';
    message.remove_prefix(std::min(message.size(), line.size() + 1));
  }
  return status;
}

int run(const Options& options, bool is_report, const Words& words) {
  if (options.json && options.output.empty() && !options.format.empty()) {
    return fail("forkwise", words(Msg::cli_json_and_format), bad_usage);
  }
  std::string format = options.format;
  if (format.empty())
    format = options.output.empty() ? "text" : options.output.substr(options.output.rfind('.') + 1);
  const auto known = formats().find(folded(format));
  if (known == formats().end()) return fail(options.output, words(Msg::cli_unknown_format), bad_usage);
  if (std::error_code ignored; std::filesystem::equivalent(options.file, options.output, ignored)) {
    return fail(options.output, words(Msg::cli_overwrites_input), bad_usage);
  }

  auto book = read_file(options.file).and_then([&](const std::string& bytes) {
    return Book::open(bytes, options.file);
  });
  if (!book) return fail(options.file, book.error());
  if (!options.json || !options.output.empty()) {
    const Scope whole = options.summary ? Scope::summary : Scope::everything;
    const auto report = book->report(options.request(), known->second, is_report ? whole : Scope::answer);
    if (!report) return fail(options.file, report.error());
    if (options.output.empty()) {
      std::cout << *report;
    } else if (const auto written = write_file(options.output, *report); !written) {
      return fail(options.output, written.error());
    }
  }
  if (options.json) {
    const auto solved = book->solve(options.request());
    if (!solved) return fail(options.file, solved.error());
    std::cout << *solved;
  }
  return std::cout.flush() ? 0 : bad_input;
}

int parse_and_run(int argc, char** argv) {
  const Words words;
  Options options;
  CLI::App app(words(Msg::cli_about), "forkwise");
  app.set_version_flag("--version", "forkwise " + std::string(version()));
  app.require_subcommand(1);
  const auto add_verb = [&](const char* name, Msg about) {
    CLI::App* verb = app.add_subcommand(name, words(about));
    verb->add_option("FILE", options.file, words(Msg::cli_file))->required();
    verb->add_option("--set", options.settings, words(Msg::cli_set))
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false)
        ->check([&](const std::string& setting) {
          return setting.contains('=') ? "" : words(Msg::cli_set_needs_value);
        });
    verb->add_option("--model", options.model, words(Msg::cli_model))->type_name("NAME");
    verb->add_flag("--json", options.json, words(Msg::cli_json));
    return verb;
  };
  add_verb("solve", Msg::cli_solve);
  CLI::App* report = add_verb("report", Msg::cli_report);
  report->add_option("-o,--output", options.output, words(Msg::cli_output))->type_name("OUT");
  report->add_option("--format", options.format, words(Msg::cli_format))
      ->check(CLI::IsMember({"text", "html", "svg", "csv"}, CLI::ignore_case));
  report->add_flag("--summary", options.summary, words(Msg::cli_summary));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (argc > 1 && argv[1][0] != '-' && app.get_subcommands().empty()) {
      return fail("forkwise", words(Msg::cli_unknown_verb, {{"name", argv[1]}}), bad_usage);
    }
    return app.exit(error) == 0 ? 0 : bad_usage;
  }
  return run(options, report->parsed(), words);
}

}  // namespace
}  // namespace forkwise

int main(int argc, char** argv) {
  try {
    return forkwise::parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "forkwise: " << error.what() << '\n';
    return forkwise::bad_input;
  }
}
