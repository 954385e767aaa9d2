#include "core/network/names.hpp"

#include <algorithm>
#include <ranges>

#include "core/text/nearest.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

/// The only place for which `names_at` gives a name like the one wanted, or else `none`.
template <class NamesAt>
Index only_alike(std::size_t count, const std::string& name, const NamesAt& names_at) {
  const std::string wanted = folded(trimmed(name));
  Index found = none;
  for (Index place = 0; place < count; ++place) {
    if (std::ranges::none_of(names_at(place),
                             [&](std::string_view each) { return folded(trimmed(each)) == wanted; }))
      continue;
    if (std::exchange(found, place) != none) return none;
  }
  return found;
}

}  // namespace

NodeNames::NodeNames(Nodes nodes) : nodes_(std::move(nodes)) {
  for (Index node = 0; node < nodes_.size(); ++node) places_.emplace(nodes_[node]->name, node);
}

std::expected<Index, Message> NodeNames::find(const std::string& name) const {
  if (const auto found = places_.find(name); found != places_.end()) return found->second;
  const Index alike = only_alike(nodes_.size(), name, [&](Index node) {
    return std::array<std::string_view, 2>{nodes_[node]->name, nodes_[node]->title()};
  });
  if (alike != none) return alike;
  std::vector<std::string_view> names;
  for (const auto& node : nodes_) names.emplace_back(node->name);
  const auto near = nearest(name, names);
  return std::unexpected(Message{near ? Msg::unknown_node_near : Msg::unknown_node,
                                 {{"name", name}, {"near", near.value_or("")}}});
}

std::expected<Index, Message> state_named(const NetworkNode& node, const std::string& name) {
  constexpr std::size_t most_listed = 30;
  if (const auto found = std::ranges::find(node.states, name); found != node.states.end())
    return static_cast<Index>(found - node.states.begin());
  const Index alike =
      only_alike(node.states.size(), name, [&](Index state) { return std::span(&node.states[state], 1); });
  if (alike != none) return alike;
  const std::string states =
      join(std::span(node.states).first(std::min(node.states.size(), most_listed)), ", ");
  return std::unexpected(
      Message{Msg::unknown_state, {{"name", name}, {"node", node.name}, {"states", states}}});
}

}  // namespace forkwise
