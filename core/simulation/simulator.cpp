#include "core/simulation/simulator.hpp"

#include <algorithm>

#include "core/analysis/frontier.hpp"
#include "core/math/pairs.hpp"
#include "core/math/steps.hpp"
#include "core/simulation/regression.hpp"
#include "core/simulation/simulation.hpp"
#include "core/simulation/tallier.hpp"

namespace forkwise {
namespace {

constexpr std::uint64_t pilot_draws = 2048;
constexpr std::uint64_t group_draws = 65'536;

void ignore_fault(Index /*check*/, double /*value*/) {}

/// The prices reach twice the willingness to pay, or further to take in an ICER that is not far beyond.
double price_step_for(const Design& design) {
  const std::optional<Slot>& willingness = design.choices().preference.willingness;
  if (!willingness) return 0;
  const double wanted = design.subject.slots()[*willingness];
  double most = wanted;
  for (const Strategy& each : frontier_of(design.choices(), design.subject.slots()).strategies) {
    if (each.icer > most && (wanted == 0 || each.icer < 5 * wanted)) most = each.icer;
  }
  return round_step((most > 0 ? 2 * most : 1) / (Design::prices - 1));
}

}  // namespace

Simulator::Simulator(Design design, Samplers& samplers)
    : design_(std::move(design)), draws_(design_, samplers) {}

void Simulator::run(const Policy& policy, std::uint64_t first, std::uint64_t end, const Draws::Fault& fault,
                    const std::function<void(std::size_t)>& use) {
  if (!held_ || policy != policy_) held_ = design_.choices().held_run(draws_.batch(), policy_ = policy);
  for (end = std::min(end, design_.settings.draws); first < end; first += design_.lanes) {
    const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(design_.lanes, end - first));
    if (const std::size_t valid = draws_.run(*held_, first, count, fault); valid > 0) use(valid);
  }
}

std::vector<std::vector<double>> Simulator::sample(const Policy& policy, std::uint64_t count) {
  std::vector<std::vector<double>> rows(design_.outputs() + design_.drawn.size());
  run(policy, 0, std::min<std::uint64_t>(count, 20'000'000 / rows.size()), ignore_fault,
      [&](std::size_t valid) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
          const std::span<const double> lanes =
              i < design_.outputs() ? held_->outputs[i] : draws_.values(i - design_.outputs());
          std::ranges::copy(lanes.first(valid), std::back_inserter(rows[i]));
        }
      });
  return rows;
}

Policy Simulator::pilot_policy() {
  Pilot so_far{.policy = Policy(design_.choices().decisions.size())};
  for (Index round = 0; round < design_.choices().rounds; ++round) {
    Tally tally(design_, so_far);
    Tallier tallier(design_, so_far, tally);
    run(so_far.policy, 0, std::min(pilot_draws, 4 * design_.block_size), ignore_fault,
        [&](std::size_t valid) { tallier.add_averages(*held_, valid); });
    so_far.policy = policy_of(design_, tally);
  }
  return so_far.policy;
}

Pilot Simulator::pilot(Policy policy) {
  Pilot pilot{.policy = std::move(policy), .price_step = price_step_for(design_), .levels = draws_.levels()};
  std::vector<std::vector<double>> rows = sample(
      pilot.policy, std::min((design_.choices().has_luck ? 4 : 1) * pilot_draws, 4 * design_.block_size));
  Utility utility(design_.choices().preference, Batch(design_.subject.slots()));
  for (Index output = 0; output < design_.outputs(); ++output) {
    std::vector<double>& values = rows[output];
    if (values.empty()) values.push_back(0);
    const double value = utility.average(std::vector(values.size(), 1.0), values);
    if (output == 0 ||
        (design_.has_contest() && design_.choices().preference.sign() * (value - pilot.reference) > 0)) {
      pilot.lead = output;
      pilot.reference = value;
    }
    const auto percentile = [&](double share) {
      const auto at =
          values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
      std::ranges::nth_element(values, at);
      return *at;
    };
    const double center = pilot.centers.emplace_back(percentile(0.5));
    const double size = std::max(std::abs(percentile(0.1)), std::abs(percentile(0.9)));
    // The narrower side sets the scale, so that a skewed output has fine bins where it is dense.
    double scale = std::numeric_limits<double>::infinity();
    for (const double share : {0.1, 0.9, 0.0, 1.0}) {
      if (const double reach = std::abs(percentile(share) - center); reach > slack_for(size))
        scale = std::min(scale, reach);
    }
    pilot.scales.push_back(std::isinf(scale) ? std::max(1e-3 * size, 1e-3)
                                             : std::max(scale, 1e-6 * (percentile(1) - percentile(0))));
    pilot.cutoffs.push_back(percentile(0.8));
    pilot.tie = std::max(pilot.tie, size < ruinous ? slack_for(size) : 0);
  }
  return pilot;
}

Tally Simulator::block(const Pilot& pilot, std::uint64_t number) {
  Tally tally(design_, pilot);
  Tallier tallier(design_, pilot, tally);
  const auto count_fault = [&](Index check, double value) {
    ++tally.faults[check];
    if (std::isinf(tally.examples[check]) && !std::isnan(value)) tally.examples[check] = value;
  };
  run(pilot.policy, number * design_.block_size, (number + 1) * design_.block_size, count_fault,
      [&](std::size_t valid) {
        if (number == 0) tallier.plot(*held_, valid);
        tallier.add(*held_, draws_, valid);
      });
  return tally;
}

std::vector<double> Simulator::group_scores(const Pilot& pilot) {
  std::vector<std::vector<double>> rows = sample(pilot.policy, group_draws);
  Scorer scorer(design_, pilot.reference);
  const std::span<std::vector<double>> scores = std::span(rows).first(design_.outputs());
  for (std::vector<double>& row : scores) scorer.score(row, row);
  std::vector<double> results;
  for (const std::vector<Index>& group : design_.groups) {
    std::vector<std::span<const double>> inputs;
    for (const Index member : group) inputs.emplace_back(rows[design_.outputs() + member]);
    const auto [without, with] = best_means(inputs, scores);
    results.insert(results.end(), {without, with});
  }
  return results;
}

std::string Simulator::work(Unpacker& task) {
  const auto stage = static_cast<Simulation::Stage>(task.number<int>());
  const auto number = task.number<std::uint64_t>();
  const Pilot given = Pilot::unpack(task);
  Packer out;
  out.put(static_cast<double>(number));
  if (stage == Simulation::Stage::pilot) pilot(number == 0 ? pilot_policy() : given.policy).pack(out);
  if (stage == Simulation::Stage::blocks) block(given, number).pack(out);
  if (stage == Simulation::Stage::groups) out.put(group_scores(given));
  return std::move(out.bytes);
}

}  // namespace forkwise
