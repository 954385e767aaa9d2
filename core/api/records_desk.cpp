#include "core/api/records_desk.hpp"

#include "core/io/image_file.hpp"
#include "core/io/json_text.hpp"
#include "core/io/records_formats.hpp"
#include "core/io/workbook_file.hpp"
#include "core/io/xlsx.hpp"
#include "core/limits.hpp"
#include "core/report/places.hpp"
#include "core/report/render.hpp"
#include "core/text/nearest.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

std::string preview_json(const Preview& preview) {
  JsonText out;
  out.open_object(JsonText::Layout::line_each);
  out.key("rows").number(static_cast<double>(preview.rows));
  out.key("notes").texts(preview.notes);
  out.key("sheets").texts(preview.sheets);
  out.objects("columns", preview.columns, [&](const ColumnProfile& column) {
    out.key("name").text(column.name);
    out.key("type").text(column_type_names.at(static_cast<std::size_t>(column.type)));
    out.key("identifier").flag(column.is_identifier);
    out.key("missing").number(static_cast<double>(column.missing));
    out.key("distinct").number(static_cast<double>(column.distinct));
  });
  out.close();
  return std::move(out).finish() + "\n";
}

Report preview_report(const Preview& preview) {
  const Words words;
  Listing listing{
      {words(Msg::column), words(Msg::column_type), words(Msg::missing_heading), words(Msg::column_holds)}};
  for (const ColumnProfile& column : preview.columns) {
    listing.rows.push_back({{column.name},
                            {words(type_title(column.type, column.is_identifier))},
                            {words.count(column.missing), static_cast<double>(column.missing)},
                            {contents_of(words, column)}});
  }
  return {{Paragraph{size_of(words, preview)}, std::move(listing)}};
}

}  // namespace

bool RecordsDesk::let_go_of_bytes() {
  // Every preview lists the sheets of an .xlsx file.
  if (!records_ || is_xlsx(bytes_)) return false;
  bytes_ = {};
  has_let_go_ = true;
  return true;
}

Reply<const Records*> RecordsDesk::read(const std::string& name, const ReadingOptions& options,
                                        Progress progress) {
  if (!records_ || options != used_) {
    misses_bytes_ = has_let_go_;
    if (misses_bytes_) return std::unexpected(std::string());
    records_.reset();
    auto found = read_records(bytes_, name, options, progress);
    if (!progress.reach(1)) return std::unexpected(std::string());
    if (!found) return std::unexpected(Words{}(found.error()));
    used_ = options;
    records_ = std::move(*found);
  }
  notes_.clear();
  std::ranges::transform(records_->notes, std::back_inserter(notes_), Words{});
  return &*records_;
}

Reply<const Records*> RecordsDesk::records(const RecordsRequest& request, Progress progress,
                                           std::span<const std::pair<std::string, ColumnType>> needed) {
  if (is_image(bytes_)) return std::unexpected(Words{}(Msg::image_is_for_cutoff));
  ReadingOptions options{
      .encoding = request.encoding,
      .sheet = request.sheet,
      .mark = static_cast<DecimalMark>(option_among(request.decimal, decimal_names, 0).value_or(0))};
  if (request.header == "yes" || request.header == "no") options.has_header = request.header == "yes";
  for (const auto& [name, type] : request.types) {
    const auto place = option_among(type, column_type_names, 0);
    if (!place) return std::unexpected(place.error());
    options.types.emplace_back(name, static_cast<ColumnType>(*place));
  }
  const auto found = read(request.name, options, progress);
  if (!found) return found;
  // Names are checked, and spelled as the file has them, only now that it has been read.
  const auto given = std::exchange(options.types, {});
  bool differs = false;
  const auto set_type = [&](Index place, ColumnType type) {
    const Column& column = (*found)->columns[place];
    std::erase_if(options.types, [&](const auto& each) { return each.first == column.name; });
    options.types.emplace_back(column.name, type);
    differs = differs || column.type != type;
  };
  for (const auto& [name, type] : given) {
    const auto place = column_named(**found, name);
    if (!place) return std::unexpected(place.error());
    set_type(*place, type);
  }
  for (const auto& [name, type] : needed) {
    if (const Index place = (*found)->find(name); place != none && (*found)->columns[place].type != type)
      set_type(place, type);
  }
  return differs ? read(request.name, options, progress.part(1, 1)) : found;
}

