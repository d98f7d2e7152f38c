// Every kernel and thread count against the reference evaluator.
#include <algorithm>

#include "neuralengine/kernels.hpp"
#include "random_field.hpp"
#include "support/checks.hpp"
#include "support/fields.hpp"

namespace neuralengine::testing {
namespace {

void check_all_paths(const Field& field, int width, int height, int allowed = 0,
                     PixelFormat format = PixelFormat::rgba) {
  Image expected(width, height, format);
  CHECK_OK(render_reference(field.picture, field.inputs, expected));
  for (const Kernel& kernel : available_kernels()) {
    for (const int threads : {1, 2, 5}) {
      Image image(width, height, format);
      CHECK_OK(Renderer(field.picture, {.kernel = kernel, .threads = threads})
                   .render(field.inputs, image));
      const auto close = [&](int a, int b) { return std::abs(a - b) <= allowed; };
      CHECK_MESSAGE(
          std::ranges::equal(image.bytes(), expected.bytes(), close),
          strings::concat(field.name, " ", width, "x", height, " ", kernel.name, " ", threads));
    }
  }
}

TEST_CASE("random lattice networks") {
  for (int seed = 0; seed < sample_size(300, 6000); ++seed) {
    Dice dice(static_cast<std::uint64_t>(seed));
    const Field field =
        RandomField(static_cast<std::uint64_t>(seed)).make(strings::concat("seed ", seed));
    const int most = dice.one_in(4) ? 20 : 300;
    const int width = dice.between(1, most);
    const int height = dice.between(1, most);
    check_all_paths(field, width, height, 0, static_cast<PixelFormat>(seed % 3));
  }
}

/// The same picture, with so many neurons that never fire that each frame is settled first.
Field lengthened(Field field) {
  const NetworkSpec& old = field.picture.spec();
  NetworkSpec spec = old;
  std::vector<Weight> idle;
  for (std::size_t i = 0; i < detail::Settler::fewest_rows; ++i) {
    idle.push_back({static_cast<std::uint32_t>(spec.inputs.size() + spec.neurons.size()), 1});
    spec.neurons.add(-100'000 - static_cast<float>(i),
                     std::array<Weight, 1>{{{old.coordinate_inputs[0], 1}}});
  }
  spec.outputs = {};
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const Sum sum = old.outputs[channel];
    idle.insert(idle.end(), sum.weights.begin(), sum.weights.end());
    spec.outputs.add(sum.bias, std::exchange(idle, {}));
  }
  field.picture = *Network::make(spec);
  return field;
}

TEST_CASE("long programs: random ones, and the first person") {
  for (int seed = 0; seed < sample_size(12, 500); ++seed) {
    const Field field =
        RandomField(static_cast<std::uint64_t>(seed)).make(strings::concat("seed ", seed));
    const Field longer = lengthened(field);
    REQUIRE(detail::derived<detail::PictureRows>(longer.picture)->is_long());
    Image expected(150, 97, static_cast<PixelFormat>(seed % 3));
    Image image = expected;
    CHECK_OK(render_reference(field.picture, field.inputs, expected));
    CHECK_OK(Renderer(longer.picture, {.threads = 1 + seed % 2}).render(longer.inputs, image));
    CHECK(image.bytes() == expected.bytes());
  }
  const Field fight = game_field("dungeon", 190);
  Image large(1900, 1100);
  CHECK_OK(
      Renderer(fight.picture, {.kernel = best_kernel(), .threads = 2}).render(fight.inputs, large));
  // The reference is slow, so it draws only the middles of the large image's blocks of 25 x 25.
  Image sparse(76, 44);
  CHECK_OK(render_reference(fight.picture, fight.inputs, sparse));
  for (int i = 0; i < 76 * 44; ++i)
    REQUIRE(color_at(sparse, i % 76, i / 76) ==
            color_at(large, i % 76 * 25 + 12, i / 76 * 25 + 12));
}

TEST_CASE("the samples and the games, at odd sizes, also reordered") {
  Dice dice(5);
  for (Field field : {sample_field("town"), sample_field("blocks"), game_field("flappy", 1080),
                      game_field("isles", 108), game_field("pong", 1500)}) {
    for (const auto& [width, height] : {std::pair{1, 1}, {3, 70}, {333, 2}, {211, 157}}) {
      check_all_paths(field, width, height);
    }
    for (int trial = 0; trial < sample_size(1, 6); ++trial) {
      field.picture = reordered(field.picture, dice.below(1000));
      for (std::size_t i = 0; i < field.inputs.size(); ++i)
        field.inputs[i] = random_value(field.picture.inputs()[i], dice);
      check_all_paths(field, sample_size(131, 1031), sample_size(203, 617));
    }
  }
}

TEST_CASE("the other games, in random states") {
  Dice dice(6);
  for (const char* name : {"console", "snake", "parkour", "cup-pong", "sokoban", "lift", "tree"}) {
    Field field = game_field(name, 0);
    for (std::size_t i = 0; i < field.inputs.size(); ++i)
      field.inputs[i] = random_value(field.picture.inputs()[i], dice);
    check_all_paths(field, sample_size(131, 643), sample_size(103, 481));
  }
}

TEST_CASE("inputs outside their range get the reference's pixels too") {
  for (int seed = 0; seed < sample_size(30, 500); ++seed) {
    Field field =
        RandomField(static_cast<std::uint64_t>(seed)).make(strings::concat("seed ", seed));
    field.inputs[1] = seed % 2 == 0 ? 37 : -2.25F;
    check_all_paths(field, 150, 97);
  }
}

TEST_CASE("a frame has jobs enough for many workers, which may take them in any order") {
  const Field field = game_field("isles", 108);
  Image expected(960, 540);
  Image image(960, 540);
  CHECK_OK(Renderer(field.picture).render(field.inputs, expected));
  Renderer renderer(field.picture, {.host_workers = 64});
  std::vector<int> jobs(static_cast<std::size_t>(*renderer.begin_frame(field.inputs, image)));
  CHECK(jobs.size() > 100);
  std::iota(jobs.begin(), jobs.end(), 0);
  Dice dice(1);
  dice.shuffle(jobs);
  for (const int job : jobs) CHECK_OK(renderer.run_job(job, dice.between(0, 63)));
  CHECK(image.bytes() == expected.bytes());
}

TEST_CASE("the largest sides") {
  const Field field = RandomField(7).make("long");
  check_all_paths(field, limits::image_side, 3, 0, PixelFormat::rgb);
  check_all_paths(field, 3, limits::image_side);
}

TEST_CASE("a trained field is within one level") {
  const Field field = trained_field();
  for (const auto& [width, height] : {std::pair{1, 1}, {23, 31}, {161, 213}})
    check_all_paths(field, width, height, 1);
}

TEST_CASE("inputs off their lattice, or with none, are within one level") {
  Field field = sample_field("blocks");
  field.inputs[2] = 40.3F;
  check_all_paths(field, 151, 201, 1);
  NetworkSpec spec = field.picture.spec();
  for (Input& input : spec.inputs) input = {.name = input.name};
  field.picture = *Network::make(spec);
  check_all_paths(field, 151, 201, 1);
}

TEST_CASE("a program that flattening would lengthen is left as it is") {
  // 400 rows each read one row, which is the sum of 16 others.
  NetworkSpec spec = RandomField(0).make("").picture.spec();
  spec.neurons = spec.outputs = {};
  std::vector<Weight> hinges;
  std::vector<Weight> readers;
  for (std::uint32_t i = 0; i < 16; ++i) {
    spec.neurons.add(-40 - static_cast<float>(i) / 4, std::array<Weight, 2>{{{2, 1}, {0, 0.125}}});
    hinges.push_back({3 + i, 1});
  }
  spec.neurons.add(0, hinges);
  for (std::uint32_t i = 0; i < 400; ++i) {
    spec.neurons.add(-1 - static_cast<float>(i) / 64, std::array<Weight, 1>{{{19, 1}}});
    readers.push_back({20 + i, 1.0F / 1024});
  }
  for (int channel = 0; channel < 3; ++channel) spec.outputs.add(0, readers);
  check_all_paths({"overflow", *Network::make(spec), {0, 0, 0}}, 300, 200);
}

TEST_CASE("the tile that docs/architecture.md follows") {
  const Network picture = *network_from_json(R"({
    "format": "sparse-relu-field-v1", "coordinateInputs": [0, 1], "logicalSize": [256, 256],
    "inputs": [{"name": "x", "min": 0, "max": 255, "step": 1}, {"name": "y", "min": 0, "max": 255, "step": 1},
               {"name": "column", "min": 0, "max": 9, "step": 1}],
    "nodes": [{"bias": 1, "weights": [[0, 1], [2, -8]]}, {"bias": 0, "weights": [[0, 1], [2, -8]]},
              {"bias": -9, "weights": [[1, 1]]}, {"bias": -10, "weights": [[1, 1]]},
              {"bias": -1, "weights": [[3, 1], [4, -1], [5, 1], [6, -1]]}],
    "outputs": [{"name": "r", "weights": [[7, 200]]}, {"name": "g", "weights": []}, {"name": "b", "weights": []}]})");
  detail::FoldedPicture folded(picture);
  const auto whole =
      folded.fold<float>(std::array{0.0F, 0.0F, 5.0F}, {0, 0, 255, 255, true, false});
  REQUIRE(whole.rows.size() == 3 + detail::channels);
  CHECK(whole.rows[0].bias == -39);

