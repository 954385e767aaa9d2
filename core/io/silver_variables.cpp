#include "core/io/silver_variables.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/io/silver_fit.hpp"
#include "core/io/silver_phrase.hpp"
#include "core/limits.hpp"
#include "core/math/compare.hpp"
#include "core/model/distribution_text.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::silver {

std::string Variables::claim(std::string wanted, std::string_view qualifier) {
  constexpr std::size_t longest_qualifier = 24;
  std::ranges::replace(wanted, '$', '_');
  if (!is_valid_name(wanted)) wanted.insert(0, "_");
  if (claimed_.contains(wanted)) {
    if (const std::string words = slug(qualifier, '_', longest_qualifier); !words.empty())
      wanted += "_" + words;
  }
  std::string name = wanted;
  while (!claimed_.emplace(name, 1).second) name = wanted + "_" + std::to_string(++claimed_[wanted]);
  return name;
}

void Variables::add(const std::string& name, Cell value, bool is_uncertain) {
  if (entries_.size() == limits::variables)
    throw Excess{{Msg::variables_too_many, {{"limit", format_count(limits::variables)}}}};
  Entry entry{.variable = {.name = name, .value = std::move(value)}, .is_uncertain = is_uncertain};
  if (const Formula* formula = entry.variable.value.formula()) {
    entry.is_uncertain = is_uncertain || this->is_uncertain(formula->text);
  } else {
    const double* number = entry.variable.value.number();
    entry.value = number != nullptr ? *number : withheld;
    entry.state = State::settled;
  }
  places_[name] = entries_.size();
  entries_.push_back(std::move(entry));
}

std::optional<Distribution> Variables::evaluate_distribution(const std::string& text) {
  const auto call = parse_distribution(text);
  if (!call) return std::nullopt;
  std::vector<double> values;
  for (const DistributionCall::Part& part : call->parts)
    values.push_back(part.text == "#" ? 0 : settle(part.text));
  if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) return std::nullopt;
  if (call->family != static_cast<std::size_t>(Family::discrete)) {
    auto distribution = distribution_of(*call, values);
    return distribution ? std::optional(std::move(*distribution)) : std::nullopt;
  }
  double left = 1;
  for (const double value : values) left -= value;
  const auto rests = static_cast<double>(std::ranges::count(call->parts, "#", &DistributionCall::Part::text));
  std::map<double, double> chances;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double outcome = settle(call->parts[i].key);
    if (std::isnan(outcome) || values[i] < 0 || left < -probability_tolerance) return std::nullopt;
    chances[outcome] += call->parts[i].text == "#" ? std::max(left, 0.0) / rests : values[i];
  }
  Distribution discrete{Family::discrete};
  for (const auto& [outcome, chance] : chances)
    discrete.parameters.insert(discrete.parameters.end(), {outcome, chance});
  return discrete;
}

std::string Variables::add_draw(const std::string& subject, std::string distribution,
                                bool has_fixed_arguments) {
  auto evaluated = evaluate_distribution(distribution);
  std::string name = claim(subject.empty() ? "draw" : subject + "_draw");
  add(name, evaluated ? Cell(evaluated->mean()) : Cell(), true);
  Entry& entry = entries_.back();
  entry.variable.distribution = std::move(distribution);
  entry.state = State::open;
  entry.is_draw = true;
  entry.has_fixed_arguments = has_fixed_arguments;
  entry.distribution = std::move(evaluated);
  return name;
}

bool Variables::is_last_draw(const std::string& formula) const {
  if (entries_.empty()) return false;
  const Entry& last = entries_.back();
  return last.is_draw && last.state == State::open && last.variable.name == formula;
}

void Variables::rename_last(const std::string& name) {
  std::string& own = entries_.back().variable.name;
  places_.erase(own);
  claimed_.erase(own);
  own = name;
  places_[name] = entries_.size() - 1;
}

void Variables::give_last_to(const std::string& name) {
  Entry& taker = entries_[places_.at(name)];
  taker.variable.distribution = entries_.back().variable.distribution;
  taker.has_fixed_arguments = entries_.back().has_fixed_arguments;
  truncate(entries_.size() - 1);
}

void Variables::truncate(std::size_t size) {
  for (; entries_.size() > size; entries_.pop_back()) {
    places_.erase(entries_.back().variable.name);
    claimed_.erase(entries_.back().variable.name);
  }
}

