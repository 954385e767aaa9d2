// Numbers and texts as bytes, which is how tasks and results go between workers.
#pragma once

#include <cstring>
#include <span>
#include <string>
#include <vector>

namespace forkwise {

class Packer {
 public:
  Packer& put(double value) { return raw({&value, 1}); }
  Packer& put(std::span<const double> values) { return put(static_cast<double>(values.size())).raw(values); }

  template <class Whole>
  Packer& put_wholes(const std::vector<Whole>& values) {
    return put(std::vector<double>(values.begin(), values.end()));
  }

  Packer& put_text(std::string_view text) {
    put(static_cast<double>(text.size())).bytes.append(text);
    return *this;
  }
  Packer& put_texts(std::span<const std::string> texts) {
    put(static_cast<double>(texts.size()));
    for (const std::string& text : texts) put_text(text);
    return *this;
  }

  std::string bytes;

 private:
  Packer& raw(std::span<const double> values) {
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    return *this;
  }
};

/// Reads in the order in which a Packer wrote. Past the end there are zeros and empty lists.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : bytes_(bytes) {}

  template <class Number = double>
  [[nodiscard]] Number number() {
    double value = 0;
    take({&value, 1});
    return static_cast<Number>(value);
  }

  template <class Number = double>
  [[nodiscard]] std::vector<Number> list() {
    std::vector<double> values(std::min(number<std::size_t>(), bytes_.size() / sizeof(double)));
    take(values);
    if constexpr (std::is_same_v<Number, double>) {
      return values;
    } else {
      return {values.begin(), values.end()};
    }
  }

  [[nodiscard]] std::string text() {
    const auto size = number<std::size_t>();
    const std::string_view taken = bytes_.substr(0, size);
    bytes_.remove_prefix(taken.size());
    return std::string(taken);
  }
  [[nodiscard]] std::vector<std::string> texts() {
    std::vector<std::string> all(number<std::size_t>());
    for (std::string& each : all) each = text();
    return all;
  }

 private:
  void take(std::span<double> values) {
    bytes_.remove_prefix(bytes_.copy(reinterpret_cast<char*>(values.data()), values.size_bytes()));
  }

  std::string_view bytes_;
};

}  // namespace forkwise
