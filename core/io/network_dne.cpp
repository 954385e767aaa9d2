// Netica's DNET format.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/io/network_dne_outline.hpp"
#include "core/io/network_formats.hpp"
#include "core/limits.hpp"

namespace forkwise::netfile {
namespace {

using dne::Block;
using dne::Key;
using dne::number_in;

std::vector<Token> per_state(const dne::Value& value) {
  return value.entries(limits::node_states, Msg::netfile_too_many_states);
}

std::vector<Token> per_parent(const dne::Value& value) {
  return value.entries(limits::node_parents, Msg::netfile_too_many_parents);
}

std::vector<Token> per_cell(const dne::Value& value) {
  return value.entries(limits::network_entries, Msg::netfile_too_many_entries);
}

double must_be_number(const Token& entry) {
  const std::optional<double> number = number_in(entry);
  if (!number || std::isnan(*number))
    refuse(entry.at, Msg::netfile_expected_number, {{"found", entry.text()}});
  return *number;
}

bool is_number(const Token& entry) { return number_in(entry).has_value(); }

/// Netica's mark for a combination of the parents that cannot occur.
bool is_impossible(const Token& entry) { return entry.raw == "@imposs"; }
bool is_undefined(const Token& entry) {
  return entry.raw == "@undef" || entry.raw == "*" || entry.raw.empty();
}
bool is_unset(const Token& entry) { return is_impossible(entry) || is_undefined(entry); }

bool is_continuous(const Block& node) { return is_word(node[Key::discrete].text(), "false"); }

bool is_constant(const Block& node) {
  const std::string kind = node[Key::kind].text();
  return is_word(kind, "constant") || is_word(kind, "assume");
}

/// The table that counts, as a node may have both.
Key table_key(const Block& node) {
  const bool prefers_function = is_word(node[Key::chance].text(), "determin") || !node[Key::probs].is_given();
  return prefers_function && node[Key::functable].is_given() ? Key::functable : Key::probs;
}

NodeKind kind_of(const Block& node) {
  const std::string kind = node[Key::kind].text();
  if (is_word(kind, "decision")) return NodeKind::decision;
  if (is_word(kind, "utility")) return NodeKind::utility;
  if (is_word(kind, "disconnected")) refuse(node.at, Msg::netfile_disconnected);
  if (!kind.empty() && !is_word(kind, "nature"))
    refuse(node.at, Msg::netfile_unsupported_kind, {{"kind", kind}});
  if (table_key(node) == Key::probs) return NodeKind::chance;
  const std::vector<Token> results = per_cell(node[Key::functable]);
  return results.empty() || std::ranges::any_of(results, is_unset) ? NodeKind::chance
                                                                   : NodeKind::deterministic;
}

/// Each by its name, or else its title, its level or interval, or its place.
std::vector<std::string> states_of(const Block& node) {
  const std::vector<Token> names = per_state(node[Key::states]);
  const std::vector<Token> titles = per_state(node[Key::statetitles]);
  const std::vector<Token> levels = per_state(node[Key::levels]);
  const bool has_intervals = is_continuous(node);
  if (has_intervals && levels.size() < 2 && names.empty()) refuse(node.at, Msg::netfile_continuous);
  const std::size_t by_levels = levels.size() - (has_intervals && !levels.empty() ? 1 : 0);
  std::size_t count = !names.empty() ? names.size() : by_levels > 0 ? by_levels : titles.size();
  if (const dne::Value& declared = node[Key::numstates]; count == 0 && declared.is_given()) {
    static constexpr Syntax plain(";", "", '/');
    count = Lexer(declared.raw, plain, declared.at).count();
    check_limit(count, limits::node_states, Msg::netfile_too_many_states, declared.at);
  }
  if (by_levels > 0) check_count(levels.size(), count + (has_intervals ? 1 : 0), node[Key::levels].at);

  std::vector<std::string> states(count);
  std::set<std::string> taken;
  for (std::size_t i = 0; i < count; ++i) {
    if (i < names.size()) states[i] = names[i].text();
    if (!states[i].empty()) continue;
    if (i < titles.size()) states[i] = titles[i].text();
    if (states[i].empty() && i < by_levels) {
      states[i] = levels[i].text();
      if (has_intervals && levels[i].raw != levels[i + 1].raw) states[i] += " to " + levels[i + 1].text();
    }
    // Titles and levels need not differ.
    if (!states[i].empty() && !taken.insert(states[i]).second) states[i] += " #" + std::to_string(i);
  }
  return states;
}

void add_node(const Block& block, Draft& draft) {
  for (const Token& delay : per_parent(block[Key::delays])) {
    if (!delay.raw.empty() && number_in(delay) != 0)
      refuse(delay.at, Msg::netfile_dynamic, {{"key", "delays"}});
  }
  NetworkNode node{block.name, block[Key::title].text(), block[Key::comment].text(), kind_of(block)};
  if (node.kind != NodeKind::utility) node.states = states_of(block);
  if (block[Key::evidence].is_given() || block[Key::likelihood].is_given() || block[Key::value].is_given())
    draft.remark(Msg::netfile_findings_left, block.name);
  const std::vector<Token> center = per_state(block[Key::center]);
  draft.add(
      std::move(node), block.at,
      center.size() == 2 ? position_of(must_be_number(center[0]), must_be_number(center[1])) : std::nullopt);
}

/// Reads one node's table, once it is connected.
class TableReader {
 public:
  TableReader(const Block& block, Draft& draft, Index node, TableShape shape)
      : block_(block), draft_(draft), node_(node), shape_(shape), has_intervals_(is_continuous(block)) {
    for (const Token& level : per_state(block[Key::levels])) {
      levels_.push_back(must_be_number(level));
      by_level_.emplace(levels_.back(), levels_.size() - 1);
    }
  }

