"""Numbers that exist only when the game runs. A function of them is called once, and compiled to weights."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NoReturn, TypeAlias

from . import _core
from .errors import InvalidError, unknown

FINEST_STEP = 2.0**-16


def _on_lattice(constant: float, finest: float) -> float:
    """Float32 is exact only for binary fractions, so any other constant is rounded to its first ten bits."""
    if not math.isfinite(constant) or constant % 2.0**-8 == 0:
        return constant
    step = max(min(2.0 ** (math.frexp(constant)[1] - 10), 2.0**-8), finest)
    rounded = round(constant / step) * step
    if abs(rounded - constant) > abs(constant) / 100:
        raise InvalidError(f"the constant {constant} is too fine, since a signal moves in steps of 1/65536 or more")
    return rounded


def compiled(value: Number, finest: float = FINEST_STEP) -> _core.Signal:
    return value._compiled if isinstance(value, Signal) else _core.Signal(_on_lattice(float(value), finest))


def _exact(value: Number) -> _core.Signal:
    return value._compiled if isinstance(value, Signal) else _core.Signal(float(value))


class Signal:
    """It takes arithmetic, comparisons, `abs`, and `&`, `|` and `~` as and, or and not. A condition is 1 or 0."""

    __array_ufunc__ = None  # So that a NumPy scalar on the left defers to it.

    def __init__(self, signal: _core.Signal) -> None:
        self._compiled = signal

    def __bool__(self) -> NoReturn:
        raise InvalidError(
            "a signal has no value until the game runs; write &, | and ~ for and, or and not, "
            "and neuralengine.where, minimum and maximum for if, min and max"
        )

    def __add__(self, other: Number) -> Signal:
        return Signal(self._compiled.add(compiled(other)))

    def __sub__(self, other: Number) -> Signal:
        return Signal(self._compiled.subtract(compiled(other)))

    def __rsub__(self, other: float) -> Signal:
        return -self + other

    def __mul__(self, other: Number) -> Signal:
        return Signal(self._compiled.multiply(compiled(other, FINEST_STEP / min(self._compiled.step, 1))))

    def __truediv__(self, divisor: float) -> Signal:
        if isinstance(divisor, Signal):
            raise InvalidError("a signal can be divided only by a constant")
        return self * (1 / divisor)

    def __floordiv__(self, divisor: float) -> Signal:
        return Signal(self._compiled.floor_div(divisor))

    def __mod__(self, divisor: float) -> Signal:
        return Signal(self._compiled.mod(divisor))

    def __neg__(self) -> Signal:
        return self * -1

    def __abs__(self) -> Signal:
        return maximum(maximum(self, -self), 0)

    def __lt__(self, other: Number) -> Signal:
        return Signal(self._compiled.less(_exact(other)))

    def __le__(self, other: Number) -> Signal:
        return Signal(self._compiled.at_most(_exact(other)))

    def __gt__(self, other: Number) -> Signal:
        return ~(self <= other)

    def __ge__(self, other: Number) -> Signal:
        return ~(self < other)

    def __eq__(self, other: Number) -> Signal:  # type: ignore[override]
        return Signal(self._compiled.equal(_exact(other)))

    def __ne__(self, other: Number) -> Signal:  # type: ignore[override]
        return ~(self == other)

    def __invert__(self) -> Signal:
        return self == 0

    def __and__(self, other: Number) -> Signal:
        return where(self, other != 0, 0)

    def __or__(self, other: Number) -> Signal:
        return where(self, 1, other != 0)

    __radd__, __rmul__, __rand__, __ror__ = __add__, __mul__, __and__, __or__


Number: TypeAlias = Signal | float


def where(condition: Number, yes: Number, no: Number) -> Signal:
    """`yes` where the condition is not 0, and otherwise `no`."""
    return Signal(compiled(condition).select(compiled(yes), compiled(no)))


def minimum(a: Number, b: Number) -> Signal:
    """The lesser."""
    return Signal(compiled(a).minimum(compiled(b)))


def maximum(a: Number, b: Number) -> Signal:
    """The greater."""
    return Signal(compiled(a).maximum(compiled(b)))


def clip(value: Number, low: Number, high: Number) -> Signal:
    """The nearest value in that range."""
    return minimum(maximum(value, low), high)


class Tick:
    """The states after a tick and its events, as attributes or by name: `tick.score` or `tick["score"]`."""

    def __init__(self, game: _core.Cartridge, task: _core.TaskBuilder) -> None:
        self._task = task
        self._readers = dict.fromkeys((state.name for state in game.states), task.state)
        self._readers |= dict.fromkeys(game.events, task.event)

    def __getitem__(self, name: str) -> Signal:
        if name not in self._readers:
            raise unknown("state or event", name, self._readers)
        return Signal(self._readers[name](name))

    def __getattr__(self, name: str) -> Signal:
        if name.startswith("__"):
            raise AttributeError(name)
        return self[name]

    def change(self, value: Signal) -> Signal:
        """How much a signal of the state rose in the tick."""
        return Signal(self._task.change(compiled(value)))


OfTick: TypeAlias = Callable[[Tick], Number]
Action: TypeAlias = str | Sequence[str] | Mapping[str, float]
Observation: TypeAlias = Sequence[str] | Callable[[Tick], Mapping[str, Number]]
Start: TypeAlias = Callable[[Signal], Mapping[str, Number]]
