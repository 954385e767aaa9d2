// Finding nodes and states by what people type.
#pragma once

#include <expected>
#include <unordered_map>

#include "core/network/network.hpp"
#include "core/text/message.hpp"

namespace forkwise {

class NodeNames {
 public:
  explicit NodeNames(Nodes nodes);

  /// The first of that name; or else the only one whose name or label differs just by case or outer spaces.
  [[nodiscard]] std::expected<Index, Message> find(const std::string& name) const;

 private:
  Nodes nodes_;
  std::unordered_map<std::string_view, Index> places_;
};

/// Likewise.
[[nodiscard]] std::expected<Index, Message> state_named(const NetworkNode& node, const std::string& name);

}  // namespace forkwise
