#include "desktop/kept_store.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <random>
#include <utility>

#include "host/files.hpp"

namespace forkwise::desktop {
namespace {

std::string local_time(std::filesystem::file_time_type time) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(time));
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", std::localtime(&seconds))};
}

}  // namespace

std::filesystem::file_time_type KeptStore::changed_at(const std::string& id) const {
  std::error_code gone;
  return std::filesystem::last_write_time(workbook_file(id), gone);
}

void KeptStore::start(const std::string& source_id) {
  std::random_device random;
  id_ = std::to_string(random()) + std::to_string(random());
  source_ = source_id;
}

std::expected<std::string, std::string> KeptStore::read(const std::string& id) {
  read_at_ = changed_at(id);
  return read_file(workbook_file(id));
}

std::expected<void, std::string> KeptStore::write(const std::string& title, const std::string& bytes) {
  std::error_code error;
  if (std::filesystem::create_directories(folder_, error))
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all, error);
  if (error) return std::unexpected(error.message());
  const bool needs_title =
      std::exchange(title_, title) != title || !std::filesystem::exists(title_file(id_), error);
  auto written = write_file(workbook_file(id_), bytes);
  if (written && needs_title) written = write_file(title_file(id_), title);
  if (written && !source_.empty() && changed_at(source_) == read_at_) remove(std::exchange(source_, {}));
  refresh();
  return written;
}

void KeptStore::remove(const std::string& id) {
  std::error_code gone;
  std::filesystem::remove(workbook_file(id), gone);
  std::filesystem::remove(title_file(id), gone);
  refresh();
}

void KeptStore::refresh() {
  std::vector<std::pair<std::filesystem::file_time_type, std::string>> found;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, no_folder)) {
    const std::string id = entry.path().stem().stem();
    if (entry.path() == workbook_file(id)) found.emplace_back(changed_at(id), id);
  }
  std::ranges::sort(found, std::greater());
  list_.clear();
  for (const auto& [time, id] : found)
    list_.push_back({id, read_file(title_file(id)).value_or(""), local_time(time)});
}

}  // namespace forkwise::desktop
