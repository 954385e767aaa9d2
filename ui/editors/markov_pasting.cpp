#include <map>
#include <ranges>
#include <set>

#include "core/limits.hpp"
#include "core/text/unicode.hpp"
#include "ui/editors/markov_grids.hpp"

namespace forkwise::ui {
namespace {

/// Trimmed, and all of one length. None if the text cannot be split.
Rows pasted_rows(const std::string& text) {
  Rows rows = split_fields(text, '\t').value_or(Rows());
  std::erase_if(rows, [](const Row& row) { return filled(row) == 0; });
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.size());
  for (Row& row : rows) {
    row.resize(width);
    for (std::string& field : row) field = on_one_line(trimmed(field));
  }
  return rows;
}

DecimalMark mark_of_paste(const Session& session, const Rows& rows) {
  const DecimalMark evident = evident_mark(rows);
  return evident == DecimalMark::unknown ? session.locale.mark : evident;
}

/// Whether it would make sense as the content of a cell, and so is no heading.
bool reads_as_cell(const Session& session, const MarkovView& view, const std::string& text) {
  const Cell cell = Cell::typed(text, session.locale.mark);
  if (cell.formula() == nullptr) return true;
  const std::vector<std::string> known = session.names_for(view.ref(Field::markov_move));
  return !cell.formula()->error && std::ranges::all_of(names_in(text), [&](const std::string& name) {
    return std::ranges::contains(known, name);
  });
}

/// The state of this name, or else the first that has none, or else a new one.
Index state_for(Markov& markov, const MarkovView& view, const std::string& name) {
  const auto named = [&](const std::string& sought) {
    return static_cast<Index>(
        std::ranges::find(markov.states, sought, [](const MarkovState& state) { return state.name; }) -
        markov.states.begin());
  };
  if (const Index own = named(name); own < markov.states.size()) return own;
  const Ref at = view.ref(Field::markov_state, named(""));
  at.row < markov.states.size() ? apply(markov, SetText{at, name}) : apply(markov, Insert{at, name});
  return at.row;
}

/// Where a band such as 40-44 or 85+ starts.
std::optional<double> key_in(const std::string& text, DecimalMark mark) {
  if (const auto number = read_number(text, mark)) return *number;
  if (text.starts_with('<')) return 0;
  const std::size_t end = text.find_first_not_of("0123456789");
  const bool is_band = end != std::string::npos && text[end] != '.' && text[end] != ',';
  return is_band ? read_exact(text.substr(0, end)) : std::nullopt;
}

}  // namespace

bool take_matrix(Session& session, const MarkovView& view, MoveTable table, const std::string& text,
                 bool at_corner) {
  const Rows rows = pasted_rows(text);
  if (rows.size() < 2 || rows.size() != rows.front().size()) return false;
  const Row across(rows.front().begin() + 1, rows.front().end());
  Row down;
  for (const Row& row : std::span(rows).subspan(1)) down.push_back(row.front());
  const std::set<std::string> names(across.begin(), across.end());
  if (names.size() < across.size() || names.contains("") ||
      names != std::set<std::string>(down.begin(), down.end()))
    return false;
  if (!at_corner &&
      std::ranges::any_of(names, [&](const std::string& name) { return reads_as_cell(session, view, name); }))
    return false;

  Markov markov = view.markov();
  std::set<std::string> all = names;
  std::size_t others = 0;
  for (const MarkovState& state : markov.states)
    others += state.name.empty() || all.erase(state.name) > 0 ? 0 : 1;
  if (names.size() + others > limits::markov_states) {
    session.complain(
        view.words(Msg::markov_states_too_many, {{"limit", view.words.count(limits::markov_states)}}));
    return true;
  }
  std::map<std::string, Index> states;
  for (const std::string& name : down) states[name] = state_for(markov, view, name);
  const DecimalMark mark = mark_of_paste(session, rows);
  for (const Row& row : std::span(rows).subspan(1)) {
    change(markov.states[states[row.front()]], [&](MarkovState& state) {
      for (std::size_t i = 0; i < across.size(); ++i)
        state.moves.at(std::to_underlying(table))[states[across[i]]] = SetText{{}, row[i + 1], mark}.cell();
    });
  }
  return session.replace<Markov>(std::move(markov));
}

