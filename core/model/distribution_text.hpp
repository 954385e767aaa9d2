// A distribution as it is typed: "normal(120, 40)", "beta(mean = 0.3, sd = 0.05)", "discrete(10: 0.2, 20:
// #)".
#pragma once

#include <array>
#include <expected>
#include <span>
#include <string>
#include <vector>

#include "core/math/distribution.hpp"
#include "core/text/message.hpp"

namespace forkwise {

/// In the order of Family, and then the one that only a group of variables can have.
inline constexpr std::array<std::string_view, 9> family_names{
    "normal", "lognormal", "beta", "gamma", "uniform", "triangular", "pert", "discrete", "dirichlet"};
inline constexpr std::size_t dirichlet_family = 8;

/// What a family's arguments are called, when they are given in order.
[[nodiscard]] std::vector<std::string> parameter_names(std::size_t family);

struct DistributionCall {
  struct Part {
    std::string key;  // the argument's name, if it has one; in a discrete distribution, the value
    std::string text;
  };

  std::size_t family = 0;
  std::vector<Part> parts;
  bool has_decimal_commas = false;  // as it may where semicolons part the arguments

  [[nodiscard]] std::string text() const;
};

[[nodiscard]] std::expected<DistributionCall, Message> parse_distribution(std::string_view text);

/// For a family that is neither discrete nor Dirichlet, from the value of each of the call's parts.
[[nodiscard]] std::expected<Distribution, Message> distribution_of(const DistributionCall& call,
                                                                   std::span<const double> values);

/// The text with a variable renamed in its formulas, but not where it names an argument or a group.
[[nodiscard]] std::string with_name_replaced_in_distribution(const std::string& text, std::string_view from,
                                                             std::string_view to);

}  // namespace forkwise
