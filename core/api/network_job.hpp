// Solving a network on a worker. The job's text holds what seldom changes, and each task the question.
#pragma once

#include "core/simulation/packet.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

/// A workbook of just its network, for the job's text.
[[nodiscard]] Workbook without_question(const Result& result);
[[nodiscard]] std::string network_task(const SolvedNetwork& solved, bool explains);

/// The worker's side. `task` has had its kind read.
[[nodiscard]] std::string solve_task(Solver& solver, Workbook workbook, Unpacker& task);

[[nodiscard]] NetworkSolution unpack_solution(std::string_view bytes);

}  // namespace forkwise
