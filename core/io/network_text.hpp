// The characters of a network file, and how its readers give up.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "core/text/message.hpp"

namespace forkwise::netfile {

/// Thrown by the readers, and caught in `read_network`.
struct Fault {
  std::size_t at = 0;  // in bytes from the start of the text
  Message cause;
};

/// The arguments may be raw text from the file, of any length.
[[noreturn]] void refuse(std::size_t at, Msg cause, std::initializer_list<Argument> arguments = {});
void check_limit(std::size_t count, std::size_t limit, Msg cause, std::size_t at);
void check_count(std::size_t count, std::size_t expected, std::size_t at);

/// Fit for a message: UTF-8, on one line, and not too long.
[[nodiscard]] std::string shown(std::string_view bytes);

/// The bytes themselves if they are UTF-8, and otherwise read as Windows-1252. Zeros are left out.
[[nodiscard]] std::string as_utf8(std::string_view bytes);

/// The file as UTF-8, if it is UTF-16 or if it is XML that declares a code page. Otherwise none.
[[nodiscard]] std::optional<std::string> transcoded(std::string_view bytes, bool is_xml);

/// Whether the text is this lower-case ASCII word, in any case.
[[nodiscard]] bool is_word(std::string_view text, std::string_view lower);

[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t at);

}  // namespace forkwise::netfile
