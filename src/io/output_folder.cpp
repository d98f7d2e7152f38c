#include "neuralengine/output_folder.hpp"

#include "neuralengine/stopwatch.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <chrono>
#include <thread>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace neuralengine {

/// A hidden file, which the system unlocks however its owner ends.
class OutputFolder::Lock {
 public:
  explicit Lock(std::filesystem::path path) : path_(std::move(path)) {}
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

#ifdef _WIN32
  ~Lock() {
    if (file_ >= 0) _close(file_);
  }

  /// Returns 0, EWOULDBLOCK if another has it, or another error number.
  int take() {
    file_ = _wsopen(path_.c_str(), _O_RDWR | _O_CREAT | _O_TEMPORARY, _SH_DENYRW, _S_IWRITE);
    if (file_ >= 0) return 0;
    const int error = errno;
    std::error_code absent;
    return exists(path_, absent) ? EWOULDBLOCK : error;
  }
#else
  ~Lock() {
    if (file_ < 0) return;
    unlink(path_.c_str());
    close(file_);
  }

  /// Returns 0, EWOULDBLOCK if another has it, or another error number.
  int take() {
    const int file = ::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (file < 0) return errno;
    // Some file systems have no locks, and must be written all the same.
    const bool is_taken = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    struct stat now = {};
    if (is_taken || (fstat(file, &now) == 0 && now.st_nlink == 0)) {  // or just given up
      close(file);
      return EWOULDBLOCK;
    }
    file_ = file;
    return 0;
  }
#endif

 private:
  std::filesystem::path path_;
  int file_ = -1;
};

Result<OutputFolder> OutputFolder::open(const std::filesystem::path& directory,
                                        std::string_view output) {
  std::error_code error;
  if (!directory.empty()) std::filesystem::create_directories(directory, error);
  if (error)
    return make_error(ErrorCode::file, "cannot make the directory: ", error.message())
        .in_file(directory.string());
  const auto lock = std::make_shared<Lock>(
      directory / strings::concat(".neuralengine-", hash_bytes(as_bytes(output)), ".lock"));
  const std::filesystem::path shown = directory.empty() ? "." : directory;
  const Stopwatch waited;
  for (int code = lock->take(); code != 0; code = lock->take()) {
    if (code != EWOULDBLOCK) return file_error(shown, "write", code);
    if (waited.seconds() > 2)
      return make_error(ErrorCode::file, "another program is writing ", output, " there")
          .in_file(shown.string());
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return OutputFolder(directory, lock);
}

Status OutputFolder::write(std::vector<FileContent> files) const {
  for (FileContent& file : files) file.path = directory_ / file.path;
  return write_files(files);
}

bool OutputFolder::has(const std::filesystem::path& name, const FileKind& kind) const {
  const std::filesystem::path path = directory_ / name;
  std::error_code absent;
  return is_regular_file(path, absent) && file_size(path, absent) > 0 &&
         detail::Destination(path).check(path, kind);
}

Status OutputFolder::remove(const std::filesystem::path& name, const FileKind& kind) const {
  std::error_code error;
  if (has(name, kind)) std::filesystem::remove(directory_ / name, error);
  return error ? make_error(ErrorCode::file, "cannot remove: ", error.message())
                     .in_file((directory_ / name).string())
               : Status();
}

}  // namespace neuralengine
