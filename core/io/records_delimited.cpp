#include <algorithm>
#include <utility>

#include "core/data/column_guess.hpp"
#include "core/data/column_reader.hpp"
#include "core/data/records_layout.hpp"
#include "core/data/row_reader.hpp"
#include "core/io/records_formats.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// Whether so few values, beside the named columns, are only someone's remarks.
bool are_remarks(std::size_t values, std::size_t rows) { return values <= 10 && 4 * values <= rows; }

/// One column while it is read. Its storage is made when its first value comes.
struct ColumnFiller {
  Column column;
  std::optional<ColumnType> wanted;
  bool is_due = true;  // in the coming pass
  NumberReader numbers;
  LabelSet labels;

  [[nodiscard]] bool has_storage() const { return !column.numbers.empty() || !column.codes.empty(); }

  void size_to(std::size_t rows) {
    column.is_number() ? column.numbers.resize(rows, NAN) : column.codes.resize(rows, none);
  }

  void put(std::size_t row, std::string_view field) {
    if (!column.is_number()) {
      if (!is_no_value(field)) column.codes[row] = labels.add(field);
      return;
    }
    const double value = column.numbers[row] = numbers.read(field);
    if (std::isnan(value) && !is_no_number(field) && column.unread++ == 0)
      column.first_unread = on_one_line(field);
  }

  /// Forgets what was read, to read it again in another way.
  void start_over(ColumnType type, DecimalMark mark = DecimalMark::unknown) {
    column = {.name = std::move(column.name), .type = type};
    numbers = NumberReader(mark);
    is_due = true;
  }
};

/// Reads each column as its first rows suggest, and reads again only those that the rest prove wrong.
class DelimitedRecords {
 public:
  DelimitedRecords(RecordsLayout layout, const ReadingOptions& options, bool is_ragged)
      : layout_(std::move(layout)),
        options_(options),
        is_ragged_(is_ragged),
        most_rows_(count_lines(layout_.text.substr(layout_.start))) {}

  std::expected<Records, Message> read(Progress progress) {
    plan_columns();
    if (auto fault = fault_in_size(most_rows_, planned_)) return std::unexpected(std::move(*fault));
    return pass(progress.part(0, 0.8))
        .and_then([&] { return review(); })
        .and_then([&] { return pass(progress.part(0.8, 0.9)); })
        .and_then([&] { return finish(progress.part(0.9, 1)); });
  }

 private:
  using Outcome = std::expected<void, Message>;

