#include "core/classify/classifier.hpp"

#include <cmath>
#include "core/limits.hpp"
#include "core/math/compare.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

ClassAction action_for_class(const Learned& learned, std::size_t of_class) {
  ClassAction action{learned.predictor.classes[of_class], std::vector(learned.classes(), Cell(1.0))};
  action.losses[of_class] = 0.0;
  return action;
}

std::string stored_value(const Attribute& attribute, const SetText& typed) {
  const std::string text(trimmed(typed.text));
  if (attribute.is_number()) return read_number(text, typed.mark).transform(format_exact).value_or(text);
  const Index label = place_among(attribute.labels, text);
  return label == none ? text : attribute.labels[label];
}

}  // namespace

double Learned::rows() const { return std::ranges::fold_left(predictor.class_counts, 0.0, std::plus()); }

std::vector<double> Learned::posterior(Case values) const {
  std::vector<double> shares(classes());
  if (!cutoff) {
    for (std::size_t k = 0; k < shares.size(); ++k) shares[k] = share(k);
    if (predictor.body) predictor.posterior(values, shares);
    return shares;
  }
  const double log_odds =
      (std::isnan(values[0]) ? 0 : cutoff->log_ratio(values[0])) + std::log(share(1) / share(0));
  return {1 / (1 + std::exp(log_odds)), 1 / (1 + std::exp(-log_odds))};
}

Classifier Classifier::of(std::shared_ptr<const Learned> learned) {
  Classifier classifier{.priors = std::vector<Cell>(learned->classes()),
                        .values = std::vector<std::string>(learned->predictor.attributes.size())};
  for (std::size_t k = 0; k < learned->classes(); ++k)
    classifier.actions.emplace_back(action_for_class(*learned, k));
  classifier.learned = std::move(learned);
  return classifier;
}

bool Classifier::counts_errors() const {
  if (actions.size() != learned->classes()) return false;
  for (std::size_t k = 0; k < actions.size(); ++k) {
    if (*actions[k] != action_for_class(*learned, k)) return false;
  }
  return true;
}

void apply(Classifier& classifier, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  const std::size_t classes = classifier.learned->classes();
  const auto* text = std::get_if<SetText>(&edit);
  if (text == nullptr) {
    const std::size_t actions = classifier.actions.size();
    const bool would_be_empty = std::holds_alternative<Remove>(edit) && actions == 1;
    const bool is_full =
        std::holds_alternative<Insert>(edit) && (actions + 1) * classes > limits::table_cells;
    if (at.field == Field::action_name && !would_be_empty && !is_full)
      rearrange(classifier.actions, edit, at.row,
                Shared<ClassAction>(ClassAction{inserted_name(edit), std::vector<Cell>(classes)}));
  } else if (at.field == Field::case_value && at.row < classifier.values.size()) {
    classifier.values[at.row] = stored_value(classifier.learned->predictor.attributes[at.row], *text);
  } else if (at.field == Field::state_probability && at.column < classes) {
    classifier.priors[at.column] = text->cell();
  } else if (at.row < classifier.actions.size()) {
    change(classifier.actions[at.row], [&](ClassAction& action) {
      if (at.field == Field::action_name) action.name = text->text;
      if (at.field == Field::payoff && at.column < classes) action.losses[at.column] = text->cell();
    });
  }
}

void change_cells(Classifier& classifier, const CellChange& changed) {
  for (Cell& prior : classifier.priors) prior = changed(prior);
  for (Shared<ClassAction>& shared : classifier.actions) {
    change(shared, [&](ClassAction& action) {
      for (Cell& loss : action.losses) loss = changed(loss);
    });
  }
}

std::expected<double, Message> case_value(const Attribute& attribute, std::string_view text) {
  if (!attribute.is_number()) {
    const Index label = text.empty() ? none : place_among(attribute.labels, text);
    return label == none ? withheld : label;
  }
  if (text.empty() || text == "?") return withheld;
  const std::optional<double> number = read_exact(text);
  if (!number) return std::unexpected(Message{Msg::case_needs_number, {{"text", std::string(text)}}});
  return *number;
}

Index place_among(std::span<const std::string> names, std::string_view name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, folded(name), folded);
  return found == names.end() ? none : static_cast<Index>(found - names.begin());
}

}  // namespace forkwise
