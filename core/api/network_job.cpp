#include "core/api/network_job.hpp"

#include "core/api/job.hpp"

namespace forkwise {
namespace {

// A Packer and an Unpacker each take the same walk over a value.
template <class Stream, class... Values>
void carry_all(Stream& stream, Values&... values);

template <class Number>
  requires std::is_scalar_v<Number>
void carry(Packer& out, Number& value) {
  out.put(static_cast<double>(value));
}

template <class Number>
  requires std::is_scalar_v<Number>
void carry(Unpacker& in, Number& value) {
  value = in.number<Number>();
}

template <class Stream>
void carry(Stream& stream, Lead& lead) {
  carry_all(stream, lead.node, lead.worth, lead.before);
}
template <class Stream>
void carry(Stream& stream, Driver& driver) {
  carry_all(stream, driver.node, driver.without);
}
template <class Stream>
void carry(Stream& stream, NodePolicy& policy) {
  carry_all(stream, policy.decision, policy.known, policy.worth, policy.choices, policy.is_possible,
            policy.chances);
}

/// A finding with its formulas worked out.
struct PlainFinding {
  Index node = 0;
  Index state = none;
  std::vector<double> likelihoods;
};

template <class Stream>
void carry(Stream& stream, PlainFinding& finding) {
  carry_all(stream, finding.node, finding.state, finding.likelihoods);
}

template <class Stream, class Item>
void carry(Stream& stream, std::vector<Item>& items) {
  std::size_t count = items.size();
  carry(stream, count);
  items.resize(count);
  for (Item& item : items) carry(stream, item);
}

template <class Stream, class... Values>
void carry_all(Stream& stream, Values&... values) {
  (carry(stream, values), ...);
}

template <class Stream>
void carry_solution(Stream& stream, NetworkSolution& all) {
  carry_all(stream, all.outcome, all.culprits, all.beliefs.log_evidence, all.beliefs.shares, all.course.value,
            all.course.policies);
  carry_all(stream, all.cost.work, all.cost.bytes, all.cost.largest_clique, all.cost.variables,
            all.cost.cutset);
  carry_all(stream, all.method, all.is_exact, all.errors, all.effective_draws, all.rounds, all.has_settled,
            all.explained);
  Explanation& why = all.explanation;
  carry_all(stream, why.prior, why.drivers, why.leads, why.likeliest, why.log_likeliest, why.is_whole);
}

template <class Stream>
void carry_question(Stream& stream, Network& network, std::vector<PlainFinding>& findings, bool& explains) {
  carry_all(stream, network.target, network.target_state, network.method, network.draws, findings, explains);
}

}  // namespace

Workbook without_question(const Result& result) {
  const Network& network = *result.model.as<Network>();
  Workbook workbook = result.workbook();
  workbook.models.front().body =
      Shared<Network>(Network{.nodes = network.nodes, .objective = network.objective});
  return workbook;
}

std::string network_task(const SolvedNetwork& solved, bool explains) {
  Network network = *solved.plan->network;
  const Evidence evidence = solved.plan->evidence(Batch(solved.slots));
  std::vector<PlainFinding> findings;
  for (std::size_t soft = 0; const Finding& finding : network.findings) {
    const std::span<const double> values =
        finding.state == none ? evidence.likelihoods[soft++].second.values : std::span<const double>();
    findings.push_back({finding.node, finding.state, {values.begin(), values.end()}});
  }
  Packer out;
  carry_question(out.put(static_cast<int>(TaskKind::solve_network)), network, findings, explains);
  return std::move(out.bytes);
}

std::string solve_task(Solver& solver, Workbook workbook, Unpacker& task) {
  Model& model = workbook.models.at(0);
  Network network = *model.as<Network>();
  std::vector<PlainFinding> findings;
  bool explains = false;
  carry_question(task, network, findings, explains);
  for (const PlainFinding& each : findings)
    network.findings.push_back({each.node, each.state, {each.likelihoods.begin(), each.likelihoods.end()}});
  model.body = Shared<Network>(std::move(network));
  const Effort effort{explains ? Effort::Explaining::always : Effort::Explaining::never};
  NetworkSolution solution = *std::get<SolvedNetwork>(solver.solve(workbook, model, effort)->solved).solution;
  if (!explains && solution.is_solved() && solution.method == Method::exact)
    solution.explained = NetworkSolution::Outcome::pending;
  Packer out;
  carry_solution(out, solution);
  return std::move(out.bytes);
}

NetworkSolution unpack_solution(std::string_view bytes) {
  NetworkSolution solution;
  Unpacker in(bytes);
  carry_solution(in, solution);
  return solution;
}

}  // namespace forkwise
