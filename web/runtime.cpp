// What the page needs of WebAssembly besides the C interface: memory, the layout of the keys, and
// the picture as a shader. scripts/wasm builds the two together into one module.
#include <cstdlib>

#include "c_api/objects.hpp"
#include "neuralengine/control_layout.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/shader.hpp"

using namespace neuralengine;
using namespace neuralengine::c_api;

namespace {

// A page has one game, so these are its own.
std::vector<ControlUse> layout;
std::optional<PictureShader> shader;
std::vector<float> samples;

}  // namespace

// runtime.js has the same structs. Their pointers last until the next call that fills one.
extern "C" {

struct PageControl {
  const char* label;
  const char* hint;
  int32_t toggles;
  int32_t pointer_axis;  // -1 unless it follows the pointer
  int32_t motion_axis;
  int32_t stick_axis;
  uint32_t key_count;
};

struct PageKey {
  const char* name;
  float value;
};

struct PageShader {
  const char* vertex;
  const char* fragment;
  int32_t texture_width;  // 0 if the values are uniforms
};

struct PageFloats {
  const float* values;
  size_t count;
};

NE_API void* page_allocate(size_t size) { return std::malloc(size); }
NE_API void page_free(void* memory) { std::free(memory); }

NE_API ne_status page_control(const ne_cartridge* cartridge, uint32_t index, PageControl* control) {
  return call(cartridge, {control}, [&](const CartridgeObject& self) {
    if (layout.empty()) layout = control_layout(self.game);
    if (Status status = check_index("control", index, layout.size()); !status) return status;
    const ControlUse& use = layout[index];
    *control = {use.label.c_str(),
                use.hint.c_str(),
                use.toggles ? 1 : 0,
                use.pointer_axis.value_or(-1),
                use.motion_axis.value_or(-1),
                use.stick_axis.value_or(-1),
                static_cast<uint32_t>(use.keys.size())};
    return Status();
  });
}

/// Within the counts that page_control gave.
NE_API ne_status page_key(uint32_t control, uint32_t index, PageKey* key) {
  const auto& [name, value] = layout[control].keys[index];
  *key = {name.c_str(), value};
  return NE_OK;
}

NE_API ne_status page_tilt(const ne_cartridge* cartridge, uint32_t control, double tilt,
                           float* value) {
  return call(cartridge, {value}, [&](const CartridgeObject& self) {
    Status status = check_index(self.game, NE_CONTROLS, control);
    if (status) *value = value_at_tilt(self.game.controls()[control], tilt);
    return status;
  });
}

/// It fails for a picture that a shader cannot draw. The next two need it to have succeeded.
NE_API ne_status page_shader(const ne_cartridge* cartridge, PageShader* sources) {
  return call(cartridge, {sources}, [&](const CartridgeObject& self) -> Status {
    Result<PictureShader> made = PictureShader::make(picture_as_played(self.game));
    if (!made) return made.error();
    shader = *std::move(made);
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is a whole literal
    *sources = {PictureShader::vertex_source.data(), shader->fragment_source().c_str(),
                shader->uses_texture() ? PictureShader::texture_width : 0};
    return {};
  });
}

NE_API ne_status page_uniforms(const ne_engine* engine, PageFloats* floats) {
  return call(engine, {floats}, [&](EngineObject& self) {
    const std::span<const float> values = shader->uniforms(self.engine.view());
    *floats = {values.data(), values.size()};
    return Status();
  });
}

NE_API ne_status page_samples(int32_t width, int32_t height, PageFloats* floats) {
  return guarded({floats}, [&]() -> Status {
    Result<std::vector<float>> made = shader->samples(width, height);
    if (!made) return made.error();
    samples = *std::move(made);
    *floats = {samples.data(), samples.size()};
    return {};
  });
}

}  // extern "C"
