#include "host/frame_sequence.hpp"

#include <charconv>
#include <set>

#include "neuralengine/png.hpp"

namespace neuralengine::host {
namespace {

std::filesystem::path frame_name(const std::filesystem::path& name, std::uint64_t number) {
  return strings::concat(name.stem().string(), "-", strings::padded_text(number, 4),
                         name.extension().string());
}

/// The one frame that a file of this name could be.
std::uint64_t number_in(const std::filesystem::path& name, const std::string& file) {
  const std::size_t digits = std::min(name.stem().string().size() + 1, file.size());
  std::uint64_t number = 0;
  std::from_chars(file.data() + digits, file.data() + file.size(), number);
  return number;
}

/// Of the files that are named as its frames are.
std::set<std::uint64_t> numbers_taken(const std::filesystem::path& name) {
  std::set<std::uint64_t> numbers;
  std::error_code unreadable;
  for (const auto& entry :
       std::filesystem::directory_iterator(name.parent_path() / ".", unreadable)) {
    const std::string file = entry.path().filename().string();
    const std::uint64_t number = number_in(name, file);
    if (frame_name(name, number) == file) numbers.insert(number);
  }
  return numbers;
}

}  // namespace

std::filesystem::path FrameSequence::frame_like(const std::filesystem::path& name,
                                                const std::filesystem::path& file) {
  return name.parent_path() / frame_name(name, number_in(name, file.filename().string()));
}

Result<FrameSequence> FrameSequence::open(const std::filesystem::path& name, std::uint64_t frames) {
  if (std::error_code absent; std::filesystem::is_directory(name, absent)) {
    return make_error(ErrorCode::file, "it is a directory; name the frames, as in ",
                      (name / "frame.png").string())
        .in_file(name.string());
  }
  const std::filesystem::path directory = name.parent_path();
  if (const Status status = check_writable(directory / frame_name(name, 0), png_file); !status)
    return status.error();
  Result<OutputFolder> folder =
      OutputFolder::open(directory, "the frames of " + name.filename().string());
  if (!folder) return folder.error();
  FrameSequence sequence(name, *std::move(folder));
  const std::set<std::uint64_t> numbers = numbers_taken(name);
  sequence.replaces_ = !numbers.empty() && *numbers.begin() < frames;
  // Only an unbroken run is surely the rest of an earlier sequence: f-2024.png may be anybody's.
  sequence.stale_end_ = frames;
  for (const std::uint64_t number : numbers) {
    const std::filesystem::path file = frame_name(name, number);
    if (number < frames) {
      if (const Status status = check_writable(directory / file, png_file); !status)
        return status.error();
    } else if (sequence.replaces_ && number == sequence.stale_end_ &&
               sequence.folder_.has(file, png_file)) {
      ++sequence.stale_end_;
    } else if (numbers.contains(number + 1)) {
      return make_error(ErrorCode::file,
                        "it and the files after it would pass for frames of this sequence; "
                        "remove them, or give another name")
          .in_file((directory / file).string());
    }
  }
  return sequence;
}

Status FrameSequence::add(std::span<const Result<Bytes>> pngs) {
  for (const Result<Bytes>& png : pngs) {
    const std::filesystem::path path = folder_ / frame_name(name_, frames_++);
    Status status = png ? waiting_.add({path, *png, png_file}) : png.error().in_file(path.string());
    if (status && !replaces_) status = waiting_.commit();
    if (!status) return status;
  }
  return {};
}

Status FrameSequence::finish() {
  Status status = waiting_.commit();
  for (std::uint64_t stale = frames_; status && stale < stale_end_; ++stale)
    status = folder_.remove(frame_name(name_, stale), png_file);
  return status;
}

std::string FrameSequence::summary() const {
  return strings::concat(frames_, " frames, ", (folder_ / frame_name(name_, 0)).string(), " to ",
                         frame_name(name_, frames_ - 1).string());
}

}  // namespace neuralengine::host
