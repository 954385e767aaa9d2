#include "core/io/outline.hpp"

#include "core/io/workbook_file.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

constexpr std::array<std::pair<std::string_view, Cell Node::*>, 4> cell_keys{
    {{"probability", &Node::probability},
     {"payoff", &Node::payoff},
     {"effect", &Node::effect},
     {"duration", &Node::duration}}};
constexpr std::array<std::pair<std::string_view, std::string Node::*>, 2> text_keys{
    {{"event", &Node::event}, {"note", &Node::note}}};

/// The length of a bullet or a number, such as "- " or "2) ", that starts the line.
std::size_t bullet_length(std::string_view line) {
  for (const std::string_view bullet : {"-", "*", "+", "•", "◦", "▪", "–"}) {
    const std::string_view after = line.substr(std::min(bullet.size(), line.size()));
    if (line.starts_with(bullet) && (after.starts_with(' ') || after.starts_with('\t')))
      return bullet.size() + 1;
  }
  const std::size_t digits = line.find_first_not_of("0123456789");
  const bool numbered = digits > 0 && digits != std::string_view::npos &&
                        (line.substr(digits).starts_with(". ") || line.substr(digits).starts_with(") "));
  return numbered ? digits + 2 : 0;
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '|' || c == '\\' || c == '\n') result += '\\';
    result += c == '\n' ? 'n' : c;
  }
  return result;
}

std::vector<std::string> segments_of(std::string_view line) {
  std::vector<std::string> segments(1);
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '|') {
      segments.emplace_back();
    } else if (line[i] == '\\' && i + 1 < line.size() && std::string_view("|\\n").contains(line[i + 1])) {
      segments.back() += line[++i] == 'n' ? '\n' : line[i];
    } else {
      segments.back() += line[i];
    }
  }
  return segments;
}

bool read_detail(std::string_view segment, Node& node, DecimalMark mark) {
  const std::size_t colon = segment.find(':');
  const std::string key = folded(trimmed(segment.substr(0, colon)));
  if (colon == std::string_view::npos) {
    const auto type = std::ranges::find(spelling::node_types, key);
    if (type != spelling::node_types.end())
      node.type = static_cast<NodeType>(type - spelling::node_types.begin());
    node.forced = node.forced || key == "forced";
    return type != spelling::node_types.end() || key == "forced";
  }
  const std::string_view value = trimmed(segment.substr(colon + 1));
  const bool is_stored =
      read_exact(value.substr(0, value.size() - (value.ends_with('%') ? 1 : 0))).has_value();
  bool known = false;
  for (const auto& [name, member] : cell_keys) {
    // Our own outlines are in the stored form, whatever the reader's locale.
    if (key == name) node.*member = Cell::typed(value, is_stored ? DecimalMark::point : mark);
    known = known || key == name;
  }
  for (const auto& [name, member] : text_keys) {
    if (key == name) node.*member = value;
    known = known || key == name;
  }
  return known;
}

Node read_line(std::string_view line, DecimalMark mark) {
  const std::vector<std::string> segments = segments_of(line.substr(bullet_length(line)));
  Node node{.name = segments.front()};
  for (const std::string& segment : std::span(segments).subspan(1)) {
    if (!read_detail(segment, node, mark)) node.name += "|" + segment;
  }
  node.name = trimmed(node.name);
  return node;
}

void settle_types(TreeBuilder& tree) {
  for (Id id = 0; id < tree.size(); ++id) {
    Node& node = tree[id];
    if (node.type == NodeType::end) {
      const bool by_chance =
          std::ranges::any_of(node.children, [&](Id child) { return !tree[child].probability.is_blank(); });
      node.type = by_chance ? NodeType::chance : NodeType::decision;
    }
    for (bool may_force = node.type == NodeType::decision; const Id child : node.children) {
      tree[child].forced = tree[child].forced && std::exchange(may_force, false);
    }
  }
}

}  // namespace

std::string write_outline(const Tree& tree, Id top) {
  std::string text;
  std::vector<std::size_t> level(tree.nodes.size());
  for (const Id id : tree.subtree(top)) {
    const Node& node = tree[id];
    level[id] = id == top ? 0 : level[node.parent] + 1;
    text.append(level[id], '\t');
    if (bullet_length(std::string(trimmed(node.name)) + " ") > 0) text += "- ";
    text += escaped(trimmed(node.name));
    if (node.type != NodeType::end || trimmed(node.name).empty()) {
      text.append(trimmed(node.name).empty() ? "| " : " | ")
          .append(spelling::node_types.at(static_cast<std::size_t>(node.type)));
    }
    for (const auto& [name, member] : cell_keys) {
      if (!(node.*member).is_blank())
        text.append(" | ").append(name).append(": ").append(escaped((node.*member).text()));
    }
    if (node.forced) text += " | forced";
    for (const auto& [name, member] : text_keys) {
      if (!(node.*member).empty()) text.append(" | ").append(name).append(": ").append(escaped(node.*member));
    }
    text += '\n';
  }
  return text;
}

TreeOrRefusal read_outline(std::string_view text, DecimalMark mark) {
  constexpr std::size_t tab_width = 4;
  TreeBuilder tree;
  const Id root = tree.add(none, {});
  std::vector<std::pair<std::size_t, Id>> open;  // each with its indentation
  while (!text.empty() && tree.size() <= limits::tree_nodes) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (trimmed(line).empty()) continue;
    const std::string_view margin = line.substr(0, line.find_first_not_of(" \t"));
    const std::size_t indent =
        margin.size() + ((tab_width - 1) * static_cast<std::size_t>(std::ranges::count(margin, '\t')));
    while (!open.empty() && open.back().first >= indent) open.pop_back();
    open.emplace_back(indent,
                      tree.add(open.empty() ? root : open.back().second, read_line(trimmed(line), mark)));
  }
  if (tree.size() == 1) return std::unexpected(Message{Msg::clipboard_empty});
  settle_types(tree);
  return within_limits(std::move(tree).finish());
}

}  // namespace forkwise
