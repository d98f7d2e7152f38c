#include "model.hpp"

namespace learned_parkour {
namespace {

using namespace neuralengine;
using learning::Int8Layer;

constexpr std::uint32_t model_magic = 0x214D'4C50;
constexpr std::uint32_t model_version = 2;

void write_model(binary::ByteWriter& out, const Layers& layers) {
  for (const std::size_t field :
       {std::size_t{model_magic}, std::size_t{model_version}, layers.front().inputs(),
        layers[0].outputs(), layers.size() > 2 ? layers[1].outputs() : 0, layers.back().outputs()})
    out.u32(static_cast<std::uint32_t>(field));
  for (const Int8Layer& layer : layers) {
    for (const std::int8_t weight : layer.weights) out.u8(static_cast<std::uint8_t>(weight));
    for (const float scale : layer.scales) out.f32(scale);
    for (const float bias : layer.biases) out.f32(bias);
  }
}

Int8Layer read_layer(binary::ByteReader& in, std::size_t inputs, std::size_t outputs) {
  Int8Layer layer = {std::vector<std::int8_t>(inputs * outputs), std::vector<float>(outputs),
                     std::vector<float>(outputs)};
  for (std::int8_t& weight : layer.weights) weight = static_cast<std::int8_t>(in.u8());
  for (std::vector<float>* floats : {&layer.scales, &layer.biases}) {
    for (float& value : *floats) {
      value = in.f32();
      if (!(std::abs(value) < 1e30F)) in.reject("a scale or a bias is not finite, or is past 1e30");
    }
  }
  return layer;
}

}  // namespace

Bytes encode_model(const Layers& layers) {
  binary::ByteWriter counter;
  write_model(counter, layers);
  Bytes file(counter.size());
  binary::ByteWriter out(file);
  write_model(out, layers);
  return file;
}

Result<Layers> decode_model(ByteView file) {
  binary::ByteReader in(file);
  if (in.u32() != model_magic) return Error{"not a model: it does not start with \"PLM!\""};
  const std::uint32_t version = in.u32();
  std::vector<std::uint32_t> widths(4);
  for (std::uint32_t& width : widths) width = in.u32();
  if (in.failed()) return in.status().error();
  if (version != model_version)
    return make_error("it has version ", version, ", and only 2 (int8) is read");
  if (widths.front() != Features().size() || widths.back() != Outcome().size())
    return make_error("it maps ", widths.front(), " values to ", widths.back(), ", not 39 to 7");
  if (widths[2] == 0) widths.erase(widths.begin() + 2);
  Layers layers;
  for (std::size_t i = 1; i < widths.size(); ++i) {
    if (widths[i] < 1 || widths[i] > learning::Predictor::widest)
      return make_error("a layer has ", widths[i], " neurons, not 1..",
                        learning::Predictor::widest);
    layers.push_back(read_layer(in, widths[i - 1], widths[i]));
  }
  const Status status = in.finish();
  return status ? Result(layers) : status.error();
}

Result<Layers> load_model(const std::filesystem::path& path) {
  return decode_file(path, decode_model);
}

}  // namespace learned_parkour
