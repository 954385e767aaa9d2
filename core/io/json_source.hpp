// Reading JSON strictly, with errors that say where.
#pragma once

#include <functional>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>

#include "core/model/cell.hpp"
#include "core/text/words.hpp"

namespace forkwise {

/// Why a file cannot be opened. Thrown inside io/, and caught at its edge.
struct Refusal {
  std::string text;
};

/// How one format uses JSON.
struct JsonLayout {
  std::size_t nesting = 2;  // for each level of a tree: in a workbook, a node and the list of its children

  /// Whether to pass over a key's value without building it. `object` is what has been read of the key's
  /// object, and `owner` is the key that this object, or its list, stands under.
  bool (*skips)(std::string_view owner, const nlohmann::json& object, std::string_view key) = nullptr;
};

/// Also refuses a key that stands twice in one object, and nesting that no tree could need.
[[nodiscard]] nlohmann::json parse_json(std::string_view text, const Words& words, JsonLayout layout = {});

/// An object whose keys must all be known. A null value counts as an absent one.
class JsonObject {
 public:
  /// Worked out only when there is an error to report.
  using Place = std::function<std::string()>;

  JsonObject(const nlohmann::json& value, const Words& words, Place place);

  /// An object in one of this one's lists, placed by `kind` with its name or else its number.
  [[nodiscard]] JsonObject item(const nlohmann::json& value, Msg kind, std::size_t index) const;

  void allow(std::span<const std::string_view> keys) const;
  void allow(std::initializer_list<std::string_view> keys) const {
    allow(std::span(keys.begin(), keys.size()));
  }

  [[nodiscard]] const nlohmann::json* find(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] Cell cell(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;
  [[nodiscard]] std::span<const nlohmann::json> list(std::string_view key) const;

  /// The place of the value among `choices`, in any letter case.
  [[nodiscard]] std::optional<std::size_t> choice(std::string_view key,
                                                  std::span<const std::string_view> choices) const;

  // The same, for values in a list under `key`.
  [[nodiscard]] std::string as_text(const nlohmann::json& value, std::string_view key) const;
  [[nodiscard]] Cell as_cell(const nlohmann::json& value, std::string_view key) const;
  [[nodiscard]] std::span<const nlohmann::json> as_list(const nlohmann::json& value,
                                                        std::string_view key) const;

  [[noreturn]] void refuse(Msg cause, std::initializer_list<Argument> arguments = {}) const;

  [[nodiscard]] const Words& words() const { return words_; }
  [[nodiscard]] std::string place() const { return place_(); }

 private:
  const nlohmann::json& value_;
  const Words& words_;
  Place place_;
};

}  // namespace forkwise
