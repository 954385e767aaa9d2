// A classifier as a model: what was learned, which never changes, and what the user puts to it.
#pragma once

#include <expected>
#include <memory>
#include <optional>

#include "core/classify/cutoff.hpp"
#include "core/classify/track_record.hpp"
#include "core/model/edit.hpp"

namespace forkwise {

struct Learned {
  Predictor predictor;  // without a body if it is a cut-off, or is still to be fitted
  std::optional<Cutoff> cutoff;
  std::vector<TrackRecord> records;  // first that of the method that was asked for
  std::string source;                // the name of the file

  [[nodiscard]] std::size_t classes() const { return predictor.classes.size(); }
  [[nodiscard]] bool is_of_image() const { return cutoff && !cutoff->channels.empty(); }
  [[nodiscard]] double rows() const;
  [[nodiscard]] double share(std::size_t of_class) const { return predictor.class_counts[of_class] / rows(); }
  /// Under the data's own priors.
  [[nodiscard]] std::vector<double> posterior(Case values) const;
};

struct ClassAction {
  std::string name;
  std::vector<Cell> losses;  // by class

  bool operator==(const ClassAction&) const = default;
};

struct Classifier {
  std::shared_ptr<const Learned> learned;  // never null
  std::vector<Shared<ClassAction>> actions;
  std::vector<Cell> priors;  // by class. The blank ones share what is left, as they share the data
  std::vector<std::string>
      values;  // of the case, by attribute: a label, a number in its stored form, or blank

  /// With an action for each class, which loses 1 if it is wrong.
  [[nodiscard]] static Classifier of(std::shared_ptr<const Learned> learned);
  [[nodiscard]] bool counts_errors() const;

  bool operator==(const Classifier&) const = default;
};

/// It understands the fields of a payoff table, with classes as states, and `case_value`.
void apply(Classifier& classifier, const ModelEdit& edit);
void change_cells(Classifier& classifier, const CellChange& changed);

/// What stands in a Case for this text. A label that was never seen is missing.
[[nodiscard]] std::expected<double, Message> case_value(const Attribute& attribute, std::string_view text);

/// Whether a number lies so far outside the data that nothing learned can be trusted to hold there.
[[nodiscard]] inline bool is_far_outside(const Attribute& attribute, double value) {
  const double margin = (attribute.high - attribute.low) / 2;
  return value < attribute.low - margin || value > attribute.high + margin;
}

/// The place of a name in a list, by its exact spelling or else in any letter case. `none` if it is not
/// there.
[[nodiscard]] Index place_among(std::span<const std::string> names, std::string_view name);

}  // namespace forkwise
