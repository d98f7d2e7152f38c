// The rules of the dungeon. Lengths are in cells, and times in ticks.
#include <string>

#include "dungeon.hpp"

namespace dungeon {
namespace {

constexpr double fine = 1.0 / 1024;  // the step of every body
constexpr double rough = 1.0 / 16;   // Aim and sight need no more, and cost far less with it.
constexpr PhysicsOptions motion = {.gravity = 1.0 / 128,
                                   .jump_speed = 0,
                                   .terminal_speed = 0.125,
                                   .walk_speed = 1.0 / 16,
                                   .step = fine,
                                   .climb = 0.25};
constexpr double half_height = 0.375;
constexpr double range = 12;    // of sight, and of the wand
constexpr double close_by = 4;  // The pilot holds its fire until then.
constexpr int turn_speed = 6;
constexpr int steepest = 96;
constexpr int enemy_health = 5;
constexpr int flight_ticks = 32;
constexpr int claw_damage = 8, fire_damage = 12, lava_damage = 4, potion_health = 25;

Body add_body(NeuralPhysics3D& physics, const Level& level, const std::string& name, Spot at) {
  const double y = standing_at(level, at, half_height).y.range().min;
  return physics.body(name, {.half_size = {0.25, half_height, 0.25},
                             .start = {at.x, y, at.z},
                             .min = {1.25, -0.375, 1.25},
                             .max = {side - 1.25, 1.375, side - 1.25}});
}

World declare(ReLUBuilder& game, NeuralPhysics3D& physics, const Level& level) {
  const auto anywhere = [](double step) {
    return VectorOptions<3>{.min = {0, -1, 0}, .max = {side, 4, side}, .step = step};
  };
  World world = {
      add_body(physics, level, "hero", start),
      game.state("heading", {.max = turn - 0.25, .step = 0.25}),
      game.state("pitch", {.min = -steepest, .max = steepest, .step = 0.25}),
      game.state("eye_height", {.min = -0.625, .max = 1.625, .step = fine, .initial = 0.625}),
      game.state("health", {.max = full_health, .initial = full_health}),
      game.state("score", {.max = 9999}),
      game.state("reload", {.max = reload_ticks}),
      game.state("hurt", {.max = 12}),
      game.state("clock", {.max = 63}),
      game.state("pace", {.max = 31}),
      game.state("waypoint", {.max = route.size() - 1}),
      game.flag("won"),
      game.flag("shows_map"),
      game.array("taken", items.size(), {.max = 1}),
      game.array("raised", doors.size(), {.max = door_height, .step = 1.0 / 16}),
      game.vec3("fireball", anywhere(rough / flight_ticks)),
      game.vec3(
          "fireball_speed",
          {.min = {-0.25, -0.25, -0.25}, .max = {0.25, 0.25, 0.25}, .step = rough / flight_ticks}),
      game.state("fireball_life", {.max = flight_ticks}),
      game.vec3("spark", anywhere(rough))};
  for (const Lair& lair : lairs) {
    const std::string name = "enemy" + std::to_string(world.enemies.size());
    world.enemies.push_back(
        {lair.is_warlock ? warlock : ghoul, add_body(physics, level, name, lair.at),
         game.state(name + "_health", {.max = enemy_health, .initial = enemy_health}),
         game.state(name + "_attack", {.max = (lair.is_warlock ? warlock : ghoul).period - 1}),
         game.state(name + "_flinch", {.max = 8}), game.flag(name + "_sees"),
         game.flag(name + "_awake")});
  }
  return world;
}

/// Where something is from the hero, as the tick begins.
struct Bearing {
  Point3 at;
  Point3 offset;
  Signal distance;  // along x or z, whichever is further
  Signal ahead;
  Signal aside;  // to the right
};

struct Survey {
  explicit Survey(const World& world)
      : hero(round_to(world.hero.centre(), rough)),
        unit(unit_at(floor(world.heading), {.turn = turn})) {
    for (const Enemy& enemy : world.enemies)
      enemies.push_back(bearing_of(round_to(enemy.body.centre(), rough)));
  }

  [[nodiscard]] Bearing bearing_of(const Point3& at) const {
    const Point3 offset = at - hero;
    return {at, offset, maximum(abs(offset.x), abs(offset.z)), dot(forward(), {offset.x, offset.z}),
            dot(unit, {offset.x, offset.z})};
  }
  [[nodiscard]] Vec2 forward() const { return {unit.y, -unit.x}; }

