// The one piece of text that is being typed, with its suggestions.
#pragma once

#include <functional>
#include <optional>

#include "core/model/ref.hpp"
#include "ui/platform.hpp"

namespace forkwise::ui {

class Ui;

struct EntryRequest {
  ImGuiID owner = 0;
  std::string label;
  std::string text;
  std::string typed;                 // if not empty, the keys that began the edit: they replace the text
  std::optional<Ref> cell;           // if it is a number or a formula
  std::vector<std::string> names;    // to complete within a formula
  std::vector<std::string> choices;  // to complete as the whole text
  std::function<void(const std::string&)> commit;
};

/// Text is committed unless the user cancels it: also by a click elsewhere, or when its owner goes away.
class TextEntry {
 public:
  void begin(EntryRequest request);
  void commit();
  void cancel() { request_ = {}; }

  [[nodiscard]] bool is_open() const { return request_.owner != 0; }
  [[nodiscard]] bool is_open(ImGuiID owner) const { return request_.owner == owner; }
  [[nodiscard]] const EntryRequest& request() const { return request_; }
  [[nodiscard]] const TextInput& input() const { return input_; }
  [[nodiscard]] const std::string& text() const { return input_.text; }

  /// The owner calls this in every frame, and then deals with the keys that it leaves.
  void show(Ui& ui, Box box, Font font, Align align = Align::left);

  void begin_frame();

  /// Draws the suggestions, over all else.
  void end_frame(Ui& ui);

 private:
  void suggest();
  void accept(std::size_t suggestion);

  EntryRequest request_;
  TextInput input_;
  bool shown_ = false;
  std::vector<std::string> suggestions_;
  std::size_t highlighted_ = 0;
  std::size_t word_start_ = 0;
  std::string settled_;  // text for which no suggestions are wanted
  Box suggestion_box_;
};

}  // namespace forkwise::ui
