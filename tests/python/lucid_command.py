"""Runs the built program of lucid worlds."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from command import BUILD, ROOT
from PIL import Image

WORLDS = ROOT / "lab/lucid/worlds"


def lucid(*arguments, status=0):
    done = subprocess.run([BUILD / "bin/lucid", *map(str, arguments)], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stderr


def rendered(world, *options):
    picture = world.with_suffix(".png")
    lucid("render", world, "-o", picture, *options)
    return np.asarray(Image.open(picture).convert("RGB"), float)


def stand_in_models(folder):
    """The options that put lucid_stand_in.py in the models' place. It logs to the folder's `jobs`."""
    python, script = folder / "python", Path(__file__).with_name("lucid_stand_in.py")
    python.write_text(f"#!/bin/sh\nexec '{sys.executable}' '{script}' '{folder}/jobs'\n")
    python.chmod(0o755)
    return ["--models", "--python", python]
