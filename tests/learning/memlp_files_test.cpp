#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "learning/samples.hpp"
#include "neuralengine/memlp.hpp"

namespace neuralengine::testing {
namespace {

const std::filesystem::path nv2_files = NEURALENGINE_DATA "/memlp";

struct TextFile : TempDirectory {
  std::filesystem::path with(std::string_view text) const {
    CHECK_OK(write_file(path / "file.json", as_bytes(text)));
    return path / "file.json";
  }
};

TEST_CASE("NV2's checkpoints open in both forms, with null weights as 0") {
  const memlp::Model older = *memlp::load_model(nv2_files / "older.json");
  CHECK(older.parameter_count() == 623);
  const memlp::Head::Layer& first = older.head("vegetation").layers()[0];
  CHECK((first.weights(0, 0) == 0 && first.weights(0, 1) == 1.0F / 64 &&
         first.weights(1, 0) == 16.0F / 64));
  CHECK((older.training_samples == 77 && older.preferences[0] == 0));

  const memlp::Bundle bundle = *memlp::load_bundle(nv2_files / "bundle.json");
  CHECK((bundle.author == "the \"café\" tests" && bundle.biome_hint.empty() &&
         bundle.exported_at == "1786579200"));
  CHECK(bundle.model.head("biome").layers()[1].weights(1, 0) == 9.0F / 64);
  CHECK((bundle.model.rng_state == UINT64_MAX && bundle.model.preferences[3] == 4));

  const TempDirectory directory;
  const std::filesystem::path path = directory.path / "again.json";
  CHECK_OK(save_bundle(bundle, path));
  CHECK((memlp::load_bundle(path)->model == bundle.model &&
         memlp::load_bundle(path)->author == bundle.author));
  CHECK_FAILS(memlp::load_model(path), "a bundle, not a checkpoint");
  memlp::Model extended = older;
  Rng rng(1);
  extended.heads.emplace("my \"own\"", memlp::Head({2, 3}, rng));
  CHECK_FAILS(save_model(extended, path), "not a MeMLP checkpoint, so it is not replaced");
  std::filesystem::remove(path);
  CHECK_OK(save_model(extended, path));
  CHECK(*memlp::load_model(path) == extended);
  CHECK_FAILS(memlp::load_bundle(path), "not a bundle");
}

TEST_CASE("a damaged MeMLP checkpoint is refused, with its place") {
  const std::string good = model_to_json(memlp::Model::fresh());
  const auto changed = [&](std::string_view from, std::string_view to) {
    return memlp::model_from_json(std::string(good).replace(good.find(from), from.size(), to));
  };
  CHECK_OK(memlp::model_from_json("\xEF\xBB\xBF" + good + "\r\n"));
  CHECK_FAILS(changed("[8, 12]", "[8, 13]"),
              "model: biome: weights[0]: it has 96 values, and its dim 104");
  CHECK_FAILS(changed("[8, 12]", "[12, 8]"), "biome: 12x8 weights and 12 biases");
  CHECK_FAILS(changed("[8, 12, 9]", "[8, 9]"), "arch");
  CHECK_FAILS(changed("\"version\": 1", "\"version\": 2"), "only 1 is read");
  CHECK_FAILS(changed("\"texture\"", "\"textures\""), "\"texture\" is missing");
  CHECK_FAILS(changed("[0, 0, 0, 0]", "[0, -1, 0, 0]"), "player_preferences[1]");
  CHECK_FAILS(memlp::model_from_json(good.substr(0, 999)), "not valid JSON");
  CHECK_FAILS(memlp::model_from_json("{}"), "neither");
}

TEST_CASE("an empty or mismatched dataset is refused, and rows that are not finite are counted") {
  const TextFile file;
  const auto load = [&](const std::string& samples, const std::string& targets) {
    return memlp::load_samples(
        file.with(R"({"samples": [)" + samples + R"(], "targets": [)" + targets + "]}"));
  };
  const std::string row = "[1,2,3,4,5,6,7,8]";
  const memlp::Samples read =
      *load(row + ",[null,0,0,0,0,0,0,0]," + row, "[0,2,0,2],[1,0,0,0],[1e39,0,0,0]");
  CHECK((read.samples.size() == 1 && read.skipped == 2));
  CHECK((read.samples[0].features.humidity == 4 && read.samples[0].target[1] == 0.5F));
  CHECK_OK(save_samples(read.samples, file.path / "again.json"));
  CHECK(memlp::load_samples(file.path / "again.json")->samples[0].features.values() ==
        read.samples[0].features.values());
  CHECK_FAILS(load("", ""), "no samples");
  CHECK_FAILS(load(row, ""), "1 samples, and 0 targets");
  CHECK_FAILS(load("[1,2]", "[1,0,0,0]"), "samples[0]: expected 8 values, found 2");
  CHECK_FAILS(load(row, "[0,0,0,0]"), "targets[0]");
  CHECK(load(row + ",[NaN, 0,0,0,0,0,0,0]," + row, "[1,0,0,0],[1,0,0,0],[Infinity,-Infinity,0,0]")
            ->skipped == 2);
  CHECK_FAILS(load(row, "[null,0,0,0]"), "none of its 1 rows");
}

TEST_CASE("saved replies of Open-Meteo give climate, which training uses") {
  const TextFile file;
  const std::vector<memlp::Climate> climate = *memlp::load_climate(file.with(R"([
      {"current": {"temperature_2m": 5, "relative_humidity_2m": 80}},
      {"hourly_units": {"temperature_2m": "°F"},
       "hourly": {"temperature_2m": [122, null], "relativehumidity_2m": [10, 20]}}])"));
  REQUIRE(climate.size() == 2);
  CHECK((climate[0].temperature == 0.5F && climate[0].humidity == 0.8F));
  CHECK(climate[1].temperature == doctest::Approx(1));
  CHECK_FAILS(memlp::load_climate(file.with(R"({"error": true, "reason": "Bad latitude"})")),
              "Bad latitude");
  CHECK_FAILS(memlp::load_climate(file.with(R"({"hourly": {"temperature_2m": [1]}})")),
              "no reading with both");
  CHECK(memlp::load_climate(NEURALENGINE_DATA "/cases/weather_nan.json")->at(0).humidity == 0.88F);
  CHECK(
      memlp::load_climate(
          file.with(R"({"hourly": {"temperature_2m": [nan, 5], "relative_humidity_2m": [1, 2]}})"))
          ->size() == 1);
  Rng rng(1);
  CHECK(memlp::random_features(rng, std::span(climate).first(1)).humidity == 0.8F);
  memlp::Model plain = memlp::Model::fresh();
  memlp::Model weathered = plain;
  train_epoch(plain);
  train_epoch(weathered, climate);
  CHECK(plain.heads != weathered.heads);
}

TEST_CASE("a MeMLP checkpoint survives a kill, whenever it comes") {
  const TempDirectory directory;
  const std::filesystem::path path = directory.path / "model.json";
  CHECK_OK(save_model(memlp::Model::fresh(), path));
  for (int trial = 0; trial < 20; ++trial) {
    const memlp::Model before = *memlp::load_model(path);
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
      memlp::Learner learner(before, {.checkpoint = path, .epochs_between_checkpoints = 1});
      while (getppid() != 1) learner.run_epoch();
      _exit(0);
    }
    while (memlp::load_model(path)->training_samples == before.training_samples)
      std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::microseconds(37 * trial));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    CHECK(memlp::load_model(path)->training_samples > before.training_samples);
  }
}

}  // namespace
}  // namespace neuralengine::testing
