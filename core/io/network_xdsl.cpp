// Reads XDSL, the format of GeNIe and SMILE.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/io/network_formats.hpp"
#include "core/io/network_lexer.hpp"
#include "core/io/network_xml.hpp"
#include "core/limits.hpp"

namespace forkwise::netfile {
namespace {

constexpr Syntax spaced("", "", 0);

/// Calls `use` with each word of the element's text.
template <class Use>
void for_each_word(Element element, const Use& use) {
  const std::string text = text_of(element);
  for (Lexer in(text, spaced, place_of(element)); !in.at_end();) use(in.any().raw);
}

/// GeNIe writes a line break as \n.
std::string comment_of(Element owner) {
  const std::string written = text_of(child_of(owner, "comment"));
  std::string text;
  for (std::size_t i = 0; i < written.size(); ++i) {
    const bool is_escape = written[i] == '\\' && (written[i + 1] == 'n' || written[i + 1] == '\\');
    if (is_escape) ++i;
    text += is_escape && written[i] == 'n' ? '\n' : written[i];
  }
  return text;
}

std::optional<Position> middle_of(Element icon) {
  // A submodel is a canvas of its own, so its nodes would lie over the others.
  if (is_named(icon.parent(), "submodel")) return std::nullopt;
  const std::string corners = text_of(child_of(icon, "position"));
  std::array<double, 4> box{};
  if (Lexer(corners, spaced).numbers(box) != box.size()) return std::nullopt;
  return position_of((box[0] + box[2]) / 2, (box[1] + box[3]) / 2);
}

NodeKind kind_of(Element node) {
  if (!attribute_of(node, "dynamic").empty())
    refuse(place_of(node), Msg::netfile_dynamic, {{"key", "dynamic"}});
  for (std::size_t kind = 0; kind < xdsl_tags.size(); ++kind) {
    if (is_named(node, xdsl_tags[kind])) return static_cast<NodeKind>(kind);
  }
  refuse(place_of(node), Msg::netfile_unsupported_kind, {{"kind", node.name()}});
}

Element table_of(Element node, std::string_view tag) {
  const Element table = child_of(node, tag);
  if (table.empty()) refuse(place_of(node), Msg::netfile_no_table);
  return table;
}

class XdslReader {
 public:
  explicit XdslReader(Draft& draft) : draft_(draft) {}

  void read(Element root) {
    if (const Element dynamic = child_of(root, "dynamic"); !dynamic.empty())
      refuse(place_of(dynamic), Msg::netfile_dynamic, {{"key", "dynamic"}});
    const Element genie = child_of(child_of(root, "extensions"), "genie");
    draft_.name = attribute_of(genie.empty() ? root : genie, genie.empty() ? "id" : "name");
    draft_.description = comment_of(genie);
    find_icons(genie);

    std::vector<Element> nodes;
    for (const Element element : child_of(root, "nodes")) {
      if (element.type() != pugi::node_element) continue;
      draft_.subject = attribute_of(element, "id");
      if (is_named(element, "mau")) {
        add_sum(element);
      } else {
        add_node(element);
        nodes.push_back(element);
      }
    }
    pass_weights_up();
    const bool is_by_agrum = attribute_of(genie, "app").starts_with("aGrUM");
    for (Index node = 0; node < nodes.size(); ++node) {
      read_table(node, nodes[node]);
      if (is_by_agrum && draft_[node].parents.size() > 1)
        draft_.remark(Msg::netfile_agrum_order, draft_[node].name);
    }
    for (const Element saved : child_of(root, "cases")) {
      for (const Element finding : saved) {
        if (is_named(finding, "evidence"))
          draft_.remark(Msg::netfile_findings_left, attribute_of(finding, "node"));
      }
    }
  }

 private:
  /// A "mau" node: a weighted sum of utility nodes and earlier sums.
  struct Sum {
    std::string name;
    std::vector<std::string> terms;
    std::vector<double> weights;
  };

  /// Through submodels of any depth, without recursion.
  void find_icons(Element genie) {
    for (Element at = genie.first_child(); !at.empty();) {
      if (is_named(at, "node")) icons_.emplace(attribute_of(at, "id"), at);
      if (is_named(at, "submodel") && !at.first_child().empty()) {
        at = at.first_child();
        continue;
      }
      while (at.next_sibling().empty() && at.parent() != genie) at = at.parent();
      at = at.next_sibling();
    }
  }

  void add_node(Element element) {
    NetworkNode node{.name = draft_.subject, .kind = kind_of(element)};
    if (sum_names_.contains(node.name)) refuse(place_of(element), Msg::netfile_node_twice);
    for (const Element state : element) {
      if (is_named(state, "state")) add_state(node.states, attribute_of(state, "id"), place_of(state));
    }
    const auto found = icons_.find(node.name);
    const Element icon = found == icons_.end() ? Element() : found->second;
    node.label = text_of(child_of(icon, "name"));
    node.note = comment_of(icon);
    draft_.add(std::move(node), place_of(element), middle_of(icon));
  }

