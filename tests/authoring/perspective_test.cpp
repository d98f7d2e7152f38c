// The perspective camera, against two ray casters.
#include "support/checks.hpp"
#include "support/random_world.hpp"

namespace neuralengine::testing {
namespace {

std::uint32_t hex_of(const Shade& color) {
  std::uint32_t hex = 0;
  for (const double channel : color)
    hex = hex << 8U | static_cast<std::uint32_t>(std::floor(channel + 0.5));
  return hex;
}

/// How far a sample is from an edge of the true picture, to an eighth of a pixel; 9 if over 2.
double distance_to_edge(const RayCaster<double>& caster, int column, int line) {
  const auto patch = caster.at(column, line).patch;
  for (int eighths = 1; eighths <= 16; ++eighths) {
    for (int turn = 0; turn < 32; ++turn) {
      const double angle = turn * std::numbers::pi / 16;
      if (caster.at(column + eighths * std::cos(angle) / 8, line + eighths * std::sin(angle) / 8)
              .patch != patch)
        return eighths / 8.0;
    }
  }
  return 9;
}

/// On a wall that is square to the view, the least turn moves the edge of a band of fog a long way.
/// So there it is the depth that is held, to 3 parts in 1,000.
bool differ_by_a_touch_of_fog(CastPixel a, const CastPixel& b) {
  a.patch[4] = b.patch[4];
  return a.patch == b.patch && std::abs(a.fog - b.fog) < 0.003 * b.fog;
}

/// Looks at every so many samples each way. Returns how far from an edge the true picture differs.
double check_view(Renderer& renderer, Engine& engine, const CastScene& scene, const CastView& view,
                  int step) {
  constexpr int block = 24;
  Image image(view.width / step, view.height / step);
  REQUIRE(bool(renderer.render(engine.view(), image)));
  RayCaster<std::int64_t> exact(scene, view);
  RayCaster<double> smooth(scene, view);
  double furthest = 0;
  for (int corner = 0; corner < view.width / block * (view.height / block); ++corner) {
    const int left = corner * block % view.width;
    const int top = corner * block / view.width * block;
    exact.narrow_to(left, top, block);
    smooth.narrow_to(left, top, block + 2);
    for (int line = top + step / 2; line < top + block; line += step) {
      for (int column = left + step / 2; column < left + block; column += step) {
        const std::uint32_t drawn = color_at(image, column / step, line / step);
        const CastPixel wanted = exact.at(column, line);
        const CastPixel truth = smooth.at(column, line);
        if (drawn != hex_of(wanted.color)) FAIL("it differs at ", column, ", ", line);
        if (drawn != hex_of(truth.color) && !differ_by_a_touch_of_fog(wanted, truth))
          furthest = std::max(furthest, distance_to_edge(smooth, column, line));
        if (furthest > 2) FAIL("the true picture differs at ", column, ", ", line);
      }
    }
  }
  return furthest;
}

TEST_CASE(
    "random first-person scenes equal an integer ray caster, and a true one away from edges") {
  double furthest = 0;
  for (int seed = 0; seed < sample_size(12, 300); ++seed) {
    RandomWorld world(static_cast<std::uint64_t>(seed));
    Engine engine(world.cartridge());
    Renderer renderer(world.cartridge());
    for (int shot = 0; shot < 6; ++shot) {
      CAPTURE(seed);
      CAPTURE(shot);
      const auto [scene, view] = world.shuffle(engine);
      const int step = shot == 0 ? sample_size(8, 1) : sample_size(24, 8);
      furthest = std::max(furthest, check_view(renderer, engine, scene, view, step));
    }
  }
  MESSAGE("the true picture differs up to ", furthest, " pixels from an edge");
}

/// A view from a state of x, z, heading and pitch.
Cartridge first_person(const std::function<void(NeuralScene3D&)>& add, double heading_step = 1) {
  ReLUBuilder game;
  const StateVec2 at = game.vec2("at", {.max = {64, 64}, .step = 1.0 / 64});
  const State heading = game.state("heading", {.max = 1023, .step = heading_step});
  const State pitch = game.state("pitch", {.min = -256, .max = 256});
  Painter paint(game, {.width = 480, .height = 270, .step = 0.25});
  NeuralScene3D scene(paint, Perspective{{at.x, 1, at.y}, heading, pitch, 90});
  add(scene);
  scene.draw();
  return game.build();
}

TEST_CASE("walking and turning slowly, an edge stays within two pixels of its true place") {
  // The post's left edge is its corner at (33, 3), and the sprite's is 1 left of its middle.
  const Cartridge post = first_person(
      [](NeuralScene3D& scene) { scene.box({{33, -9, 2}, {40, 9, 3}}, 0xFFFFFF); }, 0.25);
  const Cartridge sprite = first_person(
      [](NeuralScene3D& scene) {
        scene.sprite({33, 0, 58}, {Sprite(32, std::string(32, '#'))}, {{'#', 0xFFFFFF}}, 0,
                     {.pixel = 1.0 / 16});
      },
      0.25);
  for (const auto& [game, edge_z, aside] : {std::tuple{post, 3, 0}, {sprite, 58, -1}}) {
    const Network& picture = *game.picture();
    std::vector<double> values(picture.value_count());
    for (int tick = 0; tick < 400; tick += sample_size(5, 1)) {
      const double z = 64 - std::floor(tick / 2.0) / 64;
      const double heading = std::fmod(1024 - 50 + tick / 4.0, 1024);
      const double angle = heading * std::numbers::pi / 512;
      const double across = -0.5 * std::cos(angle) + (edge_z - z) * std::sin(angle) + aside;
      const double edge =
          960 + 960 * across / (-0.5 * std::sin(angle) - (edge_z - z) * std::cos(angle));
      const auto is_lit = [&](double column) {
        std::ranges::copy(std::array{std::floor(column) / 4, 135.0, 33.5, z, heading},
                          values.begin());
        std::array<float, 3> color = {};
        evaluate(picture, values, color);
        return color[0] > 0;
      };
      CAPTURE(tick);
      CHECK_FALSE(is_lit(edge - 1.5));
      CHECK(is_lit(edge + 1.5));
    }
  }
}

TEST_CASE("a scene of over 1,024 faces, which share their fog, is foggy in the same way") {
  const auto street = [](int boxes_behind) {
    return first_person([=](NeuralScene3D& scene) {
      scene.fog(48, 0x8090A0);
      scene.box({{0, -1, 0}, {64, 0, 64}}, 0x40A040);
      for (int i = 0; i < 4; ++i)
        scene.box({{20 + 6 * i, 0, 8 * i}, {24 + 6 * i, 3, 8 * i + 4}}, 0xFF4020);
      for (int i = 0; i < boxes_behind; ++i) {
        const Point3 corner = {2 + i % 20 * 3, 0, 64 + i / 20 * 2};
        scene.box({corner, corner + Point3{1, 0.5, 1}}, Color(i % 200, i / 200 * 99, 0));
      }
    });
  };
  Engine few(street(0));
  Engine many(street(400));
  for (const float heading : {0.0F, 60.0F, 970.0F}) {
    for (Engine* engine : {&few, &many}) {
      REQUIRE(bool(engine->set_state("at_x", 30.25)));
      REQUIRE(bool(engine->set_state("at_y", 44)));
      REQUIRE(bool(engine->set_state("heading", heading)));
    }
    CHECK(frame_of(few, 240, 135).bytes() == frame_of(many, 240, 135).bytes());
  }
}

TEST_CASE("a fixed camera that is turned and tilted sees what a moving one does from there") {
  const auto add = [](NeuralScene3D& scene) {
    scene.box({{0, 0, 0}, {12, 2, 6}}, {0xFF0000, Pattern::checks(1, 0)});
    scene.fog(32);
  };
  Engine moving(first_person(add));
  ReLUBuilder game;
  Painter paint(game, {.width = 480, .height = 270, .step = 0.25});
  NeuralScene3D scene(paint, Perspective{{10.0625, 1, 14.5}, 961, -33, 90});
  add(scene);
  scene.draw();
  Engine fixed(game.build());
  const std::array values = {10.0625F, 14.5F, 961.0F, -33.0F};
  for (std::size_t i = 0; i < values.size(); ++i)
    CHECK_OK(moving.set_state(moving.cartridge().states()[i].name, values[i]));
  CHECK(frame_of(fixed, 480, 270).bytes() == frame_of(moving, 480, 270).bytes());
  CHECK(color_at(frame_of(fixed, 480, 270), 240, 90) != 0);
}

TEST_CASE("hidden and shared faces cost nothing") {
  const auto neurons = [](const std::function<void(NeuralScene3D&)>& add) {
    return first_person(add).picture()->neurons().size();
  };
  const std::size_t whole =
      neurons([](NeuralScene3D& scene) { scene.box({{8, 0, 8}, {16, 4, 12}}, 0xFF0000); });
  CHECK(whole == neurons([](NeuralScene3D& scene) {
          for (int i = 0; i < 128; ++i) {
            const Point3 corner = {8 + i % 8, i / 8 % 4, 8 + i / 32};
            scene.box({corner, corner + Point3{1, 1, 1}}, 0xFF0000);
          }
          scene.box({{9, 1, 9}, {12.5, 2.5, 11}}, {0x00FF00, Pattern::checks(0.25, 0)});
        }));
}

TEST_CASE(
    "a small sprite shows in a large world far from the origin, from an eye of constant height") {
  ReLUBuilder game;
  const StateVec2 at = game.vec2(
      "at", {.min = {9000, -256}, .max = {9256, 0}, .step = 1.0 / 256, .initial = {9100, -100}});
  const State heading = game.state("heading", {.max = 1023});
  Painter paint(game, {.width = 64, .height = 64});
  NeuralScene3D scene(paint, Perspective{{at.x, 0.25, at.y}, heading, 0, 90});
  scene.box({{9000, -1, -256}, {9256, 0, 0}}, 0x0000FF);
  scene.sprite({9100, 0, -101}, {Sprite(32, std::string(32, '#'))}, {{'#', 0x00FF00}}, 0,
               {.pixel = 1.0 / 256});
  scene.draw();
  Engine engine(game.build());
  const Image image = frame_of(engine, 64, 64);
  CHECK(color_at(image, 32, 35) == 0x0000FF);
  CHECK(color_at(image, 32, 36) == 0x00FF00);
  CHECK(color_at(image, 32, 40) == 0x0000FF);
}

TEST_CASE("a pattern lies where it should under the orthographic camera too") {
  ReLUBuilder game;
  const State turn = game.state("turn", {.max = 3});
  Painter paint(game);
  NeuralScene3D scene(paint, {.turn = turn});
  scene.box({{-32, -16, -32}, {32, 0, 32}},
            Material(0x000080, Pattern::stripes(16, 0xFF0000)).glowing());
  scene.draw();
  Engine engine(game.build());
  for (int view = 0; view < 4; ++view) {
    engine.set_state("turn", static_cast<float>(view));
    const Image image = frame_of(engine, 480, 640);
    for (const int x : {-24, -8, 8, 24}) {
      const auto [across, along] =
          std::array<std::array<int, 2>, 4>{{{x, 4}, {-4, x}, {-x, -4}, {4, -x}}}.at(view);
      CHECK(color_at(image, 240 + 2 * (across - along), 264 + across + along) ==
            (x == -8 || x == 24 ? 0xFF0000 : 0x000080));
    }
  }
}

TEST_CASE("two scenes share a canvas, each in its own block") {
  ReLUBuilder game;
  Painter paint(game, {.width = 64, .height = 32, .step = 1});
  for (const int half : {0, 1}) {
    paint.when(paint.in_rect({32 * half, 0, 32, 32}), [&] {
      paint.at({32 * half - 16, 0}, [&] {
        NeuralScene3D scene(paint, Perspective{.heading = 180 * half, .turn = 360});
        scene.box({{-1, -1, -5}, {1, 1, -4}}, Material(0xFF0000).glowing());
        scene.box({{-1, -1, 4}, {1, 1, 5}}, Material(0x00FF00).glowing());
        scene.sky(0x0000FF, 0x0000FF);
        scene.draw();
      });
    });
  }
  Engine engine(game.build());
  const Image image = frame_of(engine, 64, 32);
  CHECK(color_at(image, 16, 16) == 0xFF0000);
  CHECK(color_at(image, 32, 16) == 0x0000FF);
  CHECK(color_at(image, 48, 16) == 0x00FF00);
}

}  // namespace
}  // namespace neuralengine::testing
