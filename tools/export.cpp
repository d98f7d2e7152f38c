// `neuralengine export`: the same game in another format.
#include "commands.hpp"
#include "neuralengine/json.hpp"

namespace neuralengine::tools {

Status export_to(const Cartridge& cartridge, std::string_view format, const std::string& output) {
  Status status =
      format == "json" ? save_cartridge_json(cartridge, output) : save_cartridge(cartridge, output);
  if (status) std::fprintf(stderr, "Wrote %s\n", output.c_str());
  return status;
}

}  // namespace neuralengine::tools
