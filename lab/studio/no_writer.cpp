// Takes the place of llama_writer.cpp in a build without llama.cpp.
#include "writer.hpp"

namespace neuralengine::studio {

Result<std::unique_ptr<Writer>> load_writer(const std::filesystem::path& /*file*/,
                                            int /*threads*/) {
  return Error{
      "this build has no llama.cpp, which runs the model; `scripts/run studio` sets that up",
      ErrorCode::unsupported};
}

}  // namespace neuralengine::studio
