#pragma once

#include <expected>

#include "core/network/network.hpp"
#include "core/risks/register.hpp"
#include "core/text/words.hpp"

namespace forkwise {

/// Each cause is a chance node, and each group a noisy-OR of its causes. A flat register is one group.
[[nodiscard]] std::expected<Network, Message> to_network(const Register& risks,
                                                         std::span<const Variable> variables,
                                                         const Words& words);

}  // namespace forkwise
