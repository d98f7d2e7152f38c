// A tile cut into at most sixteen children, with its program bounded in each.
#pragma once

#include <array>

#include "neuralengine/render/kernel.hpp"

namespace neuralengine::detail {

/// A tile that is to be drawn.
template <class Real>
struct Task {
  Tile tile;
  Program<Real> program;
};

template <class Real>
class Split {
 public:
  Split() = default;

  Split(const Task<Real>& task, const Loops& loops, Arena& arena, void* scratch)
      : tile_(task.tile) {
    // Children a little wider than they are high suit both the bounds and the memory.
    while (down() > 1 && tile_.x.count * down() > 3 * tile_.y.count * across_) across_ *= 2;
    while (down() > 1 && tile_.y.count < down()) across_ *= 2;
    cut(tile_.x.count, across_, tile_.x.count >= 24 * across_ ? 16 : 1, lefts_);
    cut(tile_.y.count, down(), tile_.y.count >= 12 * down() ? 4 : 1, tops_);
    ChildBoxes<Real> boxes;
    for (unsigned child = 0; child < tile_children; ++child) {
      const Tile part = tile_of(child);
      const auto [x, y] = part.samples() > 0 ? part : Tile{tile_.x.part(0, 1), tile_.y.part(0, 1)};
      boxes.left[child] = Real{x.samples[0]} - tile_.x.samples[0];
      boxes.top[child] = Real{y.samples[0]} - tile_.y.samples[0];
      boxes.width[child] = static_cast<Real>(x.length());
      boxes.height[child] = static_cast<Real>(y.length());
    }
    loops.in<Real>().bound(bounds = {task.program, arena}, boxes, scratch);
  }

  /// It has no samples if the tile had too few to go round.
  [[nodiscard]] Tile tile_of(unsigned child, unsigned count = 1) const {
    const unsigned column = child & (across_ - 1);
    const unsigned line = child >> std::countr_zero(static_cast<unsigned>(across_));
    return {tile_.x.part(lefts_[column], lefts_[column + count]),
            tile_.y.part(tops_[line], tops_[line + 1])};
  }

  /// How many children, from this one along its line, can be drawn as one.
  [[nodiscard]] unsigned run_from(unsigned child) const {
    const unsigned level = tile_.x.count >= across_ ? bounds.level_children() >> child : 0;
    const auto most = smaller<unsigned>(std::countr_one(level), across_ - (child & (across_ - 1)));
    unsigned count = 1;
    while (count < most && bounds.continues(child, child + count)) ++count;
    return count;
  }

  Bounds<Real> bounds;

 private:
  using Cuts = std::array<int, tile_children + 1>;

  [[nodiscard]] int down() const { return static_cast<int>(tile_children) / across_; }

  /// Into nearly equal parts, which start at multiples of `unit`. Both are powers of two.
  static void cut(int count, int parts, int unit, Cuts& cuts) {
    const int shift = std::countr_zero(static_cast<unsigned>(parts));
    for (int i = 0; i < parts; ++i) cuts[i] = ((i * count >> shift) + unit / 2) & -unit;
    cuts[parts] = count;
  }

  Tile tile_;
  int across_ = 1;
  Cuts lefts_;
  Cuts tops_;
};

}  // namespace neuralengine::detail
