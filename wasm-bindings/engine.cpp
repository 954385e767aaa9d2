// core/api for JavaScript. engine.ts declares what this file exports.
#include <emscripten/bind.h>

#include "core/api/book.hpp"

namespace forkwise {
namespace {

using emscripten::val;

/// As bytes, because Embind's strings drop the byte order mark that starts a CSV report.
val bytes_of(const std::string& text) {
  return val(emscripten::typed_memory_view(text.size(), text.data())).call<val>("slice");
}

template <class T, class Convert>
val reply_of(Reply<T> reply, const Convert& convert) {
  val object = val::object();
  if (reply) {
    object.set("value", convert(std::move(*reply)));
  } else {
    object.set("error", reply.error());
  }
  return object;
}

Request request_of(const val& request) {
  Request result{.model = request["model"].as<std::string>()};
  for (const val& setting : emscripten::vecFromJSArray<val>(request["set"]))
    result.set.push_back({setting["name"].as<std::string>(), setting["value"].as<std::string>()});
  return result;
}

val open_book(const std::string& bytes, const std::string& name) {
  return reply_of(Book::open(bytes, name), [](Book book) { return val(std::move(book)); });
}

val solve_book(Book& book, const val& request) { return reply_of(book.solve(request_of(request)), bytes_of); }

val report_book(Book& book, const val& request, Format format, Scope scope) {
  return reply_of(book.report(request_of(request), format, scope), bytes_of);
}

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  emscripten::enum_<Format>("Format")
      .value("text", Format::text)
      .value("html", Format::html)
      .value("svg", Format::svg)
      .value("csv", Format::csv);
  emscripten::enum_<Scope>("Scope")
      .value("answer", Scope::answer)
      .value("summary", Scope::summary)
      .value("everything", Scope::everything);
  emscripten::class_<Book>("Book").function("solve", &solve_book).function("report", &report_book);
  emscripten::function("open", &open_book);
}

}  // namespace forkwise
