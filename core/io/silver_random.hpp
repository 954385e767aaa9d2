// SilverDecisions' random calls as variables with distributions.
#pragma once

#include "core/io/silver_phrase.hpp"
#include "core/io/silver_variables.hpp"

namespace forkwise::silver {

[[nodiscard]] bool is_random(std::string_view name);

/// Adds one draw, named after `subject`. The phrase is just its name where Forkwise has the distribution and
/// its arguments are certain, and otherwise a formula over it. Throws Untranslatable.
[[nodiscard]] Phrase call_random(const std::string& name, std::vector<Phrase> arguments, Variables& variables,
                                 const std::string& subject);

}  // namespace forkwise::silver
