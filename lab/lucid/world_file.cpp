// The page's unpack.js reads the same bytes.
#include "world_file.hpp"

#include <algorithm>
#include <numbers>

#include "neuralengine/sealed.hpp"

namespace neuralengine::lucid {
namespace {

constexpr binary::SealedFormat world_format = {"NELW", "lucid world", 1};

/// How a number is kept: as the nearest of `first`, `first + step`, and so on.
struct Steps {
  double first;
  double step;
  unsigned bits = 11;

  [[nodiscard]] std::uint32_t code(double value) const {
    return static_cast<std::uint32_t>(
        std::clamp<double>(std::round((value - first) / step), 0, (1U << bits) - 1));
  }
  [[nodiscard]] double value(std::uint32_t code) const { return first + step * code; }
};

constexpr Steps color_steps = {-2, 1.0 / 255};
constexpr Steps opacity_steps = {0, 1.0 / 2047};
constexpr Steps rotation_steps = {-std::numbers::sqrt2 / 2, std::numbers::sqrt2 / 2046};
constexpr Steps harmonic_steps = {-8, 1.0 / 4096, 16};
constexpr int octaves = 42;  // of scales, up to the power of 2 that the largest is below
constexpr Steps scale_steps(int top) { return {static_cast<double>(top - octaves), 1.0 / 48}; }

/// Both keep the lowest bit first.
class BitWriter {
 public:
  explicit BitWriter(binary::ByteWriter& out) : out_(out) {}
  void put(std::uint32_t code, unsigned bits) {
    held_ |= code << count_;
    for (count_ += bits; count_ >= 8; count_ -= 8, held_ >>= 8U)
      out_.u8(static_cast<std::uint8_t>(held_));
  }
  void put(const Steps& steps, double value) { put(steps.code(value), steps.bits); }

 private:
  binary::ByteWriter& out_;
  std::uint32_t held_ = 0;
  unsigned count_ = 0;
};

class BitReader {
 public:
  explicit BitReader(binary::ByteReader& in) : in_(in) {}
  std::uint32_t take(unsigned bits) {
    for (; count_ < bits; count_ += 8) held_ |= std::uint32_t{in_.u8()} << count_;
    count_ -= bits;
    return std::exchange(held_, held_ >> bits) & ((1U << bits) - 1);
  }
  double take(const Steps& steps) { return steps.value(take(steps.bits)); }

 private:
  binary::ByteReader& in_;
  std::uint32_t held_ = 0;
  unsigned count_ = 0;
};

/// A quaternion is its own negative, and of length 1, so three parts give the fourth.
struct PackedRotation {
  std::uint32_t left_out = 0;  // of x, y, z and w
  std::array<std::uint32_t, 3> others = {};

