#include "ui/analysis/attitude.hpp"

#include <algorithm>

#include "core/analysis/premium.hpp"
#include "core/math/steps.hpp"
#include "core/model/cell_label.hpp"
#include "ui/editors/field.hpp"
#include "ui/widgets/buttons.hpp"
#include "ui/widgets/dialog.hpp"

namespace forkwise::ui {
namespace {

/// Round gains that span what the options can end in.
std::pair<double, double> stakes_of(const Subject& subject) {
  double low = withheld;
  double high = withheld;
  for (const Profile& profile :
       subject.choices ? subject.choices->profiles(subject.slots()) : std::vector<Profile>()) {
    for (const PayoffChance& end : {profile.front(), profile.back()}) {
      low = std::fmin(low, subject.choices->preference.sign() * end.payoff);
      high = std::fmax(high, subject.choices->preference.sign() * end.payoff);
    }
  }
  const bool has_no_profiles = subject.choices && std::isnan(low);
  for (const double total :
       has_no_profiles ? subject.plan().totals(subject.slots()) : std::vector<double>()) {
    low = std::fmin(low, subject.choices->preference.sign() * total);
    high = std::fmax(high, subject.choices->preference.sign() * total);
  }
  if (!(low < high)) return {0, 1000};
  const double step = round_step((high - low) / 20);
  return {round_to_digits(std::floor(low / step) * step, 12),
          round_to_digits(std::ceil(high / step) * step, 12)};
}

/// Closes in on the sure gain that is as good as an even chance of the two stakes.
class Interview {
 public:
  Interview(Session& session, std::pair<double, double> stakes)
      : session_(session),
        ui_(session.ui),
        at_{Field::risk_tolerance, session.result()->model.id},
        sign_(session.result()->plan().preference.sign()),
        stakes_(stakes),
        bounds_(stakes) {}

  void draw(const std::function<void()>& close) {
    const double tolerance =
        is_done() ? round_to_digits(tolerance_for(stakes_.first, stakes_.second, offer()), 3) : withheld;
    const auto use = [&session = session_, at = at_, tolerance, close] {
      session.edit(SetText{at, std::isnan(tolerance) ? "" : format_exact(tolerance)});
      close();
    };
    dialog(ui_, Msg::interview_title, 470, 200,
           {{.id = Msg::cancel, .run = close},
            {.id = Msg::start_again, .run = [this] { restart(); }, .enabled = asked_ > 0},
            {.id = Msg::use_it, .run = use, .enabled = is_done()}},
           [&](Box& rest) { is_done() ? draw_finding(tolerance, rest) : draw_question(rest); });
  }

 private:
  static constexpr int questions = 5;

  [[nodiscard]] bool is_done() const { return asked_ == questions; }
  [[nodiscard]] std::string amount(double gain) const { return ui_.words.amount(0 + (sign_ * gain)); }

  [[nodiscard]] double offer() const {
    const double middle = std::midpoint(bounds_.first, bounds_.second);
    if (asked_ == 0 || bounds_.first == bounds_.second) return middle;
    const double step = round_step((bounds_.second - bounds_.first) / 12);
    return round_to_digits(std::round(middle / step) * step, 12);
  }

  void restart() {
    bounds_ = stakes_;
    asked_ = 0;
  }

  void answer(bool gambles, bool takes_sure) {
    const double sure = offer();
    if (gambles) bounds_.first = sure;
    if (takes_sure) bounds_.second = sure;
    asked_ = gambles && takes_sure ? questions : asked_ + 1;
  }

  void draw_question(Box& rest) {
    note(ui_, rest,
         ui_.words(Msg::interview_question,
                   {{"number", ui_.words.count(asked_ + 1)}, {"count", ui_.words.count(questions)}}),
         fonts::body, Ink::text);
    cut_top(rest, 12);
    const auto choice = [&](Msg id, const std::string& label, bool gambles, bool takes_sure) {
      button(ui_,
             {.id = id, .run = [this, gambles, takes_sure] { answer(gambles, takes_sure); }, .label = label},
             cut_top(rest, 50).inset(0, 4), Look::outlined);
    };
    choice(Msg::gamble_gain,
           ui_.words(sign_ > 0 ? Msg::gamble_gain : Msg::gamble_cost,
                     {{"good", amount(stakes_.second)}, {"bad", amount(stakes_.first)}}),
           true, false);
    choice(Msg::sure_gain,
           ui_.words(sign_ > 0 ? Msg::sure_gain : Msg::sure_cost, {{"sure", amount(offer())}}), false, true);
    choice(Msg::either_one, "", true, true);
  }

