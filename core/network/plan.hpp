#pragma once

#include "core/model/plan.hpp"
#include "core/network/factors.hpp"

namespace forkwise {

/// Only rows that hold a formula or a fault go on the sheet, unless the network is small.
class NetworkPlan final : public Plan {
 public:
  /// `last` is an earlier plan for the same scope, whose work is kept if the tables are the same.
  NetworkPlan(Shared<Network> source, Id model, const FormulaScope& scope, const NetworkPlan* last = nullptr);

  [[nodiscard]] ChoicesOrWhyNot choices(std::span<const double> slots) const override;
  [[nodiscard]] std::vector<double> totals(std::span<const double> slots) const override;

  [[nodiscard]] const Structure& structure() const { return compiled_->structure; }

  /// One entry of a node's table, with any formula worked out. A deterministic node's are 1 or 0.
  [[nodiscard]] double entry(Index node, std::size_t row, std::size_t column,
                             std::span<const double> slots) const;
  /// All of them, in the table's own form.
  [[nodiscard]] std::vector<double> numbers(Index node, const Batch& batch, std::size_t lane = 0) const;
  /// Only for a network that is small enough to have every row on the sheet.
  [[nodiscard]] bool has_sound_table(Index node, std::span<const double> slots) const;
  /// The same network, with numbers in place of its formulas.
  [[nodiscard]] Network worked_out(std::span<const double> slots) const;

  // These are for values without problems.
  [[nodiscard]] Tables tables(const Batch& batch) const;
  /// Brings those that vary to another lane.
  void refresh(Tables& tables, const Batch& batch, std::size_t lane) const;
  [[nodiscard]] Evidence evidence(const Batch& batch, std::size_t lane = 0) const;

  Shared<Network> network;

 private:
  struct SheetRow {
    Index node;
    Index first_place;
    Index count;
    Slot first_slot;
  };
  struct Compiled {
    Shared<Nodes> nodes;
    Structure structure;
    Tables tables;                  // of the nodes that have no rows on the sheet
    std::vector<SheetRow> rows;     // in order
    std::vector<Slot> likelihoods;  // the first slot of each finding that has them
  };

  void compile_table(SheetBuilder& builder, Compiled& compiled, const Ref& at, bool takes_all,
                     std::size_t& faults) const;
  [[nodiscard]] std::span<const SheetRow> rows_of(Index node) const;
  void load(Tables& tables, const Batch& batch, std::size_t lane, bool only_varying) const;

  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace forkwise
