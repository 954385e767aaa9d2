#include "core/network/solve.hpp"

#include <algorithm>
#include <ranges>

#include "core/network/message_passing.hpp"
#include "core/network/sampling.hpp"
#include "core/network/survey.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

using Outcome = NetworkSolution::Outcome;

/// By node, the joint probabilities of its family, where each decision is a node that follows its policy or
/// else tries every option alike.
std::optional<Beliefs> families_under(const Situation& situation, const Course& course, bool tries_all,
                                      Budget budget) {
  Structure structure = situation.plan.structure();
  Tables tables = situation.tables;
  for (const NodePolicy& policy : course.policies) {
    const Index options = structure.sizes[policy.decision];
    std::vector<double> table(policy.worth.size(), tries_all ? 1.0 / options : 0);
    for (std::size_t row = 0; row < policy.choices.size() && !tries_all; ++row)
      table[(row * options) + policy.choices[row]] = 1;
    tables[policy.decision] = Conditional::owning(std::move(table));
    structure.families[policy.decision] = policy.known;
    structure.families[policy.decision].push_back(policy.decision);
  }
  for (Index node = 0; node < situation.network.size(); ++node) {
    if (situation.network[node].kind == NodeKind::utility)
      tables[node] = Conditional::owning(std::vector(tables[node].values.size(), 1.0));
  }
  const Survey survey(structure, situation.evidence, situation.network.size(), budget,
                      Inference::Wanting::families);
  if (!survey.is_feasible()) return std::nullopt;
  return survey.beliefs(tables, situation.evidence);
}

std::vector<double> row_chances(const Beliefs& families, const NodePolicy& policy) {
  const std::vector<double>& family = families.shares.at(policy.decision);
  std::vector<double> chances(policy.choices.size());
  for (std::size_t i = 0; i < family.size(); ++i) chances[i / (family.size() / chances.size())] += family[i];
  return chances;
}

class NetworkSolver {
 public:
  NetworkSolver(const NetworkPlan& plan, const Batch& batch, Effort effort)
      : situation_(plan, batch),
        structure_(plan.structure()),
        effort_(effort),
        budget_{.work = effort.patience.value_or(limits::inference_work)} {}

  NetworkSolution run() && {
    const Network& network = situation_.network;
    out_.method = network.decides() ? Method::exact : network.method;
    out_.outcome = network.decides() ? decide() : out_.method == Method::exact ? infer() : estimate();
    if (out_.is_solved() && effort_.explaining != Effort::Explaining::never && out_.method == Method::exact)
      add_explanation();
    if (!out_.is_solved()) out_.beliefs = {};
    return std::move(out_);
  }

 private:
  [[nodiscard]] Outcome unaffordable() const {
    return effort_.patience ? Outcome::pending : Outcome::too_large;
  }
  [[nodiscard]] bool must_wait(double runs) const {
    return effort_.patience && runs * (out_.cost.work + out_.cost.planning()) > budget_.work;
  }

  Outcome impossible() {
    if (must_wait(20)) return Outcome::pending;
    out_.culprits = clashing_findings(situation_);
    return Outcome::impossible;
  }

  Outcome infer() {
    const Survey survey(structure_, situation_.evidence, situation_.network.size(), budget_);
    out_.cost = survey.cost();
    if (!survey.is_feasible()) return unaffordable();
    out_.beliefs = survey.beliefs(situation_.tables, situation_.evidence);
    return out_.beliefs.is_possible() ? Outcome::solved : impossible();
  }

  Outcome estimate() {
    const Network& network = situation_.network;
    const bool samples = out_.method == Method::sampling;
    for (Index variable = 0; variable < structure_.size(); ++variable) {
      const double pass =
          (structure_.entries(variable) + 100) * static_cast<double>(structure_.families[variable].size());
      out_.cost.work += samples ? (16 * pass) + (20.0 * network.draws) : most_rounds * pass;
    }
    if (out_.cost.work > budget_.work) return unaffordable();
    if (samples) {
      Sampled sampled = sample(structure_, situation_.tables, situation_.evidence,
                               parents_first(*network.nodes), network.draws);
      out_.beliefs = std::move(sampled.beliefs);
      out_.errors = std::move(sampled.errors);
      out_.effective_draws = sampled.effective_draws;
      out_.is_exact = false;
    } else {
      Passing passing = pass_messages(structure_, situation_.tables, situation_.evidence);
      out_.beliefs = std::move(passing.beliefs);
      out_.beliefs.shares.resize(network.size());
      out_.rounds = passing.rounds;
      out_.has_settled = passing.has_settled;
      out_.is_exact = !passing.has_loops;
    }
    if (network.findings.empty()) out_.beliefs.log_evidence = 0;
    // Where it is cheap, find out for certain, since an estimate can overlook that the findings clash.
    const Inference check(structure_, situation_.evidence, {}, {.work = std::max(out_.cost.work, 1e6)});
    if (check.is_feasible() && !check.beliefs(situation_.tables, situation_.evidence).is_possible())
      return impossible();
    return out_.beliefs.is_possible() ? Outcome::solved : Outcome::no_fit;
  }

