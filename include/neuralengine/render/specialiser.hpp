// Shortens a program for one child tile, given the bounds of its rows there.
// A constant row folds into its readers; a linear row is substituted into them, so that terms
// cancel; a row that no channel then reads is dropped. All of it is done in double.
//
// Take a = clamp(x - 39, 0, 1), b = clamp(y - 9, 0, 1), c = R(a + b - 1) and red = 200 c. In a tile
// where y is 20 or more, b is the constant 1. That makes c = R(a), which is linear, since a is
// never negative. So two rows are left: a, and red = 200 a. docs/architecture.md follows such a
// tile.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <utility>

#include "neuralengine/render/bounds.hpp"

namespace neuralengine::detail {

/// Room for one specialised program.
struct ProgramStore {
  ProgramStore(std::size_t row_count, std::size_t term_count)
      : rows(row_count), terms(term_count) {}

  Scratch<Row> rows;
  Scratch<Term> terms;
};

// Which rows and terms a tile needs is too irregular to predict, so wherever it can this works
// without a branch: it writes an item, and then advances by 0 or 1.
class Specialiser {
 public:
  Specialiser(std::size_t rows, std::size_t terms)
      : forms_(rows),
        kept_(rows),
        pool_(2 * terms + rows),
        slots_(rows),
        read_(rows),
        work_(rows + 1) {
    std::memset(slots_.data(), 0, rows * sizeof(Slot));
    std::memset(read_.data(), 0, rows * sizeof(std::uint32_t));
  }

  /// Nothing, if the result would not fit the scratch: the parent's program then serves.
  std::optional<Program> specialise(const Program& parent, const Bounds& bounds,
                                    const ChildBoxes& boxes, unsigned child, ProgramStore& store) {
    const Tile tile = {parent,
                       bounds.highest.data(),
                       bounds.verdicts.data(),
                       child,
                       {boxes.centre_x[child], boxes.half_width[child]},
                       {boxes.centre_y[child], boxes.half_height[child]}};
    kept_count_ = 0;
    pool_size_ = 0;
    const auto rows = static_cast<std::uint32_t>(parent.rows.size());
    for (const std::uint32_t* r = list_needed(bounds, child, rows); *r != rows; ++r) {
      if (!has_room()) return std::nullopt;
      visit(tile, *r);
    }
    for (std::uint32_t r = rows - channels; r < rows; ++r) {
      if (!has_room()) return std::nullopt;
      visit_channel(tile, r);
    }
    return compact(parent, store);
  }

 private:
  // A form that has grown past this, and past its row's own length, stays a row: substituting it
  // into each reader would make painter's order quadratic.
  static constexpr std::uint32_t longest_substituted = 4;

  struct Extent {
    double centre;
    double half;
  };

  struct Tile {
    Program program;
    const Lanes* highest;
    const Verdict* verdicts;
    unsigned child;
    Extent x;
    Extent y;

    [[nodiscard]] bool is_constant(std::uint32_t row) const {
      return ((verdicts[row].constant >> child) & 1U) != 0;
    }
  };

  /// A term over a kept row. Rows go by their numbers in the parent.
  struct Part {
    double weight;
    std::uint32_t source;
    std::uint32_t owner;  // the row whose sum it is in
  };

  /// A row's sum in terms of kept rows. Its parts are at the end of the pool.
  struct Merged {
    double bias;
    double dx;
    double dy;
    std::uint32_t part_count;
  };

  /// An affine form over x, y and kept rows. One part, as most have, is held in place.
  struct Form {
    static Form of_plane(const Merged& sum) { return {sum.bias, sum.dx, sum.dy, 0, {0}, 0}; }
    static Form of_one_part(const Merged& sum, const Part& only) {
      return {sum.bias, sum.dx, sum.dy, only.weight, {only.source}, 1};
    }
    static Form of_pooled_parts(const Merged& sum, std::uint32_t first) {
      return {sum.bias, sum.dx, sum.dy, 0, {.first_pooled = first}, sum.part_count};
    }
    static Form of_kept_row(std::uint32_t row) { return of_one_part({}, {1, row, row}); }

    double bias;
    double dx;
    double dy;
    double only_weight;
    union {
      std::uint32_t only_source;   // of up to one part
      std::uint32_t first_pooled;  // of more
    } parts;
    std::uint32_t part_count;
  };

  struct Reach {
    double low;
    double high;
    double size;  // the sum of the absolute values of the parts
  };

  struct Kept {
    Merged sum;
    std::uint32_t row;
    bool fits_float;
  };

  /// A kept row's place in the sum being merged.
  struct Slot {
    double weight;  // 0 between merges
    double highest;
    std::uint32_t listed;  // 0 between merges
    std::uint32_t new_index;
  };

