// A network in fixed point. Each value is a whole number that is not negative, with a scale and an
// offset that are known while building, so that no lattice gets finer from layer to layer.
//
// Recipes are tried from the cheapest, and the first whose error is shown to be within the
// tolerance everywhere is kept. The others' neurons are never read, and so are dropped.
#include <algorithm>
#include <cmath>
#include <random>

#include "form.hpp"
#include "trained/color_head.hpp"
#include "trained/error_bound.hpp"

namespace neuralengine {
namespace {

using detail::FixedValue;
using detail::InputPoint;
using strings::concat;

constexpr int most_bits = 16;
constexpr int most_digit_bits = 10;  // More would leave float32 too few for the weights.

struct Recipe {
  int bits;
  /// A value is read in digits of so many bits, each with a weight of its own. A rounded weight
  /// then misses by half a unit times a digit, and not times the whole value.
  int digit_bits;
  /// Scales each neuron to what sample inputs reach, and saturates it a quarter above. In a deep
  /// network that leaves more bits than a bound does.
  bool from_samples;
};

std::vector<Recipe> recipes_for(std::optional<int> bits) {
  const int least = bits.value_or(most_digit_bits);
  std::vector<Recipe> recipes;
  if (least <= most_digit_bits) recipes = {{least, least, true}, {least, least, false}};
  const int middle = bits.value_or(12);
  recipes.push_back({middle, (middle + 1) / 2, false});
  for (const int digit_bits : {4, 2}) {
    if (digit_bits < recipes.back().digit_bits)
      recipes.push_back({bits.value_or(most_bits), digit_bits, false});
  }
  return recipes;
}

double power_of_two_above(double value) {
  return value > 0 ? std::ldexp(1.0, std::ilogb(value) + 1) : 1;
}

double step_of_input(const NetworkInput& input) {
  return input.value.is_constant() ? 1 : input.value.step();
}

/// For a signal from 0. One such as `year - 1900` has parts far larger than itself, which would
/// leave float32 no room for its weights.
Signal in_one_neuron(const Signal& x) {
  const detail::Form& form = *x.form();
  if (form.parts.size <= form.range.max) return detail::shared(x);
  return detail::add_neuron(x, form.range);
}

/// A quarter of them are corners of the inputs' box, where neurons are largest.
std::vector<InputPoint> samples_of(const std::vector<detail::InputLattice>& inputs) {
  std::vector<InputPoint> samples(2'048);
  std::mt19937_64 random(1);
  for (const detail::InputLattice& input : inputs) {
    const auto steps = static_cast<std::uint64_t>(input.steps);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      samples[i].push_back(
          static_cast<double>(i % 4 == 0 ? random() % 2 * steps : random() % (steps + 1)));
    }
  }
  return samples;
}

/// Builds the signals of one recipe, and the same network as plain numbers.
class Quantiser {
 public:
  /// A neuron is scaled by the samples if there are any, and otherwise by its ceiling.
  Quantiser(const Recipe& recipe, std::vector<InputPoint> samples, std::span<const double> ceilings)
      : recipe_(recipe), sampled_(std::move(samples)), ceilings_(ceilings) {}

  [[nodiscard]] const detail::FixedNetwork& fixed() const { return fixed_; }

  void add_input(const NetworkInput& input, const detail::InputLattice& lattice) {
    const std::size_t index = fixed_.size();
    fixed_.push_back({.unit = lattice.unit, .offset = lattice.offset});
    add_digits((input.value - input.value.range().min) / step_of_input(input));
    for (InputPoint& wholes : sampled_) wholes[index] = fixed_[index].whole_of(wholes[index]);
  }

  void add_neuron(Sum weights) {
    const Signal sum = add_sum(weights);
    FixedValue& value = fixed_.back();
    // One that no sample turns on may still be on in a small region.
    double seen = sum.range().max / 64;
    for (InputPoint& wholes : sampled_)
      seen = std::max(seen, wholes.emplace_back(value.sum(wholes)));
    const double cap = sampled_.empty()
                           ? std::min(ceilings_[fixed_.size() - 1] / value.unit, sum.range().max)
                           : 1.25 * seen;
    value.limits = {0, std::max(std::ceil(cap), 0.0)};
    add_digits(minimum(relu(sum), value.limits.max));
    for (InputPoint& wholes : sampled_) wholes.back() = value.whole_of(wholes.back());
  }

  Signal add_output(Sum weights, double output_step) {
    const Signal sum = add_sum(weights);
    FixedValue& value = fixed_.back();
    value.divisor = std::max(output_step / value.unit, 1.0);
    if (value.divisor > 2 * sum.range().size()) return 0;
    return (value.divisor > 1 ? round_div(detail::shared(sum), value.divisor) : sum) *
           value.scale();
  }

 private:
  struct Digit {
    Signal signal;
    double place;
    double base;
  };

  /// Cuts the latest value to the recipe's bits, and takes it apart from the top.
  void add_digits(const Signal& sum) {
    const double divisor =
        std::max(power_of_two_above(std::ldexp(sum.range().max, -recipe_.bits)), 1.0);
    fixed_.back().divisor = divisor;
    const double base = std::ldexp(1.0, recipe_.digit_bits);
    std::vector<Digit>& digits = digits_.emplace_back();
    Signal rest = detail::shared(sum) + std::floor(divisor / 2);
    for (int i = (recipe_.bits - 1) / recipe_.digit_bits; i >= 0; --i) {
      const double place = std::ldexp(1.0, i * recipe_.digit_bits);
      digits.push_back(
          {in_one_neuron(floor_div(rest, place * divisor)), place, digits.empty() ? 0 : base});
      if (i > 0) rest = mod(rest, place * divisor);
    }
  }

