// The neurons of one network while it is being written. A node reads only earlier nodes.
// Nothing that the builder decides may depend on a node's index: C++ leaves the order of
// f(a) + g(b) open, and a cartridge's bytes must not depend on the compiler.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "neuralengine/authoring/error.hpp"
#include "neuralengine/authoring/range.hpp"
#include "node_table.hpp"

namespace neuralengine::detail {

struct Edge {
  std::uint32_t source = 0;
  double weight = 0;
  auto operator<=>(const Edge&) const = default;
};

struct Affine {
  std::vector<Edge> edges;  // by source, each once, none of weight 0
  double bias = 0;

  /// Restores the invariant on `edges`.
  void normalise();
  /// Adds factor * other, and leaves normalising to the caller.
  void append(const Affine& other, double factor);
  bool operator==(const Affine&) const = default;
};

struct AffineHash {
  std::size_t operator()(const Affine& sum) const;
};

/// The lemmas that a sum was made from, each as an Edge, in the order in which they were added.
using Basis = std::vector<Edge>;
/// A longer one becomes a lemma of its own.
inline constexpr std::size_t longest_basis = 32;

/// A node or a lemma that is at its least, or else above that.
struct Subject {
  bool is_lemma = false;
  std::uint32_t index = 0;

  bool operator==(const Subject&) const = default;
};

/// That a sum keeps to a range which the ranges of its parts do not give. The certificate is made
/// from these.
struct Lemma {
  std::vector<Edge> edges;
  Range range;  // without any bias
  Basis basis;
  std::optional<Subject> subject;  // The range follows from its two cases.
  std::uint32_t depth = 0;         // above that of any lemma that it names
  std::uint64_t hash = 0;          // of its range and of how it was made, with no index in it
};

/// An input, or max(0, sum).
struct Node {
  Affine sum;
  Range range;      // holds whenever the inputs are as declared
  double step = 1;  // likewise
  bool is_input = false;
  bool reads_pixel = false;
  std::string name;  // an input's own; a neuron's scope
  Where where;
  std::vector<Basis> bases = {};       // one for each way in which the sum was made
  std::optional<Range> required = {};  // of an output: what the certificate must show
  bool holds_shared_sum = false;       // share_long_sums made it
  bool is_headroom = false;            // clamp_unshown made it, as the inner neuron of a clamp
};

/// What the ranges and steps of its sources alone say of a sum.
struct Measure {
  Range range;
  double size = 0;  // the absolute values of the bias and the products, added up
  double step = 0;  // divides each of them
  bool reads_pixel = false;

  /// Float32 then gives the true sum, in any order, fused or not.
  [[nodiscard]] bool is_exact() const {
    return step >= finest_step && size <= float_exact_steps * step;
  }
};

Measure measure(const Affine& sum, std::span<const Node> nodes);

/// The range of a sum, given one for each node.
Range range_over(const Affine& sum, std::span<const Range> ranges);

/// Such as: a signal made from "x" and "speed".
std::string describe(const Affine& sum, std::span<const Node> nodes);

/// A file of the author's, and a line of it.
using Line = std::pair<std::string_view, std::uint32_t>;

inline Line line_of(const Where& where) { return {where.file_name(), where.line()}; }

class Graph {
 public:
  std::uint32_t add_input(const std::string& name, Range range, double step, bool is_pixel = false);
  /// The same arguments give the same neuron, so that an expression written twice cancels.
  std::uint32_t add_neuron(const Affine& sum, Range range, double step, const Basis& basis);
  /// Fills in its depth and its hash.
  std::uint32_t add_lemma(Lemma lemma);

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] std::span<const Lemma> lemmas() const { return lemmas_; }

  /// Given the inputs' ranges in `ranges`, fills in the neurons' by plain interval arithmetic.
  void propagate(std::vector<Range>& ranges) const;

  std::string scope;
  /// How many of the author's calls on each line have made neurons.
  std::map<Line, std::size_t> calls;
  /// For the author, at most one for each line.
  std::map<Line, std::string> remarks;
  /// The steps of the factors, for each line on which a product is too fine to be used.
  std::map<Line, std::pair<double, double>> fine_products;

 private:
  std::vector<Node> nodes_;
  std::vector<Lemma> lemmas_;
  NodeTable neurons_;
  std::uint64_t latest_entry_ = 0;
};

/// The name of a neuron that two scopes share, whichever came first.
const std::string& shared_name(const std::string& a, const std::string& b);

}  // namespace neuralengine::detail
