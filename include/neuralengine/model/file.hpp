// Reads whole files, and replaces them so that a failure leaves the old ones whole.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <list>
#include <span>
#include <system_error>

#include "neuralengine/model/bytes.hpp"
#include "neuralengine/model/staged_file.hpp"

namespace neuralengine {

/// A .cart of any version, told by its magic.
inline constexpr FileKind cartridge_file = {"a cartridge", [](std::string_view head) {
                                              return head.starts_with(detail::cart_format.magic);
                                            }};
/// What Playable::save gives, told by its magic.
inline constexpr FileKind save_file = {
    "a save", [](std::string_view head) { return head.starts_with(detail::save_format.magic); }};
/// What encode_replay gives, told by its magic.
inline constexpr FileKind replay_file = {"a replay", [](std::string_view head) {
                                           return head.starts_with(detail::replay_format.magic);
                                         }};

/// All of a file or a pipe. It fails past limits::file_bytes, and an error names the file.
inline Result<Bytes> read_file(const std::filesystem::path& path) {
  std::error_code unknown_size;
  const std::uintmax_t size = std::filesystem::file_size(path, unknown_size);
  if (!unknown_size && size > limits::file_bytes) {
    return detail::too_large(size).in_file(path.string());
  }
  std::FILE* file = detail::open_file(path, "rb");
  if (file == nullptr) return file_error(path, "read", errno);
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
  if (error != 0) return file_error(path, "read", error);
  if (bytes.size() > limits::file_bytes)
    return detail::too_large(bytes.size()).in_file(path.string());
  return bytes;
}

/// A file to be written.
struct FileContent {
  std::filesystem::path path;  ///< Its directory must exist. A symbolic link is followed.
  ByteView bytes;              ///< All that it is to hold. They are not copied.
  FileKind kind = any_file;    ///< What it may replace.
};

/// Files that replace the old ones together, or not at all.
class FileBatch {
 public:
  /// Writes it out under a temporary name.
  [[nodiscard]] Status add(const FileContent& file) {
    Status status = staged_.emplace_back(file.path).stage(file.bytes, file.kind);
    if (!status) staged_.pop_back();
    return status;
  }

  /// Renames each into place, in the order of adding. If a rename fails, those before it stay.
  /// Files that are not committed are removed with the batch.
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

/// Replaces a file in one step, and refuses if what is there is neither empty nor of that kind. A
/// device or a pipe is written to directly.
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

/// Whether the name ends so, in any letter case. `extension` is in lower case, with its dot.
inline bool has_extension(const std::filesystem::path& path, std::string_view extension) {
  return std::ranges::equal(path.extension().string(), extension, {},
                            [](char c) { return c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c; });
}

/// Whether writing to one path would replace what the other names, even if nothing is there yet.
inline bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code absent;
  const auto resolved = [&absent](const std::filesystem::path& path) {
    return weakly_canonical(absolute(detail::Destination(path).path, absent), absent);
  };
  const std::filesystem::path first = resolved(a);
  return !first.empty() && (first == resolved(b) || equivalent(a, b, absent));
}

/// Reads a file and decodes it; an error names the file.
template <class Decode>
auto decode_file(const std::filesystem::path& path, const Decode& decode)
    -> decltype(decode(ByteView())) {
  const Result<Bytes> bytes = read_file(path);
  if (!bytes) return bytes.error();
  return decode(ByteView(*bytes)).in_file(path.string());
}

}  // namespace neuralengine
