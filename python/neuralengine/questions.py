"""Questions about a whole game: whether it is exact, whether a goal can be reached, and what always holds."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _core
from .errors import InvalidError, whole
from .game import Game, Target, load


@dataclass(frozen=True)
class NetworkCheck:
    """What the check of one network has shown."""

    passes: bool
    is_exact: bool  # Float32 never rounds in it.
    stops_at_head: bool  # It is a picture, and exact up to its colour head.
    exact_neurons: int  # Float32 never rounds in the first so many.
    failure: str | None  # the first row that fails, and why


@dataclass(frozen=True)
class Check:
    """True if the game's weights show that float32 is exact, and that its state is closed."""

    rules: NetworkCheck
    picture: NetworkCheck | None

    def __bool__(self) -> bool:
        return self.rules.passes and (self.picture is None or self.picture.passes)


class Play:
    """Play that the engine has run: a state to start in, and the controls of each tick."""

    def __init__(self, game: Game, replay: _core.Replay) -> None:
        self._replay = replay
        self.start: NDArray[np.float32] = np.array(replay.start(game._cartridge), np.float32)
        lengths = np.array(replay.stretch_ticks, np.int64)
        stretches = np.array(replay.stretch_controls, np.float32).reshape(len(lengths), len(game.controls))
        self.controls: NDArray[np.float32] = np.repeat(stretches, lengths, axis=0)  # [ticks, controls]

    @property
    def ticks(self) -> int:
        return len(self.controls)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a recording, which `neuralengine play --replay` opens."""
        self._replay.save(path)

    def __repr__(self) -> str:
        return f"<Play of {self.ticks} ticks>"


@dataclass(frozen=True)
class Progress:
    """How far a search has come."""

    positions: int
    ticks: int  # It has tried all play of up to so many.
    bytes: int
    seconds: float


@dataclass(frozen=True)
class Solution:
    """True if play that reaches the goal was found."""

    verdict: str  # "shortest", "found", "none" or "gave up"
    summary: str
    play: Play | None
    moves: int  # in the task's moves, or else in ticks
    positions: int

    def __bool__(self) -> bool:
        return self.play is not None


@dataclass(frozen=True)
class Proof:
    """True if the property was proved."""

    verdict: str  # "proved", "proved in exact arithmetic", "refuted" or "unknown"
    reason: str
    play: Play | None  # a counterexample; for "unknown", perhaps to a lemma or to the induction
    values: dict[str, float]  # in its last tick, by the names that a property uses

    def __bool__(self) -> bool:
        return self.verdict.startswith("proved")


def check(game: Target) -> Check:
    """Checks the weights and the declarations, with the certificate as a hint. It needs no solver."""

    def of(found: _core.NetworkCheck) -> NetworkCheck:
        failure = None if found.passes else found.failure
        return NetworkCheck(found.passes, found.is_exact, found.stops_at_head, found.exact_neurons, failure)

    rules, picture = _core.check(load(game)._cartridge)
    return Check(of(rules), None if picture is None else of(picture))


def solve(
    game: Target,
    goal: str,
    *,
    start: Mapping[str, float] | None = None,
    within: int | None = None,
    keeping: str = "",
    ignore: Sequence[str] = (),
    controls: Sequence[str] = (),
    every_tick: bool = False,
    shortest: bool = False,
    seconds: float = 60,
    mebibytes: int = 1024,
    progress: Callable[[Progress], object] | None = None,
) -> Solution:
    """Searches for play after which `goal` holds, such as "score >= 3".

    The arguments are the options of `neuralengine solve`; `start` is its `--set`, and `keeping` its `--while`.
    `progress` is called about ten times a second.
    """

    def report(positions: int, ticks: int, size: int, elapsed: float) -> None:
        if progress is not None:
            progress(Progress(positions, ticks, size, elapsed))

    loaded = load(game)
    verdict, summary, replay, moves, positions = _core.solve(
        loaded._cartridge,
        goal,
        keeping,
        _settings(start),
        _bound(within),
        _texts(ignore),
        _texts(controls),
        every_tick,
        shortest,
        _time_limit(seconds),
        whole("mebibytes", mebibytes, 1, 2**20) * 2**20,
        report,
    )
    return Solution(verdict, summary, None if replay is None else Play(loaded, replay), moves, positions)


def prove(
    game: Target,
    always: str | None = None,
    *,
    reachable: bool = False,
    within: int | None = None,
    start: Mapping[str, float] | None = None,
    lemmas: Sequence[str] = (),
    depth: int = 4,
    seconds: float = 60,
) -> Proof:
    """Proves a property, such as "next.best >= best"; or with none, that every next state is as declared.

    It is of one tick from every state, unless it is asked of all `reachable` play, or of play `within` so many ticks.
    """
    if always == "" or (always is None and (reachable or within is not None)):
        raise InvalidError("give a property, such as 'best >= score'")
    loaded = load(game)
    verdict, reason, replay, inputs, outputs = _core.prove(
        loaded._cartridge,
        always or "",
        _time_limit(seconds),
        reachable,
        _bound(within),
        _settings(start),
        _texts(lemmas),
        whole("depth", depth, 0, 1000),
    )
    if always is None and verdict != "proved" and verdict.startswith("proved"):
        verdict = "unknown"  # A state that rounds out of its range stops the game.
    names = [one.name for one in (*loaded.states, *loaded.controls)]
    names += [*(f"next.{state.name}" for state in loaded.states), *loaded.readouts]
    values = dict(zip(names, [*inputs, *outputs], strict=False))
    return Proof(verdict, reason, None if replay is None else Play(loaded, replay), values)


def _settings(start: Mapping[str, float] | None) -> list[tuple[str, float]]:
    if start is not None and not isinstance(start, Mapping):
        raise InvalidError(f"start must give states by name, as in {{'level': 1}}, not {start!r}")
    return [(name, float(value)) for name, value in (start or {}).items()]


def _texts(texts: Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _bound(within: int | None) -> int | None:
    return None if within is None else whole("within", within, 0)


def _time_limit(seconds: float) -> float:
    if not seconds > 0:
        raise InvalidError(f"seconds must be above 0, not {seconds!r}")
    return seconds
