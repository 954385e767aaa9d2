#include "cli/records.hpp"

#include "cli/option_checks.hpp"
#include "core/classify/predictor.hpp"
#include "core/data/column_reader.hpp"
#include "core/forecast/forecast.hpp"
#include "core/io/records_file.hpp"
#include "core/learn/network_learning.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// NAME=VALUE, or FROM:TO. The name may itself hold the sign.
void add_pairs(CLI::App& verb, const char* name, NamedTexts& pairs, Msg about, const std::string& form) {
  const char sign = form.contains('=') ? '=' : ':';
  const auto add = [&pairs, sign](const std::vector<std::string>& texts) {
    for (const std::string_view text : texts)
      pairs.emplace_back(trimmed(text.substr(0, text.rfind(sign))),
                         trimmed(text.substr(text.rfind(sign) + 1)));
  };
  verb.add_option_function<std::vector<std::string>>(name, add, Words{}(about))
      ->type_name(form)
      ->allow_extra_args(false)
      ->check([sign, form](const std::string& text) {
        return text.contains(sign) ? "" : Words{}(Msg::cli_write_it_as, {{"form", form}});
      });
}

CLI::App& add_records_verb(CLI::App& parent, Options& options, const char* name, const char* aim, Msg about) {
  const Words words;
  RecordsRequest& request = options.records;
  CLI::App& verb = *parent.add_subcommand(name, words(about))->callback([&options, aim] {
    options.verb = Verb::records;
    options.records.aim = aim;
  });
  if (std::string_view(aim) == "predict")
    verb.add_option("FILE", options.model_file, words(Msg::cli_classifier_file))->required();
  verb.add_option("DATA", options.file, words(Msg::cli_data))->required();
  verb.add_flag("--json", options.json, words(Msg::cli_json));
  std::vector<std::string_view> names;
  for (const Encoding& encoding : encodings()) names.push_back(encoding.name);
  verb.add_option("--encoding", request.encoding, words(Msg::cli_encoding))->transform(one_of(names));
  verb.add_option("--decimal", request.decimal, words(Msg::cli_decimal))->transform(one_of(decimal_names));
  verb.add_option("--header", request.header, words(Msg::cli_header))->transform(one_of(header_names));
  verb.add_option("--sheet", request.sheet, words(Msg::cli_sheet))->type_name("NAME");
  add_pairs(verb, "--type", request.types, Msg::cli_type, "COLUMN=TYPE");
  return verb;
}

void add_saving(CLI::App& verb, Options& options, Msg about) {
  verb.add_option("-o,--output", options.output, Words{}(about))->type_name("OUT");
  verb.add_flag("--keep-rows", options.records.keeps_rows, Words{}(Msg::cli_keep_rows));
}

void add_stakes(CLI::App& verb, RecordsRequest& request) {
  add_pairs(verb, "--loss", request.losses, Msg::cli_loss, "CLASS[:ACTION]=LOSS");
  add_pairs(verb, "--prior", request.priors, Msg::cli_prior, "CLASS=P");
  verb.add_option("--undecided", request.undecided, Words{}(Msg::cli_undecided))->type_name("LOSS");
}

void add_whole(CLI::App& verb, const char* name, double& number, Msg about, double least, double most) {
  verb.add_option(name, number, Words{}(about))->type_name("N")->transform(whole_number(least, most));
}

void add_panel(CLI::App& verb, RecordsRequest& request, const char* states, Msg about) {
  const Words words;
  verb.add_option("--layout", request.layout, words(Msg::cli_layout))->transform(one_of(layout_names));
  verb.add_option("--unit", request.unit, words(Msg::cli_unit))->type_name("COLUMN");
  verb.add_option("--time", request.time, words(Msg::cli_time))->type_name("COLUMN");
  verb.add_option(states, request.state, words(about))->type_name("COLUMN");
  verb.add_option("--dates", request.dates, words(Msg::cli_dates))->transform(one_of(date_order_names));
  verb.add_option("--step", request.step, words(Msg::cli_step))
      ->type_name("STEP")
      ->check([](const std::string& text) {
        const bool is_named = std::ranges::contains(std::span(grain_names).subspan(1), folded(text));
        return is_named || read_number(text, DecimalMark::point).value_or(0) > 0 ? ""
                                                                                 : Words{}(Msg::cli_step);
      });
}

