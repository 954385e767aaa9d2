#include "ui/editors/link_picker.hpp"

#include <ranges>

#include "core/report/places.hpp"
#include "core/text/unicode.hpp"
#include "core/workbook/link_offers.hpp"
#include "core/workbook/link_query.hpp"
#include "ui/widgets/dialog.hpp"

namespace forkwise::ui {
namespace {

struct Pickable {
  std::string label;
  std::vector<std::string> formulas;  // one; or a cost, and perhaps an effect
  std::optional<std::string> value;   // once it has been worked out
};

struct Shelf {
  Id model = 0;
  std::string name;
  std::vector<Pickable> offers;
};

struct PickerSpec {
  Msg title;
  std::string place;
  std::vector<Shelf> shelves;  // none is empty
  std::function<std::string(const Pickable&)> preview;
  std::function<void(Id model, const Pickable&)> insert;
};

class LinkPicker {
 public:
  LinkPicker(Session& session, PickerSpec spec) : session_(session), ui_(session.ui), spec_(std::move(spec)) {
    filter();
  }

  void draw(const std::function<void()>& close) {
    // Inserting ends the dialog, and with it this picker.
    Command insert{.id = Msg::insert_link, .enabled = !matching_.empty()};
    if (insert.enabled) {
      insert.run = [close, act = spec_.insert, model = shelf().model,
                    offer = shelf().offers[matching_[chosen_]]] {
        close();
        act(model, offer);
      };
    }
    if (ui_.input.key == Key{ImGuiKey_Escape}) {
      ui_.entry.cancel();
    } else if (std::exchange(wants_insert_, false) && insert.enabled) {
      ui_.later(insert.run);
    }
    dialog(ui_, spec_.title, 560, list_height + 178, {{.id = Msg::cancel, .run = close}, insert},
           [&](Box& rest) { draw_content(rest); });
    if (wants_insert_) ui_.has_more_work = true;
  }

 private:
  static constexpr float offer_height = 32;
  static constexpr float list_height = (7 * offer_height) + 8;

  [[nodiscard]] Shelf& shelf() { return spec_.shelves[shelf_]; }

  void filter() {
    const std::string query = folded(query_);
    matching_.clear();
    for (std::size_t i = 0; i < shelf().offers.size(); ++i) {
      const std::string label = folded(shelf().offers[i].label);
      if (std::ranges::all_of(std::views::split(query, ' '),
                              [&](const auto& word) { return label.contains(std::string_view(word)); }))
        matching_.push_back(i);
    }
    chosen_ = 0;
    reveals_ = true;
  }

  void draw_content(Box& rest) {
    ui_.canvas.label(cut_top(rest, 20), spec_.place, fonts::strong, Ink::text);
    std::vector<std::string> names;
    for (const Shelf& each : spec_.shelves) names.push_back(each.name);
    Box labels = cut_top(rest, 20).moved({0, 8});
    ui_.canvas.label(cut_left(labels, std::round(0.48F * labels.width) + 8), ui_.words(Msg::model),
                     fonts::small, Ink::muted);
    ui_.canvas.label(labels, ui_.words(Msg::search_results), fonts::small, Ink::muted);
    Box row = cut_top(rest, 48);
    dropdown(ui_, Msg::model, cut_left(row, std::round(0.48F * row.width)), names, shelf_,
             [this](std::size_t i) {
               shelf_ = i;
               query_.clear();
               wants_search_ = true;
               filter();
             });
    cut_left(row, 8);
    const std::string before = query_;
    if (search_box(ui_, Msg::search_results, query_, row.inset(0, 8),
                   std::exchange(wants_search_, false) && !Ui::is_touch()))
      wants_insert_ = true;
    if (query_ != before) filter();
    draw_list(cut_top(rest, list_height));
    cut_top(rest, 8);
    Box below = cut_top(rest, 2 * fonts::label.line_height());
    if (!matching_.empty()) {
      const std::string text = spec_.preview(shelf().offers[matching_[chosen_]]);
      ui_.canvas.paragraph(below, text, fonts::label, Ink::text, 2);
      ui_.describe({.role = Role::paragraph, .name = text, .box = below});
    }
    cut_top(rest, 4);
    note(ui_, rest, ui_.words(Msg::link_explained));
  }

