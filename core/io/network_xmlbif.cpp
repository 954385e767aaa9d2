// XMLBIF 0.3, and 0.2, which has VALUE for OUTCOME, PROBABILITY for DEFINITION, and BIF's order in a table.
#include "core/io/network_export.hpp"
#include "core/io/network_formats.hpp"
#include "core/io/network_interchange.hpp"
#include "core/io/network_xml.hpp"

namespace forkwise::netfile {
namespace {

NodeKind kind_of_variable(Element variable) {
  std::string type = attribute_of(variable, "type");
  if (type.empty()) type = text_of(child_of(variable, "type"));
  if (is_word(type, "decision")) return NodeKind::decision;
  if (is_word(type, "utility")) return NodeKind::utility;
  if (type.empty() || is_word(type, "nature") || is_word(type, "chance") || is_word(type, "discrete"))
    return NodeKind::chance;
  if (is_word(type, "continuous")) refuse(place_of(variable), Msg::netfile_continuous);
  refuse(place_of(variable), Msg::netfile_unsupported_kind, {{"kind", type}});
}

void read_variable(Element variable, Draft& draft) {
  NetworkNode node{.name = text_of(child_of(variable, "name"))};
  draft.subject = node.name;
  node.kind = kind_of_variable(variable);
  Properties properties;
  for (const Element part : variable) {
    if (is_named(part, "outcome") || is_named(part, "value")) {
      add_state(node.states, text_of(part), place_of(part));
    } else if (is_named(part, "property")) {
      // Older versions of aGrUM write a description with no key.
      std::string text = text_of(part);
      if (!properties.read(text) && !text.contains('=') && properties.note.empty())
        properties.note = std::move(text);
    } else if (is_named(part, "obs")) {  // AIspace's
      properties.is_observed = true;
    }
  }
  std::move(properties).add_to(draft, std::move(node), place_of(variable));
}

std::size_t row_of_entry(Element entry, const Draft& draft, std::span<const Index> parents) {
  std::size_t row = 0;
  std::size_t count = 0;
  for (const Element value : entry) {
    if (!is_named(value, "value") || count++ >= parents.size()) continue;
    const Index parent = parents[count - 1];
    row = (row * draft[parent].states.size()) + draft.state_named(parent, text_of(value), place_of(value));
  }
  check_count(count, parents.size(), place_of(entry));
  return row;
}

void read_definition(Element definition, bool own_state_is_slowest, Draft& draft) {
  const std::size_t at = place_of(definition);
  const Element owner = child_of(definition, "for");
  const Index node = draft.node_named(text_of(owner), at);
  draft.subject = draft[node].name;
  std::vector<Index> parents;
  for (const Element part : definition) {
    if (is_named(part, "given")) draft.add_parent(parents, text_of(part), place_of(part));
    if (is_named(part, "for") && part != owner)
      refuse(place_of(part), Msg::netfile_unexpected, {{"found", text_of(part)}});
  }
  TableParts table(draft, node, parents, at);
  if (draft[node].kind == NodeKind::decision) return;  // any table is a policy, which Forkwise finds itself
  for (const Element part : definition) {
    if (is_named(part, "table")) {
      read_numbers(part, table.whole(own_state_is_slowest, place_of(part)));
    } else if (is_named(part, "entry") || is_named(part, "default")) {
      const Element numbers = child_of(part, "table");
      if (numbers.empty()) refuse(place_of(part), Msg::netfile_no_table);
      read_numbers(numbers, is_named(part, "default")
                                ? table.default_row(place_of(part))
                                : table.row(row_of_entry(part, draft, parents), place_of(part)));
    }
  }
  std::move(table).finish();
}

std::string variable_element(const Network& network, Index place) {
  const NetworkNode& node = network[place];
  const std::string type = node.is_random()                  ? "nature"
                           : node.kind == NodeKind::decision ? "decision"
                                                             : "utility";
  std::string text = "<VARIABLE TYPE=\"" + type + "\">\n" + xml_line(1, "NAME", node.name);
  for (const std::string& state : node.states) text += xml_line(1, "OUTCOME", state);
  if (node.kind == NodeKind::utility) text += xml_line(1, "OUTCOME", "0");  // aGrUM needs one
  for (const std::string& property : properties_of(network, place, as_utf8))
    text += xml_line(1, "PROPERTY", property);
  return text + "</VARIABLE>\n";
}

std::string definition_element(const Network& network, const NetworkNode& node) {
  std::string text = "<DEFINITION>\n" + xml_line(1, "FOR", node.name);
  for (const std::string& parent : parent_names(network, node)) text += xml_line(1, "GIVEN", parent);
  if (node.kind != NodeKind::decision) text += xml_line(1, "TABLE", listed(node.table->numbers));
  return text + "</DEFINITION>\n";
}

}  // namespace

void read_xmlbif(std::string_view text, Draft& draft) {
  const XmlDocument document(text, "XMLBIF", "bif");
  const Element network = child_of(document.root(), "network");
  for (const Element other : document.root()) {
    if (other != network && is_named(other, "network"))
      refuse(place_of(other), Msg::netfile_second_network, {{"name", text_of(child_of(other, "name"))}});
  }
  draft.name = text_of(child_of(network, "name"));
  Properties properties;
  for (const Element part : network) {
    if (is_named(part, "variable")) read_variable(part, draft);
    if (is_named(part, "property")) properties.read(text_of(part));
  }
  draft.description = properties.note;
  const bool is_old = attribute_of(document.root(), "version") != "0.3";
  for (const Element part : network) {
    draft.subject.clear();
    if (is_named(part, "definition")) read_definition(part, false, draft);
    if (is_named(part, "probability")) read_definition(part, is_old, draft);
  }
}

std::string write_xmlbif(const NetworkFile& file) {
  const Network& network = file.network;
  std::string text = std::string(xml_declaration) + "<BIF VERSION=\"0.3\">\n<NETWORK>\n" +
                     xml_line(0, "NAME", file.name.empty() ? "unknown" : file.name);
  if (!file.description.empty()) text += xml_line(0, "PROPERTY", "description = " + file.description);
  for (Index node = 0; node < network.size(); ++node) text += variable_element(network, node);
  for (const Shared<NetworkNode>& node : *network.nodes) text += definition_element(network, *node);
  return text + "</NETWORK>\n</BIF>\n";
}

}  // namespace forkwise::netfile
