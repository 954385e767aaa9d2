#include "core/network/factors.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/network/triangulation.hpp"

namespace forkwise {
namespace {

/// P(next | before, cause), where the earlier state wins.
std::vector<double> link_table(std::span<const double> causes, std::size_t states) {
  std::vector<double> table(states * causes.size());
  for (std::size_t before = 0; before < states; ++before) {
    for (std::size_t i = 0; i < causes.size(); ++i) {
      const std::size_t brought = i % states;
      table[(before * causes.size()) + i - brought + std::min(brought, before)] += causes[i];
    }
  }
  return table;
}

}  // namespace

Structure::Structure(const Nodes& nodes, bool has_chains)
    : families(nodes.size()), first_hidden(nodes.size(), none) {
  for (const auto& node : nodes) sizes.push_back(std::max<Index>(static_cast<Index>(node->states.size()), 1));
  for (Index node = 0; node < nodes.size(); ++node) {
    const NetworkNode& source = *nodes[node];
    std::vector<Index> family;
    if (has_chains && source.kind == NodeKind::noisy && source.parents.size() > 1) {
      first_hidden[node] = size();
      for (const Index parent : std::span(source.parents).first(source.parents.size() - 1)) {
        family.insert(family.end(), {parent, size()});
        families.push_back(std::exchange(family, {size()}));
        sizes.push_back(sizes[node]);
      }
      family.push_back(source.parents.back());
    } else if (source.kind != NodeKind::decision) {
      family = source.parents;
    }
    family.push_back(node);
    families[node] = std::move(family);
  }
}

double Structure::entries(Index variable) const { return entries_in(families[variable], sizes); }

bool Structure::fits() const {
  double total = 0;
  for (Index variable = 0; variable < size(); ++variable) {
    if (entries(variable) > limits::network_entries) return false;
    total += entries(variable);
  }
  return total <= 8 * limits::network_entries;
}

std::vector<bool> Structure::ancestry(std::vector<Index> variables) const {
  std::vector<bool> is_in(size());
  while (!variables.empty()) {
    const Index variable = variables.back();
    variables.pop_back();
    if (is_in[variable]) continue;
    is_in[variable] = true;
    for (const Index parent : parents(variable)) variables.push_back(parent);
  }
  return is_in;
}

Conditional::Conditional(std::span<const double> numbers) : values(numbers) {
  double least = std::numeric_limits<double>::max();
  double most = 0;
  for (const double value : numbers) {
    if (value > 0 && value < least) least = value;
    if (value > most) most = value;
  }
  if (most == 0) return;
  floor = std::ilogb(least);
  ceiling = std::ilogb(std::min(most, std::numeric_limits<double>::max())) + 1;
}

Conditional Conditional::owning(std::vector<double> numbers) {
  auto held = std::make_shared<const std::vector<double>>(std::move(numbers));
  Conditional table(*held);
  table.owned = std::move(held);
  return table;
}

void set_tables(Tables& tables, const Structure& structure, const Nodes& nodes, Index node,
                Conditional numbers) {
  const NetworkNode& source = *nodes[node];
  const std::size_t states = source.states.size();
  const auto expansion = [&](const NetworkNode& of, std::span<const double> rows) {
    return Conditional::owning(expanded(nodes, of, rows).value_or(std::vector<double>()));
  };
  if (source.kind == NodeKind::chance || source.kind == NodeKind::utility) {
    tables[node] = std::move(numbers);
  } else if (source.kind == NodeKind::decision) {
    tables[node] = Conditional::owning(std::vector(states, 1.0));
  } else if (structure.first_hidden[node] == none) {
    tables[node] = expansion(source, numbers.values);
  } else {
    std::span<const double> rest = numbers.values;
    for (Index i = 0; i < source.parents.size(); ++i) {
      const std::span<const double> causes = rest.first(structure.sizes[source.parents[i]] * states);
      rest = rest.subspan(causes.size());
      Conditional& link = tables[i + 1 < source.parents.size() ? structure.first_hidden[node] + i : node];
      if (i > 0) {
        link = Conditional::owning(link_table(causes, states));
        continue;
      }
      std::vector<double> with_leak(causes.begin(), causes.end());
      std::ranges::copy(numbers.values.last(states), std::back_inserter(with_leak));
      link = expansion({.kind = NodeKind::noisy, .states = source.states, .parents = {source.parents[0]}},
                       with_leak);
    }
  }
}

std::vector<Index> Evidence::variables() const {
  std::vector<Index> found;
  for (Index variable = 0; variable < states.size(); ++variable) {
    if (states[variable] != none) found.push_back(variable);
  }
  for (const auto& [variable, table] : likelihoods) found.push_back(variable);
  return found;
}

void Evidence::retract(Index variable) {
  states[variable] = none;
  std::erase_if(likelihoods, [&](const auto& each) { return each.first == variable; });
}

}  // namespace forkwise
