#include "core/io/silver_expression.hpp"

#include <array>
#include <cmath>

#include "core/io/silver_random.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::silver {
namespace {

/// A level takes a dozen calls here, and one in Forkwise's own parser.
constexpr std::size_t deepest = limits::formula_depth / 10;

constexpr auto constants = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"pi", "pi()"},
    {"PI", "pi()"},
    {"tau", "(2*pi())"},
    {"e", "exp(1)"},
    {"E", "exp(1)"},
    {"phi", "((1 + sqrt(5))/2)"},
    {"true", "1"},
    {"false", "0"},
    {"LN2", "ln(2)"},
    {"LN10", "ln(10)"},
    {"SQRT2", "sqrt(2)"},
    {"SQRT1_2", "sqrt(1/2)"},
});

/// The call whose function's body is being read.
struct Call {
  const Function* function = nullptr;
  std::span<const Phrase> arguments;
  std::size_t scope = 0;  // a body sees the names of the code that defined it, not the caller's
  const Call* caller = nullptr;
};

/// Recursive descent, by the precedence of math.js 9, which the last SilverDecisions uses.
class Translator {
 public:
  Translator(std::span<const Token> tokens, Context& context, const Purpose& purpose, Call call,
             std::size_t depth)
      : tokens_(tokens), context_(context), purpose_(purpose), call_(call), depth_(depth) {}

  Phrase whole() {
    Phrase phrase = nested(&Translator::conditional);
    if (next().kind != Token::Kind::end) fail();
    return phrase;
  }

 private:
  [[nodiscard]] const Token& next(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }

