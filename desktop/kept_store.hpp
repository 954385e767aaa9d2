// Workbooks kept in a folder. Each opening writes to a file of its own, so two windows cannot overwrite each
// other. The file that it was opened from is then dropped, unless that has changed in the meantime.
#pragma once

#include <expected>
#include <filesystem>

#include "ui/platform.hpp"

namespace forkwise::desktop {

class KeptStore {
 public:
  explicit KeptStore(std::filesystem::path folder) : folder_(std::move(folder)) { refresh(); }

  void start(const std::string& source_id);
  [[nodiscard]] std::expected<void, std::string> write(const std::string& title, const std::string& bytes);
  [[nodiscard]] std::expected<std::string, std::string> read(const std::string& id);
  void remove(const std::string& id);

  void refresh();
  [[nodiscard]] std::span<const ui::KeptWorkbook> list() const { return list_; }

 private:
  [[nodiscard]] std::filesystem::path workbook_file(const std::string& id) const {
    return folder_ / (id + ".fw.json");
  }
  [[nodiscard]] std::filesystem::path title_file(const std::string& id) const {
    return folder_ / (id + ".title");
  }
  [[nodiscard]] std::filesystem::file_time_type changed_at(const std::string& id) const;

  std::filesystem::path folder_;
  std::vector<ui::KeptWorkbook> list_;
  std::string id_;
  std::string title_;
  std::string source_;
  std::filesystem::file_time_type read_at_;
};

}  // namespace forkwise::desktop
