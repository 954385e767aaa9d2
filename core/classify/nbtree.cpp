// NBTree (Kohavi 1996), and TTree, which has TAN in place of naive Bayes.
#include "core/classify/leaf_trial.hpp"
#include "core/classify/learners.hpp"

namespace forkwise {
namespace {

/// For each attribute its labels, or its cut of least entropy; of very many, those with the most gain.
std::vector<SplitTest> candidate_questions(Training& training, LessonRows rows) {
  constexpr std::size_t most = 64;
  constexpr std::size_t most_branches = 128;
  const std::vector<WeightedRow> whole = whole_rows(rows);
  const std::vector<Index> attributes = first_places(training.values.size());
  LevelCounter counter(training);
  counter.take(whole, attributes);
  std::vector<SplitTest> questions;
  std::vector<double> gains;
  for (const Index attribute : attributes) {
    const LevelTallies tallies = counter.tallies(attribute);
    const bool is_number = training.is_number(attribute);
    const SplitWorth worth =
        is_number ? counter.best_cut(tallies, leaf_folds) : counter.by_level(tallies, leaf_folds);
    if (is_number ? worth.at == 0 : worth.ways < 2 || worth.ways > most_branches) continue;
    questions.push_back(is_number ? SplitTest{attribute, 2, {counter.cut_at(attribute, tallies, worth.at)}}
                                  : SplitTest{attribute, training.scales[attribute].levels});
    gains.push_back(worth.gain);
  }
  std::vector<SplitTest> kept;
  for (const Index place : best_places(gains, most)) kept.push_back(std::move(questions[place]));
  return kept;
}

/// The few questions whose branches err least while they keep the node's own ranges and links.
std::vector<std::pair<std::size_t, SplitTest>> shortlist(Training& training, LessonRows rows,
                                                         LeafTrial& trial, std::size_t length,
                                                         std::size_t enough) {
  std::vector<std::pair<std::size_t, SplitTest>> best;
  for (SplitTest& question : candidate_questions(training, rows)) {
    if (best.size() == length) enough = best.back().first;
    std::size_t errors = 0;
    for (const AnswerPart& part : parts_by(training, rows, question)) {
      if (training.meter.is_spent()) return best;
      if (errors < enough) errors += trial.errors_among(part.places, enough - errors);
    }
    if (errors >= enough) continue;
    best.emplace(std::ranges::upper_bound(best, errors, {}, &std::pair<std::size_t, SplitTest>::first),
                 errors, std::move(question));
    if (best.size() > length) best.pop_back();
  }
  return best;
}

std::optional<SplitTest> error_cutting_question(Training& training, LessonRows all, LeafKind kind) {
  constexpr std::size_t fewest_rows = 30;
  constexpr double least_cut = 0.05;
  if (all.size() < fewest_rows) return {};
  const std::vector<Index> rows = leaf_sample(training, all);
  LeafTrial trial(training, rows, kind);
  const std::size_t own = trial.errors();
  if (own == 0) return {};
  auto enough = static_cast<std::size_t>(static_cast<double>(own) * (1 - least_cut)) + 1;

  // Without numbers or links, a branch's own model is the one that the shortlist has tried.
  if (kind == LeafKind::naive &&
      std::ranges::none_of(training.lesson.outline.attributes, &Attribute::is_number)) {
    auto best = shortlist(training, rows, trial, 1, enough);
    return best.empty() ? std::nullopt : std::optional(std::move(best[0].second));
  }
  std::optional<SplitTest> chosen;
  for (auto& [rough, question] : shortlist(training, rows, trial, 3, rows.size())) {
    std::size_t errors = 0;
    for (const AnswerPart& part : parts_by(training, rows, question)) {
      if (training.meter.is_spent()) return chosen;
      if (errors < enough) errors += LeafTrial(training, rows_at(rows, part.places), kind).errors();
    }
    if (errors >= enough) continue;
    enough = errors;
    chosen = std::move(question);
  }
  return chosen;
}

}  // namespace

ClassTree fit_nbtree(Training& training, LessonRows rows) {
  const auto fit = [&](LessonRows own) {
    ClassNode leaf = naive_leaf(training, own, NumberForm::ranges);
    if (leaf.weights.size() == 1) leaf.factors.clear();
    return leaf;
  };
  const auto divide = [&](LessonRows own, const ClassNode& leaf) {
    return leaf.weights.size() == 1 ? std::nullopt : error_cutting_question(training, own, LeafKind::naive);
  };
  return grow_leaves(training, rows, {fit, divide});
}

ClassTree fit_ttree(Training& training, LessonRows rows) {
  const auto is_plain = [](const ClassNode& node) {
    return node.commonest().rows >= plain_share * node.rows();
  };
  const auto fit = [&](LessonRows own) {
    ClassNode plain{class_weights(training, whole_rows(own))};
    // The root keeps its model even so, or a rare class could never be found.
    return is_plain(plain) && own.size() < rows.size() ? plain : augmented_leaf(training, own);
  };
  const auto divide = [&](LessonRows own, const ClassNode& leaf) {
    return is_plain(leaf) ? std::nullopt : error_cutting_question(training, own, LeafKind::augmented);
  };
  return grow_leaves(training, rows, {fit, divide});
}

}  // namespace forkwise
