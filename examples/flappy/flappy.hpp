// What Flappy's rules and picture share. Lengths are in pixels unless they say otherwise.
#pragma once

#include <neuralengine/authoring.hpp>
#include <vector>

namespace flappy {

using namespace neuralengine;

constexpr int width = 480;
constexpr int height = 640;
constexpr int ground = 560;
constexpr int subpixels = 16;  // The bird's height and velocity are in sixteenths of a pixel.

constexpr int bird_x = 120;
constexpr int bird_half_width = 16;
constexpr int bird_half_height = 12;

constexpr int pipe_count = 3;
constexpr int pipe_width = 72;
constexpr int pipe_spacing = 240;
constexpr int pipe_speed = 3;
constexpr int gap_height = 178;
constexpr int highest_gap = 200;  // its centre

struct Pipe {
  State x;    // its left edge
  State gap;  // the centre of its gap
};

/// Where the gaps come from: a generator that can be stepped both ways.
struct Course {
  int last_random;
  Signal (*next)(const Signal& random);
  Signal (*previous)(const Signal& random);
  Signal (*gap)(const Signal& random);
};

inline constexpr Course documented_course = {
    .last_random = 255,
    .next = [](const Signal& random) { return mod(5 * random + 1, 256); },
    .previous = [](const Signal& random) { return mod(205 * (random - 1), 256); },
    .gap = [](const Signal& random) { return highest_gap + floor_div(5 * random, 8); }};

struct World {
  explicit World(ReLUBuilder& game, const Course& gaps = documented_course);

  Course course;
  State bird_y;
  State velocity;
  Flag alive;
  Flag started;
  State score;
  State best;
  State random;
  State phase;
  std::vector<Pipe> pipes;
};

/// A variant of the game may add rules before the flight, and draw over the picture.
void add_rules(ReLUBuilder& game, const World& world, const Block& before_flight = [] {});
/// `start` declares the seeds, and where each one's course begins.
void add_task(ReLUBuilder& game, const World& world, const TaskBlock& start);
void add_picture(
    ReLUBuilder& game, const World& world,
    const std::function<void(Painter&)>& on_top = [](Painter&) {});

}  // namespace flappy
