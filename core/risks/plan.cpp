#include "core/risks/plan.hpp"

#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

Rule rule_for(Rating rating) {
  if (rating == Rating::severity || rating == Rating::severity_after) return Rule::severity;
  const bool is_size =
      rating == Rating::controllability || rating == Rating::price || rating == Rating::impact_after;
  return is_size ? Rule::not_negative : Rule::probability;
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

RegisterPlan::RegisterPlan(Shared<Register> source, Id model, const FormulaScope& scope)
    : risks(std::move(source)) {
  SheetBuilder builder(scope);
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
  if (!risks->budget.is_blank())
    budget = builder.cell(risks->budget, {Field::budget, model}, Rule::not_negative);
  delay_cost = builder.cell_or(0, risks->delay_cost, {Field::delay_cost, model}, Rule::not_negative);

  for (Index row = 0; row < risks->causes.size(); ++row) {
    auto& slots = ratings.emplace_back();
    for (Index column = 0; column < rating_count; ++column) {
      const auto rating = static_cast<Rating>(column);
      const Cell& cell = (*risks->causes[row])[rating];
      const Ref at{Field::cause_rating, model, 0, row, column};
      const Scale* scale = risks->scale_for(rating);
      const bool is_variable = cell.formula() != nullptr && builder.is_variable(cell.text());
      const Index level = scale != nullptr && !is_variable ? level_named(*scale, cell) : none;
      Slot& result = slots.at(column);
      if (rating >= Rating::cost_low && rating <= Rating::delay_high) {
        if (rating == Rating::cost_low || rating == Rating::delay_low) compile_range(builder, at, rating);
      } else if (level != none) {
        result = levels.at(static_cast<std::size_t>(scale - risks->scales.data()))[level];
      } else if (scale != nullptr && is_stray_word(cell, scope.variables)) {
        builder.report({at, unknown_level(*scale, cell)});
        result = builder.cell_or(withheld, {}, at, Rule::amount);
      } else if (!cell.is_blank() || rating == Rating::probability || rating == Rating::severity) {
        result = builder.cell(cell, at, rule_for(rating));
      } else if (rating == Rating::probability_after || rating == Rating::severity_after) {
        result = slot(row, rating == Rating::severity_after ? Rating::severity : Rating::probability);
      } else {
        result = rating == Rating::price ? builder.zero() : builder.one();
      }
    }
  }
  if (risks->causes.empty())
    builder.report({{Field::model_name, model}, {Msg::register_empty}, Problem::Kind::missing});
  sheet = std::move(builder).finish();
}

/// A blank end is the likeliest value, and a blank likeliest value is midway between the ends.
void RegisterPlan::compile_range(SheetBuilder& builder, const Ref& at, Rating low) {
  const auto first = static_cast<std::size_t>(low);
  const std::span<const Cell> cells = std::span(risks->causes[at.row]->ratings).subspan(first, 3);
  const std::span<Slot> slots = std::span(ratings[at.row]).subspan(first, 3);
  const auto place = [&](Index i) { return Ref{at.field, at.owner, 0, at.row, at.column + i}; };
  std::ranges::fill(slots, builder.zero());
  if (std::ranges::all_of(cells, &Cell::is_blank)) return;

  const bool is_midway = cells[1].is_blank() && !cells[0].is_blank() && !cells[2].is_blank();
  if (!is_midway) std::ranges::fill(slots, builder.cell(cells[1], place(1), Rule::amount));
  for (const Index end : {0, 2}) {
    if (!cells[end].is_blank()) slots[end] = builder.cell(cells[end], place(end), Rule::amount);
  }
  if (is_midway)
    slots[1] = builder.derive(Op::divide, builder.derive(Op::add, slots[0], slots[2]), builder.constant(2));
  if (!is_midway) builder.checked(builder.derive(Op::subtract, slots[1], slots[0]), place(0), Rule::in_order);
  builder.checked(builder.derive(Op::subtract, slots[2], slots[1]), place(2), Rule::in_order);
}

}  // namespace forkwise
