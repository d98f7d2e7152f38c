"""Steps of Pong through Python, beside other libraries' environments. All take turns, on one core."""

import hashlib
import importlib
import os
import subprocess
import sys
import sysconfig
import tarfile
import urllib.request
from collections.abc import Callable
from typing import Any

import numpy as np
from measure import REPETITIONS, ROOT, Run, Times, atari_play, keep_least, milliseconds

WORLDS = 4_096
PUFFERLIB = (
    "https://files.pythonhosted.org/packages/7c/e1/5292f9b69c6263707b40ba04a87e6b9bcc177281d31092f77afd90c412f1/"
    "pufferlib-3.0.0.tar.gz"
)
PUFFERLIB_SHA256 = "7df3a3e3f5f894d78d2a1f5374097890aec01473183e748abefe4f3faa10eaa9"


def stepping(step: Callable[[Any], object], worlds: int, steps: int, actions: int = 3, warm_up: int = 0) -> Run:
    """Random actions, drawn beforehand. Episodes end and restart within the time."""
    drawn = np.random.default_rng(0).integers(actions, size=(steps, worlds))

    def run() -> None:
        for row in drawn:
            step(row)

    for _ in range(warm_up):
        run()
    return run, worlds * steps


def ours(worlds: int, steps: int, **settings: Any) -> Run:
    """The worlds first play for long enough to be at all stages of their games."""
    import neuralengine

    spread, envs = neuralengine.make_vec("pong", worlds), neuralengine.make_vec("pong", worlds, **settings)
    spread.reset(seed=0), envs.reset(seed=0)
    stepping(spread.step, worlds, 1_001, warm_up=5)
    envs.state[:] = spread.state
    return stepping(envs.step, worlds, steps)


def pufferlib() -> Run:
    """Its installer builds all its games, with a window. This builds Pong alone, with its flags, less the drawing."""
    folder = ROOT / "build/pufferlib"
    if not (folder / "binding.so").exists():
        archive, _ = urllib.request.urlretrieve(PUFFERLIB)
        with open(archive, "rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != PUFFERLIB_SHA256:
                sys.exit("PufferLib's source is not the expected one")
        with tarfile.open(archive) as sources:
            for member in sources:
                if member.name.endswith(("/ocean/env_binding.h", "/pong/pong.h", "/pong/binding.c")):
                    (path := folder / member.name.partition("/ocean/")[2]).parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes((sources.extractfile(member) or sys.exit()).read())
        header = folder / "pong/pong.h"
        rules = header.read_text().replace('#include "raylib.h"', "").partition("struct Client {")[0]
        header.write_text(rules + "void c_render(Pong* env) {}\n")
        includes = [f"-I{np.get_include()}", f"-I{sysconfig.get_path('include')}"]
        command = ["cc", "-O2", "-flto", "-w", "-shared", "-fPIC", *includes, "pong/binding.c", "-o", "binding.so"]
        subprocess.run(command, cwd=folder, check=True)
    sys.path.insert(0, str(folder))
    binding = importlib.import_module("binding")
    actions, rewards = np.zeros(WORLDS, np.float32), np.zeros(WORLDS, np.float32)
    buffers = np.zeros((WORLDS, 8), np.float32), actions, rewards, np.zeros(WORLDS, bool), np.zeros(WORLDS, bool)
    court = {"width": 500, "height": 640, "paddle_width": 20, "paddle_height": 70, "ball_width": 32, "ball_height": 32}
    speeds = {"paddle_speed": 8, "ball_initial_speed_x": 10, "ball_initial_speed_y": 1, "ball_max_speed_y": 13}
    rest = {"ball_speed_y_increment": 3, "max_score": 21, "frameskip": 1, "continuous": False}
    envs = binding.vec_init(*buffers, WORLDS, 0, **court, **speeds, **rest)  # with its defaults
    binding.vec_reset(envs, 0)

    def step(chosen: Any) -> object:
        actions[:] = chosen
        binding.vec_step(envs)
        return buffers

    return stepping(step, WORLDS, 500, warm_up=10)


def under_jax(made: tuple[Any, Any], steps: int) -> Run:
    """All the steps are in one compiled scan, which is JAX at its best."""
    import jax

    env, params = made
    keys = jax.random.split(jax.random.key(0), WORLDS)
    drawn = np.random.default_rng(0).integers(3, size=(steps, WORLDS), dtype=np.int32)
    start = jax.vmap(env.reset, (0, None))(keys, params)

    def step(carried: Any, actions: Any) -> tuple[Any, Any]:
        seen, state, reward, *_ = jax.vmap(env.step, (0, 0, 0, None))(keys, carried[1], actions, params)
        return (seen, state), reward

    run = jax.jit(lambda carried: jax.lax.scan(step, carried, drawn))
    return lambda: jax.block_until_ready(run(start)), WORLDS * steps  # type: ignore[no-untyped-call]


def reset_first(envs: Any, worlds: int, steps: int, actions: int) -> Run:
    envs.reset()
    return stepping(envs.step, worlds, steps, actions)


def least_times(runs: dict[str, Run]) -> Times:
    """Of one step."""
    times: Times = {}
    for _ in range(REPETITIONS):
        for member, (run, steps) in runs.items():
            keep_least(times, member, milliseconds(run) / steps)
    return times


def use_one_core() -> None:
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    sys.path.insert(0, str(ROOT / "build/python"))


def state_steps() -> Times:
    use_one_core()
    import envpool
    import gymnax
    import neuralengine.jax

    atari = envpool.make_gymnasium("Pong-v5", num_envs=64, num_threads=1, frame_skip=1, stack_num=1)
    return least_times(
        {
            "`make_vec`": ours(WORLDS, 500),
            "PufferLib 3.0, Pong": pufferlib(),
            "`neuralengine.jax`": under_jax(neuralengine.jax.make("pong"), 50),
            "gymnax 1.1, Pong-misc": under_jax(gymnax.make("Pong-misc"), 4),
            "EnvPool 1.2, CartPole": reset_first(
                envpool.make_gymnasium("CartPole-v1", num_envs=WORLDS, num_threads=1), WORLDS, 10, 2
            ),
            "EnvPool 1.2, Atari Pong": reset_first(atari, 64, 10, 3),
        }
    )


def pixel_steps() -> Times:
    use_one_core()
    from ale_py import AtariVectorEnv

    def atari(grey: bool) -> Run:
        envs = AtariVectorEnv("pong", 64, num_threads=1, frameskip=1, stack_num=1, maxpool=False, grayscale=grey)
        return reset_first(envs, 64, 10, 3)

    runs = {
        "`make_vec`, 4,096 worlds": ours(WORLDS, 2, obs="pixels"),
        "`make_vec`, 4,096 worlds, one sample a pixel": ours(WORLDS, 2, obs="pixels", samples=1),
        "`make_vec`, 64 worlds": ours(64, 40, obs="pixels"),
        "ale-py, `AtariVectorEnv`": atari(False),
        "ale-py, `AtariVectorEnv`, grey": atari(True),
        "ale-py, the bare emulator": atari_play("pong"),
    }
    return least_times(runs)