  const std::uint32_t* list_needed(const Bounds& bounds, unsigned child, std::uint32_t rows) {
    const std::uint32_t* const needed_rows = bounds.needed_rows.data();
    const std::uint16_t* const needed = bounds.needed.data();
    std::uint32_t* end = work_.data();
    for (std::uint32_t i = bounds.first_needed; i < rows; ++i) {
      const std::uint32_t row = needed_rows[i];
      *end = row;
      end += (needed[row] >> child) & 1U;
    }
    *end = rows;
    return work_.data();
  }

  /// While each term gives at most one part, in rising order, none can need merging.
  NEURALENGINE_INLINE Merged substitute(const Tile& tile, std::uint32_t index) {
    const Row& row = tile.program.rows[index];
    Merged sum = {row.bias, row.dx, row.dy, 0};
    Part* const first = &pool_[pool_size_];
    Part* last = first;
    std::uint32_t least_unseen = 0;
    const std::span<const Term> terms = tile.program.terms_of(row);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const Term& term = terms[i];
      if (tile.is_constant(term.source)) {
        sum.bias += term.weight * tile.highest[term.source][tile.child];
        continue;
      }
      const Form& source = forms_[term.source];
      if (source.part_count > 1 ||
          (source.part_count == 1 && source.parts.only_source < least_unseen)) {
        sum.part_count = static_cast<std::uint32_t>(last - first);
        return merge(tile, index, terms.subspan(i), sum);
      }
      sum.bias += term.weight * source.bias;
      sum.dx += term.weight * source.dx;
      sum.dy += term.weight * source.dy;
      *last = {term.weight * source.only_weight, source.parts.only_source, index};
      last += source.part_count;
      least_unseen = larger(least_unseen, source.parts.only_source + source.part_count);
    }
    sum.part_count = static_cast<std::uint32_t>(last - first);
    return sum;
  }

  /// Adds the rest of a row's terms to a sum, so that parts with one source add up or cancel.
  NEURALENGINE_NOINLINE Merged merge(const Tile& tile, std::uint32_t index,
                                     std::span<const Term> terms, Merged sum) {
    Part* const merged = &pool_[pool_size_];
    std::uint32_t listed = 0;
    const auto add = [&](std::uint32_t kept, double weight) {
      Slot& slot = slots_[kept];
      slot.weight += weight;
      merged[listed].source = kept;
      listed += 1 - std::exchange(slot.listed, 1);
    };
    for (const Part& part : std::span(merged, sum.part_count)) add(part.source, part.weight);
    for (const Term& term : terms) {
      if (tile.is_constant(term.source)) {
        sum.bias += term.weight * tile.highest[term.source][tile.child];
        continue;
      }
      const Form& source = forms_[term.source];
      sum.bias += term.weight * source.bias;
      sum.dx += term.weight * source.dx;
      sum.dy += term.weight * source.dy;
      if (source.part_count == 1) {
        add(source.parts.only_source, term.weight * source.only_weight);
      } else if (source.part_count > 1) {
        for (const Part& part : std::span(&pool_[source.parts.first_pooled], source.part_count))
          add(part.source, term.weight * part.weight);
      }
    }
    sum.part_count = 0;
    for (std::uint32_t i = 0; i < listed; ++i) {
      const std::uint32_t kept = merged[i].source;
      const double weight = std::exchange(slots_[kept].weight, 0);
      slots_[kept].listed = 0;
      merged[sum.part_count] = {weight, kept, index};
      sum.part_count += weight != 0 ? 1 : 0;
    }
    return sum;
  }

  NEURALENGINE_INLINE Reach reach_of(const Tile& tile, Merged& sum) const {
    if (tile.x.half == 0) sum.bias += std::exchange(sum.dx, 0) * tile.x.centre;
    if (tile.y.half == 0) sum.bias += std::exchange(sum.dy, 0) * tile.y.centre;
    double total = 0;
    double size = 0;
    for (const Part& part : std::span(&pool_[pool_size_], sum.part_count)) {
      const double most = part.weight * slots_[part.source].highest;
      total += most;
      size += std::abs(most);
    }
    const double centre = sum.bias + sum.dx * tile.x.centre + sum.dy * tile.y.centre;
    const double spread = std::abs(sum.dx) * tile.x.half + std::abs(sum.dy) * tile.y.half;
    return {centre - spread - (size - total) / 2, centre + spread + (size + total) / 2,
            std::abs(sum.bias) + std::abs(sum.dx * tile.x.centre) +
                std::abs(sum.dy * tile.y.centre) + spread + size};
  }

  // Merging can settle what the bounds could not, as when one layer covers all that is behind.
  static bool is_settled(const Row& row, const Reach& reach) {
    return reach.high <= 0 || reach.low >= row.cap || reach.low == reach.high;
  }

