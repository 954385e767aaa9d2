#include "ui/learning/data_screen.hpp"

#include <ranges>

#include "core/io/open.hpp"
#include "core/io/records_file.hpp"
#include "core/io/workbook_file.hpp"
#include "core/simulation/packet.hpp"
#include "ui/exports.hpp"
#include "ui/widgets/dialog.hpp"

namespace forkwise::ui {

namespace {

void set_type(RecordsRequest& request, const std::string& name, ColumnType type) {
  std::erase_if(request.types, [&](const auto& each) { return each.first == name; });
  request.types.emplace_back(name, column_type_names.at(static_cast<std::size_t>(type)));
}

/// One with other classes would lose the losses, and so stands beside the old one.
bool can_succeed(const Learned& fresh, const Learned& old) {
  return fresh.cutoff.has_value() == old.cutoff.has_value() &&
         fresh.predictor.target == old.predictor.target &&
         std::ranges::is_permutation(fresh.predictor.classes, old.predictor.classes);
}

}  // namespace

void DataScreen::begin(Wish wish, const Session* session) {
  stop();
  wish_ = wish;
  current_ = {};
  if (session != nullptr && session->result()) current_ = session->result()->workbook();
}

void DataScreen::find_file(const KeptRecords& kept) {
  const Classifier* classifier = wish_ != Wish::learn ? current_.models.front().as<Classifier>() : nullptr;
  const bool holds_source = classifier != nullptr && classifier->learned->source == choices_.request.name;
  if (!kept.text.empty() && !(holds_source && preview_)) {
    ui_.platform.hold_records(kept.text);
    choices_ = {.request = {.name = kept.name, .compares = true}};
    preview_.reset();
  } else if (classifier != nullptr && !holds_source) {
    choices_ = {};
    preview_.reset();
  }
  choices_.request.keeps_rows = !kept.text.empty() && kept.name == choices_.request.name;
  failure_.clear();
  if (classifier != nullptr) follow_model(*classifier);
  if (!choices_.request.name.empty()) read(true);
}

void DataScreen::follow_model(const Classifier& classifier) {
  const Learned& learned = *classifier.learned;
  choices_.goal = learned.cutoff ? DataChoices::Goal::cutoff : DataChoices::Goal::classifier;
  if (learned.cutoff) {
    choices_.request.column = learned.predictor.attributes.front().name;
    choices_.cut_groups = learned.predictor.target;
  } else {
    const ClassMethod method =
        learned.records.empty() ? learned.predictor.method : learned.records.front().method;
    choices_.request.target = learned.predictor.target;
    choices_.request.method = class_method_names.at(static_cast<std::size_t>(method));
  }
}

void DataScreen::open(const std::string& name) {
  choices_ = {.goal = choices_.goal, .request = {.name = name, .compares = true}};
  if (wish_ != Wish::learn) follow_model(*current_.models.front().as<Classifier>());
  preview_.reset();
  read(true);
}

bool DataScreen::follow_types(const Preview& preview) {
  const Learned& learned = *current_.models.front().as<Classifier>()->learned;
  const std::vector<Attribute>& attributes = learned.predictor.attributes;
  if (learned.cutoff ||
      !std::ranges::contains(preview.columns, learned.predictor.target, &ColumnProfile::name))
    return false;
  bool has_changed = false;
  for (const ColumnProfile& column : preview.columns) {
    const auto known = std::ranges::find(attributes, column.name, &Attribute::name);
    ColumnType type = column.name == learned.predictor.target ? ColumnType::category : ColumnType::left_out;
    if (known != attributes.end()) type = known->is_number() ? ColumnType::number : ColumnType::category;
    if (type == column.type) continue;
    set_type(choices_.request, column.name, type);
    has_changed = true;
  }
  return has_changed;
}

void DataScreen::read(bool is_new) {
  RecordsRequest request = choices_.request;
  request.aim = wish_ == Wish::score ? "check" : "describe";
  if (wish_ == Wish::score) request.workbook = write_workbook(current_);
  run(Msg::reading_records, request, [this, is_new](const RecordsReply& reply) {
    const Preview& preview = preview_.emplace(Preview::unpack(reply.file));
    fit_choices(choices_, preview);
    if (is_new && wish_ == Wish::learn_again && follow_types(preview)) read();
  });
  is_retyping_ = preview_.has_value();
}

void DataScreen::run(Msg doing, const RecordsRequest& request, std::function<void(RecordsReply)> then) {
  doing_ = doing;
  is_retyping_ = false;
  failure_.clear();
  ui_.platform.run_on_records(records_task(to_json(request)),
                              [this, then = std::move(then)](const Reply<std::string>& bytes) {
                                const bool was_reading = std::exchange(doing_, {}) == Msg::reading_records;
                                if (bytes) return then(unpack_reply(*bytes));
                                if (was_reading) preview_.reset();
                                failure_ = bytes.error();
                                shows_failure_ = true;
                              });
}

void DataScreen::stop() {
  ui_.platform.stop_records_task();
  if (std::exchange(doing_, {}) != Msg::reading_records) return;
  preview_.reset();
  choices_.request.name.clear();
}

void DataScreen::learn() {
  using Goal = DataChoices::Goal;
  RecordsRequest request = choices_.request;
  request.aim = std::array{"classifier", "network", "cutoff"}.at(static_cast<std::size_t>(choices_.goal));
  const bool carries_on = wish_ == Wish::learn_again && choices_.goal != Goal::network;
  if (choices_.goal == Goal::cutoff) request.target = choices_.cut_groups;
  if (choices_.goal == Goal::network) request.method = choices_.search;
  if (choices_.hidden_states > 0 && choices_.search != "given")
    request.hidden = {{ui_.words(Msg::hidden_cause), format_exact(choices_.hidden_states)}};
  for (const auto& [from, to, is_required] : choices_.rules)
    (is_required ? request.required : request.forbidden).emplace_back(from, to);
  if (carries_on || request.method == "given") request.workbook = write_workbook(current_);
  run(Msg::learning_records, request, [this, carries_on](RecordsReply reply) {
    auto workbook = read_workbook(reply.workbook, ui_.words);
    if (!workbook) return static_cast<void>(failure_ = workbook.error());
    const auto* classifier = workbook->models.front().as<Classifier>();
    const bool replaces =
        carries_on && can_succeed(*classifier->learned, *current_.models.front().as<Classifier>()->learned);
    if (classifier != nullptr) reply.report = {};
    if (classifier != nullptr && classifier->learned->cutoff) {
      Learned learned = *classifier->learned;
      Unpacker in(reply.file);
      if (learned.cutoff) learned.cutoff->thumbnail = {in.number<Index>(), in.text()};
      Classifier shown = *classifier;
      shown.learned = std::make_shared<const Learned>(std::move(learned));
      workbook->models.front().body = Shared<Classifier>(std::move(shown));
    }
    close_();
    adopt_(std::move(*workbook), std::move(reply.report), replaces);
  });
}

void DataScreen::open_as_model() {
  RecordsRequest request = choices_.request;
  request.aim = "text";
  run(Msg::reading_records, request, [this](const RecordsReply& reply) {
    close_();
    open_sheet_(reply.file, stem_of(choices_.request.name) + ".csv");
  });
}

void DataScreen::score(const std::string& format) {
  RecordsRequest request = choices_.request;
  request.aim = "predict";
  request.format = format;
  request.workbook = write_workbook(current_);
  run(Msg::scoring_records, request, [this, format](const RecordsReply& reply) {
    const std::string ending = (format == "png" ? "-mask." : "-scored.") + format;
    // By the byte order mark Excel tells that a file is UTF-8.
    ui_.platform.save_file(file_name(stem_of(choices_.request.name), ending),
                           (format == "csv" ? "\xEF\xBB\xBF" : "") + reply.file, Saving::export_file);
    close_();
  });
}

Commands DataScreen::buttons() {
  if (doing_ && !is_retyping_) return {{.id = Msg::stop, .run = [this] { stop(); }}};
  const bool is_ready = preview_ && !doing_;
  Commands all{{.id = Msg::cancel, .run = [this] {
                  stop();
                  close_();
                }}};
  const auto saving = [&](Msg label, const char* format) {
    all.push_back({.id = label, .run = [this, format] { score(format); }, .enabled = is_ready});
  };
  if (wish_ != Wish::score) {
    all.push_back({.id = Msg::learn_now, .run = [this] { learn(); }, .enabled = is_ready});
  } else if (preview_ && preview_->is_image) {
    saving(Msg::save_mask, "png");
  } else {
    saving(Msg::save_as_xlsx, "xlsx");
    saving(Msg::save_as_csv, "csv");
  }
  return all;
}

Commands DataScreen::file_commands() {
  return {
      {.id = Msg::choose_a_file, .icon = Icon::folder_open, .run = [this] { ui_.platform.choose_file(); }},
      {.id = Msg::paste, .icon = Icon::clipboard, .run = [this] { ui_.platform.request_paste(); }}};
}

void DataScreen::draw_invitation(Box& rest) {
  const Box zone = rest;
  cut_top(rest, 22);
  rest = rest.inset(20, 0);
  ui_.canvas.icon(Icon::upload, {rest.x + 12, rest.y + 12}, Ink::accent, 24);
  cut_top(rest, 36);
  note(ui_, rest, ui_.words(wish_ == Wish::score ? Msg::drop_to_score : Msg::drop_records), fonts::strong,
       Ink::text);
  cut_top(rest, 4);
  note(ui_, rest, ui_.words(Msg::records_explained), fonts::label);
  cut_top(rest, 12);
  button_rows(ui_, file_commands(), rest, Look::outlined);
  cut_top(rest, 18);
  ui_.canvas.outline({zone.x, zone.y, zone.width, rest.y - zone.y}, Ink::bar, 10);
}

void DataScreen::draw_file(Box& rest) {
  const RecordsRequest& request = choices_.request;
  Box row = cut_top(rest, 46);
  Commands commands = file_commands();
  if (preview_ && !preview_->is_image)
    commands.push_back({.id = Msg::how_to_read,
                        .icon = Icon::settings_2,
                        .run = [this] { shows_reading_ = !shows_reading_; },
                        .checked = shows_reading_});
  for (const Command& command : commands | std::views::reverse)
    button_from_right(ui_, command, row, rest.width < 520 ? Look::icon : Look::quiet);
  row = row.inset(0, 3);
  heading(ui_, cut_top(row, 22), request.name, fonts::strong);
  if (preview_) note(ui_, row, size_of(ui_.words, *preview_));
  if (!failure_.empty()) {
    const float height = ui_.canvas.height_of(failure_, rest.width - 24, fonts::body) + 18;
    const Box box = cut_top(rest, height + 12).inset(0, 6);
    ui_.canvas.fill(box, Ink::danger_soft, 8);
    ui_.canvas.paragraph(box.inset(12, 10), failure_, fonts::body, Ink::danger);
    ui_.describe({.role = Role::alert, .box = box, .value = failure_});
    if (std::exchange(shows_failure_, false)) Ui::reveal(box);
  }
  if (preview_) {
    for (const std::string& text : preview_->notes | std::views::take(5))
      note(ui_, rest, text, fonts::small, Ink::chance);
  }
  if (!preview_ || !preview_->is_image) draw_reading(rest);
}

/// Only what may be the matter is offered, unless the user asks for more.
void DataScreen::draw_reading(Box& rest) {
  const auto row = [&](Msg label, std::string RecordsRequest::* member,
                       const std::vector<std::string>& values, const std::vector<std::string>& labels,
                       const std::string& now) {
    choice_row(ui_, rest, label, labels, (std::ranges::find(values, now) - values.begin()) % values.size(),
               [this, member, values](std::size_t i) {
                 choices_.request.*member = values[i];
                 choices_.request.types.clear();
                 preview_.reset();
                 read();
               });
  };
  const RecordsRequest& request = choices_.request;
  const Words& words = ui_.words;
  if (preview_ && preview_->sheets.size() > 1)
    row(Msg::sheet_label, &RecordsRequest::sheet, preview_->sheets, preview_->sheets, preview_->sheet);
  const bool needs_encoding = failure_ == words(Msg::needs_encoding);
  const bool shows_all = shows_reading_ || (!preview_ && !needs_encoding && wish_ != Wish::score);
  if (shows_all || needs_encoding || !request.encoding.empty()) {
    std::vector<std::string> names;
    std::vector<std::string> labels;
    for (const Encoding& encoding : encodings()) {
      names.emplace_back(encoding.name);
      labels.push_back(words(encoding.label));
    }
    row(Msg::encoding_label, &RecordsRequest::encoding, names, labels, request.encoding);
  }
  const bool may_be_model =
      shows_all || !request.encoding.empty() || (preview_ && preview_->sheets.size() > 1);
  if (may_be_model && wish_ == Wish::learn)
    button_rows(
        ui_, Commands{{.id = Msg::open_as_model, .icon = Icon::table_2, .run = [this] { open_as_model(); }}},
        rest);
  if (!shows_all) return;
  row(Msg::decimals, &RecordsRequest::decimal, {decimal_names.begin(), decimal_names.end()},
      {words(Msg::as_it_seems), words(Msg::decimal_point), words(Msg::decimal_comma)}, request.decimal);
  row(Msg::first_row, &RecordsRequest::header, {header_names.begin(), header_names.end()},
      {words(Msg::as_it_seems), words(Msg::holds_names), words(Msg::holds_values)}, request.header);
}

void DataScreen::draw_content(Box& rest) {
  if (doing_ && !is_retyping_) {
    const double fraction = std::clamp(ui_.platform.records_progress(), 0.0, 1.0);
    note(ui_, rest,
         ui_.words(*doing_, {{"name", choices_.request.name},
                             {"percent", ui_.words.percent(std::floor(100 * fraction) / 100)}}),
         fonts::body, Ink::text);
    return progress_bar(ui_, cut_top(rest, 30).inset(0, 12), fraction);
  }
  if (choices_.request.name.empty()) return draw_invitation(rest);
  draw_file(rest);
  if (!preview_) return;
  if (wish_ == Wish::score) {
    note(ui_, rest, ui_.words(preview_->is_image ? Msg::mask_explained : Msg::scoring_explained),
         fonts::label);
    return draw_columns(ui_, rest, *preview_, {});
  }
  const bool has_network = !current_.models.empty() && current_.models.front().as<Network>() != nullptr;
  draw_goal(ui_, rest, *preview_, choices_,
            has_network ? std::optional(current_.models.front().name) : std::nullopt);
  draw_columns(ui_, rest, *preview_, [this](const ColumnProfile& column, ColumnType type) {
    set_type(choices_.request, column.name, type);
    read();
  });
}

void DataScreen::draw(const std::function<void()>& close) {
  close_ = close;
  if (const std::optional<std::string> text = std::exchange(ui_.input.pasted, {}); text && !doing_) {
    ui_.platform.hold_records(*text);
    open(ui_.words(Msg::pasted_rows));
  }
  const bool shows_columns = preview_ && !preview_->is_image && (!doing_ || is_retyping_);
  dialog(ui_,
         std::array{Msg::learn_title, Msg::learn_again, Msg::score_title}.at(static_cast<std::size_t>(wish_)),
         shows_columns ? 860 : 560, height_, buttons(), [&](Box& rest) {
           const float top = rest.y;
           draw_content(rest);
           ui_.has_more_work = ui_.has_more_work ||
                               std::exchange(height_, std::round(rest.y - top)) != std::round(rest.y - top);
         });
}

}  // namespace forkwise::ui
