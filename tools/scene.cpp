// `neuralengine scene`: compiles a scene program.
#include "commands.hpp"
#include "neuralengine/authoring/scene_program.hpp"

namespace neuralengine::tools {

Status scene(const std::filesystem::path& program, const std::string& output) {
  if (Status status = check_output(output, cartridge_file); !status) return status;
  Scene built;
  Status status =
      detail::decode_file(program, [&](ByteView text) { return built.apply(as_text(text)); });
  if (!status) return status;
  const std::string stem = program.stem().string();
  const Result<Cartridge> cartridge = built.compile(detail::is_utf8(stem) ? stem : "scene");
  return cartridge ? export_to(*cartridge, program.string(), {"cart", output})
                   : cartridge.error().within(program.string());
}

}  // namespace neuralengine::tools
