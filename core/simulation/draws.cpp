#include "core/simulation/draws.hpp"

#include <algorithm>

namespace forkwise {
namespace {

constexpr unsigned range_shift = 56;

std::vector<Slot> drawn_slots(const Design& design) {
  std::vector<Slot> slots;
  for (const Index each : design.drawn) slots.push_back(design.uncertainty.variables[each].place);
  return slots;
}

}  // namespace

std::shared_ptr<const Sampler> Samplers::of(const Distribution& distribution) {
  std::shared_ptr<const Sampler>& sampler = kept_[{distribution.family, distribution.parameters}];
  if (!sampler) sampler = std::make_shared<const Sampler>(distribution);
  return sampler;
}

Draws::Draws(const Design& design, Samplers& samplers)
    : design_(design),
      batch_(design.subject.plan().sheet.tape, design.subject.slots(), drawn_slots(design), design.lanes),
      checks_(design.subject.plan().sheet, batch_),
      luck_(design.settings.seed, ""),
      ranks_(design.lanes),
      scores_(design.uncertainty.correlated.size(), design.lanes) {
  const std::vector<Index>& correlated = design.uncertainty.correlated;
  if (!correlated.empty()) normal_ = samplers.of({Family::normal, {0, 1}});
  for (const Index each : design.drawn) {
    const Uncertain& uncertain = design.uncertainty.variables[each];
    const auto mixed = std::ranges::find(correlated, each);
    sources_.push_back({uncertain.place, Stream(design.settings.seed, design.variable(uncertain).name),
                        samplers.of(uncertain.distribution), std::vector<std::uint8_t>(design.lanes),
                        mixed == correlated.end() ? none : static_cast<Index>(mixed - correlated.begin())});
  }
  join_groups(samplers);
}

void Draws::join_groups(Samplers& samplers) {
  std::map<std::string_view, std::pair<Index, double>>
      groups;  // with the counts of the members that come later
  for (std::size_t i = sources_.size(); i-- > 0;) {
    const Uncertain& uncertain = design_.uncertainty.variables[design_.drawn[i]];
    if (uncertain.group.empty()) continue;
    auto& [group, later] =
        groups.try_emplace(uncertain.group, static_cast<Index>(groups.size()), 0).first->second;
    Source& source = sources_[i];
    source.group = group;
    if (later > 0) source.share = samplers.of({Family::beta, {uncertain.distribution.parameters[0], later}});
    later += uncertain.distribution.parameters[0];
    std::vector<std::uint64_t> ranks;
    for (std::uint64_t range = 1; range < Design::ranges; ++range) ranks.push_back(range << range_shift);
    source.edges.resize(ranks.size());
    source.sampler->draw(ranks, source.edges);
  }
  sticks_ = {groups.size(), design_.lanes};
}

std::vector<double> Draws::levels() const {
  constexpr unsigned finer = 4;
  std::vector<std::uint64_t> ranks;
  for (std::uint64_t i = 0; i < Design::ranges << finer; ++i)
    ranks.push_back(((2 * i) + 1) << (range_shift - finer - 1));
  std::vector<double> values(ranks.size());
  std::vector<double> means(sources_.size() * Design::ranges);
  for (std::size_t s = 0; s < sources_.size(); ++s) {
    sources_[s].sampler->draw(ranks, values);
    for (std::size_t i = 0; i < values.size(); ++i)
      means[(s * Design::ranges) + (i >> finer)] += values[i] / (1U << finer);
  }
  return means;
}

void Draws::rank_mixed(const Source& source) {
  const std::span<const double> weights = design_.uncertainty.mixing[source.mixed];
  for (std::size_t lane = 0; lane < ranks_.size(); ++lane) {
    double score = 0;
    for (std::size_t k = 0; k <= source.mixed; ++k) score += weights[k] * scores_[k][lane];
    ranks_[lane] = rank_of_score(score);
  }
}

void Draws::break_stick(Source& source) {
  const std::span<double> values = batch_.input(source.slot);
  const std::span<double> left = sticks_[source.group];
  source.share ? source.share->draw(ranks_, values) : void(std::ranges::fill(values, 1));
  for (std::size_t lane = 0; lane < values.size(); ++lane) {
    values[lane] *= left[lane];
    left[lane] -= values[lane];
    source.ranges[lane] = static_cast<std::uint8_t>(std::ranges::lower_bound(source.edges, values[lane]) -
                                                    source.edges.begin());
  }
}

void Draws::draw(std::uint64_t first) {
  std::ranges::fill(sticks_.all(), 1);
  for (const Source& source : sources_) {
    if (source.mixed == none) continue;
    source.stream.fill(first, ranks_);
    normal_->draw(ranks_, scores_[source.mixed]);
  }
  for (Source& source : sources_) {
    source.mixed == none ? source.stream.fill(first, ranks_) : rank_mixed(source);
    if (source.group != none) {
      break_stick(source);
      continue;
    }
    source.sampler->draw(ranks_, batch_.input(source.slot));
    std::uint8_t* range = source.ranges.data();
#pragma clang loop vectorize(disable) unroll_count(8)
    for (const std::uint64_t rank : ranks_) *range++ = static_cast<std::uint8_t>(rank >> range_shift);
  }
}

std::size_t Draws::keep_valid(std::size_t count, const std::function<bool(std::size_t)>& is_valid) {
  std::vector<std::size_t> kept;
  for (std::size_t lane = 0; lane < count; ++lane) {
    if (is_valid(lane)) kept.push_back(lane);
  }
  if (kept.size() == count) return count;
  for (Source& source : sources_) {
    const std::span<double> values = batch_.input(source.slot);
    for (std::size_t lane = 0; lane < kept.size(); ++lane) {
      values[lane] = values[kept[lane]];
      source.ranges[lane] = source.ranges[kept[lane]];
    }
  }
  batch_.run();
  return kept.size();
}

std::size_t Draws::run(HeldRun& held, std::uint64_t first, std::size_t count, const Fault& fault) {
  const std::vector<Check>& checks = design_.subject.plan().sheet.checks;
  draw(first);
  batch_.run();
  if (!checks_.run()) {
    count = keep_valid(count, [&](std::size_t lane) {
      const Index broken = checks_.faults()[lane];
      if (broken != none) fault(broken, batch_[checks[broken].slot][lane]);
      return broken == none;
    });
  }
  held.run(luck_, first);
  if (held.free_outputs.empty()) return count;

  // Judged with all choices free, so that which draws count does not depend on the policy.
  Utility utility(design_.choices().preference, batch_);
  const std::size_t valid = keep_valid(count, [&](std::size_t lane) {
    const bool has_value = std::ranges::all_of(held.free_outputs, [&](const auto& row) {
      return std::abs(row[lane]) < ruinous &&
             (utility.preference().attitude != Attitude::formula || !std::isnan(utility.of(row[lane])));
    });
    if (!has_value) fault(static_cast<Index>(checks.size()), withheld);
    return has_value;
  });
  if (valid < count) held.run(luck_, first);
  return valid;
}

}  // namespace forkwise
