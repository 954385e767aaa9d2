#include "core/markov/sequence_text.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {

std::vector<std::string_view> symbols_in(std::string_view text, std::span<const std::string> symbols) {
  text = trimmed(text);
  if (!text.empty() && std::ranges::contains(symbols, text)) return {text};
  const bool is_spaced = text.find_first_of(",;\t") == std::string_view::npos;
  std::vector<std::string_view> steps;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(is_spaced ? " \n" : ",;\t"), text.size());
    if (!is_spaced || end > 0) steps.push_back(trimmed(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return steps;
}

std::expected<std::vector<Index>, Message> read_sequence(std::string_view text,
                                                         std::span<const std::string> symbols) {
  std::unordered_map<std::string, Index> places;
  for (Index i = 0; i < symbols.size(); ++i) places.emplace(trimmed(symbols[i]), i);
  for (Index i = 0; i < symbols.size(); ++i) places.emplace(folded(trimmed(symbols[i])), i);
  places.emplace("?", none);
  places[""] = none;
  std::vector<Index> steps;
  const auto add = [&](std::string_view symbol) {
    auto found = places.find(std::string(symbol));
    if (found == places.end()) found = places.find(folded(symbol));
    if (found != places.end()) steps.push_back(found->second);
    return found != places.end();
  };
  const bool are_letters =
      std::ranges::all_of(symbols, [](const std::string& each) { return decode(each).size() == 1; });
  for (const std::string_view step : symbols_in(text, symbols)) {
    const auto add_letter = [&](char32_t letter) { return add(encode({&letter, 1})); };
    if (add(step) || (are_letters && std::ranges::all_of(decode(step), add_letter))) continue;
    return std::unexpected(Message{
        Msg::unknown_symbol, {{"step", format_count(steps.size() + 1)}, {"known", Words{}.list(symbols)}}});
  }
  return steps;
}

}  // namespace forkwise
