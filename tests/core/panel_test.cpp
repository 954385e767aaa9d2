#include "tests/core/panel_support.hpp"

namespace forkwise {
namespace {

/// Of one unit that is seen at these times: the steps, and the label of the step after the last.
std::string steps_at(const std::vector<std::string>& times, PanelReading reading = {}) {
  std::string text = "unit\ttime\tstate";
  for (const std::string& time : times) text += "\nu\t" + time + "\ta";
  const Panel panel = panel_in(text, std::move(reading));
  std::vector<Index> steps(times.size());
  for (const Sighting& each : panel.sightings) steps[each.row] = each.step();
  std::string spelled;
  for (const Index step : steps) spelled += std::to_string(step) + ' ';
  return spelled + panel.timescale.label(panel.last + 1);
}

/// Each unit's states by step, with a dot for a gap.
std::string tracks_in(std::string_view text, PanelReading reading = {}) {
  const Panel panel = panel_in(text, std::move(reading));
  std::string all;
  for (std::size_t unit = 0; unit < panel.units(); ++unit) {
    std::vector<std::string> track(panel.last + 1, ".");
    for (const Sighting& each : panel.of_unit(unit)) {
      if (each.state != none) track[each.step()] = panel.states[each.state];
    }
    all += (unit == 0 ? "" : " ") + join(track, "");
  }
  return all;
}

std::string panel_fault(std::string_view text) {
  const Records records = records_in(text);
  const auto panel = read_panel(records, {guess_panel_columns(records)});
  REQUIRE(!panel.has_value());
  return Words{}(panel.error());
}

}  // namespace

TEST_CASE("times are even steps however they are spelled, and one that is missing is still a step") {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"9", "10", "12"}, "13"},
      {{"0.5", "0.75", "1.25"}, "1.5"},
      {{"-10", "-5", "5"}, "10"},
      {{"2019", "2020", "2022"}, "2023"},
      {{"week 9", "Week 10", "WEEK_12"}, "week 13"},
      {{"1st", "2nd", "4th"}, "5"},
      {{"2023-12-31", "2024-01-01", "2024-01-03"}, "2024-01-04"},
      {{"2024-02-22", "2024-02-29", "2024-03-14"}, "2024-03-21"},
      {{"31/12/2023", "31/01/2024", "31/03/2024"}, "2024-04"},
      {{"1/31/2024", "2/29/2024", "4/30/2024"}, "2024-05"},
      {{"01.12.2023", "01.01.2024", "01.03.2024"}, "2024-04"},
      {{"31/12/99", "1/1/00", "3/1/00"}, "2000-01-04"},
      {{"Dec 2023", "January 2024", "mar 2024"}, "2024-04"},
      {{"Dec-23", "Jan-24", "Mar-24"}, "2024-04"},
      {{"Jan 31", "Feb 1", "Feb 3"}, "Feb 4"},
      {{"March", "April", "June"}, "Jul"},
      {{"Sun, 31st Dec 2023", "Monday, January 1, 2024", "3-Jan-24"}, "2024-01-04"},
      {{"2023-12", "2024-01", "2024-03"}, "2024-04"},
      {{"12/2023", "1/2024", "3/2024"}, "2024-04"},
      {{"202312", "202401", "202403"}, "2024-04"},
      {{"20231231", "20240101", "20240103"}, "2024-01-04"},
      {{"2023-Q4", "Q1 2024", "2024q3"}, "2024-Q4"},
      {{"2020-W52", "2020-W53", "2021-W02"}, "2021-W03"},
      {{"2019-07-01", "2020-07-01", "2022-07-01"}, "2023-07"},
      {{"2024-01-31T23:30:00Z", "2024-02-01T00:00:00Z", "2024-02-01 01:00"}, "2024-02-01 01:30"},
      {{"11:00 am", "12:00 PM", "2:00 pm"}, "15:00"},
      // Summer time begins: the clock skips an hour, and midnight stays midnight.
      {{"2024-03-31T00:00+01:00", "2024-03-31T01:00+01:00", "2024-03-31T04:00+02:00"}, "2024-03-31 03:00"},
      {{"2024-03-30T00:00+01:00", "2024-03-31T00:00+01:00", "2024-04-02T00:00+02:00"}, "2024-04-03"}};
  for (const auto& [times, next] : cases) {
    const std::string text = join(times, " ");
    CAPTURE(text);
    CHECK(folded(steps_at(times)) == folded("0 1 3 " + next));
  }
}

TEST_CASE("loose dates fall into the shortest calendar step at which they follow each other") {
  CHECK(steps_at({"2024-01-31", "2024-02-29", "2024-03-28", "2024-04-30", "2024-06-28"}) ==
        "0 1 2 3 5 2024-07");
  CHECK(steps_at({"2024-01-01 08:13", "2024-01-02 17:40", "2024-01-03 09:02", "2024-01-04 09:03"}) ==
        "0 1 2 3 2024-01-05");
  // 5 January 2024 was a Friday.
  CHECK(steps_at({"2024-01-04", "2024-01-05", "2024-01-08"}) == "0 1 4 2024-01-09");
  CHECK(steps_at({"2024-01-04", "2024-01-05", "2024-01-08"}, {.step = StepLength{1, Grain::weekday}}) ==
        "0 1 2 2024-01-09");
  CHECK(tracks_in("date,state\n2024-01-20,b\n2024-01-05,a\n2024-02-01,c",
                  {.step = StepLength{1, Grain::month}}) == "bc");
}

