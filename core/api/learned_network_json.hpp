#pragma once

#include "core/learn/network_learning.hpp"

namespace forkwise {

/// As wasm-bindings/learned-network.ts describes it.
[[nodiscard]] std::string to_json(const LearnedNetwork& learned, const Words& words = {});

}  // namespace forkwise
