#include "core/api/question.hpp"

#include <algorithm>

#include "core/network/edit.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

std::optional<Message> observe(Network& network, Index node, const Observation& seen) {
  const Ref at{Field::net_finding, 0, node};
  const std::size_t states = network[node].states.size();
  if (!seen.likelihoods.empty() && (seen.likelihoods.size() != states || !network[node].is_random()))
    return Message{Msg::likelihoods_misfit, {{"node", seen.node}, {"count", format_count(states)}}};
  const auto state = seen.state.empty() ? none : state_named(network[node], seen.state);
  if (!state) return state.error();
  apply(network, SetOption{at, static_cast<int>(*state)});
  if (!seen.likelihoods.empty())
    network.findings.insert(std::ranges::lower_bound(network.findings, node, {}, &Finding::node),
                            {node, none, {seen.likelihoods.begin(), seen.likelihoods.end()}});
  return std::nullopt;
}

std::optional<Message> aim(Network& network, Index node, const Observation& target) {
  if (!network[node].is_random()) return Message{Msg::target_not_random};
  const auto state = target.state.empty() ? 0 : state_named(network[node], target.state);
  if (!state) return state.error();
  apply(network, SetOption{{Field::net_target, 0, node}, static_cast<int>(*state)});
  return std::nullopt;
}

/// Enters the evidence in the case of each classifier that has such an attribute. Returns the names of all
/// attributes.
std::vector<std::string> enter_cases(Workbook& workbook, std::span<const Observation> evidence) {
  std::vector<std::string> all;
  for (const Model& model : std::vector(workbook.models)) {
    const auto* classifier = model.as<Classifier>();
    if (classifier == nullptr) continue;
    const std::size_t first = all.size();
    for (const Attribute& attribute : classifier->learned->predictor.attributes)
      all.push_back(attribute.name);
    for (const Observation& seen : evidence) {
      const Index attribute =
          seen.likelihoods.empty() ? place_among(std::span(all).subspan(first), seen.node) : none;
      if (attribute != none)
        workbook =
            apply(std::move(workbook),
                  SetText{{Field::case_value, model.id, 0, attribute}, seen.state, DecimalMark::point});
    }
  }
  return all;
}

}  // namespace

std::expected<Workbook, Message> Asker::asked(Workbook workbook, const Question& question) {
  if (question.evidence.empty() && !question.target && !question.method && !question.draws) return workbook;
  const std::vector<std::string> attributes = enter_cases(workbook, question.evidence);
  std::vector<std::pair<Model*, Network>> networks;
  for (Model& model : workbook.models) {
    if (const auto* network = model.as<Network>()) networks.emplace_back(&model, *network);
  }
  if (networks.empty() && (attributes.empty() || question.target || question.method || question.draws))
    return std::unexpected(Message{Msg::no_network});
  const Observation* target = question.target ? &*question.target : nullptr;
  const auto in_each = [&](const Observation& named, auto use) -> std::optional<Message> {
    std::optional<Message> unknown;
    bool is_known =
        &named != target && named.likelihoods.empty() && place_among(attributes, named.node) != none;
    for (auto& [model, network] : networks) {
      const auto node = names_.try_emplace(model->id, *network.nodes).first->second.find(named.node);
      if (!node && !unknown) unknown = node.error();
      if (!node) continue;
      is_known = true;
      if (std::optional<Message> fault = use(network, *node, named)) return fault;
    }
    if (is_known || unknown) return is_known ? std::nullopt : unknown;
    return Message{Msg::no_such_attribute, {{"name", named.node}, {"known", Words{}.list(attributes)}}};
  };
  for (const Observation& seen : question.evidence) {
    if (std::optional<Message> fault = in_each(seen, observe)) return std::unexpected(std::move(*fault));
  }
  if (std::optional<Message> fault = question.target ? in_each(*question.target, aim) : std::nullopt)
    return std::unexpected(std::move(*fault));
  for (auto& [model, network] : networks) {
    network.method = question.method.value_or(network.method);
    network.draws = question.draws.value_or(network.draws);
    model->body = Shared<Network>(std::move(network));
  }
  return workbook;
}

}  // namespace forkwise
