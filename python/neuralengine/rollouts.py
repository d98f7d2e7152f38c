"""Recorded play: as arrays in memory, or as the shards that `neuralengine rollout` writes."""

import io
import json
import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arguments import OBSERVATIONS, Size, first_and_count, for_each_world, width_and_height
from .errors import FileError, InvalidError, require_known, whole
from .game import Game, Target, load

Policy: TypeAlias = Callable[[NDArray[Any], np.random.Generator], ArrayLike]
Arrays: TypeAlias = dict[str, NDArray[Any]]
Files: TypeAlias = list[tuple[str, bytes]]
INDEX = "rollout.json"


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The keywords of `rollout` and `write_rollout`."""

    worlds: int = 64
    ticks: int = 600
    policy: Literal["random", "pilot"] | Policy = "random"
    obs: Literal["state", "pixels"] = "state"  # what a policy of your own is shown
    size: Size | None = None  # of the frames, which are recorded only if there is one
    seed: int = 1
    seeds: range | None = None  # of the task's, those that episodes start from
    task: bool = True  # False plays the controls freely, with no actions, rewards or restarts
    shard_mib: int = 64
    threads: int = 1

    def recorder(self, game: Game) -> _core.Recorder:
        size = None if self.size is None else width_and_height(self.size)
        require_known("obs", [self.obs], OBSERVATIONS)
        if self.obs == "pixels" and size is None:
            raise InvalidError('obs="pixels" needs a size')
        policy, seed = self.policy, whole("seed", self.seed, 0, 2**64 - 1)
        plays_task = self.task and (callable(policy) or game._cartridge.has_task)
        generators: dict[int, np.random.Generator] = {}

        def act(first_world: int, observations: bytearray, frames: bytearray, count: int) -> NDArray[np.int64]:
            assert callable(policy)
            if first_world not in generators:  # Each group has its own, so that it plays alike on any machine.
                generators.clear()
                generators[first_world] = np.random.default_rng([seed, first_world])
            seen: NDArray[Any] = np.frombuffer(observations, np.float32).reshape(count, -1)
            if self.obs == "pixels" and size:
                seen = np.frombuffer(frames, np.uint8).reshape(count, size[1], size[0], 3)
            return np.asarray(
                for_each_world(np, "the policy's actions", policy(seen, generators[first_world]), count, np.int64)
            )

        return _core.Recorder(
            game._cartridge,
            whole("worlds", self.worlds),
            whole("ticks", self.ticks),
            "custom" if callable(policy) else str(policy),
            act if callable(policy) else None,
            self.task,
            seed,
            first_and_count(game.task.seeds if self.seeds is None and plays_task else self.seeds),
            size,
            whole("shard_mib", self.shard_mib, 1, 4096),
            whole("threads", self.threads),
        )


def plan_of(keywords: dict[str, Any]) -> Plan:
    require_known("option", keywords, Plan.__dataclass_fields__)
    return Plan(**keywords)


class Rollout(dict[str, NDArray[Any]]):
    """Arrays of [worlds, ticks, ...] by name. Those that hold between ticks have one more entry, before the first."""

    def __init__(self, index: dict[str, Any]) -> None:
        super().__init__()
        self.index = index  # the content of rollout.json
        self._shards = {shard["number"]: shard for shard in index["shards"]}

    def add_shard(self, number: str, arrays: Arrays) -> None:
        shard, last = self._shards[number], self.index["shards"][-1]
        for name, part in arrays.items():
            if name not in self:
                entries = last["first_tick"] + last["ticks"] + part.shape[1] - shard["ticks"]
                self[name] = np.zeros((last["first_world"] + last["worlds"], entries, *part.shape[2:]), part.dtype)
            self[name][shard["first_world"] :, shard["first_tick"] :][: part.shape[0], : part.shape[1]] = part


def play_group(recorder: _core.Recorder, group: int, take: Callable[[str, Arrays], None]) -> None:
    def unpack(number: str, arrays: Sequence[tuple[str, str, Sequence[int], bytearray]]) -> None:
        take(number, {name: np.frombuffer(data, kind).reshape(shape) for name, kind, shape, data in arrays})

    recorder.play(group, unpack)


def files_of(number: str, arrays: Arrays) -> Files:
    files = []
    for name, array in arrays.items():
        np.save(stream := io.BytesIO(), array)
        files.append((f"{name}-{number}.npy", stream.getvalue()))
    return files


def rollout(game: Target, **plan: Any) -> Rollout:
    """Plays many worlds, in memory. The keywords are those of `neuralengine.rollouts.Plan`.

    A policy of your own takes a batch of observations and a NumPy generator, and gives an action for each.
    """
    recorder = plan_of(plan).recorder(load(game))
    whole_rollout = Rollout(json.loads(recorder.index()))
    for group in range(recorder.groups):
        play_group(recorder, group, whole_rollout.add_shard)
    return whole_rollout


def write_rollout(game: Target, directory: str | os.PathLike[str], **plan: Any) -> None:
    """As `rollout`, but to a new directory, a shard at a time."""
    recorder = plan_of(plan).recorder(load(game))
    with closing(_core.RolloutFolder(directory)) as folder:
        for group in range(recorder.groups):
            play_group(recorder, group, lambda number, arrays: folder.write(files_of(number, arrays)))
        folder.write([(INDEX, recorder.index().encode())])


def read_rollout(directory: str | os.PathLike[str]) -> Rollout:
    """Joins the shards of a rollout, of any version, in memory."""
    folder = Path(directory)
    if not (folder / INDEX).is_file():
        raise FileError(f"{folder} has no {INDEX}, so it is not a finished rollout")
    joined = Rollout(json.loads((folder / INDEX).read_bytes()))
    names = sorted({path.name.partition("-")[0] for path in folder.glob("*-*.npy")})
    for shard in joined.index["shards"]:
        joined.add_shard(shard["number"], {name: np.load(folder / f"{name}-{shard['number']}.npy") for name in names})
    return joined
