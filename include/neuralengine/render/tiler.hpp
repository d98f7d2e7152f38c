// Draws a tile: leaves it as it is, fills it, evaluates it, or splits it and hands each child a
// shorter program. A Tiler is one thread's scratch, sized at construction.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "neuralengine/render/precision.hpp"
#include "neuralengine/render/split.hpp"
#include "neuralengine/render/thinning.hpp"
#include "neuralengine/render/tile_record.hpp"

namespace neuralengine::detail {

/// What every tile of a frame shares.
struct Frame {
  ImageView image;
  const Loops* loops = nullptr;
  const double* float_limits = nullptr;  // of the picture's rows; null if nothing vouches for them
};

/// Of a tile's children, every so many from one on. The rest of the tile's work is the first's.
struct Share {
  unsigned first = 0;
  unsigned step = 1;
};

class Tiler {
 public:
  Tiler(const Frame& frame, std::size_t rows, std::size_t terms)
      : frame_(frame),
        arena_(arena_bytes(rows, terms)),
        scratch_(scratch_bytes(rows, terms)),
        colours_(most_shaded + most_vectors * sample_padding),
        lines_(3 * put_line) {}

  /// Forgets the splits that have been made.
  void clear() { arena_.rewind(); }

  /// Leaves it with the room that the other has, so that both would split any tile alike.
  void match_room(const Tiler& other) { arena_.rewind(other.arena_.used()); }

  /// Drops the samples that are not needed, and returns whether the tile is then better split.
  template <class Real>
  bool prepare(Task<Real>& task) {
    const std::size_t rows = task.program.rows.size();
    if (arena_.room() >= Thinner<Real>::bytes_for(rows, task.tile.x.count, task.tile.y.count))
      task.tile =
          Thinner<Real>::thin(task.tile, task.program, *frame_.loops, arena_, scratch_.data());
    return is_worth_splitting(task) &&
           arena_.room() >= split_bytes<Real>(rows, task.program.terms.size());
  }

  template <class Real>
  Split<Real> split(const Task<Real>& task) {
    return {task, *frame_.loops, arena_, scratch_.data()};
  }

  template <class Real>
  void draw_child(const Split<Real>& split, unsigned child, const Memory& memory, Share share = {},
                  unsigned count = 1) {
    Task<Real> task = {split.tile_of(child, count), {}};
    const std::optional<std::int32_t> colour = split.bounds.flat_colour(child);
    if (colour || task.tile.samples() == 0) {
      if (share.first != 0 || is_drawn(memory, share, task.tile, colour.value_or(0))) return;
      if (task.tile.samples() > 0) fill(task.tile, *colour);
      return;
    }
    const Arena::Scope scope(arena_);
    const ProgramLoops<Real>& loops = frame_.loops->in<Real>();
    task.program = loops.specialise(split.bounds, child, arena_, scratch_.data());
    if (is_drawn(memory, share, task.tile, task.program)) return;
    if (is_worth_flattening(task))
      task.program = loops.flatten(task.program, task.tile, arena_, scratch_.data());
    if constexpr (std::is_same_v<Real, double>) {
      if (const Program<float> program = in_float(task))
        return draw<float>({task.tile, program}, memory, share);
    }
    draw(task, memory, share);
  }

  /// Empty, unless float32 serves.
  Program<float> in_float(const Task<double>& task) {
    const Program<double>& program = task.program;
    if (frame_.float_limits == nullptr ||
        !fits_float(program, task.tile.x.length(), task.tile.y.length(), frame_.float_limits))
      return {};
    const Program<float> narrow = {arena_.take_span<Row<float>>(program.rows.size()),
                                   arena_.take_span<Term<float>>(program.terms.size()),
                                   program.slopes, program.linear_terms};
    std::ranges::transform(program.rows, narrow.rows.begin(), rounded<float>);
    std::ranges::transform(program.terms, narrow.terms.begin(), [](const Term<double>& term) {
      return Term<float>{static_cast<float>(term.weight), static_cast<std::uint32_t>(term.source)};
    });
    return narrow;
  }

  /// Whether the tile shows this program or this colour already. If not, it is recorded as drawn.
  template <class Content>
  static bool is_drawn(const Memory& memory, Share share, const Tile& tile,
                       const Content& content) {
    if (memory.records == nullptr) return false;
    const TileDigest digest(tile, content);
    if (digest == memory.before.digest) return true;
    if (share.first == 0) memory.records[memory.index] = {digest, false};
    return false;
  }

