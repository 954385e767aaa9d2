#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "core/text/message.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {

/// The catalog's English texts, in the order of Msg.
[[nodiscard]] std::span<const std::string_view> english();

/// Turns messages and numbers into what one reader sees.
struct Words {
  std::span<const std::string_view> catalog = english();
  NumberStyle style;

  [[nodiscard]] std::string operator()(Msg id, std::initializer_list<Argument> arguments = {}) const;
  [[nodiscard]] std::string operator()(const Message& message) const;

  [[nodiscard]] std::string number(double value, int digits = 4) const;
  [[nodiscard]] std::string probability(double value) const;
  [[nodiscard]] std::string percent(double fraction) const;
  [[nodiscard]] std::string count(std::size_t count) const;

  /// A payoff, with the workbook's unit and decimals.
  [[nodiscard]] std::string amount(double value) const;

  /// "A, B and C". A long list ends with a count of the rest.
  [[nodiscard]] std::string list(std::span<const std::string> items) const;

  /// The name, or a stand-in where the user has given none.
  [[nodiscard]] std::string name(std::string_view given) const;
  [[nodiscard]] std::string name(std::string_view given, Msg numbered, std::size_t index) const;
};

[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator);

}  // namespace forkwise
