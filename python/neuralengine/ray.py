"""Rollouts spread over a Ray cluster. The package must be installed on every node; no disk need be shared."""

import os
from contextlib import closing
from typing import Any

import ray

from . import _core
from .game import Game, Target, load
from .rollouts import INDEX, Files, Plan, files_of, plan_of, play_group


def _play(game: Game, plan: Plan, group: int) -> Files:
    files: Files = []
    play_group(plan.recorder(game), group, lambda number, arrays: files.extend(files_of(number, arrays)))
    return files


def write_rollout(game: Target, directory: str | os.PathLike[str], *, retries: int = 5, **plan: Any) -> None:
    """Writes, on this machine, the very files of `neuralengine.write_rollout`.

    Each group of worlds is a task, which Ray runs again up to `retries` times if its worker dies. A policy of your
    own is copied into each, so it must remember nothing between groups, and draw only on the generator it is given.
    """
    loaded, checked = load(game), plan_of(plan)
    recorder = checked.recorder(loaded)
    with closing(_core.RolloutFolder(directory)) as folder:
        play = ray.remote(num_cpus=checked.threads, max_retries=retries, scheduling_strategy="SPREAD")(_play)
        shared = ray.put(loaded), ray.put(checked)
        running: list[Any] = []
        started = 0
        try:
            while running or started < recorder.groups:
                # Enough to keep the cluster busy, and few enough that finished shards do not pile up.
                room = 2 * max(int(ray.cluster_resources().get("CPU", 0)) // checked.threads, 1) - len(running)
                groups = range(started, min(started + max(room, 0), recorder.groups))
                running += [play.remote(*shared, group) for group in groups]
                started += len(groups)
                (finished,), running = ray.wait(running)
                folder.write(ray.get(finished))
        finally:
            for task in running:
                ray.cancel(task)
        folder.write([(INDEX, recorder.index().encode())])
