// The runtime inside an unfriendly program: no exceptions or RTTI, fast maths, and the macros of
// <windows.h>. It also checks the hashes that must be the same at every optimisation level, with
// every compiler and on every CPU.
#include <cstdio>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define RGB(r, g, b) 0
#define ERROR 0

#include <neuralengine/neuralengine.hpp>

namespace {

int failures = 0;

void expect(const char* what, std::uint64_t actual, std::uint64_t expected) {
  if (actual == expected) return;
  std::printf("%s: 0x%016llX\n", what, static_cast<unsigned long long>(actual));
  ++failures;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace neuralengine;
  if (argc != 2) return 2;
  const Cartridge flappy = *load_cartridge(argv[1]);
  Engine engine(flappy);
  engine.hold("autopilot");
  engine.step(2000);
  expect("state", engine.state_hash(), 0x98561FA3BD94FF4FU);
  expect("save", hash_bytes(engine.save()), 0xF1A27535C2C124E9U);

  Renderer renderer(flappy, {.threads = 2});
  Image wide(853, 481);
  renderer.render(engine.view(), wide);
  expect("frame", hash_bytes(wide.bytes()), 0xB818EAFB3F860C23U);

  volatile std::uint32_t nan_bits = 0x7FC0'0000;
  const auto nan = std::bit_cast<float>(std::uint32_t{nan_bits});
  expect("NaN is refused", engine.set_state("score", nan) || engine.set_speed(nan) ? 0 : 1, 1);
  engine.set_state("score", 0);
  const std::uint64_t with_zero = engine.state_hash();
  engine.set_state("score", std::bit_cast<float>(0x8000'0000U));
  expect("-0 is 0", engine.state_hash(), with_zero);
  expect("the host's macros survive", max(1, min(2, 3)), 2);
  return failures == 0 ? 0 : 1;
}
