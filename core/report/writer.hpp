// What every kind's report is written with.
#pragma once

#include <span>

#include "core/model/preference.hpp"
#include "core/report/report.hpp"
#include "core/scene/charts.hpp"
#include "core/scene/xy_chart.hpp"
#include "core/text/words.hpp"

namespace forkwise {

/// How much of a large model a report spells out. What it leaves out, it counts.
struct Detail {
  std::size_t rows = 0;
  std::size_t columns = 0;
};

inline constexpr Detail on_screen{.rows = 40, .columns = 12};
inline constexpr Detail on_paper{.rows = 5000, .columns = 200};

[[nodiscard]] Axis axis_of(const Words& words, const Yardstick& yardstick);

/// To stand under a heading of its title.
[[nodiscard]] Figure chart_figure(const Words& words, std::string title, XyChart chart, Listing data);

class ReportWriter {
 public:
  ReportWriter(const Words& reader, Detail wanted) : words(reader), detail(wanted) {}

  void heading(Msg id, std::initializer_list<Argument> arguments = {});
  void say(Msg id, std::initializer_list<Argument> arguments = {});
  void aside(Msg id, std::initializer_list<Argument> arguments = {});

  /// The first of `count` rows, as many as the detail allows. Columns past the allowed number are dropped
  /// from the middle, since totals stand last.
  void listing(std::vector<std::string> header, std::size_t count,
               const std::function<std::vector<Entry>(std::size_t)>& row);
  void steps(std::size_t count, const std::function<std::string(std::size_t)>& line);
  void bars(const std::string& title, std::vector<std::string> header, std::size_t count,
            const std::function<Bar(std::size_t)>& bar);
  void bars(Msg title, std::vector<std::string> header, std::size_t count,
            const std::function<Bar(std::size_t)>& bar) {
    bars(words(title), std::move(header), count, bar);
  }
  /// Under a heading of its own.
  void figure(const std::string& title, Listing data, std::function<Scene(float, const Measure&)> draw);
  void chart(const std::string& title, XyChart chart, Listing data);
  /// Its table lists every so many points. Its named series must share their xs.
  void chart(const std::string& title, XyChart chart, std::size_t listed_every);

  [[nodiscard]] Entry name(std::string_view text, bool is_best = false) const;
  [[nodiscard]] Entry amount(double value, bool is_best = false) const;
  [[nodiscard]] Entry figure(const Yardstick& yardstick, double value, bool is_best = false) const;
  [[nodiscard]] Entry number(double value) const;
  [[nodiscard]] Entry probability(double value) const;
  [[nodiscard]] Entry percent(double fraction) const;

  /// A number within arithmetic: without its unit, and in brackets if it is negative.
  [[nodiscard]] std::string term(double value) const;
  [[nodiscard]] std::string times(double probability, double value) const;

  /// "a + b + c", with the middle of a long run left out.
  [[nodiscard]] std::string series(std::size_t count, const std::function<std::string(std::size_t)>& item,
                                   std::string_view separator = " + ") const;

  const Words& words;
  Detail detail;
  Report report;

 private:
  void count_left_out(std::size_t count, std::size_t shown);
};

}  // namespace forkwise
