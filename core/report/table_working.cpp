#include "core/limits.hpp"
#include "core/report/kinds.hpp"

namespace forkwise {
namespace {

class TableWorking {
 public:
  TableWorking(ReportWriter& out, const SolvedTable& solved)
      : out_(out),
        words_(out.words),
        solved_(solved),
        table_(*solved.plan->table),
        solution_(solved.solution),
        numbers_(solution_.numbers) {}

  void write() {
    const bool has_utility = preference().has_utility() && table_.has_probabilities();
    write_net_benefits();
    if (has_utility) write_utility(out_, preference(), table_.objective, solved_.slots);
    if (table_.has_probabilities()) write_expected();
    write_regret();
    if (table_.has_probabilities() && !has_utility) write_bayes_risk();
    for (std::size_t e = 0; e < table_.experiments.size(); ++e) {
      if (table_.experiments[e]->form == ExperimentForm::counts) write_counts(e);
      if (table_.experiments[e]->form == ExperimentForm::trials) write_binomial(e);
      write_revision(e);
      if (has_utility) {
        write_buying_price(e);
        continue;
      }
      write_posterior_risk(e);
      write_rules(e);
      write_worth(e);
    }
    write_criteria();
  }

 private:
  [[nodiscard]] std::string action(std::size_t a) const { return action_name(words_, table_, a); }
  [[nodiscard]] std::string state(std::size_t s) const { return state_name(words_, table_, s); }
  [[nodiscard]] std::string outcome(std::size_t e, std::size_t o) const {
    return outcome_name(words_, table_, e, o);
  }
  [[nodiscard]] Argument experiment(std::size_t e) const {
    return {"name", words_.name(table_.experiments[e]->name)};
  }
  [[nodiscard]] std::size_t states() const { return table_.states.size(); }

  [[nodiscard]] const Preference& preference() const { return solved_.plan->preference; }

  void write_by_action(std::span<const double> belief, const Matrix<double>& values,
                       std::span<const Sum> totals, const Preference& by = {}) {
    out_.steps(totals.size(), [&](std::size_t a) {
      return action(a) + ": " + mixture(out_, by, belief, values[a], totals[a].value());
    });
  }

  void write_net_benefits() {
    if (!preference().willingness) return;
    const double price = solved_.slots[preference().willingness.value_or(0)];
    out_.heading(Msg::net_benefit);
    out_.aside(Msg::how_net_benefit);
    out_.steps(table_.actions.size() * states(), [&](std::size_t i) {
      const std::size_t a = i / states();
      const std::size_t s = i % states();
      return action(a) + ", " + state(s) + ": " +
             net_benefit_step(out_, preference(), price, solved_.slots[solved_.plan->effects[a][s]],
                              solved_.slots[solved_.plan->money[a][s]], numbers_.payoff[a][s]);
    });
  }

  void write_expected() {
    out_.heading(preference().willingness && preference().is_neutral() ? Msg::expected
                                                                       : preference().yardstick().name);
    out_.aside(preference().has_utility() ? Msg::how_equivalent : Msg::how_expected);
    write_by_action(numbers_.prior, numbers_.payoff, solution_.uninformed.expected, preference());
  }

  void write_binomial(std::size_t e) {
    const ExperimentNumbers& trials = numbers_.experiments[e];
    const std::vector<double> ways = binomial_coefficients(trials.likelihood.columns() - 1);
    out_.heading(Msg::binomial_for, {experiment(e)});
    out_.steps(states() * ways.size(), [&](std::size_t i) {
      const std::size_t k = i / states();
      const std::size_t s = i % states();
      return "P(" + outcome(e, k) + " | " + state(s) + ") = " + words_.number(ways[k]) + " × " +
             words_.probability(trials.success[s]) + "^" + words_.count(k) + " × " +
             words_.probability(1 - trials.success[s]) + "^" + words_.count(ways.size() - 1 - k) + " = " +
             words_.probability(trials.likelihood[s][k]);
    });
  }

