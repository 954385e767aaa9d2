#include "core/io/workbook_classifier.hpp"

#include "core/io/workbook_parts.hpp"
#include "core/io/workbook_predictor.hpp"
#include "core/limits.hpp"
#include "core/math/compare.hpp"
#include "core/text/nearest.hpp"

namespace forkwise {
namespace {

using nlohmann::json;

std::vector<double> stored_numbers(const JsonObject& object, std::span<const json> values,
                                   std::string_view key, std::size_t count, double least = 0,
                                   double most = limits::amount) {
  std::vector<double> numbers;
  for (const json& value : values) {
    numbers.push_back(value.is_number() ? value.get<double>() : withheld);
    if (std::isnan(numbers.back()) || numbers.back() < least || numbers.back() > most)
      object.refuse(Msg::learned_part_damaged, {{"key", std::string(key)}});
  }
  if (numbers.size() != count) object.refuse(Msg::learned_part_damaged, {{"key", std::string(key)}});
  return numbers;
}

std::vector<double> stored_list(const JsonObject& object, std::string_view key, std::size_t count,
                                double least = 0) {
  return stored_numbers(object, object.list(key), key, count, least);
}

JsonObject stored_part(const JsonObject& owner, std::string_view key) {
  const json* value = owner.find(key);
  if (value == nullptr) owner.refuse(Msg::key_missing, {{"key", std::string(key)}});
  return {*value, owner.words(), [&owner] { return owner.place(); }};
}

/// The forecasts stand in a list for each true class, one after another.
TrackRecord read_track_record(const JsonObject& object, std::size_t classes) {
  object.allow({"method", "confusion", "roc_area", "forecasts"});
  TrackRecord record{static_cast<ClassMethod>(object.choice("method", class_method_names).value_or(0))};
  const std::span<const json> forecasts = object.list("forecasts");
  const std::vector<double> counts = stored_list(object, "confusion", classes * classes);
  record.confusion = Matrix<double>(classes, classes);
  std::ranges::copy(counts, record.confusion.all().begin());
  if (const json* area = object.find("roc_area"))
    record.area = stored_numbers(object, {area, 1}, "roc_area", 1).front();
  std::vector<double> shares;
  for (Index k = 0; k < std::min(classes, forecasts.size()); ++k) {
    const std::span<const json> values = object.as_list(forecasts[k], "forecasts");
    const std::size_t rows = values.size() / classes;
    const std::vector<double> more = stored_numbers(object, values, "forecasts", rows * classes, 0, 1);
    shares.insert(shares.end(), more.begin(), more.end());
    record.forecasts.truth.insert(record.forecasts.truth.end(), rows, k);
  }
  if (forecasts.size() != classes || shares.empty() || shares.size() > 10 * limits::kept_shares ||
      record.rows() == 0)
    object.refuse(Msg::learned_part_damaged, {{"key", "forecasts"}});
  record.forecasts.shares = Matrix<float>(record.forecasts.truth.size(), classes);
  std::ranges::transform(shares, record.forecasts.shares.all().begin(),
                         [](double each) { return static_cast<float>(each); });
  return record;
}

void read_cutoff(const JsonObject& object, Learned& learned) {
  constexpr std::size_t most_bars = 1000;
  object.allow({"of", "target", "classes", "sizes", "means", "deviations", "separates", "range", "histogram",
                "channels"});
  const std::vector<double> means = stored_list(object, "means", 2, -limits::amount);
  const std::vector<double> deviations = stored_list(object, "deviations", 2, 1 / limits::amount);
  const std::vector<double> range = stored_list(object, "range", 2, -limits::amount);
  Cutoff& cutoff =
      learned.cutoff.emplace(Cutoff{.curves = {{{means[0], deviations[0]}, {means[1], deviations[1]}}},
                                    .separates = object.flag("separates"),
                                    .low = range[0],
                                    .high = range[1]});
  const std::size_t bars = object.as_list(filled_list(object, "histogram").front(), "histogram").size();
  for (const json& row : object.list("histogram"))
    cutoff.counts.push_back(stored_numbers(object, object.as_list(row, "histogram"), "histogram", bars));
  for (const json& value : object.list("channels")) {
    const JsonObject channel(value, object.words(), [&] { return object.place(); });
    channel.allow({"error", "separates"});
    const Cell error = channel.cell("error");
    cutoff.channels.push_back(
        {error.number() != nullptr ? *error.number() : withheld, channel.flag("separates")});
  }
  Predictor& outline = learned.predictor;
  outline = {.target = object.text("target"),
             .class_counts = stored_list(object, "sizes", 2, 1 / limits::amount),
             .attributes = {{.name = object.text("of"),
                             .low = range[0],
                             .high = range[1],
                             .typical = (means[0] + means[1]) / 2}},
             .method = ClassMethod::qda};
  for (const json& name : object.list("classes")) outline.classes.push_back(object.as_text(name, "classes"));
  if (outline.classes.size() != 2 || outline.classes[0] == outline.classes[1] || means[0] > means[1] ||
      range[0] >= range[1] || bars == 0 || bars > most_bars || cutoff.counts.size() > 2 ||
      (!cutoff.channels.empty() && cutoff.channels.size() != 3))
    object.refuse(Msg::learned_part_damaged, {{"key", "cutoff"}});
}

void read_case(const JsonObject& model, Classifier& classifier) {
  const json* given = model.find("case");
  if (given == nullptr) return;
  if (!given->is_object()) model.refuse(Msg::expected_object);
  std::vector<std::string_view> names;
  for (const Attribute& attribute : classifier.learned->predictor.attributes)
    names.emplace_back(attribute.name);
  stored_part(model, "case").allow(names);
  for (std::size_t attribute = 0; attribute < names.size(); ++attribute)
    classifier.values[attribute] = stored_part(model, "case").text(names[attribute]);
}

}  // namespace

Classifier read_classifier(const JsonObject& model) {
  model.allow({"kind", "name", "source", "actions", "priors", "case", "cutoff", "predictor", "trials"});
  Learned learned{.source = model.text("source")};
  if (model.find("cutoff") != nullptr) {
    read_cutoff(stored_part(model, "cutoff"), learned);
  } else {
    learned.predictor = read_predictor(stored_part(model, "predictor"));
  }
  const std::size_t classes = learned.classes();
  limit(model, std::max(classes, model.list("actions").size()) * classes, limits::table_cells,
        Msg::table_too_large);
  if (model.list("trials").size() > class_method_names.size())
    model.refuse(Msg::learned_part_damaged, {{"key", "trials"}});
  for (const json& value : model.list("trials"))
    learned.records.push_back(
        read_track_record({value, model.words(), [&] { return model.place(); }}, classes));
  Classifier classifier = Classifier::of(std::make_shared<const Learned>(std::move(learned)));
  if (model.find("actions") != nullptr) {
    classifier.actions.clear();
    for (const json& value : filled_list(model, "actions")) {
      const JsonObject action = model.item(value, Msg::in_action, classifier.actions.size());
      action.allow({"name", "losses"});
      classifier.actions.emplace_back(
          ClassAction{action.text("name"), read_row(action, action.list("losses"), "losses", classes)});
    }
  }
  classifier.priors = read_row(model, model.list("priors"), "priors", classes);
  read_case(model, classifier);
  return classifier;
}

}  // namespace forkwise
