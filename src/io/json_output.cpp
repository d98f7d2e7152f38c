#include "io/json_output.hpp"

namespace neuralengine {

std::string spaced_json(std::string_view compact) {
  std::string spaced;
  spaced.reserve(compact.size() + compact.size() / 4);
  bool is_quoted = false;
  bool is_escaped = false;
  for (const char c : compact) {
    spaced += c;
    if (!is_quoted && (c == ',' || c == ':')) spaced += ' ';
    if (c == '"' && !is_escaped) is_quoted = !is_quoted;
    is_escaped = c == '\\' && !is_escaped;
  }
  return spaced;
}

namespace detail::json {
namespace {

Document whole_if_possible(double value) {
  if (std::abs(value) < 1e15 && value == std::floor(value)) return static_cast<std::int64_t>(value);
  return value;
}

}  // namespace

// Readers parse JSON as double, and the shortest float32 text of 2^-16 is not exactly 2^-16.
// So a value on a lattice is written in full.
Document number(float value) {
  if (!is_finite(value)) return nullptr;
  double shortest = value;
  if (value != std::floor(value) && step_of(value) < finest_step)
    parse_number(number_text(value), shortest);
  return whole_if_possible(shortest);
}

Document numbers(std::span<const float> values) { return list_of(values, number); }

Document declaration_of(const Input& input) {
  Document json = {{"name", input.name}};
  if (input.min > -Input::unbounded) json["min"] = number(input.min);
  if (input.max < Input::unbounded) json["max"] = number(input.max);
  if (input.step != 0) json["step"] = whole_if_possible(input.step);
  json["initial"] = number(input.initial);
  return json;
}

Document presentation_of(const ControlInfo& control) {
  return {{"name", control.name},
          {"label", control.label},
          {"keys", control.keys},
          {"role", control_role_names[static_cast<std::size_t>(control.role)]},
          {"player", control.player}};
}

Document sound_of(const SoundInfo& sound) {
  Document json = {{"event", sound.event},
                   {"wave", wave_names[static_cast<std::size_t>(sound.wave)]},
                   {"sustained", sound.sustained}};
  for (const SoundField& field : sound_fields) {
    const auto& [constant, readout] = sound.*field.value;
    json[field.name] = readout.empty() ? number(constant) : Document(readout);
  }
  return json;
}

Document controls_of(const GameDeclaration& game) {
  Document controls = list_of(game.controls(), declaration_of);
  for (std::size_t i = 0; i < controls.size(); ++i)
    controls[i].update(presentation_of(game.manifest().controls[i]));
  return controls;
}

}  // namespace detail::json
}  // namespace neuralengine
