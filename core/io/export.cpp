#include "core/io/export.hpp"

#include <algorithm>

#include "core/convert/register_to_network.hpp"
#include "core/report/places.hpp"
#include "core/scene/network_layout.hpp"
#include "core/workbook/links.hpp"

namespace forkwise {

std::expected<std::string, Message> export_network(const Workbook& workbook, const Model& model,
                                                   NetworkFormat format) {
  const Words words;
  Model converted = model;
  if (const auto* risks = model.as<Register>()) {
    auto network = to_network(*risks, *workbook.variables, words);
    if (!network) return std::unexpected(network.error());
    converted.body = Shared<Network>(std::move(*network));
  }
  const auto* body = std::get_if<Shared<Network>>(&converted.body);
  if (body == nullptr) return std::unexpected(Message{Msg::no_network});
  Links links;
  const NetworkPlan plan(*body, model.id, links.scope(workbook));
  const SheetValues values = plan.sheet.evaluate(*workbook.variables);
  if (const auto fault = std::ranges::find(values.problems, Field::net_entry,
                                           [](const Problem& each) { return each.at.field; });
      fault != values.problems.end()) {
    const Notice notice = notice_of({.variables = workbook.variables, .models = {converted}}, *fault, words);
    return std::unexpected(Message{Msg::as_it_is, {{"text", notice.place + ": " + notice.cause}}});
  }
  NetworkFile file{model.name, workbook.description, plan.worked_out(values.slots)};
  if (file.network.positions.empty()) file.network.positions = layered(*file.network.nodes);
  return write_network(file, format);
}

}  // namespace forkwise
