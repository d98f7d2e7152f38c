"""A network's neurons by name: their values for a batch of inputs, and what follows from changing them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .errors import InvalidError, unknown


class Network:
    """A neuron goes by its id, such as "flight/bird#40". A scope, such as "flight", stands for all within it."""

    def __init__(self, network: _core.Network) -> None:
        self._network = network
        self.inputs = tuple(network.inputs)
        self.outputs = tuple(network.outputs)
        self.neurons = tuple(network.neurons)
        self._ids = {name: place for place, name in enumerate(self.neurons)}
        self._scopes: dict[str, list[int]] = {}
        for place, name in enumerate(self.neurons):
            parts = name.rpartition("#")[0].split("/")
            for depth in range(len(parts)):
                self._scopes.setdefault("/".join(parts[: depth + 1]), []).append(place)

    def places(self, name: str) -> list[int]:
        """The numbers of a scope's neurons, or of the one with this id."""
        if name in self._ids:
            return [self._ids[name]]
        if name not in self._scopes:
            raise unknown("neuron or scope", name, self._scopes)
        return list(self._scopes[name])

    def run(
        self, *inputs: ArrayLike, keep: str | Iterable[str] | None = None, patch: Mapping[str, ArrayLike] | None = None
    ) -> "Activations":
        """Evaluates each row of the inputs, which are joined side by side: for rules, the state and the controls.

        `keep` names the neurons to return, which by default is all. `patch` gives neurons other values, which all
        later ones then read: one number, or an array of the shape that `Activations` has for that name.
        """
        rows = np.ascontiguousarray(np.hstack([np.atleast_2d(np.asarray(part, np.float32)) for part in inputs]))
        if rows.shape[1:] != (len(self.inputs),):
            raise InvalidError(f"the inputs must be [rows, {len(self.inputs)}], not {list(rows.shape)}")
        names = [keep] if isinstance(keep, str) else keep
        kept = range(len(self.neurons)) if names is None else sorted({i for name in names for i in self.places(name)})
        patched, columns = [], [np.empty((len(rows), 0))]
        for name, values in (patch or {}).items():
            patched += (places := self.places(name))
            shape = (len(rows),) if name in self._ids else (len(rows), len(places))
            if np.shape(values) not in ((), shape[1:], shape):
                raise InvalidError(
                    f"the patch of {name!r} must be a number or have the shape {shape}, not {np.shape(values)}"
                )
            columns.append(np.broadcast_to(np.asarray(values, np.float64), shape).reshape(len(rows), len(places)))
        outputs, values = np.empty((len(rows), len(self.outputs)), np.float32), np.empty((len(rows), len(kept)))
        self._network.evaluate(rows, outputs, list(kept), values, patched, np.ascontiguousarray(np.hstack(columns)))
        return Activations(self, outputs, values, {place: column for column, place in enumerate(kept)})


@dataclass(frozen=True, eq=False, repr=False)
class Activations:
    """What `Network.run` gives."""

    network: Network
    outputs: NDArray[np.float32]  # [rows, outputs]
    values: NDArray[np.float64]  # [rows, kept neurons], in the network's order
    _columns: Mapping[int, int]

    def __getitem__(self, name: str) -> NDArray[np.float64]:
        """[rows] for a neuron's id, and [rows, neurons] for a scope."""
        places = self.network.places(name)
        if not all(place in self._columns for place in places):
            raise InvalidError(f"{name!r} was not kept")
        columns = [self._columns[place] for place in places]
        return self.values[:, columns[0] if name in self.network._ids else columns]

    def output(self, name: str) -> NDArray[np.float32]:
        """[rows], for one output."""
        if name not in self.network.outputs:
            raise unknown("output", name, self.network.outputs)
        return self.outputs[:, self.network.outputs.index(name)]
