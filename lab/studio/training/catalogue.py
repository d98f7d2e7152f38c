"""The objects that the model is taught, from objects.txt."""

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


LINES = (Path(__file__).parent / "objects.txt").read_text(encoding="utf-8").splitlines()
DESIGNS = [read_design(line) for line in LINES if line and not line.startswith("#")]
