#include "neuralengine/learning/checkpoint.hpp"

#include <climits>

#include "neuralengine/model/file.hpp"

namespace neuralengine::learning {
namespace {

using strings::quote;

constexpr detail::Format checkpoint_format = {"NECK", "checkpoint", 1};

Status check_finite(const Checkpoint& checkpoint) {
  for (const auto& [name, matrices] : checkpoint.groups) {
    for (const Matrix& matrix : matrices) {
      if (!matrix.is_finite()) return make_error(quote(name), " has a weight that is not finite");
    }
  }
  return {};
}

Matrix read_matrix(binary::ByteReader& in) {
  const std::uint64_t rows = in.u32();
  const std::uint64_t columns = in.u32();
  if (rows * columns != in.count(sizeof(float)) || rows > INT_MAX || columns > INT_MAX)
    in.reject("a matrix's shape and size differ");
  if (in.failed()) return {};
  Matrix matrix(static_cast<int>(rows), static_cast<int>(columns));
  for (float& value : matrix.values()) value = in.f32();
  return matrix;
}

}  // namespace

void Checkpoint::put(const std::string& name, const Tensors& tensors) {
  std::vector<Matrix>& group = groups[name] = {};
  for (const Tensor& tensor : tensors) group.push_back(tensor.value());
}

Status Checkpoint::get(const std::string& name, const Tensors& tensors) const {
  const auto found = groups.find(name);
  if (found == groups.end()) return make_error("the checkpoint has no ", quote(name));
  const std::vector<Matrix>& stored = found->second;
  if (stored.size() != tensors.size())
    return make_error(quote(name), " has ", stored.size(), " matrices, and the model ",
                      tensors.size());
  for (std::size_t i = 0; i < stored.size(); ++i) {
    if (!stored[i].has_shape_of(tensors[i].value())) {
      return make_error("matrix ", i, " of ", quote(name), " is ", stored[i].shape(),
                        ", and the model's ", tensors[i].value().shape());
    }
    if (!stored[i].is_finite()) return make_error(quote(name), " has a weight that is not finite");
  }
  for (std::size_t i = 0; i < stored.size(); ++i) tensors[i].assign(stored[i]);
  return {};
}

Result<Bytes> encode_checkpoint(const Checkpoint& checkpoint) {
  if (const Status status = check_finite(checkpoint); !status) return status.error();
  Bytes file = detail::seal(checkpoint_format, [&](binary::ByteWriter& out) {
    out.varint(checkpoint.notes.size());
    for (const auto& [name, note] : checkpoint.notes) {
      out.text(name);
      out.text(note);
    }
    out.varint(checkpoint.groups.size());
    for (const auto& [name, matrices] : checkpoint.groups) {
      out.text(name);
      out.varint(matrices.size());
      for (const Matrix& matrix : matrices) {
        out.u32(matrix.rows());
        out.u32(matrix.columns());
        out.varint(matrix.size());
        for (const float value : matrix.values()) out.f32(value);
      }
    }
  });
  if (file.size() > limits::file_bytes) return detail::too_large(file.size());
  return file;
}

Status save_checkpoint(const Checkpoint& checkpoint, const std::filesystem::path& path) {
  const Result<Bytes> file = encode_checkpoint(checkpoint);
  return file ? write_file(path, *file, checkpoint_file) : file.error().in_file(path.string());
}

Result<Checkpoint> load_checkpoint(ByteView bytes) {
  Result<binary::ByteReader> body = detail::unseal(bytes, checkpoint_format);
  if (!body) return body.error();
  binary::ByteReader& in = *body;
  Checkpoint checkpoint;
  for (std::size_t left = in.count(2); left > 0; --left) {
    const std::string name(in.text());
    checkpoint.notes[name] = in.text();
  }
  for (std::size_t left = in.count(2); left > 0; --left) {
    std::vector<Matrix>& group = checkpoint.groups[std::string(in.text())];
    for (std::size_t matrices = in.count(9); matrices > 0; --matrices)
      group.push_back(read_matrix(in));
  }
  Status status = in.finish();
  if (status) status = check_finite(checkpoint);
  if (!status) return status.error();
  return checkpoint;
}

Result<Checkpoint> load_checkpoint(const std::filesystem::path& path) {
  return decode_file(path, [](ByteView bytes) { return load_checkpoint(bytes); });
}

}  // namespace neuralengine::learning
