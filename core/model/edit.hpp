// The edits that every kind of model understands. Each says what it changes with a Ref.
#pragma once

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "core/model/parts.hpp"

namespace forkwise {

/// A name or a cell, as the user typed it.
struct SetText {
  Ref at;
  std::string text;
  DecimalMark mark = DecimalMark::unknown;  // known when a person, not a program, wrote the text

  [[nodiscard]] Cell cell() const {
    return Cell::typed(mark == DecimalMark::unknown ? text : without_accountants_brackets(text), mark);
  }
};

/// One of a fixed set of choices: the value of an enum or a bool.
struct SetOption {
  Ref at;
  int value = 0;
};

/// Adds the row, column or part whose name `at` would address. In a tree, `at.row` is the parent and
/// `at.column` the place among its branches.
struct Insert {
  Ref at;
  std::string name;
};

/// Removes the thing whose name `at` addresses.
struct Remove {
  Ref at;
};

/// Moves the thing whose name `at` addresses to another place among its siblings.
struct Move {
  Ref at;
  Index to = 0;
};

using ModelEdit = std::variant<SetText, SetOption, Insert, Remove, Move>;

[[nodiscard]] inline const Ref& target_of(const ModelEdit& edit) {
  return std::visit([](const auto& each) -> const Ref& { return each.at; }, edit);
}

/// Carries out an Insert (of `fresh`), a Remove or a Move at `index` of a list. Other edits, and places
/// that do not exist, leave it alone. Parallel lists stay aligned when each is given the same edit.
template <class T>
void rearrange(std::vector<T>& list, const ModelEdit& edit, Index index, T fresh) {
  const auto at = [&](std::size_t i) {
    return list.begin() + static_cast<std::ptrdiff_t>(std::min(i, list.size()));
  };
  const auto* move = std::get_if<Move>(&edit);
  if (std::holds_alternative<Insert>(edit)) {
    list.insert(at(index), std::move(fresh));
  } else if (index < list.size() && (move != nullptr || std::holds_alternative<Remove>(edit))) {
    T taken = std::move(list[index]);
    list.erase(at(index));
    if (move != nullptr) list.insert(at(move->to), std::move(taken));
  }
}

/// The name that an Insert brings, or nothing.
[[nodiscard]] inline std::string inserted_name(const ModelEdit& edit) {
  const auto* insert = std::get_if<Insert>(&edit);
  return insert != nullptr ? insert->name : std::string();
}

/// Says whether the edit was one of the objective's. A risk attitude replaces any other.
bool apply(Objective& objective, const ModelEdit& edit);

void change_cells(Objective& objective, const CellChange& changed);

}  // namespace forkwise
