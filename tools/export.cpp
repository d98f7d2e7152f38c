// `neuralengine export`: the same game in another format.
#include "neuralengine/export.hpp"
#include "commands.hpp"
#include "neuralengine/authoring/certify.hpp"
#include "neuralengine/onnx.hpp"

namespace neuralengine::tools {
namespace {

struct ExportCommand {
  std::string target;
  std::string format;
  std::string output;
  OnnxOptions onnx;
  bool certifies = false;
  bool strips = false;

  [[nodiscard]] std::vector<host::NamedFile> outputs() const {
    std::vector<host::NamedFile> files = {{output, "the output", true}};
    if (format != "json") return files;
    for (const char* part :
         {manifest_json_name, rules_json_name, picture_json_name, task_json_name, screen_json_name})
      files.push_back(
          {(std::filesystem::path(output) / part).string(), "a part of the output", true});
    return files;
  }

  [[nodiscard]] Status write_text(const Result<std::string>& text, const FileKind& kind) const {
    return text ? write_file(output, as_bytes(*text), kind) : text.error().in_file(target);
  }

  [[nodiscard]] Status write(const Cartridge& cartridge) const {
    if (format == "cart") return save_cartridge(cartridge, output);
    if (format == "json") return save_cartridge_json(cartridge, output);
    if (format == "html") return write_text(to_html(cartridge), page_file);
    if (format == "css") return write_text(to_css(cartridge), page_file);
    if (format == "glsl") return write_text(to_glsl(cartridge), shader_file);
    if (format == "cuda") return write_text(to_cuda(cartridge), cuda_file);
    if (format == "c")
      return write_text(to_c_header(cartridge, std::filesystem::path(output).stem().string()),
                        c_header_file);
#ifdef NEURALENGINE_HAS_ONNX
    return save_cartridge_onnx(cartridge, output, onnx);
#else
    return missing_onnx();
#endif
  }

  Status operator()(const Cartridge& cartridge) const {
    const Cartridge game = certifies ? with_certificates(cartridge)
                           : strips  ? without_certificates(cartridge)
                                     : cartridge;
    if (certifies) std::fputs(check_text(game).c_str(), stderr);
    return write_output(output, [&] { return write(game); });
  }
};

}  // namespace

void add_export(CLI::App& app) {
  const auto job = std::make_shared<ExportCommand>();
  CLI::App& command = add_on_target(app, "export", "Write the game in another format", job->target);
  command.add_option("--to", job->format, "The format")
      ->required()
      ->transform(CLI::IsMember({"cart", "json", "html", "css", "c", "cuda", "glsl", "onnx"},
                                CLI::ignore_case));
  host::add_path(command, "-o,--output", job->output,
                 "A directory for json and onnx; otherwise a file")
      ->required();
  const auto is_onnx = [job](const std::string&) {
    return job->format == "onnx" ? "" : "it needs --to onnx";
  };
  command.add_flag("--float32", job->onnx.float32, "ONNX: compute in float32, with no Cast")
      ->check(is_onnx);
  command
      .add_flag("--chain", job->onnx.chain,
                "ONNX: a plain MatMul-Add-Relu chain in float32, for verifiers")
      ->check(is_onnx);
  command.add_flag("--strip", job->strips,
                   "Leave out the certificates, which only `check` and exports read");
  command
      .add_flag("--certify", job->certifies,
                "Search the weights for any certificate that is missing")
      ->excludes("--strip");
  host::on_run(command,
               [job] { return with_target({.target = job->target}, job->outputs(), *job); });
}

}  // namespace neuralengine::tools
