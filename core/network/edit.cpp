#include "core/network/edit.hpp"

#include <algorithm>
#include <ranges>

#include "core/limits.hpp"
#include "core/network/retable.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

template <class IsTaken>
std::string unused(const std::string& wanted, const IsTaken& is_taken) {
  std::string name = wanted;
  for (int number = 2; is_taken(name); ++number) name = wanted + " " + std::to_string(number);
  return name;
}

Message too_large() { return {Msg::network_too_large, {{"limit", format_count(limits::network_entries)}}}; }

std::vector<std::string> first_states(NodeKind kind) {
  if (kind == NodeKind::utility) return {};
  const Words words;
  return {words(Msg::state_yes), words(Msg::state_no)};
}

class Editing {
 public:
  Editing(Network& network, const ModelEdit& edit)
      : network_(network), edit_(edit), at_(target_of(edit)), before_(network.nodes), nodes_(*before_) {}

  /// Leaves the network as it was if there is a fault.
  std::optional<Message> run() && {
    const auto* text = std::get_if<SetText>(&edit_);
    const auto* option = std::get_if<SetOption>(&edit_);
    if (at_.field == Field::net_node && std::holds_alternative<Insert>(edit_)) {
      add_node();
    } else if (at_.part >= nodes_.size()) {
      return std::nullopt;
    } else if (text != nullptr) {
      change(nodes_[at_.part], [&](NetworkNode& node) { set_text(node, *text); });
    } else if (option != nullptr && at_.field == Field::net_kind) {
      set_kind(static_cast<NodeKind>(option->value));
    } else if (option == nullptr && at_.field == Field::net_state) {
      rearrange_states();
    } else if (at_.field == Field::net_arc && std::holds_alternative<Insert>(edit_)) {
      add_arc();
    } else if (at_.field == Field::net_arc && std::holds_alternative<Remove>(edit_)) {
      remove_arc(at_.row, at_.part);
    } else if (at_.field == Field::net_node && std::holds_alternative<Remove>(edit_)) {
      remove_node();
    }
    if (!fault_ && nodes_ != *before_) network_.nodes = std::move(nodes_);
    return fault_;
  }

 private:
  /// After the parents or the states have changed, and before any table has.
  bool fits() {
    if (entries_of(nodes_) > limits::network_entries) fault_ = too_large();
    return !fault_;
  }

  [[nodiscard]] std::string unused_name(const std::string& wanted) const {
    return unused(wanted, [&](const std::string& name) {
      const Index found = network_.find(name);
      return found != none && (found != at_.part || std::holds_alternative<Insert>(edit_));
    });
  }

  void add_node() {
    if (nodes_.size() == limits::network_nodes || at_.row > static_cast<Index>(NodeKind::utility)) return;
    const std::string name = inserted_name(edit_);
    NetworkNode node{.name = unused_name(name.empty() ? Words{}(Msg::node) : name),
                     .kind = static_cast<NodeKind>(at_.row)};
    node.states = first_states(node.kind);
    node.table = fresh_table(nodes_, node);
    nodes_.emplace_back(std::move(node));
    constexpr float aside = 200;
    if (std::vector<Position>& positions = network_.positions; fits() && !positions.empty())
      positions.push_back({std::ranges::max(positions, {}, &Position::x).x + aside, positions.back().y});
  }

  void set_text(NetworkNode& node, const SetText& edit) const {
    const std::string name(trimmed(edit.text));
    if (at_.field == Field::net_node && !name.empty()) node.name = unused_name(name);
    if (at_.field == Field::net_label) node.label = name;
    if (at_.field == Field::net_note) node.note = edit.text;
    if (at_.field == Field::net_state && !name.empty() && at_.column < node.states.size()) {
      node.states[at_.column].clear();
      node.states[at_.column] =
          unused(name, [&](const std::string& each) { return std::ranges::contains(node.states, each); });
    }
    const auto [rows, columns] = shape_of(nodes_, node);
    if (at_.field != Field::net_entry || at_.row >= rows) return;
    const Cell cell = edit.cell();
    if (node.kind != NodeKind::deterministic) {
      if (at_.column < columns)
        change(node.table, [&](CellTable& table) { table.set((at_.row * columns) + at_.column, cell); });
    } else if (at_.column < node.states.size()) {
      // It is edited as a row of zeros with a 1 among them.
      const bool is_chosen = !cell.is_blank() && cell != Cell(0.0);
      if (is_chosen || node.table->numbers[at_.row] == at_.column)
        change(node.table,
               [&](CellTable& table) { table.set(at_.row, is_chosen ? Cell(at_.column) : Cell()); });
    }
  }

