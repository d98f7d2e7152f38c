// Shortens a long program for the whole image, before its first split.
//
// The state decides most rows of such a program. It switches the gates of each product, which
// leaves a plane, and it puts most shapes out of sight. One scalar pass finds that, at a small part
// of the cost of bounding every row in sixteen children. It also lowers the caps to what this frame
// can reach, so that float32 more often serves.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "neuralengine/render/program.hpp"

namespace neuralengine::detail {

class Settler {
 public:
  /// A shorter program is as quickly left to the split.
  static constexpr std::size_t fewest_rows = 4096;

  Settler(std::size_t rows, std::size_t terms)
      : values_(rows), kept_(rows), moved_to_(rows), rows_(rows), terms_(terms) {}

  /// For u up to `width` and v up to `height`. It is valid until the next call.
  Program<double> settle(const Program<double>& program, double width, double height) {
    bound(program, width, height);
    mark_needed(program);
    return write(program);
  }

 private:
  /// What a row is to its readers: a plane; or, if it is kept, something from 0 to `reach`.
  struct Value {
    double bias, dx, dy, reach;
  };

  struct Kept {
    Value own;
    const Term<double>* terms;
    std::uint32_t row;
  };

  void bound(const Program<double>& program, double width, double height) {
    kept_count_ = 0;
    const Term<double>* term = program.terms.data();
    for (std::uint32_t r = 0; r < program.rows.size(); ++r) {
      const Row<double>& row = program.rows[r];
      const Term<double>* const first = term;
      Value sum = {row.bias, row.dx, row.dy, 0};
      double spread = 0;
      for (const Term<double>* const end = term + row.term_count; term != end; ++term) {
        const Value& source = values_[term->source];
        sum.bias += term->weight * source.bias;
        sum.dx += term->weight * source.dx;
        sum.dy += term->weight * source.dy;
        sum.reach += term->weight * source.reach;
        spread += std::abs(term->weight) * source.reach;
      }
      const double middle = sum.bias + (sum.dx * width + sum.dy * height + sum.reach) / 2;
      const double half = (std::abs(sum.dx) * width + std::abs(sum.dy) * height + spread) / 2;
      const double low = middle - half;
      const double high = middle + half;
      const bool is_channel = r + channels >= program.rows.size();
      if (!is_channel && (high <= 0 || low >= row.cap)) {
        values_[r] = {high <= 0 ? 0 : row.cap, 0, 0, 0};
      } else if (!is_channel && spread == 0 && low >= 0 && high <= row.cap) {
        values_[r] = sum;
      } else {
        sum.reach = is_channel ? row.cap : smaller(high, row.cap);
        values_[r] = {0, 0, 0, sum.reach};
        kept_[kept_count_++] = {sum, first, r};
        moved_to_[r] = is_channel ? 1 : 0;
      }
    }
  }

  /// Leaves 1 in `moved_to_` for each kept row that a channel depends on.
  void mark_needed(const Program<double>& program) {
    for (std::size_t i = kept_count_; i-- > 0;) {
      const auto& [own, terms, row] = kept_[i];
      if (moved_to_[row] == 0) continue;
      for (const Term<double>& term : std::span(terms, program.rows[row].term_count))
        moved_to_[term.source] = 1;
    }
  }

  Program<double> write(const Program<double>& program) {
    std::uint32_t row_count = 0;
    std::size_t term_count = 0;
    unsigned slopes = 0;
    for (const auto& [own, terms, r] : std::span(kept_).first(kept_count_)) {
      if (moved_to_[r] == 0) continue;
      const std::size_t first = term_count;
      for (const auto& [weight, source] : std::span(terms, program.rows[r].term_count)) {
        terms_[term_count] = {weight, moved_to_[source]};
        term_count += values_[source].reach > 0 ? 1 : 0;
      }
      rows_[row_count] = {own.bias,
                          own.dx,
                          own.dy,
                          own.reach,
                          static_cast<std::uint32_t>(term_count - first),
                          program.rows[r].tags};
      slopes |= slopes_of(rows_[row_count]);
      moved_to_[r] = row_count++;
    }
    return {std::span(rows_).first(row_count), std::span(terms_).first(term_count), slopes, 0};
  }

  std::vector<Value> values_;
  std::vector<Kept> kept_;
  std::size_t kept_count_ = 0;
  std::vector<std::uint32_t> moved_to_;
  std::vector<Row<double>> rows_;
  std::vector<Term<double>> terms_;
};

}  // namespace neuralengine::detail
