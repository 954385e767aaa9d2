#include "core/model/plan.hpp"

namespace forkwise {

SheetValues Plan::evaluate(std::span<const Variable> variables, Id model) const {
  SheetValues values = sheet.evaluate(variables);
  if (preference.attitude != Attitude::formula) return values;
  if (auto fault = Utility(preference, Batch(values.slots)).fault_over(totals(values.slots))) {
    values.problems.push_back({{Field::utility, model}, std::move(*fault)});
    values.slots[preference.tolerance] = withheld;
  }
  return values;
}

}  // namespace forkwise
