// What the editors of trees and of networks share: a window that is panned and zoomed, and a search.
#pragma once

#include "core/scene/viewport.hpp"
#include "ui/session.hpp"

namespace forkwise::ui {

class DiagramWindow {
 public:
  DiagramWindow() = default;
  DiagramWindow(const DiagramWindow&) = delete;
  DiagramWindow& operator=(const DiagramWindow&) = delete;
  virtual ~DiagramWindow() = default;

  virtual void pan(float dx, float dy) = 0;
  virtual void zoom_by(double factor, Point about) = 0;
  virtual void fit() = 0;

  /// The wheel, and two fingers.
  void follow_wheel(const Ui& ui, const Response& response, const Box& room);

  [[nodiscard]] Commands view_commands();
  void draw_zoom_bar(Ui& ui, const Box& room);

  /// At the top right of the room, while a search is on. `find` selects the first match from the selection
  /// on, or after it, and says whether there is one.
  void draw_search(Session& session, const Box& room,
                   const std::function<bool(const std::string&, bool after)>& find);
  /// Whether a toolbar of this width must make way for it.
  [[nodiscard]] bool search_covers(float toolbar, const Box& room) const;

  Viewport view;
  ImGuiID canvas_id = 0;

 private:
  bool finds_ = false;
  bool wants_find_ = false;
  bool found_ = true;
  std::string query_;
};

}  // namespace forkwise::ui
