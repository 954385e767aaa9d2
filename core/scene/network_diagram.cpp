#include "core/scene/network_diagram.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/scene/typeset.hpp"

namespace forkwise {
namespace {

class CardPainter {
 public:
  CardPainter(Scene& scene, const SolvedNetwork& solved, const Viewport& view, const Words& words,
              const Measure& measure)
      : scene_(scene),
        solved_(solved),
        network_(*solved.plan->network),
        view_(view),
        zoom_(static_cast<float>(view.zoom)),
        words_(words),
        measure_(measure),
        asked_(network_.decides() ? none : network_.asked()) {}

  void paint(Index index, const Box& card, const Problem* problem) {
    const NetworkNode& node = network_[index];
    const bool has_finding = network_.finding(index) != nullptr;
    Ink edge = has_finding ? Ink::accent : Ink::bar;
    if (!view_.shows_text() && !has_finding && !node.is_random())
      edge = node.kind == NodeKind::decision ? Ink::accent : Ink::muted;
    if (problem != nullptr) edge = problem->kind == Problem::Kind::missing ? Ink::chance : Ink::danger;
    const float radius = zoom_ < 0.25F ? 0 : (node.kind == NodeKind::decision ? 3 : 9) * zoom_;
    scene_.add(Rect{in_view(card, view_), network_.observed(index) != none ? Ink::accent_soft : Ink::surface,
                    radius, edge, edge == Ink::bar ? 1 : 1.5F});
    if (!view_.shows_text()) return paint_small(index, in_view(card, view_));
    paint_head(index, card);
    if (node.kind == NodeKind::utility) {
      const Box row = row_of_card(card, 0).inset(10, 0);
      write(row, words_(Msg::expected), fonts::small, Ink::muted);
      write(row, words_.amount(belief_in(solved_, index, 0)), fonts::small_strong, Ink::text, Align::right);
      return;
    }
    const std::vector<Index> states = shown_states(solved_, index);
    for (std::size_t i = 0; i < states.size(); ++i)
      paint_state(index, states[i], row_of_card(card, i).inset(10, 0));
    if (states.size() < node.states.size())
      write(row_of_card(card, states.size()).inset(10, 0),
            words_(Msg::more_states, {{"count", words_.count(node.states.size() - states.size())}}),
            fonts::small, Ink::muted);
  }

 private:
  /// As much of the name as can be read, over one bar that the states share.
  void paint_small(Index index, const Box& card) {
    const NetworkNode& node = network_[index];
    if (zoom_ < 0.1F) return;
    const bool has_name = zoom_ >= 0.2F;
    const Font font{std::clamp(30 * zoom_, 8.0F, 11.0F), true};
    const Box inside = card.inset(8 * zoom_, 8 * zoom_);
    if (has_name)
      scene_.add(Text{{card.center().x, inside.y + (font.size / 2)},
                      elided(node.title(), card.width - 4, font, measure_),
                      font,
                      Ink::text,
                      Align::center});
    if (node.kind == NodeKind::utility && has_name && zoom_ > 0.38F)
      scene_.add(Text{{card.center().x, card.bottom() - (13 * zoom_)},
                      words_.amount(belief_in(solved_, index, 0)),
                      {20 * zoom_},
                      Ink::muted,
                      Align::center});
    Box bar{inside.x, inside.y + (has_name ? font.size + 2 : 0)};
    bar.height = std::clamp(inside.bottom() - bar.y, 2.0F, 30 * zoom_);
    for (Index state = 0; state < node.states.size() && !std::isnan(belief_in(solved_, index, 0));
         ++state, bar.x += bar.width) {
      bar.width = inside.width * static_cast<float>(belief_in(solved_, index, state));
      if (bar.width > 0.5F)
        scene_.add(Rect{bar, network_.observed(index) == state
                                 ? Ink::accent
                                 : series_ink(state % series_inks, Ink::area_1)});
    }
  }

