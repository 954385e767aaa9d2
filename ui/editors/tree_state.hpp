// What the parts of the tree editor share.
#pragma once

#include "core/scene/tree_diagram.hpp"
#include "ui/editors/diagram.hpp"

namespace forkwise::ui {

/// The selection, the folds and the window on the tree.
class TreeState final : public DiagramWindow {
 public:
  explicit TreeState(Session& owner);

  [[nodiscard]] const SolvedTree& solved() const { return std::get<SolvedTree>(session.result()->solved); }
  [[nodiscard]] const TreePlan& plan() const { return *solved().plan; }
  [[nodiscard]] const Tree& tree() const { return *plan().tree; }
  [[nodiscard]] const Node& node() const { return tree()[selected]; }
  [[nodiscard]] Index step() const { return plan().step_of[selected]; }
  [[nodiscard]] Ref ref(Field field, Id id) const { return {field, session.result()->model.id, 0, id}; }
  [[nodiscard]] bool is_under(NodeType type) const {
    return node().parent != none && tree()[node().parent].type == type;
  }
  [[nodiscard]] NodeSpots spots(Index at) const { return spots_of(plan(), layout_, view, at); }
  [[nodiscard]] const TreeLayout& layout() const { return layout_; }
  [[nodiscard]] const Folds& folds() const { return folds_; }

  /// Brings the selection, the layout and the window up to date with the tree and the room that it has.
  void update(const Box& room);

  /// The node may be one that a pending edit will make.
  void select(Id id, bool reveals = true);
  void set_folds(Folds folds);
  void fold(Id id, bool folded);

  void pan(float dx, float dy) override;
  void zoom_by(double factor, Point about) override;
  void fit() override;

  /// Adds a node and starts typing its name.
  void add_node(Id parent, Index place);
  void add_branch() { add_node(selected, none); }
  void add_sibling();

  Session& session;
  Id selected;
  std::optional<Field> wanted_edit;
  Field edited = Field::node_name;
  bool is_outlining = false;  // Enter goes on to a new sibling
  Id fresh = none;            // just added, and dropped again if it is left blank
  std::uint32_t gesture = 0;  // makes adding a node and naming it one step

 private:
  void mend_selection();
  void frame(double least_zoom);
  void reveal();

  Folds folds_;
  TreeLayout layout_;
  std::weak_ptr<const TreePlan> laid_out_;
  std::weak_ptr<const Result> measured_;
  NumberStyle style_;
  std::vector<Id> trail_;                            // the selection's ancestors, in case it is undone
  std::optional<std::pair<double, double>> anchor_;  // where the selection was in the last layout
  bool follows_ = true;                              // the window frames the tree until the user moves it
  bool is_fitted_ = false;
  bool reveals_ = false;
};

/// The keys of the canvas that are not commands, while it has the focus.
void follow_keys(TreeState& state);

/// Starts, shows and ends the typing of a node's name or numbers, on a canvas whose corner is at `origin`.
void edit_in_place(TreeState& state, Point origin);

/// Those on the selected node, for its menu.
[[nodiscard]] Commands node_commands(TreeState& state);

/// Those on the whole tree.
[[nodiscard]] Commands tree_commands(TreeState& state);

void paste_outline(TreeState& state, const std::string& text);

/// The fields of the selected node, in a strip below the canvas.
[[nodiscard]] float details_height(const Box& area);
void draw_details(TreeState& state, const Box& strip);

}  // namespace forkwise::ui
