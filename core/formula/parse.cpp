#include <algorithm>
#include <limits>
#include <numbers>
#include <utility>

#include "core/formula/formula.hpp"
#include "core/formula/tokens.hpp"
#include "core/limits.hpp"
#include "core/text/nearest.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

using TermIndex = std::uint32_t;

struct Operator {
  std::string_view symbol;
  Op op;
  int precedence;
  bool swapped = false;  // a > b is b < a
};

constexpr int comparison = 1;
constexpr int exponent = 4;

constexpr auto operators = std::to_array<Operator>({
    {"<", Op::less, comparison},
    {">", Op::less, comparison, true},
    {"<=", Op::at_most, comparison},
    {">=", Op::at_most, comparison, true},
    {"=", Op::equal, comparison},
    {"<>", Op::unequal, comparison},
    {"+", Op::add, 2},
    {"-", Op::subtract, 2},
    {"*", Op::multiply, 3},
    {"/", Op::divide, 3},
    {"^", Op::power, exponent},
});

struct Function {
  std::string_view name;
  Op op;
  std::size_t fewest;
  std::size_t most;
  std::string_view example;
};

constexpr std::size_t any = std::numeric_limits<std::size_t>::max();

constexpr auto functions = std::to_array<Function>({
    {"abs", Op::abs, 1, 1, "abs(x)"},
    {"atan", Op::atan, 1, 1, "atan(x)"},
    {"ceil", Op::floor, 1, 1, "ceil(x)"},
    {"cos", Op::cos, 1, 1, "cos(x)"},
    {"exp", Op::exp, 1, 1, "exp(x)"},
    {"factorial", Op::factorial, 1, 1, "factorial(n)"},
    {"floor", Op::floor, 1, 1, "floor(x)"},
    {"if", Op::choose, 3, 3, "if(x > 0, 10, 20)"},
    {"interpolate", Op::interpolate, 2, 2, "interpolate(mortality, age)"},
    {"ln", Op::ln, 1, 1, "ln(x)"},
    {"log10", Op::ln, 1, 1, "log10(x)"},
    {"lookup", Op::lookup, 2, 2, "lookup(mortality, age)"},
    {"max", Op::maximum, 2, any, "max(x, y)"},
    {"min", Op::minimum, 2, any, "min(x, y)"},
    {"mod", Op::floor, 2, 2, "mod(x, 12)"},
    {"npv", Op::divide, 2, any, "npv(5%, 100, 200)"},
    {"pi", Op::number, 0, 0, "pi()"},
    {"prob_from_rate", Op::expm1, 1, 2, "prob_from_rate(0.15, 1 / 12)"},
    {"rate_from_prob", Op::log1p, 1, 2, "rate_from_prob(0.4, 5)"},
    {"result", Op::link, 1, any, R"(result("Model", "Option"))"},
    {"round", Op::round, 1, 2, "round(x, 2)"},
    {"sin", Op::sin, 1, 1, "sin(x)"},
    {"sqrt", Op::sqrt, 1, 1, "sqrt(x)"},
    {"tan", Op::sin, 1, 1, "tan(x)"},
});

constexpr auto names = [] {
  std::array<std::string_view, functions.size()> result;
  std::ranges::transform(functions, result.begin(), &Function::name);
  return result;
}();

