// BIF: Cozman's Interchange Format, versions 0.1 and 0.15, as JavaBayes, bnlearn, pgmpy and aGrUM write it.
#include <algorithm>

#include "core/io/network_export.hpp"
#include "core/io/network_formats.hpp"
#include "core/io/network_interchange.hpp"
#include "core/io/network_lexer.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::netfile {
namespace {

constexpr Syntax bif_syntax("{}();", ",|", '/');

/// The longest unquoted state with spaces or brackets in it that a row's label is searched for.
constexpr std::size_t longest_loose_state = 200;

/// At its commas, or only at those outside brackets, as intervals such as (0,5] need.
std::vector<std::string> split_states(std::string_view list, bool minds_brackets, std::size_t at) {
  std::vector<std::string> states;
  std::size_t start = 0;
  bool is_inside = false;
  for (std::size_t i = 0; i <= list.size(); ++i) {
    if (i == list.size() || (list[i] == ',' && !is_inside)) {
      add_state(states, as_utf8(trimmed(list.substr(start, i - start))), at);
      start = i + 1;
    } else if (minds_brackets && std::string_view("([])").contains(list[i])) {
      is_inside = !is_inside && (list[i] == '(' || list[i] == '[');
    }
  }
  return states;
}

class BifReader {
 public:
  BifReader(std::string_view text, Draft& draft) : in_(text, bif_syntax), draft_(draft) {}

  void read() {
    std::vector<std::size_t> early;  // tables that come before their variables
    while (!in_.at_end()) {
      draft_.subject.clear();
      // Anything may stand between blocks.
      const Token word = in_.any();
      if (word.is_quoted) continue;
      if (word.raw == "{") in_.skip_block();
      if (word.raw == "network") read_header(word.at);
      if (word.raw == "variable") read_variable(word.at);
      if (word.raw != "probability") continue;
      const std::size_t at = in_.place();
      const bool is_ready = skip_known_names();
      in_.seek(at);
      if (is_ready) {
        read_probability();
      } else {
        early.push_back(at);
        check_limit(early.size(), limits::network_nodes, Msg::netfile_too_many_nodes, at);
      }
    }
    for (const std::size_t at : early) {
      draft_.subject.clear();
      in_.seek(at);
      read_probability();
    }
  }

 private:
  bool skip_known_names() {
    in_.expect('(');
    while (in_.at_name()) {
      if (draft_.find(in_.name().text()) == none) return false;
    }
    return true;
  }

  /// Free text up to a semicolon, unless that is between quotes on one line.
  std::string_view read_property() {
    const std::size_t at = in_.place();
    const std::string_view rest = in_.rest();
    std::size_t end = rest.find_first_of(";\"");
    for (; end != std::string_view::npos && rest[end] == '"'; end = rest.find_first_of(";\"", end + 1)) {
      const std::size_t close = rest.find_first_of("\"\r\n", end + 1);
      if (close != std::string_view::npos && rest[close] == '"') end = close;
    }
    if (end == std::string_view::npos) refuse(at, Msg::json_cut_short);
    in_.seek(at + end + 1);
    return rest.substr(0, end);
  }

  void read_header(std::size_t at) {
    std::string name;
    while (in_.at_name()) name += (name.empty() ? "" : " ") + in_.name().text();
    if (std::exchange(has_header_, true)) refuse(at, Msg::netfile_second_network, {{"name", name}});
    draft_.name = std::move(name);
    Properties properties;
    for (in_.expect('{'); !in_.take('}');) {
      if (in_.any().raw == "property") properties.read(read_property());
    }
    if (!properties.label.empty()) draft_.name = properties.label;
    draft_.description = properties.note;
  }

  void read_variable(std::size_t at) {
    NetworkNode node{.name = in_.name().text()};
    draft_.subject = node.name;
    Properties properties;
    is_loose_.push_back(false);
    for (in_.expect('{'); !in_.take('}');) {
      if (in_.take(';')) continue;
      const Token key = in_.name();
      if (key.raw == "property") {
        properties.read(read_property());
      } else if (key.raw == "type" && node.states.empty()) {
        node.states = read_type();
      } else {
        refuse(key.at, Msg::netfile_unexpected, {{"found", key.text()}});
      }
    }
    std::move(properties).add_to(draft_, std::move(node), at);
  }

  std::vector<std::string> read_type() {
    const std::size_t at = in_.place();
    std::string type;
    while (in_.at_name()) type += in_.name().raw;
    const std::string kind = type.substr(0, type.find('['));
    if (is_word(kind, "continuous")) refuse(at, Msg::netfile_continuous);
    if (!is_word(kind, "discrete")) refuse(at, Msg::netfile_unsupported_kind, {{"kind", kind}});
    static constexpr Syntax brackets("", "[]", 0);
    const std::size_t declared =
        kind == type ? 0 : Lexer(std::string_view(type).substr(kind.size()), brackets, at).count();
    check_limit(declared, limits::node_states, Msg::netfile_too_many_states, at);

    in_.expect('{');
    const std::size_t start = in_.place();
    const std::string_view rest = in_.rest();
    std::vector<std::string> states;
    while (in_.at_name()) add_state(states, in_.name().text(), at);
    if ((kind == type || states.size() == declared) && in_.take('}')) return states;

    // bnlearn and pgmpy write states with spaces and brackets in them, and no quotes.
    const std::string_view list = rest.substr(0, rest.find('}'));
    for (const bool minds_brackets : {false, true}) {
      std::vector<std::string> loose = split_states(list, minds_brackets, at);
      if (loose.size() != declared || list.contains('"') || std::ranges::count(loose, "") > 0) continue;
      in_.seek(start + list.size());
      in_.expect('}');
      is_loose_.back() = true;
      return loose;
    }
    in_.expect('}');
    refuse(at, Msg::netfile_state_count,
           {{"expected", format_count(declared)}, {"count", format_count(states.size())}});
  }

