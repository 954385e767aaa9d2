#include "core/network/message_passing.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace forkwise {
namespace {

/// A product that can have a factor taken out again, even a 0, and that does not underflow.
struct Product {
  double logarithm = 0;
  int zeros = 0;

  void include(double factor, int times = 1) {
    zeros += factor > 0 ? 0 : times;
    logarithm += factor > 0 ? times * std::log(factor) : 0;
  }
};

/// Scales the products to add up to 1, and returns the logarithm of their sum.
double to_shares(std::span<const Product> products, std::vector<double>& shares) {
  double most = -std::numeric_limits<double>::infinity();
  for (const Product& each : products) most = each.zeros == 0 ? std::max(most, each.logarithm) : most;
  double total = 0;
  shares.clear();
  for (const Product& each : products)
    total += shares.emplace_back(each.zeros == 0 ? std::exp(each.logarithm - most) : 0);
  for (double& share : shares) share /= total > 0 ? total : 1;
  return most + std::log(total);
}

class Passer {
 public:
  Passer(const Structure& structure, const Tables& tables, const Evidence& evidence)
      : structure_(structure), tables_(tables), sent_(structure.size()), heard_(structure.size()) {
    for (Index variable = 0; variable < structure.size(); ++variable) {
      heard_[variable].resize(structure.sizes[variable]);
      for (Index state = 0; state < structure.sizes[variable] && evidence.states[variable] != none; ++state)
        heard_[variable][state].include(state == evidence.states[variable] ? 1 : 0);
      for (const Index member : structure.families[variable])
        sent_[variable].emplace_back(structure.sizes[member], 1.0);
    }
    for (const auto& [variable, table] : evidence.likelihoods) {
      for (std::size_t state = 0; state < table.values.size(); ++state)
        heard_[variable][state].include(table.values[state]);
    }
  }

  Passing run(Index rounds) && {
    const std::vector<Index> order = outward_order();
    while (result_.rounds < rounds && !result_.has_settled) {
      // Damping calms messages that swing.
      const double damping = ++result_.rounds > 15 ? 0.5 : 0;
      change_ = 0;
      for (const Index table : std::views::reverse(order)) send(table, damping);
      for (const Index table : order) send(table, damping);
      result_.has_settled = !result_.has_loops || change_ < 1e-10;
    }
    conclude();
    return std::move(result_);
  }

 private:
  /// Breadth first, so that on a tree one round is enough.
  std::vector<Index> outward_order() {
    std::vector<std::vector<Index>> neighbors(structure_.size());
    std::size_t links = 0;
    for (Index variable = 0; variable < structure_.size(); ++variable) {
      for (const Index parent : structure_.parents(variable)) {
        neighbors[variable].push_back(parent);
        neighbors[parent].push_back(variable);
        ++links;
      }
    }
    std::vector<Index> order;
    std::vector<bool> is_met(structure_.size());
    for (Index start = 0; start < structure_.size(); ++start) {
      if (is_met[start]) continue;
      is_met[start] = true;
      ++links;
      order.push_back(start);
      for (std::size_t next = order.size() - 1; next < order.size(); ++next) {
        for (const Index other : neighbors[order[next]]) {
          if (!is_met[other]) order.push_back(other);
          is_met[other] = true;
        }
      }
    }
    result_.has_loops = links > structure_.size();
    return order;
  }

  /// What each member of a family has heard from all other tables. Returns the logarithm of their scales.
  double listen(Index table) {
    const std::vector<Index>& family = structure_.families[table];
    incoming_.resize(family.size());
    double scale = 0;
    for (std::size_t i = 0; i < family.size(); ++i) {
      others_ = heard_[family[i]];
      for (std::size_t state = 0; state < others_.size(); ++state)
        others_[state].include(sent_[table][i][state], -1);
      scale += to_shares(others_, incoming_[i]);
    }
    return scale;
  }

  /// For each member, the table times what the other members have heard. Returns the sum over everything.
  double weigh(Index table) {
    const std::size_t members = incoming_.size();
    outgoing_.resize(members);
    for (std::size_t i = 0; i < members; ++i) outgoing_[i].assign(incoming_[i].size(), 0);
    std::vector<Index> states(members);
    std::vector<double> before(members + 1);
    double total = 0;
    for (const double entry : tables_[table].values) {
      if (entry > 0) {
        before[0] = entry;
        for (std::size_t i = 0; i < members; ++i) before[i + 1] = before[i] * incoming_[i][states[i]];
        total += before[members];
        double after = 1;
        for (std::size_t i = members; i-- > 0;) {
          outgoing_[i][states[i]] += before[i] * after;
          after *= incoming_[i][states[i]];
        }
      }
      for (std::size_t i = members; i-- > 0;) {
        if (++states[i] < incoming_[i].size()) break;
        states[i] = 0;
      }
    }
    return total;
  }

  void send(Index table, double damping) {
    listen(table);
    weigh(table);
    for (const auto& [member, fresh, sent] :
         std::views::zip(structure_.families[table], outgoing_, sent_[table])) {
      const double most = std::ranges::max(fresh);
      for (std::size_t state = 0; state < fresh.size(); ++state) {
        // A 0 is certain, and anything else must not become one by underflow.
        const double value =
            fresh[state] > 0 ? std::max(std::lerp(fresh[state] / most, sent[state], damping), 1e-150) : 0;
        change_ = std::max(change_, std::abs(value - sent[state]));
        heard_[member][state].include(std::exchange(sent[state], value), -1);
        heard_[member][state].include(value);
      }
    }
  }

  void conclude() {
    Beliefs& beliefs = result_.beliefs;
    beliefs.shares.resize(structure_.size());
    std::vector<double> totals;
    for (Index variable = 0; variable < structure_.size(); ++variable)
      totals.push_back(to_shares(heard_[variable], beliefs.shares[variable]));
    for (Index table = 0; table < structure_.size(); ++table) {
      beliefs.log_evidence += totals[table] + listen(table);
      beliefs.log_evidence += std::log(weigh(table));
      for (const Index member : structure_.families[table]) beliefs.log_evidence -= totals[member];
      result_.support.push_back(incoming_.back());
    }
  }

  const Structure& structure_;
  const Tables& tables_;
  std::vector<std::vector<std::vector<double>>> sent_;  // by table, and by member of its family
  std::vector<std::vector<Product>> heard_;  // by variable: all that was sent to it, and its evidence
  std::vector<Product> others_;
  std::vector<std::vector<double>> incoming_;
  std::vector<std::vector<double>> outgoing_;
  double change_ = 0;
  Passing result_;
};

}  // namespace

Passing pass_messages(const Structure& structure, const Tables& tables, const Evidence& evidence,
                      Index rounds) {
  return Passer(structure, tables, evidence).run(rounds);
}

}  // namespace forkwise
