#include "core/io/import.hpp"

#include <unordered_map>

#include "core/io/network_file.hpp"
#include "core/io/silver_reader.hpp"
#include "core/io/xlsx.hpp"
#include "core/scene/network_layout.hpp"

namespace forkwise {
namespace {

/// A model over several years may give each year's node the same label.
void tell_labels_apart(Network& network) {
  std::unordered_map<std::string, int> uses;
  for (const auto& node : *network.nodes) ++uses[node->title()];
  if (uses.size() == network.size()) return;
  change(network.nodes, [&](Nodes& nodes) {
    for (auto& shared : nodes) {
      if (uses[shared->label] > 1 && shared->label != shared->name)
        change(shared, [](NetworkNode& node) { node.label += " (" + node.name + ")"; });
    }
  });
}

}  // namespace

std::expected<Workbook, std::string> import_file(std::string_view bytes, std::string_view name,
                                                 const Words& words) {
  if (is_xlsx(bytes)) {
    const auto csv = xlsx_as_csv(bytes);
    if (!csv) return std::unexpected(words(csv.error()));
    return open_file(*csv, stem_of(name) + ".csv", words);
  }
  if (const std::optional<NetworkFormat> format = network_format_of(bytes, name)) {
    return read_network(bytes, *format, words).transform([&](NetworkFile file) {
      file.network.positions = spread_out(*file.network.nodes, std::move(file.network.positions));
      tell_labels_apart(file.network);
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
