#include "export/c_family.hpp"

#include <set>

namespace neuralengine::detail {
namespace {

constexpr std::string_view sampling_outline =
    R"(  const double logical[2] = {{{logical}}}, step[2] = {{{steps}}}, per_unit[2] = {{{per_unit}}};
  const double least[2] = {{{least}}}, most[2] = {{{most}}};
  const int tight = logical[0] * height >= logical[1] * width ? 0 : 1;
  const double along = axis ? height : width, fitted = tight ? height : width;
  const double top = logical[axis] * fitted + (2.0 * index + 1 - along) * logical[tight];
  double at = top / (2 * fitted);
  if (step[axis] > 0) {
    const double steps = per_unit[axis] > 0 ? top * per_unit[axis] / (2 * fitted) : top / (2 * fitted * step[axis]);
    const double whole = steps > -9e15 && steps < 9e15 ? (double)(long long)steps : steps;
    at = (whole > steps ? whole - 1 : whole) * step[axis];
  }
  return (float)(at < least[axis] ? least[axis] : at > most[axis] ? most[axis] : at);
)";

template <class Named>
std::string enum_of(const Named& items, const std::string& prefix, const std::string& count) {
  std::string text = "enum {\n";
  std::set<std::string> taken;
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::string name = prefix + strings::plain_name(items[i].name, '_');
    while (!taken.insert(name).second) name += concat("_", i);
    text += concat("  ", name, ",");
    if constexpr (requires { items[i].allowed_text(); })
      text += concat(" /* ", items[i].allowed_text(), " */");
    text += '\n';
  }
  return concat(text, "  ", count, "\n};\n");
}

}  // namespace

std::string indices_of(const Cartridge& cartridge, const std::string& name) {
  return enum_of(cartridge.states(), name + "_state_", name + "_STATES") +
         enum_of(cartridge.controls(), name + "_control_", name + "_CONTROLS") +
         enum_of(cartridge.readouts(), name + "_readout_", name + "_READOUTS");
}

std::string sampling_statements(const Network& picture) {
  const NetworkSpec& spec = picture.spec();
  const auto for_axes = [&](const auto& value_of) {
    return join(2, ", ", [&](std::size_t axis) {
      return concat(double{value_of(spec.inputs[spec.coordinate_inputs[axis]])});
    });
  };
  return strings::fill_template(
      sampling_outline,
      {{"logical", concat(double{spec.logical_size[0]}, ", ", double{spec.logical_size[1]})},
       {"steps", for_axes([](const Input& input) { return input.step; })},
       {"per_unit", for_axes([](const Input& input) { return steps_per_unit(input.step); })},
       {"least", for_axes([](const Input& input) { return input.min; })},
       {"most", for_axes([](const Input& input) { return input.max; })}});
}

}  // namespace neuralengine::detail
