#include "core/data/profile.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/data/column_guess.hpp"
#include "core/data/column_reader.hpp"
#include "core/data/dates.hpp"

namespace forkwise {
namespace {

void profile_numbers(const Column& column, ColumnProfile& profile) {
  constexpr std::size_t most_counted = 1'000;
  std::unordered_set<double> seen;
  bool are_whole = true;
  for (const double value : column.numbers) {
    if (std::isnan(value)) {
      ++profile.missing;
      continue;
    }
    profile.low = seen.empty() ? value : std::min(profile.low, value);
    profile.high = seen.empty() ? value : std::max(profile.high, value);
    are_whole = are_whole && value == std::floor(value);
    if (seen.size() < most_counted) seen.insert(value);
  }
  profile.distinct = seen.size();
  profile.could_be_number = true;
  if (seen.empty()) return;

  // Halved, so that the widest range does not overflow.
  const double reach = (profile.high / 2) - (profile.low / 2);
  const double most = ColumnProfile::most_bars;
  const double bars = are_whole || reach == 0 ? std::min((2 * reach) + 1, most) : most;
  profile.counts.resize(static_cast<std::size_t>(bars));
  for (const double value : column.numbers) {
    if (std::isnan(value)) continue;
    const double along = reach == 0 ? 0 : ((value / 2) - (profile.low / 2)) / reach;
    ++profile.counts[static_cast<std::size_t>(std::min(along * bars, bars - 1))];
  }
}

void profile_labels(const Column& column, ColumnProfile& profile) {
  const std::vector<std::size_t> counts = label_counts(column);
  const bool are_dates = holds_dates(column.labels);
  std::vector<Index> used;
  std::size_t numbers = 0;
  std::size_t odd = 0;
  for (Index label = 0; label < counts.size(); ++label) {
    if (counts[label] == 0) continue;
    used.push_back(label);
    const std::string& text = column.labels[label];
    if (is_no_number(text)) continue;
    const bool is_odd = are_dates ? !is_date(text) : !number_in(text);
    (is_odd ? odd : numbers) += counts[label];
  }
  profile.missing = static_cast<std::size_t>(std::ranges::count(column.codes, none));
  profile.distinct = used.size();
  profile.could_be_number = numbers > 0 && numbers >= odd;

  std::vector<Index> commonest(std::min(used.size(), ColumnProfile::most_bars));
  std::ranges::partial_sort_copy(used, commonest, [&](Index a, Index b) {
    return counts[a] != counts[b] ? counts[a] > counts[b] : a < b;
  });
  for (const Index label : commonest) {
    profile.counts.push_back(static_cast<double>(counts[label]));
    profile.labels.push_back(column.labels[label]);
  }
}

}  // namespace

ColumnProfile profile_of(const Column& column) {
  ColumnProfile profile{.name = column.name, .type = column.type, .is_identifier = column.is_identifier};
  (column.is_number() ? profile_numbers : profile_labels)(column, profile);
  return profile;
}

}  // namespace forkwise
