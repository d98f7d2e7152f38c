// A cartridge as one C99 header that includes nothing.
#include "export/c_family.hpp"
#include "export/source_text.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/eval/picture_split.hpp"
#include "neuralengine/export.hpp"
#include "neuralengine/templates.hpp"

namespace neuralengine {
namespace {

using detail::float_literal;
using strings::concat;
using strings::fill_template;

constexpr std::string_view outline =
    R"(/* A game as ReLU networks, written by Neural Engine. C99, with no includes and no heap.
 *
 *   float state[{{name}}_STATES + 1], controls[{{name}}_CONTROLS + 1];    never of length 0
 *   {{name}}_init(state);
 *   {{name}}_init_controls(controls);
 *   {{name}}_step(state, controls);    sixty times a second
 *
 * State and controls must stay within their declared ranges and steps: nothing here checks them. */
#ifndef NEURALENGINE_EXPORT_{{name}}_H
#define NEURALENGINE_EXPORT_{{name}}_H

typedef {{real}} {{name}}_real;

{{indices}}
static inline {{name}}_real {{name}}_relu({{name}}_real s) { return s > 0 ? s : 0; }

{{networks}}
static inline void {{name}}_init(float *state) {
{{initial}}  (void)state;
}

/* Every control at rest. */
static inline void {{name}}_init_controls(float *controls) {
{{at_rest}}  (void)controls;
}

/* One tick. `readouts` may be null. */
static inline void {{name}}_step_readouts(float *state, const float *controls, float *readouts) {
  {{name}}_real v[{{rule_values}}];
  long i;
  for (i = 0; i < {{name}}_STATES; ++i) v[i] = state[i];
  for (i = 0; i < {{name}}_CONTROLS; ++i) v[{{name}}_STATES + i] = controls[i];
  {{name}}_rules(v);
  for (i = 0; i < {{name}}_STATES; ++i) state[i] = (float)v[{{next_state}} + i];
  for (i = 0; readouts && i < {{name}}_READOUTS; ++i) readouts[i] = (float)v[{{first_readout}} + i];
}

static inline void {{name}}_step(float *state, const float *controls) {
  {{name}}_step_readouts(state, controls, 0);
}
{{picture}}
#endif
)";

constexpr std::string_view picture_outline = R"(
enum { {{name}}_WIDTH = {{width}}, {{name}}_HEIGHT = {{height}}, {{name}}_VALUES = {{values}} };

/* The part of the picture that reads only the state. `values` has {{name}}_VALUES entries. */
static inline void {{name}}_prepare(const float *state, int debug, int paused, {{name}}_real *values) {
  {{name}}_real v[{{frame_values}}];
  long i;
{{bindings}}  {{name}}_per_frame(v);
  for (i = 0; i < {{name}}_VALUES; ++i) values[i] = i < {{crossing}} ? v[{{first_crossing}} + i] : 0;
  (void)state, (void)debug, (void)paused;
}

/* The three bytes at a point of the picture. */
static inline void {{name}}_pixel(const {{name}}_real *values, float x, float y, unsigned char *rgb) {
  {{name}}_real v[{{pixel_values}}];
  long i;
  v[0] = x;
  v[1] = y;
  for (i = 0; i < {{crossing}}; ++i) v[2 + i] = values[i];
  {{name}}_per_pixel(v);
  for (i = 0; i < 3; ++i) {
    const {{name}}_real level = {{name}}_relu(v[{{red}} + i]);
    rgb[i] = (unsigned char)((level < 255 ? level : 255) + 0.5f);
  }
}

/* The x (axis 0) of a column, or the y (axis 1) of a row, in an image of this size. */
static inline float {{name}}_sample(int axis, int index, int width, int height) {
{{sample}}}

/* A whole frame: 3 bytes a pixel, row after row from the top. */
static inline void {{name}}_render(const float *state, int width, int height, unsigned char *rgb) {
  {{name}}_real values[{{name}}_VALUES];
  int column, row;
  {{name}}_prepare(state, 0, 0, values);
  for (row = 0; row < height; ++row) {
    const float y = {{name}}_sample(1, row, width, height);
    for (column = 0; column < width; ++column, rgb += 3) {
      {{name}}_pixel(values, {{name}}_sample(0, column, width, height), y, rgb);
    }
  }
}
)";

constexpr std::string_view tables_outline = R"(static inline void {{function}}({{name}}_real *v) {
  static const float biases[] = {{{biases}}};
  static const unsigned long ends[] = {{{ends}}};
  static const unsigned long sources[] = {{{sources}}};
  static const float weights[] = {{{weights}}};
  unsigned long sum, term = 0;
  for (sum = 0; sum < {{sums}}; ++sum) {
    {{name}}_real s = biases[sum];
    for (; term < ends[sum]; ++term) s += weights[term] * v[sources[term]];
    v[{{inputs}} + sum] = sum + 1 <= {{neurons}} ? {{name}}_relu(s) : s;
  }
}
)";

/// A network's function takes `v` with the inputs in place, and adds the neurons, then the outputs.
std::size_t array_size(const Network& network) {
  return network.value_count() + network.outputs().size() + 1;
}

std::size_t sum_count(const Network& network) {
  return network.neurons().size() + network.outputs().size();
}

