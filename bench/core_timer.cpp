// Times the core as WebAssembly, with no bindings in the way: forkwise-bench FILE EDITS
// Opens and solves the file's first model, then edits one cell EDITS times. Prints JSON.
#include <emscripten/heap.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "core/io/json_text.hpp"
#include "core/io/open.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

std::string read_bytes(const char* path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

/// The first payoff, or a register's first severity.
Ref edited_cell(const Model& model) {
  if (const Tree* tree = model.as<Tree>())
    return {.field = Field::node_payoff, .owner = model.id, .row = (*tree)[tree->root].children.front()};
  if (model.as<Table>() != nullptr) return {.field = Field::payoff, .owner = model.id};
  return {.field = Field::cause_rating, .owner = model.id, .column = static_cast<Index>(Rating::severity)};
}

double solved_value(Solver& solver, const Workbook& workbook) {
  const auto result = solver.solve(workbook, workbook.models.front());
  if (!result->problems.empty()) return withheld;
  if (const auto* tree = std::get_if<SolvedTree>(&result->solved)) return tree->solution.value();
  if (const auto* table = std::get_if<SolvedTable>(&result->solved))
    return table->solution.uninformed.value();
  const RegisterSolution& risks = std::get<SolvedRegister>(result->solved).solution;
  return risks.causes[risks.ranking.front()].overall;
}

int run(const char* path, int edits) {
  const std::string bytes = read_bytes(path);
  Solver solver;
  const Clock::time_point start = Clock::now();
  auto workbook = open_file(bytes, path, Words{});
  if (!workbook) {
    std::cerr << path << ": " << workbook.error() << '\n';
    return 1;
  }
  JsonText out;
  out.open_object(JsonText::Layout::one_line);
  out.key("value").number(solved_value(solver, *workbook));
  out.key("openMs").number(milliseconds_since(start));
  // WebAssembly memory never shrinks, so its size is its peak.
  out.key("peakBytes").number(static_cast<double>(emscripten_get_heap_size()));

  const Ref cell = edited_cell(workbook->models.front());
  out.key("editMs").open_list(JsonText::Layout::one_line);
  for (int edit = 0; edit < edits; ++edit) {
    const SetText typed{cell, std::to_string(1 + (edit % 5))};
    const Clock::time_point typed_at = Clock::now();
    // The old workbook is copied, not moved, as it is when it stays for undo.
    *workbook = apply(*workbook, typed);
    const double value = solved_value(solver, *workbook);
    out.number(std::isnan(value) ? withheld : milliseconds_since(typed_at));
  }
  out.close();
  out.close();
  std::cout << std::move(out).finish() << '\n';
  return 0;
}

}  // namespace
}  // namespace forkwise

int main(int argc, char** argv) {
  try {
    if (argc == 3) return forkwise::run(argv[1], std::stoi(argv[2]));
    std::cerr << "usage: forkwise-bench FILE EDITS\n";
    return 2;
  } catch (const std::exception& error) {
    std::cerr << "forkwise-bench: " << error.what() << '\n';
    return 1;
  }
}
