#include "core/simulation/summary.hpp"

#include <algorithm>

#include "core/math/pairs.hpp"
#include "core/simulation/regression.hpp"

namespace forkwise {
namespace {

class Summarizer {
 public:
  Summarizer(const Simulation& simulation, const Tally& tally)
      : design_(simulation.design()),
        pilot_(simulation.pilot()),
        tally_(tally),
        scorer_(design_, pilot_.reference),
        sign_(design_.choices().preference.sign()),
        summary_{.subject = design_.subject,
                 .settings = design_.settings,
                 .tried = static_cast<double>(simulation.tried()),
                 .kept = tally.kept,
                 .lead = pilot_.lead} {
    list_invalid();
    if (tally.kept == 0) return;
    for (Index output = 0; output < design_.outputs(); ++output) add_output(output);
    if (design_.choices().outputs_are_options) find_best();
    for (const Uncertain& each : design_.uncertainty.variables)
      summary_.variables.push_back({{each.place}, design_.has_contest() ? 0 : withheld, 0});
    for (std::size_t drawn = 0; drawn < design_.drawn.size(); ++drawn) weigh_variable(drawn);
    weigh_groups(simulation.group_scores());
    add_contributions();
    summary_.price_step = pilot_.price_step;
    summary_.acceptability = tally.acceptable;
    for (double& wins : summary_.acceptability.all()) wins /= tally.kept;
    summary_.plotted = tally.plotted;
    for (SimulatedOutput& output : summary_.outputs) {
      if (std::abs(output.mean) > ruinous) output = {.probability_best = output.probability_best};
    }
  }

  Summary take() && { return std::move(summary_); }

 private:
  void list_invalid() {
    const std::vector<Check>& checks = design_.subject.plan().sheet.checks;
    for (std::size_t i = 0; i < tally_.faults.size(); ++i) {
      if (tally_.faults[i] == 0) continue;
      Problem problem{{Field::utility, design_.subject.result->model.id}, {Msg::draw_no_utility}};
      if (design_.choices().preference.attitude != Attitude::formula)
        problem = {problem.at.with(Field::model_name), {Msg::draw_impossible}};
      if (i < checks.size())
        problem = {checks[i].at,
                   std::isinf(tally_.examples[i])
                       ? Message{Msg::draw_no_value}
                       : complaint_about(checks[i].rule, round_to_digits(tally_.examples[i], 4))};
      summary_.invalid.insert(
          std::ranges::upper_bound(summary_.invalid, tally_.faults[i], std::greater(), &InvalidDraws::count),
          {std::move(problem), tally_.faults[i]});
    }
  }

  [[nodiscard]] double deviation(double sum, double squares) const {
    return std::sqrt(std::max(0.0, squares - (sum * sum / tally_.kept)) / (tally_.kept - 1));
  }

  void add_output(Index index) {
    const std::span<const double> figures = tally_.by_output[index];
    SimulatedOutput& output = summary_.outputs.emplace_back();
    output.histogram = tally_.histograms[index];
    const double worst = sign_ > 0 ? output.histogram.least : output.histogram.most;
    const double best = sign_ > 0 ? output.histogram.most : output.histogram.least;
    worst_ = sign_ * std::fmin(sign_ * worst_, sign_ * worst);
    best_ = sign_ * std::fmax(sign_ * best_, sign_ * best);
    is_faithful_ = is_faithful_ && scorer_.is_faithful(worst) && scorer_.is_faithful(best);

    output.mean = pilot_.centers[index] + (figures[Tally::sum] / tally_.kept);
    output.deviation = deviation(figures[Tally::sum], figures[Tally::squares]);
    output.standard_error = output.deviation / std::sqrt(tally_.kept);
    if (design_.choices().preference.has_utility() && worst != best) {
      // Half the gap between the values whose utilities lie one standard error to each side.
      const double mean = figures[Tally::scores] / tally_.kept;
      const double error =
          deviation(figures[Tally::scores], figures[Tally::score_squares]) / std::sqrt(tally_.kept);
      output.mean = tally_.averages[1 + index];
      output.standard_error =
          std::abs(scorer_.value(mean + error, worst, best) - scorer_.value(mean - error, worst, best)) / 2;
      if (!scorer_.is_faithful(worst) || !scorer_.is_faithful(best) || !std::isfinite(output.standard_error))
        output.standard_error = withheld;
    }
    if (design_.choices().outputs_are_options)
      output.probability_best = design_.has_contest() ? figures[Tally::wins] / tally_.kept : 1;
    if (design_.has_effects())
      std::tie(output.cost, output.effect) =
          std::pair(figures[Tally::costs] / tally_.kept, figures[Tally::effects] / tally_.kept);
  }