Preview RecordsDesk::preview_of(const Records& found) const {
  Preview seen{.rows = found.rows, .sheets = sheet_names(bytes_), .sheet = found.sheet, .notes = notes_};
  for (const Column& column : found.columns) seen.columns.push_back(profile_of(column));
  return seen;
}

Reply<Preview> RecordsDesk::preview(const RecordsRequest& request, Progress progress) {
  if (is_image(bytes_)) {
    return read_image(bytes_).transform_error(Words{}).transform(
        [](const Picture& picture) { return Preview{std::size_t{picture.width} * picture.height, true}; });
  }
  return records(request, progress).transform([&](const Records* found) { return preview_of(*found); });
}

Reply<RecordsReply> RecordsDesk::answer(const RecordsRequest& request, Progress progress) {
  if (request.aim == "classifier") return classifier_from(*this, request, progress);
  if (request.aim == "cutoff") return cutoff_from(*this, request, progress);
  if (request.aim == "network") return network_from(*this, request, progress);
  if (request.aim == "predict" || (request.aim == "check" && !is_image(bytes_)))
    return predictions_for(*this, request, progress);
  if (request.aim == "text") {
    misses_bytes_ = has_let_go_;
    std::string decoded;
    const auto text =
        is_xlsx(bytes_)
            ? xlsx_as_csv(bytes_, request.sheet)
            : decode_records(bytes_, request.encoding, decoded).transform([](std::string_view all) {
                return std::string(all);
              });
    return text.transform_error(Words{}).transform(
        [](const std::string& all) { return RecordsReply{.file = all}; });
  }
  return preview(request, progress).transform([](const Preview& seen) {
    return RecordsReply{.json = preview_json(seen), .file = seen.packed(), .report = preview_report(seen)};
  });
}

Reply<Index> column_named(const Records& records, const std::string& name) {
  if (const Index place = records.find(name); place != none) return place;
  std::vector<std::string> names;
  for (const Column& column : records.columns) names.push_back(column.name);
  const Words words;
  const auto near = nearest(name, std::vector<std::string_view>(names.begin(), names.end()));
  return std::unexpected(words(near ? Msg::no_such_column_near : Msg::no_such_column,
                               {{"name", name}, {"near", near.value_or("")}, {"known", words.list(names)}}));
}

Reply<std::size_t> option_among(const std::string& value, std::span<const std::string_view> names,
                                std::size_t usual) {
  if (value.empty()) return usual;
  if (const auto found = std::ranges::find(names, folded(value)); found != names.end())
    return found - names.begin();
  return std::unexpected(Words{}(
      Msg::not_an_option,
      {{"name", value}, {"known", join(std::vector<std::string>(names.begin(), names.end()), ", ")}}));
}

Reply<std::shared_ptr<const Result>> result_or_problem(const Workbook& workbook, const Model& model) {
  auto result = Solver().solve(workbook, model, {.patience = 0});
  if (result->problems.empty()) return result;
  return std::unexpected(to_text(notice_of(workbook, result->problems.front(), {})));
}

Reply<std::shared_ptr<const Result>> first_result(const std::string& text, bool (*is_of_kind)(const Model&),
                                                  Msg if_none) {
  return read_workbook(text, {}).and_then(
      [&](const Workbook& workbook) -> Reply<std::shared_ptr<const Result>> {
        const auto model = std::ranges::find_if(workbook.models, is_of_kind);
        if (model == workbook.models.end()) return std::unexpected(Words{}(if_none));
        return result_or_problem(workbook, *model);
      });
}

Reply<std::string> with_rows(Workbook workbook, const Records& records, const RecordsRequest& request) {
  if (request.keeps_rows) {
    const bool is_too_large =
        2.0 * static_cast<double>(records.rows) * static_cast<double>(records.columns.size()) >
        limits::kept_record_bytes;
    KeptRecords kept{request.name, is_too_large ? "" : write_records(records)};
    if (is_too_large || kept.text.size() > limits::kept_record_bytes)
      return std::unexpected(
          Words{}(Msg::rows_too_many_to_keep, {{"limit", format_count(limits::kept_record_bytes >> 20U)}}));
    workbook.records = std::move(kept);
  }
  return write_workbook(workbook);
}

}  // namespace forkwise
