#include "core/report/kinds.hpp"
#include "core/scene/typeset.hpp"

namespace forkwise {
namespace {

class RegisterReport {
 public:
  RegisterReport(ReportWriter& out, const SolvedRegister& solved)
      : out_(out),
        words_(out.words),
        solved_(solved),
        risks_(*solved.plan->risks),
        solution_(solved.solution) {}

  void write_verdict() {
    const RankedCause& worst = solution_.causes[solution_.ranking.front()];
    std::vector<std::string> names;
    for (const Index row : solution_.ranking) {
      if (solution_.causes[row].rank == 1) names.push_back(name(row));
    }
    const auto in_tier = [&](Index tier) { return words_.count(count(&RankedCause::tier, tier)); };
    std::string text =
        words_(names.size() > 1 ? Msg::worst_risks_tie : Msg::worst_risk,
               {{"overall", words_.number(worst.overall)}, {"tier", words_(tier_names.at(worst.tier))}}) +
        " " + words_(Msg::tier_counts, {{"high", in_tier(2)}, {"medium", in_tier(1)}, {"low", in_tier(0)}});
    if (risks_.has_after()) {
      double before = 0;
      double after = 0;
      for (const RankedCause& cause : solution_.causes) {
        before += cause.overall;
        after += cause.overall_after;
      }
      text +=
          " " + words_(Msg::after_responses, {{"before", words_.number(before)},
                                              {"after", words_.number(after)},
                                              {"high", words_.count(count(&RankedCause::tier_after, 2))}});
    }
    out_.report.add(Verdict{names.size() > 1
                                ? words_(Msg::worst_risks_title, {{"count", words_.count(names.size())}})
                                : words_(Msg::worst_risk_title, {{"name", names.front()}}),
                            std::move(text), false});
  }

  void write_ranking(std::size_t extra_columns) {
    constexpr float longest_extra = 400;
    const bool after = risks_.has_after();
    std::vector<std::string> header{words_(Msg::risk), words_(Msg::overall), words_(Msg::tier)};
    if (after) header.push_back(words_(Msg::after));
    extra_columns = std::min(extra_columns, risks_.extra_columns.size());
    for (std::size_t c = 0; c < extra_columns; ++c) header.push_back(risks_.extra_columns[c]);
    out_.heading(Msg::ranking);
    out_.listing(std::move(header), solution_.ranking.size(), [&](std::size_t place) {
      const Index row = solution_.ranking[place];
      const RankedCause& cause = solution_.causes[row];
      std::vector<Entry> entries{
          {words_.count(cause.rank) + ". " + name(row)}, out_.number(cause.overall), tier(cause.tier)};
      if (after)
        entries.push_back(
            {words_.number(cause.overall_after), cause.overall_after, tier(cause.tier_after).ink});
      for (std::size_t c = 0; c < extra_columns; ++c)
        entries.push_back(
            {elided(risks_.causes[row]->extras[c], longest_extra, fonts::body, estimate_width)});
      return entries;
    });
  }

  void write_map() {
    Listing data{.header = {words_(Msg::risk), words_(Msg::probability), words_(Msg::severity)}};
    for (const Index row :
         std::span(solution_.ranking).first(std::min(solution_.ranking.size(), out_.detail.rows))) {
      data.rows.push_back({{name(row)},
                           out_.probability(solution_.causes[row].chance),
                           out_.number(solution_.causes[row].severity)});
    }
    out_.figure(words_(Msg::risk_map), std::move(data),
                [solution = solution_, words = words_](float width, const Measure& /*measure*/) {
                  return risk_map(solution, words, std::min(width, 560.0F));
                });
  }

  void write_mitigations() {
    if (!risks_.has_losses()) return;
    const Portfolio& best = solution_.mitigations;
    out_.heading(Msg::expected_cost);
    out_.say(risks_.has_delays() ? Msg::expected_cost_and_delay : Msg::expected_loss,
             {{"cost", words_.amount(solution_.loss.cost)}, {"delay", words_.number(solution_.loss.delay)}});
    if (!risks_.uses(Rating::price)) return;
    std::vector<Index> offered;
    for (Index row = 0; row < risks_.causes.size(); ++row) {
      if (!(*risks_.causes[row])[Rating::price].is_blank()) offered.push_back(row);
    }
    const auto is_bought = [&](Index row) { return std::ranges::binary_search(best.items, row); };
    const auto gain = [&](Index row) {
      return clean_sum(solution_.causes[row].saving, -rating(row, Rating::price));
    };
    std::ranges::sort(offered, {}, [&](Index row) { return std::tuple(!is_bought(row), -gain(row), row); });
    out_.heading(Msg::mitigations);
    out_.say(best.items.empty() ? Msg::buy_no_mitigation : Msg::buy_mitigations,
             {{"count", words_.count(best.items.size())},
              {"offered", words_.count(offered.size())},
              {"price", words_.amount(best.price)},
              {"saving", words_.amount(best.price + best.gain)}});
    if (!best.is_proven) out_.aside(Msg::mitigations_unproven);
    out_.listing({words_(Msg::risk), words_(Msg::price), words_(Msg::saves), words_(Msg::buy)},
                 offered.size(), [&](std::size_t i) {
                   const Index row = offered[i];
                   const Msg why_not = gain(row) > 0 ? Msg::over_budget : Msg::does_not_pay;
                   return std::vector<Entry>{out_.name(name(row), is_bought(row)),
                                             out_.amount(rating(row, Rating::price)),
                                             out_.amount(solution_.causes[row].saving),
                                             {words_(is_bought(row) ? Msg::yes : why_not)}};
                 });
  }

