// NBTree (Kohavi 1996), and TTree, which has TAN in place of naive Bayes.
#include <numeric>

#include "core/classify/bayes.hpp"
#include "core/classify/learners.hpp"
#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

constexpr std::size_t leaf_folds = 5;

enum class LeafKind : bool { naive, augmented };

/// Counts the errors of a Bayes model in five-fold cross-validation, on some rows or on any part of them.
class LeafTrial {
 public:
  /// The rows stand class after class.
  LeafTrial(Training& training, LessonRows rows, LeafKind kind)
      : training_(training),
        kind_(kind),
        tables_(tabulate(training, rows, NumberForm::ranges)),
        sheet_(training, rows, tables_.leaf),
        all_(first_places(rows.size())),
        groups_(tables_.leaf.weights.size()),
        cells_(rows.size(), tables_.gains.size()) {}

  /// Over all the rows, with the links learned anew in each fold.
  std::size_t errors() {
    if (kind_ == LeafKind::naive) {
      link(all_);
      return errors_among(all_, all_.size());
    }
    if (const std::optional<std::size_t> plain = plain_errors(all_)) return *plain;
    std::size_t sum = 0;
    for (std::size_t fold = 0; fold < leaf_folds; ++fold) {
      std::vector<Index> others = all_;
      std::erase_if(others, [&](Index place) { return place % leaf_folds == fold; });
      link(others);
      count(all_);
      sum += fold_errors(all_, fold);
    }
    return sum;
  }

  /// With the links that `errors` left. It may stop counting at `enough`.
  std::size_t errors_among(std::span<const Index> places, std::size_t enough) {
    if (const std::optional<std::size_t> plain = plain_errors(places)) return *plain;
    count(places);
    std::size_t sum = 0;
    for (std::size_t fold = 0; fold < leaf_folds && sum < enough; ++fold) sum += fold_errors(places, fold);
    return sum;
  }

 private:
  /// Rows too few to fill the folds all count as errors.
  [[nodiscard]] std::optional<std::size_t> plain_errors(std::span<const Index> places) const {
    if (places.size() < leaf_folds) return places.size();
    if (sheet_.groups[places.front()] == sheet_.groups[places.back()]) return 0;
    return {};
  }

  /// Lays the factors' tables end to end, after the classes' own counts, and finds each row's cell in each.
  void link(std::span<const Index> places) {
    const std::vector<BayesFactor>& factors = tables_.leaf.factors;
    const std::vector<Index> parents = kind_ == LeafKind::naive
                                           ? std::vector(factors.size(), none)
                                           : link_factors(training_, tables_, sheet_, places);
    starts_ = {groups_};
    for (std::size_t f = 0; f < factors.size(); ++f) {
      const Index parent = parents[f];
      const std::size_t block = factors[f].counts.size();
      for (const Index place : all_) {
        const std::span<const std::uint16_t> states = sheet_.states[place];
        cells_[place][f] = static_cast<Index>(starts_[f] + (states[f] * groups_) +
                                              (parent == none ? 0 : states[parent] * block));
      }
      starts_.push_back(starts_[f] + (block * (parent == none ? 1 : factors[parent].question.states + 1)));
    }
    counts_ = Matrix<float>(leaf_folds + 2, starts_.back());
    chances_.resize(starts_.back() + 1);  // classes are read in pairs
    training_.meter.spend(cells_.all().size() + counts_.all().size(), 1.5);
  }

  /// By fold, and then in all.
  void count(std::span<const Index> places) {
    std::ranges::fill(counts_.all(), 0);
    for (std::size_t i = 0; i < places.size(); ++i) {
      float* const counts = &counts_[i % leaf_folds][sheet_.groups[places[i]]];
      ++*counts;
#pragma clang loop unroll_count(4)
      for (const Index cell : cells_[places[i]]) ++counts[cell];
    }
    const std::span<float> total = counts_[leaf_folds];
    for (std::size_t fold = 0; fold < leaf_folds; ++fold)
      std::ranges::transform(total, counts_[fold], total.begin(), std::plus{});
    training_.meter.spend((places.size() * cells_.columns()) + (2 * total.size()), 0.8);
  }

