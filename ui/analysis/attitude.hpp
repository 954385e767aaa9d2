// Choosing a model's attitude to risk, and the interview that finds a risk tolerance.
#pragma once

#include "core/analysis/subject.hpp"
#include "ui/session.hpp"

namespace forkwise::ui {

/// The subject is empty while the model has problems.
void draw_attitude(Session& session, const Subject& subject, Box& rest);

}  // namespace forkwise::ui
