#include "ui/workbench.hpp"

#include "core/io/workbook_file.hpp"
#include "ui/exports.hpp"
#include "ui/panels/top_bar.hpp"
#include "ui/widgets/buttons.hpp"

namespace forkwise::ui {

void Workbench::tell(Msg message, std::initializer_list<Argument> arguments, bool is_complaint) {
  toast_ = {ui_.words(message, arguments), is_complaint};
}

void Workbench::start(Workbook workbook, const Origin& origin,
                      const std::function<void(Workspace&)>& prepare) {
  leave([this, workbook = std::move(workbook), origin, prepare]() mutable {
    ui_.entry.cancel();
    ui_.menu = {};
    ui_.focus = 0;
    dialog_ = {};
    toast_.reset();
    commands_.clear();
    shows_gallery_ = false;
    ui_.platform.start_workbook(origin);
    const bool is_new = workbook.models.empty() && origin.file.empty() && origin.kept_id.empty();
    if (is_new && ui_.platform.locale().mark == DecimalMark::comma)
      workbook.style.separators = Separators::space_comma;
    workspace_ = std::make_unique<Workspace>(ui_, workbook);
    workspace_->session.complain = [this](std::string text) { toast_ = {std::move(text), true, true}; };
    workspace_->session.inform = [this](std::string text) { toast_ = {std::move(text), false, true}; };
    workspace_->session.show_dialog = [this](Dialog dialog) { dialog_ = std::move(dialog); };
    workspace_->session.import_register = [this](Sheetful sheet) {
      import_register(std::move(sheet), ui_.words(Msg::risk_register));
    };
    workspace_->session.ask_for_records = [this](Wish wish) { show_data_screen(wish); };
    if (prepare) prepare(*workspace_);
  });
}

void Workbench::leave(std::function<void()> then) { leaving_ = std::move(then); }

/// Waits to hear that the open workbook is kept, and asks the user if it is not.
void Workbench::go_on_leaving() {
  if (!leaving_) return;
  flush();
  if (workspace_ && workspace_->autosave.state(workspace_->session) == Autosave::State::keeping) return;
  const std::function<void()> then = std::exchange(leaving_, {});
  if (!would_lose_work()) return then();
  const auto discard = [this, then] {
    workspace_->autosave.note_saved_to_file(workspace_->session.revision());
    leave(then);
  };
  dialog_ = question_dialog(ui_, Msg::unsaved_title, Msg::unsaved_text,
                            {.id = Msg::discard_changes, .run = discard},
                            {.id = Msg::save, .run = [this] { save(Saving::workbook); }});
}

void Workbench::flush() {
  if (!workspace_) return;
  if (ui_.entry.request().commit) ui_.entry.commit();
  workspace_->session.settle();
  workspace_->autosave.update(workspace_->session, true);
}

void Workbench::confirm_kept(bool succeeded, const std::string& cause) {
  if (!workspace_) return;
  const bool was_failing = workspace_->autosave.state(workspace_->session) == Autosave::State::failed;
  workspace_->autosave.confirm(succeeded);
  if (!succeeded && !was_failing) tell(Msg::cannot_keep, {{"cause", cause}}, true);
}

void Workbench::save(Saving saving) {
  const Workbook& book = workspace_->session.history().now();
  revision_being_saved_ = workspace_->session.revision();
  ui_.platform.save_file(file_name(book.title, ".fw.json"), write_workbook(book), saving);
}

void Workbench::confirm_saved() {
  if (workspace_) workspace_->autosave.note_saved_to_file(revision_being_saved_);
}

std::string Workbench::title() const {
  const bool has_title = !shows_gallery_ && !workspace_->session.book().title.empty();
  return has_title ? workspace_->session.book().title + " – Forkwise" : "Forkwise";
}

Commands Workbench::own_commands() {
  Session* session = shows_gallery_ ? nullptr : &workspace_->session;
  const bool is_open = session != nullptr;
  const bool is_dark = ui_.canvas.theme == Theme::dark;
  Commands commands{
      {Msg::gallery, Icon::layout_grid, {}, [this] { shows_gallery_ = true; }, is_open},
      {Msg::back_to_workbook, Icon::undo_2, {}, [this] { shows_gallery_ = false; }, !is_open && workspace_},
      {Msg::new_workbook, Icon::file_plus, {}, [this] { start({}, {}); }},
      {Msg::open, Icon::folder_open, ctrl(ImGuiKey_O), [this] { ui_.platform.choose_file(); }},
      {Msg::save, Icon::save, ctrl(ImGuiKey_S), [this] { save(Saving::workbook); }, is_open},
      {Msg::save_as,
       Icon::none,
       {ImGuiKey_S, true, true},
       [this] { save(Saving::workbook_as); },
       is_open && ui_.platform.saves_in_place()},
      {Msg::undo, Icon::undo_2, ctrl(ImGuiKey_Z), [session] { session->undo(); },
       is_open && session->history().can_undo()},
      {Msg::redo, Icon::redo_2, ctrl(ImGuiKey_Y), [session] { session->redo(); },
       is_open && session->history().can_redo()},
      {Msg::commands, Icon::search, ctrl(ImGuiKey_K), [this] { ui_.menu.open_palette(commands_); }}};
  append(commands, {{Msg::settings,
                     Icon::settings_2,
                     {},
                     [this, session] { dialog_ = settings_dialog(*session); },
                     is_open},
                    {Msg::forget_rows,
                     Icon::trash_2,
                     {},
                     [session] { session->edit(Shared<KeptRecords>()); },
                     is_open && !session->book().records->text.empty()},
                    {is_dark ? Msg::light_theme : Msg::dark_theme, Icon::sun_moon, {}, [this, is_dark] {
                       ui_.platform.choose_theme(is_dark ? Theme::light : Theme::dark);
                     }}});
  return commands;
}

/// While text is being typed, most keys are its own.
void Workbench::run_shortcut() {
  if (!ui_.input.key) return;
  const Key key = *ui_.input.key == Key{ImGuiKey_Z, true, true} ? ctrl(ImGuiKey_Y) : *ui_.input.key;
  const bool is_about_files = key.code == ImGuiKey_S || key.code == ImGuiKey_O || key.code == ImGuiKey_K;
  const bool links = key.code == ImGuiKey_E;
  const bool undoes =
      (key.code == ImGuiKey_Z || key.code == ImGuiKey_Y) && ui_.entry.text() == ui_.entry.request().text;
  if (ui_.entry.is_open() && !(key.ctrl && (is_about_files || links || undoes))) return;
  const auto command = std::ranges::find_if(
      commands_, [&](const Command& each) { return each.key == key && each.enabled && each.key_is_live; });
  if (command == commands_.end()) return;
  ui_.entry.commit();
  ui_.input.key.reset();
  ui_.later(command->run);
}

void Workbench::draw_toast() {
  if (!toast_) return;
  const double now = ui_.platform.milliseconds();
  const std::size_t revision = workspace_ ? workspace_->session.revision() : 0;
  if (toast_->until == 0) toast_->until = now + (toast_->is_complaint ? 12'000 : 5'000);
  // The edit that it speaks of may be applied only after its first frame.
  if (toast_->frames++ < 2) toast_->revision = revision;
  if (now >= toast_->until || (toast_->is_about_edit && revision != toast_->revision)) return toast_.reset();
  const Box screen = Ui::screen();
  const float width =
      std::min({ui_.canvas.width_of(toast_->text, fonts::body) + 2, 520.0F, screen.width - 110});
  const float height = ui_.canvas.height_of(toast_->text, width, fonts::body);
  const Box box{std::round((screen.width - width - 86) / 2), screen.height - height - 84, width + 86,
                height + 24};
  const Layer layer("toast", box);
  ui_.canvas.card(box, 10, true);
  ui_.canvas.icon(toast_->is_complaint ? Icon::circle_alert : Icon::check, {box.x + 22, box.y + 22},
                  toast_->is_complaint ? Ink::danger : Ink::accent);
  ui_.canvas.paragraph({box.x + 40, box.y + 12, width, height}, toast_->text, fonts::body, Ink::text);
  ui_.describe({.role = Role::alert, .box = box, .value = toast_->text});
  button(ui_, {.id = Msg::dismiss, .icon = Icon::x, .run = [this] { toast_.reset(); }},
         {box.right() - 38, box.y + 6, 32, 32}, Look::icon);
}

void Workbench::draw() {
  // What lies over the rest has the keys, though it is drawn last.
  const bool is_covered = dialog_ || ui_.menu.is_open();
  const bool menu_has_keys = ui_.menu.is_open();
  Input held_back = is_covered ? std::exchange(ui_.input, {.activated = ui_.input.activated}) : Input{};
  {
    const Layer window("workbench", Ui::screen());
    Box area = Ui::screen();
    ui_.canvas.fill(area, Ink::surface);
    commands_ = own_commands();
    draw_top_bar(ui_, shows_gallery_ ? nullptr : &workspace_->session, commands_, cut_top(area, 48));
    if (shows_gallery_) {
      gallery_.draw(ui_, area, [this](const Kind& kind) {
        if (kind.blank == nullptr) return show_data_screen(Wish::learn);
        start({}, {}, [&kind](Workspace& fresh) { add_blank_model(fresh.session, kind); });
      });
    } else {
      workspace_->draw(area);
      append(commands_, std::move(workspace_->session.commands));
    }
  }
  if (!is_covered) run_shortcut();
  if (is_covered && !menu_has_keys) ui_.input = held_back;
  shows_data_screen_ = false;
  if (dialog_) {
    dialog_([this] {
      dialog_ = {};
      ui_.focus = focus_before_dialog_;
    });
  } else if (!menu_has_keys) {
    focus_before_dialog_ = ui_.focus;
  }
  draw_toast();
  if (menu_has_keys) ui_.input = std::move(held_back);
  ui_.menu.draw(ui_);
}

FrameResult Workbench::frame(Input input, bool will_be_seen) {
  const bool has_key = input.key.has_value();
  ui_.input = std::move(input);
  ui_.will_be_seen = will_be_seen;
  go_on_leaving();
  ui_.begin_frame();
  if (workspace_) {
    workspace_->session.begin_frame();
    workspace_->session.settle();
  }
  const auto snapshot = [&] {
    return std::tuple(ui_.focus, ui_.entry.request().owner, ui_.entry.input().revision, ui_.menu.is_open(),
                      workspace_ ? workspace_->session.result() : nullptr,
                      workspace_ ? workspace_->session.revision() : 0);
  };
  const auto before = snapshot();
  draw();
  ui_.end_frame();

  FrameResult result{.took_key = has_key && !ui_.input.key};
  if (workspace_) workspace_->session.settle();
  for (const auto& action : ui_.take_deferred()) {
    action();
    if (workspace_) workspace_->session.settle();
    result.is_unsettled = true;
  }
  result.is_unsettled = result.is_unsettled || result.took_key || before != snapshot() ||
                        (workspace_ && workspace_->session.wanted());
  const auto wake_in = [&](double delay) {
    result.wake_in = std::min(result.wake_in.value_or(delay), delay);
  };
  if (toast_) wake_in(std::max(0.0, toast_->until - ui_.platform.milliseconds()));
  if (ui_.has_more_work) wake_in(0);
  if (leaving_) result.is_unsettled = true;
  if (!workspace_) return result;
  if (const auto wait = workspace_->autosave.update(workspace_->session)) wake_in(*wait);
  if (will_be_seen && workspace_->variables.marks.search(ui_.platform)) wake_in(0);
  return result;
}

}  // namespace forkwise::ui
