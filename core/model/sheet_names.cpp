// What the names and links in a sheet's formulas stand for.
#include "core/model/sheet.hpp"
#include "core/text/nearest.hpp"

namespace forkwise {

const LinkOrWhyNot& SheetBuilder::find_link(const std::string& words) {
  auto found = sheet_.links.find(words);
  if (found == sheet_.links.end()) {
    found = sheet_.links
                .emplace(words, linker_ != nullptr ? linker_->find(words)
                                                   : std::unexpected(Message{Msg::link_not_here}))
                .first;
  }
  return found->second;
}

/// Those of its range, study and distribution, which are not on this sheet but bear on its analyses.
void SheetBuilder::note_links(const Variable& variable) {
  for (const std::string& text : texts_with_links(variable))
    with_links_changed(text, [&](const std::vector<std::string>& words) { find_link(joined_words(words)); });
}

std::expected<Slot, Message> SheetBuilder::slot_for(const Term& term) {
  if (term.op == Op::link) {
    return find_link(term.name).transform([&](const Link& link) {
      Tape& tape = sheet_.tape;
      // However many results are read from a model, it is worked out once.
      auto same =
          std::ranges::find(linked_, link.source, [](const auto& each) { return each.first->source; });
      if (same == linked_.end()) {
        same = linked_.emplace(same, std::make_shared<LinkRoutine>(link.source), tape.calls.size());
        tape.call(same->first, link.source->variables, 0);
      }
      std::vector<LinkReading>& readings = same->first->readings;
      const auto place =
          static_cast<std::size_t>(std::ranges::find(readings, link.reading) - readings.begin());
      if (place == readings.size()) {
        readings.push_back(link.reading);
        tape.calls[same->second].outputs.push_back(constant(withheld));
      }
      return tape.calls[same->second].outputs[place];
    });
  }
  const auto& known = term.op == Op::name ? slot_of_name_ : tables_;
  if (const auto found = known.find(term.name); found != known.end()) return found->second;
  const Argument name{"name", term.name};
  if (term.op != Op::name) return std::unexpected(Message{Msg::unknown_table, {name}});
  if (tables_.contains(term.name)) return std::unexpected(Message{Msg::table_needs_lookup, {name}});
  // Looking for near names is slow, and only the first problems are ever read.
  constexpr std::size_t most_hints = 100;
  const auto near = sheet_.problems.size() < most_hints ? nearest(term.name, names_) : std::nullopt;
  return std::unexpected(
      Message{near ? Msg::unknown_name_near : Msg::unknown_name, {name, {"near", near.value_or("")}}});
}

Sheet SheetBuilder::finish() && {
  if (linked_.empty()) return std::move(sheet_);
  const std::vector<bool> used = sheet_.used_slots();
  for (const auto& [routine, place] : linked_) {
    Call& call = sheet_.tape.calls[place];
    call.is_needed = std::ranges::any_of(call.outputs, [&](Slot slot) { return used[slot]; });
  }
  return std::move(sheet_);
}

std::vector<std::string> texts_with_links(const Variable& variable) {
  std::vector<std::string> texts;
  for (const Cell* cell : {&variable.value, &variable.low, &variable.high, &variable.study.noise,
                           &variable.study.cost, &variable.study.cost_each}) {
    if (cell->has_link()) texts.push_back(cell->text());
  }
  if (variable.distribution.contains('"')) texts.push_back(variable.distribution);
  return texts;
}

}  // namespace forkwise
