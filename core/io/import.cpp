#include "core/io/import.hpp"

#include "core/io/silver_reader.hpp"

namespace forkwise {

std::expected<Workbook, std::string> import_file(std::string_view bytes, std::string_view name,
                                                 const Words& words) {
  // Judged by its start and not its name, since a sheet too may hold the telltale key.
  if (!is_foreign(bytes) || is_sheet(bytes, "")) return open_file(bytes, name, words);
  if (const auto fault = fault_in_bytes(bytes)) return std::unexpected(words(*fault));
  return silver::read_file(bytes, stem_of(name), words);
}

}  // namespace forkwise
