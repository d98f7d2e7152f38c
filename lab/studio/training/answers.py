"""The right answer to a request, written twice: in the model's shorthand, and as a scene program.

The programs are made here, without the studio's own reader of shorthand, so that they can judge it.
"""

import itertools
import re
from collections import Counter
from dataclasses import dataclass

from catalogue import Part

DIRECTIONS = {
    "left": (-1, 0, 0),
    "right": (1, 0, 0),
    "below": (0, -1, 0),
    "above": (0, 1, 0),
    "behind": (0, 0, -1),
    "front": (0, 0, 1),
}
DEGREES = {"right": 90, "around": 180, "left": -90}


@dataclass(frozen=True)
class Answer:
    shorthand: tuple[str, ...] = ()
    program: str | None = ""
    """None if the result depends on the scene's layout, as when the studio looks for free ground."""

    def __add__(self, other: "Answer") -> "Answer":
        program = None if self.program is None or other.program is None else self.program + other.program
        return Answer(self.shorthand + other.shorthand, program)


@dataclass(frozen=True)
class Target:
    """Something that a request refers to."""

    said: str
    """As in the request: "the table's legs"."""
    written: str
    """As in the shorthand: "table legs"."""
    name: str
    """As in the scene: "table.leg"."""
    scene: str = ""
    """A program that makes it, if it was there before the request."""


def scene_name(words: str) -> str:
    return words.replace(" ", "_")


def digits(*values: float | str) -> str:
    """Numbers with nothing between them. So 12 is "1_2", and a half is "0.5"."""
    texts = (value if isinstance(value, str) else f"{value:g}" for value in values)
    return "".join(re.sub(r"^\D?\d+", lambda whole: re.sub(r"(?<=\d)(?=\d)", "_", whole[0]), text) for text in texts)


def call(command: str, *arguments: float | str) -> str:
    return command + "(" + ",".join(f'"{a}"' if isinstance(a, str) else f"{a:g}" for a in arguments) + ")\n"


def line(shorthand: str, program: str | None = None) -> Answer:
    return Answer((shorthand,), program)


def make(words: str, color: str, parts: tuple[Part, ...]) -> Answer:
    answer = line(f"make {words}, {color}", "")
    made: Counter[str] = Counter()
    for part in parts:
        boxes = ""
        places = ([float(at[1:]), -float(at[1:])] if at[0] == "~" else [float(at)] for at in part.at)
        for x, y, z in itertools.product(*places):
            made[part.name] += 1
            name = f"{scene_name(words)}.{part.name}" + (f".{made[part.name]}" if made[part.name] > 1 else "")
            boxes += call("box", name, x, y + part.size[1] / 2, z, *part.size, part.color or color)
        answer += line(f"{part.name}{digits(*part.size, *part.at)} {part.color}".strip(), boxes)
    return answer


def attach(part: Part, side: str, target: Target) -> Answer:
    name = target.name.split(".")[0] + "." + part.name
    return line(
        f"{part.name}{digits(*part.size)} {side} {target.written}, {part.color}",
        call("attach", name, target.name, side, *part.size, part.color),
    )


def paint(what: Target, color: str) -> Answer:
    return line(f"paint {what.written}, {color}", call("paint", what.name, color))


def move(what: Target, side: str, far: float) -> Answer:
    by = (far * unit for unit in DIRECTIONS[side])
    return line(f"move {what.written}, {side}{digits(far)}", call("move", what.name, *by))


def place(what: Target, side: str, target: Target, gap: float) -> Answer:
    # "beside" is the first free side, which is the right in a scene with room. "below" stops at the ground.
    program = call("place", what.name, target.name, "right" if side == "beside" else side, gap)
    return line(f"place {what.written}, {side} {target.written},{digits(gap)}", None if side == "below" else program)


def scale(what: Target, measure: str, factor: float) -> Answer:
    factors = (factor if measure in ("size", axis) else 1 for axis in ("width", "height", "depth"))
    return line(f"scale {what.written}, {measure}{digits(factor)}", call("scale", what.name, *factors))


def turn(what: Target, way: str) -> Answer:
    return line(f"turn {what.written}, {way}", call("turn", what.name, DEGREES[way]))


def remove(what: Target) -> Answer:
    return line(f"remove {what.written},", call("remove", what.name))
