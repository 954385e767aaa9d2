#include <cmath>
#include <utility>

#include "core/data/delimited.hpp"
#include "core/report/render.hpp"

namespace forkwise {
namespace {

void add_listing(Rows& rows, const Listing& listing) {
  if (!listing.header.empty()) rows.push_back(listing.header);
  for (const auto& entries : listing.rows) {
    Row& row = rows.emplace_back();
    for (const Entry& entry : entries) {
      if (!entry.number) {
        row.push_back(entry.text);
      } else {
        row.push_back(std::isnan(*entry.number) ? "" : format_exact(*entry.number));
      }
    }
  }
}

}  // namespace

std::string to_csv(const Report& report) {
  Rows rows;
  const Heading* waiting = nullptr;  // written only if a table follows it
  const auto start = [&](const Heading* heading) {
    if (!rows.empty()) rows.emplace_back();
    if (heading != nullptr) rows.push_back({heading->text});
  };
  for (const Block& block : report.blocks) {
    const auto* figure = std::get_if<Figure>(&block);
    const Listing* listing = figure != nullptr ? &figure->data : std::get_if<Listing>(&block);
    if (const auto* heading = std::get_if<Heading>(&block)) {
      waiting = heading->level < 3 ? nullptr : heading;
      if (waiting == nullptr) start(heading);
    } else if (const auto* verdict = std::get_if<Verdict>(&block)) {
      rows.push_back({verdict->title, verdict->text});
    } else if (const auto* notice = std::get_if<Notice>(&block)) {
      rows.push_back({notice->place, notice->cause});
    } else if (const auto* paragraph = std::get_if<Paragraph>(&block);
               paragraph != nullptr && waiting == nullptr) {
      rows.push_back({paragraph->text});
    } else if (listing != nullptr && !listing->rows.empty()) {
      start(std::exchange(waiting, nullptr));
      add_listing(rows, *listing);
    }
  }
  return as_csv_file(rows);
}

}  // namespace forkwise
