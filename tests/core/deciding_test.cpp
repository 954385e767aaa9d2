// A classifier as a model: losses, priors, cases and cut-offs.
#include <cmath>
#include <ranges>
#include "core/api/book.hpp"
#include "core/api/records_desk.hpp"
#include "core/classify/cutoff_fit.hpp"
#include "core/io/image_file.hpp"
#include "core/math/special.hpp"
#include "core/report/reports.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

RecordsReply desk_reply(const std::string& file, RecordsRequest request) {
  request.name = "rows.csv";
  return must(RecordsDesk(file).answer(request));
}

ClassifierSolution decided(const Workbook& workbook) {
  return std::get<SolvedClassifier>(sound_result(workbook).solved).solution;
}

/// N(0, 1) and N(4, `deviation`), in equal shares.
Workbook two_curves_book(const std::string& more = "", double deviation = 1,
                         const std::string& variables = "") {
  return book(R"({"kind": "classifier", )" + more +
                  R"("cutoff": {"of": "x", "classes": ["a", "b"], "sizes": [50, 50], "means": [0, 4],
    "deviations": [1, )" +
                  format_exact(deviation) +
                  R"(], "separates": true, "range": [-4, 8], "histogram": [[40, 20, 40]]}})",
              variables);
}

/// Evenly spaced quantiles, which have next to no sampling error.
std::vector<Reading> normal_readings(int count, double mean, double deviation) {
  std::vector<Reading> readings;
  for (int i = 0; i < count; ++i)
    readings.push_back({mean + (deviation * normal_quantile((i + 0.5) / count))});
  return readings;
}

TEST_CASE("Equal curves are cut midway, and losses and priors move the cut by their logarithm") {
  CHECK(decided(two_curves_book()).zones.at(1).from == near(2));
  CHECK(decided(two_curves_book()).error() == near(normal_below(-2)));
  // x = 2 - ln(loss ratio x prior ratio) / 4.
  const std::string losses =
      R"("actions": [{"name": "a", "losses": [0, 5]}, {"name": "b", "losses": [1, 0]}],)";
  CHECK(decided(two_curves_book(losses)).zones.at(1).from == near(2 - (std::log(5) / 4)));
  CHECK(decided(two_curves_book(losses + R"("priors": [null, 0.1],)")).zones.at(1).from ==
        near(2 - (std::log(5.0 / 9) / 4)));
}

TEST_CASE("Not deciding gives a zone of doubt") {
  const auto zones =
      decided(
          two_curves_book(
              R"("actions": [{"losses": [0, 1]}, {"losses": [1, 0]}, {"name": "Ask", "losses": [0.1, 0.1]}],)"))
          .zones;
  REQUIRE(zones.size() == 3);
  CHECK(zones[1].action == 2);
  CHECK(zones[1].from == near(2 - (std::log(9) / 4)));
  CHECK(zones[2].from == near(2 + (std::log(9) / 4)));
}

TEST_CASE("At every value, the zone's action is the one of least risk for that case") {
  Random random(3);
  for (int round = 0; round < 40; ++round) {
    std::string actions;
    for (Index action = 0, count = 2 + random.below(3); action < count; ++action)
      actions += (action > 0 ? ", " : "") + (R"({"losses": [)" + format_exact(random.whole(0, 900)) + ", " +
                                             format_exact(random.whole(0, 900)) + "]}");
    const Workbook workbook = two_curves_book(R"("actions": [)" + actions + "],", random.whole(3, 30) / 10);
    const std::vector<Zone> zones = decided(workbook).zones;
    for (int step = -8; step < 14; ++step) {
      const double x = step + 0.123;
      const auto best =
          decided(apply(workbook, SetText{{Field::case_value, workbook.models[0].id}, format_exact(x)})).best;
      const auto zone =
          std::ranges::find_if(zones | std::views::reverse, [&](const Zone& each) { return each.from <= x; });
      CHECK(std::ranges::contains(best, zone->action));
    }
  }
}

TEST_CASE("A wider curve does not win again in the other's far tail") {
  const Workbook workbook = two_curves_book(R"("case": {"x": -50},)", 3);
  CHECK(decided(workbook).likeliest == 0);
  CHECK(decided(workbook).zones.size() == 2);
}

