"""Takes the measurements: this project's own, and those of the programs that it is compared with."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from ale_py import ALEInterface, LoggerMode, roms
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
BIN = ROOT / "build/bin"
REPETITIONS = 15

Times = dict[str, float]  # by member, in milliseconds. A member's counters are "member: counter".
Groups = dict[str, Times]
Run = tuple[Callable[[], object], int]  # some work, and the steps that it takes


def keep_least(times: Times, member: str, value: float) -> None:
    times[member] = min(value, times.get(member, value))


def benchmarks(only: str, repetitions: int = REPETITIONS) -> Groups:
    """The least of repetitions that are interleaved, so that a busy spell falls on all alike."""
    options = {"repetitions": repetitions, "min_time": 0.02, "enable_random_interleaving": "true"}
    options |= {"filter": only, "format": "json"}
    flags = [f"--benchmark_{name}={value}" for name, value in options.items()]
    report = subprocess.run([BIN / "neuralengine_bench", *flags], stdout=subprocess.PIPE, check=True).stdout
    groups: Groups = {}
    for run in sorted(json.loads(report)["benchmarks"], key=lambda run: run["family_index"]):
        if run["run_type"] != "iteration":
            continue
        group, member = run["run_name"].removesuffix("/real_time").split(" | ")
        times = groups.setdefault(group, {})
        keep_least(times, member, run.get("least", run["real_time"]))
        for counter in (name for name in run if name.startswith(("bytes", "side ", "view "))):
            keep_least(times, f"{member}: {counter}", run[counter])
    return groups


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1e3


def command(*arguments: str | Path) -> None:
    subprocess.run(arguments, check=True, stderr=subprocess.DEVNULL)


def cartridge(name: str) -> Path:
    return ROOT / (f"tests/data/samples/{name}" if name.endswith(".json") else f"build/cartridges/{name}.cart")


def onnx_runtime(name: str) -> float:
    """A world-tick at the best batch size, on one thread, exported with --float32."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    with tempfile.TemporaryDirectory() as folder:
        command(BIN / "neuralengine", "export", cartridge(name), "--to", "onnx", "--float32", "-o", folder)
        session = onnxruntime.InferenceSession(Path(folder) / "rules.onnx", options)
    declared = json.loads(session.get_modelmeta().custom_metadata_map["neuralengine.network"])["inputs"]
    start = np.array([one["initial"] for one in declared], np.float32)
    feeds = {batch: {"state_and_controls": np.tile(start, (batch, 1))} for batch in (64, 256, 1024, 4096)}
    return min(
        milliseconds(partial(session.run, None, feed)) / batch
        for _ in range(REPETITIONS)
        for batch, feed in feeds.items()
    )


def atari_play(game: str) -> Run:
    """Steps of the Atari emulator with no frame skip, and its RGB screen."""
    steps = 300
    ALEInterface.setLoggerMode(LoggerMode.Error)
    emulator = ALEInterface()
    emulator.loadROM(str(roms.get_rom_path(game)))
    actions, screen = emulator.getMinimalActionSet(), emulator.getScreenRGB()

    def play() -> None:
        for step in range(steps):
            emulator.act(actions[step // 8 % len(actions)])
            emulator.getScreenRGB(screen)
            if emulator.game_over():  # It would no longer emulate.
                emulator.reset_game()

    return play, steps


def small_frames() -> Times:
    """A frame of each game, and of the emulator's quicker game. They take turns."""
    times: Times = {}
    for _ in range(REPETITIONS):
        for member, value in benchmarks("^small ", 1)["small"].items():
            keep_least(times, member, value)
        for game in ("pong", "breakout"):
            play, steps = atari_play(game)
            keep_least(times, "ale-py", milliseconds(play) / steps)
    return times


def png_sequence(game: str) -> Times:
    """A 1920x1080 frame of the pilot's play, to disk, by each writer in turn. Pillow is given its frames."""
    frames = 60
    cart, ticks = cartridge(game), str(frames - 1)

    def render(threads: int, folder: Path) -> None:
        play = ["--hold", "autopilot", "--ticks", ticks, "--every", "1", "--size", "1920x1080"]
        command(BIN / "neuralengine", "render", cart, *play, "--threads", str(threads), "-o", folder / "frame.png")

    with tempfile.TemporaryDirectory() as name:
        render(1, Path(name))
        images = [Image.open(path).convert("RGB") for path in sorted(Path(name).glob("*.png"))]

    def pillow(level: int, folder: Path) -> None:
        for number, image in enumerate(images):
            image.save(folder / f"{number}.png", compress_level=level)

    writers: dict[str, Callable[[Path], None]] = {
        "`render`": partial(render, 1),
        "`render --threads 2`": partial(render, 2),
        "stock stb_image_write": lambda folder: command(BIN / "stock_png", cart, ticks, folder / "frame-"),
        "Pillow, level 0": partial(pillow, 0),
        "Pillow, level 1": partial(pillow, 1),
    }
    times: Times = {}
    for _ in range(REPETITIONS):
        for member, write in writers.items():
            with tempfile.TemporaryDirectory() as name:
                keep_least(times, member, milliseconds(partial(write, Path(name))) / frames)
                times[f"{member}: bytes"] = sum(path.stat().st_size for path in Path(name).glob("*.png")) / frames
    return times
