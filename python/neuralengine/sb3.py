"""Many worlds as Stable-Baselines3's own kind of vector environment, which is not Gymnasium's."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv as Base

from .envs import make_vec
from .game import Target

Indices = int | Iterable[int] | None


class VecEnv(Base):  # type: ignore[misc]
    """Takes the arguments of `make_vec`. Each episode's return and length are logged, as by a Monitor."""

    def __init__(self, game: Target, num_envs: int = 1, **keywords: Any) -> None:
        self.envs = make_vec(game, num_envs, **keywords, autoreset_mode="SameStep")
        super().__init__(num_envs, self.envs.single_observation_space, self.envs.single_action_space)
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, int)

    def reset(self) -> NDArray[Any]:
        observations, _ = self.envs.reset(seed=self._seeds[0])
        self._reset_seeds()
        self._returns[:] = self._lengths[:] = 0
        return np.asarray(observations)

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        ended = terminated | truncated
        self._returns += rewards
        self._lengths += 1
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for world in np.flatnonzero(ended):
            infos[world] = {
                "terminal_observation": info["final_obs"][world],
                "TimeLimit.truncated": bool(truncated[world]),
                "episode": {"r": float(self._returns[world]), "l": int(self._lengths[world])},
            }
        self._returns[ended] = self._lengths[ended] = 0
        return observations, rewards, ended, infos

    def get_images(self) -> list[NDArray[np.uint8]]:
        return list(self.envs.render() or [])

    def close(self) -> None:
        self.envs.close()

    # The worlds are one object, which answers for each of them.
    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        setattr(self.envs, attr_name, value)

    def env_method(self, method_name: str, *arguments: Any, indices: Indices = None, **keywords: Any) -> list[Any]:
        result = getattr(self.envs, method_name)(*arguments, **keywords)
        return [result for _ in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def _normalising(normaliser: Any) -> list[Any]:
    """What a VecNormalize does to an observation, as layers."""
    factors = 1 / np.sqrt(normaliser.obs_rms.var + normaliser.epsilon)
    linear = torch.nn.Linear(len(factors), len(factors))
    linear.weight.data = torch.tensor(np.diag(factors), dtype=torch.float32)
    linear.bias.data = torch.tensor(-normaliser.obs_rms.mean * factors, dtype=torch.float32)
    return [linear, torch.nn.Hardtanh(-normaliser.clip_obs, normaliser.clip_obs)]


def save_onnx(model: Any, path: str | os.PathLike[str]) -> None:
    """Writes the scores of the actions, as `with_policy` takes them, from PPO, A2C or DQN and any VecNormalize."""
    policy = model.policy
    layers = [policy.q_net.q_net] if hasattr(policy, "q_net") else [policy.mlp_extractor.policy_net, policy.action_net]
    if (normaliser := model.get_vec_normalize_env()) and normaliser.norm_obs:
        layers = [*_normalising(normaliser), *layers]
    example = torch.zeros(1, *model.observation_space.shape, device=model.device)
    torch.onnx.export(
        torch.nn.Sequential(*layers).to(model.device).eval(), (example,), path, external_data=False, verbose=False
    )
