#include "neuralengine/memlp/files.hpp"

#include <cfloat>

#include "io/json_fields.hpp"
#include "io/json_output.hpp"

namespace neuralengine::memlp {
namespace {

using namespace detail::json;
using learning::Matrix;
using strings::concat;

template <class Read>
auto load(const std::filesystem::path& path, const Shape& shape, const Read& read) {
  return decode_file(path, [&](ByteView bytes) {
    return guarded([&] { return read(parse(as_text(bytes), shape)); });
  });
}

std::uint64_t count_of(const Json& value) {
  // Other programs may write one as 3.0.
  const bool is_whole_float =
      value.is_number_float() && value >= 0 && value < 1e18 && std::fmod(double_of(value), 1) == 0;
  expect(value, value.is_number_unsigned() || is_whole_float, "a whole number, 0 or more");
  return value.get<std::uint64_t>();
}

void require_version_1(const Json& object, const char* key) {
  const auto version = field_or<std::uint64_t>(object, key, 1, count_of);
  if (version != 1) throw make_error(key, ": it is ", version, ", and only 1 is read");
}

/// ndarray's form. An array with one dimension is a row.
Matrix array_of(const Json& array) {
  std::vector<std::uint64_t> shape;
  each(array, "dim", [&](const Json& length) { shape.push_back(count_of(length)); });
  require_version_1(array, "v");
  if (shape.size() == 1) shape.insert(shape.begin(), 1);
  if (shape.size() != 2 || std::ranges::max(shape) > Head::widest)
    throw make_error("dim: expected one or two lengths of at most ", Head::widest);
  std::vector<float> data;
  each(array, "data",
       [&](const Json& value) { data.push_back(value.is_null() ? 0 : float_of(value)); });
  if (data.size() != shape[0] * shape[1])
    throw make_error("it has ", data.size(), " values, and its dim ", shape[0] * shape[1]);
  return Matrix::of(static_cast<int>(shape[0]), static_cast<int>(shape[1]), data);
}

Head head_from(std::vector<Head::Layer> layers) {
  try {
    return Head(std::move(layers));
  } catch (const learning::Refusal& refusal) {
    throw Error{refusal.what()};
  }
}

Head head_of(const Json& json) {
  std::vector<Head::Layer> layers;
  each(json, "weights", [&](const Json& array) { layers.push_back({array_of(array), {}}); });
  require_version_1(json, "version");
  std::vector<Matrix> biases;
  each(json, "biases", [&](const Json& array) { biases.push_back(array_of(array)); });
  if (biases.size() != layers.size())
    throw make_error("it has ", layers.size(), " weights, and ", biases.size(), " biases");
  for (std::size_t i = 0; i < layers.size(); ++i) layers[i].biases = biases[i];
  Head head = head_from(std::move(layers));
  std::vector<std::uint64_t> arch;
  each(json, "arch", [&](const Json& width) { arch.push_back(count_of(width)); });
  if (!std::ranges::equal(arch, head.widths(), [](auto a, auto b) { return std::cmp_equal(a, b); }))
    throw make_error("its arch is not the shape of its weights");
  return head;
}

Shape model_shape(std::string_view key = {}) {
  const std::vector<Shape> array = {{"v"}, {"dim", 1}, {"data", 1}};
  const std::vector<Shape> head = {
      {"version"}, {"arch", 1}, {"weights", 1, array}, {"biases", 1, array}};
  Shape shape = {key,
                 0,
                 {{"model", 0, {{"version"}, {"*", 0, head}}},
                  {"checkpoint"},
                  {"rng_state"},
                  {"learning_rate"},
                  {"training_samples"},
                  {"player_preferences", 1}}};
  for (const char* older : {"w1", "b1", "w2", "b2"}) shape.members.push_back({older, 0, array});
  return shape;
}

Model model_of(const Json& json) {
  expect(json, json.is_object(), "an object");
  Model model = Model::fresh();
  if (json.contains("model")) {
    model.heads.clear();
    field(json, "model", [&](const Json& heads) {
      expect(heads, heads.is_object(), "an object");
      require_version_1(heads, "version");
      for (const auto& [name, head] : heads.items()) {
        if (head.is_object()) model.heads.emplace(name, field(heads, name.c_str(), head_of));
      }
    });
  } else if (json.contains("w1")) {
    model.head("vegetation") =
        head_from({{field(json, "w1", array_of), field(json, "b1", array_of)},
                   {field(json, "w2", array_of), field(json, "b2", array_of)}});
  } else {
    throw Error{json.contains("checkpoint")
                    ? "it is a bundle, not a checkpoint"
                    : R"(not a checkpoint: it has neither "model" nor "w1")"};
  }
  model.rng_state = field_or(json, "rng_state", model.rng_state, count_of);
  model.learning_rate = field_or(json, "learning_rate", model.learning_rate, float_of);
  model.training_samples = field_or(json, "training_samples", model.training_samples, count_of);
  if (json.contains("player_preferences")) {
    std::vector<std::uint64_t> counts;
    each(json, "player_preferences", [&](const Json& count) { counts.push_back(count_of(count)); });
    if (counts.size() != model.preferences.size())
      throw make_error("player_preferences: expected 4 counts, found ", counts.size());
    std::ranges::copy(counts, model.preferences.begin());
  }
  if (const Status fits = model.check(); !fits) throw Error(fits.error());
  return model;
}

Shape bundle_shape() {
  return {.members = {{"format"},
                      {"format_version"},
                      model_shape("checkpoint"),
                      {"author"},
                      {"description"},
                      {"biome_hint"},
                      {"exported_at"}}};
}

Bundle bundle_of(const Json& json) {
  if (!json.is_object() || json.value("format", Json()) != bundle_format)
    throw make_error(R"(not a bundle: its "format" is not ")", bundle_format, "\"");
  require_version_1(json, "format_version");
  const auto note = [&](const char* key) {
    return field_or(json, key, std::string(), [](const Json& value) {
      return value.is_null() ? "" : value.is_number() ? value.dump() : text_of(value);
    });
  };
  return {field(json, "checkpoint", model_of), note("author"), note("description"),
          note("biome_hint"), note("exported_at")};
}

bool is_missing(const Json& value) { return value.is_null() || is_not_finite(value); }

/// What is missing, or past float32, is a NaN.
template <std::size_t Width>
std::vector<std::array<float, Width>> rows_of(const Json& json, const char* key) {
  std::vector<std::array<float, Width>> rows;
  each(json, key, [&](const Json& row) {
    expect(row, row.is_array(), "a list");
    if (row.size() != Width) throw make_error("expected ", Width, " values, found ", row.size());
    std::ranges::transform(row, rows.emplace_back().begin(), [](const Json& value) {
      return is_missing(value) || std::abs(double_of(value)) > FLT_MAX ? NAN : float_of(value);
    });
  });
  return rows;
}

Samples samples_of(const Json& json) {
  const auto inputs = rows_of<8>(json, "samples");
  const auto targets = rows_of<4>(json, "targets");
  if (inputs.size() != targets.size())
    throw make_error("it has ", inputs.size(), " samples, and ", targets.size(), " targets");
  if (inputs.empty()) throw Error{"it has no samples"};
  const auto is_nan = [](float value) { return std::isnan(value); };
  Samples found;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    PlantChances target = targets[i];
    if (std::ranges::any_of(inputs[i], is_nan) || std::ranges::any_of(target, is_nan)) {
      ++found.skipped;
      continue;
    }
    const double total = 0.0 + target[0] + target[1] + target[2] + target[3];
    if (std::ranges::min(target) < 0 || total == 0)
      throw make_error("targets[", i, "]: chances cannot be below 0, or all 0");
    // Chances that do not add up to 1 would push the weights outward for ever.
    if (std::abs(total - 1) > 1e-6 || std::ranges::max(target) > 1) {
      for (float& chance : target) chance = static_cast<float>(chance / total);
    }
    found.samples.push_back({std::bit_cast<Features>(inputs[i]), target});
  }
  if (found.samples.empty()) throw make_error("none of its ", inputs.size(), " rows is finite");
  return found;
}

