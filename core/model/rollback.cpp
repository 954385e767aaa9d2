#include "core/model/rollback.hpp"

#include <algorithm>

#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

template <class Number>
Number number_of(double total, double size) {
  if constexpr (std::is_same_v<Number, Sum>) {
    return {total, size};
  } else {
    return total;
  }
}

double size_of(Sum sum) { return sum.size; }
double size_of(double /*value*/) { return 0; }

}  // namespace

template <class Number>
Rollback<Number>::Rollback(std::span<const Step> steps, const Preference& preference, const Batch& batch,
                           Slot Step::* amount)
    : steps_(steps),
      batch_(batch),
      amount_(amount),
      width_(batch.width()),
      utility_(preference, batch),
      worth_(steps.size() * width_),
      paths_(preference.attitude == Attitude::formula ? worth_.size() : 0) {}

template <class Number>
void Rollback<Number>::find_paths(double fee) {
  for (Index i = 0; i < steps_.size() && !paths_.empty(); ++i) {
    const Lanes payoff = batch_[steps_[i].*amount_];
    for (std::size_t lane = 0; lane < width_; ++lane) {
      const double above =
          i == 0 ? -utility_.preference().sign() * fee : paths_[(steps_[i].parent * width_) + lane];
      paths_[(i * width_) + lane] = above + payoff[lane];
    }
  }
}

template <class Number>
void Rollback<Number>::run(Forcing forcing, double fee) {
  find_paths(fee);
  for (auto i = static_cast<Index>(steps_.size()); i-- > 0;)
    roll(i, forcing == Forcing::obeyed ? steps_[i].forced : none);
}

template <class Number>
void Rollback<Number>::run(std::span<const Index> changing) {
  if (!std::exchange(has_run_, true)) return run();
  find_paths(0);
  for (const Index step : changing) roll(step, steps_[step].forced);
}

template <class Number>
std::vector<Index> Rollback<Number>::varying() const {
  std::vector<bool> varies(steps_.size(), utility_.preference().varies(batch_));
  for (Index i = 0; i < steps_.size(); ++i) {
    const bool feels_above = !paths_.empty() && i > 0 && varies[steps_[i].parent];
    if (feels_above || batch_.varies(steps_[i].*amount_)) varies[i] = true;
  }
  std::vector<Index> order;
  for (auto i = static_cast<Index>(steps_.size()); i-- > 0;) {
    if (varies[i]) order.push_back(i);
    if (i > 0 && (varies[i] || batch_.varies(steps_[i].probability))) varies[steps_[i].parent] = true;
  }
  return order;
}

template <class Number>
void Rollback<Number>::weigh_by_attitude(Index index) {
  for (std::size_t lane = 0; lane < width_; ++lane) {
    const double path = paths_.empty() ? 0 : paths_[(index * width_) + lane];
    double size = std::abs(path);
    weights_.clear();
    totals_.clear();
    for (const Index branch : Branches(steps_, index)) {
      weights_.push_back(batch_[steps_[branch].probability][lane]);
      totals_.push_back(path + total_of(worth(branch)[lane]));
      size += weights_.back() * size_of(worth(branch)[lane]);
    }
    utility_.use_lane(batch_, lane);
    const double equivalent = utility_.equivalent(weights_, totals_) - path;
    worth_[(index * width_) + lane] +=
        number_of<Number>(equivalent, std::abs(equivalent) < ruinous ? size + std::abs(equivalent) : size);
  }
}

template <class Number>
void Rollback<Number>::roll(Index index, Index taken) {
  const Step& step = steps_[index];
  const std::size_t width = width_;
  Number* __restrict own = &worth_[index * width];
  const Lanes payoffs = batch_[step.*amount_];
  if (is_read_in_place(step)) return;

  if (step.type == NodeType::decision) {
    std::ranges::copy(worth(taken != none ? taken : index + 1), own);
    const double sign = utility_.preference().sign();
    for (Index branch = steps_[index + 1].end; taken == none && branch < step.end;
         branch = steps_[branch].end) {
      const Number* rival = worth(branch).data();
      FORKWISE_LANES for (std::size_t i = 0; i < width; ++i) {
        const bool is_better = sign * total_of(rival[i]) > sign * total_of(own[i]);
        own[i] = is_better || std::isnan(total_of(rival[i])) ? rival[i] : own[i];
      }
    }
    if (payoffs.stride == 0 && payoffs[0] == 0) return;
    return payoffs.read([&](auto payoff) {
      FORKWISE_LANES for (std::size_t i = 0; i < width; ++i) own[i] +=
          number_of<Number>(payoff(i), std::abs(payoff(i)));
    });
  }

  // Zero, unless the probabilities are unsound. Lanes that make them so are the caller's to reject.
  const double unsound = batch_.varies(step.total) ? 0 : 0 * batch_[step.total][0];
  const bool is_averaged = step.type == NodeType::chance && utility_.preference().is_neutral();
  Index next = index + 1;
  payoffs.read([&](auto payoff) {
    const auto start = [&](std::size_t i) {
      return number_of<Number>(payoff(i) + unsound, std::abs(payoff(i)));
    };
    const Index second = is_averaged ? steps_[next].end : step.end;
    if (second == step.end || !batch_.varies(steps_[next].probability) ||
        !batch_.varies(steps_[second].probability)) {
      FORKWISE_LANES for (std::size_t i = 0; i < width; ++i) own[i] = start(i);
      return;
    }
    // The commonest case, in one pass.
    const double* p = batch_[steps_[next].probability].values;
    const double* q = batch_[steps_[second].probability].values;
    const Number* a = worth(next).data();
    const Number* b = worth(second).data();
    FORKWISE_LANES for (std::size_t i = 0; i < width; ++i) own[i] = start(i) + (p[i] * a[i]) + (q[i] * b[i]);
    next = steps_[second].end;
  });
  if (step.type == NodeType::chance && !is_averaged) return weigh_by_attitude(index);
  for (; next < step.end; next = steps_[next].end) {
    const Number* after = worth(next).data();
    batch_[steps_[next].probability].read([&](auto probability) {
      FORKWISE_LANES for (std::size_t i = 0; i < width; ++i) own[i] += probability(i) * after[i];
    });
  }
}

template class Rollback<Sum>;
template class Rollback<double>;

}  // namespace forkwise
