// The passes over an Inference's tree: in to the root, and back out to what is wanted.
#pragma once

#include "core/network/inference.hpp"

namespace forkwise {

class Propagation {
 public:
  /// All three must outlive it.
  Propagation(const Inference& plan, const Tables& tables, const Evidence& evidence);

  // `states` holds those of the evidence and of the cutset.
  [[nodiscard]] Beliefs beliefs(std::span<const Index> states);
  [[nodiscard]] Configuration most_probable(std::span<const Index> states);

 private:
  /// Its plain numbers stand for themselves times 2 to the power `exponent`.
  struct Potential {
    std::vector<double> storage;
    Operand view;
    int floor = 0;  // bounds, as a Conditional has them
    int ceiling = 0;
    double exponent = 0;
  };

  void use(Arithmetic arithmetic);
  [[nodiscard]] Potential one() const { return {.view = one_in(arithmetic_)}; }
  [[nodiscard]] Potential leaf(Index join) const;
  [[nodiscard]] bool is_barren(Index join) const;
  /// Notes whether plain numbers could lose anything.
  void check_range(const Potential& a, const Potential& b);
  [[nodiscard]] Potential product(const Dimensions& kept, const Potential& a, const Potential& b);
  static void rescale(Potential& potential);

  /// The logarithm at the root.
  double collect();
  void distribute(Beliefs& beliefs);
  void read(Index join, const Potential& outside, Beliefs& beliefs);
  [[nodiscard]] std::vector<double>& shares_for(const Inference::Reading& reading, Beliefs& beliefs) const;
  void choose(Operand a, Operand b, std::vector<Index>& states);

  const Inference& plan_;
  std::vector<const Conditional*> sources_;      // by leaf
  std::vector<std::vector<double>> logarithms_;  // likewise, once they are needed
  Arithmetic arithmetic_ = Arithmetic::plain;
  bool is_too_wide_ = false;
  std::span<const Index> states_;
  std::vector<Potential> inward_;  // by join
  Contractor contractor_;
};

}  // namespace forkwise