/// Precedence climbing. Throws FormulaError.
class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(tokenize(decode(text))) {}

  std::vector<Term> parse() {
    accept("=");  // the habit of spreadsheets
    expression(0);
    if (next().kind != Token::Kind::end) fail_after_value();
    return std::move(terms_);
  }

 private:
  [[nodiscard]] const Token& next() const { return tokens_[at_]; }

  bool accept(std::string_view symbol) {
    if (!next().is(symbol)) return false;
    ++at_;
    return true;
  }

  [[noreturn]] static void fail(const Token& token, Msg id, Argument more = {}) {
    throw FormulaError{.cause = {id, {{"text", token.text}, std::move(more)}}, .character = token.character};
  }

  [[noreturn]] void fail_after_value() const {
    if (next().is(",")) fail(next(), Msg::formula_comma);
    const bool is_value = next().kind != Token::Kind::symbol || next().is("(");
    fail(next(), is_value ? Msg::formula_operator_missing : Msg::formula_unexpected);
  }

  TermIndex add(Term term) {
    terms_.push_back(std::move(term));
    return static_cast<TermIndex>(terms_.size() - 1);
  }

  TermIndex add(Op op, const Token& token, TermIndex a, TermIndex b = 0, TermIndex c = 0) {
    return add({.op = op, .character = token.character, .operands = {a, b, c}});
  }

  TermIndex constant(double value, const Token& token) {
    return add({.character = token.character, .number = value});
  }

  /// Brackets, signs, powers and calls each make one level.
  TermIndex nested(int weakest) {
    if (++depth_ > limits::formula_depth) {
      fail(next(), Msg::formula_too_deep, {"limit", format_count(limits::formula_depth)});
    }
    const TermIndex term = expression(weakest);
    --depth_;
    return term;
  }

  TermIndex expression(int weakest) {
    TermIndex left = operand();
    bool compared = false;
    while (true) {
      const Token& token = next();
      const auto found =
          std::ranges::find_if(operators, [&](const Operator& o) { return token.is(o.symbol); });
      if (found == operators.end() || found->precedence < weakest) return left;
      // 0 < x < 1 would compare a truth value with 1, which is never what was meant.
      if (found->precedence == comparison && std::exchange(compared, true)) fail(token, Msg::formula_chained);
      ++at_;
      const TermIndex right = found->op == Op::power ? nested(exponent) : expression(found->precedence + 1);
      left = found->swapped ? add(found->op, token, right, left) : add(found->op, token, left, right);
    }
  }

  TermIndex operand() {
    const Token& token = next();
    if (accept("-")) return add(Op::negate, token, nested(exponent));
    if (accept("+")) return nested(exponent);
    const TermIndex value = primary();
    const Token& suffix = next();
    return accept("%") ? add(Op::divide, suffix, value, constant(100, suffix)) : value;
  }

  TermIndex primary() {
    const Token& token = next();
    if (token.kind == Token::Kind::end) fail(token, Msg::formula_cut_short);
    ++at_;
    if (token.kind == Token::Kind::number) {
      const auto value = read_exact(token.text);
      if (!value) fail(token, Msg::formula_bad_number);
      return constant(*value, token);
    }
    if (token.kind == Token::Kind::name) {
      return next().is("(") ? call(token)
                            : add({.op = Op::name, .character = token.character, .name = token.text});
    }
    if (token.kind == Token::Kind::text) fail(token, Msg::formula_text);
    if (!token.is("(")) fail(token, token.is("#") ? Msg::formula_rest_not_alone : Msg::formula_unexpected);
    const TermIndex inner = nested(0);
    close(token);
    return inner;
  }

  void close(const Token& opening) {
    if (next().kind == Token::Kind::end) fail(opening, Msg::formula_unclosed);
    if (!accept(")")) fail_after_value();
  }

  /// Refuses max(1,000), max(0,5; x) and, where any number of arguments would do, max(2,500, x). Their commas
  /// would otherwise split a number in two.
  std::vector<TermIndex> arguments(bool takes_any) {
    const Token& opening = tokens_[at_++];
    std::vector<TermIndex> values;
    const Token* comma = nullptr;
    const Token* between_digits = nullptr;
    bool semicolons = false;
    bool spaced = false;
    for (bool more = !next().is(")"); more;) {
      values.push_back(nested(0));
      const Token& separator = next();
      more = accept(",") || accept(";");
      if (separator.is(",")) comma = &separator;
      semicolons = semicolons || separator.is(";");
      const bool padded = more && next().text.size() > 1 && next().text[0] == '0' && is_digit(next().text[1]);
      if (comma != nullptr && (semicolons || padded)) fail(*comma, Msg::formula_comma);
      if (!separator.is(",") || !takes_any) continue;
      const bool is_tight = next().character == separator.character + 1;
      spaced = spaced || !is_tight;
      if (is_tight && tokens_[at_ - 2].kind == Token::Kind::number && next().kind == Token::Kind::number)
        between_digits = &separator;
      if (spaced && between_digits != nullptr) fail(*between_digits, Msg::formula_comma);
    }
    close(opening);
    return values;
  }

  TermIndex call(const Token& name) {
    const auto function = std::ranges::find(functions, folded(name.text), &Function::name);
    if (function == functions.end()) {
      const auto near = nearest(name.text == "log" ? "ln" : name.text, names);
      fail(name, near ? Msg::unknown_function_near : Msg::unknown_function, {"near", near.value_or("")});
    }
    if (function->op == Op::link) return link(name);
    if (function->op == Op::lookup || function->op == Op::interpolate) return look_up(name, *function);
    std::vector<TermIndex> values = arguments(function->most == any);
    if (values.size() < function->fewest || values.size() > function->most) {
      fail(name, Msg::formula_arguments, {"example", std::string(function->example)});
    }
    if (const auto term = composed(function->name, name, values)) return *term;
    if (function->most == any) {
      TermIndex result = values[0];
      for (std::size_t i = 1; i < values.size(); ++i) result = add(function->op, name, result, values[i]);
      return result;
    }
    if (function->op == Op::round && values.size() == 1) values.push_back(constant(0, name));
    values.resize(3);
    return add(function->op, name, values[0], values[1], values[2]);
  }

  TermIndex link(const Token& name) {
    const Token& opening = tokens_[at_++];
    std::vector<std::string> words;
    for (bool more = true; more; more = accept(",") || accept(";")) {
      if (next().kind != Token::Kind::text) fail(next(), Msg::link_needs_quotes);
      words.push_back(tokens_[at_++].text);
    }
    close(opening);
    return add({.op = Op::link, .character = name.character, .name = joined_words(words)});
  }

  TermIndex look_up(const Token& name, const Function& function) {
    const Token& opening = tokens_[at_++];
    const Token& table = next();
    const bool is_named = table.kind == Token::Kind::name;
    if (is_named) ++at_;
    if (!is_named || !(accept(",") || accept(";")))
      fail(name, Msg::formula_arguments, {"example", std::string(function.example)});
    const TermIndex key = nested(0);
    close(opening);
    return add({.op = function.op, .character = name.character, .operands = {key}, .name = table.text});
  }

  /// The functions that need no operation of their own.
  std::optional<TermIndex> composed(std::string_view function, const Token& at,
                                    const std::vector<TermIndex>& values) {
    if (function == "pi") return constant(std::numbers::pi, at);
    if (function == "npv") return present_value(at, values);
    const TermIndex x = values[0];
    if (function == "ceil") return add(Op::negate, at, add(Op::floor, at, add(Op::negate, at, x)));
    const auto negated = [&](TermIndex term) { return add(Op::negate, at, term); };
    const auto over_time = [&](Op op, TermIndex term) {
      return values.size() == 1 ? term : add(op, at, term, values[1]);
    };
    if (function == "prob_from_rate") return negated(add(Op::expm1, at, negated(over_time(Op::multiply, x))));
    if (function == "rate_from_prob") return over_time(Op::divide, negated(add(Op::log1p, at, negated(x))));
    if (function == "mod") {
      const TermIndex times = add(Op::floor, at, add(Op::divide, at, x, values[1]));
      return add(Op::subtract, at, x, add(Op::multiply, at, times, values[1]));
    }
    if (function != "log10" && function != "tan") return std::nullopt;
    const TermIndex divisor = function == "tan" ? add(Op::cos, at, x) : constant(std::numbers::ln10, at);
    return add(Op::divide, at, add(function == "tan" ? Op::sin : Op::ln, at, x), divisor);
  }

  /// Horner's rule. As in spreadsheets, the first flow comes at the end of the first period.
  TermIndex present_value(const Token& name, const std::vector<TermIndex>& values) {
    const TermIndex growth = add(Op::add, name, constant(1, name), values[0]);
    TermIndex total = constant(0, name);
    for (std::size_t i = values.size() - 1; i > 0; --i) {
      total = add(Op::divide, name, add(Op::add, name, total, values[i]), growth);
    }
    return total;
  }

  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  std::vector<Term> terms_;
};

}  // namespace

Formula parse_formula(std::string text) {
  Formula formula{.text = std::move(text)};
  if (formula.text.size() > limits::formula_bytes) {
    formula.error = {.cause = {Msg::formula_too_long, {{"limit", format_count(limits::formula_bytes)}}}};
    return formula;
  }
  try {
    formula.terms = Parser(formula.text).parse();
  } catch (FormulaError& error) {
    formula.error = std::move(error);
  }
  return formula;
}

std::span<const std::string_view> function_names() { return names; }

}  // namespace forkwise
