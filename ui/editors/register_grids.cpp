#include "ui/editors/register_grids.hpp"

#include <set>

#include "core/io/register_sheet.hpp"
#include "core/model/cell_label.hpp"
#include "core/report/kinds.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::ui {
namespace {

struct Column {
  enum class Kind : std::uint8_t { name, group, rating, overall, tier, overall_after, extra };
  Kind kind;
  Index index = 0;
};

struct RegisterView {
  std::shared_ptr<const Result> result;
  const Words& words;
  std::vector<Column> columns;

  [[nodiscard]] const SolvedRegister& solved() const { return std::get<SolvedRegister>(result->solved); }
  [[nodiscard]] const Register& risks() const { return *solved().plan->risks; }
  [[nodiscard]] Ref ref(Field field, Index row, Index column = 0, Index part = 0) const {
    return {field, result->model.id, part, row, column};
  }

  [[nodiscard]] GridCell input(const Ref& at, const Cell& cell, double value) const {
    return {.text = cell_label(cell, value, words.probability(value), words),
            .at = at,
            .cell = &cell,
            .align = Align::right};
  }

  [[nodiscard]] GridCell tier(Index index) const {
    if (index == none) return {};
    return {.text = words(tier_names.at(index)),
            .ink = tier_inks.at(index),
            .ground = tier_grounds.at(index),
            .bold = index > 0,
            .remark = risks().tiers.at(index).response};
  }

  [[nodiscard]] std::string meaning_of(Rating rating) const {
    if (rating == Rating::price || rating == Rating::impact_after)
      return words(rating == Rating::price ? Msg::price_explained : Msg::impact_explained);
    if (rating >= Rating::cost_low) return words(Msg::range_explained);
    return rating == Rating::likelihood ? words(Msg::likelihood_explained) : "";
  }

  [[nodiscard]] GridCell header(Column column) const {
    switch (column.kind) {
      case Column::Kind::name: return {.text = words(Msg::risk)};
      case Column::Kind::group: return {.text = words(Msg::group), .remark = words(Msg::group_explained)};
      case Column::Kind::overall: return {.text = words(Msg::overall), .align = Align::right};
      case Column::Kind::tier: return {.text = words(Msg::tier)};
      case Column::Kind::overall_after: return {.text = words(Msg::after), .align = Align::right};
      case Column::Kind::rating:
        return {.text = words(rating_names.at(column.index)),
                .align = Align::right,
                .remark = meaning_of(static_cast<Rating>(column.index))};
      case Column::Kind::extra: break;
    }
    return {.text = risks().extra_columns[column.index],
            .at = ref(Field::extra_name, 0, column.index),
            .placeholder = words(Msg::column)};
  }

  [[nodiscard]] GridCell body(Index row, Column column) const {
    const Cause& cause = *risks().causes[row];
    const RankedCause& ranked = solved().solution.causes[row];
    const auto figure = [&](double value) {
      return GridCell{.text = words.number(value), .number = value, .align = Align::right, .ink = Ink::muted};
    };
    switch (column.kind) {
      case Column::Kind::name:
        return {.text = cause.name,
                .at = ref(Field::cause_name, row),
                .placeholder = words.name("", Msg::risk_number, row)};
      case Column::Kind::group: return {.text = cause.group, .at = ref(Field::cause_group, row)};
      case Column::Kind::overall: return figure(ranked.overall);
      case Column::Kind::tier: return tier(ranked.tier);
      case Column::Kind::overall_after: return figure(ranked.overall_after);
      case Column::Kind::extra:
        return {.text = cause.extras[column.index], .at = ref(Field::cause_extra, row, column.index)};
      case Column::Kind::rating: break;
    }
    const auto rating = static_cast<Rating>(column.index);
    const double value = solved().slots[solved().plan->slot(row, rating)];
    GridCell cell = input(ref(Field::cause_rating, row, column.index), cause[rating], value);
    const bool is_after = rating == Rating::probability_after || rating == Rating::severity_after ||
                          rating == Rating::impact_after;
    const bool is_money =
        (rating >= Rating::cost_low && rating <= Rating::cost_high) || rating == Rating::price;
    const std::string figure_text = is_money ? words.amount(value) : words.number(value);
    if (rating >= Rating::cost_low) cell.text = cell_label(cause[rating], value, figure_text, words);
    if (!std::isnan(value) && (value != 0 || rating < Rating::cost_low))
      cell.placeholder = is_after ? words(Msg::unchanged) : figure_text;
    const Scale* scale = risks().scale_for(rating);
    if (const Index level = scale != nullptr ? level_named(*scale, cause[rating]) : none;
        level != none && !std::isnan(value)) {
      const Level& named = (*scale)[level];
      cell.text = named.label;
      cell.remark = words.probability(value) + (named.meaning.empty() ? "" : ": " + named.meaning);
    }
    return cell;
  }

