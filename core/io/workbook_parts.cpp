#include "core/io/workbook_parts.hpp"

#include "core/io/workbook_file.hpp"
#include "core/limits.hpp"

namespace forkwise {

using nlohmann::json;

void limit(const JsonObject& object, std::size_t count, std::size_t most, Msg cause) {
  if (count > most) object.refuse(cause, {{"limit", format_count(most)}});
}

void count_cells(const JsonObject& object, std::size_t rows, std::size_t columns, std::size_t& cells) {
  cells += rows > limits::table_cells / columns ? limits::table_cells + 1 : rows * columns;
  limit(object, cells, limits::table_cells, Msg::table_too_large);
}

std::vector<Cell> read_row(const JsonObject& object, std::span<const json> values, std::string_view key,
                           std::size_t length) {
  if (values.size() > length) {
    object.refuse(Msg::row_too_long, {{"key", std::string(key)},
                                      {"count", format_count(values.size())},
                                      {"expected", format_count(length)}});
  }
  std::vector<Cell> row(length);
  for (std::size_t i = 0; i < values.size(); ++i) row[i] = object.as_cell(values[i], key);
  return row;
}

std::span<const json> filled_list(const JsonObject& object, std::string_view key) {
  if (object.list(key).empty()) object.refuse(Msg::list_empty, {{"key", std::string(key)}});
  return object.list(key);
}

Objective read_objective(const JsonObject& model, std::vector<std::string_view> keys, bool may_have_effects) {
  keys.insert(keys.end(), {"kind", "name", "goal", "risk_tolerance", "utility"});
  if (may_have_effects) keys.insert(keys.end(), {"willingness_to_pay", "effect_unit"});
  model.allow(keys);
  return {static_cast<Goal>(model.choice("goal", spelling::goals).value_or(0)),
          model.cell("risk_tolerance"),
          model.text("utility"),
          static_cast<ChanceRule>(model.choice("rule", spelling::rules).value_or(0)),
          model.find("willingness_to_pay") != nullptr || model.find("effect_unit") != nullptr,
          model.cell("willingness_to_pay"),
          model.text("effect_unit")};
}

}  // namespace forkwise
