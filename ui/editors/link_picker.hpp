// Putting another model's result into a formula.
#pragma once

#include "ui/session.hpp"

namespace forkwise::ui {

/// Replaces the cell, or adds to what is being typed in it.
[[nodiscard]] Command link_command(Session& session, const Ref& at);

/// Sets the payoff and the effect of a tree's node to those of one strategy of a Markov model.
[[nodiscard]] Command strategy_link_command(Session& session, const Ref& node, bool is_end);

/// Of the views' link commands, leaves the one for the cell that the user is at.
void keep_one_link_command(Session& session);

/// "Chain › Sick › cycle = 5" for a cell that is one link and no more. Otherwise empty.
[[nodiscard]] std::string link_label(const Cell& cell);

// The dialogs that the commands open.
void pick_link(Session& session, const Ref& at, const std::optional<std::string>& typed);
void pick_strategy(Session& session, const Ref& node);

}  // namespace forkwise::ui
