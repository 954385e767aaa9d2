#include "core/io/network_export.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::netfile {
namespace {

using enum NetworkFormat;

constexpr auto format_names = std::to_array<std::string_view>({"BIF", "XMLBIF", "XDSL", "NET", "DNE", "UAI"});

bool is_keyword(const std::string& name, NetworkFormat format) {
  constexpr std::string_view of_bif = " default discrete network probability property table type variable ";
  constexpr std::string_view of_net =
      " class continuous data decision discrete experience function instance net node potential states "
      "temporal utility ";
  return (format == bif && of_bif.contains(' ' + name + ' ')) ||
         (format == net && of_net.contains(' ' + name + ' '));
}

/// A letter, then letters, digits and underscores. Signs are spelled out, so that <5 and >5 keep their sense.
std::string identifier(std::string_view name, NetworkFormat format) {
  constexpr std::u32string_view signs = U"<>=+≤≥";
  constexpr auto spellings = std::to_array<std::u32string_view>({U"lt", U"gt", U"eq", U"plus", U"le", U"ge"});
  std::u32string word;
  bool has_gap = false;
  for (const char32_t c : decode(name)) {
    const bool is_kept = is_digit(c) || (is_letter(c) && !is_space(c) && (c < 0x80 || format == xdsl));
    const bool is_minus = c == '-' && word.empty();
    if (!is_kept && !is_minus && !signs.contains(c)) {
      has_gap = true;
      continue;
    }
    if (!word.empty() && (has_gap || !is_kept)) word += '_';
    word += is_kept ? std::u32string_view(&c, 1) : is_minus ? U"minus" : spellings[signs.find(c)];
    has_gap = !is_kept;
  }
  const bool starts_well = !word.empty() && is_letter(word.front()) && (word.front() != '_' || format == net);
  const std::string legal = (starts_well ? "" : "x") + encode(word);
  return is_keyword(legal, format) ? legal + '_' : legal;
}

std::string legal_name(const std::string& name, NetworkFormat format, bool is_state) {
  if (format == xmlbif || (format == net && is_state)) {
    const std::string line = escaped(on_one_line(name), format == net ? "\"" : "", {"'"});
    if (trimmed(line).empty()) return "x";
    return format == net ? line : std::string(trimmed(line));
  }
  const bool is_numeral = !name.empty() && std::ranges::all_of(name, is_digit);
  return format == bif && is_state && is_numeral ? name : identifier(name, format);
}

bool is_usable(const Nodes& nodes, const NetworkNode& node) {
  const auto is_sound = [&](double number) {
    if (node.kind != NodeKind::deterministic) return std::isfinite(number);
    return number >= 0 && number < node.states.size() && number == std::floor(number);
  };
  return node.table->size() == shape_of(nodes, node).size() &&
         std::ranges::all_of(node.table->numbers, is_sound);
}

bool needs_full_table(const Nodes& nodes, const NetworkNode& node, NetworkFormat format) {
  if (node.kind == NodeKind::deterministic) return format != xdsl;
  return node.kind == NodeKind::noisy && (format != xdsl || inert_states(nodes, node).empty());
}

}  // namespace

std::vector<std::string> legal_names(std::span<const std::string> names, NetworkFormat format,
                                     bool are_states) {
  std::vector<std::string> legal;
  std::vector<std::size_t> changed;
  std::map<std::string, std::size_t> last_suffix;  // of every name that is taken
  for (const std::string& name : names) {
    legal.push_back(legal_name(name, format, are_states));
    if (legal.back() != name || !last_suffix.emplace(name, 1).second) changed.push_back(legal.size() - 1);
  }
  for (const std::size_t place : changed) {
    const std::string stem = legal[place];
    // In BIF a numeral may stand only alone.
    const std::string start = format == bif && is_digit(stem.front()) ? 'x' + stem : stem;
    while (!last_suffix.emplace(legal[place], 1).second)
      legal[place] = start + '_' + std::to_string(++last_suffix[stem]);
  }
  return legal;
}

