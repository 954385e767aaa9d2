#include "core/workbook/history.hpp"

namespace forkwise {

bool History::apply(std::span<const Edit> edits, std::uint32_t gesture) {
  Workbook next = now();
  for (const Edit& edit : edits) next = forkwise::apply(std::move(next), edit);
  if (next == now()) return false;
  const bool continues = gesture != 0 && gesture == gesture_;
  states_.resize(continues ? position_ : position_ + 1);
  states_.push_back(std::move(next));
  position_ = states_.size() - 1;
  gesture_ = gesture;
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
