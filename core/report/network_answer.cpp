// What a network believes, and why.
#include <algorithm>
#include <ranges>

#include "core/report/kinds.hpp"
#include "core/report/network_words.hpp"
#include "core/scene/network_diagram.hpp"

namespace forkwise {
namespace {

class BeliefReport {
 public:
  BeliefReport(ReportWriter& out, const SolvedNetwork& solved)
      : out_(out),
        words_(out.words),
        network_(*solved.plan->network),
        solution_(*solved.solution),
        shares_(solution_.beliefs.shares),
        explanation_(solution_.explanation),
        asked_(network_.asked()),
        state_(network_.asked_state()) {}

  void write() {
    out_.report.add(verdict());
    if (asked_ != none) {
      out_.bars(network_[asked_].title(), {words_(Msg::state), words_(Msg::probability)},
                shares_[asked_].size(), [&](std::size_t state) {
                  return Bar{network_[asked_].states[state], shares_[asked_][state],
                             figure(asked_, state).text, state == state_ ? Ink::accent : Ink::bar, 1};
                });
    }
    write_findings();
    write_leads();
    write_likeliest();
    write_explanation_state(out_, solution_);
    write_posteriors();
  }

 private:
  [[nodiscard]] Entry figure(Index node, std::size_t state) const {
    Entry entry = out_.probability(shares_[node][state]);
    if (!solution_.errors.empty()) entry.text += " ± " + words_.number(solution_.errors[node][state], 2);
    if (solution_.errors.empty() && !solution_.is_exact) entry.text.insert(0, "≈ ");
    return entry;
  }

  [[nodiscard]] std::string how_far_off() const {
    constexpr double enough_draws = 100;
    if (solution_.is_exact) return "";
    if (solution_.method == Method::message_passing)
      return words_(solution_.has_settled ? Msg::estimate_passed : Msg::estimate_unsettled);
    return words_(solution_.effective_draws < enough_draws ? Msg::estimate_poor : Msg::estimate_sampled,
                  {{"draws", words_.count(network_.draws)},
                   {"effective", words_.number(std::round(solution_.effective_draws))}});
  }

  [[nodiscard]] Verdict verdict() const {
    std::vector<std::string> sentences{network_.findings.empty() ? words_(Msg::nothing_observed)
                                                                 : given_text(words_, network_)};
    if (!network_.findings.empty() && !explanation_.prior.empty())
      sentences.push_back(
          words_(Msg::belief_before, {{"prior", words_.probability(explanation_.prior[state_])}}));
    if (asked_ != none && shares_[asked_].size() > 2) {
      const auto most = std::ranges::max_element(shares_[asked_]);
      if (*most > shares_[asked_][state_] + 1e-9)
        sentences.push_back(
            words_(Msg::likeliest_is, {{"state", network_[asked_].states[most - shares_[asked_].begin()]},
                                       {"value", words_.probability(*most)}}));
    }
    if (!solution_.is_exact) sentences.push_back(how_far_off());
    if (asked_ == none) return {words_(Msg::all_observed), join(sentences, " "), false};
    return {words_(solution_.is_exact ? Msg::belief_title : Msg::belief_estimated,
                   {{"belief", network_[asked_].title() + " = " + network_[asked_].states[state_]},
                    {"value", words_.probability(shares_[asked_][state_])}}),
            join(sentences, " "), false};
  }

  void write_findings() {
    if (network_.findings.empty()) return;
    const std::vector<Driver>& drivers = explanation_.drivers;
    out_.heading(drivers.empty() ? Msg::findings : Msg::what_drove_it);
    if (!drivers.empty()) {
      out_.listing({words_(Msg::finding), words_(Msg::without_it), words_(Msg::change)}, drivers.size(),
                   [&](std::size_t i) {
                     Entry change =
                         out_.number(without_noise(shares_[asked_][state_] - drivers[i].without, 1e-13));
                     if (change.number > 0) change.text.insert(0, "+");
                     return std::vector{Entry{finding_text(words_, network_, drivers[i].node)},
                                        out_.probability(drivers[i].without), change};
                   });
    }
    const bool is_soft = std::ranges::contains(network_.findings, none, &Finding::state);
    out_.say(
        is_soft ? Msg::weight_of_findings : Msg::chance_of_findings,
        {{"value", (solution_.is_exact ? "" : "≈ ") + chance_text(words_, solution_.beliefs.log_evidence)}});
  }

