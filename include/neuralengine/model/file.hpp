// Reads whole files, and replaces them so that a failure leaves the old ones whole.
#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <list>
#include <span>
#include <system_error>

#include "neuralengine/model/bytes.hpp"
#include "neuralengine/model/staged_file.hpp"

namespace neuralengine {

inline constexpr FileKind cartridge_file = {"a cartridge", [](std::string_view head) {
                                              return head.starts_with(detail::cart_format.magic);
                                            }};
inline constexpr FileKind save_file = {
    "a save", [](std::string_view head) { return head.starts_with(detail::save_format.magic); }};
inline constexpr FileKind replay_file = {"a replay", [](std::string_view head) {
                                           return head.starts_with(detail::replay_format.magic);
                                         }};

inline Result<Bytes> read_file(const std::filesystem::path& path) {
  std::error_code unknown_size;
  const std::uintmax_t size = std::filesystem::file_size(path, unknown_size);
  if (!unknown_size && size > limits::file_bytes) {
    return detail::too_large(size).within(path.string());
  }
  std::FILE* file = detail::open_file(path, "rb");
  if (file == nullptr) return detail::file_error(path, "read", errno);
  // A pipe has no size, so read until the end or the limit.
  const std::size_t chunk = unknown_size ? 65'536 : static_cast<std::size_t>(size) + 1;
  Bytes bytes;
  for (std::size_t got = chunk; got == chunk && bytes.size() <= limits::file_bytes;) {
    const std::size_t before = bytes.size();
    bytes.resize(before + chunk);
    got = std::fread(bytes.data() + before, 1, chunk, file);
    bytes.resize(before + got);
  }
  const int error = std::ferror(file) != 0 ? errno : 0;
  std::fclose(file);
  if (error != 0) return detail::file_error(path, "read", error);
  if (bytes.size() > limits::file_bytes)
    return detail::too_large(bytes.size()).within(path.string());
  return bytes;
}

struct FileContent {
  std::filesystem::path path;
  ByteView bytes;
  FileKind kind = any_file;
};

/// Files that replace the old ones together, or not at all.
class FileBatch {
 public:
  /// Writes it out under a temporary name.
  [[nodiscard]] Status add(const FileContent& file) {
    return staged_.emplace_back(file.path).stage(file.bytes, file.kind);
  }

  [[nodiscard]] Status commit() {
    for (; !staged_.empty(); staged_.pop_front()) {
      if (Status status = staged_.front().commit(); !status) return status;
    }
    return {};
  }

 private:
  std::list<detail::StagedFile> staged_;
};

/// Writes every file in full before it replaces any.
[[nodiscard]] inline Status write_files(std::span<const FileContent> files) {
  FileBatch batch;
  for (const FileContent& file : files) {
    if (Status status = batch.add(file); !status) return status;
  }
  return batch.commit();
}

[[nodiscard]] inline Status write_file(const std::filesystem::path& path, ByteView bytes,
                                       const FileKind& kind = any_file) {
  const FileContent file = {path, bytes, kind};
  return write_files({&file, 1});
}

/// Fails as write_file would: for the start of long work, whose result would be lost at its end.
[[nodiscard]] inline Status check_writable(const std::filesystem::path& path,
                                           const FileKind& kind) {
  detail::StagedFile trial(path);
  return trial.is_stream() ? Status() : trial.stage({}, kind);  // A trial would close a pipe.
}

namespace detail {

/// Reads a file and decodes it; an error names the file.
template <class Decode>
auto decode_file(const std::filesystem::path& path, const Decode& decode)
    -> decltype(decode(ByteView())) {
  const Result<Bytes> bytes = read_file(path);
  if (!bytes) return bytes.error();
  return decode(ByteView(*bytes)).within(path.string());
}

}  // namespace detail
}  // namespace neuralengine
