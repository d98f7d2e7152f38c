// Many worlds of one cartridge, stepped together, one to a SIMD lane, with the results of Engine.
// Each state, control and readout is a column with a value for each world. Stepping allocates
// nothing, unless it fails and builds a message.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "neuralengine/engine/world_batch.hpp"

namespace neuralengine {

/// How a Worlds does its work. No option changes its results.
struct WorldsOptions {
  Kernel kernel = header_kernel();  ///< Or best_kernel(), from <neuralengine/kernels.hpp>.
  int threads = 1;                  ///< How many work in step() and render(), counting the caller.
  RulesCompiler compiler = {};      ///< Such as jit_compiler(), from <neuralengine/jit.hpp>.
};

/// A fixed number of games, with no clock, saves or replays. It is for one thread at a time.
class Worlds {
 public:
  /// Each world starts with the initial state and controls.
  static Result<Worlds> make(const Cartridge& cartridge, std::size_t count,
                             const WorldsOptions& options = {}) {
    const std::size_t columns = cartridge.rules().inputs().size() + cartridge.readouts().size();
    const std::uint64_t most =
        limits::world_bytes / sizeof(float) / detail::larger<std::size_t>(columns, 1);
    if (count < 1 || count > most)
      return make_error(count < 1 ? ErrorCode::bad_call : ErrorCode::over_limit,
                        "there can be 1 to ", most, " worlds of this game, not ", count);
    return Worlds(std::make_unique<Batch>(cartridge, count, options.kernel, options.compiler,
                                          options.threads));
  }

  /// The game that every world runs.
  [[nodiscard]] const Cartridge& cartridge() const { return self_->cartridge; }
  /// How many worlds there are, which is the length of each column.
  [[nodiscard]] std::size_t size() const { return self_->count; }
  /// Whether its ticks run as machine code.
  [[nodiscard]] bool is_compiled() const { return self_->code != nullptr; }

  /// A state's column: the worlds' own memory, which never moves. What is written there is checked
  /// at the next step. Any column may be empty for a handle from another cartridge.
  [[nodiscard]] std::span<float> state(StateHandle handle) {
    return column(0, self_->states, handle.index);
  }
  [[nodiscard]] std::span<const float> state(StateHandle handle) const {
    return column(0, self_->states, handle.index);
  }
  /// A control's column. A value stays as it is written until it is written again.
  [[nodiscard]] std::span<float> control(ControlHandle handle) {
    return column(self_->states, cartridge().controls().size(), handle.index);
  }
  /// A readout's column, from each world's latest tick.
  [[nodiscard]] std::span<const float> readout(ReadoutHandle handle) const {
    return column(self_->inputs, cartridge().readouts().size(), handle.index);
  }
  /// From the start of one column to the next, in floats. They lie in order: state, controls,
  /// readouts.
  [[nodiscard]] std::size_t stride() const { return self_->stride; }

  /// A world whose state or controls are not as declared, or whose next state would not be, stops
  /// where it is. All others go on, and the error names the first that stopped.
  Status step(std::uint64_t ticks = 1) { return self_->step(ticks, {}); }

  /// One tick with the reset held and every other control at rest, for the worlds whose entry in
  /// `mask` is not 0. Kept state is kept, and the other worlds stay as they are.
  Status reset(std::span<const std::uint8_t> mask) {
    if (mask.size() != size())
      return make_error(ErrorCode::bad_call, "the mask has ", mask.size(), " entries, for ", size(),
                        " worlds");
    if (!cartridge().find_role(ControlRole::reset))
      return Error{"the game has no reset control", ErrorCode::unsupported};
    return self_->step(1, mask);
  }

  /// One world's state, in the cartridge's order.
  Status get(std::size_t world, std::span<float> state) const {
    Status status = check(world, state.size());
    for (std::size_t i = 0; status && i < state.size(); ++i) state[i] = self_->at(i, world);
    return status;
  }

  /// Replaces one world's state, in the cartridge's order. If any value is not as declared, it
  /// fails and changes nothing.
  Status set(std::size_t world, std::span<const float> state) {
    Status status = check(world, state.size());
    for (std::size_t i = 0; status && i < state.size(); ++i)
      status = cartridge().states()[i].check(state[i]);
    for (std::size_t i = 0; status && i < state.size(); ++i) self_->at(i, world) = state[i];
    return status;
  }

  /// Copies a world's state, controls and readouts over another's.
  Status clone(std::size_t from, std::size_t to) {
    Status status = check(detail::larger(from, to), self_->states);
    for (std::size_t i = 0; status && i < self_->columns; ++i)
      self_->at(i, to) = self_->at(i, from);
    return status;
  }

  /// A packed frame for each world from `first` on, end to end, as many as `pixels` holds.
  /// The first call makes the renderers.
  Status render(std::span<std::uint8_t> pixels, int width, int height,
                PixelFormat format = PixelFormat::rgb, std::size_t first = 0) {
    if (cartridge().picture() == nullptr) return detail::no_picture();
    if (Status status = check_image_size(width, height); !status) return status;
    const ImageView shape = {
        .pixels = pixels.data(), .width = width, .height = height, .format = format};
    const auto frame_bytes = static_cast<std::size_t>(shape.row_bytes() * height);
    if (pixels.size() % frame_bytes != 0 || first > size() ||
        pixels.size() / frame_bytes > size() - first) {
      return make_error(ErrorCode::bad_call, pixels.size(), " bytes are not whole frames of ",
                        frame_bytes, " bytes for worlds ", first, " to at most ", size() - 1);
    }
    return self_->render(shape, first, pixels.size() / frame_bytes);
  }

 private:
  using Batch = detail::WorldBatch;

  explicit Worlds(std::unique_ptr<Batch> self) : self_(std::move(self)) {}

  [[nodiscard]] std::span<float> column(std::size_t first, std::size_t count,
                                        std::size_t index) const {
    return index < count ? std::span(&self_->at(first + index, 0), size()) : std::span<float>();
  }

  [[nodiscard]] Status check(std::size_t world, std::size_t values) const {
    if (world >= size())
      return make_error(ErrorCode::bad_call, "there is no world ", world, ": there are ", size());
    if (values != self_->states)
      return make_error(ErrorCode::bad_call, "the game has ", self_->states, " states, not ",
                        values);
    return {};
  }

  // On the heap, so that the threads' pointer to it survives a move.
  std::unique_ptr<Batch> self_;
};

}  // namespace neuralengine
