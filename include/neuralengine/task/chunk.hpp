// A task as a chunk of its cartridge, which hosts that only play the game never read. See
// docs/formats.md.
#pragma once

#include <utility>
#include <vector>

#include "neuralengine/model/cart_codec.hpp"
#include "neuralengine/task/check.hpp"
#include "neuralengine/task/default_task.hpp"

namespace neuralengine {
namespace detail {

inline constexpr std::string_view task_tag = "task";

inline void write_task(ByteWriter& out, const GameTask& task) {
  out.varint(task.actions.size());
  for (const TaskAction& action : task.actions) {
    out.varint(action.size());
    for (const HeldValue& held : action) {
      out.text(held.name);
      write_number(out, held.value);
      out.u8(held.is_tap ? 1 : 0);
    }
  }
  out.u32(task.ticks_per_step);
  out.u32(task.time_limit);
  write_function(out, task.network);
  for (const Input& output : task.outputs) {
    for (const float value : {output.min, output.max}) write_number(out, value);
    out.f64(output.step);
  }
}

inline std::vector<TaskAction> read_actions(ByteReader& in) {
  const std::size_t count = in.count();
  if (count > limits::actions) in.reject("there are too many actions");
  std::vector<TaskAction> actions(in.failed() ? 0 : count);
  for (TaskAction& action : actions) {
    for (std::size_t left = in.count(3); left > 0 && !in.failed(); --left) {
      const std::string name(in.text());
      action.emplace_back(name, read_number(in));
      action.back().is_tap = in.u8() != 0;
    }
  }
  return actions;
}

/// The range of an output, with a value in it for `initial`.
inline Input output_range(std::string name, float min, float max, double step) {
  Input range = {std::move(name), min, max, step};
  if (is_finite(min) && is_finite(max) && is_finite(step) && min <= max)
    range.initial = range.nearest(0);
  return range;
}

inline Result<GameTask> read_task(ByteReader in) {
  std::vector<TaskAction> actions = read_actions(in);
  const std::uint32_t ticks_per_step = in.u32();
  const std::uint32_t time_limit = in.u32();
  const Result<Network> network = read_function(in);
  if (!network) return network.error();
  GameTask task = {std::move(actions), ticks_per_step, time_limit, *network, {}};
  for (const std::string& name : network->output_names()) {
    const float min = read_number(in);
    const float max = read_number(in);
    task.outputs.push_back(output_range(name, min, max, in.f64()));
  }
  return in.failed() ? in.status().error() : Result(std::move(task));
}

/// It need not fit the game, whose rules may have been edited since: that shows when it is used.
inline void store_task(Manifest& manifest, const GameTask& task) {
  std::erase_if(manifest.chunks, [](const CartridgeChunk& old) { return old.tag == task_tag; });
  manifest.chunks.push_back(chunk_of(task_tag, [&](ByteWriter& out) { write_task(out, task); }));
}

inline const CartridgeChunk* task_chunk(const GameDeclaration& game) {
  const auto found = std::ranges::find(game.manifest().chunks, task_tag, &CartridgeChunk::tag);
  return found == game.manifest().chunks.end() ? nullptr : &*found;
}

}  // namespace detail

/// Whether the cartridge declares a task of its own.
inline bool has_task(const Cartridge& cartridge) {
  return detail::task_chunk(cartridge) != nullptr;
}

/// The cartridge's task, checked against its rules; or default_task, if it declares none.
inline Result<GameTask> task_of(const Cartridge& cartridge) {
  const CartridgeChunk* chunk = detail::task_chunk(cartridge);
  Result<GameTask> task =
      chunk != nullptr ? detail::read_task(binary::ByteReader(chunk->bytes)).within("the task")
                       : default_task(cartridge);
  const Status status = task ? check_task(*task, cartridge) : Status();
  return status ? std::move(task) : status.error();
}

/// The same game, with this task in place of any other. It fails as check_task does.
inline Result<Cartridge> with_task(const Cartridge& cartridge, const GameTask& task) {
  if (const Status status = check_task(task, cartridge); !status) return status.error();
  Manifest manifest = cartridge.manifest();
  detail::store_task(manifest, task);
  return Cartridge::make(std::move(manifest), cartridge.rules(), cartridge.optional_picture());
}

}  // namespace neuralengine
