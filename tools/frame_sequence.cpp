#include "frame_sequence.hpp"

#include <charconv>

#include "neuralengine/png.hpp"

namespace neuralengine::tools {
namespace {

std::filesystem::path frame_name(const std::filesystem::path& name, std::uint64_t number) {
  return detail::concat(name.stem().string(), "-", detail::padded_text(number, 4),
                        name.extension().string());
}

}  // namespace

Result<FrameSequence> FrameSequence::open(const std::filesystem::path& name, std::uint64_t frames) {
  const std::filesystem::path directory = name.parent_path();
  if (const Status status = check_writable(directory / frame_name(name, 0), png_file); !status)
    return status.error();
  Result<OutputFolder> folder =
      OutputFolder::open(directory, "the frames of " + name.filename().string());
  if (!folder) return folder.error();
  FrameSequence sequence(name, *std::move(folder));
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(directory / ".", unreadable)) {
    const std::string file = entry.path().filename().string();
    const std::size_t digits = std::min(name.stem().string().size() + 1, file.size());
    std::uint64_t number = frames;
    std::from_chars(file.data() + digits, file.data() + file.size(), number);
    if (number >= frames || frame_name(name, number) != file) continue;
    if (const Status status = check_writable(directory / file, png_file); !status)
      return status.error();
    sequence.replaces_ = true;
  }
  return sequence;
}

Status FrameSequence::add(const ImageView& image) {
  const std::filesystem::path path = folder_ / frame_name(name_, frames_++);
  const Result<Bytes> png = encode_png(image).within(path.string());
  const Status status = png ? waiting_.add({path, *png, png_file}) : png.error();
  return status && !replaces_ ? waiting_.commit() : status;
}

Status FrameSequence::finish() {
  Status status = waiting_.commit();
  // Only an unbroken run of them is an earlier sequence: f-2024.png may be anybody's.
  for (std::uint64_t stale = frames_;
       status && replaces_ && folder_.has(frame_name(name_, stale), png_file); ++stale)
    status = folder_.remove(frame_name(name_, stale), png_file);
  return status;
}

std::string FrameSequence::summary() const {
  return detail::concat(frames_, " frames, ", (folder_ / frame_name(name_, 0)).string(), " to ",
                        frame_name(name_, frames_ - 1).string());
}

}  // namespace neuralengine::tools
