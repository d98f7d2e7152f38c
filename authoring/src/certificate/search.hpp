// Looks for hints that show one item to keep its range, if the items before it keep theirs.
//
// Take m = b + R(a - b), the greater of a and b. Suppose that a - b <= 0: the neuron is off, so m
// is b, and b is also a less that sum. Otherwise the neuron is its sum, so m is a. The search finds
// such cases, carries each supposition down to the sums that it rests on and up to those that read
// them, and rewrites the goal until its terms give the range. Nothing here needs to be right: the
// checker has the last word.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "certificate/outline.hpp"

namespace neuralengine::detail::certifier {

enum Side : std::uint8_t { low_side, high_side };

/// That an item, before any ReLU, goes no further than `bound` on one side.
struct Need {
  std::uint32_t item;
  Side side;
  double bound;
};

struct Plan {
  std::vector<Hint> hints;  // in which a lemma goes by its item
  std::vector<Need> needs;
  Range range;  // what the hints show, if the needs are met
};

/// How far a search may go.
struct Effort {
  int depth;   // of cases within cases
  int splits;  // in all
};

class Search {
 public:
  explicit Search(const Outline& outline) : outline_(outline), known_(outline.size()) {}

  /// `shown` is what is known of the goal already. The plan gets as near to `aim` as it can.
  Plan plan(std::uint32_t goal, Range shown, Range aim, Effort effort);

 private:
  static constexpr int given = -1;

  /// What the open cases have added to an item's range, and by which deduction on each side.
  struct Known {
    Range range = {-huge, huge};
    std::array<int, 2> why = {given, given};
  };

  struct Premise {
    Need need;
    int why;
  };

  struct Deduction {
    std::vector<std::size_t> hints;
    std::vector<Premise> premises;
    std::size_t cost = 0;  // in hints, with those of its premises
  };

  /// A way to write an item, and the bound that it gives on one side.
  struct Candidate {
    Affine sum;
    double bound;
    std::size_t cost;
  };
  using Best = std::array<std::optional<Candidate>, 2>;

  [[nodiscard]] Range range_of(std::uint32_t item) const;
  [[nodiscard]] Range range_of(Term term) const;
  [[nodiscard]] Range range_of(const Affine& sum) const;
  [[nodiscard]] bool has_changed(std::uint32_t item) const;
  [[nodiscard]] bool is_done() const;
  [[nodiscard]] Premise premise_on(std::uint32_t item, Side side) const;
  [[nodiscard]] std::vector<Premise> premises_of(const Affine& sum, Side side) const;
  [[nodiscard]] std::size_t cost_of(std::span<const Premise> premises) const;
  [[nodiscard]] Affine expanded(Affine sum, Edge edge) const;
  [[nodiscard]] std::optional<Affine> best_expansion(const Affine& sum) const;
  [[nodiscard]] std::uint32_t switch_of(std::uint32_t neuron) const;
  [[nodiscard]] std::vector<std::uint32_t> subjects() const;

  std::size_t add_hint(Hint hint);
  void restrict(std::uint32_t item, Side side, double bound, Deduction deduction);
  bool deduce(Term target, const Affine& sum, std::initializer_list<Side> sides);
  void consider(std::uint32_t item, const Affine& sum, Best& best) const;
  void bound(std::uint32_t item);
  void add_fact(std::uint32_t item);
  void carry_down(std::uint32_t fact);
  void carry_up();
  void follow_from(std::size_t first_fact);
  void split(std::uint32_t subject, int depth);
  void settle(int depth);
  void find_window();
  void undo(std::size_t trail_size);
  [[nodiscard]] Plan gather() const;

  const Outline& outline_;
  std::vector<Known> known_;
  std::vector<std::pair<std::uint32_t, Known>> trail_;

  std::uint32_t goal_ = 0;
  Range shown_;
  Range aim_;
  int splits_left_ = 0;
  std::vector<std::uint32_t> window_;  // the items just below the goal, in order
  std::vector<std::uint32_t> facts_;   // those that the suppositions have narrowed from above
  int contradiction_ = given;          // the deduction that shows the open case to be empty
  std::vector<Hint> hints_;
  std::vector<Deduction> deductions_;
};

}  // namespace neuralengine::detail::certifier