  [[nodiscard]] Eigen::Vector4f parts() const {
    Eigen::Vector4d all = Eigen::Vector4d::Zero();
    for (std::uint32_t i = 0; i < 3; ++i)
      all[(left_out + 1 + i) % 4] = rotation_steps.value(others[i]);
    all[left_out] = std::sqrt(std::max(1 - all.squaredNorm(), 0.0));
    return all.normalized().cast<float>();
  }
};

/// Of the four ways, the first that is closest.
PackedRotation closest(const Eigen::Vector4f& parts) {
  PackedRotation best;
  float least_error = HUGE_VALF;
  for (PackedRotation trial; trial.left_out < 4; ++trial.left_out) {
    const Eigen::Vector4f wanted = parts * (parts[trial.left_out] < 0 ? -1 : 1);
    for (std::uint32_t i = 0; i < 3; ++i)
      trial.others[i] = rotation_steps.code(wanted[(trial.left_out + 1 + i) % 4]);
    if (const float error = (trial.parts() - wanted).norm(); error < least_error) {
      least_error = error;
      best = trial;
    }
  }
  return best;
}

/// Two ways may unpack alike. Choosing again makes a world that was opened save as the same bytes.
PackedRotation packed(const Eigen::Vector4f& parts) { return closest(closest(parts).parts()); }

void write_point(binary::ByteWriter& out, const Vector3f& point) {
  for (const float part : point) out.f32(part);
}

Vector3f read_point(binary::ByteReader& in) { return Vector3f{in.f32(), in.f32(), in.f32()}; }

void write_field(binary::ByteWriter& out, const Field& field) {
  float largest = 1e-20F;
  for (const Gaussian& gaussian : field.gaussians)
    largest = std::max(largest, gaussian.scale.maxCoeff());
  const auto top = static_cast<int>(std::ceil(std::log2(largest) - 0.25F));
  out.u8(static_cast<std::uint8_t>(top));
  out.u8(static_cast<std::uint8_t>(field.degree));
  out.u32(static_cast<std::uint32_t>(field.size()));
  BitWriter bits(out);
  for (const Gaussian& gaussian : field.gaussians) {
    write_point(out, gaussian.position);
    for (const double part : gaussian.scale) bits.put(scale_steps(top), std::log2(part));
    const PackedRotation rotation = packed(gaussian.rotation.coeffs());
    bits.put(rotation.left_out, 2);
    for (const std::uint32_t code : rotation.others) bits.put(code, rotation_steps.bits);
    for (const float part : gaussian.color) bits.put(color_steps, part);
    bits.put(opacity_steps, gaussian.opacity);
  }
  for (const Vector3f& term : field.harmonics) {
    for (const float part : term) bits.put(harmonic_steps, part);
  }
}

Result<Field> read_field(binary::ByteReader& in, std::size_t file_size) {
  const Steps scales = scale_steps(static_cast<std::int8_t>(in.u8()));
  Field field = {.gaussians = {}, .degree = in.u8()};
  const std::uint32_t count = in.u32();
  if (Status status = check_count(count); !status) return status.error();
  if (field.degree > highest_degree) in.reject("the harmonics' degree is over 3");
  if (count > file_size / (26 + 6 * field.terms())) in.reject("the count exceeds the data");
  if (in.failed()) return in.status().error();
  field.gaussians.resize(count);
  field.harmonics.resize(count * field.terms());
  BitReader bits(in);
  for (Gaussian& gaussian : field.gaussians) {
    gaussian.position = read_point(in);
    for (float& part : gaussian.scale) part = static_cast<float>(std::exp2(bits.take(scales)));
    PackedRotation rotation = {bits.take(2)};
    for (std::uint32_t& code : rotation.others) code = bits.take(rotation_steps.bits);
    gaussian.rotation.coeffs() = rotation.parts();
    for (float& part : gaussian.color) part = static_cast<float>(bits.take(color_steps));
    gaussian.opacity = static_cast<float>(bits.take(opacity_steps));
  }
  for (Vector3f& term : field.harmonics) {
    for (float& part : term) part = static_cast<float>(bits.take(harmonic_steps));
  }
  if (Status status = in.finish(); !status) return status.error();
  if (Status status = check_numbers(field); !status) return status.error();
  return field;
}

void write_source(binary::ByteWriter& out, const SceneSource& source) {
  out.text(source.program);
  out.text(source.light);
  write_point(out, source.eye);
  for (const float number : {source.heading, source.pitch, source.horizon}) out.f32(number);
}

SceneSource read_source(binary::ByteReader& in) {
  return {
      std::string(in.text()), std::string(in.text()), read_point(in), in.f32(), in.f32(), in.f32()};
}

Status check_view(const World& world) {
  const auto is_finite = [](const SceneSource& source) {
    return source.eye.allFinite() && Vector2f(source.heading, source.pitch).allFinite() &&
           is_known(source.horizon);
  };
  if (!world.home.eye.allFinite() || !is_known(world.distances.nearest) ||
      !is_known(world.distances.middle) || (world.source && !is_finite(*world.source)))
    return Error{"a number of its view is out of range", ErrorCode::bad_value};
  if (!strings::is_utf8(world.description)) return Error{"its description is not UTF-8"};
  return check_lens(world.home.width, world.home.height, world.home.focal);
}

}  // namespace

Result<Bytes> encode_world(const World& world) {
  if (Status status = check_view(world); !status) return status.error();
  return world_format.seal([&](binary::ByteWriter& out) {
    out.u32(world.home.width);
    out.u32(world.home.height);
    out.f32(world.home.focal);
    write_point(out, world.home.eye);
    out.f32(world.distances.nearest);
    out.f32(world.distances.middle);
    out.text(world.description);
    out.u8(world.source ? 1 : 0);
    if (world.source) write_source(out, *world.source);
    write_field(out, *world.field);
  });
}

Result<World> decode_world(ByteView file) {
  Result<binary::ByteReader> in = world_format.unseal(file);
  if (!in) return in.error();
  World world = {.home = {static_cast<int>(in->u32()), static_cast<int>(in->u32()), in->f32(),
                          read_point(*in)}};
  set_distances(world, {in->f32(), in->f32()});
  world.description = in->text();
  if (in->u8() != 0) world.source = read_source(*in);
  Result<Field> field = read_field(*in, file.size());
  if (!field) return field.error();
  if (Status status = check_view(world); !status) return status.error();
  world.field = std::make_shared<Field>(*std::move(field));
  return world;
}

}  // namespace neuralengine::lucid