  template <class Real>
  void shade(const Task<Real>& task) {
    const auto [x, y] = task.tile;
    for (int left = 0; left < x.count; left += most_shaded) {
      const Axis columns = x.part(left, smaller(left + most_shaded, x.count));
      const int most_lines = most_shaded / columns.count;
      for (int top = 0; top < y.count; top += most_lines) {
        const Tile piece = {columns, y.part(top, smaller(top + most_lines, y.count))};
        frame_.loops->in<Real>().shade(
            {task.program, piece, x.samples[0], y.samples[0], colours_.data(), scratch_.data()});
        frame_.loops->put({colours_.data(), piece, &frame_.image, lines_.data()});
      }
    }
  }

 private:
  /// For the bounds, and for one child's program as it is and in float32.
  template <class Real>
  static constexpr std::size_t split_bytes(std::size_t rows, std::size_t terms) {
    return Bounds<Real>::bytes_for(rows, terms) +
           2 * (Arena::bytes_for<Row<Real>>(rows) + Arena::bytes_for<Term<Real>>(terms));
  }

  // Programs shrink on the way down. If a large one does not, its tiles are evaluated sooner.
  static std::size_t arena_bytes(std::size_t rows, std::size_t terms) {
    constexpr std::size_t most_spare = std::size_t{2} << 20U;
    const std::size_t level = split_bytes<double>(rows, terms);
    return 2 * level + smaller(8 * level, most_spare) +
           Thinner<double>::bytes_for(rows, limits::image_side, limits::image_side);
  }

  template <class Real>
  static bool is_worth_splitting(const Task<Real>& task) {
    // Even a cheap tile is split if it is large: for threads, and for what has not changed.
    constexpr int most_pixels = 1 << 17;
    if (task.tile.pixels() > most_pixels) return task.tile.samples() > 1;
    // In the time that one term takes at 16 samples. In a dense program every child needs most
    // terms.
    const std::size_t rows = task.program.rows.size();
    const std::size_t terms = task.program.terms.size();
    const std::uint64_t length = 2 * rows + terms;
    const std::uint64_t dense_terms = terms - smaller(terms, 4 * rows);
    const std::size_t vectors = static_cast<std::size_t>(task.tile.samples()) * sizeof(Real) / 64;
    // It errs toward splitting, so that no frame costs much more than a larger one.
    // A long program's bounds outgrow the nearest cache, so each of its terms costs more.
    const std::uint64_t splitting =
        smaller<std::uint64_t>(40 + length / 8, 120) * length + 250 * dense_terms + 2000;
    return vectors * length > splitting;
  }

  template <class Real>
  static bool is_worth_flattening(const Task<Real>& task) {
    const std::size_t rows = task.program.rows.size();
    const std::size_t terms = task.program.terms.size();
    return task.program.linear_terms > terms / 8 &&
           terms / rows >= larger<std::size_t>(3, rows / 16) && task.tile.samples() >= 256;
  }

  template <class Real>
  void draw(Task<Real> task, const Memory& memory, Share share) {
    if (!prepare(task)) {
      if (share.first == 0) shade(task);
      return;
    }
    if (memory.records != nullptr && share.first == 0)
      memory.records[memory.index].was_split = true;
    const Split<Real> children = split(task);
    for (unsigned child = share.first; child < tile_children; child += share.step) {
      const unsigned count = share.step == 1 ? children.run_from(child) : 1;
      draw_child(children, child, memory.of_child(child), {}, count);
      for (unsigned joined = 1; joined < count; ++joined) memory.of_child(++child).forget();
    }
  }

  void fill(const Tile& tile, std::int32_t colour) {
    const std::array columns = {tile.x.starts[0], tile.x.starts[tile.x.count]};
    const std::array lines = {tile.y.starts[0], tile.y.starts[tile.y.count]};
    colours_[0] = colour;
    frame_.loops->put({colours_.data(),
                       {{nullptr, columns.data(), 1}, {nullptr, lines.data(), 1}},
                       &frame_.image,
                       lines_.data()});
  }

  const Frame& frame_;
  Arena arena_;
  Scratch<std::byte> scratch_;  // for whichever step is in hand
  Scratch<std::int32_t> colours_;
  Scratch<std::int32_t> lines_;
};

}  // namespace neuralengine::detail
