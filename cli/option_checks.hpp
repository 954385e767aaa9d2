#pragma once

#include <CLI/CLI.hpp>
#include <cmath>
#include "core/text/words.hpp"

namespace forkwise {

/// Takes 100000, 100,000, 1e5 and 100k alike.
[[nodiscard]] inline CLI::Validator whole_number(double least, double most) {
  return {[least, most](std::string& text) {
            const double value = read_number(text, DecimalMark::point).value_or(-1);
            if (value < least || value > most || value != std::trunc(value))
              return Words{}(Msg::cli_whole_number,
                             {{"least", format_number(least, 16)}, {"most", format_fixed(most, 0)}});
            text = std::to_string(static_cast<std::uint64_t>(value));
            return std::string();
          },
          ""};
}

[[nodiscard]] inline CLI::Validator one_of(std::span<const std::string_view> names) {
  return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()), CLI::ignore_case);
}

}  // namespace forkwise
