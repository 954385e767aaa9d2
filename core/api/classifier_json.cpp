#include "core/api/classifier_json.hpp"

#include <ranges>
#include "core/api/result_json.hpp"
#include "core/report/classifier.hpp"

namespace forkwise {
namespace {

std::string_view name_of_method(ClassMethod method) {
  return class_method_names.at(static_cast<std::size_t>(method));
}

void write_counts(JsonText& out, const Matrix<double>& counts) {
  out.open_list(JsonText::Layout::one_line);
  for (std::size_t row = 0; row < counts.rows(); ++row) out.numbers(counts[row]);
  out.close();
}

void write_thresholds(JsonText& out, const SolvedClassifier& solved, const Cutoff& cutoff) {
  const ClassifierSolution& solution = solved.solution;
  const Predictor& outline = solved.plan->classifier->learned->predictor;
  const std::vector<std::string> actions = action_names({}, *solved.plan->classifier);
  const bool has_cut = solution.zones.size() > 1 && (cutoff.separates || cutoff.channels.empty());
  out.key("threshold").number(has_cut ? solution.zones[1].from : withheld);
  out.key("error").number(solution.error());
  out.key("loss").number(solution.fitted.loss);
  out.key("separates").flag(cutoff.separates);
  out.key(cutoff.channels.empty() ? "column" : "channel").text(outline.attributes.front().name);
  out.objects("thresholds", std::views::iota(std::size_t{1}, has_cut ? solution.zones.size() : 1),
              [&](std::size_t i) {
                out.key("at").number(solution.zones[i].from);
                out.key("below").text(actions[solution.zones[i - 1].action]);
                out.key("above").text(actions[solution.zones[i].action]);
              });
  out.objects("curves", std::array{0U, 1U}, [&](Index k) {
    out.key("name").text(outline.classes[k]);
    out.key("prior").number(solution.priors[k]);
    out.key("mean").number(cutoff.curves.at(k).mean);
    out.key("deviation").number(cutoff.curves.at(k).deviation);
  });
  if (cutoff.channels.empty()) return;
  out.objects("channels", std::views::iota(std::size_t{0}, cutoff.channels.size()), [&](std::size_t i) {
    out.key("name").text(channel_names.at(i));
    out.key("error").number(cutoff.channels[i].error);
    out.key("separates").flag(cutoff.channels[i].separates);
  });
}

}  // namespace

void write_result(JsonText& out, const SolvedClassifier& solved) {
  const ClassifierSolution& solution = solved.solution;
  const Learned& learned = *solved.plan->classifier->learned;
  const std::vector<std::string> actions = action_names({}, *solved.plan->classifier);
  std::vector<std::string> best;
  for (const std::size_t action : solution.best) best.push_back(actions[action]);
  out.key("value").number(solution.risks[solution.best.front()].value());
  write_best(out, best);
  out.objects("options", std::views::iota(std::size_t{0}, actions.size()), [&](std::size_t action) {
    out.key("name").text(actions[action]);
    out.key("value").number(solution.risks[action].value());
  });
  out.key("prediction").text(learned.predictor.classes[solution.likeliest]);
  out.key("posterior").open_object(JsonText::Layout::one_line);
  for (std::size_t k = 0; k < learned.classes(); ++k)
    out.key(learned.predictor.classes[k]).number(solution.posterior[k]);
  out.close();
  out.objects("reasons", solution.reasons, [&](const Reason& reason) {
    out.key("name").text(learned.predictor.attributes[reason.attribute].name);
    out.key("odds_ratio").number(reason.odds_ratio);
  });
  if (learned.cutoff) return write_thresholds(out, solved, *learned.cutoff);
  out.key("method").text(name_of_method(learned.predictor.method));
  if (learned.records.empty()) return;
  out.key("accuracy").number(learned.records.front().accuracy());
  out.key("loss").number(solution.judgements.front().loss);
}

std::string learning_json(const SolvedClassifier& solved, std::span<const Judgement> judgements,
                          std::span<const std::string> left_out) {
  const Learned& learned = *solved.plan->classifier->learned;
  JsonText out;
  const auto write_figures = [&](std::size_t i) {
    out.key("accuracy").number(learned.records[i].accuracy());
    out.key("loss").number(judgements[i].loss);
    out.key("standard_error").number(judgements[i].standard_error);
    out.key("roc_area").number(learned.records[i].area);
    write_counts(out.key("confusion"), learned.records[i].confusion);
    write_counts(out.key("decisions"), judgements[i].confusion);
  };
  out.open_object(JsonText::Layout::line_each);
  out.key("target").text(learned.predictor.target);
  out.key("method").text(name_of_method(learned.predictor.method));
  out.key("rows").number(learned.rows());
  out.key("classes").texts(learned.predictor.classes);
  out.key("actions").texts(action_names({}, *solved.plan->classifier));
  out.key("left_out").texts(left_out);
  if (!judgements.empty()) write_figures(0);
  out.key("blind_loss").number(solved.solution.blind_loss);
  out.objects("methods", std::views::iota(std::size_t{0}, judgements.size()), [&](std::size_t i) {
    out.key("name").text(name_of_method(learned.records[i].method));
    write_figures(i);
  });
  out.close();
  return std::move(out).finish() + "\n";
}

std::string cutoff_json(const SolvedClassifier& solved) {
  const Learned& learned = *solved.plan->classifier->learned;
  JsonText out;
  out.open_object(JsonText::Layout::line_each);
  if (learned.cutoff) write_thresholds(out, solved, *learned.cutoff);
  if (!learned.records.empty()) out.key("accuracy").number(learned.records.front().accuracy());
  out.close();
  return std::move(out).finish() + "\n";
}

}  // namespace forkwise