TEST_CASE("EM finds the curves of a mixture") {
  std::vector<Reading> readings = normal_readings(9000, 100, 10);
  std::ranges::copy(normal_readings(1000, 150, 5), std::back_inserter(readings));
  const FittedCutoff fit = must(fit_mixture(readings));
  CHECK(fit.cutoff.separates);
  CHECK(fit.sizes[1] == doctest::Approx(1000).epsilon(0.005));
  CHECK(fit.cutoff.curves[0].mean == doctest::Approx(100).epsilon(0.001));
  CHECK(fit.cutoff.curves[0].deviation == doctest::Approx(10).epsilon(0.005));
  CHECK(fit.cutoff.curves[1].mean == doctest::Approx(150).epsilon(0.001));
  CHECK(fit.cutoff.curves[1].deviation == doctest::Approx(5).epsilon(0.01));
}

TEST_CASE("One hump, a flat spread and a long tail are not taken for two groups") {
  std::vector<Reading> flat;
  std::vector<Reading> tailed;
  for (int i = 0; i < 300; ++i) {
    flat.push_back({static_cast<double>(i)});
    tailed.push_back({-std::log((i + 0.5) / 300)});
  }
  for (const std::vector<Reading>& readings : {normal_readings(300, 5, 2), flat, tailed})
    CHECK(!must(fit_mixture(readings)).cutoff.separates);
  CHECK(fit_mixture({{3}, {3}}).error().id == Msg::cutoff_one_value);
}

TEST_CASE("Labelled groups give their own means and deviations, whichever comes first") {
  const RecordsReply reply =
      desk_reply("size,kind\n9,big\n10,big\n11,big\n1,small\n2,small\n3,small\n", {.aim = "cutoff"});
  const Workbook workbook = must(read_workbook(reply.workbook, {}));
  CHECK(workbook.models[0].as<Classifier>()->learned->predictor.classes ==
        std::vector<std::string>{"small", "big"});
  CHECK(decided(workbook).zones.at(1).from == near(6));
  CHECK(decided(workbook).error() == near(normal_below(-4)));
  CHECK(write_workbook(workbook) == reply.workbook);
}

TEST_CASE("A histogram gives what its values would") {
  std::string values = "level\n";
  std::string histogram = "level,count\n";
  for (int level = 0; level < 40; ++level) {
    const auto count = static_cast<int>((80 * normal_density((level - 10) / 3.0)) +
                                        (40 * normal_density((level - 30) / 2.0)));
    histogram += std::to_string(level) + "," + std::to_string(count) + "\n";
    for (int i = 0; i < count; ++i) values += std::to_string(level) + "\n";
  }
  const auto threshold = [](const std::string& file) {
    return decided(must(read_workbook(desk_reply(file, {.aim = "cutoff"}).workbook, {}))).zones.at(1).from;
  };
  CHECK(threshold(histogram) == near(threshold(values)));
}

TEST_CASE("Print is lifted from its ground in the channel that tells them apart") {
  constexpr Index side = 48;
  Random random(8);
  std::string image = "P6 48 48 255\n";
  std::string flat = image;
  const auto is_print = [](std::size_t pixel) { return pixel % 7 == 0; };
  const auto about = [&](double level) {
    return static_cast<char>(static_cast<int>(level + random.whole(-9, 9) + random.whole(-9, 9)));
  };
  for (Index pixel = 0; pixel < side * side; ++pixel) {
    image += {about(200), about(is_print(pixel) ? 40 : 120), about(is_print(pixel) ? 50 : 60)};
    flat += {about(200), about(120), about(60)};
  }
  const RecordsReply reply = desk_reply(image, {.aim = "cutoff"});
  CHECK(reply.json.contains(R"("channel": "green")"));
  const Picture mask =
      must(read_image(desk_reply(image, {.aim = "predict", .workbook = reply.workbook}).file));
  std::size_t wrong = 0;
  for (std::size_t pixel = 0; pixel < mask.rgb.size() / 3; ++pixel)
    wrong += (mask.rgb[3 * pixel] == 0) != is_print(pixel) ? 1 : 0;
  CHECK(mask.width == side);
  CHECK(wrong == 0);
  CHECK(std::get<Verdict>(desk_reply(flat, {.aim = "cutoff"}).report.blocks.front()).title ==
        "No channel separates");
}

