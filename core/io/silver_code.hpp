// SilverDecisions' code, cells and analyses as variables and Cells.
#pragma once

#include <nlohmann/json.hpp>
#include <unordered_set>

#include "core/io/silver_expression.hpp"

namespace forkwise::silver {

/// A number as SilverDecisions saves one: plain, a truth value, or a fraction in quotes. `value` may be null.
[[nodiscard]] std::optional<double> saved_number(const nlohmann::json* value);

/// Null unless `object` is an object that has the key.
[[nodiscard]] const nlohmann::json* member(const nlohmann::json* object, std::string_view key);

/// Any of its functions may throw Excess.
class Interpreter {
 public:
  /// `analyses` is the file's sensitivityAnalysis, or null.
  Interpreter(const Words& words, const nlohmann::json* analyses);

  /// `saved` is the expressionScope that the code left, or null.
  void run_global(std::string_view code, const nlohmann::json* saved);

  /// Moves to the next node, depth first. A variable whose name is taken is told apart by the node's name.
  void enter_node(std::size_t level, std::string_view name, std::string_view code,
                  const nlohmann::json* saved);

  /// A cell of a branch that leaves the current node. Adds to `remarks` what its reader should know.
  [[nodiscard]] Cell cell(std::string_view text, std::optional<double> saved, const std::string& subject,
                          std::vector<std::string>& remarks);

  /// Gives the name that the variable got.
  [[nodiscard]] std::string add_number(const std::string& wanted, double value);

  /// Gives the global variables the distributions and ranges of the analyses.
  [[nodiscard]] std::vector<Variable> finish(std::vector<std::string>& remarks) &&;

 private:
  void run(std::string_view code, const nlohmann::json* saved, std::string_view qualifier);
  void assign(std::span<const Token> tokens, const std::string& variable, bool is_varied);
  [[nodiscard]] Cell translated(std::span<const Token> tokens, const std::string& subject,
                                std::vector<std::string>& remarks);
  [[nodiscard]] Cell untranslated(const std::string& text, const Message& cause,
                                  std::vector<std::string>& remarks) const;
  void settle(const std::string& formula, std::optional<double> saved, std::vector<std::string>& remarks);
  [[nodiscard]] bool distribute(const std::string& variable, std::span<const Token> tokens);
  void apply_analysis(const nlohmann::json& input);

  const Words& words_;
  Context context_;
  std::vector<const nlohmann::json*> inputs_;  // of all the analyses
  std::unordered_set<std::string> varied_;     // the names to which one gives a distribution
  std::vector<std::string> remarks_;
};

}  // namespace forkwise::silver