  bool accept(std::string_view symbol) {
    if (!next().is(symbol)) return false;
    ++at_;
    return true;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) fail();
  }

  [[noreturn]] void fail() const {
    if (next().kind == Token::Kind::end) throw Untranslatable{{Msg::formula_cut_short}};
    throw Untranslatable{{Msg::import_unexpected, {{"text", next().text}}}};
  }

  /// Takes an operator, spaced as it was typed.
  std::string take_operator() {
    const bool is_spaced = next().is_spaced || next(1).is_spaced;
    const std::string& symbol = tokens_[at_++].text;
    return is_spaced ? " " + symbol + " " : symbol;
  }

  Phrase nested(Phrase (Translator::*rule)()) {
    if (++depth_ > deepest) throw Untranslatable{{Msg::formula_too_deep, {{"limit", format_count(deepest)}}}};
    Phrase phrase = (this->*rule)();
    --depth_;
    return phrase;
  }

  /// A few short functions that call each other could otherwise fill the memory.
  void charge(std::size_t bytes) {
    context_.written_out += bytes;
    if (context_.written_out > 4 * limits::converted_bytes) throw Excess{{Msg::import_too_long}};
  }

  Phrase made(std::string_view pattern, std::initializer_list<Phrase> parts, bool is_truth = false) {
    Phrase phrase{filled(pattern, std::span(parts.begin(), parts.size())), Level::atom, is_truth};
    charge(phrase.text.size());
    return phrase;
  }

  Phrase conditional() {
    Phrase test = either();
    if (!accept("?")) return test;
    const Phrase yes = nested(&Translator::conditional);
    expect(":");
    return made("if($1, $2, $3)", {test, yes, nested(&Translator::conditional)});
  }

  Phrase either() {
    Phrase left = only_one();
    while (accept("or")) left = made("if($1, 1, $2)", {left, only_one().as_truth()}, true);
    return left;
  }

  Phrase only_one() {
    Phrase left = both();
    while (accept("xor")) left = made("($1 <> $2)", {left.as_truth(), both().as_truth()}, true);
    return left;
  }

  Phrase both() {
    Phrase left = comparison();
    while (accept("and")) left = made("if($1, $2, 0)", {left, comparison().as_truth()}, true);
    return left;
  }

  /// a < b < c means that both hold.
  Phrase comparison() {
    constexpr auto symbols = std::to_array<std::string_view>({"==", "!=", "<", ">", "<=", ">="});
    Phrase left = sum();
    std::optional<Phrase> all;
    while (std::ranges::contains(symbols, next().text)) {
      const std::string symbol = take_operator();
      Phrase right = sum();
      left.extend(Level::comparison, symbol, right);
      all = all ? made("if($1, $2, 0)", {*all, left}, true) : left;
      left = std::move(right);
    }
    return all ? std::move(*all) : std::move(left);
  }

  Phrase sum() {
    Phrase left = product();
    while (next().is("+") || next().is("-")) {
      const std::string symbol = take_operator();
      const Phrase right = product();
      // As on a calculator, 100 + 10% is 110.
      if (right.level == Level::sign && tokens_[at_ - 1].is("%")) {
        left.extend(Level::product, "*", {"1" + symbol + right.text, Level::sum});
      } else {
        left.extend(Level::sum, symbol, right);
      }
    }
    return left;
  }

  Phrase product() {
    Phrase left = juxtaposition();
    while (next().is("*") || next().is("/")) {
      const std::string symbol = take_operator();
      left.extend(Level::product, symbol, juxtaposition());
    }
    return left;
  }

  [[nodiscard]] static bool starts_factor(const Token& token) {
    return token.kind == Token::Kind::name || token.is("(");
  }

  /// x/2y is x/(2*y).
  Phrase juxtaposition() {
    Phrase left = coefficient();
    while (starts_factor(next()) ||
           (next().kind == Token::Kind::number && tokens_[at_ - 1].kind != Token::Kind::number))
      left.extend(Level::product, "*", coefficient());
    return left;
  }

  /// But 1/2y is (1/2)*y.
  Phrase coefficient() {
    if (next().kind != Token::Kind::number || !next(1).is("/") || next(2).kind != Token::Kind::number ||
        !starts_factor(next(3)))
      return remainder();
    Phrase left = number();
    const std::string symbol = take_operator();
    left.extend(Level::product, symbol, number());
    return left;
  }

  Phrase remainder() {
    Phrase left = signed_value();
    while (accept("mod") || accept("%")) {
      const bool has_operand = starts_factor(next()) || next().kind == Token::Kind::number;
      if (has_operand || tokens_[at_ - 1].is("mod")) {
        left = made("mod($1, $2)", {left, signed_value()});
      } else {
        left = {left.at(Level::atom) + "%", Level::sign};
        charge(left.text.size());
      }
    }
    return left;
  }

  Phrase signed_value() {
    if (accept("+")) return nested(&Translator::signed_value);
    if (accept("-")) return {"-" + nested(&Translator::signed_value).at(Level::sign), Level::sign};
    if (accept("not")) return made("if($1, 0, 1)", {nested(&Translator::signed_value)}, true);
    Phrase base = primary();
    while (accept("!")) base = made("factorial($1)", {base});
    if (!next().is("^")) return base;
    const std::string symbol = take_operator();
    base.extend(Level::power, symbol, nested(&Translator::signed_value));
    return base;
  }

  Phrase number() {
    const std::string& text = next().text;
    const auto value = read_exact(text);
    if (!value) throw Untranslatable{{Msg::formula_bad_number, {{"text", text}}}};
    ++at_;
    // Forkwise takes 05 after a comma for the end of a number such as 1,05.
    return text.size() > 1 && text[0] == '0' && is_digit(text[1]) ? Phrase::of(*value) : Phrase{text};
  }

  Phrase primary() {
    if (next().kind == Token::Kind::number) return number();
    if (next().kind == Token::Kind::name) {
      const std::string& name = tokens_[at_++].text;
      return accept("(") ? call(name) : value_of(name);
    }
    expect("(");
    Phrase inner = nested(&Translator::conditional);
    expect(")");
    // Brackets around a lone number are dropped, since typed again they would be an accountant's minus sign.
    return {inner.at(Level::atom), Level::atom, inner.is_truth};
  }

  Phrase value_of(const std::string& name) {
    if (call_.function != nullptr) {
      const std::vector<std::string>& parameters = call_.function->parameters;
      charge(parameters.size());
      if (const auto found = std::ranges::find(parameters, name); found != parameters.end()) {
        const Phrase& argument = call_.arguments[found - parameters.begin()];
        charge(argument.text.size());
        return argument;
      }
    }
    Variables& variables = context_.variables;
    if (const Meaning* meaning = context_.scopes.find(name, call_.scope)) {
      if (meaning->function) throw Untranslatable{{Msg::import_unexpected, {{"text", name}}}};
      const std::string& variable = meaning->variable;
      charge(variable.size());
      if (!purpose_.uses_base_values || !variables.is_uncertain(variable)) return {variable};
      const double base = variables.settle(variable);
      if (std::isnan(base)) throw Untranslatable{{Msg::import_unexpected, {{"text", name}}}};
      return Phrase::of(base);
    }
    for (const auto& [constant, formula] : constants) {
      if (constant == name) return {std::string(formula)};
    }
    // It must stay unknown, though another node may define the name.
    const auto [entry, is_new] = context_.undefined.try_emplace(name);
    if (is_new) entry->second = variables.claim(name, "undefined");
    return {entry->second};
  }

  std::vector<Phrase> values_until(std::string_view closing) {
    std::vector<Phrase> values;
    while (!accept(closing)) {
      if (!values.empty()) expect(",");
      values.push_back(nested(&Translator::conditional));
    }
    return values;
  }

  Phrase call(const std::string& name) {
    const Meaning* meaning = context_.scopes.find(name, call_.scope);
    const bool is_parameter =
        call_.function != nullptr && std::ranges::contains(call_.function->parameters, name);
    if (is_parameter || (meaning != nullptr && !meaning->function))
      throw Untranslatable{{Msg::unknown_function, {{"text", name}}}};
    const bool has_list = meaning == nullptr && takes_list(name) && accept("[");
    std::vector<Phrase> arguments = values_until(has_list ? "]" : ")");
    if (has_list) expect(")");
    if (meaning != nullptr) return written_out(name, *meaning, arguments);
    if (name == "pickRandom" && !has_list) throw Untranslatable{{Msg::import_arguments, {{"name", name}}}};
    const bool draws = is_random(name);
    Phrase phrase = draws ? call_random(name, std::move(arguments), context_.variables, purpose_.subject)
                          : call_builtin(name, arguments);
    charge(phrase.text.size() + (draws ? context_.variables.last().distribution.size() : 0));
    return phrase;
  }

  Phrase written_out(const std::string& name, const Meaning& meaning, std::span<const Phrase> arguments) {
    const Function& function = *meaning.function;
    for (const Call* outer = &call_; outer != nullptr; outer = outer->caller) {
      if (outer->function == &function) throw Excess{{Msg::import_recursion, {{"name", name}}}};
    }
    if (arguments.size() != function.parameters.size())
      throw Untranslatable{{Msg::import_arguments, {{"name", name}}}};
    constexpr std::size_t bytes_a_token = 8;
    charge(function.body.size() * bytes_a_token);
    Phrase phrase =
        Translator(function.body, context_, purpose_, {&function, arguments, meaning.depth, &call_}, depth_)
            .whole();
    charge(phrase.text.size());
    return phrase;
  }

  std::span<const Token> tokens_;
  Context& context_;
  const Purpose& purpose_;
  Call call_;
  std::size_t depth_;
  std::size_t at_ = 0;
};

}  // namespace

Phrase translate(std::span<const Token> tokens, Context& context, const Purpose& purpose) {
  return Translator(tokens, context, purpose, {.scope = context.scopes.depth()}, 0).whole();
}

}  // namespace forkwise::silver
