#include <ranges>

#include "core/classify/predictor_body.hpp"
#include "core/io/json_text.hpp"
#include "core/io/workbook_predictor.hpp"

namespace forkwise {
namespace {

template <class Items, class Pick>
void write_picked(JsonText& json, std::string_view key, const Items& items, Pick pick) {
  json.key(key).open_list(JsonText::Layout::one_line);
  for (const auto& item : items) json.number(std::invoke(pick, item));
  json.close();
}

void write_matrix_rows(JsonText& json, std::string_view key, const Matrix<double>& matrix) {
  json.key(key).open_list(JsonText::Layout::line_each);
  for (std::size_t row = 0; row < matrix.rows(); ++row) json.numbers(matrix[row]);
  json.close();
}

void write_question(JsonText& json, const SplitTest& question) {
  json.key("attribute").number(question.attribute);
  if (!question.cuts.empty()) json.key("cuts").numbers(question.cuts);
}

void write_bayes_factor(JsonText& json, const BayesFactor& factor) {
  write_question(json, factor.question);
  if (factor.parent != none) json.key("given").number(factor.parent);
  if (factor.curves.empty()) return write_picked(json, "counts", factor.counts, std::identity{});
  write_picked(json, "means", factor.curves, &NormalCurve::mean);
  write_picked(json, "deviations", factor.curves, &NormalCurve::deviation);
}

void write_class_node(JsonText& json, const ClassNode& node) {
  if (node.parent != none) {
    json.key("parent").number(node.parent);
    json.key("state").number(node.state);
  }
  write_picked(json, "classes", node.weights, &ClassWeight::of);
  write_picked(json, "rows", node.weights, &ClassWeight::rows);
  if (node.children > 0) write_question(json, node.question);
  if (!node.factors.empty())
    json.objects("factors", node.factors,
                 [&](const BayesFactor& factor) { write_bayes_factor(json, factor); });
}

void write_discriminants(JsonText& json, std::span<const Discriminant> stages) {
  const auto write_stage = [&](const Discriminant& stage) {
    json.key("rows").numbers(stage.counts);
    json.objects("terms", stage.terms, [&](const DiscriminantTerm& term) {
      json.key("attribute").number(term.attribute);
      if (term.label != none) json.key("label").number(term.label);
      json.key("center").number(term.center);
      json.key("scale").number(term.scale);
    });
    write_matrix_rows(json, "means", stage.means);
    json.key("covariances").open_list(JsonText::Layout::line_each);
    for (const Matrix<double>& covariance : stage.covariances) {
      json.open_list(JsonText::Layout::line_each);
      for (std::size_t row = 0; row < covariance.rows(); ++row) json.numbers(covariance[row].first(row + 1));
      json.close();
    }
    json.close();
  };
  json.objects("discriminants", stages, write_stage, JsonText::Layout::line_each);
}

}  // namespace

void write_predictor(JsonText& json, const Predictor& predictor) {
  json.key("target").text(predictor.target);
  json.key("method").text(class_method_names[static_cast<std::size_t>(predictor.method)]);
  json.objects("classes", std::views::iota(std::size_t{0}, predictor.classes.size()), [&](std::size_t k) {
    json.key("name").text(predictor.classes[k]);
    json.key("rows").number(predictor.class_counts[k]);
  });
  json.objects("attributes", predictor.attributes, [&](const Attribute& attribute) {
    json.key("name").text(attribute.name);
    if (attribute.is_number()) {
      json.key("low").number(attribute.low);
      json.key("high").number(attribute.high);
    } else {
      json.key("labels").texts(attribute.labels);
    }
    json.key("typical").number(attribute.typical);
  });
  const auto& shape = predictor.body->shape;
  if (const auto* tree = std::get_if<ClassTree>(&shape)) {
    json.objects("nodes", tree->nodes, [&](const ClassNode& node) { write_class_node(json, node); });
  } else if (const auto* cascade = std::get_if<Cascade>(&shape)) {
    write_discriminants(json, cascade->stages);
    write_matrix_rows(json, "hidden", cascade->hidden);
    write_matrix_rows(json, "output", cascade->output);
  } else {
    write_discriminants(json, {&std::get<Discriminant>(shape), 1});
  }
}

}  // namespace forkwise
