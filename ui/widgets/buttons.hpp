#pragma once

#include "ui/widgets/ui.hpp"

namespace forkwise::ui {

enum class Look : std::uint8_t {
  quiet,
  icon,  // the label is only a tooltip
  outlined,
  primary,
  dropdown,
};

inline constexpr float button_height = 32;

[[nodiscard]] float button_width(const Ui& ui, const Command& command, Look look);

/// Runs the command when it is clicked, and says so. Its id is that of the command, within the current Group.
bool button(Ui& ui, const Command& command, const Box& box, Look look = Look::quiet);

// Each takes its room from one end of a row, and is centered in its height.
bool button_from_left(Ui& ui, const Command& command, Box& row, Look look = Look::quiet);
bool button_from_right(Ui& ui, const Command& command, Box& row, Look look = Look::quiet);

/// A button that opens a menu below itself. The items are made only when it does.
void menu_button(Ui& ui, const Command& face, const Box& box, Look look,
                 const std::function<Commands()>& items);

/// Shows the chosen label, and is named for what it chooses.
void dropdown(Ui& ui, Msg name, const Box& box, std::span<const std::string> labels, std::size_t chosen,
              const std::function<void(std::size_t)>& choose);
void dropdown_from_left(Ui& ui, Msg name, Box& row, std::span<const std::string> labels, std::size_t chosen,
                        const std::function<void(std::size_t)>& choose);

void label_from_left(Ui& ui, Msg text, Box& row);

/// Buttons from the left of `rest`'s top, on as many rows as they need.
void button_rows(Ui& ui, std::span<const Command> commands, Box& rest, Look look = Look::quiet);

/// Returns the tab that is now chosen.
std::size_t tabs(Ui& ui, Msg name, std::span<const Msg> labels, std::size_t chosen, Box row,
                 bool stretched = false);

void heading(Ui& ui, const Box& box, const std::string& text, Font font, Ink ink = Ink::text);

/// Wrapped, and cut from the top of `rest`.
void note(Ui& ui, Box& rest, const std::string& text, Font font = fonts::small, Ink ink = Ink::muted);

/// A thin bar, filled to `fraction`.
void progress_bar(const Ui& ui, const Box& track, double fraction);

/// A line to search by, which changes `text` as the user types. Returns whether Enter was pressed.
bool search_box(Ui& ui, Msg label, std::string& text, const Box& box, bool grabs_focus = false);

}  // namespace forkwise::ui
