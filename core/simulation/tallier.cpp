#include "core/simulation/tallier.hpp"

#include <algorithm>

#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

/// `value` where a >= b, and otherwise 0.
double where_at_least(double a, double b, double value) { return a >= b ? value : 0; }
Pair where_at_least(Pair a, double b, Pair value) { return a >= b ? value : Pair{}; }

}  // namespace

Tallier::Tallier(const Design& design, const Pilot& pilot, Tally& tally)
    : design_(design),
      pilot_(pilot),
      tally_(tally),
      scorer_(design, pilot.reference),
      ones_(design.lanes, 1),
      bar_(design.lanes),
      shares_(design.lanes),
      columns_(tally.row_length(), design.lanes),
      benefits_(design.outputs(), design.lanes),
      by_draw_(Tally::at_once * design.lanes),
      wins_(design.outputs()) {
  std::ranges::fill(columns_[0], 1);
}

template <class Use>
void Tallier::count_wins(std::span<const Row> rows, double sign, double tie, std::size_t count,
                         const Use& use) {
  double* __restrict bar = bar_.data();
  double* __restrict shares = shares_.data();
  FORKWISE_LANES for (std::size_t i = 0; i < count; ++i) bar[i] = sign * rows[0][i];
  for (const Row row : rows.subspan(1)) {
    FORKWISE_LANES for (std::size_t i = 0; i < count; ++i) bar[i] = std::max(bar[i], sign * row[i]);
  }
  const auto is_first = [&](auto value, auto top) {
    return where_at_least((sign * value) - top, -tie, decltype(value){} + 1);
  };
  double firsts = 0;
  for (std::size_t o = 0; o < rows.size(); ++o)
    firsts += wins_[o] = sum_over(rows[o].first(count), bar_, is_first);
  if (firsts > static_cast<double>(count)) {
    std::fill_n(shares, count, 0);
    for (const Row row : rows) {
      FORKWISE_LANES for (std::size_t i = 0; i < count; ++i) shares[i] += is_first(row[i], bar[i]);
    }
    for (std::size_t o = 0; o < rows.size(); ++o) {
      wins_[o] = 0;
      for (std::size_t i = 0; i < count; ++i) wins_[o] += is_first(rows[o][i], bar[i]) / shares[i];
    }
  }
  for (std::size_t o = 0; o < rows.size(); ++o) use(o, wins_[o]);
}

void Tallier::add_averages(const HeldRun& held, std::size_t count) {
  Utility& utility = scorer_.utility;
  const Row ones = std::span(ones_).first(count);
  const auto add = [&](std::size_t which, Row weights, Row values) {
    const double weight = weights.data() == ones.data() ? static_cast<double>(count) : sum_of(weights);
    if (!(weight > 0)) return tally_.average_in(which, 0, 0, utility);
    tally_.average_in(which, weight,
                      utility.preference().has_utility() ? utility.average(weights, values.first(count))
                                                         : dot(weights, values) / weight,
                      utility);
  };
  if (!held.best.empty()) add(0, ones, held.best);
  for (std::size_t o = 0; o < held.outputs.size() && utility.preference().has_utility(); ++o)
    add(1 + o, ones, held.outputs[o]);
  for (std::size_t part = 0; part < held.parts.size(); ++part)
    add(1 + held.outputs.size() + part, held.weights[part].first(count), held.parts[part]);
}

void Tallier::add_moments(const HeldRun& held, std::size_t count) {
  const std::size_t outputs = held.outputs.size();
  const std::span<double> lead = columns_[outputs].first(count);
  scorer_.score(held.outputs[pilot_.lead].first(count), lead);
  for (std::size_t o = 0; o < outputs; ++o) {
    const Row values = held.outputs[o].first(count);
    const std::span<double> figures = tally_.by_output[o];
    const double center = pilot_.centers[o];
    figures[Tally::sum] +=
        sum_over(values, values, [&](auto value, auto /*same*/) { return value - center; });
    figures[Tally::squares] += sum_over(
        values, values, [&](auto value, auto /*same*/) { return (value - center) * (value - center); });
    tally_.histograms[o].add(values);

    const std::span<double> gaps =
        o == pilot_.lead ? lead : columns_[o < pilot_.lead ? o + 1 : o].first(count);
    if (o != pilot_.lead) scorer_.score(values, gaps);
    if (scorer_.utility.preference().has_utility()) {
      figures[Tally::scores] += sum_of(gaps);
      figures[Tally::score_squares] += dot(gaps, gaps);
    }
    if (o != pilot_.lead) {
      FORKWISE_LANES for (std::size_t i = 0; i < count; ++i) gaps[i] -= lead[i];
    }
    figures[Tally::gap_squares] += dot(gaps, gaps);
  }
}