TEST_CASE("The area under the ROC curve is the share of pairs that are ranked rightly") {
  Random random(4);
  Forecasts forecasts{.shares = Matrix<float>(60, 2)};
  for (std::size_t row = 0; row < 60; ++row) {
    forecasts.truth.push_back(random.below(2));
    forecasts.shares[row][1] = static_cast<float>(random.whole(0, 5) + (3 * forecasts.truth.back())) / 8;
    forecasts.shares[row][0] = 1 - forecasts.shares[row][1];
  }
  double right = 0;
  double pairs = 0;
  for (std::size_t a = 0; a < 60; ++a) {
    for (std::size_t b = 0; b < 60; ++b) {
      if (forecasts.truth[a] <= forecasts.truth[b]) continue;
      ++pairs;
      right += (forecasts.shares[a][1] > forecasts.shares[b][1] ? 1 : 0) +
               (forecasts.shares[a][1] == forecasts.shares[b][1] ? 0.5 : 0);
    }
  }
  CHECK(track_record(ClassMethod::tan, forecasts).area == near(right / pairs));
}

TEST_CASE("Held-out rows are judged under the priors, not their own shares") {
  // Both rows of class 0 are right, and one of the two of class 1 is wrong, at a loss of 4.
  Forecasts forecasts{{0, 0, 1, 1}, Matrix<float>(4, 2)};
  std::ranges::copy(std::array{1.0F, 0.0F, 1.0F, 0.0F, 1.0F, 0.0F, 0.0F, 1.0F},
                    forecasts.shares.all().begin());
  Stakes stakes = Stakes::of_errors(2);
  stakes.losses[0][1] = 4;
  stakes.reweights = {0.9 / 0.5, 0.1 / 0.5};
  CHECK(judge(stakes, forecasts).loss == near(0.1 * 0.5 * 4));
}

std::string weather_rows() {
  std::string rows = "sky,wind,play\n";
  for (int i = 0; i < 60; ++i)
    rows += std::string(i % 3 == 0 ? "rain," : "sun,") + std::to_string((i * 7) % 20) +
            ((i % 3 == 0) != (i % 10 == 1) ? ",no\n" : ",yes\n");
  return rows;
}

TEST_CASE("Priors revise a case's posterior by Bayes' rule, and a saved classifier gives the same") {
  const RecordsReply reply =
      desk_reply(weather_rows(), {.aim = "classifier", .method = "naive-bayes", .compares = true});
  Workbook workbook = must(read_workbook(reply.workbook, {}));
  CHECK(write_workbook(workbook) == reply.workbook);
  const Id id = workbook.models[0].id;
  const double share = workbook.models[0].as<Classifier>()->learned->share(0);
  workbook = apply(workbook, SetText{{Field::case_value, id}, "RAIN"});
  const std::vector<double> before = decided(workbook).posterior;
  const std::vector<double> after =
      decided(apply(workbook, SetText{{Field::state_probability, id}, "0.01"})).posterior;
  CHECK(after[0] / after[1] == near(before[0] / before[1] * (1.0 / 99) / (share / (1 - share))));
  CHECK(fault_of(apply(workbook, SetText{{Field::state_probability, id}, "1.5"})) == Msg::not_a_probability);
  CHECK(fault_of(apply(workbook, SetText{{Field::case_value, id, 0, 1}, "gusty"})) == Msg::case_needs_number);
  for (const Part part : {Part::inputs, Part::answer, Part::working})
    CHECK(!report_on(workbook, sound_result(workbook), part, {}, on_screen).blocks.empty());
}

TEST_CASE("A workbook holds the rows only if asked, and learning again keeps the losses") {
  const RecordsReply first =
      desk_reply(weather_rows(), {.aim = "classifier", .method = "c45", .losses = {{"no:yes", "7"}}});
  CHECK(must(read_workbook(first.workbook, {})).records->text.empty());
  const Workbook second = must(read_workbook(
      desk_reply(weather_rows(),
                 {.aim = "classifier", .workbook = first.workbook, .method = "lda", .keeps_rows = true})
          .workbook,
      {}));
  std::string kept = second.records->text;
  std::erase(kept, '\r');
  CHECK(kept == weather_rows());
  CHECK(decided(second).stakes.losses[1][0] == 7);
}

TEST_CASE("What if finds the loss at which a case's decision changes") {
  // At x = 1 the odds of b are exp(-4).
  const std::string json = must(
      Book::open(
          write_workbook(two_curves_book(
              R"("case": {"x": 1}, "actions": [{"name": "a", "losses": [0, "miss"]}, {"name": "b", "losses": [1, 0]}],)",
              1, R"({"name": "miss", "value": 5, "low": 1, "high": 100})")),
          "")
          .and_then([](Book opened) {
            return opened.sensitivity({}, {}).transform([](const auto& work) {
              work->finish();
              return work->json();
            });
          }));
  CHECK(json.contains(R"("at": )" + format_exact(std::exp(4)).substr(0, 8)));
}

}  // namespace

}  // namespace forkwise
