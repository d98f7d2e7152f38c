// Every kernel and thread count against the reference evaluator.
#include <algorithm>

#include "neuralengine/kernels.hpp"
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

/// Slopes, threshold pairs and large gates, wired at random. Every number is on a lattice, but the
/// sums need not fit float32. They do fit double, or the reference itself would round.
class RandomField {
 public:
  explicit RandomField(std::uint64_t seed) : dice_(seed) {
    spec_.kind = NetworkKind::picture;
    spec_.logical_size = {96, 64};
    spec_.coordinate_inputs = {2, 0};
    spec_.inputs = {{"y", 0, 64, 0.25}, {"s", -8, 8, 1}, {"x", -10, 106, 0.125}};
    spec_.output_names = {"r", "g", "b"};
  }

  Field make(const std::string& name) {
    for (int count = dice_.between(0, 40); count > 0; --count) add_circuit();
    for (int channel = 0; channel < 3; ++channel)
      spec_.outputs.add(number(0, 255), terms(dice_.between(0, 20)));
    return {name, *Network::make(spec_), {0, number(-8, 8), 0}};
  }

 private:
  float number(int low, int high) { return static_cast<float>(dice_.between(low, high)); }

  std::vector<Weight> terms(int count) {
    std::vector<Weight> weights;
    for (; count > 0; --count) {
      const std::uint32_t source = readable_[dice_.below(dice_.one_in(3) ? 3 : readable_.size())];
      weights.push_back({source, dice_.one_of<float>({-2, -1, -1, -0.5, 0, 0.5, 1, 1, 3})});
    }
    return weights;
  }

  std::uint32_t add(float bias, const std::vector<Weight>& weights) {
    spec_.neurons.add(bias, weights);
    return readable_.emplace_back(static_cast<std::uint32_t>(spec_.neurons.size()) + 2);
  }

  void add_circuit() {
    std::vector<Weight> weights = terms(dice_.between(1, 4));
    const float bias = number(-60, 60);
    if (dice_.one_in(2)) {
      add(bias, weights);
      return;
    }
    for (Weight& weight : weights) weight.coefficient *= 8;
    const std::uint32_t upper = add(8 * bias + number(1, 2), weights);
    const std::uint32_t lower = add(8 * bias, weights);
    const auto big_m = dice_.one_of<float>({4, 256, 0x1p23F});
    weights = terms(2);
    weights.insert(weights.end(), {{upper, big_m}, {lower, -big_m}});
    const std::uint32_t gated = add(-big_m, weights);
    const std::uint32_t excess = add(-big_m - 50, weights);
    readable_.resize(readable_.size() - 2);  // Gating those in turn would outgrow double.
    add(0, {{gated, 1}, {excess, -1}});
  }

  Dice dice_;
  NetworkSpec spec_;
  std::vector<std::uint32_t> readable_ = {0, 1, 2};
};

TEST_CASE("random lattice networks") {
  for (int seed = 0; seed < sample_size(150, 3000); ++seed) {
    Dice dice(static_cast<std::uint64_t>(seed));
    const Field field =
        RandomField(static_cast<std::uint64_t>(seed)).make(strings::concat("seed ", seed));
    const int most = dice.one_in(4) ? 20 : 300;
    const int width = dice.between(1, most);
    const int height = dice.between(1, most);
    check_all_paths(field, width, height, 0, static_cast<PixelFormat>(seed % 3));
  }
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

TEST_CASE("a tile whose program outgrows the scratch uses its parent's") {
  // 400 rows each read one row, which is the sum of 16 others: substituting it multiplies the
  // terms.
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
  const detail::Program whole = folded.fold(std::array{0.0F, 0.0F, 5.0F}, true, false);
  REQUIRE(whole.rows.size() == 3 + detail::channels);
  CHECK(whole.rows[0].bias == -39);

  std::vector<float> samples(256 + detail::sample_padding);
  std::iota(samples.begin(), samples.end(), 0.0F);
  const detail::Frame frame = {
      .image = {}, .xs = samples.data(), .ys = samples.data(), .kernel = portable_kernel};
  detail::Split split(whole.rows.size());
  const detail::Scratch<detail::Planes> planes(whole.rows.size());
  split.cut(frame, whole, {0, 0, 256, 256}, planes.data());
  detail::Specialiser specialiser(whole.rows.size(), 100);
  detail::ProgramStore store(whole.rows.size(), 100);
  CHECK(split.program_of(0, specialiser, store).rows.size() == whole.rows.size());
  CHECK(split.flat_colour(5) == detail::pack_pixel(200, 0, 0));
  const detail::Program edge = split.program_of(4, specialiser, store);
  REQUIRE(edge.rows.size() == 1 + detail::channels);
  CHECK((edge.reads_x && !edge.reads_y && edge.terms.size() == 1 && edge.terms[0].weight == 200));
}

}  // namespace
}  // namespace neuralengine::testing
