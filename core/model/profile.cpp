#include "core/model/profile.hpp"

#include <algorithm>

namespace forkwise {

Profile profile_of(std::vector<std::pair<Sum, double>> ends) {
  std::ranges::sort(ends, {}, [](const auto& end) { return end.first.total; });
  Profile profile;
  Sum last;
  for (const auto& [payoff, probability] : ends) {
    if (profile.empty() || !ties(payoff, last)) {
      profile.push_back({.payoff = payoff.value()});
      last = payoff;
    }
    profile.back().probability += probability;
  }
  return profile;
}

double mean_of(const Profile& profile) {
  Sum mean;
  for (const PayoffChance& end : profile) mean += Sum::of(end.probability * end.payoff);
  return mean.value();
}

Dominance dominance(const Profile& a, const Profile& b, double sign) {
  std::vector<std::pair<Sum, double>> jumps;
  for (const PayoffChance& end : a) jumps.emplace_back(Sum::of(sign * end.payoff), -end.probability);
  for (const PayoffChance& end : b) jumps.emplace_back(Sum::of(sign * end.payoff), end.probability);

  // How much likelier b is to end at or below each gain, and the area under that.
  Sum lead;
  Sum area;
  bool is_ever_ahead = false;
  bool is_ever_behind = false;
  double last = 0;
  for (const PayoffChance& jump : profile_of(std::move(jumps))) {
    area += (jump.payoff - std::exchange(last, jump.payoff)) * lead;
    if (area.value() < 0) return Dominance::neither;
    lead += Sum{jump.probability, std::abs(jump.probability) + 1e-2};
    is_ever_ahead = is_ever_ahead || lead.value() > 0;
    is_ever_behind = is_ever_behind || lead.value() < 0;
  }
  if (!is_ever_ahead) return Dominance::neither;
  return is_ever_behind ? Dominance::second_order : Dominance::first_order;
}

std::vector<Dominated> dominated_options(std::span<const Profile> profiles, double sign) {
  constexpr std::size_t most_rivals = 50;
  std::vector<std::pair<double, Index>> rivals;
  for (Index i = 0; i < profiles.size(); ++i) rivals.emplace_back(-sign * mean_of(profiles[i]), i);
  std::ranges::sort(rivals);
  rivals.resize(std::min(rivals.size(), most_rivals));
  std::vector<Dominated> found;
  for (Index option = 0; option < profiles.size(); ++option) {
    Dominated strongest{option};
    for (const auto& [mean, rival] : rivals) {
      if (rival == option || strongest.how == Dominance::first_order) continue;
      const Dominance how = dominance(profiles[rival], profiles[option], sign);
      if (how == Dominance::first_order || strongest.how == Dominance::neither)
        strongest = {option, rival, how};
    }
    if (strongest.how != Dominance::neither) found.push_back(strongest);
  }
  return found;
}

}  // namespace forkwise
