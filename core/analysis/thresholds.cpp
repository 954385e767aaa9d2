#include "core/analysis/thresholds.hpp"

#include <iterator>

namespace forkwise {
namespace {

/// Narrow on a large model, so that one step stays short.
std::size_t lanes_for(std::span<const double> slots) {
  return std::clamp<std::size_t>(100'000 / slots.size(), 1, 32);
}

std::vector<std::size_t> common(const std::vector<std::size_t>& a, const std::vector<std::size_t>& b) {
  std::vector<std::size_t> both;
  std::ranges::set_intersection(a, b, std::back_inserter(both));
  return both;
}

}  // namespace

ThresholdSearch::ThresholdSearch(const Plan& plan, std::span<const double> slots, Slot input, double low,
                                 double high)
    : plan_(plan),
      input_(input),
      low_(low),
      high_(high),
      batch_(plan.sheet.tape, slots, std::span(&input, 1), lanes_for(slots)),
      runs_(plan.decisions().size()) {
  if (runs_.empty() || !(low < high) || !batch_.has_work()) next_point_ = intervals + 1;
}

std::vector<std::vector<ThresholdSearch::Options>> ThresholdSearch::best_options() {
  batch_.run();
  const std::vector<bool> valid = plan_.sheet.valid_lanes(batch_);
  std::vector<std::vector<Options>> best;
  for (const OptionGains& gains : plan_.evaluate(batch_)) {
    const std::size_t count = gains.size() / batch_.width();
    auto& by_lane = best.emplace_back(batch_.width());
    for (std::size_t lane = 0; lane < batch_.width(); ++lane) {
      if (valid[lane]) by_lane[lane] = best_of(std::span(gains).subspan(lane * count, count), 1);
    }
  }
  return best;
}

void ThresholdSearch::step() {
  if (!pending_.empty()) {
    narrow();
  } else if (!is_done()) {
    scan();
  }
}

void ThresholdSearch::scan() {
  const std::span<double> points = batch_.input(input_);
  for (double& point : points) {
    point = std::lerp(low_, high_, static_cast<double>(std::min(next_point_++, intervals)) / intervals);
  }
  const auto best = best_options();
  for (Index decision = 0; decision < runs_.size(); ++decision) {
    Run& run = runs_[decision];
    for (std::size_t lane = 0; lane < points.size(); ++lane) {
      const Options& here = best[decision][lane];
      const Options still = common(run.best, here);
      if (still.empty() && !run.best.empty() && !here.empty()) {
        pending_.push_back({decision, run.last, run.best, points[lane], here, points[lane], here});
      }
      run = {points[lane], still.empty() ? here : still};
    }
  }
}

void ThresholdSearch::narrow() {
  Bracket& bracket = pending_.back();
  const std::span<double> points = batch_.input(input_);
  for (std::size_t lane = 0; lane < points.size(); ++lane) {
    points[lane] = std::lerp(bracket.left, bracket.right,
                             static_cast<double>(lane + 1) / static_cast<double>(points.size() + 1));
  }
  const std::vector<Options> best = std::move(best_options()[bracket.decision]);
  for (std::size_t lane = 0; lane < points.size(); ++lane) {
    if (best[lane].empty()) return pending_.pop_back();
    if (common(bracket.before, best[lane]).empty()) {
      bracket.right = points[lane];
      bracket.after = best[lane];
      break;
    }
    bracket.left = points[lane];
  }
  if (bracket.right - bracket.left > 1e-13 * std::max({high_ - low_, std::abs(low_), std::abs(high_)}))
    return;

  // Where three options meet in a point, the one in the middle is never best alone.
  const Options lasting = common(bracket.after, bracket.at_limit);
  const double at = without_noise(bracket.left, 1e-12 * (high_ - low_));
  const Threshold threshold{round_to_digits(at, 11), bracket.decision,
                            static_cast<Index>(bracket.before.front()),
                            static_cast<Index>(lasting.empty() ? bracket.after.front() : lasting.front())};
  const auto same = std::ranges::find_if(found_, [&](const Threshold& other) {
    return other.decision == threshold.decision && std::abs(other.at - threshold.at) <= 1e-9 * (high_ - low_);
  });
  if (same != found_.end()) {
    same->above = threshold.above;
  } else {
    found_.insert(std::ranges::upper_bound(found_, threshold.at, {}, &Threshold::at), threshold);
  }
  if (!lasting.empty()) return pending_.pop_back();
  bracket = {bracket.decision, bracket.right, bracket.after,   bracket.limit,
             bracket.at_limit, bracket.limit, bracket.at_limit};
}

}  // namespace forkwise
