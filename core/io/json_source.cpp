#include "core/io/json_source.hpp"

#include "core/limits.hpp"
#include "core/text/nearest.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

using nlohmann::json;

/// The library's own builder lets the last of two equal keys win, and has no limit on nesting.
class StrictBuilder {
 public:
  StrictBuilder(std::string_view text, const char* const& cursor, const Words& words, JsonLayout layout)
      : text_(text), cursor_(cursor), words_(words), layout_(layout) {}

  bool null() { return put(nullptr); }
  bool boolean(bool value) { return put(value); }
  bool number_integer(json::number_integer_t value) { return put(value); }
  bool number_unsigned(json::number_unsigned_t value) { return put(value); }
  bool number_float(double value, const std::string& /*text*/) { return put(value); }
  bool string(std::string& value) { return put(std::move(value)); }
  static bool binary(json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(json::value_t::object); }
  bool start_array(std::size_t /*size*/) { return open(json::value_t::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    if (skipped_depth_ > 0) return true;
    is_skipping_ = layout_.skips != nullptr && layout_.skips(open_.back().owner, *open_.back().value, name);
    if (is_skipping_) return true;
    const auto [entry, is_new] = open_.back().value->get_ref<json::object_t&>().try_emplace(name);
    if (!is_new) refuse(offset(), words_(Msg::key_twice, {{"key", name}}));
    next_ = &entry->second;
    next_key_ = entry->first;
    return true;
  }

  [[noreturn]] bool parse_error(std::size_t position, const std::string& token,
                                const json::exception& error) {
    constexpr int number_overflow = 406;
    if (error.id == number_overflow) refuse(position - 1, words_(Msg::formula_bad_number, {{"text", token}}));
    if (position > text_.size()) refuse(text_.size(), words_(Msg::json_cut_short));
    const Excerpt near = excerpt_at(line_before(position), ~std::size_t{0}, 15);
    refuse(position - 1, words_(Msg::json_malformed, {{"text", std::string(trimmed(near.before))}}));
  }

  json root;

 private:
  struct Container {
    json* value;
    std::string_view owner;
  };

  [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(cursor_ - text_.data()); }

  [[nodiscard]] std::string_view line_before(std::size_t position) const {
    const std::string_view before = text_.substr(0, position);
    return before.substr(before.rfind('\n') + 1);
  }

  [[noreturn]] void refuse(std::size_t position, const std::string& cause) const {
    const auto line = std::ranges::count(text_.substr(0, position), '\n') + 1;
    throw Refusal{words_(Msg::at_line, {{"line", std::to_string(line)},
                                        {"column", std::to_string(decode(line_before(position)).size() + 1)},
                                        {"cause", cause}})};
  }

  bool put(json value) {
    if (is_skipping_) return true;
    if (++values_ > limits::json_values)
      refuse(offset(), words_(Msg::json_too_many, {{"limit", format_count(limits::json_values)}}));
    if (!open_.empty() && open_.back().value->is_array()) {
      next_ = &open_.back().value->get_ref<json::array_t&>().emplace_back();
      next_key_ = open_.back().owner;
    }
    *next_ = std::move(value);
    return true;
  }

  bool open(json::value_t kind) {
    if (is_skipping_) {
      ++skipped_depth_;
      return true;
    }
    if (open_.size() > (layout_.nesting * limits::tree_depth) + 8) {
      refuse(offset(), words_(Msg::tree_too_deep, {{"limit", format_count(limits::tree_depth)}}));
    }
    put(kind);
    open_.push_back({next_, next_key_});
    return true;
  }

  bool close() {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
    } else {
      is_skipping_ = false;
      open_.pop_back();
    }
    return true;
  }

  std::string_view text_;
  const char* const& cursor_;
  const Words& words_;
  JsonLayout layout_;
  json* next_ = &root;
  std::string_view next_key_;
  std::vector<Container> open_;
  std::size_t values_ = 0;
  bool is_skipping_ = false;  // until the next key of the same object, or its end
  std::size_t skipped_depth_ = 0;
};

/// Lets the builder see how far the parser has read, which its events do not say.
struct WatchedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** cursor;

  reference operator*() const { return **cursor; }
  WatchedIterator& operator++() {
    ++*cursor;
    return *this;
  }
  bool operator==(const WatchedIterator& other) const { return *cursor == *other.cursor; }
};

}  // namespace

