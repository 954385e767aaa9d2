// What a simulation is asked to do, and how its draws are divided, which every worker must agree on.
#pragma once

#include <vector>

#include "core/analysis/subject.hpp"
#include "core/simulation/packet.hpp"
#include "core/workbook/uncertainty.hpp"

namespace forkwise {

struct SimulationSettings {
  static constexpr std::uint64_t largest_seed = (std::uint64_t{1} << 53U) - 1;

  std::uint64_t draws = 100'000;
  std::uint64_t seed = 1;
  std::vector<std::vector<Index>> groups;  // of variables, by place, whose worth is wanted together

  void pack(Packer& out) const;
  [[nodiscard]] static SimulationSettings unpack(Unpacker& in);

  bool operator==(const SimulationSettings&) const = default;
};

struct Design {
  /// Each variable's draws are tallied in this many equally likely ranges.
  static constexpr std::size_t ranges = 256;
  /// How many values of the willingness to pay are tried, from 0 up.
  static constexpr std::size_t prices = 41;
  /// How many draws of cost and effect are kept, to be plotted.
  static constexpr std::size_t plotted = 600;

  /// Refuses a workbook in which a distribution that the model needs has a problem.
  [[nodiscard]] static std::expected<Design, Problem> of(const Workbook& workbook, Subject subject,
                                                         SimulationSettings settings);

  [[nodiscard]] const Choices& choices() const { return *subject.choices; }
  [[nodiscard]] std::size_t outputs() const { return choices().outputs.size(); }
  [[nodiscard]] bool has_effects() const { return choices().preference.willingness.has_value(); }
  /// Whether there are options to choose among.
  [[nodiscard]] bool has_contest() const { return choices().outputs_are_options && outputs() > 1; }
  [[nodiscard]] std::uint64_t blocks() const { return (settings.draws + block_size - 1) / block_size; }
  [[nodiscard]] const Variable& variable(const Uncertain& uncertain) const {
    return (*subject.result->variables)[uncertain.place];
  }

  Subject subject;
  SimulationSettings settings;
  Uncertainty uncertainty;
  std::vector<Index> drawn;  // among the uncertain variables: those that bear on the model
  std::vector<std::vector<Index>>
      groups;  // among `drawn`: each Dirichlet group, then those that were asked for
  std::size_t lanes = 1;
  std::uint64_t block_size = 1;
};

/// What a first few draws show, by which all the others are tallied.
struct Pilot {
  Policy policy;
  Index lead = 0;               // the output that the others are measured against
  double reference = 0;         // about its value
  double tie = 0;               // how near two outputs must be to tie
  double price_step = 0;        // between the values of the willingness to pay
  std::vector<double> centers;  // by output
  std::vector<double> scales;
  std::vector<double> cutoffs;  // the 80th percentiles
  std::vector<double> levels;   // by drawn variable and range: its mean there

  void pack(Packer& out) const;
  [[nodiscard]] static Pilot unpack(Unpacker& in);
};

/// Turns values into numbers that can be averaged: utilities, where there is a utility.
class Scorer {
 public:
  Scorer(const Design& design, double reference);

  void score(std::span<const double> values, std::span<double> scores);
  [[nodiscard]] double score(double value);
  /// The value, between `worst` and `best`, that has this score.
  [[nodiscard]] double value(double score, double worst, double best);
  /// Whether scores this far out are still in proportion to each other.
  [[nodiscard]] bool is_faithful(double value) const;

  Utility utility;

 private:
  [[nodiscard]] double exponent(double value) const {
    return -sign_ * (value - reference_) / utility.tolerance();
  }

  double sign_;
  double reference_;
  double offset_ = 0;
};

}  // namespace forkwise
