// A network as bytes, as a .cart holds it. See docs/formats.md.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "neuralengine/model/bytes.hpp"
#include "neuralengine/model/network.hpp"

namespace neuralengine::detail {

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

inline Result<Network> read_network(ByteReader& in, NetworkKind kind, ByteView certificate = {}) {
  NetworkSpec spec;
  spec.kind = kind;
  spec.certificate.assign(certificate.begin(), certificate.end());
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

/// A plain function inside another chunk, after its certificate.
inline void write_function(ByteWriter& out, const Network& network) {
  out.block(network.certificate());
  write_network(out, network);
}

inline Result<Network> read_function(ByteReader& in) {
  const ByteView certificate = in.block();
  return read_network(in, NetworkKind::function, certificate);
}

}  // namespace neuralengine::detail
