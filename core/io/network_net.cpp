// Hugin's NET language, which SamIam, UnBBayes, bnlearn, gRain and aGrUM also write.
#include <array>

#include "core/io/network_export.hpp"
#include "core/io/network_formats.hpp"
#include "core/io/network_lexer.hpp"
#include "core/limits.hpp"

namespace forkwise::netfile {
namespace {

constexpr Syntax net_syntax("{}()=;|", ",", '%');

/// Numbered and interval nodes may leave their states' labels empty.
void name_by_values(std::vector<std::string>& states, const std::vector<std::string>& values,
                    std::string_view subtype) {
  const std::size_t extra = subtype == "interval" ? 1 : 0;
  if (subtype == "boolean" && (states.empty() || states == std::vector<std::string>(2)))
    states = {"false", "true"};
  if (states.empty() && !values.empty()) states.resize(values.size() - extra);
  if (values.size() != states.size() + extra) return;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i].empty()) states[i] = extra == 0 ? values[i] : values[i] + " - " + values[i + 1];
  }
}

class NetReader {
 public:
  NetReader(std::string_view text, Draft& draft) : in_(text, net_syntax), draft_(draft) {}

  void read() {
    while (!in_.at_end()) {
      draft_.subject.clear();
      if (in_.take(';')) continue;
      const Token word = in_.name();
      if (word.raw == "net" || word.raw == "class") {
        read_header(word);
      } else {
        read_statement(word);
      }
    }
    for (const std::size_t at : potentials_) {
      draft_.subject.clear();
      in_.seek(at);
      read_potential();
    }
    for (Index node = 0; node < draft_.size(); ++node) {
      if (draft_.is_connected(node)) continue;
      draft_.connect(node, {}, node_places_[node]);
      draft_.fill_undefined(node, node_places_[node]);
    }
    draft_.flip_positions();
  }

 private:
  /// A class holds its nodes among its attributes.
  void read_header(const Token& keyword) {
    const std::string name = in_.at_name() ? in_.name().text() : "";
    if (std::exchange(has_header_, true)) refuse(keyword.at, Msg::netfile_second_network, {{"name", name}});
    draft_.name = name;
    for (in_.expect('{'); !in_.take('}'); draft_.subject.clear()) {
      if (in_.take(';')) continue;
      const Token word = in_.name();
      if (!in_.take('=')) {
        read_statement(word);
        continue;
      }
      if ((word.raw == "name" || word.raw == "label") && in_.at_name()) draft_.name = in_.name().text();
      if (word.raw == "HR_Desc" && in_.at_name()) draft_.description = in_.name().text();
      in_.skip_value();
    }
  }

  void read_statement(Token word) {
    if (word.raw == "potential") {
      // They are read last, as nodes may follow them.
      potentials_.push_back(in_.place());
      check_limit(potentials_.size(), limits::network_nodes, Msg::netfile_too_many_nodes, word.at);
      while (!in_.take('{')) in_.any();
      in_.skip_block();
      return;
    }
    const bool is_continuous = word.raw == "continuous";
    if (is_continuous || word.raw == "discrete") word = in_.name();
    const bool is_supported = word.raw == "node" || word.raw == "decision" || word.raw == "utility";
    if (!is_supported && word.raw != "function" && word.raw != "instance" && word.raw != "temporal")
      refuse(word.at, Msg::netfile_unexpected, {{"found", word.text()}});
    std::string name = in_.name().text();
    if (!is_supported && name == "node" && in_.at_name()) name = in_.name().text();
    draft_.subject = name.substr(0, is_supported ? name.size() : name.find(':'));
    if (is_continuous) refuse(word.at, Msg::netfile_continuous);
    if (!is_supported) refuse(word.at, Msg::netfile_unsupported_kind, {{"kind", word.text()}});
    const NodeKind kind = word.raw == "node"       ? NodeKind::chance
                          : word.raw == "decision" ? NodeKind::decision
                                                   : NodeKind::utility;
    read_node({.name = std::move(name), .kind = kind}, word.at);
  }

  /// The key of a block's next attribute, whose value then follows.
  std::optional<Token> next_key() {
    while (in_.take(';')) continue;
    if (in_.take('}')) return std::nullopt;
    const Token key = in_.name();
    in_.expect('=');
    return key;
  }

  std::vector<std::string> read_list() {
    std::vector<std::string> items;
    for (in_.expect('('); !in_.take(')');) {
      const Token item = in_.name();
      add_state(items, item.text(), item.at);
      // aGrUM writes intervals such as [0;5[ without quotes.
      if (item.raw.starts_with('[') && !item.is_quoted && in_.take(';'))
        items.back() += ';' + in_.name().text();
    }
    return items;
  }

  void read_node(NetworkNode node, std::size_t at) {
    std::optional<Position> position;
    std::vector<std::string> values;
    std::string_view subtype;
    for (in_.expect('{'); const std::optional<Token> key = next_key(); in_.skip_value()) {
      if (key->raw == "states") node.states = read_list();
      if (key->raw == "state_values") values = read_list();
      if (key->raw == "subtype") subtype = in_.name().raw;
      if (key->raw == "label" && in_.at_name()) node.label = in_.name().text();
      if (key->raw == "HR_Desc" && in_.at_name()) node.note = in_.name().text();
      std::array<double, 2> xy{};
      if (key->raw == "position" && in_.take('(') && in_.numbers(xy) == xy.size())
        position = position_of(xy[0], xy[1]);
    }
    name_by_values(node.states, values, subtype);
    draft_.add(std::move(node), at, position);
    node_places_.push_back(at);
  }

