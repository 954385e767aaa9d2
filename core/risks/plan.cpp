#include "core/risks/plan.hpp"

#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

Rule rule_for(Rating rating) {
  if (rating == Rating::severity || rating == Rating::severity_after) return Rule::severity;
  return rating == Rating::controllability ? Rule::not_negative : Rule::probability;
}

/// Words that are neither a formula nor a variable were most likely meant as a level.
bool is_stray_word(const Cell& cell, std::span<const Variable> variables) {
  const Formula* formula = cell.formula();
  return formula != nullptr &&
         std::ranges::all_of(decode(formula->text),
                             [](char32_t c) { return (is_letter(c) && c != '_') || c == ' '; }) &&
         !std::ranges::contains(variables, formula->text, &Variable::name);
}

Message unknown_level(const Scale& scale, const Cell& cell) {
  std::vector<std::string> labels;
  for (const Level& level : scale) labels.push_back(level.label);
  return {Msg::unknown_level, {{"text", cell.text()}, {"levels", join(labels, ", ")}}};
}

}  // namespace

RegisterPlan::RegisterPlan(Shared<Register> source, Id model, std::span<const Variable> variables)
    : risks(std::move(source)) {
  SheetBuilder builder(variables);
  for (Index kind = 0; kind < levels.size(); ++kind) {
    const Rule rule =
        static_cast<ScaleKind>(kind) == ScaleKind::severity ? Rule::severity : Rule::probability;
    for (Index row = 0; const Level& level : risks->scales.at(kind)) {
      levels.at(kind).push_back(builder.cell(level.value, {Field::level_value, model, kind, row++}, rule));
    }
  }
  for (Index tier = 1; tier < tier_from.size(); ++tier) {
    tier_from.at(tier) =
        builder.cell(risks->tiers.at(tier).from, {Field::tier_from, model, 0, tier}, Rule::not_negative);
  }
  for (Index row = 0; row < risks->causes.size(); ++row) {
    auto& slots = ratings.emplace_back();
    for (Index column = 0; column < rating_count; ++column) {
      const auto rating = static_cast<Rating>(column);
      const Cell& cell = (*risks->causes[row])[rating];
      const Ref at{Field::cause_rating, model, 0, row, column};
      const Scale* scale = risks->scale_for(rating);
      const bool is_variable =
          cell.formula() != nullptr && std::ranges::contains(variables, cell.text(), &Variable::name);
      const Index level = scale != nullptr && !is_variable ? level_named(*scale, cell) : none;
      Slot& result = slots.at(column);
      if (level != none) {
        result = levels.at(static_cast<std::size_t>(scale - risks->scales.data()))[level];
      } else if (scale != nullptr && is_stray_word(cell, variables)) {
        builder.report({at, unknown_level(*scale, cell)});
        result = builder.cell_or(withheld, {}, at, Rule::amount);
      } else if (!cell.is_blank() || rating == Rating::probability || rating == Rating::severity) {
        result = builder.cell(cell, at, rule_for(rating));
      } else if (rating == Rating::probability_after || rating == Rating::severity_after) {
        result = slot(row, rating == Rating::severity_after ? Rating::severity : Rating::probability);
      } else {
        result = builder.one();
      }
    }
  }
  if (risks->causes.empty())
    builder.report({{Field::model_name, model}, {Msg::register_empty}, Problem::Kind::missing});
  sheet = std::move(builder).finish();
}

}  // namespace forkwise
