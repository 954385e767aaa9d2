#include "core/learn/column_states.hpp"

#include <algorithm>
#include <ranges>

#include "core/limits.hpp"
#include "core/network/names.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::network_learner {
namespace {

/// A column with no more different numbers than this is a code or a rating.
constexpr std::size_t few_numbers = 10;

/// Sorted. It stops at one more than `most`.
std::vector<double> different_numbers(std::span<const double> numbers, std::size_t most) {
  std::vector<double> found;
  for (const double number : numbers) {
    const auto place = std::ranges::lower_bound(found, number);
    if (std::isnan(number) || (place != found.end() && *place == number)) continue;
    found.insert(place, number + 0.0);  // never -0
    if (found.size() > most) break;
  }
  return found;
}

/// With the fewest digits, above `low` and at most `high`.
double roundest(double low, double high) {
  if (low < 0 && high >= 0) return 0;
  for (int digits = 1; digits < 17; ++digits) {
    for (const double near : {(low / 2) + (high / 2), high}) {
      const double round = round_to_digits(near, digits);
      if (low < round && round <= high) return round;
    }
  }
  return high;
}

/// Where each range but the first starts. A cut may move by a tenth of a range's rows to be round.
std::vector<double> even_cuts(std::vector<double> numbers, Index bins) {
  std::erase_if(numbers, [](double number) { return std::isnan(number); });
  std::ranges::sort(numbers);
  std::vector<double> cuts;
  for (std::span<const double> rest = numbers; bins > 1 && rest.front() < rest.back(); --bins) {
    const std::size_t share = rest.size() / bins;
    // Equal numbers stay together, so the cut goes to the nearer end of their run.
    const auto run = std::ranges::equal_range(rest, rest[share]);
    const auto before = static_cast<std::size_t>(run.begin() - rest.begin());
    const std::size_t after = before + run.size();
    const std::size_t edge =
        before == 0 || (after < rest.size() && after - share < share - before) ? after : before;
    const std::size_t slack = std::min({share / 10, edge - 1, rest.size() - edge - 1});
    const double cut = cuts.emplace_back(roundest(rest[edge - 1 - slack], rest[edge + slack]));
    rest = {std::ranges::lower_bound(rest, cut), rest.end()};
  }
  return cuts;
}

std::vector<std::string> range_names(std::span<const double> cuts, const Words& words) {
  std::vector<std::string> names{words(Msg::range_under, {{"high", format_exact(cuts.front())}})};
  for (std::size_t i = 1; i < cuts.size(); ++i)
    names.push_back(
        words(Msg::range_between, {{"low", format_exact(cuts[i - 1])}, {"high", format_exact(cuts[i])}}));
  names.push_back(words(Msg::range_from, {{"low", format_exact(cuts.back())}}));
  return names;
}

/// None unless range_names gave these names.
std::vector<double> cuts_named(const std::vector<std::string>& names, const Words& words) {
  std::vector<double> cuts;
  for (const std::string& name : names | std::views::drop(1)) {
    for (const auto word : std::views::split(name, ' ')) {
      const auto number = read_exact(std::string_view(word));
      if (!number) continue;
      cuts.push_back(*number);
      break;
    }
  }
  if (cuts.empty() || !std::ranges::is_sorted(cuts) || range_names(cuts, words) != names) cuts.clear();
  return cuts;
}

/// For each number, how many of the cuts it reaches.
std::vector<Code> range_codes(std::span<const double> numbers, std::span<const double> cuts) {
  std::vector<Code> codes(numbers.size());
  std::ranges::transform(numbers, codes.begin(), [&](double number) {
    return std::isnan(number) ? unseen
                              : static_cast<Code>(std::ranges::upper_bound(cuts, number) - cuts.begin());
  });
  return codes;
}

std::vector<Index> label_counts(const Column& column) {
  std::vector<Index> counts(column.labels.size());
  for (const Index code : column.codes) {
    if (code != none) ++counts[code];
  }
  return counts;
}

std::vector<Code> label_codes(const Column& column, std::span<const Code> by_label) {
  std::vector<Code> codes(column.codes.size());
  std::ranges::transform(column.codes, codes.begin(),
                         [&](Index code) { return code == none ? unseen : by_label[code]; });
  return codes;
}

ColumnStates number_states(const Column& column, Index bins, const Words& words) {
  const std::size_t most = std::max<std::size_t>(bins, few_numbers);
  const std::vector<double> values = different_numbers(column.numbers, most);
  if (values.empty()) return {};
  if (values.size() > most) {
    const std::vector<double> cuts = even_cuts(column.numbers, bins);
    return {.names = range_names(cuts, words), .codes = range_codes(column.numbers, cuts), .is_cut = true};
  }
  ColumnStates states{.codes = range_codes(column.numbers, std::span(values).subspan(1))};
  for (const double value : values) states.names.push_back(format_exact(value));
  return states;
}

ColumnStates label_states(const Column& column, const Words& words) {
  const std::vector<Index> counts = label_counts(column);
  const std::string other = words(Msg::pooled_state);
  std::vector<Index> kept;
  for (Index label = 0; label < counts.size(); ++label) {
    if (counts[label] > 0) kept.push_back(label);
  }
  ColumnStates states{.is_pooled = kept.size() > limits::learned_states};
  const auto is_blank = [&](Index label) { return trimmed(column.labels[label]).empty(); };
  std::erase_if(kept, is_blank);
  if (states.is_pooled) {
    std::erase_if(kept, [&](Index label) { return column.labels[label] == other; });
    std::ranges::stable_sort(kept, std::greater{}, [&](Index label) { return counts[label]; });
    kept.resize(std::min(kept.size(), limits::learned_states - 1));
    std::ranges::sort(kept);
  }
  std::vector<Code> by_label(counts.size(), states.is_pooled ? static_cast<Code>(kept.size()) : unseen);
  for (const Index label : kept) {
    by_label[label] = static_cast<Code>(states.names.size());
    states.names.push_back(column.labels[label]);
  }
  if (states.is_pooled) states.names.push_back(other);
  states.codes = label_codes(column, by_label);
  return states;
}

/// By its name, or by the number that it spells.
std::expected<Index, Message> state_for(const NetworkNode& node, const std::string& value) {
  auto named = state_named(node, value);
  if (named) return named;
  const auto number = read_exact(value);
  for (Index state = 0; number && state < node.states.size(); ++state) {
    if (read_exact(node.states[state]) == number) return state;
  }
  return std::unexpected(Message{Msg::value_is_no_state, std::move(named.error().arguments)});
}

std::expected<std::vector<Code>, Message> number_codes_for(const Column& column, const NetworkNode& node,
                                                           const Words& words) {
  if (const std::vector<double> cuts = cuts_named(node.states, words); !cuts.empty())
    return range_codes(column.numbers, cuts);
  const std::vector<double> values = different_numbers(column.numbers, node.states.size());
  std::vector<Code> by_value;
  for (const double value : values) {
    const auto state = state_for(node, format_exact(value));
    if (!state) return std::unexpected(state.error());
    by_value.push_back(static_cast<Code>(*state));
  }
  if (values.empty()) return std::vector(column.numbers.size(), unseen);
  std::vector<Code> codes = range_codes(column.numbers, std::span(values).subspan(1));
  for (Code& code : codes) code = code == unseen ? unseen : by_value[code];
  return codes;
}

}  // namespace

ColumnStates states_of(const Column& column, Index bins, const Words& words) {
  return column.is_number() ? number_states(column, bins, words) : label_states(column, words);
}

std::expected<std::vector<Code>, Message> codes_for(const Column& column, const NetworkNode& node,
                                                    const Words& words) {
  if (column.is_number()) return number_codes_for(column, node, words);
  const std::vector<Index> counts = label_counts(column);
  std::vector<Code> by_label(counts.size(), unseen);
  const bool is_pooled = node.states.back() == words(Msg::pooled_state);
  const auto place_of = [&](const std::string& label) {
    return static_cast<Index>(std::find(node.states.begin(), node.states.end() - 1, label) -
                              node.states.begin());
  };
  for (Index label = 0; label < counts.size(); ++label) {
    if (counts[label] == 0 || trimmed(column.labels[label]).empty()) continue;
    // Among very many labels, only an exact match is quick enough.
    const auto state = is_pooled ? place_of(column.labels[label]) : state_for(node, column.labels[label]);
    if (!state) return std::unexpected(state.error());
    by_label[label] = static_cast<Code>(*state);
  }
  return label_codes(column, by_label);
}

}  // namespace forkwise::network_learner