  [[nodiscard]] std::vector<std::string> choices(Column column) const {
    std::vector<std::string> found;
    if (const Scale* scale = column.kind == Column::Kind::rating
                                 ? risks().scale_for(static_cast<Rating>(column.index))
                                 : nullptr) {
      for (const Level& level : *scale) found.push_back(level.label);
    }
    return found;
  }
};

std::vector<Column> columns_of(const Register& risks, const RegisterOptions& options) {
  std::vector<Column> columns{{Column::Kind::name}};
  if (options.groups || risks.has_groups()) columns.push_back({Column::Kind::group});
  const auto is_shown = [&](Rating rating) {
    return options.ratings.test(static_cast<std::size_t>(rating)) || risks.uses(rating);
  };
  // Ratings that go together show together.
  const auto add_if_any = [&](std::initializer_list<Rating> ratings, bool is_needed = false) {
    if (!is_needed && std::ranges::none_of(ratings, is_shown)) return false;
    for (const Rating rating : ratings) columns.push_back({Column::Kind::rating, static_cast<Index>(rating)});
    return true;
  };
  add_if_any({Rating::probability}, true);
  add_if_any({Rating::likelihood});
  add_if_any({Rating::severity}, true);
  add_if_any({Rating::controllability});
  columns.insert(columns.end(), {{Column::Kind::overall}, {Column::Kind::tier}});
  add_if_any({Rating::cost_low, Rating::cost, Rating::cost_high});
  add_if_any({Rating::delay_low, Rating::delay, Rating::delay_high});
  const bool is_priced = add_if_any({Rating::price, Rating::impact_after});
  if (add_if_any({Rating::probability_after, Rating::severity_after}, is_priced))
    columns.push_back({Column::Kind::overall_after});
  for (Index c = 0; c < risks.extra_columns.size(); ++c) columns.push_back({Column::Kind::extra, c});
  return columns;
}

std::vector<Index> passing_rows(const RegisterView& view, const RegisterOptions& options) {
  const std::string sought = folded(options.filter);
  std::vector<Index> rows;
  for (Index row = 0; row < view.risks().causes.size(); ++row) {
    const auto holds = [&](Column column) { return folded(view.body(row, column).text).contains(sought); };
    const bool by_column = options.filter_column < view.columns.size();
    if (sought.empty() ||
        (by_column ? folded(view.body(row, view.columns[options.filter_column]).text) == sought
                   : std::ranges::any_of(view.columns, holds))) {
      rows.push_back(row);
    }
  }
  return rows;
}

/// Whether rows were added, removed or moved, and not only edited.
bool has_other_rows(const Register& before, const Register& now) {
  if (before.causes.size() != now.causes.size()) return true;
  std::set<const Cause*> replaced;
  for (std::size_t row = 0; row < now.causes.size(); ++row) {
    if (&before.causes[row].get() != &now.causes[row].get()) replaced.insert(&before.causes[row].get());
  }
  return std::ranges::any_of(now.causes, [&](const Cause& cause) { return replaced.contains(&cause); });
}

void sort_by(Session& session, const RegisterView& view, Column column, bool descending) {
  if (column.kind == Column::Kind::tier) column.kind = Column::Kind::overall;
  std::vector<std::string> keys;
  for (Index row = 0; row < view.risks().causes.size(); ++row) {
    GridCell cell = view.body(row, column);
    if (column.kind == Column::Kind::rating)
      cell.number = view.solved().slots[view.solved().plan->slot(row, static_cast<Rating>(column.index))];
    const bool is_withheld = cell.number && std::isnan(*cell.number);
    keys.push_back(cell.number && !is_withheld ? session.typed_text(*cell.number)
                                               : cell.text.substr(0, is_withheld ? 0 : std::string::npos));
  }
  Register sorted = view.risks();
  sorted.causes.clear();
  for (const std::size_t row : sorted_order(keys, descending, session.locale))
    sorted.causes.push_back(view.risks().causes[row]);
  session.edit(ReplaceModel{view.result->model.id, Shared<Register>(std::move(sorted))});
}

}  // namespace

