// The preview of a file's columns.
#include "ui/learning/data_screen.hpp"

namespace forkwise::ui {
namespace {

constexpr float column_row_height = 48;

void draw_distribution(const Ui& ui, const ColumnProfile& column, const Box& box, bool is_used) {
  if (column.counts.empty()) return;
  const double tallest = std::ranges::max(column.counts);
  const float step = std::min(14.0F, box.width / static_cast<float>(column.counts.size()));
  const Ink ink = is_used ? Ink::area_1 : Ink::bar;
  for (std::size_t i = 0; i < column.counts.size(); ++i) {
    const float height = column.counts[i] > 0
                             ? std::max(1.0F, box.height * static_cast<float>(column.counts[i] / tallest))
                             : 0;
    ui.canvas.fill({box.x + (step * static_cast<float>(i)), box.bottom() - height,
                    step - (column.type == ColumnType::number ? 0.0F : 1.5F), height},
                   ink);
  }
  ui.canvas.fill({box.x, box.bottom(), box.width, 1}, Ink::border);
}

void draw_column(Ui& ui, const ColumnProfile& column, std::size_t rows, Box row, bool is_used,
                 const std::function<void(const ColumnProfile&, ColumnType)>& retype) {
  const bool is_wide = row.width > 600;
  ui.canvas.fill({row.x, row.y, row.width, 1}, Ink::border);
  std::vector<ColumnType> types{ColumnType::category, ColumnType::left_out};
  if (column.could_be_number || column.type == ColumnType::number)
    types.insert(types.begin(), ColumnType::number);
  std::vector<std::string> labels;
  for (const ColumnType type : types)
    labels.push_back(ui.words(type_title(type, column.is_identifier && is_wide)));
  const auto chosen = static_cast<std::size_t>(std::ranges::find(types, column.type) - types.begin());
  if (retype) {
    dropdown(ui, Msg::column_type, cut_right(row, is_wide ? 170 : 112), labels, chosen,
             [retype, column, types](std::size_t i) { retype(column, types[i]); });
    cut_right(row, 12);
  }
  std::string missing;
  if (column.missing > 0) missing = ui.words(Msg::count_missing, {{"count", ui.words.count(column.missing)}});
  std::string contents = contents_of(ui.words, column);
  if (is_wide) {
    ui.canvas.label(cut_right(row, 110), missing, fonts::small,
                    5 * column.missing > rows ? Ink::chance : Ink::muted, Align::right);
  } else if (!missing.empty()) {
    contents = std::exchange(missing, {}) + " · " + contents;
  }
  draw_distribution(ui, column, cut_right(row, is_wide ? 132 : 56).inset(6, 12), is_used);
  ui.describe(
      {.role = Role::paragraph, .name = missing.empty() ? contents : contents + ". " + missing, .box = row});
  row = {row.x, row.y + 5, row.width - 8, row.height - 10};
  ui.canvas.label(cut_top(row, 20), column.name, fonts::strong, is_used ? Ink::text : Ink::muted);
  ui.canvas.label(row, contents, fonts::small, Ink::muted);
}

}  // namespace

void draw_columns(Ui& ui, Box& rest, const Preview& preview,
                  const std::function<void(const ColumnProfile&, ColumnType)>& retype,
                  const std::function<bool(Index)>& is_used) {
  if (preview.columns.empty()) return;
  cut_top(rest, 8);
  heading(ui, cut_top(rest, 32), ui.words(Msg::columns), fonts::small_strong, Ink::muted);
  const Group list(ui, {.id = id_of(Msg::columns), .role = Role::group, .name = ui.words(Msg::columns)});
  // Those just out of sight are there to be tabbed to.
  const Box view = Canvas::visible().inset(0, -2 * column_row_height);
  for (std::size_t place = 0; place < preview.columns.size(); ++place) {
    const Box row = cut_top(rest, column_row_height);
    if (!row.overlaps(view)) continue;
    const Group group(ui, {.id = id_of(place), .role = Role::group, .name = preview.columns[place].name});
    const ColumnProfile& column = preview.columns[place];
    draw_column(ui, column, preview.rows, row,
                is_used ? is_used(static_cast<Index>(place)) : column.type != ColumnType::left_out, retype);
  }
}

}  // namespace forkwise::ui
