// Answers requests about one file of records, which it reads again only when it must.
#pragma once

#include "core/api/records_request.hpp"
#include "core/io/records_file.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

class RecordsDesk {
 public:
  /// The bytes must outlive it.
  explicit RecordsDesk(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] Reply<RecordsReply> answer(const RecordsRequest& request, Progress progress = {});

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  /// Whether it can answer from its records alone. If so, it no longer looks at the bytes.
  [[nodiscard]] bool let_go_of_bytes();
  /// Whether a request has since failed for want of them. A new desk must answer that one.
  [[nodiscard]] bool misses_bytes() const { return misses_bytes_; }

  /// With these columns of these types, whatever was guessed. Valid until the next call.
  [[nodiscard]] Reply<const Records*> records(
      const RecordsRequest& request, Progress progress,
      std::span<const std::pair<std::string, ColumnType>> needed = {});
  [[nodiscard]] Reply<Preview> preview(const RecordsRequest& request, Progress progress);
  /// On what was left out or changed when the file was last read.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
  void add_notes(std::span<const std::string> more) { notes_.insert(notes_.end(), more.begin(), more.end()); }
  [[nodiscard]] Preview preview_of(const Records& found) const;

  /// Those that were last read, which saves a copy of a large file. They are read again when next needed.
  [[nodiscard]] std::vector<Column> take_columns() {
    return std::exchange(records_, {}).value_or(Records()).columns;
  }

 private:
  [[nodiscard]] Reply<const Records*> read(const std::string& name, const ReadingOptions& options,
                                           Progress progress);

  std::string_view bytes_;
  bool has_let_go_ = false;
  bool misses_bytes_ = false;
  ReadingOptions used_;
  std::optional<Records> records_;
  std::vector<std::string> notes_;
};

[[nodiscard]] Reply<RecordsRequest> read_request(std::string_view json);

// One for each aim, and what they share.
[[nodiscard]] Reply<RecordsReply> classifier_from(RecordsDesk& desk, const RecordsRequest& request,
                                                  Progress progress);
[[nodiscard]] Reply<RecordsReply> cutoff_from(RecordsDesk& desk, const RecordsRequest& request,
                                              Progress progress);
[[nodiscard]] Reply<RecordsReply> network_from(RecordsDesk& desk, const RecordsRequest& request,
                                               Progress progress);
[[nodiscard]] Reply<RecordsReply> predictions_for(RecordsDesk& desk, const RecordsRequest& request,
                                                  Progress progress);

[[nodiscard]] Reply<Index> column_named(const Records& records, const std::string& name);

/// The place of an option's value among `names`; `usual` if it is empty.
[[nodiscard]] Reply<std::size_t> option_among(const std::string& value,
                                              std::span<const std::string_view> names, std::size_t usual);

/// Refuses a model that has problems.
[[nodiscard]] Reply<std::shared_ptr<const Result>> result_or_problem(const Workbook& workbook,
                                                                     const Model& model);

/// Of the first model of this kind in the text of a workbook.
[[nodiscard]] Reply<std::shared_ptr<const Result>> first_result(const std::string& text,
                                                                bool (*is_of_kind)(const Model&),
                                                                Msg if_none);

/// As the text of its file, with the records in it if the request says so.
[[nodiscard]] Reply<std::string> with_rows(Workbook workbook, const Records& records,
                                           const RecordsRequest& request);

}  // namespace forkwise
