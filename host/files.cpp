#include "host/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <memory>

#include "core/limits.hpp"

namespace forkwise {
namespace {

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

std::unexpected<std::string> last_error() { return std::unexpected(std::string(std::strerror(errno))); }

bool write_all(const File& file, std::string_view bytes) {
  return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         std::fflush(file.get()) == 0;
}

}  // namespace

std::expected<std::string, std::string> read_file(const std::filesystem::path& path) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) return last_error();
  std::string bytes;
  std::array<char, 1U << 16U> chunk{};
  if (struct stat status{}; fstat(fileno(file.get()), &status) == 0)
    bytes.reserve(std::min(static_cast<std::size_t>(status.st_size), limits::records_bytes + chunk.size()));
  while (bytes.size() <= limits::records_bytes && std::feof(file.get()) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    if (std::ferror(file.get()) != 0) return last_error();
  }
  return bytes;
}

std::expected<void, std::string> write_file(const std::filesystem::path& path, std::string_view bytes) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && access(path.c_str(), W_OK) != 0) return last_error();
  // A device or a pipe cannot be replaced, only written to.
  if (exists && !S_ISREG(old.st_mode)) {
    if (!write_all(File(std::fopen(path.c_str(), "wb")), bytes)) return last_error();
    return {};
  }
  std::error_code error;
  const std::filesystem::path target = exists ? std::filesystem::canonical(path, error) : path;
  if (error) return std::unexpected(error.message());
  const std::string draft = target.string() + "." + std::to_string(getpid()) + ".part";
  const File file(std::fopen(draft.c_str(), "wbx"));
  if (!file) return last_error();
  if (exists) fchmod(fileno(file.get()), old.st_mode);
  if (write_all(file, bytes) && fsync(fileno(file.get())) == 0 &&
      std::rename(draft.c_str(), target.c_str()) == 0)
    return {};
  auto failure = last_error();
  std::remove(draft.c_str());
  return failure;
}

}  // namespace forkwise
