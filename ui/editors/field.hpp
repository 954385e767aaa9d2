// A name or a cell that is edited where it stands.
#pragma once

#include "ui/session.hpp"

namespace forkwise::ui {

struct FieldSpec {
  Ref at;
  std::string label;
  std::string text;            // as it is shown
  const Cell* cell = nullptr;  // if it is a number or a formula, and not a name
  std::string placeholder;
  const Problem* problem = nullptr;
  Font font = fonts::body;
  Ink ink = Ink::text;
  Align align = Align::left;
  bool boxed = false;  // otherwise it looks like plain text until it is pointed at
  std::function<Commands()> menu;
  std::optional<Ref> next;                         // what Enter goes on to
  std::function<void(const std::string&)> commit;  // for text that is not in the workbook as it stands
};

void field(Session& session, const FieldSpec& spec, const Box& box);

/// A label and then a box for a cell, from the left of a row.
void labelled_cell(Session& session, Box& row, Msg label, const Ref& at, const Cell& cell,
                   const std::string& text, const std::string& placeholder = "");

[[nodiscard]] float labelled_width(const Ui& ui, Msg label, const std::string& text);

/// The colors that mark a problem: amber for a blank, red for a fault.
[[nodiscard]] inline Ink ink_of(const Problem& problem) {
  return problem.kind == Problem::Kind::missing ? Ink::chance : Ink::danger;
}
[[nodiscard]] inline Ink ground_of(const Problem& problem) {
  return problem.kind == Problem::Kind::missing ? Ink::chance_soft : Ink::danger_soft;
}

/// Shows the problem's cause in the status bar.
void explain(Session& session, const Problem* problem);

}  // namespace forkwise::ui
