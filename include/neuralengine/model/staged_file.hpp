// Replaces a file in one step: it is written in full beside its destination, and then renamed.
#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>

#include "neuralengine/model/bytes.hpp"

namespace neuralengine {

/// A writer replaces only a file that is empty, or that it recognises by its first mebibyte.
struct FileKind {
  std::string_view name;  ///< Such as "a cartridge".
  /// Whether a file that starts so is of this kind. If it is null, every file is.
  bool (*recognises)(std::string_view head);
};

/// Lets a writer replace a file whatever it holds.
inline constexpr FileKind any_file = {"a file", nullptr};

/// The error for a call of the system that failed: `action` is a verb such as "read", and `code` is
/// the value of errno.
inline Error file_error(const std::filesystem::path& path, const char* action, int code) {
  return make_error(ErrorCode::file, "cannot ", action, ": ", std::generic_category().message(code))
      .in_file(path.string());
}

namespace detail {

inline std::FILE* open_file(const std::filesystem::path& path, std::string_view mode) {
#ifdef _WIN32
  return _wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str());
#else
  return std::fopen(path.c_str(), std::string(mode).c_str());
#endif
}

/// Where a path leads, even if nothing is there yet.
struct Destination {
  explicit Destination(std::filesystem::path given) : path(std::move(given)) {
    constexpr int most_links = 40;
    std::error_code absent;
    for (int link = 0; link < most_links; ++link) {
      // Past here, /dev/stdout would lead to the file that the shell is adding to.
      const std::filesystem::path folder = canonical(absolute(path, absent).parent_path(), absent);
      is_stream = folder == "/dev/fd" ||
                  (folder.filename() == "fd" && folder.generic_string().starts_with("/proc/"));
      if (is_stream || !is_symlink(path, absent)) break;
      path = path.parent_path() / read_symlink(path, absent);
    }
    if (is_stream) own_stream = path.filename() == "1" ? stdout : nullptr;
    if (is_stream && path.filename() == "2") own_stream = stderr;
    is_stream = is_stream || is_other(path, absent);
  }

  /// That whatever is there now may be replaced. An error names the path as it was `given`.
  [[nodiscard]] Status check(const std::filesystem::path& given, const FileKind& kind) const {
    std::error_code absent;
    if (is_stream || !exists(symlink_status(path, absent))) return {};
    std::FILE* const file = open_file(path, "r+b");  // which a read-only file refuses
    if (file == nullptr) return file_error(given, "write", errno);
    std::string head(kind.recognises != nullptr ? std::size_t{1} << 20U : 0, '\0');
    head.resize(std::fread(head.data(), 1, head.size(), file));
    std::fclose(file);
    if (head.empty() || kind.recognises(head)) return {};
    return make_error(ErrorCode::file, "it is not ", kind.name,
                      ", so it is not replaced; remove it, or give another name")
        .in_file(given.string());
  }

  std::filesystem::path path;
  bool is_stream = false;  // A device, a pipe or an open file: it is written to, never replaced.
  std::FILE* own_stream = nullptr;
};

/// It is removed unless it is committed.
class StagedFile {
 public:
  explicit StagedFile(std::filesystem::path path) : given_(std::move(path)), to_(given_) {}
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile() {
    std::error_code ignored;
    if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
  }

  [[nodiscard]] bool is_stream() const { return to_.is_stream; }

  Status stage(ByteView bytes, const FileKind& kind) {
    if (Status status = to_.check(given_, kind); !status) return status;
    std::FILE* file = to_.own_stream;
    if (file == nullptr) file = to_.is_stream ? open_file(to_.path, "ab") : open_temporary();
    if (file == nullptr) return file_error(given_, "write", errno);
    const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1;
    const int write_error = errno;
    const bool flushed = (file == to_.own_stream ? std::fflush(file) : std::fclose(file)) == 0;
    return written && flushed ? Status()
                              : file_error(given_, "write", written ? errno : write_error);
  }

  Status commit() {
    std::error_code error;
    if (!temporary_.empty()) std::filesystem::rename(temporary_, to_.path, error);
    if (error)
      return make_error(ErrorCode::file, "cannot write: ", error.message())
          .in_file(given_.string());
    temporary_.clear();
    return {};
  }

 private:
  std::FILE* open_temporary() {
    for (std::uint64_t number = hash_value(to_.path.filename());; ++number) {
      const auto candidate = to_.path.parent_path() / concat(".neuralengine-", number, ".tmp");
      std::error_code absent;
      if (exists(symlink_status(candidate, absent))) continue;
      std::FILE* const file = open_file(candidate, "wbx");
      if (file == nullptr && errno == EEXIST) continue;
      if (file == nullptr) return nullptr;
      temporary_ = candidate;
      if (const auto old = status(to_.path, absent); exists(old))
        permissions(temporary_, old.permissions(), absent);
      return file;
    }
  }

  std::filesystem::path given_;
  Destination to_;
  std::filesystem::path temporary_;
};

}  // namespace detail
}  // namespace neuralengine
