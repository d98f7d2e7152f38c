"""Runs the built command."""

import json
import os
import subprocess
import tempfile
import unittest
import wave
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
FULL = "NEURALENGINE_FULL_CHECKS" in os.environ


def neuralengine(*arguments, status=0):
    done = subprocess.run(
        [BUILD / "bin/neuralengine", *map(str, arguments)], capture_output=True, text=True, check=False
    )
    assert done.returncode == status, done.stderr
    return done.stdout if status == 0 else done.stderr


def cart(name):
    return BUILD / "cartridges" / f"{name}.cart"


def onnx_games(*sample):
    """The same as games, less those whose pictures are too large as dense matrices."""
    return [name for name in games(*sample) if name not in ("dungeon", "maze")]


def games(*sample):
    """Every game for scripts/verify, and otherwise the sample."""
    return sorted(path.stem for path in BUILD.glob("cartridges/*.cart")) if FULL else sample


def info(target):
    return json.loads(neuralengine("info", target, "--json"))


def run(target, *play):
    return json.loads(neuralengine("run", target, *play))


def sound_of(work, name, *play):
    """The frames of the command's WAV, as Python's own reader finds them."""
    neuralengine("render", cart(name), *play, "-o", work / "sound.wav")
    with wave.open(str(work / "sound.wav")) as sound:
        assert (sound.getnchannels(), sound.getsampwidth(), sound.getframerate()) == (2, 2, 48000)
        return np.frombuffer(sound.readframes(sound.getnframes()), "<i2").reshape(-1, 2)


class InDirectory(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.work = Path(directory.name)
