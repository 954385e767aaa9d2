#include "core/io/silver_reader.hpp"

#include "core/io/silver_rule.hpp"
#include "core/io/workbook_file.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::silver {
namespace {

using nlohmann::json;

/// Most of a file is results for every rule, and a copy of all the variables at every node.
bool is_unread(std::string_view owner, const json& object, std::string_view key) {
  if (owner == "computed") return key != "payoff" && key != "probability";
  if (owner != "childNode" && owner != "trees") return false;
  if (key != "expressionScope") return key == "computed" || key == "location";
  const json* code = member(&object, "code");
  return code != nullptr && code->is_string() && code->get_ref<const std::string&>().empty();
}

/// A level of a tree is a node, the list of its edges and an edge.
constexpr JsonLayout layout{.nesting = 3, .skips = is_unread};

std::string name_of(const JsonObject& object) {
  return std::string(trimmed(on_one_line(object.text("name"))));
}

/// Old files have one payoff where new ones have a list.
const json* criterion_of(const json* payoff, std::size_t criterion) {
  if (payoff == nullptr || !payoff->is_array()) return criterion == 0 ? payoff : nullptr;
  return criterion < payoff->size() ? &(*payoff)[criterion] : nullptr;
}

class TreeReader {
 public:
  TreeReader(const Words& words, const std::string& model, const Scoring& scoring, Interpreter& interpreter)
      : words_(words), model_(model), scoring_(scoring), interpreter_(interpreter) {}

  Tree read(const json& root) && {
    try {
      for (waiting_ = {{&root, builder_.add(none, {}), 0}}; !waiting_.empty();) {
        const Waiting next = waiting_.back();
        waiting_.pop_back();
        read_node(next);
      }
    } catch (const Excess& excess) {
      throw Refusal{place() + ": " + words_(excess.cause)};
    }
    Tree tree = std::move(builder_).finish();
    tree.objective = scoring_.objective;
    return tree;
  }

 private:
  struct Waiting {
    const json* node;
    Id id;
    std::size_t level;
  };

  [[nodiscard]] std::string place() const {
    return words_(Msg::in_model, {{"name", model_}}) + ", " +
           words_(Msg::in_node, {{"name", path_to(TreeBuilder(builder_).finish(), current_)}});
  }

  [[nodiscard]] JsonObject object(const json& value) const {
    return {value, words_, [this] { return place(); }};
  }

  void read_node(const Waiting& next) {
    constexpr auto types = std::to_array<std::string_view>({"decision", "chance", "terminal"});
    current_ = next.id;
    const JsonObject node = object(*next.node);
    if (next.level > limits::tree_depth)
      node.refuse(Msg::tree_too_deep, {{"limit", format_count(limits::tree_depth)}});
    const auto type = static_cast<NodeType>(node.choice("type", types).value_or(types.size() - 1));
    const std::span<const json> edges = node.list("childEdges");
    if (type == NodeType::end && !edges.empty()) node.refuse(Msg::node_needs_type);
    if (builder_.size() + edges.size() > limits::tree_nodes)
      node.refuse(Msg::tree_too_large, {{"limit", format_count(limits::tree_nodes)}});

    const std::string name = name_of(node);
    Node& own = builder_[next.id];
    own.type = type;
    if (next.level == 0) own.name = name;
    if (name != own.name && !name.empty()) own.note = own.note.empty() ? name : name + "\n" + own.note;
    if (edges.empty()) return;

    interpreter_.enter_node(next.level, name.empty() ? own.name : name, node.text("code"),
                            node.find("expressionScope"));
    const std::size_t first = waiting_.size();
    for (const json& value : edges) {
      current_ = builder_.add(next.id, {});
      const JsonObject edge = object(value);
      read_edge(edge, type, builder_[current_]);
      if (edge.find("childNode") == nullptr) edge.refuse(Msg::key_missing, {{"key", "childNode"}});
      waiting_.push_back({edge.find("childNode"), current_, next.level + 1});
    }
    std::ranges::reverse(std::span(waiting_).subspan(first));
  }

