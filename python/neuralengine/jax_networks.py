"""A network's schedule as a JAX function. It has no matrix product, so TF32 cannot round it.

Each step becomes its own few operations, as straight-line code. But XLA's CPU back end works a shared value out again
for each of its readers, which takes minutes to compile in a deep network. So there a long schedule becomes a table,
and a loop takes a row of independent steps at a time.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax.custom_batching import custom_vmap

from . import _core
from .errors import UnsupportedError

Step: TypeAlias = tuple[
    int, list[tuple[int, float]], float, float | None, float | None
]  # value, links, bias, floor, cap
Evaluate: TypeAlias = Callable[[Sequence[Any]], jax.Array]

MOST_STRAIGHT_STEPS_ON_A_CPU = 600
LINKS_A_STEP = 4  # in a table
LANES = 512  # that a table takes at a time, so that its values stay in the cache


def evaluator(network: _core.Network, straight: bool | None = None) -> Evaluate:
    """From an array for each input, in any shapes that broadcast, to the outputs along a new first axis."""
    steps, outputs, is_single = network.straight_line()
    if not is_single and jnp.result_type(float) != np.float64:
        raise UnsupportedError("nothing shows that float32 gives this game's results; turn on jax_enable_x64")
    if straight is None:
        straight = jax.default_backend() != "cpu" or len(steps) <= MOST_STRAIGHT_STEPS_ON_A_CPU
    if straight or not is_single:  # A table regroups its sums, which only an exact network allows.
        return _straight_line(steps, outputs, np.float32 if is_single else np.float64)
    return _tabled(steps, outputs, len(network.inputs))


def _straight_line(steps: list[Step], outputs: list[int], real: type[np.floating[Any]]) -> Evaluate:
    def evaluate(inputs: Sequence[Any]) -> jax.Array:
        values = {place: jnp.asarray(value, real) for place, value in enumerate(inputs)}
        for place, links, bias, floor, cap in steps:
            terms = [values[source] if weight == 1 else values[source] * real(weight) for source, weight in links]
            if bias != 0 or not terms:
                terms.insert(len(terms) if real is np.float32 else 0, jnp.asarray(real(bias)))
            total = sum(terms[1:], terms[0])
            total = total if floor is None else jnp.maximum(total, real(floor))
            values[place] = total if cap is None else jnp.minimum(total, real(cap))
        shape = np.broadcast_shapes(*map(np.shape, inputs))
        return jnp.stack([jnp.broadcast_to(values[place], shape) for place in outputs])

    return evaluate


def _rows_of(steps: list[Step], inputs: int) -> list[list[Step]]:
    """Steps of few links, in rows that read only earlier rows."""
    depths = dict.fromkeys(range(inputs), 0)
    levels: dict[int, list[Step]] = defaultdict(list)

    def add(step: Step) -> None:
        depths[step[0]] = 1 + max((depths[source] for source, _ in step[1]), default=0)
        levels[depths[step[0]]].append(step)

    for place, links, bias, floor, cap in steps:
        while len(links) > LINKS_A_STEP:
            links = sorted(links, key=lambda link: depths[link[0]])
            part = -len(depths)  # a number that no value has
            add((part, links[:LINKS_A_STEP], 0, None, None))
            links = [*links[LINKS_A_STEP:], (part, 1)]
        add((place, links, bias, floor, cap))
    width = max(len(depths) // len(levels) // 2, 2)
    return [level[i : i + width] for _, level in sorted(levels.items()) for i in range(0, len(level), width)]


def _tabled(steps: list[Step], outputs: list[int], inputs: int) -> Evaluate:
    rows = _rows_of(steps, inputs)
    width = max(map(len, rows))
    places = {place: place for place in range(inputs)}
    sources = np.zeros((len(rows), LINKS_A_STEP, width), np.int32)
    numbers = np.zeros((len(rows), LINKS_A_STEP + 3, width, 1), np.float32)  # the weights, bias, floor and cap
    for row, row_steps in enumerate(rows):
        for column, (place, links, bias, floor, cap) in enumerate(row_steps):
            places[place] = inputs + row * width + column
            numbers[row, -3:, column, 0] = bias, -np.inf if floor is None else floor, np.inf if cap is None else cap
            for i, (source, weight) in enumerate(links):
                sources[row, i, column], numbers[row, i, column] = places[source], weight

    def add_row(values: jax.Array, row: Any) -> tuple[jax.Array, None]:
        first, read, given = row
        terms = values.at[read].get(mode="promise_in_bounds") * given[:LINKS_A_STEP]
        sums = jnp.clip(sum(terms[1:], terms[0]) + given[-3], given[-2], given[-1])
        return jax.lax.dynamic_update_slice_in_dim(values, sums, first, 0), None

    def in_lanes(given: jax.Array) -> jax.Array:
        firsts = inputs + width * np.arange(len(rows), dtype=np.int32)
        values, _ = jax.lax.scan(add_row, jnp.pad(given, ((0, len(rows) * width), (0, 0))), (firsts, sources, numbers))
        return values[np.array([places[place] for place in outputs])]

    @custom_vmap
    def batched(given: jax.Array) -> jax.Array:
        count = given.size // inputs
        lanes = max(min(count, LANES), 1)
        padded = jnp.pad(given.reshape(inputs, count), ((0, 0), (0, -count % lanes)))
        results = jax.lax.map(in_lanes, padded.reshape(inputs, -1, lanes).swapaxes(0, 1))
        return jnp.reshape(results.swapaxes(0, 1).reshape(len(outputs), -1)[:, :count], (-1, *given.shape[1:]))

    # A batch becomes more lanes, where JAX would give each of its members a table of its own.
    batched.def_vmap(lambda _size, _is_batched, given: (batched(given.swapaxes(0, 1)).swapaxes(0, 1), True))
    return lambda given: batched(jnp.stack(jnp.broadcast_arrays(*given)).astype(np.float32))