  void add_arc() {
    const Index from = at_.row;
    if (from >= nodes_.size() || std::ranges::contains(nodes_[at_.part]->parents, from)) return;
    change(nodes_[at_.part], [&](NetworkNode& node) { node.parents.push_back(from); });
    if (nodes_[from]->kind == NodeKind::utility) {
      fault_ = {Msg::utility_has_no_children};
    } else if (const std::optional<std::string> cycle = cycle_in(nodes_)) {
      fault_ = {Msg::arc_makes_cycle, {{"cycle", *cycle}}};
    } else if (nodes_[at_.part]->parents.size() > limits::node_parents) {
      fault_ = {Msg::parents_too_many, {{"limit", format_count(limits::node_parents)}}};
    } else if (fits()) {
      carry(*before_, nodes_, at_.part, {});
    }
  }

  void remove_arc(Index from, Index to) {
    if (!std::ranges::contains(nodes_[to]->parents, from)) return;
    change(nodes_[to], [&](NetworkNode& node) { std::erase(node.parents, from); });
    carry(*before_, nodes_, to, {});
  }

  void remove_children() {
    for (Index child = 0; child < nodes_.size(); ++child) remove_arc(at_.part, child);
  }

  void remove_node() {
    const Index gone = at_.part;
    const auto close_up = [&](Index& node) { node -= node > gone && node != none ? 1 : 0; };
    remove_children();
    rearrange(nodes_, edit_, gone, {});
    rearrange(network_.positions, edit_, gone, {});
    for (auto& shared : nodes_) {
      if (std::ranges::any_of(shared->parents, [&](Index parent) { return parent > gone; }))
        change(shared, [&](NetworkNode& node) { std::ranges::for_each(node.parents, close_up); });
    }
    forget();
    close_up(network_.target);
    for (Finding& finding : network_.findings) close_up(finding.node);
  }

  void forget() {
    std::erase_if(network_.findings, [&](const Finding& each) { return each.node == at_.part; });
    if (network_.target == at_.part) std::tie(network_.target, network_.target_state) = std::pair(none, 0);
  }

  void set_kind(NodeKind kind) {
    const NetworkNode& old = *(*before_)[at_.part];
    if (kind == old.kind || kind > NodeKind::utility) return;
    if (kind == NodeKind::utility) remove_children();
    change(nodes_[at_.part], [&](NetworkNode& node) {
      node.kind = kind;
      if (kind == NodeKind::utility || node.states.empty()) node.states = first_states(kind);
    });
    if (!fits()) return;
    change(nodes_[at_.part], [&](NetworkNode& node) { node.table = converted(*before_, old, node); });
    if (!nodes_[at_.part]->is_random()) forget();
  }

  void rearrange_states() {
    const NetworkNode& old = *(*before_)[at_.part];
    Restating restating{at_.part, std::vector<Index>(old.states.size())};
    std::ranges::copy(std::views::iota(Index{0}, static_cast<Index>(old.states.size())),
                      restating.from.begin());
    rearrange(restating.from, edit_, at_.column, none);
    if (old.kind == NodeKind::utility || restating.from.empty() ||
        restating.from.size() > limits::node_states)
      return;
    const std::string wanted = inserted_name(edit_).empty() ? Words{}(Msg::state) : inserted_name(edit_);
    const std::string name =
        unused(wanted, [&](const std::string& each) { return std::ranges::contains(old.states, each); });
    change(nodes_[at_.part], [&](NetworkNode& node) { rearrange(node.states, edit_, at_.column, name); });
    if (!fits()) return;
    for (Index node = 0; node < nodes_.size(); ++node) {
      if (node == at_.part || std::ranges::contains(nodes_[node]->parents, at_.part))
        carry(*before_, nodes_, node, restating);
    }
    if (network_.target == at_.part)
      network_.target_state = std::max(restating.now(network_.target_state) + 1, 1U) - 1;
    std::erase_if(network_.findings, [&](Finding& finding) {
      if (finding.node != at_.part) return false;
      if (finding.state != none) return (finding.state = restating.now(finding.state)) == none;
      rearrange(finding.likelihoods, edit_, at_.column, Cell(1.0));
      return false;
    });
  }

  Network& network_;
  const ModelEdit& edit_;
  Ref at_;
  Shared<Nodes> before_;
  Nodes nodes_;
  std::optional<Message> fault_;
};

/// Typing a likelihood turns any finding into a soft one, in which the other states start at 1.
void edit_finding(Network& network, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  const std::size_t states = network[at.part].states.size();
  const auto* text = std::get_if<SetText>(&edit);
  const auto* option = std::get_if<SetOption>(&edit);
  Finding finding{at.part};
  auto place = std::ranges::lower_bound(network.findings, at.part, {}, &Finding::node);
  const bool was_there = place != network.findings.end() && place->node == at.part;
  if (text != nullptr && at.field == Field::net_likelihood && at.column < states &&
      network[at.part].is_random()) {
    finding.likelihoods =
        was_there && place->state == none ? place->likelihoods : std::vector(states, Cell(1.0));
    finding.likelihoods[at.column] = text->cell();
  } else if (option != nullptr && static_cast<Index>(option->value) < states) {
    finding.state = static_cast<Index>(option->value);
  } else if (option == nullptr || option->value >= 0) {
    return;
  }
  if (was_there) place = network.findings.erase(place);
  if (finding != Finding{at.part}) network.findings.insert(place, std::move(finding));
}

}  // namespace

