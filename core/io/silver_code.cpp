#include "core/io/silver_code.hpp"

#include <cmath>

#include "core/io/silver_fit.hpp"

namespace forkwise::silver {
namespace {

using nlohmann::json;

std::string text_of(std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens) text += (token.is_spaced && !text.empty() ? " " : "") + token.text;
  return text;
}

std::string text_of(const json* value) {
  if (value != nullptr && value->is_number()) return format_exact(value->get<double>());
  return value != nullptr && value->is_string() ? value->get<std::string>() : "";
}

/// f(a, b) = ...
std::shared_ptr<const Function> function_in(std::span<const Token> tokens) {
  if (tokens[0].kind != Token::Kind::name || !tokens[1].is("(")) return nullptr;
  Function function;
  std::size_t at = 2;
  for (; tokens[at].kind == Token::Kind::name; at += tokens[at + 1].is(",") ? 2 : 1)
    function.parameters.push_back(tokens[at].text);
  if (!tokens[at].is(")") || !tokens[at + 1].is("=")) return nullptr;
  const auto body = tokens.subspan(at + 2);
  function.body.assign(body.begin(), body.end());
  return std::make_shared<const Function>(std::move(function));
}

/// Where the names that a statement assigns stand, last first, as in a = b = 1.
std::vector<std::size_t> targets_in(std::span<const Token> tokens) {
  std::vector<std::size_t> targets;
  if (function_in(tokens)) return targets;
  for (std::size_t at = tokens.size() - 1; at-- > 0;) {
    if (tokens[at].kind == Token::Kind::name && tokens[at + 1].is("=")) targets.push_back(at);
  }
  return targets;
}

}  // namespace

std::optional<double> saved_number(const json* value) {
  if (value == nullptr) return std::nullopt;
  if (value->is_number()) return value->get<double>();
  if (value->is_boolean()) return value->get<bool>() ? 1 : 0;
  return read_fraction(text_of(value)).transform([](const Fraction& fraction) { return fraction.value; });
}

const json* member(const json* object, std::string_view key) {
  if (object == nullptr || !object->is_object()) return nullptr;
  const auto found = object->find(key);
  return found == object->end() ? nullptr : &*found;
}

Interpreter::Interpreter(const Words& words, const json* analyses) : words_(words) {
  if (analyses == nullptr) return;
  for (const json& analysis : *analyses) {
    const json* inputs = member(&analysis, "variables");
    if (inputs == nullptr) continue;
    for (const json& input : *inputs) {
      inputs_.push_back(&input);
      if (member(&input, "formula") != nullptr) varied_.insert(text_of(member(&input, "name")));
    }
  }
}

void Interpreter::run_global(std::string_view code, const json* saved) {
  run(code, saved, "");
  if (saved == nullptr || !saved->is_object()) return;
  // SilverDecisions opens with the saved scope, even where the code no longer defines all of it.
  for (const auto& [name, value] : saved->get_ref<const json::object_t&>()) {
    if (value.is_number() && is_valid_name(name) && context_.scopes.find(name, 0) == nullptr)
      context_.scopes.define(name, add_number(name, value.get<double>()));
  }
}

void Interpreter::enter_node(std::size_t level, std::string_view name, std::string_view code,
                             const json* saved) {
  context_.scopes.enter(level + 1);
  run(code, saved, name);
}

std::string Interpreter::add_number(const std::string& wanted, double value) {
  std::string name = context_.variables.claim(wanted);
  context_.variables.add(name, value);
  return name;
}

void Interpreter::run(std::string_view code, const json* saved, std::string_view qualifier) {
  // The last assignment to a name is the one that the tree sees, so that one gets the plain name.
  struct Assigned {
    std::string last;
    std::size_t count = 0;
    std::size_t done = 0;
  };
  std::unordered_map<std::string, Assigned> assigned;
  const auto statements = statements_in(code);
  for (const std::vector<Token>& tokens : statements) {
    for (const std::size_t at : targets_in(tokens)) {
      Assigned& each = assigned[tokens[at].text];
      if (each.count++ == 0) each.last = context_.variables.claim(tokens[at].text, qualifier);
    }
  }
  for (const std::vector<Token>& tokens : statements) {
    if (auto function = function_in(tokens)) context_.scopes.define(tokens[0].text, "", std::move(function));
    std::size_t inner = 0;
    for (const std::size_t at : targets_in(tokens)) {
      const std::string& name = tokens[at].text;
      Assigned& each = assigned[name];
      const bool is_last = ++each.done == each.count;
      const std::string variable =
          is_last ? each.last : context_.variables.claim(each.last + "_" + std::to_string(each.done));
      const bool is_varied = is_last && context_.scopes.depth() == 0 && varied_.contains(name);
      if (inner == at + 2) {
        assign(std::array{tokens[inner], Token{}}, variable, is_varied);
      } else if (inner == 0) {
        assign(std::span(tokens).subspan(at + 2), variable, is_varied);
      } else {
        const std::string text = text_of(std::span(tokens).subspan(at + 2, inner - at));
        context_.variables.add(variable,
                               untranslated(text, {Msg::import_unexpected, {{"text", "="}}}, remarks_));
      }
      context_.scopes.define(name, variable);
      // Without a saved value here, a later variable's may still reveal the draws.
      if (const auto value = saved_number(member(saved, name)); value && is_last)
        settle(variable, value, remarks_);
      inner = at;
    }
  }
}

