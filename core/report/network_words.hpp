// What a network's reports and its editor say alike.
#pragma once

#include "core/network/solve.hpp"
#include "core/text/words.hpp"

namespace forkwise {

/// "Test = positive", or "Test (likelihoods)".
[[nodiscard]] std::string finding_text(const Words& words, const Network& network, Index node);

/// "Given Test = positive and Age = old."
[[nodiscard]] std::string given_text(const Words& words, const Network& network);

/// What a row of a node's table is for: its parents' states, or for a noisy node its cause.
[[nodiscard]] std::string row_label(const Words& words, const Network& network, Index node, std::size_t row);
[[nodiscard]] std::string rows_heading(const Words& words, const Network& network, Index node);

[[nodiscard]] Msg kind_name(const NetworkNode& node);

/// From its logarithm, since it may be far too small for a number.
[[nodiscard]] std::string chance_text(const Words& words, double logarithm);

}  // namespace forkwise
