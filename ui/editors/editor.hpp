// The middle of the screen: one kind of model, edited in place.
#pragma once

#include <memory>

#include "core/data/delimited.hpp"
#include "core/tree/edit.hpp"
#include "ui/session.hpp"

namespace forkwise::ui {

/// Holds only what is not in the workbook: the selection, the viewport and the like.
class Editor {
 public:
  Editor() = default;
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  virtual ~Editor() = default;

  virtual void draw(const Box& area) = 0;
};

/// What the workbench knows of each kind of model, in the order of ModelBody.
struct Kind {
  Msg name;
  Msg purpose;
  Msg create;
  Icon icon;
  ModelBody (*blank)();  // null for a kind that can only be learned
  Field first_edit;      // what to name first in a new one
  std::unique_ptr<Editor> (*editor)(Session&);
};

[[nodiscard]] std::span<const Kind> kinds();

void add_blank_model(Session& session, const Kind& kind);

/// Inserts a row, a column or a part, and starts typing its name.
[[nodiscard]] Command adder(Session& session, Msg label, const Ref& at, const std::string& name = "");

/// The goal, effects and the risk attitude, for a model that decides.
[[nodiscard]] Commands goal_commands(Session& session, const Objective& objective);

/// Adds the current model's equivalent tree, or says why there is none.
void add_tree(Session& session, TreeOrRefusal tree);

[[nodiscard]] std::unique_ptr<Editor> make_table_editor(Session& session);
[[nodiscard]] std::unique_ptr<Editor> make_tree_editor(Session& session);
[[nodiscard]] std::unique_ptr<Editor> make_register_editor(Session& session);
[[nodiscard]] std::unique_ptr<Editor> make_network_editor(Session& session);
[[nodiscard]] std::unique_ptr<Editor> make_classifier_editor(Session& session);
[[nodiscard]] std::unique_ptr<Editor> make_markov_editor(Session& session);

/// The side margin of an editor that scrolls like a page.
[[nodiscard]] inline float page_margin(const Box& area) { return area.width < 560 ? 12 : 28; }

}  // namespace forkwise::ui
