// Weka's attribute-relation file format, dense and sparse.
#include <charconv>

#include "core/data/column_guess.hpp"
#include "core/data/column_reader.hpp"
#include "core/data/row_reader.hpp"
#include "core/io/arff_line.hpp"
#include "core/io/records_formats.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

/// The lines of a text that are neither empty nor comments.
class ArffLines {
 public:
  explicit ArffLines(std::string_view text) : text_(text), ending_(text.contains('\n') ? '\n' : '\r') {}

  std::optional<ArffLine> next() {
    while (stop_ < text_.size()) {
      start_ = stop_;
      stop_ = std::min(text_.find(ending_, start_), text_.size() - 1) + 1;
      ArffLine line(trimmed(text_.substr(start_, stop_ - start_)));
      if (!line.at_end()) return line;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string_view rest() const { return text_.substr(stop_); }
  [[nodiscard]] double fraction() const {
    return static_cast<double>(stop_) / static_cast<double>(text_.size());
  }

  /// A fault in the line last given.
  [[nodiscard]] std::unexpected<Message> fault(Msg id, std::vector<Argument> arguments = {}) const {
    for (Argument& argument : arguments) argument.value = excerpt_at(argument.value, 0, 40).from;
    arguments.push_back({"line", line_at(text_, start_)});
    return std::unexpected(Message{id, std::move(arguments)});
  }

 private:
  std::string_view text_;
  char ending_;
  std::size_t start_ = 0;
  std::size_t stop_ = 0;
};

class ArffRecords {
 public:
  explicit ArffRecords(std::string_view text) : lines_(text) {}

  std::expected<Records, Message> read(const ReadingOptions& options, Progress progress) {
    return read_header().and_then([&] { return read_rows(progress); }).and_then([&] {
      return finish(options);
    });
  }

 private:
  using Outcome = std::expected<void, Message>;

  struct Attribute {
    bool is_nominal = false;
    LabelSet labels;
  };

  Outcome read_header() {
    while (auto line = lines_.next()) {
      const std::string word(line->word());
      const std::string keyword = folded(word);
      if (keyword == "@data") {
        if (attributes_.empty()) break;
        name_apart(records_.columns);
        return {};
      }
      if (keyword == "@relation") {
        records_.title = on_one_line(line->word());
        continue;
      }
      if (keyword != "@attribute") return lines_.fault(Msg::arff_expected_attribute, {{"text", word}});
      if (auto fault = fault_in_size(1, attributes_.size() + 1)) return std::unexpected(std::move(*fault));
      if (auto declared = read_attribute(*line); !declared) return declared;
    }
    return std::unexpected(Message{Msg::arff_no_data});
  }

  Outcome read_attribute(ArffLine& line) {
    Column& column = records_.columns.emplace_back();
    Attribute& attribute = attributes_.emplace_back();
    column.name = on_one_line(trimmed(line.word()));
    attribute.is_nominal = line.take('{');
    while (attribute.is_nominal && line.at_word()) attribute.labels.add(line.word());
    if (line.has_open_quote()) return lines_.fault(Msg::quote_unclosed);
    if (attribute.is_nominal) return line.take('}') ? Outcome() : lines_.fault(Msg::arff_brace_unclosed);

    const std::string type = folded(line.word());
    if (type == "relational") return lines_.fault(Msg::arff_relational, {{"name", column.name}});
    // Some writers give a range, as in real[0,1].
    if (type == "numeric" || type.starts_with("integer") || type.starts_with("real")) {
      column.type = ColumnType::number;
    } else if (type != "string" && type != "date") {
      return lines_.fault(Msg::arff_unknown_type, {{"text", type}});
    }
    return {};
  }

  /// A sparse row leaves out what is 0, which for a nominal attribute is its first value.
  void size_columns(std::size_t rows) {
    for (std::size_t place = 0; place < attributes_.size(); ++place) {
      Column& column = records_.columns[place];
      const bool has_first = attributes_[place].is_nominal && attributes_[place].labels.size() > 0;
      column.is_number() ? column.numbers.resize(rows, 0) : column.codes.resize(rows, has_first ? 0 : none);
    }
  }

  Outcome read_rows(Progress progress) {
    const std::size_t most_rows = count_lines(lines_.rest());
    if (auto fault = fault_in_size(most_rows, attributes_.size())) return std::unexpected(std::move(*fault));
    size_columns(most_rows);
    std::size_t left = lines_.rest().size();
    while (auto line = lines_.next()) {
      auto outcome = line->take('{') ? read_sparse(*line) : read_dense(*line);
      if (line->has_open_quote()) return lines_.fault(Msg::quote_unclosed);
      if (outcome && !line->at_end()) outcome = read_weight(*line);
      if (!outcome) return outcome;
      ++records_.rows;
      if (left - lines_.rest().size() < progress_bytes) continue;
      left = lines_.rest().size();
      if (!progress.reach(lines_.fraction())) return std::unexpected(Message{Msg::records_stopped});
    }
    if (records_.rows == 0) return std::unexpected(Message{Msg::records_no_rows});
    size_columns(records_.rows);
    return {};
  }

  Outcome read_value(ArffLine& line, std::size_t place) {
    Column& column = records_.columns[place];
    Attribute& attribute = attributes_[place];
    const std::string_view word = line.word();
    const bool is_missing = word == "?" && !line.was_quoted();
    const auto fault = [&](Msg id) {
      return lines_.fault(id, {{"name", column.name}, {"text", std::string(word)}});
    };
    if (column.is_number()) {
      const std::optional<double> value = read_exact(word.starts_with('+') ? word.substr(1) : word);
      if (!value && (word.empty() || !is_no_number(word))) return fault(Msg::arff_not_a_number);
      column.numbers[records_.rows] = value.value_or(NAN);
    } else if (attribute.is_nominal) {
      const Index code = column.codes[records_.rows] = is_missing ? none : attribute.labels.find(word);
      if (code == none && !is_missing) return fault(Msg::arff_undeclared);
    } else if (!is_missing && !word.empty()) {
      column.codes[records_.rows] = attribute.labels.add(word);
    }
    return {};
  }

  Outcome read_dense(ArffLine& line) {
    // A value too few or too many explains any other fault in the row.
    Outcome outcome;
    std::size_t count = 0;
    for (; line.at_word(); ++count) {
      if (outcome && count < attributes_.size()) {
        outcome = read_value(line, count);
      } else {
        line.word();
      }
    }
    if (count == attributes_.size()) return outcome;
    return lines_.fault(Msg::arff_value_count,
                        {{"count", format_count(count)}, {"expected", format_count(attributes_.size())}});
  }

  Outcome read_sparse(ArffLine& line) {
    for (std::size_t least = 0; line.at_word();) {
      const std::string_view word = line.word();
      std::size_t place = 0;
      const char* const end = std::to_address(word.end());
      const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, place);
      if (error != std::errc() || stop != end || place < least || place >= attributes_.size())
        return lines_.fault(Msg::arff_bad_index,
                            {{"text", std::string(word)}, {"last", std::to_string(attributes_.size() - 1)}});
      if (auto outcome = read_value(line, place); !outcome) return outcome;
      least = place + 1;
    }
    return line.take('}') ? Outcome() : lines_.fault(Msg::arff_brace_unclosed);
  }

  Outcome read_weight(ArffLine& line) {
    const std::optional<double> weight = line.take('{') ? read_exact(line.word()) : std::nullopt;
    if (!weight || !line.take('}') || !line.at_end())
      return lines_.fault(Msg::arff_bad_weight, {{"example", "{2}"}});
    if (weight != 1.0 && records_.notes.empty()) records_.notes.push_back({Msg::arff_weights_unused});
    return {};
  }

  std::expected<Records, Message> finish(const ReadingOptions& options) {
    const auto wanted = wanted_types(records_.columns, attributes_.size() - 1, options);
    for (std::size_t place = 0; place < attributes_.size(); ++place) {
      Column& column = records_.columns[place];
      column.labels = std::move(attributes_[place].labels).labels();
      for (std::string& label : column.labels) label = on_one_line(label);
      if (column.is_number() && (wanted[place] ? wanted[place] != ColumnType::number
                                               : is_better_as_labels(column, attributes_.size() == 1)))
        relabel(column);
      const auto settled = settle(column, wanted[place], attributes_[place].is_nominal, records_.notes);
      if (!settled) return std::unexpected(settled.error());
    }
    return std::move(records_);
  }

  ArffLines lines_;
  Records records_;
  std::vector<Attribute> attributes_;
};

}  // namespace

bool is_arff(std::string_view text) {
  auto line = ArffLines(text).next();
  const std::string keyword = line ? folded(line->word().substr(0, 12)) : "";
  return keyword == "@relation" || keyword == "@attribute";
}

std::expected<Records, Message> read_arff(std::string_view text, const ReadingOptions& options,
                                          Progress progress) {
  return ArffRecords(text).read(options, progress);
}

}  // namespace forkwise
