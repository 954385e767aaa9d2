// The words of one line of an ARFF file.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace forkwise {

/// Commas and spaces both part words, and a % starts a comment.
class ArffLine {
 public:
  explicit ArffLine(std::string_view text) : rest_(text) { skip_gap(); }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] bool at_word() const { return !at_end() && rest_.front() != '{' && rest_.front() != '}'; }

  /// Passes this brace, if it comes next.
  bool take(char brace) {
    if (!rest_.starts_with(brace)) return false;
    rest_.remove_prefix(1);
    skip_gap();
    return true;
  }

  /// It lasts until the next is read. Empty at a brace or the end.
  std::string_view word() {
    was_quoted_ = rest_.starts_with('\'') || rest_.starts_with('"');
    const std::string_view found = was_quoted_ ? quoted_word() : bare_word();
    skip_gap();
    return found;
  }

  /// Only a bare question mark is a missing value.
  [[nodiscard]] bool was_quoted() const { return was_quoted_; }
  [[nodiscard]] bool has_open_quote() const { return has_open_quote_; }

 private:
  static bool is_gap(char c) { return c == ',' || c == ' ' || c == '\t'; }

  void skip_gap() {
    while (!rest_.empty() && is_gap(rest_.front())) rest_.remove_prefix(1);
    if (rest_.starts_with('%')) rest_ = {};
  }

  std::string_view bare_word() {
    const auto stop =
        std::ranges::find_if(rest_, [](char c) { return is_gap(c) || c == '{' || c == '}' || c == '%'; });
    const std::string_view found(rest_.begin(), stop);
    rest_.remove_prefix(found.size());
    return found;
  }

  std::string_view quoted_word() {
    unquoted_.clear();
    std::size_t at = 1;
    for (; at < rest_.size() && rest_[at] != rest_.front(); ++at) {
      const bool is_escaped = rest_[at] == '\\' && at + 1 < rest_.size();
      if (is_escaped) ++at;
      // Labels are shown on one line.
      unquoted_ += is_escaped && std::string_view("nrt").contains(rest_[at]) ? ' ' : rest_[at];
    }
    has_open_quote_ = at == rest_.size();
    rest_.remove_prefix(std::min(at + 1, rest_.size()));
    return unquoted_;
  }

  std::string_view rest_;
  std::string unquoted_;
  bool was_quoted_ = false;
  bool has_open_quote_ = false;
};

}  // namespace forkwise