  /// With the finest whole weights that leave room, in float32, for the division that follows.
  Signal add_sum(Sum sum) {
    constexpr double most_steps = detail::float_exact_steps / 4;
    double bias = sum.bias;
    double size = 0;
    for (const auto [source, coefficient] : sum.weights) {
      bias += coefficient * fixed_[source].offset;
      for (const Digit& digit : digits_[source])
        size +=
            std::abs(coefficient * fixed_[source].scale()) * digit.place * digit.signal.range().max;
    }
    FixedValue value = {.unit = power_of_two_above((size + std::abs(bias)) / most_steps)};
    value.bias = std::round(bias / value.unit);
    value.bias_miss = value.bias * value.unit - bias;
    std::vector<detail::Scaled> parts = {{value.bias}};
    for (const auto [source, coefficient] : sum.weights) {
      for (const auto& [signal, place, base] : digits_[source]) {
        if (signal.range().max == 0) continue;
        const double wanted = coefficient * fixed_[source].scale() * place;
        const double weight = std::round(wanted / value.unit);
        value.terms.push_back({source, place, base, weight, weight * value.unit - wanted});
        parts.push_back({signal, weight});
      }
    }
    fixed_.push_back(std::move(value));
    return detail::combine(parts);
  }

  Recipe recipe_;
  std::vector<InputPoint> sampled_;  // for each sample, the whole numbers of the values so far
  std::span<const double> ceilings_;
  detail::FixedNetwork fixed_;
  std::vector<std::vector<Digit>> digits_;
};

void check_precision(const FixedPoint& precision) {
  const int bits = precision.bits.value_or(most_bits);
  if (bits >= 4 && bits <= most_bits && detail::is_power_of_two(precision.output_step) &&
      precision.output_step >= detail::finest_step && precision.tolerance >= 0)
    return;
  detail::refuse(concat("this asks for ", bits, " .bits, an .output_step of ",
                        precision.output_step, " and a .tolerance of ", precision.tolerance, "."),
                 "Ask for 4 to 16 bits, a step that is a power of two, from 1/65536, and a "
                 "tolerance from 0.");
}

[[noreturn]] void refuse_excess(const detail::Excess& excess, const Network& network,
                                const std::vector<NetworkInput>& inputs, bool has_bits) {
  constexpr std::size_t most_named = 16;
  std::string place;
  for (std::size_t i = 0; i < std::min(inputs.size(), most_named); ++i) {
    place += concat(i == 0 ? "" : ", ", strings::quote(network.inputs()[i].name), " is given ",
                    inputs[i].value.range().min + excess.at[i] * step_of_input(inputs[i]));
  }
  detail::refuse(
      concat("in fixed point the output ", strings::quote(network.output_names()[excess.output]),
             excess.is_certain ? " is off by up to " : " may be off by up to ",
             static_cast<float>(excess.error), excess.is_certain ? " where " : " near where ",
             place, inputs.size() > most_named ? ", and so on" : "", ". It spans ",
             static_cast<float>(excess.span.min), "..", static_cast<float>(excess.span.max),
             ", which allows ", static_cast<float>(excess.allowed), "."),
      concat(has_bits ? "Leave out .bits, narrow" : "Narrow",
             " the inputs with clamp, use a smaller network, or raise .tolerance."));
}

}  // namespace

std::vector<Signal> call_network(const Network& network, const std::vector<NetworkInput>& inputs,
                                 const FixedPoint& precision, const Where& where) {
  const detail::Site site(where);
  detail::check_inputs(network, inputs);
  check_precision(precision);
  std::vector<detail::InputLattice> lattices;
  for (const NetworkInput& input : inputs) {
    const Range range = input.value.range();
    const double step = step_of_input(input);
    lattices.push_back(
        {input.offset + input.scale * range.min, input.scale * step, range.width() / step});
  }
  detail::BoxBounds bounds(network, lattices);
  const std::vector<InputPoint> samples = samples_of(lattices);
  std::vector<double> ceilings;
  std::optional<detail::Excess> excess;
  for (const Recipe& recipe : recipes_for(precision.bits)) {
    if (!recipe.from_samples && ceilings.empty()) ceilings = bounds.ceilings();
    Quantiser quantiser(recipe, recipe.from_samples ? samples : std::vector<InputPoint>(),
                        ceilings);
    for (std::size_t i = 0; i < inputs.size(); ++i) quantiser.add_input(inputs[i], lattices[i]);
    for (std::size_t i = 0; i < network.neurons().size(); ++i)
      quantiser.add_neuron(network.neurons()[i]);
    std::vector<Signal> outputs;
    outputs.reserve(network.outputs().size());
    for (std::size_t i = 0; i < network.outputs().size(); ++i)
      outputs.push_back(quantiser.add_output(network.outputs()[i], precision.output_step));
    excess = detail::find_excess(bounds, quantiser.fixed(), precision, samples);
    if (!excess) return outputs;
  }
  refuse_excess(*excess, network, inputs, precision.bits.has_value());
}

}  // namespace neuralengine