bool take_lookups(Session& session, const MarkovView& view, const std::string& text) {
  const Rows rows = pasted_rows(text);
  const DecimalMark mark = mark_of_paste(session, rows);
  if (rows.size() < 2 || rows.front().size() < 2 || key_in(rows.front().front(), mark)) return false;
  const auto body = std::span(rows).subspan(1);
  if (!std::ranges::all_of(body, [&](const Row& row) { return key_in(row.front(), mark).has_value(); }))
    return false;

  const LookupTables& old = *view.markov().tables;
  LookupTables tables;
  std::vector<std::size_t> kept;
  std::vector<std::string> names;
  for (const std::string& heading : std::span(rows.front()).subspan(1)) {
    const std::string name = is_valid_name(heading) ? heading : slug(folded(heading), '_', 30);
    names.push_back(is_valid_name(name) ? name : "x" + name);
  }
  for (std::size_t i = 0; i < old.columns.size(); ++i) {
    if (std::ranges::contains(names, old.columns[i].name) ||
        std::ranges::all_of(old.columns[i].values, &Cell::is_blank))
      continue;
    kept.push_back(i);
    tables.columns.push_back({old.columns[i].name});
  }
  for (const std::string& name : names) tables.columns.push_back({name});

  // Each line is a key and its values. A key that is given twice keeps both lines, so that it is reported.
  std::multimap<double, std::vector<Cell>> lines;
  const auto add_line = [&](double order, const Cell& key) {
    const auto line = lines.emplace(order, std::vector<Cell>(1 + tables.columns.size()));
    line->second.front() = key;
    return line;
  };
  for (const Row& row : body) {
    const double key = key_in(row.front(), mark).value_or(0);
    const auto line = add_line(key, key);
    for (std::size_t i = 1; i < row.size(); ++i)
      line->second[kept.size() + i] = SetText{{}, row[i], mark}.cell();
  }
  for (std::size_t k = 0; k < old.keys.size(); ++k) {
    if (std::ranges::all_of(kept, [&](std::size_t i) { return old.columns[i].values[k].is_blank(); }))
      continue;
    const double* key = old.keys[k].number();
    auto line = key != nullptr ? lines.find(*key) : lines.end();
    if (line == lines.end())
      line = add_line(key != nullptr ? *key : std::numeric_limits<double>::max(), old.keys[k]);
    for (std::size_t i = 0; i < kept.size(); ++i) line->second[1 + i] = old.columns[kept[i]].values[k];
  }
  for (const std::vector<Cell>& line : std::views::values(lines)) {
    tables.keys.push_back(line.front());
    for (std::size_t i = 0; i < tables.columns.size(); ++i) tables.columns[i].values.push_back(line[1 + i]);
  }
  Markov markov = view.markov();
  markov.tables = std::move(tables);
  return session.replace<Markov>(std::move(markov));
}

bool take_sequences(Session& session, const MarkovView& view, const std::string& text) {
  Rows rows = pasted_rows(text);
  if (rows.empty()) return false;
  if (rows.front().size() == 1) {
    Row column;
    for (const Row& row : rows) column.push_back(row.front());
    const auto is_symbol = [&](const std::string& field) {
      return field == "?" || std::ranges::contains(view.markov().symbols, field);
    };
    if (column.size() == 1 || !std::ranges::all_of(column, is_symbol)) return false;
    rows = {column};
  }
  Markov markov = view.markov();
  change(markov.sequences, [&](std::vector<std::string>& sequences) {
    std::erase(sequences, "");
    for (Row& row : rows) {
      while (row.back().empty()) row.pop_back();
      std::ranges::replace(row, std::string(), std::string("?"));
      sequences.push_back(join(row, ", "));
    }
  });
  return session.replace<Markov>(std::move(markov));
}

}  // namespace forkwise::ui
