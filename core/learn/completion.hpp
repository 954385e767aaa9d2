// Filling in unseen states by drawing them from their posterior.
#pragma once

#include "core/learn/cases.hpp"
#include "core/math/progress.hpp"
#include "core/math/random.hpp"

namespace forkwise::network_learner {

/// Each record stands several times, if there are few, so that the counts come near their expected values.
/// Expectation must have accepted these cases and parents.
[[nodiscard]] Cases completed(const Cases& cases, const Parents& parents, const FamilyTables& tables,
                              Stream stream, Progress progress);

}  // namespace forkwise::network_learner
