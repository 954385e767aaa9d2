#include "core/risks/portfolio.hpp"

#include <algorithm>
#include <span>

#include "core/limits.hpp"
#include "core/math/compare.hpp"

namespace forkwise {
namespace {

/// A set of offers: one more than an earlier set.
struct Basket {
  double price = 0;
  double gain = 0;
  Index offer = none;
  Index earlier = none;
};

/// Nemhauser and Ullmann's lists of sets that no cheaper set beats, less those that could not win even with
/// fractions of the remaining offers. The offers come by falling gain for their price.
class Search {
 public:
  Search(std::span<const Offer> offers, double budget) : offers_(offers), budget_(budget) {
    Index greedy = 0;
    for (Index i = 0; i < offers.size(); ++i) {
      prices_.push_back(prices_.back() + offers[i].price);
      gains_.push_back(gains_.back() + offers[i].gain);
      if (baskets_[greedy].price + offers[i].price <= budget) greedy = add(greedy, i);
    }
  }

  Portfolio run() && {
    std::vector<Index> front{0};
    for (Index i = 0; i < offers_.size() && work_ <= limits::mitigation_sets; ++i) front = extended(front, i);
    Portfolio portfolio{.price = baskets_[best_].price,
                        .gain = baskets_[best_].gain,
                        .is_proven = work_ <= limits::mitigation_sets};
    for (Index at = best_; at != 0; at = baskets_[at].earlier)
      portfolio.items.push_back(offers_[baskets_[at].offer].item);
    std::ranges::sort(portfolio.items);
    return portfolio;
  }

 private:
  Index add(Index earlier, Index offer) {
    baskets_.push_back({baskets_[earlier].price + offers_[offer].price,
                        baskets_[earlier].gain + offers_[offer].gain, offer, earlier});
    const auto added = static_cast<Index>(baskets_.size() - 1);
    if (baskets_[added].gain > baskets_[best_].gain) best_ = added;
    return added;
  }

  [[nodiscard]] bool could_win(const Basket& basket, Index next) const {
    const double reach = prices_[next] + budget_ - basket.price;
    const auto last =
        static_cast<std::size_t>(std::upper_bound(prices_.begin() + next + 1, prices_.end(), reach) -
                                 prices_.begin()) -
        1;
    const double part =
        last < offers_.size() ? (reach - prices_[last]) / offers_[last].price * offers_[last].gain : 0;
    return basket.gain + gains_[last] - gains_[next] + part > baskets_[best_].gain * (1 + 1e-11);
  }

  std::vector<Index> extended(std::vector<Index> front, Index offer) {
    const auto without = static_cast<std::ptrdiff_t>(front.size());
    for (std::ptrdiff_t i = 0; i < without; ++i) {
      if (baskets_[front[i]].price + offers_[offer].price <= budget_) front.push_back(add(front[i], offer));
    }
    work_ += front.size();
    std::vector<Index> merged;
    std::ranges::merge(std::span(front).first(without), std::span(front).subspan(without),
                       std::back_inserter(merged),
                       [&](Index a, Index b) { return baskets_[a].price < baskets_[b].price; });
    double most = -1;
    std::erase_if(merged, [&](Index each) {
      if (baskets_[each].gain <= most) return true;
      most = baskets_[each].gain;
      return !could_win(baskets_[each], offer + 1);
    });
    return merged;
  }

  std::span<const Offer> offers_;
  double budget_;
  std::vector<double> prices_{0};  // of all the offers before each
  std::vector<double> gains_{0};
  std::vector<Basket> baskets_{{}};
  Index best_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

Portfolio best_portfolio(std::vector<Offer> offers, double budget) {
  budget += slack_for(budget);
  std::erase_if(offers, [&](const Offer& offer) {
    const bool could_be_bought = offer.gain > 0 && offer.price <= budget;
    return !could_be_bought;
  });
  std::ranges::sort(offers, {},
                    [](const Offer& offer) { return std::pair(offer.price / offer.gain, offer.item); });
  return Search(offers, budget).run();
}

}  // namespace forkwise
