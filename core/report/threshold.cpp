// Apart from the rest of What if, since the sliders need it in the first download.
#include "core/report/what_if.hpp"

namespace forkwise {

std::string in_words(const Words& words, const Choices& choices, const Threshold& threshold, double value) {
  const bool is_below = threshold.at <= value;
  const Index option = is_below ? threshold.below : threshold.above;
  std::pair sentences(Msg::below_choose, Msg::above_choose);
  switch (choices.decisions[threshold.decision].kind) {
    case Decision::Kind::action: break;
    case Decision::Kind::uninformed_action: sentences = {Msg::below_uninformed, Msg::above_uninformed}; break;
    case Decision::Kind::purchase:
      sentences = option == 0 ? std::pair(Msg::below_skip, Msg::above_skip)
                              : std::pair(Msg::below_buy, Msg::above_buy);
      break;
    case Decision::Kind::later: sentences = {Msg::below_later, Msg::above_later}; break;
    case Decision::Kind::likeliest_state: sentences = {Msg::below_likeliest, Msg::above_likeliest}; break;
    case Decision::Kind::top_risk: sentences = {Msg::below_top_risk, Msg::above_top_risk}; break;
  }
  return words(is_below ? sentences.first : sentences.second,
               {{"at", words.number(threshold.at)},
                {"name", choices.choice_name(threshold.decision, option, words)},
                {"decision", choices.decision_name(threshold.decision, words)}});
}

}  // namespace forkwise
