// Learning networks where values are missing or nodes are hidden.
#include <cmath>

#include "core/learn/completion.hpp"
#include "core/learn/em.hpp"
#include "tests/core/learning_support.hpp"

namespace forkwise {
namespace {

using network_learner::Cases;
using network_learner::FamilyTables;

Cases cases_from(const Records& records) {
  Cases cases{.weights = std::vector<std::uint8_t>(records.rows, 1)};
  for (const Column& column : records.columns) {
    cases.sizes.push_back(static_cast<Index>(column.labels.size()));
    cases.columns.emplace_back(column.codes.begin(), column.codes.end());  // `none` becomes `unseen`
  }
  return network_learner::grouped(cases);
}

FamilyTables family_tables(const Network& network) {
  FamilyTables tables;
  for (const auto& node : *network.nodes) tables.push_back(node->table->numbers);
  return tables;
}

/// By listing every way to fill in each row.
network_learner::Expected expected_by_listing(const Network& network, const Records& records) {
  network_learner::Expected sum;
  for (const auto& node : *network.nodes) sum.counts.emplace_back(node->table->size());
  const FamilyTables tables = family_tables(network);
  const ParentLists parents = parent_lists(network);
  for (std::size_t row = 0; row < records.rows; ++row) {
    std::vector<bool> counts(network.size());
    std::size_t ways = 1;
    for (Index node = network.size(); node-- > 0;) {
      const bool is_missing = records.columns[node].is_missing(row);
      if (is_missing) ways *= network[node].states.size();
      if (!is_missing) counts[node] = true;
      for (const Index parent : parents[node]) counts[parent] = counts[parent] || counts[node];
    }
    std::vector<std::size_t> places;
    std::vector<double> chances(ways, 1);
    std::vector<Index> states(network.size());
    double total = 0;
    for (std::size_t way = 0; way < ways; ++way) {
      for (std::size_t node = 0, rest = way; node < states.size(); ++node) {
        const Column& column = records.columns[node];
        states[node] = column.codes[row];
        if (states[node] == none)
          states[node] = std::exchange(rest, rest / column.labels.size()) % column.labels.size();
        places.push_back((row_of(*network.nodes, parents[node], states) * column.labels.size()) +
                         states[node]);
        chances[way] *= tables[node][places.back()];
      }
      total += chances[way];
    }
    sum.log_likelihood += std::log(total);
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (counts[i % states.size()])
        sum.counts[i % states.size()][places[i]] += chances[i / states.size()] / total;
    }
  }
  return sum;
}

double largest_difference(const FamilyTables& a, const FamilyTables& b) {
  double most = 0;
  for (std::size_t node = 0; node < a.size(); ++node) {
    for (std::size_t i = 0; i < a[node].size(); ++i)
      most = larger(most, std::abs(a[node][i] - b.at(node).at(i)));
  }
  return most;
}

/// Each node depends on the one before, and the last on the first too. Its 11 unseen nodes have 2,048
/// combinations, which are too many to be listed.
Network ring_network() {
  ParentLists parents{{}};
  FamilyTables tables{{0.3, 0.7}};
  for (Index node = 1; node < 11; ++node) {
    parents.push_back({node - 1});
    tables.push_back({0.97, 0.03, 0.05, 0.95});
  }
  parents.push_back({10, 0});
  tables.push_back({0.9, 0.1, 0.2, 0.8, 0.3, 0.7, 0.6, 0.4});
  return lettered_network(parents, tables);
}

/// A is the one cause of five others.
Network hidden_cause_network() {
  FamilyTables tables(6, {0.9, 0.1, 0.15, 0.85});
  tables[0] = {0.3, 0.7};
  return lettered_network({{}, {0}, {0}, {0}, {0}, {0}}, tables);
}

TEST_CASE("Expected counts and the likelihood are those of listing every way to fill in each row") {
  Random random(11);
  for (int turn = 0; turn < 6; ++turn) {
    const Network network = turn == 0 ? ring_network() : random_lettered_network(random, 6);
    Records records =
        turn == 0 ? spelled_records({{"???????????1", 2}}) : sampled_records(random, network, 25, 0.4);
    for (Index node = 0; node < network.size(); ++node) records.columns[node].labels = network[node].states;
    const Cases cases = cases_from(records);
    const ParentLists parents = parent_lists(network);
    const auto found =
        must(network_learner::Expectation(cases, parents, {}).under(family_tables(network), {}));
    const auto listed = expected_by_listing(network, records);
    CHECK(found.log_likelihood == near(listed.log_likelihood));
    CHECK(largest_difference(found.counts, listed.counts) < 1e-10);
  }
}

TEST_CASE("No round of EM lowers the likelihood") {
  Random random(12);
  const Network network = random_lettered_network(random, 5);
  const Cases cases = cases_from(sampled_records(random, network, 80, 0.4));
  const ParentLists parents = parent_lists(network);
  const network_learner::TableFitter fitter(cases, parents, {});
  const network_learner::TablePrior no_prior{0, std::vector<network_learner::Opinion>(5)};
  auto fit = must(fitter.fit(no_prior, {.rounds = 0}, Stream(1, ""), {}));
  for (int round = 0; round < 15; ++round) {
    const double before = fit.log_likelihood;
    fit = must(fitter.refine(fit.tables, no_prior, {.rounds = 1}, {}));
    CHECK(fit.log_likelihood > before);
  }
}

TEST_CASE("Where only a cause is missing, EM reaches the closed form") {
  // The likelihood splits into P(B), from all rows, and P(A | B), from the complete ones.
  const Records records = spelled_records({{"00", 6}, {"10", 2}, {"01", 1}, {"11", 3}, {"?0", 2}, {"?1", 6}});
  const auto learned =
      must(learn_network(records, {.search = Search::given, .prior_rows = 0, .required = {{"A", "B"}}}));
  CHECK(learned.network[0].table->numbers[0] == doctest::Approx((0.5 * 0.75) + (0.5 * 0.25)).epsilon(1e-3));
  CHECK(learned.network[1].table->numbers[0] == doctest::Approx(0.75).epsilon(1e-3));
  CHECK(learned.log_likelihood ==
        doctest::Approx((20 * std::log(0.5)) + (9 * std::log(0.75)) + (3 * std::log(0.25))));
  CHECK(learned.missing_cells == 8);
}

TEST_CASE("With 20% of the cells missing, EM recovers the tables and structural EM the arcs") {
  Random random(13);
  const Network truth = lettered_network(
      {{}, {}, {0, 1}, {2}},
      {{0.5, 0.5}, {0.4, 0.6}, {0.9, 0.1, 0.6, 0.4, 0.5, 0.5, 0.1, 0.9}, {0.7, 0.2, 0.1, 0.1, 0.3, 0.6}});
  const Records records = sampled_records(random, truth, 10'000, 0.2);
  const auto given = must(
      learn_network(records, {.search = Search::given, .required = {{"A", "C"}, {"B", "C"}, {"C", "D"}}}));
  // The rarest row of a table has about 1,000 complete records: three standard errors are 0.047.
  CHECK(largest_difference(family_tables(given.network), family_tables(truth)) < 0.047);
  CHECK(given.em_rounds > 1);
  const auto sought = must(learn_network(sampled_records(random, truth, 1'500, 0.2), {}));
  CHECK(parent_lists(sought.network) == parent_lists(truth));
}

TEST_CASE("Filled-in states follow their posterior") {
  const Network network = ring_network();
  Records records = spelled_records({{"???????????1", 100}, {"??????0????0", 100}});
  for (Column& column : records.columns) column.labels.resize(2);
  const ParentLists parents = parent_lists(network);
  const Cases cases = cases_from(records);
  const Cases whole = network_learner::completed(cases, parents, family_tables(network), Stream(1, ""), {});
  CHECK(whole.is_complete());
  const auto expected =
      must(network_learner::Expectation(cases, parents, {}).under(family_tables(network), {}));
  // Of 2,000 draws that count a tenth each, four standard errors are at most 9.
  CHECK(largest_difference(network_learner::seen_counts(whole, parents), expected.counts) < 9);
}

TEST_CASE("A hidden cause is found, and an expert's tables say which of its states is which") {
  Random random(14);
  const Network truth = hidden_cause_network();
  Records records = sampled_records(random, truth, 1'500);
  records.columns.erase(records.columns.begin());

  const auto sought = must(learn_network(records, {.search = Search::hill_climb, .hidden = {{"H"}}}));
  CHECK(sought.arcs.size() == 5);
  CHECK(std::ranges::all_of(sought.arcs, [](const ArcSupport& arc) { return arc.from == 5 || arc.to == 5; }));
  CHECK(std::abs(std::ranges::min(network_solution(sought.network).beliefs.shares[5]) - 0.3) < 0.05);
  CHECK(sought.missing_cells == 0);

  FamilyTables rough(6, {0.6, 0.4, 0.4, 0.6});
  rough[0] = {0.5, 0.5};
  const auto given = must(learn_network(
      records, {.search = Search::given, .known = lettered_network(parent_lists(truth), rough)}));
  CHECK(largest_difference(family_tables(given.network), family_tables(truth)) < 0.06);
}

TEST_CASE("Neither missing values nor a hidden node make arcs out of noise") {
  Random random(15);
  const Network noise = lettered_network(ParentLists(4), FamilyTables(4, {0.5, 0.3, 0.2}));
  CHECK(must(learn_network(sampled_records(random, noise, 200, 0.2), {})).arcs.empty());
  const auto hidden = must(learn_network(sampled_records(random, noise, 100), {.hidden = {{"H"}}}));
  CHECK(hidden.arcs.empty());
  CHECK(hidden.remarks.at(0).id == Msg::hidden_nodes_idle);
}

TEST_CASE("Records that an expert holds impossible are still learned from") {
  const Network known = lettered_network({{}, {0}}, {{1, 0}, {1, 0, 1, 0}});
  const auto learned =
      must(learn_network(spelled_records({{"?1", 5}, {"10", 5}}), {.search = Search::given, .known = known}));
  CHECK(std::isfinite(learned.bic));
  CHECK(network_solution(learned.network).beliefs.shares[1][1] > 0.3);
}

}  // namespace
}  // namespace forkwise
