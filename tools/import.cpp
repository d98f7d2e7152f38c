// `neuralengine import`: an ONNX model as a network.
#include "commands.hpp"
#include "neuralengine/onnx.hpp"

namespace neuralengine::tools {
namespace {

struct ImportCommand {
  std::string model;
  std::string output;

  Status operator()() const {
    host::refuse_overwrites({.target = model}, {{output, "the output", true}});
#ifdef NEURALENGINE_HAS_ONNX
    if (Status status = host::check_output(output, json_file(NetworkKind::function)); !status)
      return status;
    const Result<ImportedOnnx> imported = load_onnx_with_notes(model);
    if (!imported) return imported.error();
    const Network& network = imported->network;
    if (Status status = uninterrupted([&] { return save_network(network, output); }); !status)
      return status;
    for (const std::string& note : imported->notes)
      std::fprintf(stderr, "Note: %s\n", note.c_str());
    std::fprintf(stderr, "Wrote %s: %zu inputs, %zu neurons, %zu outputs\n", output.c_str(),
                 network.inputs().size(), network.neurons().size(), network.outputs().size());
    return {};
#else
    return missing_onnx();
#endif
  }
};

}  // namespace

void add_import(CLI::App& app) {
  const auto job = std::make_shared<ImportCommand>();
  CLI::App& command = *app.add_subcommand("import", "Read an ONNX model as a network");
  host::add_path(command, "MODEL", job->model, "The .onnx file")->required();
  host::add_path(command, "-o,--output", job->output, "The .json file to write")->required();
  host::on_run(command, [job] { return (*job)(); });
}

}  // namespace neuralengine::tools