void Interpreter::assign(std::span<const Token> tokens, const std::string& variable, bool is_varied) {
  Variables& variables = context_.variables;
  const std::size_t before = variables.size();
  Cell value = translated(tokens, variable, remarks_);
  if (variables.size() > before && variables.is_last_draw(value.text()))
    return variables.rename_last(variable);
  variables.add(variable, std::move(value), is_varied);
}

Cell Interpreter::translated(std::span<const Token> tokens, const std::string& subject,
                             std::vector<std::string>& remarks) {
  const std::size_t before = context_.variables.size();
  try {
    return Cell::typed(translate(tokens, context_, {subject}).text);
  } catch (const Untranslatable& fault) {
    context_.variables.truncate(before);
    return untranslated(text_of(tokens), fault.cause, remarks);
  }
}

Cell Interpreter::untranslated(const std::string& text, const Message& cause,
                               std::vector<std::string>& remarks) const {
  remarks.push_back(words_(Msg::import_untranslated, {{"text", text}, {"cause", words_(cause)}}));
  // Text that Forkwise happens to read, as it does "1 000", must not pass for a translation.
  const Cell kept = Cell::typed(text);
  return kept.formula() != nullptr && kept.formula()->error ? kept : Cell::typed("? " + text);
}

void Interpreter::settle(const std::string& formula, std::optional<double> saved,
                         std::vector<std::string>& remarks) {
  const double value = context_.variables.settle(formula, saved);
  if (!saved || std::isnan(value) || agrees(value, *saved)) return;
  constexpr int digits = 7;
  remarks.push_back(words_(Msg::import_differs, {{"text", formula},
                                                 {"saved", words_.number(*saved, digits)},
                                                 {"value", words_.number(value, digits)}}));
}

Cell Interpreter::cell(std::string_view text, std::optional<double> saved, const std::string& subject,
                       std::vector<std::string>& remarks) {
  if (const auto fraction = read_fraction(text)) return Cell::typed(fraction->formula);
  const auto statements = statements_in(text);
  if (statements.empty()) return Cell::typed(text);
  if (statements.size() > 1)
    return untranslated(std::string(text), {Msg::import_unexpected, {{"text", ";"}}}, remarks);
  Cell result = translated(statements.front(), subject, remarks);
  if (saved && result.formula() != nullptr) settle(result.text(), saved, remarks);
  return result;
}

/// SilverDecisions draws from a formula in which every variable has its base value.
bool Interpreter::distribute(const std::string& variable, std::span<const Token> tokens) {
  Variables& variables = context_.variables;
  const std::size_t before = variables.size();
  const double base = variables.settle(variable);
  // Only a distribution's arguments may use the variable itself, as in Normal(price, 5).
  for (const bool keeps_subject : {true, false}) {
    variables.truncate(before);
    variables.set_uncertain(variable, !keeps_subject);
    const Phrase phrase = translate(tokens, context_, {.subject = variable, .uses_base_values = true});
    variables.set_uncertain(variable, true);
    if (variables.size() == before + 1 && variables.is_last_draw(phrase.text)) {
      variables.give_last_to(variable);
      return true;
    }
    if (keeps_subject) continue;
    if (variables.size() == before) {
      if (std::isnan(variables.settle(phrase.text))) return false;
      variables[variable].distribution = filled("discrete($1: 1)", std::span(&phrase, 1));
      return true;
    }
    // The variable becomes the formula, over draws whose values leave it as it was.
    if (!agrees(variables.settle(phrase.text, base), base)) return false;
    variables[variable].value = Cell::typed(phrase.text);
    variables[variable].distribution.clear();
    return true;
  }
  return false;
}

void Interpreter::apply_analysis(const json& input) {
  // The analyses are kept when the variables that they name are gone.
  const Meaning* meaning = context_.scopes.find(text_of(member(&input, "name")), 0);
  if (meaning == nullptr || meaning->function) return;
  const auto low = saved_number(member(&input, "min"));
  const auto high = saved_number(member(&input, "max"));
  if (Variable& variable = context_.variables[meaning->variable];
      low && high && *low <= *high && variable.low.is_blank()) {
    variable.low = *low;
    variable.high = *high;
  }
  const std::string formula = text_of(member(&input, "formula"));
  const auto statements = statements_in(formula);
  if (statements.empty()) return;
  const std::size_t before = context_.variables.size();
  std::string remark =
      words_(Msg::import_distribution_lost, {{"text", formula}, {"name", meaning->variable}});
  try {
    if (statements.size() == 1 && distribute(meaning->variable, statements.front())) return;
  } catch (const Untranslatable& fault) {
    remark += " " + words_(fault.cause);
  }
  context_.variables.truncate(before);
  context_.variables.set_uncertain(meaning->variable, true);
  remarks_.push_back(std::move(remark));
}

std::vector<Variable> Interpreter::finish(std::vector<std::string>& remarks) && {
  context_.scopes.enter(1);
  for (const json* input : inputs_) apply_analysis(*input);
  std::vector<Variable> variables = std::move(context_.variables).finish(words_, remarks_);
  remarks.insert(remarks.end(), remarks_.begin(), remarks_.end());
  return variables;
}

}  // namespace forkwise::silver
