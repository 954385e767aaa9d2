#include "core/api/network_job.hpp"
#include "core/api/worker.hpp"
#include "core/convert/register_to_network.hpp"
#include "core/io/node_sheet.hpp"
#include "core/report/layout.hpp"
#include "core/report/render.hpp"
#include "core/report/reports.hpp"
#include "core/scene/network_layout.hpp"
#include "core/scene/typeset.hpp"
#include "tests/core/network_support.hpp"

namespace forkwise {
namespace {

std::map<std::vector<Index>, double> joint_of(const Network& network) {
  std::map<std::vector<Index>, double> joint;
  for_each_world(network, [&](std::span<const Index> states, double weight) {
    joint[{states.begin(), states.end()}] = weight;
  });
  return joint;
}

std::expected<Network, Message> reversed(const Workbook& workbook, Index from, Index to) {
  const Result result = result_of(workbook);
  const auto& solved = std::get<SolvedNetwork>(result.solved);
  return with_arc_reversed(*solved.plan, solved.slots, from, to);
}

Network edited(Network network, const ModelEdit& edit) {
  apply(network, edit);
  return network;
}

TEST_CASE("Reversing an arc keeps the joint distribution, unless it would close a cycle") {
  Random random(8);
  int reversals = 0;
  for (int run = 0; run < 120; ++run) {
    const Network network = random_network(random, {.nodes = 5});
    const Index to = random.below(network.size());
    if (network[to].parents.empty()) continue;
    const Index from = random.pick(network[to].parents);
    const auto turned = reversed(book_of(network), from, to);
    CHECK(turned.has_value() !=
          leads_to(*edited(network, Remove{{Field::net_arc, 1, to, from}}).nodes, from, to));
    if (!turned) continue;
    ++reversals;
    CHECK(std::ranges::contains((*turned)[from].parents, to));
    auto after = joint_of(*turned);
    for (const auto& [states, weight] : joint_of(network)) CHECK(after[states] == near(weight));
  }
  CHECK(reversals > 40);
}

TEST_CASE("A reversed arc still follows its variables") {
  const Network network =
      network_of(R"("nodes": [{"name": "Ill", "states": ["yes", "no"], "table": [["p", "#"]]},
    {"name": "Test", "states": ["+", "-"], "parents": ["Ill"], "observed": "+", "table": [[0.9, "#"], [0.1, "#"]]}])");
  const Network turned = must(reversed(book_of(network, {{"p", "0.5"}}), 0, 1));
  CHECK(network_solution(book_of(turned, {{"p", "0.1"}})).beliefs.shares[0][0] == near(0.09 / (0.09 + 0.09)));
}

TEST_CASE("An arc that would close a cycle is refused, with the cycle") {
  const Network chain = network_of(R"("nodes": [{"name": "A", "states": ["x"]},
    {"name": "B", "states": ["x"], "parents": ["A"]}, {"name": "C", "states": ["x"], "parents": ["B"]}])");
  const Insert back{{Field::net_arc, 1, 0, 2}};
  CHECK(Words{}(fault_in_edit(chain, back).value_or(Message{})).contains("A → B → C → A"));
  CHECK(edited(chain, back) == chain);
}

TEST_CASE("A new arc, and another order of states, change no probability") {
  Random random(9);
  for (int run = 0; run < 60; ++run) {
    const Network network = random_network(random, {.nodes = 5});
    const Index node = random.below(network.size());
    Beliefs expected = enumerate(network);
    if (network[node].kind == NodeKind::noisy) continue;
    check_same(
        network_solution(edited(network, Insert{{Field::net_arc, 1, node, random.below(network.size())}}))
            .beliefs,
        expected);
    const Move move{{Field::net_state, 1, node, 0, 0}, 2};
    rearrange(expected.shares[node], move, 0, 0.0);
    check_same(network_solution(edited(network, move)).beliefs, expected);
  }
}

