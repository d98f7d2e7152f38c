// The first line is a property, and the rest a witness. Whatever is read can be worked out.
#include "neuralengine/json.hpp"
#include "neuralengine/solve.hpp"
#include "neuralengine/vnnlib.hpp"

using namespace neuralengine;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Cartridge game =
      *cartridge_around(*network_from_json(R"({"format": "sparse-relu-rnn-v1",
      "inputs": [{"name": "n", "min": 0, "max": 3, "step": 1}, {"name": "up", "min": 0, "max": 1, "step": 1},
                 {"name": "dial", "min": -1, "max": 1}],
      "nodes": [{"bias": -3, "weights": [[0, 1], [1, 1]]}],
      "outputs": [{"name": "n", "weights": [[0, 1], [1, 1], [3, -1]]}, {"name": "y", "weights": [[2, 0.3]]}]})"),
                        "n");
  const std::string_view text = as_text({data, size});
  const std::string property(text.substr(0, text.find('\n')));
  (void)to_verifier_problem(game, property);
  (void)replay_witness(game, property, text.substr(property.size()));
  (void)solve(game, {.goal = property, .within = 2, .bytes = 10'000});
  return 0;
}
