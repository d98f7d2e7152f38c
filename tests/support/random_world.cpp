#include "support/random_world.hpp"

namespace neuralengine::testing {
namespace {

double in_world(std::int64_t length) { return static_cast<double>(length) / cast_unit; }

Point3 world_point(const Triple& at) { return {in_world(at[0]), in_world(at[1]), in_world(at[2])}; }

Triple shifted(const Triple& a, const Triple& b, std::int64_t times = 1) {
  return {a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]};
}

Shade random_shade(Dice& dice) {
  return {1.0 * dice.between(0, 255), 1.0 * dice.between(0, 255), 1.0 * dice.between(0, 255)};
}

Color color_from(const Shade& shade) { return {shade[0], shade[1], shade[2]}; }

std::vector<Plane> random_planes(Dice& dice, int longest_normal) {
  std::vector<Plane> planes = {{{1, 0, 0}, 1},  {{-1, 0, 0}, 1}, {{0, 1, 0}, 1},
                               {{0, -1, 0}, 1}, {{0, 0, 1}, 1},  {{0, 0, -1}, 1}};
  const int most = dice.one_in(4) ? longest_normal : 2;
  for (int cuts = dice.between(1, 4); cuts > 0; --cuts) {
    const std::array normal = {dice.between(-most, most), dice.between(-most, most),
                               dice.one_in(2) ? dice.between(1, most) : -dice.between(1, most)};
    planes.push_back({normal, dice.between(1, 4) * most / 4.0});
  }
  return planes;
}

}  // namespace

std::int64_t RandomWorld::length(int low, int high, int parts) {
  return std::int64_t{dice_.between(low * parts, high * parts)} * cast_unit / parts;
}

Triple RandomWorld::place() {
  const int parts = dice_.one_of<int>({1, 1, 2, 8});
  return shifted(middle_, {length(-4, 4, parts), length(0, 2, parts), length(-4, 4, parts)});
}

RandomWorld::Dressed RandomWorld::material() {
  CastMaterial cast = {random_shade(dice_), {}, dice_.one_in(8)};
  Material made = color_from(cast.color);
  made.glows = cast.glows;
  if (!dice_.one_in(3)) return {made, cast};
  const Shade second = random_shade(dice_);
  const double size = dice_.between(2, 8) / 8.0;
  const auto pattern = dice_.one_of<Pattern>(
      {Pattern::bricks(size, 0.25, 1.0 / 32, color_from(second)),
       Pattern::tiles(size, 1.0 / 64, color_from(second)),
       Pattern::stripes(size, color_from(second)), Pattern::checks(size, color_from(second))});
  made.pattern = pattern;
  cast.pattern = CastPattern{{}, {}, pattern.eighths, second};
  for (const double width : pattern.columns)
    cast.pattern->columns.push_back(std::lround(width * cast_unit));
  for (const double height : pattern.rows)
    cast.pattern->rows.push_back(std::lround(height * cast_unit));
  return {made, cast};
}

void RandomWorld::add_box(CastScene& scene, const Triple& low, const Triple& high,
                          const std::array<CastMaterial, 3>& materials, bool is_fixed) {
  CastSolid solid = {{}, is_fixed};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (low[axis] == high[axis]) return;
    Triple unit = {};
    unit[axis] = 1;
    solid.faces.push_back({unit, high[axis], materials[axis == 1 ? 2 : 1]});
    solid.faces.push_back({shifted({}, unit, -1), -low[axis], materials[axis == 1 ? 0 : 1]});
  }
  scene.solids.push_back(solid);
  boxes_.push_back({low, high});
}

