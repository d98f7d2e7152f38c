"""Chooses the examples to train on: more often those of a topic that the model still gets wrong."""

from collections.abc import Callable

from catalogue import DESIGNS, Design
from held_out import held_out

from examples import Example, Examples

# How many examples there are of each topic, at equal loss, for each one of a taught object.
SHARES = {
    "assembly": 26,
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


class Curriculum:
    def __init__(self, seed: int) -> None:
        self.source = Examples(seed)
        self.forbidden = {example.request for kind in held_out().values() for example in kind}
        self.topics: dict[str, Callable[[], Example]] = {name: getattr(self.source, name) for name in SHARES}
        self.topics |= {f"a {design.names[0]}": self._maker_of(design) for design in DESIGNS}
        self.losses = dict.fromkeys(self.topics, 4.0)
        """For each topic, a running mean of the loss of a whole answer."""

    def _maker_of(self, design: Design) -> Callable[[], Example]:
        source = self.source
        kinds = [source.new_object, source.new_object_at, source.two_objects, source.replacement]
        return lambda: source.choices(kinds, [74, 14, 9, 3])[0](design)

    def draw(self) -> tuple[str, Example]:
        weights = [SHARES.get(topic, 1) * (0.15 + min(loss, 4)) ** 0.5 for topic, loss in self.losses.items()]
        topic = self.source.choices(list(self.topics), weights)[0]
        while (example := self.topics[topic]()).request in self.forbidden:
            pass
        return topic, example

    def record(self, topic: str, loss: float) -> None:
        self.losses[topic] += (min(loss, 8) - self.losses[topic]) * (0.05 if topic in SHARES else 0.5)