  /// A sum has at most one part for each kept row, and is written one past its end.
  [[nodiscard]] bool has_room() const { return pool_size_ + kept_count_ + 1 < pool_.size(); }

  NEURALENGINE_INLINE void visit(const Tile& tile, std::uint32_t index) {
    const Row& row = tile.program.rows[index];
    Merged sum = substitute(tile, index);
    const bool is_short = sum.part_count <= larger(longest_substituted, row.term_count);
    if (is_short && ((tile.verdicts[index].linear >> tile.child) & 1U) != 0)
      return pass_on(index, sum);
    const Reach reach = reach_of(tile, sum);
    if (is_settled(row, reach)) return pass_on(index, {clamped(reach.low, 0.0, row.cap), 0, 0, 0});
    if (is_short && reach.low >= 0 && reach.high <= row.cap) return pass_on(index, sum);
    slots_[index].highest = smaller(reach.high, tile.highest[index][tile.child]);
    keep(index, sum, reach.size <= row.float_limit);
    forms_[index] = Form::of_kept_row(index);
  }

  void visit_channel(const Tile& tile, std::uint32_t index) {
    const Row& row = tile.program.rows[index];
    Merged sum = tile.is_constant(index) ? Merged{tile.highest[index][tile.child], 0, 0, 0}
                                         : substitute(tile, index);
    Reach reach = reach_of(tile, sum);
    if (is_settled(row, reach)) {
      sum = {clamped(reach.low, 0.0, row.cap), 0, 0, 0};
      reach.size = sum.bias;
    }
    keep(index, sum, reach.size <= row.float_limit);
  }

  /// The row's readers take its sum in its place.
  void pass_on(std::uint32_t index, const Merged& sum) {
    if (sum.part_count == 0) {
      forms_[index] = Form::of_plane(sum);
    } else if (sum.part_count == 1) {
      forms_[index] = Form::of_one_part(sum, pool_[pool_size_]);
    } else {
      forms_[index] = Form::of_pooled_parts(sum, pool_size_);
      pool_size_ += sum.part_count;
    }
  }

  void keep(std::uint32_t index, const Merged& sum, bool fits_float) {
    kept_[kept_count_++] = {sum, index, fits_float};
    pool_size_ += sum.part_count;
  }

  /// Writes out the kept rows that a channel reads.
  std::optional<Program> compact(const Program& parent, ProgramStore& store) {
    const std::span<const Part> parts(pool_.data(), pool_size_);
    const std::span<const Kept> kept_rows(kept_.data(), kept_count_);
    std::uint32_t* const read = read_.data();
    for (const Kept& channel : kept_rows.last(channels)) read[channel.row] = 1;
    std::size_t term_count = 0;
    for (std::size_t i = parts.size(); i-- > 0;) {
      const std::uint32_t is_read = read[parts[i].owner];
      read[parts[i].source] |= is_read;
      term_count += is_read;
    }
    std::optional<Program> program;
    if (term_count < store.terms.size()) {
      program = write_rows(parent, store);
      Term* term = store.terms.data();
      for (const Part& part : parts) {
        *term = {part.weight, slots_[part.source].new_index, static_cast<float>(part.weight)};
        term += read[part.owner];
      }
    }
    for (const Kept& kept : kept_rows) read[kept.row] = 0;
    return program;
  }

  Program write_rows(const Program& parent, ProgramStore& store) {
    Program program = {
        .rows = {}, .terms = {}, .fits_float = true, .reads_x = false, .reads_y = false};
    std::uint32_t rows = 0;
    std::uint32_t terms = 0;
    for (const auto& [form, index, fits_float] : std::span(kept_.data(), kept_count_)) {
      if (read_[index] == 0) continue;
      const Row& before = parent.rows[index];
      slots_[index].new_index = rows;
      store.rows[rows] = {form.bias,          form.dx, form.dy,        before.cap,
                          before.float_limit, terms,   form.part_count};
      store.rows[rows++].round();
      terms += form.part_count;
      program.fits_float &= fits_float;
      program.reads_x |= form.dx != 0;
      program.reads_y |= form.dy != 0;
    }
    program.rows = {store.rows.data(), rows};
    program.terms = {store.terms.data(), terms};
    return program;
  }

  Scratch<Form> forms_;  // of the parent's rows
  Scratch<Kept> kept_;
  Scratch<Part> pool_;
  Scratch<Slot> slots_;          // of the parent's rows
  Scratch<std::uint32_t> read_;  // likewise, and 0 between tiles
  Scratch<std::uint32_t> work_;
  std::uint32_t kept_count_ = 0;
  std::uint32_t pool_size_ = 0;
};

}  // namespace neuralengine::detail
