"""The objects that the model is taught, from objects.txt and sketches.txt."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Part:
    name: str
    size: tuple[float, ...]
    """Width, height and depth."""
    at: tuple[str, ...] = ("0", "0", "0")
    """The middle of its underside. "~3" is both 3 and -3."""
    color: str = ""
    """Empty if it is the object's."""


@dataclass(frozen=True)
class Design:
    names: tuple[str, ...]
    color: str
    parts: tuple[Part, ...]


def read_design(line: str) -> Design:
    names, color, parts = (field.strip() for field in line.split("|"))
    fields = (part.split() for part in parts.split(";"))
    return Design(
        tuple(names.split(", ")),
        color,
        tuple(Part(f[0], tuple(map(float, f[1:4])), tuple(f[4:7]), *f[7:]) for f in fields),
    )


def read_designs(name: str) -> list[Design]:
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [read_design(line) for line in lines if line and not line.startswith("#")]


DESIGNS = read_designs("objects.txt")
SKETCHES = read_designs("sketches.txt")
