// What the words of a link ask of each kind of model.
#pragma once

#include "core/model/plan.hpp"
#include "core/workbook/workbook.hpp"

namespace forkwise {

inline constexpr std::string_view value_word = "value";
inline constexpr std::array<std::string_view, 2> measure_words{"cost", "effect"};

struct LinkQuery {
  std::string variant;  // links with the same one share a plan
  std::function<std::shared_ptr<const Plan>(const FormulaScope&)> compile;
  std::function<std::expected<LinkReading, Message>(const Plan&)> read;
};

/// From the words after the model's name. The model must outlive the query.
[[nodiscard]] std::expected<LinkQuery, Message> query_of(const Model& model,
                                                         std::span<const std::string> words);

/// In lower case, and without spaces at its ends or beside an equals sign.
[[nodiscard]] std::string plain_word(std::string_view word);

/// The one name that is spelled so, or else the one that is the same as a plain word. `unknown` takes the
/// arguments `name` and `known`.
[[nodiscard]] std::expected<Index, Message> place_named(std::span<const std::string> names,
                                                        const std::string& word, Msg unknown);

/// The names by which a link picks an option of a table or a tree, a risk, or a strategy.
[[nodiscard]] std::vector<std::string> option_words(const Model& model);

}  // namespace forkwise
