#include "core/text/nearest.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// Insertions, deletions, changes and swaps of neighbors that turn one word into the other.
std::size_t edit_distance(std::u32string_view a, std::u32string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});  // NOLINT(modernize-use-ranges): not in Emscripten
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest(std::string_view typed, std::span<const std::string_view> candidates) {
  constexpr std::size_t longest_word = 200;
  if (typed.size() > longest_word) return std::nullopt;
  const std::u32string word = decode(folded(typed));
  std::size_t to_beat = ((word.size() + 1) / 3) + 1;
  std::optional<std::string> best;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() > longest_word) continue;
    if (const std::size_t distance = edit_distance(word, decode(folded(candidate))); distance < to_beat) {
      to_beat = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace forkwise
