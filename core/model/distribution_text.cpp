#include "core/model/distribution_text.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/formula/formula.hpp"
#include "core/math/fit.hpp"
#include "core/text/nearest.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

constexpr auto discrete_family = static_cast<std::size_t>(Family::discrete);

/// At each separator that is not within brackets.
std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  int depth = 0;
  bool is_quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    is_quoted = is_quoted != (text[i] == '"');
    if (is_quoted) continue;
    depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
    if (depth != 0 || text[i] != separator) continue;
    parts.push_back(trimmed(text.substr(start, i - start)));
    start = i + 1;
  }
  parts.push_back(trimmed(text.substr(start)));
  return parts;
}

Message usage(Msg id, std::size_t family) {
  const std::string name(family_names.at(family));
  if (family == discrete_family) return {id, {{"example", name + "(10: 0.2, 20: 0.5, 30: #)"}}};
  return {id, {{"example", name + "(" + join(parameter_names(family), ", ") + ")"}}};
}

std::expected<Distribution, Message> checked(Distribution distribution) {
  const std::vector<double>& p = distribution.parameters;
  const auto refuse = [&](Msg why) {
    return std::unexpected(usage(why, static_cast<std::size_t>(distribution.family)));
  };
  constexpr double least_shape = 1e-3;
  constexpr double most_shape = 1e9;
  const auto is_shape = [&](double shape) { return shape >= least_shape && shape <= most_shape; };
  switch (distribution.family) {
    case Family::normal:
    case Family::lognormal:
      if (p[1] < 0) return refuse(Msg::spread_negative);
      if (p[1] == 0) return Distribution{Family::discrete, {distribution.mean(), 1}};
      break;
    case Family::beta:
    case Family::gamma:
      if (const bool is_positive = p[0] > 0 && p[1] > 0; !is_positive) return refuse(Msg::shape_not_positive);
      if (!is_shape(p[0]) || (distribution.family == Family::beta && !is_shape(p[1])))
        return refuse(Msg::shape_extreme);
      break;
    default:
      if (!std::ranges::is_sorted(p)) return refuse(Msg::bounds_out_of_order);
      if (p.front() == p.back()) return Distribution{Family::discrete, {p[0], 1}};
  }
  if (!(std::abs(distribution.mean()) + distribution.deviation() < 1e100))
    return std::unexpected(Message{Msg::distribution_too_wide});
  return distribution;
}

std::optional<double> probability_named(std::string_view key) {
  if (key == "median") return 0.5;
  const double percent = key.starts_with('p') ? read_exact(key.substr(1)).value_or(0) : 0;
  return percent > 0 && percent < 100 ? std::optional(percent / 100) : std::nullopt;
}

Message why_no_fit(Family family, const std::map<std::string, double>& given) {
  const Argument name{"name", std::string(family_names.at(static_cast<std::size_t>(family)))};
  for (const auto& [key, value] : given) {
    if (key == "sd") continue;
    if (const bool is_share = value > 0 && value < 1; family == Family::beta && !is_share)
      return {Msg::misfit_not_a_share};
    if ((family == Family::gamma || family == Family::lognormal) && !(value > 0))
      return {Msg::misfit_not_positive, {name}};
  }
  if (const auto mean = given.find("mean"); family == Family::beta && mean != given.end())
    return {Msg::misfit_beta_spread,
            {{"limit", format_number(std::sqrt(mean->second * (1 - mean->second)))}}};
  return {Msg::distribution_misfit, {name}};
}

}  // namespace

std::vector<std::string> parameter_names(std::size_t family) {
  if (family == dirichlet_family) return {"group", "count"};
  switch (static_cast<Family>(family)) {
    case Family::normal: return {"mean", "sd"};
    case Family::lognormal: return {"mu", "sigma"};
    case Family::beta: return {"a", "b"};
    case Family::gamma: return {"shape", "scale"};
    case Family::uniform: return {"low", "high"};
    case Family::discrete: return {};
    default: return {"low", "mode", "high"};
  }
}

