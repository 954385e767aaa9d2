// Times a Baum-Welch iteration and Viterbi on one sequence that is already read: forkwise-bench-hidden FILE
// RUNS The file is JSON with `start`, `transitions`, `emissions` and `symbols`. Prints JSON.
#include <chrono>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "core/markov/baum_welch.hpp"

namespace forkwise {
namespace {

using nlohmann::json;

Matrix<double> matrix_from(const json& rows) {
  Matrix<double> matrix(rows.size(), rows.at(0).size());
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    for (std::size_t column = 0; column < matrix.columns(); ++column)
      matrix[row][column] = rows[row].at(column);
  }
  return matrix;
}

template <class Work>
std::vector<double> milliseconds_of(int runs, const Work& work) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  return times;
}

json time_hidden(const json& given, int runs) {
  const HiddenChain chain{given.at("start"), matrix_from(given.at("transitions")),
                          matrix_from(given.at("emissions"))};
  const Sequences sequences{
      given.at("symbols"), {given.at("symbols").size()}, static_cast<Index>(chain.emissions.columns())};
  Reestimate better;
  LikeliestPath path;
  json found;
  found["baumWelch"] = milliseconds_of(runs, [&] { better = reestimate(chain, sequences); });
  found["viterbi"] = milliseconds_of(runs, [&] { path = viterbi(chain, sequences.symbols); });
  found["logLikelihood"] = better.log_likelihood;
  std::vector<double> chances = better.chain.start;
  for (const double chance : better.chain.transitions.all()) chances.push_back(chance);
  for (const double chance : better.chain.emissions.all()) chances.push_back(chance);
  found["reestimated"] = chances;
  found["pathLogProbability"] = path.log_probability;
  found["path"] = path.states;
  return found;
}

}  // namespace
}  // namespace forkwise

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: forkwise-bench-hidden FILE RUNS\n";
    return 2;
  }
  try {
    std::cout
        << forkwise::time_hidden(nlohmann::json::parse(std::ifstream(argv[1])), std::stoi(argv[2])).dump()
        << '\n';
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "forkwise-bench-hidden: " << error.what() << '\n';
    return 1;
  }
}
