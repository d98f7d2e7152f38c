"""A network's neurons by name: their values for a batch of inputs, and what follows from changing them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .errors import InvalidError, unknown


class _Names:
    """The neurons' numbers, by id and by scope."""

    def __init__(self, neurons: Sequence[str]) -> None:
        self.ids = {name: place for place, name in enumerate(neurons)}
        self.scopes: dict[str, list[int]] = {}
        for place, name in enumerate(neurons):
            parts = name.rpartition("#")[0].split("/")
            for depth in range(len(parts)):
                self.scopes.setdefault("/".join(parts[: depth + 1]), []).append(place)

    def places(self, name: str) -> list[int]:
        if name in self.ids:
            return [self.ids[name]]
        if name not in self.scopes:
            raise unknown("neuron or scope", name, self.scopes)
        return list(self.scopes[name])


class Activations:
    """What `Network.run` gives. Each array has the inputs' leading axes."""

    def __init__(
        self, network: "Network", outputs: NDArray[np.float32], values: NDArray[np.float64], kept: Sequence[int]
    ) -> None:
        self.outputs = outputs  # [..., outputs]
        self.values = values  # [..., kept neurons], in the network's order
        self.neurons = tuple(network.neurons[place] for place in kept)
        self._names, self._output_names = network._names, network.outputs
        self._columns = {place: column for column, place in enumerate(kept)}

    def __iter__(self) -> Iterator[str]:
        return iter(self.neurons)

    def __contains__(self, name: str) -> bool:
        is_known = name in self._names.ids or name in self._names.scopes
        return is_known and self._columns.keys() >= set(self._names.places(name))

    def __getitem__(self, name: str) -> NDArray[np.float64]:
        """[...] for a neuron's id, and [..., neurons] for a scope."""
        places = self._names.places(name)
        if name not in self:
            raise InvalidError(f"{name!r} was not kept")
        columns = [self._columns[place] for place in places]
        return self.values[..., columns[0] if name in self._names.ids else columns]

    def output(self, name: str) -> NDArray[np.float32]:
        """[...], for one output."""
        if name not in self._output_names:
            raise unknown("output", name, self._output_names)
        return self.outputs[..., self._output_names.index(name)]


class Network:
    """A neuron goes by its id, such as "flight/bird#40". A scope, such as "flight", stands for all within it."""

    def __init__(self, network: _core.Network, parts: tuple[int, ...] = ()) -> None:
        self._network, self._parts = network, parts  # the widths in which its inputs may come
        self.inputs = tuple(network.inputs)
        self.outputs = tuple(network.outputs)
        self.neurons = tuple(network.neurons)
        self._names = _Names(self.neurons)

    def places(self, name: str) -> list[int]:
        """The numbers of a scope's neurons, or of the one with this id."""
        return self._names.places(name)

    def run(
        self, *inputs: ArrayLike, keep: str | Iterable[str] | None = None, patch: Mapping[str, ArrayLike] | None = None
    ) -> Activations:
        """Evaluates an array of [..., inputs]; or for rules two, the states and the controls.

        `keep` names the neurons to return, which by default is all. `patch` gives neurons other values, which all
        later ones then read: one number, or an array of the shape that `Activations` has for that name.
        """
        given = self._joined(inputs)
        batch, rows = given.shape[:-1], given.reshape(-1, len(self.inputs))
        names = [keep] if isinstance(keep, str) else keep
        kept = (
            list(range(len(self.neurons)))
            if names is None
            else sorted({i for name in names for i in self.places(name)})
        )
        patched, columns = [], [np.empty((len(rows), 0))]
        for name, values in (patch or {}).items():
            patched += (places := self.places(name))
            shape = batch if name in self._names.ids else (*batch, len(places))
            if values is None or np.shape(values) not in ((), shape[len(batch) :], shape):
                raise InvalidError(f"the patch of {name!r} must be a number or have the shape {shape}")
            columns.append(np.broadcast_to(np.asarray(values, np.float64), shape).reshape(len(rows), len(places)))
        outputs, found = np.empty((*batch, len(self.outputs)), np.float32), np.empty((*batch, len(kept)))
        self._network.evaluate(rows, outputs, kept, found, patched, np.hstack(columns))
        return Activations(self, outputs, found, kept)

    def _joined(self, inputs: Sequence[ArrayLike]) -> NDArray[np.float32]:
        parts = [np.atleast_1d(np.asarray(part, np.float32)) for part in inputs]
        widths = tuple(part.shape[-1] for part in parts)
        if (
            not parts
            or widths not in ((len(self.inputs),), self._parts)
            or len({part.shape[:-1] for part in parts}) > 1
        ):
            two = " or the states [..., {}] and the controls [..., {}],".format(*self._parts) if self._parts else ""
            raise InvalidError(
                f"the inputs must be [..., {len(self.inputs)}],{two} not {[part.shape for part in parts]}"
            )
        return np.ascontiguousarray(np.concatenate(parts, -1))
