#include "core/data/profile.hpp"
#include "core/limits.hpp"
#include "tests/core/records_support.hpp"

namespace forkwise {
namespace {

constexpr std::string_view clean_loans = "city,pay,rate\nOslo,1200.5,0.05\nSt Ives,950,0.125\nOslo,,0.5\n";
constexpr std::string_view loans_read = "city:Oslo|St Ives|Oslo #pay:1200.5|950| #rate:0.05|0.125|0.5";

TEST_CASE("Records as people save them give the clean file's table") {
  CHECK(table_in(clean_loans) == loans_read);
  CHECK(table_in("\xEF\xBB\xBF\"city\",\"pay\",\"rate\"\r\n\"Oslo\",\"1,200.5\",5%\r\nSt "
                 "Ives,$950,12.5%\r\nOslo,NA,50%") == loans_read);
  CHECK(table_in("city;pay;rate\rOslo;1.200,5;0,05\rSt Ives;950 €;0,125\rOslo;?;0,5\r") == loans_read);
  CHECK(table_in("sep=|\ncity|pay|rate\nOslo|1 200,5|0,05\nSt Ives|950|0,125\nOslo|#N/A|0,5\n") ==
        loans_read);
  CHECK(table_in("Loans, 2030\n\n\tcity\t\tpay\trate\t\n\t Oslo \t\t1200.5\t.05\t\n\t\t\t\t\n\tSt "
                 "Ives\u00A0\t\t950\t.125\t\n\tOslo\t\t \t.5\t\n") == loans_read);
  CHECK(table_in("Made,today\ncity,pay,rate\nOslo,1200.5,0.05\nSt Ives,950,0.125\nOslo,null,0.5\n\nSource: "
                 "made up\n") == loans_read);
  CHECK(table_in("city,pay,rate\n,(EUR),(a year)\nOslo,1200.5,5e-2\nSt "
                 "Ives,９５０,0.125\nOslo,NaN,0.5\nTotal,2150.5,\n") == loans_read);
  CHECK(table_in("city  pay  rate\nOslo  1200.5  0.05\n\"St Ives\" 950 0.125\n Oslo ? 0.5 \n") == loans_read);
  CHECK(table_in("city,pay,rate\n,-,-\n" + std::string(clean_loans.substr(14))) == loans_read);
  CHECK(records_in("Loans\n\n" + std::string(clean_loans)).title == "Loans");
}

TEST_CASE("A single column is not split at its decimal commas or its spaces") {
  CHECK(table_in("level\n1,5\n2\n-3,25\n") == "#level:1.5|2|-3.25");
  CHECK(table_in("A title\n\nlevel\n1\n5\n2\n") == "#level:1|5|2");
  CHECK(table_in("blood type\nA pos\nB neg\n") == "blood type:A pos|B neg");
  CHECK(table_in("4\n8\n5\n") == "#Column 1:4|8|5");
}

TEST_CASE("Columns get names that are neither blank nor alike") {
  CHECK(table_in("x,,x,x (2)\n1,2,3,4\n") == "#x:1 #Column 2:2 #x (3):3 #x (2):4");
  CHECK(table_in("a,b\n1,5,u\n2,7,v\n") == "#Column 1:1|2 #a:5|7 b:u|v");  // R's row numbers
  CHECK(table_in("land,2019,2020\nx,5,7\ny,6,8\n") == "land:x|y #2019:5|6 #2020:7|8");
  CHECK(table_in("0,1,2\n.5,3,1\n") == "#0:0.5 #1:3 #2:1");
}

TEST_CASE("A first row of values is kept as a row") {
  const Records numbers = records_in("5.1,a\n4.9,b\n4.7,a\n");
  CHECK(spelled_out(numbers) == "#Column 1:5.1|4.9|4.7 Column 2:a|b|a");
  CHECK(has_note(numbers, Msg::records_headless));
  CHECK(records_in("y,low\nn,high\ny,high\nn,low\n").rows == 4);
  CHECK(records_in("1,,,,2\n3,4,5,6,7\n8,9,1,2,3\n").rows == 3);
  CHECK(table_in("5,7\n1,2\n", {.has_header = true}) == "#5:1 #7:2");
}

TEST_CASE("None and NA are labels among labels") {
  CHECK(table_in("cover,n\nNone,1\nNone,1\nFull,1\n,1\nNA,1\n") == "cover:None|None|Full||NA #n:1|1|1|1|1");
  CHECK(table_in("x,y\n1,10\n2,NA\n3,9\n", {.ends_in_category = true}) == "#x:1|2|3 y:10||9");
}

TEST_CASE("Labels are sorted, and letter case does not part them") {
  const Records records = records_in("a,b,c\nyes,10,AA\nNo,9,Aa\nYES,x,aa\nyes,x,aa\n");
  CHECK(records.columns[0].labels == std::vector<std::string>{"No", "yes"});
  CHECK(records.columns[1].labels == std::vector<std::string>{"9", "10", "x"});
  CHECK(records.columns[2].labels.size() == 3);
  CHECK(has_note(records, Msg::records_case_merged));
}

TEST_CASE("One number that can be read only one way settles the others, however late it comes") {
  const auto first = [](const std::string& text, DecimalMark mark = DecimalMark::unknown) {
    return records_in(text, {.mark = mark}).columns[0].numbers[0];
  };
  const std::string doubtful = made_lines("a;b", 300, [](int) { return "1,250;7"; });
  CHECK(first(doubtful + "\n3,5;7") == 1.25);
  CHECK(first(doubtful + "\n3.5;7") == 1250);
  CHECK(first(doubtful + "\n3;7,5") == 1.25);
  CHECK(first(doubtful, DecimalMark::comma) == 1.25);
  CHECK(first("a;b\n1.250;0,5") == 1250);
  CHECK(first("a,b\n\"1,250\",7") == 1250);
  CHECK(first("a,b\n(1.25),7") == -1.25);
  CHECK(Words{}(records_fault(doubtful)).starts_with("line 2: “1,250” in the column “a”"));
}

TEST_CASE("A stray word among numbers is missing, and is reported") {
  const auto with_words = [](int every) {
    return records_in(made_lines("x,y", 400, [&](int row) {
      return (row % every == 30 % every ? "ask" : std::to_string(3 * row)) + ",1";
    }));
  };
  const Records stray = with_words(250);
  CHECK(stray.columns[0].is_number());
  CHECK(stray.columns[0].is_missing(280));
  CHECK(stray.columns[0].unread == 2);
  CHECK(Words{}(stray.notes.at(0)).contains("“ask”"));

  const Records mixed = with_words(4);
  CHECK(mixed.columns[0].type == ColumnType::left_out);
  CHECK(has_note(mixed, Msg::records_mixed));
  CHECK(profile_of(mixed.columns[0]).could_be_number);
  CHECK(Words{}(mixed.notes.at(0)).contains("“ask”"));

  const Records doors = records_in(
      made_lines("doors", 400, [](int row) { return row == 399 ? "5more" : std::to_string(2 + (row % 3)); }));
  CHECK(doors.columns[0].labels == std::vector<std::string>{"2", "3", "4", "5more"});
}

TEST_CASE("Identifiers are left out, but measurements that happen to be unique are not") {
  const std::string text = made_lines("n,customerID,who,paid,year,shop_id,zip", 30, [](int row) {
    const auto number = [](int value) { return std::to_string(value) + ','; };
    return number(row + 1) + number(900 - (7 * row)) + 'p' + number(row) + number(row * row) +
           number(1990 + row) + number(row % 3) + "0123" + std::to_string(row % 2);
  });
  std::string kinds;
  for (const Column& column : records_in(text).columns)
    kinds += column.is_identifier ? 'i' : "nc-"[static_cast<int>(column.type)];
  CHECK(kinds == "iiinncc");
  CHECK(records_in(text).columns[1].type == ColumnType::left_out);
  const Records chosen = records_in(
      text,
      {.types = {{"N", ColumnType::number}, {"who", ColumnType::category}, {"paid", ColumnType::left_out}}});
  CHECK(chosen.columns[0].numbers[29] == 30);
  CHECK(chosen.columns[2].type == ColumnType::category);
  CHECK(chosen.columns[3].text_at(29) == "841");
}

TEST_CASE("Dates are left out, or count days from 1970 when asked to") {
  const ReadingOptions as_number{.types = {{"on", ColumnType::number}}};
  CHECK(table_in("on\n1970-01-02\n2000-03-01\n") == "-on:1970-01-02|2000-03-01");
  // 30 years, 7 leap days, and 31 + 29 days.
  CHECK(table_in("on\n1970-01-02\n2000-03-01\n", as_number) == "#on:1|11017");
  CHECK(table_in("on\n02/01/1970\n31/01/1970\n", as_number) == "#on:1|30");
  CHECK(records_fault("on\n02/01/1970\n03/01/1970\n", as_number).id == Msg::records_dates_unclear);
}

TEST_CASE("Rows of the wrong length are refused or reported") {
  CHECK(Words{}(records_fault("a,b\n7,x\n5,Smith, J\n")).starts_with("line 3: This row has 3 values"));
  CHECK(Words{}(records_fault("a,b\r\n1,\"x\r\n2,y\r\n3,\"z\"\r\n4,\"w\r\n"))
            .starts_with("line 2: A quotation mark"));
  CHECK(records_fault("a,b\n1,\"x\n").id == Msg::quote_unclosed);
  CHECK(has_note(records_in("a,b,c\n1,2,3\n4,5\n"), Msg::records_rows_short));
  const Records remarked =
      records_in("a,b,,\n1,2,,check this\n3,4,,\n5,6,,\n7,8,,\n", {.ends_in_category = true});
  CHECK(spelled_out(remarked) == "#a:1|3|5|7 b:2|4|6|8");
  CHECK(has_note(remarked, Msg::records_remarks));
  CHECK(records_fault("a,b\n").id == Msg::records_no_rows);
  CHECK(records_fault(" \n,,\n").id == Msg::file_empty);
  CHECK(records_fault("{\n \"forkwise\": 1}").id == Msg::records_other_format);
}

TEST_CASE("A table past the limits is refused before it is stored") {
  CHECK(records_fault(std::string(limits::records_columns, ',') + "x").id == Msg::records_too_wide);
  const std::string attributes = made_lines(
      "@relation r", 5'000, [](int column) { return "@attribute a" + std::to_string(column) + " real"; });
  CHECK(records_fault(made_lines(attributes + "\n@data", 50'001, [](int) { return "{}"; })).id ==
        Msg::table_too_large);
}

TEST_CASE("Progress rises, and a listener can stop the reading") {
  const std::string text = made_lines("a,b", 2'500, [](int) { return "1," + std::string(1'000, 'x'); });
  std::vector<double> heard;
  const Progress::Listener note = [&](double fraction) {
    heard.push_back(fraction);
    return true;
  };
  CHECK(must(read_records(text, "", {}, Progress(note))).rows == 2'500);
  CHECK(heard.size() >= 3);
  CHECK(std::ranges::is_sorted(heard));
  CHECK(heard.back() == near(1));
  const Progress::Listener stop = [](double) { return false; };
  CHECK(!read_records(text, "", {}, Progress(stop)));
}

TEST_CASE("Written records read back as they were") {
  const std::vector<std::string> labels{"a,b", "say \"hi\"", "=1+1", "'=x", "-", "None", "x;y", "é"};
  Random random(3);
  for (int round = 0; round < 30; ++round) {
    Records records{.rows = 1 + random.below(9)};
    ReadingOptions options;
    for (Index place = 0, count = 1 + random.below(4); place < count; ++place) {
      Column& column = records.columns.emplace_back(
          labels[place], random.one_in(2) ? ColumnType::number : ColumnType::category);
      options.types.emplace_back(column.name, column.type);
      column.labels = labels;
      for (std::size_t row = 0; row < records.rows; ++row) {
        column.numbers.push_back(random.one_in(4) ? NAN : random.whole(-9'999, 9'999) / 1'000);
        column.codes.push_back(random.one_in(4) ? none : random.below(labels.size()));
      }
    }
    CHECK(table_in(write_records(records), options) == spelled_out(records));
    CHECK(!write_records(records).contains("\n="));
  }
}

TEST_CASE("Mangled text is refused, or gives a sound table") {
  const std::string arff =
      "@relation r\n@attribute a real\n@attribute b {x,'y z'}\n@data\n1,x\n{0 2,1 'y z'},{3}\n?,?\n";
  Random random(5);
  for (int round = 0; round < 400; ++round) {
    const auto records = read_records(
        mangled(round % 2 == 0 ? std::string(clean_loans) : arff, random, ",;\t\"' \r\n{}?%1.x"), "");
    if (!records) continue;
    CHECK(records->rows > 0);
    for (const Column& column : records->columns) {
      CHECK(!column.name.empty());
      CHECK((column.is_number() ? column.numbers.size() : column.codes.size()) == records->rows);
      CHECK(profile_of(column).missing <= records->rows);
    }
  }
}

TEST_CASE("A profile counts a column's values") {
  const Records records = records_in("x,y,z\n0.5,b,1\n12.5,a,3\n,b,3\n6.75,,3\n");
  const ColumnProfile x = profile_of(records.columns[0]);
  CHECK(std::tuple(x.missing, x.distinct, x.low, x.high) == std::tuple(1U, 3U, 0.5, 12.5));
  // 24 bars of 0.5 each.
  CHECK(std::tuple(x.counts.at(0), x.counts.at(12), x.counts.at(23)) == std::tuple(1, 1, 1));
  CHECK(profile_of(records.columns[1]).labels == std::vector<std::string>{"b", "a"});
  CHECK(profile_of(records.columns[1]).counts == std::vector<double>{2, 1});
  CHECK(profile_of(records.columns[2]).counts == std::vector<double>{1, 0, 3});
}

}  // namespace
}  // namespace forkwise
