#include "core/api/learned_network_json.hpp"
#include "core/api/records_desk.hpp"
#include "core/io/open.hpp"
#include "core/limits.hpp"
#include "core/report/learned_network.hpp"

namespace forkwise {
namespace {

std::vector<NamedArc> named_arcs(const NamedTexts& pairs) {
  std::vector<NamedArc> arcs;
  for (const auto& [from, to] : pairs) arcs.push_back({from, to});
  return arcs;
}

Reply<NetworkLearning> network_learning_in(const RecordsRequest& request) {
  const bool has_start = !request.workbook.empty();
  const auto search = option_among(request.method, search_names,
                                   static_cast<std::size_t>(has_start ? Search::given : Search::automatic));
  const auto score = option_among(request.score, score_names, 0);
  if (!search || !score) return std::unexpected(search ? score.error() : search.error());
  NetworkLearning options{.search = static_cast<Search>(*search),
                          .score = static_cast<Score>(*score),
                          .prior_rows = request.prior_rows,
                          .most_parents = static_cast<Index>(request.most_parents),
                          .bins = static_cast<Index>(request.bins),
                          .required = named_arcs(request.required),
                          .forbidden = named_arcs(request.forbidden),
                          .resamples = static_cast<Index>(request.resamples),
                          .seed = static_cast<std::uint64_t>(request.seed)};
  for (const auto& [name, text] : request.hidden) {
    const double states = read_exact(text).value_or(0);
    if (states < 2 || states > limits::node_states || states != std::trunc(states))
      return std::unexpected(Words{}(Msg::hidden_needs_states, {{"name", name}}));
    options.hidden.push_back({name, static_cast<Index>(states)});
  }
  if (!has_start) return options;
  return first_result(
             request.workbook, [](const Model& model) { return model.as<Network>() != nullptr; },
             Msg::no_network)
      .transform([&](const std::shared_ptr<const Result>& result) {
        options.known = std::get<SolvedNetwork>(result->solved).plan->worked_out(result->slots());
        return options;
      });
}

}  // namespace

Reply<RecordsReply> network_from(RecordsDesk& desk, const RecordsRequest& request, Progress progress) {
  const Words words;
  const auto options = network_learning_in(request);
  if (!options) return std::unexpected(options.error());
  const auto records = desk.records(request, progress.part(0, 0.1));
  if (!records) return std::unexpected(records.error());
  const auto learned = learn_network(**records, *options, progress.part(0.1, 1));
  if (!progress.reach(1)) return std::unexpected(std::string());
  if (!learned) return std::unexpected(words(learned.error()));
  ReportWriter out(words, on_paper);
  write_learning(out, *learned);
  const std::string title = stem_of(request.name);
  const Workbook workbook =
      apply(Workbook{.title = title, .description = learning_summary(words, *learned, *options)},
            AddModel{title, Shared<Network>(learned->network)});
  return with_rows(workbook, **records, request).transform([&](std::string text) {
    return RecordsReply{
        .json = to_json(*learned), .workbook = std::move(text), .report = std::move(out.report)};
  });
}

}  // namespace forkwise
