#include "core/api/report_packet.hpp"

#include <cmath>
#include "core/math/compare.hpp"
#include "core/report/writer.hpp"

namespace forkwise {
namespace {

enum class PackedBlock : std::uint8_t { end, verdict, heading, paragraph, steps, listing, chart };

void pack_chart(Packer& out, const XyChart& chart) {
  for (const Axis& axis : {chart.across, chart.up}) {
    out.put_text(axis.title).put(axis.low).put(axis.high);
    for (const bool flag : {axis.is_percent, axis.is_amount, axis.is_hidden, axis.is_whole})
      out.put(flag ? 1 : 0);
    out.put_texts(axis.names);
  }
  out.put(static_cast<double>(chart.series.size()));
  for (const Series& series : chart.series) {
    out.put_text(series.name).put(series.xs).put(series.ys).put(static_cast<int>(series.ink));
    out.put(static_cast<int>(series.look)).put(series.width).put(series.is_dashed ? 1 : 0).put(series.lows);
  }
  out.put(static_cast<double>(chart.marks.size()));
  for (const XyChart::Mark& mark : chart.marks)
    out.put(mark.at).put_text(mark.label).put(static_cast<int>(mark.ink));
  out.put(chart.height);
}

XyChart unpack_chart(Unpacker& in) {
  XyChart chart;
  for (Axis* axis : {&chart.across, &chart.up})
    *axis = {in.text(),         in.number(),       in.number(),       in.number<bool>(),
             in.number<bool>(), in.number<bool>(), in.number<bool>(), in.texts()};
  chart.series.resize(in.number<std::size_t>());
  for (Series& series : chart.series) {
    series = {in.text(),
              in.list(),
              in.list(),
              static_cast<Ink>(in.number<int>()),
              static_cast<Series::Look>(in.number<int>()),
              in.number<float>(),
              in.number<bool>(),
              in.list()};
  }
  chart.marks.resize(in.number<std::size_t>());
  for (XyChart::Mark& mark : chart.marks) mark = {in.number(), in.text(), static_cast<Ink>(in.number<int>())};
  chart.height = in.number<float>();
  return chart;
}

struct BlockPacker {
  Packer& out;

  [[nodiscard]] Packer& begin(PackedBlock kind) const { return out.put(static_cast<int>(kind)); }
  void operator()(const Verdict& verdict) const {
    begin(PackedBlock::verdict)
        .put_text(verdict.title)
        .put_text(verdict.text)
        .put(verdict.recommends ? 1 : 0);
  }
  void operator()(const Heading& heading) const {
    begin(PackedBlock::heading).put_text(heading.text).put(heading.level);
  }
  void operator()(const Paragraph& paragraph) const {
    begin(PackedBlock::paragraph).put_text(paragraph.text).put(paragraph.is_aside ? 1 : 0);
  }
  void operator()(const Steps& steps) const { begin(PackedBlock::steps).put_texts(steps.lines); }
  void operator()(const Listing& listing) const { put_listing(begin(PackedBlock::listing), listing); }
  static void put_listing(Packer& out, const Listing& listing) {
    out.put_texts(listing.header).put(static_cast<double>(listing.rows.size()));
    for (const std::vector<Entry>& row : listing.rows) {
      out.put(static_cast<double>(row.size()));
      for (const Entry& entry : row)
        out.put_text(entry.text).put(entry.number.value_or(withheld)).put(static_cast<int>(entry.ink));
    }
  }
  void operator()(const Figure& figure) const {
    if (!figure.chart) return (*this)(figure.data);
    pack_chart(begin(PackedBlock::chart).put_text(figure.title), *figure.chart);
    put_listing(out, figure.data);
  }
  void operator()(const Notice& notice) const { (*this)(Paragraph{notice.place + ": " + notice.cause}); }
};

Listing unpack_listing(Unpacker& in) {
  Listing listing{in.texts(), std::vector<std::vector<Entry>>(in.number<std::size_t>())};
  for (std::vector<Entry>& row : listing.rows) {
    row.resize(in.number<std::size_t>());
    for (Entry& entry : row) {
      entry.text = in.text();
      if (const double number = in.number(); !std::isnan(number)) entry.number = number;
      entry.ink = static_cast<Ink>(in.number<int>());
    }
  }
  return listing;
}

}  // namespace

void pack(Packer& out, const Report& report) {
  for (const Block& block : report.blocks) std::visit(BlockPacker{out}, block);
  out.put(static_cast<int>(PackedBlock::end));
}

Report unpack_report(Unpacker& in) {
  Report report;
  while (true) {
    switch (static_cast<PackedBlock>(in.number<int>())) {
      case PackedBlock::verdict: report.add(Verdict{in.text(), in.text(), in.number<bool>()}); break;
      case PackedBlock::heading: report.add(Heading{in.text(), in.number<int>()}); break;
      case PackedBlock::paragraph: report.add(Paragraph{in.text(), in.number<bool>()}); break;
      case PackedBlock::steps: report.add(Steps{in.texts()}); break;
      case PackedBlock::listing: report.add(unpack_listing(in)); break;
      case PackedBlock::chart: {
        std::string title = in.text();
        XyChart chart = unpack_chart(in);
        report.add(chart_figure({}, std::move(title), std::move(chart), unpack_listing(in)));
        break;
      }
      default: return report;
    }
  }
}

}  // namespace forkwise
