#include "ui/editors/tree_state.hpp"

namespace forkwise::ui {
namespace {

constexpr double most_zoom = 3;
constexpr double readable_zoom = 0.8;
constexpr double legible_zoom = 0.55;
constexpr float side_margin = 18;
constexpr float top_margin = 52;  // below the toolbar
constexpr float bottom_margin = 16;

}  // namespace

TreeState::TreeState(Session& owner) : session(owner), selected(tree().root) {}

void TreeState::select(Id id, bool reveals) {
  selected = id;
  reveals_ = reveals;
  anchor_.reset();
}

void TreeState::set_folds(Folds folds) {
  folds_ = std::move(folds);
  laid_out_.reset();
  for (Id above = node().parent; above != none; above = tree()[above].parent) {
    if (folds_.contains(above)) select(above);
  }
}

void TreeState::fold(Id id, bool folded) {
  if (folded ? folds_.insert(id).second : folds_.erase(id) > 0) laid_out_.reset();
}

void TreeState::mend_selection() {
  const auto is_alive = [&](Id id) { return id < plan().step_of.size() && plan().step_of[id] != none; };
  if (!is_alive(selected)) {
    const auto nearest = std::ranges::find_if(trail_, is_alive);
    select(nearest != trail_.end() ? *nearest : tree().root);
  }
  trail_.clear();
  for (Id above = node().parent; above != none; above = tree()[above].parent)
    fold(trail_.emplace_back(above), false);
}

void TreeState::update(const Box& room) {
  const Ui& ui = session.ui;
  if (layout_.nodes.empty()) {
    const double rows = (room.height - top_margin - bottom_margin) / (readable_zoom * tree_metrics::row);
    folds_ = folds_to_fit(plan(), solved().solution, static_cast<std::size_t>(std::max(rows - 0.4, 4.0)));
  }
  mend_selection();
  const bool restyled = std::exchange(style_, ui.words.style) != ui.words.style;
  float value_width = layout_.value_width;
  if (std::exchange(measured_, session.result()).lock() != session.result() || restyled) {
    value_width = room_for_values(plan(), solved().solution, solved().slots, ui.words, ui.canvas.measure);
    // Room that has been made is kept while only the numbers change, so that a slider does not shake the
    // tree.
    if (laid_out_.lock() == solved().plan && !restyled)
      value_width = std::max(value_width, layout_.value_width);
  }
  const bool resized = view.width != room.width || view.height != room.height;
  const bool spanned = layout_.width * view.zoom_x() < view.width - side_margin;
  view.width = room.width;
  view.height = room.height;
  const bool is_stale = laid_out_.lock() != solved().plan || value_width != layout_.value_width || restyled;
  if (is_stale) {
    layout_ = lay_out(plan(), folds_, value_width, ui.words, ui.canvas.measure);
    laid_out_ = solved().plan;
  }
  view.least_zoom_x = std::min(0.5, (view.width - (2 * side_margin)) / layout_.width);

  // The selection holds still while the tree changes shape around it.
  const PlacedNode& placed = layout_.nodes[step()];
  const std::pair now(layout_.branch_x(placed.level), placed.y);
  if (const auto before = std::exchange(anchor_, now)) {
    view.left += now.first - before->first;
    view.top += now.second - before->second;
  }
  if (follows_ && (is_stale || resized)) {
    // A tree that was in sight from root to ends stays so when its room narrows.
    const double least = resized && spanned ? legible_zoom : std::min(readable_zoom, view.zoom);
    frame(std::clamp((view.width - (2 * side_margin)) / layout_.width, least, readable_zoom));
  } else if (is_fitted_ && resized) {
    fit();
  }
  if (std::exchange(reveals_, false) || (follows_ && is_stale) || (resized && ui.entry.is_open(canvas_id)))
    reveal();
}

/// As much of the tree as fits, from the root.
void TreeState::frame(double least_zoom) {
  const double width = view.width - (2 * side_margin);
  const double height = view.height - top_margin - bottom_margin;
  view.zoom = std::clamp(std::min(width / layout_.width, height / layout_.height), least_zoom, 1.0);
  const double spare_width = (width / view.zoom_x()) - layout_.width;
  const double spare_height = (height / view.zoom) - layout_.height;
  view.left = -(side_margin / view.zoom_x()) - std::clamp(spare_width / 2, 0.0, 60.0);
  view.top = spare_height >= -1
                 ? -spare_height * 0.4
                 : std::clamp(layout_.nodes[0].y - (height / view.zoom / 2), 0.0, -spare_height);
  view.top -= top_margin / view.zoom;
}

void TreeState::reveal() {
  const NodeSpots at = spots(step());
  Box wanted = at.branch;
  if (node().type == NodeType::end) wanted.width = std::min(wanted.width, 220.0F);
  const auto shift = [](float from, float to, float least, float most) {
    return from < least ? from - least : std::clamp(to - most, 0.0F, from - least);
  };
  view.left += shift(wanted.x, wanted.right(), side_margin - 1, view.width - side_margin) / view.zoom_x();
  view.top += shift(wanted.y, wanted.bottom(), top_margin, view.height - bottom_margin) / view.zoom;
}

void TreeState::pan(float dx, float dy) {
  constexpr float kept_in_sight = 80;
  if (dx == 0 && dy == 0) return;
  follows_ = is_fitted_ = false;
  const auto held = [](double start, double window, double content, double zoom) {
    return std::max((kept_in_sight - window) / zoom, std::min(start, content - (kept_in_sight / zoom)));
  };
  view.left = held(view.left - (dx / view.zoom_x()), view.width, layout_.width, view.zoom_x());
  view.top = held(view.top - (dy / view.zoom), view.height, layout_.height, view.zoom);
}

void TreeState::zoom_by(double factor, Point about) {
  follows_ = is_fitted_ = false;
  view.zoom_to(std::clamp(view.zoom * factor, std::min(0.25, 0.5 * view.height / layout_.height), most_zoom),
               about.x, about.y);
}

void TreeState::fit() {
  frame(1e-9);
  follows_ = view.zoom >= readable_zoom;
  is_fitted_ = true;
}

void TreeState::add_node(Id parent, Index place) {
  gesture = session.new_gesture();
  Ref at = ref(Field::node_name, parent);
  at.column = place;
  fresh = static_cast<Id>(tree().nodes.size());
  session.edit(Insert{at}, gesture);
  trail_ = {parent};
  select(fresh);
  wanted_edit = Field::node_name;
  is_outlining = true;
}

void TreeState::add_sibling() {
  if (node().parent == none) return add_branch();
  const std::vector<Id>& siblings = tree()[node().parent].children;
  const Index next = tree().place_among_siblings(selected) + 1;
  if (next == siblings.size() || !tree()[siblings[next]].name.empty()) return add_node(node().parent, next);
  // One that still waits for its name comes first.
  select(siblings[next]);
  wanted_edit = Field::node_name;
  is_outlining = true;
}

}  // namespace forkwise::ui
