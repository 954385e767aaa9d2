#include <numbers>

#include "core/formula/formula.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

double value_of(const std::string& formula) {
  return evaluate(with_variables({{"result", formula}, {"x", "3"}})).values.front().value;
}

Problem problem_in(const std::string& formula) {
  const VariableValues values = evaluate(with_variables({{"result", formula}, {"price", "3"}}));
  REQUIRE(values.problems.size() == 1);
  CHECK(std::isnan(values.values.front().value));
  return values.problems.front();
}

void check_values(std::initializer_list<std::pair<std::string, double>> cases) {
  for (const auto& example : cases) {
    CAPTURE(example.first);
    CHECK(value_of(example.first) == near(example.second));
  }
}

TEST_CASE("Operators bind as they do in mathematics") {
  check_values({{"1 + 2 * 3", 7},
                {"(1 + 2) * 3", 9},
                {"10 - 4 - 3", 3},
                {"24 / 4 / 2", 3},
                {"2 ^ 3 ^ 2", 512},
                {"-2 ^ 2", -4},
                {"2 ^ -1 * 6", 3},
                {"2 * -x", -6},
                {"200 * 5%", 10},
                {"1 + 2 < 2 * 2", 1},
                {"x > 3", 0},
                {"x >= 3", 1},
                {"x <= 2", 0},
                {"x <> 3", 0},
                {"0.1 + 0.2 = 0.3", 1},
                {"=x + 1e2", 103},
                {"8 ÷ 2 × 3 − 1", 11},
                {"2 ** 3", 8}});
}

TEST_CASE("Every function has its usual meaning") {
  check_values({{"abs(-x)", 3},
                {"exp(1)", std::numbers::e},
                {"ln(exp(2))", 2},
                {"sqrt(16)", 4},
                {"floor(-2.5)", -3},
                {"ceil(2.1)", 3},
                {"mod(-7, x)", 2},
                {"factorial(5)", 120},
                {"log10(1000)", 3},
                {"sin(pi() / 6)", 0.5},
                {"cos(pi() / 3)", 0.5},
                {"tan(pi() / 4)", 1},
                {"atan(1)", std::numbers::pi / 4},
                {"max(1, x, 2)", 3},
                {"MIN(4; x; 5)", 3},
                {"if(x > 2, 10, 20)", 10},
                {"if(x < 2, 1 / 0, 20)", 20},
                {"round(2.5)", 3},
                {"round(-2.5)", -3},
                {"round(1.005, 2)", 1.01},
                {"round(1250, -2)", 1300},
                {"npv(10%, 110, 242)", 100 + 200},
                {"prob_from_rate(ln(2), x)", 0.875},
                {"rate_from_prob(0.875, x)", std::numbers::ln2}});
  // A new function needs a case above. Those that need a model, lookup, interpolate and result, are tested
  // with it.
  CHECK(function_names().size() == 21 + 3);
}

TEST_CASE("A fault in a formula points at its character") {
  struct Fault {
    std::string text;
    Msg cause;
    Index character;
  };
  for (const Fault& fault : std::vector<Fault>{{"1 +", Msg::formula_cut_short, 3},
                                               {"1 + * 2", Msg::formula_unexpected, 4},
                                               {"2 price", Msg::formula_operator_missing, 2},
                                               {"2 * (1 + 3", Msg::formula_unclosed, 4},
                                               {"1 + 1.2.3", Msg::formula_bad_number, 4},
                                               {"2 * 0,5", Msg::formula_comma, 5},
                                               {"max(1,000, 2)", Msg::formula_comma, 5},
                                               {"0 < price < 1", Msg::formula_chained, 10},
                                               {"1 - #", Msg::formula_rest_not_alone, 4},
                                               {"1 + abs(1, 2)", Msg::formula_arguments, 4},
                                               {"1 + wobble(2)", Msg::unknown_function, 4},
                                               {"2 × 3 × цена", Msg::unknown_name, 8},
                                               {"1 + 2 / (price - 3)", Msg::division_by_zero, 6},
                                               {"1 + ln(0)", Msg::logarithm_undefined, 4},
                                               {"if(0, 1, sqrt(-1))", Msg::root_undefined, 9},
                                               {"2 * 10 ^ 400", Msg::result_too_large, 7}}) {
    CAPTURE(fault.text);
    const Problem problem = problem_in(fault.text);
    CHECK(problem.cause.id == fault.cause);
    CHECK(problem.character == fault.character);
    CHECK(!Words{}(problem.cause).contains('{'));
  }
}

