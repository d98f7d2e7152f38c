// Whatever loads must also step, draw, write itself back, be checked, play any task that it has,
// and read any screen.
#include "neuralengine/environment.hpp"
#include "neuralengine/tile_screen.hpp"
#include "support/reseal.hpp"

using namespace neuralengine;

namespace {

void play_task(const Cartridge& cartridge) {
  const Result<GameTask> task = task_of(cartridge);
  if (!task || task->seed_count() > 300 || task->ticks_per_step > 20) return;  // for speed
  const Result<PreparedTask> prepared = PreparedTask::make(cartridge);
  if (!prepared) return;
  Result<Environment> world = Environment::make(*prepared, 1);
  std::array<std::int64_t, 1> action = {};
  std::array<float, 1> reward = {};
  std::array<std::uint8_t, 1> terminated = {};
  std::array<std::uint8_t, 1> truncated = {};
  world->pilot(action);
  (void)world->step(action, {{}, reward, terminated, truncated});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  (void)load_cartridge(ByteView(data, size));
  const Result<Cartridge> cartridge = load_cartridge(testing::resealed({data, data + size}));
  if (!cartridge) return 0;
  Engine engine(*cartridge);
  engine.step(2);
  Image image(67, 41);
  Renderer(*cartridge).render(engine.view(), image);
  if (!engine.restore(engine.save()) || !load_cartridge(encode_cartridge(*cartridge))) std::abort();
  (void)check_cartridge(*cartridge);
  play_task(*cartridge);
  (void)screen_of(*cartridge);
  return 0;
}
