// C4.5 (Quinlan 1993 and 1996), and the tree whose doubtful leaves are naive Bayes.
#include <deque>

#include "core/classify/leaf_trial.hpp"
#include "core/classify/learners.hpp"
#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

enum class RatioTies : bool { to_first, by_gain };

class C45Grower {
 public:
  C45Grower(Training& training, LessonRows rows, RatioTies ties)
      : training_(training),
        counter_(training),
        ties_(ties),
        least_rows_(std::max(2.0, static_cast<double>(rows.size()) / 20'000)),
        least_piece_(std::max(0.01, static_cast<double>(rows.size()) / 2e6)) {
    buds_.push_back({0, whole_rows(rows), first_places(training.values.size())});
    tree_.nodes.push_back({.weights = class_weights(training, buds_[0].rows)});
  }

  ClassTree grow() && {
    for (; !buds_.empty() && entries_ < limits::predictor_entries / 2; buds_.pop_front()) {
      if (buds_.front().node > 0 && training_.meter.is_spent()) break;
      if (std::optional<SplitTest> question = choose(buds_.front()))
        divide(buds_.front(), std::move(*question));
    }
    return std::move(tree_);
  }

 private:
  struct Bud {
    Index node = 0;
    std::vector<WeightedRow> rows;
    std::vector<Index> attributes;  // those that may still vary
  };

  struct Offer {
    Index attribute = 0;
    double cut = 0;
    double gain = 0;
    double ratio = 0;
  };

  std::optional<Offer> offer(Index attribute, LevelTallies tallies, double rows) {
    Offer found{attribute};
    SplitWorth worth;
    if (training_.is_number(attribute)) {
      const double tenth = 0.1 * rows / static_cast<double>(training_.class_count());
      worth = counter_.best_cut(tallies, std::max(least_rows_, std::min(tenth, 25.0)));
      if (worth.at == 0) return {};
      worth.gain -= std::log(static_cast<double>(worth.ways));
      if (worth.gain <= 0) return {};
      found.cut = counter_.cut_at(attribute, tallies, worth.at);
    } else {
      worth = counter_.by_level(tallies, least_rows_);
      if (worth.ways < 2) return {};
    }
    found.gain = worth.gain;
    found.ratio =
        worth.gain / (training_.x_log_x(rows) - worth.spread - training_.x_log_x(rows - worth.known));
    return found;
  }

  /// The highest gain ratio among the attributes with at least the average gain.
  std::optional<SplitTest> choose(Bud& bud) {
    const double rows = tree_.nodes[bud.node].rows();
    counter_.take(bud.rows, bud.attributes);
    offers_.clear();
    std::vector<Index> varying;
    double gains = 0;
    double counted = 0;
    for (std::size_t place = 0; place < bud.attributes.size() && !training_.meter.is_stopped(); ++place) {
      const Index attribute = bud.attributes[place];
      const LevelTallies tallies = counter_.tallies(place);
      if (tallies.empty() || tallies.front().level == tallies.back().level) continue;
      varying.push_back(attribute);
      const std::optional<Offer> made = offer(attribute, tallies, rows);
      if (!made) continue;
      offers_.push_back(*made);
      // A category with nearly a label a row would put the average out of the others' reach.
      if (!training_.is_number(attribute) &&
          training_.scales[attribute].levels >= 0.3 * tree_.nodes[0].rows())
        continue;
      gains += made->gain;
      ++counted;
    }
    bud.attributes = std::move(varying);
    const double enough = counted > 0 ? (gains / counted) - (1e-3 * rows) : 0;
    Offer best{none};
    for (const Offer& each : offers_) {
      if (each.gain < std::max(enough, 1e-6) || each.ratio < best.ratio - 1e-9) continue;
      if (each.ratio > best.ratio + 1e-9 || (ties_ == RatioTies::by_gain && each.gain > best.gain + 1e-7))
        best = each;
    }
    if (best.attribute == none) return {};
    if (training_.is_number(best.attribute)) return SplitTest{best.attribute, 2, {best.cut}};
    return SplitTest{best.attribute, training_.scales[best.attribute].levels};
  }

  /// A row without the value goes down every branch in proportion. Where the pieces would be too many and too
  /// small, it goes whole down the branch of a row drawn by lot.
  void share_out(const WeightedRow& unknown, std::span<const Index> known, std::span<const double> shares,
                 std::span<const Index> taken, std::vector<std::vector<WeightedRow>>& parts) {
    if (unknown.weight < least_piece_ * static_cast<double>(taken.size())) {
      parts[known[lots_.rank(draws_++) % known.size()]].push_back(unknown);
      return;
    }
    for (const Index state : taken) {
      const auto piece = static_cast<float>(unknown.weight * shares[state]);
      if (piece > 1e-9F) parts[state].push_back({unknown.row, piece});
    }
  }

  void divide(const Bud& bud, SplitTest question) {
    const AttributeValues values = training_.values[question.attribute];
    std::vector<Index> states(bud.rows.size());
    std::vector<Index> sizes(question.states + 1);
    for (std::size_t i = 0; i < states.size(); ++i)
      ++sizes[states[i] = question.answer(values[bud.rows[i].row])];
    std::vector<std::vector<WeightedRow>> parts(sizes.size());
    std::vector<Index> taken;
    for (Index state = 0; state < question.states; ++state) {
      if (sizes[state] == 0) continue;
      taken.push_back(state);
      parts[state].reserve(sizes[state]);
    }
    for (std::size_t i = 0; i < states.size(); ++i) parts[states[i]].push_back(bud.rows[i]);
    if (sizes.back() > 0) {
      std::vector<double> shares(question.states);
      for (const Index state : taken) {
        for (const WeightedRow& each : parts[state]) shares[state] += each.weight;
      }
      const double known = sum_of(shares);
      for (double& share : shares) share /= known;
      std::erase(states, question.states);
      for (const WeightedRow& unknown : parts.back()) share_out(unknown, states, shares, taken, parts);
    }
    training_.meter.spend(bud.rows.size() + parts.size() + (40 * taken.size()), 10);

    tree_.nodes[bud.node].question = std::move(question);
    tree_.nodes[bud.node].first_child = static_cast<Index>(tree_.nodes.size());
    tree_.nodes[bud.node].children = static_cast<Index>(taken.size());
    for (const Index state : taken) {
      const ClassNode& child =
          tree_.nodes.emplace_back(class_weights(training_, parts[state]), bud.node, state);
      entries_ += child.entries();
      if (child.weights.size() > 1 && child.rows() >= 2 * least_rows_)
        buds_.push_back(
            {static_cast<Index>(tree_.nodes.size() - 1), std::move(parts[state]), bud.attributes});
    }
  }

  Training& training_;
  LevelCounter counter_;
  RatioTies ties_;
  double least_rows_;  // in each of two branches
  double least_piece_;
  Stream lots_{0, "branches"};
  std::uint64_t draws_ = 0;
  std::size_t entries_ = 0;
  ClassTree tree_;
  std::deque<Bud> buds_;
  std::vector<Offer> offers_;
};

/// The errors that a leaf may be making, at the upper 25% confidence limit of its rate.
double feared_errors(double rows, double errors) {
  constexpr double confidence = 0.25;
  constexpr double z = 0.6744897501960817;
  const auto wilson = [&](double seen) {
    if (seen + 0.5 >= rows) return rows;
    const double rate = (seen + 0.5) / rows;
    const double margin = z * std::sqrt((rate * (1 - rate) / rows) + (z * z / (4 * rows * rows)));
    return rows * (rate + (z * z / (2 * rows)) + margin) / (1 + (z * z / rows));
  };
  if (errors >= 1) return wilson(errors);
  return std::lerp(rows * (1 - std::pow(confidence, 1 / rows)), wilson(1), errors);
}

/// A subtree gives way to a leaf that makes no more errors, or is feared to make hardly more.
ClassTree pruned(ClassTree tree) {
  std::vector<double> made(tree.nodes.size());
  std::vector<double> feared(tree.nodes.size());
  for (std::size_t place = tree.nodes.size(); place-- > 0;) {
    ClassNode& node = tree.nodes[place];
    const double errors = std::max(0.0, node.rows() - node.commonest().rows);
    const double fear = feared_errors(node.rows(), errors);
    if (node.children == 0 || errors <= made[place] + 1e-3 || fear <= feared[place] + 0.1) {
      node.children = 0;
      node.question = {};
      made[place] = errors;
      feared[place] = fear;
    }
    if (node.parent == none) break;
    made[node.parent] += made[place];
    feared[node.parent] += feared[place];
  }
  ClassTree kept;
  kept.nodes.push_back(std::move(tree.nodes[0]));
  for (Index place = 0; place < kept.nodes.size(); ++place) {
    const Index first = std::exchange(kept.nodes[place].first_child, static_cast<Index>(kept.nodes.size()));
    for (Index child = 0; child < kept.nodes[place].children; ++child)
      kept.nodes.emplace_back(std::move(tree.nodes[first + child])).parent = place;
  }
  return kept;
}

}  // namespace

ClassTree fit_c45(Training& training, LessonRows rows) {
  return pruned(C45Grower(training, rows, RatioTies::to_first).grow());
}

ClassTree fit_bayes_tree(Training& training, LessonRows rows) {
  constexpr std::size_t fewest_rows = 10;
  ClassTree tree = pruned(C45Grower(training, rows, RatioTies::by_gain).grow());
  std::vector<std::vector<Index>> arrivals(tree.nodes.size());
  std::vector<double> values(training.values.size());
  PosteriorRoom room;
  for (const Index row : rows) {
    training.read(row, values);
    reach_leaves(tree, values, room);
    arrivals[std::ranges::max(room.pending, {}, &std::pair<Index, double>::second).first].push_back(row);
    if (!training.meter.spend(values.size() + (40 * room.pending.size()), 3)) return tree;
  }
  std::size_t entries = 0;
  for (const ClassNode& node : tree.nodes) entries += node.entries();
  for (std::size_t place = 0; place < tree.nodes.size() && !training.meter.is_stopped(); ++place) {
    ClassNode& node = tree.nodes[place];
    if (arrivals[place].size() < fewest_rows || node.commonest().rows >= plain_share * node.rows()) continue;
    ClassNode fitted = naive_leaf(training, arrivals[place], NumberForm::ranges);
    const std::vector<Index> sample = leaf_sample(training, arrivals[place]);
    const double plain_errors =
        static_cast<double>(sample.size()) * (1 - (fitted.commonest().rows / fitted.rows()));
    // Attributes that repeat each other can make naive Bayes far worse than the leaf's commonest class.
    if (fitted.factors.empty() ||
        static_cast<double>(LeafTrial(training, sample, LeafKind::naive).errors()) >= plain_errors)
      continue;
    entries += fitted.entries();
    if (entries > limits::predictor_entries) break;
    node.weights = std::move(fitted.weights);
    node.factors = std::move(fitted.factors);
  }
  return tree;
}

}  // namespace forkwise
