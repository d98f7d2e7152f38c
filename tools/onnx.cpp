// `neuralengine import`, and `export --to onnx`.
#include "commands.hpp"

#ifdef NEURALENGINE_HAS_ONNX
#include "neuralengine/json.hpp"
#include "neuralengine/onnx.hpp"
#endif

namespace neuralengine::tools {

#ifdef NEURALENGINE_HAS_ONNX

Status import_onnx(const std::string& model, const std::string& output) {
  const FileKind& kind = json_file(NetworkKind::function);
  if (Status status = check_output(output, kind); !status) return status;
  const Result<ImportedOnnx> imported = load_onnx_with_notes(model);
  if (!imported) return imported.error();
  const Network& network = imported->network;
  const std::string json = network_to_json(network);
  if (json.size() > limits::file_bytes) return detail::too_large(json.size()).within(output);
  const auto write = [&] { return write_file(output, as_bytes(json), kind); };
  if (Status status = uninterrupted(write); !status) return status;
  for (const std::string& note : imported->notes) std::fprintf(stderr, "Note: %s\n", note.c_str());
  std::fprintf(stderr, "Wrote %s: %zu inputs, %zu neurons, %zu outputs\n", output.c_str(),
               network.inputs().size(), network.neurons().size(), network.outputs().size());
  return {};
}

Status export_onnx(const Cartridge& cartridge, const ExportOptions& options) {
  return save_cartridge_onnx(cartridge, options.output,
                             {.float32 = options.float32, .chain = options.chain});
}

#else

Status import_onnx(const std::string&, const std::string&) {
  return missing_part("ONNX", "its schema and protobuf (libonnx-dev, libprotobuf-dev)");
}
Status export_onnx(const Cartridge&, const ExportOptions&) { return import_onnx({}, {}); }

#endif

}  // namespace neuralengine::tools
