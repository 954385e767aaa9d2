#include "core/io/network_dne_outline.hpp"

#include <algorithm>
#include <map>

#include "core/limits.hpp"

namespace forkwise::netfile::dne {
namespace {

constexpr Syntax syntax("{}()=;,", "", '/');

/// In the order of Key.
constexpr auto keys = std::to_array<std::string_view>(
    {"kind", "discrete", "chance", "states", "statetitles", "numstates", "levels", "parents", "delays",
     "probs", "functable", "equation", "evidence", "likelihood", "value", "title", "comment", "center"});

class OutlineReader {
 public:
  OutlineReader(std::string_view text, Draft& draft)
      : in_(text, syntax), draft_(draft), bytes_(text.size()) {}

  Outline read() && {
    // A file that came by mail may have other text before its identifier.
    if (const std::size_t mark = in_.rest().find("// ~->[DNET-"); mark < in_.rest().find("bnet"))
      in_.seek(mark);
    while (!in_.at_end()) {
      if (in_.take(';')) continue;
      const Token word = in_.name();
      if (word.raw != "bnet") {
        read_block(word);
        continue;
      }
      const std::string name = in_.name().text();
      if (!outline_.net.name.empty()) refuse(word.at, Msg::netfile_second_network, {{"name", name}});
      outline_.net.name = name;
      read_bases();
      read_fields(outline_.net, [&](const Token& inner) { read_block(inner); });
    }
    return std::move(outline_);
  }

 private:
  /// From brace to brace. `read_inner` takes the rest of each block inside.
  template <class ReadInner>
  void read_fields(Block& block, const ReadInner& read_inner) {
    for (in_.expect('{'); !in_.take('}');) {
      if (in_.take(';')) continue;
      const Token key = in_.name();
      if (!in_.take('=')) {
        read_inner(key);
        continue;
      }
      const std::size_t at = in_.place();
      const std::string_view rest = in_.rest();
      in_.skip_value();
      const auto known = static_cast<std::size_t>(std::ranges::find(keys, key.raw) - keys.begin());
      if (known < keys.size()) block.values[known] = {rest.substr(0, rest.size() - in_.rest().size()), at};
    }
  }

  std::vector<Token> read_bases() {
    std::vector<Token> bases;
    if (!in_.take('(')) return bases;
    while (!in_.take(')')) {
      if (!in_.take(',')) bases.push_back(in_.name());
      check_limit(bases.size(), limits::node_parents, Msg::netfile_too_many_parents, in_.place());
    }
    return bases;
  }

  void skip_head() {
    if (in_.at_name()) in_.name();
    read_bases();
  }

  void skip_inner() {
    skip_head();
    in_.expect('{');
    in_.skip_block();
  }

  void read_block(const Token& word) {
    const bool is_class = word.raw == "define";
    if ((is_class ? in_.name() : word).raw != "node") {
      skip_inner();
      return;
    }
    Block node{in_.name().text(), word.at};
    draft_.subject = node.name;
    check_limit(outline_.nodes.size() + classes_.size() + 1, limits::network_nodes,
                Msg::netfile_too_many_nodes, word.at);
    const std::vector<Token> bases = read_bases();
    read_fields(node, [&](const Token& inner) { read_inside_node(inner, node); });
    inherit(node, bases);
    if (is_class) {
      classes_[node.name] = node;
    } else {
      outline_.nodes.push_back(std::move(node));
    }
    draft_.subject.clear();
  }

  void read_inside_node(const Token& word, Block& node) {
    if (word.raw != "visual" || node[Key::center].is_given()) {
      skip_inner();
      return;
    }
    skip_head();
    Block visual;
    read_fields(visual, [&](const Token&) { skip_inner(); });
    node.values[std::to_underlying(Key::center)] = visual[Key::center];
  }

  void inherit(Block& node, const std::vector<Token>& bases) {
    const auto own = node.values;
    for (const Token& base : bases) {
      const auto found = classes_.find(base.text());
      if (found == classes_.end()) refuse(base.at, Msg::netfile_unknown_class, {{"name", base.text()}});
      for (std::size_t key = 0; key < keys.size(); ++key) {
        const Value& offered = found->second.values[key];
        if (own[key].is_given() || !offered.is_given()) continue;
        // Each heir reads the text again, so it counts as if it were written out.
        bytes_ += offered.raw.size();
        if (bytes_ > limits::file_bytes)
          refuse(base.at, Msg::file_too_large, {{"limit", format_count(limits::file_bytes >> 20U)}});
        if (node.values[key].is_given() && node.values[key].raw != offered.raw)
          refuse(base.at, Msg::netfile_classes_clash, {{"key", std::string(keys[key])}});
        node.values[key] = offered;
      }
    }
  }

  Lexer in_;
  Draft& draft_;
  std::size_t bytes_;
  Outline outline_;
  std::map<std::string, Block> classes_;
};

}  // namespace

std::vector<Token> Value::entries(std::size_t limit, Msg excess) const {
  std::vector<Token> found;
  Lexer in(raw, syntax, at);
  // The mark before the next token, or 0 after an entry.
  for (char before = 0; !in.at_end();) {
    const char mark = in.at_name() ? 0 : in.peek();
    const Token token = in.any();
    const bool is_gap = (mark == ',' && (before == '(' || before == ',')) || (mark == ')' && before == ',');
    if (mark == 0 || is_gap) found.push_back(is_gap ? Token{{}, token.at} : token);
    check_limit(found.size(), limit, excess, at);
    before = mark;
  }
  return found;
}

std::string Value::text() const {
  std::string joined;
  for (Lexer in(raw, syntax, at); in.at_name();) joined += in.name().text();
  return joined;
}

Outline read_outline(std::string_view text, Draft& draft) { return OutlineReader(text, draft).read(); }

std::optional<double> number_in(const Token& entry) {
  return entry.is_quoted ? std::nullopt : Lexer(entry.raw, syntax).number();
}

}  // namespace forkwise::netfile::dne
