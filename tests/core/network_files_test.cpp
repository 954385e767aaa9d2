#include "core/io/network_file.hpp"
#include "core/text/unicode.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

using enum NetworkFormat;
using namespace std::string_literals;
using Numbers = std::vector<double>;
using Names = std::vector<std::string>;

NetworkFile opened(std::string_view text, NetworkFormat format) {
  return must(read_network(text, format, {}));
}
Network network_in(std::string_view text, NetworkFormat format) { return opened(text, format).network; }
Numbers table_of(const Network& network, std::string_view name) {
  REQUIRE(network.find(name) != none);
  return network[network.find(name)].table->numbers;
}

void check_refused(const std::string& text, NetworkFormat format, const Names& parts) {
  const auto outcome = read_network(text, format, {});
  INFO(text.substr(0, 600));
  REQUIRE(!outcome.has_value());
  for (const std::string& part : parts) CHECK_MESSAGE(outcome.error().contains(part), outcome.error());
}

std::string variable(const std::string& name) {
  return "variable " + name + " { type discrete [2] { " + name + "0, " + name + "1 }; }\n";
}

/// The table of b, given a, starts on line 4.
std::string bif_with(const std::string& rows) {
  return variable("a") + variable("b") + "probability (a) { table 0.5 0.5; }\nprobability (b | a) {" + rows +
         "}";
}

std::string xmlbif_with(const std::string& state, const std::string& head = "") {
  return head + "<BIF VERSION=\"0.3\"><NETWORK><VARIABLE><NAME>a</NAME><OUTCOME>" + state +
         "</OUTCOME></VARIABLE><DEFINITION><FOR>a</FOR><TABLE>1</TABLE></DEFINITION></NETWORK></BIF>";
}

std::string xdsl_with(const std::string& nodes, const std::string& after = "") {
  return R"(<smile id="n"><nodes><cpt id="a"><state id="x"/><state id="y"/>
    <probabilities>0.25 0.75</probabilities></cpt>)" +
         nodes + "</nodes>" + after + "</smile>";
}

std::string net_with(const std::string& rest) { return R"(net {} node a { states = ("x" "y"); } )" + rest; }
std::string dne_with(const std::string& rest) {
  return "bnet n { node a { states = (x, y); probs = (0.25, 0.75); };\n" + rest + "};";
}

constexpr const char* old_bif = R"bif(// JavaBayes
network "Wet lawn" { property "a ; b" ; }
Any words may stand between blocks.
probability ( "lawn" "rain" ) { table 0.9 0.2 0.1 0.8 ; }
variable "rain" { type discrete[2] { "yes" "no" }; property "position = (10, 20)" ; property "observed yes"; }
variable "lawn" { /* } */ type discrete[2] { "very wet" "dry" }; property position = (30, 40) ; }
probability ( "rain" ) { default .25 +7.5E-1 ; })bif";

constexpr const char* old_xmlbif = R"(<?XML VERSION="1.0"?><!DOCTYPE BIF [ <!ELEMENT BIF (NETWORK)*> ]>
<bif><network><name>n</name>
<variable><name> a </name><type>discrete</type><value>x</value><value>y</value></variable>
<variable><name>b</name><value>x</value><value>y</value></variable>
<variable><name>c</name><value>x</value><value>y</value></variable>
<probability><for>a</for><table>0.25<!-- then --> 0.75</table></probability>
<probability><for>b</for><given>a</given><table>0.9 0.2 0.1 0.8</table></probability>
<probability><for>c</for><given>a</given><entry><value>y</value><table>1 0</table></entry>
<default><table>0.5 0.5</table></default></probability></network></bif>)";

