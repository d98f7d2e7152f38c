// Writes networks and cartridges as JSON. See docs/formats.md.
#include "io/json_formats.hpp"
#include "io/json_output.hpp"
#include "io/json_screen.hpp"
#include "io/json_task.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/output_folder.hpp"

namespace neuralengine {
namespace {

using detail::json::Document;

/// Writes each sum as a line. It fills in the same document, since most of the time would otherwise
/// go to allocating the pairs.
template <class Json>
class SumLines {
 public:
  template <class NumberOf>
  std::string of(std::string_view name, const std::string& id, Sum sum, const NumberOf& number_of) {
    Json& json = name.empty() ? nameless_ : (id.empty() ? output_ : named_);
    if (!name.empty()) json["name"] = name;
    if (!id.empty()) json["id"] = id;
    json["bias"] = number_of(sum.bias);
    auto& pairs = json["weights"].template get_ref<typename Json::array_t&>();
    for (; pairs.size() > sum.weights.size(); pairs.pop_back())
      spare_.push_back(std::move(pairs.back()));
    for (; pairs.size() < sum.weights.size() && !spare_.empty(); spare_.pop_back())
      pairs.push_back(std::move(spare_.back()));
    while (pairs.size() < sum.weights.size()) pairs.push_back(Json::array({0, 0}));
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      pairs[i][0] = sum.weights[i].source;
      pairs[i][1] = number_of(sum.weights[i].coefficient);
    }
    return detail::json::one_line(json);
  }

 private:
  Json nameless_ = {{"id", ""}, {"bias", 0}, {"weights", Json::array()}};
  Json named_ = {{"id", ""}, {"name", ""}, {"bias", 0}, {"weights", Json::array()}};
  Json output_ = {{"name", ""}, {"bias", 0}, {"weights", Json::array()}};
  std::vector<Json> spare_;
};

bool is_trained(Sum sum) {
  return std::ranges::any_of(sum.weights, [](Weight weight) {
    return detail::step_of(weight.coefficient) < detail::finest_step;
  });
}

std::string manifest_to_json(const Cartridge& cartridge, const std::optional<GameTask>& task,
                             const std::optional<TileScreen>& screen) {
  const Manifest& manifest = cartridge.manifest();
  Document json = {{"format", detail::cartridge_format},
                   {"id", manifest.id},
                   {"title", manifest.title},
                   {"revision", manifest.revision},
                   {"proved", manifest.proved},
                   {"rules", rules_json_name}};
  if (cartridge.picture() != nullptr) json["picture"] = picture_json_name;
  if (task) json["task"] = detail::json::stored_form_of(*task);
  if (screen) json[detail::json::screen_key] = detail::json::stored_form_of(*screen);
  json["controls"] = detail::json::list_of(manifest.controls, detail::json::presentation_of);
  json["events"] = manifest.events;
  json["sounds"] = detail::json::list_of(manifest.sounds, detail::json::sound_of);
  json["saved"] = manifest.saved;
  json["pixelArt"] = manifest.pixel_art;
  for (const auto& [part, share] : manifest.rules_use)
    json["rulesUse"][part] = detail::json::number(share);
  for (const auto& [part, share] : manifest.picture_use)
    json["pictureUse"][part] = detail::json::number(share);
  return json.dump(2) + "\n";
}

bool has_string(std::string_view head, std::string_view text) {
  return strings::contains(head, Document(text).dump());
}

template <NetworkKind Kind>
bool is_network(std::string_view head) {
  return has_string(head, detail::network_formats[static_cast<std::size_t>(Kind)]);
}

bool is_manifest(std::string_view head) { return has_string(head, detail::cartridge_format); }

// A file that the manifest does not name is somebody's own.
template <const char* const& Name>
bool is_manifest_with(std::string_view head) {
  return is_manifest(head) && has_string(head, Name);
}

}  // namespace

const FileKind& json_file(NetworkKind kind) {
  static constexpr std::array<FileKind, 3> kinds = {
      {{"a game's rules as JSON", is_network<NetworkKind::rules>},
       {"a picture as JSON", is_network<NetworkKind::picture>},
       {"a plain network as JSON", is_network<NetworkKind::function>}}};
  return kinds[static_cast<std::size_t>(kind)];
}

std::string neuron_id(const Network& network, std::size_t neuron) {
  return strings::concat(network.neuron_name(neuron), "#", neuron);
}

std::string network_to_json(const Network& network) {
  return detail::network_to_json(network,
                                 [&](std::size_t neuron) { return neuron_id(network, neuron); });
}

