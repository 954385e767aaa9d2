// Fields into a column's numbers or labels, one at a time.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/ref.hpp"
#include "core/text/numbers.hpp"

namespace forkwise {

/// Without the spaces around it, also those that do not break.
[[nodiscard]] std::string_view without_padding(std::string_view field);

/// Nothing, a question mark or a spreadsheet's error, which are missing in any column.
[[nodiscard]] bool is_no_value(std::string_view field);
/// Those, and words such as NA, which are missing only among numbers.
[[nodiscard]] bool is_no_number(std::string_view field);

/// The number that a field spells in any of the ways that people write one.
[[nodiscard]] std::optional<double> number_in(std::string_view field, DecimalMark mark = DecimalMark::point);

/// Numbers texts in the order that they are first seen.
class LabelSet {
 public:
  /// `none` if it has not been added.
  [[nodiscard]] Index find(std::string_view label) const {
    return slots_[slot_of(label, hash_of(label))].label;
  }
  Index add(std::string_view label);
  [[nodiscard]] std::size_t size() const { return labels_.size(); }

  [[nodiscard]] std::vector<std::string> labels() && { return std::move(labels_); }

 private:
  /// With its hash, so that a search reads no label but the one that it finds.
  struct Entry {
    Index label = none;
    std::uint32_t hash = 0;
  };

  [[nodiscard]] static std::uint32_t hash_of(std::string_view label);
  [[nodiscard]] std::size_t slot_of(std::string_view label, std::uint32_t hash) const;

  std::vector<std::string> labels_;
  std::vector<Entry> slots_ = std::vector<Entry>(4);  // open addressing, at most half full
};

/// Reads one column, and learns its decimal mark on the way.
class NumberReader {
 public:
  NumberReader() = default;
  explicit NumberReader(DecimalMark mark) : mark_(mark) {}

  /// NaN if the field is not a number. While the mark is unknown, a point is assumed.
  [[nodiscard]] double read(std::string_view field);

  /// As given, or as shown by the first number that can be read only one way.
  [[nodiscard]] DecimalMark mark() const { return mark_; }
  /// The first number such as 1,200 or 1.200 that came while the mark was unknown; one with a comma, if any.
  [[nodiscard]] const std::string& doubt() const { return doubt_; }

 private:
  void learn_from(std::string_view field);

  DecimalMark mark_ = DecimalMark::unknown;
  std::string doubt_;
};

}  // namespace forkwise
