#include "ui/session.hpp"

#include "core/text/unicode.hpp"

namespace forkwise::ui {
namespace {

/// A few milliseconds' worth.
constexpr Effort in_a_frame{Effort::Explaining::always, 6e6};

/// `base`, or else the first of "base 2", "base 3" ... that is free.
template <class Named>
std::string unused_name(const std::string& base, std::string_view joiner, const std::vector<Named>& taken) {
  std::string name = base;
  for (int number = 2; std::ranges::contains(taken, name, &Named::name); ++number) {
    name = std::string(base).append(joiner).append(std::to_string(number));
  }
  return name;
}

}  // namespace

Session::Session(Ui& widgets, Workbook workbook)
    : ui(widgets), locale(widgets.platform.locale()), history_(workbook), shown_(std::move(workbook)) {
  settle();
}

void Session::edit(Edit edit, std::uint32_t gesture) {
  edits_.push_back(std::move(edit));
  if (gesture != 0) gesture_ = gesture;
}

std::function<void()> Session::editing(const Edit& what) {
  return [this, what] { edit(what); };
}

void Session::begin_frame() {
  commands.clear();
  hint.clear();
  hint_is_problem = false;
  if (wanted_ && wanted_->frames_left-- == 0) wanted_.reset();
  if (!wanted_) resumed_.reset();
}

std::optional<SetText> Session::typing() const {
  const EntryRequest& request = ui.entry.request();
  if (!request.cell || ui.entry.text() == request.text) return std::nullopt;
  SetText typed{*request.cell, ui.entry.text(), locale.mark};
  const Cell cell = typed.cell();
  const auto is_known = [&](const Term& term) {
    return term.op != Op::name || std::ranges::contains(request.names, term.name);
  };
  const Formula* formula = cell.formula();
  if (cell.is_blank() ||
      (formula != nullptr && (formula->error || !std::ranges::all_of(formula->terms, is_known))))
    return std::nullopt;
  return typed;
}

void Session::settle() {
  if (!edits_.empty() && history_.apply(edits_, gesture_)) ++revision_;
  edits_.clear();
  gesture_ = 0;

  const std::optional<SetText> typed = typing();
  const auto preview = typed.transform([](const SetText& text) { return std::pair(text.at, text.text); });
  const bool has_changed = shown_revision_ != revision_ || preview != previewed_;
  if (has_changed) {
    shown_ = typed ? apply(history_.now(), *typed) : history_.now();
    shown_revision_ = revision_;
    previewed_ = preview;
  }
  ui.words.style = shown_.style;
  if (shown_.model(model_) == nullptr) model_ = shown_.models.empty() ? 0 : shown_.models.front().id;
  result_ = model_ == 0 ? nullptr : solver_.solve(shown_, *shown_.model(model_), in_a_frame);
  if (result_ && result_->unfinished()) errands_->send_for(*result_);
  if (const auto failure = std::exchange(errands_->failure, {})) complain(*failure);
  if (evaluated_ == shown_.variables && correlated_ == shown_.correlations &&
      !(has_changed && has_links(*evaluated_)))
    return;
  evaluated_ = shown_.variables;
  variable_values_ = evaluate(solver_.scope(shown_));
  uncertainty_ = uncertainty_of(solver_.scope(shown_), correlated_ = shown_.correlations);
}

std::shared_ptr<const Result> Session::solve(const Model& model) {
  const std::shared_ptr<const Result> quick = solver_.solve(shown_, model, in_a_frame);
  return quick->unfinished() ? Solver().solve(shown_, model, {Effort::Explaining::if_quick}) : quick;
}

/// A change that is undone out of sight would go unnoticed.
void Session::show_changed_model(const Workbook& before) {
  ++revision_;
  const auto has_changed = [&](const Model& model) {
    const Model* old = before.model(model.id);
    return old == nullptr || !old->shares_body(model);
  };
  const Workbook& now = history_.now();
  if (now.model(model_) != nullptr && has_changed(*now.model(model_))) return;
  if (const auto changed = std::ranges::find_if(now.models, has_changed); changed != now.models.end())
    model_ = changed->id;
}

void Session::undo() {
  const Workbook before = history_.now();
  history_.undo();
  show_changed_model(before);
}

void Session::redo() {
  const Workbook before = history_.now();
  history_.redo();
  show_changed_model(before);
}

void Session::add_model(const std::string& name, ModelBody body) {
  model_ = history_.now().next_id;
  edit(AddModel{unused_name(name, " ", shown_.models), std::move(body)});
}

void Session::visit(const Ref& at, bool edits) {
  wanted_ = {at, edits};
  if (at.field >= Field::model_name) model_ = at.owner;
}

void Session::resume_typing(const Ref& at, std::string text) {
  visit(at, true);
  resumed_ = {at, std::move(text)};
}

std::vector<std::string> Session::names_for(const Ref& at) const {
  std::vector<std::string> names;
  for (const Variable& variable : *shown_.variables) names.push_back(variable.name);
  const Model* model = shown_.model(at.owner);
  const Markov* markov = model != nullptr ? model->as<Markov>() : nullptr;
  if (markov == nullptr) return names;
  for (const MarkovParameter& parameter : markov->parameters) names.push_back(parameter.name);
  for (const LookupTables::Column& table : markov->tables->columns) names.push_back(table.name);
  for (const std::string_view name : {cycle_name, cycles_name, state_time_name}) names.emplace_back(name);
  return names;
}

EntryRequest Session::entry_for(ImGuiID owner, const Ref& at, std::string label, std::string text,
                                bool is_cell, std::uint32_t gesture) {
  EntryRequest request{.owner = owner,
                       .label = std::move(label),
                       .text = std::move(text),
                       .typed = std::exchange(ui.input.typed, {})};
  if (is_cell) {
    request.cell = at;
    request.names = names_for(at);
  }
  if (const auto resumed = std::exchange(resumed_, {}); resumed && resumed->first == at)
    request.typed = resumed->second;
  request.commit = [this, at, gesture](std::string typed) {
    if (at.field == Field::variable_name || at.field == Field::parameter_name ||
        at.field == Field::lookup_name)
      std::ranges::replace(typed, ' ', '_');
    if (at.field == Field::variable_name) {
      const Variable* own = shown_.variable(at.owner);
      if (own == nullptr || own->name == typed) return;
      if (const auto fault = fault_in_name(shown_, *own, typed)) return complain(ui.words(*fault));
    }
    edit(SetText{at, typed, locale.mark}, gesture);
  };
  return request;
}

std::string Session::unused_variable_name(std::string_view name_hint) const {
  constexpr std::size_t longest = 20;
  std::string name = slug(folded(name_hint), '_', longest);
  if (!is_valid_name(name)) name.insert(0, "x");
  return unused_name(name, "_", *shown_.variables);
}

Ref Session::move_to_variable(const Ref& at, const std::string& name, const std::string& value, Id added) {
  const Ref variable{Field::variable_name, history_.now().next_id + added};
  edit(Insert{variable, name});
  edit(SetText{variable.with(Field::variable_value), value});
  edit(SetText{at, name});
  return variable;
}

Command Session::make_variable(const Ref& at, const Cell* cell, std::string_view name_hint) {
  const bool can = cell != nullptr && (cell->number() != nullptr ||
                                       (cell->formula() != nullptr && !is_valid_name(cell->text())));
  const auto run = [this, at, text = can ? cell->text() : "", base = std::string(name_hint)] {
    visit(move_to_variable(at, unused_variable_name(base), text), true);
  };
  return {
      .id = Msg::make_variable, .icon = Icon::variable, .key = alt(ImGuiKey_V), .run = run, .enabled = can};
}

}  // namespace forkwise::ui
