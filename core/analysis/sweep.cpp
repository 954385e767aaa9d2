#include "core/analysis/sweep.hpp"

#include <algorithm>

namespace forkwise {
namespace {

/// The two ends, the middle, and three pairs about a guess.
constexpr std::size_t fewest_lanes = 9;

bool share_any(const std::vector<std::size_t>& a, const std::vector<std::size_t>& b) {
  return std::ranges::any_of(a, [&](std::size_t option) { return std::ranges::binary_search(b, option); });
}

std::size_t first_shared(const std::vector<std::size_t>& a, const std::vector<std::size_t>& b) {
  const auto found =
      std::ranges::find_if(a, [&](std::size_t option) { return std::ranges::binary_search(b, option); });
  return found == a.end() ? a.front() : *found;
}

}  // namespace

std::pair<std::size_t, std::size_t> Swept::valid_points() const {
  std::pair<std::size_t, std::size_t> ends(0, intervals);
  while (ends.first <= intervals && std::isnan(values[ends.first])) ++ends.first;
  while (ends.second > 0 && std::isnan(values[ends.second])) --ends.second;
  return ends;
}

double Swept::swing() const {
  double least = withheld;
  double most = withheld;
  for (const double value : values) {
    least = std::fmin(least, value);
    most = std::fmax(most, value);
  }
  return std::isnan(least) ? 0 : (Sum::of(most) - Sum::of(least)).value();
}

Sweep::Sweep(const Subject& subject, const VariedInput& input, bool wants_curves)
    : choices_(subject.choices),
      variation_(subject, {input}, subject.lanes(fewest_lanes, 65)),
      swept_{.input = input},
      resolution_(1e-13 * std::max({input.high - input.low, std::abs(input.low), std::abs(input.high)})) {
  if (wants_curves) swept_.curves.resize(choices_->options);
  for (Index decision = 0; decision < choices_->decisions.size(); ++decision) {
    if (variation_.free().varies(decision)) runs_.emplace_back(decision, Options());
  }
}

const Sweep::Options& Sweep::best_at(Index decision, std::size_t lane) {
  best_.clear();
  if (!variation_.is_valid(lane)) return best_;
  const double sign = choices_->preference.sign();
  const Index options = choices_->decisions[decision].options;
  const auto worth = [&](Index option) { return variation_.free().worth(decision, option)[lane]; };
  Sum top = worth(0);
  for (Index option = 1; option < options; ++option) {
    if (sign * worth(option).total > sign * top.total) top = worth(option);
  }
  for (Index option = 0; option < options; ++option) {
    if (ties(worth(option), top)) best_.push_back(option);
  }
  return best_;
}

/// Each batch starts with the last one's last point.
void Sweep::scan() {
  const std::size_t first = std::max<std::size_t>(swept_.values.size(), 1) - 1;
  const std::size_t count = std::min(variation_.width(), Swept::intervals + 1 - first);
  const std::span<double> points = variation_.lanes(0);
  for (std::size_t lane = 0; lane < points.size(); ++lane)
    points[lane] = swept_.point(std::min(first + lane, Swept::intervals));
  variation_.run();
  for (std::size_t lane = first == 0 ? 0 : 1; lane < count; ++lane) {
    swept_.values.push_back(variation_.value(lane));
    for (Index option = 0; option < swept_.curves.size(); ++option) {
      const double value = variation_.free().option_value(option, lane).value();
      swept_.curves[option].push_back(variation_.is_valid(lane) && std::abs(value) < ruinous ? value
                                                                                             : withheld);
    }
  }
  for (auto& [decision, run] : runs_) follow(decision, run, points.first(count));
}

void Sweep::follow(Index decision, Options& run, std::span<const double> points) {
  for (std::size_t lane = 0; lane < points.size(); ++lane) {
    const Options& here = best_at(decision, lane);
    if (share_any(run, here)) {
      std::erase_if(run, [&](std::size_t option) { return !std::ranges::binary_search(here, option); });
      continue;
    }
    const bool has_changed = !run.empty() && !here.empty();
    if (has_changed &&
        (variation_.free().is_reached(decision, lane - 1) || variation_.free().is_reached(decision, lane)))
      pending_.push_back({decision, points[lane - 1], run, points[lane], points[lane], here});
    run = here;
  }
}

/// By the secant between this lane and the one before.
void Sweep::aim(Bracket& bracket, std::size_t lane, Index after) const {
  const auto lead = [&](std::size_t at) {
    const FreeRun& free = variation_.free();
    return choices_->preference.sign() *
           (free.worth(bracket.decision, static_cast<Index>(bracket.before.front()))[at] -
            free.worth(bracket.decision, after)[at]);
  };
  const Sum left = lead(lane - 1);
  const Sum right = lead(lane);
  const double run_per_fall = (bracket.right - bracket.left) / (left.total - right.total);
  bracket.guess = bracket.left + ((left.total + slack_for(left.size)) * run_per_fall);
  if (left.value() <= 0 && !std::isnan(bracket.root)) return;
  bracket.root = bracket.left + (left.total * run_per_fall);
  bracket.blur = 4 * slack_for(left.size) * run_per_fall;
}

void Sweep::narrow() {
  Bracket& bracket = pending_.back();
  const std::span<double> points = variation_.lanes(0);
  const std::size_t even = std::isfinite(bracket.guess) ? points.size() - 6 : points.size();
  for (std::size_t lane = 0; lane < even; ++lane)
    points[lane] =
        std::lerp(bracket.left, bracket.right, static_cast<double>(lane) / static_cast<double>(even - 1));
  for (std::size_t lane = even; lane < points.size(); ++lane) {
    const double reach =
        std::max(std::array{1e-2, 1e-6, 0.0}.at((lane - even) / 2) * (bracket.right - bracket.left),
                 0.4 * resolution_);
    points[lane] = std::clamp(bracket.guess + (lane % 2 == 0 ? reach : -reach), bracket.left, bracket.right);
  }
  std::ranges::sort(points);
  variation_.run();

  std::size_t lane = 1;
  while (lane + 1 < points.size() && share_any(bracket.before, best_at(bracket.decision, lane))) ++lane;
  const Options after = best_at(bracket.decision, lane);
  if (after.empty()) return pending_.pop_back();
  // Where three options meet in a point, the one in the middle is never best alone.
  const auto above = static_cast<Index>(first_shared(after, bracket.at_limit));
  bracket.left = points[lane - 1];
  bracket.right = points[lane];
  aim(bracket, lane, above);
  if (bracket.right - bracket.left > resolution_) return;

  const double at =
      std::abs(bracket.root - bracket.left) <= bracket.blur + resolution_ ? bracket.root : bracket.left;
  if (variation_.free().is_reached(bracket.decision, lane - 1) &&
      variation_.free().is_reached(bracket.decision, lane)) {
    record({round_to_digits(without_noise(at, 10 * resolution_), 12), bracket.decision,
            static_cast<Index>(bracket.before.front()), above});
  }
  if (share_any(after, bracket.at_limit)) return pending_.pop_back();
  bracket = {bracket.decision, bracket.right, after, bracket.limit, bracket.limit, bracket.at_limit};
}

void Sweep::record(const Threshold& threshold) {
  std::vector<Threshold>& found = swept_.thresholds;
  const auto same = std::ranges::find_if(found, [&](const Threshold& other) {
    return other.decision == threshold.decision &&
           std::abs(other.at - threshold.at) <= 1e-9 * (swept_.input.high - swept_.input.low);
  });
  if (same == found.end()) {
    const auto order = [](const Threshold& each) { return std::pair(each.at, each.decision); };
    found.insert(std::ranges::upper_bound(found, order(threshold), {}, order), threshold);
  } else if (same->above == threshold.below) {
    same->above = threshold.above;
  } else {
    same->below = threshold.below;
  }
}

void Tornado::step() {
  if (!sweep_) sweep_.emplace(subject_, inputs_[swept.size()]);
  sweep_->step();
  if (!sweep_->is_done()) return;
  swept.push_back(sweep_->swept());
  sweep_.reset();
}

}  // namespace forkwise