std::string detail::network_to_json(const Network& network,
                                    const std::function<std::string(std::size_t)>& id_of) {
  const NetworkSpec& spec = network.spec();
  Document head = {{"format", detail::network_formats[static_cast<std::size_t>(spec.kind)]}};
  if (spec.kind == NetworkKind::picture) {
    head["coordinateInputs"] = spec.coordinate_inputs;
    head["logicalSize"] = detail::json::numbers(spec.logical_size);
  }
  std::string hex;
  for (const std::uint8_t byte : network.certificate())
    hex += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  if (!hex.empty()) head["certificate"] = hex;
  detail::json::FileWriter file(head);
  SumLines<Document> exact;
  SumLines<detail::json::TrainedDocument> trained;
  const auto line_of = [&](std::string_view name, const std::string& id, Sum sum) {
    return is_trained(sum) ? trained.of(name, id, sum, std::identity())
                           : exact.of(name, id, sum, detail::json::number);
  };
  file.add_list("inputs", spec.inputs.size(), [&](std::size_t i) {
    return detail::json::one_line(detail::json::declaration_of(spec.inputs[i]));
  });
  file.add_list("nodes", spec.neurons.size(), [&](std::size_t i) {
    return line_of(network.neuron_name(i), id_of(i), spec.neurons[i]);
  });
  file.add_list("outputs", spec.outputs.size(),
                [&](std::size_t i) { return line_of(spec.output_names[i], "", spec.outputs[i]); });
  return file.finish();
}

Status save_network(const Network& network, const std::filesystem::path& path) {
  const std::string json = network_to_json(network);
  if (json.size() > limits::file_bytes)
    return detail::too_large(json.size()).in_file(path.string());
  return write_file(path, as_bytes(json), json_file(network.kind()));
}

Status save_cartridge_json(const Cartridge& cartridge, const std::filesystem::path& directory) {
  std::optional<GameTask> task;
  if (const CartridgeChunk* chunk = detail::task_chunk(cartridge)) {
    const Result<GameTask> read = detail::read_task(binary::ByteReader(chunk->bytes));
    if (!read) return read.error().within("the task");
    task = *read;
  }
  std::optional<TileScreen> screen;
  if (const CartridgeChunk* chunk = detail::screen_chunk(cartridge)) {
    const Result<TileScreen> read = detail::read_screen(binary::ByteReader(chunk->bytes));
    if (!read) return read.error().within("the screen");
    screen = *read;
  }
  const std::string manifest = manifest_to_json(cartridge, task, screen);
  const std::string task_network = task ? network_to_json(task->network) : "";
  const std::string screen_network = screen ? network_to_json(screen->network) : "";
  const FileKind& function_file = json_file(NetworkKind::function);
  const std::string rules = network_to_json(cartridge.rules());
  const std::string picture =
      cartridge.picture() != nullptr ? network_to_json(*cartridge.picture()) : "";
  const FileKind& picture_file = json_file(NetworkKind::picture);
  std::vector<FileContent> files = {
      {rules_json_name, as_bytes(rules), json_file(NetworkKind::rules)}};
  if (!picture.empty()) files.push_back({picture_json_name, as_bytes(picture), picture_file});
  if (task) files.push_back({task_json_name, as_bytes(task_network), function_file});
  if (screen) files.push_back({screen_json_name, as_bytes(screen_network), function_file});
  files.push_back(
      {manifest_json_name, as_bytes(manifest), {"a cartridge's manifest", is_manifest}});
  for (const FileContent& file : files) {
    if (file.bytes.size() <= limits::file_bytes) continue;
    return detail::too_large(file.bytes.size()).in_file((directory / file.path).string());
  }
  const Result<OutputFolder> folder = OutputFolder::open(directory, "a cartridge as JSON");
  if (!folder) return folder.error();
  const bool had_picture =
      folder->has(manifest_json_name, {"", is_manifest_with<picture_json_name>});
  const bool had_task = folder->has(manifest_json_name, {"", is_manifest_with<task_json_name>});
  const bool had_screen = folder->has(manifest_json_name, {"", is_manifest_with<screen_json_name>});
  Status status = folder->write(files);
  if (status && had_picture && picture.empty())
    status = folder->remove(picture_json_name, picture_file);
  if (status && had_screen && !screen) status = folder->remove(screen_json_name, function_file);
  return status && had_task && !task ? folder->remove(task_json_name, function_file) : status;
}

}  // namespace neuralengine