GridModel cause_grid(Session& session, RegisterOptions& options) {
  RegisterView view{session.result(), session.ui.words};
  view.columns = columns_of(view.risks(), options);
  const std::pair filter(options.filter, options.filter_column);
  const Shared<Register> before = std::exchange(options.seen, view.solved().plan->risks);
  if (std::exchange(options.filtered_for, filter) != filter || !options.rows ||
      has_other_rows(*before, view.risks())) {
    options.rows = std::make_shared<const std::vector<Index>>(passing_rows(view, options));
  }
  const auto rows = options.rows;
  const auto count = static_cast<Index>(rows->size());
  const auto extras = static_cast<Index>(view.risks().extra_columns.size());
  const auto columns = static_cast<Index>(view.columns.size());
  const auto commands = [&session, &options, view, rows](Index row, Index c) {
    const std::string value = row > 0 ? view.body((*rows)[row - 1], view.columns[c]).text : "";
    const auto sort = [&](bool descending) {
      return [&session, view, c, descending] { sort_by(session, view, view.columns[c], descending); };
    };
    return Commands{
        {Msg::sort_ascending, Icon::arrow_down_up, {}, sort(false)},
        {Msg::sort_descending, Icon::none, {}, sort(true)},
        {Msg::filter_by_value,
         Icon::search,
         {},
         [&options, value, c] { std::tie(options.filter, options.filter_column) = std::pair(value, c); },
         !value.empty()}};
  };
  const auto takes_block = [&session](const std::string& text, bool at_corner) {
    auto sheet = read_sheetful(text);
    if (!sheet || sheet->rows.size() < 2 || sheet->rows.front().size() < 3) return false;
    const auto is_number = [](const std::string& field) {
      return read_number(field, DecimalMark::point).has_value();
    };
    const bool has_header =
        std::ranges::none_of(sheet->rows[0], is_number) && std::ranges::any_of(sheet->rows[1], is_number);
    if (!at_corner && !has_header && !looks_like_register(*sheet)) return false;
    session.import_register(std::move(*sheet));
    return true;
  };
  return {.name = view.words(Msg::risks),
          .rows = 1 + count,
          .columns = columns,
          .cell =
              [view, rows](Index row, Index c) {
                return row == 0 ? view.header(view.columns[c]) : view.body((*rows)[row - 1], view.columns[c]);
              },
          .down = {.first = 1,
                   .count = count,
                   .fewest = 0,
                   .name_at =
                       [view, rows](Index i) {
                         return view.ref(Field::cause_name, i < rows->size() ? (*rows)[i] : i);
                       },
                   .can_add = options.filter.empty()},
          .across = {.first = columns - extras,
                     .count = extras,
                     .fewest = 0,
                     .name_at = [view](Index c) { return view.ref(Field::extra_name, 0, c); }},
          .choices = [view](Index /*row*/, Index c) { return view.choices(view.columns[c]); },
          .takes_block = takes_block,
          .sort = [&session, view](Index c,
                                   bool descending) { sort_by(session, view, view.columns[c], descending); },
          .commands = commands};
}

GridModel scale_grid(Session& session, ScaleKind kind) {
  const RegisterView view{session.result(), session.ui.words};
  const auto part = static_cast<Index>(kind);
  const auto levels = static_cast<Index>(view.risks().scale(kind).size());
  const auto cell = [view, kind, part](Index row, Index column) -> GridCell {
    const std::array headings{Msg::level, kind == ScaleKind::severity ? Msg::severity : Msg::probability,
                              Msg::meaning};
    if (row == 0)
      return {.text = view.words(headings.at(column)), .align = column == 1 ? Align::right : Align::left};
    const Level& level = view.risks().scale(kind)[row - 1];
    if (column == 0) return {.text = level.label, .at = view.ref(Field::level_label, row - 1, 0, part)};
    if (column == 2) return {.text = level.meaning, .at = view.ref(Field::level_meaning, row - 1, 0, part)};
    return view.input(view.ref(Field::level_value, row - 1, 0, part), level.value,
                      view.solved().slots[view.solved().plan->levels.at(part)[row - 1]]);
  };
  return {.name = view.words(kind == ScaleKind::severity ? Msg::severity_scale : Msg::probability_scale),
          .rows = 1 + levels,
          .columns = 3,
          .cell = cell,
          .down = {.first = 1, .count = levels, .name_at = [view, part](Index row) {
                     return view.ref(Field::level_label, row, 0, part);
                   }}};
}

GridModel tier_grid(Session& session) {
  const RegisterView view{session.result(), session.ui.words};
  const auto cell = [view](Index row, Index column) -> GridCell {
    if (row == 0)
      return {.text = view.words(std::array{Msg::tier, Msg::from, Msg::response}.at(column)),
              .align = column == 1 ? Align::right : Align::left};
    const Index index = static_cast<Index>(tier_names.size()) - row;
    const Tier& tier = view.risks().tiers.at(index);
    if (column == 0) return view.tier(index);
    if (column == 2) return {.text = tier.response, .at = view.ref(Field::tier_response, index)};
    if (index == 0) return {.text = view.words.number(0), .align = Align::right};
    return view.input(view.ref(Field::tier_from, index), tier.from,
                      view.solved().solution.tier_from.at(index));
  };
  return {.name = view.words(Msg::tiers), .rows = 1 + tier_names.size(), .columns = 3, .cell = cell};
}

}  // namespace forkwise::ui
