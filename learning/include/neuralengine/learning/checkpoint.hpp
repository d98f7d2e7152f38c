// Named groups of weights, and named notes, in one checked file. See docs/formats.md.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "neuralengine/learning/tensor.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine::learning {

/// Recognises a checkpoint by its first bytes, so that saving one replaces no other kind of file.
inline constexpr FileKind checkpoint_file = {
    "a checkpoint", [](std::string_view head) { return head.starts_with("NECK"); }};

/// Copies of weights, in memory: what a checkpoint file holds.
struct Checkpoint {
  /// Copies their values, in place of any group of that name.
  void put(const std::string& name, const Tensors& tensors);
  /// Gives the tensors the stored values: all of them, or none if any does not fit.
  [[nodiscard]] Status get(const std::string& name, const Tensors& tensors) const;

  std::map<std::string, std::vector<Matrix>> groups;  ///< What put() has stored, by name.
  std::map<std::string, std::string> notes;           ///< Any text to keep beside the weights.
};

/// The bytes of a checkpoint file. Refuses weights that are not finite.
Result<Bytes> encode_checkpoint(const Checkpoint& checkpoint);
/// The file is replaced in one step, so a failure or a kill leaves the old one whole.
[[nodiscard]] Status save_checkpoint(const Checkpoint& checkpoint,
                                     const std::filesystem::path& path);

/// From memory or a file. Fails if it is damaged, or has a weight that is not finite.
Result<Checkpoint> load_checkpoint(ByteView bytes);
Result<Checkpoint> load_checkpoint(const std::filesystem::path& path);

}  // namespace neuralengine::learning
