// Writes XDSL.
#include "core/io/network_export.hpp"
#include "core/io/network_formats.hpp"
#include "core/io/network_xml.hpp"

namespace forkwise::netfile {
namespace {

std::string comment_line(std::size_t depth, std::string_view comment) {
  return comment.empty() ? "" : xml_line(depth, "comment", escaped(comment, "\\\n", {"\\\\", "\\n"}));
}

/// Each parent's rows end with that of its inert state.
std::string noisy_lines(const Network& network, const NetworkNode& node) {
  const TableShape shape = shape_of(*network.nodes, node);
  const std::vector<Index> inert = inert_states(*network.nodes, node);
  std::vector<double> strengths;
  std::string parameters;
  for (std::size_t i = 0; i < inert.size(); ++i) {
    const std::size_t first = strengths.size();
    const std::size_t count = network[node.parents[i]].states.size();
    for (std::size_t place = 0; place < count; ++place) {
      const std::size_t state = place + 1 == count ? inert[i] : place < inert[i] ? place : place + 1;
      strengths.push_back(state);
      parameters += listed(row_of(node, shape, first + state)) + ' ';
    }
  }
  return xml_line(3, "strengths", listed(strengths)) +
         xml_line(3, "parameters", parameters + listed(row_of(node, shape, shape.rows - 1)));
}

std::string table_lines(const Network& network, const NetworkNode& node) {
  switch (node.kind) {
    case NodeKind::chance: return xml_line(3, "probabilities", listed(node.table->numbers));
    case NodeKind::utility: return xml_line(3, "utilities", listed(node.table->numbers));
    case NodeKind::noisy: return noisy_lines(network, node);
    case NodeKind::decision: return "";
    case NodeKind::deterministic: break;
  }
  std::vector<std::string> results;
  for (const double state : node.table->numbers) results.push_back(node.states[static_cast<Index>(state)]);
  return xml_line(3, "resultingstates", join(results, " "));
}

std::string node_element(const Network& network, const NetworkNode& node) {
  const std::string tag(xdsl_tags[std::to_underlying(node.kind)]);
  std::string text = "\t\t<" + tag + " id=\"" + node.name + "\">\n";
  for (const std::string& state : node.states) text += "\t\t\t<state id=\"" + state + "\" />\n";
  if (!node.parents.empty()) text += xml_line(3, "parents", join(parent_names(network, node), " "));
  return text + table_lines(network, node) + "\t\t</" + tag + ">\n";
}

/// GeNIe's schema demands all of these but the comment.
std::string icon_element(const NetworkNode& node, Position middle) {
  constexpr Position half{40, 20};
  return "\t\t\t<node id=\"" + node.name + "\">\n" + xml_line(4, "name", node.title()) +
         "\t\t\t\t<interior color=\"e5f6f7\" />\n\t\t\t\t<outline color=\"000080\" />\n"
         "\t\t\t\t<font color=\"000000\" name=\"Arial\" size=\"8\" />\n" +
         xml_line(4, "position",
                  listed(Position{middle.x - half.x, middle.y - half.y}) + ' ' +
                      listed(Position{middle.x + half.x, middle.y + half.y})) +
         comment_line(4, node.note) + "\t\t\t</node>\n";
}

Position on_grid(std::size_t place) {
  constexpr std::size_t columns = 8;
  const std::size_t row = place / columns;
  return {static_cast<float>(80 + (place % columns * 120)), static_cast<float>(60 + (row * 90))};
}

}  // namespace

std::string write_xdsl(const NetworkFile& file) {
  const Network& network = file.network;
  std::string nodes;
  std::string icons;
  std::size_t written = 0;
  // SMILE knows a parent only once it has read it.
  for (const Index node : parents_first(*network.nodes)) {
    nodes += node_element(network, network[node]);
    icons +=
        icon_element(network[node], network.positions.empty() ? on_grid(written++) : network.positions[node]);
  }
  const std::string name = file.name.empty() ? "unknown" : file.name;
  return std::string(xml_declaration) + R"(<smile version="1.0" id=")" +
         legal_names({&name, 1}, NetworkFormat::xdsl)[0] + "\">\n\t<nodes>\n" + nodes +
         "\t</nodes>\n\t<extensions>\n\t\t<genie version=\"1.0\" app=\"Forkwise\" name=\"" +
         xml_escaped(name) + "\">\n" + comment_line(3, file.description) + icons +
         "\t\t</genie>\n\t</extensions>\n</smile>\n";
}

}  // namespace forkwise::netfile
