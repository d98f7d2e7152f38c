#include "io/json_manifest.hpp"

#include "io/json_fields.hpp"
#include "io/json_screen.hpp"
#include "io/json_task.hpp"

namespace neuralengine::detail::json {
namespace {

template <class Choice, std::size_t Count>
Choice choice_of(const Json& json, const std::array<std::string_view, Count>& names,
                 std::string_view known) {
  const auto found = std::ranges::find(names, folded(text_of(json)));
  if (found == names.end()) throw make_error(quote(text_of(json)), " is not ", known);
  return static_cast<Choice>(found - names.begin());
}

ControlInfo control_of(const Json& json) {
  ControlInfo control;
  control.name = field(json, "name", text_of);
  control.label = field_or(json, "label", control.name, text_of);
  control.keys = items_of(json, "keys", text_of);
  control.role = field_or(json, "role", control.role, [](const Json& value) {
    return choice_of<ControlRole>(value, control_role_names, "action, reset, pilot or setting");
  });
  control.player = field_or(json, "player", control.player, [](const Json& value) {
    return static_cast<int>(std::min<std::uint32_t>(index_of(value), INT32_MAX));
  });
  return control;
}

SoundInfo sound_in(const Json& json) {
  SoundInfo sound = {field(json, "event", text_of)};
  sound.wave = field_or(json, "wave", sound.wave, [](const Json& value) {
    return choice_of<Waveform>(value, wave_names, "square, triangle, saw or noise");
  });
  sound.sustained = field_or(json, "sustained", false, bool_of);
  for (const SoundField& one : sound_fields) {
    sound.*one.value = field_or(json, one.name, sound.*one.value, [](const Json& value) {
      return value.is_string() ? SoundValue{0, text_of(value)} : SoundValue{float_of(value)};
    });
  }
  return sound;
}

Float32Use use_of(const Json& json) {
  expect(json, json.is_object(), "an object");
  Float32Use use;
  for (const auto& [part, share] : json.items()) use[part] = clamped(float_of(share), 0.0F, 1.0F);
  return use;
}

Shape manifest_shape() {
  std::vector<Shape> sound = {{"event"}, defaulted("wave"), defaulted("sustained")};
  for (const SoundField& one : sound_fields) sound.push_back(defaulted(one.name));
  return {.members = {
              {"id"},
              {"title"},
              defaulted("revision"),
              {"proved"},
              {"rules"},
              defaulted("picture"),
              {"controls",
               1,
               {{"name"}, {"label"}, defaulted("role"), defaulted("player"), defaulted("keys", 1)}},
              defaulted("events", 1),
              {"sounds", 1, sound},
              {"saved", 1},
              task_shape(),
              screen_shape(),
              {"pixelArt"},
              {"rulesUse", 0, {{"*"}}},
              {"pictureUse", 0, {{"*"}}}}};
}

}  // namespace

Cartridge cartridge_of(std::string_view text, const std::filesystem::path& directory,
                       const FileObserver& on_read) {
  const Json json = parse(text, manifest_shape());
  Manifest manifest;
  manifest.id = field(json, "id", text_of);
  manifest.title = field_or(json, "title", manifest.id, text_of);
  manifest.revision = field_or(json, "revision", manifest.revision, index_of);
  manifest.proved = field_or(json, "proved", false, bool_of);
  manifest.controls = items_of(json, "controls", control_of);
  manifest.events = items_of(json, "events", text_of);
  manifest.sounds = items_of(json, "sounds", sound_in);
  manifest.saved = items_of(json, "saved", text_of);
  manifest.pixel_art = field_or(json, "pixelArt", false, bool_of);
  manifest.rules_use = field_or(json, "rulesUse", Float32Use(), use_of);
  manifest.picture_use = field_or(json, "pictureUse", Float32Use(), use_of);
  const auto beside = [&](const Json& value) {
    const std::filesystem::path name = text_of(value);
    if (name != name.filename())
      throw make_error(quote(name.string()), " must be a file beside this one");
    on_read(directory / name);
    return unwrap(load_network(directory / name));
  };
  const Network rules = field(json, "rules", beside);
  // Version 1 ignored unknown keys, so a file may have a "task" of its author's own.
  if (json.contains("task") && json["task"].is_object() && !json["task"].empty())
    store_task(manifest,
               field(json, "task", [&](const Json& task) { return task_in(task, beside); }));
  if (json.contains(screen_key))
    store_screen(manifest, field(json, screen_key,
                                 [&](const Json& screen) { return screen_in(screen, beside); }));
  return unwrap(Cartridge::make(std::move(manifest), rules,
                                field_or(json, "picture", std::optional<Network>(), beside)));
}

}  // namespace neuralengine::detail::json
