"""A cartridge: what it declares, and everything that is made from it."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .activations import Network
from .arguments import Device, Size
from .errors import FileError, InvalidError, unknown, whole
from .notebook import Player
from .signals import Action, Observation, OfTick, Signal, Start, Tick, compiled
from .worlds import Worlds

SHIPPED = {path.stem: path for path in sorted((Path(_core.__file__).parent / "games").glob("*"))}
FORMATS = {".cart": "cart", ".html": "html", ".cu": "cuda", "": "json"}
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Task:
    """What an agent can do in a game, and what it sees."""

    actions: tuple[str, ...]
    observation: tuple[str, ...]
    ranges: tuple[tuple[float, float], ...]  # of each observed number, before it is scaled
    seeds: range
    ticks_per_step: int
    time_limit: int | None  # in steps
    has_pilot: bool


class Game:
    """A game's weights, which never change. `load` makes one."""

    def __init__(self, cartridge: _core.Cartridge) -> None:
        self._cartridge = cartridge
        self.id = cartridge.id
        self.title = cartridge.title
        self.states = tuple(cartridge.states)
        self.controls = tuple(cartridge.controls)
        self.readouts = tuple(cartridge.readouts)

    @cached_property
    def rules(self) -> Network:
        """The network from the state and the controls to the next state and the readouts."""
        return Network(self._cartridge.rules, (len(self.states), len(self.controls)))

    @cached_property
    def picture(self) -> Network | None:
        """The network from a point and the state to a colour."""
        picture = self._cartridge.picture
        return None if picture is None else Network(picture)

    @cached_property
    def task(self) -> Task:
        """Its own, or the default one if it declares none."""
        task = json.loads(self._cartridge.task_info())
        return Task(
            actions=tuple(task["actions"]),
            observation=tuple(seen["name"] for seen in task["observation"]),
            ranges=tuple((seen.get("min", -np.inf), seen.get("max", np.inf)) for seen in task["observation"]),
            seeds=range(task["seeds"]),
            ticks_per_step=task["ticksPerStep"],
            time_limit=task["timeLimit"] or None,
            has_pilot=task["pilot"],
        )

    @cached_property
    def _prepared(self) -> _core.PreparedTask:
        return _core.PreparedTask.of(self._cartridge)

    def info(self) -> Any:
        """What `neuralengine info --json` prints."""
        return json.loads(self._cartridge.info())

    def worlds(self, count: int, *, threads: int = 1, device: Device = "cpu") -> Worlds:
        """So many copies of the game, each at its start, to step together."""
        return Worlds(self._cartridge, count, threads, device)

    def frame(self, state: ArrayLike | None = None, size: Size | None = None) -> NDArray[np.uint8]:
        """The picture of one state, or of the start, as [height, width, 3]."""
        world = self.worlds(1)
        if state is not None:
            world.state = state
        return np.asarray(world.render(size)[0])

    def play(self, *, height: int = 640) -> Player:
        """The game's web page, for a notebook to show."""
        return Player(self._cartridge.to_html(), self.title, whole("height", height))

    def save(self, path: str | os.PathLike[str]) -> None:
        """By its suffix: a .cart, an .html page, .cu source, or with none a directory of JSON."""
        suffix = Path(path).suffix.lower()
        if suffix not in FORMATS:
            raise unknown("suffix", suffix, FORMATS)
        self._cartridge.save(path, FORMATS[suffix])

    def with_task(
        self,
        *,
        actions: Sequence[Action] | None = None,
        reward: OfTick | None = None,
        end: OfTick | None = None,
        observation: Observation | None = None,
        start: Start | None = None,
        seeds: int | None = None,
        ticks_per_step: int | None = None,
        time_limit: int | None = None,
    ) -> Game:
        """The same game, with these parts of its task replaced. The functions are compiled to weights.

        An action is as `Task.actions` names it, a list of buttons, or values by name.
        `reward` and `end` take a `Tick`. The
        observation is a list of states, or takes a `Tick` and gives signals by name. `start` takes a seed below
        `seeds`, and gives states by name. A time limit of 0 is none.
        """
        if (seeds is None) != (start is None):
            raise InvalidError(
                "give `start` with `seeds`, the number of its starts; to play only some, pass a range to make"
            )

        def declare(task: _core.TaskBuilder) -> None:
            tick = Tick(self._cartridge, task)
            if actions is not None:
                task.actions([_held_values(action) for action in _listed("actions", actions)])
            if reward is not None:
                task.reward(compiled(_function("reward", reward)(tick)))
            if end is not None:
                task.end(compiled(_function("end", end)(tick)))
            if observation is not None:
                seen = (
                    observation(tick)
                    if callable(observation)
                    else {name: tick[name] for name in _listed("observation", observation)}
                )
                for name, value in _by_name("observation", seen).items():
                    task.observe(name, compiled(value))
            if start is not None and seeds is not None:
                for name, value in _by_name(
                    "start", _function("start", start)(Signal(task.seed(whole("seeds", seeds))))
                ).items():
                    task.start(name, compiled(value))
            if ticks_per_step is not None:
                task.ticks_per_step(whole("ticks_per_step", ticks_per_step))
            if time_limit is not None:
                task.time_limit(whole("time_limit", time_limit, 0))

        return Game(_core.with_task(self._cartridge, declare))

    def __reduce__(self) -> tuple[Callable[[bytes], Game], tuple[bytes]]:
        return _from_bytes, (self._cartridge.to_bytes(),)

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {self.id!r}: {len(self.states)} states, {len(self.controls)} controls>"

    def _repr_png_(self) -> bytes | None:
        return None if self.picture is None else _core.encode_png(self.frame())


Target: TypeAlias = Game | str | os.PathLike[str]


def _held_values(action: Action) -> list[tuple[str, float]]:
    if isinstance(action, Mapping):
        return list(action.items())
    words = (word.partition("=") for word in (action.split() if isinstance(action, str) else action) if word != "idle")
    try:
        return [(name, float(value or 1)) for name, _, value in words]
    except ValueError as error:
        raise InvalidError(f"the action {action!r}: {error}") from None


def _listed(name: str, items: Sequence[Any]) -> Sequence[Any]:
    if isinstance(items, str | Mapping) or len(items) == 0:
        raise InvalidError(f"{name} must be a list that is not empty, not {items!r}")
    return items


def _by_name(name: str, values: Mapping[str, Signal | float]) -> Mapping[str, Signal | float]:
    if not isinstance(values, Mapping) or not values:
        raise InvalidError(f"{name} must give a dict of values by name, not {values!r}")
    return values


def _function(name: str, function: Function) -> Function:
    if not callable(function):
        raise InvalidError(f"{name} must be a function, not {function!r}")
    return function


def _from_bytes(data: bytes) -> Game:
    return Game(_core.Cartridge.from_bytes(data))


@cache
def _shipped(name: str) -> Game:
    return Game(_core.Cartridge.open(SHIPPED[name]))


def games() -> list[str]:
    """The names of the games that the package holds."""
    return list(SHIPPED)


def load(game: Target) -> Game:
    """A shipped game by its name; or a .cart, a cartridge.json, a network as JSON or a .scene by its path."""
    if isinstance(game, Game):
        return game
    if isinstance(game, str) and game in SHIPPED:
        return _shipped(game)
    if not Path(game).exists():
        raise FileError(f"there is no file {os.fspath(game)!r}, and the shipped games are: {', '.join(SHIPPED)}")
    return Game(_core.Cartridge.open(game))
