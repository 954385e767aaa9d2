#include "core/simulation/simulation.hpp"

namespace forkwise {

Policy policy_of(const Design& design, const Tally& tally) {
  if (tally.averages.size() <= 1 + design.outputs()) return Policy(design.choices().decisions.size());
  Utility utility(design.choices().preference, Batch(design.subject.slots()));
  return design.choices().best_policy(std::span(tally.weights).subspan(1 + design.outputs()),
                                      std::span(tally.averages).subspan(1 + design.outputs()), utility);
}

std::optional<std::string> Simulation::next_task() {
  // Results that come early are held, so a slow worker must not let the others run far ahead.
  constexpr std::uint64_t most_ahead = 64;
  const std::uint64_t tasks = stage_ == Stage::blocks ? std::min(design_.blocks(), merged_ + most_ahead) : 1;
  if (is_done() || given_ >= tasks) return std::nullopt;
  Packer out;
  out.put(static_cast<int>(stage_)).put(static_cast<double>(stage_ == Stage::pilot ? repeats_ : given_));
  ++given_;
  const std::vector<double> levels = std::exchange(pilot_.levels, {});  // no task needs them
  pilot_.pack(out);
  pilot_.levels = levels;
  return std::move(out.bytes);
}

void Simulation::enter(Stage stage) {
  stage_ = stage;
  given_ = 0;
}

void Simulation::accept(std::string result) {
  Unpacker in(result);
  const auto number = in.number<std::uint64_t>();
  if (stage_ == Stage::pilot) {
    pilot_ = Pilot::unpack(in);
    tally_.emplace(design_, pilot_);
    enter(Stage::blocks);
  } else if (stage_ == Stage::groups) {
    group_scores_ = in.list();
    enter(Stage::done);
  } else if (tally_) {
    early_[number] = std::move(result);
    merge(*tally_);
  }
}

void Simulation::merge(Tally& tally) {
  Utility utility(design_.choices().preference, Batch(design_.subject.slots()));
  for (; early_.contains(merged_); early_.erase(merged_++)) {
    Unpacker in(std::string_view(early_[merged_]).substr(sizeof(double)));
    tally.add(in, utility);
  }
  if (merged_ < design_.blocks()) return;
  if (Policy best = policy_of(design_, tally); best != pilot_.policy && repeats_ < design_.choices().rounds) {
    ++repeats_;
    pilot_.policy = std::move(best);
    merged_ = 0;
    return enter(Stage::pilot);
  }
  enter(design_.groups.empty() ? Stage::done : Stage::groups);
}

}  // namespace forkwise
