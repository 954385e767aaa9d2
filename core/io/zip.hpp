// Zip archives in memory.
#pragma once

#include <expected>
#include <functional>
#include <string>
#include <string_view>

#include "core/text/message.hpp"

namespace forkwise {

/// What minizip sees in place of a file.
struct MemoryFile {
  std::string_view bytes;
  std::string written;
  std::size_t place = 0;
};

class ZipReader {
 public:
  /// Is given each stretch of an entry, and the fraction of it that has then been read.
  using Listener = std::function<std::expected<void, Message>(std::string_view, double)>;

  explicit ZipReader(std::string_view bytes);
  ~ZipReader();
  ZipReader(const ZipReader&) = delete;
  ZipReader& operator=(const ZipReader&) = delete;

  [[nodiscard]] bool is_open() const { return archive_ != nullptr; }
  /// Names match in any letter case.
  [[nodiscard]] bool has(const std::string& name);

  /// All that is read from one archive counts toward the limit on what it may unpack to.
  [[nodiscard]] std::expected<void, Message> read(const std::string& name, const Listener& listener);

 private:
  MemoryFile file_;
  void* archive_ = nullptr;
  std::size_t allowance_;
};

/// The same entries always make the same bytes.
class ZipWriter {
 public:
  ZipWriter();
  ~ZipWriter();
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;

  /// Ends the entry before it.
  void start(const std::string& name);
  void write(std::string_view text);
  [[nodiscard]] std::string finish();

 private:
  MemoryFile file_;
  void* archive_ = nullptr;
};

}  // namespace forkwise
