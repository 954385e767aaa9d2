#pragma once

#include "ui/widgets/ui.hpp"

namespace forkwise::ui {

struct SliderSpec {
  ImGuiID id = 0;
  std::string name;
  std::string text;  // the value, as it is read out
  double low = 0;
  double now = 0;
  double high = 0;
  double step = 1;
  std::vector<double> marks;
  bool marks_are_stale = false;
};

/// `moved_to` is a whole number of steps or an end, and only if it differs from the present value.
struct SliderResponse : Response {
  std::optional<double> moved_to;
};

/// `grab_offset` remembers where on the knob a drag began.
SliderResponse slider(Ui& ui, const SliderSpec& spec, const Box& box, float& grab_offset);

}  // namespace forkwise::ui
