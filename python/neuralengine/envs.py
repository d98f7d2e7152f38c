"""A game's task as Gymnasium's environments."""

import importlib
import re
from collections.abc import Sequence
from typing import Any, Literal, Unpack

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from .arguments import Array, Device, for_each_world
from .episodes import Episodes, Keywords, settings_of
from .errors import UnsupportedError, require_known, unknown, whole
from .game import Target, games, load

Info = dict[str, Any]
METADATA = {"render_modes": ["rgb_array"], "render_fps": 60}
ENTRY_POINTS: dict[str, Any] = {"entry_point": "neuralengine:Env", "vector_entry_point": "neuralengine:VectorEnv"}


def _metadata(episodes: Episodes, render_mode: str | None) -> Info:
    if render_mode not in (None, "rgb_array"):
        raise unknown("render_mode", render_mode, ["rgb_array"])
    ticks = episodes.game.task.ticks_per_step * episodes.settings.frame_skip
    picture = episodes.game._cartridge.picture  # Game.picture would also index every neuron's name.
    return {"render_modes": [] if picture is None else ["rgb_array"], "render_fps": max(60 // ticks, 1)}


def _options(options: Info | None, *known: str) -> list[Any]:
    require_known("option of reset", options or {}, known)
    return [(options or {}).get(name) for name in known]


class Env(gymnasium.Env[Array, np.int64]):
    """One world. `make` describes its arguments."""

    metadata = METADATA

    def __init__(self, game: Target, *, render_mode: str | None = None, **settings: Unpack[Keywords]) -> None:
        self.game = load(game)
        self._episodes = Episodes(self.game, 1, settings_of(settings))
        self.metadata, self.render_mode = _metadata(self._episodes, render_mode), render_mode
        self.observation_space = self._episodes.space
        self.action_space = gymnasium.spaces.Discrete(len(self.game.task.actions))

    @property
    def state(self) -> Array:
        """A view of the game's own state."""
        return self._episodes.state[0]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """`options={"seed": s}` starts from that seed of the task. `info["seed"]` says which it was."""
        (chosen,) = _options(options, "seed")
        seed = None if seed is None else whole("the seed", seed, 0, 2**64 - 1)
        super().reset(seed=seed)
        if seed is not None or not self._episodes.is_started:
            self._episodes.seed(int(self.np_random.integers(2**63)) if seed is None else seed)
        observations = self._episodes.reset(None, None if chosen is None else [chosen])
        return observations[0], {"seed": int(self._episodes.batch.seeds[0])}

    def step(self, action: int | np.int64) -> tuple[Array, float, bool, bool, Info]:
        observations, rewards, terminated, truncated, _ = self._episodes.step(np.reshape(action, -1))
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), {}

    def pilot(self) -> int:
        """The action that the game's pilot would take now."""
        return int(self._episodes.pilot()[0])

    def render(self) -> Array:
        return None if self.render_mode is None else self._episodes.render()[0]


class VectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """Many worlds, stepped in one call. `make_vec` describes its arguments."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(
        self,
        game: Target,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        device: Device = "cpu",
        arrays: Literal["torch", "jax"] | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **settings: Unpack[Keywords],
    ) -> None:
        if max_episode_steps is not None:  # Gymnasium's name for it
            settings["time_limit"] = max_episode_steps
        if arrays not in (None, "torch", "jax"):
            raise unknown("kind of arrays", arrays, ["torch", "jax"])
        if autoreset_mode not in [*AutoresetMode, *(mode.value for mode in AutoresetMode)]:
            raise unknown("autoreset_mode", autoreset_mode, (mode.value for mode in AutoresetMode))
        self.game = load(game)
        self._episodes = Episodes(self.game, num_envs, settings_of(settings), device)
        self._mode, self._arrays = AutoresetMode(autoreset_mode), arrays
        self._pending: Array = None  # the worlds whose next step is a reset
        self.num_envs, self.render_mode = self._episodes.count, render_mode
        self.metadata = _metadata(self._episodes, render_mode) | {"autoreset_mode": self._mode}
        self.single_observation_space = self._episodes.space
        self.single_action_space = gymnasium.spaces.Discrete(len(self.game.task.actions))
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._observation_space: gymnasium.Space[Any] | None = None

    @property
    def observation_space(self) -> gymnasium.Space[Any]:
        """Made when it is first asked for, since its bounds take several times the memory of a batch."""
        if self._observation_space is None:
            self._observation_space = batch_space(self.single_observation_space, self.num_envs)
        return self._observation_space

    @observation_space.setter
    def observation_space(self, space: gymnasium.Space[Any]) -> None:
        self._observation_space = space

    @property
    def state(self) -> Array:
        """A view of the games' own state, as [worlds, states]."""
        return self._episodes.state

    @property
    def seeds(self) -> Array:
        """The seed of each world's episode."""
        return self._handed(self._episodes.batch.seeds.astype(np.int64))

    def _handed(self, array: Array) -> Array:
        if self._arrays is None:
            return array
        return importlib.import_module("torch" if self._arrays == "torch" else "jax.dlpack").from_dlpack(array)

    def _taken(self, array: Any) -> Array:
        is_foreign = self._arrays is not None or self._episodes.device == "cuda"
        on_gpu = is_foreign and hasattr(array, "__dlpack_device__") and array.__dlpack_device__()[0] != 1
        if on_gpu and self._episodes.device == "cpu":
            raise UnsupportedError('the array is on a GPU, and the environment is not; make it with device="cuda"')
        return self._episodes.xp.from_dlpack(array) if on_gpu else array

    def reset(self, *, seed: int | Sequence[int] | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """World i is seeded as `make` is by `seed + i`.

        `options["seeds"]` gives each world a seed of the task, and `options["reset_mask"]` marks the worlds to reset.
        """
        episodes = self._episodes
        chosen, mask = map(self._taken, _options(options, "seeds", "reset_mask"))
        if mask is not None:
            mask = for_each_world(episodes.xp, "reset_mask", mask, self.num_envs, np.bool_)
        if seed is not None or not episodes.is_started:
            episodes.seed(int(self.np_random.integers(2**63)) if seed is None else seed, mask)
        super().reset(seed=seed if isinstance(seed, int) else None)
        observations = episodes.reset(mask, chosen)
        self._pending = None if mask is None or self._pending is None else self._pending & ~mask
        marked = episodes.xp.ones(self.num_envs, np.bool_) if mask is None else mask.copy()
        return self._handed(observations), {"seed": self.seeds, "_seed": self._handed(marked)}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        episodes = self._episodes
        observations, rewards, terminated, truncated, ended = episodes.step(self._taken(actions))
        info: Info = {}
        if self._pending is not None:
            episodes.restart(self._pending, observations)
            rewards[self._pending] = terminated[self._pending] = truncated[self._pending] = 0
            self._pending = None
        if ended and self._mode is AutoresetMode.NEXT_STEP:
            self._pending = terminated | truncated
        elif ended and self._mode is AutoresetMode.SAME_STEP:
            mask = terminated | truncated
            info = {"final_obs": self._handed(self._final(observations, mask)), "_final_obs": self._handed(mask)}
            info |= {"final_info": {}, "_final_info": info["_final_obs"]}
            episodes.restart(mask, observations)
        if self._arrays is not None:
            observations, rewards, terminated, truncated = map(
                self._handed, (observations, rewards, terminated, truncated)
            )
        return observations, rewards, terminated, truncated, info

    def _final(self, observations: Array, mask: Array) -> Array:
        if self._episodes.settings.obs == "state":
            return observations.copy()
        final = self._episodes.xp.zeros(observations.shape, observations.dtype)  # Untouched pages cost nothing.
        final[mask] = observations[mask]
        return final

    def pilot(self) -> Array:
        """The action that the game's pilot would take now in each world."""
        return self._handed(self._episodes.pilot())

    def render(self) -> tuple[Array, ...] | None:
        return None if self.render_mode is None else tuple(self._episodes.render())


def _id_of(name: str) -> str:
    return f"neuralengine/{re.sub('[^A-Za-z0-9]', '', name.title()) or 'Game'}-v0"


def make(game: Target, *, render_mode: str | None = None, **settings: Unpack[Keywords]) -> Env:
    """One world of a game's task: a shipped game's name, a path, or a `Game`."""
    keywords: Info = {"game": game, "render_mode": render_mode, **settings}
    env = Env(**keywords)
    env.spec = EnvSpec(_id_of(env.game.id), kwargs=keywords, **ENTRY_POINTS)
    return env


def make_vec(
    game: Target,
    num_envs: int = 1,
    *,
    autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    device: Device = "cpu",
    arrays: Literal["torch", "jax"] | None = None,
    render_mode: str | None = None,
    **settings: Unpack[Keywords],
) -> VectorEnv:
    """Many worlds of a game's task. `arrays` hands the results to that library, by DLPack.

    By default a world that ends is reset in the same step, and `info["final_obs"]` has its last observation.
    """
    keywords: Info = {"game": game, "num_envs": num_envs, "autoreset_mode": autoreset_mode, **settings}
    keywords |= {"device": device, "arrays": arrays, "render_mode": render_mode}
    envs = VectorEnv(**keywords)
    envs.spec = EnvSpec(_id_of(envs.game.id), kwargs=keywords, **ENTRY_POINTS)
    return envs


def register_games() -> None:
    """As "neuralengine/FlappyLevels-v0" and so on. "neuralengine/Game-v0" takes any `game`."""
    for name in games():
        gymnasium.register(_id_of(name), kwargs={"game": name}, **ENTRY_POINTS)
    gymnasium.register(_id_of(""), **ENTRY_POINTS)
