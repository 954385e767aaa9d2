#pragma once

#include "core/workbook/workbook.hpp"

namespace forkwise {

struct LinkOffer {
  std::string label;
  std::string formula;
};

/// The results that other models can take from this one, under its present findings or case.
[[nodiscard]] std::vector<LinkOffer> offers_of(const Model& model, const Words& words);

/// After an edit that may have renamed a model or something in it, makes the workbook's links follow.
void follow_renames(Workbook& workbook, const Model& before, const Model& after);

}  // namespace forkwise
