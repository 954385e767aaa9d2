#include <algorithm>
#include <set>

#include "core/classify/predictor_body.hpp"
#include "core/io/json_source.hpp"
#include "core/io/workbook_predictor.hpp"
#include "core/limits.hpp"
#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

struct LearnedBounds {
  double low = -2 * limits::amount;
  double high = 2 * limits::amount;
};

constexpr LearnedBounds any_amount;
constexpr LearnedBounds any_count{0, 1e15};
constexpr LearnedBounds some_rows{1e-15, 1e15};
constexpr LearnedBounds any_spread{1 / limits::amount};

/// One object of a saved classifier, whose numbers and lists must all be there and within bounds.
class LearnedPart {
 public:
  explicit LearnedPart(const JsonObject& source) : object(source) {}

  [[noreturn]] void refuse(Msg cause, std::string_view key) const {
    object.refuse(cause, {{"key", std::string(key)}});
  }

  [[nodiscard]] bool has(std::string_view key) const { return object.find(key) != nullptr; }

  [[nodiscard]] const nlohmann::json& at(std::string_view key) const {
    if (!has(key)) refuse(Msg::key_missing, key);
    return *object.find(key);
  }

  [[nodiscard]] double number(const nlohmann::json& value, std::string_view key, LearnedBounds bounds) const {
    if (value.is_number() && value.get<double>() >= bounds.low && value.get<double>() <= bounds.high)
      return value.get<double>();
    object.refuse(
        Msg::learned_bad_number,
        {{"key", std::string(key)}, {"low", format_exact(bounds.low)}, {"high", format_exact(bounds.high)}});
  }
  [[nodiscard]] double number(std::string_view key, LearnedBounds bounds) const {
    return number(at(key), key, bounds);
  }

  [[nodiscard]] Index place(const nlohmann::json& value, std::string_view key, std::size_t count) const {
    if (value.is_number_unsigned() && value.get<std::uint64_t>() < count) return value.get<Index>();
    object.refuse(Msg::learned_bad_place, {{"key", std::string(key)}, {"count", format_count(count)}});
  }
  [[nodiscard]] Index place(std::string_view key, std::size_t count) const {
    return place(at(key), key, count);
  }

  [[nodiscard]] std::span<const nlohmann::json> list(const nlohmann::json& value, std::string_view key,
                                                     std::uint64_t fewest, std::uint64_t most) const {
    const std::span<const nlohmann::json> items = object.as_list(value, key);
    if (items.size() >= fewest && items.size() <= most) return items;
    object.refuse(items.size() < fewest ? Msg::learned_short_list : Msg::learned_long_list,
                  {{"key", std::string(key)},
                   {"count", format_count(items.size())},
                   {"limit", format_number(static_cast<double>(items.size() < fewest ? fewest : most), 17)}});
  }

  [[nodiscard]] std::vector<double> numbers(const nlohmann::json& value, std::string_view key,
                                            std::uint64_t length, LearnedBounds bounds) const {
    std::vector<double> found;
    for (const nlohmann::json& item : list(value, key, length, length))
      found.push_back(number(item, key, bounds));
    return found;
  }
  [[nodiscard]] std::vector<double> numbers(std::string_view key, std::uint64_t length,
                                            LearnedBounds bounds) const {
    return numbers(at(key), key, length, bounds);
  }

  [[nodiscard]] Matrix<double> matrix(std::string_view key, std::size_t rows, std::size_t columns) const {
    const std::span<const nlohmann::json> lines = list(at(key), key, rows, rows);
    Matrix<double> found(rows, columns);
    for (std::size_t row = 0; row < rows; ++row)
      std::ranges::copy(numbers(lines[row], key, columns, any_amount), found[row].begin());
    return found;
  }

  /// Gives `read` each object in a list.
  template <class Read>
  void each(std::string_view key, Msg kind, std::size_t fewest, std::size_t most, const Read& read) const {
    const std::span<const nlohmann::json> items = list(at(key), key, fewest, most);
    for (std::size_t i = 0; i < items.size(); ++i) {
      const JsonObject item = object.item(items[i], kind, i);
      read(LearnedPart(item));
    }
  }

  const JsonObject& object;
};

std::string read_new_name(const LearnedPart& part, std::set<std::string>& taken) {
  std::string name = part.object.as_text(part.at("name"), "name");
  if (!taken.insert(name).second) part.refuse(Msg::learned_repeated, "name");
  return name;
}