  void write_tiers() {
    out_.heading(Msg::tiers);
    out_.listing(
        {words_(Msg::tier), words_(Msg::from), words_(Msg::response)}, tier_names.size(), [&](std::size_t i) {
          const auto index = static_cast<Index>(tier_names.size() - 1 - i);
          return std::vector<Entry>{
              tier(index), out_.number(solution_.tier_from.at(index)), {risks_.tiers.at(index).response}};
        });
  }

  void write_rank_differences() {
    std::vector<Index> moved;
    for (const Index row : solution_.ranking) {
      if (solution_.causes[row].rank != solution_.causes[row].exposure_rank) moved.push_back(row);
    }
    if (moved.empty()) return;
    out_.heading(Msg::exposure_differs);
    out_.listing({words_(Msg::risk), words_(Msg::rank), words_(Msg::by_exposure)}, moved.size(),
                 [&](std::size_t i) {
                   const RankedCause& cause = solution_.causes[moved[i]];
                   return std::vector<Entry>{
                       {name(moved[i])}, out_.number(cause.rank), out_.number(cause.exposure_rank)};
                 });
  }

  void write_inputs() {
    std::vector<Rating> used;
    std::vector<std::string> header{words_(Msg::risk)};
    const bool groups = risks_.has_groups();
    if (groups) header.push_back(words_(Msg::group));
    for (std::size_t r = 0; r < rating_count; ++r) {
      if (!risks_.uses(static_cast<Rating>(r))) continue;
      used.push_back(static_cast<Rating>(r));
      header.push_back(words_(rating_names.at(r)));
    }
    header.insert(header.end(), risks_.extra_columns.begin(), risks_.extra_columns.end());
    out_.heading(Msg::risk_register);
    out_.listing(std::move(header), risks_.causes.size(), [&](std::size_t row) {
      std::vector<Entry> entries{{name(static_cast<Index>(row))}};
      if (groups) entries.push_back({risks_.causes[row]->group});
      for (const Rating each : used) entries.push_back(out_.number(rating(static_cast<Index>(row), each)));
      for (const std::string& extra : risks_.causes[row]->extras) entries.push_back({extra});
      return entries;
    });
  }

  void write_working() {
    const bool likelihoods = risks_.uses(Rating::likelihood);
    const bool control = risks_.uses(Rating::controllability);
    std::vector factors{Rating::probability, Rating::severity};
    if (likelihoods) factors.insert(factors.begin() + 1, Rating::likelihood);
    write_products(Msg::overall, likelihoods ? Msg::how_overall : Msg::how_overall_flat, factors,
                   &RankedCause::overall);
    if (risks_.has_after()) {
      factors.front() = Rating::probability_after;
      factors.back() = Rating::severity_after;
      write_products(Msg::after_the_response, Msg::how_after, factors, &RankedCause::overall_after);
    }
    if (likelihoods || control) {
      factors = {Rating::probability, Rating::severity};
      if (control) factors.push_back(Rating::controllability);
      write_products(Msg::exposure, Msg::how_exposure, factors, &RankedCause::exposure);
    }
    if (risks_.has_losses()) write_losses();
    if (!likelihoods && !risks_.has_groups()) return;
    for (const RiskGroup& group :
         std::span(solution_.groups).first(std::min(solution_.groups.size(), out_.detail.columns))) {
      write_group(group);
    }
  }

 private:
  [[nodiscard]] std::string name(Index row) const {
    return words_.name(risks_.causes[row]->name, Msg::risk_number, row);
  }
  [[nodiscard]] double rating(Index row, Rating which) const {
    return solved_.slots[solved_.plan->slot(row, which)];
  }
  [[nodiscard]] Entry tier(Index index) const {
    if (index == none) return {};
    return {.text = words_(tier_names.at(index)), .ink = index == 0 ? Ink::text : tier_inks.at(index)};
  }
  [[nodiscard]] std::size_t count(Index RankedCause::* which, Index index) const {
    return static_cast<std::size_t>(std::ranges::count(solution_.causes, index, which));
  }

