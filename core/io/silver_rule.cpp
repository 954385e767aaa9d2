#include "core/io/silver_rule.hpp"

#include "core/text/unicode.hpp"

namespace forkwise::silver {
namespace {

using nlohmann::json;

constexpr auto rules = std::to_array<std::string_view>(
    {"expected-value-maximization", "expected-value-minimization", "maxi-min", "mini-max", "maxi-max",
     "mini-min", "max-max", "max-min", "min-max", "min-min"});
constexpr std::size_t one_criterion_rules =
    6;  // by turns to maximize and minimize, in the order of ChanceRule

constexpr auto currency_signs = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"USD", "$"}, {"EUR", "€"}, {"GBP", "£"}, {"JPY", "¥"}, {"INR", "₹"}});

std::string unit_of(const JsonObject& top, std::size_t criterion) {
  const json* format = member(top.find("format"), criterion == 0 ? "payoff1" : "payoff2");
  if (format == nullptr && criterion == 0) format = member(top.find("format"), "payoff");
  const auto setting = [&](std::string_view key) {
    const json* value = member(format, key);
    return value != nullptr && value->is_string() ? value->get<std::string>() : "";
  };
  if (setting("style") != "currency") return "";
  const std::string code = setting("currency");
  for (const auto& [known, sign] : currency_signs) {
    if (known == code && setting("currencyDisplay") != "code") return std::string(sign);
  }
  return on_one_line(code);
}

/// Nothing if it is infinite.
std::optional<double> weight_of(const JsonObject& data) {
  if (data.find("defaultCriterion1Weight") == nullptr) return 1;
  const std::string text = data.text("defaultCriterion1Weight");
  if (trimmed(text) == "Infinity") return std::nullopt;
  const auto weight = read_fraction(text);
  if (!weight || weight->value < 0) data.refuse(Msg::import_bad_weight, {{"text", text}});
  return weight->value;
}

/// Their score is ±weight × first ± second, and the net benefit is willingness to pay × effect ± payoff.
void weigh_criteria(Scoring& scoring, std::string_view rule, std::optional<double> weight,
                    Interpreter& interpreter) {
  const std::array seeks{rule.starts_with("max"), rule.ends_with("max")};
  Objective& objective = scoring.objective;
  objective.has_effects = true;
  objective.willingness_to_pay = weight ? 1 : 0;
  if (weight && !seeks[0] && seeks[1]) {
    // The first is the cost, so it stays the payoff and takes the weight along.
    if (*weight != 1) scoring.payoff_factor = interpreter.add_number("weight", *weight);
  } else if (weight && (*weight != 1 || seeks[0] != seeks[1])) {
    scoring.payoff = 1;
    objective.willingness_to_pay = *weight;
  }
  objective.goal = seeks.at(scoring.payoff) ? Goal::maximize : Goal::minimize;
  scoring.negates_effect = !seeks.at(1 - scoring.payoff);
}

bool is_nothing(const Cell& cell) { return cell.is_blank() || cell == Cell(0.0); }

}  // namespace

Cell Scoring::as_payoff(const Cell& cell) const {
  if (is_nothing(cell)) return {};
  return payoff_factor.empty() ? cell : Cell::typed(payoff_factor + " * " + cell.as_operand());
}

Cell Scoring::as_effect(const Cell& cell) const {
  if (is_nothing(cell)) return {};
  if (!negates_effect) return cell;
  return cell.number() != nullptr ? Cell(-*cell.number()) : Cell::typed("-" + cell.as_operand());
}

Scoring read_scoring(const JsonObject& top, const JsonObject& data, Interpreter& interpreter,
                     std::vector<std::string>& remarks) {
  const Words& words = top.words();
  Scoring scoring;
  const std::span<const json> names = data.list("payoffNames");
  for (std::size_t i = 0; i < scoring.names.size(); ++i) {
    std::string& name = scoring.names.at(i);
    if (i < names.size()) name = on_one_line(data.as_text(names[i], "payoffNames"));
    if (name.empty()) name = words(Msg::import_criterion_number, {{"number", std::to_string(i + 1)}});
  }
  const std::size_t rule = top.text("rule").empty() ? 0 : top.choice("rule", rules).value_or(0);
  if (rule < one_criterion_rules) {
    scoring.objective = {.goal = static_cast<Goal>(rule % 2), .rule = static_cast<ChanceRule>(rule / 2)};
    scoring.payoff = top.text("viewMode") == "criterion2" ? 1 : 0;
  } else {
    const std::optional<double> weight = weight_of(data);
    weigh_criteria(scoring, rules.at(rule), weight, interpreter);
    const std::string& effect = scoring.names.at(1 - scoring.payoff);
    const auto tell = [&](Msg what) {
      remarks.push_back(words(what, {{"payoff", scoring.names.at(scoring.payoff)}, {"effect", effect}}));
    };
    scoring.objective.effect_unit = effect;
    tell(Msg::import_criteria);
    if (scoring.negates_effect) tell(Msg::import_effect_negated);
    if (!weight) tell(Msg::import_weight_infinite);
  }
  // A weighted cost is in the units of the second criterion.
  scoring.unit = unit_of(top, scoring.payoff_factor.empty() ? scoring.payoff : 1);
  return scoring;
}

}  // namespace forkwise::silver