  std::size_t fold_errors(std::span<const Index> places, std::size_t fold) {
    const std::span<float> rest = counts_[leaf_folds + 1];
    std::ranges::transform(counts_[leaf_folds], counts_[fold], rest.begin(), std::minus{});
    for (std::size_t f = 0; f + 1 < starts_.size(); ++f) {
      const std::size_t size = starts_[f + 1] - starts_[f];
      estimate_chances(rest.subspan(starts_[f], size), tables_.leaf.factors[f].question.states, groups_,
                       std::span(chances_).subspan(starts_[f], size));
    }
    for (std::size_t group = 0; group < groups_; ++group)
      chances_[group] = rest[group] > 0 ? rest[group] + 0.5 : 0;
    scores_.resize(groups_ + 1);
    std::size_t wrong = 0;
    for (std::size_t i = fold; i < places.size(); i += leaf_folds)
      wrong += likeliest(cells_[places[i]]) != sheet_.groups[places[i]] ? 1 : 0;
    training_.meter.spend((places.size() / leaf_folds * (cells_.columns() + 6) * (groups_ + 1) / 3) +
                              (2 * rest.size()) + (30 * starts_.size()),
                          1);
    return wrong;
  }

  std::size_t likeliest(std::span<const Index> cells) {
    const double* from = chances_.data();
    double* const scores = scores_.data();
    for (double scale = 1;; from = scores) {
      const std::span<const Index> now = cells.first(std::min(cells.size(), chances_at_once));
      for (std::size_t group = 0; group < groups_; group += 2) {
        const double* const chances = chances_.data() + group;
        Pair product = pair_at(from + group) * scale;
#pragma clang loop unroll_count(4)
        for (const Index cell : now) product *= pair_at(chances + cell);
        std::memcpy(scores + group, &product, sizeof product);
      }
      const double* const top = std::max_element(scores, scores + groups_);
      cells = cells.subspan(now.size());
      if (cells.empty()) return static_cast<std::size_t>(top - scores);
      scale = 1 / *top;
    }
  }

  Training& training_;
  LeafKind kind_;
  BayesTables tables_;
  AnswerSheet sheet_;
  std::vector<Index> all_;
  std::size_t groups_;
  Matrix<Index> cells_;
  std::vector<std::size_t> starts_;
  Matrix<float> counts_;
  std::vector<double> chances_;
  std::vector<double> scores_;
};

/// For each attribute its labels, or its cut of least entropy; of very many, those with the most gain.
std::vector<Question> candidate_questions(Training& training, LessonRows rows) {
  constexpr std::size_t most = 64;
  const std::vector<WeightedRow> whole = whole_rows(rows);
  const std::vector<Index> attributes = first_places(training.values.size());
  LevelCounter counter(training);
  counter.take(whole, attributes);
  std::vector<Question> questions;
  std::vector<double> gains;
  for (const Index attribute : attributes) {
    const LevelTallies tallies = counter.tallies(attribute);
    const bool is_number = training.is_number(attribute);
    const SplitWorth worth =
        is_number ? counter.best_cut(tallies, leaf_folds) : counter.by_level(tallies, leaf_folds);
    if (is_number ? worth.at == 0 : worth.ways < 2) continue;
    questions.push_back(is_number ? Question{attribute, 2, {counter.cut_at(attribute, tallies, worth.at)}}
                                  : Question{attribute, training.scales[attribute].levels});
    gains.push_back(worth.gain);
  }
  std::vector<Question> kept;
  for (const Index place : best_places(gains, most)) kept.push_back(std::move(questions[place]));
  return kept;
}

/// The few questions whose branches err least while they keep the node's own ranges and links.
std::vector<std::pair<std::size_t, Question>> shortlist(Training& training, LessonRows rows, LeafTrial& trial,
                                                        std::size_t length, std::size_t enough) {
  std::vector<std::pair<std::size_t, Question>> best;
  for (Question& question : candidate_questions(training, rows)) {
    if (best.size() == length) enough = best.back().first;
    std::size_t errors = 0;
    for (const AnswerPart& part : parts_by(training, rows, question)) {
      if (training.meter.is_spent()) return best;
      if (errors < enough) errors += trial.errors_among(part.places, enough - errors);
    }
    if (errors >= enough) continue;
    best.emplace(std::ranges::upper_bound(best, errors, {}, &std::pair<std::size_t, Question>::first), errors,
                 std::move(question));
    if (best.size() > length) best.pop_back();
  }
  return best;
}

std::optional<Question> error_cutting_question(Training& training, LessonRows all, LeafKind kind) {
  constexpr std::size_t fewest_rows = 30;
  constexpr double least_cut = 0.05;
  if (all.size() < fewest_rows) return {};
  const std::vector<Index> rows = training.stratified(
      all, std::max<std::size_t>(1'000'000 / (training.values.size() + 20), 200), Stream(0, "leaf"));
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
  std::optional<Question> chosen;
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
