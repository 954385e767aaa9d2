// What a simulation's draws show.
#pragma once

#include <vector>

#include "core/simulation/simulation.hpp"

namespace forkwise {

struct SimulatedOutput {
  double mean = withheld;  // under a utility, the certainty equivalent of the mean utility
  double standard_error = withheld;
  double deviation = withheld;
  double probability_best = withheld;
  double cost = withheld;
  double effect = withheld;
  Histogram histogram;
};

/// Of knowing one variable, or a group, before choosing.
struct Worth {
  std::vector<Index> places;
  double evppi = withheld;
  double variance_share = withheld;  // of the lead output, for one variable
};

/// An item's part in an output.
struct Contribution {
  Choices::Component component;
  double mean = 0;
  double tail_share = withheld;  // of the total, over the worst fifth of the draws
};

struct InvalidDraws {
  Problem problem;  // with the first value that broke the rule
  double count = 0;
};

struct Summary {
  Subject subject;
  SimulationSettings settings;
  double tried = 0;
  double kept = 0;
  std::vector<InvalidDraws> invalid;  // the commonest first

  // The rest is empty or withheld if no draw was valid.
  std::vector<SimulatedOutput> outputs;
  Index best = none;  // if the outputs are options
  Index lead = 0;
  double evpi = withheld;
  std::vector<Worth> variables;  // each uncertain one, in their order
  std::vector<Worth> groups;
  std::vector<std::pair<Index, Index>>
      later_choices;  // decisions that the held policy reaches, with its options
  bool has_later_choices = false;
  std::vector<Contribution> contributions;
  double price_step = 0;
  Matrix<double> acceptability;  // by price and output: the chance of the greatest net benefit
  std::vector<double> plotted;   // as in Tally
};

/// Of the draws so far, of which there must be some.
[[nodiscard]] Summary summary_of(const Simulation& simulation, const Tally& tally);

}  // namespace forkwise
