// Whatever loads must read back the same, and have its float32 fit found.
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/json.hpp"

using namespace neuralengine;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Result<Network> network = network_from_json(as_text({data, size}));
  if (!network) return 0;
  (void)float32_fit(*network);
  const std::string written = network_to_json(*network);
  if (network_to_json(*network_from_json(written)) != written) std::abort();
  return 0;
}
