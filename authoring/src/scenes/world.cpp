// Compiles a scene's boxes into a world to walk and jump in.
#include <algorithm>
#include <cmath>

#include "neuralengine/authoring/physics3d.hpp"
#include "neuralengine/authoring/scene3d.hpp"
#include "neuralengine/authoring/scene_program.hpp"

namespace neuralengine {
namespace {

constexpr PhysicsOptions motion = {.gravity = 1.0 / 32,
                                   .jump_speed = 0.625,
                                   .terminal_speed = 1,
                                   .walk_speed = 0.125,
                                   .step = 1.0 / 32};
constexpr std::array<Constant, 3> player_half = {
    Scene::player_size[0] / 2, Scene::player_size[1] / 2, Scene::player_size[2] / 2};
constexpr double headroom = 12;  // above the highest box: the player, and a jump
constexpr double border = 4;     // of bare ground around the boxes

constexpr std::uint32_t grass = 0x8FBF8A;
constexpr Canvas canvas = {.width = 480, .height = 640, .margin_x = 528, .outside = 0x161D3A};

/// Where the ground, the camera and the player go.
struct Layout {
  double centre_x = 0;
  double centre_z = 0;
  double half_side = 14;
  double top = 0;
  double zoom = 8;
  bool follows = false;  // The camera follows the player if the whole world is not in view.
  std::array<Constant, 3> start = {};

  explicit Layout(std::span<const SceneBox> boxes) {
    Range xs = {1, 0};
    Range zs = {1, 0};
    for (const SceneBox& box : boxes) {
      xs = hull(xs, {box.min[0], box.max[0]});
      zs = hull(zs, {box.min[2], box.max[2]});
      top = std::max(top, box.max[1]);
    }
    centre_x = std::floor((xs.min + xs.max) / 2);
    centre_z = std::floor((zs.min + zs.max) / 2);
    half_side = std::max(half_side, std::ceil(std::max(xs.width(), zs.width()) / 2) + 1 + border);
    while (zoom > 2 && !fits()) zoom /= 2;
    follows = !fits();
    if (follows) zoom = 4;
    // On the ground, toward the camera until nothing is in the way. The border is always bare.
    start = {centre_x, player_half[1], centre_z + (follows ? 0 : half_side - border / 2)};
    const auto in_the_way = [&](const SceneBox& box) {
      const auto spans = [&](std::size_t i) {
        return box.min[i] < start[i] + player_half[i] && box.max[i] > start[i] - player_half[i];
      };
      return spans(0) && spans(1) && spans(2);
    };
    while (std::ranges::any_of(boxes, in_the_way)) start[2] = start[2] + 1;
  }

