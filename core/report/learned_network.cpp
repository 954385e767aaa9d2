#include "core/report/learned_network.hpp"

#include <cmath>
#include <utility>

namespace forkwise {
namespace {

/// Scores are compared by their difference, so large ones keep their units and tenths.
std::string network_score_text(const Words& words, double score) {
  return words.number(std::round(score * 10) / 10, 15);
}

Verdict learned_network_verdict(const Words& words, const LearnedNetwork& learned) {
  const Network& network = learned.network;
  return {.title = words(Msg::learned_network_title, {{"nodes", words.count(network.size())},
                                                      {"arcs", words.count(learned.arcs.size())}}),
          .text = learned.arcs.empty()
                      ? words(Msg::no_arcs_learned)
                      : words(Msg::strongest_arc_is, {{"from", network[learned.arcs.front().from].title()},
                                                      {"to", network[learned.arcs.front().to].title()}}),
          .recommends = false};
}

void write_network_fit(ReportWriter& out, const LearnedNetwork& learned) {
  std::vector<std::pair<Msg, double>> figures{{Msg::network_fit_bic, learned.bic},
                                              {Msg::network_fit_likelihood, learned.log_likelihood},
                                              {Msg::network_fit_parameters, learned.parameters},
                                              {Msg::network_fit_rows, learned.rows}};
  if (learned.missing_cells > 0) figures.emplace_back(Msg::network_fit_missing, learned.missing_cells);
  if (learned.em_rounds > 0) figures.emplace_back(Msg::network_fit_rounds, learned.em_rounds);
  out.heading(Msg::network_fit);
  out.listing({out.words(Msg::network_fit_measure), out.words(Msg::network_fit_value)}, figures.size(),
              [&](std::size_t row) {
                const auto [name, value] = figures[row];
                return std::vector<Entry>{{out.words(name)}, {network_score_text(out.words, value), value}};
              });
  out.aside(Msg::how_network_bic);
}

void list_learned_arcs(ReportWriter& out, const LearnedNetwork& learned, std::span<const ArcSupport> arcs,
                       bool has_gains) {
  const Words& words = out.words;
  std::vector<std::string> header{words(Msg::learned_arc_from), words(Msg::learned_arc_to)};
  if (has_gains) header.push_back(words(Msg::learned_arc_gain));
  if (learned.resamples > 0)
    header.insert(header.end(), {words(Msg::learned_arc_confidence), words(Msg::learned_arc_direction)});
  out.listing(std::move(header), arcs.size(), [&](std::size_t place) {
    const ArcSupport& arc = arcs[place];
    std::vector<Entry> row{out.name(learned.network[arc.from].title()),
                           out.name(learned.network[arc.to].title())};
    if (has_gains) row.push_back(out.number(arc.gain));
    if (learned.resamples > 0)
      row.insert(row.end(), {out.percent(arc.confidence), out.percent(arc.direction)});
    return row;
  });
}

}  // namespace

void write_learning(ReportWriter& out, const LearnedNetwork& learned) {
  out.report.add(learned_network_verdict(out.words, learned));
  write_network_fit(out, learned);
  if (!learned.arcs.empty()) {
    out.heading(Msg::learned_arcs);
    list_learned_arcs(out, learned, learned.arcs, true);
    out.aside(learned.em_rounds > 0 ? Msg::how_arc_gain_expected : Msg::how_arc_gain);
  }
  if (learned.resamples > 0)
    out.aside(Msg::how_arc_confidence, {{"count", out.words.count(learned.resamples)}});
  if (!learned.doubtful.empty()) {
    out.heading(Msg::doubtful_arcs);
    list_learned_arcs(out, learned, learned.doubtful, false);
    out.aside(Msg::how_doubtful_arcs);
  }
  if (!learned.remarks.empty()) out.heading(Msg::learning_remarks);
  for (const Message& remark : learned.remarks) out.report.add(Paragraph{out.words(remark)});
}

std::string learning_summary(const Words& words, const LearnedNetwork& learned,
                             const NetworkLearning& options) {
  const std::string summary =
      words(options.search == Search::given ? Msg::summary_arcs_given : Msg::summary_arcs_sought,
            {{"rows", words.count(learned.rows)},
             {"search", std::string(search_names[std::to_underlying(options.search)])},
             {"score", std::string(score_names[std::to_underlying(options.score)])},
             {"bic", network_score_text(words, learned.bic)}});
  return learned.em_rounds > 0 ? summary + ' ' + words(Msg::summary_with_em) : summary;
}

}  // namespace forkwise
