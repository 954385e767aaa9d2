// Where rows that are to be scored are unlike those that were learned from.
#pragma once

#include "core/classify/predictor.hpp"
#include "core/data/records.hpp"
#include "core/text/words.hpp"

namespace forkwise {

struct Misfits {
  Column warnings;                 // each row's first, if it has any
  std::vector<std::string> notes;  // one for each column that has any
};

/// `columns` gives each attribute's place among the records' columns.
[[nodiscard]] Misfits misfits_of(const Predictor& predictor, const Records& records,
                                 std::span<const Index> columns, const Words& words);

}  // namespace forkwise