  void write_products(Msg heading, Msg how, std::span<const Rating> factors, double RankedCause::* figure) {
    out_.heading(heading);
    out_.aside(how);
    out_.steps(solution_.ranking.size(), [&](std::size_t place) {
      const Index row = solution_.ranking[place];
      return name(row) + ": " +
             out_.series(
                 factors.size(), [&](std::size_t f) { return words_.number(rating(row, factors[f])); },
                 " × ") +
             " = " + words_.number(solution_.causes[row].*figure);
    });
  }

  void write_losses() {
    out_.heading(Msg::expected_cost);
    out_.aside(Msg::how_expected_loss);
    out_.steps(solution_.causes.size(), [&](std::size_t i) {
      const auto row = static_cast<Index>(i);
      const auto mean = [&](Rating low) {
        return "(" + out_.series(3, [&](std::size_t k) {
          return out_.term(rating(row, static_cast<Rating>(static_cast<std::size_t>(low) + k)));
        }) + ") / 3";
      };
      const std::string size = risks_.delay_cost.is_blank()
                                   ? mean(Rating::cost_low)
                                   : "(" + mean(Rating::cost_low) + " + " +
                                         words_.number(solved_.slots[solved_.plan->delay_cost]) + " × " +
                                         mean(Rating::delay_low) + ")";
      return name(row) + ": " + words_.probability(solution_.causes[row].chance) + " × " + size + " = " +
             words_.number(solution_.causes[row].loss.cost);
    });
  }

  void write_group(const RiskGroup& group) {
    const std::string risk = group.name.empty() ? words_(Msg::any_risk) : group.name;
    const auto chance = [&](std::size_t i) {
      return words_.probability(solution_.causes[group.causes[i]].chance);
    };
    const std::string total = words_.number(group.total_chance);
    const std::string probability = words_.probability(group.probability);
    out_.heading(Msg::within_group, {{"name", risk}});
    out_.aside(Msg::how_share);
    out_.steps(group.causes.size() + 1, [&](std::size_t i) {
      if (i == 0)
        return words_(Msg::step_total_chance,
                      {{"sum", out_.series(group.causes.size(), chance)}, {"total", total}});
      const RankedCause& cause = solution_.causes[group.causes[i - 1]];
      return words_(Msg::step_share, {{"name", name(group.causes[i - 1])},
                                      {"chance", chance(i - 1)},
                                      {"total", total},
                                      {"share", words_.probability(cause.share)},
                                      {"severity", words_.number(cause.severity)},
                                      {"score", words_.number(cause.score)}});
    });
    out_.aside(Msg::how_posterior);
    out_.steps(group.causes.size() + 1, [&](std::size_t i) {
      if (i == 0) {
        return "P(" + risk + ") = 1 − " +
               out_.series(
                   group.causes.size(), [&](std::size_t c) { return "(1\u00a0−\u00a0" + chance(c) + ")"; },
                   " × ") +
               " = " + probability;
      }
      const Index row = group.causes[i - 1];
      const RankedCause& cause = solution_.causes[row];
      return "P(" + name(row) + " | " + risk +
             ") = " + out_.times(rating(row, Rating::probability), cause.risk_given_cause) + " / " +
             probability + " = " + words_.probability(cause.posterior);
    });
  }

  ReportWriter& out_;
  const Words& words_;
  const SolvedRegister& solved_;
  const Register& risks_;
  const RegisterSolution& solution_;
};

}  // namespace

void write_inputs(ReportWriter& out, const Result& /*result*/, const SolvedRegister& risks) {
  RegisterReport(out, risks).write_inputs();
}

void write_answer(ReportWriter& out, const SolvedRegister& risks) {
  RegisterReport report(out, risks);
  report.write_verdict();
  report.write_map();
  report.write_ranking(0);
  report.write_mitigations();
  report.write_rank_differences();
  report.write_tiers();
}

void write_sound_part(ReportWriter& out, const SolvedRegister& risks) {
  const RegisterSolution& solution = risks.solution;
  if (solution.ranking.empty() || solution.causes[solution.ranking.front()].tier == none) return;
  out.say(Msg::rated_so_far, {{"rated", out.words.count(solution.ranking.size())},
                              {"count", out.words.count(solution.causes.size())}});
  RegisterReport report(out, risks);
  report.write_map();
  report.write_ranking(0);
}

void write_working(ReportWriter& out, const SolvedRegister& risks) {
  RegisterReport(out, risks).write_working();
}

void write_summary(ReportWriter& out, const SolvedRegister& risks) {
  constexpr std::size_t extra_columns = 6;
  out.detail.rows = 9;
  RegisterReport report(out, risks);
  report.write_verdict();
  report.write_ranking(extra_columns);
  report.write_map();
}

}  // namespace forkwise