  void write(const Box& box, std::string_view text, Font font, Ink ink, Align align = Align::left) {
    const Box at = in_view(box, view_);
    font.size *= zoom_;
    scene_.add(Text{{align == Align::right ? at.right() : at.x, at.center().y},
                    elided(text, at.width, font, measure_),
                    font,
                    ink,
                    align});
  }

  /// The shapes of a decision tree: a square to decide and a circle for chance; and a diamond for a payoff.
  void paint_head(Index index, const Box& card) {
    const NetworkNode& node = network_[index];
    const Box mark = in_view({card.x + 10, card.y + 10, 12, 12}, view_);
    const Point middle = mark.center();
    if (node.kind == NodeKind::utility) {
      const Box wide = mark.inset(-zoom_, -zoom_);
      scene_.add(Polygon{
          {{middle.x, wide.y}, {wide.right(), middle.y}, {middle.x, wide.bottom()}, {wide.x, middle.y}},
          Ink::panel,
          Ink::muted,
          1.5F});
    } else if (node.kind == NodeKind::decision) {
      scene_.add(Rect{mark, Ink::accent_soft, 2 * zoom_, Ink::accent, 1.5F});
    } else {
      scene_.add(Rect{mark, Ink::chance_soft, mark.width / 2, Ink::chance, 1.5F});
      if (node.kind == NodeKind::deterministic)
        scene_.add(Rect{mark.inset(3.5F * zoom_, 3.5F * zoom_), Ink::chance, mark.width / 2});
    }
    Box title{card.x + 28, card.y + 3, card.width - 36, card::head - 4};
    if (index == asked_) {
      const Box badge{card.right() - 24, card.y + 8, 16, 16};
      scene_.add(Rect{in_view(badge, view_), Ink::accent, 8 * zoom_});
      scene_.add(
          Text{in_view(badge, view_).center(), "?", {11 * zoom_, true}, Ink::on_accent, Align::center});
      title.width -= 18;
    }
    if (network_.finding(index) != nullptr && network_.observed(index) == none) {
      const std::string soft = words_(Msg::soft);
      write(title, soft, {11}, Ink::accent, Align::right);
      title.width -= measure_(soft, {11}) + 6;
    }
    write(title, node.title(), {13, true}, Ink::text);
  }

  void paint_state(Index index, Index state, const Box& row) {
    const double belief = belief_in(solved_, index, state);
    const bool is_observed = network_.observed(index) == state;
    const bool is_chosen =
        network_[index].kind == NodeKind::decision && network_.observed(index) == none && belief > 0;
    // The bar lies behind the words, which leaves them the whole width.
    Box bar = row.inset(-3, 1.5F);
    if (network_.observed(index) == none) scene_.add(Rect{in_view(bar, view_), Ink::panel, 3 * zoom_});
    bar.width *= is_observed ? 1 : static_cast<float>(belief);
    const Ink ink = is_observed ? Ink::accent : (is_chosen ? Ink::best_soft : Ink::area_1);
    if (bar.width * zoom_ > 0.5F) scene_.add(Rect{in_view(bar, view_), ink, 3 * zoom_});
    const Font font = is_observed || is_chosen ? fonts::small_strong : fonts::small;
    const Ink pen =
        is_observed ? Ink::on_accent : (is_chosen ? Ink::best : (belief == 0 ? Ink::muted : Ink::text));
    const std::string figure =
        std::isnan(belief) ? ""
                           : (solved_.solution->is_exact || is_observed ? "" : "≈ ") + words_.percent(belief);
    write({row.x, row.y, row.width - measure_(figure, font) - 6, row.height}, network_[index].states[state],
          font, pen);
    write(row, figure, font, pen, Align::right);
  }

