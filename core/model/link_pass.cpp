#include "core/model/link_pass.hpp"

namespace forkwise {
namespace {

std::vector<Slot> varying_variables(const Source& source, const Wiring& wiring) {
  std::vector<Slot> varying;
  for (std::size_t i = 0; i < source.variables.size(); ++i) {
    if (wiring.inputs[i].stride != 0) varying.push_back(source.variables[i]);
  }
  return varying;
}

/// Gives the base case in every lane, and works it out only if no sheet has asked before.
class KnownPass final : public Pass {
 public:
  KnownPass(const LinkRoutine& routine, Wiring wiring) : routine_(routine), wiring_(std::move(wiring)) {}

  void run() override {
    const std::shared_ptr<Source::Base> base = routine_.source->at(wiring_.base);
    const std::span<const LinkReading> readings = routine_.readings;
    const auto is_known = [&](LinkReading each) { return base->known.contains(each); };
    if (base->choices && !std::ranges::all_of(readings, is_known)) {
      Wiring once{wiring_.base, wiring_.inputs};
      for (const LinkReading each : readings) once.outputs.push_back(&base->known[each]);
      LinkPass(routine_, std::move(once)).run();
    }
    for (std::size_t i = 0; i < readings.size(); ++i)
      std::fill_n(wiring_.outputs[i], wiring_.width, base->choices ? base->known[readings[i]] : withheld);
  }

 private:
  const LinkRoutine& routine_;
  Wiring wiring_;
};

}  // namespace

Source::Source(Id id, std::string model_name, std::shared_ptr<const Plan> compiled,
               Shared<std::vector<Variable>> plain)
    : model(id), name(std::move(model_name)), plan(std::move(compiled)), plain_(std::move(plain)) {
  const std::vector<bool> used = plan->sheet.used_slots();
  for (Slot slot = 0; slot < plain_->size(); ++slot) {
    if (used[slot]) variables.push_back(slot);
  }
  for (const Call& call : plan->sheet.tape.calls) {
    const auto* link = dynamic_cast<const LinkRoutine*>(call.routine.get());
    if (link == nullptr) continue;
    depth = std::max(depth, link->source->depth + 1);
    runs += link->source->runs;
  }
}

std::shared_ptr<Source::Base> Source::at(std::span<const double> inputs) const {
  if (last_ && std::ranges::equal(last_->inputs, inputs)) return last_;
  std::vector<Variable> set = *plain_;
  for (std::size_t i = 0; i < variables.size(); ++i) set[variables[i]].value = inputs[i];
  SheetValues values = plan->evaluate(set, model);
  last_ = std::make_shared<Base>(std::vector(inputs.begin(), inputs.end()), std::move(values.slots));
  const auto is_own = [](const Problem& problem) { return !problem.at.is_variable(); };
  last_->choices = std::ranges::any_of(values.problems, is_own)
                       ? std::unexpected(Message{Msg::link_has_problem, {{"name", name}}})
                       : all_choices(*plan, last_->slots);
  return last_;
}

std::unique_ptr<Pass> LinkRoutine::start(Wiring wiring) const {
  if (varying_variables(*source, wiring).empty() || !source->at(wiring.base)->choices)
    return std::make_unique<KnownPass>(*this, std::move(wiring));
  return std::make_unique<LinkPass>(*this, std::move(wiring));
}

std::size_t LinkRoutine::size(std::span<const double> inputs) const {
  const std::shared_ptr<const Source::Base> base = source->at(inputs);
  return base->choices && !inputs.empty()
             ? (*base->choices)->size + source->plan->sheet.tape.size(base->slots)
             : 0;
}

Message LinkRoutine::complaint(std::span<const double> inputs) const {
  const std::shared_ptr<const Source::Base> base = source->at(inputs);
  if (!base->choices) return base->choices.error();
  return {(*base->choices)->belief.empty() ? Msg::link_has_problem : Msg::link_impossible,
          {{"name", source->name}}};
}

LinkPass::LinkPass(const LinkRoutine& routine, Wiring wiring, std::optional<Habit> habit)
    : routine_(routine),
      wiring_(std::move(wiring)),
      base_(routine.source->at(wiring_.base)),
      option_(habit ? habit->option : 0),
      batch_(routine.source->plan->sheet.tape, base_->slots, varying_variables(*routine.source, wiring_),
             wiring_.width),
      checks_(routine.source->plan->sheet, batch_) {
  const Choices& choices = **base_->choices;
  const auto reads = [&](LinkReading::Kind kind) {
    return std::ranges::contains(routine.readings, kind, &LinkReading::kind);
  };
  if (habit || reads(LinkReading::Kind::cost) || reads(LinkReading::Kind::effect))
    held_ = choices.held_run(batch_, habit ? habit->policy : choices.base_policy(base_->slots));
  if (!habit && (reads(LinkReading::Kind::value) || reads(LinkReading::Kind::option)))
    free_ = choices.free_run(batch_);
}

double LinkPass::read(LinkReading reading, std::size_t lane) const {
  switch (reading.kind) {
    case LinkReading::Kind::value: return free_ ? free_->value(lane) : held_->outputs[option_][lane];
    case LinkReading::Kind::option:
      return free_ ? free_->option_value(reading.index, lane).value() : held_->outputs[reading.index][lane];
    case LinkReading::Kind::cost: return held_->costs[reading.index][lane];
    case LinkReading::Kind::effect: return held_->effects[reading.index][lane];
    case LinkReading::Kind::slot: return batch_[reading.index][lane];
  }
  return withheld;
}

void LinkPass::run() {
  const std::vector<Slot>& variables = routine_.source->variables;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (wiring_.inputs[i].stride != 0)
      std::copy_n(wiring_.inputs[i].values, wiring_.width, batch_.input(variables[i]).begin());
  }
  batch_.run();
  checks_.run();
  if (free_) free_->run();
  if (held_) held_->run(Stream(0, ""), 0);
  for (std::size_t i = 0; i < wiring_.outputs.size(); ++i) {
    for (std::size_t lane = 0; lane < wiring_.width; ++lane) {
      const double value = checks_.faults()[lane] == none ? read(routine_.readings[i], lane) : withheld;
      wiring_.outputs[i][lane] = std::abs(value) < ruinous ? value : withheld;
    }
  }
}

}  // namespace forkwise
