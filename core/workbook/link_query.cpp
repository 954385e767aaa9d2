#include "core/workbook/link_query.hpp"

#include "core/classify/plan.hpp"
#include "core/limits.hpp"
#include "core/markov/plan.hpp"
#include "core/network/edit.hpp"
#include "core/network/names.hpp"
#include "core/network/plan.hpp"
#include "core/risks/plan.hpp"
#include "core/table/plan.hpp"
#include "core/text/unicode.hpp"
#include "core/tree/plan.hpp"

namespace forkwise {
namespace {

using QueryOrWhyNot = std::expected<LinkQuery, Message>;
using LinkWords = std::span<const std::string>;

template <class KindPlan, class Body, class... More>
LinkQuery query_for(const Model& model, std::string variant, const Shared<Body>& body, LinkReading reading,
                    More... more) {
  return {std::move(variant),
          [id = model.id, body, more...](const FormulaScope& scope) {
            return std::make_shared<const KindPlan>(body, id, scope, more...);
          },
          [reading](const Plan& /*plan*/) { return reading; }};
}

std::unexpected<Message> misuse(const Model& model, std::vector<std::string> example) {
  example.insert(example.begin(), model.name);
  return std::unexpected(Message{Msg::link_misused, {{"example", link_text(example)}}});
}

/// Takes a last word that is "cost" or "effect", unless that is the only word and an option's name.
Index take_measure(LinkWords& words, LinkWords options) {
  if (words.empty() ||
      (words.size() == 1 && std::ranges::contains(options, plain_word(words[0]), plain_word)))
    return none;
  const auto found = std::ranges::find(measure_words, plain_word(words.back()));
  if (found == measure_words.end()) return none;
  words = words.first(words.size() - 1);
  return static_cast<Index>(found - measure_words.begin());
}

/// The model's value, or an option's value, cost or effect.
std::expected<LinkReading, Message> reading_of(const Model& model, LinkWords words) {
  const std::vector<std::string> options = option_words(model);
  const Index measure = take_measure(words, options);
  const bool has_effects = model.objective() != nullptr && model.objective()->has_effects;
  const bool is_value = words.empty() || (words.size() == 1 && plain_word(words[0]) == value_word &&
                                          !std::ranges::contains(options, value_word, plain_word));
  if (is_value && measure == none) return LinkReading{};
  if (measure == 1 && !has_effects)
    return std::unexpected(Message{Msg::link_no_effects, {{"name", model.name}}});
  if (words.size() > 1 || (is_value && options.size() > 1))
    return misuse(model, measure == none ? std::vector{words.front()}
                                         : std::vector<std::string>{options.empty() ? "" : options.front(),
                                                                    std::string(measure_words.at(measure))});
  const auto option = is_value ? 0 : place_named(options, words[0], Msg::link_unknown_option);
  if (!option) return std::unexpected(option.error());
  // Without effects, an option's cost is its value.
  if (measure == none || !has_effects)
    return LinkReading{is_value ? LinkReading::Kind::value : LinkReading::Kind::option, *option};
  return LinkReading{measure == 0 ? LinkReading::Kind::cost : LinkReading::Kind::effect, *option};
}

template <class KindPlan, class Body>
QueryOrWhyNot plain_query(const Model& model, const Shared<Body>& body, LinkWords words) {
  return reading_of(model, words).transform([&](LinkReading reading) {
    return query_for<KindPlan>(model, "", body, reading);
  });
}

/// Tries each equals sign in turn, since a name may hold one too.
template <class Use>
std::optional<Message> with_halves(const std::string& word, const Use& use) {
  std::optional<Message> first_fault;
  for (std::size_t sign = word.find('='); sign != std::string::npos; sign = word.find('=', sign + 1)) {
    std::optional<Message> fault =
        use(std::string(trimmed(word.substr(0, sign))), std::string(trimmed(word.substr(sign + 1))));
    if (!fault) return std::nullopt;
    if (!first_fault) first_fault = std::move(fault);
  }
  return first_fault.value_or(Message{Msg::link_needs_equals, {{"text", word}}});
}

QueryOrWhyNot body_query(const Model& model, const Shared<Table>& body, LinkWords words) {
  return plain_query<TablePlan>(model, body, words);
}
QueryOrWhyNot body_query(const Model& model, const Shared<Tree>& body, LinkWords words) {
  return plain_query<TreePlan>(model, body, words);
}
QueryOrWhyNot body_query(const Model& model, const Shared<Register>& body, LinkWords words) {
  return plain_query<RegisterPlan>(model, body, words);
}

/// Only the link's own evidence counts, so that trying findings in the editor changes no other model.
QueryOrWhyNot body_query(const Model& model, const Shared<Network>& body, LinkWords words) {
  Network asked{.nodes = body->nodes, .objective = body->objective};
  const NodeNames names(*body->nodes);
  std::vector<std::pair<Index, Index>> statements;
  for (const std::string& word :
       words.subspan(asked.decides() && !words.empty() && plain_word(words[0]) == value_word ? 1 : 0)) {
    const auto fault =
        with_halves(word, [&](const std::string& name, const std::string& state) -> std::optional<Message> {
          const auto node = names.find(name);
          const auto found = node.and_then([&](Index each) { return state_named(asked[each], state); });
          if (!found) return found.error();
          statements.emplace_back(*node, *found);
          return std::nullopt;
        });
    if (fault) return std::unexpected(*fault);
  }
  LinkReading reading;
  if (!asked.decides()) {
    if (statements.empty()) return std::unexpected(Message{Msg::link_needs_equals, {{"text", model.name}}});
    asked.target = statements.front().first;
    reading = {LinkReading::Kind::option, statements.front().second};
    statements.erase(statements.begin());
  }
  std::ranges::sort(statements);
  std::string variant = std::to_string(asked.target);
  for (const auto [node, state] : statements) {
    if (asked.observed(node) != none)
      return std::unexpected(Message{Msg::link_given_twice, {{"name", asked[node].title()}}});
    asked.findings.push_back({node, state});
    variant += " " + std::to_string(node) + "=" + std::to_string(state);
  }
  return query_for<NetworkPlan>(model, variant, Shared<Network>(std::move(asked)), reading);
}

/// Likewise, only the link's own case counts.
QueryOrWhyNot body_query(const Model& model, const Shared<Classifier>& body, LinkWords words) {
  const Predictor& predictor = body->learned->predictor;
  if (words.empty()) return misuse(model, {predictor.classes.front()});
  const auto of_class = place_named(predictor.classes, words[0], Msg::link_unknown_option);
  if (!of_class) return std::unexpected(of_class.error());
  std::vector<std::string> names;
  for (const Attribute& attribute : predictor.attributes) names.push_back(attribute.name);
  Classifier asked = Classifier::of(body->learned);
  asked.priors = body->priors;
  for (const std::string& word : words.subspan(1)) {
    const auto fault =
        with_halves(word, [&](const std::string& name, const std::string& value) -> std::optional<Message> {
          const auto place = place_named(names, name, Msg::link_unknown_option);
          if (!place) return place.error();
          if (!asked.values[*place].empty()) return Message{Msg::link_given_twice, {{"name", name}}};
          const Attribute& attribute = predictor.attributes[*place];
          if (attribute.is_number() && !read_exact(value))
            return Message{Msg::case_needs_number, {{"text", value}}};
          if (const auto label =
                  attribute.is_number() ? 0 : place_named(attribute.labels, value, Msg::link_unknown_option);
              !label)
            return label.error();
          asked.values[*place] = value;
          return std::nullopt;
        });
    if (fault) return std::unexpected(*fault);
  }
  LinkQuery query =
      query_for<ClassifierPlan>(model, joined_words(asked.values), Shared<Classifier>(asked), {});
  query.read = [k = *of_class](const Plan& plan) {
    return LinkReading{LinkReading::Kind::slot, dynamic_cast<const ClassifierPlan&>(plan).posteriors[k]};
  };
  return query;
}

/// A state, then perhaps a strategy and "cycle = 5" in either order.
QueryOrWhyNot share_query(const Model& model, const Shared<Markov>& body, Index state, LinkWords words) {
  const std::vector<std::string> strategies = option_words(model);
  const std::string start = std::string(cycle_name) + "=";
  Index strategy = strategies.size() == 1 ? 0 : none;
  std::optional<double> cycle = plain_number_in(body->cycles);
  for (const std::string& word : words) {
    if (plain_word(word).starts_with(start)) {
      cycle = read_exact(plain_word(word).substr(start.size()));
      continue;
    }
    const auto found = place_named(strategies, word, Msg::link_unknown_option);
    if (!found) return std::unexpected(found.error());
    strategy = *found;
  }
  if (strategy == none)
    return misuse(model, {body->states[state]->name, strategies.front(), std::string(cycle_name) + " = 5"});
  if (!cycle || *cycle < 1 || *cycle > limits::cycles || *cycle != std::floor(*cycle))
    return std::unexpected(Message{Msg::cycles_not_whole, {{"limit", format_count(limits::cycles)}}});
  LinkQuery query = query_for<MarkovPlan>(model, format_exact(*cycle), body, {}, static_cast<Index>(*cycle));
  query.read = [strategy, state](const Plan& plan) -> std::expected<LinkReading, Message> {
    const auto& markov = dynamic_cast<const MarkovPlan&>(plan);
    if (!markov.cohort) return std::unexpected(Message{Msg::markov_too_large});
    return LinkReading{LinkReading::Kind::slot, markov.outcomes[strategy].shares[state]};
  };
  return query;
}

QueryOrWhyNot body_query(const Model& model, const Shared<Markov>& body, LinkWords words) {
  std::vector<std::string> names;
  for (const auto& state : body->states) names.push_back(state->name);
  QueryOrWhyNot plain = plain_query<MarkovPlan>(model, body, words);
  if (plain || words.empty()) return plain;
  const auto state = place_named(names, words[0], Msg::link_unknown_option);
  if (state) return share_query(model, body, *state, words.subspan(1));
  const std::vector<std::string> strategies = option_words(model);
  names.insert(names.end(), strategies.begin(), strategies.end());
  std::erase(names, "");
  const auto any = place_named(names, words[0], Msg::link_unknown_option);
  return std::unexpected(any || take_measure(words, {}) != none ? plain.error() : any.error());
}

}  // namespace

std::string plain_word(std::string_view word) {
  std::string plain;
  for (std::size_t sign = 0; (sign = word.find('=')) != std::string_view::npos; word.remove_prefix(sign + 1))
    plain += folded(trimmed(word.substr(0, sign))) + "=";
  return plain + folded(trimmed(word));
}

std::expected<Index, Message> place_named(std::span<const std::string> names, const std::string& word,
                                          Msg unknown) {
  for (const bool is_exact : {true, false}) {
    const std::string sought = is_exact ? word : plain_word(word);
    const auto matches = [&](const std::string& name) {
      return (is_exact ? name : plain_word(name)) == sought;
    };
    const auto count = std::ranges::count_if(names, matches);
    if (count > 1) return std::unexpected(Message{Msg::link_ambiguous, {{"name", word}}});
    if (count == 1) return static_cast<Index>(std::ranges::find_if(names, matches) - names.begin());
  }
  return std::unexpected(Message{unknown, {{"name", word}, {"known", Words{}.list(names)}}});
}

std::vector<std::string> option_words(const Model& model) {
  std::vector<std::string> names;
  if (const auto* table = model.as<Table>()) {
    for (const auto& action : table->actions) names.push_back(action->name);
  } else if (const auto* risks = model.as<Register>()) {
    for (const auto& cause : risks->causes) names.push_back(cause->name);
  } else if (const auto* markov = model.as<Markov>()) {
    for (const MarkovStrategy& strategy : markov->strategies) names.push_back(strategy.name);
  } else if (const auto* tree = model.as<Tree>();
             tree != nullptr && (*tree)[tree->root].type == NodeType::decision) {
    for (const Id child : (*tree)[tree->root].children) {
      if ((*tree)[child].forced) return {(*tree)[child].name};
      names.push_back((*tree)[child].name);
    }
  }
  return names;
}

std::expected<LinkQuery, Message> query_of(const Model& model, std::span<const std::string> words) {
  return std::visit([&](const auto& body) { return body_query(model, body, words); }, model.body);
}

}  // namespace forkwise