  Outcome decide() {
    const Network& network = situation_.network;
    const Timeline timeline(*network.nodes, structure_, situation_.evidence);
    for (const Finding& finding : network.findings) {
      if (timeline.follows[finding.node] == 0) continue;
      out_.culprits = {finding.node, timeline.decisions[timeline.follows[finding.node] - 1]};
      return Outcome::premature;
    }
    const Influence influence(*network.nodes, structure_, situation_.evidence, timeline,
                              situation_.plan.preference);
    out_.cost = influence.cost();
    if (!influence.is_feasible(budget_)) return unaffordable();
    out_.course = influence.solve(situation_.tables, situation_.evidence, situation_.utility);
    if (std::isnan(out_.course.value)) return impossible();
    std::optional<Beliefs> beliefs = play_out(situation_, out_.course, budget_);
    const std::optional<Beliefs> explored = families_under(situation_, out_.course, true, budget_);
    if (!beliefs || !explored) return unaffordable();
    out_.beliefs = std::move(*beliefs);
    for (NodePolicy& policy : out_.course.policies) {
      for (const double chance : row_chances(*explored, policy))
        policy.is_possible.push_back(chance > 0 ? 1 : 0);
    }
    return Outcome::solved;
  }

  void add_explanation() {
    const Network& network = situation_.network;
    const Index asked = network.asked();
    const std::size_t runs =
        network.decides() ? network.size()
                          : 2 + network.findings.size() + (asked != none ? network[asked].states.size() : 0);
    constexpr double quick = 3e8;
    if (effort_.explaining == Effort::Explaining::if_quick &&
        static_cast<double>(runs) * out_.cost.work > quick)
      return;
    out_.explained = must_wait(static_cast<double>(runs)) ? Outcome::pending : Outcome::solved;
    if (out_.explained == Outcome::pending) return;
    out_.explanation = network.decides() ? value_observations(situation_, out_.course.value)
                                         : explain(situation_, out_.beliefs, out_.cost.work);
  }

  Situation situation_;
  const Structure& structure_;
  Effort effort_;
  Budget budget_;
  NetworkSolution out_;
};

}  // namespace

std::optional<Beliefs> play_out(const Situation& situation, Course& course, Budget budget) {
  std::optional<Beliefs> beliefs = families_under(situation, course, false, budget);
  if (!beliefs) return beliefs;
  for (NodePolicy& policy : course.policies) policy.chances = row_chances(*beliefs, policy);
  for (Index node = 0; node < situation.network.size(); ++node) {
    const std::size_t states = situation.plan.structure().sizes[node];
    const bool is_utility = situation.network[node].kind == NodeKind::utility;
    const std::vector<double> family = std::exchange(beliefs->shares[node], std::vector<double>(states));
    for (std::size_t i = 0; i < family.size(); ++i)
      beliefs->shares[node][i % states] += family[i] * (is_utility ? situation.tables[node].values[i] : 1);
  }
  return beliefs;
}

NetworkSolution solve(const NetworkPlan& plan, std::span<const double> slots, Effort effort) {
  const Batch batch(slots);
  return NetworkSolver(plan, batch, effort).run();
}

NetworkSolution solve_sound_part(const NetworkPlan& plan, std::span<const double> slots) {
  constexpr Budget quick{.work = 3e6};
  const Network& network = *plan.network;
  if (!plan.structure().fits() || entries_of(*network.nodes) > limits::varied_entries) return {};
  const Batch batch(slots);
  const Situation situation(plan, batch);
  const auto has_gaps = [](std::span<const double> values) {
    return std::ranges::any_of(values, [](double each) { return std::isnan(each); });
  };
  std::vector<bool> is_sound(network.size());
  std::vector<Index> wanted;
  for (const Index node : parents_first(*network.nodes)) {
    const auto is_sound_parent = [&](Index parent) -> bool { return is_sound[parent]; };
    is_sound[node] =
        network[node].is_random()
            ? plan.has_sound_table(node, slots) && std::ranges::all_of(network[node].parents, is_sound_parent)
            : network.observed(node) != none;
    if (is_sound[node]) wanted.push_back(node);
    if (!is_sound[node] && network.finding(node) != nullptr) return {};
  }
  for (const auto& [node, table] : situation.evidence.likelihoods) {
    if (has_gaps(table.values)) return {};
  }
  const Inference inference(plan.structure(), situation.evidence, wanted, quick);
  if (!inference.is_feasible()) return {};
  Beliefs found = inference.beliefs(situation.tables, situation.evidence);
  NetworkSolution solution;
  solution.beliefs.shares.resize(network.size());
  for (const auto& [node, shares] : std::views::zip(wanted, found.shares))
    solution.beliefs.shares[node] = std::move(shares);
  return solution;
}

std::optional<Problem> problem_with(const NetworkSolution& solution, const Network& network, Id model) {
  const std::vector<Index>& culprits = solution.culprits;
  const Ref at =
      culprits.empty() ? Ref{Field::model_name, model} : Ref{Field::net_finding, model, culprits.front()};
  if (solution.outcome == Outcome::no_fit) return Problem{at, {Msg::findings_fit_no_draw}};
  if (solution.outcome == Outcome::premature)
    return Problem{at, {Msg::finding_premature, {{"decision", network[culprits.back()].title()}}}};
  if (solution.outcome == Outcome::too_large) {
    const bool can_estimate = !network.decides() && solution.method == Method::exact;
    return Problem{at, {can_estimate ? Msg::exact_too_hard : Msg::network_too_hard}};
  }
  if (solution.outcome != Outcome::impossible) return std::nullopt;
  constexpr std::size_t most_named = 20;
  std::vector<std::string> findings;
  for (const Index node : culprits | std::views::take(most_named)) {
    const Index state = network.observed(node);
    findings.push_back(network[node].title() + (state != none ? " = " + network[node].states[state] : ""));
  }
  if (culprits.size() > most_named) findings.emplace_back("…");
  return Problem{at,
                 {culprits.size() == 1 ? Msg::finding_impossible : Msg::findings_clash,
                  {{"findings", join(findings, ", ")}}}};
}

}  // namespace forkwise
