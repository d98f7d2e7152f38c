// Named groups of weights, and named notes, in one checked file. See docs/formats.md.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "neuralengine/learning/tensor.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine::learning {

inline constexpr FileKind checkpoint_file = {
    "a checkpoint", [](std::string_view head) { return head.starts_with("NECK"); }};

struct Checkpoint {
  /// Copies their values.
  void put(const std::string& name, const Tensors& tensors);
  /// Gives the tensors the stored values: all of them, or none if any does not fit.
  [[nodiscard]] Status get(const std::string& name, const Tensors& tensors) const;

  std::map<std::string, std::vector<Matrix>> groups;
  std::map<std::string, std::string> notes;
};

/// Refuses weights that are not finite.
Result<Bytes> encode_checkpoint(const Checkpoint& checkpoint);
/// The file is replaced in one step, so a failure or a kill leaves the old one whole.
[[nodiscard]] Status save_checkpoint(const Checkpoint& checkpoint,
                                     const std::filesystem::path& path);

Result<Checkpoint> load_checkpoint(ByteView bytes);
Result<Checkpoint> load_checkpoint(const std::filesystem::path& path);

}  // namespace neuralengine::learning
