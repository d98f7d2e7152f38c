// What lies behind Worlds: the columns, and the work on them, cut into jobs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "neuralengine/eval/compiler.hpp"
#include "neuralengine/eval/crew.hpp"
#include "neuralengine/model/cartridge.hpp"
#include "neuralengine/render/renderer.hpp"

namespace neuralengine::detail {

class WorldBatch {
 public:
  WorldBatch(Cartridge game, std::size_t worlds, const Kernel& kernel,
             const RulesCompiler& compiler, int threads)
      : cartridge(std::move(game)),
        count(worlds),
        states(cartridge.states().size()),
        inputs(cartridge.rules().inputs().size()),
        columns(inputs + cartridge.readouts().size()),
        // An odd number of blocks, so that the columns fall in different cache sets.
        stride(((count + block_worlds - 1) / block_worlds | 1U) * block_worlds),
        code(compiler.sweep != nullptr ? compiler.sweep(cartridge.rules()) : nullptr),
        values_(columns * stride + block_worlds),
        kernel_(kernel),
        resetting_(cartridge.controls_holding(ControlRole::reset)) {
    if (derived<Schedule>(cartridge.rules())->fits_float) {
      in_float_ = derived<SweepProgram<float>>(cartridge.rules());
    } else {
      in_double_ = derived<SweepProgram<double>>(cartridge.rules());
    }
    for (const Input& input : cartridge.rules().inputs()) checks_.emplace_back(input);
    for (std::size_t i = 0; i < columns; ++i)
      std::fill_n(&at(i, 0), stride, i < inputs ? declared(i).initial : 0);
    threads = clamped(threads, 1, limits::threads);
    const std::size_t slots = in_float_ ? in_float_->slot_count : in_double_->slot_count;
    for (int i = 0; i < threads; ++i) {
      workers_.emplace_back(
          larger(slots * block_worlds * sizeof(double), code ? code->scratch_bytes : 0), columns);
    }
    if (threads > 1) crew_.emplace(threads, [this](int job, int worker) { run_job(job, worker); });
  }

  [[nodiscard]] float& at(std::size_t column, std::size_t world) const {
    return values_[column * stride + world];
  }

  /// With a mask, the tick is a reset of the worlds that it marks.
  Status step(std::uint64_t ticks, std::span<const std::uint8_t> mask) {
    ticks_ = ticks;
    mask_ = mask;
    return share_out(&WorldBatch::step_block, (count + block_worlds - 1) / block_worlds);
  }

  Status render(const ImageView& first_frame, std::size_t first_world, std::size_t frames) {
    for (Worker& worker : workers_) {
      if (!worker.renderer) worker.renderer.emplace(cartridge, RendererOptions{.kernel = kernel_});
      worker.view.resize(cartridge.bindings().size());
    }
    first_frame_ = first_frame;
    first_world_ = first_world;
    return share_out(&WorldBatch::draw_frame, frames);
  }

  const Cartridge cartridge;
  const std::size_t count;
  const std::size_t states;
  const std::size_t inputs;
  const std::size_t columns;
  const std::size_t stride;
  const std::shared_ptr<const SweepCode> code;

 private:
  struct alignas(64) Worker {
    Worker(std::size_t scratch_bytes, std::size_t column_count)
        : scratch(scratch_bytes),
          outputs(column_count * block_worlds),
          copy(column_count * block_worlds + block_worlds) {}

    /// Keeps the error of the first world that has one.
    void note(std::size_t world, const Error& error) {
      if (world >= failed_world) return;
      failed_world = world;
      Error placed = error.within(concat("world ", world));
      placed.position.world = world;
      status = std::move(placed);
    }

    Scratch<std::byte> scratch;
    Scratch<float> outputs;
    Scratch<float> copy;  // of a block's columns
    std::optional<Renderer> renderer;
    std::vector<float> view;
    std::size_t failed_world = SIZE_MAX;
    Status status;
  };

  using Task = void (WorldBatch::*)(std::size_t item, Worker& worker);

  [[nodiscard]] const Input& declared(std::size_t input) const {
    return cartridge.rules().inputs()[input];
  }
  [[nodiscard]] std::size_t column_of(std::size_t output) const {
    return output < states ? output : output - states + inputs;
  }
  [[nodiscard]] std::size_t output_count() const { return cartridge.rules().outputs().size(); }

  Status share_out(Task task, std::size_t items) {
    task_ = task;
    items_ = items;
    jobs_ = crew_ ? clamped<std::size_t>(items, 1, 4 * workers_.size()) : 1;
    jobs_ > 1 ? crew_->run(static_cast<int>(jobs_)) : run_job(0, 0);
    Status status = std::ranges::min_element(workers_, {}, &Worker::failed_world)->status;
    for (Worker& worker : workers_) {
      worker.failed_world = SIZE_MAX;
      worker.status = {};
    }
    return status;
  }

