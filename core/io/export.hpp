// Writing a model in another program's format. The page leaves this to the engine, as it does importing.
#pragma once

#include "core/io/network_file.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

/// A network with its formulas worked out, or a register as its noisy-OR network.
[[nodiscard]] std::expected<std::string, Message> export_network(const Workbook& workbook, const Model& model,
                                                                 NetworkFormat format);

}  // namespace forkwise