  void draw_finding(double tolerance, Box& rest) {
    note(ui_, rest,
         ui_.words(
             Msg::interview_finding,
             {{"good", amount(stakes_.second)}, {"bad", amount(stakes_.first)}, {"sure", amount(offer())}}),
         fonts::body, Ink::text);
    cut_top(rest, 12);
    const Msg kind = tolerance > 0 ? Msg::found_averse : Msg::found_seeking;
    note(ui_, rest,
         ui_.words(std::isnan(tolerance) ? Msg::found_neutral : kind,
                   {{"tolerance", ui_.words.amount(tolerance)}}),
         fonts::strong, Ink::text);
  }

  Session& session_;
  Ui& ui_;
  Ref at_;
  double sign_;
  std::pair<double, double> stakes_;
  std::pair<double, double> bounds_;
  int asked_ = 0;
};

/// Each attitude starts from something that suits the model's amounts.
void adopt(Session& session, Attitude attitude, std::pair<double, double> stakes) {
  const Id model = session.result()->model.id;
  const double range = round_step(stakes.second - stakes.first);
  const double wealth = round_to_digits(range - stakes.first, 12);
  if (attitude == Attitude::exponential)
    return session.edit(SetText{{Field::risk_tolerance, model}, format_exact(range)});
  if (attitude == Attitude::formula)
    return session.edit(
        SetText{{Field::utility, model}, wealth > 0 ? "ln(x + " + format_exact(wealth) + ")" : "ln(x)"});
  const ChanceRule extreme =
      attitude == Attitude::worst_case ? ChanceRule::worst_case : ChanceRule::best_case;
  session.edit(SetOption{{Field::risk_attitude, model},
                         static_cast<int>(attitude == Attitude::neutral ? ChanceRule::expected : extreme)});
}

}  // namespace

void draw_attitude(Session& session, const Subject& subject, Box& rest) {
  Ui& ui = session.ui;
  const Result& result = *session.result();
  const Objective* objective = result.model.objective();
  if (objective == nullptr) return;
  const Preference& preference = result.plan().preference;
  std::vector names{ui.words(Msg::expected_value), ui.words(Msg::risk_tolerance),
                    ui.words(Msg::utility_formula)};
  if (result.model.as<Table>() == nullptr)
    names.insert(names.end(), {ui.words(Msg::worst_case), ui.words(Msg::best_case)});

  Box row = cut_top(rest, 38);
  label_from_left(ui, Msg::decide_by, row);
  dropdown_from_left(ui, Msg::decide_by, row, names, static_cast<std::size_t>(preference.attitude),
                     [&session, subject, was = preference.attitude](std::size_t i) {
                       if (static_cast<Attitude>(i) != was)
                         adopt(session, static_cast<Attitude>(i), stakes_of(subject));
                     });
  const Command ask{
      .id = Msg::find_tolerance, .run = [&session, subject] {
        session.show_dialog([interview = std::make_shared<Interview>(session, stakes_of(subject))](
                                const std::function<void()>& close) { interview->draw(close); });
      }};
  if (button_width(ui, ask, Look::outlined) > row.width) row = cut_top(rest, 38);
  button_from_left(ui, ask, row, Look::outlined);
  if (!preference.has_utility()) return;

  row = cut_top(rest, 38);
  if (preference.attitude == Attitude::exponential) {
    const double tolerance = result.slots()[preference.tolerance];
    labelled_cell(session, row, Msg::risk_tolerance, {Field::risk_tolerance, result.model.id},
                  objective->risk_tolerance,
                  cell_label(objective->risk_tolerance, tolerance, ui.words.amount(tolerance), ui.words, 24));
  } else {
    const Ref at{Field::utility, result.model.id};
    ui.canvas.label(cut_left(row, 46), "u(x) =", fonts::label, Ink::muted);
    field(session,
          {.at = at,
           .label = ui.words(Msg::utility),
           .text = objective->utility,
           .problem = result.problem_at(at),
           .boxed = true},
          row.inset(0, 5));
  }
  const Msg formula =
      preference.goal == Goal::maximize ? Msg::utility_explained : Msg::utility_explained_cost;
  note(ui, rest, ui.words(preference.attitude == Attitude::exponential ? Msg::tolerance_explained : formula));
}

}  // namespace forkwise::ui
