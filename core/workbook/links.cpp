#include "core/workbook/links.hpp"

#include <set>

#include "core/limits.hpp"
#include "core/text/nearest.hpp"
#include "core/workbook/link_query.hpp"

namespace forkwise {

void Links::catch_up() {
  is_in_step_ = true;
  const std::vector<Variable>& variables = *workbook_->variables;
  if (!std::ranges::equal(variables, *plain_, {}, &Variable::name, &Variable::name)) {
    std::vector<Variable> plain;
    for (const Variable& variable : variables) plain.push_back({variable.id, variable.name, 0.0});
    plain_ = std::move(plain);
    kept_.clear();
    found_.clear();
  }
  const auto is_same = [](const Model& a, const Model& b) {
    return a.id == b.id && a.name == b.name && a.shares_body(b);
  };
  if (std::ranges::equal(models_, workbook_->models, is_same)) return;
  models_ = workbook_->models;
  found_.clear();
  std::erase_if(kept_, [&](const auto& each) {
    const Model* now = workbook_->model(each.first.first);
    return each.second.source.expired() || now == nullptr || !is_same(*now, each.second.model);
  });
}

LinkOrWhyNot Links::find(const std::string& words) {
  if (!is_in_step_) catch_up();
  if (const auto known = found_.find(words); known != found_.end()) return known->second;
  LinkOrWhyNot link = resolve(link_words(words));
  // What is refused on the way down from another model may be sound by itself.
  if (link || path_.empty()) found_.insert_or_assign(words, link);
  return link;
}

LinkOrWhyNot Links::resolve(std::span<const std::string> words) {
  std::vector<std::string> names;
  for (const Model& model : models_) names.push_back(model.name);
  const auto place = place_named(names, words.front(), Msg::link_unknown_model);
  if (!place) return std::unexpected(place.error());
  const Model& model = models_[*place];
  return query_of(model, words.subspan(1)).and_then([&](const LinkQuery& query) {
    return source_of(model, query.variant, query.compile)
        .and_then([&](const std::shared_ptr<const Source>& source) {
          return query.read(*source->plan).transform([&](LinkReading reading) {
            return Link{source, reading};
          });
        });
  });
}

std::expected<std::shared_ptr<const Source>, Message> Links::source_of(const Model& model,
                                                                       const std::string& variant,
                                                                       const Compile& compile) {
  if (const auto open = std::ranges::find(path_, &model); open != path_.end()) {
    std::vector<std::string> names;
    for (const Model* each : std::span(open, path_.end())) names.push_back(each->name);
    return std::unexpected(Message{Msg::link_circle, {circle_of(std::move(names))}});
  }
  const Message too_many{
      Msg::links_too_deep,
      {{"limit", format_count(limits::link_depth)}, {"most", format_count(limits::link_runs)}}};
  if (path_.size() == limits::link_depth) return std::unexpected(too_many);
  if (stop_) return std::unexpected(*stop_);
  path_.push_back(&model);
  Kept& kept = kept_.try_emplace({model.id, variant}, model).first->second;
  std::shared_ptr<const Source> source = kept.source.lock();
  if (!source || !serves(source->plan->sheet))
    source = std::make_shared<const Source>(model.id, model.name, compile({*plain_, this}), plain_);
  path_.pop_back();
  kept.source = source;
  if (source->depth > limits::link_depth || source->runs > limits::link_runs) stop_ = too_many;
  for (const auto& [words, link] : source->plan->sheet.links) {
    if (!link && (link.error().id == Msg::link_circle || link.error().id == Msg::links_too_deep))
      stop_ = link.error();
  }
  if (!stop_) return source;
  const Message why = *stop_;
  if (path_.empty()) stop_.reset();
  return std::unexpected(why);
}

std::vector<Model> linked_models(const Workbook& workbook, Id own, const Sheet& sheet) {
  std::vector<Model> models;
  std::set<const Source*> seen;
  for (std::vector waiting{&sheet}; !waiting.empty();) {
    const Sheet* next = waiting.back();
    waiting.pop_back();
    for (const auto& [words, link] : next->links) {
      if (!link || !seen.insert(link->source.get()).second) continue;
      waiting.push_back(&link->source->plan->sheet);
      const Id id = link->source->model;
      if (id != own && !std::ranges::contains(models, id, &Model::id)) models.push_back(*workbook.model(id));
    }
  }
  return models;
}

}  // namespace forkwise
