// What most test files want.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <ostream>
#include <random>
#include <string>

#include "neuralengine/neuralengine.hpp"
#include "support/masher.hpp"

#define CHECK_OK(...)                                \
  do {                                               \
    const auto& outcome = (__VA_ARGS__);             \
    CHECK_MESSAGE(bool(outcome), outcome.message()); \
  } while (false)

#define CHECK_SAYS(text, words) \
  CHECK(doctest::String(std::string(text).c_str()) == doctest::Contains(std::string(words).c_str()))
#define CHECK_FAILS(call, words) CHECK_SAYS((call).message(), words)

namespace neuralengine::testing {

/// scripts/verify asks for the full counts.
inline int sample_size(int quick, int full) {
  return std::getenv("NEURALENGINE_FULL_CHECKS") != nullptr ? full : quick;
}

inline Cartridge built_game(const std::string& name) {
  return *load_cartridge(NEURALENGINE_CARTRIDGES "/" + name + ".cart");
}

/// Every game that is built for scripts/verify, and otherwise the sample.
inline std::vector<std::string> sample_of_games(std::vector<std::string> sample) {
  if (sample_size(0, 1) == 0) return sample;
  sample.clear();
  for (const auto& entry : std::filesystem::directory_iterator(NEURALENGINE_CARTRIDGES)) {
    if (entry.path().extension() == ".cart") sample.push_back(entry.path().stem().string());
  }
  return sample;
}

inline void randomise_state(Engine& engine, Dice& dice) {
  for (const Input& state : engine.cartridge().states()) {
    engine.set_state(state.name, random_value(state, dice));
  }
}

/// 0xRRGGBB, from a packed RGBA image.
inline std::uint32_t color_at(const Image& image, int column, int row) {
  const std::uint8_t* pixel =
      image.bytes().data() + std::ptrdiff_t{4} * (row * image.width() + column);
  return std::uint32_t{pixel[0]} << 16U | std::uint32_t{pixel[1]} << 8U | pixel[2];
}

inline Image frame_of(Engine& engine, int width, int height) {
  Image image(width, height);
  CHECK_OK(Renderer(engine.cartridge()).render(engine.view(), image));
  return image;
}

struct TempDirectory {
  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("neuralengine-test-" + std::to_string(std::random_device()()));

  TempDirectory() { std::filesystem::create_directory(path); }
  TempDirectory(const TempDirectory&) = delete;
  TempDirectory& operator=(const TempDirectory&) = delete;
  ~TempDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
};

}  // namespace neuralengine::testing
