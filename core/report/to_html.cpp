#include "core/report/render.hpp"

namespace forkwise {
namespace {

constexpr float figure_width = 520;

std::string style_sheet() {
  std::string variables = ":root{";
  for (const auto& [name, ink] :
       std::initializer_list<std::pair<const char*, Ink>>{{"text", Ink::text},
                                                          {"muted", Ink::muted},
                                                          {"border", Ink::border},
                                                          {"panel", Ink::panel},
                                                          {"best", Ink::best},
                                                          {"best-soft", Ink::best_soft},
                                                          {"danger", Ink::danger}}) {
    variables.append("--").append(name).append(":").append(css_color(ink)).append(";");
  }
  return variables + R"(}
body{font:15px/1.45 Inter,"Segoe UI",Helvetica,Arial,sans-serif;color:var(--text);background:#fff;max-width:820px;margin:32px auto;padding:0 20px}
h1{font-size:1.7em;margin:0 0 .4em}h2{font-size:1.3em;margin:1.4em 0 .5em}h3{font-size:1em;margin:1.4em 0 .4em}
h1,h2,h3{break-after:avoid}p{margin:.4em 0}small{color:var(--muted)}
.verdict,.steps,.notice{border-radius:8px;padding:10px 16px;background:var(--panel);margin:.6em 0}
.verdict strong{font-size:1.25em}.best{background:var(--best-soft)}.best strong{color:var(--best)}.notice strong{color:var(--danger)}
table{border-collapse:collapse;min-width:50%}th,td{padding:4px 16px 4px 0;border-bottom:1px solid var(--border);text-align:left;vertical-align:top}
th{font-weight:400;font-size:.85em;color:var(--muted)}.number{text-align:right;font-variant-numeric:tabular-nums}
figure{margin:.4em 0}svg{max-width:100%;height:auto;overflow:visible}tr,figure,.verdict,.steps p{break-inside:avoid}
@page{margin:12mm}@media print{body{font-size:10pt;margin:0;padding:0;max-width:none;print-color-adjust:exact}svg{max-height:240mm}table{font-size:9pt;line-height:1.25}th,td{padding:2px 10px 2px 0}h3{margin-top:1em}}
)";
}

std::string element(std::string_view tag, std::string_view attributes, std::string_view html) {
  return std::string("<")
      .append(tag)
      .append(attributes)
      .append(">")
      .append(html)
      .append("</")
      .append(tag)
      .append(">");
}

struct HtmlOf {
  const Measure& measure;

  static std::string card(std::string_view classes, const std::string& title, const std::string& text) {
    return element("div", std::string(" class=\"").append(classes).append("\""),
                   element("strong", "", escaped(title)) + element("p", "", escaped(text)));
  }

  std::string operator()(const Verdict& verdict) const {
    return card(verdict.recommends ? "verdict best" : "verdict", verdict.title, verdict.text);
  }
  std::string operator()(const Notice& notice) const { return card("notice", notice.place, notice.cause); }
  std::string operator()(const Heading& heading) const {
    return element("h" + std::to_string(heading.level), "", escaped(heading.text));
  }
  std::string operator()(const Paragraph& paragraph) const {
    return element(
        "p", "",
        paragraph.is_aside ? element("small", "", escaped(paragraph.text)) : escaped(paragraph.text));
  }
  std::string operator()(const Figure& figure) const {
    return element("figure", "", to_svg(figure.draw(figure_width, measure), figure.title));
  }

  std::string operator()(const Steps& steps) const {
    std::string lines;
    for (const std::string& line : steps.lines) lines += element("p", "", escaped(line)) + "\n";
    return element("div", " class=\"steps\"", lines);
  }

  std::string operator()(const Listing& listing) const {
    const auto alignment = [](const Entry& entry) {
      return std::string(entry.number ? " class=\"number\"" : "");
    };
    std::string header;
    for (std::size_t c = 0; c < listing.header.size(); ++c) {
      header += element("th", listing.rows.empty() ? "" : alignment(listing.rows.front()[c]),
                        escaped(listing.header[c]));
    }
    std::string body;
    for (const auto& row : listing.rows) {
      std::string cells;
      for (const Entry& entry : row) {
        const std::string emphasis =
            entry.ink == Ink::text ? "" : " style=\"font-weight:600;color:" + css_color(entry.ink) + "\"";
        cells += element("td", alignment(entry) + emphasis, escaped(entry.text));
      }
      body += element("tr", "", cells) + "\n";
    }
    return element(
        "table", "",
        (header.empty() ? "" : element("thead", "", element("tr", "", header))) + element("tbody", "", body));
  }
};

}  // namespace

std::string to_html(const Report& report, const Measure& measure) {
  const Heading* title = report.blocks.empty() ? nullptr : std::get_if<Heading>(&report.blocks.front());
  std::string html =
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" +
      element("title", "", title != nullptr ? escaped(title->text) : "Forkwise") + "\n" +
      element("style", "", style_sheet()) + "\n<main>\n";
  for (const Block& block : report.blocks) html += std::visit(HtmlOf{measure}, block) + "\n";
  return html + "</main>\n</html>\n";
}

}  // namespace forkwise
