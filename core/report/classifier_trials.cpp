#include "core/report/classifier.hpp"
#include "core/report/predictor.hpp"

namespace forkwise {
namespace {

Series diagonal_series() {
  return {.xs = {0, 1}, .ys = {0, 1}, .ink = Ink::bar, .width = 1, .is_dashed = true};
}

Series rate_series(std::string name, std::span<const RatePair> points, Ink ink) {
  constexpr double finest = 0.004;
  Series series{.name = std::move(name), .ink = ink};
  for (const RatePair& point : points) {
    if (!series.xs.empty() && &point != &points.back() &&
        point.x - series.xs.back() + point.y - series.ys.back() < finest && point.rows == 0)
      continue;
    series.xs.push_back(point.x);
    series.ys.push_back(point.y);
  }
  return series;
}

XyChart rate_chart(const Words& words, Msg across, Msg up, const Argument& name) {
  return {.across = {.title = words(across, {name}), .is_percent = true},
          .up = {.title = words(up, {name}), .is_percent = true},
          .series = {diagonal_series()},
          .height = 240};
}

void write_roc(ReportWriter& out, const SolvedClassifier& solved, std::size_t record, Index of_class) {
  constexpr std::size_t listed = 12;
  const Learned& learned = *solved.plan->classifier->learned;
  const Argument name{"class", learned.predictor.classes[of_class]};
  XyChart chart = rate_chart(out.words, Msg::false_alarm_rate, Msg::hit_rate, name);
  const Series curve = rate_series(record_title(out.words, learned, record),
                                   roc_curve(learned.records[record].forecasts, of_class), Ink::accent);
  if (record > 0)
    chart.series.push_back(rate_series(record_title(out.words, learned, 0),
                                       roc_curve(learned.records[0].forecasts, of_class), Ink::line));
  chart.series.push_back(curve);
  // Where the user's losses put the decision, if one action is best for this class alone.
  const Matrix<double>& counts = solved.solution.judgements[record].confusion;
  std::vector<float> certain(learned.classes());
  certain[of_class] = 1;
  const Index action = solved.solution.stakes.least_risk(certain);
  RatePair taken;
  RatePair all;
  for (Index k = 0; k < counts.rows(); ++k) {
    (k == of_class ? taken.y : taken.x) += counts[k][action];
    (k == of_class ? all.y : all.x) += std::ranges::fold_left(counts[k], 0.0, std::plus());
  }
  if (all.x > 0 && all.y > 0)
    chart.series.push_back({out.words(Msg::at_these_losses),
                            {taken.x / all.x},
                            {taken.y / all.y},
                            Ink::best,
                            Series::Look::dot});
  Listing data{.header = {chart.across.title, chart.up.title}};
  for (std::size_t i = 0; i < curve.xs.size(); i += 1 + (curve.xs.size() / listed))
    data.rows.push_back({out.percent(curve.xs[i]), out.percent(curve.ys[i])});
  out.chart(out.words(Msg::roc_title, {name}), std::move(chart), std::move(data));
}

void write_calibration(ReportWriter& out, const Learned& learned, std::size_t record, Index of_class) {
  constexpr double fewest_rows = 5;
  const Argument name{"class", learned.predictor.classes[of_class]};
  std::vector<RatePair> bins = calibration(learned.records[record].forecasts, of_class);
  std::erase_if(bins, [](const RatePair& bin) { return bin.rows < fewest_rows; });
  if (bins.empty()) return;
  XyChart chart = rate_chart(out.words, Msg::forecast_chance, Msg::real_share, name);
  chart.series.push_back(rate_series("", bins, Ink::accent));
  Listing data{.header = {chart.across.title, chart.up.title, out.words(Msg::rows_heading)}};
  for (const RatePair& bin : bins) {
    chart.series.push_back({"", {bin.x}, {bin.y}, Ink::accent, Series::Look::dot});
    data.rows.push_back({out.percent(bin.x), out.percent(bin.y), out.number(bin.rows)});
  }
  out.chart(out.words(Msg::calibration_title, {name}), std::move(chart), std::move(data));
  out.aside(Msg::how_calibration);
}

}  // namespace

std::string record_title(const Words& words, const Learned& learned, std::size_t record) {
  const ClassMethod method = learned.records[record].method;
  return method == ClassMethod::automatic
             ? words(Msg::auto_chose, {{"method", method_title(words, learned.predictor.method)}})
             : method_title(words, method);
}

Index class_of_interest(const Learned& learned) {
  return learned.classes() == 2 && learned.share(1) < learned.share(0) ? 1 : 0;
}

void write_comparison(ReportWriter& out, const SolvedClassifier& solved) {
  const Learned& learned = *solved.plan->classifier->learned;
  const std::vector<Judgement>& judged = solved.solution.judgements;
  const Words& words = out.words;
  const double least = std::ranges::min(judged, {}, &Judgement::loss).loss;
  out.heading(Msg::methods_compared);
  out.listing(
      {words(Msg::method), words(Msg::accuracy_heading), words(Msg::loss_a_row), words(Msg::roc_area)},
      judged.size() + 1, [&](std::size_t i) -> std::vector<Entry> {
        if (i == judged.size()) {
          return {{words(Msg::no_classifier)},
                  out.percent(std::ranges::max(learned.predictor.class_counts) / learned.rows()),
                  out.amount(solved.solution.blind_loss),
                  {words.number(0.5), 0.5}};
        }
        const TrackRecord& record = learned.records[i];
        const bool is_best = judged.size() > 1 && judged[i].loss == least;
        return {out.name(record_title(words, learned, i), is_best),
                out.percent(record.accuracy()),
                out.amount(judged[i].loss, is_best),
                {words.number(record.area, 3), record.area}};
      });
  out.aside(Msg::how_compared, {{"error", words.amount(round_to_digits(judged.front().standard_error, 2))}});
  if (learned.records.front().method == ClassMethod::automatic) out.aside(Msg::how_auto_judged);
}

void write_confusion(ReportWriter& out, const SolvedClassifier& solved, std::size_t record) {
  const Classifier& classifier = *solved.plan->classifier;
  const TrackRecord& track = classifier.learned->records[record];
  const bool is_plain = classifier.counts_errors() && std::ranges::all_of(classifier.priors, &Cell::is_blank);
  const Matrix<double>& counts = is_plain ? track.confusion : solved.solution.judgements[record].confusion;
  const std::vector<std::string>& classes = classifier.learned->predictor.classes;
  const std::vector<std::string> names = action_names(out.words, classifier);
  std::vector<std::string> header{out.words(Msg::confusion_corner)};
  for (const std::string& name : classes)
    header.push_back(classes.size() > 3 ? name : out.words(Msg::really_class, {{"class", name}}));
  out.listing(std::move(header), names.size(), [&](std::size_t action) {
    std::vector<Entry> entries{{names[action]}};
    for (std::size_t k = 0; k < classes.size(); ++k) entries.push_back(out.number(counts[k][action]));
    return entries;
  });
  out.aside(Msg::how_confusion);
  if (static_cast<double>(track.forecasts.truth.size()) < classifier.learned->rows())
    out.aside(Msg::from_a_sample, {{"count", out.words.count(track.forecasts.truth.size())}});
}

void write_track(ReportWriter& out, const SolvedClassifier& solved, std::size_t record, Index of_class) {
  const Learned& learned = *solved.plan->classifier->learned;
  out.heading(Msg::confusion_title);
  write_confusion(out, solved, record);
  write_roc(out, solved, record, of_class);
  write_calibration(out, learned, record, of_class);
}

}  // namespace forkwise
