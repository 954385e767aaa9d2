// Saying how uncertain the variables are.
#pragma once

#include "core/analysis/inputs.hpp"
#include "ui/session.hpp"

namespace forkwise::ui {

/// A variable that has no distribution is given one that suits it.
void edit_distribution(Session& session, Id variable);

/// Moves a typed number into a variable, and edits its distribution. Probabilities that must add up to 1 all
/// become one Dirichlet group; if some are formulas, the others are scaled to make room instead.
void make_uncertain(Session& session, const VariedInput& number);

void edit_correlations(Session& session);

}  // namespace forkwise::ui
