#include <numeric>

#include "core/classify/race.hpp"
#include "tests/core/classify_support.hpp"

namespace forkwise {
namespace {

void check_distribution(std::span<const double> shares) {
  CHECK(std::ranges::min(shares) > 0);
  CHECK(std::accumulate(shares.begin(), shares.end(), 0.0) == near(1));
}

TEST_CASE("Every method learns from numbers and categories with values missing, and none from noise") {
  Random random(7);
  const Contest all{.compares = true, .folds = 3};
  const Tournament signal = tournament_of(mixed_records(random, 90, 0.9), all);
  REQUIRE(signal.trials.size() == class_method_names.size());
  CHECK(signal.trials[0].method == ClassMethod::automatic);
  for (const Trial& trial : signal.trials) CHECK(accuracy_of(trial.forecasts) > 0.8);
  // Three standard errors above a third.
  for (const Trial& trial : tournament_of(mixed_records(random, 150, 0), all).trials)
    CHECK(accuracy_of(trial.forecasts) < (1.0 / 3) + (3 * std::sqrt(2.0 / 9 / 150)));
}

TEST_CASE("Attributes are chosen inside each fold") {
  // Chosen on all the rows, a few of so many would tell nearly every class.
  Random random(8);
  std::vector<Column> columns;
  for (int i = 0; i < 150; ++i) {
    std::vector<double> numbers(40);
    for (double& number : numbers) number = bell_draw(random);
    columns.push_back(numbers_column(std::to_string(i), numbers));
  }
  columns.push_back(letters_column("kind", std::string(20, 'a') + std::string(20, 'b')));
  for (const ClassMethod method : {ClassMethod::lda, ClassMethod::tan})
    CHECK(accuracy_of(
              tournament_of(records_from(columns), {.method = method, .folds = 4}).trials[0].forecasts) <
          0.74);
}

TEST_CASE("FoldPlan are stratified, and test each row once") {
  const Records records = records_from(
      {letters_column("u", "abababababababababa"), letters_column("kind", "aaaaaaaaaabbbbbbbbc")});
  const Lesson lesson = must(Lesson::of(records, 1));
  const FoldPlan folds(Training(lesson), 1'000'000, 4, 1);
  std::vector<Index> tested;
  for (Index fold = 0; fold < 4; ++fold) {
    const std::span<const Index> own = folds.tested_in(fold);
    CHECK(std::ranges::count_if(own, [&](Index row) { return lesson.classes[row] == 1; }) == 2);
    CHECK(folds.without(fold).size() + own.size() == 19);
    for (const Index row : own) CHECK(!std::ranges::contains(folds.without(fold), row));
    tested.insert(tested.end(), own.begin(), own.end());
  }
  std::ranges::sort(tested);
  CHECK(tested == first_places(19));
}

TEST_CASE("A fold's own rows play no part in choosing its winner") {
  Random random(9);
  const Records records = mixed_records(random, 48, 0.3);
  const Lesson lesson = must(Lesson::of(records, 4));
  const Contest contest{.stakes = Stakes::of_errors(3)};
  const FoldPlan folds(Training(lesson), 1'000'000, 3, 1);
  const auto winners = [&](const Lesson& given) {
    Training training(given);
    training.grade();
    return race_methods(training, folds, contest, {}).by_fold;
  };
  const std::vector<ClassMethod> before = winners(lesson);
  for (Index fold = 0; fold < 3; ++fold) {
    Lesson changed = lesson;
    for (const Index row : folds.tested_in(fold)) changed.classes[row] = random.below(3);
    CHECK(winners(changed)[fold] == before[fold]);
  }
}

TEST_CASE("Tiny tables, lone rows of a class and wild cases all give probabilities") {
  const std::array tables{records_from({numbers_column("x", {1, 2, 3}), letters_column("u", "aaa"),
                                        letters_column("kind", "abc")}),
                          records_from({numbers_column("x", {5, 5, 5, 5}), letters_column("u", "a???"),
                                        letters_column("kind", "aaab")}),
                          records_from({numbers_column("x", {1e100, -1e100, 1e-300, no_value, 0, 1}),
                                        letters_column("u", "abcdef"), letters_column("kind", "aabb?c")})};
  for (const Records& records : tables) {
    for (const Trial& trial : tournament_of(records, {.compares = true, .folds = 3}).trials) {
      for (const float share : trial.forecasts.shares.all()) CHECK((share > 0 && share <= 1));
    }
    for (const ClassMethod method : fitted_class_methods()) {
      const Predictor predictor = fitted_by(method, records);
      for (const double wild : {no_value, -1.0, 0.5, 1e308, -std::numeric_limits<double>::infinity()})
        check_distribution(posterior_of(predictor, {wild, wild}));
    }
  }
}

TEST_CASE("Hundreds of attributes do not underflow") {
  std::vector<Column> columns;
  for (int i = 0; i < 900; ++i) columns.push_back(letters_column(std::to_string(i), "aaaaaaaaabbbbbbbbb"));
  columns.push_back(letters_column("kind", "aaaaaaaaabbbbbbbbb"));
  // Each is ten to one, and the last 451 outweigh the first 449.
  std::vector<double> values(900, 1);
  std::fill_n(values.begin(), 449, 0);
  CHECK(posterior_of(fitted_by(ClassMethod::naive_bayes, records_from(columns)), values)[1] ==
        near(100.0 / 101));
}

TEST_CASE("What nothing could be learned from is refused") {
  const auto cause = [](const std::vector<Column>& columns) {
    const Records records = records_from(columns);
    const auto lesson = Lesson::of(records, 1);
    REQUIRE(!lesson);
    return lesson.error().id;
  };
  const Column kind = letters_column("kind", "aab");
  CHECK(cause({kind, numbers_column("x", {1, 2, 3})}) == Msg::lesson_target_is_number);
  CHECK(cause({kind, letters_column("same", "b?b")}) == Msg::lesson_one_class);
  CHECK(cause({kind, letters_column("few", "a?b")}) == Msg::lesson_few_rows);
  CHECK(cause({letters_column("empty", "???"), kind}) == Msg::lesson_no_attributes);
  CHECK(cause({numbers_column("x", {1, 2, -1e101}), kind}) == Msg::lesson_huge_number);
  const auto distinct = [](std::size_t rows, std::size_t labels) {
    return Column{.codes = first_places(rows), .labels = std::vector<std::string>(labels)};
  };
  CHECK(cause({distinct(3, limits::attribute_labels + 1), kind}) == Msg::lesson_many_labels);
  CHECK(cause({distinct(1001, 1001), distinct(1001, 1001)}) == Msg::lesson_many_classes);
  CHECK(cause({distinct(1000, 2000), distinct(1000, 1000)}) == Msg::lesson_too_large);
}

TEST_CASE("Learning stops when it is told to") {
  Random random(10);
  const Records records = mixed_records(random, 60, 0.5);
  const Lesson lesson = must(Lesson::of(records, 4));
  for (std::size_t method = 0; method < class_method_names.size(); ++method) {
    int calls = 0;
    const Progress::Listener stop = [&](double) { return ++calls < 1; };
    CHECK(!learn_classifier(lesson, {.method = static_cast<ClassMethod>(method)}, Progress(stop)));
    CHECK(calls == 1);
  }
}

TEST_CASE("Forecasts have five significant digits") {
  Random random(11);
  const Tournament tried = tournament_of(mixed_records(random, 60, 1), {.method = ClassMethod::lda});
  for (const float share : tried.trials[0].forecasts.shares.all())
    CHECK(share == static_cast<float>(round_to_digits(share, 5)));
}

}  // namespace
}  // namespace forkwise
