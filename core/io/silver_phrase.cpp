#include "core/io/silver_phrase.hpp"

#include <algorithm>
#include <array>

#include "core/limits.hpp"
#include "core/text/numbers.hpp"

namespace forkwise::silver {
namespace {

struct Builtin {
  std::string_view name;
  std::size_t arguments;
  std::string_view pattern;
  Level level = Level::atom;
};

constexpr auto builtins = std::to_array<Builtin>({
    {"abs", 1, "abs($1)"},
    {"acos", 1, "pi()/2 - 2*atan($1/(1 + sqrt(1 - $1^2)))", Level::sum},
    {"add", 2, "$1 + $2", Level::sum},
    {"asin", 1, "2*atan($1/(1 + sqrt(1 - $1^2)))", Level::product},
    {"atan", 1, "atan($1)"},
    {"cbrt", 1, "if($1 < 0, -1, 1)*abs($1)^(1/3)", Level::product},
    {"ceil", 1, "ceil($1)"},
    {"ceil", 2, "ceil($1*10^$2)/10^$2", Level::product},
    {"combinations", 2, "round(factorial($1)/(factorial($2)*factorial($1 - $2)))"},
    {"cos", 1, "cos($1)"},
    {"cosh", 1, "(exp($1) + exp(-$1))/2", Level::product},
    {"cube", 1, "$1^3", Level::power},
    {"divide", 2, "$1/$2", Level::product},
    {"equal", 2, "$1 = $2", Level::comparison},
    {"exp", 1, "exp($1)"},
    {"expm1", 1, "exp($1) - 1", Level::sum},
    {"factorial", 1, "factorial($1)"},
    {"fix", 1, "if($1 < 0, ceil($1), floor($1))"},
    {"floor", 1, "floor($1)"},
    {"floor", 2, "floor($1*10^$2)/10^$2", Level::product},
    {"fraction", 1, "($1)"},
    {"fraction", 2, "$1/$2", Level::product},
    {"gamma", 1, "factorial($1 - 1)"},
    {"hypot", 2, "sqrt($1^2 + $2^2)"},
    {"larger", 2, "$1 > $2", Level::comparison},
    {"largerEq", 2, "$1 >= $2", Level::comparison},
    {"log", 1, "ln($1)"},
    {"log", 2, "ln($1)/ln($2)", Level::product},
    {"log10", 1, "log10($1)"},
    {"log1p", 1, "ln(1 + $1)"},
    {"log2", 1, "ln($1)/ln(2)", Level::product},
    {"mod", 2, "mod($1, $2)"},
    {"multiply", 2, "$1*$2", Level::product},
    {"nthRoot", 1, "sqrt($1)"},
    {"nthRoot", 2, "if($1 < 0, if(mod($2, 2) = 1, -abs($1)^(1/$2), sqrt($1)), $1^(1/$2))"},
    {"number", 1, "($1)"},
    {"permutations", 1, "factorial($1)"},
    {"permutations", 2, "round(factorial($1)/factorial($1 - $2))"},
    {"pow", 2, "$1^$2", Level::power},
    {"round", 1, "round($1)"},
    {"round", 2, "round($1, $2)"},
    {"sign", 1, "($1 > 0) - ($1 < 0)", Level::sum},
    {"sin", 1, "sin($1)"},
    {"sinh", 1, "(exp($1) - exp(-$1))/2", Level::product},
    {"smaller", 2, "$1 < $2", Level::comparison},
    {"smallerEq", 2, "$1 <= $2", Level::comparison},
    {"sqrt", 1, "sqrt($1)"},
    {"square", 1, "$1^2", Level::power},
    {"subtract", 2, "$1 - $2", Level::sum},
    {"tan", 1, "tan($1)"},
    {"tanh", 1, "1 - 2/(exp(min(2*$1, 700)) + 1)", Level::sum},
    {"unequal", 2, "$1 <> $2", Level::comparison},
});

void limit_length(const std::string& text) {
  if (text.size() > limits::formula_bytes) throw Excess{{Msg::import_too_long}};
}

/// The level that an operand needs between these two characters.
Level needed_between(char before, char after) {
  if (before == '^' || after == '^') return Level::atom;
  if (before == '/' || before == '*') return Level::sign;
  if (before == '-' || after == '*' || after == '/') return Level::product;
  const bool is_alone = (before == '(' || before == ',') && (after == ')' || after == ',');
  return is_alone ? Level::comparison : Level::sum;
}

Phrase gathered(const std::string& name, std::span<const Phrase> arguments) {
  Phrase result = arguments.front();
  if (arguments.size() == 1) return result;
  if (name == "min" || name == "max") {
    for (const Phrase& argument : arguments.subspan(1)) limit_length(result.text += ", " + argument.text);
    return {name + "(" + result.text + ")"};
  }
  for (const Phrase& argument : arguments.subspan(1))
    name == "prod" ? result.extend(Level::product, "*", argument)
                   : result.extend(Level::sum, " + ", argument);
  if (name == "mean") result.extend(Level::product, "/", Phrase::of(static_cast<double>(arguments.size())));
  return result;
}

}  // namespace

Phrase Phrase::of(double number) { return {format_exact(number), number < 0 ? Level::sign : Level::atom}; }

Phrase Phrase::as_truth() const {
  return is_truth ? *this : Phrase{at(Level::sum) + " <> 0", Level::comparison, true};
}

void Phrase::extend(Level operation, std::string_view symbol, const Phrase& right) {
  const auto tighter = static_cast<Level>(static_cast<int>(operation) + 1);
  const bool leans_left = operation == Level::sum || operation == Level::product;
  if (level < (leans_left ? operation : tighter)) text = at(tighter);
  text += symbol;
  limit_length(text += right.at(operation == Level::power ? Level::sign : tighter));
  level = operation;
  is_truth = operation == Level::comparison;
}

std::string filled(std::string_view pattern, std::span<const Phrase> arguments) {
  std::string text;
  char before = ' ';
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '$') {
      text += pattern[i];
      if (pattern[i] != ' ') before = pattern[i];
      continue;
    }
    const Phrase& argument = arguments[pattern[++i] - '1'];
    const std::size_t after = pattern.find_first_not_of(' ', i + 1);
    limit_length(text += argument.at(needed_between(before, after < pattern.size() ? pattern[after] : ' ')));
  }
  return text;
}

bool takes_list(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>({"max", "mean", "min", "pickRandom", "prod", "sum"});
  return std::ranges::contains(names, name);
}

Phrase call_builtin(const std::string& name, std::span<const Phrase> arguments) {
  if (takes_list(name) && !arguments.empty()) return gathered(name, arguments);
  for (const Builtin& each : builtins) {
    if (each.name == name && each.arguments == arguments.size())
      return {filled(each.pattern, arguments), each.level, each.level == Level::comparison};
  }
  if (takes_list(name) || std::ranges::contains(builtins, name, &Builtin::name))
    throw Untranslatable{{Msg::import_arguments, {{"name", name}}}};
  throw Untranslatable{{Msg::unknown_function, {{"text", name}}}};
}

}  // namespace forkwise::silver
