// Reads the tensors that a model stores. What cannot be read throws an Error.
#pragma once

#include <filesystem>
#include <set>

#include "algebra.hpp"

namespace neuralengine::detail::importing {

class TensorReader {
 public:
  /// Data that is stored apart must lie in the model's directory, or below it.
  TensorReader(Algebra& algebra, std::filesystem::path directory)
      : algebra_(algebra), directory_(std::move(directory)) {}

  Tensor read(const onnx::TensorProto& stored);

 private:
  template <class Number, class Field>
  Tensor read_numbers(const onnx::TensorProto& stored, const Field& field);
  std::string external_bytes(const onnx::TensorProto& stored, std::size_t size);

  Algebra& algebra_;
  std::filesystem::path directory_;
  std::set<std::filesystem::path> files_read_;
};

}  // namespace neuralengine::detail::importing
