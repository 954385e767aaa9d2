#include "core/learn/family_scorer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/limits.hpp"

namespace forkwise::network_learner {
namespace {

constexpr Index most_packed_states = 32;
constexpr std::size_t most_kept_scores = 4'000'000;

double on_grid(double score) { return std::round(score * 0x1p16) * 0x1p-16; }

/// Where a slot's bit must lie for count_block to shift it into the slot's byte.
std::uint64_t bit_of_slot(Index slot) {
  return std::uint64_t{1} << ((8 * (slot % 8)) + (4 * (slot / 8 % 2)) + (slot / 16));
}

std::size_t most_entries_for(const Cases& cases) {
  return std::min(limits::searched_entries, limits::network_entries / cases.nodes());
}

}  // namespace

bool searches_family(const Cases& cases, Index node, std::span<const Index> parents) {
  return cases.combinations(parents) * cases.sizes[node] <= static_cast<double>(most_entries_for(cases));
}

std::vector<Index> toggled(std::span<const Index> members, Index node) {
  std::vector<Index> changed;
  changed.reserve(members.size() + 1);
  std::ranges::set_symmetric_difference(members, std::span(&node, 1), std::back_inserter(changed));
  return changed;
}

FamilyScorer::FamilyScorer(const Cases& cases, Scoring scoring)
    : cases_(cases),
      scoring_(scoring),
      charge_(on_grid(scoring.charge())),
      most_entries_(most_entries_for(cases)) {
  for (Index node = 0; node < cases.nodes(); ++node) {
    if (cases.sizes[node] > most_packed_states) {
      unpacked_.push_back(node);
    } else {
      pack(node);
    }
  }
}

void FamilyScorer::pack(Index node) {
  const Index size = cases_.sizes[node];
  if (blocks_.empty() || blocks_.back().used + size - 1 > slots)
    blocks_.push_back({.bits = std::vector<std::uint64_t>(cases_.rows())});
  Block& block = blocks_.back();
  block.nodes.push_back(node);
  std::array<std::uint64_t, most_packed_states> bits{};
  for (Index state = 1; state < size; ++state) bits[state] = bit_of_slot(block.used++);
  std::ranges::transform(block.bits, cases_.columns[node], block.bits.begin(),
                         [&](std::uint64_t others, Code code) { return others | bits[code]; });
}

FamilyScorer::Terms& FamilyScorer::terms_for(std::size_t entries) {
  const bool is_shared = scoring_.kind == Score::bic;
  Terms& terms = terms_[is_shared ? 0 : entries];
  if (terms.known.empty()) {
    const double most = std::min(scoring_.records * cases_.copies, is_shared ? 65'536.0 : 512.0);
    terms = {static_cast<double>(entries), std::vector(static_cast<std::size_t>(most) + 1, ruled_out)};
  }
  return terms;
}

inline double FamilyScorer::term(Terms& terms, Index count) const {
  const bool is_small = count < terms.known.size();
  if (is_small && terms.known[count] != ruled_out) [[likely]]
    return terms.known[count];
  const double value = on_grid(scoring_.of_count(static_cast<double>(count) / cases_.copies, terms.entries));
  if (is_small) terms.known[count] = value;
  return value;
}

double FamilyScorer::score_of(std::span<const Index> table) {
  Terms& terms = terms_for(table.size());
  double sum = -charge_ * static_cast<double>(table.size());
  for (const Index count : table) sum += term(terms, count);
  work_ += 50 + (4 * static_cast<double>(table.size()));
  return sum;
}

void FamilyScorer::count_set(std::span<const Index> members) {
  cells_.assign(cases_.rows(), 0);
  for (const Index member : members) {
    std::ranges::transform(
        cells_, cases_.columns[member], cells_.begin(),
        [size = static_cast<std::uint16_t>(cases_.sizes[member])](std::uint16_t cell, Code code) {
          return static_cast<std::uint16_t>((cell * size) + code);
        });
  }
  totals_.assign(static_cast<std::size_t>(cases_.combinations(members)), 0);
  for (std::size_t row = 0; row < cells_.size(); ++row) totals_[cells_[row]] += cases_.weights[row];
  occupied_.clear();
  for (Index cell = 0; cell < totals_.size(); ++cell) {
    if (totals_[cell] > 0) occupied_.push_back(cell);
  }
  work_ += 2 * static_cast<double>(cells_.size());
}

void FamilyScorer::spill(std::size_t cell) {
  const auto bytes = std::bit_cast<std::array<std::uint8_t, slots>>(tallies_[cell]);
  Index* counts = &counts_[cell * slots];
  for (Index slot = 0; slot < slots; ++slot) counts[slot] += bytes[slot];
  tallies_[cell] = {};
  loads_[cell] = 0;
}

void FamilyScorer::count_block(const Block& block) {
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  if (tallies_.size() < totals_.size()) {
    tallies_.resize(totals_.size());
    loads_.resize(totals_.size());
    counts_.resize(totals_.size() * slots);
  }
  for (const std::size_t cell : occupied_) std::fill_n(&counts_[cell * slots], slots, 0);
  // Held here, or each store would make the compiler fetch them again.
  const std::span<const std::uint64_t> bits = block.bits;
  const std::uint16_t* cells = cells_.data();
  const std::uint8_t* weights = cases_.weights.data();
  Tally* tallies = tallies_.data();
  Index* loads = loads_.data();
  for (std::size_t row = 0; row < bits.size(); ++row) {
    const std::size_t cell = cells[row];
    const std::uint16_t weight = weights[row];
    if (loads[cell] + weight > std::numeric_limits<std::uint8_t>::max()) [[unlikely]]
      spill(cell);
    loads[cell] += weight;
    auto lanes = std::bit_cast<Bytes>(Halves{bits[row], bits[row] >> 4U});
#pragma clang loop unroll(full)
    for (Bytes& counts : tallies[cell]) {
      counts += (lanes & 0x0101) * weight;
      lanes >>= 1;
    }
  }
  for (const Index cell : occupied_) spill(cell);
  work_ += (3 * static_cast<double>(bits.size())) + (30 * static_cast<double>(occupied_.size()));
}

double FamilyScorer::score_in_block(Index node, Index first_slot) {
  const Index size = cases_.sizes[node];
  Terms& terms = terms_for(totals_.size() * size);
  double sum = -charge_ * static_cast<double>(totals_.size() * size);
  for (const std::size_t cell : occupied_) {
    Index rest = totals_[cell];
    for (const Index count : std::span(counts_).subspan((cell * slots) + first_slot, size - 1)) {
      sum += term(terms, count);
      rest -= count;
    }
    sum += term(terms, rest);
  }
  work_ += 20 + (2 * static_cast<double>(occupied_.size() * size));
  return sum;
}

double FamilyScorer::score_alone(Index node) {
  const std::size_t size = cases_.sizes[node];
  const std::vector<Code>& column = cases_.columns[node];
  std::vector<Index> table(totals_.size() * size);
  for (std::size_t row = 0; row < cells_.size(); ++row)
    table[(cells_[row] * size) + column[row]] += cases_.weights[row];
  work_ += 2 * static_cast<double>(cells_.size());
  return score_of(table);
}

const Neighborhood& FamilyScorer::set(const std::vector<Index>& members) {
  work_ += 200;
  if (const auto found = sets_.find(members); found != sets_.end()) return found->second;
  if (sets_.size() * cases_.nodes() > most_kept_scores) sets_.clear();
  count_set(members);
  Neighborhood around{score_of(totals_), std::vector(cases_.nodes(), ruled_out)};
  for (std::size_t stride = totals_.size(); const Index member : members) {
    stride /= cases_.sizes[member];
    around.toggled[member] = score_of(summed_out<Index>(totals_, cases_.sizes[member], stride));
  }
  const auto can_join = [&](Index node) {
    return totals_.size() * cases_.sizes[node] <= most_entries_ && !std::ranges::contains(members, node);
  };
  for (const Block& block : blocks_) {
    if (std::ranges::none_of(block.nodes, can_join)) continue;
    count_block(block);
    for (Index slot = 0; const Index node : block.nodes) {
      if (can_join(node)) around.toggled[node] = score_in_block(node, slot);
      slot += cases_.sizes[node] - 1;
    }
  }
  for (const Index node : unpacked_) {
    if (can_join(node)) around.toggled[node] = score_alone(node);
  }
  return sets_.emplace(members, std::move(around)).first->second;
}

Neighborhood FamilyScorer::family(Index node, std::span<const Index> parents) {
  if (!searches_family(cases_, node, parents)) return {0, std::vector(cases_.nodes(), ruled_out)};
  Neighborhood around = set(toggled(parents, node));
  const Neighborhood& given = set({parents.begin(), parents.end()});
  around.score -= given.score;
  around.toggled[node] = ruled_out;
  for (Index other = 0; other < cases_.nodes(); ++other) {
    if (around.toggled[other] != ruled_out) around.toggled[other] -= given.toggled[other];
  }
  work_ += 4.0 * cases_.nodes();
  return around;
}

}  // namespace forkwise::network_learner
