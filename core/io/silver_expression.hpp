// One math.js expression as a Forkwise formula.
#pragma once

#include "core/io/silver_phrase.hpp"
#include "core/io/silver_scopes.hpp"
#include "core/io/silver_variables.hpp"

namespace forkwise::silver {

/// What all of a file's expressions share.
struct Context {
  Scopes scopes;
  Variables variables;
  std::unordered_map<std::string, std::string> undefined;  // each with a name that no variable will have
  std::size_t written_out = 0;                             // bytes, for all calls of functions
};

struct Purpose {
  std::string subject;            // what its draws are named after
  bool uses_base_values = false;  // uncertain variables stand as their numbers
};

/// The tokens end with an end token. Throws Untranslatable or Excess.
[[nodiscard]] Phrase translate(std::span<const Token> tokens, Context& context, const Purpose& purpose);

}  // namespace forkwise::silver
