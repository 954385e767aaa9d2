#include "core/io/xlsx.hpp"
#include "core/data/delimited.hpp"
#include "core/io/import.hpp"
#include "core/io/zip.hpp"
#include "tests/core/records_support.hpp"

namespace forkwise {
namespace {

using ZipEntries = std::vector<std::pair<std::string, std::string>>;

std::string zipped(const ZipEntries& entries) {
  ZipWriter zip;
  for (const auto& [name, text] : entries) {
    zip.start(name);
    zip.write(text);
  }
  return zip.finish();
}

std::string unzipped(const std::string& bytes, const std::string& name) {
  std::string text;
  CHECK(ZipReader(bytes)
            .read(name,
                  [&](std::string_view piece, double) {
                    text += piece;
                    return std::expected<void, Message>();
                  })
            .has_value());
  return text;
}

/// A hidden sheet, a cover, and then these rows. Styles 1 and 2 are dates, and 3 only looks like one.
std::string workbook_with_rows(const std::string& rows, const std::string& settings = "") {
  const auto link = [](const std::string& id, const std::string& type, const std::string& target) {
    return "<Relationship Id='" + id + "' Type='x/" + type + "' Target='" + target + "'/>";
  };
  return zipped({
      {"_rels/.rels", "<Relationships>" + link("1", "officeDocument", "xl/book.xml") + "</Relationships>"},
      {"xl/book.xml", "<workbook>" + settings +
                          "<sheets><sheet name='Old' state='hidden' r:id='d'/>"
                          "<sheet name='Cover' r:id='c'/><sheet name='Data' r:id='d'/></sheets></workbook>"},
      {"xl/_rels/book.xml.rels",
       "<Relationships>" + link("c", "worksheet", "c.xml") + link("d", "worksheet", "/xl/d.xml") +
           link("s", "sharedStrings", "s.xml") + link("y", "styles", "y.xml") + "</Relationships>"},
      {"xl/s.xml",
       "<x:sst><x:si><x:t>a, b</x:t></x:si><x:si><x:r><x:t>c</x:t></x:r><x:r><x:t> </x:t></x:r>"
       "<x:r><x:t>d_x00E9_</x:t></x:r><x:rPh><x:t>no</x:t></x:rPh></x:si></x:sst>"},
      {"xl/y.xml",
       "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='d/m/yy h:mm'/>"
       "<numFmt numFmtId='165' formatCode='[Red]0 \"days\"'/></numFmts><cellXfs><xf numFmtId='0'/>"
       "<xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='165'/></cellXfs></styleSheet>"},
      {"xl/c.xml", "<worksheet><sheetData><row><c t='s'><v>0</v></c></row></sheetData></worksheet>"},
      {"xl/d.xml", "<worksheet><sheetData>" + rows + "</sheetData><rowBreaks/></worksheet>"},
  });
}

std::string cells_as_csv(const std::string& cells, const std::string& settings = "") {
  return std::string(
      must(xlsx_as_csv(workbook_with_rows("<row>" + cells + "</row>", settings), "data")).substr(6));
}

TEST_CASE("Every kind of cell in a sheet is read") {
  CHECK(cells_as_csv("<c t='s'><v>0</v></c><c t='s'><v>1</v></c><c t='inlineStr'><is><t>&lt;</t></is></c>") ==
        "\"a, b\",c dé,<\n");
  CHECK(cells_as_csv(
            "<c t='b'><v>1</v></c><c t='e'><v>#REF!</v></c><c><f>1/10</f><v>0.10000000000000001</v></c>") ==
        "TRUE,#REF!,0.1\n");
  CHECK(cells_as_csv("<c r='B1'><v>1</v></c><c r='C1' s='1'/><c r='E1' t='str'><f>x</f><v>y</v></c>") ==
        ",1,,,y\n");
  // ECMA-376 counts 1 January 1900 as day 1, which makes 1 January 2000 day 36,526.
  CHECK(cells_as_csv("<c s='1'><v>1</v></c><c s='2'><v>36526.75</v></c><c s='3'><v>7</v></c>") ==
        "1900-01-01,2000-01-01 18:00:00,7\n");
  CHECK(cells_as_csv("<c s='1'><v>1</v></c>", "<workbookPr date1904='1'/>") == "1904-01-02\n");
}

TEST_CASE("Records come from the first visible sheet that holds a table, however long") {
  const std::string head = "<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>";
  const std::string bytes = workbook_with_rows(made_lines(head, 600, [](int row) {
    return "<row spans='" + std::string(1'000, ' ') + "'><c><v>" + std::to_string(row) +
           "e1</v></c><c t='b'><v>0</v></c></row>";
  }));
  const Records records = records_in(bytes);
  CHECK(records.sheet == "Data");
  REQUIRE(records.rows == 600);
  for (std::size_t row = 0; row < records.rows; ++row) CHECK(records.columns[0].numbers[row] == 10 * row);
  CHECK(sheet_names(bytes) == std::vector<std::string>{"Old", "Cover", "Data"});
  CHECK(sheet_names("a,b\n1,2").empty());
  CHECK(records_fault(bytes, {.sheet = "Nope"}).id == Msg::xlsx_unknown_sheet);
}

TEST_CASE("A decimal comma in a sheet's text does not turn its numbers into thousands") {
  const Listing table{{"a", "b"}, {{{.number = 1.234}, {"0,5"}}, {{.number = 2.345}, {"1,250"}}}};
  CHECK(table_in(to_xlsx({{"s", table}})) == "#a:1.234|2.345 #b:0.5|1.25");
}

TEST_CASE("What is no workbook, or a damaged one, is refused by name") {
  CHECK(records_fault(std::string(xls_signature) + "rest").id == Msg::xlsx_old);
  CHECK(records_fault(zipped({{"content.xml", "<a/>"}})).id == Msg::xlsx_ods);
  CHECK(records_fault(zipped({{"a.csv", "a,b"}})).id == Msg::xlsx_other_zip);
  CHECK(records_fault(workbook_with_rows("").substr(0, 400)).id == Msg::packed_damaged);
  CHECK(records_fault(workbook_with_rows("<row><c r='A1'><f>1+1</f></c></row>")).id ==
        Msg::xlsx_not_calculated);
  for (const char* row : {"<row><c t='s'><v>2</v></c></row>", "<row><c r='XFE1'/></row>", "<row><c></row>"})
    CHECK(records_fault(workbook_with_rows(row)).id == Msg::xlsx_damaged);

  const std::string sound = must(csv_as_xlsx("a,b\n1,x\n2,y\n"));
  Random random(2);
  for (int round = 0; round < 100; ++round) {
    if (const auto text = xlsx_as_csv(mangled(sound, random, "\x01\x7F\xFF")))
      CHECK(*text == "sep=,\na,b\n1,x\n2,y\n");
  }
}

TEST_CASE("An entry that says it unpacks to a gigabyte is refused unread") {
  std::string bytes = zipped({{"_rels/.rels", "<a/>"}});
  // The size stands 24 bytes into the entry's record in the directory, and 22 into its own header.
  bytes[bytes.find("PK\x01\x02") + 27] = bytes[25] = '\x40';
  CHECK(records_fault(bytes).id == Msg::packed_too_large);
}

TEST_CASE("A payoff table and a risk register open from .xlsx as they do from CSV") {
  for (const char* text : {"Action,Boom,Bust\nProbability,0.25,0.75\nBuild,1.125,-40\nWait,0,0\n",
                           "Risk,Probability,Impact\nFlood,0.2,4\nFire,0.1,5\n"}) {
    CHECK(write_workbook(must(import_file(must(csv_as_xlsx(text)), "plan.xlsx", {}))) ==
          write_workbook(must(import_file(text, "plan.csv", {}))));
  }
}

TEST_CASE("In a written sheet numbers are numbers, and text is only ever text") {
  const Rows rows{
      {"name", "value"}, {"=1+1", "-2.5"}, {"007", "1e-09"}, {"<&\x01>_x0041_", "12345678901234567"}};
  for (const std::string& text : {as_csv_file(rows), join_fields(rows, '\t')}) {
    const std::string bytes = must(csv_as_xlsx(text));
    const std::string xml = unzipped(bytes, "xl/worksheets/sheet1.xml");
    CHECK(xml.contains(R"(<c r="A1" s="1" t="inlineStr">)"));
    CHECK(xml.contains(R"(<c r="B2"><v>-2.5</v></c>)"));
    for (const char* kept : {">=1+1</t>", ">007</t>", ">12345678901234567</t>", "_x0001_", "<v>1e-09</v>"})
      CHECK(xml.contains(kept));
    CHECK(must(split_fields(must(xlsx_as_csv(bytes)).substr(6), ',')) == rows);
  }
  const Records records = records_in("x,y\n1.5,a\n,b\n3,\n");
  CHECK(table_in(to_xlsx(records)) == "#x:1.5||3 y:a|b|");
}

TEST_CASE("A report's tables each get a sheet, with a name that Excel accepts") {
  const Listing table{{"Option", "Value"}, {{{"Drill"}, {"0.3333", 1.0 / 3}}}};
  const std::string lengthy(40, 'x');
  const std::string bytes =
      to_xlsx(Report{{Heading{"Oil", 2}, Verdict{"Drill", "It pays."}, table, Heading{"P(a/b)?"}, table,
                      Heading{"Empty"}, Listing{}, Heading{lengthy}, table, Heading{lengthy}, table,
                      Heading{"Oil", 2}, Figure{"Risk", table}}});
  CHECK(sheet_names(bytes) == std::vector<std::string>{"Summary", "Oil", "P(a b)", lengthy.substr(0, 31),
                                                       lengthy.substr(0, 27) + " (2)", "Risk"});
  CHECK(must(xlsx_as_csv(bytes, "Summary")).contains("Drill,It pays."));
  CHECK(records_in(bytes, {.sheet = "Risk"}).columns[1].numbers[0] == 1.0 / 3);
  CHECK(sheet_names(to_xlsx(Report{})).size() == 1);
}

TEST_CASE("A table too wide for a sheet goes on in the next") {
  Listing table{.rows = {std::vector<Entry>(16'386)}};
  table.rows[0].back().text = "end";
  CHECK(must(xlsx_as_csv(to_xlsx({{"Wide", table}}), "Wide (2)")) == "sep=,\n,end\n");
}

}  // namespace
}  // namespace forkwise
