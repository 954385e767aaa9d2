#include "tests/core/classify_support.hpp"

namespace forkwise {

Column numbers_column(std::string name, std::vector<double> numbers) {
  return {.name = std::move(name), .type = ColumnType::number, .numbers = std::move(numbers)};
}

Column letters_column(std::string name, std::string_view letters) {
  Column column{.name = std::move(name)};
  for (const char letter : letters) column.codes.push_back(letter == '?' ? none : letter - 'a');
  for (char letter = 'a'; letter <= std::ranges::max(letters); ++letter)
    column.labels.emplace_back(1, letter);
  return column;
}

Records records_from(std::vector<Column> columns) {
  const std::size_t rows = columns[0].numbers.size() + columns[0].codes.size();
  return {.rows = rows, .columns = std::move(columns)};
}

Records golf_days() {
  return records_from(
      {letters_column("outlook", "aabcccbaacabbc"),
       numbers_column("temperature", {85, 80, 83, 70, 68, 65, 64, 72, 69, 75, 75, 72, 81, 71}),
       numbers_column("humidity", {85, 90, 78, 96, 80, 70, 65, 95, 70, 80, 70, 90, 75, 80}),
       letters_column("windy", "abaaabbaaabbab"), letters_column("play", "aabbbababbbbba")});
}

double bell_draw(Random& random) {
  double sum = 0;
  for (int i = 0; i < 4; ++i) sum += random.whole(-1000, 1000);
  return sum / 4000;
}

Records mixed_records(Random& random, std::size_t rows, double signal) {
  std::array<std::vector<double>, 2> numbers;
  std::array<std::string, 3> letters;
  for (std::size_t row = 0; row < rows; ++row) {
    const Index kind = random.below(3);
    const auto sign = [&] { return random.below(1000) < 1000 * signal ? kind : random.below(3); };
    for (std::vector<double>& column : numbers) {
      const double center = sign();
      column.push_back(random.one_in(20) ? no_value : center + bell_draw(random));
    }
    for (std::size_t i = 0; i < 2; ++i)
      letters[i] += random.one_in(20) ? '?' : static_cast<char>('a' + sign());
    letters[2] += static_cast<char>('a' + kind);
  }
  return records_from({numbers_column("x", numbers[0]), letters_column("color", letters[0]),
                       numbers_column("y", numbers[1]), letters_column("shape", letters[1]),
                       letters_column("kind", letters[2])});
}

Tournament tournament_of(const Records& records, const Contest& contest, Progress progress) {
  return must(learn_classifier(must(Lesson::of(records, static_cast<Index>(records.columns.size() - 1))),
                               contest, progress));
}

Predictor fitted_by(ClassMethod method, const Records& records) {
  return tournament_of(records, {.method = method, .folds = 0}).predictor;
}

std::vector<double> posterior_of(const Predictor& predictor, Case values) {
  std::vector<double> shares(predictor.classes.size());
  predictor.posterior(values, shares);
  return shares;
}

double accuracy_of(const Forecasts& forecasts) {
  return 1 - judge(Stakes::of_errors(forecasts.shares.columns()), forecasts).loss;
}

std::vector<ClassMethod> fitted_class_methods() {
  std::vector<ClassMethod> methods;
  for (std::size_t i = 0; i + 1 < class_method_names.size(); ++i)
    methods.push_back(static_cast<ClassMethod>(i));
  return methods;
}

}  // namespace forkwise
