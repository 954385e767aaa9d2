#include "core/api/book.hpp"
#include "core/scene/tree_diagram.hpp"
#include "core/scene/typeset.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

Box box_of(const Text& text) {
  const float width = estimate_width(text.text, text.font);
  return {text.at.x - (width * static_cast<float>(text.align) / 2), text.at.y - (text.font.size / 2), width,
          text.font.size};
}

TEST_CASE("No two labels of a tree overlap, and all lie within its picture") {
  constexpr std::array names{"", "Go", "Launch in the second quarter",
                             "非常长的一个分支名称非常长的一个分支名称非常长的一个分支名称"};
  Random random(10);
  for (int trial = 0; trial < 150; ++trial) {
    CAPTURE(trial);
    Tree tree = random_tree(random, 4, random.pick(std::array{1.0, 1234.56, 1e9, 0.0123, 1.234e-5}));
    for (const Id id : tree.subtree(tree.root)) {
      const Ref at{.field = Field::node_name, .row = id};
      apply(tree, SetText{at, random.pick(names)});
      if (random.one_in(8)) apply(tree, SetText{at.with(Field::node_duration), "2.5"});
      if (random.one_in(8)) apply(tree, SetOption{at.with(Field::node_forced), 1});
      if (random.one_in(3)) apply(tree, SetText{at.with(Field::node_probability), "#"});
      if (random.one_in(100)) apply(tree, SetText{at.with(Field::node_payoff), "a fault with a long text"});
    }
    const Words words{.style = {.unit = random.pick(std::array{"", "$", "days"})}};
    const Scene scene = whole_tree(result_of(book_of(tree)), words, estimate_width);

    std::vector<std::pair<Box, std::string>> labels;
    for (const Shape& shape : scene.shapes) {
      const auto* text = std::get_if<Text>(&shape);
      if (text == nullptr) continue;
      const Box box = box_of(*text);
      if (box.x < 0 || box.y < 0 || box.right() > scene.width || box.bottom() > scene.height)
        FAIL(text->text << " is cut off");
      for (const auto& other : labels) {
        if (box.overlaps(other.first)) FAIL(text->text << " overlaps " << other.second);
      }
      labels.emplace_back(box, text->text);
    }
    CHECK(labels.size() >= 3);
  }
}

Book named_everywhere(const std::string& name) {
  std::string text;
  for (const char c : std::string_view(R"({"forkwise": 1, "title": @, "description": @, "unit": @, "models": [
    {"kind": "table", "name": @, "states": [{"name": @, "probability": 0.4}, {"probability": "#"}],
     "actions": [{"name": @, "payoffs": [9, -4]}, {"payoffs": [0, 0]}],
     "experiments": [{"name": @, "outcomes": [@, "No", "Never"], "counts": [[8, 2, 0], [1, 9, 0]]}]},
    {"kind": "tree", "name": @, "root": {"name": @, "type": "decision", "children": [{"payoff": 1},
      {"name": @, "type": "chance", "event": @, "children": [{"name": @, "probability": 0.5, "payoff": 5}, {"probability": "#"}]}]}},
    {"kind": "risks", "name": @, "columns": [@], "groups": [{"name": @, "causes": [
      {"name": @, "probability": 0, "severity": 2, "extras": [@]}]}]}]})")) {
    text += c == '@' ? '"' + name + '"' : std::string(1, c);
  }
  return must(Book::open(text, "a.fw.json"));
}

TEST_CASE("Markup in a name is escaped") {
  Book opened = named_everywhere("<i>&x");
  for (const Format format : {Format::html, Format::svg}) {
    for (const ReportScope scope : {ReportScope::summary, ReportScope::everything}) {
      const std::string page = must(opened.report({}, format, scope));
      CHECK(page.contains("&lt;i&gt;&amp;x"));
      CHECK(!page.contains("<i>"));
      CHECK(!page.contains("&x"));
    }
  }
}

TEST_CASE("A name that a spreadsheet would run is text in a report's CSV") {
  const std::string csv = must(named_everywhere("=A1").report({}, Format::csv, ReportScope::everything));
  CHECK(csv.contains("'=A1"));
  for (const char* start : {"\n=", ",=", "\"="}) CHECK(!csv.contains(start));
}

TEST_CASE("Impossible outcomes leave no unfilled argument and no NaN in a report") {
  Book opened = named_everywhere("Name");
  for (const Format format : {Format::text, Format::svg, Format::csv}) {
    const std::string page = must(opened.report({}, format, ReportScope::everything));
    CHECK(page.contains("Never"));
    CHECK(!page.contains('{'));
    CHECK(!page.contains("nan"));
  }
}

TEST_CASE("Braces in a name are not taken for an argument") {
  CHECK(Words{}(Msg::unknown_name_near, {{"name", "{near}"}, {"near", "x"}}) ==
        "There is no variable “{near}”. Did you mean “x”?");
}

}  // namespace
}  // namespace forkwise
