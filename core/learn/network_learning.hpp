// Learning a Bayesian network's tables, and its arcs, from records.
#pragma once

#include <array>
#include <expected>
#include <optional>
#include "core/data/records.hpp"
#include "core/math/progress.hpp"
#include "core/network/network.hpp"
#include "core/text/words.hpp"

namespace forkwise {

enum class Search : std::uint8_t { automatic, hill_climb, mi_mdl, given };
enum class Score : std::uint8_t { bic, bdeu };

inline constexpr std::array<std::string_view, 4> search_names{"auto", "hill-climb", "mi-mdl", "given"};
inline constexpr std::array<std::string_view, 2> score_names{"bic", "bdeu"};

struct NamedArc {
  std::string from;
  std::string to;

  bool operator==(const NamedArc&) const = default;
};

/// A node that no column records.
struct HiddenNode {
  std::string name;
  Index states = 2;

  bool operator==(const HiddenNode&) const = default;
};

struct NetworkLearning {
  Search search = Search::automatic;  // `given` keeps the arcs of `known`, and the required ones
  Score score = Score::bic;
  double prior_rows = 1;  // how many rows the prior is worth: BDeu's, or that of the known network's tables
  Index most_parents = none;
  Index bins = 4;  // at most, for a column of numbers
  std::vector<NamedArc> required;
  std::vector<NamedArc> forbidden;
  std::vector<HiddenNode> hidden;
  /// An expert's network, whose tables hold plain numbers. Its nodes match columns by name; the rest are
  /// hidden.
  std::optional<Network> known;
  Index resamples = 0;  // for each arc's confidence
  std::uint64_t seed = 1;
  Words words;  // for the names of states, and the nodes' notes
};

struct ArcSupport {
  Index from = 0;
  Index to = 0;
  double gain = 0;        // what the score would lose without it
  double confidence = 0;  // the share of resamples that join the two nodes; NaN without any
  double direction = 0;   // the share of those in which it points this way; likewise
};

struct LearnedNetwork {
  Network network;
  std::size_t rows = 0;
  std::size_t missing_cells = 0;
  double log_likelihood = 0;  // at the maximum, so without the prior
  double parameters = 0;
  double bic = 0;
  Index resamples = 0;               // that the confidences come from; none are drawn for given arcs
  Index em_rounds = 0;               // 0 where the data were complete
  std::vector<ArcSupport> arcs;      // all of the network's
  std::vector<ArcSupport> doubtful;  // not in the network, though in at least a quarter of the resamples
  std::vector<Message> remarks;      // such as which columns were cut into ranges
};

[[nodiscard]] std::expected<LearnedNetwork, Message> learn_network(const Records& records,
                                                                   const NetworkLearning& options,
                                                                   Progress progress = {});

}  // namespace forkwise
