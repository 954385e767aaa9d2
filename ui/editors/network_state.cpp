#include "ui/editors/network_state.hpp"

#include "core/network/edit.hpp"

namespace forkwise::ui {
namespace {

constexpr double most_zoom = 2.5;
constexpr double readable_zoom = 0.85;
constexpr float side_margin = 20;
constexpr float top_margin = 60;  // below the toolbar
constexpr float bottom_margin = 22;
constexpr float zoom_bar_margin = 54;

bool has_same_shape(const Nodes& before, const Nodes& after) {
  return std::ranges::equal(before, after, [](const NetworkNode& a, const NetworkNode& b) {
    return a.parents == b.parents && a.states.size() == b.states.size();
  });
}

}  // namespace

void NetworkState::select(Index node, bool reveals) {
  selected = node;
  arc_from = none;
  reveals_ = reveals;
}

void NetworkState::update(const Box& room) {
  const Network& now = network();
  const bool is_stale =
      placed_ != now.positions || (&*laid_out_ != &*now.nodes && !has_same_shape(*laid_out_, *now.nodes));
  laid_out_ = now.nodes;
  if (is_stale) layout_ = lay_out(*now.nodes, placed_ = now.positions);
  if (selected != none && selected >= now.size()) select(now.size() - 1, false);
  if (selected == none || !std::ranges::contains(now[selected].parents, arc_from)) arc_from = none;

  const bool resized = view.width != room.width || view.height != room.height;
  view.width = room.width;
  view.height = room.height;
  if (follows_ && (is_stale || resized)) frame();
  if (std::exchange(reveals_, false) && selected != none) reveal();
}

void NetworkState::frame() {
  const Box& all = layout_.bounds;
  const double width = std::max(view.width - (2 * side_margin), 40.0F);
  const double height =
      std::max(view.height - top_margin - (view.width < 700 ? zoom_bar_margin : bottom_margin), 40.0F);
  view.zoom = std::clamp(std::min(width / (all.width + 1), height / (all.height + 1)), 1e-4, 1.0);
  view.left = all.center().x - (view.width / 2 / view.zoom);
  view.top = all.center().y - ((top_margin + (height / 2)) / view.zoom);
}

/// One that is not in plain sight comes to the middle.
void NetworkState::reveal() {
  const Box sight{0, top_margin - 2, view.width, view.height - top_margin - bottom_margin + 4};
  const Box now = card(selected);
  if (is_legible() && sight.contains({now.x, now.y}) && sight.contains({now.right(), now.bottom()})) return;
  follows_ = false;
  view.zoom = is_legible() ? view.zoom : readable_zoom;
  const Point middle = layout_.cards[selected].center();
  view.left = middle.x - (sight.center().x / view.zoom);
  view.top = middle.y - (sight.center().y / view.zoom);
}

void NetworkState::pan(float dx, float dy) {
  constexpr double kept_in_sight = 60;
  if (dx == 0 && dy == 0) return;
  follows_ = false;
  const Box& all = layout_.bounds;
  const auto held = [&](double start, double window, double from, double to) {
    return std::max(from + ((kept_in_sight - window) / view.zoom),
                    std::min(start, to - (kept_in_sight / view.zoom)));
  };
  view.left = held(view.left - (dx / view.zoom), view.width, all.x, all.right());
  view.top = held(view.top - (dy / view.zoom), view.height, all.y, all.bottom());
}

void NetworkState::zoom_by(double factor, Point about) {
  follows_ = false;
  const double whole =
      std::min(view.width / (layout_.bounds.width + 1), view.height / (layout_.bounds.height + 1));
  view.zoom_to(std::clamp(view.zoom * factor, std::min(0.25, whole / 2), most_zoom), about.x, about.y);
}

void NetworkState::fit() {
  frame();
  follows_ = true;
}

bool NetworkState::try_edit(const ModelEdit& edit) {
  const std::optional<Message> fault = fault_in_edit(network(), edit);
  if (fault) session.complain(session.ui.words(*fault));
  if (!fault) std::visit([&](const auto& each) { session.edit(each); }, edit);
  return !fault;
}

Position NetworkState::free_spot(Position wanted) const {
  const auto is_taken = [&](const Box& other) {
    return other.inset(-(card::width / 2) - 16, -56).contains({wanted.x, wanted.y});
  };
  while (std::ranges::any_of(layout_.cards, is_taken)) wanted.x += 20;
  return wanted;
}

void NetworkState::add_node(NodeKind kind, Index parent, std::optional<Point> at) {
  Network grown = network();
  const Index index = grown.size();
  const Msg name =
      kind == NodeKind::decision ? Msg::decision : (kind == NodeKind::utility ? Msg::payoff : Msg::node);
  if (at) grown.positions = layout_.positions;
  apply(grown, Insert{ref(Field::net_node, index, static_cast<Index>(kind)), session.ui.words(name)});
  if (grown.size() == index)
    return session.complain(session.ui.words(Msg::nodes_too_many, {{"limit", format_count(index)}}));
  if (parent != none) apply(grown, Insert{ref(Field::net_arc, index, parent)});
  if (at || !grown.positions.empty()) {
    const Point pixel = at.value_or(Point{view.width / 2, view.height / 2});
    Position place{std::round(static_cast<float>(view.left + (pixel.x / view.zoom))),
                   std::round(static_cast<float>(view.top + (pixel.y / view.zoom)))};
    if (!at && parent != none) place = {layout_.positions[parent].x, layout_.cards[parent].bottom() + 90};
    grown.positions.resize(grown.size());
    grown.positions.back() = at ? place : free_spot(place);
    follows_ = follows_ && !at;
  }
  session.edit(ReplaceModel{session.result()->model.id, Shared<Network>(std::move(grown))},
               gesture = session.new_gesture());
  name_when_there(index);
}

void NetworkState::name_when_there(Index node) {
  session.ui.later([this, node] {
    select(node);
    wants_name = true;
  });
}

/// A decision that the node depends on is fixed with it, where the best policy leaves no doubt of the option.
void NetworkState::observe(Index node, Index state) {
  const Network& now = network();
  const bool takes_back = state == none || state == now.observed(node);
  session.edit(SetOption{ref(Field::net_finding, node), takes_back ? -1 : static_cast<int>(state)});
  if (takes_back || !now.decides() || !solved().solution->is_solved()) return;
  const std::vector<bool> is_cause = solved().plan->structure().ancestry({node});
  for (const NodePolicy& policy : solved().solution->course.policies) {
    const std::vector<double>& shares = solved().solution->beliefs.shares[policy.decision];
    const auto option = static_cast<int>(std::ranges::max_element(shares) - shares.begin());
    if (policy.decision == node || !is_cause[policy.decision] || shares[option] < 1 - probability_tolerance)
      continue;
    session.edit(SetOption{ref(Field::net_finding, policy.decision), option});
    session.inform(session.ui.words(Msg::decision_fixed_too, {{"decision", now[policy.decision].title()},
                                                              {"option", now[policy.decision].states[option]},
                                                              {"node", now[node].title()}}));
  }
}

void NetworkState::drag(Point by) {
  follows_ = false;
  const Position from = dragged_.value_or(layout_.positions[selected]);
  dragged_ = {from.x + static_cast<float>(by.x / view.zoom), from.y + static_cast<float>(by.y / view.zoom)};
  std::vector<Position> positions = layout_.positions;
  // It lines up with any node that it comes near.
  constexpr float reach = 5;
  Position snapped{std::round(dragged_->x), std::round(dragged_->y)};
  for (Index other = 0; other < positions.size(); ++other) {
    if (other != selected && std::abs(positions[other].x - dragged_->x) < reach)
      snapped.x = positions[other].x;
    if (other != selected && std::abs(positions[other].y - dragged_->y) < reach)
      snapped.y = positions[other].y;
  }
  positions[selected] = snapped;
  layout_ = lay_out(*network().nodes, std::move(positions));
}

void NetworkState::drop() {
  if (!std::exchange(dragged_, std::nullopt)) return;
  Network moved = network();
  moved.positions = layout_.positions;
  session.edit(ReplaceModel{session.result()->model.id, Shared<Network>(std::move(moved))});
}

}  // namespace forkwise::ui
