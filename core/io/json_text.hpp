// Writing JSON in a layout of one's own choosing, without recursion or a document in memory.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/model/cell.hpp"

namespace forkwise {

class JsonText {
 public:
  enum class Layout : std::uint8_t { one_line, line_each };

  /// Inside an object, every value and every opening follows a key.
  JsonText& key(std::string_view name);
  void open_object(Layout layout) { open('{', '}', layout); }
  void open_list(Layout layout) { open('[', ']', layout); }
  void close();

  void text(std::string_view value);
  void number(double value);  // NaN, which is a withheld value, is null
  /// With no more digits than a float needs.
  void short_number(float value);
  void flag(bool value) { raw(value ? "true" : "false"); }
  void null() { raw("null"); }
  void cell(const Cell& value);
  void texts(std::span<const std::string> values);
  void cells(std::span<const Cell> values);
  void numbers(std::span<const double> values);

  /// Under `name`, a list with a line for each item, as an object whose members `write` gives.
  template <class Items, class Write>
  void objects(std::string_view name, const Items& items, const Write& write,
               Layout layout = Layout::one_line) {
    key(name).open_list(Layout::line_each);
    for (const auto& item : items) {
      open_object(layout);
      write(item);
      close();
    }
    close();
  }

  // A key and its value, unless the value is empty.
  void optional(std::string_view name, const Cell& value);
  void optional(std::string_view name, const std::string& value);

  [[nodiscard]] std::string finish() && { return std::move(text_); }

 private:
  struct Open {
    char closing;
    Layout layout;
    bool is_empty = true;
  };

  void open(char opening, char closing, Layout layout);
  void raw(std::string_view value);
  void new_line();

  std::string text_;
  std::vector<Open> open_;
  std::size_t indent_ = 0;
  bool after_key_ = false;
};

}  // namespace forkwise
