// The .cart file: a whole cartridge in one compact, checksummed block. See docs/formats.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "neuralengine/model/bytes.hpp"
#include "neuralengine/model/cartridge.hpp"
#include "neuralengine/model/claim.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine {
namespace detail {

inline std::uint64_t zigzag(std::int64_t value) {
  return static_cast<std::uint64_t>(value < 0 ? -2 * value - 1 : 2 * value);
}

inline std::int64_t unzigzag(std::uint64_t code) {
  const auto half = static_cast<std::int64_t>(code >> 1U);
  return (code & 1U) != 0 ? -half - 1 : half;
}

// Compiled weights are nearly all small whole numbers, which take a byte or two.
inline void write_number(ByteWriter& out, float value) {
  if (std::abs(value) <= float_exact_steps && value == std::floor(value)) {
    out.varint(zigzag(static_cast<std::int64_t>(value)) + 1);
  } else {
    out.varint(0);
    out.f32(value);
  }
}

inline float read_number(ByteReader& in) {
  const std::uint64_t code = in.varint();
  return code == 0 ? in.f32() : static_cast<float>(unzigzag(code - 1));
}

// An input goes by its number and a neuron by how far back it is, so that like circuits repeat.
inline void write_sums(ByteWriter& out, const Sums& sums, std::size_t inputs, std::size_t first) {
  out.varint(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    write_number(out, sums[i].bias);
    out.varint(sums[i].weights.size());
    for (const auto [source, coefficient] : sums[i].weights) {
      out.varint(source < inputs ? 2 * std::size_t{source} + 1 : 2 * (first + i - source));
      write_number(out, coefficient);
    }
  }
}

inline Status read_sums(ByteReader& in, Sums& sums, std::size_t first) {
  const std::size_t count = in.count(2);
  std::vector<Weight> weights;
  for (std::size_t i = 0; i < count && !in.failed(); ++i) {
    const float bias = read_number(in);
    const std::size_t length = in.count(2);
    if (Status fits = check_counts(count, sums.weight_count() + length); !fits) return fits;
    weights.resize(length);
    for (Weight& weight : weights) {
      const std::uint64_t code = in.varint();
      if (code / 2 > first + i) in.reject("a weight's source does not exist");
      weight.source = static_cast<std::uint32_t>(code % 2 == 1 ? code / 2 : first + i - code / 2);
      weight.coefficient = read_number(in);
    }
    sums.add(bias, weights);
  }
  return in.status();
}

inline void write_texts(ByteWriter& out, const std::vector<std::string>& texts) {
  out.varint(texts.size());
  for (const std::string& text : texts) out.text(text);
}

inline std::vector<std::string> read_texts(ByteReader& in) {
  std::size_t count = in.count();
  if (count > limits::neurons + 1) {
    in.reject("a list of names is too long");
    count = 0;
  }
  std::vector<std::string> texts(count);
  for (std::string& text : texts) text = in.text();
  return texts;
}

inline void write_network(ByteWriter& out, const Network& network) {
  const NetworkSpec& spec = network.spec();
  out.varint(spec.inputs.size());
  for (const Input& input : spec.inputs) {
    out.text(input.name);
    for (const float value : {input.min, input.max, input.initial}) write_number(out, value);
    out.f64(input.step);
  }
  write_sums(out, spec.neurons, spec.inputs.size(), spec.inputs.size());
  write_sums(out, spec.outputs, spec.inputs.size(), network.value_count());
  write_texts(out, spec.output_names);
  write_texts(out, spec.part_names);
  out.varint(spec.neuron_parts.size());
  for (const std::uint32_t part : spec.neuron_parts) out.varint(part);
  if (spec.kind != NetworkKind::picture) return;
  for (const std::uint32_t input : spec.coordinate_inputs) out.u32(input);
  for (const float side : spec.logical_size) out.f32(side);
}

inline Result<Network> read_network(ByteReader& in, NetworkKind kind) {
  NetworkSpec spec;
  spec.kind = kind;
  spec.inputs.resize(in.count(12));
  for (Input& input : spec.inputs) {
    input.name = in.text();
    for (float* value : {&input.min, &input.max, &input.initial}) *value = read_number(in);
    input.step = in.f64();
  }
  Status status = read_sums(in, spec.neurons, spec.inputs.size());
  if (status) status = read_sums(in, spec.outputs, spec.inputs.size() + spec.neurons.size());
  if (!status) return status.error();
  spec.output_names = read_texts(in);
  spec.part_names = read_texts(in);
  spec.neuron_parts.resize(in.count());
  for (std::uint32_t& part : spec.neuron_parts) part = static_cast<std::uint32_t>(in.varint());
  if (kind == NetworkKind::picture) {
    for (std::uint32_t& input : spec.coordinate_inputs) input = in.u32();
    for (float& side : spec.logical_size) side = in.f32();
  }
  if (in.failed()) return in.status().error();
  return Network::make(std::move(spec));
}

inline void write_manifest(ByteWriter& out, const Manifest& manifest) {
  out.text(manifest.id);
  out.text(manifest.title);
  out.u32(manifest.revision);
  out.u8(manifest.proved ? 1 : 0);
  out.varint(manifest.controls.size());
  for (const ControlInfo& control : manifest.controls) {
    out.text(control.name);
    out.text(control.label);
    write_texts(out, control.keys);
  }
}

inline Manifest read_manifest(ByteReader& in) {
  Manifest manifest;
  manifest.id = in.text();
  manifest.title = in.text();
  manifest.revision = in.u32();
  manifest.proved = in.u8() != 0;
  const std::size_t controls = in.count(3);
  if (controls > limits::ports) in.reject("there are too many controls");
  manifest.controls.resize(in.failed() ? 0 : controls);
  for (ControlInfo& control : manifest.controls) {
    control.name = in.text();
    control.label = in.text();
    control.keys = read_texts(in);
  }
  return manifest;
}

inline constexpr std::string_view rules_claim_tag = "rules claim";
inline constexpr std::string_view picture_claim_tag = "picture claim";

/// Empty if there is no claim.
inline Bytes claim_chunk(const Network* network) {
  if (network == nullptr || network->claim() == Claim::none) return {};
  Bytes chunk(9);
  ByteWriter out(chunk);
  out.u8(static_cast<std::uint8_t>(network->claim()));
  out.u64(fingerprint_of(*network, network->claim()));
  return chunk;
}

inline void read_claim(ByteView chunk, Network& network) {
  ByteReader in(chunk);
  const auto claim = static_cast<Claim>(in.u8());
  if (claim <= Claim::exact) network = with_stored_claim(network, claim, in.u64());
}

inline void read_chunks(ByteReader& in, Network& rules, std::optional<Network>& picture) {
  ByteView rules_claim;
  ByteView picture_claim;
  while (in.has_more()) {
    const std::string_view tag = in.text();
    const ByteView chunk = in.block();
    if (tag == rules_claim_tag) rules_claim = chunk;
    if (tag == picture_claim_tag) picture_claim = chunk;
  }
  if (!rules_claim.empty()) read_claim(rules_claim, rules);
  if (!picture_claim.empty() && picture) read_claim(picture_claim, *picture);
}

}  // namespace detail

