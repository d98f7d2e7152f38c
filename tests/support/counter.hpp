// A small cartridge written out in full, so that the runtime's tests need no builder.
#pragma once

#include <string>

#include "neuralengine/json.hpp"

namespace neuralengine::testing {

/// n becomes min(n + up + boost, 9), and the readout "full" is n - 8 when that is positive.
inline const std::string counter_json = R"({
  "format": "sparse-relu-rnn-v1",
  "inputs": [{"name": "n", "min": 0, "max": 9, "step": 1, "initial": 3},
             {"name": "up", "min": 0, "max": 1, "step": 1},
             {"name": "boost", "min": 0, "max": 4, "step": 1}],
  "nodes": [{"name": "cap", "bias": -9, "weights": [[0, 1], [1, 1], [2, 1]]},
            {"bias": -8, "weights": [[0, 1]]}],
  "outputs": [{"name": "n", "bias": 0, "weights": [[0, 1], [1, 1], [2, 1], [3, -1]]},
              {"name": "full", "bias": 0, "weights": [[4, 1]]}]
})";

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline Cartridge counter(const std::string& json = counter_json, const std::string& id = "counter",
                         std::uint32_t revision = 1) {
  return *Cartridge::make({id, "Counter", revision, false, {}}, *network_from_json(json));
}

}  // namespace neuralengine::testing