  Point3 hero;
  Vec2 unit;  // x and z of a step to the right
  std::vector<Bearing> enemies;
};

/// What the player, or the pilot, asks for.
struct Orders {
  FirstPersonControls moves;
  Bit fires;
};

/// The nearest enemy that sees the hero from close by; or else the next point of the route.
std::pair<Bit, Bearing> quarry_of(const World& world, const Survey& survey) {
  std::vector<Point3> points;
  points.reserve(route.size());
  for (const Spot& spot : route) points.push_back({spot.x, 0, spot.z});
  Point3 target = pick(points, world.waypoint);
  Signal nearest = close_by;
  for (std::size_t i = 0; i < world.enemies.size(); ++i) {
    const Bearing& bearing = survey.enemies[i];
    const Bit is_nearer = world.enemies[i].sees && bearing.distance < nearest;
    target = select(is_nearer, bearing.at, target);
    nearest = select(is_nearer, bearing.distance, nearest);
  }
  return {nearest < close_by, survey.bearing_of(target)};
}

Orders pilot(const World& world, const Survey& survey) {
  const auto [is_fighting, quarry] = quarry_of(world, survey);
  const Signal swing = clamp(round_to(quarry.aside * 8, 0.25), -turn_speed, turn_speed);
  return {{0, !is_fighting && 2 * abs(quarry.aside) < quarry.ahead,
           select(quarry.ahead > 0, swing, select(quarry.aside < 0, -turn_speed, turn_speed)),
           clamp(-world.pitch, -2, 2)},
          is_fighting && abs(quarry.aside) < 0.25};
}

class Rules {
 public:
  Rules(ReLUBuilder& game, NeuralPhysics3D& physics, const Level& level, const World& world)
      : game_(game), physics_(physics), level_(level), world_(world) {}

  void add() {
    const Orders asked = {
        first_person_controls(game_),
        game_.button("fire", {.label = "Fire", .keys = {"Space", "Mouse", "Pad RT", "Pad A"}})};
    const Bit shows_map = game_.button("map", {.label = "Map", .keys = {"E", "Tab", "Pad X"}});
    const Bit is_piloted = game_.button("autopilot", {.label = "Neural pilot", .keys = {"N"}});
    const Orders orders =
        select(playing_, select(is_piloted, pilot(world_, survey_), asked), Orders());
    world_.shows_map = world_.shows_map != game_.pressed(shows_map);
    world_.clock = (world_.clock + 1) % 64;

    game_.scope("doors", [&] { open_doors(); });
    physics_.level(level_);
    game_.scope("sight", [&] { look_out(); });
    game_.scope("wand", [&] { shoot(orders.fires); });
    game_.scope("enemies", [&] {
      fly_fireball();
      for (std::size_t i = 0; i < world_.enemies.size(); ++i)
        hunt(world_.enemies[i], survey_.enemies[i]);
    });
    game_.scope("hero", [&] {
      walk(orders.moves);
      gather();
      suffer();
    });
  }

 private:
  void open_doors() {
    for (std::size_t i = 0; i < doors.size(); ++i) {
      const Bit is_asked = world_.is_near(doors[i].at, 1.75) && world_.can_open(doors[i]);
      game_.sound("door", {.wave = Waveform::noise, .pitch = 90, .sweep = 120, .hold = 16},
                  is_asked && world_.raised[i] == 0);
      game_.when(is_asked || world_.raised[i] > 0,
                 [&] { world_.raised[i] = minimum(world_.raised[i] + 1.0 / 16, door_height); });
      physics_.solid(world_.door_box(i));
    }
  }

  // The enemies take turns, so that one line of sight serves them all.
  void look_out() {
    std::vector<Point3> places;
    places.reserve(survey_.enemies.size());
    for (const Bearing& bearing : survey_.enemies) places.push_back(bearing.at);
    const Signal whose = world_.clock % lairs.size();
    const Bit is_clear = physics_.can_see(survey_.hero, pick(places, whose));
    for (std::size_t i = 0; i < world_.enemies.size(); ++i) {
      const Enemy& enemy = world_.enemies[i];
      game_.when(whose == i, [&] { enemy.sees = is_clear && survey_.enemies[i].distance < range; });
    }
  }

