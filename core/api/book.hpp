// The requests that the command line and JavaScript make of a workbook.
#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "core/api/job.hpp"
#include "core/api/question.hpp"
#include "core/api/sensitivity.hpp"
#include "core/io/network_file.hpp"
#include "core/limits.hpp"
#include "core/workbook/solver.hpp"

namespace forkwise {

[[nodiscard]] std::string_view version();

/// A number or a formula to use in place of a variable's value, for one request.
struct Setting {
  std::string name;
  std::string value;
};

struct Request {
  std::vector<Setting> set;
  std::string
      model;  // the name of the one model to work on; if empty, all of them, or the first where one is needed
  std::string scenario;  // applied before `set`
  Question question;
};

/// How much a report holds.
enum class ReportScope : std::uint8_t { answer, summary, everything };

struct SimulateOptions {
  std::uint64_t draws = SimulationSettings{}.draws;
  std::uint64_t seed = SimulationSettings{}.seed;
  std::vector<std::vector<std::string>> groups;
};

/// An open workbook, which keeps its compiled Plans between requests.
class Book {
 public:
  [[nodiscard]] static Reply<Book> open(std::string_view bytes, std::string_view name);

  /// As JSON, with numbers at full precision.
  [[nodiscard]] Reply<std::string> solve(const Request& request);

  [[nodiscard]] Reply<std::string> report(const Request& request, Format format, ReportScope scope);

  [[nodiscard]] Reply<std::unique_ptr<Sensitivity>> sensitivity(const Request& request,
                                                                const SensitivityOptions& options);
  /// A variable that is set is no longer drawn, unless its distribution follows its value.
  [[nodiscard]] Reply<SimulationJob> simulate(const Request& request, const SimulateOptions& options);

  // These keep a model that has problems as it is.
  [[nodiscard]] Reply<std::string> as_workbook(const Request& request);
  /// One table or register.
  [[nodiscard]] Reply<std::string> as_csv(const Request& request);
  /// One network or register.
  [[nodiscard]] Reply<std::string> as_network(const Request& request, NetworkFormat format);

 private:
  struct Requested {
    Workbook workbook;
    std::size_t chosen = 0;  // its first models. The others are there for links
  };
  struct Solutions {
    Workbook workbook;
    std::vector<std::shared_ptr<const Result>> results;
  };

  explicit Book(Workbook workbook) : workbook_(std::move(workbook)) {}

  [[nodiscard]] Reply<Requested> requested(const Request& request);
  /// The one model of a request that needs just one.
  [[nodiscard]] Reply<std::pair<Workbook, Subject>> subject_of(const Request& request);

  /// Refuses a workbook that has problems.
  [[nodiscard]] Reply<Solutions> solve_all(const Request& request, Effort::Explaining explaining,
                                           std::size_t most_models = limits::models);

  Workbook workbook_;
  Solver solver_;
  Asker asker_;
};

}  // namespace forkwise
