// Sentences as values: an entry of the catalog with its named arguments.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace forkwise {

enum class Msg : std::uint16_t {
#define MESSAGE(id, english) id,
#include "core/text/messages.def"
#undef MESSAGE
};

struct Argument {
  std::string_view name;  // a literal
  std::string value;

  bool operator==(const Argument&) const = default;
};

/// Kept unworded, so that the code that finds a fault need not know the reader's language.
struct Message {
  Msg id{};
  std::vector<Argument> arguments;

  bool operator==(const Message&) const = default;
};

}  // namespace forkwise
