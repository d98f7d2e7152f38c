// Shortens a program for one child tile, given the bounds of its rows there.
// A constant row folds into its readers; a linear row is substituted into them, so that terms
// cancel; a row that no channel then reads is dropped. All of it is done in double.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "neuralengine/render/kernel.hpp"

namespace neuralengine::detail {

/// The bounds of one program's rows in the sixteen children of a tile.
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

  Scratch<Lanes> highest;
  Scratch<Verdict> verdicts;
  Scratch<std::uint16_t> needed;       // a bit for each child
  Scratch<std::uint32_t> needed_rows;  // from first_needed on: the rows that some child needs
  std::uint32_t first_needed = 0;
};

/// Room for one specialised program.
struct ProgramStore {
  ProgramStore(std::size_t row_count, std::size_t term_count)
      : rows(row_count), terms(term_count) {}

  Scratch<Row> rows;
  Scratch<Term> terms;
};

class Specialiser {
 public:
  Specialiser(std::size_t rows, std::size_t terms)
      : forms_(rows),
        kept_(rows),
        pool_(2 * terms + rows),
        slots_(rows),
        work_(rows + 1),
        varying_(rows + 1) {
    std::memset(slots_.data(), 0, rows * sizeof(Slot));
  }

  /// Nothing, if the result would not fit the scratch: the parent's program then serves.
  std::optional<Program> specialise(const Program& parent, const Bounds& bounds,
                                    const ChildBoxes& boxes, unsigned child, ProgramStore& store) {
    const Tile tile = {parent,
                       bounds,
                       child,
                       {boxes.centre_x[child], boxes.half_width[child]},
                       {boxes.centre_y[child], boxes.half_height[child]}};
    kept_count_ = 0;
    pool_size_ = 0;
    const auto rows = static_cast<std::uint32_t>(parent.rows.size());
    std::uint32_t* const order = store_order(tile);
    for (const std::uint32_t* r = order; *r != rows; ++r) {
      if (!visit(tile, *r)) return std::nullopt;
    }
    for (std::uint32_t r = rows - channels; r < rows; ++r) {
      if (!visit_channel(tile, r)) return std::nullopt;
    }
    return compact(store);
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
    const Program& program;
    const Bounds& bounds;
    unsigned child;
    Extent x;
    Extent y;

    [[nodiscard]] bool is_constant(std::uint32_t row) const {
      return ((bounds.verdicts[row].constant >> child) & 1U) != 0;
    }
  };

  /// An affine form over x, y and kept rows, with its terms in the pool.
  struct Form {
    double bias;
    double dx;
    double dy;
    std::uint32_t first_term;
    std::uint32_t term_count;
  };

  struct Varying {
    double bias;
    std::span<const Term> terms;
  };

  struct Reach {
    double low;
    double high;
    double size;  // the sum of the absolute values of the parts
  };

  struct Kept {
    Form form;
    double cap;
    double float_limit;
    bool fits_float;
    bool read;
    std::uint32_t new_index;
  };

  /// A kept row's place in the sum being merged.
  struct Slot {
    double weight;  // 0 between merges
    double highest;
    std::uint32_t listed;  // 0 between merges
  };

  // Without a branch: which rows a child needs is too irregular to predict.
  std::uint32_t* store_order(const Tile& tile) {
    const auto rows = static_cast<std::uint32_t>(tile.program.rows.size());
    std::uint32_t* end = work_.data();
    for (std::uint32_t i = tile.bounds.first_needed; i < rows; ++i) {
      const std::uint32_t row = tile.bounds.needed_rows[i];
      *end = row;
      end += (tile.bounds.needed[row] >> tile.child) & 1U;
    }
    *end = rows;
    return work_.data();
  }

  /// Lists the terms of a row whose sources vary, and adds the others to its bias.
  Varying gather(const Tile& tile, const Row& row) {
    Term* const first = varying_.data();
    Term* last = first;
    double bias = row.bias;
    for (const Term& term : tile.program.terms_of(row)) {
      const unsigned constant = tile.is_constant(term.source) ? 1 : 0;
      bias += term.weight * tile.bounds.highest[term.source][tile.child] * constant;
      *last = term;
      last += 1 - constant;
    }
    return {bias, {first, last}};
  }

