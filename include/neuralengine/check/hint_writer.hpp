// Hints as the bytes that HintReader reads. A check needs none of this.
#pragma once

#include <cmath>
#include <span>
#include <utility>

#include "neuralengine/check/certificate.hpp"

namespace neuralengine::detail {

class HintWriter {
 public:
  HintWriter(ByteWriter& out, std::size_t inputs) : out_(out), inputs_(inputs) {}

  void write(const Hint& hint) {
    out_.varint(hint.terms.size() * HintCoding::hint_kinds + static_cast<unsigned>(hint.kind));
    if (hint.has_target()) out_.varint(code_of(hint.target));
    if (hint.kind == Hint::Kind::suppose) {
      out_.varint(code_of(hint.subject));
      write_rounded(hint.threshold);
    }
    for (const Summand& term : hint.terms) write(term);
    if (hint.kind == Hint::Kind::define) ++at_.lemmas;
  }

 private:
  void write(const Summand& term) {
    std::uint64_t code = 0;
    while (code < at_.recallable() && at_.recalled(code) != term) ++code;
    if (code < at_.recallable()) return out_.varint(code);
    out_.varint(code + code_of(term.quantity));
    write_rounded(term.factor);
    at_.remember(term);
  }

  void write_rounded(double value) {
    const bool is_small_whole = value == std::floor(value) && std::abs(value) < 32;
    const int exponent = is_small_whole ? 0
                                        : larger(std::ilogb(step_of(value)),
                                                 std::ilogb(value) + 2 - HintCoding::most_digits);
    out_.varint(2 * zigzag(std::llround(std::ldexp(value, -exponent))) + (exponent != 0 ? 1 : 0));
    if (exponent != 0) out_.varint(zigzag(exponent));
  }

  std::uint64_t code_of(Quantity named) {
    const auto coded = [](std::uint64_t place, auto kind) {
      return place * HintCoding::quantity_codes + static_cast<std::uint64_t>(kind);
    };
    if (named.kind == Quantity::Kind::lemma) return coded(at_.lemmas - 1 - named.index, named.kind);
    if (named.index < inputs_) return coded(named.index, HintCoding::input_code);
    return coded(zigzag(named.index - std::exchange(at_.last_row, named.index)), named.kind);
  }

  ByteWriter& out_;
  std::size_t inputs_;
  HintCoding at_;
};

/// For a network with so many inputs. Numbers are rounded to HintCoding::most_digits.
inline Bytes encode_hints(std::span<const Hint> hints, std::size_t inputs) {
  return written([&](ByteWriter& out) {
    HintWriter writer(out, inputs);
    for (const Hint& hint : hints) writer.write(hint);
  });
}

}  // namespace neuralengine::detail
