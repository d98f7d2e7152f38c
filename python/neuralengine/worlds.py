"""Many copies of a game, with no task: you write the controls, and read the state."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from .arguments import Array, Device, Size, array_library, for_each_world, frame_filter, frame_shape
from .errors import InvalidError, unknown, whole


class Worlds:
    """`state`, `controls` and `readouts` are views of the worlds' own memory, with a row for each world.

    What you write there is checked at the next step. A view keeps that memory alive.
    """

    def __init__(self, cartridge: _core.Cartridge, count: int, threads: int, device: Device) -> None:
        self._cartridge, self._threads, self._device = cartridge, whole("threads", threads), device
        self._xp = array_library(device)
        count = whole("the count of worlds", count, 1, 2**62)
        if device == "cuda":
            from .cuda import CudaWorlds

            self._batch: _core.Worlds | CudaWorlds = CudaWorlds(cartridge, count)
        else:
            self._batch = _core.Worlds(cartridge, count, threads)
        self._columns = self._batch.columns
        names = [value.name for value in cartridge.rules.inputs]
        self._states, self._inputs = len(cartridge.states), len(names)
        self._places = {name: place for place, name in enumerate(names + cartridge.readouts)}

    @property
    def state(self) -> Array:
        """float32 [worlds, states], in the cartridge's order."""
        return self._columns[: self._states].T

    @state.setter
    def state(self, values: ArrayLike) -> None:
        self._write("the state", self.state, values)

    @property
    def controls(self) -> Array:
        """float32 [worlds, controls]. A value stays until it is written again."""
        return self._columns[self._states : self._inputs].T

    @controls.setter
    def controls(self, values: ArrayLike) -> None:
        self._write("the controls", self.controls, values)

    @property
    def readouts(self) -> Array:
        """float32 [worlds, readouts], from each world's latest tick."""
        return self._columns[self._inputs :].T

    def __len__(self) -> int:
        return int(self._columns.shape[1])

    def __getitem__(self, name: str) -> Array:
        """The view of one state, control or readout."""
        if name not in self._places:
            raise unknown("state, control or readout", name, self._places)
        return self._columns[self._places[name]]

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        self._write(repr(name), self[name], values)

    def _write(self, name: str, view: Array, values: ArrayLike) -> None:
        try:
            view[...] = self._xp.asarray(values)
        except ValueError as error:
            raise InvalidError(f"{name}: {error}") from None

    def step(self, ticks: int = 1) -> None:
        """A world with a value that is not as declared stops, the others go on, and the error names the first."""
        self._batch.step(whole("ticks", ticks, 0))

    def reset(self, mask: ArrayLike | None = None) -> None:
        """A tick with the reset held, for the worlds that the mask marks, or for all. Kept state is kept."""
        marked = np.ones(len(self), bool) if mask is None else mask
        self._batch.reset(for_each_world(self._xp, "the mask", marked, len(self), np.bool_))

    def render(self, size: Size | None = None, *, samples: int = 1, grey: bool = False) -> Array:
        """uint8 [worlds, height, width, 3], or 1 if it is grey. A pixel is the mean of `samples` by `samples`."""
        wanted = frame_filter(self._cartridge, size, samples, grey)
        frames = self._xp.empty((len(self), *frame_shape(wanted)), np.uint8)
        self._batch.render(wanted, frames)
        return frames

    def __getstate__(self) -> tuple[Any, ...]:
        return self._cartridge.to_bytes(), self._threads, self._device, self._columns.copy()

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        cartridge, threads, device, columns = stored
        Worlds.__init__(self, _core.Cartridge.from_bytes(cartridge), columns.shape[1], threads, device)
        self._columns[...] = columns