TEST_CASE("A noisy node keeps its meaning as a chance node, and back") {
  const auto changed = [](const Network& network, NodeKind kind) {
    const Result result = sound_result(book_of(network));
    const auto& solved = std::get<SolvedNetwork>(result.solved);
    return must(with_kind(*solved.plan, solved.slots, 2, kind));
  };
  const Network noisy = network_of(R"("nodes": [{"name": "A", "states": ["y", "n"], "table": [[0.5, "#"]]},
    {"name": "B", "states": ["y", "n"], "table": [[0.5, "#"]]}, {"name": "C", "type": "noisy_max", "states": ["y", "n"],
     "parents": ["A", "B"], "table": [[0.5, "#"], [0, "#"], ["20%", "#"], [0, "#"], [0.1, "#"]]}])");
  const KindChange plain = changed(noisy, NodeKind::chance);
  CHECK(plain.is_exact);
  CHECK(plain.network[2].table->numbers[1] == near(0.5 * 0.8 * 0.9));
  const KindChange back = changed(plain.network, NodeKind::noisy);
  CHECK(back.is_exact);
  CHECK(back.network[2].table->numbers[4] == near(0.2));
  CHECK(!changed(plain.network, NodeKind::deterministic).is_exact);
}

TEST_CASE("A pasted table is read by its labels, either way up") {
  const Network network =
      network_of(R"("nodes": [{"name": "A", "states": ["a0", "a1"]}, {"name": "B", "states": ["b0", "b1"]},
    {"name": "C", "states": ["c0", "c1"], "parents": ["A", "B"]}])");
  const auto read = [&](std::string_view text) {
    return read_node_sheet(network, 2, must(split_fields(text, '|')), DecimalMark::unknown)
        .value_or(CellTable())
        .numbers;
  };
  for (const char* text : {"0.9|0.1\n0.6|0.4\n0.5|0.5\n0.2|0.8", "90|60|50|20\n10|40|50|80",
                           "B|A|C1|c0\nb0|a1|0,5|0,5\nb1|a0|0,4|0,6\nb1|a1|0,8|0,2\nb0|a0|0,1|0,9",
                           "A|a0||a1|\nB|b0|b1|b0|b1\nc0|0.9|0.6|0.5|0.2\nc1|0.1|0.4|0.5|0.8"})
    CHECK(read(text) == std::vector{0.9, 0.1, 0.6, 0.4, 0.5, 0.5, 0.2, 0.8});
  CHECK(read("a0|b0|1|0\na0|b0|1|0\na1|b0|1|0\na1|b1|1|0").empty());
  CHECK(read("1|0\n1|0").empty());
}

TEST_CASE("While a table is wrong, only the beliefs that depend on it are withheld") {
  Network network = network_of(R"("nodes": [{"name": "A", "states": ["y", "n"], "table": [[0.3, "#"]]},
    {"name": "B", "states": ["y", "n"], "parents": ["A"], "table": [[0.5, 0.4], [0, 1]]},
    {"name": "C", "states": ["y", "n"], "parents": ["B"], "table": [[1, 0], [0, 1]]}])");
  CHECK(network_solution(network).beliefs.shares == std::vector<std::vector<double>>{{0.3, 0.7}, {}, {}});
  network.findings = {{2, 0}};
  CHECK(network_solution(network).beliefs.shares.empty());
}

