"""Imports the Python package as the build lays it out."""

import importlib
import os
import sys

from command import BUILD, FULL

sys.path.insert(0, str(BUILD / "python"))
os.environ["PYTHONPATH"] = str(BUILD / "python")  # for the processes that a test starts
ne = importlib.import_module("neuralengine")

WITH_TASKS = [
    "breakout",
    "catch",
    "console",
    "cup-pong",
    "dungeon",
    "flappy",
    "flappy-levels",
    "isles",
    "parkour",
    "platformer",
    "pong",
    "rocks",
    "snake",
    "sokoban",
]


def sample(*names, among=None):
    """Every game for scripts/verify, and otherwise these."""
    return (among or ne.games()) if FULL else names


def column(game, name):
    return [state.name for state in ne.load(game).states].index(name)
