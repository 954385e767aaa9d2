// How a formula spells a link to another model.
#include <ranges>

#include "core/formula/formula.hpp"
#include "core/formula/tokens.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

/// No UTF-8 text holds this byte.
constexpr char word_end = '\xff';

}  // namespace

std::string joined_words(std::span<const std::string> words) {
  std::string joined;
  for (const std::string& word : words) joined += word + word_end;
  return joined;
}

std::vector<std::string> link_words(std::string_view joined) {
  std::vector<std::string> words;
  for (std::size_t end = 0; (end = joined.find(word_end)) != std::string_view::npos;
       joined.remove_prefix(end + 1))
    words.emplace_back(joined.substr(0, end));
  return words;
}

std::string link_text(std::span<const std::string> words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    std::string& each = quoted.emplace_back("\"");
    for (const char c : word) each.append(c == '"' ? 2 : 1, c);
    each += '"';
  }
  return "result(" + join(quoted, ", ") + ")";
}

std::string with_links_changed(std::string_view text,
                               const std::function<void(std::vector<std::string>&)>& change) {
  const std::u32string characters = decode(text);
  const std::vector<Token> tokens = tokenize(characters);
  std::string changed;
  std::size_t copied = 0;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (!tokens[i + 1].is("(") || folded(tokens[i].text) != "result") continue;
    std::vector<std::string> words;
    std::size_t last = i + 1;
    for (; tokens[last].kind == Token::Kind::symbol && !tokens[last].is(")") &&
           tokens[last + 1].kind == Token::Kind::text;
         last += 2)
      words.push_back(tokens[last + 1].text);
    if (words.empty() || !tokens[last].is(")")) continue;
    const std::vector<std::string> typed = words;
    change(words);
    if (words == typed) continue;
    changed += encode(characters.substr(copied, tokens[i].character - copied)) + link_text(words);
    copied = tokens[last].character + 1;
  }
  return changed + encode(characters.substr(copied));
}

}  // namespace forkwise