json parse_json(std::string_view text, const Words& words, JsonLayout layout) {
  const char* cursor = std::to_address(text.begin());
  const char* end = std::to_address(text.end());
  StrictBuilder builder(text, cursor, words, layout);
  json::sax_parse(WatchedIterator{&cursor}, WatchedIterator{&end}, &builder);
  return std::move(builder.root);
}

JsonObject::JsonObject(const json& value, const Words& words, Place place)
    : value_(value), words_(words), place_(std::move(place)) {
  if (!value.is_object()) refuse(Msg::expected_object);
}

JsonObject JsonObject::item(const json& value, Msg kind, std::size_t index) const {
  return {value, words_, [this, &value, kind, index] {
            const auto name = value.find("name");
            const bool is_named = name != value.end() && name->is_string();
            const std::string own = words_(
                kind,
                {{"name", is_named ? name->get<std::string>() : "(" + std::to_string(index + 1) + ")"}});
            const std::string outer = place();
            return outer.empty() ? own : outer + ", " + own;
          }};
}

void JsonObject::refuse(Msg cause, std::initializer_list<Argument> arguments) const {
  const std::string where = place();
  throw Refusal{(where.empty() ? "" : where + ": ") + words_(cause, arguments)};
}

void JsonObject::allow(std::span<const std::string_view> keys) const {
  for (const auto& [key, ignored] : value_.get_ref<const json::object_t&>()) {
    if (std::ranges::contains(keys, key)) continue;
    if (const auto near = nearest(key, keys)) refuse(Msg::unknown_key_near, {{"key", key}, {"near", *near}});
    refuse(Msg::unknown_key,
           {{"key", key}, {"known", join(std::vector<std::string>(keys.begin(), keys.end()), ", ")}});
  }
}

const json* JsonObject::find(std::string_view key) const {
  const auto& object = value_.get_ref<const json::object_t&>();
  const auto found = object.find(key);
  return found == object.end() || found->second.is_null() ? nullptr : &found->second;
}

std::string JsonObject::as_text(const json& value, std::string_view key) const {
  if (value.is_number()) return format_exact(value.get<double>());
  if (value.is_null()) return "";
  if (!value.is_string()) refuse(Msg::expected_text, {{"key", std::string(key)}});
  return value.get<std::string>();
}

Cell JsonObject::as_cell(const json& value, std::string_view key) const {
  if (value.is_number()) return value.get<double>();
  if (value.is_null()) return {};
  if (!value.is_string()) refuse(Msg::expected_cell, {{"key", std::string(key)}});
  return Cell::typed(value.get_ref<const std::string&>());
}

std::span<const json> JsonObject::as_list(const json& value, std::string_view key) const {
  if (!value.is_array()) refuse(Msg::expected_list, {{"key", std::string(key)}});
  return value.get_ref<const json::array_t&>();
}

std::string JsonObject::text(std::string_view key) const {
  const json* value = find(key);
  return value != nullptr ? as_text(*value, key) : "";
}

Cell JsonObject::cell(std::string_view key) const {
  const json* value = find(key);
  return value != nullptr ? as_cell(*value, key) : Cell();
}

bool JsonObject::flag(std::string_view key) const {
  const json* value = find(key);
  if (value != nullptr && !value->is_boolean()) refuse(Msg::expected_flag, {{"key", std::string(key)}});
  return value != nullptr && value->get<bool>();
}

std::span<const json> JsonObject::list(std::string_view key) const {
  const json* value = find(key);
  return value != nullptr ? as_list(*value, key) : std::span<const json>();
}

std::optional<std::size_t> JsonObject::choice(std::string_view key,
                                              std::span<const std::string_view> choices) const {
  if (find(key) == nullptr) return std::nullopt;
  const std::string given = text(key);
  auto found = std::ranges::find(choices, given);
  if (found == choices.end()) found = std::ranges::find(choices, folded(trimmed(given)));
  if (found == choices.end()) {
    refuse(Msg::unknown_choice,
           {{"key", std::string(key)},
            {"text", given},
            {"known", join(std::vector<std::string>(choices.begin(), choices.end()), ", ")}});
  }
  return found - choices.begin();
}

}  // namespace forkwise
