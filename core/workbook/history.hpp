#pragma once

#include <span>
#include <vector>

#include "core/workbook/workbook.hpp"

namespace forkwise {

/// Every state that a workbook has had, and the one that it is in.
class History {
 public:
  explicit History(Workbook start = {}) : states_{std::move(start)} {}

  [[nodiscard]] const Workbook& now() const { return states_[position_]; }

  /// Applies the edits as one step, and says whether they changed anything. Steps with the same non-zero
  /// `gesture` that follow each other, as those of a drag do, become one.
  bool apply(std::span<const Edit> edits, std::uint32_t gesture = 0);

  [[nodiscard]] bool can_undo() const { return position_ > 0; }
  [[nodiscard]] bool can_redo() const { return position_ + 1 < states_.size(); }
  void undo();
  void redo();

 private:
  std::vector<Workbook> states_;
  std::size_t position_ = 0;
  std::uint32_t gesture_ = 0;
};

}  // namespace forkwise
