#include <ranges>

#include "core/io/json_source.hpp"
#include "core/io/json_text.hpp"
#include "core/io/workbook_predictor.hpp"
#include "core/report/predictor.hpp"
#include "core/report/render.hpp"
#include "core/scene/typeset.hpp"
#include "tests/core/classify_support.hpp"

namespace forkwise {
namespace {

std::string saved_predictor(const Predictor& predictor) {
  JsonText json;
  json.open_object(JsonText::Layout::line_each);
  write_predictor(json, predictor);
  json.close();
  return std::move(json).finish();
}

std::expected<Predictor, std::string> opened_predictor(const nlohmann::json& value) {
  const Words words;
  try {
    return read_predictor(JsonObject(value, words, [] { return std::string(); }));
  } catch (const Refusal& refusal) {
    return std::unexpected(refusal.text);
  }
}

Report predictor_report(const Predictor& predictor, Case values) {
  const Words words;
  ReportWriter out(words, on_screen);
  write_learned(out, predictor);
  write_reasoning(out, predictor, values);
  return std::move(out.report);
}

const std::vector<Predictor>& one_of_each_method() {
  static const std::vector<Predictor> all = [] {
    Random random(12);
    const Records records = mixed_records(random, 90, 0.6);
    std::vector<Predictor> found;
    for (const ClassMethod method : fitted_class_methods()) found.push_back(fitted_by(method, records));
    return found;
  }();
  return all;
}

constexpr std::array<std::array<double, 4>, 3> mixed_cases{
    {{0.4, 1, 1.7, 2}, {no_value, 0, -3, no_value}, {no_value, no_value, no_value, no_value}}};

TEST_CASE("A saved classifier gives the same probabilities, and saves the same again") {
  for (const Predictor& predictor : one_of_each_method()) {
    const std::string text = saved_predictor(predictor);
    const Predictor opened = must(opened_predictor(nlohmann::json::parse(text)));
    CHECK(saved_predictor(opened) == text);
    for (const Case values : mixed_cases)
      CHECK(posterior_of(opened, values) == posterior_of(predictor, values));
  }
}

TEST_CASE("A classifier written by hand opens, and a fault in it is placed") {
  nlohmann::json file = nlohmann::json::parse(R"({"target": "t", "method": "c45",
    "classes": [{"name": "no", "rows": 6}, {"name": "yes", "rows": 2}],
    "attributes": [{"name": "x", "low": 0, "high": 9, "typical": 4}],
    "nodes": [{"classes": [0, 1], "rows": [6, 2], "attribute": 0, "cuts": [5]},
              {"parent": 0, "state": 0, "classes": [0], "rows": [6]},
              {"parent": 0, "state": 1, "classes": [1], "rows": [2]}]})");
  CHECK(posterior_of(must(opened_predictor(file)), {7})[1] == near((2 + 0.25 + 0.5) / 4));
  file["nodes"][2]["parent"] = 2;
  CHECK(opened_predictor(file).error() ==
        "node “(3)”: “parent” takes only whole numbers that are at least 0 and less than 2.");
}

TEST_CASE("A damaged classifier is refused, or still gives probabilities") {
  Random random(13);
  const auto wrongs = nlohmann::json::parse(
      R"([null, -1, 0, 1, 2, 3, 0.5, 1e99, -1e99, 1e-99, 4294967296, "x", [], [1], {}])");
  for (const Predictor& predictor : one_of_each_method()) {
    nlohmann::json file = nlohmann::json::parse(saved_predictor(predictor));
    for (int trial = 0; trial < 25; ++trial) {
      nlohmann::json* part = &file[file.contains("nodes") ? "nodes" : "discriminants"];
      if (random.one_in(5)) part = &file;
      do {
        part = &*std::next(part->begin(), random.below(part->size()));
      } while (part->is_structured() && !part->empty() && !random.one_in(8));
      nlohmann::json sound = std::exchange(*part, random.pick(wrongs));
      if (const auto opened = opened_predictor(file)) {
        for (const Case values : mixed_cases) {
          const std::vector<double> shares = posterior_of(*opened, values);
          CHECK(shares[0] + shares[1] + shares[2] == near(1));
        }
        if (trial % 4 == 0) CHECK(!to_text(predictor_report(*opened, mixed_cases[0])).empty());
      }
      *part = std::move(sound);
    }
  }
}

TEST_CASE("A classifier's pictures keep their words within a phone's width") {
  for (const Predictor& predictor : one_of_each_method()) {
    int figures = 0;
    for (const Block& block : predictor_report(predictor, mixed_cases[1]).blocks) {
      const auto* figure = std::get_if<Figure>(&block);
      if (figure == nullptr) continue;
      ++figures;
      for (const Shape& shape : figure->draw(340, estimate_width).shapes) {
        const auto* text = std::get_if<Text>(&shape);
        if (text == nullptr) continue;
        const float width = estimate_width(text->text, text->font);
        const float left = text->at.x - (width * static_cast<float>(text->align) / 2);
        CHECK((left >= -1 && left + width <= 341));
      }
    }
    CHECK(figures > 0);
  }
}

TEST_CASE("The working for a case adds up to its probabilities") {
  for (const Predictor& predictor : one_of_each_method()) {
    const bool is_product =
        predictor.method == ClassMethod::naive_bayes || predictor.method == ClassMethod::tan;
    if (!is_product && predictor.method != ClassMethod::lda && predictor.method != ClassMethod::qda) continue;
    for (const Case values : mixed_cases) {
      const Report report = predictor_report(predictor, values);
      const auto is_table = [](const Block& block) { return std::holds_alternative<Listing>(block); };
      const auto& lines =
          std::get<Listing>(*std::ranges::find_if(std::views::reverse(report.blocks), is_table)).rows;
      std::array<double, 3> weights{1, 1, 1};
      for (std::size_t line = 0; line + 2 < lines.size(); ++line) {
        for (std::size_t k = 0; k < 3; ++k) {
          const double number = lines[line][k + 1].number.value_or(no_value);
          weights[k] *= is_product ? number : std::exp(number);
        }
      }
      CHECK(weights[0] / (weights[0] + weights[1] + weights[2]) ==
            doctest::Approx(posterior_of(predictor, values)[0]));
    }
  }
}

TEST_CASE("A tree is told as rules, and a case as its path") {
  const std::string text =
      to_text(predictor_report(fitted_by(ClassMethod::c45, golf_days()), std::array{0.0, 70.0, 90.0, 0.0}));
  CHECK(text.contains("outlook is a and humidity ≤ 77.5"));
  CHECK(text.contains("humidity is 90, which is > 77.5: 3 rows went this way."));
}

}  // namespace
}  // namespace forkwise
