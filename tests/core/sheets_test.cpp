#include "core/data/order.hpp"
#include "core/io/open.hpp"
#include "core/io/register_sheet.hpp"
#include "core/io/table_sheet.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

Workbook imported(std::string_view text) { return must(open_file(text, "sheet.csv", {})); }

template <class Kind>
Kind imported_as(std::string_view text) {
  const Workbook workbook = imported(text);
  REQUIRE(std::holds_alternative<Shared<Kind>>(workbook.models.at(0).body));
  return *workbook.models[0].as<Kind>();
}

RegisterSolution ranked(const Workbook& workbook) {
  return std::get<SolvedRegister>(sound_result(workbook).solved).solution;
}

std::string exported(const Register& risks) {
  return as_csv_file(
      write_register_sheet(risks, std::get<SolvedRegister>(result_of(book_of(risks)).solved).solution));
}

TEST_CASE("A payoff table opens however a spreadsheet saved it") {
  for (const std::string text :
       {",Up,Down\nProbability,0.25,0.75\nBuy,1200,-200\nWait,0,0",
        "\xEF\xBB\xBFPlan,,\r\n,,\r\n,Up,Down\r\nBuy,\"$1,200.00\",-$200\r\nWait,0,0\r\nP,25%,75%\r\n,,\r\n",
        ";Up;Down\nProbability;0,25;0,75\nBuy;1.200;-200\nWait;0;0\n",
        "sep=;\r\n;Up;Down\r\nP;0,25;#\r\nBuy;1 200 €;−200 €\r\nWait;0;0\r\n",
        "\tUp\tDown\tEMV\rProbability\t0.25\t0.75\t\rBuy\t1,200\t-200\t150\rWait\t0\t0\t0\r",
        "State,Probability,Buy,Wait\nUp,0.25,1200,0\nDown,0.75,-200,0\n",
        ",Up,Down\nProbability,0.25,0.75\nBuy,1200,(200)\nWait,0,0",
        ",Up,Down\nProbability,0.25,0.75\nBuy,\" $1,200.00 \", $(200.00)\nWait,0,0",
        "Demand,S,L\nProbability,0.25,0.75\nBuy,1200,-200\nWait,0,0"}) {
    CAPTURE(text);
    const auto table = imported_as<Table>(text);
    CHECK(table.states.size() == 2);
    CHECK(table.actions.size() == 2);
    CHECK(table_solution(book_of(table)).uninformed.value() == near(300 - 150));
  }
}

TEST_CASE("Totals and remarks are neither actions nor risks") {
  const auto table =
      imported_as<Table>(",Up,Down,Notes\nLikelihood,0.5,0.5,\nBuy,9,-2,bold\nWait,0,0,\nTotal,9,-2,");
  CHECK(table.states.size() == 2);
  CHECK(table.actions.size() == 2);
  CHECK(imported_as<Register>("Risk,Probability,Impact\nFrost,0.2,4\nFlood,0.1,5\nTotal:,,9").causes.size() ==
        2);
}

TEST_CASE("A sheet that could be read two ways is refused with the row or column in doubt") {
  CHECK(open_file(",Up,Down\nWeights,0.25,0.75\nBuy,9,-2", "a.csv", {}).error_or("").contains("“Weights”"));
  CHECK(open_file("Up,Flat,Down\n9,1,-2\n0,0,0", "a.csv", {}).error_or("").contains("“Up”"));
}

TEST_CASE("A column sorts by the value of its numbers, dates and digits") {
  using Order = std::vector<std::size_t>;
  const auto order = [](const std::vector<std::string>& fields, Locale locale = {}) {
    return sorted_order(fields, false, locale);
  };
  CHECK(order({"10", "", "-2", "9.5"}) == Order{2, 3, 0, 1});
  CHECK(order({"R10", "r2", "R1"}) == Order{2, 1, 0});
  CHECK(order({"1 Mar 2030", "2029-12-31", "Feb 2, 2030", "soon"}) == Order{1, 2, 0, 3});
  CHECK(order({"1/3/2030", "2/2/2030"}) == Order{0, 1});
  CHECK(order({"1/3/2030", "2/2/2030"}, {.day_first = true}) == Order{1, 0});
  CHECK(order({"1/3/2030", "2/2/2030", "25/1/2030"}) == Order{2, 1, 0});
}

