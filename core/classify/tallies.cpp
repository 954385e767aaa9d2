#include "core/classify/tallies.hpp"

#include <numeric>

namespace forkwise {
namespace {

void insert_by_level(std::span<LevelTally> tallies) {
  for (std::size_t i = 1; i < tallies.size(); ++i) {
    const LevelTally next = tallies[i];
    std::size_t j = i;
    for (; j > 0 && tallies[j - 1].level > next.level; --j) tallies[j] = tallies[j - 1];
    tallies[j] = next;
  }
}

/// One pass of a radix sort.
void deal_by_byte(LevelTallies from, LevelTally* to, unsigned shift) {
  std::array<Index, 256> starts{};
  for (const LevelTally& tally : from) ++starts[(tally.level >> shift) & 255U];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Index{0});
  for (const LevelTally& tally : from) to[starts[(tally.level >> shift) & 255U]++] = tally;
}

}  // namespace

std::vector<WeightedRow> whole_rows(LessonRows rows) {
  std::vector<WeightedRow> whole(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) whole[i].row = rows[i];
  return whole;
}

std::vector<ClassWeight> class_weights(const Training& training, std::span<const WeightedRow> rows) {
  std::vector<double> sums(training.class_count());
  for (const auto [row, weight] : rows) sums[training.classes[row]] += weight;
  std::vector<ClassWeight> weights;
  for (Index k = 0; k < sums.size(); ++k) {
    if (sums[k] > 0) weights.push_back({k, sums[k]});
  }
  return weights;
}

LevelCounter::LevelCounter(Training& training)
    : training_(training), by_class_(training.class_count()), groups_(training.class_count()) {}

void LevelCounter::take(std::span<const WeightedRow> rows, std::span<const Index> attributes) {
  constexpr std::size_t largest_table = 1U << 20U;
  rows_ = rows;
  attributes_ = attributes;
  weights_ = class_weights(training_, rows);
  const std::size_t groups = weights_.size();
  for (std::size_t group = 0; group < groups; ++group)
    groups_[weights_[group].of] = static_cast<std::uint16_t>(group);

  // An attribute with few levels for its rows is counted in a table, and all such in one pass over the rows.
  std::vector<std::pair<Index, Index>> tabled;
  std::size_t size = 0;
  offsets_.clear();
  for (const Index attribute : attributes) {
    const std::size_t slots = training_.scales[attribute].levels + 1;
    const bool fits = slots * groups <= 16 + (2 * rows.size()) && (size + slots) * groups <= largest_table;
    offsets_.push_back(fits ? static_cast<Index>(size) : none);
    if (fits) tabled.emplace_back(attribute, std::exchange(size, size + slots));
  }
  table_.assign(size * groups, 0);
  is_whole_ = true;
  for (const auto [row, weight] : rows) {
    if (weight != 1) is_whole_ = false;
    const std::uint16_t* const levels = training_.levels[row].data();
    double* const cells = table_.data() + (groups_[training_.classes[row]] * size);
    const double added = weight;
#pragma clang loop unroll_count(4)
    for (const auto& [attribute, offset] : tabled) cells[offset + levels[attribute]] += added;
  }
  training_.meter.spend((rows.size() * (tabled.size() + 4)) + (2 * table_.size()) + by_class_.size(), 1);
}

LevelTallies LevelCounter::tallies(std::size_t place) {
  if (offsets_[place] == none) return sorted_tallies(attributes_[place]);
  const Index levels = training_.scales[attributes_[place]].levels;
  const std::size_t groups = weights_.size();
  const std::size_t size = table_.size() / groups;
  if (tallies_.size() < levels * groups) tallies_.resize(levels * groups);
  LevelTally* const found = tallies_.data();
  const double* const cells = &table_[offsets_[place]];
  std::size_t count = 0;
  for (Index level = 0; level < levels; ++level) {
    for (std::size_t group = 0; group < groups; ++group) {
      const auto weight = static_cast<float>(cells[(group * size) + level]);
      found[count] = {static_cast<std::uint16_t>(level), static_cast<std::uint16_t>(group), weight};
      count += weight > 0 ? 1 : 0;
    }
  }
  return {found, count};
}

LevelTallies LevelCounter::sorted_tallies(Index attribute) {
  const Index missing = training_.scales[attribute].levels;
  if (tallies_.size() < rows_.size()) tallies_.resize(rows_.size());
  if (spare_.size() < rows_.size()) spare_.resize(rows_.size());
  training_.meter.spend(rows_.size() + 20, 7);
  LevelTally* const found = tallies_.data();
  std::size_t count = 0;
  for (const auto [row, weight] : rows_) {
    const std::uint16_t level = training_.levels[row][attribute];
    found[count] = {level, groups_[training_.classes[row]], weight};
    count += level != missing ? 1 : 0;
  }
  if (count < 40) {
    insert_by_level({found, count});
    return {found, count};
  }
  deal_by_byte({found, count}, spare_.data(), 0);
  if (missing <= 256) return {spare_.data(), count};
  deal_by_byte({spare_.data(), count}, found, 8);
  return {found, count};
}