/// One block of a reply: "current" has a value for each variable, and the others a list.
void add_readings(const Json& reply, const std::string& block, std::vector<Climate>& readings) {
  const auto listed = [&](const char* name) {
    const Json values = reply[block].value(name, Json::array());
    return values.is_array() ? values : Json::array({values});
  };
  if (!reply.contains(block) || !reply[block].is_object()) return;
  const Json degrees = listed("temperature_2m");
  const Json humid = listed("relative_humidity_2m");
  if (degrees.empty() || humid.empty()) return;
  if (degrees.size() != humid.size())
    throw make_error(block, ": it has ", degrees.size(), " temperatures, and ", humid.size(),
                     " humidities");
  const Json::json_pointer unit(concat("/", block, "_units/temperature_2m"));
  const bool is_fahrenheit = reply.contains(unit) && text_of(reply[unit]).ends_with('F');
  for (std::size_t i = 0; i < degrees.size(); ++i) {
    if (is_missing(degrees[i]) || is_missing(humid[i])) continue;
    const float celsius = is_fahrenheit ? (float_of(degrees[i]) - 32) / 1.8F : float_of(degrees[i]);
    readings.push_back({std::clamp((celsius + 40) / 90, 0.0F, 1.0F),
                        std::clamp(float_of(humid[i]) / 100, 0.0F, 1.0F)});
  }
}