// The caster has a box for each cell, where the scene joins them.
void RandomWorld::add_level(NeuralScene3D& scene) {
  constexpr int side = 12;
  const std::vector<std::array<double, 2>> heights = {
      {3, 3}, {0, 1}, {0, 2.5}, {0.25, 1.5}, {-0.5, 4}};
  LevelKey key;
  std::vector<std::array<CastMaterial, 3>> looks;
  for (const auto& [floor, ceiling] : heights) {
    const std::array three = {material(), material(), material()};
    key.emplace_back('a' + key.size(),
                     LevelCell{floor, ceiling < 4 ? std::optional<Constant>(ceiling) : std::nullopt,
                               three[2].material, three[1].material, three[0].material});
    looks.push_back({three[0].cast, three[1].cast, three[2].cast});
  }
  std::vector<std::string> rows(side, std::string(side, 'a'));
  for (int room = 0; room < 9; ++room) {
    const std::size_t left = 1 + dice_.below(side - 2);
    const std::size_t top = 1 + dice_.below(side - 2);
    const std::size_t width = std::min(1 + dice_.below(5), side - left);
    const auto kind = static_cast<char>('b' + dice_.below(4));
    for (std::size_t row = top; row < std::min<std::size_t>(top + 6 - width, side); ++row)
      rows[row].replace(left, width, width, kind);
  }
  scene.level(Level(rows, key));
  additions_.emplace_back([=, this](CastScene& cast, const Moment&) {
    for (std::int64_t cell = 0; cell < std::int64_t{side} * side; ++cell) {
      const auto kind = static_cast<std::size_t>(rows[cell / side][cell % side] - 'a');
      const auto column = [&](double low, double high) {
        const Triple corner = {cell % side * cast_unit, std::lround(low * cast_unit),
                               cell / side * cast_unit};
        add_box(cast, corner,
                shifted(corner, {cast_unit, std::lround((high - low) * cast_unit), cast_unit}),
                looks[kind], true);
      };
      column(-1.5, heights[kind][0]);
      if (heights[kind][1] < 4) column(heights[kind][1], 4);
    }
  });
}

void RandomWorld::add_solid(Painter& paint, NeuralScene3D& scene, const Moving& moving) {
  const Triple at = place();
  const Dressed dressed = material();
  const bool moves = dice_.one_in(6);
  const bool grows = moves && dice_.one_in(2);
  const bool blinks = dice_.one_in(12);
  const Point3 position = world_point(at) + (moves ? moving.shift : Point3());
  const Triple size = {length(0, 3, 2) + 512, length(0, 2, 4) + 256, length(0, 3, 2) + 512};
  const std::vector<Plane> planes =
      dice_.one_in(4) ? random_planes(dice_, eye_parts_ > 64 ? 8 : 64) : std::vector<Plane>();
  paint.when(moving.is_on || !blinks, [&] {
    const Point3 extra = {grows ? moving.size : 0, 0, 0};
    if (planes.empty())
      scene.box({position, position + world_point(size) + extra}, dressed.material);
    else
      scene.convex(planes, position, dressed.material, grows ? moving.size : 1);
  });
  additions_.emplace_back([=, this](CastScene& cast, const Moment& now) {
    const std::int64_t scale = grows ? now.size : cast_unit;
    if ((blinks && !now.is_on) || (!planes.empty() && scale == 0)) return;
    const Triple from = moves ? shifted(at, now.shift) : at;
    if (planes.empty()) {
      add_box(cast, from, shifted(shifted(from, size), {grows ? now.size : 0, 0, 0}),
              {dressed.cast, dressed.cast, dressed.cast}, !moves && !blinks);
    } else {
      CastSolid& solid = cast.solids.emplace_back(CastSolid{{}, !moves && !blinks});
      for (const auto& [n, offset] : planes) {
        const std::int64_t moved = n[0] * from[0] + n[1] * from[1] + n[2] * from[2];
        solid.faces.push_back({{n[0], n[1], n[2]},
                               std::lround(offset * static_cast<double>(scale)) + moved,
                               dressed.cast});
      }
    }
    if (moves) cast.solids.back().anchor = from;
  });
}