bool Variables::is_uncertain(std::string_view formula) const {
  return std::ranges::any_of(names_in(formula), [&](const std::string& name) {
    const auto found = places_.find(name);
    return found != places_.end() && entries_[found->second].is_uncertain;
  });
}

/// In the order in which they were added. Each is settled straight after, so no variable is visited twice.
std::vector<std::size_t> Variables::open_behind(const Formula& formula) const {
  std::set<std::size_t> open;
  for (std::vector<const Formula*> waiting{&formula}; !waiting.empty();) {
    const Formula* next = waiting.back();
    waiting.pop_back();
    for (const Term& term : next->terms) {
      const auto found = term.op == Op::name ? places_.find(term.name) : places_.end();
      if (found == places_.end()) continue;
      const Entry& entry = entries_[found->second];
      if (entry.state == State::open && open.insert(found->second).second && !entry.is_draw)
        waiting.push_back(entry.variable.value.formula());
    }
  }
  return {open.begin(), open.end()};
}

Slot Variables::compile(const Formula& formula, const Slots& open, Tape& tape) const {
  std::vector<Slot> slots;
  for (const Term& term : formula.terms) {
    if (term.op == Op::number) {
      slots.push_back(tape.constant(term.number));
    } else if (term.op != Op::name) {
      Instruction step{.op = term.op, .result = tape.constant(withheld)};
      for (int i = 0; i < 3; ++i) step.operands[i] = slots[term.operands[i < operand_count(term.op) ? i : 0]];
      tape.code.push_back(step);
      slots.push_back(step.result);
    } else if (const auto found = places_.find(term.name); found == places_.end()) {
      slots.push_back(tape.constant(withheld));
    } else {
      const auto slot = open.find(found->second);
      slots.push_back(slot != open.end() ? slot->second : tape.constant(entries_[found->second].value));
    }
  }
  return slots.empty() ? tape.constant(withheld) : slots.back();
}

double Variables::settle(const std::string& formula, std::optional<double> saved) {
  const Formula parsed = parse_formula(formula);
  const std::vector<std::size_t> open = open_behind(parsed);
  Tape tape;
  Slots slots;
  std::vector<FreeDraw> draws;
  for (const std::size_t place : open) {
    const Entry& entry = entries_[place];
    const Slot slot =
        entry.is_draw ? tape.constant(entry.value) : compile(*entry.variable.value.formula(), slots, tape);
    slots[place] = slot;
    if (entry.distribution) draws.push_back({slot, &*entry.distribution});
  }
  const Slot result = compile(parsed, slots, tape);

  State fate = State::averaged;
  const auto is_result = [&](std::size_t place) { return entries_[place].is_draw && slots[place] == result; };
  if (saved && std::ranges::any_of(open, is_result)) {
    tape.start[result] = *saved;
    fate = State::settled;
  } else if (saved && !draws.empty() && fit_draws(tape, draws, result, *saved)) {
    fate = State::recovered;
  }
  tape.run(tape.start);
  for (const std::size_t place : open) {
    Entry& entry = entries_[place];
    entry.value = tape.start[slots[place]];
    entry.state = entry.is_draw ? fate : State::settled;
    if (entry.is_draw && !std::isnan(entry.value)) entry.variable.value = entry.value;
  }
  return tape.start[result];
}

std::vector<Variable> Variables::finish(const Words& words, std::vector<std::string>& remarks) && {
  std::vector<Variable> variables;
  std::vector<std::string> recovered;
  std::vector<std::string> averaged;
  for (Entry& entry : entries_) {
    const std::string& name = entry.variable.name;
    if (entry.state == State::recovered) recovered.push_back(name);
    if (entry.is_draw && (entry.state == State::averaged || entry.state == State::open))
      averaged.push_back(name);
    if (entry.has_fixed_arguments) remarks.push_back(words(Msg::import_arguments_fixed, {{"name", name}}));
    variables.push_back(std::move(entry.variable));
  }
  // First, so that they are not among the remarks that a long list leaves out.
  const auto tell = [&](Msg what, const std::vector<std::string>& names) {
    if (!names.empty())
      remarks.insert(remarks.begin(), words(what, {{"names", join(names, words(Msg::list_separator))}}));
  };
  tell(Msg::import_draws_lost, averaged);
  tell(Msg::import_draws_recovered, recovered);
  return variables;
}

}  // namespace forkwise::silver
