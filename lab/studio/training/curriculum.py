"""Chooses the examples to train on: more often those of a topic that the model still gets wrong."""

import re
from collections.abc import Callable

from catalogue import DESIGNS, SKETCHES, Design
from held_out import held_out

from examples import Example, Examples

# How many examples there are of each topic, at equal loss, for each one of a taught object.
SHARES = {
    "assembly": 32,
    "sized_box": 4,
    "new_part": 5,
    "paint": 14,
    "move": 16,
    "resize": 16,
    "turn": 4,
    "remove": 10,
    "two_edits": 10,
    "place": 18,
    "copy": 10,
    "clear": 3,
    "undo": 2,
    "decline": 14,
}
# What is hard to learn gets short examples of its own: those of some topics whose request or answer fits a pattern.
DRILLS = {
    "sizes in another order": (["sized_box", "new_part"], r"\d( units)? (tall|high), \d|(deep|thick)(,| and) \d"),
    "long numbers": (["sized_box", "new_part", "new_part", "move"], r"\d_\d"),
    "fractions": (["sized_box", "new_part", "new_part", "move", "resize"], r"\d\.\d.* .*\d\.\d"),
    "numbers in words": (["sized_box", "new_part", "move", "resize", "place"], r"\b(ten|eleven|twelve|six by)\b"),
    "shades": (["paint", "paint", "paint", "new_part"], r"#\w{3}"),
    "the compass": (["move", "copy"], r"\b(north|south|east|west)"),
    "adjectives": (["two_edits", "place", "resize", "remove"], r"(the|my|that) (big|little|tall|small|old|wooden) "),
}
DRILL_SHARE = 8


class Curriculum:
    def __init__(self, seed: int) -> None:
        self.source = Examples(seed)
        self.source.odd_lengths = 0.3
        self.forbidden = {example.request for kind in held_out().values() for example in kind}
        self.topics: dict[str, Callable[[], Example]] = {name: getattr(self.source, name) for name in SHARES}
        self.topics |= {name: self._drill(*drill) for name, drill in DRILLS.items()}
        self.shares = SHARES | dict.fromkeys(DRILLS, DRILL_SHARE)
        self.topics |= {f"a {design.names[0]}": self._maker_of(design) for design in DESIGNS}
        self.losses = dict.fromkeys(self.topics, 4.0)
        """For each topic, a running mean of the loss of a whole answer."""

    def _drill(self, topics: list[str], pattern: str) -> Callable[[], Example]:
        examples = iter(lambda: self.topics[self.source.choice(topics)](), None)
        return (e for e in examples if re.search(pattern, " ".join([e.request, *e.answer.shorthand]))).__next__

    def _maker_of(self, design: Design) -> Callable[[], Example]:
        source = self.source
        kinds = [source.new_object, source.new_object_at, source.two_objects, source.replacement]
        return lambda: source.choices(kinds, [53, 30, 14, 3])[0](design)

    def draw(self) -> tuple[str, Example]:
        weights = [self.shares.get(topic, 1) * (0.15 + min(loss, 4)) ** 0.5 for topic, loss in self.losses.items()]
        topic = self.source.choices(list(self.topics), weights)[0]
        while (example := self.topics[topic]()).request in self.forbidden:
            pass
        return topic, example

    def draw_sketch(self) -> tuple[str, Example]:
        return "sketch", self.source.new_object(self.source.choice(SKETCHES))

    def record(self, topic: str, loss: float) -> None:
        self.losses[topic] += (min(loss, 8) - self.losses[topic]) * (0.05 if topic in self.shares else 0.5)
