#include "core/io/table_sheet.hpp"

#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

bool names_losses(std::string_view corner) {
  const std::string text = folded(corner);
  return text == "loss" || text == "losses" || text == "cost" || text == "costs";
}

bool is_corner(std::string_view corner) {
  const std::string text = folded(corner);
  return text.empty() || names_losses(text) || text.contains('\\') || text.contains('/') ||
         std::ranges::any_of(
             std::array{"payoff", "action", "option", "alternative", "decision", "state", "demand", "order",
                        "stock", "quantity", "bid", "price"},
             [&](const char* word) { return text == word || text == std::string(word) + "s"; });
}

/// Lines that a spreadsheet worked out, or remarks, which would otherwise pass for one more state or action.
bool names_extra(std::string_view heading) {
  const std::string text = folded(heading);
  return text == "emv" || text == "ev" || text == "eol" || text == "expected" || text == "bayes risk" ||
         text == "expected value" || text == "expected payoff" || text == "expected cost" ||
         text == "expected loss" || names_total(heading) || text == "remarks" || text == "notes" ||
         text == "comments";
}

bool is_number(const std::string& field) { return read_number(field, DecimalMark::point).has_value(); }

/// Fractions that add up to 1, among payoffs that are not all fractions.
bool looks_like_prior(std::span<const Cell> line, const Table& table) {
  const auto is_fraction = [](const Cell& cell) {
    const double value = read_number(cell.text(), DecimalMark::point).value_or(-1);
    return value >= 0 && value < 1;
  };
  if (!std::ranges::all_of(line, is_fraction)) return false;
  double total = 0;
  for (const Cell& cell : line) total += read_number(cell.text(), DecimalMark::point).value_or(0);
  return std::abs(total - 1) < 1e-3 &&
         !std::ranges::all_of(
             table.actions,
             [&](const Action& action) { return std::ranges::all_of(action.payoffs, is_fraction); });
}

}  // namespace

bool names_probability(std::string_view heading) {
  const std::string text = folded(heading);
  return text == "p" || text == "prob" || text == "prob." || text == "prior" || text == "chance" ||
         text == "p(state)" || text.starts_with("probabili") || text == "likelihood" ||
         text.starts_with("wahrscheinlichkeit") || text.starts_with("prior prob") ||
         text.starts_with("вероятност") || text.starts_with("ймовірн") || text == "概率";
}

bool has_headings(const Sheetful& sheet) {
  const Rows& rows = sheet.rows;
  if (rows.size() < 2 || rows.front().size() < 2) return false;
  const auto is_heading = [](const std::string& field) {
    return !field.empty() && field != "#" && !is_number(field);
  };
  const bool across = std::ranges::all_of(std::span(rows.front()).subspan(1), is_heading);
  const bool down = std::ranges::all_of(std::span(rows).subspan(1),
                                        [&](const Row& row) { return is_heading(row.front()); });
  return rows.front().front().empty() || (across && down);
}

std::expected<Table, Message> read_table_sheet(const Sheetful& sheet, DecimalMark mark) {
  if (sheet.rows.size() < 2 || sheet.rows.front().size() < 2)
    return std::unexpected(Message{Msg::sheet_not_a_table});
  // States may be numbers, such as levels of demand, but then the corner must show that the row is a header.
  const Row& header = sheet.rows.front();
  if (std::ranges::all_of(std::span(header).subspan(1), is_number) && !is_corner(header.front())) {
    return std::unexpected(Message{Msg::sheet_header_unclear, {{"text", header.front()}}});
  }
  const auto starts_with_number = [](const Row& row) { return is_number(row.front()); };
  if (std::ranges::all_of(std::span(sheet.rows).subspan(1), starts_with_number) &&
      !is_corner(header.front())) {
    return std::unexpected(Message{Msg::sheet_names_unclear, {{"text", header.front()}}});
  }
  if (sheet.mark != DecimalMark::unknown) mark = sheet.mark;
  const bool is_turned = std::ranges::any_of(std::span(sheet.rows.front()).subspan(1), names_probability);
  const Rows rows = is_turned ? transposed(sheet.rows) : sheet.rows;

  Table table{.objective = {.goal = names_losses(rows.front().front()) ? Goal::minimize : Goal::maximize}};
  std::vector<std::size_t> columns;
  for (std::size_t c = 1; c < rows.front().size(); ++c) {
    if (names_extra(rows.front()[c])) continue;
    columns.push_back(c);
    table.states.push_back({.name = rows.front()[c]});
  }
  for (const Row& row : std::span(rows).subspan(1)) {
    if (names_extra(row.front())) continue;
    Action action{.name = row.front()};
    for (const std::size_t c : columns)
      action.payoffs.push_back(Cell::typed(without_accountants_brackets(row[c]), mark));
    if (names_probability(action.name) && !table.has_probabilities()) {
      for (std::size_t s = 0; s < columns.size(); ++s) table.states[s].probability = action.payoffs[s];
    } else {
      table.actions.emplace_back(std::move(action));
    }
  }
  if (table.states.empty() || table.actions.empty()) return std::unexpected(Message{Msg::sheet_not_a_table});
  for (const Action& action : table.actions) {
    if (table.has_probabilities() || !looks_like_prior(action.payoffs, table)) continue;
    return std::unexpected(Message{Msg::sheet_prior_unclear, {{"text", action.name}}});
  }
  return table;
}

Rows write_table_sheet(const Table& table) {
  // The two fixed headings are what the reader looks for, so they are not translated.
  Rows rows{{table.objective.goal == Goal::maximize ? "Payoff" : "Loss"}, {"Probability"}};
  for (const State& state : table.states) {
    rows[0].push_back(state.name);
    rows[1].push_back(state.probability.text());
  }
  if (!table.has_probabilities()) rows.pop_back();
  for (const auto& action : table.actions) {
    Row& row = rows.emplace_back(1, action->name);
    for (const Cell& payoff : action->payoffs) row.push_back(payoff.text());
  }
  return rows;
}

}  // namespace forkwise