  /// Writes a row's sum in terms of kept rows. False if the pool is full.
  bool merge(const Tile& tile, const Row& row, const Varying& varying, Form& form, Reach& reach) {
    // A sum has at most one term for each kept row; the row's own form may take one more.
    if (pool_size_ + kept_count_ + 2 > pool_.size()) return false;
    Term* const merged = &pool_[pool_size_];
    double bias = varying.bias;
    double dx = row.dx;
    double dy = row.dy;
    std::uint32_t listed = 0;
    for (const Term& term : varying.terms) {
      const double weight = term.weight;
      const Form& source = forms_[term.source];
      bias += weight * source.bias;
      dx += weight * source.dx;
      dy += weight * source.dy;
      for (const Term& inner : terms_of(source)) {
        const std::uint32_t kept = inner.source;
        Slot& slot = slots_[kept];
        slot.weight += weight * inner.weight;
        merged[listed].source = kept;
        listed += 1 - slot.listed;
        slot.listed = 1;
      }
    }
    if (tile.x.half == 0) bias += std::exchange(dx, 0) * tile.x.centre;
    if (tile.y.half == 0) bias += std::exchange(dy, 0) * tile.y.centre;
    double rise = 0;
    double fall = 0;
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < listed; ++i) {
      const std::uint32_t kept = merged[i].source;
      Slot& slot = slots_[kept];
      const double weight = std::exchange(slot.weight, 0);
      slot.listed = 0;
      merged[count] = {weight, kept, static_cast<float>(weight)};
      count += std::abs(weight) > 0 ? 1 : 0;
      const double product = weight * slot.highest;
      const double up = (product + std::abs(product)) / 2;
      rise += up;
      fall += up - product;
    }
    form = {bias, dx, dy, pool_size_, count};
    pool_size_ += count;
    const double centre = bias + dx * tile.x.centre + dy * tile.y.centre;
    const double spread = std::abs(dx) * tile.x.half + std::abs(dy) * tile.y.half;
    reach = {centre - spread - fall, centre + spread + rise,
             std::abs(bias) + std::abs(dx * tile.x.centre) + std::abs(dy * tile.y.centre) + spread +
                 rise + fall};
    return true;
  }

  // Merging can settle what the bounds could not, as when one layer covers all that is behind.
  static bool settle(const Row& row, const Reach& reach, Form& form) {
    const double least = clamped(reach.low, 0.0, row.cap);
    if (least != clamped(reach.high, 0.0, row.cap)) return false;
    form = {least, 0, 0, 0, 0};
    return true;
  }

  bool visit(const Tile& tile, std::uint32_t index) {
    const Row& row = tile.program.rows[index];
    Form& form = forms_[index];
    const Varying varying = gather(tile, row);
    const bool unclamped = ((tile.bounds.verdicts[index].linear >> tile.child) & 1U) != 0;
    // Most rows of a long chain just pass a value on, past shapes that are not in this tile.
    if (unclamped && varying.terms.size() == 1 && varying.terms[0].weight == 1) {
      const Form& source = forms_[varying.terms[0].source];
      form = {source.bias + varying.bias, source.dx + row.dx, source.dy + row.dy, source.first_term,
              source.term_count};
      return true;
    }
    Reach reach{};
    if (!merge(tile, row, varying, form, reach)) return false;
    if (settle(row, reach, form)) return true;
    const bool linear = unclamped || (reach.low >= 0 && reach.high <= row.cap);
    if (linear && form.term_count <= larger(longest_substituted, row.term_count)) return true;
    slots_[kept_count_].highest = smaller(reach.high, tile.bounds.highest[index][tile.child]);
    pool_[pool_size_] = {1, kept_count_, 1};
    keep(row, form, reach.size, false);
    form = {0, 0, 0, pool_size_++, 1};
    return true;
  }

  bool visit_channel(const Tile& tile, std::uint32_t index) {
    const Row& row = tile.program.rows[index];
    Form form = {tile.bounds.highest[index][tile.child], 0, 0, 0, 0};
    Reach reach = {form.bias, form.bias, form.bias};
    if (!tile.is_constant(index) && !merge(tile, row, gather(tile, row), form, reach)) return false;
    keep(row, form, settle(row, reach, form) ? form.bias : reach.size, true);
    return true;
  }

  void keep(const Row& row, const Form& form, double size, bool read) {
    kept_[kept_count_++] = {form, row.cap, row.float_limit, size <= row.float_limit, read, 0};
  }

  [[nodiscard]] std::span<const Term> terms_of(const Form& form) const {
    return {&pool_[form.first_term], form.term_count};
  }

  std::optional<Program> compact(ProgramStore& store) {
    std::size_t term_count = 0;
    for (std::uint32_t i = kept_count_; i-- > 0;) {
      if (!kept_[i].read) continue;
      term_count += kept_[i].form.term_count;
      for (const Term& term : terms_of(kept_[i].form)) kept_[term.source].read = true;
    }
    if (term_count > store.terms.size()) return std::nullopt;
    Program program = {
        .rows = {}, .terms = {}, .fits_float = true, .reads_x = false, .reads_y = false};
    std::uint32_t rows = 0;
    std::uint32_t terms = 0;
    for (Kept& kept : std::span(kept_.data(), kept_count_)) {
      if (!kept.read) continue;
      const Form& form = kept.form;
      kept.new_index = rows;
      store.rows[rows++] = {form.bias,        form.dx, form.dy,        kept.cap,
                            kept.float_limit, terms,   form.term_count};
      for (const Term& term : terms_of(form)) {
        store.terms[terms++] = {term.weight, kept_[term.source].new_index, term.rounded_weight};
      }
      program.fits_float &= kept.fits_float;
      program.reads_x |= form.dx != 0;
      program.reads_y |= form.dy != 0;
    }
    program.rows = {store.rows.data(), rows};
    program.terms = {store.terms.data(), terms};
    return program;
  }

  Scratch<Form> forms_;  // of the parent's rows
  Scratch<Kept> kept_;
  Scratch<Term> pool_;
  Scratch<Slot> slots_;  // of the kept rows
  Scratch<std::uint32_t> work_;
  Scratch<Term> varying_;
  std::uint32_t kept_count_ = 0;
  std::uint32_t pool_size_ = 0;
};

}  // namespace neuralengine::detail
