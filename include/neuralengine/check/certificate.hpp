// A certificate: a list of hints that tell the checker which sums to bound, and by way of what.
// It states no bound, so it has nothing that must be believed. See docs/formats.md.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "neuralengine/model/network_codec.hpp"

namespace neuralengine::detail {

/// A number that depends on a network's inputs. Rows are numbered as Network::sum_of has them.
struct Quantity {
  enum class Kind : std::uint8_t {
    value,  ///< An input, or a neuron after its ReLU.
    sum,    ///< A neuron before its ReLU, or an output.
    gap,    ///< A neuron's value less its sum, which is max(0, -sum).
    lemma,  ///< A weighted sum of values that an earlier hint has defined.
  };
  Kind kind = Kind::value;
  std::uint32_t index = 0;

  bool operator==(const Quantity&) const = default;
};

struct Summand {
  Quantity quantity;
  double factor = 0;

  bool operator==(const Summand&) const = default;
};

struct Hint {
  enum class Kind : std::uint8_t {
    define,     ///< The next lemma is the sum of `terms`, less any constant.
    narrow,     ///< Bound `target` as the sum of `terms` and whatever is left over.
    suppose,    ///< To bound `target`, suppose first that `subject` is at most `threshold`,
    otherwise,  ///< then that it is above,
    conclude,   ///< and keep the bounds that hold in both cases.
  };
  Kind kind = Kind::narrow;
  Quantity target = {};
  std::vector<Summand> terms = {};
  Quantity subject = {};
  double threshold = 0;

  [[nodiscard]] bool has_target() const { return kind == Kind::narrow || kind == Kind::suppose; }
  bool operator==(const Hint&) const = default;
};

/// What writing and reading share. A row goes by its distance from the last row named, a lemma by
/// its age, and a term that has been spelt out lately by its age too, so most take a byte.
struct HintCoding {
  static constexpr std::uint64_t hint_kinds = 5;
  static constexpr std::uint64_t input_code = 4;  // follows Quantity's own kinds
  static constexpr std::uint64_t quantity_codes = 5;
  static constexpr std::uint64_t recent_terms = 16;
  static constexpr int most_digits = 31;  // binary ones, of a number
  static constexpr int most_exponent = 64;

  /// Codes below 2 * recent_terms: each of the latest terms, and the same negated.
  [[nodiscard]] Summand recalled(std::uint64_t code) const {
    const Summand& term = recent[(spelt - 1 - code / 2) % recent_terms];
    return {term.quantity, code % 2 == 0 ? term.factor : -term.factor};
  }
  [[nodiscard]] std::uint64_t recallable() const { return 2 * smaller(spelt, recent_terms); }
  void remember(const Summand& term) { recent[spelt++ % recent_terms] = term; }

  std::int64_t last_row = 0;
  std::uint32_t lemmas = 0;
  std::uint64_t spelt = 0;
  std::array<Summand, recent_terms> recent = {};
};

/// Gives only hints whose quantities the network has, and whose numbers are of moderate size.
class HintReader {
 public:
  explicit HintReader(const Network& network) : network_(network), in_(network.certificate()) {}

  /// False at the end, and at a hint that cannot be read.
  bool next(Hint& hint) {
    if (!in_.has_more()) return false;
    const std::uint64_t head = in_.varint();
    hint.kind = static_cast<Hint::Kind>(head % HintCoding::hint_kinds);
    if (hint.has_target()) hint.target = quantity(in_.varint());
    if (hint.kind == Hint::Kind::suppose) {
      hint.subject = quantity(in_.varint());
      hint.threshold = number();
    }
    hint.terms.clear();
    while (hint.terms.size() < head / HintCoding::hint_kinds && !in_.failed())
      hint.terms.push_back(term());
    if (hint.kind == Hint::Kind::define) ++at_.lemmas;
    return !in_.failed();
  }

  [[nodiscard]] bool failed() const { return in_.failed(); }

 private:
  Summand term() {
    const std::uint64_t code = in_.varint();
    if (code < at_.recallable()) return at_.recalled(code);
    const Summand spelt = {quantity(code - at_.recallable()), number()};
    at_.remember(spelt);
    return spelt;
  }

  double number() {
    const std::uint64_t code = in_.varint();
    const std::int64_t digits = unzigzag(code / 2);
    const std::int64_t exponent = code % 2 == 0 ? 0 : unzigzag(in_.varint());
    if (code >> (HintCoding::most_digits + 2U) != 0 || exponent < -HintCoding::most_exponent ||
        exponent > HintCoding::most_exponent) {
      in_.reject("a number is too long");
      return 0;
    }
    return std::ldexp(static_cast<double>(digits), static_cast<int>(exponent));
  }

  Quantity quantity(std::uint64_t code) {
    const std::uint64_t place = code / HintCoding::quantity_codes;
    const auto within = [&](Quantity::Kind kind, auto index, std::size_t first, std::size_t end) {
      if (std::cmp_less(index, first) || std::cmp_greater_equal(index, end)) {
        in_.reject("there is no such quantity");
        at_.last_row = 0;
      }
      return Quantity{kind, static_cast<std::uint32_t>(index)};
    };
    const std::size_t inputs = network_.inputs().size();
    if (code % HintCoding::quantity_codes == HintCoding::input_code)
      return within(Quantity::Kind::value, place, 0, inputs);
    const auto kind = static_cast<Quantity::Kind>(code % HintCoding::quantity_codes);
    if (kind == Quantity::Kind::lemma)
      return within(kind, std::uint64_t{at_.lemmas} - 1 - place, 0, at_.lemmas);
    const std::size_t outputs = kind == Quantity::Kind::sum ? network_.outputs().size() : 0;
    return within(kind, at_.last_row += unzigzag(place), inputs, network_.value_count() + outputs);
  }

  const Network& network_;
  ByteReader in_;
  HintCoding at_;
};

}  // namespace neuralengine::detail