  void read_edge(const JsonObject& edge, NodeType parent, Node& branch) {
    constexpr std::size_t longest_subject = 24;
    branch.name = name_of(edge);
    std::vector<std::string> remarks;
    const auto cell = [&](std::string_view key, std::size_t criterion) {
      const json* value = criterion_of(edge.find(key), criterion);
      if (value == nullptr) return Cell();
      if (!value->is_string()) return edge.as_cell(*value, key);
      return interpreter_.cell(value->get_ref<const std::string&>(),
                               saved_number(criterion_of(member(edge.find("computed"), key), criterion)),
                               slug(branch.name, '_', longest_subject), remarks);
    };
    if (parent == NodeType::chance) branch.probability = cell("probability", 0);
    branch.payoff = scoring_.as_payoff(cell("payoff", scoring_.payoff));
    const std::size_t other = 1 - scoring_.payoff;
    if (scoring_.objective.has_effects) {
      branch.effect = scoring_.as_effect(cell("payoff", other));
    } else if (const json* unused = criterion_of(edge.find("payoff"), other)) {
      const std::string text = edge.as_text(*unused, "payoff");
      if (!trimmed(text).empty() && saved_number(unused) != 0.0)
        remarks.push_back(
            words_(Msg::import_other_payoff, {{"criterion", scoring_.names.at(other)}, {"text", text}}));
    }
    branch.note = join(remarks, "\n");
  }

  const Words& words_;
  const std::string& model_;
  const Scoring& scoring_;
  Interpreter& interpreter_;
  TreeBuilder builder_;
  std::vector<Waiting> waiting_;
  Id current_ = 0;
};

std::vector<std::string> model_names(const JsonObject& data) {
  std::vector<std::string> names;
  std::unordered_set<std::string> taken;
  for (const json& root : data.list("trees")) {
    const std::string number = std::to_string(names.size() + 1);
    std::string name = name_of(data.item(root, Msg::in_model, names.size()));
    if (name.empty()) name = data.words()(Msg::import_tree_number, {{"number", number}});
    while (!taken.insert(name).second) name += " (" + number + ")";
    names.push_back(std::move(name));
  }
  return names;
}

std::string description_of(const JsonObject& top, const JsonObject& data, std::vector<std::string> remarks) {
  constexpr std::size_t most_remarks = 30;
  std::vector<std::string> paragraphs{top.text("description")};
  for (const json& text : data.list("texts"))
    paragraphs.emplace_back(trimmed(JsonObject(text, top.words(), [] { return "texts"; }).text("value")));
  if (remarks.size() > most_remarks) {
    const std::size_t more = remarks.size() - most_remarks;
    remarks.resize(most_remarks);
    remarks.push_back(top.words()(Msg::import_more_remarks, {{"count", format_count(more)}}));
  }
  paragraphs.push_back(join(remarks, "\n"));
  std::erase(paragraphs, "");
  return join(paragraphs, "\n\n");
}

/// Throws Excess only for what is in no tree.
Workbook read(const json& document, const std::string& title, const Words& words) {
  const JsonObject top(document, words, [] { return std::string(); });
  // Before 0.7, what "data" holds was at the top.
  const JsonObject data =
      top.find("data") == nullptr ? top : JsonObject(*top.find("data"), words, [] { return "data"; });
  if (data.find("trees") == nullptr) data.refuse(Msg::key_missing, {{"key", "trees"}});
  const std::span<const json> roots = data.list("trees");
  if (roots.size() > limits::models)
    data.refuse(Msg::models_too_many, {{"limit", format_count(limits::models)}});

  Interpreter interpreter(words, top.find("sensitivityAnalysis"));
  interpreter.run_global(data.text("code"), data.find("expressionScope"));
  std::vector<std::string> remarks;
  const Scoring scoring = read_scoring(top, data, interpreter, remarks);
  Workbook workbook{.title = on_one_line(top.text("title")), .style = {.unit = scoring.unit}};
  if (trimmed(workbook.title).empty()) workbook.title = title;
  for (const std::string& name : model_names(data)) {
    Tree tree = TreeReader(words, name, scoring, interpreter).read(roots[workbook.models.size()]);
    workbook.models.push_back({0, name, Shared<Tree>(std::move(tree))});
  }
  std::vector<Variable> variables = std::move(interpreter).finish(remarks);
  // In the order that reading a saved workbook gives.
  for (Variable& variable : variables) variable.id = workbook.next_id++;
  for (Model& model : workbook.models) model.id = workbook.next_id++;
  workbook.variables = std::move(variables);
  workbook.description = description_of(top, data, std::move(remarks));
  return workbook;
}

}  // namespace

std::expected<Workbook, std::string> read_file(std::string_view text, const std::string& title,
                                               const Words& words) {
  try {
    const json document = parse_json(text, words, layout);
    // The key may have been a variable's name in a workbook.
    if (!document.contains("SilverDecisions")) return read_workbook(text, words);
    return read(document, title, words);
  } catch (Refusal& refusal) {
    return std::unexpected(std::move(refusal.text));
  } catch (const Excess& excess) {
    return std::unexpected(words(Msg::import_in_code) + ": " + words(excess.cause));
  }
}

}  // namespace forkwise::silver
