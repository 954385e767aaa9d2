// The parts of an .xlsx file, and the way from one to another.
#pragma once

#include <pugixml.hpp>

#include <vector>

#include "core/io/zip.hpp"
#include "core/math/progress.hpp"

namespace forkwise {

struct SheetPart {
  std::string name;
  std::string path;
  bool is_hidden = false;
};

struct XlsxContents {
  std::vector<SheetPart> sheets;
  std::string strings_path;  // empty if it has no such part
  std::string styles_path;
  bool counts_from_1904 = false;
};

[[nodiscard]] std::expected<XlsxContents, Message> read_contents(ZipReader& zip);

[[nodiscard]] std::expected<void, Message> read_part(ZipReader& zip, const std::string& path,
                                                     pugi::xml_document& into);

using ItemListener = std::function<std::expected<void, Message>(pugi::xml_node)>;

/// Each `item` element of a part's `list` element. Only a few are held at once, so the part may be huge.
[[nodiscard]] std::expected<void, Message> read_items(ZipReader& zip, const std::string& path,
                                                      std::string_view list, std::string_view item,
                                                      const ItemListener& listener, Progress progress);

[[nodiscard]] std::unexpected<Message> damaged_part(const std::string& path);

/// Writers choose their own prefixes for the namespaces.
[[nodiscard]] inline std::string_view local_name(std::string_view name) {
  return name.substr(name.find(':') + 1);
}
[[nodiscard]] pugi::xml_node local_child(pugi::xml_node parent, std::string_view name);

inline constexpr std::size_t xlsx_columns = 16'384;
inline constexpr std::size_t xlsx_rows = 1'048'576;

}  // namespace forkwise