  [[nodiscard]] bool fits() const {
    return 4 * half_side * zoom <= canvas.width &&
           (2 * half_side + top + headroom) * zoom <= canvas.height;
  }
};

Box box_of(const SceneBox& box) {
  return {{box.min[0], box.min[1], box.min[2]}, {box.max[0], box.max[1], box.max[2]}};
}

struct Walker {
  Body body;
  State camera;
};

Body add_player(NeuralPhysics3D& physics, const Layout& layout) {
  const double roam = layout.half_side - player_half[0];
  return physics.body(
      "player", {.half_size = player_half,
                 .start = layout.start,
                 .min = {layout.centre_x - roam, player_half[1], layout.centre_z - roam},
                 .max = {layout.centre_x + roam, layout.top + headroom, layout.centre_z + roam}});
}

State add_score(ReLUBuilder& game, const Layout& layout) {
  return game.state("score", {.min = 0, .max = std::ceil(layout.top + headroom)});
}

void walk_among(ReLUBuilder& game, NeuralPhysics3D& physics, std::span<const SceneBox> boxes,
                const Body& body, const std::function<Stride()>& stride, const Bit& jump,
                const State& score) {
  game.scope("physics", [&] {
    for (const SceneBox& box : boxes) physics.solid(box_of(box));
    physics.move(body, stride(), jump);
  });
  game.when(body.grounded, [&] { score = maximum(score, floor(body.feet().y)); });
}

Walker add_rules(ReLUBuilder& game, std::span<const SceneBox> boxes, const Layout& layout) {
  NeuralPhysics3D physics(game, motion);
  Walker walker = {add_player(physics, layout), game.state("camera", {.min = 0, .max = 3})};
  const State score = add_score(game, layout);
  const WalkControls walk = walk_controls(game);
  walker.camera = mod(walker.camera + walk.turn, 4);
  walk_among(
      game, physics, boxes, walker.body,
      [&] { return physics.stride(walk.right, walk.forward, walker.camera); }, walk.jump, score);
  return walker;
}

void add_boxes(Painter& paint, NeuralScene3D& scene, std::span<const SceneBox> boxes,
               const Layout& layout, const Material& ground) {
  paint.scope("boxes", [&] {
    scene.box(Box::around({layout.centre_x, -1, layout.centre_z},
                          {layout.half_side, 1, layout.half_side}),
              ground);
    for (const SceneBox& box : boxes) scene.box(box_of(box), box.color);
  });
}

void add_picture(ReLUBuilder& game, std::span<const SceneBox> boxes, const Layout& layout,
                 const Walker& walker) {
  Painter paint(game, canvas);
  paint.gradient({-canvas.margin_x, 0, canvas.width + 2 * canvas.margin_x, canvas.height + 1},
                 0x24305E, 0x6F8FC9);
  const Point3 middle = {layout.centre_x, std::round(layout.top / 2), layout.centre_z};
  NeuralScene3D scene(paint, {.turn = walker.camera,
                              .target = layout.follows ? walker.body.centre() : middle,
                              .zoom = layout.zoom,
                              .screen = Point{canvas.width / 2, canvas.height / 2}});
  add_boxes(paint, scene, boxes, layout, grass);
  paint.scope("player", [&] { scene.box(walker.body.box(), 0xFF7847); });
  scene.shadow(walker.body.feet(), 1.25);
  scene.draw();
}

void add_first_person(ReLUBuilder& game, std::span<const SceneBox> boxes, const Layout& layout) {
  PhysicsOptions finer = motion;
  finer.step = 1.0 / 256;  // so that a stride can go along any heading
  finer.climb = 1;
  NeuralPhysics3D physics(game, finer);
  const Body body = add_player(physics, layout);
  const State heading = game.state("heading", {.max = 1023.75, .step = 0.25});
  const State pitch = game.state("pitch", {.min = -224, .max = 224, .step = 0.25});
  const State score = add_score(game, layout);
  const FirstPersonControls walk = first_person_controls(game);
  heading = mod(heading + walk.turn, 1024);
  pitch = clamp(pitch + walk.tilt, -224, 224);
  walk_among(
      game, physics, boxes, body,
      [&] { return physics.stride_along(walk.right, walk.forward, floor(heading)); },
      game.button("jump", {.label = "Jump", .keys = {"Space"}}), score);

  Painter paint(game, {.width = 480, .height = 270, .margin_x = 80, .margin_y = 45, .step = 0.25});
  NeuralScene3D scene(paint, Perspective{body.centre() + Point3{0, 1, 0}, heading, pitch, 90});
  scene.sky(0xC4D8F0, 0x4870C0);
  add_boxes(paint, scene, boxes, layout, {grass, Pattern::checks(2, 0x84B480)});
  paint.scope("boxes", [&] { scene.draw(); });
}

}  // namespace

Result<Cartridge> Scene::compile(const std::string& id, SceneView view) const {
  try {
    const Layout layout(boxes_);
    ReLUBuilder game({.id = id});
    if (view == SceneView::first_person)
      add_first_person(game, boxes_, layout);
    else
      add_picture(game, boxes_, layout, add_rules(game, boxes_, layout));
    return game.build();
  } catch (const AuthorError& error) {
    return Error{error.what()};
  }
}

}  // namespace neuralengine
