#include "core/io/xlsx_package.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/limits.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

constexpr unsigned part_parsing = pugi::parse_default | pugi::parse_ws_pcdata_single;

std::expected<void, Message> append_piece(std::string& xml, std::string_view piece, const std::string& path) {
  if (xml.size() > limits::xml_piece_bytes) {
    return std::unexpected(
        Message{Msg::xlsx_piece_too_large,
                {{"name", on_one_line(path)}, {"limit", format_count(limits::xml_piece_bytes >> 20U)}}});
  }
  xml += piece;
  return {};
}

struct PartLink {
  std::string id;
  std::string type;  // the last word of its address
  std::string path;
};

/// What a part refers to. An empty path is the package itself.
std::expected<std::vector<PartLink>, Message> links_of(ZipReader& zip, const std::string& path) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  pugi::xml_document document;
  return read_part(zip, folder + "_rels/" + path.substr(folder.size()) + ".rels", document).transform([&] {
    std::vector<PartLink> links;
    for (const pugi::xml_node link : document.document_element()) {
      const std::string type = link.attribute("Type").value();
      const std::string target = link.attribute("Target").value();
      links.push_back({link.attribute("Id").value(), type.substr(type.rfind('/') + 1),
                       target.starts_with('/') ? target.substr(1) : folder + target});
    }
    return links;
  });
}

std::string path_of_type(const std::vector<PartLink>& links, std::string_view type) {
  const auto link = std::ranges::find(links, type, &PartLink::type);
  return link == links.end() ? "" : link->path;
}

/// Cuts a long list's XML between its items, and parses each stretch alone.
class ItemStream {
 public:
  ItemStream(const std::string& path, std::string_view list, std::string_view item,
             const ItemListener& listener)
      : path_(path), list_(list), item_(item), listener_(listener) {}

  [[nodiscard]] bool is_done() const { return is_done_; }

  std::expected<void, Message> take(std::string_view piece) {
    if (is_done_) return {};
    // A tag may lie across two pieces.
    constexpr std::size_t overlap = 4'096;
    std::size_t fresh = xml_.size() - std::min(xml_.size(), overlap);
    if (auto appended = append_piece(xml_, piece, path_); !appended) return appended;
    if (closing_.empty()) {
      if (!enter_list(fresh) || is_done_) return {};
      fresh = 0;
    }
    const std::string_view tail = std::string_view(xml_).substr(fresh);
    const std::size_t end = tail.find(closing_);
    is_done_ = end != std::string_view::npos;
    const std::size_t cut = is_done_ ? end : tail.rfind(opening_);
    if (cut == std::string_view::npos || fresh + cut == 0) return {};

    pugi::xml_document items;
    if (!items.load_buffer(xml_.data(), fresh + cut, part_parsing | pugi::parse_fragment,
                           pugi::encoding_utf8))
      return damaged_part(path_);
    xml_.erase(0, fresh + cut);
    for (const pugi::xml_node item : items) {
      if (local_name(item.name()) != item_) continue;
      if (auto heard = listener_(item); !heard) return heard;
    }
    return {};
  }

 private:
  /// Drops all up to the end of the list's opening tag, if that has come.
  bool enter_list(std::size_t from) {
    for (std::size_t at = xml_.find('<', from); at != std::string::npos;) {
      const std::size_t end = xml_.find('>', at);
      if (end == std::string::npos) return false;
      const std::string name = xml_.substr(at + 1, xml_.find_first_of(" \t\r\n/>", at) - at - 1);
      if (local_name(name) == list_) {
        opening_ = '<' + name.substr(0, name.size() - list_.size()) + std::string(item_);
        closing_ = "</" + name;
        is_done_ = xml_[end - 1] == '/';
        xml_.erase(0, end + 1);
        return true;
      }
      at = xml_.find('<', end);
    }
    return false;
  }

  const std::string& path_;
  std::string_view list_;
  std::string_view item_;
  const ItemListener& listener_;
  std::string xml_;      // what has come and is not yet parsed
  std::string opening_;  // of an item
  std::string closing_;  // of the list
  bool is_done_ = false;
};

}  // namespace

std::unexpected<Message> damaged_part(const std::string& path) {
  return std::unexpected(Message{Msg::xlsx_damaged, {{"name", on_one_line(encode(decode(path)))}}});
}

pugi::xml_node local_child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

std::expected<void, Message> read_part(ZipReader& zip, const std::string& path, pugi::xml_document& into) {
  if (!zip.has(path)) return damaged_part(path);
  std::string xml;
  auto read = zip.read(path, [&](std::string_view piece, double) { return append_piece(xml, piece, path); });
  if (read && !into.load_buffer(xml.data(), xml.size(), part_parsing)) return damaged_part(path);
  return read;
}

std::expected<void, Message> read_items(ZipReader& zip, const std::string& path, std::string_view list,
                                        std::string_view item, const ItemListener& listener,
                                        Progress progress) {
  if (!zip.has(path)) return damaged_part(path);
  ItemStream stream(path, list, item, listener);
  auto read = zip.read(path, [&](std::string_view piece, double fraction) {
    return progress.reach(fraction) ? stream.take(piece) : std::unexpected(Message{Msg::records_stopped});
  });
  if (read && !stream.is_done()) return damaged_part(path);
  return read;
}

std::expected<XlsxContents, Message> read_contents(ZipReader& zip) {
  if (!zip.is_open()) return std::unexpected(Message{Msg::packed_damaged});
  if (!zip.has("_rels/.rels"))
    return std::unexpected(Message{zip.has("content.xml") ? Msg::xlsx_ods : Msg::xlsx_other_zip});
  const auto package = links_of(zip, "");
  if (!package) return std::unexpected(package.error());
  const std::string path = path_of_type(*package, "officeDocument");
  if (path.ends_with(".bin")) return std::unexpected(Message{Msg::xlsx_binary});
  pugi::xml_document document;
  if (auto read = read_part(zip, path, document); !read) return std::unexpected(read.error());
  const pugi::xml_node workbook = local_child(document, "workbook");
  if (workbook.empty()) return std::unexpected(Message{Msg::xlsx_other_zip});
  const auto links = links_of(zip, path);
  if (!links) return std::unexpected(links.error());

  XlsxContents contents{
      .strings_path = path_of_type(*links, "sharedStrings"),
      .styles_path = path_of_type(*links, "styles"),
      .counts_from_1904 = local_child(workbook, "workbookPr").attribute("date1904").as_bool()};
  std::unordered_map<std::string_view, std::string_view> paths;
  for (const PartLink& link : *links) {
    if (link.type == "worksheet") paths[link.id] = link.path;
  }
  for (const pugi::xml_node sheet : local_child(workbook, "sheets")) {
    const auto id =
        sheet.find_attribute([](pugi::xml_attribute each) { return local_name(each.name()) == "id"; });
    // Charts have sheets of their own.
    if (!paths.contains(id.value())) continue;
    contents.sheets.push_back({on_one_line(encode(decode(sheet.attribute("name").value()))),
                               std::string(paths[id.value()]),
                               std::string_view(sheet.attribute("state").as_string("visible")) != "visible"});
  }
  return contents;
}

}  // namespace forkwise