  Index read_state(Index parent) {
    if (is_loose_[parent]) {
      const std::size_t at = in_.place();
      std::string_view label = in_.rest().substr(0, longest_loose_state);
      label = label.substr(0, label.find('\n'));
      for (std::size_t end = 0; (end = label.find_last_of(",)")) != std::string_view::npos;) {
        label = label.substr(0, end);
        const Index state = draft_.find_state(parent, as_utf8(trimmed(label)));
        if (state == none) continue;
        in_.seek(at + end);
        return state;
      }
    }
    const Token name = in_.name();
    const Index state = name.is_quoted ? none : draft_.find_state(parent, name.raw);
    return state != none ? state : draft_.state_named(parent, name.text(), name.at);
  }

  void read_numbers(std::span<double> into, std::size_t at) {
    const std::size_t count = in_.numbers(into);
    if (in_.at_name()) in_.refuse_next(Msg::netfile_expected_number);
    if (in_.peek() != '}') in_.expect(';');
    check_count(count, into.size(), at);
  }

  void read_probability() {
    in_.expect('(');
    const Token name = in_.name();
    const Index node = draft_.node_named(name.text(), name.at);
    draft_.subject = draft_[node].name;
    std::vector<Index> parents;
    while (!in_.take(')')) {
      const Token parent = in_.name();
      draft_.add_parent(parents, parent.text(), parent.at);
    }
    TableParts table(draft_, node, parents, name.at);
    for (in_.expect('{'); !in_.take('}');) {
      const Token key = in_.any();
      if (key.raw == "(") {
        std::size_t row = 0;
        for (const Index parent : parents) row = (row * draft_[parent].states.size()) + read_state(parent);
        in_.expect(')');
        read_numbers(table.row(row, key.at), key.at);
      } else if (key.raw == "table") {
        read_numbers(table.whole(true, key.at), key.at);
      } else if (key.raw == "default") {
        read_numbers(table.default_row(key.at), key.at);
      } else if (key.raw == "property") {
        read_property();
      } else if (key.raw != ";") {
        refuse(key.at, Msg::netfile_unexpected, {{"found", key.text()}});
      }
    }
    std::move(table).finish();
  }

  Lexer in_;
  Draft& draft_;
  bool has_header_ = false;
  std::vector<bool> is_loose_;  // by node: whether its states are not single words
};

/// BIF has no escapes, and some readers end a property or a block at its mark even between quotes.
std::string bif_string(std::string_view text) {
  return '"' + escaped(on_one_line(text), "\";{}\\", {"'", ",", "(", ")", "/"}) + '"';
}

std::string property_line(const std::string& property) { return "  property " + property + ";\n"; }

std::string probability_block(const Network& network, const NetworkNode& node) {
  std::string text = "probability ( " + node.name;
  if (node.parents.empty()) return text + " ) {\n  table " + listed(node.table->numbers, ", ") + ";\n}\n";
  text += " | " + join(parent_names(network, node), ", ") + " ) {\n";
  const TableShape shape = shape_of(*network.nodes, node);
  for (std::size_t row = 0; row < shape.rows; ++row) {
    std::vector<std::string> label;
    for (const Index state : combination(*network.nodes, node.parents, row))
      label.push_back(network[node.parents[label.size()]].states[state]);
    text += "  (" + join(label, ", ") + ") " + listed(row_of(node, shape, row), ", ") + ";\n";
  }
  return text + "}\n";
}

}  // namespace

void read_bif(std::string_view text, Draft& draft) { BifReader(text, draft).read(); }

std::string write_bif(const NetworkFile& file) {
  const Network& network = file.network;
  const std::string name =
      file.name.empty() ? "unknown" : legal_names({&file.name, 1}, NetworkFormat::bif)[0];
  std::string text = "network " + name + " {\n";
  if (!file.name.empty() && name != file.name) text += property_line("label = " + bif_string(file.name));
  if (!file.description.empty()) text += property_line("description = " + bif_string(file.description));
  text += "}\n";
  for (Index node = 0; node < network.size(); ++node) {
    const std::vector<std::string>& states = network[node].states;
    text += "variable " + network[node].name + " {\n  type discrete [ " + std::to_string(states.size()) +
            " ] { " + join(states, ", ") + " };\n";
    for (const std::string& property : properties_of(network, node, bif_string))
      text += property_line(property);
    text += "}\n";
  }
  for (const Shared<NetworkNode>& node : *network.nodes) text += probability_block(network, *node);
  return text;
}

}  // namespace forkwise::netfile
