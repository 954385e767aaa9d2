#include "core/classify/misfits.hpp"

#include <cmath>

#include "core/classify/classifier.hpp"
#include "core/classify/learn.hpp"

namespace forkwise {

Misfits misfits_of(const Predictor& predictor, const Records& records, std::span<const Index> columns,
                   const Words& words) {
  Misfits found{{.name = "warning", .codes = std::vector(records.rows, none)}};
  for (std::size_t place = 0; place < columns.size(); ++place) {
    const Attribute& attribute = predictor.attributes[place];
    const Column& column = records.columns[columns[place]];
    const std::vector<double> places = matched_labels(attribute, column);
    std::size_t count = 0;
    std::string first;
    for (std::size_t row = 0; row < records.rows; ++row) {
      if (column.is_missing(row) || !(column.is_number() ? is_far_outside(attribute, column.numbers[row])
                                                         : std::isnan(places[column.codes[row]])))
        continue;
      if (count++ == 0) first = column.text_at(row);
      if (found.warnings.codes[row] == none)
        found.warnings.codes[row] = static_cast<Index>(found.warnings.labels.size());
    }
    if (count == 0) continue;
    const Argument name{"name", attribute.name};
    found.warnings.labels.push_back(
        words(column.is_number() ? Msg::row_far_outside : Msg::row_never_seen, {name}));
    found.notes.push_back(words(column.is_number() ? Msg::column_far_outside : Msg::column_never_seen,
                                {name,
                                 {"text", first},
                                 {"count", words.count(count)},
                                 {"low", words.number(attribute.low)},
                                 {"high", words.number(attribute.high)}}));
  }
  return found;
}

}  // namespace forkwise
