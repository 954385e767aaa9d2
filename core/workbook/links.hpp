// Finds what a link's words mean in a workbook.
#pragma once

#include <map>

#include "core/model/plan.hpp"
#include "core/workbook/workbook.hpp"

namespace forkwise {

/// Keeps what it has compiled for as long as that model, and those that it links to, stay as they are.
class Links final : public Linker {
 public:
  /// The workbook must stay as it is while the scope is in use.
  [[nodiscard]] FormulaScope scope(const Workbook& workbook) {
    workbook_ = &workbook;
    is_in_step_ = false;
    return {*workbook.variables, this};
  }

  [[nodiscard]] LinkOrWhyNot find(const std::string& words) override;

  /// Whether each of a sheet's links still means what it did.
  [[nodiscard]] bool serves(const Sheet& sheet) {
    return std::ranges::all_of(sheet.links,
                               [&](const auto& each) { return find(each.first) == each.second; });
  }

 private:
  struct Kept {
    Model model;
    std::weak_ptr<const Source> source;
  };

  void catch_up();
  [[nodiscard]] LinkOrWhyNot resolve(std::span<const std::string> words);
  using Compile = std::function<std::shared_ptr<const Plan>(const FormulaScope&)>;
  /// `variant` tells apart the plans of one model.
  [[nodiscard]] std::expected<std::shared_ptr<const Source>, Message> source_of(const Model& model,
                                                                                const std::string& variant,
                                                                                const Compile& compile);

  const Workbook* workbook_ = nullptr;
  bool is_in_step_ = false;
  std::vector<Model> models_;
  Shared<std::vector<Variable>> plain_;
  std::map<std::string, LinkOrWhyNot> found_;
  std::map<std::pair<Id, std::string>, Kept> kept_;
  std::optional<Message> stop_;  // why the link that is being found is refused, which ends the search at once
  std::vector<const Model*> path_;  // of the models that are being compiled
};

/// The models that a sheet's links lead to, other than its own.
[[nodiscard]] std::vector<Model> linked_models(const Workbook& workbook, Id own, const Sheet& sheet);

}  // namespace forkwise
