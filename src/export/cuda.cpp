// A cartridge as CUDA source: its schedules as straight-line code, in the kernels of the two
// outlines.
#include "export/c_family.hpp"
#include "export/source_text.hpp"
#include "export/straight_line.hpp"
#include "game_cu_in.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/eval/picture_split.hpp"
#include "neuralengine/export.hpp"
#include "picture_cu_in.hpp"

namespace neuralengine {
namespace {

using detail::float_literal;
using detail::StraightLine;
using strings::concat;
using strings::join;

using InputName = std::function<std::string(std::uint32_t)>;

std::string double_literal(double value) {
  const std::string digits = strings::number_text(value);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

/// Statements that leave the outputs in `out`.
std::string statements_of(const StraightLine& line, std::size_t inputs,
                          const InputName& input_name) {
  constexpr std::size_t terms_a_statement = 16;  // Compilers limit the depth of an expression.
  const auto literal = [&](double value) {
    return line.is_single ? float_literal(static_cast<float>(value)) : double_literal(value);
  };
  const auto name_of = [&](std::uint32_t value) {
    return value < inputs ? input_name(value) : concat("v", value);
  };
  std::string text;
  for (const auto& [value, links, bias, floor, cap] : line.steps) {
    const std::string name = name_of(value);
    std::string sum = line.is_single && !links.empty() ? "" : literal(bias);
    for (std::size_t i = 0; i < links.size(); ++i) {
      const auto [source, weight] = links[i];
      if (i > 0 && i % terms_a_statement == 0) sum += concat(";\n  ", name, " = ", name);
      sum += sum.empty() ? (weight < 0 ? "-" : "") : (weight < 0 ? " - " : " + ");
      const std::string factor = literal(std::abs(weight));
      if (std::abs(weight) == 1) {
        sum += name_of(source);
      } else {
        sum += line.is_single ? concat(factor, " * ", name_of(source))
                              : concat("__dmul_rn(", factor, ", ", name_of(source), ")");
      }
    }
    // Adding 0 to an output turns -0 into the reference's 0.
    if (line.is_single && !links.empty() && (bias != 0 || floor != 0))
      sum += concat(bias < 0 ? " - " : " + ", literal(std::abs(bias)));
    std::string clamped = name;
    const char* const suffix = line.is_single ? "f(" : "(";
    if (floor > -detail::huge) clamped = concat("fmax", suffix, clamped, ", ", literal(floor), ")");
    if (cap < detail::huge) clamped = concat("fmin", suffix, clamped, ", ", literal(cap), ")");
    text += concat(line.is_single ? "  float " : "  double ", name, " = ", sum, ";",
                   clamped == name ? "" : concat(" ", name, " = ", clamped, ";"), "\n");
  }
  for (std::size_t i = 0; i < line.outputs.size(); ++i)
    text += concat("  out[", i, "] = ", name_of(line.outputs[i]), ";\n");
  return text;
}

std::string in_array(std::uint32_t input) { return concat("in[", input, "]"); }

std::string checks_of(std::span<const Input> inputs, std::size_t first) {
  return join(inputs.size(), "", [&](std::size_t i) {
    const Input& input = inputs[i];
    const bool counts = input.step >= detail::finest_step && input.step <= 1 &&
                        detail::step_of(input.step) == input.step;
    return concat(
        " &\n         ", counts ? "ne_counts" : "ne_allows", "(in[", first + i, "], ",
        float_literal(input.min), ", ", float_literal(input.max), ", ",
        counts ? float_literal(static_cast<float>(1 / input.step)) : double_literal(input.step),
        ")");
  });
}

Result<std::string> picture_text(const Cartridge& cartridge) {
  const auto split = detail::derived<detail::PictureSplit>(*cartridge.picture());
  const bool fits = float32_fit(picture_as_played(cartridge)) != Float32Fit::unknown;
  Result<StraightLine> per_frame = StraightLine::of(split->per_frame, fits);
  Result<StraightLine> per_pixel = StraightLine::of(split->per_pixel, fits);
  if (!per_frame || !per_pixel)
    return (per_frame ? per_pixel : per_frame).error().within("the picture");
  per_frame->is_single = per_pixel->is_single =
      fits && per_frame->is_single && per_pixel->is_single;
  const auto [width, height] = cartridge.picture()->spec().logical_size;
  const std::span<const Binding> bindings = cartridge.bindings();
  return strings::fill_template(
      as_text(picture_cu_in),
      {{"width", concat(std::ceil(width))},
       {"height", concat(std::ceil(height))},
       {"values", concat(std::max<std::size_t>(per_frame->outputs.size(), 1))},
       {"real", per_pixel->is_single ? "float" : "double"},
       {"sample", detail::sampling_statements(*cartridge.picture())},
       {"bindings", join(bindings.size(), ",\n                      ",
                         [&](std::size_t i) {
                           return bindings[i].source == Binding::Source::state
                                      ? concat("columns[", bindings[i].state, " * count + world]")
                                      : "0";
                         })},
       {"per_frame", statements_of(*per_frame, bindings.size(), in_array)},
       {"per_pixel",
        statements_of(*per_pixel, split->per_pixel.inputs().size(), [](std::uint32_t input) {
          return input < 2 ? std::string(input == 0 ? "x" : "y")
                           : concat("values[", input - 2, "]");
        })}});
}

}  // namespace

Result<std::string> to_cuda(const Cartridge& cartridge) {
  const Network& rules = cartridge.rules();
  const Result<StraightLine> line =
      StraightLine::of(rules, float32_fit(rules) == Float32Fit::exact);
  if (!line) return line.error().within("the rules");
  const Result<std::string> picture =
      cartridge.picture() != nullptr ? picture_text(cartridge) : std::string();
  if (!picture) return picture.error();
  const std::size_t states = cartridge.states().size();
  return strings::fill_template(
             as_text(game_cu_in),
             {{"indices", detail::indices_of(cartridge, "NE")},
              {"state_checks", checks_of(cartridge.states(), 0)},
              {"control_checks", checks_of(cartridge.controls(), states)},
              {"rules", statements_of(*line, rules.inputs().size(), in_array)},
              {"closure", check_network(rules).is_closed ? "true" : "ne_allows_state(out)"},
              {"initial",
               join(rules.inputs().size(), ", ",
                    [&](std::size_t i) { return float_literal(rules.inputs()[i].initial); })}}) +
         *picture;
}

}  // namespace neuralengine
