#include "core/api/learned_network_json.hpp"

#include "core/io/json_text.hpp"

namespace forkwise {

std::string to_json(const LearnedNetwork& learned, const Words& words) {
  const Network& network = learned.network;
  JsonText out;
  out.open_object(JsonText::Layout::line_each);
  out.key("arcs").open_list(JsonText::Layout::line_each);
  for (const ArcSupport& arc : learned.arcs)
    out.texts(std::array{network[arc.from].name, network[arc.to].name});
  out.close();
  out.key("bic").number(learned.bic);
  out.key("log_likelihood").number(learned.log_likelihood);
  out.key("parameters").number(learned.parameters);
  out.key("rows").number(static_cast<double>(learned.rows));
  out.key("missing_cells").number(static_cast<double>(learned.missing_cells));
  out.key("em_rounds").number(learned.em_rounds);
  out.key("resamples").number(learned.resamples);
  out.objects("nodes", *network.nodes, [&](const NetworkNode& node) {
    out.key("name").text(node.name);
    out.key("states").texts(node.states);
  });
  const auto write_support = [&](const ArcSupport& arc) {
    out.key("from").text(network[arc.from].name);
    out.key("to").text(network[arc.to].name);
    out.key("gain").number(arc.gain);
    out.key("confidence").number(arc.confidence);
    out.key("direction").number(arc.direction);
  };
  out.objects("support", learned.arcs, write_support);
  out.objects("doubtful", learned.doubtful, write_support);
  out.key("remarks").open_list(JsonText::Layout::line_each);
  for (const Message& remark : learned.remarks) out.text(words(remark));
  out.close();
  out.close();
  return std::move(out).finish();
}

}  // namespace forkwise
