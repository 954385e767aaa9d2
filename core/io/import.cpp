#include "core/io/import.hpp"

#include "core/io/network_file.hpp"
#include "core/io/silver_reader.hpp"
#include "core/scene/network_layout.hpp"

namespace forkwise {

std::expected<Workbook, std::string> import_file(std::string_view bytes, std::string_view name,
                                                 const Words& words) {
  if (const std::optional<NetworkFormat> format = network_format_of(bytes, name)) {
    return read_network(bytes, *format, words).transform([&](NetworkFile file) {
      file.network.positions = spread_out(*file.network.nodes, std::move(file.network.positions));
      const std::string title = file.name.empty() ? stem_of(name) : file.name;
      return apply(Workbook{.title = title, .description = std::move(file.description)},
                   AddModel{title, Shared<Network>(std::move(file.network))});
    });
  }
  // Judged by its start and not its name, since a sheet too may hold the telltale key.
  if (!is_foreign(bytes) || is_sheet(bytes, "")) return open_file(bytes, name, words);
  if (const auto fault = fault_in_bytes(bytes)) return std::unexpected(words(*fault));
  return silver::read_file(bytes, stem_of(name), words);
}

}  // namespace forkwise
