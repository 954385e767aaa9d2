// The requests that the command line and JavaScript make of a workbook.
#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "core/workbook/solver.hpp"

namespace forkwise {

[[nodiscard]] std::string_view version();

/// An answer, or a message that names the place and the cause.
template <class T>
using Reply = std::expected<T, std::string>;

/// A number or a formula to use in place of a variable's value, for one request.
struct Setting {
  std::string name;
  std::string value;
};

struct Request {
  std::vector<Setting> set;
  std::string model;  // the name of the one model to work on; empty for all
};

enum class Format : std::uint8_t { text, html, svg, csv };

/// How much a report holds.
enum class Scope : std::uint8_t { answer, summary, everything };

/// An open workbook, which keeps its compiled Plans between requests.
class Book {
 public:
  [[nodiscard]] static Reply<Book> open(std::string_view bytes, std::string_view name);

  /// As JSON, with numbers at full precision.
  [[nodiscard]] Reply<std::string> solve(const Request& request);

  [[nodiscard]] Reply<std::string> report(const Request& request, Format format, Scope scope);

 private:
  struct Solutions {
    Workbook workbook;
    std::vector<std::shared_ptr<const Result>> results;
  };

  explicit Book(Workbook workbook) : workbook_(std::move(workbook)) {}

  /// Refuses a workbook that has problems.
  [[nodiscard]] Reply<Solutions> solve_all(const Request& request);

  Workbook workbook_;
  Solver solver_;
};

}  // namespace forkwise
