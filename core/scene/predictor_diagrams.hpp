// Diagrams of a classifier's tree and of its Bayes network, each drawn to a given width.
#pragma once

#include "core/model/ref.hpp"
#include "core/scene/plot.hpp"

namespace forkwise {

/// A node of a tree. The root comes first, and children stand together after their parent.
struct ClassCard {
  std::string answer;  // that leads to it
  std::string title;
  std::vector<std::pair<Ink, double>> mix;  // of classes, as shares
  double rows = 0;
  bool is_fork = false;  // even if its children are not given
  Index first_child = 0;
  Index children = 0;
};

/// From left to right. It opens the forks with the most rows first, as far as there is room.
[[nodiscard]] Scene class_tree_diagram(std::span<const ClassCard> cards, std::span<const LegendKey> keys,
                                       const Words& words, float width, const Measure& measure);

struct LinkedAttribute {
  std::string name;
  Index parent = none;
};

/// The class points to every attribute, and an attribute's parent to it.
[[nodiscard]] Scene class_network_diagram(const std::string& target,
                                          std::span<const LinkedAttribute> attributes, float width,
                                          const Measure& measure);

}  // namespace forkwise