  detail::SampledAxis side;
  std::iota(side.samples.data(), side.samples.data() + 256, 0.0F);
  const detail::Axis axis = side.keep_distinct(256);
  const detail::Loops& loops = *portable_kernel.loops;
  detail::Arena arena(100'000);
  const detail::Scratch<std::byte> scratch(
      detail::scratch_bytes(whole.rows.size(), whole.terms.size()));
  const detail::Tile thinned =
      detail::Thinner<float>::thin({axis, axis}, whole, loops, arena, scratch.data());
  CHECK((thinned.samples() == 4 && thinned.x.starts[1] == 40 && thinned.y.starts[1] == 10));

  const detail::Split<float> split({{axis, axis}, whole}, loops, arena, scratch.data());
  const auto program_of = [&](unsigned child) {
    return loops.in_float.specialise(split.bounds, child, arena, scratch.data());
  };
  CHECK(program_of(0).rows.size() == whole.rows.size());
  CHECK(split.bounds.flat_colour(5) == (detail::opaque | 200));
  const detail::Program<float> edge = program_of(4);
  REQUIRE(edge.rows.size() == 1 + detail::channels);
  CHECK((edge.slopes == detail::on_x && edge.terms.size() == 1 && edge.terms[0].weight == 200));
}

}  // namespace
}  // namespace neuralengine::testing