void Tallier::add_ranges(const Draws& draws, std::size_t count) {
  constexpr std::size_t at_once = Tally::at_once;
  double* __restrict by_draw = by_draw_.data();
  for (std::size_t column = 0; column < tally_.row_length() && !design_.drawn.empty(); column += at_once) {
    const double* figures = columns_[column].data();
    const std::size_t lanes = columns_.columns();
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t k = 0; k < at_once; ++k) by_draw[(at_once * i) + k] = figures[(k * lanes) + i];
    }
    for (std::size_t drawn = 0; drawn < design_.drawn.size(); ++drawn) {
      double* sums = &tally_.by_range[drawn][column * Design::ranges];
      const std::uint8_t* ranges = draws.ranges(drawn).data();
#pragma clang loop unroll_count(4)
      for (std::size_t i = 0; i < count; ++i) {
        double* range = sums + (at_once * ranges[i]);
        add_pair(range, pair_at(by_draw + (at_once * i)));
        add_pair(range + 2, pair_at(by_draw + (at_once * i) + 2));
      }
    }
  }
}

void Tallier::add_prices(const HeldRun& held, std::size_t count) {
  std::vector<Row> rows;
  for (std::size_t o = 0; o < held.costs.size(); ++o) {
    tally_.by_output[o][Tally::costs] += sum_of(held.costs[o].first(count));
    tally_.by_output[o][Tally::effects] += sum_of(held.effects[o].first(count));
    rows.emplace_back(benefits_[o]);
  }
  for (std::size_t step = 0; step < Design::prices; ++step) {
    const double price = pilot_.price_step * static_cast<double>(step);
    for (std::size_t o = 0; o < rows.size(); ++o) {
      std::ranges::transform(held.effects[o], held.costs[o], benefits_[o].begin(),
                             [&](double effect, double cost) { return (price * effect) - cost; });
    }
    count_wins(rows, 1, pilot_.tie, count,
               [&](std::size_t o, double wins) { tally_.acceptable[step][o] += wins; });
  }
}

void Tallier::add_components(const HeldRun& held, std::size_t count) {
  for (std::size_t i = 0; i < held.components.size(); ++i) {
    const Row part = held.components[i].first(count);
    const Index output = design_.choices().components[i].output;
    tally_.by_component[i][0] += sum_of(part);
    tally_.by_component[i][1] += sum_over(part, held.outputs[output], [&](auto own, auto total) {
      return where_at_least(total, pilot_.cutoffs[output], own);
    });
  }
}

void Tallier::plot(const HeldRun& held, std::size_t count) {
  for (std::size_t lane = 0; lane < count && tally_.plotted.size() < 2 * Design::plotted * held.costs.size();
       ++lane) {
    for (std::size_t o = 0; o < held.costs.size(); ++o)
      tally_.plotted.insert(tally_.plotted.end(), {held.costs[o][lane], held.effects[o][lane]});
  }
}

void Tallier::add(const HeldRun& held, const Draws& draws, std::size_t count) {
  tally_.kept += static_cast<double>(count);
  add_averages(held, count);
  add_moments(held, count);
  add_ranges(draws, count);
  add_components(held, count);
  if (design_.has_effects()) add_prices(held, count);
  if (!design_.has_contest()) return;
  count_wins(held.outputs, design_.choices().preference.sign(), pilot_.tie, count,
             [&](std::size_t o, double wins) { tally_.by_output[o][Tally::wins] += wins; });
}

}  // namespace forkwise