void apply(Network& network, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  const auto* option = std::get_if<SetOption>(&edit);
  const Index value = option != nullptr ? static_cast<Index>(option->value) : none;
  if (at.field == Field::has_effects || apply(network.objective, edit)) return;
  if (at.field == Field::net_method) {
    if (value <= static_cast<Index>(Method::message_passing)) network.method = static_cast<Method>(value);
  } else if (at.field == Field::net_draws) {
    if (value > 0 && value <= limits::network_draws) network.draws = value;
  } else if (at.field == Field::net_target) {
    if (at.part < network.size() && network[at.part].is_random() && value < network[at.part].states.size())
      std::tie(network.target, network.target_state) = std::pair(at.part, value);
  } else if (at.field == Field::net_finding || at.field == Field::net_likelihood) {
    if (at.part < network.size()) edit_finding(network, edit);
  } else {
    Editing(network, edit).run();
  }
}

std::optional<Message> fault_in_edit(const Network& network, const ModelEdit& edit) {
  Network copy = network;
  return Editing(copy, edit).run();
}

std::expected<KindChange, Message> with_kind(const NetworkPlan& plan, std::span<const double> slots,
                                             Index node, NodeKind kind) {
  const NetworkNode& old = (*plan.network)[node];
  KindChange result{*plan.network, true};
  if (kind == old.kind) return result;
  const std::vector<double> numbers = plan.numbers(node, Batch(slots));
  // A table that was never typed in starts afresh.
  const bool is_fresh = *old.table == fresh_table(*plan.network->nodes, old);
  change(result.network.nodes, [&](Nodes& nodes) {
    if (!is_fresh) change(nodes[node], [&](NetworkNode& each) { each.table = CellTable{numbers}; });
  });
  const ModelEdit edit = SetOption{{Field::net_kind, 0, node}, static_cast<int>(kind)};
  if (auto fault = Editing(result.network, edit).run()) return std::unexpected(std::move(*fault));
  if (is_fresh) return result;
  const NetworkNode& now = result.network[node];
  const auto meaning = [&](const NetworkNode& of, std::span<const double> entries) {
    return of.is_random() ? expanded(*plan.network->nodes, of, entries).value_or(std::vector<double>())
                          : std::vector<double>();
  };
  const std::vector<double> before = meaning(old, numbers);
  result.is_exact = !before.empty() && !old.table->follows_variables() &&
                    std::ranges::equal(before, meaning(now, now.table->numbers),
                                       [](double a, double b) { return std::abs(a - b) < 1e-12; });
  return result;
}

std::expected<Network, Message> with_duplicate(Network network, Index node) {
  const Index index = network.size();
  NetworkNode copy = network[node];
  apply(network, Insert{{Field::net_node}, copy.title()});
  if (network.size() == index)
    return std::unexpected(Message{Msg::nodes_too_many, {{"limit", format_count(index)}}});
  copy.name = network[index].name;
  copy.label.clear();
  change(network.nodes, [&](Nodes& nodes) { nodes.back() = copy; });
  if (entries_of(*network.nodes) > limits::network_entries) return std::unexpected(too_large());
  return network;
}

CellTable normalized(CellTable table, std::size_t columns) {
  for (std::size_t first = 0; first < table.size(); first += columns) {
    const std::span<double> row = std::span(table.numbers).subspan(first, columns);
    double sum = 0;
    for (const double value : row) sum += value >= 0 ? value : withheld;
    if (!(sum > 0) || std::abs(sum - 1) <= probability_tolerance) continue;
    for (double& value : row) value /= sum;
  }
  return table;
}

void change_cells(Network& network, const CellChange& changed) {
  change_cells(network.objective, changed);
  for (Finding& finding : network.findings)
    std::ranges::transform(finding.likelihoods, finding.likelihoods.begin(), changed);
  change(network.nodes, [&](Nodes& nodes) {
    for (auto& shared : nodes) {
      if (shared->table->typed.empty()) continue;
      CellTable table = *shared->table;
      for (const auto& [place, cell] : shared->table->typed) {
        if (const Cell now = changed(cell); now != cell) table.set(place, now);
      }
      change(shared, [&](NetworkNode& node) { node.table = std::move(table); });
    }
  });
}

}  // namespace forkwise
