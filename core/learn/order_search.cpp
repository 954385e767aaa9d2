#include "core/learn/order_search.hpp"

#include <deque>
#include <utility>

#include "core/learn/dice.hpp"
#include "core/learn/parent_sets.hpp"

namespace forkwise::network_learner {
namespace {

constexpr std::size_t most_shaken = 12;
constexpr Index patience_per_node = 15;
/// How far below the best an order may be and still be gone on from, in BIC's charges for one parameter.
constexpr double valley_depth = 4;

struct Ordering {
  std::vector<Index> nodes;
  std::vector<Index> places;       // by node
  std::vector<ParentSet> parents;  // by node
  double score = 0;

  void choose(Index node, ParentSet set) { score += set.score - std::exchange(parents[node], set).score; }
};

class OrderSearch {
 public:
  OrderSearch(FamilyScorer& scorer, const ArcRules& rules, double budget, Stream stream, Progress progress)
      : rules_(rules),
        sets_(scorer, rules),
        size_(scorer.cases().nodes()),
        slack_(valley_depth * Scoring{.records = scorer.cases().records()}.charge()),
        work_before_(scorer.work()),
        budget_(budget),
        dice_(stream),
        progress_(progress),
        is_waiting_(size_) {}

  Parents run(const Parents& start) {
    if (!begin(start)) return start;
    descend();
    Ordering best = now_;
    Ordering kept = now_;
    for (Index idle = 0; idle < patience_per_node * size_ && goes_on(); ++idle) {
      shake();
      descend();
      if (now_.score > best.score) {
        best = now_;
        idle = 0;
      }
      if (now_.score >= std::min(kept.score, best.score - slack_)) {
        kept = now_;
      } else {
        now_ = kept;
      }
    }
    Parents parents;
    for (const ParentSet set : best.parents)
      parents.emplace_back(sets_.members(set).begin(), sets_.members(set).end());
    return parents;
  }

 private:
  [[nodiscard]] bool goes_on() const {
    const double spent = (sets_.work() - work_before_ + work_) / budget_;
    return spent < 1 && progress_.reach(spent);
  }

  bool begin(const Parents& start) {
    now_ = {ancestral_order(start), std::vector<Index>(size_), std::vector<ParentSet>(size_, {.score = 0})};
    for (Index place = 0; place < size_; ++place) now_.places[now_.nodes[place]] = place;
    for (Index node = 0; node < size_; ++node) {
      if (!goes_on()) return false;
      sets_.explore(node, rules_.required[node]);
      sets_.explore(node, start[node]);
      now_.choose(node, sets_.best(node, now_.places));
      wake(node);
    }
    return true;
  }

  void wake(Index node) {
    if (!is_waiting_[node]) waiting_.push_back(node);
    is_waiting_[node] = true;
  }

  /// Moves a node one place, unless the end or a required arc is in the way.
  bool step(Ordering& order, Index node, bool is_forward) {
    const Index place = order.places[node];
    if (place == (is_forward ? size_ - 1 : 0)) return false;
    const Index left = is_forward ? place : place - 1;
    const Index early = order.nodes[left];
    const Index late = order.nodes[left + 1];
    const bool is_parent = std::ranges::contains(sets_.members(order.parents[late]), early);
    if (is_parent && rules_.needs(early, late)) return false;
    std::swap(order.nodes[left], order.nodes[left + 1]);
    std::swap(order.places[early], order.places[late]);
    if (is_parent) order.choose(late, sets_.best(late, order.places));
    if (sets_.best_with(early, late) > order.parents[early].score)
      order.choose(early, sets_.best(early, order.places));
    work_ += 15;
    return true;
  }

  void move(Index node, Index place) {
    while (now_.places[node] != place) {
      if (!step(now_, node, now_.places[node] < place)) return;
    }
  }

  /// One of the best, at random, so that the search drifts among equivalent networks.
  Index best_place(Index node) {
    Index best = now_.places[node];
    double most = now_.score;
    Index ties = 1;
    for (const bool is_forward : {false, true}) {
      trial_ = now_;
      while (step(trial_, node, is_forward)) {
        if (trial_.score < most) continue;
        ties = trial_.score > most ? 1 : ties + 1;
        most = trial_.score;
        if (dice_.below(ties) == 0) best = trial_.places[node];
      }
    }
    return best;
  }

  /// Only the sets that an order really takes are explored, since counting is what costs.
  void settle(Index node) {
    while (sets_.explore_widely(node, now_.parents[node])) now_.choose(node, sets_.best(node, now_.places));
  }

  void wake_changed() {
    for (Index node = 0; node < size_; ++node) {
      if (now_.parents[node].first == before_[node].first) continue;
      wake(node);
      for (const ParentSet set : {before_[node], now_.parents[node]}) {
        for (const Index parent : sets_.members(set)) wake(parent);
      }
    }
  }

  void descend() {
    while (!waiting_.empty() && goes_on()) {
      const Index node = waiting_.front();
      waiting_.pop_front();
      is_waiting_[node] = false;
      before_ = now_.parents;
      const double score = now_.score;
      move(node, best_place(node));
      settle(node);
      if (now_.score > score) wake_changed();
    }
  }

  /// A few nodes that arcs join, grown at random from one.
  std::vector<Index> patch() {
    std::vector<Index> nodes{dice_.below(size_)};
    std::vector<Index> near;
    for (const std::size_t wanted = 2 + dice_.below(most_shaken - 1); nodes.size() < wanted;) {
      for (Index child = 0; child < size_; ++child) {
        for (const Index parent : sets_.members(now_.parents[child])) {
          if (parent == nodes.back()) near.push_back(child);
          if (child == nodes.back()) near.push_back(parent);
        }
      }
      work_ += 5.0 * size_;
      std::erase_if(near, [&](Index node) { return std::ranges::contains(nodes, node); });
      if (near.empty()) break;
      nodes.push_back(near[dice_.below(near.size())]);
    }
    return nodes;
  }

  /// Lines a patch up behind its first node, last first, which turns many of its arcs at once.
  void shake() {
    before_ = now_.parents;
    const std::vector<Index> nodes = patch();
    for (const Index node : std::span(nodes).subspan(1)) {
      const Index first = now_.places[nodes.front()];
      move(node, now_.places[node] < first ? first : first + 1);
    }
    wake_changed();
  }

  const ArcRules& rules_;
  ParentSets sets_;
  Index size_;
  double slack_;
  double work_before_;
  double work_ = 0;
  double budget_;
  Dice dice_;
  Progress progress_;

  Ordering now_;
  Ordering trial_;
  std::vector<ParentSet> before_;
  std::deque<Index> waiting_;  // the nodes that may now have a better place
  std::vector<bool> is_waiting_;
};

}  // namespace

Parents search_orders(FamilyScorer& scorer, const ArcRules& rules, const Parents& start, double budget,
                      Stream stream, Progress progress) {
  return OrderSearch(scorer, rules, budget, stream, progress).run(start);
}

}  // namespace forkwise::network_learner
