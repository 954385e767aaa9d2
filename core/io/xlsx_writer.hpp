// An .xlsx file, written a row at a time.
#pragma once

#include <unordered_set>

#include "core/io/zip.hpp"
#include "core/report/report.hpp"

namespace forkwise {

class XlsxWriter {
 public:
  /// Fills an empty row, or returns false past the last. Rows are asked for in order, perhaps from 0 again.
  using RowSource = std::function<bool(std::size_t, std::vector<Entry>&)>;

  void add_table(std::string_view name, const std::vector<std::string>& header, const RowSource& source);
  [[nodiscard]] std::string finish();

 private:
  void add_name(std::string_view wanted);
  void start_sheet(std::string_view name, const std::vector<Entry>& header,
                   const std::vector<std::size_t>& widths);
  void add_row(const std::vector<Entry>& row);
  void end_sheet();

  ZipWriter zip_;
  std::vector<std::string> names_;
  std::unordered_set<std::string> taken_{"history"};  // Excel keeps this name for itself
  std::size_t first_column_ = 0;                      // of the table, on this sheet
  std::size_t rows_ = 0;                              // on this sheet
};

}  // namespace forkwise
