#include "core/api/records_desk.hpp"
#include "core/io/json_source.hpp"

namespace forkwise {
namespace {

struct RequestReader {
  const JsonObject& object;

  void operator()(std::string_view key, std::string& text) const { text = object.text(key); }
  void operator()(std::string_view key, bool& flag) const { flag = object.flag(key); }
  void operator()(std::string_view key, double& number) const {
    if (const Cell cell = object.cell(key); cell.number() != nullptr) number = *cell.number();
  }
  void operator()(std::string_view key, NamedTexts& pairs) const {
    for (const nlohmann::json& value : object.list(key)) {
      const std::span<const nlohmann::json> both = object.as_list(value, key);
      if (both.size() == 2) pairs.emplace_back(object.as_text(both[0], key), object.as_text(both[1], key));
    }
  }
};

}  // namespace

Reply<RecordsRequest> read_request(std::string_view json) {
  const Words words;
  try {
    const nlohmann::json document = parse_json(json, words);
    RecordsRequest request;
    request.for_each(RequestReader{JsonObject(document, words, [] { return std::string(); })});
    return request;
  } catch (Refusal& refusal) {
    return std::unexpected(std::move(refusal.text));
  }
}

}  // namespace forkwise