std::string rich_xdsl() {
  return xdsl_with(
      R"(
<deterministic id="not"><state id="x"/><state id="y"/><parents>a</parents><resultingstates>y x</resultingstates></deterministic>
<cpt id="b"><state id="p"/><state id="q"/><state id="r"/><probabilities>0.5 0.25 0.25</probabilities></cpt>
<noisymax id="m"><state id="on"/><state id="off"/><parents>b</parents><strengths>1 2 0</strengths>
  <parameters>0.75 0.25 0.5 0.5 0 1 0.125 0.875</parameters></noisymax>
<decision id="d"><state id="go"/><state id="stop"/><parents>a</parents></decision>
<utility id="u"><parents>d</parents><utilities>1 2</utilities></utility>
<utility id="v"><utilities>10</utilities></utility>
<mau id="inner"><parents>u v</parents><weights>2 3</weights></mau>
<mau id="outer"><parents>inner u</parents><weights>5 -1</weights></mau>)",
      R"(<extensions><genie name="Named"><submodel id="s"><submodel id="t"><node id="d"><name>Go on?</name>
<comment>one\ntwo</comment></node></submodel></submodel><node id="a"><name>A</name></node></genie></extensions>)");
}

constexpr const char* rich_net = R"(class Lawn { inputs = (); node_size = (80 40); HR_Desc = "100% \"wet\"";
discrete node a { label = "Rain"; position = (10 100); states = ("" ""); subtype = interval; state_values = (0 5 infinity); }
decision d { position = (20 0); states = (go stop); }  % { in a comment
utility u { position = (30 40); }
node b { position = (0 0); states = ("x" "y"); }
potential (a |) { data = (10 30); experience = 40; }
potential (d | a) { }
potential (u | a d) { model_nodes = (); model_data = (if (a > 1, 2, 3)); data = ((1 -2) (3 4)); }
})";

