#include "core/report/writer.hpp"

namespace forkwise {
namespace {

/// Returns how many were dropped.
template <class T>
std::size_t drop_middle(std::vector<T>& row, std::size_t columns) {
  constexpr std::ptrdiff_t kept_last = 2;
  if (row.size() <= columns) return 0;
  const std::size_t dropped = row.size() - columns;
  row.erase(row.begin() + static_cast<std::ptrdiff_t>(columns) - kept_last, row.end() - kept_last);
  return dropped;
}

}  // namespace

void Report::add(Block block) { blocks.push_back(std::move(block)); }

void Report::add(Report other) {
  for (Block& block : other.blocks) add(std::move(block));
}

void ReportWriter::heading(Msg id, std::initializer_list<Argument> arguments) {
  report.add(Heading{words(id, arguments)});
}

void ReportWriter::say(Msg id, std::initializer_list<Argument> arguments) {
  report.add(Paragraph{words(id, arguments)});
}

void ReportWriter::aside(Msg id, std::initializer_list<Argument> arguments) {
  report.add(Paragraph{words(id, arguments), true});
}

void ReportWriter::count_left_out(std::size_t count, std::size_t shown) {
  if (count > shown) aside(Msg::rows_left_out, {{"count", words.count(count - shown)}});
}

void ReportWriter::listing(std::vector<std::string> header, std::size_t count,
                           const std::function<std::vector<Entry>(std::size_t)>& row) {
  const std::size_t dropped = drop_middle(header, detail.columns);
  Listing table{.header = std::move(header)};
  for (std::size_t i = 0; i < std::min(count, detail.rows); ++i)
    drop_middle(table.rows.emplace_back(row(i)), detail.columns);
  report.add(std::move(table));
  count_left_out(count, detail.rows);
  if (dropped > 0) aside(Msg::columns_left_out, {{"count", words.count(dropped)}});
}

void ReportWriter::steps(std::size_t count, const std::function<std::string(std::size_t)>& line) {
  Steps block;
  for (std::size_t i = 0; i < std::min(count, detail.rows); ++i) block.lines.push_back(line(i));
  if (count > 0) report.add(std::move(block));
  count_left_out(count, detail.rows);
}

Axis axis_of(const Words& words, const Yardstick& yardstick) {
  const bool has_unit = yardstick.is_amount && !words.style.unit.empty();
  return {.title = has_unit ? words(yardstick.name) + " (" + words.style.unit + ")" : words(yardstick.name),
          .is_amount = yardstick.is_amount};
}

void ReportWriter::figure(const std::string& title, Listing data,
                          std::function<Scene(float, const Measure&)> draw) {
  report.add(Heading{title});
  report.add(Figure{title, std::move(data), std::move(draw), true});
}

Figure chart_figure(const Words& words, std::string title, XyChart chart, Listing data) {
  const auto shared = std::make_shared<const XyChart>(std::move(chart));
  return {std::move(title), std::move(data),
          [shared, words](float width, const Measure& measure) {
            return xy_chart(*shared, words, width, measure);
          },
          true, shared};
}

void ReportWriter::chart(const std::string& title, XyChart chart, Listing data) {
  report.add(Heading{title});
  report.add(chart_figure(words, title, std::move(chart), std::move(data)));
}

void ReportWriter::chart(const std::string& title, XyChart chart, std::size_t listed_every) {
  Listing data{.header = {chart.across.title}};
  const std::vector<double>& xs = chart.series.back().xs;
  for (std::size_t i = 0; i < xs.size(); i += listed_every)
    data.rows.push_back({{chart.across.text(words, xs[i]), xs[i]}});
  for (const Series& series : chart.series) {
    if (series.name.empty()) continue;
    data.header.push_back(series.name);
    for (std::size_t row = 0; row < data.rows.size(); ++row)
      data.rows[row].push_back(
          {chart.up.text(words, series.ys[row * listed_every]), series.ys[row * listed_every]});
  }
  this->chart(title, std::move(chart), std::move(data));
}

Entry ReportWriter::figure(const Yardstick& yardstick, double value, bool is_best) const {
  return {yardstick.text(words, value), value, is_best ? Ink::best : Ink::text};
}

void ReportWriter::bars(const std::string& title, std::vector<std::string> header, std::size_t count,
                        const std::function<Bar(std::size_t)>& bar) {
  std::vector<Bar> shown;
  Listing data{.header = std::move(header)};
  for (std::size_t i = 0; i < std::min(count, detail.rows); ++i) {
    const Bar& next = shown.emplace_back(bar(i));
    const Ink ink = next.ink == Ink::best ? Ink::best : Ink::text;
    data.rows.push_back({{.text = next.label, .ink = ink}, {next.value_text, next.value, ink}});
  }
  figure(title, std::move(data), [shown = std::move(shown)](float width, const Measure& measure) {
    return bar_chart(shown, width, measure);
  });
  count_left_out(count, detail.rows);
}

Entry ReportWriter::name(std::string_view text, bool is_best) const {
  return {.text = words.name(text), .ink = is_best ? Ink::best : Ink::text};
}

Entry ReportWriter::amount(double value, bool is_best) const {
  return {words.amount(value), value, is_best ? Ink::best : Ink::text};
}

Entry ReportWriter::number(double value) const { return {words.number(value), value}; }
Entry ReportWriter::probability(double value) const { return {words.probability(value), value}; }
Entry ReportWriter::percent(double fraction) const { return {words.percent(fraction), fraction}; }

std::string ReportWriter::term(double value) const {
  return value < 0 ? "(" + words.number(value) + ")" : words.number(value);
}

std::string ReportWriter::times(double probability, double value) const {
  return words.probability(probability) + "\u00a0×\u00a0" + term(value);
}

std::string ReportWriter::series(std::size_t count, const std::function<std::string(std::size_t)>& item,
                                 std::string_view separator) const {
  constexpr std::size_t longest = 12;
  std::vector<std::string> items;
  for (std::size_t i = 0; i < count; ++i) {
    if (count > longest && i == longest - 2) {
      items.emplace_back("…");
      i = count - 1;
    }
    items.push_back(item(i));
  }
  return join(items, separator);
}

}  // namespace forkwise
