// Every loader, and the notes of a tune. Each gives something whole, or an error.
#include "readers.hpp"

using namespace neuralengine;

namespace {

template <class Read>
void try_reading(const Read& read) {
  try {
    read();
  } catch (const Error& error) {
    if (error.message.empty()) std::abort();
  } catch (const AuthorError& error) {
    if (*error.what() == '\0') std::abort();
  }
}

void check_whole(const SpriteSheet& sheet) {
  for (const SpriteFrame& frame : sheet.frames) {
    if (std::ssize(frame.pixels) != std::ptrdiff_t{frame.width} * frame.height) std::abort();
  }
  for (const auto& [name, animation] : sheet.animations) {
    if (std::ranges::max(animation.frames) >= std::ssize(sheet.frames)) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = as_text({data, size});
  const auto image = [](const std::string&) {
    return SpriteFrame{30, 20, std::vector<std::uint32_t>(600)};
  };
  try_reading([&] { check_whole(assets::read_aseprite(text, image)); });
  try_reading(
      [&] { check_whole(assets::cut_up(assets::read_png({data, size}, {}), {8, 8, 1, 2})); });
  try_reading([&] { assets::read_tiled(text).extract(1); });
  try_reading([&] { assets::read_csv(text, 8).extract(1); });
  try_reading([&] { notes_of(text); });
  return 0;
}
