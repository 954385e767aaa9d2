#include "core/tree/solve.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

Tree study() {
  return tree_of(R"(
    Start
      Study | payoff: -4
        Good | probability: 0.5
          Launch | payoff: -20
            Success | probability: 0.5 | payoff: 100
            Failure | probability: #
          Sell | payoff: 25
        Bad | probability: #
          Launch anyway | payoff: -20
            Lucky | probability: 0.1 | payoff: 100
            Unlucky | probability: #
          Sell late | payoff: 25
      Wait | payoff: 20)");
}

double shown_at(const Tree& tree, std::string_view name) {
  const auto [plan, slots, solution] = std::get<SolvedTree>(result_of(book_of(tree)).solved);
  return shown_value(*plan, solution, slots, plan->step_of[id_of(tree, name)]);
}

void type_in(Tree& tree, Field field, std::string_view name, const std::string& text) {
  apply(tree, SetText{{.field = field, .row = id_of(tree, name)}, text});
}

TEST_CASE("An early cost reaches later nodes, unless values count from here") {
  Tree tree = study();
  CHECK(shown_at(tree, "Study") == near((0.5 * 30) + (0.5 * 25) - 4));
  CHECK(shown_at(tree, "Good") == near(50 - 20 - 4));
  tree.values = TreeValues::from_here;
  CHECK(shown_at(tree, "Good") == near(50 - 20));
  CHECK(shown_at(tree, "Launch") == near(50));
}

TEST_CASE("A tiny probability keeps its weight") {
  const Tree tree =
      tree_of("Plant\n Fails | probability: 0.0001 * 0.0001 | payoff: -1e9\n Holds | probability: #");
  CHECK(tree_solution(book_of(tree)).value() == near(-10));
}

TEST_CASE("A forced choice is taken, and the free value is kept beside it") {
  Tree tree = study();
  apply(tree, SetOption{{.field = Field::node_forced, .row = id_of(tree, "Sell")}, 1});
  const TreeSolution solution = tree_solution(book_of(tree));
  CHECK(solution.value() == near(25 - 4));
  CHECK(solution.free_value == near(23.5));
  REQUIRE(solution.risk_profile.size() == 1);
  CHECK(solution.risk_profile[0].probability == near(1));
}

TEST_CASE("Payoffs are discounted by all the time before them") {
  Tree tree =
      tree_of("Start | payoff: -50\n Build | duration: 1 | payoff: 110\n  Run | duration: 2 | payoff: 133.1");
  CHECK(shown_at(tree, "Start") == near(-50 + 110 + 133.1));
  tree.discount_rate = Cell::typed("10%");
  CHECK(shown_at(tree, "Start") == near(-50 + 100 + 100));

  SUBCASE("and withheld if a duration is negative") {
    type_in(tree, Field::node_duration, "Build", "-1");
    CHECK(std::isnan(shown_at(tree, "Start")));
  }
  SUBCASE("and a rate within rounding of -100% is a problem") {
    tree.discount_rate = std::nextafter(-1.0, 0.0);
    CHECK(!result_of(book_of(tree)).problems.empty());
  }
}

TEST_CASE("Sound subtrees keep their values beside a faulty cell") {
  for (const Field field : {Field::node_payoff, Field::node_probability}) {
    Tree tree = study();
    type_in(tree, field, "Lucky", field == Field::node_payoff ? "1 / 0" : "1.5");
    const Result result = result_of(book_of(tree));
    REQUIRE(result.problems.size() == 1);
    CHECK(result.problems[0].at == Ref{field, result.model.id, 0, id_of(tree, "Lucky")});
    for (const char* name : {"Start", "Study", "Bad"}) CHECK(std::isnan(shown_at(tree, name)));
    CHECK(shown_at(tree, "Good") == near(26));
    CHECK(shown_at(tree, "Wait") == near(20));
  }
}

using PayoffChances = std::map<double, double>;  // payoff to probability

/// What each policy gives from this node on. Nothing is maximized on the way.
std::vector<PayoffChances> all_policies(const Tree& tree, Id id, double paid) {
  const Node& node = tree[id];
  if (!node.payoff.is_blank()) paid += *node.payoff.number();
  if (node.children.empty()) return {PayoffChances{{paid, 1}}};
  std::vector<PayoffChances> policies(node.type == NodeType::chance ? 1 : 0);
  for (const Id child : node.children) {
    const std::vector<PayoffChances> later = all_policies(tree, child, paid);
    if (node.type == NodeType::decision) {
      policies.insert(policies.end(), later.begin(), later.end());
    } else if (const double share = *tree[child].probability.number(); share > 0) {
      for (const PayoffChances& so_far : std::exchange(policies, {})) {
        for (const PayoffChances& next : later) {
          PayoffChances& both = policies.emplace_back(so_far);
          for (const auto& [payoff, probability] : next) both[payoff] += share * probability;
        }
      }
    }
  }
  return policies;
}

double mean_of(const PayoffChances& lottery) {
  double mean = 0;
  for (const auto& [payoff, probability] : lottery) mean += payoff * probability;
  return mean;
}

TEST_CASE("Rolling back finds the best of all policies, and its risk profile") {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    Tree tree = random_tree(random, 4);
    tree.objective.goal = random.one_in(2) ? Goal::maximize : Goal::minimize;
    const std::vector<PayoffChances> policies = all_policies(tree, tree.root, 0);
    const double best = mean_of(std::ranges::max(policies, {}, [&](const PayoffChances& lottery) {
      return sign_of(tree.objective.goal) * mean_of(lottery);
    }));

    const TreeSolution solution = tree_solution(book_of(tree));
    CHECK(solution.value() == near(best));
    const auto is_same = [](const auto& end, const PayoffChance& found) {
      return end.first == found.payoff && end.second == near(found.probability);
    };
    CHECK(std::ranges::any_of(policies, [&](const PayoffChances& lottery) {
      return mean_of(lottery) == near(best) && std::ranges::equal(lottery, solution.risk_profile, is_same);
    }));
  }
}

std::string chain(int depth) {
  std::string text = R"({"kind": "tree", "root": )";
  for (int level = 0; level < depth; ++level) text += R"({"type": "decision", "payoff": 1, "children": [)";
  text += "{}";
  for (int level = 0; level < depth; ++level) text += "]}";
  return text + "}";
}

TEST_CASE("A tree 10,000 levels deep opens, solves and saves, but grows no deeper") {
  const Workbook workbook = book(chain(10'000));
  CHECK(tree_solution(workbook).value() == 10'000);
  CHECK(must(read_workbook(write_workbook(workbook), {})) == workbook);
  CHECK(forkwise::apply(workbook, Insert{{Field::node_name, 1, 0, 10'000}}) == workbook);
  CHECK(refusal(with_node_before(*workbook.models[0].as<Tree>(), 5, NodeType::chance)) == Msg::tree_too_deep);
}

TEST_CASE("A tree 10,001 levels deep is refused") {
  const auto opened = read_workbook(file_with(chain(10'001)), {});
  REQUIRE(!opened.has_value());
  CHECK(opened.error().contains("at most 10,000 levels"));
}

}  // namespace
}  // namespace forkwise