  void read() && {
    const Key key = table_key(block_);
    const std::size_t at = block_[key].at;
    const std::vector<Token> entries = per_cell(block_[key]);
    const bool is_all_undefined = std::ranges::all_of(entries, is_undefined);
    if (is_all_undefined && !block_[Key::equation].text().empty())
      refuse(block_[Key::equation].at, Msg::netfile_equation, {{"key", "equation"}});
    if (is_all_undefined) {
      draft_.fill_undefined(node_, block_.at);
      return;
    }
    if (std::ranges::any_of(entries, is_undefined)) draft_.remark(Msg::netfile_tables_assumed, block_.name);
    const NodeKind kind = draft_[node_].kind;
    // In "probs" too, a state may stand for the row that is sure of it.
    const bool lists_states = key == Key::functable || (entries.size() == shape_.rows && shape_.columns > 1 &&
                                                        std::ranges::none_of(entries, is_number));
    check_count(entries.size(), lists_states ? shape_.rows : shape_.size(), at);
    numbers_.reserve(shape_.size());
    for (std::size_t row = 0; row < shape_.rows; ++row) {
      if (kind == NodeKind::utility) {
        numbers_.push_back(is_unset(entries[row]) ? 0 : must_be_number(entries[row]));
      } else if (kind == NodeKind::deterministic) {
        numbers_.push_back(state_of(entries[row]));
      } else if (lists_states) {
        add_sure_row(entries[row]);
      } else {
        add_row(std::span(entries).subspan(row * shape_.columns, shape_.columns));
      }
    }
    draft_.fill(node_, std::move(numbers_), at);
  }

 private:
  void add_even_row() { numbers_.insert(numbers_.end(), shape_.columns, 1.0 / shape_.columns); }

  void add_sure_row(const Token& entry) {
    if (is_unset(entry)) {
      add_even_row();
      return;
    }
    const Index sure = state_of(entry);
    for (Index state = 0; state < shape_.columns; ++state) numbers_.push_back(state == sure ? 1 : 0);
  }

  void add_row(std::span<const Token> row) {
    if (std::ranges::all_of(row, is_unset)) {
      add_even_row();
      return;
    }
    for (const Token& entry : row) numbers_.push_back(is_impossible(entry) ? 0 : must_be_number(entry));
  }

  /// An interval holds its lower end, and the outermost holds both.
  [[nodiscard]] double interval_of(double value) const {
    const bool rises = levels_.front() <= levels_.back();
    const auto next = static_cast<std::size_t>(
        std::ranges::partition_point(levels_,
                                     [&](double level) { return rises ? level < value : level > value; }) -
        levels_.begin());
    if (next == levels_.size()) return -1;
    if (levels_[next] != value) return next - 1.0;
    return rises ? std::min(next, levels_.size() - 2) : std::max<std::size_t>(next, 1) - 1;
  }

  /// From a name, "#" and a place, or a value.
  [[nodiscard]] Index state_of(const Token& entry) const {
    const std::optional<double> value = number_in(entry);
    const Index named = draft_.find_state(node_, entry.raw);
    // A state may be called Inf.
    if (named != none && (!value || !std::isfinite(*value) || levels_.empty())) return named;
    double place = -1;
    if (entry.raw.starts_with('#')) {
      place = number_in({entry.raw.substr(1)}).value_or(-1);
    } else if (value && has_intervals_ && levels_.size() > 1) {
      place = interval_of(*value);
    } else if (value && !levels_.empty()) {
      if (const auto found = by_level_.find(*value); found != by_level_.end() && found->first == *value)
        place = found->second;
    } else if (value) {
      place = *value;
    }
    if (place >= 0 && place < draft_[node_].states.size() && place == std::floor(place))
      return static_cast<Index>(place);
    return draft_.state_named(node_, entry.text(), entry.at);
  }

  const Block& block_;
  Draft& draft_;
  Index node_;
  TableShape shape_;
  bool has_intervals_;
  std::vector<double> levels_;
  std::map<double, std::size_t> by_level_;
  std::vector<double> numbers_;
};

}  // namespace

void read_dne(std::string_view text, Draft& draft) {
  const dne::Outline outline = dne::read_outline(text, draft);
  draft.name = outline.net[Key::title].text();
  if (draft.name.empty()) draft.name = outline.net.name;
  draft.description = outline.net[Key::comment].text();

  std::set<std::string> constants;
  std::vector<const Block*> blocks;
  for (const Block& block : outline.nodes) {
    draft.subject = block.name;
    if (is_constant(block)) {
      constants.insert(block.name);
      draft.remark(Msg::netfile_constants_left, block.name);
    } else {
      add_node(block, draft);
      blocks.push_back(&block);
    }
  }
  for (Index node = 0; node < blocks.size(); ++node) {
    const Block& block = *blocks[node];
    draft.subject = block.name;
    std::vector<Index> parents;
    for (const Token& entry : per_parent(block[Key::parents])) {
      const std::string parent = entry.text();
      if (is_undefined(entry)) refuse(entry.at, Msg::netfile_disconnected);
      if (constants.contains(parent)) refuse(entry.at, Msg::netfile_constant_parent, {{"name", parent}});
      draft.add_parent(parents, parent, entry.at);
    }
    const TableShape shape = draft.connect(node, std::move(parents), block.at);
    // A decision's table is a policy, which Forkwise finds itself.
    if (draft[node].kind != NodeKind::decision) TableReader(block, draft, node, shape).read();
  }
}

}  // namespace forkwise::netfile