  void draw_list(const Box& box) {
    const ImGuiID id = id_of(Msg::results);
    const Response response =
        ui_.control({.id = id, .role = Role::listbox, .name = ui_.words(Msg::offered_results), .box = box});
    for (const auto& [code, by] : {std::pair(ImGuiKey_DownArrow, 1),
                                   {ImGuiKey_UpArrow, -1},
                                   {ImGuiKey_PageDown, 7},
                                   {ImGuiKey_PageUp, -7}}) {
      if (matching_.empty() || !ui_.input.take(code)) continue;
      chosen_ = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(chosen_) + by,
                                                                    0, std::ssize(matching_) - 1));
      reveals_ = true;
    }
    if (response.focused && ui_.input.take(ImGuiKey_Enter)) wants_insert_ = true;
    ui_.canvas.outline(box, Ink::border, 6);
    const Group items(ui_, id);
    ScrollArea area(ui_, id_of(Msg::offered_results), box.inset(1, 1), 3, 3);
    if (matching_.empty())
      ui_.canvas.label(cut_top(area.rest, offer_height).inset(8, 0), ui_.words(Msg::no_result_matches),
                       fonts::body, Ink::muted);
    const double until = ui_.platform.milliseconds() + 8;
    for (std::size_t i = 0; i < matching_.size(); ++i) {
      const Box row = cut_top(area.rest, offer_height);
      if (i == chosen_ && std::exchange(reveals_, false)) Ui::reveal(row.inset(0, 5));
      if (i == chosen_ || row.overlaps(Canvas::visible())) draw_offer(i, row, until);
    }
    ui_.set_active_child(id, matching_.empty() ? 0 : id_of(matching_[chosen_]));
  }

  /// Each value may take a model's solving, so only those in sight are worked out, and a few in a frame.
  void work_out(Pickable& offer, double until) {
    if (offer.value) return;
    ui_.has_more_work = true;
    if (!ui_.will_be_seen || ui_.platform.milliseconds() > until) return;
    std::vector<std::string> values;
    for (const std::string& formula : offer.formulas)
      values.push_back(ui_.words.number(session_.value_of(Cell::typed(formula))));
    offer.value = join(values, " · ");
  }

  void draw_offer(std::size_t place, const Box& box, double until) {
    Pickable& offer = shelf().offers[matching_[place]];
    work_out(offer, until);
    const std::string value = offer.value.value_or("…");
    const Response response = ui_.pointer_control({.id = id_of(matching_[place]),
                                                   .role = Role::option,
                                                   .name = offer.label,
                                                   .box = box,
                                                   .description = value,
                                                   .on = place == chosen_});
    if (response.clicked || response.double_clicked) chosen_ = place;
    if (response.double_clicked) wants_insert_ = true;
    if (place == chosen_ || response.hovered)
      ui_.canvas.fill(box, place == chosen_ ? Ink::accent_soft : Ink::hover, 5);
    Box rest = box.inset(8, 0);
    ui_.canvas.label(cut_right(rest, ui_.canvas.width_of(value, fonts::strong) + 12), value, fonts::strong,
                     Ink::text, Align::right);
    ui_.canvas.label(rest, offer.label, fonts::body, Ink::text);
    if (response.hovered && ui_.canvas.width_of(offer.label, fonts::body) > rest.width)
      ui_.tooltip(box, offer.label);
  }

  Session& session_;
  Ui& ui_;
  PickerSpec spec_;
  std::size_t shelf_ = 0;
  std::string query_;
  std::vector<std::size_t> matching_;
  std::size_t chosen_ = 0;  // among those
  bool wants_search_ = true;
  bool wants_insert_ = false;
  bool reveals_ = false;
};

/// The model that was linked to last comes first, since the next link is usually to it too.
void show_picker(Session& session, PickerSpec spec, Msg if_empty) {
  std::erase_if(spec.shelves, [](const Shelf& shelf) { return shelf.offers.empty(); });
  if (spec.shelves.empty()) return session.complain(session.ui.words(if_empty));
  const auto last = std::ranges::find(spec.shelves, session.last_linked, &Shelf::model);
  if (last != spec.shelves.end()) std::rotate(spec.shelves.begin(), last, last + 1);
  spec.insert = [&session, insert = std::move(spec.insert)](Id model, const Pickable& offer) {
    session.ui.entry.cancel();
    session.last_linked = model;
    insert(model, offer);
  };
  session.show_dialog([picker = std::make_shared<LinkPicker>(session, std::move(spec))](
                          const std::function<void()>& close) { picker->draw(close); });
}

