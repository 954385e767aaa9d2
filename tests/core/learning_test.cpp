// Learning networks from complete records: tables, searches, rules and confidence.
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/api/learned_network_json.hpp"
#include "core/learn/family_scorer.hpp"
#include "core/limits.hpp"
#include "core/report/learned_network.hpp"
#include "tests/core/learning_support.hpp"

namespace forkwise {
namespace {

/// A → C ← B, and C → D.
Network collider_network() {
  return lettered_network(
      {{}, {}, {0, 1}, {2}},
      {{0.5, 0.5}, {0.4, 0.6}, {0.95, 0.05, 0.5, 0.5, 0.5, 0.5, 0.05, 0.95}, {0.9, 0.1, 0.2, 0.8}});
}

std::string learning_refusal(const Records& records, const NetworkLearning& options) {
  const auto learned = learn_network(records, options);
  REQUIRE_FALSE(learned.has_value());
  return Words{}(learned.error());
}

/// Of all the acyclic graphs on four nodes whose every family `allows` lets through.
double best_of_all_graphs(const Records& records, Score score,
                          const std::function<bool(Index, const std::vector<Index>&)>& allows) {
  std::array<std::vector<std::pair<std::vector<Index>, double>>, 4> families;
  for (Index node = 0; node < 4; ++node) {
    for (Index bits = 0; bits < 16; ++bits) {
      std::vector<Index> parents;
      for (Index other = 0; other < 4; ++other) {
        if (((bits >> other) & 1U) != 0) parents.push_back(other);
      }
      if (!std::ranges::contains(parents, node) && allows(node, parents))
        families[node].emplace_back(parents, defined_score(records, node, parents, score));
    }
  }
  double best = -1e300;
  for (const auto& a : families[0]) {
    for (const auto& b : families[1]) {
      for (const auto& c : families[2]) {
        for (const auto& d : families[3]) {
          const double sum = a.second + b.second + c.second + d.second;
          if (sum > best && is_acyclic_graph({a.first, b.first, c.first, d.first})) best = sum;
        }
      }
    }
  }
  return best;
}

/// With the arc from `a` to `b` (way 1), from `b` to `a` (way 2) or neither, in place of any between them.
ParentLists with_pair_set(ParentLists graph, Index a, Index b, int way) {
  std::erase(graph[a], b);
  std::erase(graph[b], a);
  if (way == 1) graph[b].push_back(a);
  if (way == 2) graph[a].push_back(b);
  return graph;
}

TEST_CASE("With given arcs, tables are counts plus the prior, and BIC is as defined") {
  const Records records = spelled_records({{"00", 3}, {"01", 1}, {"11", 4}});
  const auto learned =
      must(learn_network(records, {.search = Search::given, .prior_rows = 4, .required = {{"A", "B"}}}));
  CHECK(learned.network[0].states == std::vector<std::string>{"s0", "s1"});
  // Four rows of prior are one for each entry of B's table.
  const std::vector<double>& table = learned.network[1].table->numbers;
  CHECK(table[0] == near(4.0 / 6));
  CHECK(table[2] == near(1.0 / 6));
  const double likelihood = (8 * std::log(0.5)) + (3 * std::log(0.75)) + std::log(0.25);
  CHECK(learned.log_likelihood == near(likelihood));
  CHECK(learned.bic == near(likelihood - (1.5 * std::log(8))));
  const double apart = (8 * std::log(0.5)) + (3 * std::log(3.0 / 8)) + (5 * std::log(5.0 / 8)) - std::log(8);
  CHECK(learned.arcs.at(0).gain == near(learned.bic - apart));
  CHECK(learned.em_rounds == 0);
}

TEST_CASE("An expert's rows count as so many records, and the expert's network keeps its looks") {
  Network known = lettered_network({{}, {0}}, {{0.5, 0.3, 0.2}, {0.2, 0.8, 0.6, 0.4, 0.9, 0.1}});
  known.positions = {{1, 2}, {3, 4}};
  change(known.nodes, [](Nodes& nodes) { change(nodes[1], [](NetworkNode& node) { node.note = "Mine"; }); });
  const Records records = spelled_records({{"000", 3}, {"011", 1}, {"110", 4}});
  NetworkLearning options{.search = Search::given, .prior_rows = 10, .known = known};
  const auto learned = must(learn_network(records, options));
  REQUIRE(learned.network.size() == 2);
  const std::vector<double>& table = learned.network[1].table->numbers;
  CHECK(table[0] == near((3 + 2) / 14.0));
  CHECK(table[2] == near((0 + 6) / 14.0));
  CHECK(table[4] == near(0.9));
  CHECK(learned.network.positions == known.positions);
  CHECK(learned.network[1].note.starts_with("Mine\nSupport"));
  CHECK(learned.remarks.at(0).id == Msg::columns_not_in_network);

  options.known = learned.network;
  CHECK(must(learn_network(records, options)).network[1].note == learned.network[1].note);
  CHECK(learning_refusal(spelled_records({{"02", 1}}), options).contains("“s2”"));
}

TEST_CASE("An influence diagram learns its chances and keeps its decisions and utilities") {
  Network known = lettered_network({{}, {0}, {1}}, {{0.5, 0.5}, {0.5, 0.5, 0.5, 0.5}, {7, 9}});
  change(known.nodes, [](Nodes& nodes) {
    change(nodes[0], [](NetworkNode& node) {
      node = {.name = "A", .kind = NodeKind::decision, .states = node.states};
    });
    change(nodes[2], [](NetworkNode& node) {
      node.kind = NodeKind::utility;
      node.states.clear();
    });
  });
  const Records records = spelled_records({{"00", 3}, {"01", 1}, {"11", 4}});
  const auto learned =
      must(learn_network(records, {.search = Search::given, .prior_rows = 0, .known = known}));
  CHECK(learned.network[0] == known[0]);
  CHECK(learned.network[2] == known[2]);
  CHECK(network_solution(learned.network).course.value == near(9));
  CHECK(learning_refusal(records, {.known = known}).contains("decisions"));
}

TEST_CASE("Every neighbor of a family is scored as defined, for few states and for many") {
  Random random(1);
  const std::vector<Index> sizes{2, 32, 3, 40, 30, 1, 9};
  Records records{.rows = 700};
  network_learner::Cases cases{.sizes = sizes, .weights = std::vector<std::uint8_t>(records.rows, 1)};
  for (const Index size : sizes) {
    Column& column = records.columns.emplace_back(Column{.labels = std::vector<std::string>(size)});
    // Over half of the rows are alike, which is more than one weight can hold.
    for (std::size_t row = 0; row < records.rows; ++row)
      column.codes.push_back(row < 400 ? size - 1 : random.below(size));
    cases.columns.emplace_back(column.codes.begin(), column.codes.end());
  }
  cases = network_learner::grouped(cases);
  CHECK(cases.rows() <= 302);
  for (const Score score : {Score::bic, Score::bdeu}) {
    network_learner::FamilyScorer scorer(cases, {score, 3, 700});
    const std::vector<Index> parents{2, 6};
    const auto around = scorer.family(0, parents);
    CHECK(std::abs(around.score - defined_score(records, 0, parents, score, 3)) < 0.01);
    for (Index other = 1; other < sizes.size(); ++other) {
      const double defined = defined_score(records, 0, network_learner::toggled(parents, other), score, 3);
      CHECK(std::abs(around.toggled[other] - defined) < 0.02);
    }
  }
}

TEST_CASE("The default search finds the best of all graphs on four nodes, also under rules") {
  Random random(2);
  for (int turn = 0; turn < 8; ++turn) {
    const Records records = sampled_records(random, random_lettered_network(random, 4), 500);
    NetworkLearning options{.score = turn % 2 == 0 ? Score::bic : Score::bdeu};
    const bool has_rules = turn >= 5;
    if (has_rules)
      options = {
          .score = options.score, .most_parents = 2, .required = {{"D", "A"}}, .forbidden = {{"B", "C"}}};
    const auto allows = [&](Index node, const std::vector<Index>& parents) {
      return !has_rules || (parents.size() <= 2 && (node != 0 || std::ranges::contains(parents, 3)) &&
                            (node != 2 || !std::ranges::contains(parents, 1)));
    };
    const auto learned = must(learn_network(records, options));
    const ParentLists found = parent_lists(learned.network);
    CHECK(defined_score(records, found, options.score) ==
          near(best_of_all_graphs(records, options.score, allows)));
    CHECK(learned.bic == near(defined_score(records, found)));
  }
}

TEST_CASE("Hill climbing ends where no one change of an arc gains") {
  Random random(3);
  const Records records = sampled_records(random, random_lettered_network(random, 6), 400);
  const auto learned = must(learn_network(records, {.search = Search::hill_climb}));
  CHECK(learned.arcs.size() > 2);
  for (Index a = 0; a < 6; ++a) {
    for (Index b = 0; b < a; ++b) {
      for (int way = 0; way < 3; ++way) {
        const ParentLists other = with_pair_set(parent_lists(learned.network), a, b, way);
        if (is_acyclic_graph(other)) CHECK(defined_score(records, other) < learned.bic + 1e-3);
      }
    }
  }
}

TEST_CASE("mi-mdl does as its definition says") {
  Random random(4);
  for (int turn = 0; turn < 4; ++turn) {
    const Records records =
        sampled_records(random, turn == 0 ? collider_network() : random_lettered_network(random, 4), 400);
    std::vector<std::tuple<double, Index, Index>> pairs;
    for (Index b = 0; b < 4; ++b) {
      for (Index a = 0; a < b; ++a) {
        const auto added = static_cast<double>((records.columns[a].labels.size() - 1) *
                                               (records.columns[b].labels.size() - 1));
        pairs.emplace_back(
            defined_score(records, b, {}) - defined_score(records, b, {a}) - (added * std::log(400) / 2), a,
            b);
      }
    }
    std::ranges::sort(pairs);
    const auto with = [&](const ParentLists& graph, std::size_t pair, int way) {
      return with_pair_set(graph, std::get<1>(pairs[pair]), std::get<2>(pairs[pair]), way);
    };
    ParentLists best(4);
    const auto consider = [&](const ParentLists& graph) {
      if (is_acyclic_graph(graph) && defined_score(records, graph) > defined_score(records, best) + 1e-6)
        best = graph;
    };
    for (int ways = 0; ways < 9; ++ways) consider(with(with(ParentLists(4), 0, ways / 3), 1, ways % 3));
    for (std::size_t pair = 2; pair < pairs.size(); ++pair) {
      for (const int way : {1, 2}) consider(with(best, pair, way));
    }
    CHECK(must(learn_network(records, {.search = Search::mi_mdl})).bic == near(defined_score(records, best)));
  }
}

TEST_CASE("Every search keeps to the required and forbidden arcs, and the most parents") {
  Random random(5);
  for (const double missing : {0.0, 0.1}) {
    const Records records = sampled_records(random, collider_network(), 300, missing);
    for (const Search search : {Search::automatic, Search::hill_climb, Search::mi_mdl}) {
      const ParentLists found =
          parent_lists(must(learn_network(records, {.search = search,
                                                    .most_parents = 1,
                                                    .required = {{"b", "A"}},
                                                    .forbidden = {{"C", "D"}, {"D", "C"}}}))
                           .network);
      CHECK(found[0] == std::vector<Index>{1});
      CHECK(found[2] != std::vector<Index>{3});
      CHECK(found[3] != std::vector<Index>{2});
      CHECK(std::ranges::all_of(found, [](const auto& parents) { return parents.size() <= 1; }));
      CHECK(is_acyclic_graph(found));
    }
  }
}

TEST_CASE("What cannot be learned is refused, with the cause") {
  Records records = spelled_records({{"000", 1}, {"111", 1}});
  records.columns[2].name = "Smoker";
  CHECK(learning_refusal(records, {.required = {{"Smokr", "A"}}}).contains("Did you mean “Smoker”?"));
  CHECK(learning_refusal(records, {.required = {{"A", "B"}, {"B", "A"}}}).contains("A → B → A"));
  CHECK(learning_refusal(records, {.required = {{"A", "A"}}}).contains("A → A"));
  CHECK(
      learning_refusal(records, {.required = {{"A", "B"}}, .forbidden = {{"A", "B"}}}).contains("forbidden"));
  CHECK(learning_refusal(records, {.most_parents = 0, .required = {{"A", "B"}}}).contains("most parents"));
  CHECK(learning_refusal(records, {.hidden = {{"A"}}}).contains("name of its own"));
  CHECK(learning_refusal(records, {.prior_rows = withheld}).contains("prior"));
  CHECK(learning_refusal(records, {.score = Score::bdeu, .prior_rows = 0}).contains("BDeu"));
  CHECK(learning_refusal(records, {.bins = 1}).contains("ranges"));
  CHECK(learning_refusal({}, {}).contains("no rows"));
  CHECK(learning_refusal(spelled_records({{"??", 2}}), {}).contains("no column"));
  records.columns.resize(limits::searched_nodes + 1, records.columns[0]);
  CHECK(learning_refusal(records, {}).contains("2,000 columns"));
}

TEST_CASE("Pure noise gives no arcs, or from a plain search a warning") {
  Random random(6);
  const Network noise = lettered_network(ParentLists(16), std::vector(16, std::vector{0.5, 0.5}));
  const Records records = sampled_records(random, noise, 200);
  // Among 120 pairs, BIC alone is expected to let two or three through.
  CHECK(must(learn_network(records, {.search = Search::hill_climb})).remarks.at(0).id ==
        Msg::arcs_may_be_chance);
  const auto learned = must(learn_network(records, {}));
  CHECK(learned.arcs.empty());
  CHECK(learned.remarks.at(0).id == Msg::no_arc_stands_out);
}

TEST_CASE("Resamples are sure of strong arcs, and not of a direction that the records leave open") {
  Random random(7);
  const Network pair = lettered_network({{}, {0}}, {{0.5, 0.5}, {0.9, 0.1, 0.1, 0.9}});
  const ArcSupport open =
      must(learn_network(sampled_records(random, pair, 100), {.search = Search::hill_climb, .resamples = 60}))
          .arcs.at(0);
  CHECK(open.confidence == 1);
  CHECK(std::abs(open.direction - 0.5) < 0.2);  // three standard errors

  const auto learned =
      must(learn_network(sampled_records(random, collider_network(), 1000), {.resamples = 8}));
  CHECK(parent_lists(learned.network) == parent_lists(collider_network()));
  for (const ArcSupport& arc : learned.arcs) CHECK(arc.confidence * arc.direction > 0.7);

  // G is 4.0 against BIC's 4.6, so nearly half of the resamples have the arc.
  const auto weak = must(learn_network(spelled_records({{"00", 30}, {"01", 20}, {"10", 20}, {"11", 30}}),
                                       {.search = Search::hill_climb, .resamples = 100}));
  CHECK(weak.arcs.empty());
  REQUIRE(weak.doubtful.size() == 1);
  CHECK(std::abs(weak.doubtful[0].confidence - 0.45) < 0.15);
}

TEST_CASE("Learning reports rising progress, and stops when it is told to") {
  Random random(8);
  const Records records = sampled_records(random, collider_network(), 60, 0.1);
  const NetworkLearning options{.resamples = 1};
  std::vector<double> heard;
  std::size_t most = none;
  const Progress::Listener listener = [&](double fraction) {
    heard.push_back(fraction);
    return heard.size() < most;
  };
  REQUIRE(learn_network(records, options, Progress(listener)).has_value());
  CHECK(std::ranges::is_sorted(heard));
  CHECK(heard.back() == 1);
  const std::size_t calls = heard.size();
  for (most = 1; most <= calls; most += 1 + (most / 2)) {
    heard.clear();
    CHECK_FALSE(learn_network(records, options, Progress(listener)).has_value());
    CHECK(heard.size() == most);
  }
}

TEST_CASE("A learned network's report and JSON give its arcs and its score") {
  const NetworkLearning options{.required = {{"B", "A"}}, .resamples = 2};
  const auto learned = must(learn_network(spelled_records({{"00", 50}, {"11", 50}}), options));
  const double bic = (100 * std::log(0.5)) - (1.5 * std::log(100));
  const auto json = nlohmann::json::parse(to_json(learned));
  CHECK(json["arcs"].dump() == R"([["B","A"]])");
  CHECK(json["bic"].get<double>() == near(bic));
  CHECK(json["support"][0]["confidence"].get<double>() == 1);

  const Words words;
  ReportWriter out(words, on_screen);
  write_learning(out, learned);
  CHECK_FALSE(std::get<Verdict>(out.report.blocks.front()).recommends);
  CHECK(std::get<Listing>(out.report.blocks.at(5)).rows.at(0).at(2).text ==
        "67.01");  // 100 ln 2 - ln 100 / 2
  CHECK(learning_summary(words, learned, options).contains("−76.2"));
  CHECK(learned.network[0].note.ends_with("From B: a gain of 67.01 in the score, and a confidence of 100%."));
}

}  // namespace
}  // namespace forkwise