Shape climate_shape() {
  const std::vector<Shape> block = {{"temperature_2m", 1}, {"relative_humidity_2m", 1}};
  Shape shape = {.lists = 1, .members = {{"error"}, {"reason"}}};
  for (const char* key :
       {"current", "minutely_15", "hourly", "current_units", "minutely_15_units", "hourly_units"})
    shape.members.push_back({key, 0, block});
  return shape;
}

std::vector<Climate> climate_of(const Json& json) {
  std::vector<Climate> readings;
  const auto add = [&](const Json& reply) {
    expect(reply, reply.is_object(), "an object");
    if (reply.contains("error"))
      throw make_error("it is an error from Open-Meteo: ",
                       strings::quote(field_or(reply, "reason", std::string(), text_of)));
    for (const char* block : {"current", "minutely_15", "hourly"})
      add_readings(reply, block, readings);
  };
  json.is_array() ? static_cast<void>(std::ranges::for_each(json, add)) : add(json);
  if (readings.empty())
    throw Error{"it has no reading with both temperature_2m and relative_humidity_2m"};
  return readings;
}

TrainedDocument json_of(const Head& head) {
  const auto array = [](const TrainedDocument& shape, const Matrix& values) {
    return TrainedDocument{{"v", 1},
                           {"dim", shape},
                           {"data", std::vector(values.values().begin(), values.values().end())}};
  };
  TrainedDocument json = {{"version", 1}, {"arch", head.widths()}};
  for (const auto& [weights, biases] : head.layers()) {
    json["weights"].push_back(
        array(TrainedDocument::array({weights.rows(), weights.columns()}), weights));
    json["biases"].push_back(array(TrainedDocument::array({biases.size()}), biases));
  }
  return json;
}

TrainedDocument json_of(const Model& model) {
  TrainedDocument heads = {{"version", 1}};
  for (const auto& [name, head] : model.heads) heads[name] = json_of(head);
  return {{"model", std::move(heads)},
          {"rng_state", model.rng_state},
          {"learning_rate", model.learning_rate},
          {"training_samples", model.training_samples},
          {"player_preferences", model.preferences}};
}

/// Only what can be read back is written.
Status save(const Model& model, const TrainedDocument& json, const std::filesystem::path& path,
            const FileKind& kind) {
  if (const Status fits = model.check(); !fits) return fits.error().in_file(path.string());
  return write_file(path, as_bytes(FileWriter(json).finish()), kind);
}

}  // namespace

Result<Model> model_from_json(std::string_view text) {
  return guarded([&] { return model_of(parse(text, model_shape())); });
}

std::string model_to_json(const Model& model) { return FileWriter(json_of(model)).finish(); }

Result<Model> load_model(const std::filesystem::path& path) {
  return load(path, model_shape(), model_of);
}
Result<Bundle> load_bundle(const std::filesystem::path& path) {
  return load(path, bundle_shape(), bundle_of);
}
Result<Samples> load_samples(const std::filesystem::path& path) {
  return load(path, {.members = {{"samples", 2}, {"targets", 2}}}, samples_of);
}
Result<std::vector<Climate>> load_climate(const std::filesystem::path& path) {
  return load(path, climate_shape(), climate_of);
}

Status save_model(const Model& model, const std::filesystem::path& path) {
  return save(model, json_of(model), path, model_file);
}

Status save_bundle(const Bundle& bundle, const std::filesystem::path& path) {
  return save(bundle.model,
              {{"format", bundle_format},
               {"format_version", 1},
               {"exported_at", bundle.exported_at},
               {"author", bundle.author},
               {"description", bundle.description},
               {"biome_hint", bundle.biome_hint},
               {"checkpoint", json_of(bundle.model)}},
              path, bundle_file);
}

Status save_samples(std::span<const Sample> samples, const std::filesystem::path& path) {
  if (samples.empty()) return Error{"there are no samples to write"}.in_file(path.string());
  FileWriter file;
  file.add_list("samples", samples.size(), [&](std::size_t i) {
    return one_line(TrainedDocument(samples[i].features.values()));
  });
  file.add_list("targets", samples.size(),
                [&](std::size_t i) { return one_line(TrainedDocument(samples[i].target)); });
  const std::string text = file.finish();
  if (text.size() > limits::file_bytes)
    return detail::too_large(text.size()).in_file(path.string());
  return write_file(path, as_bytes(text), samples_file);
}

}  // namespace neuralengine::memlp
