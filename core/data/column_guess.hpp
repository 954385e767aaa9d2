// What a column is good for, judged from its name and values. docs/data.md gives the rules.
#pragma once

#include <expected>
#include <optional>
#include <span>

#include "core/data/records.hpp"

namespace forkwise {

/// In lower case, and apart by spaces. customerID is two words.
[[nodiscard]] std::string words_of_name(std::string_view name);

/// Gives blank names a number, and makes each name unlike those before it.
void name_apart(std::span<Column> columns);

/// Whether a column that was read as numbers is better taken as labels: it only identifies its rows, or it
/// has too many words or too few numbers for the words to be strays.
[[nodiscard]] bool is_better_as_labels(const Column& column, bool stands_alone);

/// Turns numbers into their labels.
void relabel(Column& column);

/// How many rows have each label.
[[nodiscard]] std::vector<std::size_t> label_counts(const Column& column);

/// Whether most of its labels are dates.
[[nodiscard]] bool holds_dates(std::span<const std::string> labels);

/// Finishes a column that holds numbers, or labels in any order: gives it the type that is wanted, or else
/// the one guessed. Labels that a file declares keep their order and their spelling.
[[nodiscard]] std::expected<void, Message> settle(Column& column, std::optional<ColumnType> wanted,
                                                  bool is_declared, std::vector<Message>& notes);

}  // namespace forkwise
