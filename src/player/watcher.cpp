#include "watcher.hpp"

namespace neuralengine::player {

bool Watcher::changed(double seconds_passed) {
  constexpr double seconds_between_looks = 0.1;
  waited_ += seconds_passed;
  if (path_.empty() || waited_ < seconds_between_looks) return false;
  waited_ = 0;
  const Stamps before = std::exchange(seen_, stamps());
  return seen_ == before && std::exchange(told_, seen_) != seen_;
}

Watcher::Stamps Watcher::stamps() const {
  std::error_code missing;  // A missing file has a stamp too.
  Stamps found;
  const auto add = [&](const std::filesystem::path& file) {
    found.emplace_back(last_write_time(file, missing), file_size(file, missing));
  };
  const bool is_folder = is_directory(path_, missing);
  if (!is_folder) add(path_);
  if (is_folder || path_.filename() == "cartridge.json") {  // Its networks lie beside it.
    const std::filesystem::path folder = is_folder ? path_ : absolute(path_, missing).parent_path();
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
      if (entry.path().extension() == ".json") add(entry.path());
    }
  }
  return found;
}

}  // namespace neuralengine::player
