#include "core/workbook/link_offers.hpp"

#include <map>

#include "core/workbook/link_query.hpp"

namespace forkwise {
namespace {

std::string statement(const std::string& name, const std::string& value) { return name + " = " + value; }

class Offers {
 public:
  Offers(const Model& model, const Words& words) : model_(model), words_(words) {}

  void add(std::string label, std::vector<std::string> said, std::span<const std::string> given = {}) {
    said.insert(said.begin(), model_.name);
    said.insert(said.end(), given.begin(), given.end());
    all.push_back({std::move(label), link_text(said)});
  }

  void add_probability(const std::string& shown, const std::string& word,
                       std::span<const std::string> given) {
    add(given.empty()
            ? words_(Msg::offer_probability, {{"name", shown}})
            : words_(Msg::offer_probability_given, {{"name", shown}, {"given", words_.list(given)}}),
        {word}, given);
  }

  void add_options() {
    const bool has_effects = model_.objective() != nullptr && model_.objective()->has_effects;
    const std::vector<std::string> options = option_words(model_);
    add(words_(Msg::offer_value), {});
    for (const std::string& option : options.size() > 1 ? options : std::vector<std::string>{""}) {
      if (options.size() > 1 && option.empty()) continue;
      const Argument name{"name", option.empty() ? words_.name(model_.name) : option};
      std::vector<std::string> said(option.empty() ? 0 : 1, option);
      if (!option.empty()) add(words_(Msg::offer_option, {name}), said);
      said.emplace_back();
      for (std::size_t measure = 0; has_effects && measure < measure_words.size(); ++measure) {
        said.back() = measure_words.at(measure);
        add(words_(measure == 0 ? Msg::offer_cost : Msg::offer_effect, {name}), said);
      }
    }
  }

  void add_network(const Network& network) {
    std::vector<std::string> given;
    for (const Finding& finding : network.findings) {
      if (finding.state != none)
        given.push_back(statement(network[finding.node].name, network[finding.node].states[finding.state]));
    }
    if (network.decides()) return add(words_(Msg::offer_value), {}, given);
    for (Index node = 0; node < network.size(); ++node) {
      if (network.observed(node) != none) continue;
      for (const std::string& state : network[node].states)
        add_probability(statement(network[node].title(), state), statement(network[node].name, state), given);
    }
  }

  void add_classifier(const Classifier& classifier) {
    const Predictor& predictor = classifier.learned->predictor;
    std::vector<std::string> given;
    for (std::size_t i = 0; i < classifier.values.size(); ++i) {
      if (!std::isnan(case_value(predictor.attributes[i], classifier.values[i]).value_or(withheld)))
        given.push_back(statement(predictor.attributes[i].name, classifier.values[i]));
    }
    for (const std::string& name : predictor.classes) add_probability(name, name, given);
  }

  void add_shares(const Markov& markov) {
    const std::string cycles = markov.cycles.text();
    for (const MarkovStrategy& strategy : markov.strategies) {
      const bool is_alone = markov.strategies.size() == 1;
      for (const auto& state : markov.states) {
        if (state->name.empty() || (!is_alone && strategy.name.empty())) continue;
        std::vector said{state->name, statement(std::string(cycle_name), cycles)};
        if (!is_alone) said.insert(said.begin() + 1, strategy.name);
        add(words_(is_alone ? Msg::offer_share : Msg::offer_share_under,
                   {{"state", state->name}, {"cycles", cycles}, {"strategy", strategy.name}}),
            std::move(said));
      }
    }
  }

  std::vector<LinkOffer> all;

 private:
  const Model& model_;
  const Words& words_;
};

/// Every word that an edit can change, in an order that a rename keeps.
std::vector<std::string> vocabulary(const Model& model) {
  std::vector<std::string> all = option_words(model);
  if (const auto* markov = model.as<Markov>()) {
    for (const auto& state : markov->states) all.push_back(state->name);
  } else if (const auto* network = model.as<Network>()) {
    for (const auto& node : *network->nodes) {
      for (const std::string& state : node->states)
        all.insert(all.end(), {statement(node->name, state), statement(node->title(), state)});
    }
  }
  return all;
}

/// A link follows only to a name that is its thing's alone. It would otherwise come to mean another thing.
std::map<std::string, std::string> renamed_words(std::span<const std::string> before,
                                                 std::span<const std::string> after, std::size_t spellings) {
  std::map<std::string, std::string> changes;
  for (std::size_t i = 0; i < before.size() && before.size() == after.size(); ++i) {
    if (before[i] == after[i] || plain_word(after[i]).empty()) continue;
    const auto count = [&](std::span<const std::string> among, const std::string& word) {
      return static_cast<std::size_t>(std::ranges::count(among, plain_word(word), plain_word));
    };
    const bool differs_in_case = plain_word(before[i]) == plain_word(after[i]);
    if (count(after, after[i]) <= spellings && (differs_in_case || count(after, before[i]) == 0))
      changes[plain_word(before[i])] = after[i];
  }
  return changes;
}

}  // namespace

std::vector<LinkOffer> offers_of(const Model& model, const Words& words) {
  Offers offers(model, words);
  const auto* markov = model.as<Markov>();
  if (const auto* network = model.as<Network>()) {
    offers.add_network(*network);
  } else if (const auto* classifier = model.as<Classifier>()) {
    offers.add_classifier(*classifier);
  } else if (markov == nullptr || markov->has_rewards()) {
    offers.add_options();
  }
  if (markov != nullptr) offers.add_shares(*markov);
  return std::move(offers.all);
}

void follow_renames(Workbook& workbook, const Model& before, const Model& after) {
  std::vector<std::string> old_names;
  std::vector<std::string> names;
  for (const Model& model : workbook.models) {
    names.push_back(model.name);
    old_names.push_back(model.id == before.id ? before.name : model.name);
  }
  const bool is_renamed = !renamed_words(old_names, names, 1).empty();
  const auto changes =
      renamed_words(vocabulary(before), vocabulary(after), before.as<Network>() != nullptr ? 2 : 1);
  if (!is_renamed && changes.empty()) return;
  const std::string name = after.name;
  const auto follow = [&](std::vector<std::string>& words) {
    const auto place = place_named(old_names, words[0], Msg::link_unknown_model);
    if (!place || workbook.models[*place].id != before.id) return;
    if (is_renamed) words[0] = name;
    for (std::string& word : std::span(words).subspan(1)) {
      if (const auto found = changes.find(plain_word(word)); found != changes.end()) word = found->second;
    }
  };
  change_formulas(
      workbook,
      [&](const Cell& cell) {
        return cell.has_link() ? Cell::typed(with_links_changed(cell.text(), follow)) : cell;
      },
      [&](const std::string& distribution) { return with_links_changed(distribution, follow); });
}

}  // namespace forkwise
