"""Checks the arguments that several parts of the package take, and gives them in the compiled module's terms."""

from collections.abc import Sequence
from types import ModuleType
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _core
from .errors import InvalidError, UnsupportedError, unknown, whole

Array: TypeAlias = Any  # NumPy's, or CuPy's on a GPU
Device: TypeAlias = Literal["cpu", "cuda"]
Size: TypeAlias = Sequence[int]
OBSERVATIONS = ("state", "pixels")


def array_library(device: Device) -> ModuleType:
    if device == "cpu":
        return np
    if device != "cuda":
        raise unknown("device", device, ["cpu", "cuda"])
    from .cuda import load_cupy

    return load_cupy()


def width_and_height(size: Size) -> tuple[int, int]:
    if np.shape(size) != (2,):
        raise InvalidError(f"size is (width, height), not {size!r}")
    return whole("the width", size[0]), whole("the height", size[1])


def frame_filter(game: _core.Cartridge, size: Size | None, samples: int | None, grey: bool) -> _core.FrameFilter:
    """With no size, it is the picture's own."""
    if (picture := game.picture) is None:
        raise UnsupportedError(f"the game {game.id!r} has no picture")
    width, height = width_and_height([int(np.ceil(side)) for side in picture.logical_size] if size is None else size)
    return _core.FrameFilter(
        game, width, height, 0 if samples is None else whole("samples", samples, 1, 16), bool(grey)
    )


def frame_shape(frames: _core.FrameFilter) -> tuple[int, int, int]:
    return frames.height, frames.width, 1 if frames.grey else 3


def first_and_count(seeds: range | None) -> tuple[int, int]:
    if seeds is None:
        return 0, 0
    if not isinstance(seeds, range) or seeds.step != 1 or not 0 <= seeds.start < seeds.stop < 2**32:
        raise InvalidError(f"seeds must be a range that is not empty, such as range(100), not {seeds!r}")
    return seeds.start, len(seeds)


def for_each_world(xp: ModuleType, name: str, values: object, count: int, dtype: type[np.generic]) -> Array:
    """Whole numbers or flags, without a copy if they are of that type already. A fraction is never rounded away."""
    array = xp.asarray(values)
    if array.shape != (count,):
        raise InvalidError(f"{name} must have the shape ({count},), not {array.shape}")
    if array.dtype != dtype and array.dtype.kind not in ("b" if dtype is np.bool_ else "biu"):
        raise InvalidError(f"{name} must be {'booleans' if dtype is np.bool_ else 'integers'}, not {array.dtype}")
    return xp.ascontiguousarray(array, dtype)
