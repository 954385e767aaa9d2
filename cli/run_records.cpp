#include <iostream>
#include "cli/run.hpp"
#include "core/api/records_desk.hpp"
#include "core/io/image_file.hpp"
#include "core/text/unicode.hpp"
#include "host/files.hpp"

namespace forkwise {
namespace {

bool ends_in(const std::string& name, std::string_view extension) {
  return folded(name).ends_with(extension);
}

bool fits_chain(const RecordsRequest& request) {
  return request.aim == "forecast" || request.aim == "hidden";
}

/// The format of a report that a file's name gives, if any.
std::string report_format_of(const std::string& name) {
  const auto is_named = [&](std::string_view format) { return ends_in(name, "." + std::string(format)); };
  const auto found = std::ranges::find_if(report_format_names, is_named);
  return found == report_format_names.end() ? "" : std::string(*found);
}

/// The extensions that the verb's -o takes, if its name has none of them.
std::optional<Msg> fault_in_output(const Options& options, bool of_image) {
  const std::string& out = options.output;
  const std::string& aim = options.records.aim;
  if (aim == "predict" && of_image)
    return ends_in(out, ".png") ? std::nullopt : std::optional(Msg::cli_mask_name);
  if (out.empty()) return std::nullopt;
  if (aim == "predict")
    return ends_in(out, ".csv") || ends_in(out, ".xlsx") ? std::nullopt
                                                         : std::optional(Msg::cli_predictions_name);
  if (ends_in(out, ".json") || (aim == "network" && network_format_named(out)) ||
      (of_image && ends_in(out, ".png")))
    return std::nullopt;
  if (fits_chain(options.records))
    return report_format_of(out).empty() ? std::optional(Msg::cli_fitted_name) : std::nullopt;
  return aim == "network" ? Msg::cli_network_name : Msg::cli_workbook_name;
}

Reply<std::string> output_of(const Options& options, const RecordsRequest& request, const RecordsReply& reply,
                             RecordsDesk& desk) {
  if (request.aim == "predict" || (fits_chain(request) && !request.format.empty())) return reply.file;
  if (ends_in(options.output, ".png"))
    return desk.answer({.aim = "predict", .workbook = reply.workbook}).transform([](RecordsReply mask) {
      return std::move(mask.file);
    });
  const std::optional<NetworkFormat> format = network_format_named(options.output);
  if (!format) return reply.workbook;
  return Book::open(reply.workbook, "").and_then([&](Book book) { return book.as_network({}, *format); });
}

}  // namespace

int run_on_records(const Options& options) {
  const Words words;
  RecordsRequest request = options.records;
  request.name = options.file;
  for (const std::string& input : {options.file, options.model_file}) {
    if (std::error_code ignored; std::filesystem::equivalent(input, options.output, ignored))
      return fail(options.output, words(Msg::cli_overwrites_input), bad_usage);
  }
  if (!options.model_file.empty()) {
    auto text = read_file(options.model_file)
                    .and_then([&](const std::string& bytes) { return Book::open(bytes, options.model_file); })
                    .and_then([&](Book book) { return book.as_workbook(options.request); });
    if (!text) return fail(options.model_file, text.error());
    request.workbook = std::move(*text);
  }
  const auto bytes = read_file(options.file);
  if (!bytes) return fail(options.file, bytes.error());
  if (const auto fault = fault_in_output(options, is_image(*bytes)))
    return fail(options.output.empty() ? "forkwise" : options.output, words(*fault), bad_usage);
  if (options.json && !options.output.empty() && request.aim == "predict")
    return fail("forkwise", words(Msg::cli_json_or_output), bad_usage);
  request.format = ends_in(options.output, ".xlsx") ? "xlsx" : "csv";
  if (options.json) request.format = "json";
  if (fits_chain(request)) request.format = report_format_of(options.output);

  RecordsDesk desk(*bytes);
  const auto reply = desk.answer(request);
  if (!reply) {
    const bool needs_encoding = reply.error() == words(Msg::needs_encoding);
    return fail(options.file, reply.error() + (needs_encoding ? " " + words(Msg::cli_give_encoding) : ""));
  }
  for (const std::string& note : desk.notes()) std::cerr << options.file << ": " << on_one_line(note) << '\n';
  if (!options.output.empty()) {
    const auto content = output_of(options, request, *reply, desk);
    if (!content) return fail(options.file, content.error());
    if (const auto written = write_file(options.output, *content); !written)
      return fail(options.output, written.error());
  }
  if (options.json) {
    std::cout << reply->json;
  } else if (request.aim != "predict") {
    std::cout << rendered(reply->report, Format::text, "");
  } else if (options.output.empty()) {
    std::cout << reply->file;
  }
  return std::cout.flush() ? 0 : bad_input;
}

}  // namespace forkwise