Attribute read_attribute(const LearnedPart& part, std::set<std::string>& taken) {
  Attribute attribute{read_new_name(part, taken)};
  if (part.has("labels")) {
    part.object.allow({"name", "labels", "typical"});
    for (const nlohmann::json& label : part.list(part.at("labels"), "labels", 1, limits::attribute_labels))
      attribute.labels.push_back(part.object.as_text(label, "labels"));
    attribute.typical = part.place("typical", attribute.labels.size());
    return attribute;
  }
  part.object.allow({"name", "low", "high", "typical"});
  attribute.low = part.number("low", any_amount);
  attribute.high = part.number("high", {attribute.low});
  attribute.typical = part.number("typical", any_amount);
  return attribute;
}

SplitTest read_question(const LearnedPart& part, const Predictor& outline) {
  constexpr std::size_t most_cuts = 1000;
  SplitTest question{part.place("attribute", outline.attributes.size())};
  question.states = static_cast<Index>(outline.attributes[question.attribute].labels.size());
  if (question.states > 0) {
    if (part.has("cuts")) part.refuse(Msg::learned_misplaced, "cuts");
    return question;
  }
  for (const nlohmann::json& cut : part.list(part.at("cuts"), "cuts", 1, most_cuts))
    question.cuts.push_back(part.number(cut, "cuts", any_amount));
  if (!std::ranges::is_sorted(question.cuts)) part.refuse(Msg::learned_disorder, "cuts");
  question.states = static_cast<Index>(question.cuts.size() + 1);
  return question;
}

BayesFactor read_curves(const LearnedPart& part, const Predictor& outline, std::size_t classes) {
  part.object.allow({"attribute", "means", "deviations"});
  BayesFactor factor{{part.place("attribute", outline.attributes.size())}};
  if (!outline.attributes[factor.question.attribute].is_number())
    part.refuse(Msg::learned_misplaced, "means");
  const std::vector<double> means = part.numbers("means", classes, any_amount);
  const std::vector<double> deviations = part.numbers("deviations", classes, any_spread);
  for (std::size_t k = 0; k < classes; ++k) factor.curves.push_back({means[k], deviations[k]});
  return factor;
}

void read_bayes_factors(const LearnedPart& owner, const Predictor& outline, ClassNode& leaf) {
  const std::size_t most = outline.attributes.size();
  owner.each("factors", Msg::in_factor, 0, most, [&](const LearnedPart& part) {
    leaf.factors.push_back(part.has("means") ? read_curves(part, outline, leaf.weights.size())
                                             : BayesFactor{read_question(part, outline)});
  });
  // A table's size follows from its parent's question, which may stand after it.
  auto next = leaf.factors.begin();
  owner.each("factors", Msg::in_factor, 0, most, [&](const LearnedPart& part) {
    BayesFactor& factor = *next++;
    if (!factor.curves.empty()) return;
    part.object.allow({"attribute", "cuts", "given", "counts"});
    std::uint64_t size = std::uint64_t{factor.question.states + 1} * leaf.weights.size();
    if (part.has("given")) {
      factor.parent = part.place("given", leaf.factors.size());
      const BayesFactor& parent = leaf.factors[factor.parent];
      if (&parent == &factor || !parent.curves.empty()) part.refuse(Msg::learned_misplaced, "given");
      size *= parent.question.states + 1;
    }
    for (const double count : part.numbers("counts", size, any_count))
      factor.counts.push_back(static_cast<float>(count));
  });
  estimate_chances(leaf);
}

/// Under its parent, after its elder siblings.
void attach_class_node(const LearnedPart& part, ClassTree& tree, ClassNode& node) {
  node.parent = part.place("parent", tree.nodes.size());
  ClassNode& parent = tree.nodes[node.parent];
  if (parent.question.attribute == none) part.refuse(Msg::learned_misplaced, "parent");
  node.state = part.place("state", parent.question.states + 1);
  if (parent.children++ == 0) {
    parent.first_child = static_cast<Index>(tree.nodes.size());
  } else if (tree.nodes.back().parent != node.parent || tree.nodes.back().state >= node.state) {
    part.refuse(Msg::learned_disorder, "state");
  }
}

ClassTree read_class_tree(const LearnedPart& top, const Predictor& outline) {
  ClassTree tree;
  top.each("nodes", Msg::in_node, 1, limits::tree_nodes, [&](const LearnedPart& part) {
    part.object.allow({"parent", "state", "classes", "rows", "attribute", "cuts", "factors"});
    ClassNode node;
    if (!tree.nodes.empty() || part.has("parent")) attach_class_node(part, tree, node);
    const auto classes = part.list(part.at("classes"), "classes", 1, outline.classes.size());
    const std::vector<double> rows = part.numbers("rows", classes.size(), some_rows);
    for (std::size_t i = 0; i < classes.size(); ++i) {
      node.weights.push_back({part.place(classes[i], "classes", outline.classes.size()), rows[i]});
      if (i > 0 && node.weights[i].of <= node.weights[i - 1].of)
        part.refuse(Msg::learned_disorder, "classes");
    }
    if (part.has("attribute") || part.has("cuts")) {
      if (part.has("factors")) part.refuse(Msg::learned_misplaced, "factors");
      node.question = read_question(part, outline);
    } else if (part.has("factors")) {
      read_bayes_factors(part, outline, node);
    }
    tree.nodes.push_back(std::move(node));
  });
  for (const ClassNode& node : tree.nodes) {
    if (node.question.attribute != none && node.children == 0) top.refuse(Msg::learned_cut_short, "nodes");
  }
  return tree;
}

