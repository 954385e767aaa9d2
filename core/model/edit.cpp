#include "core/model/edit.hpp"

namespace forkwise {

bool apply(Objective& objective, const ModelEdit& edit) {
  const Field field = target_of(edit).field;
  if (field < Field::goal || field > Field::effect_unit) return false;
  const auto* text = std::get_if<SetText>(&edit);
  const auto* option = std::get_if<SetOption>(&edit);
  if (field >= Field::risk_attitude && field <= Field::utility) {
    objective.risk_tolerance = text != nullptr && field == Field::risk_tolerance ? text->cell() : Cell();
    objective.utility = text != nullptr && field == Field::utility ? text->text : "";
    objective.rule = static_cast<ChanceRule>(option != nullptr ? option->value : 0);
  } else if (text != nullptr && objective.has_effects) {
    if (field == Field::willingness_to_pay) objective.willingness_to_pay = text->cell();
    if (field == Field::effect_unit) objective.effect_unit = text->text;
  } else if (option != nullptr && field == Field::goal) {
    objective.goal = static_cast<Goal>(option->value);
  } else if (option != nullptr && std::exchange(objective.has_effects, option->value != 0) &&
             !objective.has_effects) {
    objective.willingness_to_pay = {};
    objective.effect_unit.clear();
  }
  return true;
}

void change_cells(Objective& objective, const CellChange& changed) {
  objective.risk_tolerance = changed(objective.risk_tolerance);
  objective.willingness_to_pay = changed(objective.willingness_to_pay);
}

}  // namespace forkwise
