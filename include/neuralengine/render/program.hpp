// The renderer's form of a picture: rows over x, y and earlier rows, with the state folded in.
// A row is clamp(bias + dx x + dy y + sum of terms, 0, cap). The last three are the channels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "neuralengine/eval/scratch.hpp"
#include "neuralengine/model/numbers.hpp"

namespace neuralengine::detail {

inline constexpr std::uint32_t channels = 3;

/// A tile splits into 4 x 4 children, which are bounded together, one to a SIMD lane.
inline constexpr int tile_grid = 4;
inline constexpr unsigned tile_children = tile_grid * tile_grid;

struct Term {
  double weight;
  std::uint32_t source;
  float rounded_weight;  // for kernels that work in float32
};

template <class Real>
struct Plane {
  Real bias, dx, dy, cap;
};

struct Row {
  double bias;
  double dx;
  double dy;
  double cap;          // `huge` for a plain ReLU
  double float_limit;  // Float32 serves while the absolute values of the parts sum to at most this.
  std::uint32_t first_term;
  std::uint32_t term_count;
  Plane<float> rounded = {};  // for kernels that work in float32

  void round() {
    rounded = {static_cast<float>(bias), static_cast<float>(dx), static_cast<float>(dy),
               static_cast<float>(smaller(cap, 1e38))};
  }

  template <class Real>
  [[nodiscard]] Plane<Real> plane() const {
    if constexpr (sizeof(Real) == 4) {
      return rounded;
    } else {
      return {bias, dx, dy, cap};
    }
  }
};

struct Program {
  std::span<const Row> rows;
  std::span<const Term> terms;
  bool fits_float = false;  // within the tile that it was made for
  bool reads_x = true;
  bool reads_y = true;

  [[nodiscard]] std::span<const Term> terms_of(const Row& row) const {
    return {terms.data() + row.first_term, row.term_count};
  }
};

}  // namespace neuralengine::detail
