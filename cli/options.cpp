#include "cli/options.hpp"

#include <CLI/CLI.hpp>

#include <iostream>
#include <ranges>

#include "cli/option_checks.hpp"
#include "cli/records.hpp"
#include "core/io/workbook_file.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

constexpr std::size_t most_workers = 256;

std::vector<std::string> names_listed(std::string_view text) {
  std::vector<std::string> names;
  for (const auto name : std::views::split(text, ',')) names.emplace_back(trimmed(std::string_view(name)));
  return names;
}

/// "Node=state". A state may itself hold an equals sign.
Observation observation_in(std::string_view text) {
  const std::size_t equals = std::min(text.find('='), text.size());
  return {std::string(text.substr(0, equals)), std::string(text.substr(std::min(equals + 1, text.size())))};
}

/// "Node=0.8,0.2". It has no likelihoods unless all are numbers.
Observation likelihoods_in(std::string_view text) {
  Observation seen = observation_in(text);
  for (const std::string& each : names_listed(std::exchange(seen.state, {}))) {
    const auto number = read_number(each, DecimalMark::point);
    if (!number) return {};
    seen.likelihoods.push_back(*number);
  }
  return seen;
}

void add_question(CLI::App& verb, Question& question) {
  const Words words;
  const auto add_each = [&](const char* name, Msg about, const char* form,
                            Observation (*read)(std::string_view)) {
    const auto add = [&question, read](const std::vector<std::string>& texts) {
      for (const std::string& text : texts) question.evidence.push_back(read(text));
    };
    verb.add_option_function<std::vector<std::string>>(name, add, words(about))
        ->type_name(form)
        ->allow_extra_args(false)
        ->check([read, form](const std::string& text) {
          return text.contains('=') && !read(text).node.empty()
                     ? ""
                     : Words{}(Msg::cli_write_it_as, {{"form", form}});
        });
  };
  add_each("--evidence", Msg::cli_evidence, "NODE=STATE", observation_in);
  add_each("--likelihood", Msg::cli_likelihood, "NODE=0.8,0.2", likelihoods_in);
  verb.add_option_function<std::string>(
          "--target", [&](const std::string& text) { question.target = observation_in(text); },
          words(Msg::cli_target))
      ->type_name("NODE[=STATE]");
  const auto set_method = [&](const std::string& name) {
    question.method =
        static_cast<Method>(std::ranges::find(spelling::methods, name) - spelling::methods.begin());
  };
  verb.add_option_function<std::string>("--method", set_method, words(Msg::cli_method))
      ->transform(one_of(spelling::methods));
  verb.add_option("--samples", question.draws, words(Msg::cli_samples))
      ->type_name("N")
      ->transform(whole_number(1, limits::network_draws));
  verb.add_flag("--explain", question.explains, words(Msg::cli_explain));
}

}  // namespace

std::expected<Options, int> parse_options(int argc, char** argv) {
  const Words words;
  Options options;
  std::vector<std::string> settings;
  std::vector<std::string> groups;
  double spread = 100 * usual_spread;
  CLI::App app(words(Msg::cli_about), "forkwise");
  app.set_version_flag("--version", "forkwise " + std::string(version()));
  app.require_subcommand(1);

  const auto add_verb = [&](Verb which, const char* name, Msg about) {
    CLI::App* verb =
        app.add_subcommand(name, words(about))->callback([&options, which] { options.verb = which; });
    verb->add_option("FILE", options.file, words(Msg::cli_file))->required();
    verb->add_option("--set", settings, words(Msg::cli_set))
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false)
        ->check([&](const std::string& setting) {
          return setting.contains('=') ? "" : words(Msg::cli_set_needs_value);
        });
    verb->add_option("--scenario", options.request.scenario, words(Msg::cli_scenario))->type_name("NAME");
    verb->add_option("--model", options.request.model, words(Msg::cli_model))->type_name("NAME");
    verb->add_flag("--json", options.json, words(Msg::cli_json));
    add_question(*verb, options.request.question);
    if (which == Verb::solve || which == Verb::convert) return verb;
    verb->add_option("-o,--output", options.output, words(Msg::cli_output))->type_name("OUT");
    verb->add_option("--format", options.format, words(Msg::cli_format))
        ->check(CLI::IsMember({"text", "html", "svg", "csv"}, CLI::ignore_case));
    return verb;
  };
  add_verb(Verb::solve, "solve", Msg::cli_solve);
  add_verb(Verb::report, "report", Msg::cli_report)
      ->add_flag("--summary", options.summary, words(Msg::cli_summary));

  CLI::App* sensitivity = add_verb(Verb::sensitivity, "sensitivity", Msg::cli_sensitivity);
  sensitivity->add_flag("--numbers", options.sensitivity.numbers, words(Msg::cli_numbers));
  sensitivity->add_option("--spread", spread, words(Msg::cli_spread))
      ->type_name("PERCENT")
      ->check(CLI::Range(1e-3, 1e3).description(""));
  sensitivity->add_option("--map", options.sensitivity.map, words(Msg::cli_map))
      ->type_name("NAME")
      ->expected(2)
      ->allow_extra_args(false);

  CLI::App* simulate = add_verb(Verb::simulate, "simulate", Msg::cli_simulate);
  simulate->add_option("--draws", options.simulation.draws, words(Msg::cli_draws))
      ->type_name("N")
      ->transform(whole_number(1, limits::draws));
  simulate->add_option("--seed", options.simulation.seed, words(Msg::cli_seed))
      ->type_name("S")
      ->transform(whole_number(0, SimulationSettings::largest_seed));
  simulate->add_option("--workers", options.workers, words(Msg::cli_workers))
      ->type_name("N")
      ->transform(whole_number(1, most_workers));
  simulate->add_option("--group", groups, words(Msg::cli_group))->type_name("A,B")->allow_extra_args(false);

  add_verb(Verb::convert, "convert", Msg::cli_convert)
      ->add_option("OUT", options.output, words(Msg::cli_convert_output))
      ->required();

  add_records_verbs(app, options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (argc == 1 || argv[1][0] == '-' || !app.get_subcommands().empty())
      return std::unexpected(app.exit(error) == 0 ? 0 : bad_usage);
    std::cerr << "forkwise: " << on_one_line(words(Msg::cli_unknown_verb, {{"name", argv[1]}})) << '\n';
    return std::unexpected(bad_usage);
  }
  for (const std::string_view setting : settings) {
    const std::size_t equals = setting.find('=');
    options.request.set.push_back(
        {std::string(trimmed(setting.substr(0, equals))), std::string(setting.substr(equals + 1))});
  }
  for (const std::string& group : groups) options.simulation.groups.push_back(names_listed(group));
  options.sensitivity.spread = spread / 100;
  return options;
}

}  // namespace forkwise
