// Networks to and from ONNX. See docs/research.md and docs/onnx-import.md.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// The form of an exported graph.
struct OnnxOptions {
  /// Computes in float32, with no Cast. A runtime that rounds to TF32, as ONNX Runtime does on CUDA
  /// by default, then gives a different game; so by default it is double between two casts.
  bool float32 = false;
  /// MatMul, Add and Relu in one line, with no Concat, for verifiers. It implies float32.
  bool chain = false;
  /// For rules on their own: the input that resets them. A cartridge's goes by its role.
  std::string_view reset_control = "reset";
  /// Lets float32 pass where nothing shows that it will do, for a reader that computes exactly.
  bool may_round = false;
};

/// What to_onnx gives, told by the producer's name, which is the second field of a model.
inline constexpr FileKind exported_model_file = {
    "a model that Neural Engine exported", [](std::string_view head) {
      return head.starts_with('\x08') && head.find("\x12\x0DNeural Engine") == 2;
    }};

/// The bytes of a .onnx file.
Result<Bytes> to_onnx(const Network& network, const OnnxOptions& options = {});

/// Writes rules.onnx and any picture.onnx, making the directory if need be.
[[nodiscard]] Status save_cartridge_onnx(const Cartridge& cartridge,
                                         const std::filesystem::path& directory,
                                         const OnnxOptions& options = {});

/// A plain function, with its inputs and outputs flattened in the graph's order. An output that
/// ends in a Softmax, ArgMax, Sigmoid or Tanh becomes the scores before that.
Result<Network> load_onnx(const std::filesystem::path& path);

/// A model that has been read, and what was left out of it.
struct ImportedOnnx {
  Network network;                 ///< As load_onnx gives it.
  std::vector<std::string> notes;  ///< One for each output that became scores.
};

/// As load_onnx, and says where the network stops short of the model.
Result<ImportedOnnx> load_onnx_with_notes(const std::filesystem::path& path);

}  // namespace neuralengine
