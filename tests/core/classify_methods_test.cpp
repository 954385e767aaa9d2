#include <numbers>
#include <set>

#include "core/classify/predictor_geometry.hpp"
#include "core/classify/tallies.hpp"
#include "tests/core/classify_support.hpp"

namespace forkwise {
namespace {

const ClassTree& class_tree_of(const Predictor& predictor) {
  return std::get<ClassTree>(predictor.body->shape);
}
const Discriminant& discriminant_of(const Predictor& predictor) {
  return std::get<Discriminant>(predictor.body->shape);
}

/// The class is the parity of the first `bits` columns, and one more column is noise.
Records parity_records(std::size_t bits, std::size_t rows) {
  Random random(3);
  std::vector<std::string> letters(bits + 2);
  for (std::size_t row = 0; row < rows; ++row) {
    Index parity = 0;
    for (std::size_t i = 0; i <= bits; ++i) {
      const Index bit = random.below(2);
      letters[i] += static_cast<char>('a' + bit);
      parity ^= i < bits ? bit : 0;
    }
    letters.back() += static_cast<char>('a' + parity);
  }
  std::vector<Column> columns;
  for (const std::string& each : letters)
    columns.push_back(letters_column(std::to_string(columns.size()), each));
  return records_from(columns);
}

double tried_accuracy(ClassMethod method, const Records& records) {
  return accuracy_of(tournament_of(records, {.method = method, .folds = 3}).trials[0].forecasts);
}

TEST_CASE("Naive Bayes multiplies Laplace's estimates") {
  Records days = golf_days();
  days.columns[1].type = days.columns[2].type = ColumnType::left_out;
  // A sunny, windy day. Of 5 days without play, 3 were sunny and 3 windy; of 9 with play, 2 and 3.
  const double no = 6.0 / 16 * 4 / 8 * 4 / 7;
  const double yes = 10.0 / 16 * 3 / 12 * 4 / 11;
  CHECK(posterior_of(fitted_by(ClassMethod::naive_bayes, days), {0, 1})[1] == near(yes / (yes + no)));
}

TEST_CASE("A label that was never seen is skipped") {
  Records seen = records_from({letters_column("color", "aabab"), letters_column("answer", "bbbaa")});
  seen.columns[0].labels.emplace_back("declared");
  Records asked = records_from({letters_column("color", "abc?")});
  asked.columns[0].labels = {"violet", "declared", "a"};
  const Matrix<float> shares =
      predict(fitted_by(ClassMethod::naive_bayes, seen), asked, std::array<Index, 1>{0});
  // Three rows of five, and Laplace's one more of each.
  for (const std::size_t row : {0, 1, 3}) CHECK(shares[row][1] == doctest::Approx(4.0 / 7));
  CHECK(shares[2][1] == doctest::Approx((4 * 0.6) / ((4 * 0.6) + (3 * 0.5))));
}

TEST_CASE("Naive Bayes finds the posterior of two normal curves, and sees a class that has two humps") {
  Random random(1);
  std::vector<double> normal;
  std::vector<double> humped;
  std::string kinds;
  for (int row = 0; row < 1000; ++row) {
    kinds += row % 2 == 0 ? 'a' : 'b';
    normal.push_back((0.3 * (row % 2)) + bell_draw(random));
    humped.push_back((row % 2 == 0 ? 2 * (row % 4) - 2 : 0) + bell_draw(random));
  }
  const auto learned = [&](const std::vector<double>& numbers) {
    return fitted_by(ClassMethod::naive_bayes,
                     records_from({numbers_column("x", numbers), letters_column("kind", kinds)}));
  };
  // The variance is 1/12, so the log odds are 0.3 * 12 * (x - 0.15).
  CHECK(posterior_of(learned(normal), {0.45})[1] == doctest::Approx(1 / (1 + std::exp(-1.08))).epsilon(0.04));
  CHECK(class_tree_of(learned(humped)).nodes[0].factors[0].curves.empty());
  CHECK(posterior_of(learned(humped), {0})[1] > 0.95);
}

TEST_CASE("The best cut is the one that trying every cut finds") {
  Random random(2);
  for (int trial = 0; trial < 40; ++trial) {
    CAPTURE(trial);
    const std::size_t count = random.pick(std::array{12, 50, 300});
    const int span = random.pick(std::array{3, 30, 5000});
    std::vector<double> numbers;
    std::string kinds = "ab";
    std::vector<WeightedRow> rows;
    for (Index row = 0; row < count; ++row) {
      numbers.push_back(random.whole(0, span));
      if (row >= 2) kinds += static_cast<char>('a' + random.below(3));
      rows.push_back({row, trial % 2 == 0 ? 1 : static_cast<float>(random.whole(1, 4) / 4)});
    }
    const auto entropy = [&](double low, double high) {
      std::array<double, 3> sums{};
      for (const auto [row, weight] : rows)
        sums[kinds[row] - 'a'] += numbers[row] > low && numbers[row] <= high ? weight : 0;
      double found = 0;
      for (const double sum : sums)
        found -= sum > 0 ? sum * std::log(sum / (sums[0] + sums[1] + sums[2])) : 0;
      return found;
    };
    double most = 0;
    for (const double cut : std::set(numbers.begin(), numbers.end()))
      most = std::max(most, entropy(-1, span) - entropy(-1, cut) - entropy(cut, span));

    const Records records = records_from({numbers_column("x", numbers), letters_column("kind", kinds)});
    const Lesson lesson = must(Lesson::of(records, 1));
    Training training(lesson);
    training.grade();
    LevelCounter counter(training);
    const std::array<Index, 1> attributes{0};
    counter.take(rows, attributes);
    CHECK(counter.best_cut(counter.tallies(0), 0.1).gain == doctest::Approx(most).epsilon(1e-6));
  }
}

TEST_CASE("TAN links the attributes that depend on each other, and so learns a parity") {
  const Records records = parity_records(2, 200);
  const Predictor tan = fitted_by(ClassMethod::tan, records);
  CHECK(class_tree_of(tan).nodes[0].factors[1].parent == 0);
  CHECK(tried_accuracy(ClassMethod::tan, records) == 1);
  CHECK(tried_accuracy(ClassMethod::naive_bayes, records) < 0.7);
}

TEST_CASE("TAN's tables lean on the plain ones as on five rows") {
  const Predictor tan = fitted_by(
      ClassMethod::tan,
      records_from({letters_column("u", "aaaabbbbaaaabbbb"), letters_column("v", "aaaabbbbbbbbaaaa"),
                    letters_column("kind", "aaaaaaaabbbbbbbb")}));
  // Every plain chance is 1/2. Given u = a, v = a in 4 rows of 4 for the first class, and in none for the
  // second.
  CHECK(posterior_of(tan, {0, 0})[0] == near((4 + 2.5) / 9));
  CHECK(posterior_of(tan, {no_value, 0})[0] == near(0.5));
}

TEST_CASE("C4.5 grows Quinlan's tree for the days of golf") {
  // Quinlan, C4.5 (1993), chapter 2: outlook; then humidity on sunny days, and wind on rainy ones.
  const Predictor c45 = fitted_by(ClassMethod::c45, golf_days());
  const std::vector<ClassNode>& nodes = class_tree_of(c45).nodes;
  REQUIRE(nodes.size() == 8);
  CHECK(nodes[0].question.attribute == 0);
  CHECK(nodes[1].question.attribute == 2);
  CHECK(nodes[1].question.cuts == std::vector{77.5});
  CHECK(nodes[2].children == 0);
  CHECK(nodes[3].question.attribute == 3);
  // Overcast: 4 days of play, with a day like all days and a day of even chances.
  const double overcast = (4 + (9.0 / 14) + 0.5) / 6;
  CHECK(posterior_of(c45, {1, 70, 70, 0})[1] == near(overcast));
  // Dry and calm, whatever the outlook: 2 of 2 sunny days, and 3 of 3 rainy ones.
  CHECK(posterior_of(c45, {no_value, 70, 70, 0})[1] ==
        near(((5 * (2 + 0.4 + 0.5) / 4) + (4 * overcast) + (5 * (3 + 0.6 + 0.5) / 5)) / 14));
}

TEST_CASE("C4.5 shares a row without a value among the branches") {
  const Predictor c45 =
      fitted_by(ClassMethod::c45,
                records_from({letters_column("u", "aaaaaabbbb?"), letters_column("kind", "aaaaaabbbbb")}));
  CHECK(class_tree_of(c45).nodes[1].rows() == doctest::Approx(6.6));
  CHECK(class_tree_of(c45).nodes[2].rows() == doctest::Approx(4.4));
}

TEST_CASE("C4.5 prunes a split that mends too little") {
  // As leaves, 3 of 9 and 3 of 7 wrong are feared to be 4.5 and 4.4; together, 7 of 16 are feared to be 8.8.
  const Records records =
      records_from({letters_column("u", "aaaaaaaaabbbbbbb"), letters_column("kind", "aaaaaabbbaaabbbb")});
  CHECK(class_tree_of(fitted_by(ClassMethod::c45, records)).nodes.size() == 1);
}

TEST_CASE("Of two attributes with the same gain ratio, the Bayes tree takes the one with more gain") {
  // Each follows from the class, so its ratio is 1.
  const Records records =
      records_from({letters_column("halves", "aaaaaabbbbbb"), letters_column("quarters", "aaabbbcccddd"),
                    letters_column("kind", "aaabbbcccddd")});
  CHECK(class_tree_of(fitted_by(ClassMethod::c45, records)).nodes[0].question.attribute == 0);
  CHECK(class_tree_of(fitted_by(ClassMethod::bayes_tree, records)).nodes[0].question.attribute == 1);
}

TEST_CASE("NBTree splits once for a parity of two, and TTree once for a parity of three") {
  CHECK(class_tree_of(fitted_by(ClassMethod::nbtree, parity_records(2, 120))).nodes.size() == 3);
  CHECK(tried_accuracy(ClassMethod::nbtree, parity_records(2, 120)) == 1);
  CHECK(class_tree_of(fitted_by(ClassMethod::ttree, parity_records(2, 120))).nodes.size() == 1);
  const Predictor ttree = fitted_by(ClassMethod::ttree, parity_records(3, 200));
  const std::vector<ClassNode>& nodes = class_tree_of(ttree).nodes;
  REQUIRE(nodes.size() == 3);
  for (const BayesFactor& factor : nodes[1].factors)
    CHECK(factor.question.attribute != nodes[0].question.attribute);
  CHECK(tried_accuracy(ClassMethod::ttree, parity_records(3, 200)) == 1);
}

TEST_CASE("The hybrid drops a repeated attribute, and keeps the frequencies of repeated rows") {
  const std::string letters = "aaaaaabbbbbb";
  const Predictor hybrid = fitted_by(
      ClassMethod::hybrid, records_from({letters_column("u", letters), letters_column("copy", letters),
                                         letters_column("kind", "aaaaababbbbb")}));
  CHECK(posterior_of(hybrid, {0, 0})[0] == near(6.0 / 8));
}

TEST_CASE("The hybrid splits until it fits its rows, unless they are relabeled first") {
  const Records records =
      records_from({letters_column("u", "aaaaabbbbcc"), letters_column("v", "aaabbaabbab"),
                    letters_column("kind", "aaabbbbaaaa")});
  const Matrix<float> shares =
      predict(fitted_by(ClassMethod::hybrid, records), records, std::array<Index, 2>{0, 1});
  CHECK(accuracy_of({records.columns[2].codes, shares}) == 1);
  const Predictor relabeled =
      tournament_of(records, {.method = ClassMethod::hybrid, .folds = 0, .relabels = true}).predictor;
  CHECK(class_tree_of(relabeled).nodes.size() == 1);
}

TEST_CASE("LDA on one number gives the closed form, and its test is Student's") {
  const Predictor lda = fitted_by(
      ClassMethod::lda, records_from({numbers_column("x", {1, 3, 4, 6}), letters_column("kind", "aabb")}));
  // The means are 2 and 5, and the pooled variance is 2. With 2 degrees of freedom, p = 1 - t / sqrt(t² + 2).
  CHECK(posterior_of(lda, {4})[1] == doctest::Approx(1 / (1 + std::exp(-1.5 * 0.5))).epsilon(1e-6));
  const ClassGeometry geometry(discriminant_of(lda));
  CHECK(geometry.squared_distance(0, 1) == doctest::Approx(4.5).epsilon(1e-6));
  CHECK(geometry.test(0, 1).f == doctest::Approx(4.5).epsilon(1e-6));
  CHECK(geometry.test(0, 1).p_value == doctest::Approx(1 - std::sqrt(4.5 / 6.5)).epsilon(1e-6));
  const CanonicalView view = geometry.view();
  CHECK(view.shares.size() == 1);
  CHECK(std::abs(view.classes[0].mean[0]) == doctest::Approx(1.5 / std::numbers::sqrt2).epsilon(1e-6));
}

TEST_CASE("Stepwise choice takes an attribute that helps only beside another, and no other") {
  // Within each class x = y + e, where y, e and z are orthogonal patterns of ±1. The second class adds 2 to
  // x.
  std::array<std::vector<double>, 3> columns;
  std::string kinds;
  for (int row = 0; row < 32; ++row) {
    const auto sign = [&](int bit) { return (row >> bit) % 2 == 0 ? 1.0 : -1.0; };
    columns[0].push_back(sign(0));
    columns[1].push_back(sign(1));
    columns[2].push_back(sign(1) + sign(2) + (row < 16 ? 0 : 2));
    kinds += row < 16 ? 'a' : 'b';
  }
  const Predictor lda = fitted_by(
      ClassMethod::lda, records_from({numbers_column("z", columns[0]), numbers_column("y", columns[1]),
                                      numbers_column("x", columns[2]), letters_column("kind", kinds)}));
  const Discriminant& model = discriminant_of(lda);
  REQUIRE(model.terms.size() == 2);
  CHECK(model.terms[0].attribute == 2);
  CHECK(model.terms[1].attribute == 1);
  CHECK(ClassGeometry(model).squared_distance(0, 1) == doctest::Approx(4 / (32.0 / 30)).epsilon(1e-6));
}

TEST_CASE("QDA tells classes apart that differ only in their correlation") {
  Random random(4);
  std::array<std::vector<double>, 2> columns;
  std::string kinds;
  for (int row = 0; row < 300; ++row) {
    columns[0].push_back(bell_draw(random));
    columns[1].push_back((row % 2 == 0 ? columns[0].back() : -columns[0].back()) + (0.1 * bell_draw(random)));
    kinds += row % 2 == 0 ? 'a' : 'b';
  }
  // The signs agree but for arctan(0.1) / pi, or 3%, of the rows.
  CHECK(tried_accuracy(ClassMethod::qda,
                       records_from({numbers_column("x", columns[0]), numbers_column("y", columns[1]),
                                     letters_column("kind", kinds)})) > 0.92);
}

TEST_CASE("A constant, a copy or a sum of columns changes no discriminant") {
  Random random(5);
  Records plain = mixed_records(random, 90, 0.6);
  for (const std::size_t place : {0, 2})
    std::ranges::replace_if(plain.columns[place].numbers, [](double x) { return std::isnan(x); }, 0);
  std::vector<double> sums;
  for (std::size_t row = 0; row < plain.rows; ++row)
    sums.push_back(plain.columns[0].numbers[row] + plain.columns[2].numbers[row]);
  Records padded = plain;
  padded.columns.insert(padded.columns.end() - 1, {plain.columns[0], plain.columns[1],
                                                   numbers_column("tenths", std::vector(plain.rows, 0.1)),
                                                   numbers_column("sum", sums)});
  for (const ClassMethod method : {ClassMethod::lda, ClassMethod::qda}) {
    const Forecasts without = tournament_of(plain, {.method = method, .folds = 3}).trials[0].forecasts;
    const Forecasts with = tournament_of(padded, {.method = method, .folds = 3}).trials[0].forecasts;
    CHECK(std::ranges::equal(without.shares.all(), with.shares.all(),
                             [](float a, float b) { return std::abs(a - b) < 2e-5; }));
  }
}

TEST_CASE("A cascade's second stage learns from the first's mistakes, and its network bends the border") {
  Random random(6);
  std::vector<double> numbers;
  std::string kinds;
  for (int row = 0; row < 240; ++row) {
    numbers.push_back(random.whole(0, 999));
    kinds += numbers.back() < 200 || numbers.back() > 600 ? 'a' : 'b';
  }
  const Records records = records_from({numbers_column("x", numbers), letters_column("kind", kinds)});
  const auto accuracy = [&](const Predictor& predictor) {
    return accuracy_of({records.columns[1].codes, predict(predictor, records, std::array<Index, 1>{0})});
  };
  const Predictor boosted = fitted_by(ClassMethod::boosted_lda, records);
  const std::vector<double>& second = std::get<Cascade>(boosted.body->shape).stages.at(1).counts;
  CHECK(second[0] + second[1] == near(240 * (1 - accuracy(fitted_by(ClassMethod::lda, records)))));
  CHECK(accuracy(boosted) > 0.9);  // one threshold can reach only 0.8
}

}  // namespace
}  // namespace forkwise
