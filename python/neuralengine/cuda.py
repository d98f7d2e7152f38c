"""Runs a game's CUDA source through CuPy. These classes stand in for the compiled module's, with arrays on the GPU."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from . import _core
from .arguments import Array
from .errors import InvalidError, UnsupportedError

if TYPE_CHECKING:
    from .game import Game

THREADS_A_BLOCK = 128
NULL = np.uint64(0)


def load_cupy() -> ModuleType:
    try:
        import cupy

        cupy.cuda.runtime.getDevice()
    except ImportError as error:
        raise UnsupportedError('device="cuda" needs CuPy: pip install cupy-cuda12x, or cupy-cuda13x') from error
    except RuntimeError as error:
        raise UnsupportedError(f'device="cuda" needs an NVIDIA GPU and its driver: {error}') from error
    library: ModuleType = cupy
    return library


def episode_source(task: _core.PreparedTask) -> str:
    return task.stepper.to_cuda() + Path(__file__).with_name("episodes.cu").read_text()


class CudaWorlds:
    def __init__(self, game: _core.Cartridge, count: int, source: str | None = None) -> None:
        self._game, self._cupy = game, load_cupy()
        self._module = self._cupy.RawModule(code=source or game.to_cuda(), options=("--std=c++17",))
        self._count = np.uint64(count)
        self.columns = self._cupy.empty((len(game.rules.inputs) + len(game.readouts), count), np.float32)
        self._launch("ne_init", count, self.columns, self._count)

    def _launch(self, kernel: str, threads: int, *arguments: Any) -> None:
        blocks = -(-threads // THREADS_A_BLOCK)
        given = tuple(NULL if argument is None else argument for argument in arguments)
        self._module.get_function(kernel)((blocks,), (THREADS_A_BLOCK,), given)

    def _explain(self, world: int, values: Array) -> NoReturn:
        """The CPU finds the same fault, and has the words for it."""
        alone = _core.Worlds(self._game, 1, 1)
        alone.columns[:, 0] = self._cupy.asnumpy(values)
        try:
            alone.step(1)
        except InvalidError as error:
            raise InvalidError(str(error).replace("world 0", f"world {world}", 1)) from None
        raise InvalidError(f"world {world}: its state has left its declaration")

    def _tick(self, columns: Array, ticks: int) -> int | None:
        """The first world that stopped, if one did."""
        count = columns.shape[1]
        stopped = self._cupy.full(1, count, np.uint64)
        self._launch("ne_tick", count, columns, np.uint64(count), np.uint32(ticks), stopped)
        return first if (first := int(stopped[0])) < count else None

    def step(self, ticks: int) -> None:
        if (world := self._tick(self.columns, ticks)) is not None:
            self._explain(world, self.columns[:, world])

    def reset(self, mask: Array) -> None:
        controls = self._cupy.asarray(self._game.resetting_controls(), np.float32)
        worlds = self._cupy.flatnonzero(mask)
        if len(worlds) == 0:
            return
        marked = self._cupy.ascontiguousarray(self.columns[:, worlds])
        places = slice(len(self._game.states), len(self._game.rules.inputs))
        held = marked[places].copy()
        marked[places] = controls[:, None]
        stopped = self._tick(marked, 1)
        marked[places] = held
        self.columns[:, worlds] = marked
        if stopped is not None:
            self._explain(int(worlds[stopped]), marked[:, stopped])

    @cached_property
    def _value_bytes(self) -> int:
        size = self._cupy.empty(1, np.uint64)
        self._launch("ne_value_bytes", 1, size)
        return int(size[0])

    def render(self, wanted: _core.FrameFilter, frames: Array, mask: Array = None) -> None:
        cupy = self._cupy
        columns = self.columns if mask is None else cupy.ascontiguousarray(self.columns[:, mask])
        if (count := columns.shape[1]) == 0:
            return
        drawn = frames if mask is None else cupy.empty((count, *frames.shape[1:]), np.uint8)
        width, height = wanted.width * wanted.samples, wanted.height * wanted.samples
        coordinates, values = cupy.empty(width + height, np.float32), cupy.empty(count * self._value_bytes, np.uint8)
        self._launch("ne_coordinates", width + height, coordinates, np.int32(width), np.int32(height))
        self._launch("ne_prepare", count, columns, np.uint64(count), values)
        shape = map(np.int32, (wanted.width, wanted.height, wanted.samples, wanted.grey))
        self._launch(
            "ne_draw", count * wanted.width * wanted.height, values, coordinates, drawn, np.uint64(count), *shape
        )
        if mask is not None:
            frames[mask] = drawn


class CudaEnvironment:
    def __init__(self, game: Game, count: int, options: _core.EnvironmentOptions) -> None:
        self._game, self._options, self._count = game, options, count
        self._cupy = cupy = load_cupy()
        task = game._prepared
        self._worlds = CudaWorlds(task.stepper, count, episode_source(task))
        self.columns, self.render = self._worlds.columns, self._worlds.render
        self.origins = cupy.arange(count, dtype=np.uint64)
        self.numbers, self.seeds, self.steps = (cupy.zeros(count, np.uint32) for _ in range(3))
        self._scales = cupy.asarray(np.array(task.scales(options.scaled), np.float32).reshape(-1, 2))
        places = np.full(len(task.first_start), -1, np.int32)
        places[task.varying] = range(len(task.varying))
        self._starts = *map(cupy.asarray, (task.first_start, places, task.start_table)), np.uint32(len(task.varying))
        self.reset(None, None, None)

    def _check(self, name: str, values: Array, count: int) -> None:
        if (wrong := (values < 0) | (values >= count)).any():
            world = int(wrong.argmax())
            raise InvalidError(f"world {world}: the {name} are 0 to {count - 1}, not {int(values[world])}")

    def reset(self, mask: Array, observations: Array, seeds: Array) -> None:
        if seeds is not None:
            self._check("task's seeds", seeds, len(self._game.task.seeds))
        memory = self.origins, self.numbers, self.seeds, self.steps
        choice = mask, seeds, *memory, *map(np.uint32, self._options.seeds)
        worlds = self.columns, np.uint64(self._count)
        self._worlds._launch("ne_reset", self._count, *worlds, *choice, *self._starts, self._scales, observations)

    def step(self, actions: Array, observations: Array, rewards: Array, terminated: Array, truncated: Array) -> int:
        task, options = self._game.task, self._options
        self._check("actions", actions, len(task.actions))
        report = self._cupy.asarray([self._count, 0], np.uint64)
        timing = map(np.uint32, (len(task.actions), task.ticks_per_step, options.frame_skip, options.time_limit))
        results = self._scales, observations, rewards, terminated, truncated, report
        worlds = self.columns, np.uint64(self._count)
        self._worlds._launch("ne_step", self._count, *worlds, actions, *timing, self.steps, *results)
        stopped, ended = map(int, self._cupy.asnumpy(report))
        if stopped < self._count:
            self._worlds._explain(stopped, self.columns[:, stopped])
        return ended

    @cached_property
    def _viewer(self) -> CudaWorlds:
        return CudaWorlds(self._game._prepared.viewer, self._count)

    def _view(self) -> Array:
        states = len(self._game.states)
        self._viewer.columns[:states] = self.columns[:states]
        self._viewer.columns[states] = self.seeds
        self._viewer.step(1)
        return self._viewer.columns[states + 1 :]

    def observe(self, observations: Array) -> None:
        observations[...] = (self._view()[: len(self._scales)].T - self._scales[:, 0]) * self._scales[:, 1]

    def pilot(self, actions: Array) -> None:
        actions[...] = self._view()[-1].astype(np.int64)