std::string as_tables(const Network& network, const std::string& name,
                      const std::string& function) {
  strings::Fields fields = {{"name", name},
                            {"function", function},
                            {"sums", concat(sum_count(network))},
                            {"inputs", concat(network.inputs().size())},
                            {"neurons", concat(network.neurons().size())}};
  std::size_t terms = 0;
  for (std::size_t i = 0; i < sum_count(network); ++i) {
    const Sum sum = network.sum_of(network.inputs().size() + i);
    fields["biases"] += float_literal(sum.bias) + ",\n";
    fields["ends"] += concat(terms += sum.weights.size(), ",\n");
    for (const auto [source, coefficient] : sum.weights) {
      fields["sources"] += concat(source, ",\n");
      fields["weights"] += float_literal(coefficient) + ",\n";
    }
  }
  for (const char* table : {"sources", "weights"}) fields[table] += "0";  // Never empty.
  return fill_template(tables_outline, fields);
}

// Compile time grows faster than the length of a function, so a long one is cut into pieces, and
// a very long one becomes a loop over tables.
std::string as_function(const Network& network, const std::string& name, const std::string& role) {
  constexpr std::size_t terms_a_piece = 1'000;
  constexpr std::size_t most_straight_terms = 12'000;
  const std::string function = concat(name, "_", role);
  if (network.weight_count() + sum_count(network) > most_straight_terms)
    return as_tables(network, name, function);
  const auto name_of = [](std::uint32_t value) { return concat("v[", value, "]"); };
  std::string text;
  std::string calls;
  for (std::size_t i = 0, piece = 0; i < sum_count(network); ++piece) {
    text += concat("static inline void ", function, "_", piece, "(", name, "_real *v) {\n  ", name,
                   "_real s;\n");
    for (std::size_t terms = 0; i < sum_count(network) && terms < terms_a_piece; ++i) {
      const Sum sum = network.sum_of(network.inputs().size() + i);
      terms += sum.weights.size() + 1;
      text += concat("  ", detail::sum_statements(sum, name_of), " v[", network.inputs().size() + i,
                     "] = ", i < network.neurons().size() ? name + "_relu(s);\n" : "s;\n");
    }
    text += "}\n";
    calls += concat("  ", function, "_", piece, "(v);\n");
  }
  return concat(text, "static inline void ", function, "(", name, "_real *v) {\n", calls,
                "  (void)v;\n}\n");
}

std::string initial_values(std::string_view array, std::span<const Input> inputs) {
  return strings::join(inputs.size(), "", [&](std::size_t i) {
    return concat("  ", array, "[", i, "] = ", float_literal(inputs[i].initial), ";\n");
  });
}

std::string binding_text(Binding binding) {
  if (binding.source == Binding::Source::state) return concat("state[", binding.state, "]");
  if (binding.source == Binding::Source::coordinate) return "0";
  return binding.source == Binding::Source::debug ? "debug != 0" : "paused != 0";
}

std::string picture_text(const Cartridge& cartridge, const detail::PictureSplit& split,
                         const std::string& name) {
  const auto [width, height] = cartridge.picture()->spec().logical_size;
  const std::size_t crossing = split.per_frame.outputs().size();
  return fill_template(
      picture_outline,
      {{"name", name},
       {"width", concat(std::ceil(width))},
       {"height", concat(std::ceil(height))},
       {"values", concat(crossing / 4 * 4 + 4)},
       {"crossing", concat(crossing)},
       {"frame_values", concat(array_size(split.per_frame) + 4)},
       {"first_crossing", concat(split.per_frame.value_count())},
       {"pixel_values", concat(array_size(split.per_pixel))},
       {"red", concat(split.per_pixel.value_count())},
       {"bindings", strings::join(cartridge.bindings().size(), "",
                                  [&](std::size_t i) {
                                    return concat("  v[", i,
                                                  "] = ", binding_text(cartridge.bindings()[i]),
                                                  ";\n");
                                  })},
       {"sample", detail::sampling_statements(*cartridge.picture())}});
}

}  // namespace

Result<std::string> to_c_header(const Cartridge& cartridge, std::string_view written_name) {
  std::string name = strings::plain_name(written_name, '_');
  if (name.empty() || name[0] == '_' || name[0] <= '9') name = concat("game_", name);
  const Network& rules = cartridge.rules();
  std::string networks = as_function(rules, name, "rules");
  bool is_exact = float32_fit(rules) == Float32Fit::exact;
  std::string picture;
  if (cartridge.picture() != nullptr) {
    is_exact = is_exact && float32_fit(picture_as_played(cartridge)) == Float32Fit::exact;
    const auto split = detail::derived<detail::PictureSplit>(*cartridge.picture());
    networks += as_function(detail::in_order_of_use(split->per_frame), name, "per_frame") +
                as_function(detail::in_order_of_use(split->per_pixel), name, "per_pixel");
    picture = picture_text(cartridge, *split, name);
  }
  const std::span<const Input> states = cartridge.states();
  return fill_template(outline, {{"name", name},
                                 {"real", is_exact ? "float" : "double"},
                                 {"indices", detail::indices_of(cartridge, name)},
                                 {"networks", networks},
                                 {"initial", initial_values("state", states)},
                                 {"at_rest", initial_values("controls", cartridge.controls())},
                                 {"rule_values", concat(array_size(rules))},
                                 {"next_state", concat(rules.value_count())},
                                 {"first_readout", concat(rules.value_count() + states.size())},
                                 {"picture", picture}});
}

}  // namespace neuralengine
