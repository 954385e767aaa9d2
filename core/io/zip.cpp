#include "core/io/zip.hpp"

#include <unzip.h>
#include <zip.h>

#include <utility>
#include <vector>

#include "core/io/gzip.hpp"

namespace forkwise {
namespace {

MemoryFile& memory_of(void* stream) { return *static_cast<MemoryFile*>(stream); }

zlib_filefunc64_def memory_functions(MemoryFile& memory) {
  return {
      .zopen64_file = [](void* opaque, const void*, int) { return opaque; },
      .zread_file = [](void*, void* stream, void* into, uLong size) -> uLong {
        MemoryFile& file = memory_of(stream);
        const std::size_t count = file.bytes.copy(static_cast<char*>(into), size, file.place);
        file.place += count;
        return count;
      },
      .zwrite_file =
          [](void*, void* stream, const void* from, uLong size) {
            MemoryFile& file = memory_of(stream);
            file.bytes = file.written.replace(file.place, size, static_cast<const char*>(from), size);
            file.place += size;
            return size;
          },
      .ztell64_file = [](void*, void* stream) -> ZPOS64_T { return memory_of(stream).place; },
      .zseek64_file = [](void*, void* stream, ZPOS64_T offset, int origin) -> long {
        MemoryFile& file = memory_of(stream);
        if (origin != ZLIB_FILEFUNC_SEEK_SET)
          offset += origin == ZLIB_FILEFUNC_SEEK_END ? file.bytes.size() : file.place;
        if (offset > file.bytes.size()) return -1;
        file.place = static_cast<std::size_t>(offset);
        return 0;
      },
      .zclose_file = [](void*, void*) { return 0; },
      .zerror_file = [](void*, void*) { return 0; },
      .opaque = &memory,
  };
}

}  // namespace

ZipReader::ZipReader(std::string_view bytes)
    : file_{.bytes = bytes}, allowance_(most_unpacked(bytes.size())) {
  zlib_filefunc64_def functions = memory_functions(file_);
  archive_ = unzOpen2_64("", &functions);
}

ZipReader::~ZipReader() { unzClose(archive_); }

bool ZipReader::has(const std::string& name) {
  constexpr int any_case = 2;
  return unzLocateFile(archive_, name.c_str(), any_case) == UNZ_OK;
}

std::expected<void, Message> ZipReader::read(const std::string& name, const Listener& listener) {
  const auto damaged = [] { return std::unexpected(Message{Msg::packed_damaged}); };
  unz_file_info64 entry{};
  if (!has(name) || unzGetCurrentFileInfo64(archive_, &entry, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
    return damaged();
  // No more is unpacked than the entry says it holds.
  if (entry.uncompressed_size > allowance_) return std::unexpected(unpacks_too_far(file_.bytes.size()));
  allowance_ -= static_cast<std::size_t>(entry.uncompressed_size);
  if (unzOpenCurrentFile(archive_) != UNZ_OK) return damaged();
  std::vector<char> piece(std::size_t{1} << 18U);
  double done = 0;
  while (const int size = unzReadCurrentFile(archive_, piece.data(), static_cast<unsigned>(piece.size()))) {
    if (size < 0) return damaged();
    done += size;
    auto heard = listener({piece.data(), static_cast<std::size_t>(size)},
                          done / static_cast<double>(entry.uncompressed_size));
    if (!heard) return heard;
  }
  if (unzCloseCurrentFile(archive_) != UNZ_OK) return damaged();
  return {};
}

ZipWriter::ZipWriter() {
  zlib_filefunc64_def functions = memory_functions(file_);
  archive_ = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
}

ZipWriter::~ZipWriter() { zipClose(archive_, nullptr); }

void ZipWriter::start(const std::string& name) {
  const zip_fileinfo entry{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
  zipOpenNewFileInZip(archive_, name.c_str(), &entry, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                      Z_BEST_SPEED);
}

void ZipWriter::write(std::string_view text) {
  zipWriteInFileInZip(archive_, std::to_address(text.begin()), static_cast<unsigned>(text.size()));
}

std::string ZipWriter::finish() {
  zipClose(std::exchange(archive_, nullptr), nullptr);
  return std::move(file_.written);
}

}  // namespace forkwise