TEST_CASE("A number that a sheet leaves in doubt is a problem until the mark is given") {
  constexpr std::string_view text = ",Up\nBuy,\"1,200\"\n";
  CHECK(result_of(imported(text)).problems.at(0).cause.id == Msg::number_ambiguous);
  CHECK(table_solution(must(open_file(text, "a.csv", {}, DecimalMark::point))).ideal[0] == 1200);
}

TEST_CASE("A register opens however a project manager keeps it") {
  for (const std::string text :
       {"Risk,Probability,Impact\nLate,0.7,4\nBug,0.1,2\n",
        "Plan\n\nID,Risk description,Owner,Likelihood,Impact,Score\nR1,Late,Al,4,4,16\nR2,Bug,Bo,1,2,2\n",
        "Risk;Probability (%);Severity\nLate;70;4\nRisk;Probability (%);Severity\nBug;10;2\n",
        "Title,Likelihood,Consequence\nLate,High,H\nBug,very low,Low\n",
        "Risk,Probability,Impact\nLate,4 - Likely,Major (4)\nBug,1 - Rare,Minor (2)\n",
        "Risk,P,I\nLate,70%,4\nBug,10%,2\n", "Риск;Вероятность;Влияние\nLate;0,7;4\nBug;0,1;2\n"}) {
    CAPTURE(text);
    CHECK(imported_as<Register>(text).causes.at(0)->name == "Late");
    const RegisterSolution solution = ranked(imported(text));
    REQUIRE(solution.causes.size() == 2);
    CHECK(solution.causes[0].overall == near(0.7 * 4));
    CHECK(solution.causes[1].overall == near(0.1 * 2));
  }
}

TEST_CASE("An exported table imports as it was") {
  Table table{.objective = {.goal = Goal::minimize},
              .states = {{"Wet, \"very\"", Cell::typed("12.5%")}, {"=Dry", Cell::rest()}}};
  table.actions.emplace_back(Action{"+ cover; all", {1.234, Cell::typed("-cost * max(1, 2)")}});
  table.actions.emplace_back(Action{"等待", {-1e-9, Cell()}});
  CHECK(imported_as<Table>(as_csv_file(write_table_sheet(table))) == table);
}

TEST_CASE("An exported register imports as it was") {
  Register risks{.extra_columns = {"Owner", "Due"}};
  risks.causes.emplace_back(
      Cause{"=SUM(A1)", "Delay", {0.125, 0.5, Cell::typed("High"), 2.0, 0.1, 3.0}, {"@ann", "1, May"}});
  risks.causes.emplace_back(Cause{"'=quoted", "", {Cell::typed("35%"), {}, 2.0}, {"", "-"}});
  CHECK(imported_as<Register>(exported(risks)) == risks);

  const auto graded = imported_as<Register>("Risk,Likelihood,Impact\nLate,4,4\nBug,1,2\n");
  CHECK(imported_as<Register>(exported(graded)) == graded);
}

TEST_CASE("An exported formula is not taken for a grade with its meaning") {
  Register risks;
  risks.causes.emplace_back(Cause{"Late", "", {Cell::typed("1 - safe"), {}, Cell::typed("min(harm, 5)")}});
  const Workbook again = book_of(imported_as<Register>(exported(risks)), {{"safe", "0.75"}, {"harm", "3"}});
  CHECK(ranked(again).causes.at(0).overall == near(0.25 * 3));
}

TEST_CASE("Text that a spreadsheet would run stays text, and numbers stay numbers") {
  const Rows rows{{"=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "-4.5", "a\"b", "two\nlines"}};
  const std::string text = join_fields(rows, ',');
  CHECK(text == "'=1+1,'+A1,'-A1,'@SUM(A1),' =1,-4.5,\"a\"\"b\",\"two\nlines\"\r\n");
  CHECK(must(split_fields(text, ',')) == rows);
}

}  // namespace
}  // namespace forkwise
