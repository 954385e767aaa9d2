// The command line, parsed.
#pragma once

#include <expected>
#include <string>
#include <vector>

#include "core/api/book.hpp"
#include "core/api/records_request.hpp"

namespace forkwise {

inline constexpr int bad_input = 1;
inline constexpr int bad_usage = 2;

enum class Verb : std::uint8_t { solve, report, sensitivity, simulate, convert, records };

struct Options {
  Verb verb = Verb::solve;
  std::string file;
  std::string output;
  std::string format;
  Request request;
  bool json = false;
  bool summary = false;
  SensitivityOptions sensitivity;
  SimulateOptions simulation;
  std::size_t workers = 0;
  RecordsRequest records;
  std::string model_file;  // to predict with, or to start learning from
};

/// Or the exit status, once help, the version or a complaint has been printed.
[[nodiscard]] std::expected<Options, int> parse_options(int argc, char** argv);

}  // namespace forkwise
