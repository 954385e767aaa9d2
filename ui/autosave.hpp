// Keeping the open workbook on the device as it changes.
#pragma once

#include "ui/session.hpp"

namespace forkwise::ui {

class Autosave {
 public:
  enum class State : std::uint8_t { untouched, keeping, kept, failed };

  /// Keeps a small workbook at once, and a large one when the user pauses. Returns how many milliseconds
  /// from now to call it again, if it is waiting.
  std::optional<double> update(const Session& session, bool at_once = false);

  /// The platform's answer to one request to keep.
  void confirm(bool succeeded);

  /// For a workbook that is nowhere else, such as a sheet that was just imported.
  void keep_unchanged() { kept_revision_ = ~std::size_t{0}; }

  void note_saved_to_file(std::size_t revision) { filed_revision_ = revision; }

  [[nodiscard]] State state(const Session& session) const;

  /// Whether there are changes that could not be kept, and are in no file either.
  [[nodiscard]] bool is_at_risk(const Session& session) const;

 private:
  std::size_t kept_revision_ = 0;
  std::size_t filed_revision_ = 0;
  std::size_t seen_revision_ = 0;
  double changed_at_ = 0;
  int unanswered_ = 0;
  State last_ = State::untouched;
};

}  // namespace forkwise::ui
