// XML, as XMLBIF and XDSL need it. Names are given in lower case, and match in any.
#pragma once

#include <pugixml.hpp>

#include <span>
#include <string>
#include <string_view>

#include "core/io/network_text.hpp"

namespace forkwise::netfile {

using Element = pugi::xml_node;

class XmlDocument {
 public:
  /// Refuses text that is not XML, or whose outermost element is not `root`.
  XmlDocument(std::string_view text, std::string_view format, std::string_view root);

  [[nodiscard]] Element root() const { return document_.document_element(); }

 private:
  std::string buffer_;  // which the document points into
  pugi::xml_document document_;
};

[[nodiscard]] bool is_named(Element element, std::string_view name);
/// The first of this name, or an empty one.
[[nodiscard]] Element child_of(Element element, std::string_view name);
[[nodiscard]] std::string attribute_of(Element element, std::string_view name);
/// Trimmed, and without the comments in it.
[[nodiscard]] std::string text_of(Element element);
[[nodiscard]] std::size_t place_of(Element element);

/// Refuses an element that holds anything but exactly this many numbers.
void read_numbers(Element element, std::span<double> into);

[[nodiscard]] std::string xml_escaped(std::string_view text);
/// An element with this text in it, on a line of its own.
[[nodiscard]] std::string xml_line(std::size_t depth, const std::string& name, std::string_view text);

inline constexpr std::string_view xml_declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

}  // namespace forkwise::netfile
