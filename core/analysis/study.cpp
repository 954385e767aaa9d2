#include "core/analysis/study.hpp"

#include <algorithm>
#include <bit>

#include "core/math/special.hpp"

namespace forkwise {
namespace {

struct Break {
  double at;
  double jump;  // in the slope of the gain
};

std::vector<Break> breaks_of(const Subject& subject, const Swept& swept) {
  std::vector points{swept.input.low};
  const double apart = 1e-7 * (swept.input.high - swept.input.low);
  for (const Threshold& threshold : swept.thresholds) {
    if (threshold.at - points.back() > apart && swept.input.high - threshold.at > apart)
      points.push_back(threshold.at);
  }
  points.push_back(swept.input.high);
  Variation variation(subject, {swept.input}, 1);
  std::vector<double> gains;
  for (const double point : points) {
    variation.lanes(0)[0] = point;
    variation.run();
    gains.push_back(subject.choices->preference.sign() * variation.value(0));
  }
  const auto slope = [&](std::size_t i) { return (gains[i + 1] - gains[i]) / (points[i + 1] - points[i]); };
  std::vector<Break> breaks;
  for (std::size_t i = 1; i + 1 < points.size(); ++i)
    breaks.push_back({points[i], std::max(0.0, slope(i) - slope(i - 1))});
  return breaks;
}

/// Net gain can dip before it rises, so the whole range is looked over, and then ever nearer the best.
double best_size_for(const std::function<double(double)>& net_gain, double most) {
  double best = 0;
  const auto consider = [&](double size) { best = net_gain(size) > net_gain(best) ? size : best; };
  for (std::uint64_t size = 1; static_cast<double>(size) <= most; size += 1 + (size / 50))
    consider(static_cast<double>(size));
  for (auto reach = std::bit_ceil(static_cast<std::uint64_t>(0.04 * best)); reach > 0; reach /= 2) {
    const double center = best;
    for (const double side : {-1, 1}) consider(std::max(0.0, center + (side * static_cast<double>(reach))));
  }
  return best;
}

}  // namespace

Studies::Studies(Subject subject, Uncertainty uncertainty)
    : subject_(std::move(subject)), uncertainty_(std::move(uncertainty)) {
  for (Index place = 0; const Variable& variable : *subject_.result->variables) {
    if (!variable.study.noise.is_blank()) places_.push_back(place);
    ++place;
  }
}

std::expected<Studies::Terms, Message> Studies::terms_of(Index place) const {
  const std::vector<Variable>& variables = *subject_.result->variables;
  const Uncertain* prior = uncertainty_.find(place);
  if (prior == nullptr || prior->distribution.family != Family::normal)
    return std::unexpected(Message{Msg::study_needs_normal});
  if (!subject_.plan().preference.is_neutral() || !subject_.choices->outputs_are_options)
    return std::unexpected(Message{Msg::study_needs_neutral});
  if (!subject_.plan().sheet.is_linear_in(place)) return std::unexpected(Message{Msg::study_needs_linear});

  const Workbook workbook = subject_.result->workbook();
  Links links;
  SheetBuilder builder(links.scope(workbook));
  const Study& study = variables[place].study;
  const Ref at{Field::study_noise, variables[place].id};
  const std::array slots{builder.cell(study.noise, at, Rule::not_negative),
                         builder.cell_or(0, study.cost, at, Rule::not_negative),
                         builder.cell_or(0, study.cost_each, at, Rule::not_negative)};
  const SheetValues values = std::move(builder).finish().evaluate(variables);
  if (const auto found = std::ranges::find(values.problems, at, &Problem::at); found != values.problems.end())
    return std::unexpected(found->cause);
  return Terms{prior->distribution.mean(), prior->distribution.deviation(), values.slots[slots[0]],
               values.slots[slots[1]], values.slots[slots[2]]};
}

void Studies::step() {
  const Index place = places_[results.size()];
  if (!sweep_) {
    const auto terms = terms_of(place);
    if (!terms) return results.push_back({place, terms.error()});
    terms_ = *terms;
    const double reach = 8 * terms_.deviation;
    sweep_.emplace(
        subject_,
        VariedInput{
            .slot = place, .value = terms_.mean, .low = terms_.mean - reach, .high = terms_.mean + reach});
  }
  sweep_->step();
  if (!sweep_->is_done()) return;
  conclude(terms_, sweep_->swept());
  sweep_.reset();
}

void Studies::conclude(const Terms& terms, const Swept& swept) {
  constexpr double points = 100;
  const std::vector<Break> breaks = breaks_of(subject_, swept);
  // The prior is as good as this many measurements.
  const double prior_size = std::pow(terms.noise / terms.deviation, 2);
  const auto worth = [&](double spread) {
    double sum = 0;
    for (const Break& each : breaks)
      sum += each.jump * spread * normal_loss(std::abs(each.at - terms.mean) / spread);
    return sum;
  };
  const auto evsi = [&](double size) {
    return size == 0 ? 0 : worth(terms.deviation * std::sqrt(size / (size + prior_size)));
  };
  const auto net_gain = [&](double size) {
    return size == 0 ? 0 : evsi(size) - terms.cost - (terms.cost_each * size);
  };

  StudyResult result{
      .place = swept.input.slot, .evpi = worth(terms.deviation), .is_settled = terms.cost_each > 0};
  const double most = std::min(1e12, result.is_settled ? result.evpi / terms.cost_each : 20 * prior_size) + 2;
  result.best_size = best_size_for(net_gain, most);
  result.evsi = evsi(result.best_size);
  result.net_gain = net_gain(result.best_size);
  const double last = std::max(10.0, result.is_settled && result.best_size > 0 ? 3 * result.best_size : most);
  for (int i = 0; i <= points; ++i) {
    const double size = std::round(last * std::pow(i / points, 2));
    if (!result.sizes.empty() && result.sizes.back() == size) continue;
    result.sizes.push_back(size);
    result.net_gains.push_back(net_gain(size));
  }
  results.push_back(std::move(result));
}

}  // namespace forkwise
