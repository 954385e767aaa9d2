#include "core/report/kinds.hpp"

namespace forkwise {

Verdict verdict_on(const Words& words, const Preference& preference, std::span<const std::string> names,
                   std::span<const Sum> values, const Best& best) {
  const Argument measure = measure_of(words, preference);
  const Sum top = values[best.front()];
  const Argument value{"value", words.amount(top.value())};
  if (best.size() > 1) {
    std::vector<std::string> tied;
    for (const std::size_t i : best) tied.push_back(words.name(names[i]));
    return {words(Msg::tie_title, {{"names", words.list(tied)}}), words(Msg::tie_value, {measure, value})};
  }
  std::optional<std::size_t> next;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i != best.front() && (!next || preference.sign() * (values[i].total - values[*next].total) > 0))
      next = i;
  }
  std::string title = words.name(names[best.front()]);
  if (!next) return {std::move(title), words(Msg::value_sentence, {measure, value})};
  return {std::move(title), words(preference.goal == Goal::maximize ? Msg::lead_gain : Msg::lead_cost,
                                  {measure,
                                   value,
                                   {"lead", words.amount(std::abs((top - values[*next]).value()))},
                                   {"next", words.name(names[*next])}})};
}

void write_options(ReportWriter& out, Msg title, const Preference& preference,
                   std::span<const std::string> names, std::span<const Sum> values, const Best& best) {
  std::vector<std::pair<double, std::size_t>> order;
  const bool all_fit = names.size() <= out.detail.rows;
  for (std::size_t i = 0; i < names.size(); ++i)
    order.emplace_back(all_fit ? 0 : -preference.sign() * values[i].total, i);
  std::ranges::sort(order);
  out.bars(title, {out.words(Msg::option), out.words(preference.yardstick().name)}, names.size(),
           [&](std::size_t place) {
             const std::size_t i = order[place].second;
             return Bar{out.words.name(names[i]), values[i].value(), out.words.amount(values[i].value()),
                        std::ranges::binary_search(best, i) ? Ink::best : Ink::bar};
           });
}

}  // namespace forkwise
