#include "core/forecast/sequences.hpp"

#include "core/classify/classifier.hpp"
#include "core/limits.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

Symbols sequence_at(const Sequences& sequences, std::size_t unit) {
  const std::size_t start = unit == 0 ? 0 : sequences.ends[unit - 1];
  return Symbols(sequences.symbols).subspan(start, sequences.ends[unit] - start);
}

Message impossible_at(const Panel& panel, const Records& records, std::size_t unit, Index place) {
  const std::span<const Sighting> own = panel.of_unit(unit);
  const Index step = own.front().step() + place;
  const auto seen = std::ranges::find_if(
      own, [&](const Sighting& each) { return each.step() == step && each.state != none; });
  return {Msg::panel_impossible,
          {{"unit", panel.unit_name(records, unit)},
           {"time", panel.timescale.label(step)},
           {"symbol", seen == own.end() ? "" : panel.states[seen->state]}}};
}

}  // namespace

std::expected<Sequences, Message> sequences_of(const Panel& panel, std::span<const std::string> symbols,
                                               std::size_t hidden_states) {
  std::vector<Index> places;
  for (const std::string& name : panel.states) {
    if (places.emplace_back(place_among(symbols, name)) == none)
      return std::unexpected(
          Message{Msg::sequence_symbol_unknown, {{"name", name}, {"known", Words{}.list(symbols)}}});
  }
  Sequences sequences{.kinds = static_cast<Index>(symbols.size())};
  const std::size_t most = limits::sequence_shares / hidden_states;
  for (std::size_t unit = 0, steps = 0; unit < panel.units(); ++unit) {
    steps += panel.of_unit(unit).back().step() - panel.of_unit(unit).front().step() + 1;
    if (std::max(steps, panel.sightings.size()) > most)
      return std::unexpected(Message{Msg::panel_too_long, {{"limit", format_count(most)}}});
    sequences.ends.push_back(steps);
  }
  sequences.symbols.assign(sequences.ends.back(), none);
  for (std::size_t unit = 0; unit < panel.units(); ++unit) {
    const std::span<const Sighting> own = panel.of_unit(unit);
    for (const Sighting& each : own) {
      if (each.state != none)
        sequences.symbols[sequences.ends[unit] - 1 - (own.back().step() - each.step())] = places[each.state];
    }
  }
  return sequences;
}

std::optional<Message> impossible_symbol(const HiddenChain& chain, const Sequences& sequences,
                                         const Panel& panel, const Records& records) {
  for (std::size_t unit = 0; unit < panel.units(); ++unit) {
    if (const Index place = filter(chain, sequence_at(sequences, unit)).impossible_at; place != none)
      return impossible_at(panel, records, unit, place);
  }
  return std::nullopt;
}

std::expected<Decoding, Message> decode_panel(const HiddenChain& chain, const Sequences& sequences,
                                              const Panel& panel, const Records& records, Progress progress) {
  constexpr std::size_t between_reports = 1U << 16U;
  const std::size_t count = panel.sightings.size();
  Decoding decoding{.filtered = {count, chain.start.size()}, .smoothed = {count, chain.start.size()}};
  for (std::size_t unit = 0, at = 0; unit < panel.units(); ++unit) {
    const Symbols symbols = sequence_at(sequences, unit);
    Matrix<double> filtered;
    const Filtered whole = filter(chain, symbols, &filtered);
    if (whole.impossible_at != none)
      return std::unexpected(impossible_at(panel, records, unit, whole.impossible_at));
    const Matrix<double> smoothed = smooth(chain, symbols);
    const LikeliestPath path = viterbi(chain, symbols);
    decoding.log_likelihood += whole.log_likelihood;
    decoding.path_log_probability += path.log_probability;
    const std::span<const Sighting> own = panel.of_unit(unit);
    for (const Sighting& each : own) {
      if (at % between_reports == 0 && !progress.reach(static_cast<double>(at) / static_cast<double>(count)))
        return std::unexpected(Message{Msg::records_stopped});
      const Index place = each.step() - own.front().step();
      decoding.symbols.push_back(symbols[place]);
      decoding.path.push_back(path.states[place]);
      std::ranges::copy(filtered[place], decoding.filtered[at].begin());
      std::ranges::copy(smoothed[place], decoding.smoothed[at++].begin());
    }
  }
  return decoding;
}

}  // namespace forkwise
