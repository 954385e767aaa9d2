// What the parts of the network editor share.
#pragma once

#include "core/scene/network_diagram.hpp"
#include "ui/editors/diagram.hpp"
#include "ui/editors/grid.hpp"

namespace forkwise::ui {

/// The selection, the layout and the window on it.
class NetworkState final : public DiagramWindow {
 public:
  explicit NetworkState(Session& owner) : session(owner) {}

  [[nodiscard]] const SolvedNetwork& solved() const {
    return std::get<SolvedNetwork>(session.result()->solved);
  }
  [[nodiscard]] const Network& network() const { return *solved().plan->network; }
  [[nodiscard]] Ref ref(Field field, Index node, Index row = 0, Index column = 0) const {
    return {field, session.result()->model.id, node, row, column};
  }
  [[nodiscard]] const NetworkLayout& layout() const { return layout_; }
  /// In the window's pixels.
  [[nodiscard]] Box card(Index node) const { return in_view(layout_.cards[node], view); }

  /// Whether states can be read, and hit.
  [[nodiscard]] bool is_legible() const { return view.zoom >= (Ui::is_touch() ? 0.75 : 0.5); }

  /// Brings the selection, the layout and the window up to date with the network and the room that it has.
  void update(const Box& room);

  /// The node may be one that a pending edit will make.
  void select(Index node, bool reveals = true);

  void pan(float dx, float dy) override;
  void zoom_by(double factor, Point about) override;
  void fit() override;

  /// Says why, if it cannot be done.
  bool try_edit(const ModelEdit& edit);
  /// Adds a node, at a point of the window if one is given, and starts typing its name.
  void add_node(NodeKind kind, Index parent = none, std::optional<Point> at = {});
  /// Once a pending edit has added it.
  void name_when_there(Index node);
  [[nodiscard]] Position free_spot(Position wanted) const;
  /// `none`, or the state that is observed already, takes the finding back.
  void observe(Index node, Index state);
  /// Moves the selected node by so many pixels of the window, without an edit until it is dropped.
  void drag(Point by);
  void drop();

  Session& session;
  Index selected = none;
  Index arc_from = none;  // if what is selected is the arc from this parent
  bool wants_name = false;
  std::uint32_t gesture = 0;  // makes adding a node and naming it one step

 private:
  void frame();
  void reveal();

  NetworkLayout layout_;
  Shared<Nodes> laid_out_;
  std::vector<Position> placed_;
  std::optional<Position> dragged_;
  bool follows_ = true;  // the window frames the network until the user moves it
  bool reveals_ = false;
};

/// Those on the selected node or arc, for its menu. A submenu opens beside `anchor`.
[[nodiscard]] Commands selection_commands(NetworkState& state, const Box& anchor);
[[nodiscard]] Commands adding_commands(NetworkState& state);
/// Those on the whole network.
[[nodiscard]] Commands network_commands(NetworkState& state);
/// One for each kind that the selected node could be.
[[nodiscard]] Commands kind_commands(NetworkState& state);

/// The canvas, with all that the pointer and the keys do on it.
class NetworkCanvas {
 public:
  explicit NetworkCanvas(NetworkState& state) : state_(state), ui_(state.session.ui) {}

  void draw(const Box& room);

 private:
  enum class Drag : std::uint8_t { window, node, arc };

  [[nodiscard]] Point origin() const { return {room_.x, room_.y}; }
  [[nodiscard]] Point pointer() const { return {Ui::pointer().x - room_.x, Ui::pointer().y - room_.y}; }
  [[nodiscard]] Box handle_of(Index node) const;
  [[nodiscard]] Index node_at(Point point) const;
  [[nodiscard]] Index state_at(Index node, Point point) const;
  [[nodiscard]] const Arc* arc_at(Point point) const;
  void press(Index node);
  void click(Index node, bool twice);
  void end_arc();
  void follow_pointer(const Response& response);
  void follow_keys();
  void move_selection(float dx, float dy);
  void paint_marks(const Response& response);
  void explain_node(Index node);
  void describe_node(Index node);
  void edit_name();

  NetworkState& state_;
  Ui& ui_;
  Box room_;
  std::vector<Index> shown_;  // in the last frame
  Index hovered_ = none;
  Drag drag_ = Drag::window;
  bool has_moved_ = false;
  bool is_second_press_ = false;
  Point last_pointer_;
};

/// The selected node's name and table, below the canvas.
void draw_node_details(NetworkState& state, GridState& grid_state, const Box& panel);

}  // namespace forkwise::ui