  void run_job(int job, int worker) {
    const auto index = static_cast<std::size_t>(job);
    for (std::size_t item = items_ * index / jobs_; item < items_ * (index + 1) / jobs_; ++item) {
      (this->*task_)(item, workers_[static_cast<std::size_t>(worker)]);
    }
  }

  /// Leaves the outputs with the worker, and returns whether they were all stored too.
  bool sweep(float* first, std::size_t column_stride, Worker& worker) const {
    bool stored = false;
    kernel_.loops->sweep({in_float_.get(), in_double_.get(), checks_, states, first, column_stride,
                          worker.scratch.data(), worker.outputs.data(), &stored});
    return stored;
  }

  // A block takes all its ticks at once, while it is in the cache.
  void step_block(std::size_t block, Worker& worker) {
    const std::size_t first = block * block_worlds;
    const std::size_t last = smaller(first + block_worlds, count);
    if (!mask_.empty()) return reset_block(first, last, worker);
    for (std::uint64_t tick = 0; tick < ticks_; ++tick) {
      std::size_t done = 0;
      if (code) {
        done = code->run(&at(0, first), stride * sizeof(float), worker.scratch.data());
        if (first + done >= last) continue;
        for (std::size_t i = 0; i < inputs; ++i)
          std::copy_n(&at(i, first), block_worlds, &worker.copy[i * block_worlds]);
        sweep(worker.copy.data(), block_worlds, worker);
      } else if (sweep(&at(0, first), stride, worker)) {
        continue;
      }
      for (std::size_t world = first + done; world < last; ++world)
        store_one(world, inputs, worker);
    }
  }

  void reset_block(std::size_t first, std::size_t last, Worker& worker) {
    if (std::ranges::all_of(mask_.subspan(first, last - first),
                            [](std::uint8_t marked) { return marked == 0; }))
      return;
    for (std::size_t i = 0; i < inputs; ++i) {
      float* const column = &worker.copy[i * block_worlds];
      if (i < states) {
        std::copy_n(&at(i, first), block_worlds, column);
      } else {
        std::fill_n(column, block_worlds, resetting_[i - states]);
      }
    }
    const bool passed = sweep(worker.copy.data(), block_worlds, worker);
    for (std::size_t world = first; world < last; ++world) {
      if (mask_[world] != 0)
        passed ? copy_outputs(world, worker) : store_one(world, states, worker);
    }
  }

  /// Stores a world's outputs, if they and so many of its inputs are as declared.
  void store_one(std::size_t world, std::size_t checked_inputs, Worker& worker) {
    for (std::size_t i = 0; i < checked_inputs + states; ++i) {
      const bool is_next = i >= checked_inputs;
      const Input& input = declared(is_next ? i - checked_inputs : i);
      const float value =
          is_next ? worker.outputs[(i - checked_inputs) * block_worlds + world % block_worlds]
                  : at(i, world);
      if (input.allows(value)) continue;
      if (world >= worker.failed_world) return;
      const Error error = input.check(value).error();
      worker.note(
          world, is_next ? make_error(ErrorCode::rules, "its next state: ", error.message) : error);
      return;
    }
    copy_outputs(world, worker);
  }

  void copy_outputs(std::size_t world, const Worker& worker) {
    for (std::size_t i = 0; i < output_count(); ++i)
      at(column_of(i), world) = worker.outputs[i * block_worlds + world % block_worlds];
  }

  void draw_frame(std::size_t frame, Worker& worker) {
    const std::size_t world = first_world_ + frame;
    cartridge.fill_view(
        worker.view, [&](std::size_t state) { return at(state, world); }, false, false);
    ImageView image = first_frame_;
    image.pixels =
        first_frame_.at(0, 0) + frame * static_cast<std::size_t>(image.row_bytes() * image.height);
    if (const Status status = worker.renderer->render(worker.view, image); !status)
      worker.note(world, status.error());
  }

  Scratch<float> values_;  // A block longer than the columns, for the kernel to prefetch.
  Kernel kernel_;
  std::vector<float> resetting_;  // the controls of a reset
  std::shared_ptr<const SweepProgram<float>> in_float_;
  std::shared_ptr<const SweepProgram<double>> in_double_;
  std::vector<QuickCheck> checks_;
  std::vector<Worker> workers_;

  // The work in hand.
  Task task_ = nullptr;
  std::size_t items_ = 0;
  std::size_t jobs_ = 1;
  std::uint64_t ticks_ = 0;
  std::span<const std::uint8_t> mask_;
  ImageView first_frame_;
  std::size_t first_world_ = 0;

  std::optional<Crew> crew_;  // Last, so that its threads stop first.
};

}  // namespace neuralengine::detail