void RandomWorld::add_sprite(NeuralScene3D& scene, const Moving& moving) {
  const std::array inks = {random_shade(dice_), random_shade(dice_)};
  const std::size_t width = 1 + dice_.below(7);
  std::vector<Sprite> frames(2, Sprite(1 + dice_.below(7)));
  for (Sprite& frame : frames) {
    for (std::string& line : frame) {
      while (line.size() < width) line += dice_.one_of<char>({'.', '0', '1'});
    }
  }
  const Triple at = place();
  const bool moves = dice_.one_in(2);
  const bool glows = dice_.one_in(4);
  const auto pixel = dice_.one_of<std::int64_t>({32, 48, 64});
  scene.sprite(world_point(at) + (moves ? moving.shift : Point3()), frames,
               {{'0', color_from(inks[0])}, {'1', color_from(inks[1])}}, moving.frame,
               {.pixel = in_world(pixel), .flip_x = moving.is_on, .glows = glows});
  additions_.emplace_back([=](CastScene& cast, const Moment& now) {
    if (now.frame >= std::ssize(frames)) return;
    CastSprite sprite = {moves ? shifted(at, now.shift) : at, pixel, {}, glows};
    for (std::string line : frames[static_cast<std::size_t>(now.frame)]) {
      if (now.is_on) std::ranges::reverse(line);
      auto& shades = sprite.lines.emplace_back();
      for (const char ink : line)
        shades.push_back(ink == '.' ? std::nullopt : std::optional(inks[ink == '0' ? 0 : 1]));
    }
    cast.sprites.push_back(sprite);
  });
}

RandomWorld::RandomWorld(std::uint64_t seed)
    : dice_(seed),
      middle_{length(6, seed % 3 == 0 ? 6 : 58, 1), 0, length(6, seed % 3 == 0 ? 6 : 58, 1)},
      field_of_view_(dice_.one_of<double>({80, 80, 90, 100, 30, 140})),
      eye_parts_(dice_.one_of<int>({64, 64, 1024})) {
  ReLUBuilder game({.on_remark = [](const std::string&) {}});
  const StateVec3 eye =
      game.vec3("eye", {.min = {0, -2, 0}, .max = {64, 8, 64}, .step = 1.0 / eye_parts_});
  const State heading = game.state("heading", {.min = 0, .max = 1023});
  const State pitch = game.state("pitch", {.min = -256, .max = 256});
  const StateVec3 shift =
      game.vec3("shift", {.min = {-1, -1, -1}, .max = {1, 1, 1}, .step = 1.0 / 64});
  const State size = game.state("size", {.min = 0, .max = 2, .step = 0.25});
  const Flag is_on = game.flag("is_on");
  const State frame = game.state("frame", {.min = 0, .max = 2});

  Painter paint(game, {.width = 480, .height = 270, .step = 0.25});
  NeuralScene3D scene(paint, Perspective{eye, heading, pitch, field_of_view_});
  const Moving moving = {shift, size, is_on, frame};
  base_.horizon = random_shade(dice_);
  base_.zenith = random_shade(dice_);
  scene.sky(color_from(base_.horizon), color_from(base_.zenith));
  if (dice_.one_in(2)) {
    base_.fog_distance = length(4, 40, 2);
    base_.fog = dice_.one_in(2) ? Shade() : random_shade(dice_);
    scene.fog(in_world(base_.fog_distance), color_from(base_.fog));
  }
  if (seed % 3 == 0) {
    add_level(scene);
  } else {
    const Dressed ground = material();
    scene.box({{0, -1, 0}, {64, 0, 64}}, ground.material);
    additions_.emplace_back([=, this](CastScene& cast, const Moment&) {
      add_box(cast, {0, -cast_unit, 0}, shifted({}, {64, 0, 64}, cast_unit),
              {ground.cast, ground.cast, ground.cast}, true);
    });
  }
  for (int count = dice_.between(3, seed % 3 == 0 ? 5 : 24); count > 0; --count)
    add_solid(paint, scene, moving);
  for (int count = dice_.between(0, 3); count > 0; --count) add_sprite(scene, moving);
  if (seed % 3 == 1) {
    const Triple feet = shifted(middle_, {0, cast_unit * 3 / 2, 0});
    scene.shadow(world_point(feet) + moving.shift, 1.25);
    additions_.emplace_back([=, this](CastScene& cast, const Moment& now) {
      CastShadow shadow = {shifted(feet, now.shift), 0, cast_unit * 5 / 4};
      const auto [x, y, z] = shadow.feet;
      for (const auto& [low, high] : boxes_) {
        if (x >= low[0] && x <= high[0] && z >= low[2] && z <= high[2] && y >= high[1])
          shadow.floor = std::max(shadow.floor, high[1]);
      }
      cast.shadows.push_back(shadow);
    });
  }
  scene.draw();
  cartridge_ = game.build();
}

