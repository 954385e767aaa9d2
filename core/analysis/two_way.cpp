#include "core/analysis/two_way.hpp"

namespace forkwise {

void TwoWay::step() {
  constexpr std::size_t side = OptionMap::side;
  const std::size_t first = map.best.size();
  const std::span<double> across = variation_.lanes(0);
  const std::span<double> up = variation_.lanes(1);
  for (std::size_t square = 0; first == 0 && square < side; ++square)
    middles_.emplace_back(OptionMap::middle(map.across, square), OptionMap::middle(map.up, square));
  for (std::size_t lane = 0; lane < across.size(); ++lane) {
    across[lane] = middles_[(first + lane) % side].first;
    up[lane] = middles_[(first + lane) / side % side].second;
  }
  variation_.run();
  for (std::size_t lane = 0; lane < across.size() && !is_done(); ++lane) {
    map.best.push_back(variation_.best_option(lane));
    map.values.push_back(variation_.value(lane));
  }
}

}  // namespace forkwise
