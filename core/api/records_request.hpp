// What can be asked of a file of records, and what comes back. Both go between threads as bytes.
#pragma once

#include <array>

#include "core/api/reply.hpp"
#include "core/data/profile.hpp"
#include "core/forecast/panel_columns.hpp"
#include "core/text/words.hpp"

namespace forkwise {

inline constexpr std::array<std::string_view, 3> column_type_names{"number", "category", "ignore"};

inline constexpr std::array<std::string_view, 3> decimal_names{"guess", "point", "comma"};
inline constexpr std::array<std::string_view, 3> header_names{"guess", "yes", "no"};
inline constexpr std::array<std::string_view, 3> layout_names{"guess", "long", "wide"};
inline constexpr std::array<std::string_view, 3> date_order_names{"guess", "day-first", "month-first"};
/// By Format, as their files' names end.
inline constexpr std::array<std::string_view, 5> report_format_names{"txt", "html", "svg", "csv", "xlsx"};
/// In place of a column's name, where no column has it.
inline constexpr std::string_view no_column = "none";

/// A column of numbers with more values than this is a quantity, unless the user makes it a category.
inline constexpr std::size_t most_numbered_classes = 50;

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// Empty texts stand for the defaults. docs/command-line.md says what each means.
struct RecordsRequest {
  /// describe, classifier, network, cutoff, forecast, hidden or predict; decode, which predicts only with a
  /// hidden Markov model; check, which describes the file as predict would read it; or text, which gives its
  /// table as UTF-8.
  std::string aim;
  std::string name;
  std::string encoding;
  std::string sheet;
  NamedTexts types;
  std::string decimal;
  std::string header;

  /// The model to predict with; or the one to start from; or a classifier whose losses and priors go on.
  std::string workbook;
  std::string method;
  double seed = 1;
  bool keeps_rows = false;

  std::string target;
  bool compares = false;
  double folds = 10;
  NamedTexts losses;  // by "class", or "class:action"
  NamedTexts priors;
  std::string undecided;
  std::string column;  // of a cut-off
  std::string counts;

  std::string score;
  double prior_rows = 1;
  double most_parents = none;
  double bins = 4;
  double resamples = 0;
  NamedTexts required;
  NamedTexts forbidden;
  NamedTexts hidden;

  std::string layout;  // of records over time
  std::string unit;
  std::string time;
  std::string state;
  std::string dates;
  std::string step;
  double train = 0.8;
  double ahead = 10;
  double states = 2;
  double restarts = 10;
  double iterations = 500;

  std::string format;  // of predictions: csv, xlsx or json. Or that of a fitted chain's report

  /// Visits each member with its key in JSON, which is how JavaScript also asks.
  template <class Self, class Visit>
  void for_each(this Self& self, const Visit& visit) {
    visit("aim", self.aim), visit("name", self.name), visit("encoding", self.encoding),
        visit("sheet", self.sheet);
    visit("types", self.types), visit("decimal", self.decimal), visit("header", self.header),
        visit("workbook", self.workbook);
    visit("method", self.method), visit("seed", self.seed), visit("keepRows", self.keeps_rows);
    visit("target", self.target), visit("compare", self.compares), visit("folds", self.folds);
    visit("losses", self.losses), visit("priors", self.priors), visit("undecided", self.undecided);
    visit("column", self.column), visit("counts", self.counts), visit("score", self.score);
    visit("priorRows", self.prior_rows), visit("maxParents", self.most_parents), visit("bins", self.bins);
    visit("bootstrap", self.resamples), visit("require", self.required), visit("forbid", self.forbidden);
    visit("hidden", self.hidden), visit("format", self.format), visit("layout", self.layout);
    visit("unit", self.unit), visit("time", self.time), visit("state", self.state),
        visit("dates", self.dates);
    visit("step", self.step), visit("train", self.train), visit("ahead", self.ahead),
        visit("states", self.states);
    visit("restarts", self.restarts), visit("iterations", self.iterations);
  }
};

struct RecordsReply {
  std::string json;
  std::string workbook;  // of the one model that was learned
  std::string file;      // a Preview, predictions, a report, a mask, or a cut-off's thumbnail
  Report report;
};

/// The columns that a cut-off is of, where the file leaves no doubt. Those that it does not need are `none`.
struct CutoffColumns {
  Index value = none;
  Index label = none;
  Index counts = none;
};

struct Preview {
  std::size_t rows = 0;  // of an image, its pixels
  bool is_image = false;
  std::vector<std::string> sheets;
  std::string sheet;
  std::vector<std::string> notes;  // on what the reader left out or changed
  std::vector<ColumnProfile> columns;
  PanelColumns panel;                    // as they seem, if these are records over time
  std::vector<std::string> panel_notes;  // those of `notes` that apply then

  [[nodiscard]] CutoffColumns guess_cutoff() const;
  [[nodiscard]] std::string packed() const;
  [[nodiscard]] static Preview unpack(std::string_view bytes);
};

[[nodiscard]] std::string size_of(const Words& words, const Preview& preview);
[[nodiscard]] Msg type_title(ColumnType type, bool is_identifier);
/// A number's range, or the commonest labels.
[[nodiscard]] std::string contents_of(const Words& words, const ColumnProfile& column);

struct Model;
[[nodiscard]] bool is_hidden_markov(const Model& model);

[[nodiscard]] std::string to_json(const RecordsRequest& request);
/// For a job whose text is the file.
[[nodiscard]] std::string records_task(std::string_view request_json);

[[nodiscard]] std::string packed(const RecordsReply& reply);
[[nodiscard]] RecordsReply unpack_reply(std::string_view bytes);

}  // namespace forkwise
