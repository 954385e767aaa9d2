#include "ui/widgets/text_entry.hpp"

#include "core/formula/formula.hpp"
#include "core/formula/tokens.hpp"
#include "core/text/unicode.hpp"
#include "ui/widgets/ui.hpp"

namespace forkwise::ui {

void TextEntry::begin(EntryRequest request) {
  commit();
  request_ = std::move(request);
  input_.select_all = request_.typed.empty();
  request_.text = on_one_line(request_.text);
  input_.text = input_.select_all ? request_.text : on_one_line(request_.typed);
  input_.caret = input_.text.size();
  input_.label = request_.label;
  input_.box = {};
  ++input_.revision;
  settled_ = request_.text;
  suggestions_.clear();
  shown_ = true;
}

void TextEntry::commit() {
  const EntryRequest finished = std::exchange(request_, {});
  if (finished.commit && input_.text != finished.text) finished.commit(std::string(trimmed(input_.text)));
}

void TextEntry::suggest() {
  constexpr std::size_t most = 6;
  std::vector<std::string> found;
  const auto offer = [&](std::span<const std::string> candidates, const std::string& typed) {
    const std::string sought = folded(typed);
    for (const std::string& candidate : candidates) {
      if (found.size() < most && folded(candidate).starts_with(sought)) found.push_back(candidate);
    }
    return std::ranges::contains(candidates, typed);
  };
  bool is_complete = input_.text == settled_ || input_.text.empty() || offer(request_.choices, input_.text);
  word_start_ = 0;
  if (!is_complete && found.empty() && request_.cell) {
    const std::string before = input_.text.substr(0, input_.caret);
    const std::vector<Token> tokens = tokenize(decode(before));
    const Token& word = tokens[std::max<std::size_t>(tokens.size(), 2) - 2];
    const bool ends_a_number =
        tokens.size() > 2 && tokens[tokens.size() - 3].kind == Token::Kind::number;  // 10k
    if (word.kind == Token::Kind::name && before.ends_with(word.text) && !ends_a_number) {
      word_start_ = before.size() - word.text.size();
      std::vector<std::string> calls;
      for (const std::string_view name : function_names()) calls.push_back(std::string(name) + "(");
      is_complete = offer(request_.names, word.text);
      offer(calls, word.text);
    }
  }
  if (is_complete) found.clear();
  if (found != suggestions_) highlighted_ = 0;
  suggestions_ = std::move(found);
}

void TextEntry::accept(std::size_t suggestion) {
  const std::string& word = suggestions_[suggestion];
  const bool is_whole = std::ranges::contains(request_.choices, word);
  input_.text.replace(word_start_, is_whole ? std::string::npos : input_.caret - word_start_, word);
  input_.caret = word_start_ + word.size();
  input_.select_all = false;
  ++input_.revision;
  settled_ = input_.text;
  suggestions_.clear();
}

void TextEntry::show(Ui& ui, Box box, Font font, Align align) {
  shown_ = true;
  // It grows to fit its text, and stays in sight when its owner is scrolled away.
  const Box room = Canvas::visible();
  const float width = std::min(room.width, std::max(box.width, ui.canvas.width_of(input_.text, font) + 28));
  if (align == Align::right) box.x = box.right() - width;
  input_.box = {std::round(std::max(room.x, std::min(box.x, room.right() - width))),
                std::round(std::max(room.y, std::min(box.y, room.bottom() - box.height))), std::round(width),
                box.height};
  input_.font = font;
  input_.align = align;
  ui.platform.edit_text(input_);

  suggest();
  if (suggestions_.empty()) return;
  if (ui.input.take(ImGuiKey_DownArrow)) highlighted_ = (highlighted_ + 1) % suggestions_.size();
  if (ui.input.take(ImGuiKey_UpArrow))
    highlighted_ = (highlighted_ + suggestions_.size() - 1) % suggestions_.size();
  if (ui.input.take(ImGuiKey_Escape)) settled_ = input_.text;
  if (ui.input.key == Key{ImGuiKey_Tab} || ui.input.key == Key{ImGuiKey_Enter}) {
    // A formula may go on after a name. A choice is the whole text, so the key also does its usual work.
    if (!std::ranges::contains(request_.choices, suggestions_[highlighted_])) ui.input.key.reset();
    accept(highlighted_);
  }
}

void TextEntry::begin_frame() {
  const bool pressed =
      ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  const Point pointer = Ui::pointer();
  if (pressed && request_.commit && !input_.box.contains(pointer) && !suggestion_box_.contains(pointer))
    commit();
  shown_ = false;
}

void TextEntry::end_frame(Ui& ui) {
  constexpr float row = 28;
  if (!shown_) commit();
  suggestion_box_ = {};
  if (!is_open() || suggestions_.empty()) return;
  float width = 140;
  for (const std::string& word : suggestions_)
    width = std::max(width, ui.canvas.width_of(word, fonts::body) + 28);
  suggestion_box_ = Ui::beside(input_.box, width, (row * static_cast<float>(suggestions_.size())) + 8);
  const Layer layer("suggestions", suggestion_box_);
  const Group list(ui, {.role = Role::listbox, .name = ui.words(Msg::suggestions), .box = suggestion_box_});
  ui.canvas.card(suggestion_box_, 8, true);
  Box rest = suggestion_box_.inset(4, 4);
  for (std::size_t i = 0; i < suggestions_.size(); ++i) {
    const Box box = cut_top(rest, row);
    const Response response = ui.pointer_control(
        {.id = id_of(i), .role = Role::option, .name = suggestions_[i], .box = box, .on = i == highlighted_});
    if (i == highlighted_ || response.hovered)
      ui.canvas.fill(box, i == highlighted_ ? Ink::accent_soft : Ink::hover, 5);
    ui.canvas.label(box.inset(8, 0), suggestions_[i], fonts::body, Ink::text);
    if (response.clicked) accept(i);
  }
}

}  // namespace forkwise::ui
