// What each of SilverDecisions' names means at one node, while a tree is walked depth first.
#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/io/silver_tokens.hpp"

namespace forkwise::silver {

struct Function {
  std::vector<std::string> parameters;
  std::vector<Token> body;
};

struct Meaning {
  std::size_t depth = 0;                     // of the code that gave it: 0 for the file's own, 1 for a root's
  std::string variable;                      // its name in the workbook
  std::shared_ptr<const Function> function;  // if it is no variable
};

class Scopes {
 public:
  [[nodiscard]] std::size_t depth() const { return depth_; }

  /// Forgets what was defined this deep or deeper.
  void enter(std::size_t depth) {
    depth_ = depth;
    for (; !log_.empty() && log_.back()->back().depth >= depth; log_.pop_back()) log_.back()->pop_back();
  }

  void define(const std::string& name, std::string variable,
              std::shared_ptr<const Function> function = nullptr) {
    log_.emplace_back(&meanings_[name])->push_back({depth_, std::move(variable), std::move(function)});
  }

  /// As code at `depth` sees the name. Null if it is not defined there.
  [[nodiscard]] const Meaning* find(const std::string& name, std::size_t depth) const {
    const auto found = meanings_.find(name);
    if (found == meanings_.end()) return nullptr;
    const auto deeper = std::ranges::upper_bound(found->second, depth, {}, &Meaning::depth);
    return deeper == found->second.begin() ? nullptr : &*std::prev(deeper);
  }

 private:
  std::size_t depth_ = 0;
  std::unordered_map<std::string, std::vector<Meaning>> meanings_;
  std::vector<std::vector<Meaning>*> log_;
};

}  // namespace forkwise::silver
