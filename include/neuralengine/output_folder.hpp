// A directory that receives an output of several files. While one is open, no other program can
// open it for the same output, so two writers never mix their files.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// Holds the lock on one output, as a hidden file in the directory, until its last copy is gone.
class OutputFolder {
 public:
  /// Makes the directory if need be. `output` tells apart the outputs that may share it. It fails
  /// if the directory cannot be written, or if another writer keeps it for over two seconds.
  static Result<OutputFolder> open(const std::filesystem::path& directory, std::string_view output);

  /// The path of a file in this directory, which need not exist.
  [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
    return directory_ / name;
  }

  /// As write_files, with names in this directory.
  [[nodiscard]] Status write(std::vector<FileContent> files) const;

  /// Whether a file of that name and kind is there.
  [[nodiscard]] bool has(const std::filesystem::path& name, const FileKind& kind) const;

  /// Removes a part of an earlier output. A file of another kind is not one, and stays.
  [[nodiscard]] Status remove(const std::filesystem::path& name, const FileKind& kind) const;

 private:
  class Lock;

  OutputFolder(std::filesystem::path directory, std::shared_ptr<Lock> lock)
      : directory_(std::move(directory)), lock_(std::move(lock)) {}

  std::filesystem::path directory_;
  std::shared_ptr<Lock> lock_;
};

}  // namespace neuralengine
