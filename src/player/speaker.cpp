#include "speaker.hpp"

namespace neuralengine::player {
namespace {

constexpr std::size_t tick_frames = Synthesiser::frames_per_tick;
// Between these the queue takes each tick whole, so that a tune keeps exact time.
constexpr std::size_t fewest_queued = tick_frames;
constexpr std::size_t usual_queued = 3 * tick_frames;
constexpr std::size_t most_queued = 7 * tick_frames;

}  // namespace

Speaker::Speaker(const GameDeclaration& game) : synthesiser_(game) {
  if (game.manifest().sounds.empty()) return;
  SDL_AudioSpec wanted = {};
  wanted.freq = Synthesiser::default_rate;
  wanted.format = AUDIO_S16SYS;
  wanted.channels = 2;
  wanted.samples = 512;
  started_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
  if (started_) device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (device_ == 0) {
    status_ = make_error(ErrorCode::unsupported, "There is no sound: ", SDL_GetError());
    return;
  }
  SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
  if (started_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::after_tick(const Playable& game, bool muted) {
  if (device_ == 0) return;
  synthesiser_.hear(game);
  const double speed = std::max(game.info().speed, 1.0);
  if (queued_frames() < most_queued) queue(static_cast<std::size_t>(tick_frames / speed), muted);
}

void Speaker::keep_fed(bool muted) {
  if (device_ == 0) return;
  if (const std::size_t queued = queued_frames(); queued < fewest_queued)
    queue(usual_queued - queued, muted);
}

std::size_t Speaker::queued_frames() const { return SDL_GetQueuedAudioSize(device_) / 4; }

void Speaker::queue(std::size_t frames, bool muted) {
  samples_.resize(2 * frames);
  synthesiser_.fill(samples_);
  if (muted) std::ranges::fill(samples_, 0);
  SDL_QueueAudio(device_, samples_.data(), static_cast<Uint32>(4 * frames));
}

}  // namespace neuralengine::player