  void write_buying_price(std::size_t e) {
    const ExperimentSolution& solved = solution_.experiments[e];
    const double spent = preference().sign() * numbers_.experiments[e].cost;
    std::vector<double> chances;
    std::vector<double> values;
    Steps steps;
    for (std::size_t o = 0; o < solved.outcomes.size(); ++o) {
      const Revision& revision = solved.outcomes[o];
      if (revision.choice.best.empty()) continue;
      std::vector<double> net;
      for (const double payoff : numbers_.payoff[revision.choice.best.front()]) net.push_back(payoff - spent);
      chances.push_back(revision.probability);
      values.push_back(revision.choice.value() - spent);
      if (o < out_.detail.rows)
        steps.lines.push_back(outcome(e, o) + ", " + action(revision.choice.best.front()) + ": " +
                              mixture(out_, preference(), revision.posterior, net, values.back()));
    }
    steps.lines.push_back(
        words_(Msg::step_after_cost, {{"sum", mixture(out_, preference(), chances, values, solved.value)}}));
    steps.lines.push_back(
        words_(Msg::step_buying_price, {{"price", words_.number(solved.evsi.value())},
                                        {"value", words_.number(solution_.uninformed.value())}}));
    out_.heading(Msg::worth_of, {experiment(e)});
    out_.aside(Msg::how_informed_utility);
    out_.report.add(std::move(steps));
  }

  void write_regret() {
    out_.heading(Msg::regret);
    out_.aside(numbers_.goal == Goal::maximize ? Msg::how_regret_gain : Msg::how_regret_loss);
    std::vector<std::string> header{words_(Msg::action)};
    for (std::size_t s = 0; s < states(); ++s) header.push_back(state(s));
    out_.listing(std::move(header), table_.actions.size(), [&](std::size_t a) {
      std::vector<Entry> row{{action(a)}};
      for (std::size_t s = 0; s < std::min(states(), 2 * out_.detail.columns); ++s) {
        const std::size_t column =
            s < out_.detail.columns ? s : states() - std::min(states(), 2 * out_.detail.columns) + s;
        const auto [low, high] = std::minmax(solution_.ideal[column], numbers_.payoff[a][column]);
        const double regret = solution_.regret[a][column];
        row.push_back(
            {words_.number(high) + "\u00a0−\u00a0" + out_.term(low) + " =\u00a0" + words_.number(regret),
             regret});
      }
      return row;
    });
  }

  void write_bayes_risk() {
    out_.heading(Msg::bayes_risk);
    out_.aside(Msg::how_bayes_risk);
    write_by_action(numbers_.prior, solution_.regret, solution_.uninformed.risk);
    out_.say(Msg::least_risk_is_evpi, {{"action", action_names(words_, table_, solution_.uninformed.best)},
                                       {"risk", words_.amount(solution_.evpi)}});
  }

  void write_counts(std::size_t e) {
    const std::size_t outcomes = table_.experiments[e]->outcomes.size();
    out_.heading(Msg::likelihoods_from_counts, {experiment(e)});
    out_.steps(states() * outcomes, [&](std::size_t i) {
      const std::size_t s = i / outcomes;
      const std::size_t o = i % outcomes;
      const Shares row = solved_.plan->experiments[e].rows[s];
      return "P(" + outcome(e, o) + " | " + state(s) + ") = " + words_.number(solved_.slots[row.first + o]) +
             " / " + words_.number(solved_.slots[row.total]) + " = " +
             words_.probability(numbers_.experiments[e].likelihood[s][o]);
    });
  }

  void write_revision(std::size_t e) {
    const Matrix<double>& likelihood = numbers_.experiments[e].likelihood;
    out_.heading(Msg::bayes_rule_for, {experiment(e)});
    out_.aside(Msg::how_bayes_rule);
    out_.steps(likelihood.columns() * (states() + 1), [&](std::size_t i) {
      const std::size_t o = i / (states() + 1);
      const std::size_t line = i % (states() + 1);
      const Revision& revision = solution_.experiments[e].outcomes[o];
      const auto joint = [&](std::size_t s) { return out_.times(numbers_.prior[s], likelihood[s][o]); };
      const std::string total = words_.probability(revision.probability);
      if (line == 0) return "P(" + outcome(e, o) + ") = " + out_.series(states(), joint) + " = " + total;
      const std::string left = "P(" + state(line - 1) + " | " + outcome(e, o) + ")";
      if (revision.probability == 0) return words_(Msg::posterior_undefined, {{"posterior", left}});
      return left + " = " + joint(line - 1) + " / " + total + " = " +
             words_.probability(revision.posterior[line - 1]);
    });
  }

