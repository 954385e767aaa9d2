#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace forkwise {

/// The candidate that `typed` is most likely a slip for, if any is close.
[[nodiscard]] std::optional<std::string> nearest(std::string_view typed,
                                                 std::span<const std::string_view> candidates);

}  // namespace forkwise
