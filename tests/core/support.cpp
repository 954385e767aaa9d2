#include "tests/core/support.hpp"

#include "core/io/outline.hpp"

namespace forkwise {
namespace {

void grow(Tree& tree, Id id, Random& random, int depth, double unit) {
  if (depth == 0 || (id != tree.root && random.one_in(4))) return;
  const bool by_chance = random.one_in(2);
  tree.change_node(id, [&](Node& node) { node.type = by_chance ? NodeType::chance : NodeType::decision; });
  for (const double share : random.shares(1 + random.below(3))) {
    Node branch{.name = "n" + std::to_string(tree.nodes.size())};
    if (by_chance) branch.probability = share;
    if (!random.one_in(3)) branch.payoff = unit * random.whole(-9, 9);
    grow(tree, tree.add(id, branch), random, depth - 1, unit);
  }
}

Workbook without_ids(Workbook workbook) {
  workbook.next_id = 0;
  const auto place_of = [&](Id id) {
    return static_cast<Id>(workbook.variable(id) - workbook.variables->data());
  };
  for (Correlation& each : workbook.correlations)
    each = {place_of(each.first), place_of(each.second), each.rank};
  change(workbook.scenarios, [&](std::vector<Scenario>& scenarios) {
    for (Scenario& scenario : scenarios) {
      for (auto& [id, value] : scenario.values) id = place_of(id);
      std::ranges::sort(scenario.values, {}, &std::pair<Id, Cell>::first);
    }
  });
  change(workbook.variables, [](std::vector<Variable>& variables) {
    for (Variable& variable : variables) variable.id = 0;
  });
  for (Model& model : workbook.models) {
    model.id = 0;
    if (const auto* tree = model.as<Tree>()) {
      const std::vector<Node> nodes = shape_of(*tree, tree->root);
      model.body = Shared<Tree>(
          Tree{tree->objective, tree->values, tree->discount_rate, 0, {nodes.begin(), nodes.end()}});
    }
  }
  return workbook;
}

}  // namespace

std::vector<double> Random::shares(std::size_t count) {
  std::vector<double> weights(count);
  double total = 1;
  for (double& weight : weights) total += weight = whole(0, 5);
  weights[below(count)] += 1;
  for (double& weight : weights) weight /= total;
  return weights;
}

Msg refusal(const TreeOrRefusal& outcome) {
  REQUIRE(!outcome.has_value());
  return outcome.error().id;
}

std::string file_with(const std::string& model, const std::string& variables) {
  return R"({"forkwise": 1, "variables": [)" + variables + R"(], "models": [)" + model + "]}";
}

Workbook book(const std::string& model, const std::string& variables) {
  return must(read_workbook(file_with(model, variables), {}));
}

Workbook with_variables(const Settings& variables) {
  Workbook workbook;
  std::vector<Variable> list;
  for (const auto& [name, value] : variables) list.push_back({workbook.next_id++, name, Cell::typed(value)});
  workbook.variables = list;
  return workbook;
}

Workbook book_of(const ModelBody& body, const Settings& variables) {
  return forkwise::apply(with_variables(variables), AddModel{"Model", body});
}

Result result_of(const Workbook& workbook) { return *Solver().solve(workbook, workbook.models.at(0)); }

Result sound_result(const Workbook& workbook) {
  Result result = result_of(workbook);
  if (!result.problems.empty()) FAIL(Words{}(result.problems.front().cause));
  return result;
}

Subject subject_of(const Workbook& workbook) {
  return must(Subject::of(std::make_shared<const Result>(sound_result(workbook))));
}

Msg fault_of(const Workbook& workbook) {
  const Result result = result_of(workbook);
  REQUIRE(!result.problems.empty());
  return result.problems.front().cause.id;
}

double plain_number(const Cell& cell) { return cell.is_blank() ? 0 : *cell.number(); }

std::vector<Lottery> every_policy(const Tree& tree, Id top,
                                  const std::function<double(const Cell&)>& value_of) {
  const Node& node = tree[top];
  std::vector<Lottery> policies(node.type == NodeType::decision ? 0 : 1);
  if (node.type == NodeType::end) policies[0].emplace_back(0, 1);
  double rest = 1;
  for (const Id child : node.children)
    rest -= tree[child].probability.is_rest() ? 0 : value_of(tree[child].probability);
  for (const Id child : node.children) {
    const std::vector<Lottery> after = every_policy(tree, child, value_of);
    if (node.type == NodeType::decision) {
      policies.insert(policies.end(), after.begin(), after.end());
      continue;
    }
    const double probability = tree[child].probability.is_rest() ? rest : value_of(tree[child].probability);
    if (probability < 1e-12) continue;
    std::vector<Lottery> combined;
    for (const Lottery& before : policies) {
      for (const Lottery& each : after) {
        combined.push_back(before);
        for (const auto& [total, chance] : each) combined.back().emplace_back(total, probability * chance);
      }
    }
    policies = std::move(combined);
  }
  for (Lottery& lottery : policies) {
    for (auto& [total, chance] : lottery) total += value_of(node.payoff);
  }
  return policies;
}

TableSolution table_solution(const Workbook& workbook) {
  return std::get<SolvedTable>(sound_result(workbook).solved).solution;
}

TreeSolution tree_solution(const Workbook& workbook) {
  return std::get<SolvedTree>(sound_result(workbook).solved).solution;
}

Tree tree_of(std::string_view outline) {
  Tree tree = must(read_outline(outline, DecimalMark::point));
  tree.root = tree[tree.root].children.at(0);
  tree.change_node(tree.root, [](Node& node) { node.parent = none; });
  return tree;
}

Id id_of(const Tree& tree, std::string_view name) {
  for (const Id id : tree.subtree(tree.root)) {
    if (tree[id].name == name) return id;
  }
  FAIL("no node is named " << std::string(name));
  return none;
}

Tree random_tree(Random& random, int depth, double unit) {
  Tree tree;
  grow(tree, tree.add(none, {.name = "Root"}), random, depth, unit);
  return tree;
}

std::vector<Node> shape_of(const Tree& tree, Id top) {
  std::vector<Node> nodes;
  for (const Id id : tree.subtree(top)) {
    Node& node = nodes.emplace_back(tree[id]);
    node.parent = none;
    std::ranges::fill(node.children, 0);
  }
  return nodes;
}

bool same_but_for_ids(const Workbook& a, const Workbook& b) { return without_ids(a) == without_ids(b); }

}  // namespace forkwise
