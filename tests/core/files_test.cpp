#include "core/api/book.hpp"
#include "core/io/open.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

void check_refused(const std::string& text, std::string_view name,
                   const std::vector<std::string>& fragments) {
  CAPTURE(text);
  const auto opened = open_file(text, name, {});
  REQUIRE(!opened.has_value());
  CAPTURE(opened.error());
  for (const std::string& fragment : fragments) CHECK(opened.error().contains(fragment));
}

using Refusals = std::vector<std::pair<std::string, std::vector<std::string>>>;

TEST_CASE("A file that is no workbook is refused with the place and the cause") {
  for (const auto& [text, fragments] :
       Refusals{{" \n", {"empty"}},
                {"{\"title\": \"\xE9\"}", {"UTF-8"}},
                {"{\"forkwise\": 1,\n \"title\": ", {"line 2", "ends too early"}},
                {"{\"forkwise\": 1\n\n \"title\": 2}", {"line 3", "not valid JSON"}},
                {"{\"forkwise\": 1e999}", {"line 1", "1e999"}},
                {R"({"forkwise": 1, "title": "a", "title": "b"})", {"line 1", "“title” stands twice"}},
                {"[1]", {"not a Forkwise workbook"}},
                {"{}", {"not a Forkwise workbook"}},
                {R"({"forkwise": 2, "new": 1})", {"format 2"}},
                {R"({"forkwise": "one"})", {"“one” is not a format version"}},
                {R"({"forkwise": 1, "modles": []})", {"“modles”", "Did you mean “models”"}},
                {R"({"forkwise": 1, "zebra": []})", {"“zebra”", "The keys are"}},
                {R"({"forkwise": 1, "models": {}})", {"“models” must be a list"}},
                {R"({"forkwise": 1, "title": []})", {"“title” must be text"}},
                {R"({"forkwise": 1, "variables": [{"name": "p", "value": true}]})",
                 {"variable “p”", "“value” must be a number"}}}) {
    check_refused(text, "a.fw.json", fragments);
  }
}

TEST_CASE("A malformed model is refused with the place and the cause") {
  const std::string table = R"({"kind": "table", "name": "M", "states": [{"name": "S"}], )";
  const std::string experiment =
      table + R"("actions": [{}], "experiments": [{"name": "E", "outcomes": ["O"], )";
  const std::string tree =
      R"({"kind": "tree", "name": "M", "root": {"type": "chance", "children": [{"name": "N", )";
  for (const auto& [model, fragments] :
       Refusals{{"3", {"model “(1)”", "must be an object"}},
                {R"({"name": "M"})", {"model “M”", "“kind” is missing"}},
                {R"({"kind": "bush"})", {"“bush”", "table, tree, risks"}},
                {R"({"kind": "tree"})", {"“root” is missing"}},
                {table + R"("actions": []})", {"model “M”", "“actions” must list at least one"}},
                {table + R"("actions": [{"name": "A", "payoffs": [1, 2]}]})", {"action “A”", "2 values"}},
                {experiment + R"("likelihood": [[1], [1]]}]})", {"experiment “E”", "2 rows"}},
                {experiment + R"("likelihood": [[1]], "counts": [[1]]}]})", {"experiment “E”", "not both"}},
                {tree + R"("children": [{}]}]}})", {"node “N”", "needs a “type”"}},
                {tree + R"("forced": true}]}})", {"node “N”", "Only a branch of a decision"}},
                {tree + R"("forced": 1}]}})", {"node “N”", "true or false"}},
                {R"({"kind": "risks", "groups": [{"name": "G", "causes": [{"name": "C", "severty": 1}]}]})",
                 {"group “G”, cause “C”", "Did you mean “severity”"}}}) {
    check_refused(file_with(model), "a.fw.json", fragments);
  }
}

TEST_CASE("A sheet that holds no model is refused with the cause") {
  for (const auto& [text, fragments] : Refusals{{"a,b\n\"c,d\n", {"line 2", "never closed"}},
                                                {",,\n,,\n", {"empty"}},
                                                {"just words\n", {"neither a payoff table"}},
                                                {"Buy,1,2\nWait,3,4\n", {"“Buy”", "only numbers"}},
                                                {"Probability,Impact\n0.5,2\n", {"names of the risks"}}}) {
    check_refused(text, "a.csv", fragments);
  }
}

TEST_CASE("A small file cannot ask for a huge table") {
  const std::string many = "[" + join(std::vector<std::string>(2001, "{}"), ",") + "]";
  check_refused(file_with(R"({"kind": "table", "states": )" + many + R"(, "actions": )" + many + "}"),
                "a.json", {"4,000,000 cells"});
}

TEST_CASE("A faulty cell opens, and solving says where it is") {
  const std::string text = file_with(
      R"({"kind": "table", "name": "M", "states": [{"name": "S", "probability": 1}], "actions": [{"name": "A", "payoffs": ["6 / fee"]}]})",
      R"({"name": "fee", "value": 0})");
  Book opened = must(Book::open(text, "a.fw.json"));
  const auto faulty = opened.solve({});
  REQUIRE(!faulty.has_value());
  CHECK(faulty.error() == "model “M”: Payoff of “A” in “S”: This divides by zero.\n    6 / fee\n      ^");
  CHECK(must(opened.solve({.set = {{"fee", "4"}}})).contains("\"value\": 1.5"));
  CHECK(opened.solve({.set = {{"fe", "4"}}}).error_or("").contains("Did you mean “fee”"));
}

TEST_CASE("Saving keeps every digit, formula and character, and is stable") {
  const Workbook workbook = book(
      R"({"kind": "tree", "name": "Дерево \"1\"\n\\", "goal": "minimize", "risk_tolerance": 5, "utility": "x", "root": {"payoff": "1 +"}})",
      R"json({"name": "p", "value": 0.30000000000000004, "low": 2e-300, "high": "35%", "distribution": "beta(14, 6)"})json");
  const std::string text = write_workbook(workbook);
  const Workbook again = must(read_workbook("\xEF\xBB\xBF" + text, {}));
  CHECK(again == workbook);
  CHECK(again.variables->at(0).value == Cell(0.1 + 0.2));
  CHECK(write_workbook(again) == text);
}

}  // namespace
}  // namespace forkwise