std::vector<Index> inert_states(const Nodes& nodes, const NetworkNode& node) {
  const TableShape shape = shape_of(nodes, node);
  std::vector<Index> inert;
  std::size_t row = 0;
  for (const Index parent : node.parents) {
    Index found = none;
    for (Index state = 0; state < nodes[parent]->states.size(); ++state) {
      const std::span<const double> effects = row_of(node, shape, row++).first(shape.columns - 1);
      if (std::ranges::all_of(effects, [](double chance) { return chance == 0; })) found = state;
    }
    if (found == none) return {};
    inert.push_back(found);
  }
  return inert;
}

std::expected<NetworkFile, Message> fitted(const NetworkFile& file, NetworkFormat format) {
  const auto refusal = [&](Msg cause, const std::string& node = "") {
    return std::unexpected(Message{cause,
                                   {{"format", std::string(format_names[std::to_underlying(format)])},
                                    {"node", node},
                                    {"limit", format_count(limits::network_entries)}}});
  };
  const Nodes& given = *file.network.nodes;
  const Objective& objective = file.network.objective;
  if (format == dne || format == uai) return refusal(Msg::netfile_not_written);
  if (given.empty()) return refusal(Msg::netfile_no_nodes);

  std::vector<std::string> names;
  std::size_t entries = 0;
  for (const Shared<NetworkNode>& node : given) {
    if (!node->is_random() && format == bif) return refusal(Msg::netfile_bif_decides, node->title());
    if (!node->is_random() && (!objective.is_risk_neutral() || objective.has_effects))
      return refusal(Msg::netfile_objective);
    if (!is_usable(given, *node)) return refusal(Msg::netfile_incomplete, node->title());
    names.push_back(node->name);
    entries += node->table->size();
  }
  names = legal_names(names, format);

  Nodes nodes;
  for (NetworkNode node : given) {
    if (needs_full_table(given, node, format)) {
      std::optional<std::vector<double>> table = expanded(given, node, node.table->numbers);
      if (table) entries = entries - node.table->size() + table->size();
      if (!table || entries > limits::network_entries)
        return refusal(Msg::netfile_too_large_to_expand, node.title());
      node.kind = NodeKind::chance;
      node.table = CellTable{std::move(*table)};
    }
    if (node.kind == NodeKind::utility) {
      change(node.table, [&](CellTable& table) {
        for (double& payoff : table.numbers) payoff *= sign_of(objective.goal);
      });
    }
    if (node.name != names[nodes.size()]) node.label = node.title();
    node.name = names[nodes.size()];
    node.states = legal_names(node.states, format, true);
    nodes.emplace_back(std::move(node));
  }
  return NetworkFile{file.name, file.description, {std::move(nodes), file.network.positions}};
}

std::vector<std::string> parent_names(const Network& network, const NetworkNode& node) {
  std::vector<std::string> names;
  for (const Index parent : node.parents) names.push_back(network[parent].name);
  return names;
}

std::span<const double> row_of(const NetworkNode& node, const TableShape& shape, std::size_t row) {
  return std::span(node.table->numbers).subspan(row * shape.columns, shape.columns);
}

std::string listed(std::span<const double> numbers, std::string_view separator) {
  std::string text;
  for (const double number : numbers) {
    if (!text.empty()) text += separator;
    text += format_exact(number);
  }
  return text;
}

std::string listed(Position position, std::string_view separator) {
  return listed(std::array<double, 2>{std::round(position.x), std::round(position.y)}, separator);
}

std::string escaped(std::string_view text, std::string_view characters,
                    std::initializer_list<std::string_view> replacements) {
  std::string result;
  for (const char c : text) {
    if (const std::size_t place = characters.find(c); place != std::string_view::npos) {
      result += replacements.begin()[place];
    } else if (static_cast<unsigned char>(c) >= ' ' || c == '\t' || c == '\n') {
      result += c;
    }
  }
  return result;
}

}  // namespace forkwise::netfile
