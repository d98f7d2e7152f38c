// What each tile of the latest frame was drawn from, so that the next can leave it as it is.
// Equal programs over equal samples give equal pixels, and a digest of 128 bits stands for both.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "neuralengine/render/bounds.hpp"
#include "neuralengine/render/tile.hpp"

namespace neuralengine::detail {

class TileDigest {
 public:
  TileDigest() = default;

  TileDigest(const Tile& tile, std::int32_t colour) {
    add_place(tile);
    add(static_cast<std::uint32_t>(colour), 0);
  }

  template <class Real>
  TileDigest(const Tile& tile, const Program<Real>& program) {
    add_place(tile);
    add(program.rows.size() * sizeof(Real), program.terms.size());
    add(std::as_bytes(program.rows));
    add(std::as_bytes(program.terms));
    for (const Axis& axis : {tile.x, tile.y}) {
      add(static_cast<std::uint32_t>(axis.count), 0);
      if (axis.count < axis.pixels())
        add(std::as_bytes(std::span(axis.starts, static_cast<std::size_t>(axis.count))));
    }
  }

  bool operator==(const TileDigest&) const = default;

 private:
  using Words = std::array<std::uint64_t, 2>;

  // For given words it is one to one, so that a lone difference is never lost.
  static void mix(Words& state, std::uint64_t first, std::uint64_t second) {
    const std::uint64_t a = (state[0] ^ first) * 0xBF58'476D'1CE4'E5B9U;
    const std::uint64_t b = (state[1] ^ second) * 0x94D0'49BB'1331'11EBU;
    state[0] = (a ^ a >> 31U) + b;
    state[1] = (b ^ b >> 29U) + std::rotl(state[0], 23);
  }

  static void mix_next(Words& state, std::span<const std::byte>& bytes) {
    Words words;
    std::memcpy(words.data(), bytes.data(), sizeof words);
    mix(state, words[0], words[1]);
    bytes = bytes.subspan(sizeof words);
  }

  void add(std::uint64_t first, std::uint64_t second) { mix(state_, first, second); }

  void add(std::span<const std::byte> bytes) {
    // Three chains take no longer than one, which waits for each product.
    Words first = state_;  // A copy, which the bytes cannot alias.
    Words second = start;
    Words third = start;
    while (bytes.size() >= 3 * sizeof(Words)) {
      mix_next(first, bytes);
      mix_next(second, bytes);
      mix_next(third, bytes);
    }
    while (bytes.size() >= sizeof(Words)) mix_next(first, bytes);
    state_ = first;
    add(second[0], second[1]);
    add(third[0], third[1]);
    for (; !bytes.empty(); bytes = bytes.subspan(sizeof(std::uint32_t))) {
      std::uint32_t word = 0;
      std::memcpy(&word, bytes.data(), sizeof word);
      add(word, 0);
    }
  }

  void add_place(const Tile& tile) {
    for (const Axis& axis : {tile.x, tile.y})
      add(static_cast<std::uint32_t>(axis.starts[0]), static_cast<std::uint32_t>(axis.pixels()));
  }

  static constexpr Words start = {0x9E37'79B9'7F4A'7C15U, 0xD1B5'4A32'D192'ED03U};
  Words state_ = start;
};

struct TileRecord {
  TileDigest digest;
  bool was_split = false;  // If so, its children's records are of the same frame.
};

/// Records are kept for so many splits deep, which reach 32 x 16 pixels in a frame of 1920 x 1080.
inline constexpr std::size_t recorded_tiles = 1 + 16 + 16 * 16 + 16 * 16 * 16;

/// A tile's place among the records, and what it was in the latest frame.
struct Memory {
  TileRecord* records = nullptr;  // null if this frame keeps none
  std::size_t index = 0;
  TileRecord before;  // A default one matches no tile.

  /// Copied, since several jobs may share a tile, of which the first to run rewrites its record.
  [[nodiscard]] Memory of_child(unsigned child) const {
    const std::size_t place = index * tile_children + 1 + child;
    if (records == nullptr || place >= recorded_tiles) return {};
    return {records, place, before.was_split ? records[place] : TileRecord()};
  }

  /// For a tile that has been drawn as part of another.
  void forget() const {
    if (records != nullptr) records[index] = {};
  }
};

}  // namespace neuralengine::detail