TEST_CASE("Whatever is edited, a network saves, reopens, solves and reports") {
  constexpr std::array texts{"",   "#",   "0",  "1",  "0.5",    "p",     "1 - p",
                             "-3", "1 +", "N1", "s0", "<b>&\"", " 风险 "};
  Random random(10);
  int answers = 0;
  for (int run = 0; run < 100; ++run) {
    Workbook workbook =
        book_of(random_network(random, {.nodes = 4, .decisions = run % 3 == 0 ? 1U : 0U}), {{"p", "0.25"}});
    Solver solver;
    for (int count = 0; count < 8; ++count) {
      const auto field = static_cast<Field>(std::to_underlying(Field::net_method) + random.below(12));
      const Ref at{field, workbook.models[0].id, random.below(7), random.below(5), random.below(3)};
      const std::array<Edit, 5> edits{SetText{at, random.pick(texts)},
                                      SetOption{at, static_cast<int>(random.below(6)) - 1},
                                      Insert{at, random.pick(texts)}, Remove{at}, Move{at, random.below(3)}};
      Workbook before = workbook;
      for (std::size_t i = random.below(5), tries = 0; tries < 5 && workbook == before; ++tries)
        workbook = forkwise::apply(before, edits.at((i + tries) % 5));
      workbook = forkwise::apply(workbook, SetOption{at.with(Field::net_draws), 50});
      const std::string file = write_workbook(workbook);
      CAPTURE(file);
      REQUIRE(same_but_for_ids(must(read_workbook(file, {})), workbook));
      const auto result = solver.solve(workbook, workbook.models[0], {Effort::Explaining::always});
      answers += result->problems.empty() ? 1 : 0;
      const Report report = report_on(workbook, *result, static_cast<Part>(count % 3), {}, on_screen);
      const std::string drawn = to_svg(lay_out(report, 400, estimate_width).scene, "");
      for (const char* mark : {"nan", "NaN", "{", "<b>&"}) CHECK(!drawn.contains(mark));
    }
  }
  CHECK(answers > 300);
}

TEST_CASE("A register's network has the register's posteriors") {
  const Workbook workbook = book(R"({"kind": "risks", "groups": [{"name": "Delay", "causes": [
    {"name": "Late", "probability": 0.2, "likelihood": 0.5, "severity": 1}, {"name": "Bug", "probability": "Low", "severity": 2}]}]})");
  Network network = must(to_network(*workbook.models[0].as<Register>(), {}, {}));
  network.findings = {{2, 0}};
  // "Low" is 0.3. The delay stays away with probability 0.9 x 0.7, or 0.5 x 0.7 if it is late.
  CHECK(network_solution(network).beliefs.shares[0][0] == near(0.2 * (1 - 0.35) / (1 - 0.63)));
}

TEST_CASE("The automatic layout puts each node below its parents, and no card on another") {
  Random random(11);
  for (const Index count : {1, 12, 150}) {
    const Network network = random_network(random, {.nodes = count});
    const NetworkLayout layout = lay_out(*network.nodes, {});
    for (Index node = 0; node < count; ++node) {
      for (const Index parent : network[node].parents)
        CHECK(layout.cards[parent].bottom() < layout.cards[node].y);
      CHECK(std::ranges::count_if(layout.cards,
                                  [&](const Box& other) { return other.overlaps(layout.cards[node]); }) == 1);
    }
  }
}

TEST_CASE("What a frame has no time for, a worker finishes with the same report") {
  Random random(12);
  for (Index run = 0; run < 12; ++run) {
    Network network = random_network(random, {.decisions = run % 2});
    observe_at_random(random, network);
    const Workbook workbook = book_of(network);
    const Model& model = workbook.models[0];
    const auto text_of = [&](const Result& result) {
      return to_text(report_on(workbook, result, Part::answer, {}, on_paper));
    };
    constexpr Effort hurried{Effort::Explaining::always, 0};
    Solver solver;
    Worker worker;
    for (auto result = solver.solve(workbook, model, hurried); result->unfinished();
         result = solver.solve(workbook, model, hurried)) {
      worker.load(write_workbook(without_question(*result)));
      const std::string task =
          network_task(std::get<SolvedNetwork>(result->solved), result->unfinished()->is_solved());
      solver.finish(model.id, result->unfinished(), unpack_solution(must(worker.work(task))));
    }
    CHECK(text_of(*solver.solve(workbook, model, hurried)) ==
          text_of(*Solver().solve(workbook, model, {Effort::Explaining::always})));
  }
}

}  // namespace

}  // namespace forkwise
