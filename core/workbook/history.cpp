#include "core/workbook/history.hpp"

namespace forkwise {

bool History::apply(std::span<const Edit> edits, std::uint32_t gesture) {
  Workbook next = now();
  for (const Edit& edit : edits) next = forkwise::apply(std::move(next), edit);
  if (next == now()) return false;
  const bool continues = gesture != 0 && gesture == gesture_;
  states_.resize(continues ? position_ : position_ + 1);
  // A drag that is back where it began is no step, until it moves on.
  const bool is_step = !continues || next != states_.back();
  if (is_step) states_.push_back(std::move(next));
  position_ = states_.size() - 1;
  gesture_ = is_step ? gesture : 0;
  return true;
}

void History::undo() {
  if (can_undo()) --position_;
  gesture_ = 0;
}

void History::redo() {
  if (can_redo()) ++position_;
  gesture_ = 0;
}

}  // namespace forkwise
