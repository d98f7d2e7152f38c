// `neuralengine export`: the same game in another format.
#include "neuralengine/export.hpp"

#include "commands.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/shader.hpp"

namespace neuralengine::tools {
namespace {

Result<std::string> source_of(const Cartridge& cartridge, const ExportOptions& options) {
  if (options.format == "html") return to_html(cartridge);
  if (options.format == "c")
    return to_c_header(cartridge, std::filesystem::path(options.output).stem().string());
  if (cartridge.picture() == nullptr) return Error{"it has no picture"};
  const Result<PictureShader> shader = PictureShader::make(picture_as_played(cartridge));
  return shader ? Result<std::string>(shader->fragment_source()) : shader.error();
}

Status write(const Cartridge& cartridge, const std::string& target, const ExportOptions& options) {
  if (options.format == "json") return save_cartridge_json(cartridge, options.output);
  if (options.format == "onnx") return export_onnx(cartridge, options);
  if (options.format == "cart") return save_cartridge(cartridge, options.output);
  const FileKind& kind = options.format == "html" ? page_file
                         : options.format == "c"  ? c_header_file
                                                  : shader_file;
  if (Status status = check_writable(options.output, kind); !status) return status;
  const Result<std::string> source = source_of(cartridge, options);
  return source ? write_file(options.output, as_bytes(*source), kind)
                : source.error().within(target);
}

}  // namespace

Status export_to(const Cartridge& cartridge, const std::string& target,
                 const ExportOptions& options) {
  Status status = uninterrupted([&] { return write(cartridge, target, options); });
  if (status) std::fprintf(stderr, "Wrote %s\n", options.output.c_str());
  return status;
}

}  // namespace neuralengine::tools
