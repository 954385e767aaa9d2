#include "tests/core/records_support.hpp"

namespace forkwise {
namespace {

std::string weather_head() {
  return "% A comment\r\n@RELATION 'the weather'\r\n\r\n@attribute 'sky now'\t{sunny, 'it\\'s wet', '?', "
         "Sunny}\r\n"
         "@Attribute heat REAL % degrees\r\n@attribute note string\r\n@attribute on date "
         "\"yyyy-MM-dd\"\r\n@data\r\n";
}

TEST_CASE("ARFF keeps its declared values, in their order and their case") {
  const Records records =
      records_in(weather_head() +
                 "'it\\'s wet', -1.5,\"a, b\",2030-01-02\r\n%\r\n'?',?,x,?,{1}\r\n? 3 ? 2030-01-03 % end");
  CHECK(spelled_out(records) == "sky now:it's wet|?| #heat:-1.5||3 note:a, b|x| -on:2030-01-02||2030-01-03");
  CHECK(records.columns[0].labels == std::vector<std::string>{"sunny", "it's wet", "?", "Sunny"});
  CHECK(records.title == "the weather");
  CHECK(!has_note(records, Msg::arff_weights_unused));
}

TEST_CASE("What a sparse ARFF row leaves out is 0 or the first value, and not missing") {
  const Records records = records_in(weather_head() + "{1 4, 2 x}\n{0 Sunny,1 ?,3 1970-01-03}, {2}\n{}",
                                     {.types = {{"on", ColumnType::number}}});
  CHECK(spelled_out(records) == "sky now:sunny|Sunny|sunny #heat:4||0 note:x|| #on:|2|");
  CHECK(has_note(records, Msg::arff_weights_unused));
}

TEST_CASE("An ARFF attribute can be given another type") {
  CHECK(table_in("@relation r\n@attribute a {2,4,more}\n@attribute b integer\n@data\n4,1\nmore,0",
                 {.types = {{"a", ColumnType::number}}, .ends_in_category = true}) == "#a:4| b:1|0");
}

TEST_CASE("Faults in ARFF are named, with their line") {
  for (const auto& [row, id] :
       std::initializer_list<std::pair<const char*, Msg>>{{"cloudy,1,x,?", Msg::arff_undeclared},
                                                          {"sunny,hot,x,?", Msg::arff_not_a_number},
                                                          {"sunny,x,?", Msg::arff_value_count},
                                                          {"sunny,1,x,?,5", Msg::arff_value_count},
                                                          {"sunny,1,'x,?", Msg::quote_unclosed},
                                                          {"{4 1}", Msg::arff_bad_index},
                                                          {"{1 1,1 2}", Msg::arff_bad_index},
                                                          {"{1 1", Msg::arff_brace_unclosed},
                                                          {"{1 1} 2", Msg::arff_bad_weight}}) {
    const Message fault = records_fault(weather_head() + row);
    CHECK(fault.id == id);
    CHECK(Words{}(fault).starts_with("line 9: "));
  }
  CHECK(records_fault("@relation r\n@attribute bag relational\n").id == Msg::arff_relational);
  CHECK(records_fault("@relation r\n@attribute a float\n").id == Msg::arff_unknown_type);
  CHECK(records_fault("@relation r\n@attribute a real\n").id == Msg::arff_no_data);
  CHECK(records_fault(weather_head()).id == Msg::records_no_rows);
}

TEST_CASE("Text that is not UTF-8 needs its encoding named, and every choice decodes") {
  // The bytes are from Python's codecs.
  const std::vector<std::array<std::string, 3>> samples{
      {"windows-1252", "80e9", "€é"}, {"windows-1250", "9cb9", "śą"},  {"iso-8859-2", "b6b1", "śą"},
      {"windows-1251", "e4e0", "да"}, {"koi8-u", "a7a7", "її"},        {"windows-1253", "ede1e9", "ναι"},
      {"windows-1254", "f0fe", "ğş"}, {"windows-1255", "ebef", "כן"},  {"windows-1256", "e1c7", "لا"},
      {"windows-1257", "f8eb", "ųė"}, {"gb18030", "b7e7cfd5", "风险"}, {"big5", "adb7c049", "風險"},
      {"cp932", "82cd82a2", "はい"},  {"euc-kr", "c0a7c7e8", "위험"},
  };
  for (const auto& [name, hex, word] : samples) {
    const std::string bytes = "a\n" + bytes_of_hex(hex);
    CHECK(records_fault(bytes).id == Msg::needs_encoding);
    CHECK(table_in(bytes, {.encoding = name}) == "a:" + word);
  }
  CHECK(encodings().size() == samples.size() + 2);
  CHECK(encodings().front().name == "utf-8");
  CHECK(table_in(bytes_of_hex("61000a00e900"), {.encoding = "UTF-16LE"}) == "a:é");
  CHECK(table_in(bytes_of_hex("fffe61000a00e900")) == "a:é");
  CHECK(table_in(bytes_of_hex("feff0061000a00e9")) == "a:é");
  CHECK(records_fault("a\n\xB7", {.encoding = "gb18030"}).id == Msg::encoding_wrong);
  CHECK(records_fault("a\nb", {.encoding = "morse"}).id == Msg::encoding_unknown);
  CHECK(records_fault(std::string(1'000, 'a') + "\n\xE9" + std::string(1'000, 'a')).id ==
        Msg::needs_encoding);
}

TEST_CASE("A gzipped table is read, unless it is damaged") {
  // Both are from Python's gzip.
  const std::string head = bytes_of_hex("1f8b08000000000002034bd449e232d4a9e00200f4a0010008000000");
  const std::string tail = bytes_of_hex("1f8b080000000000020333d2a9e40200137b195404000000");
  CHECK(table_in(head) == "#a:1 b:x");
  CHECK(table_in(head + tail) == "#a:1|2 b:x|y");
  for (std::size_t size = 2; size < head.size(); ++size)
    CHECK(records_fault(head.substr(0, size)).id == Msg::packed_damaged);
}

}  // namespace
}  // namespace forkwise