LevelCounter::Mixture LevelCounter::mixture(LevelTallies tallies) {
  Mixture found;
  double* const sums = by_class_.data();
  for (const LevelTally& tally : tallies) sums[tally.group] += tally.weight;
  const auto drain = [&](double& sum) {
    if (sum == 0) return;
    found = {found.rows + sum, found.classes + 1, found.entropy - training_.x_log_x(sum)};
    sum = 0;
  };
  if (tallies.size() < weights_.size()) {
    for (const LevelTally& tally : tallies) drain(sums[tally.group]);
  } else {
    for (std::size_t group = 0; group < weights_.size(); ++group) drain(sums[group]);
  }
  found.entropy += training_.x_log_x(found.rows);
  return found;
}

SplitWorth LevelCounter::by_level(LevelTallies tallies, double least) {
  const Mixture whole = mixture(tallies);
  SplitWorth worth{.known = whole.rows, .gain = whole.entropy};
  for (std::size_t from = 0, to = 0; from < tallies.size(); from = to) {
    while (to < tallies.size() && tallies[to].level == tallies[from].level) ++to;
    const Mixture part = mixture(tallies.subspan(from, to - from));
    worth.gain -= part.entropy;
    worth.spread += training_.x_log_x(part.rows);
    worth.ways += part.rows >= least - 1e-6 ? 1 : 0;
  }
  training_.meter.spend(tallies.size() + 4, 8);
  return worth;
}

template <class Count>
SplitWorth LevelCounter::scan_cuts(LevelTallies tallies, double least, std::vector<Count>& sides) {
  const std::size_t groups = weights_.size();
  sides.assign(2 * groups, 0);
  Count* const below = sides.data();
  Count* const above = below + groups;
  for (const LevelTally& tally : tallies) above[tally.group] += static_cast<Count>(tally.weight);
  const Training& training = training_;
  Count known = 0;
  double purity = 0;  // the sum of x log x over both sides' classes
  for (std::size_t group = 0; group < groups; ++group) {
    known += above[group];
    purity += training.x_log_x(above[group]);
  }
  const double entropy = training.x_log_x(known) - purity;
  const auto fewest = static_cast<Count>(std::is_integral_v<Count> ? std::ceil(least - 1e-6) : least - 1e-6);
  SplitWorth worth{static_cast<double>(known)};
  Count passed = 0;
  for (std::size_t at = 1; at < tallies.size(); ++at) {
    const LevelTally& moved = tallies[at - 1];
    const auto rows = static_cast<Count>(moved.weight);
    const Count low = below[moved.group];
    const Count high = above[moved.group];
    below[moved.group] = low + rows;
    above[moved.group] = high - rows;
    purity += (training.x_log_x(low + rows) - training.x_log_x(low)) +
              (training.x_log_x(high - rows) - training.x_log_x(high));
    passed += rows;
    if (passed < fewest) continue;
    if (known - passed < fewest) break;
    // Whether a level ends here cannot be foreseen, so it is kept out of the branches.
    const std::size_t is_cut = tallies[at].level != moved.level ? 1 : 0;
    worth.ways += is_cut;
    const double spread = training.x_log_x(passed) + training.x_log_x(known - passed);
    const double gain = static_cast<double>(is_cut) * (entropy - (spread - purity));
    if (gain > worth.gain + 1e-7) worth = {worth.known, gain, spread, worth.ways, at};
  }
  return worth;
}

SplitWorth LevelCounter::best_cut(LevelTallies tallies, double least) {
  training_.meter.spend(tallies.size() + (weights_.size() / 2) + 4, is_whole_ ? 6 : 20);
  return is_whole_ ? scan_cuts(tallies, least, whole_sides_) : scan_cuts(tallies, least, shared_sides_);
}

double LevelCounter::cut_at(Index attribute, LevelTallies tallies, std::size_t at) const {
  return training_.scales[attribute].cut_between(tallies[at - 1].level, tallies[at].level);
}

std::vector<double> LevelCounter::discretize(Index attribute, LevelTallies tallies, std::size_t most) {
  std::vector<double> cuts;
  std::vector ranges{std::pair(tallies, mixture(tallies))};
  for (std::size_t next = 0; next < ranges.size() && cuts.size() < most; ++next) {
    const auto [range, whole] = ranges[next];
    if (whole.classes < 2) continue;
    const SplitWorth worth = best_cut(range, 1);
    const double naming = std::log(static_cast<double>(worth.ways));
    if (worth.at == 0 || worth.gain <= naming) continue;
    const auto cost = [](const Mixture& part) { return part.classes * part.entropy / part.rows; };
    const Mixture below = mixture(range.first(worth.at));
    const Mixture above = mixture(range.subspan(worth.at));
    const double classes = (whole.classes * std::log(3.0)) + std::log1p(-2 * std::pow(3.0, -whole.classes));
    if (worth.gain <= naming + classes - cost(whole) + cost(below) + cost(above)) continue;
    cuts.push_back(cut_at(attribute, range, worth.at));
    ranges.emplace_back(range.first(worth.at), below);
    ranges.emplace_back(range.subspan(worth.at), above);
  }
  std::ranges::sort(cuts);
  return cuts;
}

}  // namespace forkwise