  void plan_columns() {
    if (is_ragged_) layout_.names.resize(layout_.sample.front().size());
    fillers_.resize(layout_.names.size());
    named_ = fillers_.size();
    while (named_ > 0 && layout_.names[named_ - 1].empty()) --named_;
    std::vector<Column> columns;
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < fillers_.size(); ++place) {
      fillers_[place].column.type = ColumnType::number;
      const auto is_filled = [&](const Row& row) { return !row[place].empty(); };
      const auto values = static_cast<std::size_t>(std::ranges::count_if(layout_.sample, is_filled));
      const bool is_aside = named_ > 0 && place >= named_ && are_remarks(values, layout_.sample.size());
      if (layout_.names[place].empty() && (values == 0 || is_aside)) continue;
      columns.push_back({.name = layout_.names[place]});
      places.push_back(place);
    }
    planned_ = columns.size();
    name_apart(columns);
    const auto wanted = wanted_types(columns, planned_ - 1, options_);
    for (std::size_t each = 0; each < planned_; ++each) {
      ColumnFiller& filler = fillers_[places[each]];
      const FieldKinds kinds = kinds_in(layout_.sample, places[each]);
      filler.column.name = std::move(columns[each].name);
      filler.wanted = wanted[each];
      // Dates that are wanted as numbers are read as labels first.
      const bool as_numbers =
          filler.wanted ? filler.wanted == ColumnType::number && (kinds.numbers > 0 || kinds.words == 0)
                        : kinds.numbers >= kinds.words && !kinds.has_leading_zeros;
      if (!as_numbers) filler.column.type = ColumnType::category;
    }
  }

  /// Makes room for a row with more fields than there are columns, or says why not.
  Outcome widen(const RowReader& reader) {
    std::size_t count = reader.fields().size();
    while (count > 0 && without_padding(reader.fields()[count - 1]).empty()) --count;
    if (count <= fillers_.size()) return {};
    if (!is_ragged_) {
      return std::unexpected(
          Message{Msg::records_row_long,
                  {{"line", line_at(layout_.text, reader.place())},
                   {"count", format_count(count)},
                   {"expected", format_count(fillers_.size())},
                   {"separator", layout_.separator == '\t' ? "⇥" : std::string(1, layout_.separator)}}});
    }
    fillers_.resize(count, {.column = {.type = ColumnType::number}});
    return {};
  }

  /// Whether the row holds anything.
  std::expected<bool, Message> take(const RowReader& reader, std::size_t row) {
    const std::span<const std::string_view> fields = reader.fields();
    const std::size_t count = std::min(fields.size(), fillers_.size());
    bool is_filled = false;
    for (std::size_t place = 0; place < count; ++place) {
      ColumnFiller& filler = fillers_[place];
      const std::string_view field = without_padding(fields[place]);
      is_filled = is_filled || !field.empty();
      if (field.empty() || !filler.is_due) continue;
      if (!filler.has_storage()) {
        if (auto fault = fault_in_size(most_rows_, filler.column.name.empty() ? ++planned_ : planned_))
          return std::unexpected(std::move(*fault));
        filler.size_to(most_rows_);
      }
      filler.put(row, field);
    }
    return is_filled;
  }

  Outcome pass(Progress progress) {
    if (std::ranges::none_of(fillers_, &ColumnFiller::is_due)) return {};
    const std::size_t least_fields = is_ragged_ ? 0 : named_;
    RowReader reader(layout_.text, layout_.separator, layout_.start);
    rows_ = short_rows_ = 0;
    for (std::size_t reported = 0; reader.next();) {
      if (reader.ran_on()) return std::unexpected(unclosed_quote(layout_.text, reader.place()));
      if (reader.fields().size() > fillers_.size()) {
        if (auto widened = widen(reader); !widened) return widened;
      }
      const auto is_filled = take(reader, rows_);
      if (!is_filled) return std::unexpected(is_filled.error());
      if (*is_filled) ++rows_;
      if (*is_filled && reader.fields().size() < least_fields && short_rows_++ == 0)
        first_short_ = reader.place();
      if (reader.place() < reported + progress_bytes) continue;
      reported = reader.place();
      if (!progress.reach(static_cast<double>(reported) / static_cast<double>(layout_.text.size())))
        return std::unexpected(Message{Msg::records_stopped});
    }
    if (const auto& fault = reader.fault()) return std::unexpected(*fault);
    for (ColumnFiller& filler : fillers_) {
      if (std::exchange(filler.is_due, false) && (filler.has_storage() || !filler.column.name.empty()))
        filler.size_to(rows_);
    }
    return {};
  }

  /// The mark of a column whose own numbers do not show it.
  [[nodiscard]] DecimalMark assumed_mark(const std::string& doubt, DecimalMark elsewhere) const {
    if (elsewhere != DecimalMark::unknown) return elsewhere;
    if (options_.mark != DecimalMark::unknown) return options_.mark;
    // Where commas part the fields they seldom mark decimals, and where semicolons do, they mostly do.
    const bool is_point = layout_.separator == ',' || (layout_.separator != ';' && !doubt.contains(','));
    return is_point ? DecimalMark::point : DecimalMark::unknown;
  }

  Outcome review() {
    const auto shows = [&](DecimalMark mark) {
      return std::ranges::any_of(fillers_,
                                 [&](const ColumnFiller& filler) { return filler.numbers.mark() == mark; });
    };
    DecimalMark elsewhere = shows(DecimalMark::comma) ? DecimalMark::comma : DecimalMark::point;
    if (shows(DecimalMark::comma) == shows(DecimalMark::point)) elsewhere = DecimalMark::unknown;
    for (ColumnFiller& filler : fillers_) {
      if (!filler.column.is_number() || !filler.has_storage()) continue;
      if (!filler.wanted && is_better_as_labels(filler.column, planned_ == 1)) {
        filler.start_over(ColumnType::category);
        continue;
      }
      const std::string& doubt = filler.numbers.doubt();
      if (doubt.empty()) continue;
      const DecimalMark mark = filler.numbers.mark() != DecimalMark::unknown ? filler.numbers.mark()
                                                                             : assumed_mark(doubt, elsewhere);
      if (mark == DecimalMark::unknown) {
        return std::unexpected(
            Message{Msg::records_mark_unclear,
                    {{"line", line_at(layout_.text, layout_.text.find(doubt, layout_.start))},
                     {"text", doubt},
                     {"name", filler.column.name}}});
      }
      if (mark == DecimalMark::comma) filler.start_over(ColumnType::number, mark);
    }
    return {};
  }

  std::expected<Records, Message> finish(Progress progress) {
    const auto is_aside = [&](const ColumnFiller& filler) {
      if (named_ == 0 || &filler < fillers_.data() + named_ || !filler.column.name.empty() ||
          !filler.has_storage())
        return false;
      std::size_t values = 0;
      for (std::size_t row = 0; row < rows_; ++row) values += filler.column.is_missing(row) ? 0 : 1;
      return are_remarks(values, rows_);
    };
    if (std::ranges::any_of(fillers_, is_aside)) layout_.notes.push_back({Msg::records_remarks});
    std::erase_if(fillers_,
                  [&](const ColumnFiller& filler) { return !filler.has_storage() || is_aside(filler); });
    Records records{.title = std::move(layout_.title), .rows = rows_, .notes = std::move(layout_.notes)};
    if (short_rows_ > 0)
      records.notes.push_back(
          {Msg::records_rows_short,
           {{"line", line_at(layout_.text, first_short_)}, {"count", format_count(short_rows_)}}});
    for (ColumnFiller& filler : fillers_) {
      Column& column = records.columns.emplace_back(std::move(filler.column));
      column.labels = std::exchange(filler.labels, {}).labels();
      // Quoted line breaks and empty rows were counted as rows.
      if (rows_ < most_rows_ - (most_rows_ / 8))
        column.is_number() ? column.numbers.shrink_to_fit() : column.codes.shrink_to_fit();
    }
    name_apart(records.columns);
    const auto wanted = wanted_types(records.columns, records.columns.size(), options_);
    for (std::size_t place = 0; place < fillers_.size(); ++place) {
      Column& column = records.columns[place];
      const auto type = wanted[place] ? wanted[place] : fillers_[place].wanted;
      if (column.is_number() && type.value_or(ColumnType::number) != ColumnType::number) relabel(column);
      if (auto settled = settle(column, type, false, records.notes); !settled)
        return std::unexpected(settled.error());
      if (!progress.reach(static_cast<double>(place + 1) / static_cast<double>(fillers_.size())))
        return std::unexpected(Message{Msg::records_stopped});
    }
    return records;
  }

  RecordsLayout layout_;
  const ReadingOptions& options_;
  bool is_ragged_;
  std::size_t most_rows_;
  std::vector<ColumnFiller> fillers_;  // one for each field of a row, even if it is always empty
  std::size_t planned_ = 0;            // of those, how many are columns
  std::size_t named_ = 0;              // and how many there are up to the last that has a name
  std::size_t rows_ = 0;
  std::size_t short_rows_ = 0;
  std::size_t first_short_ = 0;
};

}  // namespace

std::expected<Records, Message> read_delimited_records(std::string_view text, const ReadingOptions& options,
                                                       bool is_ragged, Progress progress) {
  std::vector<std::string> known_names;
  for (const auto& [name, type] : options.types) known_names.push_back(name);
  return find_layout(text, options.has_header, known_names).and_then([&](RecordsLayout layout) {
    return DelimitedRecords(std::move(layout), options, is_ragged).read(progress);
  });
}

}  // namespace forkwise
