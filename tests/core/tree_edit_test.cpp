#include "core/io/outline.hpp"
#include "core/tree/flip.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

Tree diagnosis() {
  return tree_of(R"(
    Patient | event: State
      A | probability: p | payoff: 1 | event: Test
        Positive | probability: 0.1 | payoff: 10
        Negative | probability: #
      B | probability: # | payoff: 2 | event: Test
        Negative | probability: 0.9
        Positive | probability: # | payoff: 10
      C | probability: # | payoff: 3 | event: Test
        Positive | probability: 0.4 | payoff: 10
        Negative | probability: #)");
}

Tree drilling() {
  return tree_of("Start\n Drill\n  Dry | probability: 0.5\n  Wet | probability: #\n Sell | forced\n Wait");
}

/// "Start[Drill(Dry,Wet),Sell]": a decision's branches in square brackets, and chance's in round ones.
std::string sketch(const Tree& tree, Id id) {
  std::vector<std::string> parts;
  for (const Id child : tree[id].children) {
    CHECK(tree[child].parent == id);
    parts.push_back(sketch(tree, child));
  }
  if (tree[id].type == NodeType::end) return tree[id].name;
  return tree[id].name +
         (tree[id].type == NodeType::chance ? "(" + join(parts, ",") + ")" : "[" + join(parts, ",") + "]");
}

std::string sketch(const Tree& tree) { return sketch(tree, tree.root); }

TEST_CASE("Flipping follows Bayes' rule exactly, and still follows the variables") {
  const Tree tree = must(flipped(diagnosis(), diagnosis().root));
  CHECK(sketch(tree) == "Patient(Positive(A,B,C),Negative(A,B,C))");
  CHECK(tree[tree.root].event == "Test");
  const auto check = [&](const std::string& p, const std::array<double, 4>& expected, double value) {
    const auto [plan, slots, solution] = std::get<SolvedTree>(sound_result(book_of(tree, {{"p", p}})).solved);
    for (Index i = 0; i < 4; ++i) CHECK(slots[plan->steps[i + 1].probability] == near(expected[i]));
    CHECK(solution.value() == near(value));
  };
  check("1 / 3", {1.0 / 5, 1.0 / 6, 1.0 / 6, 2.0 / 3}, 2 + 2);
  check("0", {0.25, 0, 0.2, 0.8}, 2.5 + 2.5);
}

TEST_CASE("Flipping twice gives the first tree's numbers again") {
  const Id root = diagnosis().root;
  const Tree tree = must(flipped(must(flipped(diagnosis(), root)), root));
  const TreeSolution solution = tree_solution(book_of(tree, {{"p", "0.2"}}));
  CHECK(sketch(tree) == "Patient(A(Positive,Negative),B(Positive,Negative),C(Positive,Negative))");
  CHECK(solution.steps[2].reach == near(0.2 * 0.1));
  CHECK(solution.value() == near((0.2 * 2) + (0.4 * 3) + (0.4 * 7)));
}

TEST_CASE("A flip whose formulas would be too long is refused") {
  Tree tree = diagnosis();
  apply(tree, SetText{{.field = Field::node_probability, .row = id_of(tree, "A")}, std::string(20'000, 'p')});
  CHECK(refusal(flipped(tree, tree.root)) == Msg::formula_too_long);
}

TEST_CASE("A flip that has no meaning is refused") {
  const auto after = [](Field field, const char* name, const char* text) {
    Tree tree = diagnosis();
    apply(tree, SetText{{.field = field, .row = id_of(tree, name)}, text});
    return refusal(flipped(tree, tree.root));
  };
  CHECK(refusal(flipped(drilling(), drilling().root)) == Msg::flip_needs_chance);
  CHECK(after(Field::node_name, "Positive", "Other") == Msg::flip_names_differ);
  CHECK(after(Field::node_duration, "B", "2") == Msg::flip_has_durations);
  CHECK(after(Field::node_probability, "B", "") == Msg::flip_needs_numbers);
}

TEST_CASE("Edits change a tree's shape") {
  Tree tree = drilling();
  const auto at = [&](const char* name, Field field = Field::node_name) {
    return Ref{.field = field, .row = id_of(tree, name)};
  };
  SUBCASE("A new branch of chance takes the rest") {
    apply(tree, Insert{at("Drill"), "Gas"});
    CHECK(sketch(tree) == "Start[Drill(Gas,Dry,Wet),Sell,Wait]");
    CHECK(tree[id_of(tree, "Gas")].probability.is_rest());
  }
  SUBCASE("A node that loses its last branch becomes an end") {
    apply(tree, Remove{at("Dry")});
    apply(tree, Remove{at("Wet")});
    apply(tree, Remove{at("Start")});
    CHECK(sketch(tree) == "Start[Drill,Sell,Wait]");
  }
  SUBCASE("Only one branch is forced, and none of chance") {
    apply(tree, SetOption{at("Wait", Field::node_forced), 1});
    CHECK(!tree[id_of(tree, "Sell")].forced);
    apply(tree, SetOption{at("Start", Field::node_type), static_cast<int>(NodeType::chance)});
    CHECK(!tree[id_of(tree, "Wait")].forced);
  }
  SUBCASE("A node moves anywhere but below itself") {
    const Id drill = id_of(tree, "Drill");
    CHECK(sketch(must(with_node_moved(tree, drill, tree.root, 2))) == "Start[Sell,Drill(Dry,Wet),Wait]");
    CHECK(sketch(must(with_node_moved(tree, id_of(tree, "Sell"), drill, 1))) ==
          "Start[Drill(Dry,Sell,Wet),Wait]");
    CHECK(refusal(with_node_moved(tree, drill, id_of(tree, "Wet"), 0)) == Msg::move_into_itself);
  }
  SUBCASE("A node put before another takes over its branch") {
    CHECK(sketch(must(with_node_before(tree, id_of(tree, "Drill"), NodeType::decision))) ==
          "Start[Drill[(Dry,Wet)],Sell,Wait]");
  }
  SUBCASE("Pasted branches with probabilities make a chance node") {
    const Tree pasted = must(read_outline("Up | probability: 0.2\nDown", DecimalMark::point));
    CHECK(sketch(must(with_branches_of(tree, id_of(tree, "Wait"), pasted))) ==
          "Start[Drill(Dry,Wet),Sell,Wait(Up,Down)]");
  }
}

TEST_CASE("An edit to a node that is gone changes nothing") {
  const Tree before = must(flipped(diagnosis(), diagnosis().root));
  Tree tree = before;
  const Ref gone{.field = Field::node_type, .row = id_of(diagnosis(), "A")};
  apply(tree, SetOption{gone, static_cast<int>(NodeType::end)});
  apply(tree, SetText{gone.with(Field::node_name), "New"});
  CHECK(tree == before);
}

TEST_CASE("Any bulleted list is an outline") {
  CHECK(sketch(tree_of("- Job\r\n\t1. Stay\r\n\t2) Leave\r\n\r\n\t\t• Abroad\r\n")) ==
        "Job[Stay,Leave[Abroad]]");
  CHECK(refusal(read_outline(" \n", DecimalMark::point)) == Msg::clipboard_empty);
}

TEST_CASE("An outline pastes back as it was copied") {
  constexpr std::array texts{"",        "a | b",      "- dash", "-",         "1.", "2) two",
                             "back\\n", "two\nlines", "chance", "payoff: 3", "井"};
  constexpr std::array cells{"", "1.234", "12.345%", "-1e-7", "max(a, 2)", "a | b"};
  Random random(7);
  for (int trial = 0; trial < 100; ++trial) {
    Tree tree = random_tree(random, 2);
    for (const Id id : tree.subtree(tree.root)) {
      tree.change_node(id, [&](Node& node) {
        node.name = random.pick(texts);
        node.note = random.pick(texts);
        node.event = random.pick(texts);
        node.duration = Cell::typed(random.pick(cells));
      });
      apply(tree, SetOption{{.field = Field::node_forced, .row = id}, random.one_in(3)});
    }
    const std::string outline = write_outline(tree, tree.root);
    CAPTURE(outline);
    const Tree pasted = must(read_outline(outline, trial % 2 == 0 ? DecimalMark::point : DecimalMark::comma));
    REQUIRE(shape_of(pasted, pasted[pasted.root].children.at(0)) == shape_of(tree, tree.root));
  }
}

}  // namespace
}  // namespace forkwise
