// A network as the search for its certificate sees it: rows and lemmas in one list of items, each
// a sum of earlier ones, and each with the range that it is expected to keep.
#pragma once

#include <optional>
#include <vector>

#include "neuralengine/check/certificate.hpp"
#include "passes/netlist.hpp"

namespace neuralengine::detail::certifier {

/// One of an item's quantities, as the source of an Edge. An input or a lemma has only a value.
struct Term {
  static constexpr std::uint32_t kinds = 3;

  static Term of(const Edge& edge) {
    return {edge.source / kinds, static_cast<Quantity::Kind>(edge.source % kinds)};
  }
  [[nodiscard]] Edge times(double weight) const {
    return {item * kinds + static_cast<std::uint32_t>(kind), weight};
  }

  std::uint32_t item = 0;
  Quantity::Kind kind = Quantity::Kind::value;
};

struct Item {
  enum class Kind : std::uint8_t { input, neuron, output, lemma };

  Kind kind = Kind::input;
  std::uint32_t row = 0;  // unless it is a lemma
  Affine plain = {};      // in the values of inputs and neurons
  Affine terms = {};      // the same sum, by way of the lemmas that the builder made it from
  Range range = {};       // before any ReLU
  double step = 0;
  std::optional<std::uint32_t> subject = {};  // the item on whose two cases the range rests
  bool is_headroom = false;                   // as Node has it
};

/// For a range that is on a lattice, but was worked out with some rounding.
Range on_lattice(Range range, double step);

class Outline {
 public:
  /// `network` is the netlist's, and `lemmas` are its graph's.
  Outline(const Network& network, const Netlist& netlist, std::span<const Lemma> lemmas);

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  const Item& operator[](std::uint32_t item) const { return items_[item]; }
  Item& operator[](std::uint32_t item) { return items_[item]; }
  [[nodiscard]] std::uint32_t item_of(std::size_t row) const { return items_of_rows_[row]; }

  /// The term that an item's range is of.
  [[nodiscard]] Term own_term(std::uint32_t item) const;
  /// A lemma goes by its item, for want of its number in the certificate.
  [[nodiscard]] Quantity quantity_of(Term term) const;
  /// Of a term, where its item has this range.
  [[nodiscard]] Range range_of(Term term, Range own) const;
  [[nodiscard]] Range range_of(const Affine& sum) const;

 private:
  friend class LemmaPlacer;

  Item& add_row(const Network& network, std::size_t row);

  std::vector<Item> items_;
  std::vector<std::uint32_t> items_of_rows_;
};

}  // namespace neuralengine::detail::certifier
