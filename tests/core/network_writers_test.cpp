#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/io/network_file.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

using enum NetworkFormat;
using Names = std::vector<std::string>;

constexpr std::array written_formats{bif, xmlbif, xdsl, net};

NetworkFile round_trip(const NetworkFile& file, NetworkFormat format) {
  const std::string text = must(write_network(file, format));
  INFO(text);
  CHECK(network_format_of(text, "") == format);
  return must(read_network(text, format, {}));
}

NetworkNode node_with(std::string name, NodeKind kind, Names states, std::vector<Index> parents,
                      std::vector<double> numbers) {
  return {
      std::move(name), "", "", kind, std::move(states), std::move(parents), CellTable{std::move(numbers)}};
}

NetworkFile file_of(const std::vector<NetworkNode>& nodes) {
  return {.network = {Nodes(nodes.begin(), nodes.end())}};
}

std::vector<double> full_table(const Network& network, const NetworkNode& node) {
  if (!node.is_random()) return node.table->numbers;
  return expanded(*network.nodes, node, node.table->numbers).value_or(std::vector<double>());
}

void fill_at_random(Random& random, const Nodes& nodes, NetworkNode& node) {
  const TableShape shape = shape_of(nodes, node);
  std::vector<double> numbers;
  for (std::size_t row = 0; row < shape.rows; ++row) {
    if (node.kind == NodeKind::utility) {
      numbers.push_back(random.whole(-1000, 1000) / 7 * (random.one_in(4) ? 1e30 : 1));
    } else if (node.kind == NodeKind::deterministic) {
      numbers.push_back(random.below(node.states.size()));
    } else {
      std::vector<double> weights(shape.columns);
      const bool is_inert = node.kind == NodeKind::noisy && !random.one_in(3);
      for (double& weight : weights)
        weight = is_inert ? 0 : random.whole(0, 9) * (random.one_in(4) ? 1e-40 : 1);
      weights.back() += 1;
      const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
      for (const double weight : weights) numbers.push_back(weight / sum);
    }
  }
  node.table = CellTable{std::move(numbers)};
}

/// Each node's note is its place, by which it is known again. Parents may come after their children.
NetworkFile random_file(Random& random, bool decides) {
  const Names awkward{"a",   "a_2", "a b",   "a_b",        " a",    "",     "<5",    ">5",
                      "1",   "-1",  "table", "node",       "é",     "日本", "\"q\"", "x;{y}",
                      "a\\", "%//", "&amp;", "two\nlines", "(0,5]", "\x01"};
  const std::size_t count = 1 + random.below(7);
  Nodes nodes(count);
  NetworkFile file{random.pick(awkward), random.pick(awkward)};
  for (std::size_t place = count; place-- > 0;) {
    NetworkNode node{random.pick(awkward), random.pick(awkward), "place " + std::to_string(place),
                     static_cast<NodeKind>(random.below(decides ? 5 : 3))};
    if (node.kind != NodeKind::utility) node.states.resize(1 + random.below(3));
    for (std::string& state : node.states) state = random.pick(awkward);
    for (Index parent = place + 1; parent < count; ++parent) {
      if (nodes[parent]->kind != NodeKind::utility && random.one_in(2))
        node.parents.insert(random.one_in(2) ? node.parents.begin() : node.parents.end(), parent);
    }
    fill_at_random(random, nodes, node);
    nodes[place] = std::move(node);
    file.network.positions.push_back(
        {static_cast<float>(100 * place), static_cast<float>(random.below(900))});
  }
  file.network.nodes = std::move(nodes);
  return file;
}

TEST_CASE("Every network writer keeps the arcs, the positions and every digit") {
  Random random(11);
  for (int round = 0; round < 240; ++round) {
    const NetworkFormat format = written_formats[round % written_formats.size()];
    const NetworkFile file = random_file(random, format != bif);
    const Network& given = file.network;
    const Network read = round_trip(file, format).network;
    REQUIRE(read.size() == given.size());
    REQUIRE(read.positions.size() == given.size());
    const auto origin = [&](Index node) { return static_cast<Index>(read[node].note.back() - '0'); };
    for (Index place = 0; place < read.size(); ++place) {
      const NetworkNode& original = given[origin(place)];
      std::vector<Index> parents = read[place].parents;
      for (Index& parent : parents) parent = origin(parent);
      CHECK(parents == original.parents);
      CHECK(read[place].states.size() == original.states.size());
      CHECK(std::max(read[place].kind, NodeKind::noisy) == std::max(original.kind, NodeKind::noisy));
      CHECK(full_table(read, read[place]) == full_table(given, original));
      CHECK(read.positions[place] == given.positions[origin(place)]);
    }
  }
}

