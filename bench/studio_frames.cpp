// How long the studio's window waits when a new world comes in, against the compiler's time and an
// ordinary frame's. Each is the least of five rounds.
#include <algorithm>
#include <cstdio>
#include <thread>

#include "neuralengine/kernels.hpp"
#include "neuralengine/stopwatch.hpp"
#include "studio/workshop.hpp"

namespace {

using namespace neuralengine;

struct Times {
  double compiling = 1e9;
  double first_frame = 1e9;  // with the change of worlds
  double later_frame = 1e9;
};

std::string town_of(int boxes) {
  std::string program;
  for (int i = 0; i < boxes; ++i)
    program += strings::concat("box(b", i, ",", i % 20 * 5, ",2,", i / 20 * 5, ",3,4,3,red)\n");
  return program;
}

Times times_for(int boxes, SceneView view) {
  studio::Workshop workshop({}, view, [] { return Error{"no model is needed"}; });
  const Engine playing(*Scene().compile("studio", view));
  Image image(800, 720);
  Times least;
  for (int round = 0; round < 5; ++round) {
    workshop.rewrite(town_of(boxes));
    const Stopwatch compiling;
    Stopwatch frame;
    std::optional<Engine> world;
    while (!world) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      frame.lap();
      world = workshop.poll(playing);
    }
    least.compiling = std::min(least.compiling, compiling.seconds());
    Renderer renderer(world->cartridge(), {.kernel = best_kernel()});
    for (double* time : {&least.first_frame, &least.later_frame}) {
      world->step();
      renderer.render(world->view(), image);
      *time = std::min(*time, frame.lap());
    }
  }
  return least;
}

}  // namespace

int main() {
  for (const SceneView view : {SceneView::overhead, SceneView::first_person}) {
    for (const int boxes : {40, 400}) {
      const Times times = times_for(boxes, view);
      std::printf("%d boxes, %s: compiled in %.0f ms; first frame %.1f ms, later ones %.1f\n",
                  boxes, view == SceneView::overhead ? "overhead" : "first person",
                  times.compiling * 1e3, times.first_frame * 1e3, times.later_frame * 1e3);
    }
  }
}