inline Bytes encode_cartridge(const Cartridge& cartridge) {
  const std::array<std::pair<std::string_view, Bytes>, 2> chunks = {
      {{detail::rules_claim_tag, detail::claim_chunk(&cartridge.rules())},
       {detail::picture_claim_tag, detail::claim_chunk(cartridge.picture())}}};
  return detail::seal(detail::cart_format, [&](detail::ByteWriter& out) {
    detail::write_manifest(out, cartridge.manifest());
    detail::write_network(out, cartridge.rules());
    out.u8(cartridge.picture() != nullptr ? 1 : 0);
    if (const Network* picture = cartridge.picture()) detail::write_network(out, *picture);
    for (const auto& [tag, chunk] : chunks) {
      if (chunk.empty()) continue;
      out.text(tag);
      out.block(chunk);
    }
  });
}

/// From the bytes of a .cart file, which need not outlive the cartridge.
inline Result<Cartridge> load_cartridge(ByteView bytes) {
  Result<detail::ByteReader> in = detail::unseal(bytes, detail::cart_format);
  if (!in) return in.error();
  Manifest manifest = detail::read_manifest(*in);
  if (in->failed()) return in->status().error().within("the manifest");
  Result<Network> rules = detail::read_network(*in, NetworkKind::rules);
  if (!rules) return rules.error().within("the rules");
  std::optional<Network> picture;
  if (in->u8() != 0) {
    Result<Network> read = detail::read_network(*in, NetworkKind::picture);
    if (!read) return read.error().within("the picture");
    picture = *read;
  }
  if (detail::version_of(bytes) > 1) {
    detail::read_chunks(*in, *rules, picture);
  } else if (manifest.proved) {
    *rules = detail::with_claim(*rules, Claim::unverified);
    if (picture) picture = detail::with_claim(*picture, Claim::unverified);
  }
  if (const Status status = in->finish(); !status) return status.error();
  return Cartridge::make(std::move(manifest), *rules, picture);
}

inline Result<Cartridge> load_cartridge(const std::filesystem::path& path) {
  return detail::decode_file(path, [](ByteView bytes) { return load_cartridge(bytes); });
}

[[nodiscard]] inline Status save_cartridge(const Cartridge& cartridge,
                                           const std::filesystem::path& path) {
  const Bytes bytes = encode_cartridge(cartridge);
  if (bytes.size() > limits::file_bytes)
    return detail::too_large(bytes.size()).within(path.string());
  return write_file(path, bytes, cartridge_file);
}

}  // namespace neuralengine