Discriminant read_discriminant(const LearnedPart& part, const Predictor& outline) {
  part.object.allow({"rows", "terms", "means", "covariances"});
  const std::size_t classes = outline.classes.size();
  Discriminant model{.counts = part.numbers("rows", classes, any_count)};
  if (sum_of(model.counts) == 0) part.refuse(Msg::learned_cut_short, "rows");
  part.each("terms", Msg::in_term, 0, limits::discriminant_terms, [&](const LearnedPart& each) {
    each.object.allow({"attribute", "label", "center", "scale"});
    DiscriminantTerm& term = model.terms.emplace_back(each.place("attribute", outline.attributes.size()));
    const std::size_t labels = outline.attributes[term.attribute].labels.size();
    if (labels > 0 || each.has("label")) term.label = each.place("label", labels);
    term.center = each.number("center", any_amount);
    term.scale = each.number("scale", any_spread);
  });
  const std::size_t size = model.terms.size();
  model.means = part.matrix("means", classes, size);
  const std::size_t count = outline.method == ClassMethod::qda ? classes : 1;
  for (const nlohmann::json& each : part.list(part.at("covariances"), "covariances", count, count)) {
    const std::span<const nlohmann::json> lines = part.list(each, "covariances", size, size);
    Matrix<double>& covariance = model.covariances.emplace_back(size, size);
    for (std::size_t row = 0; row < size; ++row)
      std::ranges::copy(part.numbers(lines[row], "covariances", row + 1, any_amount),
                        covariance[row].begin());
  }
  model.prepare();
  return model;
}

PredictorBody read_predictor_body(const LearnedPart& top, const Predictor& outline) {
  constexpr std::size_t most_units = 256;
  const bool is_cascade = outline.method == ClassMethod::boosted_lda;
  if (!is_cascade && outline.method != ClassMethod::lda && outline.method != ClassMethod::qda) {
    top.object.allow({"target", "method", "classes", "attributes", "nodes"});
    return {read_class_tree(top, outline)};
  }
  Cascade cascade;
  top.each("discriminants", Msg::in_discriminant, 1, is_cascade ? limits::cascade_stages : 1,
           [&](const LearnedPart& part) { cascade.stages.push_back(read_discriminant(part, outline)); });
  if (!is_cascade) {
    top.object.allow({"target", "method", "classes", "attributes", "discriminants"});
    return {std::move(cascade.stages.front())};
  }
  const std::size_t units = top.list(top.at("hidden"), "hidden", 1, most_units).size();
  cascade.hidden = top.matrix("hidden", units, (cascade.stages.size() * outline.classes.size()) + 1);
  cascade.output = top.matrix("output", outline.classes.size(), units + 1);
  top.object.allow({"target", "method", "classes", "attributes", "discriminants", "hidden", "output"});
  return {std::move(cascade)};
}

}  // namespace

Predictor read_predictor(const JsonObject& object) {
  object.allow({"target", "method", "classes", "attributes", "nodes", "discriminants", "hidden", "output"});
  const LearnedPart top(object);
  Predictor predictor{object.as_text(top.at("target"), "target")};
  const auto method =
      object.choice("method", std::span(class_method_names).first(class_method_names.size() - 1));
  if (!method) top.refuse(Msg::key_missing, "method");
  predictor.method = static_cast<ClassMethod>(*method);
  std::set<std::string> taken;
  top.each("classes", Msg::in_class, 2, limits::classes, [&](const LearnedPart& part) {
    part.object.allow({"name", "rows"});
    predictor.classes.push_back(read_new_name(part, taken));
    predictor.class_counts.push_back(part.number("rows", some_rows));
  });
  taken.clear();
  top.each("attributes", Msg::in_attribute, 1, limits::lesson_entries,
           [&](const LearnedPart& part) { predictor.attributes.push_back(read_attribute(part, taken)); });
  predictor.body = std::make_shared<const PredictorBody>(read_predictor_body(top, predictor));
  return predictor;
}

}  // namespace forkwise
