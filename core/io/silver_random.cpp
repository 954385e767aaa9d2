#include "core/io/silver_random.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace forkwise::silver {
namespace {

struct RandomCall {
  std::string_view name;
  std::size_t count;
  std::array<double, 4> defaults;
  std::string_view direct;   // the same distribution in Forkwise, if it has one
  std::string_view formula;  // the same over a standard draw, which is the argument after the last
  std::string_view standard = "uniform(0, 1)";
};

// The arguments are in sd-random's order.
constexpr auto random_calls = std::to_array<RandomCall>({
    {"random", 2, {0, 1}, "uniform($1, $2)", "$1 + ($2 - $1)*$3"},
    {"randomInt", 2, {0, 1}, "", "floor($1 + ($2 - $1)*$3)"},
    {"pickRandom"},
    {"Uniform", 2, {0, 1}, "uniform($1, $2)", "$1 + ($2 - $1)*$3"},
    {"Normal", 2, {0, 1}, "normal($1, $2)", "$1 + $2*$3", "normal(0, 1)"},
    {"LogNormal", 2, {0, 1}, "lognormal($1, $2)", "exp($1 + $2*$3)", "normal(0, 1)"},
    {"Exponential", 1, {1}, "gamma(1, $1)", "$1*$2", "gamma(1, 1)"},
    {"Gamma", 2, {1, 1}, "gamma($1, $2)", "$2*$3", "gamma($1, 1)"},
    {"Erlang", 2, {1, 1}, "gamma(floor($1), $2/floor($1))", "$2*$3/floor($1)", "gamma(floor($1), 1)"},
    {"Triangular",
     3,
     {0, 1, 0.5},
     "triangular($1, $3, $2)",
     "if($4*($2 - $1) <= $3 - $1, $1 + sqrt($4*($2 - $1)*($3 - $1)), $2 - sqrt((1 - $4)*($2 - $1)*($2 - "
     "$3)))"},
    {"Trapezoidal",
     4,
     {0, 1, 0.25, 0.75},
     "",
     "if($5*($2 - $1 + $4 - $3) <= $3 - $1, $1 + sqrt($5*($2 - $1 + $4 - $3)*($3 - $1)), "
     "if((1 - $5)*($2 - $1 + $4 - $3) < $2 - $4, $2 - sqrt((1 - $5)*($2 - $1 + $4 - $3)*($2 - $4)), "
     "($1 + $3 + $5*($2 - $1 + $4 - $3))/2))"},
    {"Pareto", 2, {1, 1}, "", "$2/(1 - $3)^(1/$1)"},
    {"Weibull", 2, {1, 1}, "", "$2*(-ln(1 - $3))^(1/$1)"},
    {"Loglogistic", 2, {1, 1}, "", "$2*($3/(1 - $3))^(1/$1)"},
    {"Bernoulli", 1, {0.5}, "discrete(1: $1, 0: #)", "if($2 <= $1, 1, 0)"},
    {"Geometric", 1, {0.5}, "", "floor(ln(1 - $2)/ln(1 - $1))"},
    {"Binomial", 2, {1, 0.5}},
    {"Poisson", 1, {1}},
});

constexpr std::size_t most_outcomes = 2'000;
constexpr std::size_t most_listed_integers = 20;

[[noreturn]] void refuse_arguments(const std::string& name) {
  throw Untranslatable{{Msg::import_arguments, {{"name", name}}}};
}

std::string equally_likely(std::span<const Phrase> outcomes) {
  std::vector<std::string> parts;
  for (const Phrase& outcome : outcomes) parts.push_back(outcome.at(Level::sum) + ": #");
  return "discrete(" + join(parts, ", ") + ")";
}

/// A binomial or Poisson distribution, outcome by outcome, without the far tails.
std::string counts(const std::string& name, std::span<const double> values) {
  constexpr double negligible = 1e-13;
  const bool is_binomial = name == "Binomial";
  const double trials = std::trunc(values.front());
  const double rate = values.back();
  if (!(is_binomial ? trials >= 1 && rate >= 0 && rate <= 1 : rate > 0)) refuse_arguments(name);
  // The chance of k + 1 over that of k.
  const auto ratio = [&](double k) {
    return (is_binomial ? (trials - k) * rate / (1 - rate) : rate) / (k + 1);
  };
  const double mode = is_binomial ? std::min(std::floor((trials + 1) * rate), trials) : std::floor(rate);

  std::vector<std::pair<double, double>> weights{{mode, 1}};
  for (const double step : {-1.0, 1.0}) {
    for (auto [k, weight] = weights.front(); k + step >= 0 && (!is_binomial || k + step <= trials);) {
      weight = step > 0 ? weight * ratio(k) : weight / ratio(k - 1);
      k += step;
      if (!(weight > negligible)) break;
      if (weights.size() == most_outcomes)
        throw Untranslatable{
            {Msg::import_too_many_outcomes, {{"name", name}, {"limit", format_count(most_outcomes)}}}};
      weights.emplace_back(k, weight);
    }
  }
  std::ranges::sort(weights);
  double total = 0;
  for (const auto& [k, weight] : weights) total += weight;
  std::vector<std::string> parts;
  for (const auto& [k, weight] : weights)
    parts.push_back(format_exact(k) + ": " +
                    (k == mode ? "#" : format_exact(round_to_digits(weight / total, 12))));
  return "discrete(" + join(parts, ", ") + ")";
}

/// The whole numbers from `low` to just below `high`, if those are plain numbers and there are few.
std::vector<Phrase> few_integers(const Phrase& low, const Phrase& high) {
  const auto first = read_exact(low.text);
  const auto end = read_exact(high.text);
  std::vector<Phrase> integers;
  if (!first || !end || *first != std::trunc(*first) || *end != std::trunc(*end) ||
      *end - *first > most_listed_integers)
    return integers;
  for (int i = 0; i < *end - *first; ++i) integers.push_back(Phrase::of(*first + i));
  return integers;
}

}  // namespace

