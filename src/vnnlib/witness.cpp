// Reads the inputs of a verifier's answer, as "(X_3 0.5)" or as "x3 = 0.5", and plays them.
#include <optional>

#include "neuralengine/vnnlib.hpp"
#include "questions/recording.hpp"
#include "vnnlib/digits.hpp"

namespace neuralengine {
namespace detail {
namespace {

std::string_view take_word(std::string_view& line) {
  // Not a colon, since Marabou first prints each input's bounds, as "x3: [0, 1]".
  constexpr std::string_view gaps = " \t()=,;";
  line.remove_prefix(std::min(line.find_first_not_of(gaps), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(gaps));
  line.remove_prefix(word.size());
  return word;
}

std::optional<std::size_t> input_named(std::string_view word) {
  if (!word.starts_with('x') && !word.starts_with('X')) return std::nullopt;
  std::size_t index = 0;
  return parse_number(word.substr(word.substr(1).starts_with('_') ? 2 : 1), index)
             ? std::optional(index)
             : std::nullopt;
}

Result<std::vector<double>> inputs_in(std::string_view witness, std::size_t count) {
  std::vector<std::optional<double>> given(count);
  const Status status = for_each_line(witness, [&](std::string_view line, std::size_t) -> Status {
    for (std::string_view word; !(word = take_word(line)).empty();) {
      const std::optional<std::size_t> index = input_named(word);
      if (!index) continue;
      if (*index >= count)
        return make_error("it gives ", word, ", and this property's problem has ", count,
                          " inputs");
      std::string_view number = take_word(line);
      const bool is_negated = number == "-";  // as SMT-LIB writes it
      double value = 0;
      if (!parse_number(is_negated ? take_word(line) : number, value) ||
          (line.starts_with(',') && line.size() > 1 && line[1] >= '0' && line[1] <= '9'))
        return make_error("expected a number, with a decimal point, after ", word);
      if (is_negated) value = -value;
      if (given[*index].value_or(value) != value)
        return make_error("it gives ", word, " two values");
      given[*index] = value;
    }
    return {};
  });
  if (!status) return status.error();
  std::vector<double> values;
  for (const std::optional<double>& value : given) {
    if (!value)
      return make_error("it gives no value for X_", values.size(),
                        "; only the answer \"sat\" comes with a witness");
    values.push_back(*value);
  }
  return values;
}

}  // namespace
}  // namespace detail

Result<Proof> replay_witness(const Cartridge& cartridge, std::string_view property,
                             std::string_view witness) {
  const Result<detail::DigitisedProperty> asked = detail::digitise(cartridge, property);
  if (!asked) return asked.error();
  std::size_t count = 0;
  for (const detail::InputDigits& digits : asked->inputs) count += digits.width();
  const Result<std::vector<double>> given = detail::inputs_in(witness, count);
  if (!given) return given.error();
  std::vector<float> inputs;
  for (const Input& input : cartridge.rules().inputs()) inputs.push_back(input.initial);
  auto next = given->begin();
  for (const detail::InputDigits& digits : asked->inputs) {
    double value = digits.is_continuous ? *next++ : digits.least;
    for (const float weight : digits.weights) value += *next++ >= 0.5 ? weight : 0;
    inputs[digits.input] = cartridge.rules().inputs()[digits.input].nearest(value);
  }
  const auto controls = inputs.begin() + std::ssize(cartridge.states());
  const detail::Recording tick =
      detail::record_play(cartridge, {inputs.begin(), controls}, {{controls, inputs.end()}});
  if (tick.meets(asked->property))
    return Proof{Proof::Verdict::unknown, "the property holds when the engine plays this witness"};
  return Proof{Proof::Verdict::refuted, "the property is false", tick.inputs, tick.outputs,
               tick.replay};
}

}  // namespace neuralengine