TEST_CASE("the whole column settles whether the day or the month comes first, or else the user does") {
  CHECK(steps_at({"02/01/2024", "13/01/2024", "24/01/2024"}) == "0 1 2 2024-02-04");
  CHECK(steps_at({"01/11/2023", "01/12/2023", "01/01/2024"}) == "0 1 2 2024-02");
  CHECK(steps_at({"11/01/2023", "12/01/2023", "01/01/2024"}) == "0 1 2 2024-02");
  const std::vector<std::string> open{"01/01/2024", "01/02/2024", "01/03/2024"};
  CHECK(panel_fault("date,state\n01/01/2024,a\n01/02/2024,a\n01/03/2024,b")
            .contains("“01/02/2024” could have its day or its month first"));
  CHECK(steps_at(open, {.dates = DateOrder::day_first}) == "0 1 2 2024-04");
  CHECK(steps_at(open, {.dates = DateOrder::month_first}) == "0 1 2 2024-01-04");
}

TEST_CASE("times that cannot be put in order are refused by name") {
  CHECK(panel_fault("date,state\n2024-02-28,a\n2024-02-30,a\n2024-03-01,b")
            .contains("“2024-02-30” is not a time"));
  CHECK(panel_fault("time,state\nweek 1,a\nweek 2,a\nday 3,b").contains("“day 3”"));
  CHECK(panel_fault("date,state\n13/01/2024,a\n01/14/2024,a").contains("is not a time"));
  CHECK(panel_fault("month,state\nNov,a\nDec,a\nJan,b").contains("Add the years"));
  CHECK(panel_fault("time,state\n1,a\n2,a\n99999999999,b").contains("more than 1,000,000,000 steps"));
}

TEST_CASE("every layout of the same records gives the same tracks") {
  const char* with_other_columns =
      "row,joined,customer,month,plan\n1,2020-05-06,7,2024-01,a\n2,2020-05-06,7,2024-02,b\n"
      "3,2020-05-06,7,2024-04,b\n4,2021-01-01,9000000,2024-02,b\n5,2021-01-01,9000000,2024-03,a\n"
      "6,2021-01-01,9000000,2024-04,a";
  for (const std::string_view text :
       {"unit,time,state\nx,1,a\nx,2,b\nx,4,b\ny,2,b\ny,3,a\ny,4,a",
        "Status;Wave;Patient ID\nA;4;y\nb;4;x\na;1;x\nb;2;y\nB;2;x\na;3;y\nb;2;x", with_other_columns,
        "1,1,a\n1,2,b\n1,4,b\n2,2,b\n2,3,a\n2,4,a", "name,2021,2022,2023,2024\nx,a,b,,b\ny,NA,b,A,a",
        "id,Nov,Dec,Jan,Feb\nx,a,b,?,b\ny,,b,a,a", "who,t4,t1,t2,t3\nx,b,a,b,\ny,a,,b,a",
        "id,state_2024-01,state_2024-02,state_2024-03,state_2024-04\nx,a,b,-,b\ny,-,b,a,a"}) {
    CAPTURE(text);
    CHECK(tracks_in(text) == "ab.b .baa");
  }
  CHECK(tracks_in("id,year,month,state\nx,2021,1,b\nx,2020,12,a\nx,2021,3,b\nx,2022,1,a") ==
        "ab.b.........a");
  CHECK(tracks_in("Firm,Quarter,Year,Grade\nx,Q1,2021,b\nx,Q4,2020,a\nx,Q3,2021,b\nx,Q4,2021,c") == "ab.bc");
  CHECK(tracks_in("id,1,2,3\nx,1,2,2\ny,2,2,1\nz,1,1,1") == "122 221 111");
  CHECK(tracks_in("weather\nsun\nrain\nsun\nsun") == "sunrainsunsun");
  CHECK(tracks_in("patient,state\nx,a\ny,b\nx,b\ny,b\nx,a") == "aba bb.");
}

TEST_CASE("a state that is seen only once is pointed out") {
  const Panel panel = panel_in(made_lines("state", 30, [](int i) {
    return i == 7 ? "on." : i % 2 == 0 ? "on" : "off";
  }));
  CHECK(panel.notes == std::vector<Message>{{Msg::panel_strays, {{"states", "on."}}}});
}

TEST_CASE("a unit in two states at once is refused by name") {
  CHECK(panel_fault("unit,time,state\nx,1,a\ny,1,a\nx,2,b\nx,1,b") ==
        "The unit “x” is both “a” and “b” at the time 1, in records 1 and 4. Remove one of them.");
}

TEST_CASE("records over time are evident, and other records are not") {
  const auto is_evident = [](const std::string& header, const std::function<std::string(int)>& line) {
    return guess_panel_columns(records_in(made_lines(header, 60, line))).is_evident;
  };
  const auto letter = [](int value) { return std::string(1, static_cast<char>('a' + (value % 3))); };
  const auto tall = [&](int i) {
    return std::to_string(i / 6) + ',' + std::to_string(i % 6) + ',' + letter(i * i);
  };
  const auto wide = [&](int i) {
    return std::to_string(i) + ',' + letter(i) + ',' + letter(i / 2) + ',' + letter(i / 3);
  };
  CHECK(is_evident("unit,time,state", tall));
  CHECK(!is_evident("height,weight,kind", tall));
  CHECK(is_evident("id,2021,2022,2023", wide));
  CHECK(!is_evident("id,vote1,vote2,vote3", wide));
}

}  // namespace forkwise
