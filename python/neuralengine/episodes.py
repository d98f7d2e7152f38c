"""What every kind of environment shares: its settings, and a batch of episodes that resets none unasked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

import numpy as np
from gymnasium import spaces

from . import _core
from .arguments import (
    OBSERVATIONS,
    Array,
    Device,
    Size,
    array_library,
    first_and_count,
    for_each_world,
    frame_filter,
    frame_shape,
)
from .errors import InvalidError, UnsupportedError, require_known, whole
from .game import Game


class Keywords(TypedDict, total=False):
    """`Settings`, as editors and type checkers see the keywords of `make` and `make_vec`."""

    obs: Literal["state", "pixels"]
    size: Size
    grey: bool
    samples: int | None
    scaled: bool
    stack: int
    frame_skip: int
    time_limit: int | None
    seeds: range | None
    threads: int


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How a task is played and seen."""

    obs: Literal["state", "pixels"] = "state"
    size: Size = (84, 84)  # of pixels, as (width, height)
    grey: bool = False
    samples: int | None = None  # a pixel is the mean of so many by so many; None for 160 or more across the picture
    scaled: bool = True  # takes each number of a state observation into -1..1
    stack: int = 1  # the latest so many observations, on a new first axis
    frame_skip: int = 1
    time_limit: int | None = None  # in steps; 0 for none, and None for the task's
    seeds: range | None = None  # those that episodes start from; None for all
    threads: int = 1

    def options(self, game: Game) -> _core.EnvironmentOptions:
        require_known("obs", [self.obs], OBSERVATIONS)
        limit = None if self.time_limit is None else whole("time_limit", self.time_limit, 0)
        skip, threads = whole("frame_skip", self.frame_skip), whole("threads", self.threads)
        return _core.EnvironmentOptions(game._prepared, first_and_count(self.seeds), skip, limit, self.scaled, threads)

    def frames(self, game: Game) -> _core.FrameFilter | None:
        return frame_filter(game._cartridge, self.size, self.samples, self.grey) if self.obs == "pixels" else None

    def space(self, game: Game) -> spaces.Box:
        """Of one world's observations."""
        low: Array
        high: Array
        if frames := self.frames(game):
            low, high = (np.full(frame_shape(frames), level, np.uint8) for level in (0, 255))
        else:
            ranges = np.array(game.task.ranges, np.float32).reshape(-1, 2)
            is_constant = ranges[:, 0] == ranges[:, 1]
            ranges[is_constant] += [-1, 1]  # Gymnasium warns of a range of one value.
            ranges[self.scaled & ~is_constant & np.isfinite(ranges).all(1)] = -1, 1
            low, high = ranges.T
        if whole("stack", self.stack) > 1:
            low, high = np.stack([low] * self.stack), np.stack([high] * self.stack)
        return spaces.Box(low, high, dtype=low.dtype.type)


def settings_of(keywords: Keywords) -> Settings:
    require_known("option", keywords, Settings.__dataclass_fields__)
    if keywords.get("obs", "state") == "state" and (keywords.get("grey") or keywords.get("samples")):
        raise InvalidError('grey and samples are for obs="pixels"')
    return Settings(**keywords)