  Scene& scene_;
  const SolvedNetwork& solved_;
  const Network& network_;
  const Viewport& view_;
  float zoom_;
  const Words& words_;
  const Measure& measure_;
  Index asked_;
};

}  // namespace

Box in_view(const Box& box, const Viewport& view) {
  const auto zoom = static_cast<float>(view.zoom);
  return {view.x(box.x), view.y(box.y), box.width * zoom, box.height * zoom};
}

Box row_of_card(const Box& card, std::size_t row) {
  return {card.x, card.y + card::head + (card::row * static_cast<float>(row)), card.width, card::row};
}

double belief_in(const SolvedNetwork& solved, Index node, Index state) {
  const std::vector<std::vector<double>>& shares = solved.solution->beliefs.shares;
  return node < shares.size() && !shares[node].empty() ? shares[node][state] : withheld;
}

std::vector<Index> shown_states(const SolvedNetwork& solved, Index node) {
  const Network& network = *solved.plan->network;
  auto states = std::views::iota(Index{0}, static_cast<Index>(network[node].states.size())) |
                std::ranges::to<std::vector>();
  if (states.size() <= card::most_rows) return states;
  std::ranges::sort(states, {}, [&](Index state) {
    return std::tuple(state != network.observed(node), -std::fmax(belief_in(solved, node, state), 0), state);
  });
  states.resize(card::most_rows - 1);
  std::ranges::sort(states);
  return states;
}

void add_arrow(Scene& scene, std::vector<Point> points, Ink ink, float width, float head, bool dashed) {
  const Point tip = points.back();
  const Point before = points[points.size() - 2];
  const float length = std::hypot(tip.x - before.x, tip.y - before.y);
  const bool has_head = head > 2.5F && length > 0;
  const Point back =
      has_head ? Point{(before.x - tip.x) * head / length, (before.y - tip.y) * head / length} : Point{};
  const Point base{tip.x + back.x, tip.y + back.y};
  if (length > head) points.back() = base;
  scene.add(Line{std::move(points), ink, width, dashed});
  if (has_head)
    scene.add(Polygon{{tip,
                       {base.x + (0.42F * back.y), base.y - (0.42F * back.x)},
                       {base.x - (0.42F * back.y), base.y + (0.42F * back.x)}},
                      ink});
}

NetworkDiagram draw_network(const Result& result, const NetworkLayout& layout, const Viewport& view,
                            const Words& words, const Measure& measure) {
  const auto& solved = std::get<SolvedNetwork>(result.solved);
  const Network& network = *solved.plan->network;
  const auto zoom = static_cast<float>(view.zoom);
  const Box window{0, 0, view.width, view.height};
  NetworkDiagram diagram{{view.width, view.height}};
  for (const Arc& arc : layout.arcs) {
    std::vector<Point> points;
    for (const Point point : arc.points) points.push_back({view.x(point.x), view.y(point.y)});
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    if (!window.overlaps(Box{left.x, top.y, right.x - left.x, bottom.y - top.y}.inset(-8, -8))) continue;
    // An arc into a decision says what is known, not what is caused.
    add_arrow(diagram.scene, std::move(points), zoom < 0.25F ? Ink::bar : Ink::line,
              std::clamp(1.5F * zoom, 1.0F, 2.0F), 10 * zoom, network[arc.to].kind == NodeKind::decision);
  }
  std::vector<const Problem*> problems(network.size());
  for (const Problem& problem : result.problems) {
    if (problem.at.field < Field::net_node) continue;
    const Problem*& worst = problems[problem.at.part];
    if (worst == nullptr || worst->kind == Problem::Kind::missing) worst = &problem;
    for (const Index culprit : solved.solution->culprits) problems[culprit] = &problem;
  }
  CardPainter painter(diagram.scene, solved, view, words, measure);
  for (Index node = 0; node < network.size(); ++node) {
    if (window.overlaps(in_view(layout.cards[node], view)))
      painter.paint(diagram.shown.emplace_back(node), layout.cards[node], problems[node]);
  }
  return diagram;
}

Scene whole_network(const Result& result, const Words& words, const Measure& measure) {
  const Network& network = *result.model.as<Network>();
  const NetworkLayout layout = lay_out(*network.nodes, network.positions);
  const Box all = layout.bounds.inset(-4, -4);
  return draw_network(result, layout, {.left = all.x, .top = all.y, .width = all.width, .height = all.height},
                      words, measure)
      .scene;
}

}  // namespace forkwise
