// What is known of a program's rows in the sixteen children of a tile, and which each child needs.
#pragma once

#include <cstdint>
#include <cstring>

#include "neuralengine/render/kernel.hpp"

namespace neuralengine::detail {

struct Bounds {
  explicit Bounds(std::size_t rows)
      : highest(rows), verdicts(rows), needed(rows), needed_rows(rows) {}

  /// Works out which rows each child has to compute.
  void trace_needs(const Program& program) {
    const auto rows = static_cast<std::uint32_t>(program.rows.size());
    std::memset(needed.data(), 0, (rows - channels) * sizeof(std::uint16_t));
    for (std::uint32_t r = rows - channels; r < rows; ++r) needed[r] = 0xFFFF;
    first_needed = rows;
    for (std::uint32_t r = rows; r-- > 0;) {
      const auto children = static_cast<std::uint16_t>(needed[r] & ~verdicts[r].constant);
      needed[r] = children;
      if (children == 0) continue;
      if (r + channels < rows) needed_rows[--first_needed] = r;
      for (const Term& term : program.terms_of(program.rows[r])) needed[term.source] |= children;
    }
  }

  /// A guide to what each child will cost: of a sample of the rows, how many it needs.
  [[nodiscard]] std::array<std::uint32_t, tile_children> needed_counts(std::size_t rows) const {
    std::array<std::uint32_t, tile_children> counts{};
    constexpr std::size_t sampled = 3;
    for (std::size_t i = first_needed; i < rows; i += sampled) {
      for (unsigned child = 0; child < tile_children; ++child)
        counts[child] += (needed[needed_rows[i]] >> child) & 1U;
    }
    return counts;
  }

  Scratch<Lanes> highest;
  Scratch<Verdict> verdicts;
  Scratch<std::uint16_t> needed;       // a bit for each child
  Scratch<std::uint32_t> needed_rows;  // from first_needed on: the rows that some child needs
  std::uint32_t first_needed = 0;
};

}  // namespace neuralengine::detail
