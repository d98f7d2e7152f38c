#include "saved_file.hpp"

#include <SDL.h>

#include "neuralengine/templates.hpp"

namespace neuralengine::player {
namespace {

/// Ids that differ get different files, even where letter case is ignored.
std::filesystem::path own_file(const std::string& id) {
  std::string name = strings::plain_name(id.substr(0, 100), '-');
  if (name != id || id.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string::npos)
    name += strings::concat("_", hash_bytes(as_bytes(id)));
  const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("", "neuralengine"),
                                                      SDL_free);
  return std::filesystem::path(folder ? folder.get() : "") / (name + ".saved");
}

/// None if there is no file.
Result<Bytes> stored_in(const std::filesystem::path& path) {
  std::error_code unknown;
  return exists(path, unknown) || unknown ? read_file(path) : Bytes();
}

}  // namespace

SavedFile::SavedFile(const GameDeclaration& game, std::filesystem::path path) : state_(game) {
  if (!game.manifest().saved.empty())
    path_ = path.empty() ? own_file(game.manifest().id) : std::move(path);
}

std::filesystem::path SavedFile::beside(const char* suffix) const {
  return std::filesystem::path(path_) += suffix;
}

Status SavedFile::mend() const {
  std::error_code absent;
  if (path_.empty() || !exists(path_, absent)) return {};
  const Result<Bytes> stored = read_file(path_);
  if (!stored) return stored.error();
  const Status fit = state_.read(*stored).status();
  const bool is_blank = std::ranges::all_of(*stored, [](std::uint8_t byte) { return byte == 0; });
  if (fit && !is_blank) return write_file(beside(".old"), *stored, save_file);
  if (!is_blank && fit.error().code != ErrorCode::corrupt) return {};  // It is not ours to touch.
  const Result<Bytes> copy = stored_in(beside(".old"));
  const bool has_copy = copy && !copy->empty() && state_.read(*copy);
  std::filesystem::rename(path_, beside(".damaged"), absent);
  if (Status status = has_copy ? write_file(path_, *copy, save_file) : Status(); !status)
    return status;
  return Error{has_copy ? "it was damaged, so an older copy takes its place"
                        : "it was damaged, and has no older copy",
               ErrorCode::corrupt}
      .in_file(path_.string());
}

Status SavedFile::resume(Playable& game) const {
  if (path_.empty()) return {};
  const Result<Bytes> stored = stored_in(path_);
  if (!stored) return stored.error();
  Result<std::vector<GivenState>> given = state_.read(*stored);
  if (!given || given->empty()) return given.status().in_file(path_.string());
  for (std::uint32_t i = 0; i < game.state().size(); ++i) {
    if (game.state()[i] != game.declaration().states()[i].initial)
      given->push_back({{i}, game.state()[i]});
  }
  return game.start_new_game(*given);
}

Status SavedFile::write_soon(double seconds_passed) {
  waited_ += seconds_passed;
  if (waited_ < 1 || !state_.has_changes()) return {};
  waited_ = 0;
  const Status status = write();
  return std::exchange(is_failing_, !status) ? Status() : status;
}

Status SavedFile::write() {
  if (!state_.has_changes()) return {};
  const Result<Bytes> stored = stored_in(path_);  // Another window may have written since.
  const Result<Bytes> updated = stored ? state_.update(*stored).in_file(path_.string()) : stored;
  const Status status = updated ? write_file(path_, *updated, save_file) : updated.error();
  if (status) state_.forget_changes();
  return status.within("The saved state is not kept");
}

}  // namespace neuralengine::player