std::string DistributionCall::text() const {
  std::vector<std::string> arguments;
  for (const Part& part : parts)
    arguments.push_back(part.key.empty() ? part.text
                                         : part.key + (family == discrete_family ? ": " : " = ") + part.text);
  return std::string(family_names.at(family)) + "(" + join(arguments, has_decimal_commas ? "; " : ", ") + ")";
}

std::expected<DistributionCall, Message> parse_distribution(std::string_view text) {
  text = trimmed(text);
  const std::size_t open = text.find('(');
  const std::string name = folded(trimmed(text.substr(0, open)));
  const auto found = std::ranges::find(family_names, name);
  if (found == family_names.end()) {
    const auto near = nearest(name, family_names);
    return std::unexpected(
        Message{near ? Msg::unknown_distribution_near : Msg::unknown_distribution,
                {{"text", name},
                 {"near", near.value_or("")},
                 {"known", join(std::vector<std::string>(family_names.begin(), family_names.end()), ", ")}}});
  }
  DistributionCall call{.family = static_cast<std::size_t>(found - family_names.begin())};
  if (open == std::string_view::npos || !text.ends_with(')'))
    return std::unexpected(usage(Msg::distribution_arguments, call.family));

  const std::string_view inside = text.substr(open + 1, text.size() - open - 2);
  call.has_decimal_commas = split(inside, ';').size() > 1;
  for (const std::string_view argument : split(inside, call.has_decimal_commas ? ';' : ',')) {
    const std::vector<std::string_view> halves = split(argument, call.family == discrete_family ? ':' : '=');
    if (halves.size() > 2 || (call.family == discrete_family && halves.size() < 2))
      return std::unexpected(usage(Msg::distribution_arguments, call.family));
    call.parts.push_back({halves.size() == 2 ? std::string(halves[0]) : "", std::string(halves.back())});
  }
  if (call.family == dirichlet_family &&
      (call.parts.size() != 2 || call.parts[0].text.empty() || is_digit(call.parts[0].text[0])))
    return std::unexpected(Message{Msg::dirichlet_arguments});
  return call;
}

std::expected<Distribution, Message> distribution_of(const DistributionCall& call,
                                                     std::span<const double> values) {
  const auto family = static_cast<Family>(call.family);
  const std::vector<std::string> names = parameter_names(call.family);
  const auto misuse = [&] { return std::unexpected(usage(Msg::distribution_arguments, call.family)); };
  std::map<std::string, double> given;
  std::vector<Percentile> percentiles;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string key =
        call.parts[i].key.empty() && i < names.size() ? names[i] : folded(call.parts[i].key);
    if (!given.emplace(key, values[i]).second) return misuse();
    if (const auto probability = probability_named(key)) percentiles.push_back({*probability, values[i]});
  }
  const auto is_given = [&](const std::string& key) { return given.contains(key); };
  if (given.size() == names.size() && std::ranges::all_of(names, is_given)) {
    Distribution plain{family};
    for (const std::string& name : names) plain.parameters.push_back(given[name]);
    return checked(std::move(plain));
  }

  std::optional<Distribution> fitted;
  if (given.size() == 2 && is_given("mean") && is_given("sd")) {
    fitted = fit_moments(family, given["mean"], given["sd"]);
  } else if (percentiles.size() == 2 && given.size() == names.size() &&
             (names.size() == 2 || is_given("mode"))) {
    std::ranges::sort(percentiles, {}, &Percentile::probability);
    fitted = fit_percentiles(family, percentiles[0], percentiles[1], is_given("mode") ? given["mode"] : 0);
  } else {
    return misuse();
  }
  if (!fitted) return std::unexpected(why_no_fit(family, given));
  return checked(std::move(*fitted));
}

std::string with_name_replaced_in_distribution(const std::string& text, std::string_view from,
                                               std::string_view to) {
  auto call = parse_distribution(text);
  if (!call) return with_name_replaced(text, from, to);
  const std::string before = call->text();
  for (DistributionCall::Part& part :
       std::span(call->parts).subspan(call->family == dirichlet_family ? 1 : 0)) {
    part.text = with_name_replaced(part.text, from, to);
    if (call->family == discrete_family) part.key = with_name_replaced(part.key, from, to);
  }
  return call->text() == before ? text : call->text();
}

}  // namespace forkwise