TEST_CASE("A slip in a name brings a hint") {
  CHECK(Words{}(problem_in("pirce + 1").cause).contains("Did you mean “price”"));
  CHECK(Words{}(problem_in("Price").cause).contains("Did you mean “price”"));
  CHECK(Words{}(problem_in("sqr(4)").cause).contains("Did you mean “sqrt”"));
  CHECK(Words{}(problem_in("log(4)").cause).contains("Did you mean “ln”"));
}

TEST_CASE("Names may be in any script") {
  const Workbook workbook =
      with_variables({{"total", "ціна * 数量 + β_1"}, {"ціна", "4"}, {"数量", "5"}, {"β_1", "1"}});
  CHECK(evaluate(workbook).values.front().value == 21);
  for (const char* name : {"", "2x", "a b", "a×b"}) CHECK(!is_valid_name(name));
}

TEST_CASE("A formula may be 1,000 levels deep and no more") {
  for (const std::string opening : {"(", "abs("}) {
    std::string text = "x";
    for (int level = 0; level < 1000; ++level) text.insert(0, opening).append(")");
    CHECK(value_of(text) == 3);
    CHECK(problem_in("(" + text + ")").cause.id == Msg::formula_too_deep);
  }
  CHECK(problem_in(std::string(50'000, '-') + "1").cause.id == Msg::formula_too_deep);
  CHECK(problem_in(std::string(100'001, 'x')).cause.id == Msg::formula_too_long);
}

TEST_CASE("The rest has no meaning outside probabilities") {
  CHECK(problem_in("#").cause.id == Msg::rest_misplaced);
}

TEST_CASE("A circle is named once, and withholds only what depends on it") {
  const auto [values, problems] =
      evaluate(with_variables({{"a", "b + 1"}, {"b", "a * 2"}, {"c", "a"}, {"d", "7"}}));
  for (const int i : {0, 1, 2}) CHECK(std::isnan(values[i].value));
  CHECK(values[3].value == 7);
  REQUIRE(std::ranges::count(problems, Problem::Kind::fault, &Problem::kind) == 1);
  CHECK(Words{}(problems.front().cause).contains("a → b → a"));
}

TEST_CASE("What uses a refused value is withheld too") {
  const auto [values, problems] = evaluate(with_variables({{"huge", "1e200"}, {"b", "huge / 1e199"}}));
  CHECK(std::isnan(values[1].value));
  REQUIRE(problems.size() == 2);
  CHECK(problems[0].cause.id == Msg::amount_too_large);
  CHECK(problems[1].cause.id == Msg::uses_faulty_variable);
}

TEST_CASE("Renaming a variable renames whole names, and no function") {
  const Workbook before = with_variables({{"max", "1"}, {"maximum", "max(max, 2) + maximum"}});
  const Workbook after = forkwise::apply(before, SetText{{Field::variable_name, 1}, "top"});
  CHECK(after.variables->at(1).value.text() == "max(top, 2) + maximum");
}

std::string random_formula(Random& random, int depth) {
  if (depth == 0) return random.pick(std::array{"x", "y", "0", "2", "0.5"});
  std::string text;
  for (const char c : std::string_view(random.pick(
           std::array{"(@ + @)", "(@ - @)", "(@ * @)", "(@ / @)", "(@ ^ @)", "(@ < @)", "(@ = @)", "(-@)",
                      "if(@, @, @)", "max(@, @)", "min(@, @)", "sqrt(@)", "ln(@)", "round(@)"}))) {
    text += c == '@' ? random_formula(random, depth - 1) : std::string(1, c);
  }
  return text;
}

TEST_CASE("Each lane of a batch is what one evaluation gives") {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const std::string formula = random_formula(random, 3);
    CAPTURE(formula);
    std::vector<Variable> variables =
        *with_variables({{"x", "1"}, {"y", "x * x - 1"}, {"f", formula}}).variables;
    const Sheet sheet = SheetBuilder({variables}).finish();
    const std::vector<double> base = sheet.evaluate(variables).slots;
    Batch batch(sheet.tape, base, std::array<Slot, 1>{0}, 5);
    std::ranges::copy(std::array{-2.0, 0.0, 0.5, 1.0, 1.5}, batch.input(0).begin());
    batch.run();
    for (std::size_t lane = 0; lane < batch.width(); ++lane) {
      variables[0].value = batch[0][lane];
      CHECK(format_exact(batch[2][lane]) == format_exact(sheet.evaluate(variables).slots[2]));
    }
  }
}

}  // namespace
}  // namespace forkwise
