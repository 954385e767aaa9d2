#include <ranges>

#include "core/io/json_text.hpp"
#include "core/io/workbook_file.hpp"

namespace forkwise {
namespace {

using Layout = JsonText::Layout;

template <class Enum, std::size_t Count>
void write_choice(JsonText& out, std::string_view key, Enum value,
                  const std::array<std::string_view, Count>& spellings) {
  if (value != Enum{}) out.key(key).text(spellings.at(static_cast<std::size_t>(value)));
}

void write_objective(JsonText& out, const Objective& objective) {
  write_choice(out, "goal", objective.goal, spelling::goals);
  out.optional("risk_tolerance", objective.risk_tolerance);
  out.optional("utility", objective.utility);
}

void write_body(JsonText& out, const Table& table) {
  write_objective(out, table.objective);
  out.optional("optimism", table.optimism);
  out.objects("states", table.states, [&](const State& state) {
    out.key("name").text(state.name);
    out.optional("probability", state.probability);
  });
  out.objects("actions", table.actions, [&](const Action& action) {
    out.key("name").text(action.name);
    out.key("payoffs").cells(action.payoffs);
  });
  if (table.experiments.empty()) return;
  const auto write_experiment = [&](const Experiment& experiment) {
    out.key("name").text(experiment.name);
    out.optional("cost", experiment.cost);
    out.key("outcomes").texts(experiment.outcomes);
    out.key(experiment.counts ? "counts" : "likelihood").open_list(Layout::line_each);
    for (const auto& row : experiment.likelihood) out.cells(row);
    out.close();
  };
  out.objects("experiments", table.experiments, write_experiment, Layout::line_each);
}

void write_body(JsonText& out, const Tree& tree) {
  write_objective(out, tree.objective);
  write_choice(out, "values", tree.values, spelling::tree_values);
  out.optional("discount_rate", tree.discount_rate);
  out.key("root");
  std::vector<Id> open;
  const auto close_down_to = [&](Id parent) {
    for (; !open.empty() && open.back() != parent; open.pop_back()) {
      out.close();
      out.close();
    }
  };
  for (const Id id : tree.subtree(tree.root)) {
    const Node& node = tree[id];
    close_down_to(node.parent);
    out.open_object(Layout::one_line);
    out.key("name").text(node.name);
    if (node.type != NodeType::end)
      out.key("type").text(spelling::node_types.at(static_cast<std::size_t>(node.type)));
    out.optional("event", node.event);
    out.optional("probability", node.probability);
    out.optional("payoff", node.payoff);
    out.optional("duration", node.duration);
    if (node.forced) out.key("forced").flag(true);
    out.optional("note", node.note);
    if (node.children.empty()) {
      out.close();
    } else {
      out.key("children").open_list(Layout::line_each);
      open.push_back(id);
    }
  }
  close_down_to(none);
}

void write_causes(JsonText& out, std::span<const Shared<Cause>> causes) {
  out.objects("causes", causes, [&](const Cause& cause) {
    out.key("name").text(cause.name);
    for (std::size_t r = 0; r < rating_count; ++r) out.optional(spelling::ratings.at(r), cause.ratings.at(r));
    if (!cause.extras.empty()) out.key("extras").texts(cause.extras);
  });
}

void write_body(JsonText& out, const Register& risks) {
  if (!risks.extra_columns.empty()) out.key("columns").texts(risks.extra_columns);
  for (std::size_t kind = 0; kind < risks.scales.size(); ++kind) {
    if (risks.scales.at(kind) == usual_scale(static_cast<ScaleKind>(kind))) continue;
    out.objects(spelling::scales.at(kind), risks.scales.at(kind), [&](const Level& level) {
      out.key("name").text(level.label);
      out.optional("value", level.value);
      out.optional("meaning", level.meaning);
    });
  }
  if (risks.tiers != usual_tiers()) {
    out.objects("tiers", std::views::iota(std::size_t{0}, risks.tiers.size()), [&](std::size_t tier) {
      out.key("name").text(spelling::tiers.at(tier));
      out.optional("from", risks.tiers.at(tier).from);
      out.optional("response", risks.tiers.at(tier).response);
    });
  }
  if (!risks.has_groups()) return write_causes(out, risks.causes);
  // A group is written once for each run of its causes, which keeps the user's order of rows.
  auto runs =
      risks.causes | std::views::chunk_by([](const auto& a, const auto& b) { return a->group == b->group; });
  out.key("groups").open_list(Layout::line_each);
  for (const auto& run : runs) {
    out.open_object(Layout::one_line);
    out.key("name").text(run.front()->group);
    write_causes(out, run);
    out.close();
  }
  out.close();
}

}  // namespace

std::string write_workbook(const Workbook& workbook) {
  JsonText out;
  out.open_object(Layout::line_each);
  out.key("forkwise").number(format_version);
  out.key("title").text(workbook.title);
  out.optional("description", workbook.description);
  out.optional("unit", workbook.style.unit);
  if (workbook.style.decimals != NumberStyle::automatic) out.key("decimals").number(workbook.style.decimals);
  write_choice(out, "separators", workbook.style.separators, spelling::separators);
  if (!workbook.variables->empty()) {
    out.objects("variables", *workbook.variables, [&](const Variable& variable) {
      out.key("name").text(variable.name);
      out.optional("value", variable.value);
      out.optional("low", variable.low);
      out.optional("high", variable.high);
      out.optional("distribution", variable.distribution);
    });
  }
  const auto write_model = [&](const Model& model) {
    out.key("kind").text(spelling::kinds.at(model.body.index()));
    out.key("name").text(model.name);
    std::visit([&](const auto& body) { write_body(out, *body); }, model.body);
  };
  out.objects("models", workbook.models, write_model, Layout::line_each);
  out.close();
  return std::move(out).finish() + "\n";
}

}  // namespace forkwise
