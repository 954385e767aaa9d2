#include "core/simulation/tally.hpp"

#include <algorithm>

namespace forkwise {
namespace {

void add_to(std::span<double> sums, Unpacker& in) {
  const std::vector<double> more = in.list();
  for (std::size_t i = 0; i < std::min(sums.size(), more.size()); ++i) sums[i] += more[i];
}

}  // namespace

Tally::Tally(const Design& design, const Pilot& pilot)
    : by_output(design.outputs(), figures),
      by_range(design.drawn.size(), Design::ranges * row_length()),
      acceptable(design.has_effects() ? Design::prices : 0, design.outputs()),
      by_component(design.choices().components.size(), 2),
      faults(design.subject.plan().sheet.checks.size() + 1),
      examples(faults.size(), std::numeric_limits<double>::infinity()) {
  constexpr std::size_t most_fine = 16;
  for (std::size_t i = 0; i < pilot.centers.size(); ++i)
    histograms.emplace_back(pilot.centers[i], pilot.scales[i], design.outputs() > most_fine);
}

void Tally::pack(Packer& out) const {
  out.put(kept).put(by_output.all()).put(by_range.all()).put(acceptable.all()).put(by_component.all());
  out.put(faults).put(examples).put(weights).put(averages).put(plotted);
  for (const Histogram& histogram : histograms) histogram.pack(out);
}

void Tally::add(Unpacker& in, Utility& utility) {
  kept += in.number();
  for (const std::span<double> sums :
       {by_output.all(), by_range.all(), acceptable.all(), by_component.all(), std::span(faults)})
    add_to(sums, in);
  for (std::size_t i = 0; const double example : in.list()) {
    double& own = examples.at(i++);
    if (std::isinf(own)) own = example;
  }
  const std::vector<double> more_weights = in.list();
  for (std::size_t i = 0; const double value : in.list()) {
    average_in(i, more_weights[i], value, utility);
    ++i;
  }
  std::ranges::copy(in.list(), std::back_inserter(plotted));
  for (Histogram& histogram : histograms) histogram.add(in);
}

void Tally::average_in(std::size_t which, double weight, double value, Utility& utility) {
  if (which >= weights.size()) {
    weights.resize(which + 1);
    averages.resize(which + 1);
  }
  if (value != averages[which])
    averages[which] = utility.average(std::array{weights[which], weight}, std::array{averages[which], value});
  weights[which] += weight;
}

}  // namespace forkwise