TEST_CASE("No network writer rounds a small probability away") {
  const NetworkFile file =
      file_of({node_with("fault", NodeKind::chance, {"yes", "no"}, {}, {0.00002, 0.99998}),
               node_with("alarm", NodeKind::chance, {"yes", "no"}, {0}, {0.9, 0.1, 0.00001, 0.99999})});
  for (const NetworkFormat format : written_formats) {
    const Network read = round_trip(file, format).network;
    CHECK(*read.nodes == *file.network.nodes);
    const double true_alarm = read[0].table->numbers[0] * read[1].table->numbers[0];
    const double false_alarm = read[0].table->numbers[1] * read[1].table->numbers[2];
    CHECK(true_alarm / (true_alarm + false_alarm) == near(90000.0 / 139999));
  }
}

TEST_CASE("A legal name is kept, and another gives way to it and lives on as the label") {
  NetworkFile file = file_of({node_with("a b", NodeKind::chance, {"<5", ">5"}, {}, {1, 0}),
                              node_with("a_b", NodeKind::chance, {"x"}, {}, {1})});
  file.name = "Two nodes";
  file.description = "Why & how";
  for (const NetworkFormat format : written_formats) {
    const NetworkFile read = round_trip(file, format);
    CHECK(read.name == file.name);
    CHECK(read.description == file.description);
    CHECK(read.network[0].name == (format == xmlbif ? "a b" : "a_b_2"));
    CHECK(read.network[0].title() == "a b");
    CHECK(read.network[0].states ==
          (format == xmlbif || format == net ? Names{"<5", ">5"} : Names{"lt_5", "gt_5"}));
    CHECK(read.network[1].name == "a_b");
  }
}

TEST_CASE("Only XDSL holds a noisy-OR of forty causes") {
  std::vector<NetworkNode> nodes;
  NetworkNode effect = node_with("effect", NodeKind::noisy, {"on", "off"}, {}, {});
  std::vector<double> numbers;
  for (Index cause = 0; cause < 40; ++cause) {
    nodes.push_back(node_with("c" + std::to_string(cause), NodeKind::chance, {"off", "on"}, {}, {0.5, 0.5}));
    effect.parents.push_back(cause);
    numbers.insert(numbers.end(), {0, 1, 0.25, 0.75});
  }
  numbers.insert(numbers.end(), {0.125, 0.875});
  effect.table = CellTable{numbers};
  nodes.push_back(effect);
  CHECK(round_trip(file_of(nodes), xdsl).network[40] == effect);
  const auto refused = write_network(file_of(nodes), net);
  REQUIRE(!refused.has_value());
  CHECK(Words{}(refused.error()).contains("“effect”"));
}

TEST_CASE("Costs are written as negative payoffs, and what a format lacks is refused") {
  NetworkFile file = file_of({node_with("d", NodeKind::decision, {"go", "stop"}, {}, {}),
                              node_with("cost", NodeKind::utility, {}, {0}, {3, 0})});
  const auto cause = [&](NetworkFormat format) { return write_network(file, format).error_or(Message{}).id; };
  file.network.objective.goal = Goal::minimize;
  CHECK(round_trip(file, net).network[1].table->numbers == std::vector<double>{-3, 0});
  CHECK(cause(bif) == Msg::netfile_bif_decides);
  CHECK(cause(dne) == Msg::netfile_not_written);
  file.network.objective.risk_tolerance = 100;
  CHECK(cause(xdsl) == Msg::netfile_objective);
  file = file_of({node_with("a", NodeKind::chance, {"x"}, {}, {std::nan("")})});
  CHECK(cause(bif) == Msg::netfile_incomplete);
}

}  // namespace
}  // namespace forkwise
