#include "tests/core/learning_support.hpp"

#include <cmath>
#include <numeric>

namespace forkwise {
namespace {

std::string letter_name(std::size_t place) { return {static_cast<char>('A' + place)}; }

std::vector<std::string> numbered_states(std::size_t count) {
  std::vector<std::string> states;
  while (states.size() < count) states.push_back("s" + std::to_string(states.size()));
  return states;
}

}  // namespace

Network lettered_network(const ParentLists& parents, const std::vector<std::vector<double>>& tables) {
  Nodes nodes;
  for (Index node = 0; node < parents.size(); ++node) {
    std::size_t states = tables[node].size();
    for (const Index parent : parents[node]) states /= nodes[parent]->states.size();
    nodes.emplace_back(NetworkNode{.name = letter_name(node),
                                   .states = numbered_states(states),
                                   .parents = parents[node],
                                   .table = CellTable{.numbers = tables[node]}});
  }
  return {.nodes = nodes};
}

Network random_lettered_network(Random& random, Index nodes) {
  ParentLists parents(nodes);
  std::vector<std::vector<double>> tables(nodes);
  std::vector<Index> sizes;
  for (Index node = 0; node < nodes; ++node) {
    std::vector<double> row(sizes.emplace_back(2 + random.below(2)));
    std::size_t rows = 1;
    for (Index other = node; other-- > 0 && parents[node].size() < 3;) {
      if (!random.one_in(3)) rows *= sizes[parents[node].emplace_back(other)];
    }
    for (; rows > 0; --rows) {
      for (double& entry : row) entry = std::pow(random.whole(1, 4), 2);
      const double total = std::accumulate(row.begin(), row.end(), 0.0);
      for (const double entry : row) tables[node].push_back(entry / total);
    }
  }
  return lettered_network(parents, tables);
}

Records sampled_records(Random& random, const Network& network, std::size_t rows, double missing) {
  const auto uniform = [&] { return random.below(1'000'000) / 1e6; };
  Records records{.rows = rows};
  for (const auto& node : *network.nodes)
    records.columns.push_back({.name = node->name, .labels = node->states});
  std::vector<Index> states(network.size());
  for (std::size_t row = 0; row < rows; ++row) {
    for (Index node = 0; node < states.size(); ++node) {
      const NetworkNode& each = network[node];
      const double* chances =
          &each.table->numbers[row_of(*network.nodes, each.parents, states) * each.states.size()];
      Index& state = states[node] = 0;
      for (double left = uniform(); state + 1 < each.states.size() && left >= chances[state];)
        left -= chances[state++];
      records.columns[node].codes.push_back(uniform() < missing ? none : state);
    }
  }
  return records;
}

Records spelled_records(const std::vector<std::pair<std::string, Index>>& rows) {
  Records records;
  for (std::size_t place = 0; place < rows.front().first.size(); ++place) {
    Column& column =
        records.columns.emplace_back(Column{.name = letter_name(place), .labels = numbered_states(10)});
    for (const auto& [word, count] : rows)
      column.codes.insert(column.codes.end(), count,
                          word[place] == '?' ? none : static_cast<Index>(word[place] - '0'));
    records.rows = column.codes.size();
  }
  return records;
}

ParentLists parent_lists(const Network& network) {
  ParentLists parents;
  for (const auto& node : *network.nodes) parents.push_back(node->parents);
  return parents;
}

bool is_acyclic_graph(const ParentLists& parents) {
  std::uint64_t placed = 0;
  for (std::size_t pass = 0; pass < parents.size(); ++pass) {
    for (Index node = 0; node < parents.size(); ++node) {
      std::uint64_t needed = 0;
      for (const Index parent : parents[node]) needed |= std::uint64_t{1} << parent;
      if ((needed & ~placed) == 0) placed |= std::uint64_t{1} << node;
    }
  }
  return placed + 1 == std::uint64_t{1} << parents.size();
}

double defined_score(const Records& records, Index node, const std::vector<Index>& parents, Score score,
                     double prior_rows) {
  const std::size_t states = records.columns[node].labels.size();
  std::size_t combinations = 1;
  for (const Index parent : parents) combinations *= records.columns[parent].labels.size();
  std::vector<double> counts(combinations * states);
  for (std::size_t row = 0; row < records.rows; ++row) {
    std::size_t place = 0;
    for (const Index parent : parents)
      place = (place * records.columns[parent].labels.size()) + records.columns[parent].codes[row];
    ++counts[(place * states) + records.columns[node].codes[row]];
  }
  const double for_row = prior_rows / static_cast<double>(combinations);
  const double for_entry = for_row / static_cast<double>(states);
  double bic = -static_cast<double>(combinations * (states - 1)) / 2 * std::log(records.rows);
  double bdeu = 0;
  for (std::size_t first = 0; first < counts.size(); first += states) {
    const std::span<const double> row(&counts[first], states);
    const double total = std::accumulate(row.begin(), row.end(), 0.0);
    bdeu += std::lgamma(for_row) - std::lgamma(for_row + total);
    for (const double count : row) {
      bdeu += std::lgamma(for_entry + count) - std::lgamma(for_entry);
      if (count > 0) bic += count * std::log(count / total);
    }
  }
  return score == Score::bic ? bic : bdeu;
}

double defined_score(const Records& records, const ParentLists& parents, Score score, double prior_rows) {
  double sum = 0;
  for (Index node = 0; node < parents.size(); ++node)
    sum += defined_score(records, node, parents[node], score, prior_rows);
  return sum;
}

}  // namespace forkwise
