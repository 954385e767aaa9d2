#include "ui/panels/marks.hpp"

namespace forkwise::ui {
namespace {

/// A variable's thresholds do not depend on its own value.
bool differs_only_at(const Result& before, const Result& after, Index place) {
  if (!before.model.shares_body(after.model) || before.variables->size() != after.variables->size())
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
      if (!entry.search)
        entry.search.emplace(entry.result->plan(), entry.result->slots(), entry.place, entry.low, entry.high);
      entry.search->step();
      if (!entry.search->is_done()) continue;
      entry.found = {entry.search->thresholds(), entry.result->plan().decisions(), true};
      entry.search.reset();
    }
  }
  return has_more;
}

std::string in_words(const Words& words, const Marks::Found& found, const Threshold& threshold,
                     double value) {
  const bool is_below = threshold.at <= value;
  const Decision& decision = found.decisions[threshold.decision];
  const Index option = is_below ? threshold.below : threshold.above;
  std::pair sentences(Msg::below_choose, Msg::above_choose);
  if (decision.kind == Decision::Kind::uninformed_action)
    sentences = {Msg::below_uninformed, Msg::above_uninformed};
  if (decision.kind == Decision::Kind::purchase) {
    sentences =
        option == 0 ? std::pair(Msg::below_skip, Msg::above_skip) : std::pair(Msg::below_buy, Msg::above_buy);
  }
  return words(is_below ? sentences.first : sentences.second,
               {{"at", words.number(threshold.at)},
                {"name", words.name(decision.options[option], Msg::action_number, option)}});
}

}  // namespace forkwise::ui
