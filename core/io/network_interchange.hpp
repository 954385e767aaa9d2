// What BIF and XMLBIF, the two forms of Cozman's Interchange Format, have in common.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/io/network_draft.hpp"

namespace forkwise::netfile {

/// What is made of the free-form properties of a variable or a network.
struct Properties {
  std::string label;
  std::string note;
  std::optional<Position> position;
  bool is_observed = false;

  /// Such as "position = (10, 20)". Gives whether the key is a known one.
  bool read(std::string_view property);
  /// Adds the node with them.
  Index add_to(Draft& draft, NetworkNode node, std::size_t at) &&;
};

/// The texts that `Properties::read` takes back. `spelled` makes a label or a note fit for the format.
[[nodiscard]] std::vector<std::string> properties_of(const Network& network, Index node,
                                                     std::string (*spelled)(std::string_view));

/// A table that is given whole, by labelled rows, by a default row, or by a mix of these. A labelled row wins
/// over the whole table, and that over the default. The caller fills each span before it asks for another.
class TableParts {
 public:
  TableParts(Draft& draft, Index node, std::vector<Index> parents, std::size_t at);

  [[nodiscard]] std::span<double> whole(bool own_state_is_slowest, std::size_t at);
  [[nodiscard]] std::span<double> row(std::size_t row, std::size_t at);
  [[nodiscard]] std::span<double> default_row(std::size_t at);
  void finish() &&;

 private:
  Draft& draft_;
  Index node_;
  std::size_t at_;
  TableShape shape_;
  std::vector<double> numbers_;
  std::vector<std::size_t> row_places_;  // 0 until the row is given
  std::vector<double> whole_;
  std::size_t whole_at_ = 0;
  bool own_state_is_slowest_ = false;
  std::vector<double> default_;
  std::size_t default_at_ = 0;
};

}  // namespace forkwise::netfile
