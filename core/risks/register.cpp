#include "core/risks/register.hpp"

#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace forkwise {
namespace {

// These become part of a file, and ratings refer to them, so they do not follow the reader's language.
constexpr std::array<std::string_view, 5> usual_labels{"Very low", "Low", "Medium", "High", "Very high"};
constexpr std::array usual_probabilities{0.1, 0.3, 0.5, 0.7, 0.9};
constexpr std::array usual_meanings{Msg::severity_1, Msg::severity_2, Msg::severity_3, Msg::severity_4,
                                    Msg::severity_5};

void set_text(Cause& cause, const SetText& edit) {
  const Ref& at = edit.at;
  if (at.field == Field::cause_name) cause.name = edit.text;
  if (at.field == Field::cause_group) cause.group = edit.text;
  if (at.field == Field::cause_rating && at.column < rating_count) cause.ratings.at(at.column) = edit.cell();
  if (at.field == Field::cause_extra && at.column < cause.extras.size()) cause.extras[at.column] = edit.text;
}

void set_text(Register& risks, const SetText& edit) {
  const Ref& at = edit.at;
  if (at.field == Field::budget || at.field == Field::delay_cost) {
    (at.field == Field::budget ? risks.budget : risks.delay_cost) = edit.cell();
  } else if (at.field == Field::extra_name) {
    if (at.column < risks.extra_columns.size()) risks.extra_columns[at.column] = edit.text;
  } else if (at.field == Field::tier_from || at.field == Field::tier_response) {
    if (at.row >= risks.tiers.size()) return;
    if (at.field == Field::tier_response) risks.tiers.at(at.row).response = edit.text;
    if (at.field == Field::tier_from && at.row > 0) risks.tiers.at(at.row).from = edit.cell();
  } else if (at.field >= Field::level_label) {
    if (at.part >= risks.scales.size() || at.row >= risks.scales.at(at.part).size()) return;
    Level& level = risks.scales.at(at.part)[at.row];
    if (at.field == Field::level_label) level.label = edit.text;
    if (at.field == Field::level_value) level.value = edit.cell();
    if (at.field == Field::level_meaning) level.meaning = edit.text;
  } else if (at.row < risks.causes.size()) {
    change(risks.causes[at.row], [&](Cause& cause) { set_text(cause, edit); });
  }
}

}  // namespace

Scale usual_scale(ScaleKind kind) {
  Scale scale;
  for (std::size_t i = 0; i < usual_labels.size(); ++i) {
    Level& level = scale.emplace_back(std::string(usual_labels.at(i)), usual_probabilities.at(i));
    if (kind == ScaleKind::severity)
      level = {level.label, static_cast<double>(i + 1), Words{}(usual_meanings.at(i))};
  }
  return scale;
}

Scale graded_probability_scale() {
  Scale scale = usual_scale(ScaleKind::probability);
  for (std::size_t i = 0; i < scale.size(); ++i)
    scale[i].meaning = std::exchange(scale[i].label, std::to_string(i + 1));
  return scale;
}

Index level_named(const Scale& scale, const Cell& cell) {
  if (cell.is_blank()) return none;
  const auto is_grade = [](const Level& level) {
    return !level.label.empty() && is_digit(level.label.front());
  };
  if (cell.number() != nullptr && std::ranges::none_of(scale, is_grade)) return none;
  const std::string text = folded(cell.text());
  std::vector<Index> by_initials;
  for (Index i = 0; i < scale.size(); ++i) {
    const std::string label = folded(scale[i].label);
    if (label == text) return i;
    std::string initials;
    for (std::size_t c = 0; c < label.size(); ++c) {
      if (c == 0 || label[c - 1] == ' ') initials += label[c];
    }
    const bool is_short_for = initials == text || (text.size() >= 3 && label.starts_with(text));
    if (is_short_for && cell.formula() != nullptr) by_initials.push_back(i);
  }
  return by_initials.size() == 1 ? by_initials.front() : none;
}

Tiers usual_tiers() {
  const Words words;
  return {
      {{{}, words(Msg::response_low)}, {0.5, words(Msg::response_medium)}, {1.5, words(Msg::response_high)}}};
}

const Scale* Register::scale_for(Rating rating) const {
  if (rating == Rating::probability || rating == Rating::probability_after)
    return &scale(ScaleKind::probability);
  if (rating == Rating::severity || rating == Rating::severity_after) return &scale(ScaleKind::severity);
  return nullptr;
}

bool Register::uses(Rating rating) const {
  return std::ranges::any_of(causes,
                             [&](const Shared<Cause>& cause) { return !(*cause)[rating].is_blank(); });
}

bool Register::has_groups() const {
  return std::ranges::any_of(causes, [](const Shared<Cause>& cause) { return !cause->group.empty(); });
}

void apply(Register& risks, const ModelEdit& edit) {
  const Ref& at = target_of(edit);
  if (const auto* text = std::get_if<SetText>(&edit)) {
    set_text(risks, *text);
  } else if (at.field == Field::cause_name) {
    Cause fresh{.name = inserted_name(edit), .extras = std::vector<std::string>(risks.extra_columns.size())};
    if (!risks.causes.empty() && at.row > 0) {
      fresh.group = risks.causes[std::min<std::size_t>(at.row, risks.causes.size()) - 1]->group;
    }
    rearrange(risks.causes, edit, at.row, Shared<Cause>(std::move(fresh)));
  } else if (at.field == Field::extra_name) {
    rearrange(risks.extra_columns, edit, at.column, inserted_name(edit));
    for (auto& shared : risks.causes)
      change(shared, [&](Cause& cause) { rearrange(cause.extras, edit, at.column, {}); });
  } else if (at.field == Field::level_label && at.part < risks.scales.size()) {
    rearrange(risks.scales.at(at.part), edit, at.row, {.label = inserted_name(edit)});
  }
}

void change_cells(Register& risks, const CellChange& changed) {
  for (auto& shared : risks.causes) {
    change(shared,
           [&](Cause& cause) { std::ranges::transform(cause.ratings, cause.ratings.begin(), changed); });
  }
  for (Scale& scale : risks.scales) {
    for (Level& level : scale) level.value = changed(level.value);
  }
  for (Tier& tier : risks.tiers) tier.from = changed(tier.from);
  risks.budget = changed(risks.budget);
  risks.delay_cost = changed(risks.delay_cost);
}

}  // namespace forkwise
