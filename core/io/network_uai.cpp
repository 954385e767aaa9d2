// The format of the UAI inference competitions: sizes, then the scope of each table, then the tables.
#include "core/io/network_formats.hpp"
#include "core/io/network_lexer.hpp"
#include "core/limits.hpp"

namespace forkwise::netfile {
namespace {

constexpr Syntax uai_syntax("", "", '#');

std::size_t count_within(Lexer& in, std::size_t limit, Msg cause) {
  const std::size_t at = in.place();
  const std::size_t count = in.count();
  check_limit(count, limit, cause, at);
  return count;
}

void read_variables(Lexer& in, Draft& draft) {
  const std::size_t count = count_within(in, limits::network_nodes, Msg::netfile_too_many_nodes);
  const std::size_t at = in.place();
  // A few bytes stand for many states, so all are counted before any is made.
  std::vector<std::size_t> sizes;
  for (std::size_t states = 0; sizes.size() < count;) {
    draft.subject = std::to_string(sizes.size());
    states += sizes.emplace_back(count_within(in, limits::node_states, Msg::netfile_too_many_states));
    check_limit(states, limits::network_entries, Msg::netfile_too_many_entries, at);
  }
  for (const std::size_t size : sizes)
    draft.add({.name = std::to_string(draft.size()), .states = std::vector<std::string>(size)}, at);
}

/// The last variable of a scope is the one whose table it is.
std::pair<Index, std::size_t> read_scope(Lexer& in, Draft& draft) {
  draft.subject.clear();
  const std::size_t at = in.place();
  const std::size_t count = in.count();
  if (count == 0) refuse(at, Msg::netfile_unexpected, {{"found", "0"}});
  check_limit(count - 1, limits::node_parents, Msg::netfile_too_many_parents, at);
  std::vector<std::string> names;
  while (names.size() < count) names.push_back(std::to_string(in.count()));
  const Index node = draft.node_named(names.back(), at);
  draft.subject = names.back();
  names.pop_back();
  std::vector<Index> parents;
  for (const std::string& name : names) draft.add_parent(parents, name, at);
  return {node, draft.connect(node, std::move(parents), at).size()};
}

}  // namespace

void read_uai(std::string_view text, Draft& draft) {
  Lexer in(text, uai_syntax);
  const Token type = in.name();
  if (is_word(type.raw, "markov")) refuse(type.at, Msg::netfile_markov);
  if (!is_word(type.raw, "bayes"))
    refuse(type.at, Msg::netfile_expected_mark, {{"expected", "BAYES"}, {"found", type.text()}});
  read_variables(in, draft);

  draft.subject.clear();
  std::vector<std::pair<Index, std::size_t>> tables;
  for (const std::size_t count = in.count(); tables.size() < count;) tables.push_back(read_scope(in, draft));
  for (const auto& [node, size] : tables) {
    draft.subject = draft[node].name;
    const std::size_t at = in.place();
    check_count(in.count(), size, at);
    std::vector<double> numbers(size);
    for (double& number : numbers) {
      const std::optional<double> value = in.number();
      if (!value) in.refuse_next(Msg::netfile_expected_number);
      number = *value;
    }
    draft.fill(node, std::move(numbers), at);
  }
  draft.subject.clear();
  if (!in.at_end()) in.refuse_next(Msg::netfile_unexpected);
}

}  // namespace forkwise::netfile