bool is_random(std::string_view name) { return std::ranges::contains(random_calls, name, &RandomCall::name); }

Phrase call_random(const std::string& name, std::vector<Phrase> arguments, Variables& variables,
                   const std::string& subject) {
  const auto is_uncertain = [&](const Phrase& argument) { return variables.is_uncertain(argument.text); };
  const bool has_uncertain = std::ranges::any_of(arguments, is_uncertain);
  // A distribution's arguments must be certain.
  const auto fix = [&](Phrase& argument) {
    if (!is_uncertain(argument)) return false;
    const double value = variables.settle(argument.text);
    if (std::isnan(value)) refuse_arguments(name);
    argument = Phrase::of(value);
    return true;
  };
  if (name == "pickRandom") {
    if (arguments.empty() || arguments.size() > most_outcomes) refuse_arguments(name);
    std::ranges::for_each(arguments, fix);
    return {variables.add_draw(subject, equally_likely(arguments), has_uncertain)};
  }

  const RandomCall& call = *std::ranges::find(random_calls, name, &RandomCall::name);
  if (arguments.size() > call.count) refuse_arguments(name);
  // In math.js's own two, a lone argument is the upper end.
  if (name.starts_with("random") && arguments.size() == 1) arguments.insert(arguments.begin(), Phrase::of(0));
  while (arguments.size() < call.count) arguments.push_back(Phrase::of(call.defaults.at(arguments.size())));
  if (name == "random" && !has_uncertain &&
      variables.settle(arguments[0].text) > variables.settle(arguments[1].text))
    std::swap(arguments[0], arguments[1]);
  if (name == "randomInt") {
    if (const auto integers = few_integers(arguments[0], arguments[1]); !integers.empty())
      return {variables.add_draw(subject, equally_likely(integers))};
  }
  if (call.formula.empty()) {
    std::vector<double> values;
    for (const Phrase& argument : arguments) values.push_back(variables.settle(argument.text));
    const auto has_names = [](const Phrase& argument) { return !names_in(argument.text).empty(); };
    return {variables.add_draw(subject, counts(name, values), std::ranges::any_of(arguments, has_names))};
  }
  if (!call.direct.empty() && !has_uncertain)
    return {variables.add_draw(subject, filled(call.direct, arguments))};

  const bool has_fixed_shape = call.standard.contains('$') && fix(arguments[0]);
  arguments.push_back({variables.add_draw(subject, filled(call.standard, arguments), has_fixed_shape)});
  return {filled(call.formula, arguments), Level::sum};
}

}  // namespace forkwise::silver