  void write_leads() {
    constexpr std::size_t most_shown = 10;
    const std::vector<Lead>& leads = explanation_.leads;
    const auto useful = static_cast<std::size_t>(
        std::ranges::count_if(leads, [](const Lead& each) { return each.worth > 0; }));
    if (useful == 0) return;
    double doubt = 0;
    for (const double share : shares_[asked_]) doubt -= share > 0 ? share * std::log2(share) : 0;
    out_.bars(Msg::observe_next, {words_(Msg::node), words_(Msg::bits)}, std::min(useful, most_shown),
              [&](std::size_t i) {
                return Bar{network_[leads[i].node].title(), leads[i].worth, words_.number(leads[i].worth, 3),
                           Ink::area_1, doubt};
              });
    out_.aside(Msg::how_observe_next, {{"node", network_[asked_].title()}});
  }

  void write_likeliest() {
    std::vector<Index> open;
    for (Index node = 0; node < explanation_.likeliest.size(); ++node) {
      if (network_.observed(node) == none) open.push_back(node);
    }
    if (open.size() < 2) return;
    out_.heading(Msg::likeliest_explanation);
    out_.listing({words_(Msg::node), words_(Msg::state)}, open.size(), [&](std::size_t i) {
      return std::vector<Entry>{{network_[open[i]].title()},
                                {network_[open[i]].states[explanation_.likeliest[open[i]]]}};
    });
    out_.aside(Msg::how_likeliest, {{"value", chance_text(words_, explanation_.log_likeliest)}});
  }

  void write_posteriors() {
    std::vector<std::pair<Index, Index>> rows;
    for (Index node = 0; node < network_.size(); ++node) {
      for (Index state = 0; state < shares_[node].size() && network_.observed(node) == none; ++state)
        rows.emplace_back(node, state);
    }
    if (rows.empty() || network_.size() == 1) return;
    out_.heading(Msg::all_beliefs);
    out_.listing({words_(Msg::node), words_(Msg::state), words_(Msg::probability)}, rows.size(),
                 [&](std::size_t i) {
                   const auto [node, state] = rows[i];
                   return std::vector<Entry>{
                       {network_[node].title()}, {network_[node].states[state]}, figure(node, state)};
                 });
  }

  ReportWriter& out_;
  const Words& words_;
  const Network& network_;
  const NetworkSolution& solution_;
  const std::vector<std::vector<double>>& shares_;
  const Explanation& explanation_;
  Index asked_;
  Index state_;
};

}  // namespace

void write_inputs(ReportWriter& out, const Result& result, const SolvedNetwork& solved) {
  const Network& network = *solved.plan->network;
  Listing data{.header = {out.words(Msg::node), out.words(Msg::node_kind), out.words(Msg::parents)}};
  for (Index node = 0; node < std::min<std::size_t>(network.size(), out.detail.rows); ++node) {
    std::vector<std::string> parents;
    for (const Index parent : network[node].parents) parents.push_back(network[parent].title());
    data.rows.push_back(
        {{network[node].title()}, {out.words(kind_name(network[node]))}, {join(parents, ", ")}});
  }
  out.figure(out.words(Msg::network), std::move(data),
             [result, words = out.words](float /*width*/, const Measure& measure) {
               return whole_network(result, words, measure);
             });
}

void write_explanation_state(ReportWriter& out, const NetworkSolution& solution) {
  if (solution.explained == NetworkSolution::Outcome::pending) out.aside(Msg::explanation_pending);
  if (!solution.explanation.is_whole) out.aside(Msg::explanation_partial);
}

void write_answer(ReportWriter& out, const SolvedNetwork& solved) {
  if (!solved.solution->is_solved())
    return out.report.add(Verdict{out.words(Msg::working_on_it), out.words(Msg::network_pending), false});
  solved.plan->network->decides() ? write_policy(out, solved) : BeliefReport(out, solved).write();
}

}  // namespace forkwise
