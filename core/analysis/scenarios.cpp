#include "core/analysis/scenarios.hpp"

namespace forkwise {

Standing standing_of(const Subject& subject) {
  const Batch batch(subject.slots());
  const auto run = subject.choices->free_run(batch);
  run->run();
  Standing standing{run->value(0)};
  std::vector<Sum> values;
  for (Index option = 0; option < subject.choices->options; ++option) {
    const double value = values.emplace_back(run->option_value(option, 0)).value();
    standing.options.push_back(std::abs(value) < ruinous ? value : withheld);
  }
  standing.best = best_of(values, subject.choices->preference.sign());
  return standing;
}

void Comparison::step() {
  const Workbook changed = with_scenario(workbook_, (*workbook_.scenarios)[standings.size()]);
  const auto result = solver_.solve(changed, *changed.model(model_));
  if (!result->problems.empty()) {
    standings.emplace_back(std::unexpect, result->problems.front());
    return;
  }
  standings.push_back(Subject::of(result).transform(standing_of).transform_error([&](Message why) {
    return Problem{{Field::model_name, model_}, std::move(why)};
  }));
}

}  // namespace forkwise