  void add_sum(Element element) {
    const std::size_t at = place_of(element);
    if (!child_of(element, "expression").empty()) refuse(at, Msg::netfile_equation, {{"key", "expression"}});
    Sum sum{draft_.subject};
    for_each_word(child_of(element, "parents"), [&](std::string_view word) {
      const std::string& term = sum.terms.emplace_back(word);
      check_limit(sum.terms.size(), limits::network_nodes, Msg::netfile_too_many_nodes, at);
      const Index node = draft_.find(term);
      if (node == none ? !sum_names_.contains(term) : draft_[node].kind != NodeKind::utility)
        refuse(at, Msg::netfile_mau_parent, {{"name", term}});
    });
    terms_ += sum.terms.size() + 1;
    check_limit(terms_, limits::network_entries, Msg::netfile_too_many_entries, at);
    sum.weights.assign(sum.terms.size(), 1);
    if (const Element weights = child_of(element, "weights"); !weights.empty())
      read_numbers(weights, sum.weights);
    if (draft_.find(sum.name) != none || !sum_names_.insert(sum.name).second)
      refuse(at, Msg::netfile_node_twice);
    sums_.push_back(std::move(sum));
  }

  /// What is a term of no sum counts once.
  [[nodiscard]] double weight_of(const std::string& name) const {
    const auto found = weights_.find(name);
    return found == weights_.end() ? 1 : found->second;
  }

  void pass_weights_up() {
    for (; !sums_.empty(); sums_.pop_back()) {
      const Sum& sum = sums_.back();
      const double weight = weight_of(sum.name);
      for (std::size_t i = 0; i < sum.terms.size(); ++i) weights_[sum.terms[i]] += weight * sum.weights[i];
    }
  }

  void read_table(Index node, Element element) {
    draft_.subject = draft_[node].name;
    const Element list = child_of(element, "parents");
    std::vector<Index> parents;
    for_each_word(list, [&](std::string_view parent) {
      if (sum_names_.contains(std::string(parent)))
        refuse(place_of(list), Msg::netfile_utility_parent, {{"name", std::string(parent)}});
      draft_.add_parent(parents, parent, place_of(list));
    });
    std::vector<double> numbers(draft_.connect(node, std::move(parents), place_of(element)).size());
    const NodeKind kind = draft_[node].kind;
    if (kind == NodeKind::decision) return;
    constexpr auto tags =
        std::to_array<std::string_view>({"probabilities", "resultingstates", "parameters", "", "utilities"});
    const Element table = table_of(element, tags[std::to_underlying(kind)]);
    if (kind == NodeKind::deterministic) {
      read_results(node, table, numbers);
    } else {
      read_numbers(table, numbers);
    }
    if (kind == NodeKind::noisy) put_in_state_order(node, child_of(element, "strengths"), numbers);
    if (const double weight = weight_of(draft_[node].name); weight != 1) {
      for (double& payoff : numbers) payoff *= weight;
      draft_.remark(Msg::netfile_weights_folded, draft_[node].name);
    }
    draft_.fill(node, std::move(numbers), place_of(table));
  }

  void read_results(Index node, Element table, std::span<double> into) const {
    std::size_t count = 0;
    for_each_word(table, [&](std::string_view state) {
      if (count < into.size()) into[count] = draft_.state_named(node, state, place_of(table));
      ++count;
    });
    check_count(count, into.size(), place_of(table));
  }

  /// In the file each parent's rows are in the order that "strengths" lists its states in.
  void put_in_state_order(Index node, Element strengths, std::vector<double>& numbers) const {
    if (strengths.empty()) return;
    const std::size_t columns = draft_[node].states.size();
    const std::vector<double> given = numbers;
    std::vector<double> order((numbers.size() / columns) - 1);
    read_numbers(strengths, order);
    std::size_t first = 0;
    for (const Index parent : draft_[node].parents) {
      std::vector<bool> is_listed(draft_[parent].states.size());
      for (std::size_t row = first; row < first + is_listed.size(); ++row) {
        const bool is_in_range = order[row] >= 0 && order[row] < is_listed.size();
        const std::size_t state = is_in_range ? static_cast<std::size_t>(order[row]) : 0;
        if (state != order[row] || is_listed[state])
          refuse(place_of(strengths), Msg::netfile_strengths, {{"name", draft_[parent].name}});
        is_listed[state] = true;
        std::copy_n(&given[row * columns], columns, &numbers[(first + state) * columns]);
      }
      first += is_listed.size();
    }
  }

  Draft& draft_;
  std::map<std::string, Element> icons_;
  std::vector<Sum> sums_;
  std::set<std::string> sum_names_;
  std::size_t terms_ = 0;
  std::map<std::string, double> weights_;
};

}  // namespace

void read_xdsl(std::string_view text, Draft& draft) {
  const XmlDocument document(text, "XDSL", "smile");
  XdslReader(draft).read(document.root());
}

}  // namespace forkwise::netfile
