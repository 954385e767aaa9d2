// The arcs that a task requires, forbids and starts from.
#include "core/learn/family_scorer.hpp"
#include "core/learn/task.hpp"
#include "core/limits.hpp"
#include "core/network/names.hpp"

namespace forkwise::network_learner {
namespace {

/// In a start. Many more would make the first tables too large to be fitted well.
constexpr std::size_t most_hidden_parents = 2;

std::expected<Parents, Message> parents_named(const Nodes& nodes, std::span<const NamedArc> arcs) {
  const NodeNames names(nodes);
  Parents parents(nodes.size());
  for (const NamedArc& arc : arcs) {
    const auto from = names.find(arc.from);
    const auto to = names.find(arc.to);
    if (!from || !to) return std::unexpected(from ? to.error() : from.error());
    if (!std::ranges::contains(parents[*to], *from)) parents[*to] = toggled(parents[*to], *from);
  }
  return parents;
}

std::expected<void, Message> check_required(const LearningTask& task, const Parents& required,
                                            bool is_given) {
  Nodes nodes = task.nodes;
  for (Index node = 0; node < nodes.size(); ++node) {
    const std::string& title = task.nodes[node]->title();
    const std::size_t most =
        std::min<std::size_t>(is_given ? none : task.rules.most_parents, limits::node_parents);
    if (required[node].size() > most)
      return std::unexpected(
          Message{Msg::required_parents_too_many, {{"name", title}, {"limit", format_count(most)}}});
    for (const Index parent : required[node]) {
      const std::vector<Argument> ends{{"from", task.nodes[parent]->title()}, {"to", title}};
      if (task.rules.bars(parent, node))
        return std::unexpected(Message{Msg::arc_required_and_forbidden, ends});
      const bool is_new = !std::ranges::contains(task.prior.opinions[node].parents, parent);
      if (is_new && (nodes[parent]->kind == NodeKind::utility || !nodes[node]->is_random()))
        return std::unexpected(Message{Msg::required_arc_not_of_chance, ends});
    }
    if (!required[node].empty())
      change(nodes[node], [&](NetworkNode& each) { each.parents = required[node]; });
  }
  if (const auto cycle = cycle_in(nodes))
    return std::unexpected(Message{Msg::arcs_form_cycle, {{"cycle", *cycle}}});
  return check_entries(task.cases, required);
}

/// Gives a node those of the parents that the rules and the other arcs leave room for.
void add_allowed(Parents& graph, const LearningTask& task, Index node, std::span<const Index> wanted) {
  if (wanted.empty()) return;
  const Ancestry ancestry(graph);
  for (const Index parent : wanted) {
    std::vector<Index> more = toggled(graph[node], parent);
    if (more.size() > graph[node].size() && task.rules.allows(node, more) && !ancestry.leads(node, parent) &&
        searches_family(task.cases, node, more))
      graph[node] = std::move(more);
  }
}

/// No search would join a hidden node to anything, since nothing is known to depend on it. So each that has
/// no children starts as a cause of the columns.
Parents with_hidden_causes(Parents graph, const LearningTask& task) {
  std::vector<Index> loose = task.hidden;
  for (const std::vector<Index>& parents : graph)
    std::erase_if(loose, [&](Index node) { return std::ranges::contains(parents, node); });
  for (Index node = 0; node < graph.size(); ++node) {
    if (std::ranges::contains(task.hidden, node)) continue;
    std::vector<Index> causes;
    for (std::size_t i = 0; i < std::min(loose.size(), most_hidden_parents); ++i)
      causes.push_back(loose[(node + i) % loose.size()]);
    add_allowed(graph, task, node, causes);
  }
  return graph;
}

}  // namespace

std::expected<void, Message> check_entries(const Cases& cases, const Parents& parents) {
  double entries = 0;
  for (Index node = 0; node < cases.nodes(); ++node)
    entries += cases.combinations(parents[node]) * cases.sizes[node];
  if (entries <= limits::network_entries) return {};
  return std::unexpected(
      Message{Msg::learned_tables_too_large, {{"limit", format_count(limits::network_entries)}}});
}

std::expected<void, Message> set_arcs(LearningTask& task, const NetworkLearning& options) {
  const auto required = parents_named(task.nodes, options.required);
  const auto forbidden = parents_named(task.nodes, options.forbidden);
  if (!required || !forbidden) return std::unexpected(required ? forbidden.error() : required.error());
  task.rules = {*required, *forbidden, std::min<Index>(options.most_parents, limits::node_parents)};

  const bool is_given = options.search == Search::given;
  Parents start = *required;
  for (Index node = 0; is_given && node < start.size(); ++node) {
    const std::vector<Index>& known = task.prior.opinions[node].parents;
    std::erase_if(start[node], [&](Index parent) { return std::ranges::contains(known, parent); });
    start[node].insert(start[node].begin(), known.begin(), known.end());
  }
  if (auto checked = check_required(task, start, is_given); !checked) return checked;
  for (Index node = 0; !is_given && node < start.size(); ++node)
    add_allowed(start, task, node, task.prior.opinions[node].parents);
  task.starts = {start};
  if (is_given) return {};
  if (Parents caused = with_hidden_causes(start, task); caused != start)
    task.starts.push_back(std::move(caused));
  return check_entries(task.cases, task.starts.back());
}

}  // namespace forkwise::network_learner
