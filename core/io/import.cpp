#include "core/io/import.hpp"

namespace forkwise {

std::expected<Workbook, std::string> import_file(std::string_view bytes, std::string_view name,
                                                 const Words& words) {
  return open_file(bytes, name, words);
}

}  // namespace forkwise