std::string rich_dne() {
  return dne_with(R"(
define node coin { kind = NATURE; discrete = TRUE; states = (heads, tails); probs = (0.5, 0.5); };
visual V1 { nodefont = font {shape = "Arial"; size = 9;}; };
node b (coin) { parents = (a); probs = ((0.125, 0.875), // x;
  (@imposs, @imposs)); title = "Long \
		title"; evidence = heads; };
node size { discrete = FALSE; levels = (0, 10, 20, INFINITY); inputs = (, in); parents = (a, b);
  chance = DETERMIN; functable = ((5, 10), (#2, 1e6)); };
node score { levels = (3, 7); parents = (a); functable = (7, 3); };
node titled { statetitles = (, "Two words"); parents = (a); functable = (#1, *); };
node counted { numstates = 4; };
node note { kind = CONSTANT; discrete = FALSE; title = "A caption"; };
node d { kind = DECISION; states = (go, stop); parents = (a); functable = (go, go); };
node u { kind = UTILITY; discrete = FALSE; parents = (d); functable = (-1.5, 2); };)");
}

constexpr const char* plain_uai = "BAYES\n2\n2 3\n2\n2 1 0 # b\n1 1\n6 1 0 0.5 0.5 0 1\n3 0.25 0.25 0.5\n";

TEST_CASE("A network's format is told by its content, and then by its name") {
  CHECK(network_format_named("A.B.XDSL") == xdsl);
  CHECK(network_format_named("net") == std::nullopt);
  CHECK(network_format_of(old_bif, "") == bif);
  CHECK(network_format_of(old_xmlbif, "saved.bif") == xmlbif);
  CHECK(network_format_of("\xEF\xBB\xBF<!-- <BIF> -->" + rich_xdsl(), "saved.xml") == xdsl);
  CHECK(network_format_of("% by hand\n"s + rich_net, "") == net);
  CHECK(network_format_of("// ~->[DNET-1]->~\n" + rich_dne(), "") == dne);
  CHECK(network_format_of(plain_uai, "") == uai);
  CHECK(network_format_of("garbled", "a.dne") == dne);
  for (const char* other : {"network,cost\n{a},1", "net income,b\n1,2", "BAYES,1", "<html>", ""})
    CHECK(network_format_of(other, "") == std::nullopt);
  CHECK(network_format_of("{\"forkwise\": 1}", "a.net") == std::nullopt);
  CHECK(network_format_of("BAYES\n1\n", "a.csv") == std::nullopt);
}

TEST_CASE("BIF's rows are read by their labels") {
  const Network network = network_in(variable("a") + variable("b") + variable("c") + R"(
    probability (a) { table 0.2, 0.8; } probability (b) { table 0.3, 0.7; }
    probability (c | a, b) { (a1, b0) 0.5, 0.5; (a0, b1) 0.6, 0.4; (a1, b1) 0.1, 0.9; (a0, b0) 0.9, 0.1; })",
                                     bif);
  double chance = 0;
  for (std::size_t row = 0; row < 4; ++row)
    chance +=
        table_of(network, "a")[row / 2] * table_of(network, "b")[row % 2] * table_of(network, "c")[2 * row];
  CHECK(chance == near(0.314));  // 0.06 × 0.9 + 0.14 × 0.6 + 0.24 × 0.5 + 0.56 × 0.1
  CHECK(table_of(network_in(bif_with("(a1) 1 0; default 0.5 0.5;"), bif), "b") == Numbers{0.5, 0.5, 1, 0});
}

TEST_CASE("Rounded rows are rescaled, and others are refused with their sum") {
  const auto thirds = [](const std::string& row) {
    return "variable t { type discrete [3] {a, b, c}; }\nprobability (t) { table " + row + "; }";
  };
  CHECK(table_of(network_in(thirds("0.3333 0.3333 0.3333"), bif), "t")[0] == near(1.0 / 3));
  CHECK(table_of(network_in(thirds("0.333 0.333 0.333"), bif), "t")[0] == near(1.0 / 3));
  CHECK(table_of(network_in(thirds("0.7 0.2 0.1"), bif), "t") == Numbers{0.7, 0.2, 0.1});
  check_refused(thirds("0.3 0.3 0.3"), bif, {"line 2", "“t”", "0.9"});
  check_refused(bif_with("(a0) 1 0;\n(a1) 0.2 0.3;"), bif, {"line 5", "“b”", "a = a1", "0.5"});
}

TEST_CASE("JavaBayes's BIF has quotes, tables by state, positions and findings") {
  const NetworkFile file = opened(old_bif, bif);
  CHECK(file.name == "Wet lawn");
  CHECK(table_of(file.network, "lawn") == Numbers{0.9, 0.1, 0.2, 0.8});
  CHECK(table_of(file.network, "rain") == Numbers{0.25, 0.75});
  CHECK(file.network.positions == std::vector<Position>{{10, 20}, {30, 40}});
  CHECK(file.network.findings.empty());
  CHECK(file.description.contains("rain"));
}

TEST_CASE("BIF's states may hold signs, spaces and brackets") {
  for (const Names& states : {Names{"<5", "12+"},
                              {"Asy/Patch", ">=7.5"},
                              {"very high", "very"},
                              {"[0,5]", "(5,9]"},
                              {"a (b)", "a"}}) {
    const Network network =
        network_in("variable a { type discrete [2] {" + join(states, ", ") + "}; }" + variable("b") +
                       "probability (a) { table 1 0; } probability (b | a) { (" + states[1] + ") 0 1; (" +
                       states[0] + ") 1 0; }",
                   bif);
    CHECK(network[0].states == states);
    CHECK(table_of(network, "b") == Numbers{1, 0, 0, 1});
    CHECK(network.positions.empty());
  }
}

TEST_CASE("A faulty network is refused with its cause") {
  check_refused(bif_with("(a0) 1 0;"), bif, {"line 4", "no row for a = a1"});
  check_refused(bif_with("(a0) 1 0; (a0) 1 0;"), bif, {"already a row"});
  check_refused(bif_with("(a2) 1 0;"), bif, {"“a2”"});
  check_refused(bif_with("default 1.5 -0.5;"), bif, {"negative"});
  check_refused(bif_with("default nan 1;"), bif, {"finite"});
  check_refused(bif_with("default 1e999 1;"), bif, {"finite"});
  check_refused(bif_with("table 1 0 0;"), bif, {"4 values", "are 3"});
  check_refused(variable("a") + variable("a"), bif, {"line 2", "already a node"});
  check_refused(variable("a"), bif, {"“a”", "no table"});
  check_refused("variable a { type discrete [2] {x, x}; }", bif, {"“x” is listed twice"});
  check_refused("variable a { type discrete [3] {x, y}; }", bif, {"3 states"});
  check_refused("variable a { type continuous; }", bif, {"“a”", "continuous"});
  check_refused("variable a { type discrete", bif, {"ends too early"});
  check_refused(net_with("potential (a | z) {}"), net, {"no node “z”"});
  check_refused(net_with("node b { states = (x); } potential (b | a a) {}"), net, {"“a” is listed twice"});
  check_refused(net_with("utility u {} potential (a | u) {}"), net, {"“u” is a utility"});
  check_refused(net_with("node b { states = (x); } potential (a | b) {} potential (b | a) {}"), net,
                {"a → b → a"});
  check_refused("<BIF>\n<NETWORK></BIF> and more", xmlbif, {"line 2", "XML"});
  check_refused("<html/>", xdsl, {"<html>"});
}

TEST_CASE("A network beyond the limits is refused before it is built") {
  std::string wide = variable("c");
  std::string parents;
  for (int i = 0; i < 60; ++i) {
    wide += variable("p" + std::to_string(i));
    parents += " p" + std::to_string(i);
  }
  check_refused(wide + "probability (c |" + parents + ") { default 1 0; }", bif, {"“c”", "at most"});
  check_refused("variable a { type discrete [4000000000] {x}; }", bif, {"at most"});
  for (const char* counts : {"4000000000", "1 4000000000", "1 2 1 4000000000"})
    check_refused("BAYES "s + counts, uai, {"at most"});
  check_refused(dne_with("node b { numstates = 4000000000; };"), dne, {"at most"});
  check_refused(dne_with("visual V " + std::string(100'000, '{')), dne, {"never closed"});
  const std::string deep = std::string(100'000, '(') + "1 3" + std::string(100'000, ')');
  CHECK(table_of(network_in(net_with("potential (a) { data = " + deep + "; }"), net), "a") ==
        Numbers{0.25, 0.75});
}

TEST_CASE("Declared encodings are honored, and other text falls back on Windows-1252") {
  const auto declaring = [](const std::string& encoding) {
    return "<?xml version='1.0' encoding='" + encoding + "'?>";
  };
  const auto state = [](const std::string& text) { return network_in(text, xmlbif)[0].states[0]; };
  CHECK(state(xmlbif_with("\xC3\xA9", declaring("UTF-8"))) == "é");
  CHECK(state(xmlbif_with("\xC3\xA9", declaring("ISO-8859-1"))) == "Ã©");
  CHECK(state(xmlbif_with("\x80&#233;&lt;", declaring("windows-1252"))) == "€é<");
  CHECK(state(xmlbif_with("\xE4\xE0", declaring("Windows-1251"))) == "да");
  CHECK(state(xmlbif_with("\xB3", declaring("windows-1250"))) == "ł");
  check_refused(xmlbif_with("x", declaring("EBCDIC-US")), xmlbif, {"“EBCDIC-US”"});
  for (const bool is_big_endian : {false, true}) {
    std::string bytes;
    for (const char32_t c : U'\uFEFF' + decode(xmlbif_with("да", declaring("UTF-16")))) {
      bytes += static_cast<char>(is_big_endian ? c / 256 : c % 256);
      bytes += static_cast<char>(is_big_endian ? c % 256 : c / 256);
    }
    CHECK(network_format_of(bytes, "") == xmlbif);
    CHECK(state(bytes) == "да");
  }
  CHECK(network_in("\xEF\xBB\xBFnode a {\r\nstates = (\"\x80\" \"é\");\r\n}", net)[0].states ==
        Names{"€", "é"});
}

TEST_CASE("No byte in a comment stops a file opening") {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte)
    bytes += byte == '\n' || byte == '\r' ? ' ' : static_cast<char>(byte);
  CHECK(network_in(xmlbif_with("é", "<!--" + bytes + "-->"), xmlbif)[0].states[0] == "é");
  CHECK(network_in(bif_with("/*" + bytes + "*/ default 1 0;"), bif).size() == 2);
  CHECK(network_in("%" + bytes + "\n" + net_with(""), net).size() == 1);
  CHECK(network_in("//" + bytes + "\n" + dne_with(""), dne).size() == 1);
  CHECK(network_in("#" + bytes + "\n" + plain_uai, uai).size() == 2);
}

TEST_CASE("XMLBIF 0.2 orders its tables as BIF does") {
  const Network network = network_in(old_xmlbif, xmlbif);
  CHECK(table_of(network, "a") == Numbers{0.25, 0.75});
  CHECK(table_of(network, "b") == Numbers{0.9, 0.1, 0.2, 0.8});
  CHECK(table_of(network, "c") == Numbers{0.5, 0.5, 1, 0});
}

TEST_CASE("XDSL keeps its kinds of node, and its weights are folded into the payoffs") {
  const NetworkFile file = opened(rich_xdsl(), xdsl);
  const Network& network = file.network;
  CHECK(file.name == "Named");
  CHECK(network.size() == 7);
  CHECK(network[1].kind == NodeKind::deterministic);
  CHECK(table_of(network, "not") == Numbers{1, 0});
  CHECK(network[3].kind == NodeKind::noisy);
  CHECK(table_of(network, "m") == Numbers{0, 1, 0.75, 0.25, 0.5, 0.5, 0.125, 0.875});
  CHECK(table_of(network, "u") == Numbers{9, 18});  // 5 × 2 − 1
  CHECK(table_of(network, "v") == Numbers{150});    // 5 × 3
  CHECK(network[4].label == "Go on?");
  CHECK(network[4].note == "one\ntwo");
  CHECK(network[0].label == "A");
}

TEST_CASE("NET has classes, counts, intervals and uniform tables, and its y runs up") {
  const NetworkFile file = opened(rich_net, net);
  CHECK(file.description.starts_with("100% \"wet\""));
  CHECK(file.network[0].states == Names{"0 - 5", "5 - infinity"});
  CHECK(table_of(file.network, "a") == Numbers{0.25, 0.75});
  CHECK(table_of(file.network, "b") == Numbers{0.5, 0.5});
  CHECK(network_in("node a { states = ([0;5[ [5;9] ); }", net)[0].states == Names{"[0;5[", "[5;9]"});
  CHECK(table_of(file.network, "u") == Numbers{1, -2, 3, 4});
  CHECK(file.network[1].parents == std::vector<Index>{0});
  CHECK(file.network.positions == std::vector<Position>{{10, 0}, {20, 100}, {30, 60}, {0, 100}});
}

TEST_CASE("DNE has classes, levels, functions and gaps") {
  const NetworkFile file = opened(rich_dne(), dne);
  const Network& network = file.network;
  CHECK(network.size() == 8);
  CHECK(network[1].label == "Long title");
  CHECK(network[1].states == Names{"heads", "tails"});
  CHECK(table_of(network, "b") == Numbers{0.125, 0.875, 0.5, 0.5});
  CHECK(network[2].kind == NodeKind::deterministic);
  CHECK(network[2].states == Names{"0 to 10", "10 to 20", "20 to INFINITY"});
  CHECK(table_of(network, "size") == Numbers{0, 1, 2, 2});
  CHECK(table_of(network, "score") == Numbers{1, 0});
  CHECK(network[4].states == Names{"0", "Two words"});
  CHECK(table_of(network, "titled") == Numbers{0, 1, 0.5, 0.5});
  CHECK(table_of(network, "counted") == Numbers(4, 0.25));
  CHECK(table_of(network, "u") == Numbers{-1.5, 2});
  for (const char* names : {": b.", ": titled, counted.", ": note."}) CHECK(file.description.contains(names));
}

TEST_CASE("A UAI table belongs to the last variable of its scope") {
  const Network network = network_in(plain_uai, uai);
  CHECK(network[1].states == Names{"0", "1", "2"});
  CHECK(network[0].parents == std::vector<Index>{1});
  CHECK(table_of(network, "0") == Numbers{1, 0, 0.5, 0.5, 0, 1});
}

TEST_CASE("What a network file has and Forkwise lacks is refused by name") {
  check_refused(xdsl_with(R"(<equation id="e"/>)"), xdsl, {"“e”", "“equation”"});
  check_refused(xdsl_with(R"(<noisyadder id="e"/>)"), xdsl, {"“e”", "“noisyadder”"});
  check_refused(xdsl_with(R"(<mau id="e"><expression>1</expression></mau>)"), xdsl, {"“e”", "“expression”"});
  check_refused(xdsl_with(R"(<mau id="e"><parents>a</parents></mau>)"), xdsl, {"“e”", "“a”"});
  check_refused(xdsl_with("", "<dynamic/>"), xdsl, {"dynamic"});
  check_refused(net_with("continuous node e {}"), net, {"“e”", "continuous"});
  check_refused(net_with("discrete function e {}"), net, {"“e”", "“function”"});
  check_refused(net_with("instance e : C () {}"), net, {"“e”", "“instance”"});
  check_refused(net_with("potential (a) { model_data = (Binomial (1, 0.5)); }"), net, {"“a”", "model_data"});
  check_refused(dne_with("node e { discrete = FALSE; };"), dne, {"line 2", "“e”", "continuous"});
  check_refused(dne_with("node e { kind = DISCONNECTED; };"), dne, {"“e”", "disconnected"});
  check_refused(dne_with("node e { states = (x); parents = (, a); };"), dne, {"“e”", "disconnected"});
  check_refused(dne_with("node e { states = (x); parents = (a); delays = ((1)); };"), dne, {"“e”", "delays"});
  check_refused(dne_with("node e { states = (x); equation = \"e () = x\"; };"), dne, {"“e”", "equation"});
  check_refused("MARKOV 1 2 0", uai, {"MARKOV"});
}

TEST_CASE("A damaged network file is refused, or else read as a sound network") {
  Random random(7);
  const std::vector<std::pair<std::string, NetworkFormat>> samples{{old_bif, bif},      {old_xmlbif, xmlbif},
                                                                   {rich_xdsl(), xdsl}, {rich_net, net},
                                                                   {rich_dne(), dne},   {plain_uai, uai}};
  const Names pieces{"",   "\"",  "(",   ")",    "{",   "}",  ";",  ",", "<",
                     "-1", "9e9", "nan", "\xFF", "\0"s, "\\", "/*", "#9"};
  for (int round = 0; round < 3000; ++round) {
    auto [text, format] = random.pick(samples);
    for (Index edits = random.below(3); edits < 3 && !text.empty(); ++edits) {
      const std::size_t from = random.below(text.size());
      const std::string piece = random.one_in(3) ? text.substr(from, random.below(40)) : random.pick(pieces);
      const std::size_t at = random.below(text.size());
      text.replace(at, random.one_in(30) ? text.size() : random.below(4), piece);
    }
    std::ignore = network_format_of(text, "");
    const auto file = read_network(text, format, {});
    std::string all = file ? file->name + file->description : file.error();
    for (Index place = 0; file && place < file->network.size(); ++place) {
      const NetworkNode& node = file->network[place];
      REQUIRE(node.table->size() == shape_of(*file->network.nodes, node).size());
      all += node.name + node.label + node.note + join(node.states, "");
    }
    REQUIRE(encode(decode(all)) == all);
  }
}

}  // namespace
}  // namespace forkwise