  void write_posterior_risk(std::size_t e) {
    const ExperimentSolution& solved = solution_.experiments[e];
    out_.heading(Msg::best_rule_for, {experiment(e)});
    out_.aside(Msg::how_best_rule);
    for (std::size_t o = 0; o < std::min(solved.outcomes.size(), out_.detail.columns); ++o) {
      const Revision& revision = solved.outcomes[o];
      if (revision.probability == 0) continue;
      out_.say(revision.choice.best.size() > 1 ? Msg::after_outcome_tie : Msg::after_outcome_choose,
               {{"outcome", outcome(e, o)}, {"action", action_names(words_, table_, revision.choice.best)}});
      write_by_action(revision.posterior, solution_.regret, revision.choice.risk);
    }
  }

  void write_rules(std::size_t e) {
    const ExperimentSolution& solved = solution_.experiments[e];
    if (solved.rules.empty())
      return out_.aside(Msg::too_many_rules, {{"limit", words_.count(limits::listed_rules)}});
    std::vector<std::string> header{words_(Msg::rule)};
    for (std::size_t s = 0; s < states(); ++s) header.push_back("R(" + state(s) + ")");
    header.push_back(words_(Msg::bayes_risk));
    out_.heading(Msg::every_rule_for, {experiment(e)});
    out_.aside(Msg::how_rules,
               {{"outcomes",
                 out_.series(solved.outcomes.size(), [&](std::size_t o) { return outcome(e, o); }, " / ")}});
    const std::size_t usual_rows = std::exchange(out_.detail.rows, limits::listed_rules);
    out_.listing(std::move(header), solved.rules.size(), [&](std::size_t r) {
      const DecisionRule& rule = solved.rules[r];
      const bool is_best = ties(rule.bayes_risk, solved.bayes_risk);
      std::vector<Entry> row{
          out_.name(out_.series(
                        rule.actions.size(), [&](std::size_t o) { return action(rule.actions[o]); }, " / "),
                    is_best)};
      for (const double risk : rule.risk) row.push_back(out_.number(risk));
      row.push_back(out_.amount(rule.bayes_risk.value(), is_best));
      return row;
    });
    out_.detail.rows = usual_rows;
  }

  void write_worth(std::size_t e) {
    const ExperimentSolution& solved = solution_.experiments[e];
    const std::string evpi = words_.number(solution_.evpi);
    const std::string risk = words_.number(solved.bayes_risk.value());
    const std::string evsi = words_.number(solved.evsi.value());
    const std::string sum = out_.series(solved.outcomes.size(), [&](std::size_t o) {
      const Revision& revision = solved.outcomes[o];
      return revision.probability == 0
                 ? "0"
                 : out_.times(revision.probability, revision.choice.least_risk().value());
    });
    Steps steps{{words_(Msg::step_rule_risk, {{"sum", sum}, {"risk", risk}}),
                 words_(Msg::step_evsi, {{"before", evpi}, {"after", risk}, {"evsi", evsi}}),
                 words_(Msg::step_net_gain, {{"evsi", evsi},
                                             {"cost", out_.term(numbers_.experiments[e].cost)},
                                             {"gain", words_.number(solved.net_gain.value())}})}};
    if (solution_.evpi > 0) {
      steps.lines.push_back(
          words_(Msg::step_efficiency,
                 {{"evsi", evsi}, {"evpi", evpi}, {"share", words_.percent(solved.efficiency)}}));
    }
    out_.heading(Msg::worth_of, {experiment(e)});
    out_.report.add(std::move(steps));
  }

  void write_criteria() {
    std::vector<std::string> header{words_(Msg::action)};
    for (const Msg column :
         {Msg::worst_case, Msg::best_case, Msg::largest_regret, Msg::plain_average, Msg::hurwicz_score}) {
      header.push_back(words_(column));
    }
    out_.heading(Msg::without_probabilities);
    out_.aside(Msg::how_criteria, {{"optimism", words_.number(numbers_.optimism)},
                                   {"rest", words_.number(1 - numbers_.optimism)}});
    out_.listing(std::move(header), table_.actions.size(), [&](std::size_t a) {
      std::vector<Entry> row{{action(a)}};
      for (const CriterionScores& criterion : solution_.criteria) {
        row.push_back(
            out_.amount(criterion.scores[a].value(), std::ranges::binary_search(criterion.best, a)));
      }
      return row;
    });
  }

  ReportWriter& out_;
  const Words& words_;
  const SolvedTable& solved_;
  const Table& table_;
  const TableSolution& solution_;
  const TableNumbers& numbers_;
};

}  // namespace

void write_working(ReportWriter& out, const SolvedTable& table) { TableWorking(out, table).write(); }

}  // namespace forkwise
