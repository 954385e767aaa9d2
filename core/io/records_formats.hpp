// The readers behind read_records. Their text is valid UTF-8.
#pragma once

#include "core/io/records_file.hpp"

namespace forkwise {

/// Decodes into `decoded` if the bytes are not UTF-8 already. The text has no byte order mark.
[[nodiscard]] std::expected<std::string_view, Message> decode_records(std::string_view bytes,
                                                                      std::string_view encoding,
                                                                      std::string& decoded);

/// `is_ragged` is for a spreadsheet's rows, which end at their last value.
[[nodiscard]] std::expected<Records, Message> read_delimited_records(std::string_view text,
                                                                     const ReadingOptions& options,
                                                                     bool is_ragged, Progress progress);

[[nodiscard]] bool is_arff(std::string_view text);
[[nodiscard]] std::expected<Records, Message> read_arff(std::string_view text, const ReadingOptions& options,
                                                        Progress progress);

/// The type that the options ask for, by column. `last` is the place of the table's last column.
[[nodiscard]] std::vector<std::optional<ColumnType>> wanted_types(std::span<const Column> columns,
                                                                  std::size_t last,
                                                                  const ReadingOptions& options);

/// The lines that are not empty. No table has more rows, so its columns can be made once, at their full size.
[[nodiscard]] std::size_t count_lines(std::string_view text);

/// Why a table of this size is refused, if it is.
[[nodiscard]] std::optional<Message> fault_in_size(std::size_t rows, std::size_t columns);

/// Readers report their progress once in this many bytes.
inline constexpr std::size_t progress_bytes = std::size_t{1} << 20U;

}  // namespace forkwise
