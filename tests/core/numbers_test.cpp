#include "core/text/numbers.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

constexpr std::array marks{DecimalMark::unknown, DecimalMark::point, DecimalMark::comma};

TEST_CASE("A number that can mean one thing is read so under every decimal mark") {
  for (const auto& example : std::vector<std::pair<std::string, double>>{{"12 500", 12'500},
                                                                         {"12\u00a0500,5 €", 12'500.5},
                                                                         {"0,5", 0.5},
                                                                         {"0.125", 0.125},
                                                                         {"35%", 0.35},
                                                                         {"10k", 10'000},
                                                                         {"－１２．５", -12.5},
                                                                         {"1.1k", 1100},
                                                                         {"2M", 2e6},
                                                                         {"−4", -4},
                                                                         {"-$1,200.50", -1200.5},
                                                                         {"1.200,50", 1200.5},
                                                                         {"1,234,567", 1'234'567},
                                                                         {"12,34,567", 1'234'567},
                                                                         {"1'200", 1200},
                                                                         {"-1.5e3", -1500},
                                                                         {".5", 0.5}}) {
    CAPTURE(example.first);
    for (const DecimalMark mark : marks) CHECK(must(read_number(example.first, mark)) == example.second);
  }
}

TEST_CASE("The decimal mark settles $1,200, which is otherwise never guessed") {
  CHECK(must(read_number("$1,200", DecimalMark::point)) == 1200);
  CHECK(must(read_number("$1,200", DecimalMark::comma)) == 1.2);
  CHECK(must(read_number("1.200", DecimalMark::comma)) == 1200);
  CHECK(must(read_number("1.200", DecimalMark::unknown)) == 1.2);
  const auto problems = evaluate(with_variables({{"x", "$1,200"}})).problems;
  CHECK(Words{}(problems.at(0).cause).contains("could mean $1200 or $1.200"));
}

TEST_CASE("Other text is no number") {
  for (const std::string text :
       {"", "-", ".", "$", "k", "1,2,3", "1 2", "1..2", "--1", "1e999", "nan", "inf", "0x10"}) {
    CAPTURE(text);
    for (const DecimalMark mark : marks) CHECK(!read_number(text, mark).has_value());
  }
}

TEST_CASE("Numbers are shown grouped, to at least four digits") {
  CHECK(format_number(10'564.1026) == "10,564.1");
  CHECK(format_number(-1.0 / 3) == "−0.3333");
  CHECK(format_number(999.9999) == "1,000");
  CHECK(format_number(-0.0) == "0");
  CHECK(format_number(2.5e-9) == "2.5e−9");
  CHECK(format_number(withheld) == "–");
  CHECK(format_fixed(-0.001, 2) == "0.00");
  CHECK(format_probability(0.999999) == "0.999999");
  CHECK(format_percent(0.9999) == "99.99%");
  CHECK(Words{.style = {"$"}}.amount(-1200) == "−$1,200");
  CHECK(Words{.style = {"kg", 2, Separators::point_comma}}.amount(1200.5) == "1.200,50\u00a0kg");
}

TEST_CASE("A number as shown can be typed back") {
  Random random(2);
  for (int power = -20; power <= 20; ++power) {
    const double value = random.whole(-99'999, 99'999) * std::pow(10.0, power);
    for (const Separators style :
         {Separators::comma_point, Separators::point_comma, Separators::space_comma}) {
      const std::string shown = Words{.style = {.separators = style}}.number(value);
      CAPTURE(shown);
      const DecimalMark mark = style == Separators::comma_point ? DecimalMark::point : DecimalMark::comma;
      CHECK(std::abs(must(read_number(shown, mark)) - value) <= 5e-4 * std::abs(value));
    }
  }
}

TEST_CASE("A cell's text gives the same cell again under every decimal mark") {
  std::vector<Cell> cells{{}, Cell::rest(), 1.234, -123.456, 1234.0, 1e-7, 1.234e300};
  for (const char* text : {"35%", "12.345%", "0,5%", "10k", "−4", "p * 1.234", "=1 + 2", "max(1, 2)", "1 +"})
    cells.push_back(Cell::typed(text));
  Random random(3);
  for (int i = 0; i < 200; ++i)
    cells.emplace_back(random.whole(-999'999, 999'999) / random.pick(std::array{1, 7, 1000}));
  for (const Cell& cell : cells) {
    CAPTURE(cell.text());
    for (const DecimalMark mark : marks) CHECK(Cell::typed(cell.text(mark), mark) == cell);
  }
  CHECK(Cell::typed("12,5 %").text() == "12.5%");
  CHECK(Cell(1.234).text(DecimalMark::comma) == "1,234");
}

TEST_CASE("Money shows no cents or both digits of them") {
  const Words dollars{.style = {.unit = "$"}};
  CHECK(dollars.amount(10'564.1) == "$10,564.10");
  CHECK(dollars.amount(-0.5) == "−$0.50");
  CHECK(dollars.amount(6.283) == "$6.28");
  CHECK(dollars.amount(7) == "$7");
}

}  // namespace
}  // namespace forkwise
