// What the workbench does with a file, by its kind.
#include "core/api/job.hpp"
#include "core/io/network_file.hpp"
#include "core/io/open.hpp"
#include "core/io/records_signs.hpp"
#include "core/io/register_sheet.hpp"
#include "core/io/workbook_file.hpp"
#include "core/io/xlsx.hpp"
#include "ui/workbench.hpp"

namespace forkwise::ui {
namespace {

bool is_blank(const Model& model) {
  const auto* risks = model.as<Register>();
  return risks != nullptr &&
         std::ranges::all_of(risks->causes, [](const Cause& cause) { return cause == Cause{}; });
}

}  // namespace

void Workbench::fail_to_open(const std::string& name, const std::string& cause) {
  dialog_ = message_dialog(ui_, Msg::cannot_open, name + ": " + cause);
}

void Workbench::open(std::string_view bytes, const std::string& name, const Origin& origin) {
  if (takes_as_records(bytes, name, bytes.size())) return open_records(bytes, name);
  if (is_xlsx(bytes)) return open_spreadsheet(bytes, name);
  if (is_foreign(bytes) || network_format_of(bytes, name)) return import(bytes, name);
  if (is_sheet(bytes, name)) return open_sheet(bytes, name, true);
  auto workbook = open_file(bytes, name, ui_.words);
  workbook ? start(std::move(*workbook), origin) : fail_to_open(name, workbook.error());
}

void Workbench::open_sheet(std::string_view text, const std::string& name, bool may_be_records) {
  auto sheet = read_sheetful(text);
  const bool wants_register = workspace_ && !shows_gallery_ && workspace_->session.result() &&
                              is_blank(workspace_->session.result()->model);
  if (sheet && (wants_register || looks_like_register(*sheet)))
    return import_register(std::move(*sheet), stem_of(name));
  if (may_be_records && sheet && looks_like_records(*sheet)) return open_records(text, name);
  auto workbook = open_file(text, name, ui_.words, ui_.platform.locale().mark);
  if (!workbook) return fail_to_open(name, workbook.error());
  if (shows_gallery_)
    return start(std::move(*workbook), {}, [](Workspace& fresh) { fresh.autosave.keep_unchanged(); });
  workspace_->session.add_model(workbook->models.front().name, workbook->models.front().body);
}

/// It opens as a new workbook, so that saving does not replace the other program's file.
void Workbench::import(std::string_view bytes, const std::string& name) {
  ui_.platform.run_task(
      std::make_shared<const std::string>(bytes), import_task(name),
      [this, name](const Reply<std::string>& text) {
        auto workbook =
            text.and_then([&](const std::string& converted) { return read_workbook(converted, ui_.words); });
        if (!workbook) return fail_to_open(name, workbook.error());
        start(std::move(*workbook), {}, [](Workspace& fresh) { fresh.autosave.keep_unchanged(); });
      });
}

/// Into the blank register that is showing, or else as a new model.
void Workbench::import_register(Sheetful sheet, const std::string& name) {
  const std::string title = sheet.title.empty() ? name : sheet.title;
  dialog_ = register_dialog(ui_, std::move(sheet), [this, title](Register risks) {
    const ModelBody body = Shared<Register>(std::move(risks));
    if (shows_gallery_)
      return start({.title = title}, {},
                   [title, body](Workspace& fresh) { fresh.session.add_model(title, body); });
    Session& session = workspace_->session;
    const bool fills_blank = session.result() && is_blank(session.result()->model);
    fills_blank ? session.edit(ReplaceModel{session.result()->model.id, body})
                : session.add_model(title, body);
  });
}

bool Workbench::takes_as_records(std::string_view start, const std::string& name, std::size_t size) const {
  return holds_only_records(start, name, size) ||
         (shows_data_screen_ &&
          (is_xlsx(start) || (is_sheet(start, name) && !network_format_of(start, name))));
}

void Workbench::open_records(std::string_view bytes, const std::string& name) {
  ui_.platform.hold_records(bytes);
  open_held_records(name);
}

/// It may hold a payoff table or a risk register as well as records.
void Workbench::open_spreadsheet(std::string_view bytes, const std::string& name) {
  const auto file = std::make_shared<const std::string>(bytes);
  ui_.platform.run_task(file, sheet_text_task(), [this, file, name](const Reply<std::string>& text) {
    if (!text) return fail_to_open(name, text.error());
    const auto sheet = read_sheetful(*text);
    const bool is_model = sheet && (looks_like_register(*sheet) || !looks_like_records(*sheet));
    is_model ? open_sheet(*text, stem_of(name) + ".csv", false) : open_records(*file, name);
  });
}

}  // namespace forkwise::ui
