// Reads the numbers of a tensor that a model stores. What cannot be read throws an Error.
#pragma once

#include <onnx/onnx_pb.h>

#include "tensor.hpp"

namespace neuralengine::detail {

/// Data that is stored apart must lie in the model's directory, or below it.
Tensor read_tensor(const onnx::TensorProto& stored, const std::filesystem::path& directory);

std::string type_name(std::int64_t data_type);

}  // namespace neuralengine::detail
