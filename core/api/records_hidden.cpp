// Learning a hidden Markov model from records, and reading records with one.
#include <ranges>

#include "core/api/forecast_json.hpp"
#include "core/api/records_panel.hpp"
#include "core/forecast/fitted_markov.hpp"
#include "core/io/json_text.hpp"
#include "core/io/workbook_file.hpp"
#include "core/report/forecast.hpp"

namespace forkwise {
namespace {

struct KnownHidden {
  Workbook workbook;  // with that model first
  Markov markov;
  HiddenChain chain;
};

Reply<KnownHidden> hidden_model_in(const std::string& text) {
  return read_workbook(text, {}).and_then([](Workbook workbook) -> Reply<KnownHidden> {
    const auto model = std::ranges::find_if(workbook.models, is_hidden_markov);
    if (model == workbook.models.end()) return std::unexpected(Words{}(Msg::no_hidden_model));
    const auto result = result_or_problem(workbook, *model);
    if (!result) return std::unexpected(result.error());
    auto chain = std::get<SolvedMarkov>((*result)->solved).plan->hidden_chain((*result)->slots());
    if (!chain) return std::unexpected(Words{}(Msg::hidden_model_changes, {{"name", model->name}}));
    std::rotate(workbook.models.begin(), model, model + 1);
    return KnownHidden{workbook, *workbook.models.front().as<Markov>(), std::move(*chain)};
  });
}

std::vector<std::string> hidden_state_names(const Markov& markov) {
  std::vector<std::string> names;
  for (std::size_t state = 0; state < markov.states.size(); ++state)
    names.push_back(state_name({}, markov, state));
  return names;
}

/// The sighting for each line of the output: for each row, or for each cell of a wide table.
std::vector<Index> sightings_by_line(const Panel& panel, std::size_t rows) {
  std::vector<Index> lines(panel.columns.is_wide() ? panel.sightings.size() : rows, none);
  for (Index at = 0; at < panel.sightings.size(); ++at)
    lines[panel.columns.is_wide() ? at : panel.sightings[at].row] = at;
  return lines;
}

std::size_t unit_of_sighting(const Panel& panel, Index at) {
  return std::ranges::upper_bound(panel.ends, at) - panel.ends.begin();
}

std::string decoding_json(const Decoding& decoding, const Markov& markov, const DeskPanel& read) {
  const auto& [records, panel] = read;
  const std::vector<std::string> states = hidden_state_names(markov);
  JsonText out;
  out.open_object(JsonText::Layout::line_each);
  out.key("log_likelihood").number(decoding.log_likelihood);
  out.key("path_log_probability").number(decoding.path_log_probability);
  out.objects("predictions", sightings_by_line(panel, records->rows), [&](Index at) {
    if (at == none) return out.key("prediction").null();
    out.key("unit").text(panel.unit_name(*records, unit_of_sighting(panel, at)));
    out.key("time").text(panel.timescale.label(panel.sightings[at].time));
    out.key("prediction").text(states[decoding.path[at]]);
    for (const auto& [key, shares] :
         {std::pair("filtered", decoding.filtered[at]), {"smoothed", decoding.smoothed[at]}}) {
      out.key(key).open_object(JsonText::Layout::one_line);
      for (std::size_t state = 0; state < states.size(); ++state)
        out.key(states[state]).number(shares[state]);
      out.close();
    }
  });
  out.close();
  return std::move(out).finish() + "\n";
}

Records decoding_columns(const Decoding& decoding, const Markov& markov, std::span<const Index> lines) {
  constexpr int digits = 6;
  const std::vector<std::string> states = hidden_state_names(markov);
  Records scored{.rows = lines.size(), .columns = {{.name = "prediction", .labels = states}}};
  for (const Index at : lines) scored.columns[0].codes.push_back(at == none ? none : decoding.path[at]);
  for (const auto& [lead, shares] :
       {std::pair("filtered_", &decoding.filtered), {"smoothed_", &decoding.smoothed}}) {
    for (std::size_t state = 0; state < states.size(); ++state) {
      Column& column = scored.columns.emplace_back(lead + states[state], ColumnType::number);
      column.numbers.reserve(lines.size());
      for (const Index at : lines)
        column.numbers.push_back(at == none ? withheld : round_to_digits((*shares)[at][state], digits));
    }
  }
  return scored;
}

/// A wide table's unit, time and symbol, with a row for each cell.
std::vector<Column> cells_as_rows(const Decoding& decoding, const Markov& markov, const DeskPanel& read) {
  const auto& [records, panel] = read;
  std::vector<Column> columns{{.name = "unit"},
                              {.name = "time"},
                              {.name = "symbol", .codes = decoding.symbols, .labels = markov.symbols}};
  std::unordered_map<Index, Index> times;
  for (Index unit = 0; unit < panel.units(); ++unit) {
    columns[0].labels.push_back(panel.unit_name(*records, unit));
    for (const Sighting& each : panel.of_unit(unit)) {
      const auto [time, is_new] = times.try_emplace(each.step(), static_cast<Index>(times.size()));
      if (is_new) columns[1].labels.push_back(panel.timescale.label(each.time));
      columns[0].codes.push_back(unit);
      columns[1].codes.push_back(time->second);
    }
  }
  return columns;
}

}  // namespace

Reply<RecordsReply> hidden_from(RecordsDesk& desk, const RecordsRequest& request, Progress progress) {
  const Words words;
  HiddenFitOptions options{static_cast<Index>(request.states), static_cast<Index>(request.restarts),
                           static_cast<Index>(request.iterations), static_cast<std::uint64_t>(request.seed)};
  KnownHidden known;
  if (!request.workbook.empty()) {
    auto found = hidden_model_in(request.workbook);
    if (!found) return std::unexpected(found.error());
    known = std::move(*found);
    options.from = known.chain;
    options.states = static_cast<Index>(known.markov.states.size());
  }
  const auto read = panel_from(desk, request, {.wants_symbols = true, .symbols = known.markov.symbols},
                               progress.part(0, 0.1));
  if (!read) return std::unexpected(read.error());
  const auto& [records, panel] = *read;
  if (!options.from) {
    if (panel.states.size() < 2)
      return std::unexpected(words(Msg::sequence_one_symbol, {{"name", panel.states.front()}}));
    std::vector<std::string> names;
    while (names.size() < options.states)
      names.push_back(words.name("", Msg::hidden_state_numbered, names.size()));
    known.markov = markov_of(names, panel.states);
  }
  const auto sequences = sequences_of(panel, known.markov.symbols, options.states);
  if (!sequences) return std::unexpected(words(sequences.error()));
  if (sequences->symbols.size() == panel.units()) return std::unexpected(words(Msg::forecast_no_moves));
  if (const auto fault =
          options.from ? impossible_symbol(known.chain, *sequences, panel, *records) : std::nullopt)
    return std::unexpected(words(*fault));
  const HiddenFit fit = fit_hidden(*sequences, options, progress.part(0.1, 1));
  if (!progress.reach(1)) return std::unexpected(std::string());
  ReportWriter out(words, on_paper);
  write_hidden_fit(out, fit, known.markov, panel, *records);
  for (const Message& note : panel.notes) out.report.add(Paragraph{words(note)});
  return with_fitted_model(
      {.json = to_json(fit, hidden_state_names(known.markov), known.markov.symbols, panel, *records),
       .report = std::move(out.report)},
      known.workbook, with_hidden_chain(known.markov, fit.chain), *records, request);
}

Reply<RecordsReply> decoding_for(RecordsDesk& desk, const RecordsRequest& request, Progress progress) {
  const auto known = hidden_model_in(request.workbook);
  if (!known) return std::unexpected(known.error());
  const Markov& markov = known->markov;
  const PanelHints hints{.wants_symbols = true, .symbols = markov.symbols};
  if (request.aim == "check")
    return desk.records(request, progress).transform([&](const Records* records) {
      return RecordsReply{.file = desk.preview_of(*records, hints).packed()};
    });
  const auto read = panel_from(desk, request, hints, progress.part(0, 0.3));
  if (!read) return std::unexpected(read.error());
  const auto decoding = sequences_of(read->panel, markov.symbols, markov.states.size())
                            .and_then([&](const Sequences& sequences) {
                              return decode_panel(known->chain, sequences, read->panel, *read->records,
                                                  progress.part(0.3, 0.6));
                            });
  if (!progress.reach(0.6)) return std::unexpected(std::string());
  if (!decoding) return std::unexpected(Words{}(decoding.error()));
  if (request.format == "json") return RecordsReply{.json = decoding_json(*decoding, markov, *read)};
  Records scored = decoding_columns(*decoding, markov, sightings_by_line(read->panel, read->records->rows));
  return scored_file(
      read->panel.columns.is_wide() ? cells_as_rows(*decoding, markov, *read) : desk.take_columns(),
      std::move(scored), request);
}

}  // namespace forkwise
