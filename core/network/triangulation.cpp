#include "core/network/triangulation.hpp"

#include <algorithm>
#include <queue>

namespace forkwise {
namespace {

class Eliminator {
 public:
  Eliminator(std::span<const Scope> scopes, std::span<const Index> sizes, std::span<const Index> stages)
      : sizes_(sizes), stages_(stages), points_(sizes.size()) {
    for (const Scope& scope : scopes) {
      for (const Index variable : scope) {
        Point& point = points_[variable];
        point.is_left = true;
        if (point.neighbors.empty()) point.neighbors.reserve(8);
        std::ranges::remove_copy(scope, std::back_inserter(point.neighbors), variable);
      }
    }
    for (Point& point : points_) {
      std::ranges::sort(point.neighbors);
      point.neighbors.erase(std::ranges::unique(point.neighbors).begin(), point.neighbors.end());
      point.degree = point.neighbors.size();
    }
  }

  std::optional<std::vector<Index>> order() && {
    std::vector<Index> order;
    for (Index variable = 0; variable < points_.size(); ++variable) {
      if (points_[variable].is_left) rate(variable);
    }
    left_ = waiting_.size();
    while (!waiting_.empty()) {
      const Rating top = waiting_.top();
      waiting_.pop();
      if (!points_[top.variable].is_left || points_[top.variable].score != top.score) continue;
      tidy(points_[top.variable]);
      if (entries_in(points_[top.variable].neighbors, sizes_) > useless_entries) return std::nullopt;
      order.push_back(top.variable);
      --left_;
      eliminate(top.variable);
    }
    return order;
  }

 private:
  static constexpr double useless_entries = 1e14;
  /// A table over more variables has more entries than that, so such nodes need not be told apart.
  static constexpr std::size_t hopeless = 46;

  /// While very many are left, rating each crowded one again and again would take seconds.
  static constexpr std::size_t many_left = 2'000;
  static constexpr std::size_t few_neighbors = 14;

  struct Point {
    Scope neighbors;  // may still list some that are gone, since a hub has too many to tidy each time
    std::size_t degree = 0;
    double score = 0;
    bool is_left = false;
  };
  struct Rating {
    Index stage;
    double score;
    Index variable;

    bool operator<(const Rating& other) const {
      return std::tie(other.stage, other.score, other.variable) < std::tie(stage, score, variable);
    }
  };

  void tidy(Point& point) {
    if (point.neighbors.size() > point.degree)
      std::erase_if(point.neighbors, [&](Index other) { return !points_[other].is_left; });
  }

  /// The missing links among its neighbors, weighted by their states; ties go to the smaller table.
  void rate(Index variable) {
    Point& point = points_[variable];
    point.score = 1e12 + static_cast<double>(point.degree);
    if (point.degree <= (left_ > many_left ? few_neighbors : hopeless)) {
      tidy(point);
      double missing = 0;
      double table = sizes_[variable];
      for (auto first = point.neighbors.begin(); first != point.neighbors.end(); ++first) {
        const Scope& linked = points_[*first].neighbors;
        auto at = std::ranges::lower_bound(linked, *first);
        for (auto second = first + 1; second != point.neighbors.end(); ++second) {
          if (linked.size() > hopeless) at = std::lower_bound(at, linked.end(), *second);
          while (at != linked.end() && *at < *second) ++at;
          if (at == linked.end() || *at != *second) missing += sizes_[*first] * sizes_[*second];
        }
        table *= sizes_[*first];
      }
      point.score = missing - (1 / table);
    }
    waiting_.push({stages_.empty() ? 0 : stages_[variable], point.score, variable});
  }

  void eliminate(Index variable) {
    Point& point = points_[variable];
    point.is_left = false;
    for (const Index first : point.neighbors) {
      Point& neighbor = points_[first];
      --neighbor.degree;
      for (const Index second : point.neighbors) {
        const auto at = std::ranges::lower_bound(neighbor.neighbors, second);
        if (second == first || (at != neighbor.neighbors.end() && *at == second)) continue;
        neighbor.neighbors.insert(at, second);
        ++neighbor.degree;
      }
    }
    for (const Index neighbor : point.neighbors) rate(neighbor);
  }

  std::span<const Index> sizes_;
  std::span<const Index> stages_;
  std::vector<Point> points_;
  std::size_t left_ = 0;
  std::priority_queue<Rating> waiting_;
};

}  // namespace

double entries_in(std::span<const Index> scope, std::span<const Index> sizes) {
  double entries = 1;
  for (const Index variable : scope) entries *= sizes[variable];
  return entries;
}

std::optional<std::vector<Index>> elimination_order(std::span<const Scope> scopes,
                                                    std::span<const Index> sizes,
                                                    std::span<const Index> stages) {
  return Eliminator(scopes, sizes, stages).order();
}

}  // namespace forkwise
