#include "ui/panels/marks.hpp"

namespace forkwise::ui {
namespace {

/// A variable's thresholds do not depend on its own value.
bool differs_only_at(const Result& before, const Result& after, Index place) {
  if (!before.model.shares_body(after.model) || before.plan().sheet.links != after.plan().sheet.links ||
      before.variables->size() != after.variables->size())
    return false;
  for (Index i = 0; i < after.variables->size(); ++i) {
    const Variable& old = (*before.variables)[i];
    const Variable& now = (*after.variables)[i];
    if (old.name != now.name || (i != place && old.value != now.value)) return false;
  }
  return true;
}

}  // namespace

const Marks::Found& Marks::of(const Session& session, Index place, double low, double high) {
  Entry& entry = entries_[(*session.book().variables)[place].id];
  const std::shared_ptr<const Result>& result = session.result();
  entry.is_wanted = true;
  if (!result || !result->problems.empty()) {
    entry.search.reset();
    entry.result.reset();
    return entry.found = {};
  }
  const bool stands = entry.result && entry.place == place && entry.low == low && entry.high == high &&
                      (entry.result == result || differs_only_at(*entry.result, *result, place));
  if (stands) return entry.found;
  // The old marks stay, shown as pending, unless they are another model's.
  if (entry.result && entry.result->model.id != result->model.id) entry.found = {};
  entry.search.reset();
  entry.result = result;
  entry.place = place;
  entry.low = low;
  entry.high = high;
  entry.found.is_current = false;
  return entry.found;
}

bool Marks::search(const Platform& platform) {
  constexpr double budget = 4;
  const double deadline = platform.milliseconds() + budget;
  std::erase_if(entries_, [](const auto& each) { return !each.second.is_wanted; });
  bool has_more = false;
  for (auto& [id, entry] : entries_) {
    entry.is_wanted = false;
    while (entry.result && !entry.found.is_current) {
      has_more = true;  // at least a frame to show what is found
      if (platform.milliseconds() > deadline) break;
      advance(entry);
    }
  }
  return has_more;
}

void Marks::advance(Entry& entry) {
  if (!entry.search) {
    if (latest_.result != entry.result) latest_ = Subject::of(entry.result).value_or(Subject{entry.result});
    if (!latest_.choices || latest_.choices->decisions.empty() || !(entry.low < entry.high))
      return void(entry.found = {.is_current = true});
    entry.subject = latest_;
    entry.search.emplace(latest_, VariedInput{.slot = entry.place, .low = entry.low, .high = entry.high});
  }
  entry.search->step();
  if (!entry.search->is_done()) return;
  entry.found = {entry.search->swept().thresholds, entry.subject, true};
  entry.search.reset();
}

}  // namespace forkwise::ui
