#include "play.hpp"

#include <neuralengine/kernels.hpp>

#include "thrower.hpp"
#include "training.hpp"

namespace learned_pong {
namespace {

using namespace neuralengine;

constexpr std::size_t reset_control = 5;
constexpr std::size_t autopilot_control = 6;

constexpr std::size_t button_count = Action().size();

bool uses_decoder(const Playable& game) {
  const auto mode = static_cast<Mode>(lab::mode_of(game));
  return mode == Mode::hybrid || mode == Mode::arc;
}

/// The memory holds the buttons that were pressed since the latest step, and then the simulation's.
void tick_table(Simulation& simulation, const lab::ModalTick& tick) {
  const std::span<float> pressed = tick.memory.first(button_count);
  const std::span<float> memory = tick.memory.subspan(button_count);
  // A tap between two steps still counts.
  for (std::size_t i = 0; i < button_count; ++i)
    pressed[i] = std::max(pressed[i], tick.controls[i]);
  if (tick.controls[reset_control] != 0) {
    simulation.start({});
  } else if (tick.number % ticks_a_step == 0) {
    const State state = from_cartridge(tick.state);
    Action action;
    for (std::size_t i = 0; i < button_count; ++i) action[i] = std::exchange(pressed[i], 0) != 0;
    // Seeded by the throw, it keeps to one cup with nothing to remember.
    if (tick.controls[autopilot_control] != 0)
      action = Thrower(static_cast<std::uint64_t>(state.throws), 1).act(state);
    simulation.resume(state, memory);
    simulation.step(action);
  } else {
    return;
  }
  simulation.remember(memory);
  std::ranges::copy(cartridge_values(simulation.state()), tick.state.begin());
}

/// The decoder's frame in the modes that use it, and otherwise the compiled picture.
class TableFrames : public FrameSource {
 public:
  TableFrames(const Playable& game, const Cartridge& exact, const Decoder& decoder, int threads)
      : game_(game),
        decoder_(decoder),
        compiled_(exact, {.kernel = best_kernel(), .threads = threads}) {}

  [[nodiscard]] std::array<float, 2> logical_size() const override {
    if (!uses_decoder(game_)) return compiled_.logical_size();
    return {Decoder::extent.width, Decoder::extent.height};
  }

  Status draw(const Playable& game, const ImageView& image) override {
    shown_ = look_of(game);
    if (!uses_decoder(game)) return compiled_.draw(game, image);
    const State state = read_state(game);
    Image decoded = lab::image_of(decoder_({&state, 1}).value(), Decoder::extent.width);
    return draw_fitted(decoded, image);
  }

  bool changed(const Playable& game) override { return shown_ != look_of(game); }

 private:
  using Look = std::tuple<std::uint64_t, std::size_t, bool, bool>;

  static Look look_of(const Playable& game) {
    return {game.state_hash(), lab::mode_of(game), game.paused(), game.debug()};
  }

  const Playable& game_;
  const Decoder& decoder_;
  PictureSource compiled_;
  std::optional<Look> shown_;
};

}  // namespace

Weights::Weights(const std::filesystem::path& directory) {
  const auto load = [&](const std::string& part, const Tensors& tensors) {
    const std::filesystem::path file = directory / file_of(part);
    const Status status = lab::must(learning::load_checkpoint(file)).get(part, tensors);
    lab::must(status.in_file(file.string()));
  };
  load("dynamics", world.dynamics.parameters());
  load("arc", world.arc.state());
  load("decoder", decoder.state());
}

Status play(const Cartridge& exact, const Weights& weights, const lab::Staging& staging) {
  std::vector<Simulation> simulations;
  simulations.reserve(mode_names.size());
  for (std::size_t i = 0; i < mode_names.size(); ++i)
    simulations.emplace_back(static_cast<Mode>(i), weights.world, exact);
  CustomGame game = lab::modal_game(
      exact, mode_names.size(), usual_mode, button_count + Simulation::memory_size,
      [&](const lab::ModalTick& tick) { tick_table(simulations[tick.mode], tick); });
  TableFrames frames(game, exact, weights.decoder, staging.frames.frame.threads);
  const auto caption = [&] {
    return "Mode: " + mode_names[lab::mode_of(game)] +
           (uses_decoder(game) ? ", with the decoder" : "") + ". Tab changes it.";
  };
  return staging.run(game, frames, {.caption = caption});
}

}  // namespace learned_pong
