// Times classifiers as WebAssembly, without reading the file. The target is the last column. Prints JSON.
// forkwise-bench-classify FILE FOLDS SEEDS METHOD [LOSS-OF-MISSING-THE-SECOND-CLASS]
// With 0 folds it fits all the rows and then predicts them. "relabeled" is hybrid with that step.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <sstream>

#include "core/classify/learn.hpp"
#include "core/io/json_text.hpp"
#include "core/io/records_file.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

template <class T>
T or_exit(std::expected<T, Message> outcome) {
  if (outcome) return std::move(*outcome);
  std::cerr << Words{}(outcome.error()) << '\n';
  std::exit(1);
}

Contest contest_named(std::string_view name) {
  if (name == "relabeled") return {.method = ClassMethod::hybrid, .relabels = true};
  const auto place = std::ranges::find(class_method_names, name) - class_method_names.begin();
  if (std::cmp_less(place, class_method_names.size())) return {.method = static_cast<ClassMethod>(place)};
  std::cerr << name << " is not a method\n";
  std::exit(2);
}

void time_run(JsonText& json, const Records& records, Contest contest, double missed) {
  const auto start = std::chrono::steady_clock::now();
  const Lesson lesson = or_exit(Lesson::of(records, static_cast<Index>(records.columns.size() - 1)));
  contest.stakes = Stakes::of_errors(lesson.outline.classes.size());
  contest.stakes.losses[0][1] = missed;
  Tournament tournament = or_exit(learn_classifier(lesson, contest));
  const Forecasts forecasts =
      contest.folds > 0 ? std::move(tournament.trials[0].forecasts)
                        : Forecasts{lesson.classes, predict(tournament.predictor, records, lesson.columns)};
  json.key("ms").number(
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  json.key("accuracy").number(1 - judge(Stakes::of_errors(lesson.outline.classes.size()), forecasts).loss);
  json.key("loss").number(judge(contest.stakes, forecasts).loss);
  json.key("fitted").text(class_method_names[static_cast<std::size_t>(tournament.predictor.method)]);
}

void time_method(std::span<char*> arguments) {
  std::ostringstream bytes;
  bytes << std::ifstream(arguments[1], std::ios::binary).rdbuf();
  const Records records = or_exit(read_records(bytes.view(), arguments[1], {.ends_in_category = true}));
  const double missed = arguments.size() > 5 ? std::stod(arguments[5]) : 1;
  Contest contest = contest_named(arguments[4]);
  contest.folds = std::stoi(arguments[2]);
  JsonText json;
  json.open_list(JsonText::Layout::line_each);
  for (; contest.seed <= std::stoull(arguments[3]); ++contest.seed) {
    json.open_object(JsonText::Layout::one_line);
    time_run(json, records, contest, missed);
    json.close();
  }
  json.close();
  std::cout << std::move(json).finish() << '\n';
}

}  // namespace
}  // namespace forkwise

int main(int count, char** arguments) {
  if (count < 5) {
    std::cerr << "usage: forkwise-bench-classify FILE FOLDS SEEDS METHOD [LOSS]\n";
    return 2;
  }
  try {
    forkwise::time_method({arguments, static_cast<std::size_t>(count)});
  } catch (const std::exception& error) {
    std::cerr << "forkwise-bench-classify: " << error.what() << '\n';
    return 1;
  }
}
