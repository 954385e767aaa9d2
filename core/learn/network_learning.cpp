#include "core/learn/network_learning.hpp"

#include "core/learn/support.hpp"
#include "core/learn/task.hpp"

namespace forkwise::network_learner {
namespace {

Network network_from(const LearningTask& task, const NetworkLearning& options, const Parents& parents,
                     FamilyTables tables) {
  Network network = options.known.value_or(Network());
  Nodes nodes = task.nodes;
  for (Index node = 0; node < nodes.size(); ++node) {
    change(nodes[node], [&](NetworkNode& each) {
      each.parents = parents[node];
      if (!each.is_random()) return;
      each.kind = NodeKind::chance;
      each.table = CellTable{.numbers = std::move(tables[node])};
    });
  }
  if (network.positions.size() != nodes.size()) network.positions.clear();
  network.nodes = std::move(nodes);
  return network;
}

void remark_on_idle_nodes(LearnedNetwork& learned, std::span<const Index> hidden, const Words& words) {
  const std::vector<std::vector<Index>> children = children_of(*learned.network.nodes);
  std::vector<std::string> names;
  for (const Index node : hidden) {
    if (children[node].empty()) names.push_back(learned.network[node].title());
  }
  if (!names.empty()) learned.remarks.push_back({Msg::hidden_nodes_idle, {{"names", words.list(names)}}});
}

/// Sets the network and its figures, and returns the counts at the likelihood's maximum.
std::expected<FamilyTables, Message> fit_tables(LearnedNetwork& learned, const LearningTask& task,
                                                const NetworkLearning& options, const ChosenArcs& chosen,
                                                Progress progress) {
  const Cases& cases = task.cases;
  const TableFitter fitter(cases, chosen.parents, progress.part(0, 0.1));
  auto fit = chosen.tables.empty()
                 ? fitter.fit(task.prior, {}, Stream(options.seed, "tables"), progress.part(0.1, 0.7))
                 : fitter.refine(chosen.tables, task.prior, {}, progress.part(0.1, 0.7));
  if (!fit) return std::unexpected(fit.error());
  auto likeliest = fitter.refine(fit->tables, {0, task.prior.opinions}, {}, progress.part(0.7, 1));
  if (!likeliest) return std::unexpected(likeliest.error());

  learned.network = network_from(task, options, chosen.parents, std::move(fit->tables));
  learned.log_likelihood = likeliest->log_likelihood;
  for (Index node = 0; node < cases.nodes(); ++node)
    learned.parameters += cases.combinations(chosen.parents[node]) * (cases.sizes[node] - 1);
  learned.bic = learned.log_likelihood - (learned.parameters * Scoring{.records = cases.records()}.charge());
  if (!cases.is_complete()) learned.em_rounds = chosen.rounds + fit->rounds;
  if (!fit->has_settled) learned.remarks.push_back({Msg::em_unsettled});
  return std::move(likeliest->counts);
}

std::expected<LearnedNetwork, Message> learn_task(const LearningTask& task, const NetworkLearning& options,
                                                  Progress progress) {
  const Cases& cases = task.cases;
  const bool searches = options.search != Search::given;
  const Searching searching{.method = options.search,
                            .scoring = {options.score, options.prior_rows, cases.records()},
                            .rules = task.rules,
                            .stream = Stream(options.seed, "arcs")};
  LearnedNetwork learned{.rows = static_cast<std::size_t>(cases.records()),
                         .missing_cells = task.missing_cells,
                         .resamples = searches ? options.resamples : 0,
                         .remarks = task.remarks};
  const double fitted = 2 / (2.0 + learned.resamples);
  const double searched = searches ? fitted * (cases.is_complete() ? 0.95 : 0.75) : 0;

  auto chosen = searches ? choose_arcs(cases, searching, task.prior, task.starts, progress.part(0, searched))
                         : ChosenArcs{task.starts.front()};
  if (!chosen) return std::unexpected(chosen.error());
  if (const auto checked = check_entries(cases, chosen->parents); !checked)
    return std::unexpected(checked.error());
  const auto counts = fit_tables(learned, task, options, *chosen, progress.part(searched, fitted));
  if (!counts) return std::unexpected(counts.error());
  const auto tally =
      resample_arcs(cases, searching, task.prior, task.starts, learned.resamples, progress.part(fitted, 1));
  if (!tally) return std::unexpected(tally.error());

  weigh_arcs(learned, *counts, cases.sizes, searching.scoring, *tally);
  note_support(learned, options.words);
  remark_on_idle_nodes(learned, task.hidden, options.words);
  if (searches && !stands_out_from_chance(cases, task.rules, chosen->parents, *counts)) {
    const bool has_found_any =
        !std::ranges::equal(chosen->parents, task.rules.required, std::ranges::is_permutation);
    learned.remarks.push_back({has_found_any ? Msg::arcs_may_be_chance : Msg::no_arc_stands_out});
  }
  return learned;
}

}  // namespace
}  // namespace forkwise::network_learner

namespace forkwise {

std::expected<LearnedNetwork, Message> learn_network(const Records& records, const NetworkLearning& options,
                                                     Progress progress) {
  // Once told to stop it stays stopped, so each stage need only give up and the next will too.
  bool is_wanted = true;
  double furthest = 0;
  const Progress::Listener listener = [&](double fraction) {
    furthest = std::clamp(fraction, furthest, 1.0);
    return is_wanted = is_wanted && progress.reach(furthest);
  };
  const Progress whole(listener);
  auto learned =
      network_learner::task_of(records, options, whole.part(0, 0.1)).and_then([&](const auto& task) {
        return network_learner::learn_task(task, options, whole.part(0.1, 1));
      });
  if (learned && !whole.reach(1)) return std::unexpected(Message{Msg::network_learning_stopped});
  return learned;
}

}  // namespace forkwise
