#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "core/math/progress.hpp"
#include "core/text/message.hpp"

namespace forkwise {

[[nodiscard]] inline bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

[[nodiscard]] std::expected<std::string, Message> gunzip(std::string_view bytes, Progress progress = {});

/// The most that so many packed bytes may unpack to, and the refusal of more.
[[nodiscard]] std::size_t most_unpacked(std::size_t packed);
[[nodiscard]] Message unpacks_too_far(std::size_t packed);

}  // namespace forkwise
