// Axes, a legend and labels, for any chart of one quantity against another.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/scene/scene.hpp"
#include "core/text/words.hpp"

namespace forkwise {

/// Adds labels in order of importance, leaving out any that would cover an earlier one.
class Labels {
 public:
  Labels(Scene& scene, const Measure& measure) : scene_(scene), measure_(measure) {}

  /// Says whether there was room.
  bool add(Text text);

 private:
  Scene& scene_;
  const Measure& measure_;
  std::vector<Box> taken_;
};

struct Axis {
  std::string title;
  double low = 0;
  double high = 1;
  bool is_percent = false;
  bool is_amount = false;
  bool is_hidden = false;
  bool is_whole = false;
  std::vector<std::string> names;  // if there are any, they are shown in place of 0, 1, 2 ...

  [[nodiscard]] std::string text(const Words& words, double value) const;
  /// The title and a value, with the unit only once.
  [[nodiscard]] std::string reading(Words words, double value) const;
  /// Widened to round ends. An empty range is opened up.
  [[nodiscard]] Axis rounded() const;
};

struct LegendKey {
  std::string name;
  Ink ink = Ink::line;
};

class Plot {
 public:
  Plot(Axis across, Axis up, Words words, float width, float height, const Measure& measure,
       float least_margin = 0);

  [[nodiscard]] float x(double value) const;
  [[nodiscard]] float y(double value) const;
  [[nodiscard]] Point place(double across, double up) const { return {x(across), y(up)}; }

  /// The values at a point of the area, for a Probe.
  [[nodiscard]] std::function<std::pair<double, double>(Point)> reader() const;

  void add_grid();
  /// A dashed upright line, named above the area if there is room.
  void mark(double at, const std::string& label, Ink ink);
  /// Adds the axes, and the keys below them.
  [[nodiscard]] Scene finish(std::span<const LegendKey> keys) &&;

  Scene scene;
  Box area;
  Labels labels;

 private:
  [[nodiscard]] std::vector<std::pair<double, std::string>> ticks(const Axis& axis, double most) const;

  Axis across_;
  Axis up_;
  Words words_;
  const Measure& measure_;
  std::vector<std::pair<double, std::string>> up_ticks_;
};

}  // namespace forkwise
