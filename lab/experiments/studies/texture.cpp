// Texture compression: one network of (u, v) holds nine channels of a material: colour, normal,
// roughness, metal and height.
#include <algorithm>
#include <cmath>
#include <neuralengine/png.hpp>
#include <numbers>

#include "studies.hpp"

namespace lab::texture {
namespace {

constexpr int channels = 9;
constexpr int full_side = 256;
constexpr int small_side = 64;

/// Quilted copper, in 3 x 3 cushions.
float height_at(float u, float v) {
  constexpr float turn = 2 * std::numbers::pi_v<float>;
  const float bent = u + 0.03F * std::sin(turn * v);
  return 0.5F + 0.2F * (std::cos(3 * turn * bent) + std::cos(3 * turn * v)) +
         0.07F * std::sin(2 * turn * (u + 2 * v));
}

std::array<float, channels> material_at(float u, float v) {
  const float height = height_at(u, v);
  const float slope_u = (height_at(u + 0.001F, v) - height_at(u - 0.001F, v)) * 80;
  const float slope_v = (height_at(u, v + 0.001F) - height_at(u, v - 0.001F)) * 80;
  const float up = 1 / std::hypot(slope_u, slope_v, 1.0F);
  const float metal = (1 + std::tanh(7 * (height - 0.45F))) / 2;  // The hollows have gone green.
  const float shade = 0.7F + 0.3F * height;
  return {shade * std::lerp(0.2F, 0.93F, metal),
          shade * std::lerp(0.62F, 0.55F, metal),
          shade * std::lerp(0.55F, 0.33F, metal),
          (1 - slope_u * up) / 2,
          (1 - slope_v * up) / 2,
          (1 + up) / 2,
          0.85F - 0.55F * metal,
          metal,
          height};
}

Dataset grid_of(int side) {
  Dataset samples;
  for (int i = 0; i < side * side; ++i) {
    const auto [row, column] = std::div(i, side);
    const std::array at = {(column + 0.5F) / side, (row + 0.5F) / side};
    samples.add(at, material_at(at[0], at[1]));
  }
  return samples;
}

Image three_of(const Matrix& material, int first, int side) {
  return image_of(slice_columns(material, first, 3).value(), side);
}

double png_bytes(const Matrix& material, int side) {
  double total = 0;
  for (int first = 0; first < channels; first += 3) {
    Image image = three_of(material, first, side);
    total += static_cast<double>(must(encode_png(image)).size());
  }
  return total;
}

/// The baseline: small images of bytes, which tile, read bilinearly.
Matrix upsampled(const Matrix& small, const Matrix& places) {
  Matrix large(places.rows(), channels);
  for (int i = 0; i < places.rows(); ++i) {
    const float x = (places(i, 0) + 1) * small_side - 0.5F;
    const float y = (places(i, 1) + 1) * small_side - 0.5F;
    for (int corner = 0; corner < 4; ++corner) {
      const int column = static_cast<int>(x) + corner % 2;
      const int row = static_cast<int>(y) + corner / 2;
      const float weight = (1 - std::abs(x - column)) * (1 - std::abs(y - row)) / 255;
      for (int c = 0; c < channels; ++c)
        large(i, c) +=
            weight * to_byte(255 * small(row % small_side * small_side + column % small_side, c));
    }
  }
  return large;
}

}  // namespace

void study(Experiment& experiment) {
  Dataset training;
  while (training.size() < 49'152) {
    const std::array at = {experiment.rng().uniform(), experiment.rng().uniform()};
    training.add(at, material_at(at[0], at[1]));
  }
  const Dataset held_out = grid_of(full_side);
  const auto error_of = [&](const Tensor& material) {
    return mse(material, held_out.targets()).number();
  };

  Mlp model({2, 48, 48, 48, channels}, experiment.rng());
  model.normalise(training);
  Adam adam(model.parameters(), {.rate = 0.005F});
  experiment.train(adam,
                   {.steps = 60'000,
                    .held_out = [&] { return error_of(model(held_out.inputs())); },
                    .name = "Texture: squared error"},
                   [&](Step& step) {
                     const Dataset batch = training.batch(256, step.rng);
                     return mse(model(batch.inputs()), batch.targets());
                   });
  const Matrix learned =
      run_network(experiment.keep("texture.json", model.network()), held_out.inputs());
  const Matrix small = grid_of(small_side).targets();
  const Matrix baseline = upsampled(small, held_out.inputs());
  experiment.report(
      {.what = "held-out PSNR, dB", .value = -10 * std::log10(error_of(learned)), .at_least = 39});
  experiment.report(
      {"  bytes, as float32", 4.0 * static_cast<double>(count_parameters(model.parameters()))});
  experiment.report(
      {"baseline, 64 x 64 PNGs read bilinearly, dB", -10 * std::log10(error_of(baseline))});
  experiment.report({"  bytes", png_bytes(small, small_side)});
  experiment.report({"bytes of the full 256 x 256 PNGs", png_bytes(held_out.targets(), full_side)});

  experiment.figure().picture("Colour: the material", three_of(held_out.targets(), 0, full_side));
  experiment.figure().picture("Colour: the network", three_of(learned, 0, full_side));
  experiment.figure().picture("Normals: the material", three_of(held_out.targets(), 3, full_side));
  experiment.figure().picture("Normals: the network", three_of(learned, 3, full_side));
  experiment.figure().picture("Normals: the small PNG", three_of(baseline, 3, full_side));
}

}  // namespace lab::texture
