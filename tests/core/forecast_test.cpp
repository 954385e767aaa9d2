#include <numeric>

#include "core/api/report_packet.hpp"
#include "core/forecast/fitted_markov.hpp"
#include "core/forecast/sequences.hpp"
#include "core/report/forecast.hpp"
#include "core/report/layout.hpp"
#include "core/report/render.hpp"
#include "core/scene/typeset.hpp"
#include "tests/core/panel_support.hpp"

namespace forkwise {
namespace {

/// A letter for each unit and time, or a dot where it is not seen.
using Tracks = std::vector<std::string>;
using Chances = std::vector<std::vector<double>>;

Index draw_among(Random& random, std::span<const double> shares) {
  double left = random.below(1'000'000) / 1e6;
  Index place = 0;
  while (place + 1 < shares.size() && (left -= shares[place]) >= 0) ++place;
  return place;
}

/// After `change` steps, units mostly go round the states.
Tracks random_tracks(Random& random, std::size_t units, std::size_t times, bool has_gaps,
                     std::size_t change = none) {
  const Chances churn{{0.7, 0.2, 0.1}, {0.1, 0.8, 0.1}, {0.3, 0.1, 0.6}};
  const Chances round{{0.2, 0.8, 0}, {0, 0.2, 0.8}, {0.8, 0, 0.2}};
  Tracks tracks(units);
  for (std::string& track : tracks) {
    for (Index state = random.below(3); track.size() < times;
         state = draw_among(random, (track.size() < change ? churn : round)[state]))
      track += has_gaps && random.one_in(6) ? '.' : static_cast<char>('a' + state);
  }
  return tracks;
}

/// With its rows shuffled.
std::string csv_of_tracks(const Tracks& tracks) {
  std::vector<std::string> lines;
  Random random(1);
  for (std::size_t unit = 0; unit < tracks.size(); ++unit) {
    for (std::size_t time = 0; time < tracks[unit].size(); ++time) {
      if (tracks[unit][time] == '.') continue;
      lines.push_back(std::to_string(unit) + ',' + std::to_string(time) + ',' + tracks[unit][time]);
      std::swap(lines.back(), lines[random.below(lines.size())]);
    }
  }
  return "unit,time,state\n" + join(lines, "\n");
}

StateForecast forecast_of(const Tracks& tracks, const ForecastOptions& options = {}) {
  return must(forecast_states(panel_in(csv_of_tracks(tracks)), options));
}

/// From the moves that end by `last`, each weighed by its age.
Chances counted_chances(const Tracks& tracks, std::size_t last, double half_life) {
  Chances chances(3, std::vector<double>(3));
  for (const std::string& track : tracks) {
    for (std::size_t time = 1; time <= last; ++time) {
      if (track[time - 1] != '.' && track[time] != '.')
        chances[track[time - 1] - 'a'][track[time] - 'a'] +=
            std::pow(0.5, static_cast<double>(last - time) / half_life);
    }
  }
  for (std::size_t from = 0; std::vector<double>& row : chances) {
    if (std::ranges::max(row) == 0) row[from] = 1;
    const double total = std::accumulate(row.begin(), row.end(), 0.0);
    for (double& chance : row) chance /= total;
    ++from;
  }
  return chances;
}

double chance_after(const Chances& chances, std::size_t from, std::size_t to, std::size_t steps) {
  if (steps == 0) return from == to ? 1 : 0;
  double sum = 0;
  for (std::size_t next = 0; next < 3; ++next)
    sum += chances[from][next] * chance_after(chances, next, to, steps - 1);
  return sum;
}

/// Unit by unit. With no chances, it is that of no change.
double error_by_units(const Tracks& tracks, std::size_t origin, const Chances& chances) {
  const std::size_t times = tracks.front().size();
  double sum = 0;
  for (std::size_t time = origin + 1; time < times; ++time) {
    for (std::size_t state = 0; state < 3; ++state) {
      double miss = 0;
      for (const std::string& track : tracks) {
        if (track[origin] == '.' || track[time] == '.') continue;
        miss += chance_after(chances, track[origin] - 'a', state, chances.empty() ? 0 : time - origin) -
                (track[time] - 'a' == static_cast<int>(state) ? 1 : 0);
      }
      sum += std::abs(miss);
    }
  }
  return sum / static_cast<double>(3 * (times - origin - 1));
}

double brier_score(const Tracks& tracks, std::size_t last, double half_life) {
  double sum = 0;
  for (std::size_t time = 1; time <= last; ++time) {
    const Chances chances = counted_chances(tracks, time - 1, half_life);
    for (const std::string& track : tracks) {
      for (int to = 0; to < 3 && track[time - 1] != '.' && track[time] != '.'; ++to)
        sum += std::pow(chances[track[time - 1] - 'a'][to] - (track[time] - 'a' == to ? 1 : 0), 2);
    }
  }
  return sum;
}

}  // namespace

TEST_CASE("both forecasts and no change agree with a count unit by unit, with gaps and without") {
  Random random(5);
  for (int round = 0; round < 8; ++round) {
    const Tracks tracks = random_tracks(random, 40, 15, round % 2 == 0, round < 4 ? 6 : none);
    const Outlook trial = forecast_of(tracks).trial;
    REQUIRE(trial.origin == 11);
    CHECK(trial.unchanged_error == near(error_by_units(tracks, 11, {})));
    for (const MethodForecast& method : trial.methods) {
      const Chances chances = counted_chances(tracks, 11, method.fit.half_life);
      for (std::size_t cell = 0; cell < 9; ++cell)
        CHECK(method.fit.matrix.all()[cell] == near(chances[cell / 3][cell % 3]));
      CHECK(method.error == near(error_by_units(tracks, 11, chances)));
    }
    const double half_life = trial[ChainMethod::adaptive].fit.half_life;
    if (round < 4) CHECK(half_life < 3);
    for (const double other : {0.5, 1.0, 2.0, 4.0, 8.0, 16.0, never_fades})
      CHECK(brier_score(tracks, 11, half_life) <= brier_score(tracks, 11, other) + 1e-7);
  }
}

TEST_CASE("a long sequence's weights fade without overflow") {
  Random random(6);
  const Tracks tracks = random_tracks(random, 1, 3000, true);
  const ChainFit fit = fit_chain(count_moves(panel_in(csv_of_tracks(tracks))).moves, 3, 2);
  const Chances chances = counted_chances(tracks, 2999, 2);
  for (std::size_t cell = 0; cell < 9; ++cell)
    CHECK(fit.matrix.all()[cell] == near(chances[cell / 3][cell % 3]));
}

TEST_CASE("what is held out has no part in the forecasts of it") {
  Random random(7);
  Tracks tracks = random_tracks(random, 30, 10, false, 4);
  const Outlook before = forecast_of(tracks).trial;
  for (std::string& track : tracks) track.replace(8, 2, "az");
  const StateForecast changed = forecast_of(tracks);
  for (const ChainMethod method : {ChainMethod::fixed, ChainMethod::adaptive}) {
    const Projection& was = before[method].projection;
    const Projection& is = changed.trial[method].projection;
    for (const auto table : {&Projection::mean, &Projection::low, &Projection::high}) {
      CHECK(std::ranges::equal((was.*table)[1], (is.*table)[1].first(3)));
      CHECK((is.*table)[1][3] == 0);
    }
  }
  CHECK(std::ranges::contains(changed.remarks, Msg::forecast_late_states, &Message::id));
  CHECK(changed.future[ChainMethod::fixed].fit.matrix[3][3] == 1);
}

TEST_CASE("95% intervals hold about 95% of the counts, also where the matrix is the larger doubt") {
  struct Size {
    std::size_t units;
    std::size_t learned;
    double most;  // whole numbers make a small count's interval wider than it need be
  };
  for (const auto& [units, learned, most] : {Size{400, 2, 0.98}, Size{100, 12, 0.98}, Size{12, 8, 0.995}}) {
    Random random(8);
    constexpr int rounds = 100;
    double coverage = 0;
    for (int round = 0; round < rounds; ++round) {
      const Tracks tracks = random_tracks(random, units, learned + 5, false);
      const Panel panel = panel_in(csv_of_tracks(tracks));
      const ChainFit fit = fit_chain(count_moves(panel).up_to(learned - 1), 3, never_fades);
      const auto count = [&](std::size_t time, std::size_t state) {
        return static_cast<double>(
            std::ranges::count(tracks, 'a' + state, [&](const std::string& track) { return track[time]; }));
      };
      Matrix<double> starts(2, 3);
      for (std::size_t cell = 0; cell < 6; ++cell) starts.all()[cell] = count(learned - 1, cell % 3);
      const std::array<Index, 2> ahead{1, 5};
      const Projection projection = project(fit, ahead, starts);
      for (std::size_t cell = 0; cell < 6; ++cell) {
        const double actual = count(learned - 1 + ahead.at(cell / 3), cell % 3);
        if (projection.low.all()[cell] <= actual && actual <= projection.high.all()[cell])
          coverage += 1.0 / 6 / rounds;
      }
    }
    CAPTURE(units);
    CHECK(coverage > 0.92);
    CHECK(coverage < most);
  }
}

TEST_CASE("the fitted chain is a model of fractions, whose trace is the forecast") {
  const Tracks tracks{"aaab", "aabb", "abbb", "aaaa"};
  const Markov markov =
      fitted_markov(forecast_of(tracks, {.train = 1, .ahead = 2, .method = ChainMethod::fixed}),
                    std::vector<std::string>{"a", "b"});
  CHECK((*markov.states[0])[MoveTable::chance][1].text() == "3/9");
  CHECK((*markov.states[1])[StateCell::start].text() == "3/4");
  const Matrix<double> trace =
      std::get<SolvedMarkov>(sound_result(book_of(Shared<Markov>(markov))).solved).solution.courses[0].trace;
  CHECK(trace[2][0] == near(4.0 / 9));
  CHECK(trace[2][1] == near(4 - (4.0 / 9)));
}

TEST_CASE("a forecast's charts are the same after they have gone between threads") {
  Random random(9);
  const Records records = records_in(csv_of_tracks(random_tracks(random, 20, 10, true)));
  const Panel panel = must(read_panel(records, {guess_panel_columns(records)}));
  const Words words;
  ReportWriter out(words, on_paper);
  write_forecast(out, must(forecast_states(panel, {})), panel, records);
  Packer packer;
  pack(packer, out.report);
  Unpacker unpacker(packer.bytes);
  const auto picture = [](const Report& report) {
    return to_svg(lay_out(report, 600, estimate_width).scene, "");
  };
  CHECK(picture(out.report).contains("<polygon"));
  CHECK(picture(unpack_report(unpacker)) == picture(out.report));
}

TEST_CASE("each unit is a sequence, whose gaps are steps at which nothing is seen") {
  const Records records = records_in(csv_of_tracks({"ab.a", ".b..b"}));
  const Panel panel = must(read_panel(records, {guess_panel_columns(records)}));
  const Sequences sequences = must(sequences_of(panel, std::vector<std::string>{"B", "c", "A"}, 2));
  CHECK(sequences.symbols == std::vector<Index>{2, 0, none, 2, 0, none, none, 0});
  CHECK(sequences.ends == std::vector<std::size_t>{4, 8});
  CHECK(sequences_of(panel, std::vector<std::string>{"a"}, 2).error().id == Msg::sequence_symbol_unknown);
}

}  // namespace forkwise
