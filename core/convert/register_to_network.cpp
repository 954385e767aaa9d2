#include "core/convert/register_to_network.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/limits.hpp"

namespace forkwise {

std::expected<Network, Message> to_network(const Register& risks, std::span<const Variable> variables,
                                           const Words& words) {
  const std::vector<std::string> states{words(Msg::state_yes), words(Msg::state_no)};
  std::set<std::string> names;
  const auto unused = [&](const std::string& wanted) {
    std::string name = wanted;
    for (std::size_t number = 2; !names.insert(name).second; number = std::max(number + 1, names.size()))
      name = wanted + " " + std::to_string(number);
    return name;
  };
  Nodes nodes;
  std::vector<std::pair<NetworkNode, CellTable>> groups;
  std::map<std::string, std::size_t> group_named;
  for (const Shared<Cause>& cause : risks.causes) {
    const auto index = static_cast<Index>(nodes.size());
    const Scale& scale = risks.scale(ScaleKind::probability);
    const Cell& typed = (*cause)[Rating::probability];
    const Index level =
        std::ranges::contains(variables, typed.text(), &Variable::name) ? none : level_named(scale, typed);
    CellTable prior;
    for (const Cell& cell : {level == none ? typed : scale[level].value, Cell::rest()}) prior.push_back(cell);
    nodes.emplace_back(NetworkNode{.name = unused(words.name(cause->name, Msg::risk_number, index)),
                                   .states = states,
                                   .table = std::move(prior)});

    const auto [place, is_new] = group_named.emplace(cause->group, groups.size());
    if (is_new) groups.push_back({{.name = cause->group, .kind = NodeKind::noisy, .states = states}, {}});
    auto& [group, table] = groups[place->second];
    group.parents.push_back(index);
    const Cell& likelihood = (*cause)[Rating::likelihood];
    for (const Cell& cell : {likelihood.is_blank() ? 1.0 : likelihood, Cell::rest(), Cell(0.0), Cell::rest()})
      table.push_back(cell);
    if (group.parents.size() > limits::node_parents)
      return std::unexpected(Message{Msg::parents_too_many, {{"limit", format_count(limits::node_parents)}}});
  }
  if (nodes.size() + groups.size() > limits::network_nodes)
    return std::unexpected(Message{Msg::nodes_too_many, {{"limit", format_count(limits::network_nodes)}}});
  const Index target = groups.empty() ? none : static_cast<Index>(nodes.size());
  for (auto& [group, table] : groups) {
    for (const Cell& leak : {Cell(0.0), Cell::rest()}) table.push_back(leak);
    group.name = unused(group.name.empty() ? words(Msg::any_risk) : group.name);
    group.table = std::move(table);
    nodes.emplace_back(std::move(group));
  }
  return Network{.nodes = std::move(nodes), .target = target};
}

}  // namespace forkwise
