"""A game as pure JAX functions, for `jit`, `vmap` and `scan`.

Each takes `straight`: True or False forces, or forbids, the straight-line code that `jax_networks` describes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Unpack

import jax
import jax.numpy as jnp
import numpy as np

from . import _core
from .arguments import Size, frame_filter
from .episodes import Keywords, settings_of
from .errors import InvalidError, whole
from .game import Target, load
from .jax_networks import evaluator

Array = jax.Array


def _ticker(game: _core.Cartridge, straight: bool | None) -> Callable[[Array, Array], tuple[Array, Array]]:
    evaluate, states, controls = evaluator(game.rules, straight), len(game.states), len(game.controls)

    @jax.jit
    def tick(state: Array, held: Array) -> tuple[Array, Array]:
        if state.shape != (states,) or held.shape != (controls,):
            raise InvalidError(f"a tick takes {states} states and {controls} controls; use jax.vmap for a batch")
        outputs = evaluate([*state, *held]).astype(np.float32)
        return outputs[:states], outputs[states:]

    return tick


def _painter(game: _core.Cartridge, wanted: _core.FrameFilter, straight: bool | None) -> Callable[[Array], Array]:
    picture = game.picture
    assert picture is not None
    evaluate, samples = evaluator(picture, straight), wanted.samples
    xs, ys = (
        np.array(axis, np.float32) for axis in picture.coordinates(wanted.width * samples, wanted.height * samples)
    )
    coordinates = dict(zip(picture.coordinate_inputs, (xs[None, :], ys[:, None]), strict=True))
    states = {state.name: place for place, state in enumerate(game.states)}
    sources = [states.get(value.name) for value in picture.inputs]

    @jax.jit
    def draw(state: Array) -> Array:
        if state.shape != (len(states),):
            raise InvalidError(f"a frame takes {len(states)} states; use jax.vmap for a batch")
        inputs = [coordinates.get(i, 0 if source is None else state[source]) for i, source in enumerate(sources)]
        rgb = jnp.moveaxis(evaluate(inputs), 0, -1)
        large = jnp.floor(jnp.clip(rgb, 0, 255) + 0.5).astype(np.int32)
        sums = large.reshape(wanted.height, samples, wanted.width, samples, 3).sum((1, 3))
        means = (sums + samples**2 // 2) // samples**2
        if wanted.grey:
            means = (77 * means[..., :1] + 150 * means[..., 1:2] + 29 * means[..., 2:] + 128) >> 8
        return means.astype(np.uint8)

    return draw


def rules(game: Target, *, straight: bool | None = None) -> Callable[[Array, Array], tuple[Array, Array]]:
    """The function from one state and its controls to the next state and the readouts. It checks no value."""
    return _ticker(load(game)._cartridge, straight)


def picture(
    game: Target, size: Size | None = None, *, samples: int = 1, grey: bool = False, straight: bool | None = None
) -> Callable[[Array], Array]:
    """The function from one state to its frame, as `Worlds.render` draws it."""
    cartridge = load(game)._cartridge
    return _painter(cartridge, frame_filter(cartridge, size, samples, grey), straight)


class EnvState(NamedTuple):
    values: Array  # the game's state, in the cartridge's order
    time: Array  # the steps of the episode so far
    seed: Array  # of the task
    history: Array  # the latest observations, if they are stacked


class EnvParams(NamedTuple):
    max_steps_in_episode: int
    first_seed: int
    seed_count: int

    def replace(self, **changes: Any) -> "EnvParams":
        return self._replace(**changes)


@dataclass(frozen=True)
class Discrete:
    n: int
    shape: tuple[int, ...] = ()

    def sample(self, key: Array) -> Array:
        return jax.random.randint(key, (), 0, self.n)


class Environment:
    """A task with the methods of a gymnax 1.x environment. It takes the keywords of `neuralengine.make`."""

    def __init__(self, game: Target, *, straight: bool | None = None, **keywords: Unpack[Keywords]) -> None:
        self.game, self._straight = load(game), straight
        self.name, self.num_actions = self.game.id, len(self.game.task.actions)
        self._settings = settings_of(keywords)
        options, task = self._settings.options(self.game), self.game._prepared
        self.default_params = EnvParams(options.time_limit or 2**31 - 1, *options.seeds)
        self._tick = _ticker(task.stepper, straight)
        frames = self._settings.frames(self.game)
        self._draw = frames and _painter(self.game._cartridge, frames, straight)
        self._middle, self._factor = np.array(task.scales(options.scaled), np.float32).reshape(-1, 2).T
        self._first_start, self._varying = np.array(task.first_start), np.array(task.varying, np.int32)
        self._starts = np.array(task.start_table).reshape(len(self.game.task.seeds), len(self._varying))

    def action_space(self, params: EnvParams | None = None) -> Discrete:
        return Discrete(self.num_actions)

    def observation_space(self, params: EnvParams | None = None) -> Any:
        return self._settings.space(self.game)

    def _seen(self, values: Array, observed: Array) -> Array:
        return self._draw(values) if self._draw else (observed - self._middle) * self._factor

    def start(self, seed: Array | int) -> tuple[Array, EnvState]:
        """The first observation and the state of the episode with this seed of the task."""
        last = len(self._starts) - 1
        if not isinstance(seed, jax.core.Tracer):
            whole("the seed", seed, 0, last)
        start = jnp.asarray(self._first_start).at[self._varying].set(jnp.asarray(self._starts)[seed])
        start = jnp.where((seed >= 0) & (seed <= last), start, np.nan)
        values, observed = jnp.split(start, [len(self.game.states)])
        seen, stack = self._seen(values, observed), self._settings.stack
        history = jnp.stack([seen] * stack) if stack > 1 else jnp.zeros(0)
        return history if stack > 1 else seen, EnvState(values, jnp.int32(0), jnp.int32(seed), history)

    def reset(self, key: Array, params: EnvParams | None = None) -> tuple[Array, EnvState]:
        """Starts from a seed that is drawn from the range."""
        params = params or self.default_params
        return self.start(params.first_seed + jax.random.randint(key, (), 0, params.seed_count, np.int32))

    def step_env(
        self, key: Array, state: EnvState, action: Array | int, params: EnvParams | None = None
    ) -> tuple[Array, EnvState, Array, Array, dict[str, Array]]:
        """One step, with no reset and no time limit. An action that the task lacks is paid NaN."""
        if jnp.ndim(action) != 0:
            raise InvalidError("a step takes one action; use jax.vmap for a batch")
        ticks = self.game.task.ticks_per_step
        chosen = jnp.clip(jnp.int32(action), 0, self.num_actions - 1)

        def tick(done: Array | int, carried: tuple[Array, ...]) -> tuple[Array, ...]:
            values, observed, reward, has_ended, has_stopped = carried
            is_first = done % ticks == 0
            has_stopped |= has_ended & is_first
            after, readouts = self._tick(values, jnp.float32([chosen + jnp.where(is_first, 0, self.num_actions)]))
            reward += jnp.where(has_ended, 0, readouts[0])
            values, observed = jnp.where(has_stopped, values, after), jnp.where(has_stopped, observed, readouts[2:])
            return values, observed, reward, has_ended | (readouts[1] != 0), has_stopped

        first = state.values, jnp.zeros_like(self._middle), jnp.float32(0), jnp.bool_(False), jnp.bool_(False)
        count = ticks * self._settings.frame_skip
        values, observed, reward, terminated, _ = (
            tick(0, first) if count == 1 else jax.lax.fori_loop(0, count, tick, first)
        )
        seen, history = self._seen(values, observed), state.history
        if self._settings.stack > 1:
            seen = history = jnp.concatenate([history[1:], seen[None]])
        after = EnvState(values, state.time + 1, state.seed, history)
        return seen, after, jnp.where(chosen == action, reward, np.nan), terminated, {}

    def step(
        self, key: Array, state: EnvState, action: Array | int, params: EnvParams | None = None
    ) -> tuple[Array, EnvState, Array, Array, Array, dict[str, Array]]:
        """The observation, state, reward, terminated, truncated and info.

        An episode that ends is reset at once, and `info["final_observation"]` has its last observation.
        """
        params = params or self.default_params
        seen, after, reward, terminated, _ = self.step_env(key, state, action, params)
        truncated = (after.time >= params.max_steps_in_episode) & ~terminated
        observation, state = jax.tree.map(
            partial(jnp.where, terminated | truncated), self.reset(key, params), (seen, after)
        )
        info = {"terminated": terminated, "truncated": truncated, "final_observation": seen}
        return observation, state, reward, terminated, truncated, info

    def __reduce__(self) -> tuple[Callable[..., "Environment"], tuple[Any, ...]]:
        return partial(Environment, straight=self._straight, **vars(self._settings)), (self.game,)


def make(game: Target, *, straight: bool | None = None, **keywords: Unpack[Keywords]) -> tuple[Environment, EnvParams]:
    """As `gymnax.make`."""
    env = Environment(game, straight=straight, **keywords)
    return env, env.default_params