std::pair<CastScene, CastView> RandomWorld::shuffle(Engine& engine) {
  const int parts = dice_.one_in(2) ? 64 : 1;
  const Moment now = {{length(-1, 1, parts), length(-1, 1, parts), length(-1, 1, parts)},
                      length(0, 2, 4),
                      dice_.one_in(2),
                      dice_.between(0, 2)};
  CastScene scene = base_;
  boxes_.clear();
  for (const auto& add : additions_) add(scene, now);

  CastView view = {.field_of_view = field_of_view_};
  const auto is_buried = [&](const std::array<Triple, 2>& box) {
    return std::ranges::all_of(std::array{0U, 1U, 2U}, [&](std::size_t axis) {
      return view.eye[axis] > box[0][axis] && view.eye[axis] < box[1][axis];
    });
  };
  do {
    view.eye = shifted(
        middle_, {length(-6, 6, eye_parts_), length(0, 3, eye_parts_), length(-6, 6, eye_parts_)});
    if (dice_.one_in(6)) view.eye[0] = length(0, 64, eye_parts_);
    // On one, two or three planes of a box, or a step outside them; and often within its others.
    const std::array<Triple, 2> box = dice_.one_of(boxes_);
    const bool is_near = dice_.one_in(2);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::size_t end = dice_.below(2);
      const int outward = dice_.one_in(2) ? (end == 0 ? -1 : 1) * cast_unit / 64 : 0;
      if (is_near) view.eye[axis] = std::clamp(view.eye[axis], box[0][axis], box[1][axis]);
      if (dice_.one_in(3)) view.eye[axis] = box[end][axis] + outward;
      if (axis != 1) view.eye[axis] = std::clamp<std::int64_t>(view.eye[axis], 0, 64L * cast_unit);
    }
  } while (view.eye[1] < -cast_unit / 2 ||
           (std::ranges::any_of(boxes_, is_buried) && !dice_.one_in(20)));
  const int toward =
      static_cast<int>(std::atan2(middle_[0] - view.eye[0], view.eye[2] - middle_[2]) * 163);
  int heading = (toward + dice_.between(1024 - 200, 1024 + 200)) % 1024;
  if (dice_.one_in(3)) heading -= heading % 128;
  const int pitch = dice_.one_of<int>(
      {0, dice_.between(-100, 60), dice_.between(-100, 60), 128 * dice_.between(-2, 1)});
  view.heading = heading / 1024.0;
  view.pitch = pitch / 1024.0;

  const std::vector<double> state = {
      in_world(view.eye[0]), in_world(view.eye[1]),  in_world(view.eye[2]),  1.0 * heading,
      1.0 * pitch,           in_world(now.shift[0]), in_world(now.shift[1]), in_world(now.shift[2]),
      in_world(now.size),    now.is_on ? 1.0 : 0.0,  1.0 * now.frame};
  for (std::size_t i = 0; i < state.size(); ++i) {
    const Status status =
        engine.set_state(cartridge().states()[i].name, static_cast<float>(state[i]));
    if (!status) throw std::logic_error(status.message());
  }
  return {scene, view};
}

}  // namespace neuralengine::testing
