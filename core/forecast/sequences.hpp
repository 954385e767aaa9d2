// Records over time as what a hidden Markov model sees: each unit is a sequence of symbols.
#pragma once

#include "core/forecast/panel.hpp"
#include "core/markov/baum_welch.hpp"

namespace forkwise {

/// Each runs from its unit's first step to its last, with nothing seen in the gaps. `symbols` are the
/// model's, and must include the panel's in any letter case.
[[nodiscard]] std::expected<Sequences, Message> sequences_of(const Panel& panel,
                                                             std::span<const std::string> symbols,
                                                             std::size_t hidden_states);

/// The hidden state at each of a panel's sightings.
struct Decoding {
  std::vector<Index> symbols;
  std::vector<Index> path;  // the likeliest through the unit's whole sequence
  Matrix<double> filtered;  // given its symbols so far
  Matrix<double> smoothed;  // given all of them
  double log_likelihood = 0;
  double path_log_probability = 0;
};

/// Names the first symbol that the chain rules out, if there is one.
[[nodiscard]] std::optional<Message> impossible_symbol(const HiddenChain& chain, const Sequences& sequences,
                                                       const Panel& panel, const Records& records);

[[nodiscard]] std::expected<Decoding, Message> decode_panel(const HiddenChain& chain,
                                                            const Sequences& sequences, const Panel& panel,
                                                            const Records& records, Progress progress = {});

}  // namespace forkwise
