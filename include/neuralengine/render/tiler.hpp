// Draws a tile: fills it, evaluates it, or splits it and hands each child a shorter program.
// A Tiler is one thread's scratch, sized at construction.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "neuralengine/render/specialiser.hpp"
#include "neuralengine/render/tile_writer.hpp"

namespace neuralengine::detail {

/// A tile cut into at most 4 x 4 children, with its program bounded in each.
class Split {
 public:
  explicit Split(std::size_t rows) : bounds_(rows) {}

  void cut(const Frame& frame, const Program& program, const TileRect& tile, Planes* planes) {
    program_ = program;
    tile_ = tile;
    child_width_ = child_side(tile.width, narrowest);
    child_height_ = child_side(tile.height, shortest);
    for (unsigned child = 0; child < tile_children; ++child) {
      const TileRect rect = exists(child) ? rect_of(child) : rect_of(0);
      const double left = frame.xs[rect.left];
      const double top = frame.ys[rect.top];
      boxes_.half_width[child] = (frame.xs[rect.left + rect.width - 1] - left) / 2;
      boxes_.half_height[child] = (frame.ys[rect.top + rect.height - 1] - top) / 2;
      boxes_.centre_x[child] = left + boxes_.half_width[child];
      boxes_.centre_y[child] = top + boxes_.half_height[child];
    }
    frame.kernel.bound({program, boxes_, planes, bounds_.highest.data(), bounds_.verdicts.data()});
    bounds_.trace_needs(program);
  }

  [[nodiscard]] TileRect rect_of(unsigned child) const {
    const int left = static_cast<int>(child) % tile_grid * child_width_;
    const int top = static_cast<int>(child) / tile_grid * child_height_;
    return {tile_.left + left, tile_.top + top, smaller(child_width_, tile_.width - left),
            smaller(child_height_, tile_.height - top)};
  }

  [[nodiscard]] bool exists(unsigned child) const {
    const TileRect rect = rect_of(child);
    return rect.width > 0 && rect.height > 0;
  }

  /// The child's colour, if it has just one.
  [[nodiscard]] std::optional<std::uint32_t> flat_colour(unsigned child) const {
    const std::size_t first = program_.rows.size() - channels;
    const std::uint16_t* needed = &bounds_.needed[first];
    if ((((needed[0] | needed[1] | needed[2]) >> child) & 1) != 0) return std::nullopt;
    const Lanes* colour = &bounds_.highest[first];
    return pixel_of(colour[0][child], colour[1][child], colour[2][child]);
  }

  /// The dearest first, so that threads finish together.
  [[nodiscard]] std::array<unsigned, tile_children> children_by_cost() const {
    const auto counts = bounds_.needed_counts(program_.rows.size());
    std::array<unsigned, tile_children> children{};
    std::iota(children.begin(), children.end(), 0U);
    std::ranges::sort(children, std::greater(),
                      [&](unsigned child) { return exists(child) ? counts[child] : 0; });
    return children;
  }

  Program program_of(unsigned child, Specialiser& specialiser, ProgramStore& store) const {
    return specialiser.specialise(program_, bounds_, boxes_, child, store).value_or(program_);
  }

 private:
  static constexpr int narrowest = 16;  // a cache line, and the widest vector
  static constexpr int shortest = 8;    // the runs of a batch

  static int child_side(int side, int unit) {
    return (side + tile_grid * unit - 1) / (tile_grid * unit) * unit;
  }

  ChildBoxes boxes_{};
  Bounds bounds_;
  Program program_;
  TileRect tile_;
  int child_width_ = 0;
  int child_height_ = 0;
};

class Tiler {
 public:
  Tiler(std::size_t rows, std::size_t terms) : planes_(rows), specialiser_(rows, term_room(terms)) {
    for (int depth = 0; depth < levels; ++depth) {
      stores_.emplace_back(rows, term_room(terms));
      if (depth > 0) splits_.emplace_back(rows);
    }
  }

  [[nodiscard]] Planes* planes() const { return planes_.data(); }

  void draw_child(const Frame& frame, const Split& split, unsigned child, std::size_t depth = 0) {
    const TileWriter writer(frame, planes());
    const TileRect tile = split.rect_of(child);
    if (const auto colour = split.flat_colour(child)) return writer.fill(tile, *colour);
    const Program program = split.program_of(child, specialiser_, stores_[depth]);
    if (!program.reads_x || !program.reads_y ||
        tile.width * tile.height <= frame.kernel.leaf_pixels || depth == splits_.size()) {
      return writer.shade(program, tile);
    }
    Split& inner = splits_[depth];
    inner.cut(frame, program, tile, planes());
    for (unsigned grandchild = 0; grandchild < tile_children; ++grandchild) {
      if (inner.exists(grandchild)) draw_child(frame, inner, grandchild, depth + 1);
    }
  }

 private:
  static constexpr int levels = 5;  // enough to cut the largest image down to 16 x 16

  // Substitution can lengthen sums.
  static std::size_t term_room(std::size_t terms) { return terms + terms / 2 + 256; }

  Scratch<Planes> planes_;
  Specialiser specialiser_;
  std::vector<ProgramStore> stores_;
  std::vector<Split> splits_;
};

}  // namespace neuralengine::detail
