#include "core/io/workbook_classifier.hpp"
#include "core/io/workbook_predictor.hpp"

namespace forkwise {
namespace {

void write_track_record(JsonText& out, const TrackRecord& record) {
  out.key("method").text(class_method_names.at(static_cast<std::size_t>(record.method)));
  out.key("confusion").numbers(record.confusion.all());
  out.key("roc_area").number(record.area);
  out.key("forecasts").open_list(JsonText::Layout::line_each);
  const Forecasts& forecasts = record.forecasts;
  for (std::size_t k = 0, row = 0; k < record.confusion.rows(); ++k) {
    out.open_list(JsonText::Layout::one_line);
    for (; row < forecasts.truth.size() && forecasts.truth[row] == k; ++row) {
      for (const float share : forecasts.shares[row]) out.short_number(share);
    }
    out.close();
  }
  out.close();
}

void write_cutoff(JsonText& out, const Predictor& outline, const Cutoff& cutoff) {
  out.key("of").text(outline.attributes.front().name);
  out.optional("target", outline.target);
  out.key("classes").texts(outline.classes);
  out.key("sizes").numbers(outline.class_counts);
  out.key("means").numbers(std::array{cutoff.curves[0].mean, cutoff.curves[1].mean});
  out.key("deviations").numbers(std::array{cutoff.curves[0].deviation, cutoff.curves[1].deviation});
  out.key("separates").flag(cutoff.separates);
  out.key("range").numbers(std::array{cutoff.low, cutoff.high});
  out.key("histogram").open_list(JsonText::Layout::line_each);
  for (const std::vector<double>& counts : cutoff.counts) out.numbers(counts);
  out.close();
  if (cutoff.channels.empty()) return;
  out.objects("channels", cutoff.channels, [&](const ChannelFit& channel) {
    out.key("error").number(channel.error);
    out.key("separates").flag(channel.separates);
  });
}

}  // namespace

void write_classifier(JsonText& out, const Classifier& classifier) {
  const Learned& learned = *classifier.learned;
  out.optional("source", learned.source);
  if (!classifier.counts_errors()) {
    out.objects("actions", classifier.actions, [&](const ClassAction& action) {
      out.key("name").text(action.name);
      out.key("losses").cells(action.losses);
    });
  }
  if (!std::ranges::all_of(classifier.priors, &Cell::is_blank)) out.key("priors").cells(classifier.priors);
  out.key("case").open_object(JsonText::Layout::one_line);
  for (std::size_t attribute = 0; attribute < classifier.values.size(); ++attribute) {
    const Attribute& known = learned.predictor.attributes[attribute];
    const std::optional<double> number =
        known.is_number() ? read_exact(classifier.values[attribute]) : std::nullopt;
    number ? out.key(known.name).number(*number) : out.optional(known.name, classifier.values[attribute]);
  }
  out.close();
  out.key(learned.cutoff ? "cutoff" : "predictor").open_object(JsonText::Layout::line_each);
  learned.cutoff ? write_cutoff(out, learned.predictor, *learned.cutoff)
                 : write_predictor(out, learned.predictor);
  out.close();
  if (!learned.records.empty())
    out.objects("trials", learned.records,
                [&](const TrackRecord& record) { write_track_record(out, record); });
}

}  // namespace forkwise
