#include "core/scene/predictor_diagrams.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/scene/typeset.hpp"

namespace forkwise {
namespace {

constexpr float class_card_height = 54;
constexpr float class_card_pitch = 62;
constexpr float class_card_gap = 22;

/// The column of each card, or `none` for one that is not shown.
std::vector<Index> open_class_cards(std::span<const ClassCard> cards, Index columns) {
  constexpr Index most_lines = 12;
  std::vector<Index> depths(cards.size(), none);
  depths[0] = 0;
  Index lines = 1;
  for (std::vector<Index> closed{0}; !closed.empty();) {
    const Index next = std::ranges::max(closed, {}, [&](Index place) { return cards[place].rows; });
    std::erase(closed, next);
    const ClassCard& card = cards[next];
    if (card.children == 0 || depths[next] + 1 == columns || lines + card.children - 1 > most_lines) continue;
    lines += card.children - 1;
    for (Index child = card.first_child; child < card.first_child + card.children; ++child) {
      depths[child] = depths[next] + 1;
      closed.push_back(child);
    }
  }
  return depths;
}

void add_class_card(Scene& scene, const ClassCard& card, Box box, const Words& words,
                    const Measure& measure) {
  scene.add(Rect{box, card.is_fork ? Ink::surface : Ink::panel, 6, card.is_fork ? Ink::line : Ink::border});
  const Box inner = box.inset(8, 0);
  const std::string rows = words.number(std::max(1.0, std::round(card.rows)), 9);
  const float counted = measure(rows, fonts::small) + 6;
  scene.add(Text{{inner.x, box.y + 13},
                 elided(card.answer, inner.width, fonts::small, measure),
                 fonts::small,
                 Ink::muted});
  scene.add(Text{{inner.x, box.y + 29},
                 elided(card.title, inner.width, fonts::small_strong, measure),
                 fonts::small_strong});
  scene.add(Text{{inner.right(), box.y + 43}, rows, fonts::small, Ink::muted, Align::right});
  float x = inner.x;
  for (const auto& [ink, share] : card.mix) {
    const float length = static_cast<float>(share) * (inner.width - counted);
    scene.add(Rect{{x, box.y + 41, length, 5}, ink});
    x += length;
  }
  scene.probes.push_back({box, [lines = std::vector{card.answer, card.title}](Point) { return lines; }});
}

void add_class_keys(Scene& scene, std::span<const LegendKey> keys, const Measure& measure) {
  float x = 0;
  for (const LegendKey& key : keys) {
    const std::string name = elided(key.name, scene.width / 2, fonts::small, measure);
    const float length = 15 + measure(name, fonts::small);
    if (x == 0 || x + length > scene.width) {
      x = 0;
      scene.height += 20;
    }
    scene.add(Rect{{x, scene.height - 15, 10, 10}, key.ink, 2});
    scene.add(Text{{x + 15, scene.height - 10}, name, fonts::small, Ink::muted});
    x += length + 16;
  }
}

/// Ends in an arrow that points right, or with a negative `way` left.
void add_level_arrow(Scene& scene, Line line, float way) {
  const Point tip = line.points.back();
  scene.add(Polygon{
      {tip, {tip.x - (7 * way), tip.y + (3.5F * way)}, {tip.x - (7 * way), tip.y - (3.5F * way)}}, line.ink});
  line.points.back().x -= 5 * way;
  scene.add(std::move(line));
}

}  // namespace

Scene class_tree_diagram(std::span<const ClassCard> cards, std::span<const LegendKey> keys,
                         const Words& words, float width, const Measure& measure) {
  const std::vector<Index> depths =
      open_class_cards(cards, std::max<Index>(2, static_cast<Index>(width / 128)));
  const auto is_open = [&](Index place) {
    return cards[place].children > 0 && depths[cards[place].first_child] != none;
  };
  float columns = 1;
  for (const Index depth : depths)
    columns = depth == none ? columns : std::max(columns, static_cast<float>(depth + 1));
  const float pitch = std::min((width + (class_card_gap / 2)) / columns, 220.0F);

  Scene scene{.width = width};
  std::vector<Box> boxes(cards.size());
  for (std::vector<Index> pending{0}; !pending.empty();) {
    const Index place = pending.back();
    pending.pop_back();
    boxes[place] = {1 + (pitch * static_cast<float>(depths[place])), scene.height + 1, pitch - class_card_gap,
                    class_card_height};
    if (!is_open(place)) scene.height += class_card_pitch;
    for (Index i = is_open(place) ? cards[place].children : 0; i-- > 0;)
      pending.push_back(cards[place].first_child + i);
  }
  for (auto place = static_cast<Index>(cards.size()); place-- > 0;) {
    if (depths[place] == none) continue;
    const ClassCard& card = cards[place];
    Box& box = boxes[place];
    if (is_open(place)) {
      box.y = (boxes[card.first_child].y + boxes[card.first_child + card.children - 1].y) / 2;
      const float elbow = box.right() + (class_card_gap / 2);
      for (const Box& child : std::span(boxes).subspan(card.first_child, card.children)) {
        scene.add(Line{{{box.right(), box.center().y},
                        {elbow, box.center().y},
                        {elbow, child.center().y},
                        {child.x, child.center().y}}});
      }
    } else if (card.is_fork) {
      for (const float rise : {-7.0F, 7.0F})
        scene.add(Line{{{box.right(), box.center().y}, {box.right() + 9, box.center().y + rise}}});
    }
    add_class_card(scene, card, box, words, measure);
  }
  add_class_keys(scene, keys, measure);
  return scene;
}

Scene class_network_diagram(const std::string& target, std::span<const LinkedAttribute> attributes,
                            float width, const Measure& measure) {
  constexpr float pitch = 32;
  constexpr float height = 25;
  constexpr int steps = 24;
  const bool has_links =
      std::ranges::any_of(attributes, [](const LinkedAttribute& each) { return each.parent != none; });
  const float used = std::min(width - 2, 560.0F);
  Scene scene{.width = width, .height = pitch * static_cast<float>(attributes.size())};
  const Box source{1, (scene.height - height) / 2, used * 0.24F, height};
  const auto box_of = [&](std::size_t place) {
    return Box{used * 0.4F, (pitch * static_cast<float>(place)) + ((pitch - height) / 2),
               used * (has_links ? 0.42F : 0.6F), height};
  };
  const auto add_node = [&](Box box, const std::string& name, Font font, Ink fill, Ink edge) {
    scene.add(Rect{box, fill, height / 2, edge});
    scene.add(
        Text{box.center(), elided(name, box.width - 14, font, measure), font, Ink::text, Align::center});
  };
  for (std::size_t place = 0; place < attributes.size(); ++place) {
    const Box box = box_of(place);
    Line fan;
    for (int step = 0; step <= steps; ++step) {
      const float t = static_cast<float>(step) / steps;
      fan.points.push_back({std::lerp(source.right(), box.x - 8, t),
                            std::lerp(source.center().y, box.center().y, t * t * (3 - (2 * t)))});
    }
    fan.points.push_back({box.x, box.center().y});
    add_level_arrow(scene, std::move(fan), 1);
    add_node(box, attributes[place].name, fonts::small, Ink::panel, Ink::border);
    if (attributes[place].parent == none) continue;

    // Links leave below the middle of a node and arrive above it.
    const float from = box_of(attributes[place].parent).center().y + 4;
    const float to = box.center().y - 4;
    const float bulge = ((used * 0.18F) - 10) * std::sqrt(std::abs(to - from) / scene.height);
    Line link{{{box.right() - 1, from}}, Ink::accent, 1.3F};
    for (int step = 0; step <= steps; ++step) {
      const float angle = std::numbers::pi_v<float> * static_cast<float>(step) / steps;
      link.points.push_back(
          {box.right() + 8 + (bulge * std::sin(angle)), std::lerp(from, to, (1 - std::cos(angle)) / 2)});
    }
    link.points.push_back({box.right() - 1, to});
    add_level_arrow(scene, std::move(link), -1);
  }
  add_node(source, target, fonts::small_strong, Ink::accent_soft, Ink::accent);
  return scene;
}

}  // namespace forkwise
