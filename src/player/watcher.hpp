// Notices when a cartridge's file has changed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>
#include <vector>

namespace neuralengine::player {

class Watcher {
 public:
  /// An empty path never changes.
  explicit Watcher(std::filesystem::path path)
      : path_(std::move(path)), seen_(stamps()), told_(seen_) {}

  /// True once for each change, when the files have stayed the same since the look before.
  bool changed(double seconds_passed);

 private:
  using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  [[nodiscard]] Stamps stamps() const;

  std::filesystem::path path_;
  Stamps seen_;
  Stamps told_;
  double waited_ = 0;
};

}  // namespace neuralengine::player
