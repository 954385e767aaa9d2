#include "core/report/kinds.hpp"

namespace forkwise {

void write_links(ReportWriter& out, const Sheet& sheet, std::span<const double> slots) {
  std::vector<std::string> lines;
  for (const Call& call : sheet.tape.calls) {
    const auto* routine = dynamic_cast<const LinkRoutine*>(call.routine.get());
    if (routine == nullptr || !call.is_needed) continue;
    for (const auto& [words, link] : sheet.links) {
      if (!link || link->source != routine->source) continue;
      const auto place = static_cast<std::size_t>(std::ranges::find(routine->readings, link->reading) -
                                                  routine->readings.begin());
      if (place < call.outputs.size())
        lines.push_back(link_text(link_words(words)) + " = " + out.words.number(slots[call.outputs[place]]));
    }
  }
  if (!lines.empty()) out.heading(Msg::from_other_models);
  out.steps(lines.size(), [&](std::size_t i) { return lines[i]; });
}

}  // namespace forkwise
