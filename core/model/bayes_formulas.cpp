#include "core/model/bayes_formulas.hpp"

#include <algorithm>

#include "core/text/words.hpp"

namespace forkwise {

std::vector<std::string> probability_operands(std::span<const Cell> shares) {
  std::vector<std::string> typed;
  for (const Cell& share : shares) {
    if (!share.is_rest()) typed.push_back(share.as_operand());
  }
  std::string rest = typed.empty() ? "1" : "(1 - " + typed.front() + ")";
  // As a sheet works it out, so that rounding never leaves less than nothing.
  if (typed.size() > 1) rest = "max(1 - (" + join(typed, " + ") + "), 0)";
  if (const auto count = std::ranges::count_if(shares, &Cell::is_rest); count > 1) {
    rest = "(" + rest + " / " + std::to_string(count) + ")";
  }
  std::vector<std::string> operands;
  for (const Cell& share : shares) operands.push_back(share.is_rest() ? rest : share.as_operand());
  return operands;
}

std::vector<std::string> count_operands(std::span<const Cell> counts) {
  std::vector<std::string> operands;
  for (const Cell& count : counts) operands.push_back(count.as_operand());
  const std::string total = join(operands, " + ");
  for (std::string& operand : operands) operand.insert(0, "(").append(" / (").append(total).append("))");
  return operands;
}

RevisionFormulas revise(std::span<const std::string> prior, std::span<const std::string> likelihood) {
  std::vector<std::string> joint;
  joint.reserve(prior.size());
  for (std::size_t s = 0; s < prior.size(); ++s) joint.push_back(prior[s] + " * " + likelihood[s]);
  const std::string total = join(joint, " + ");
  RevisionFormulas formulas{.outcome = Cell::typed(total)};
  for (std::size_t s = 0; s < prior.size(); ++s) {
    const std::vector<std::string> parts{"if(", total, " > 0, ", joint[s], " / (",
                                         total, "), ", prior[s], ")"};
    formulas.posterior.push_back(Cell::typed(join(parts, "")));
  }
  return formulas;
}

}  // namespace forkwise