/// What was typed, ready for one more operand.
std::string lead_in(std::string_view typed) {
  constexpr std::string_view begun = "result(";
  if (typed.ends_with(begun)) typed.remove_suffix(begun.size());
  std::string text(trimmed(typed));
  if (text.empty() || text == "=") return "";
  if (text.ends_with('(') || text == "-") return text;
  return text + (std::string_view("+-*/^,;<>=").contains(text.back()) ? " " : " + ");
}

void take_strategy(Session& session, const Ref& node, const Markov& markov, const Pickable& offer) {
  const Tree& tree = *session.book().model(node.owner)->as<Tree>();
  const bool is_first_amount =
      std::ranges::all_of(tree.nodes, [](const Node& each) { return each.payoff.is_blank(); });
  if (is_first_amount)
    session.edit(SetOption{{Field::goal, node.owner}, std::to_underlying(markov.objective.goal)});
  const bool agrees = is_first_amount || tree.objective.goal == markov.objective.goal;
  session.edit(SetText{node.with(Field::node_payoff), (agrees ? "" : "-") + offer.formulas.front()});
  if (offer.formulas.size() == 1) return;
  if (!tree.objective.has_effects) {
    session.edit(SetOption{{Field::has_effects, node.owner}, 1});
    session.edit(
        SetText{{Field::willingness_to_pay, node.owner}, markov.objective.willingness_to_pay.text()});
    session.edit(SetText{{Field::effect_unit, node.owner}, markov.objective.effect_unit});
  }
  session.edit(SetText{node.with(Field::node_effect), offer.formulas.back()});
}

}  // namespace

void pick_link(Session& session, const Ref& at, const std::optional<std::string>& typed) {
  const Words& words = session.ui.words;
  const std::string lead = lead_in(typed.value_or(""));
  PickerSpec spec{Msg::use_result_title, describe(session.book(), at, words)};
  for (const Model& model : session.book().models) {
    if (model.id == at.owner) continue;
    Shelf& shelf = spec.shelves.emplace_back(model.id, words.name(model.name));
    for (LinkOffer& offer : offers_of(model, words))
      shelf.offers.push_back({std::move(offer.label), {std::move(offer.formula)}});
  }
  spec.preview = [lead](const Pickable& offer) { return "= " + lead + offer.formulas.front(); };
  spec.insert = [&session, at, lead](Id, const Pickable& offer) {
    const std::string text = lead + offer.formulas.front();
    session.edit(SetText{at, text, session.locale.mark});
    if (!lead.empty()) session.resume_typing(at, text);
  };
  show_picker(session, std::move(spec), Msg::nothing_to_link);
}

void pick_strategy(Session& session, const Ref& node) {
  const Words& words = session.ui.words;
  PickerSpec spec{Msg::use_strategy_title, describe(session.book(), node, words)};
  for (const Model& model : session.book().models) {
    const auto* markov = model.as<Markov>();
    if (markov == nullptr || !markov->has_rewards()) continue;
    Shelf& shelf = spec.shelves.emplace_back(model.id, words.name(model.name));
    for (std::size_t i = 0; i < markov->strategies.size(); ++i) {
      std::vector said{model.name, markov->strategies[i].name};
      if (markov->strategies.size() == 1) said.pop_back();
      if (said.back().empty()) continue;
      Pickable& offer = shelf.offers.emplace_back(said.back());
      said.emplace_back();
      for (const std::string_view measure :
           std::span(measure_words).first(markov->objective.has_effects ? 2 : 1)) {
        said.back() = measure;
        offer.formulas.push_back(link_text(said));
      }
    }
  }
  spec.preview = [](const Pickable& offer) { return join(offer.formulas, " · "); };
  spec.insert = [&session, node](Id model, const Pickable& offer) {
    take_strategy(session, node, *session.book().model(model)->as<Markov>(), offer);
  };
  show_picker(session, std::move(spec), Msg::no_strategy_to_link);
}

}  // namespace forkwise::ui
