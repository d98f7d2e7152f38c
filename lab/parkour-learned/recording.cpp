#include "recording.hpp"

namespace learned_parkour {
namespace {

using namespace neuralengine;

constexpr std::string_view recording_header = {"VPCK\1\0\x5A\0", 8};  // version 1, rows of 90
constexpr std::size_t row_bytes = 90;
constexpr int episode_steps = 400;

void write_row(binary::ByteWriter& out, const Observation& seen, const Outcome& outcome,
               std::uint32_t map_seed) {
  for (const Voxel voxel : seen.voxels) out.u8(static_cast<std::uint8_t>(voxel));
  for (const float value : seen.offset) out.f32(value);
  for (const float value : seen.speed) out.f32(value);
  out.u8(seen.grounded ? 1 : 0);
  for (const bool key : seen.keys) out.u8(key ? 1 : 0);
  out.f32(tick);
  for (const float value : std::span(outcome).first(6)) out.f32(value);
  out.u8(outcome[6] == 1 ? 1 : 0);
  out.u32(map_seed);
}

void read_row(binary::ByteReader& in, learning::Dataset& samples) {
  const auto byte = [&](int most) {
    const std::uint8_t value = in.u8();
    if (value > most) in.reject("a voxel or a flag is out of range");
    return value;
  };
  const auto number = [&] {
    const float value = in.f32();
    if (!std::isfinite(value)) in.reject("a number is not finite");
    return value;
  };
  Observation seen;
  for (Voxel& voxel : seen.voxels) voxel = static_cast<Voxel>(byte(3));
  for (float& value : seen.offset) value = number();
  for (float& value : seen.speed) value = number();
  seen.grounded = byte(1) == 1;
  for (bool& key : seen.keys) key = byte(1) == 1;
  if (std::abs(number() - tick) > 1e-6F) in.reject("the step is not 1/60 s");
  Outcome outcome;
  for (float& value : std::span(outcome).first(6)) value = number();
  outcome[6] = byte(1);
  const std::uint32_t map_seed = in.u32();
  if (!in.failed()) samples.add(pack(seen), outcome, map_seed);
}

}  // namespace

Keys RandomKeys::next() {
  if (--ticks_left_ > 0) return keys_;
  ticks_left_ = patience_ * rng_.between(3, 15);
  keys_ = {};
  const int policy = rng_.below(100);
  if (policy < 50) {
    for (const Key key : {forward, back, left, right}) keys_[key] = rng_.chance(0.5);
    keys_[jump] = rng_.chance(1.0 / 5);
  } else if (policy < 95) {
    keys_[policy < 80 ? rng_.below(4) : forward] = true;
    keys_[jump] = rng_.chance(policy < 80 ? 1.0 / 8 : 1.0 / 3);
  }
  return keys_;
}

Bytes record(int rows, std::uint64_t seed) {
  Bytes file(recording_header.size() + rows * row_bytes);
  binary::ByteWriter out(file);
  for (const std::uint8_t byte : as_bytes(recording_header)) out.u8(byte);
  learning::Rng rng(seed);
  while (out.size() < file.size()) {
    const auto map_seed = static_cast<std::uint32_t>(rng.below(first_bench_map));
    const Map map = Map::numbered(map_seed);
    RandomKeys random(rng.next());
    Player player;
    for (int step = 0; step < episode_steps && player.at[1] >= lowest && out.size() < file.size();
         ++step) {
      const Keys keys = random.next();
      const Player before = player;
      step_teacher(player, keys, map);
      write_row(out, observe(before, keys, map), outcome_of(before, player), map_seed);
    }
  }
  return file;
}

Result<learning::Dataset> decode_recording(ByteView file) {
  if (!recording_file.recognises(as_text(file)))
    return Error{"not a recording: it does not start with \"VPCK\""};
  if (!as_text(file).starts_with(recording_header))
    return Error{"only version 1, with rows of 90 bytes, is read"};
  const std::size_t body = file.size() - recording_header.size();
  if (body == 0) return Error{"it has no rows"};
  if (body % row_bytes != 0) return make_error("it is cut short, in row ", body / row_bytes);
  binary::ByteReader in(file, recording_header.size());
  learning::Dataset samples;
  for (std::size_t row = 0; row < body / row_bytes; ++row) {
    read_row(in, samples);
    if (in.failed()) return in.status().error().within(strings::concat("row ", row));
  }
  if (std::ranges::count(samples.episodes(), samples.episodes()[0]) == samples.size())
    return Error{"its rows are all from one map, so none can be held out: record more"};
  return samples;
}

}  // namespace learned_parkour
