// A list of commands over the rest: a menu, or, with a line to search in, the palette.
#pragma once

#include "core/scene/scene.hpp"
#include "ui/widgets/command.hpp"

namespace forkwise::ui {

class Ui;

class Menu {
 public:
  void open(Commands items, const Box& anchor);
  void open_palette(Commands items);

  [[nodiscard]] bool is_open() const { return !items_.empty(); }
  void draw(Ui& ui);

 private:
  [[nodiscard]] std::vector<const Command*> matching(const Ui& ui) const;
  [[nodiscard]] Box place(const Ui& ui, const std::vector<const Command*>& shown) const;
  void draw_item(Ui& ui, const Command& item, std::size_t index, const Box& box);
  void close(Ui& ui);

  Commands items_;
  Box anchor_;
  bool is_palette_ = false;
  bool is_fresh_ = false;
  std::size_t highlighted_ = 0;
  std::string query_;
  ImGuiID focus_before_ = 0;
  const Command* chosen_ = nullptr;
};

}  // namespace forkwise::ui