  // The wand finds the height of whatever is in line with it.
  void shoot(const Bit& trigger) {
    const Bit fires = trigger && world_.reload == 0;
    world_.reload = select(fires, reload_ticks, relu(world_.reload - 1));
    game_.sound("zap", {.wave = Waveform::saw, .pitch = 900, .sweep = -700, .volume = 0.3}, fires);

    const Point3 from = survey_.hero + Point3{0, 0.25, 0};
    const Vec2 far = round_to(survey_.forward() * range, rough);
    Point3 to = from + Point3{far.x, floor(world_.pitch) * rough, far.y};
    Signal nearest = range;
    Signal victim = -1;
    for (std::size_t i = 0; i < world_.enemies.size(); ++i) {
      const Bearing& bearing = survey_.enemies[i];
      const Bit is_in_line = world_.enemies[i].health > 0 && bearing.ahead > 0 &&
                             abs(bearing.aside) < 0.375 && bearing.distance < nearest;
      to = select(is_in_line, bearing.at, to);
      nearest = select(is_in_line, bearing.distance, nearest);
      victim = select(is_in_line, i, victim);
    }
    const RayHit hit = physics_.cast(from, to);
    const Vec2 short_of = survey_.forward() / 4;  // so that the spark is not inside what it hits
    const Point3 spark = round_to(hit.point - Point3{short_of.x, 0, short_of.y}, rough);
    game_.when(fires, [&] { world_.spark = clamp(spark, {0, -1, 0}, {side, 4, side}); });
    for (std::size_t i = 0; i < world_.enemies.size(); ++i)
      wound(world_.enemies[i], fires && !hit.blocked && victim == i);
  }

  void wound(const Enemy& enemy, const Bit& is_hit) {
    enemy.flinch = select(is_hit, 8, relu(enemy.flinch - 1));
    enemy.health = relu(enemy.health - is_hit);
    enemy.awake |= is_hit;
    const Bit dies = is_hit && enemy.health == 0;
    game_.sound("wounded", {.wave = Waveform::noise, .pitch = 700, .sweep = -300}, is_hit);
    game_.sound("slain", {.pitch = 220, .sweep = -170, .hold = 10, .release = 16}, dies);
    gain(100 * dies);
  }

  void fly_fireball() {
    const Bit flies = world_.fireball_life > 0;
    const Point3 next = world_.fireball + world_.fireball_speed;
    game_.when(flies, [&] { world_.fireball = clamp(next, {0, -1, 0}, {side, 4, side}); });
    const Bit hits = flies && overlaps(world_.hero.box(), Box::around(next, {0.125, 0.125, 0.125}));
    world_.fireball_life = select(hits, 0, relu(world_.fireball_life - 1));
    damage_ += fire_damage * hits;
  }

  void hunt(const Enemy& enemy, const Bearing& bearing) {
    const Kind& kind = enemy.kind;
    const Bit is_alive = enemy.health > 0;
    enemy.sees &= is_alive;
    game_.sound("growl", {.wave = Waveform::saw, .pitch = 70, .sweep = 50, .hold = 14},
                enemy.sees && !enemy.awake);
    enemy.awake |= enemy.sees;

    const Bit hunts = is_alive && playing_;
    const Bit can_strike = enemy.sees && bearing.distance <= kind.reach;
    enemy.attack =
        select(hunts && (can_strike || enemy.attack > 0), (enemy.attack + 1) % kind.period, 0);
    const Bit strikes = can_strike && enemy.attack == kind.wind_up;
    if (&kind == &ghoul) {
      damage_ += claw_damage * strikes;
    } else {
      game_.when(strikes && world_.fireball_life == 0, [&] {
        world_.fireball = bearing.at;
        world_.fireball_speed = clamp(-bearing.offset, {-8, -8, -8}, {8, 8, 8}) / flight_ticks;
        world_.fireball_life = flight_ticks;
        game_.sound("flung", {.wave = Waveform::noise, .pitch = 300, .sweep = 900, .hold = 10});
      });
    }

    const Bit chases = hunts && enemy.awake && !enemy.winds_up() && bearing.distance > kind.keeps;
    const auto toward = [&](const Signal& offset) {
      return select(chases, clamp(-offset, -0.25, 0.25) * kind.pace, 0);
    };
    physics_.move(enemy.body, {toward(bearing.offset.x), toward(bearing.offset.z)}, false);
    game_.when(is_alive, [&] { physics_.solid(enemy.body.box()); });
  }

