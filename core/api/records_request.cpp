#include "core/api/records_request.hpp"

#include <algorithm>
#include "core/api/job.hpp"
#include "core/api/report_packet.hpp"
#include "core/io/json_text.hpp"
#include "core/text/unicode.hpp"
#include "core/workbook/workbook.hpp"

namespace forkwise {
namespace {

struct RequestWriter {
  JsonText& out;

  void operator()(std::string_view key, const std::string& text) const { out.key(key).text(text); }
  void operator()(std::string_view key, double number) const { out.key(key).number(number); }
  void operator()(std::string_view key, bool flag) const { out.key(key).flag(flag); }
  void operator()(std::string_view key, const NamedTexts& pairs) const {
    out.key(key).open_list(JsonText::Layout::one_line);
    for (const auto& [name, text] : pairs) out.texts(std::array{name, text});
    out.close();
  }
};

}  // namespace

CutoffColumns Preview::guess_cutoff() const {
  constexpr std::array<std::string_view, 6> count_names{"count", "counts", "frequency",
                                                        "freq",  "n",      "pixels"};
  const auto only = [&](const auto& suits) {
    Index found = none;
    for (Index place = 0, count = 0; place < columns.size(); ++place) {
      if (suits(place, columns[place])) found = count++ == 0 ? place : none;
    }
    return found;
  };
  CutoffColumns guess;
  guess.counts = only([&](Index, const ColumnProfile& column) {
    return columns.size() > 1 && column.type == ColumnType::number &&
           std::ranges::contains(count_names, folded(column.name));
  });
  guess.label = only([&](Index place, const ColumnProfile& column) {
    return columns.size() > 1 && column.distinct == 2 && place != guess.counts &&
           column.type != ColumnType::left_out;
  });
  const auto is_free = [&](Index place) { return place != guess.counts && place != guess.label; };
  guess.value = only([&](Index place, const ColumnProfile& column) {
    return is_free(place) && column.type == ColumnType::number;
  });
  // A histogram's values count up, and so look like the numbers of its rows.
  if (guess.value == none && guess.counts != none)
    guess.value = only([&](Index place, const ColumnProfile&) { return is_free(place); });
  return guess;
}

std::string Preview::packed() const {
  Packer out;
  out.put(static_cast<double>(rows))
      .put(is_image ? 1 : 0)
      .put_texts(sheets)
      .put_text(sheet)
      .put_texts(notes)
      .put(static_cast<double>(columns.size()));
  for (const ColumnProfile& column : columns) {
    out.put_text(column.name).put(static_cast<int>(column.type)).put(column.is_identifier ? 1 : 0);
    out.put(column.could_be_number ? 1 : 0).put(static_cast<double>(column.missing));
    out.put(static_cast<double>(column.distinct)).put(column.low).put(column.high).put(column.counts);
    out.put_texts(column.labels);
  }
  out.put(panel.unit).put(panel.time).put(panel.state).put_wholes(panel.times).put(panel.is_evident ? 1 : 0);
  return std::move(out.put(panel.year).put_texts(panel_notes).bytes);
}

Preview Preview::unpack(std::string_view bytes) {
  Unpacker in(bytes);
  Preview preview{in.number<std::size_t>(),
                  in.number<bool>(),
                  in.texts(),
                  in.text(),
                  in.texts(),
                  std::vector<ColumnProfile>(in.number<std::size_t>())};
  for (ColumnProfile& column : preview.columns) {
    column = {.name = in.text(),
              .type = static_cast<ColumnType>(in.number<int>()),
              .is_identifier = in.number<bool>(),
              .could_be_number = in.number<bool>(),
              .missing = in.number<std::size_t>(),
              .distinct = in.number<std::size_t>(),
              .low = in.number(),
              .high = in.number(),
              .counts = in.list(),
              .labels = in.texts()};
  }
  preview.panel = {in.number<Index>(), in.number<Index>(), in.number<Index>(),
                   in.list<Index>(),   in.number<bool>(),  in.number<Index>()};
  preview.panel_notes = in.texts();
  return preview;
}

std::string size_of(const Words& words, const Preview& preview) {
  return words(preview.is_image ? Msg::image_size : Msg::records_size,
               {{"rows", words.count(preview.rows)}, {"columns", words.count(preview.columns.size())}});
}

Msg type_title(ColumnType type, bool is_identifier) {
  if (type == ColumnType::left_out) return is_identifier ? Msg::type_identifier : Msg::type_left_out;
  return type == ColumnType::number ? Msg::type_number : Msg::type_category;
}

std::string contents_of(const Words& words, const ColumnProfile& column) {
  constexpr std::size_t listed = 4;
  if (column.distinct == 0) return words(Msg::no_values);
  if (column.type == ColumnType::number)
    return words(Msg::range_of_values,
                 {{"low", words.number(column.low)}, {"high", words.number(column.high)}});
  const std::string labels =
      join(std::span(column.labels).first(std::min(listed, column.labels.size())), " · ");
  return column.distinct <= listed
             ? labels
             : words(Msg::labels_among, {{"labels", labels}, {"count", words.count(column.distinct)}});
}

bool is_hidden_markov(const Model& model) {
  return model.as<Markov>() != nullptr && !model.as<Markov>()->symbols.empty();
}

std::string to_json(const RecordsRequest& request) {
  JsonText out;
  out.open_object(JsonText::Layout::one_line);
  request.for_each(RequestWriter{out});
  out.close();
  return std::move(out).finish();
}

std::string records_task(std::string_view request_json) {
  return Packer().put(static_cast<int>(TaskKind::records)).bytes.append(request_json);
}

std::string packed(const RecordsReply& reply) {
  Packer out;
  pack(out.put_text(reply.json).put_text(reply.workbook).put_text(reply.file), reply.report);
  return std::move(out.bytes);
}

RecordsReply unpack_reply(std::string_view bytes) {
  Unpacker in(bytes);
  return {in.text(), in.text(), in.text(), unpack_report(in)};
}

}  // namespace forkwise
