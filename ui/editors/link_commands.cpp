#include "ui/editors/link_picker.hpp"

namespace forkwise::ui {

Command link_command(Session& session, const Ref& at) {
  const TextEntry& entry = session.ui.entry;
  std::optional<std::string> typed;
  if (entry.request().cell == at && entry.text() != entry.request().text) typed = entry.text();
  const bool takes_only_numbers =
      at.field == Field::markov_cycles || at.field == Field::lookup_key || at.field == Field::lookup_value;
  return {Msg::use_result, Icon::link, ctrl(ImGuiKey_E),
          [&session, at, typed] { pick_link(session, at, typed); }, !takes_only_numbers};
}

Command strategy_link_command(Session& session, const Ref& node, bool is_end) {
  const auto is_markov = [](const Model& model) { return model.as<Markov>() != nullptr; };
  return {Msg::use_strategy,
          Icon::repeat,
          {},
          [&session, node] { pick_strategy(session, node); },
          is_end && std::ranges::any_of(session.book().models, is_markov)};
}

void keep_one_link_command(Session& session) {
  std::optional<Command> kept;
  for (const Command& command : session.commands) {
    if (command.id == Msg::use_result && (!kept || (command.key_is_live && !kept->key_is_live)))
      kept = command;
  }
  if (const std::optional<Ref>& typed = session.ui.entry.request().cell) kept = link_command(session, *typed);
  std::erase_if(session.commands, [](const Command& command) { return command.id == Msg::use_result; });
  if (kept) session.commands.push_back(std::move(*kept));
}

std::string link_label(const Cell& cell) {
  if (!cell.has_link() || cell.formula()->terms.size() > 1) return "";
  return join(link_words(cell.formula()->terms.front().name), " › ");
}

}  // namespace forkwise::ui
