// What every reader builds a network in. It holds the rules and limits that the formats share.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/io/network_file.hpp"
#include "core/io/network_text.hpp"

namespace forkwise::netfile {

enum class RowsHold : std::uint8_t { probabilities, counts };

/// Adds to a node's states, within the limit.
void add_state(std::vector<std::string>& states, std::string state, std::size_t at);

/// None unless both are finite and of a size that a canvas could have.
[[nodiscard]] std::optional<Position> position_of(double x, double y);

/// Each node is added, then connected to its parents, then filled. `at` is a place in the text, for a Fault.
class Draft {
 public:
  explicit Draft(const Words& words) : words_(words) {}

  std::string name;
  std::string description;
  std::string subject;  // the node that a Fault is about, if any

  /// A state with no name is named by its place.
  Index add(NetworkNode node, std::size_t at, std::optional<Position> position = {});
  void add_parent(std::vector<Index>& parents, std::string_view parent, std::size_t at) const;
  /// Counts its table against the limit, so that the caller may then allocate it.
  TableShape connect(Index node, std::vector<Index> parents, std::size_t at);
  /// `row_places` may give a more exact place than `at` for each row.
  void fill(Index node, std::vector<double> numbers, std::size_t at, RowsHold rows = RowsHold::probabilities,
            std::span<const std::size_t> row_places = {});
  /// With equal probabilities or payoffs of 0, and says so.
  void fill_undefined(Index node, std::size_t at);
  /// Adds a name to those that this sentence of the description lists.
  void remark(Msg sentence, std::string_view about);
  /// For a format whose y runs up.
  void flip_positions() { is_flipped_ = true; }

  [[nodiscard]] Index size() const { return static_cast<Index>(nodes_.size()); }
  /// Good until the node is next changed.
  [[nodiscard]] const NetworkNode& operator[](Index node) const { return *nodes_[node]; }
  [[nodiscard]] bool is_connected(Index node) const { return details_[node].is_connected; }
  /// These give `none` for an unknown name.
  [[nodiscard]] Index find(std::string_view node) const;
  [[nodiscard]] Index find_state(Index node, std::string_view state) const;
  /// These refuse one.
  [[nodiscard]] Index node_named(std::string_view node, std::size_t at) const;
  [[nodiscard]] Index state_named(Index node, std::string_view state, std::size_t at) const;
  /// "A = yes, B = no".
  [[nodiscard]] std::string row_name(Index node, std::size_t row) const;

  [[nodiscard]] NetworkFile finish();

 private:
  struct Details {
    std::size_t at = 0;
    std::optional<Position> position;
    std::vector<Index> states_by_name;
    bool is_connected = false;
    bool is_filled = false;
  };
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  void normalize(Index node, std::size_t row, std::span<double> numbers, RowsHold rows, std::size_t at) const;
  void check_for_cycle();
  [[nodiscard]] std::vector<Position> positions() const;

  const Words& words_;
  Nodes nodes_;
  std::vector<Details> details_;
  std::unordered_map<std::string, Index, Hash, std::equal_to<>> by_name_;
  std::map<Msg, std::vector<std::string>> remarks_;
  std::size_t states_ = 0;
  std::size_t entries_ = 0;
  bool is_flipped_ = false;
};

/// Turns the diagram upside down, within the bounds that it has.
void flip(std::vector<Position>& positions);

}  // namespace forkwise::netfile