  /// Its brackets only repeat what the order of the numbers says.
  std::vector<double> read_data(std::size_t size, std::size_t at) {
    std::vector<double> numbers(size);
    std::size_t count = in_.numbers(numbers);
    while (in_.take('(') || in_.take(')')) count = in_.numbers(numbers, count);
    if (in_.peek() != ';' && in_.peek() != '}') in_.refuse_next(Msg::netfile_expected_number);
    check_count(count, size, at);
    return numbers;
  }

  bool has_content() {
    while (in_.take('(') || in_.take(')')) continue;
    return in_.peek() != ';';
  }

  void read_potential() {
    in_.expect('(');
    const Token name = in_.name();
    const Index node = draft_.node_named(name.text(), name.at);
    draft_.subject = draft_[node].name;
    std::vector<Index> parents;
    for (const bool has_bar = in_.take('|'); has_bar && in_.at_name();) {
      const Token parent = in_.name();
      draft_.add_parent(parents, parent.text(), parent.at);
    }
    in_.expect(')');
    const TableShape shape = draft_.connect(node, std::move(parents), name.at);
    if (draft_[node].kind == NodeKind::decision)
      return;  // any table is a policy, which Forkwise finds itself
    bool has_data = false;
    bool has_model = false;
    for (in_.expect('{'); const std::optional<Token> key = next_key(); in_.skip_value()) {
      if (key->raw == "model_data") has_model = has_content();
      if (key->raw != "data" || !has_content()) continue;
      draft_.fill(node, read_data(shape.size(), key->at), key->at, RowsHold::counts);
      has_data = true;
    }
    if (has_data) return;
    if (has_model) refuse(name.at, Msg::netfile_equation, {{"key", "model_data"}});
    draft_.fill_undefined(node, name.at);
  }

  Lexer in_;
  Draft& draft_;
  bool has_header_ = false;
  std::vector<std::size_t> node_places_;
  std::vector<std::size_t> potentials_;
};

/// Not every reader of NET knows an escaped quote.
std::string net_string(std::string_view text) {
  return '"' + escaped(text, "\\\"\n", {"\\\\", "'", "\\n"}) + '"';
}

std::string attribute(const std::string& key, const std::string& value) {
  return "    " + key + " = " + value + ";\n";
}

std::string node_block(const NetworkNode& node, const Position* position) {
  const std::string keyword = node.is_random()                  ? "node "
                              : node.kind == NodeKind::decision ? "decision "
                                                                : "utility ";
  std::string text = '\n' + keyword + node.name + "\n{\n";
  if (!node.label.empty()) text += attribute("label", net_string(node.label));
  if (position != nullptr) text += attribute("position", '(' + listed(*position) + ')');
  std::vector<std::string> states;
  for (const std::string& state : node.states) states.push_back(net_string(state));
  if (!states.empty()) text += attribute("states", '(' + join(states, " ") + ')');
  if (!node.note.empty()) text += attribute("HR_Desc", net_string(node.note));
  return text + "}\n";
}

/// With a level of brackets for each parent.
std::string nested_data(const Network& network, const NetworkNode& node) {
  const TableShape shape = shape_of(*network.nodes, node);
  const auto brackets_before = [&](std::size_t row) {
    std::size_t count = node.is_random() || node.parents.empty() ? 1 : 0;
    for (std::size_t i = node.parents.size(); i-- > 0; ++count) {
      const std::size_t states = network[node.parents[i]].states.size();
      if (row % states != 0) break;
      row /= states;
    }
    return count;
  };
  std::string text;
  for (std::size_t row = 0; row < shape.rows; ++row) {
    const std::size_t opened = brackets_before(row);
    if (row > 0) text += opened > 0 ? "\n        " : " ";
    text += std::string(opened, '(') + listed(row_of(node, shape, row)) +
            std::string(brackets_before(row + 1), ')');
  }
  return text;
}

}  // namespace

void read_net(std::string_view text, Draft& draft) { NetReader(text, draft).read(); }

std::string write_net(const NetworkFile& file) {
  const Network& network = file.network;
  std::string text = "net\n{\n" + attribute("node_size", "(80 40)");
  if (!file.name.empty()) text += attribute("name", net_string(file.name));
  if (!file.description.empty()) text += attribute("HR_Desc", net_string(file.description));
  text += "}\n";
  std::vector<Position> positions = network.positions;
  flip(positions);
  for (Index node = 0; node < network.size(); ++node)
    text += node_block(network[node], positions.empty() ? nullptr : &positions[node]);
  for (const Shared<NetworkNode>& node : *network.nodes) {
    text += "\npotential (" + node->name;
    if (!node->parents.empty()) text += " | " + join(parent_names(network, *node), " ");
    text += ")\n{\n";
    if (node->kind != NodeKind::decision) text += attribute("data", nested_data(network, *node));
    text += "}\n";
  }
  return text;
}

}  // namespace forkwise::netfile
