// A network's schedule as straight-line code, for back ends that write it out in another language.
#pragma once

#include <cstdint>
#include <vector>

#include "neuralengine/eval/schedule.hpp"

namespace neuralengine::detail {

struct StraightLine {
  /// Past this many weights, their compilers take minutes, or run out of memory.
  static constexpr std::size_t most_weights = 200'000;

  /// clamp(the links + bias, floor, cap). A bound that is never reached is `huge`.
  struct Step {
    std::uint32_t value;
    std::vector<Link> links;
    double bias;
    double floor;
    double cap;
  };

  std::vector<Step> steps;  // each soon after its sources, so that few values are alive at once
  std::vector<std::uint32_t> outputs;
  /// Float32 gives the reference's result if each bias is added last, whether or not products fuse.
  /// Otherwise it takes double, each sum in order from its bias, and no fusing.
  bool is_single = false;

  /// `fits_float` is what float32_fit says of the network, or of the picture that it is a part of.
  static Result<StraightLine> of(const Network& network, bool fits_float);
};

}  // namespace neuralengine::detail
