// Random scenes against a ray caster that works in the world's own axes.
#include <cmath>

#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

using Vector = std::array<double, 3>;

double dot(const std::array<int, 3>& a, const Vector& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// A fraction with a positive denominator, so that ties are exact.
struct Distance {
  double top;
  double bottom;
  auto operator<=>(const Distance& other) const {
    return top * other.bottom <=> other.top * bottom;
  }
  bool operator==(const Distance& other) const { return top * other.bottom == other.top * bottom; }
};

struct Shape {
  std::vector<Plane> planes;
  Vector color;
};

struct Hit {
  Distance toward_camera;
  Vector color;
};

struct RayCaster {
  Vector eye;  // the direction to the camera
  Vector target;
  double zoom;

  [[nodiscard]] Vector origin(double x, double y) const {
    const double u = (x - 240) / zoom;
    const double v = (y - 264) / zoom;
    return {target[0] + u / 2 * eye[2] + v * eye[0], target[1],
            target[2] - u / 2 * eye[0] + v * eye[2]};
  }

  [[nodiscard]] double light(const std::array<int, 3>& normal) const {
    const Vector right = {(eye[0] + eye[2]) / 2, 0, (eye[2] - eye[0]) / 2};
    const Vector left = {(eye[0] - eye[2]) / 2, 0, (eye[2] + eye[0]) / 2};
    const double lit = 5 * dot(normal, right) + 8 * normal[1] + 2 * dot(normal, left);
    return std::clamp(8 + std::floor(lit / std::hypot(normal[0], normal[1], normal[2]) + 0.5), 6.0,
                      16.0) /
           16;
  }

  [[nodiscard]] std::optional<Hit> hit(const Shape& shape, const Vector& from) const {
    Distance entry = {1e9, 1};
    Distance exit = {-1e9, 1};
    double brightness = 0;
    for (const auto& [normal, offset] : shape.planes) {
      const double room = offset - dot(normal, from);
      const double rate = dot(normal, eye);
      if (rate == 0 && room < 0) return std::nullopt;
      if (rate < 0) exit = std::max(exit, {-room, -rate});
      if (rate <= 0 || Distance{room, rate} > entry) continue;
      brightness =
          Distance{room, rate} == entry ? std::max(brightness, light(normal)) : light(normal);
      entry = {room, rate};
    }
    if (exit > entry) return std::nullopt;
    return Hit{
        entry,
        {shape.color[0] * brightness, shape.color[1] * brightness, shape.color[2] * brightness}};
  }

  [[nodiscard]] std::optional<Hit> cast(const std::vector<Shape>& shapes,
                                        const Vector& from) const {
    std::optional<Hit> nearest;
    for (const Shape& shape : shapes) {
      const std::optional<Hit> found = hit(shape, from);
      if (found && (!nearest || found->toward_camera >= nearest->toward_camera)) nearest = found;
    }
    return nearest;
  }
};

constexpr std::array<Vector, 4> eyes = {{{1, 1, 1}, {1, 1, -1}, {-1, 1, -1}, {-1, 1, 1}}};

std::vector<Plane> box_planes(const Vector& half) {
  return {{{1, 0, 0}, half[0]},  {{-1, 0, 0}, half[0]}, {{0, 1, 0}, half[1]},
          {{0, -1, 0}, half[1]}, {{0, 0, 1}, half[2]},  {{0, 0, -1}, half[2]}};
}

struct RandomSolid {
  std::vector<Plane> planes;
  Vector position{};
  Vector color{};
  bool is_box;
  bool is_lively;  // It moves, grows, changes colour and vanishes with the state.

  // Coarse positions make many faces coincide.
  explicit RandomSolid(Dice& dice) : is_box(dice.one_in(2)), is_lively(dice.one_in(3)) {
    Vector half{};
    for (std::size_t i = 0; i < 3; ++i) {
      half[i] = 4 * dice.between(1, 6) + (dice.one_in(4) ? 0.25 : 0);
      position[i] = 4 * dice.between(-10, 10);
      color[i] = dice.between(30, 240);
    }
    planes = box_planes(half);
    for (int cuts = is_box ? 0 : dice.between(1, 6); cuts > 0; --cuts) {
      const std::array<int, 3> normal = {dice.between(-2, 2), dice.between(-2, 2),
                                         dice.one_of<int>({-2, -1, 1, 2})};
      planes.push_back({normal, dice.between(8, 100) / 4.0 + 1.0 / 128});
    }
  }

  void add_to(NeuralScene3D& scene, Painter& paint, const Point3& shift,
              const Signal& level) const {
    const Point3 at =
        Point3{position[0], position[1], position[2]} + (is_lively ? shift : Point3());
    const Signal scale = is_lively ? level / 2 : 1;
    const Color tint(color[0] + (is_lively ? level : 0), color[1], color[2]);
    const auto half = [&](std::size_t plane) { return scale * planes[plane].offset; };
    paint.when(!is_lively || level != 3, [&] {
      is_box ? scene.box(Box::around(at, {half(0), half(2), half(4)}), tint)
             : scene.convex(planes, at, tint, scale);
    });
  }

  void add_to(std::vector<Shape>& shapes, const Vector& shift, double level) const {
    if (is_lively && (level == 0 || level == 3)) return;
    Shape& shape = shapes.emplace_back(Shape{planes, color});
    if (is_lively) shape.color[0] += level;
    for (auto& [normal, offset] : shape.planes) {
      offset = dot(normal, position) +
               (is_lively ? offset * level / 2 + dot(normal, shift) : offset + 0);
    }
  }
};

std::uint32_t packed(const Vector& color) {
  return static_cast<std::uint32_t>(to_byte(color[0]) << 16U | to_byte(color[1]) << 8U |
                                    to_byte(color[2]));
}

TEST_CASE("random scenes match a ray caster at every pixel, in all four views") {
  int solid_pixels = 0;
  for (int seed = 0; seed < sample_size(12, 300); ++seed) {
    CAPTURE(seed);
    Dice dice(static_cast<std::uint64_t>(seed));
    std::vector<RandomSolid> solids;
    for (int count = dice.between(1, 14); count > 0; --count) solids.emplace_back(dice);
    const bool follows = seed % 2 == 1;
    const double zoom = seed % 3 == 0 ? 4 : 2;
    ReLUBuilder game;
    const StateArray shift = game.array("shift", 3, {.min = -20, .max = 20, .step = 0.25});
    const State level = game.state("level", {.min = 0, .max = 4});
    const State turn = game.state("turn", {.min = -4, .max = 7});
    Painter paint(game);
    const Point3 moved = {shift[0], shift[1], shift[2]};
    NeuralScene3D scene(paint, {.turn = turn, .target = follows ? moved : Point3(), .zoom = zoom});
    for (const RandomSolid& solid : solids) solid.add_to(scene, paint, moved, level);
    scene.draw();
    Engine engine(game.build());
    for (std::size_t view = 0; view < 4; ++view) {
      randomise_state(engine, dice);
      engine.set_state("turn",
                       static_cast<float>(4 * dice.between(-1, 1)) + static_cast<float>(view));
      const Vector by = {engine.state()[0], engine.state()[1], engine.state()[2]};
      std::vector<Shape> shapes;
      for (const RandomSolid& solid : solids) solid.add_to(shapes, by, *engine.state("level"));
      const RayCaster caster = {eyes[view], follows ? by : Vector(), zoom};
      const Image image =
          frame_of(engine, 120, 160);  // Its samples are whole numbers, so many lie on edges.
      int wrong = 0;
      for (int i = 0; i < 120 * 160; ++i) {
        const auto [row, column] = std::div(i, 120);
        const std::optional<Hit> hit =
            caster.cast(shapes, caster.origin(4 * column + 2, 4 * row + 2));
        solid_pixels += hit ? 1 : 0;
        wrong += color_at(image, column, row) == (hit ? packed(hit->color) : 0) ? 0 : 1;
      }
      CHECK(wrong == 0);
    }
  }
  CHECK(solid_pixels > 20'000);
}

TEST_CASE("a shadow is a disc on the highest box beneath, in all four views") {
  ReLUBuilder game;
  const StateArray feet = game.array("feet", 3, {.min = -24, .max = 40});
  const State turn = game.state("turn", {.min = 0, .max = 3});
  Painter paint(game);
  NeuralScene3D scene(paint, {.turn = turn});
  std::vector<Shape> shapes = {{box_planes({50, 2, 50}), {160, 160, 160}},
                               {box_planes({16, 1, 16}), {0, 0, 160}}};
  shapes[1].planes[2].offset = 21;
  shapes[1].planes[3].offset = -19;
  scene.box({{-50, -2, -50}, {50, 2, 50}}, 0xA0A0A0);
  scene.box({{-16, 19, -16}, {16, 21, 16}}, 0x0000A0);
  scene.shadow({feet[0], feet[1], feet[2]}, 8);
  scene.draw();
  Engine engine(game.build());
  Dice dice(1);
  std::array<int, 2> counts = {0, 0};  // wrong, and shaded
  for (int trial = 0; trial < 24; ++trial) {
    randomise_state(engine, dice);
    engine.set_state("feet1", static_cast<float>(dice.between(2, 40)));
    const std::span<const float> state = engine.state();
    const RayCaster caster = {eyes[static_cast<std::size_t>(state[3])], {}, 2};
    const double floor =
        std::abs(state[0]) <= 16 && std::abs(state[2]) <= 16 && state[1] >= 21 ? 21 : 2;
    const Image image = frame_of(engine, 240, 320);
    for (int i = 0; i < 240 * 320; ++i) {
      const auto [row, column] = std::div(i, 240);
      const Vector from = caster.origin(2 * column + 1, 2 * row + 1);
      std::optional<Hit> hit = caster.cast(shapes, from);
      const double y = hit ? hit->toward_camera.top : -99;
      const double distance = std::hypot(from[0] + y * caster.eye[0] - state[0],
                                         from[2] + y * caster.eye[2] - state[2]);
      if (hit && std::abs(distance - 8) < 0.3) continue;
      if (distance < 8 && y >= floor && y <= state[1]) {
        for (double& channel : hit->color) channel *= 0.625;
        ++counts[1];
      }
      counts[0] += color_at(image, column, row) == (hit ? packed(hit->color) : 0) ? 0 : 1;
    }
  }
  CHECK(counts[0] == 0);
  CHECK(counts[1] > 1000);
}

}  // namespace
}  // namespace neuralengine::testing
