// The bytes of the chunks of a .cart that hold its manifest. See docs/formats.md.
#pragma once

#include <cstdint>

#include "neuralengine/model/manifest.hpp"
#include "neuralengine/model/network_codec.hpp"

namespace neuralengine::detail {

inline void write_game(ByteWriter& out, const Manifest& manifest) {
  out.text(manifest.id);
  out.text(manifest.title);
  out.u32(manifest.revision);
  out.u8(manifest.proved ? 1 : 0);
}

inline void read_game(ByteReader& in, Manifest& manifest) {
  manifest.id = in.text();
  manifest.title = in.text();
  manifest.revision = in.u32();
  manifest.proved = in.u8() != 0;
}

inline void write_controls(ByteWriter& out, const Manifest& manifest) {
  out.varint(manifest.controls.size());
  for (const ControlInfo& control : manifest.controls) {
    out.text(control.name);
    out.text(control.label);
    write_texts(out, control.keys);
    out.u8(static_cast<std::uint8_t>(control.role));
    out.u8(static_cast<std::uint8_t>(control.player));
  }
}

inline void read_controls(ByteReader& in, Manifest& manifest, bool has_roles) {
  const std::size_t controls = in.count(3);
  if (controls > limits::ports) in.reject("there are too many controls");
  manifest.controls.resize(in.failed() ? 0 : controls);
  for (ControlInfo& control : manifest.controls) {
    control.name = in.text();
    control.label = in.text();
    control.keys = read_texts(in);
    if (!has_roles) continue;
    // A role from a later release is at least not an action.
    control.role = smaller(static_cast<ControlRole>(in.u8()), ControlRole::setting);
    control.player = in.u8();
  }
}

inline void write_sounds(ByteWriter& out, const Manifest& manifest) {
  out.varint(manifest.sounds.size());
  for (const SoundInfo& sound : manifest.sounds) {
    out.text(sound.event);
    out.u8(static_cast<std::uint8_t>(sound.wave));
    out.u8(sound.sustained ? 1 : 0);
    for (const SoundField& field : sound_fields) {
      out.f32((sound.*field.value).constant);
      out.text((sound.*field.value).readout);
    }
  }
}

inline void read_sounds(ByteReader& in, Manifest& manifest) {
  const std::size_t sounds = in.count();
  if (sounds > limits::sounds) in.reject("there are too many sounds");
  manifest.sounds.resize(in.failed() ? 0 : sounds);
  for (SoundInfo& sound : manifest.sounds) {
    sound.event = in.text();
    sound.wave = smaller(static_cast<Waveform>(in.u8()), Waveform::noise);
    sound.sustained = in.u8() != 0;
    for (const SoundField& field : sound_fields) {
      (sound.*field.value).constant = in.f32();
      (sound.*field.value).readout = in.text();
    }
  }
}

inline void write_float32_use(ByteWriter& out, const Manifest& manifest) {
  for (const Float32Use* use : {&manifest.rules_use, &manifest.picture_use}) {
    out.varint(use->size());
    for (const auto& [part, share] : *use) {
      out.text(part);
      out.f32(share);
    }
  }
}

inline void read_float32_use(ByteReader& in, Manifest& manifest) {
  for (Float32Use* use : {&manifest.rules_use, &manifest.picture_use}) {
    for (std::size_t left = in.count(5); left > 0 && !in.failed(); --left) {
      const std::string part(in.text());
      const float share = in.f32();
      if (!is_utf8(part) || !Input{"", 0, 1}.allows(share)) in.reject("a part's use is no share");
      (*use)[part] = share;
    }
  }
}

}  // namespace neuralengine::detail
