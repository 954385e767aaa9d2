// core/api for JavaScript. engine.ts declares what this file exports.
#include <emscripten/bind.h>
#include <emscripten/emscripten.h>

#include "core/api/book.hpp"
#include "core/api/simulation_json.hpp"
#include "core/api/worker.hpp"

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

/// Nodes and states come as two lists, since each call into JavaScript is slow.
Question question_of(const val& asked) {
  Question question{.explains = asked["explain"].as<bool>()};
  const auto states = emscripten::vecFromJSArray<std::string>(asked["states"]);
  for (std::string& node : emscripten::vecFromJSArray<std::string>(asked["nodes"]))
    question.evidence.push_back({std::move(node), states[question.evidence.size()]});
  for (const val& soft : emscripten::vecFromJSArray<val>(asked["likelihoods"]))
    question.evidence.push_back(
        {soft["node"].as<std::string>(), "", emscripten::vecFromJSArray<double>(soft["values"])});
  if (const val target = asked["target"]; !target.isUndefined())
    question.target = {target.as<std::string>(), asked["targetState"].as<std::string>()};
  if (const val method = asked["method"]; !method.isUndefined())
    question.method = static_cast<Method>(method.as<int>());
  if (const val samples = asked["samples"]; !samples.isUndefined()) question.draws = samples.as<Index>();
  return question;
}

Request request_of(const val& request) {
  Request result{.model = request["model"].as<std::string>(),
                 .scenario = request["scenario"].as<std::string>(),
                 .question = question_of(request["question"])};
  for (const val& setting : emscripten::vecFromJSArray<val>(request["set"]))
    result.set.push_back({setting["name"].as<std::string>(), setting["value"].as<std::string>()});
  return result;
}

val open_book(const std::string& bytes, const std::string& name) {
  return reply_of(Book::open(bytes, name), [](Book book) { return val(std::move(book)); });
}

val solve_book(Book& book, const val& request) { return reply_of(book.solve(request_of(request)), bytes_of); }

val report_book(Book& book, const val& request, Format format, ReportScope scope) {
  return reply_of(book.report(request_of(request), format, scope), bytes_of);
}

val save_book(Book& book, const val& request, const std::string& extension) {
  const std::optional<NetworkFormat> format = network_format_named("network." + extension);
  return reply_of(
      format ? book.as_network(request_of(request), *format) : book.as_workbook(request_of(request)),
      bytes_of);
}

val start_sensitivity(Book& book, const val& request, bool numbers, double spread, const val& map) {
  return reply_of(
      book.sensitivity(request_of(request), {numbers, spread, emscripten::vecFromJSArray<std::string>(map)}),
      [](std::unique_ptr<Sensitivity> work) { return val(std::move(work)); });
}

/// Returns whether it is done.
bool work_for(Sensitivity& work, double milliseconds) {
  for (const double deadline = emscripten_get_now() + milliseconds;
       !work.is_done() && emscripten_get_now() < deadline;)
    work.step();
  return work.is_done();
}

val sensitivity_json(const Sensitivity& work) { return bytes_of(work.json()); }

val start_simulation(Book& book, const val& request, double draws, double seed, const val& groups) {
  SimulateOptions options{static_cast<std::uint64_t>(draws), static_cast<std::uint64_t>(seed)};
  for (const val& group : emscripten::vecFromJSArray<val>(groups))
    options.groups.push_back(emscripten::vecFromJSArray<std::string>(group));
  return reply_of(book.simulate(request_of(request), options),
                  [](SimulationJob job) { return val(std::move(job)); });
}

val job_text(const SimulationJob& job) { return bytes_of(*job.text()); }
val next_task(SimulationJob& job) { return job.next_task().transform(bytes_of).value_or(val::undefined()); }
void accept_result(SimulationJob& job, std::string result) { job.simulation.accept(std::move(result)); }
bool is_job_done(const SimulationJob& job) { return job.simulation.is_done(); }
double draws_tried(const SimulationJob& job) { return static_cast<double>(job.simulation.tried()); }

val simulation_json(const SimulationJob& job) {
  return reply_of(job.conclusion(),
                  [&](const Summary& summary) { return bytes_of(to_json(job.workbook(), summary)); });
}

val do_task(Worker& worker, const std::string& task, const val& hear) {
  constexpr double milliseconds_apart = 150;
  double last_heard = emscripten_get_now();
  const Progress::Listener listener = [&](double fraction) {
    if (const double now = emscripten_get_now(); now - last_heard > milliseconds_apart) {
      last_heard = now;
      hear(fraction);
    }
    return true;
  };
  return reply_of(worker.work(task, Progress(listener)), bytes_of);
}

val task_on_records(const std::string& request) { return bytes_of(records_task(request)); }

val parts_of_reply(const std::string& bytes) {
  const RecordsReply reply = unpack_reply(bytes);
  val parts = val::object();
  parts.set("json", bytes_of(reply.json));
  parts.set("workbook", bytes_of(reply.workbook));
  parts.set("file", bytes_of(reply.file));
  return parts;
}

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  emscripten::enum_<Format>("Format")
      .value("text", Format::text)
      .value("html", Format::html)
      .value("svg", Format::svg)
      .value("csv", Format::csv)
      .value("xlsx", Format::xlsx);
  emscripten::enum_<ReportScope>("Scope")
      .value("answer", ReportScope::answer)
      .value("summary", ReportScope::summary)
      .value("everything", ReportScope::everything);
  emscripten::class_<Book>("Book")
      .function("solve", &solve_book)
      .function("report", &report_book)
      .function("save", &save_book)
      .function("sensitivity", &start_sensitivity)
      .function("simulate", &start_simulation);
  emscripten::class_<Sensitivity>("Sensitivity")
      .function("workFor", &work_for)
      .function("json", &sensitivity_json);
  emscripten::class_<SimulationJob>("SimulationJob")
      .function("text", &job_text)
      .function("nextTask", &next_task)
      .function("accept", &accept_result)
      .function("isDone", &is_job_done)
      .function("tried", &draws_tried)
      .function("json", &simulation_json);
  emscripten::class_<Worker>("Worker")
      .constructor<>()
      .function("load", &Worker::load)
      .function("beginLoading", &Worker::begin_loading)
      .function("loadMore", &Worker::load_more)
      .function("shedText", &Worker::shed_text)
      .function("missesText", &Worker::misses_text)
      .function("work", &do_task);
  emscripten::function("recordsTask", &task_on_records);
  emscripten::function("unpackReply", &parts_of_reply);
  emscripten::constant("largestRecords", static_cast<double>(limits::records_bytes));
  emscripten::constant("mostDraws", static_cast<double>(limits::draws));
  emscripten::function("open", &open_book);
}

}  // namespace forkwise