void add_forecast(CLI::App& app, Options& options) {
  const Words words;
  RecordsRequest& request = options.records;
  CLI::App& verb = add_records_verb(app, options, "forecast", "forecast", Msg::cli_forecast);
  add_panel(verb, request, "--state", Msg::cli_state);
  const auto as_share = [](std::string& text) {
    const double share =
        number_in(text, text.contains(',') ? DecimalMark::comma : DecimalMark::point).value_or(0);
    text = format_exact(share);
    return share > 0 && share <= 1 ? "" : Words{}(Msg::cli_train_range);
  };
  verb.add_option("--train", request.train, words(Msg::cli_train))
      ->type_name("SHARE")
      ->transform(CLI::Validator(as_share, ""));
  add_whole(verb, "--ahead", request.ahead, Msg::cli_ahead, 1, limits::forecast_steps);
  verb.add_option("--method", request.method, words(Msg::cli_chain_method))
      ->transform(one_of(chain_method_names));
  add_saving(verb, options, Msg::cli_save_fitted);
}

CLI::App& add_hidden(CLI::App& learn, Options& options) {
  RecordsRequest& request = options.records;
  CLI::App& verb = add_records_verb(learn, options, "hidden", "hidden", Msg::cli_learn_hidden);
  add_panel(verb, request, "--symbol", Msg::cli_symbol);
  add_whole(verb, "--states", request.states, Msg::cli_hidden_states, 2, limits::fitted_hidden_states);
  add_whole(verb, "--restarts", request.restarts, Msg::cli_restarts, 1, limits::fit_restarts);
  add_whole(verb, "--iterations", request.iterations, Msg::cli_iterations, 1, limits::fit_iterations);
  verb.add_option("--start", options.model_file, Words{}(Msg::cli_hidden_start))
      ->type_name("FILE")
      ->excludes("--states", "--restarts");
  add_saving(verb, options, Msg::cli_save_fitted);
  return verb;
}

}  // namespace

void add_records_verbs(CLI::App& app, Options& options) {
  const Words words;
  RecordsRequest& request = options.records;
  CLI::App& learn = *app.add_subcommand("learn", words(Msg::cli_learn))->require_subcommand(1);

  CLI::App& classifier =
      add_records_verb(learn, options, "classifier", "classifier", Msg::cli_learn_classifier);
  classifier.add_option("--target", request.target, words(Msg::cli_class_column))->type_name("COLUMN");
  classifier.add_option("--method", request.method, words(Msg::cli_class_method))
      ->transform(one_of(class_method_names));
  classifier.add_flag("--compare", request.compares, words(Msg::cli_compare));
  add_whole(classifier, "--folds", request.folds, Msg::cli_folds, 2, limits::folds);
  add_stakes(classifier, request);
  add_saving(classifier, options, Msg::cli_save_workbook);

  CLI::App& network = add_records_verb(learn, options, "network", "network", Msg::cli_learn_network);
  network.add_option("--method", request.method, words(Msg::cli_search))->transform(one_of(search_names));
  network.add_option("--score", request.score, words(Msg::cli_score))->transform(one_of(score_names));
  network.add_option("--start", options.model_file, words(Msg::cli_start))->type_name("FILE");
  network.add_option("--prior-rows", request.prior_rows, words(Msg::cli_prior_rows))
      ->type_name("N")
      ->check(CLI::Range(0.0, 1e9).description(""));
  add_pairs(network, "--require", request.required, Msg::cli_require, "FROM:TO");
  add_pairs(network, "--forbid", request.forbidden, Msg::cli_forbid, "FROM:TO");
  add_pairs(network, "--hidden", request.hidden, Msg::cli_hidden, "NAME=STATES");
  add_whole(network, "--max-parents", request.most_parents, Msg::cli_max_parents, 0, limits::node_parents);
  add_whole(network, "--bins", request.bins, Msg::cli_bins, 2, 100);
  add_whole(network, "--bootstrap", request.resamples, Msg::cli_bootstrap, 0, 10'000);
  add_saving(network, options, Msg::cli_save_network);
  for (CLI::App* verb : {&classifier, &network, &add_hidden(learn, options)})
    add_whole(*verb, "--seed", request.seed, Msg::cli_learning_seed, 0, SimulationSettings::largest_seed);

  CLI::App& predict = add_records_verb(app, options, "predict", "predict", Msg::cli_predict);
  predict.add_option("--model", options.request.model, words(Msg::cli_model))->type_name("NAME");
  predict.add_option("-o,--output", options.output, words(Msg::cli_save_predictions))->type_name("OUT");
  add_panel(predict, request, "--symbol", Msg::cli_symbol);

  CLI::App& cutoff = add_records_verb(app, options, "cutoff", "cutoff", Msg::cli_cutoff);
  cutoff.add_option("--column", request.column, words(Msg::cli_cut_column))->type_name("COLUMN");
  cutoff.add_option("--target", request.target, words(Msg::cli_cut_groups))->type_name("COLUMN");
  cutoff.add_option("--counts", request.counts, words(Msg::cli_cut_counts))->type_name("COLUMN");
  add_stakes(cutoff, request);
  add_saving(cutoff, options, Msg::cli_save_cutoff);

  add_forecast(app, options);
  add_records_verb(app, options, "describe", "describe", Msg::cli_describe);
}

}  // namespace forkwise
