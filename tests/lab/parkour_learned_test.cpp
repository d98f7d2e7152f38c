#include "games/parkour_teacher.hpp"
#include "learning/samples.hpp"
#include "parkour-learned/recording.hpp"
#include "parkour-learned/rollouts.hpp"

namespace neuralengine::testing {
namespace {

namespace lp = learned_parkour;

TEST_CASE("learned parkour's maps and teacher are the exact game's oracle's") {
  for (int seed = 0; seed < 40; ++seed) {
    const lp::Map map = lp::Map::of_cartridge(1601 * seed);
    const VoxelMap wanted(1601 * seed);
    REQUIRE(map.goal() == wanted.goal);
    for (int i = 0; i < 18 * 18 * 18; ++i) {
      const lp::Cell cell = {i % 18 - 1, i / 18 % 18 - 1, i / 324 - 1};
      if ((map.at(cell) != lp::Voxel::empty) != wanted.solid(cell[0], cell[1], cell[2]))
        FAIL("voxel ", i);
    }
    lp::RandomKeys random(seed);
    lp::Player player;
    for (int step = 0; step < 200 && player.at[1] > -3; ++step) {
      ParkourTeacher<double> oracle = {.grounded = player.grounded ? 1 : 0};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        oracle.at[axis] = 14'400.0 * player.at[axis];
        oracle.speed[axis] = 240.0 * player.speed[axis];
      }
      const lp::Keys keys = random.next();
      std::array<float, 6> controls = {};
      std::ranges::copy(keys, controls.begin());
      oracle.step(controls, wanted);
      step_teacher(player, keys, map);
      for (std::size_t axis = 0; axis < 3; ++axis)
        REQUIRE(std::abs(oracle.at[axis] / 14'400 - player.at[axis]) < 1e-5);
      REQUIRE((oracle.grounded == 1) == player.grounded);
    }
  }
}

float float_at(ByteView bytes, std::size_t offset) {
  return binary::ByteReader(bytes, offset).f32();
}

TEST_CASE("a parkour recording has the documented rows, and gives the features of play") {
  const Bytes file = lp::record(2000, 1);
  REQUIRE(file.size() == 8 + 90 * 2000);
  CHECK(std::ranges::equal(ByteView(file).first(8), Bytes{'V', 'P', 'C', 'K', 1, 0, 90, 0}));
  const ByteView row = ByteView(file).subspan(8, 90);
  CHECK((row[10] == 2 && row[1] == 1 &&
         row[13] == 0));  // the start, beside it, and the player's cell
  CHECK((float_at(row, 27) == 0.5F && float_at(row, 57) == 1.0F / 60 && row[85] == 1));

  const Dataset samples = *lp::decode_recording(file);
  lp::Keys keys;
  std::ranges::copy(row.subspan(52, 5), keys.begin());
  const lp::Map map = lp::Map::numbered(binary::ByteReader(row, 86).u32());
  CHECK(std::ranges::equal(samples.inputs().row(0), pack(observe({}, keys, map))));
  CHECK(samples.inputs()(0, 10) == 0.5F);
  for (const std::uint64_t episode : samples.episodes())
    REQUIRE(std::ranges::count(samples.episodes(), episode) <= 400);

  CHECK_FAILS(lp::decode_recording(ByteView(file).first(1000)), "cut short, in row 11");
  Bytes spoiled = file;
  std::fill_n(&spoiled[8 + 90 * 3 + 39], 4, 0xFF);
  CHECK_FAILS(lp::decode_recording(spoiled), "row 3");
}

TEST_CASE("the shipped parkour model is in the documented format, and is run as it says") {
  const Bytes file = *read_file(NEURALENGINE_TRAINED "/model_q8_h24_p3.bin");
  REQUIRE(file.size() == 24 + 39 * 24 + 8 * 24 + 24 * 7 + 8 * 7);
  CHECK(as_text(file).starts_with("PLM!"));
  binary::ByteReader header(file, 4);
  for (const std::uint32_t field : {2, 39, 24, 0, 7}) CHECK(header.u32() == field);
  CHECK(lp::encode_model(*lp::decode_model(file)) == file);

  const auto layer = [&](std::size_t start, const std::vector<double>& x, std::size_t outputs) {
    std::vector<double> y(outputs);
    const std::size_t scales = start + outputs * x.size();
    for (std::size_t out = 0; out < outputs; ++out) {
      for (std::size_t in = 0; in < x.size(); ++in)
        y[out] += static_cast<std::int8_t>(file[start + out * x.size() + in]) * x[in];
      y[out] =
          y[out] * float_at(file, scales + 4 * out) + float_at(file, scales + 4 * (outputs + out));
    }
    return y;
  };
  const lp::Map map = lp::Map::published(5);
  const Predictor model(dense_of(*lp::decode_model(file)));
  lp::RandomKeys random(5);
  lp::Player player;
  for (int step = 0; step < 100; ++step) {
    const lp::Keys keys = random.next();
    const lp::Features features = pack(observe(player, keys, map));
    std::vector<double> hidden = layer(24, {features.begin(), features.end()}, 24);
    for (double& value : hidden) value = std::max(value, 0.0);
    const std::vector<double> wanted = layer(24 + 47 * 24, hidden, 7);
    const lp::Player before = player;
    step_trained(player, keys, map, model);
    for (std::size_t i = 0; i < 6; ++i)
      REQUIRE(std::abs(outcome_of(before, player)[i] - wanted[i]) < 1e-3);
    REQUIRE(player.grounded == (wanted[6] >= 0.5));
  }

  for (std::size_t size = 0; size < file.size(); size += 7)
    CHECK_FALSE(lp::decode_model(ByteView(file).first(size)));
  Bytes huge = file;
  huge[15] = 0x7F;
  CHECK_FAILS(lp::decode_model(huge), "neurons, not 1..1024");
}

TEST_CASE("the rollout benchmark passes the teacher, and catches a player who sinks") {
  const lp::Drift own = measure_rollouts(lp::teacher_physics(), lp::Maps::published(), 50);
  CHECK((own.agreement == 100 && own.tunnelling == 0 && own.position_error == 0));
  const lp::Drift sinking = measure_rollouts([](auto& player, auto&&...) { player.at[1] -= 0.02F; },
                                             lp::Maps::published(), 50);
  CHECK((sinking.agreement < 80 && sinking.tunnelling > 30 && sinking.embedded > 30));
  CHECK(lp::measure_creep([](auto& player, auto&&...) { player.at[2] += 0x1p-10F; }) ==
        3600.0 / 1024);
}

TEST_CASE("a style changes a parkour map's types or its shapes, and leaves a place to start") {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const lp::Map plain = lp::Map::published(seed);
    const lp::Map whole = lp::Map::published(seed, {lp::Types::whole_ends});
    const lp::Map any = lp::Map::published(seed, {lp::Types::by_voxel});
    std::array<int, 4> types = {};
    for (int i = 0; i < 16 * 16 * 16; ++i) {
      const lp::Cell cell = {i % 16, i / 16 % 16, i / 256};
      if ((plain.at(cell) == lp::Voxel::empty) != (any.at(cell) == lp::Voxel::empty))
        FAIL("voxel ", i);
      ++types[static_cast<std::size_t>(any.at(cell))];
    }
    CHECK(std::ranges::min(types) > 10);
    for (int i = 0; i < 16; ++i) REQUIRE(whole.at({i % 4, 2, i / 4}) == lp::Voxel::start);
    for (const lp::Shape shape : lp::all_shapes) {
      const lp::Map map = lp::Map::published(seed, {.shape = shape});
      lp::Player player;
      step_teacher(player, {}, map);
      CHECK((player.grounded && !map.overlaps(player.at)));
    }
  }
}

TEST_CASE("the shipped parkour models play on voxels of any type, and platforms of any shape") {
  for (const std::string size : {"24", "48", "64", "48x24"}) {
    const Predictor model(
        dense_of(*lp::load_model(NEURALENGINE_TRAINED "/model_q8_h" + size + "_p3.bin")));
    const lp::Physics physics = lp::trained_physics(model);
    for (const lp::NamedStyle& other : lp::other_styles) {
      const lp::Drift drift = measure_rollouts(physics, lp::Maps::published(other.style), 1000);
      INFO(size, ", ", std::string(other.name), ": ", drift.agreement, ", ", drift.tunnelling);
      CHECK((drift.agreement >= 95 && drift.tunnelling < 1));
    }
    INFO(size);
    CHECK(measure_rollouts(physics, lp::Maps::published(), 200, lp::human_patience).embedded < 1);
    CHECK(lp::measure_creep(physics) < 1);
  }
}

TEST_CASE("the parkour model of an earlier release still opens, and plays the published maps") {
  const Result<lp::Layers> layers =
      lp::load_model(NEURALENGINE_DATA "/parkour/model_q8_h24_p3.bin");
  REQUIRE(layers);
  const Predictor model(dense_of(*layers));
  CHECK(measure_rollouts(lp::trained_physics(model), lp::Maps::published(), 50).agreement > 95);
}

TEST_CASE("a player who leans on a step, in the shipped parkour model, can walk away from it") {
  const Predictor model(dense_of(*lp::load_model(NEURALENGINE_TRAINED "/model_q8_h24_p3.bin")));
  const lp::Map map = lp::Map::of_cartridge(0);
  lp::Player taught;
  lp::Player player;
  for (const auto& [key, steps] : {std::pair{lp::right, 180}, {lp::left, 30}}) {
    lp::Keys keys = {};
    keys[key] = true;
    for (int step = 0; step < steps; ++step) {
      step_teacher(taught, keys, map);
      step_trained(player, keys, map, model);
    }
    CHECK((taught.speed[0] == 0) == (key == lp::right));
    CHECK(std::abs(player.at[0] - taught.at[0]) < 0.25F);
  }
}

}  // namespace
}  // namespace neuralengine::testing