class Episodes:
    """Each array that it returns is new, so a later step never changes one that you hold."""

    def __init__(self, game: Game, count: int, settings: Settings, device: Device = "cpu") -> None:
        self.game, self.settings, self.device = game, settings, device
        self.count = whole("num_envs", count)
        self.xp = array_library(device)
        options = settings.options(game)
        self.space = settings.space(game)
        self._frames = settings.frames(game)
        self._shape = (self.count, *self.space.shape[settings.stack > 1 :])
        self._history: Array = None  # [worlds, stack, ...], if observations are stacked
        self.is_started = False
        if device == "cuda":
            from .cuda import CudaEnvironment

            self.batch: _core.Environment | CudaEnvironment = CudaEnvironment(game, self.count, options)
        else:
            self.batch = _core.Environment(game._prepared, self.count, options)

    @property
    def state(self) -> Array:
        return self.batch.columns[: len(self.game.states)].T

    def seed(self, origin: int | Sequence[int], mask: Array = None) -> None:
        if isinstance(origin, Sequence | np.ndarray):
            origins = np.array([whole("a seed", one, 0, 2**64 - 1) for one in origin], np.uint64)
        else:
            origins = np.uint64(whole("the seed", origin, 0, 2**64 - 1)) + np.arange(self.count, dtype=np.uint64)
        marked = slice(None) if mask is None else mask
        self.batch.origins[marked] = for_each_world(self.xp, "the seeds", origins, self.count, np.uint64)[marked]
        self.batch.numbers[marked] = 0

    def reset(self, mask: Array = None, seeds: object = None) -> Array:
        """The observations of all worlds, once those that the mask marks are at their next start."""
        if mask is not None and not self.is_started:
            raise InvalidError("reset every world before you reset some")
        self.is_started = True
        chosen = None if seeds is None else for_each_world(self.xp, "the seeds", seeds, self.count, np.int64)
        self.batch.reset(mask, None, chosen)
        latest = self.observe()
        if self.settings.stack == 1:
            return latest
        if mask is None:
            self._history = self.xp.repeat(latest[:, None], self.settings.stack, 1)
        else:
            self._history[mask] = latest[mask][:, None]
        return self._history.copy()

    def restart(self, mask: Array, observations: Array) -> None:
        """As `reset`, but it changes the marked worlds' entries in the observations that a step gave."""
        is_stacked = self.settings.stack > 1
        latest = self.xp.empty(self._shape, self.space.dtype) if is_stacked else observations
        self.batch.reset(mask, None if self._frames else latest, None)
        if self._frames:
            self.batch.render(self._frames, latest, mask)
        if is_stacked:
            self._history[mask] = observations[mask] = latest[mask][:, None]

    def step(self, actions: object) -> tuple[Array, Array, Array, Array, int]:
        """The observations, the rewards, the two kinds of end, and how many worlds came to either."""
        if not self.is_started:
            raise InvalidError("call reset before step")
        xp, count = self.xp, self.count
        chosen = for_each_world(xp, "the actions", actions, count, np.int64)
        latest, rewards = xp.empty(self._shape, self.space.dtype), xp.empty(count, np.float32)
        terminated, truncated = xp.empty(count, np.bool_), xp.empty(count, np.bool_)
        ended = self.batch.step(chosen, None if self._frames else latest, rewards, terminated, truncated)
        if self._frames:
            self.batch.render(self._frames, latest, None)
        if self.settings.stack > 1:
            self._history = xp.concatenate([self._history[:, 1:], latest[:, None]], 1)
            latest = self._history.copy()
        return latest, rewards, terminated, truncated, ended

    def observe(self) -> Array:
        latest = self.xp.empty(self._shape, self.space.dtype)
        self.batch.render(self._frames, latest, None) if self._frames else self.batch.observe(latest)
        return latest

    def pilot(self) -> Array:
        if not self.game.task.has_pilot:
            raise UnsupportedError(f"the task of {self.game.id!r} has no pilot")
        actions = self.xp.empty(self.count, np.int64)
        self.batch.pilot(actions)
        return actions

    def render(self) -> Array:
        """At the picture's own size."""
        wanted = frame_filter(self.game._cartridge, None, 1, False)
        frames = self.xp.empty((self.count, *frame_shape(wanted)), np.uint8)
        self.batch.render(wanted, frames, None)
        return frames

    def _memory(self) -> list[Array]:
        return [self.state, self.batch.origins, self.batch.numbers, self.batch.seeds, self.batch.steps]

    def __getstate__(self) -> tuple[Any, ...]:
        made_from = self.game, self.count, self.settings, self.device
        return made_from, self.is_started, self._history, [array.copy() for array in self._memory()]

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        Episodes.__init__(self, *stored[0])
        self.is_started, self._history, memory = stored[1:]
        for array, values in zip(self._memory(), memory, strict=True):
            array[...] = values
