// Networks as the custom properties of one element, each neuron a `max(0, ...)`.
//
// Chromium keeps six digits of a number that passes through a custom property, and Firefox
// computes in float32. So a property holds a whole count of its value's steps, under a million, and
// a larger count is split over two. Where nothing shows that a count fits, the circuit checks it.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "neuralengine/eval/intervals.hpp"

namespace neuralengine::detail {

/// How custom properties hold a value.
struct CssCoding {
  /// For the multiples of `interval.step` in the interval. Where that is too loose to tell, `peak`
  /// is the most that the value has been seen to reach.
  static CssCoding of(const Interval& interval, double peak = huge);

  /// The names of its properties, given the first's.
  [[nodiscard]] std::vector<std::string> names(const std::string& name) const;
  /// What each of those holds for a value.
  [[nodiscard]] std::vector<double> digits(double value) const;
  /// Whether a browser keeps all of those.
  [[nodiscard]] bool fits(double value) const;

  double unit = 1;           // The properties hold the value divided by this.
  bool is_split = false;     // NAME-high holds 4096s, and NAME the rest.
  bool needs_check = false;  // It may still not fit.
};

/// A value on the page: a constant, or `text` times `unit`.
struct CssValue {
  /// What the properties of this name hold.
  static CssValue held_in(const std::string& name, const CssCoding& coding = {});

  /// The value divided by `step`, as an operand of a sum.
  [[nodiscard]] std::string count_text(double step) const;

  std::string text = {};  // empty for a constant
  double unit = 1;
  double constant = 0;
  int nesting = 0;  // of the `max` calls in the text
};

/// A network that is exact in float32, and how each of its values is to be held.
struct CssNetwork {
  /// `peaks` has a number for each neuron, or none.
  explicit CssNetwork(const Network& exact, std::span<const double> peaks = {});

  Network network;
  std::vector<Interval> intervals;  // of the inputs, the neurons and the outputs
  std::vector<CssCoding> codings;   // of the neurons
};

class CssCircuit {
 public:
  /// Adds the neurons that the first outputs need, and gives those outputs, one for each coding.
  std::vector<CssValue> append(const CssNetwork& part, std::span<const CssValue> inputs,
                               std::span<const CssCoding> outputs);

  /// Puts a value in properties of its own, unless it is a constant.
  CssValue hold(const CssValue& value, const CssCoding& coding);
  /// The same, with a name that the caller registers.
  void declare(const std::string& name, const CssValue& value, const CssCoding& coding = {});

  /// An expression that is 1 if any of these whole numbers is above the limit, and otherwise 0.
  std::string any_above(double limit, std::span<const std::string> counts);
  /// An expression that is 1 if a property so far holds more than a browser keeps.
  std::string any_too_large();

  [[nodiscard]] const std::string& declarations() const { return declarations_; }
  /// Those that `hold` has named, for the caller to register. Circuits share names.
  [[nodiscard]] const std::set<std::string>& own_names() const { return own_names_; }

 private:
  std::string declarations_;
  std::size_t own_count_ = 0;
  std::set<std::string> own_names_;
  std::vector<std::string> unsure_counts_;  // None is below 0.
};

/// An `@property` rule for a whole number, so that it is worked out once and not passed on as text.
std::string css_registration(const std::string& name, bool inherits, double initial = 0);
/// The same, for each property that holds a value.
std::string css_registration(const std::string& name, const CssCoding& coding, bool inherits,
                             double initial = 0);

}  // namespace neuralengine::detail
