// The marks on the sliders: where the recommendation changes.
#pragma once

#include <map>

#include "core/analysis/sweep.hpp"
#include "ui/session.hpp"

namespace forkwise::ui {

/// Searches a little in each frame, so that a large model's marks come late rather than its frames.
class Marks {
 public:
  struct Found {
    std::vector<Threshold> thresholds;
    Subject subject;  // that they were found in
    bool is_current = false;
  };

  /// For the variable at `place` in the workbook. Only those that are asked for are searched.
  const Found& of(const Session& session, Index place, double low, double high);

  /// Works for a few milliseconds. Returns whether there is more to do.
  bool search(const Platform& platform);

 private:
  struct Entry {
    std::shared_ptr<const Result> result;
    Index place = 0;
    double low = 0;
    double high = 0;
    bool is_wanted = false;
    std::optional<Sweep> search;
    Subject subject;
    Found found;
  };

  void advance(Entry& entry);

  std::map<Id, Entry> entries_;
  Subject latest_;
};

}  // namespace forkwise::ui
