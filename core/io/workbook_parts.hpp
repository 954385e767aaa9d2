// What the readers of a workbook's kinds share. Each throws a Refusal.
#pragma once

#include <vector>

#include "core/io/json_source.hpp"
#include "core/network/network.hpp"

namespace forkwise {

void limit(const JsonObject& object, std::size_t count, std::size_t most, Msg cause);

/// `cells` counts across the workbook, before allocating, since padding lets a small file ask for huge
/// tables.
void count_cells(const JsonObject& object, std::size_t rows, std::size_t columns, std::size_t& cells);

/// A short row is padded with blanks, which the editor marks. A long one would lose its last values.
[[nodiscard]] std::vector<Cell> read_row(const JsonObject& object, std::span<const nlohmann::json> values,
                                         std::string_view key, std::size_t length);

[[nodiscard]] std::span<const nlohmann::json> filled_list(const JsonObject& object, std::string_view key);

/// Also refuses any key that is neither the objective's nor among `keys`.
[[nodiscard]] Objective read_objective(const JsonObject& model, std::vector<std::string_view> keys,
                                       bool may_have_effects = true);

/// `cells` counts across the workbook.
[[nodiscard]] Network read_network_model(const JsonObject& model, std::size_t& cells);

}  // namespace forkwise
