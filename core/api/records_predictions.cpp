// Scoring a whole file with a classifier.
#include <ranges>

#include "core/api/records_desk.hpp"
#include "core/classify/learn.hpp"
#include "core/classify/misfits.hpp"
#include "core/io/image_file.hpp"
#include "core/io/json_text.hpp"
#include "core/io/xlsx.hpp"
#include "core/limits.hpp"
#include "core/report/classifier.hpp"

namespace forkwise {
namespace {

Reply<RecordsReply> mask_of_image(const SolvedClassifier& solved, std::string_view bytes) {
  const Learned& learned = *solved.plan->classifier->learned;
  if (!learned.cutoff || learned.cutoff->channels.empty())
    return std::unexpected(Words{}(Msg::image_is_for_cutoff));
  if (!learned.cutoff->separates) return std::unexpected(Words{}(Msg::no_channel));
  const auto channel = std::min<std::size_t>(
      2, std::ranges::find(channel_names, learned.predictor.attributes.front().name) - channel_names.begin());
  return read_image(bytes).transform_error(Words{}).transform([&](const Picture& picture) {
    const std::array<bool, 256> is_black = masked_levels(solved);
    std::vector<std::uint8_t> levels;
    levels.reserve(picture.rgb.size() / 3);
    for (std::size_t at = channel; at < picture.rgb.size(); at += 3)
      levels.push_back(is_black.at(picture.rgb[at]) ? 0 : 255);
    return RecordsReply{.file = write_gray_png(picture.width, picture.height, levels)};
  });
}

Matrix<float> shares_for_rows(const Learned& learned, const Records& records, std::span<const Index> columns,
                              Progress progress) {
  if (!learned.cutoff) return predict(learned.predictor, records, columns, progress);
  Matrix<float> shares(records.rows, 2);
  for (std::size_t row = 0; row < records.rows; ++row) {
    std::ranges::transform(learned.posterior({&records.columns[columns.front()].numbers[row], 1}),
                           shares[row].begin(), [](double share) { return static_cast<float>(share); });
  }
  return shares;
}

/// The prediction, the decision and its risk, and each class's probability.
std::vector<Column> scored_columns(const SolvedClassifier& solved, const Matrix<float>& shares) {
  constexpr int digits = 6;
  const Classifier& classifier = *solved.plan->classifier;
  const Stakes& stakes = solved.solution.stakes;
  const std::vector<std::string>& classes = classifier.learned->predictor.classes;
  std::vector<Column> columns{{.name = "prediction", .labels = classes},
                              {.name = "decision", .labels = action_names({}, classifier)},
                              {.name = "risk", .type = ColumnType::number}};
  for (const std::string& name : classes)
    columns.push_back({.name = "p_" + name, .type = ColumnType::number});
  for (Column& column : columns)
    column.is_number() ? column.numbers.reserve(shares.rows()) : column.codes.reserve(shares.rows());
  std::vector<double> posterior;
  for (std::size_t row = 0; row < shares.rows(); ++row) {
    posterior.assign(shares[row].begin(), shares[row].end());
    apply_priors(stakes, posterior);
    const Index action = stakes.least_risk(shares[row]);
    double risk = 0;
    for (std::size_t k = 0; k < classes.size(); ++k) {
      risk += posterior[k] * stakes.losses[action][k];
      columns[3 + k].numbers.push_back(round_to_digits(posterior[k], digits));
    }
    columns[0].codes.push_back(static_cast<Index>(std::ranges::max_element(posterior) - posterior.begin()));
    columns[1].codes.push_back(action);
    columns[2].numbers.push_back(round_to_digits(risk, digits));
  }
  return columns;
}

std::string predictions_json(std::span<const Column> scored, std::size_t rows) {
  JsonText out;
  out.open_object(JsonText::Layout::line_each);
  out.objects("predictions", std::views::iota(std::size_t{0}, rows), [&](std::size_t row) {
    for (const Column& column : scored.first(2)) out.key(column.name).text(column.labels[column.codes[row]]);
    out.key("risk").number(scored[2].numbers[row]);
    out.key("posterior").open_object(JsonText::Layout::one_line);
    for (std::size_t k = 0; const std::string& name : scored[0].labels)
      out.key(name).number(scored[3 + k++].numbers[row]);
    out.close();
    out.optional("warning", scored.back().text_at(row));
  });
  out.close();
  return std::move(out).finish() + "\n";
}

}  // namespace

Reply<RecordsReply> predictions_for(RecordsDesk& desk, const RecordsRequest& request, Progress progress) {
  const auto result = first_result(
      request.workbook,
      [](const Model& model) { return model.as<Classifier>() != nullptr || is_hidden_markov(model); },
      Msg::nothing_predicts_here);
  if (!result) return std::unexpected(result.error());
  if (is_hidden_markov((*result)->model)) return decoding_for(desk, request, progress);
  const auto& solved = std::get<SolvedClassifier>((*result)->solved);
  if (is_image(desk.bytes())) return mask_of_image(solved, desk.bytes());
  const Learned& learned = *solved.plan->classifier->learned;
  std::vector<std::pair<std::string, ColumnType>> needed;
  for (const Attribute& attribute : learned.predictor.attributes)
    needed.emplace_back(attribute.name, attribute.is_number() ? ColumnType::number : ColumnType::category);
  const auto found = desk.records(request, progress.part(0, 0.3), needed);
  if (!found) return std::unexpected(found.error());
  const Records& records = **found;
  std::vector<Index> columns;
  std::vector<std::string> absent;
  for (const auto& [name, type] : needed) {
    if (columns.emplace_back(records.find(name)) == none) absent.push_back(name);
  }
  if (!absent.empty())
    return std::unexpected(Words{}(Msg::columns_absent, {{"names", Words{}.list(absent)}}));
  if (static_cast<double>(records.rows) * static_cast<double>(learned.classes()) > limits::scored_shares)
    return std::unexpected(Words{}(Msg::too_many_to_score,
                                   {{"limit", format_count(limits::scored_shares / learned.classes())}}));
  Misfits misfits = misfits_of(learned.predictor, records, columns, {});
  desk.add_notes(misfits.notes);
  if (request.aim == "check") return RecordsReply{.file = desk.preview_of(records).packed()};
  const Matrix<float> shares = shares_for_rows(learned, records, columns, progress.part(0.3, 0.8));
  if (!progress.reach(0.8)) return std::unexpected(std::string());
  Records scored{.rows = records.rows, .columns = scored_columns(solved, shares)};
  scored.columns.push_back(std::move(misfits.warnings));
  if (request.format == "json") return RecordsReply{.json = predictions_json(scored.columns, scored.rows)};
  return scored_file(desk.take_columns(), std::move(scored), request);
}

RecordsReply scored_file(std::vector<Column> own, Records scored, const RecordsRequest& request) {
  std::erase_if(own, [&](const Column& each) {
    return std::ranges::contains(scored.columns, each.name, &Column::name);
  });
  scored.columns.insert(scored.columns.begin(), std::make_move_iterator(own.begin()),
                        std::make_move_iterator(own.end()));
  return {.file = request.format == "xlsx" ? to_xlsx(scored) : write_records(scored)};
}

}  // namespace forkwise