  void find_best() {
    std::vector<Sum> means;
    for (const SimulatedOutput& output : summary_.outputs)
      means.push_back({output.mean, std::min(std::abs(output.mean) + pilot_.tie * 1e13, 1e100)});
    summary_.best = static_cast<Index>(best_of(means, sign_).front());
    summary_.evpi = std::max(0.0, sign_ * (Sum::of(tally_.averages[0]) - means[summary_.best]).value());
    const Choices& choices = design_.choices();
    summary_.has_later_choices =
        std::ranges::contains(choices.decisions, Decision::Kind::later, &Decision::kind);
    for (const Index decision : choices.reached(pilot_.policy, summary_.best))
      summary_.later_choices.emplace_back(decision, pilot_.policy[decision]);
  }

  /// No part of what is uncertain is worth more than all of it.
  [[nodiscard]] double worth(double without, double with) {
    if (!is_faithful_ || std::isnan(without + with)) return withheld;
    const double gain = sign_ * (scorer_.value(with, worst_, best_) - scorer_.value(without, worst_, best_));
    return std::clamp(without_noise(gain, 10 * pilot_.tie), 0.0, summary_.evpi);
  }

  void weigh_variable(std::size_t drawn) {
    const auto column = [&](std::size_t number) {
      std::vector<double> sums;
      for (std::size_t range = 0; range < Design::ranges; ++range)
        sums.push_back(
            tally_.by_range[drawn][(Tally::at_once * ((number / Tally::at_once * Design::ranges) + range)) +
                                   (number % Tally::at_once)]);
      return sums;
    };
    const std::vector<double> counts = column(0);
    const auto fit = [&](Index output, const std::vector<double>& sums) {
      return fitted_means({std::span(pilot_.levels).subspan(drawn * Design::ranges, Design::ranges), counts,
                           sums, tally_.by_output[output][Tally::gap_squares]});
    };
    const std::vector<double> lead = column(design_.outputs());
    const double lead_mean = sum_of(lead) / tally_.kept;
    const double constant = lead_mean * sum_of(lead);
    const double variation = tally_.by_output[pilot_.lead][Tally::gap_squares] - constant;
    Worth& result = summary_.variables[design_.drawn[drawn]];
    if (summary_.outputs[pilot_.lead].deviation > pilot_.tie)
      result.variance_share =
          std::clamp((dot(fit(pilot_.lead, lead), lead) - constant) / variation, 0.0, 1.0);
    if (!design_.has_contest()) return;

    // By range, the best gain over the lead: as fitted, and as drawn, which noise can only have raised.
    std::vector<double> fitted_best(Design::ranges);
    std::vector<double> drawn_best(Design::ranges);
    double best_mean = 0;
    for (Index output = 0; output < design_.outputs(); ++output) {
      if (output == pilot_.lead) continue;
      const std::vector<double> sums = column(output < pilot_.lead ? output + 1 : output);
      best_mean = std::max(best_mean, sum_of(sums) / tally_.kept);
      std::ranges::transform(fitted_best, fit(output, sums), fitted_best.begin(), larger);
      std::ranges::transform(drawn_best, sums, drawn_best.begin(), larger);
    }
    result.evppi = worth(lead_mean + best_mean,
                         lead_mean + (std::min(dot(fitted_best, counts), sum_of(drawn_best)) / tally_.kept));
  }

  void weigh_groups(std::span<const double> scores) {
    for (std::size_t g = 0; g < design_.groups.size(); ++g) {
      Worth& group = summary_.groups.emplace_back();
      if (!scores.empty()) group.evppi = worth(scores[2 * g], scores[(2 * g) + 1]);
      for (const Index member : design_.groups[g]) {
        const Worth& alone = summary_.variables[design_.drawn[member]];
        group.places.push_back(alone.places.front());
        group.evppi = larger(group.evppi, alone.evppi);
      }
    }
  }

  void add_contributions() {
    const std::vector<Choices::Component>& components = design_.choices().components;
    std::vector<double> tails(design_.outputs());
    for (std::size_t i = 0; i < components.size(); ++i)
      tails[components[i].output] += tally_.by_component[i][1];
    for (std::size_t i = 0; i < components.size(); ++i) {
      const double tail = tails[components[i].output];
      summary_.contributions.push_back({components[i], tally_.by_component[i][0] / tally_.kept,
                                        tail != 0 ? tally_.by_component[i][1] / tail : 0});
    }
  }

  const Design& design_;
  const Pilot& pilot_;
  const Tally& tally_;
  Scorer scorer_;
  double sign_;
  double worst_ = withheld;  // of any output
  double best_ = withheld;
  bool is_faithful_ = true;
  Summary summary_;
};

}  // namespace

Summary summary_of(const Simulation& simulation, const Tally& tally) {
  return Summarizer(simulation, tally).take();
}

}  // namespace forkwise
