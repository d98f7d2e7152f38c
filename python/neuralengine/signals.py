"""Numbers that exist only when the game runs. A function of them is called once, and compiled to weights."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import NoReturn, TypeAlias

import numpy as np

from . import _core
from .errors import InvalidError, unknown, whole

FINEST_STEP = 2.0**-16


def _step_for(size: float) -> float:
    """Float32 is exact only for binary fractions. This one keeps 14 bits of a value of that size."""
    if 0 < size < 8 * FINEST_STEP:
        raise InvalidError(f"{size:g} is too fine, since a signal moves in steps of 1/65536; scale the whole up")
    return min(max(2.0 ** (math.frexp(size)[1] - 14), FINEST_STEP), 1)


def _constant(value: object) -> float:
    if not isinstance(value, Real | np.bool_) or not math.isfinite(value):
        raise InvalidError(f"expected a signal or a number, not {value!r}")
    return float(value)


def compiled(value: Number) -> _core.Signal:
    if isinstance(value, Signal):
        return value._compiled
    constant = _constant(value)
    step = _step_for(abs(constant))
    return _core.Signal(constant if constant % 2.0**-8 == 0 else round(constant / step) * step)


def _addends(a: Number, b: Number) -> list[_core.Signal]:
    """A fine part is rounded beside a large one, much as it would be in floating point."""
    parts = [compiled(a), compiled(b)]
    size = sum(max(map(abs, part.range)) for part in parts)
    step = min(2.0 ** (math.frexp(size)[1] - 22), 1)
    return [part if part.step >= step else part.times(1, step) for part in parts]


def _condition(value: Number) -> Number:
    if not set(compiled(value).range) <= {0, 1} or compiled(value).step < 1:
        raise InvalidError("&, | and ~ take conditions; compare the number first, as in (tick.score > 0) & tick.alive")
    return value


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
        return Signal(_core.Signal.add(*_addends(self, other)))

    def __sub__(self, other: Number) -> Signal:
        return Signal(_core.Signal.subtract(*_addends(self, other)))

    def __rsub__(self, other: float) -> Signal:
        return -self + other

    def __mul__(self, other: Number) -> Signal:
        if isinstance(other, Signal) or _constant(other) % 2.0**-8 == 0:
            return Signal(self._compiled.multiply(compiled(other)))
        size = max(map(abs, self._compiled.range)) * abs(other)
        return Signal(self._compiled.times(other, _step_for(size)))

    def __truediv__(self, divisor: float) -> Signal:
        if isinstance(divisor, Signal) or divisor == 0:
            raise InvalidError("a signal can be divided only by a constant that is not 0")
        return self * (1 / divisor)

    def __pow__(self, exponent: int) -> Signal:
        return functools.reduce(operator.mul, [self] * whole("the exponent", exponent, 1, 8))

    def __floordiv__(self, divisor: float) -> Signal:
        return Signal(self._compiled.floor_div(divisor))

    def __mod__(self, divisor: float) -> Signal:
        return Signal(self._compiled.mod(divisor))

    def __neg__(self) -> Signal:
        return self * -1

    def __abs__(self) -> Signal:
        return maximum(maximum(self, -self), 0)

    def _nearest(self, other: Number, rounded: Callable[[float], int]) -> _core.Signal:
        """A constant on its own lattice, which compares with it as the given one does."""
        if isinstance(other, Signal):
            return other._compiled
        step = min(self._compiled.step, 1)
        return _core.Signal(rounded(_constant(other) / step) * step)

    def __lt__(self, other: Number) -> Signal:
        return Signal(self._compiled.less(self._nearest(other, math.ceil)))

    def __le__(self, other: Number) -> Signal:
        return Signal(self._compiled.at_most(self._nearest(other, math.floor)))

    def __gt__(self, other: Number) -> Signal:
        return ~(self <= other)

    def __ge__(self, other: Number) -> Signal:
        return ~(self < other)

    def __eq__(self, other: Number) -> Signal:  # type: ignore[override]
        return (self <= other) & (self >= other)

    def __ne__(self, other: Number) -> Signal:  # type: ignore[override]
        return ~(self == other)

    def __invert__(self) -> Signal:
        return where(_condition(self), 0, 1)

    def __and__(self, other: Number) -> Signal:
        return where(_condition(self), _condition(other), 0)

    def __or__(self, other: Number) -> Signal:
        return where(_condition(self), 1, _condition(other))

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
    if compiled(low).range[0] > compiled(high).range[1]:
        raise InvalidError("clip takes the value, then the low end, then the high one")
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
