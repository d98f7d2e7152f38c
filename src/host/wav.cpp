// Plays, and writes the sound of it all as a WAV.
#include "host/play_steps.hpp"
#include "neuralengine/host/frames.hpp"
#include "neuralengine/host/output.hpp"

namespace neuralengine::host {
namespace {

constexpr FileKind wav_file = {"a WAV", [](std::string_view head) {
                                 return head.starts_with("RIFF") && head.size() >= 12 &&
                                        head.substr(8, 4) == "WAVE";
                               }};

constexpr std::uint64_t most_ticks = std::uint64_t{3600} * Clock::ticks_per_second;
constexpr std::uint32_t frame_bytes = 4;
constexpr std::uint32_t wav_header_bytes = 44;

void write_header(binary::ByteWriter& out, std::uint32_t sound_bytes) {
  const auto tag = [&out](std::string_view letters) {
    for (const std::uint8_t letter : as_bytes(letters)) out.u8(letter);
  };
  const auto pair = [&out](std::uint32_t first, std::uint32_t second) {
    out.u32(first | second << 16U);
  };
  tag("RIFF");
  out.u32(wav_header_bytes - 8 + sound_bytes);
  tag("WAVEfmt ");
  out.u32(16);
  pair(1, 2);  // PCM, in two channels
  out.u32(Synthesiser::default_rate);
  out.u32(Synthesiser::default_rate * frame_bytes);
  pair(frame_bytes, 16);
  tag("data");
  out.u32(sound_bytes);
}

}  // namespace

Status render_sound(Playable& game, const PlayOptions& play_options, const std::string& output) {
  for (const std::string& other : {play_options.save, play_options.record}) {
    if (Status status = check_apart(output, other); !status) return status;
  }
  if (Status status = check_output(output, wav_file); !status) return status;
  Synthesiser synthesiser(game.declaration());
  Bytes file;
  binary::ByteWriter out;
  std::uint64_t ticks = 0;
  PlayHooks hooks;
  hooks.on_start = [&](std::uint64_t planned_ticks) -> Status {
    ticks = planned_ticks;
    if (ticks > most_ticks)
      return make_error(ErrorCode::over_limit, "a WAV holds an hour, which is ", most_ticks,
                        " ticks, not ", ticks)
          .in_file(output);
    const auto sound_bytes =
        static_cast<std::uint32_t>(ticks * Synthesiser::frames_per_tick * frame_bytes);
    file.resize(wav_header_bytes + sound_bytes);
    out = binary::ByteWriter(file);
    write_header(out, sound_bytes);
    return {};
  };
  hooks.on_tick = [&] {
    std::array<std::int16_t, 2 * Synthesiser::frames_per_tick> samples = {};
    synthesiser.hear(game);
    synthesiser.fill(samples);
    for (const std::int16_t sample : samples) {
      out.u8(static_cast<std::uint8_t>(sample));
      out.u8(static_cast<std::uint8_t>(static_cast<std::uint16_t>(sample) >> 8U));
    }
    return Status();
  };
  hooks.on_end = [&](std::vector<FileContent>& files) {
    files.push_back({output, file, wav_file});
    return Status();
  };
  if (Status status = play(game, play_options, hooks); !status) return status;
  std::fprintf(stderr, "Wrote %s (%.2f s%s)\n", output.c_str(),
               static_cast<double>(ticks) / Clock::ticks_per_second,
               game.declaration().manifest().sounds.empty() ? "; the game has no sounds" : "");
  return {};
}

}  // namespace neuralengine::host
