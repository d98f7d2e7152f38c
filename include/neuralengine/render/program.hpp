// The renderer's form of a picture: rows over x, y and earlier rows, with the state folded in.
// A row is clamp(bias + dx x + dy y + sum of terms, 0, cap). The last three are the channels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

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

struct Row {
  double bias;
  double dx;
  double dy;
  double cap;          // `huge` for a plain ReLU
  double float_limit;  // Float32 serves while the absolute values of the parts sum to at most this.
  std::uint32_t first_term;
  std::uint32_t term_count;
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

/// Fixed-size storage on a cache line, left uninitialised so that what is never used costs nothing.
template <class T>
class Scratch {
 public:
  explicit Scratch(std::size_t size)
      : items_(static_cast<T*>(::operator new(size * sizeof(T), alignment))), size_(size) {}

  [[nodiscard]] T* data() const { return items_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return data()[index]; }

 private:
  static constexpr std::align_val_t alignment{64};

  struct Free {
    void operator()(T* items) const { ::operator delete(items, alignment); }
  };

  std::unique_ptr<T, Free> items_;
  std::size_t size_;
};

}  // namespace neuralengine::detail