  void walk(const FirstPersonControls& orders) {
    world_.heading = (world_.heading + orders.turn) % turn;
    world_.pitch = clamp(world_.pitch + orders.tilt, -steepest, steepest);
    physics_.move(world_.hero,
                  physics_.stride_along(orders.right, orders.forward, floor(world_.heading)),
                  false);
    game_.when(orders.forward != 0 || orders.right != 0,
               [&] { world_.pace = (world_.pace + 1) % 32; });
    // The eye eases after the body, which takes a stair in one tick.
    const Signal wanted = world_.hero.y + select(world_.health > 0, 0.25, -0.25);
    world_.eye_height = clamp(wanted, relu(world_.eye_height + 0.625 - 1.0 / 32) - 0.625,
                              minimum(world_.eye_height + 1.0 / 32, 1.625));
    Signal has_arrived = 0;
    for (std::size_t i = 0; i + 1 < route.size(); ++i)
      has_arrived += world_.waypoint == i && world_.is_near(route[i], 0.5);
    world_.waypoint = minimum(world_.waypoint + has_arrived, route.size() - 1);
  }

  void gather() {
    for (std::size_t i = 0; i < items.size(); ++i) {
      const bool is_potion = items[i].item == Item::potion;
      const Bit is_wanted = !is_potion || world_.health < full_health;
      game_.when(
          playing_ && is_wanted && world_.taken[i] == 0 && world_.is_near(items[i].at, 0.625), [&] {
            world_.taken[i] = 1;
            if (is_potion) world_.health = minimum(world_.health + potion_health, full_health);
            gain(is_potion ? 0 : 50);
            game_.sound("found",
                        {.wave = Waveform::triangle, .pitch = 660, .sweep = 660, .release = 12});
          });
    }
    game_.when(playing_ && world_.hero.z < exit_z, [&] {
      world_.won = true;
      gain(1000);
      game_.sound("escaped", {.wave = Waveform::triangle, .pitch = 330, .sweep = 990, .hold = 40});
    });
  }

  void suffer() {
    const Bit is_in_lava = world_.hero.feet().y <= -0.75;  // Nothing else is so low.
    damage_ += lava_damage * (is_in_lava && world_.clock % 16 == 0);
    const Bit is_hurt = playing_ && damage_ > 0;
    world_.hurt = select(is_hurt, 12, relu(world_.hurt - 1));
    game_.when(is_hurt, [&] { world_.health = relu(world_.health - damage_); });
    game_.sound("ouch", {.pitch = 140, .sweep = -70, .release = 10}, is_hurt);
  }

  void gain(const Signal& points) { world_.score = minimum(world_.score + points, 9999); }

  ReLUBuilder& game_;
  NeuralPhysics3D& physics_;
  const Level& level_;
  const World& world_;
  const Survey survey_{world_};
  const Bit playing_ = world_.is_playing();
  Signal damage_ = 0;
};

}  // namespace

World add_rules(ReLUBuilder& game, const Level& level) {
  NeuralPhysics3D physics(game, motion);
  World world = declare(game, physics, level);
  Rules(game, physics, level, world).add();
  return world;
}

void add_task(ReLUBuilder& game, const World& world) {
  game.task([&](TaskBuilder& task) {
    task.choose({{"turn", -4}, {"turn", 4}});
    task.choose({"up", "down", "left", "right"});
    task.choose({"fire"});
    task.ticks_per_step(1);  // The wand repeats while it is held.
    task.time_limit(10'000);
    task.reward(task.change(world.score) / 128);
    task.end(!world.is_playing());
    task.start(world.heading, task.seed(turn));

    const Survey survey(world);
    task.observe({world.hero.x, world.hero.y, world.hero.z, world.health, world.reload});
    task.observe("heading_x", survey.forward().x);
    task.observe("heading_z", survey.forward().y);
    task.observe("red_key", world.taken[0]);
    task.observe("blue_key", world.taken[1]);
    for (std::size_t i = 0; i < world.enemies.size(); ++i) {
      const std::string name = "enemy" + std::to_string(i);
      const Bit is_seen = world.enemies[i].sees;
      task.observe(name + "_ahead", is_seen * clamp(survey.enemies[i].ahead, -range, range));
      task.observe(name + "_aside", is_seen * clamp(survey.enemies[i].aside, -range, range));
    }
    const Orders orders = pilot(world, survey);
    task.pilot("turn", 4 * ((orders.moves.turn > 1) - (orders.moves.turn < -1)));
    task.pilot("up", orders.moves.forward);
    task.pilot("fire", orders.fires);
  });
}

}  // namespace dungeon
